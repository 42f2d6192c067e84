//! The JSON schema for editors: the outline in `editors/schema.json`, with the rule language filled in.

use serde_json::{Map, Value as Json, json};

use super::vocabulary::{
    DIRECTION_GROUPS, HOUSE_RULES, KIND_KEYS, Key, NO_PROGRESS_KEYS, VERBS, Values, Verb, WAYS_TO_WIN,
};
use rules::{Direction, limits};

pub fn schema() -> String {
    let mut schema: Json = serde_json::from_str(include_str!("editors/schema.json")).unwrap_or_default();
    let definitions = &mut schema["$defs"];
    definitions["direction"] = json!({ "enum": ([&DIRECTION_GROUPS[..], &Direction::WORDS].concat()) });
    definitions["moves"] = json!({ "type": "array", "items": rule_of(&VERBS), "maxItems": limits::RULES_PER_KIND });
    definitions["kind"] = map_of(&KIND_KEYS);
    definitions["kind"]["required"] = json!(["symbols"]);
    definitions["rules"] = map_of(&HOUSE_RULES);
    definitions["rules"]["type"] = json!(["object", "null"]);
    definitions["way_to_win"] = rule_of(&WAYS_TO_WIN);
    allow_any_letter_case(&mut schema);
    format!("{schema:#}\n")
}

/// One of the verbs, with none but its own options.
fn rule_of(verbs: &[Verb]) -> Json {
    let with_options = |verb: &Verb| {
        let mut rule = map_of(&[&[verb.key], verb.options].concat());
        rule["required"] = json!([verb.key.name]);
        rule
    };
    json!({ "anyOf": verbs.iter().map(with_options).collect::<Vec<_>>() })
}

/// A pattern for any of the words. Those of a schema have no flag for letter case.
fn in_any_case<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let letter = |c: char| if c.is_ascii_lowercase() { format!("[{c}{}]", c.to_ascii_uppercase()) } else { c.into() };
    let words: Vec<String> = words.into_iter().map(|word| word.chars().map(letter).collect()).collect();
    format!("^({})$", words.join("|"))
}

/// Keys and keywords ignore letter case. Their usual spellings stay, for an editor to offer.
fn allow_any_letter_case(root: &mut Json) {
    fn visit(schema: &mut Json, pointer: &str) {
        match schema {
            Json::Array(items) => {
                items.iter_mut().enumerate().for_each(|(place, item)| visit(item, &format!("{pointer}/{place}")));
            }
            Json::Object(map) => {
                map.iter_mut().for_each(|(key, value)| visit(value, &format!("{pointer}/{key}")));
                widen_keys(map, pointer);
                widen_keywords(map);
            }
            _ => {}
        }
    }
    visit(root, "#");
}

fn widen_keys(schema: &mut Map<String, Json>, pointer: &str) {
    let Some(Json::Object(properties)) = schema.get("properties") else { return };
    let alias = |key: &String| (in_any_case([&**key]), json!({ "$ref": format!("{pointer}/properties/{key}") }));
    let aliases = properties.keys().map(alias).collect();
    schema.insert("patternProperties".into(), Json::Object(aliases));
    if let Some(Json::Array(keys)) = schema.remove("required") {
        let has = |key: &Json| {
            let has_in_any_case =
                json!({ "not": { "propertyNames": { "not": { "pattern": in_any_case(key.as_str()) } } } });
            json!({ "anyOf": [{ "required": [key] }, has_in_any_case] })
        };
        schema.insert("allOf".into(), keys.iter().map(has).collect());
    }
}

fn widen_keywords(schema: &mut Map<String, Json>) {
    let Some(Json::Array(values)) = schema.remove("enum") else { return };
    let words: Vec<_> = values.iter().filter_map(Json::as_str).collect();
    let mut choices = vec![json!({ "enum": values })];
    choices.extend((!words.is_empty()).then(|| json!({ "type": "string", "pattern": in_any_case(words) })));
    schema.insert("anyOf".into(), choices.into());
}

fn map_of(keys: &[&Key]) -> Json {
    let mut properties = json!({});
    for key in keys {
        properties[key.name] = of_values(key.values);
        properties[key.name]["description"] = key.help.into();
    }
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn defined(name: &str) -> Json {
    json!({ "$ref": format!("#/$defs/{name}") })
}

/// With the other ways to write `true`, `false` and `none`, of which some are not text to a YAML editor.
fn one_of(words: &[&str]) -> Json {
    let spellings = |word: &&str| match *word {
        "true" => vec![json!(true), json!("true"), json!("yes"), json!("on")],
        "false" => vec![json!(false), json!("false"), json!("no"), json!("off")],
        "none" => vec![json!("none"), Json::Null],
        _ => vec![json!(word)],
    };
    json!({ "enum": words.iter().flat_map(spellings).collect::<Vec<_>>() })
}

fn whole(least: usize, most: usize) -> Json {
    let mut whole = json!({ "type": "integer", "minimum": least });
    if most < usize::MAX {
        whole["maximum"] = most.into();
    }
    whole
}

fn of_values(values: Values) -> Json {
    match values {
        Values::Switch { .. } => one_of(&["true", "false"]),
        Values::Either(words) => one_of(&words),
        Values::Word(words) => one_of(&words()),
        Values::Words(words) => {
            json!({ "anyOf": [one_of(&words()), { "type": "array", "items": one_of(&words()), "minItems": 1 }] })
        }
        Values::WordOrCount(words) => json!({ "anyOf": [whole(1, usize::MAX), one_of(&words())] }),
        Values::Whole { least, most, usual: Some(_) } => whole(least, most),
        Values::Whole { least, most, usual: None } => json!({ "anyOf": [whole(least, most), one_of(&["none"])] }),
        Values::Share { least, most } => json!({ "type": "number", "minimum": least, "maximum": most }),
        Values::Text | Values::Kind | Values::Player => defined("text"),
        Values::Color => json!({ "anyOf": [defined("text"), { "type": "array", "items": whole(0, 255) }] }),
        Values::Directions => defined("directions"),
        Values::Leap => json!({ "type": "array", "items": whole(0, usize::MAX), "minItems": 2, "maxItems": 2 }),
        Values::Zone | Values::Kinds => defined("rows"),
        Values::Symbols => {
            json!({ "anyOf": [defined("rows"), { "type": "object", "additionalProperties": defined("text") }] })
        }
        Values::Reserve => {
            let count = whole(0, limits::CELLS);
            json!({ "anyOf": [count, { "type": "object", "additionalProperties": count }] })
        }
        Values::Promotion => defined("promotion"),
        Values::NoProgress => {
            let mut long_form = map_of(&NO_PROGRESS_KEYS);
            long_form["required"] = json!(["plies"]);
            json!({ "anyOf": [whole(1, usize::MAX), one_of(&["none"]), long_form] })
        }
        Values::Moves => defined("moves"),
        Values::Script(_) => json!({ "anyOf": [defined("text"), defined("script"), one_of(&["none"])] }),
    }
}
