//! The only module that names serde_yaml.
//!
//! serde_yaml gives no places, keeps the last of repeated keys and expands aliases without a useful cap. So an
//! event parser first makes a checked outline with places, and serde_yaml then reads each value into it.

use std::fmt;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Span};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::{QUESTION_MARK, Style};
use super::{Diagnostic, Node, Source, Value};

const MAX_NESTING: usize = 32;
/// Counted in values plus sixteenths of their text.
const MAX_ALIASED: usize = 200_000;
const MAX_VALUES: usize = 4_000_000;

pub fn parse(source: &Arc<Source>) -> Result<Node, Diagnostic> {
    let (text, props) = prepare(&source.text);
    let places = Places::new(&source.text);
    let mut outline = Outline {
        source,
        places: &places,
        parser: Parser::new_from_str(&text),
        anchors: FxHashMap::default(),
        aliased: 0,
        values: 0,
    };
    let mut root = outline.document()?;
    if matches!(root.value, Value::Nothing) {
        return Err(root
            .error("the file is empty")
            .help("a variant has `board`, `pieces`, `moves`, `start` and `goal`"));
    }
    Fill { node: &mut root, props: &props }.deserialize(serde_yaml::Deserializer::from_str(&text)).map_err(
        |error| {
            let offset = error.location().map_or(0, |at| places.offset(at.line(), at.column().saturating_sub(1)));
            let message = error.to_string();
            syntax_error(source, offset, message.split(" at line ").next().unwrap_or(""))
        },
    )?;
    Ok(root)
}

/// Makes the text that people type into plain YAML, character for character so that places hold.
///
/// YAML takes the indentation of block text from its first row. Where a later row starts further left, a dash
/// props up the first row at that column. Returns the text and the offset in the original of each such row.
fn prepare(original: &str) -> (String, FxHashSet<usize>) {
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    let mut lines: Vec<String> = original.split('\n').map(|line| line.replace(is_odd_space, " ")).collect();
    let starts: Vec<usize> = std::iter::once(0).chain(original.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut props, mut index) = (FxHashSet::default(), 0);
    while index < lines.len() {
        let header = block_header(&lines[index]);
        index += 1;
        let Some((parent, has_indicator)) = header else { continue };
        let count = lines[index..].iter().take_while(|line| line.trim().is_empty() || indent(line) > parent).count();
        let block = &mut lines[index..index + count];
        let first = block.iter().position(|line| !line.trim().is_empty());
        if let (Some(first), false) = (first, has_indicator) {
            for line in block.iter_mut().filter(|line| line.chars().take(parent + 1).any(|c| c == '\t')) {
                *line = " ".repeat(indent(line)) + line.trim_start();
            }
            let rows = block[first..].iter().filter(|line| !line.trim().is_empty());
            let spaces = |line: &String| line.len() - line.trim_start_matches(' ').len();
            let least = rows.take_while(|line| !line.trim_start().starts_with('#')).map(spaces).min();
            if let Some(least) = least.filter(|&least| block[first][least..].starts_with([' ', '\t'])) {
                block[first].replace_range(least..=least, "-");
                props.insert(starts[index + first]);
            }
            block[..first].iter_mut().for_each(String::clear);
        }
        index += count;
    }
    (lines.join("\n"), props)
}

/// For a line that opens block text: the column of its key, and whether it states the indentation.
fn block_header(line: &str) -> Option<(usize, bool)> {
    let code = line.split(" #").next()?.trim_end();
    let (before, indicators) = code.rsplit_once(['|', '>'])?;
    let is_header = indicators.chars().all(|c| "+-123456789".contains(c)) && before.ends_with([' ', '\t']);
    let key = before.trim_start_matches([' ', '-']);
    let column = if key.is_empty() { before.rfind('-')? } else { before.len() - key.len() };
    let has_parent =
        key.is_empty() || (!key.starts_with('#') && (key.trim_end().ends_with(':') || key.contains(": &")));
    (is_header && has_parent).then(|| (column, indicators.contains(|c: char| c.is_ascii_digit())))
}

/// From lines and character columns to byte offsets.
struct Places {
    /// The first character of each line.
    lines: Vec<usize>,
    /// Each character's offset; empty for ASCII text.
    offsets: Vec<u32>,
    len: usize,
}

impl Places {
    fn new(text: &str) -> Self {
        let breaks = text.chars().enumerate().filter(|&(_, c)| c == '\n').map(|(index, _)| index + 1);
        let offsets = if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at as u32).collect() };
        Self { lines: std::iter::once(0).chain(breaks).collect(), offsets, len: text.len() }
    }

    fn offset(&self, line: usize, column: usize) -> usize {
        let Some(start) = self.lines.get(line.saturating_sub(1)) else { return self.len };
        if self.offsets.is_empty() {
            return (start + column).min(self.len);
        }
        self.offsets.get(start + column).map_or(self.len, |&at| at as usize)
    }

    fn of(&self, marker: &Marker) -> usize {
        self.offset(marker.line(), marker.col())
    }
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
    anchors: FxHashMap<usize, Node>,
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
            Some(Err(error)) => Err(syntax_error(self.source, self.places.of(error.marker()), error.info())),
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

    fn scalar(&self, node: &mut Node, text: &str, style: ScalarStyle) {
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
    props: &'a FxHashSet<usize>,
}

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.node.value {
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
        f.write_str("a value that reads only one way")
    }

    fn visit_str<E: Error>(self, read: &str) -> Result<(), E> {
        if let Value::Text(text, style) = &mut self.node.value {
            let is_propped =
                matches!(style, Style::Block | Style::Folded) && self.props.contains(&self.node.span.start);
            *text = if is_propped { read.replacen('-', " ", 1) } else { read.into() };
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let Value::List(items) = &mut self.node.value else { return Ok(()) };
        items.iter_mut().try_for_each(|node| access.next_element_seed(Fill { node, props: self.props }).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let Value::Map(entries) = &mut self.node.value else { return Ok(()) };
        entries.iter_mut().try_for_each(|(key, value)| {
            access
                .next_entry_seed(Fill { node: key, props: self.props }, Fill { node: value, props: self.props })
                .map(drop)
        })
    }
}
