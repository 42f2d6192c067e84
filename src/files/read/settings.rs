//! Reads the value of a key of the vocabulary from a map, or gives the usual one if it is left out.

use crate::language::vocabulary::{Key, Values, Verb, keys_of, names};
use crate::{Diagnostic, Node};

impl Key {
    pub fn of<'a>(&self, map: &'a Node) -> Option<&'a Node> {
        map.get(self.name)
    }

    pub fn switch(&self, map: &Node) -> Result<bool, Diagnostic> {
        match (self.of(map), self.values) {
            (Some(_), Values::Either([off, on])) => self.word(map, &[(off, false), (on, true)]),
            (Some(node), _) => node.switch(),
            (None, values) => Ok(matches!(values, Values::Switch { usual: true })),
        }
    }

    /// Where `true` and `false` are among the words, `yes` and the like stand for them.
    pub fn word<T: Copy>(&self, map: &Node, meanings: &[(&str, T)]) -> Result<T, Diagnostic> {
        let Some(node) = self.of(map) else { return Ok(meanings[0].1) };
        let switch = node.as_switch().map(|is_on| is_on.to_string());
        match meanings.iter().find(|(word, _)| Some(*word) == switch.as_deref()) {
            Some(&(_, meaning)) => Ok(meaning),
            None => node.keyword(&format!("`{}` value", self.name), meanings),
        }
    }

    pub fn whole(&self, map: &Node) -> Result<Option<usize>, Diagnostic> {
        let Values::Whole { least, most, usual } = self.values else { return Ok(None) };
        match self.of(map) {
            None => Ok(usual),
            Some(node) if node.is_none() && usual.is_none() => Ok(None),
            Some(node) => node.whole(least..=most).map(Some),
        }
    }

    pub fn share(&self, map: &Node) -> Result<f64, Diagnostic> {
        match (self.of(map), self.values) {
            (Some(node), Values::Share { least, most }) => node.number(least..=most),
            _ => Ok(1.0),
        }
    }
}

/// The one of the `verbs` that a rule has, with its value. All its other keys must go with that.
pub fn read_verb<'a>(
    rule: &'a Node,
    verbs: &'static [Verb],
    noun: &str,
    example: &str,
) -> Result<(&'static Verb, &'a Node), Diagnostic> {
    rule.check_keys(example, &names(&keys_of(verbs)))?;
    let Some((verb, value)) = verbs.iter().find_map(|verb| Some((verb, verb.key.of(rule)?))) else {
        let choices: Vec<_> = verbs.iter().map(|verb| format!("`{}`", verb.key.name)).collect();
        return Err(rule
            .error(format_args!("this rule has no {noun}"))
            .help(format_args!("add one of {}", choices.join(", "))));
    };
    let fits = |name: &Node| name.is(verb.key.name) || verb.options.iter().any(|option| name.is(option.name));
    if let Some((name, _)) = rule.entries(example)?.iter().find(|(name, _)| !fits(name)) {
        let error = name.error(format_args!("`{}` does not go with `{}`", name.text()?, verb.key.name));
        return Err(error.help(match name.is("capture") {
            true => "`capture` is for the pieces that a `jump` passes; to capture by landing, write `onto: enemy`",
            false => "remove it, or give it a rule of its own that starts with `-`",
        }));
    }
    Ok((verb, value))
}
