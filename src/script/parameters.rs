//! The parameters that a bot declares: `parameters = {{name = "depth", default = 3, min = 1, max = 8, about = "..."}}`.

use mlua::{Table, Value};

use super::Data;
use super::sandbox::Sandbox;
use rules::ScriptError;

const KEYS: [&str; 6] = ["name", "default", "min", "max", "choices", "about"];
const MOST_PARAMETERS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub about: String,
    pub kind: ParameterKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ParameterKind {
    Switch {
        default: bool,
    },
    /// It is whole if its default and its limits are. A limit that is not given is infinite.
    Number {
        default: f64,
        min: f64,
        max: f64,
        is_whole: bool,
    },
    /// Without choices, any text.
    Word {
        default: String,
        choices: Vec<String>,
    },
}

impl ParameterKind {
    fn default_value(&self) -> Data {
        match *self {
            Self::Switch { default } => Data::Boolean(default),
            Self::Number { default, is_whole: true, .. } => Data::Integer(default as i64),
            Self::Number { default, .. } => Data::Number(default),
            Self::Word { ref default, .. } => Data::text(default),
        }
    }

    fn accepts(&self, value: &Data) -> bool {
        match (self, value) {
            (Self::Switch { .. }, Data::Boolean(_)) => true,
            (Self::Number { min, max, .. }, Data::Integer(whole)) => (*min..=*max).contains(&(*whole as f64)),
            (Self::Number { min, max, is_whole, .. }, Data::Number(number)) => {
                (*min..=*max).contains(number) && (!is_whole || number.fract() == 0.0)
            }
            (Self::Word { choices, .. }, _) if choices.is_empty() => true,
            (Self::Word { choices, .. }, Data::Text(text)) => choices.iter().any(|choice| choice.as_bytes() == text),
            _ => false,
        }
    }

    fn in_words(&self) -> String {
        match self {
            Self::Switch { .. } => "true or false".into(),
            Self::Number { min, max, is_whole, .. } => {
                let number = if *is_whole { "a whole number" } else { "a number" };
                match (min.is_finite(), max.is_finite()) {
                    (true, true) => format!("{number} from {min} to {max}"),
                    (true, false) => format!("{number} of at least {min}"),
                    (false, true) => format!("{number} of at most {max}"),
                    (false, false) => number.into(),
                }
            }
            Self::Word { choices, .. } => format!("one of {}", choices.join(", ")),
        }
    }
}

fn read_kind(entry: &Table) -> Result<ParameterKind, String> {
    let value = |key| entry.raw_get(key).unwrap_or(Value::Nil);
    let number = |key, otherwise| match value(key) {
        Value::Nil => Ok(otherwise),
        Value::Integer(whole) => Ok(whole as f64),
        Value::Number(number) if !number.is_nan() => Ok(number),
        _ => Err(format!("has a `{key}` that is not a number")),
    };
    match value("default") {
        Value::Boolean(default) => Ok(ParameterKind::Switch { default }),
        Value::Integer(_) | Value::Number(_) => Ok(ParameterKind::Number {
            default: number("default", 0.0)?,
            min: number("min", f64::NEG_INFINITY)?,
            max: number("max", f64::INFINITY)?,
            is_whole: ["default", "min", "max"].into_iter().all(|key| !value(key).is_number()),
        }),
        Value::String(default) => {
            let choices = entry
                .raw_get::<Option<Vec<String>>>("choices")
                .map_err(|_| "has `choices` that are not a list of words")?;
            Ok(ParameterKind::Word { default: default.to_string_lossy(), choices: choices.unwrap_or_default() })
        }
        _ => Err("needs a `default`: a number, a word, true or false".into()),
    }
}

fn read(entry: &Table, name: String) -> Result<Parameter, String> {
    let is_known = |key: &Value| key.as_string().is_some_and(|key| KEYS.iter().any(|known| key == known));
    if let Some((key, _)) = entry.pairs::<Value, Value>().flatten().find(|(key, _)| !is_known(key)) {
        return Err(format!("has the key `{}`; it takes {}", key.to_string().unwrap_or_default(), KEYS.join(", ")));
    }
    let kind = read_kind(entry)?;
    if !kind.accepts(&kind.default_value()) {
        return Err(format!("has a `default` that is not {}", kind.in_words()));
    }
    let about = entry.raw_get::<Option<String>>("about").map_err(|_| "has an `about` that is not a sentence")?;
    Ok(Parameter { name, about: about.unwrap_or_default(), kind })
}

/// Only entries with a `name` and a `default` declare anything, since a bot may keep other data under `parameters`.
pub fn declared(sandbox: &Sandbox) -> Result<Vec<Parameter>, ScriptError> {
    let list = sandbox.exported().and_then(|bot| bot.raw_get::<Table>("parameters").ok());
    let entries = (1..=MOST_PARAMETERS).map_while(|place| list.as_ref()?.raw_get::<Table>(place).ok());
    let mut parameters = Vec::new();
    for entry in entries.filter(|entry| entry.raw_get::<Value>("default").is_ok_and(|default| !default.is_nil())) {
        let Ok(name) = entry.raw_get::<String>("name") else { continue };
        let fault = |fault| sandbox.error_at_word(&name, format!("the parameter `{name}` {fault}"));
        let parameter = read(&entry, name.clone()).map_err(fault)?;
        if sandbox.script.params.get(&name).is_some_and(|given| !parameter.kind.accepts(given)) {
            return Err(fault(format!("must be {}", parameter.kind.in_words())));
        }
        parameters.push(parameter);
    }
    Ok(parameters)
}

/// The script's parameters as they were given, and the defaults of the others.
pub fn with_defaults(sandbox: &Sandbox) -> Result<Data, ScriptError> {
    let given = &sandbox.script.params;
    let mut entries = if let Data::Table(entries) = given { entries.clone() } else { Vec::new() };
    for parameter in declared(sandbox)?.iter().filter(|parameter| given.get(&parameter.name).is_none()) {
        entries.push((Data::text(&parameter.name), parameter.kind.default_value()));
    }
    Ok(Data::Table(entries))
}
