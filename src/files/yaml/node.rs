//! A YAML value that knows its place in the text, and typed ways to read it.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::language::vocabulary::HOUSE_RULES;
use crate::{Diagnostic, Source};
use rules::count_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Quoted,
    /// After `|`.
    Block,
    /// After `>`.
    Folded,
}

#[derive(Clone, Debug)]
pub enum Value {
    Nothing,
    /// Every scalar is kept as it is spelled; its reader decides what it means.
    Text(String, Style),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// `None` for a value that the program made.
    pub source: Option<Arc<Source>>,
    /// In bytes. For block text, the whole lines below its `|`.
    pub span: Range<usize>,
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, source: None, span: 0..0 }
    }
}

impl Node {
    pub fn word(text: impl Display) -> Self {
        Value::Text(text.to_string(), Style::Plain).into()
    }

    pub fn block(text: impl Display) -> Self {
        Value::Text(text.to_string(), Style::Block).into()
    }

    pub fn list_of(items: impl IntoIterator<Item = Node>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    pub fn map_of<K: Display>(entries: impl IntoIterator<Item = (K, Node)>) -> Self {
        Value::Map(entries.into_iter().map(|(key, value)| (Self::word(key), value)).collect()).into()
    }

    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.span.start, message)
    }

    pub fn error_at(&self, offset: usize, message: impl Display) -> Diagnostic {
        match &self.source {
            Some(source) => Diagnostic::at(source, offset, message),
            None => Diagnostic::new(message),
        }
    }

    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let found = match &self.value {
            Value::Nothing => "nothing".into(),
            Value::Text(text, _) => format!("`{}`", text.lines().next().unwrap_or("")),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".into(),
        };
        let error = self.error(format_args!("expected {what}, but found {found}"));
        let rest = self.source.as_ref().and_then(|source| source.text.get(self.span.start..)).unwrap_or("");
        let rest = rest.lines().next().unwrap_or("").trim_start_matches([':', ' ']);
        match self.value {
            Value::Nothing if rest.starts_with('#') => {
                error.help("`#` starts a comment; put the value in quotes, as in \"#f00\"")
            }
            Value::Map(_) | Value::Nothing if rest.starts_with('?') => error.help(QUESTION_MARK),
            _ => error.help(format_args!("write {what} here")),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        self.as_text().map(str::trim).ok_or_else(|| self.expected("text"))
    }

    pub fn is(&self, word: &str) -> bool {
        self.as_text().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
    }

    /// Whether an optional setting is switched off, as a variant that extends another may need to.
    pub fn is_none(&self) -> bool {
        ["none", "null", "~"].iter().any(|word| self.is(word))
    }

    pub fn keyword<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let words = choices.iter().map(|choice| choice.0);
        let Some(word) = self.as_text() else {
            return Err(self.expected(format_args!("one of {}", words.collect::<Vec<_>>().join(", "))));
        };
        let found = choices.iter().find(|(choice, _)| self.is(choice));
        found
            .map(|choice| choice.1)
            .ok_or_else(|| self.error(format_args!("unknown {what} `{word}`")).suggesting(word, words))
    }

    pub fn as_switch(&self) -> Option<bool> {
        let words = [("true", true), ("yes", true), ("on", true), ("false", false), ("no", false), ("off", false)];
        words.into_iter().find(|(word, _)| self.is(word)).map(|(_, on)| on)
    }

    pub fn switch(&self) -> Result<bool, Diagnostic> {
        self.as_switch().map_or_else(|| self.keyword("value", &[("true", true), ("false", false)]), Ok)
    }

    pub fn whole(&self, range: RangeInclusive<usize>) -> Result<usize, Diagnostic> {
        let number = self.as_text().and_then(|text| text.trim().parse().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| match *range.end() {
            usize::MAX => self.expected(format_args!("a whole number from {} up", range.start())),
            end => self.expected(format_args!("a whole number from {} to {end}", range.start())),
        })
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64, Diagnostic> {
        let number = self.as_text().and_then(|text| text.trim().parse().ok());
        let expected = || self.expected(format_args!("a number from {} to {}", range.start(), range.end()));
        number.filter(|number| range.contains(number)).ok_or_else(expected)
    }

    pub fn list(&self, what: &str) -> Result<&[Node], Diagnostic> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.expected(what)),
        }
    }

    pub fn pair(&self, what: &str) -> Result<[&Node; 2], Diagnostic> {
        match self.list(what)? {
            [first, second] => Ok([first, second]),
            items => Err(self
                .error(format_args!("expected {what}, but the list has {}", count_of(items.len(), "item")))
                .help("give two")),
        }
    }

    /// A list's items; anything else counts as a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn entries(&self, what: &str) -> Result<&[(Node, Node)], Diagnostic> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            _ => Err(self.expected(what)),
        }
    }

    pub fn entry(&self, key: &str) -> Option<&(Node, Node)> {
        let Value::Map(entries) = &self.value else { return None };
        let exact = entries.iter().find(|(name, _)| name.as_text() == Some(key));
        exact.or_else(|| entries.iter().find(|(name, _)| name.is(key)))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|(_, value)| value)
    }

    pub fn require(&self, key: &str, example: &str) -> Result<&Node, Diagnostic> {
        let missing =
            || self.error(format_args!("`{key}` is missing")).help(format_args!("add it, as in `{key}: {example}`"));
        self.get(key).ok_or_else(missing)
    }

    /// Reads a key's value if it is there.
    pub fn optional<'a, T>(
        &'a self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Result<Option<T>, Diagnostic> {
        self.get(key).map(read).transpose()
    }

    /// Checks that this is a map with none but the `allowed` keys, each at most once in any letter case.
    pub fn check_keys(&self, what: &str, allowed: &[&str]) -> Result<(), Diagnostic> {
        let entries = self.entries(what)?;
        for (index, (key, _)) in entries.iter().enumerate() {
            let word = key.text()?;
            if !allowed.iter().any(|allowed| key.is(allowed)) {
                let error = key.error(format_args!("unknown key `{word}` in {what}"));
                return Err(if HOUSE_RULES.iter().any(|rule| key.is(rule.name)) {
                    error.help("it belongs under the variant's `rules:`")
                } else if word.contains(':') {
                    error.help("put a space after the colon")
                } else {
                    error.suggesting(word, allowed)
                });
            }
            if entries[..index].iter().any(|(earlier, _)| earlier.is(word)) {
                return Err(key.repeated("key"));
            }
        }
        Ok(())
    }

    pub fn repeated(&self, what: &str) -> Diagnostic {
        self.error(format_args!("the {what} `{}` is repeated", self.as_text().unwrap_or(""))).help("give it only once")
    }

    /// Replaces or adds a map's entry.
    pub fn set(&mut self, key: &str, value: Node) {
        let Value::Map(entries) = &mut self.value else { return };
        match entries.iter_mut().find(|(name, _)| name.is(key)) {
            Some(entry) => entry.1 = value,
            None => entries.push((Self::word(key), value)),
        }
    }

    pub fn remove(&mut self, key: &str) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(|(name, _)| !name.is(key));
        }
    }

    /// How many items or entries it has.
    pub fn len(&self) -> usize {
        match &self.value {
            Value::List(items) => items.len(),
            Value::Map(entries) => entries.len(),
            _ => 0,
        }
    }

    /// A path is made of keys, and of list places counted from 0.
    pub fn at_path(&self, path: &[&str]) -> Option<&Node> {
        path.iter().try_fold(self, |node, step| match &node.value {
            Value::List(items) => items.get(step.parse::<usize>().ok()?),
            _ => node.get(step),
        })
    }

    /// Sets the value at a path, making the maps on the way, or with `None` removes it. The place after a list's
    /// last adds to the list.
    pub fn change(&mut self, path: &[&str], value: Option<Node>) -> Result<(), Diagnostic> {
        let Some((&step, rest)) = path.split_first() else {
            *self = value.unwrap_or(Value::Nothing.into());
            return Ok(());
        };
        if self.at_path(&[step]).is_none() {
            match &mut self.value {
                _ if value.is_none() => return Ok(()),
                Value::List(items) if step.parse() == Ok(items.len()) => items.push(Self::map_of::<&str>([])),
                _ => self.set(step, Self::map_of::<&str>([])),
            }
        }
        let missing = || {
            Diagnostic::new(format_args!("there is no `{step}` to change"))
                .help("a path is keys, and list places from 0")
        };
        let is_removal = rest.is_empty() && value.is_none();
        match &mut self.value {
            Value::Map(entries) => match entries.iter().position(|(name, _)| name.is(step)).ok_or_else(missing)? {
                place if is_removal => drop(entries.remove(place)),
                place => entries[place].1.change(rest, value)?,
            },
            Value::List(items) => {
                match step.parse().ok().filter(|&place: &usize| place < items.len()).ok_or_else(missing)? {
                    place if is_removal => drop(items.remove(place)),
                    place => items[place].change(rest, value)?,
                }
            }
            _ => return Err(missing()),
        }
        Ok(())
    }

    /// Equal but for places, quoting and the line ends after text.
    pub fn means_the_same(&self, other: &Self) -> bool {
        self.len() == other.len()
            && match (&self.value, &other.value) {
                (Value::Nothing, Value::Nothing) => true,
                (Value::Text(a, _), Value::Text(b, _)) => a.trim_end_matches('\n') == b.trim_end_matches('\n'),
                (Value::List(a), Value::List(b)) => a.iter().zip(b).all(|(a, b)| a.means_the_same(b)),
                (Value::Map(a), Value::Map(b)) => {
                    a.iter().zip(b).all(|(a, b)| a.0.means_the_same(&b.0) && a.1.means_the_same(&b.1))
                }
                _ => false,
            }
    }

    pub fn is_from_same_file(&self, other: &Node) -> bool {
        self.source.as_ref().map(|source| &source.location) == other.source.as_ref().map(|source| &source.location)
    }
}

pub const QUESTION_MARK: &str =
    "a bare `?` is YAML syntax; put it in quotes, or write the picture as block text after `|`";
