//! The only module that names serde_yaml.
//!
//! serde_yaml gives no places, keeps the last of repeated keys and expands aliases without a useful cap. So an
//! event parser first makes a checked outline with places, and serde_yaml then reads each value into it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use granit_parser::{ErrorKind, Event, Parser, ScalarStyle, Span};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::{QUESTION_MARK, Style};
use super::typed_text::{Layout, Places, Prepared, prepare, verbatim_stretches};
use crate::{Diagnostic, Node, Source, Value};

const MAX_NESTING: usize = 32;
/// Counted in values plus sixteenths of their text.
const MAX_ALIASED: usize = 200_000;
const MAX_VALUES: usize = 4_000_000;
/// What `!!` stands for.
const STANDARD_TAGS: &str = "tag:yaml.org,2002:";
const ONE_READING: &str = "a value that reads only one way";

pub fn parse(source: &Arc<Source>) -> Result<Node, Diagnostic> {
    check_characters(source)?;
    let places = Places::new(&source.text);
    let plain = prepare(&source.text, None);
    let mut outline = Outline::new(source, &places, &plain);
    let root = outline.document()?;
    if outline.layout.verbatim.is_empty() && outline.layout.props == plain.props {
        return fill(root, &plain.text, &outline);
    }
    // Something was changed inside quotes or block text, which only a parse can tell.
    let exact = prepare(&source.text, Some(&outline.layout));
    let mut outline = Outline::new(source, &places, &exact);
    fill(outline.document()?, &exact.text, &outline)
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

/// Makes the tree of values from the event parser, with their places, and holds it to the limits.
struct Outline<'a> {
    source: &'a Arc<Source>,
    places: &'a Places,
    parser: Parser<'a, granit_parser::StrInput<'a>>,
    props: &'a FxHashSet<usize>,
    layout: Layout,
    anchors: FxHashMap<usize, Node>,
    /// The values, by their number in the text, that serde_yaml would misread: propped text, and aliases, for which
    /// it takes the wrong value once an anchor is defined again.
    kept: FxHashSet<usize>,
    aliased: usize,
    values: usize,
}

impl<'a> Outline<'a> {
    fn new(source: &'a Arc<Source>, places: &'a Places, prepared: &'a Prepared) -> Self {
        Self {
            source,
            places,
            parser: Parser::new_from_str(&prepared.text),
            props: &prepared.props,
            layout: Layout::default(),
            anchors: FxHashMap::default(),
            kept: FxHashSet::default(),
            aliased: 0,
            values: 0,
        }
    }

    fn next(&mut self) -> Result<Option<(Event<'a>, Span)>, Diagnostic> {
        self.parser.next_event().transpose().map_err(|error| match error.kind() {
            ErrorKind::RecursionLimitExceeded => self.too_deep(self.places.of(error.marker())),
            _ => syntax_error(self.source, self.places.of(error.marker()), &error.info()),
        })
    }

    fn too_deep(&self, offset: usize) -> Diagnostic {
        let message = format!("values are nested more than {MAX_NESTING} deep, which is the limit");
        Diagnostic::at(self.source, offset, message).help("check for brackets that are not closed")
    }

    fn document(&mut self) -> Result<Node, Diagnostic> {
        let mut root = None;
        while let Some((event, span)) = self.next()? {
            if matches!(event, Event::DocumentStart { .. }) && root.is_some() {
                let error = Diagnostic::at(self.source, self.places.of(&span.start), "a second document starts here");
                return Err(error.help("remove this `---`, or move what follows to a file of its own"));
            } else if event.is_node() {
                root = Some(self.node(event, span, 0)?);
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
        if event.tag().is_some_and(|tag| tag.handle() != STANDARD_TAGS) {
            return Err(node.error("`!` starts a YAML tag, which has no meaning here").help("put the text in quotes"));
        }
        match &event {
            Event::Alias { anchor_id: anchor, .. } => {
                let original =
                    self.anchors.get(anchor).ok_or_else(|| node.error("this alias refers to a value that holds it"))?;
                self.aliased += weight(original, depth).ok_or_else(|| self.too_deep(node.span.start))?;
                self.check_aliased(&node)?;
                self.kept.insert(self.values);
                return Ok(self.anchors[anchor].clone());
            }
            Event::Scalar { value, style, .. } => self.scalar(&mut node, value, *style),
            Event::SequenceStart { .. } => node.value = Value::List(self.children(&mut node, depth)?),
            Event::MappingStart { .. } => node.value = Value::Map(paired(self.children(&mut node, depth)?)?),
            _ => {}
        }
        if let Some(anchor) = event.anchor_id() {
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
            ScalarStyle::Plain { implicit: true, .. } => {
                node.span.end = node.span.start;
                return;
            }
            ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => Style::Quoted,
            ScalarStyle::Literal { .. } => Style::Block,
            ScalarStyle::Folded { .. } => Style::Folded,
            _ => Style::Plain,
        };
        node.span.end = node.span.start + written.trim_end().len();
        if matches!(style, Style::Block | Style::Folded) {
            node.span = block_span(whole, node.span.clone(), text);
        }
        if style != Style::Plain {
            self.layout.verbatim.extend(verbatim_stretches(whole, node.span.clone(), style));
        }
        if matches!(style, Style::Block | Style::Folded) && self.props.contains(&node.span.start) {
            self.layout.props.insert(node.span.start);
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
        while let Some((event, span)) = self.next()? {
            if !event.is_node() {
                let end = match is_flow {
                    true => self.source.text.ceil_char_boundary(self.places.of(&span.start) + 1),
                    false => children.iter().map(|child: &Node| child.span.end).max().unwrap_or(0),
                };
                parent.span.end = end.max(parent.span.start);
                break;
            }
            children.push(self.node(event, span, depth + 1)?);
        }
        Ok(children)
    }
}

/// From the start of its first row. Without rows, it is the `|` that should begin them.
fn block_span(whole: &str, parsed: Range<usize>, text: &str) -> Range<usize> {
    if text.trim().is_empty() {
        let before = whole[..parsed.end].trim_end();
        return before.rfind(['|', '>']).unwrap_or(before.len())..before.len();
    }
    let first = parsed.end - whole[parsed.clone()].trim_start().len();
    whole[..first].rfind('\n').map_or(0, |end| end + 1)..parsed.end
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
