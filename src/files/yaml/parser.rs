//! The only module that names serde_yaml.
//!
//! serde_yaml gives no places, keeps the last of repeated keys and expands aliases without a useful cap. So an
//! event parser first makes a checked outline with places, and serde_yaml then reads each value into it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, Span};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::lenient::{Mends, Places, prepare, verbatim_stretches};
use super::node::{QUESTION_MARK, Style};
use crate::{Diagnostic, Node, Source, Value};

const MAX_NESTING: usize = 32;
/// Counted in values plus sixteenths of their text.
const MAX_ALIASED: usize = 200_000;
const MAX_VALUES: usize = 4_000_000;
const ONE_READING: &str = "a value that reads only one way";

/// Each mend takes another parse, so a large file gets few.
const MAX_PARSED_BYTES: usize = 32 << 20;

pub fn parse(source: &Arc<Source>) -> Result<Node, Diagnostic> {
    check_characters(source)?;
    let mut mends = Mends::default();
    let mut tries_left = (MAX_PARSED_BYTES / source.text.len().max(1)).clamp(2, 2000);
    loop {
        let (text, props) = prepare(&source.text, &mends);
        let places = Places::new(&source.text, &mends);
        let mut outline = Outline {
            source,
            places: &places,
            parser: Parser::new_from_str(&text),
            unused_props: props,
            unindented: None,
            verbatim: Vec::new(),
            anchors: FxHashMap::default(),
            kept: FxHashSet::default(),
            aliased: 0,
            values: 0,
        };
        let root = outline.document();
        tries_left = tries_left.saturating_sub(1);
        match (root, outline.unindented) {
            (Err(_), Some(line)) if tries_left > 0 && !mends.indents.contains_key(&line) => {
                mends.indents.insert(line, 4 * MAX_NESTING);
            }
            (Ok(_), _) if tries_left > 0 && !outline.unused_props.is_empty() => {
                mends.not_blocks.extend(outline.unused_props);
            }
            (Ok(_), _) if mends.verbatim.is_empty() && !outline.verbatim.is_empty() => {
                mends.verbatim = outline.verbatim;
            }
            (root, _) => return fill(root?, &text, &outline),
        }
    }
}

fn check_characters(source: &Source) -> Result<(), Diagnostic> {
    let is_refused = |c: char| (c.is_control() && !"\n\t\u{85}".contains(c)) || "\u{fffe}\u{ffff}".contains(c);
    let Some((offset, found)) = source.text.char_indices().find(|&(_, c)| is_refused(c)) else { return Ok(()) };
    let message = format!("YAML does not allow the invisible character U+{:04X} here", u32::from(found));
    Err(Diagnostic::at(source, offset, message).help("delete it"))
}

fn fill(mut root: Node, text: &str, outline: &Outline) -> Result<Node, Diagnostic> {
    if matches!(root.value, Value::Nothing) {
        return Err(root
            .error("the file is empty")
            .help("a variant has `board`, `pieces`, `moves`, `start` and `goal`"));
    }
    let filler = Fill { node: &mut root, kept: &outline.kept, values: &mut 0 };
    filler.deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| {
        let offset = error.location().map_or(0, |at| outline.places.offset(at.line(), at.column().saturating_sub(1)));
        let message = error.to_string();
        if message.contains(ONE_READING) && outline.source.text[offset..].starts_with('?') {
            return Diagnostic::at(outline.source, offset, "inside brackets, `?` starts a key").help(QUESTION_MARK);
        }
        syntax_error(outline.source, offset, message.split(" at line ").next().unwrap_or(""))
    })?;
    Ok(root)
}

fn syntax_error(source: &Source, offset: usize, message: &str) -> Diagnostic {
    let (number, _) = source.line_and_column(offset);
    let line = source.text.lines().nth(number - 1).unwrap_or("");
    let is_tabbed = line[..line.len() - line.trim_start().len()].contains('\t');
    if is_tabbed || message.contains("tab") {
        return Diagnostic::at(source, offset, "this line is indented with a tab").help("indent with spaces");
    }
    let help = match message {
        _ if line.starts_with("```") => "remove the ``` lines, which belong to the page that this was copied from",
        _ if line.contains('?') => QUESTION_MARK,
        _ if line.contains(" #") && line.contains('{') => {
            "`#` starts a comment; put a colour in quotes, as in \"#f00\""
        }
        _ if line.contains('{') && line.split(':').skip(1).any(|after| after.starts_with(|c: char| c != ' ')) => {
            "put a space after each colon"
        }
        _ if message.contains("mapping values") => {
            "text that holds `: ` needs quotes; keys of one map start in the same column"
        }
        _ => "check the indentation, and that each bracket and quote is closed",
    };
    Diagnostic::at(source, offset, format_args!("this is not valid YAML: {message}")).help(help)
}

struct Outline<'a> {
    source: &'a Arc<Source>,
    places: &'a Places,
    parser: Parser<'a, saphyr_parser::StrInput<'a>>,
    /// The propped rows that have not yet turned out to begin block text.
    unused_props: FxHashSet<usize>,
    /// The line whose indentation ended the parse.
    unindented: Option<usize>,
    /// For [`Mends::verbatim`].
    verbatim: Vec<Range<usize>>,
    anchors: FxHashMap<usize, Node>,
    /// The values, by their number in the text, that serde_yaml would misread: propped text, and aliases, for which
    /// it takes the wrong value once an anchor is defined again.
    kept: FxHashSet<usize>,
    aliased: usize,
    values: usize,
}

impl<'a> Outline<'a> {
    fn next(&mut self) -> Result<(Event<'a>, Span), Diagnostic> {
        match self.parser.next_event() {
            Some(Ok(event)) => Ok(event),
            Some(Err(error)) if error.info().contains("recursion") => {
                Err(self.too_deep(self.places.of(error.marker())))
            }
            Some(Err(error)) => {
                self.unindented = (error.info() == "invalid indentation").then(|| error.marker().line());
                Err(syntax_error(self.source, self.places.of(error.marker()), error.info()))
            }
            None => Ok((Event::StreamEnd, Span::default())),
        }
    }

    fn too_deep(&self, offset: usize) -> Diagnostic {
        let message = format!("values are nested more than {MAX_NESTING} deep, which is the limit");
        Diagnostic::at(self.source, offset, message).help("check for brackets that are not closed")
    }

    fn document(&mut self) -> Result<Node, Diagnostic> {
        let mut root = None;
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => break,
                (Event::DocumentStart(_), span) if root.is_some() => {
                    let error =
                        Diagnostic::at(self.source, self.places.of(&span.start), "a second document starts here");
                    return Err(error.help("remove this `---`, or move what follows to a file of its own"));
                }
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd | Event::Nothing, _) => {}
                (event, span) => root = Some(self.node(event, span, 0)?),
            }
        }
        Ok(root.unwrap_or_else(|| Node { value: Value::Nothing, source: Some(self.source.clone()), span: 0..0 }))
    }

    fn node(&mut self, event: Event, span: Span, depth: usize) -> Result<Node, Diagnostic> {
        let mut node = Node {
            value: Value::Nothing,
            source: Some(self.source.clone()),
            span: self.places.of(&span.start)..self.places.of(&span.end),
        };
        self.values += 1;
        if depth > MAX_NESTING {
            return Err(self.too_deep(node.span.start));
        } else if self.values > MAX_VALUES {
            return Err(node.error(format_args!("the file has more than {MAX_VALUES} values, which is the limit")));
        }
        let anchor = match event {
            Event::Scalar(.., Some(tag)) | Event::SequenceStart(_, Some(tag)) | Event::MappingStart(_, Some(tag))
                if !tag.is_yaml_core_schema() =>
            {
                return Err(node
                    .error("`!` starts a YAML tag, which has no meaning here")
                    .help("put the text in quotes"));
            }
            Event::Alias(anchor) => {
                let original = self
                    .anchors
                    .get(&anchor)
                    .ok_or_else(|| node.error("this alias refers to a value that holds it"))?;
                self.aliased += weight(original, depth).ok_or_else(|| self.too_deep(node.span.start))?;
                self.check_aliased(&node)?;
                self.kept.insert(self.values);
                return Ok(self.anchors[&anchor].clone());
            }
            Event::Scalar(text, style, anchor, _) => {
                self.scalar(&mut node, &text, style);
                anchor
            }
            Event::SequenceStart(anchor, _) => {
                node.value = Value::List(self.children(&mut node, depth)?);
                anchor
            }
            Event::MappingStart(anchor, _) => {
                node.value = Value::Map(paired(self.children(&mut node, depth)?)?);
                anchor
            }
            _ => 0,
        };
        if anchor != 0 {
            self.aliased += weight(&node, 0).unwrap_or(MAX_ALIASED);
            self.check_aliased(&node)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn check_aliased(&self, node: &Node) -> Result<(), Diagnostic> {
        if self.aliased <= MAX_ALIASED {
            return Ok(());
        }
        Err(node
            .error(format_args!("aliases expand to more than {MAX_ALIASED} values, which is the limit"))
            .help("use fewer aliases"))
    }

    fn scalar(&mut self, node: &mut Node, text: &str, style: ScalarStyle) {
        let whole = &*self.source.text;
        node.span.end = node.span.end.max(node.span.start);
        let written = &whole[node.span.clone()];
        let style = match style {
            ScalarStyle::Plain if text.is_empty() || (text == "~" && written != "~") => {
                node.span.end = node.span.start;
                return;
            }
            ScalarStyle::Plain => Style::Plain,
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => Style::Quoted,
            ScalarStyle::Literal => Style::Block,
            ScalarStyle::Folded => Style::Folded,
        };
        node.span.end =
            node.span.start + if style == Style::Quoted { quoted_len(written) } else { written.trim_end().len() };
        if matches!(style, Style::Block | Style::Folded) && !text.trim().is_empty() {
            // The parser's span begins at the `|`.
            let written = &whole[node.span.clone()];
            let rows =
                written.split_once('\n').filter(|_| written.starts_with(['|', '>'])).map_or(written, |(_, rows)| rows);
            let first = node.span.end - rows.trim_start().len();
            node.span.start = whole[..first].rfind('\n').map_or(0, |end| end + 1);
        }
        if style != Style::Plain {
            self.verbatim.extend(verbatim_stretches(whole, node.span.clone(), style));
        }
        if matches!(style, Style::Block | Style::Folded) && self.unused_props.remove(&node.span.start) {
            self.kept.insert(self.values);
            node.value = Value::Text(text.replacen('-', " ", 1), style);
            return;
        }
        // The outline needs the keys, and the size of what aliases copy.
        node.value = Value::Text(text.into(), style);
    }

    fn children(&mut self, parent: &mut Node, depth: usize) -> Result<Vec<Node>, Diagnostic> {
        let is_flow = !parent.span.is_empty() && self.source.text[parent.span.start..].starts_with(['[', '{']);
        let mut children = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd, span) => {
                    let last = children.iter().map(|child: &Node| child.span.end).max().unwrap_or(0);
                    let end = if is_flow {
                        self.source.text.ceil_char_boundary(self.places.of(&span.start) + 1)
                    } else {
                        last
                    };
                    parent.span.end = end.max(parent.span.start);
                    return Ok(children);
                }
                (event, span) => children.push(self.node(event, span, depth + 1)?),
            }
        }
    }
}

/// The parser's span of quoted text runs on over spaces and a comment.
fn quoted_len(written: &str) -> usize {
    let bytes = written.as_bytes();
    let mut at = 1;
    while at < bytes.len() {
        match (bytes[0], bytes[at], bytes.get(at + 1)) {
            (b'"', b'\\', _) | (b'\'', b'\'', Some(b'\'')) => at += 2,
            (quote, byte, _) if quote == byte => return at + 1,
            _ => at += 1,
        }
    }
    bytes.len()
}

fn paired(children: Vec<Node>) -> Result<Vec<(Node, Node)>, Diagnostic> {
    let (mut entries, mut seen, mut children) = (Vec::new(), FxHashSet::default(), children.into_iter());
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        let Some(word) = key.as_text() else { return Err(key.error("expected a key here").help(QUESTION_MARK)) };
        if !seen.insert(word.to_string()) {
            return Err(key.repeated("key"));
        }
        entries.push((key, value));
    }
    Ok(entries)
}

/// `None` if the value would be nested too deeply at `depth`.
fn weight(node: &Node, depth: usize) -> Option<usize> {
    let inner = match &node.value {
        _ if depth > MAX_NESTING => None,
        Value::Nothing => Some(0),
        Value::Text(text, _) => Some(text.len() / 16),
        Value::List(items) => items.iter().map(|item| weight(item, depth + 1)).sum(),
        Value::Map(entries) => entries.iter().flat_map(|(a, b)| [a, b]).map(|item| weight(item, depth + 1)).sum(),
    };
    Some(inner? + 1)
}

/// Asks serde_yaml for exactly the shape that the outline has, and so for each scalar as it is spelled.
struct Fill<'a> {
    node: &'a mut Node,
    kept: &'a FxHashSet<usize>,
    values: &'a mut usize,
}

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        *self.values += 1;
        match self.node.value {
            _ if self.kept.contains(self.values) => deserializer.deserialize_ignored_any(IgnoredAny).map(drop),
            Value::Nothing => deserializer.deserialize_ignored_any(IgnoredAny).map(drop),
            Value::Text(..) => deserializer.deserialize_str(self),
            Value::List(_) => deserializer.deserialize_seq(self),
            Value::Map(_) => deserializer.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(ONE_READING)
    }

    fn visit_str<E: Error>(self, read: &str) -> Result<(), E> {
        if let Value::Text(text, _) = &mut self.node.value {
            *text = read.into();
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let Value::List(items) = &mut self.node.value else { return Ok(()) };
        for node in items {
            access.next_element_seed(Fill { node, kept: self.kept, values: self.values })?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let Value::Map(entries) = &mut self.node.value else { return Ok(()) };
        for (key, value) in entries {
            if access.next_key_seed(Fill { node: key, kept: self.kept, values: self.values })?.is_some() {
                access.next_value_seed(Fill { node: value, kept: self.kept, values: self.values })?;
            }
        }
        Ok(())
    }
}
