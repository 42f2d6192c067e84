//! Writes new YAML. A user's own text is changed in place instead: see `edit`.

use super::node::Style;
use crate::{Node, Value};
use rules::{Board, Cell, Lattice, Pattern, Variant, Wanted};

/// Longer lists and maps get a line for each item.
const FLOW_WIDTH: usize = 84;

pub fn to_yaml(node: &Node) -> String {
    let mut text = String::new();
    match &node.value {
        Value::Map(entries) => entries.iter().for_each(|(key, value)| text += &entry(key, value, 0)),
        _ => text = flow(node) + "\n",
    }
    text
}

/// A key and its value as whole lines.
pub(super) fn entry(key: &Node, value: &Node, indent: usize) -> String {
    format!("{:indent$}{}:{}\n", "", flow(key), after_key(value, indent))
}

/// What follows the colon of a key in column `indent`, without the last line end.
pub(super) fn after_key(node: &Node, indent: usize) -> String {
    let inner = indent + 2;
    match &node.value {
        Value::Nothing => String::new(),
        Value::Text(text, _) if is_block(node) => {
            let needs_indicator =
                text.lines().find(|line| !line.is_empty()).is_some_and(|line| line.starts_with([' ', '\t']));
            let rows = text
                .trim_end_matches('\n')
                .split('\n')
                .map(|row| if row.is_empty() { "\n".into() } else { format!("\n{:inner$}{row}", "") });
            format!(
                " |{}{}{}",
                if needs_indicator { "2" } else { "" },
                if text.ends_with('\n') { "" } else { "-" },
                rows.collect::<String>()
            )
        }
        Value::List(items) if !fits_a_line(node) => {
            items.iter().map(|item| format!("\n{:inner$}- {}", "", list_item(item, inner))).collect()
        }
        Value::Map(entries) if !fits_a_line(node) => {
            let lines: String = entries.iter().map(|(key, value)| entry(key, value, inner)).collect();
            format!("\n{}", lines.trim_end_matches('\n'))
        }
        _ => format!(" {}", flow(node)),
    }
}

/// What follows a dash in column `indent`.
pub(super) fn list_item(node: &Node, indent: usize) -> String {
    match &node.value {
        Value::Map(entries) if entries.len() == 1 && fits_a_line(node) => {
            format!("{}: {}", flow(&entries[0].0), flow(&entries[0].1))
        }
        Value::Map(_) if !fits_a_line(node) => after_key(node, indent).trim_start().into(),
        _ => flow(node),
    }
}

fn is_printable(c: char) -> bool {
    matches!(c, '\n' | '\t' | ' ')
        || !(c.is_control() || c.is_whitespace() || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}'))
}

pub(super) fn is_block(node: &Node) -> bool {
    matches!(&node.value, Value::Text(text, style) if (*style == Style::Block || text.contains('\n'))
        && !text.trim().is_empty()
        && !text.ends_with("\n\n")
        && text.chars().all(is_printable))
}

fn fits_a_line(node: &Node) -> bool {
    fn depth(node: &Node) -> usize {
        match &node.value {
            Value::List(items) => items.iter().map(depth).max().unwrap_or(0),
            Value::Map(entries) => entries.iter().map(|(_, value)| depth(value)).max().map_or(0, |deepest| deepest + 1),
            _ => {
                if is_block(node) {
                    9
                } else {
                    0
                }
            }
        }
    }
    match &node.value {
        Value::List(items) if items.iter().all(|item| item.as_text().is_some_and(|text| !text.contains(' '))) => true,
        Value::List(items) => depth(node) == 0 && items.len() < 100 && flow(node).len() <= FLOW_WIDTH,
        _ => depth(node) <= 1 && flow(node).len() <= FLOW_WIDTH,
    }
}

/// On one line.
pub fn flow(node: &Node) -> String {
    match &node.value {
        Value::Nothing => String::new(),
        Value::Text(text, _) => scalar(text),
        Value::List(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(key, value)| format!("{}: {}", flow(key), flow(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
    }
}

fn scalar(text: &str) -> String {
    let starts_plainly = text.trim_start_matches('-').starts_with(char::is_alphanumeric) && !text.starts_with("--");
    if starts_plainly && !text.ends_with(' ') && text.chars().all(|c| c.is_alphanumeric() || " _-./;()'".contains(c)) {
        return text.into();
    }
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c == '\t' || !is_printable(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// A mark for each cell, laid out as the board is.
pub fn drawing(board: &Board, mark: impl Fn(Cell) -> char) -> String {
    let mut text = String::new();
    for row in board.rows() {
        let mut column = 0;
        for cell in row.clone().map(Cell::new) {
            let x = board.place(cell).map_or(cell.index(), |(x, _)| x as usize);
            let place = if matches!(board.lattice(), Lattice::Hex | Lattice::Diamond) { x } else { 2 * x };
            let gap = |at: usize| if board.lattice() == Lattice::Square && at.is_multiple_of(2) { '-' } else { ' ' };
            text.extend((column..place).map(gap).chain([mark(cell)]));
            column = place + 1;
        }
        text.push('\n');
    }
    text
}

pub fn picture_node(variant: &Variant, pattern: &Pattern) -> Node {
    Node::block(drawing(&variant.board, |cell| match pattern.at(cell) {
        Wanted::Anything => '?',
        wanted => variant.symbol(wanted.piece()),
    }))
}

/// A board's `names`, a row to a line.
pub fn names_node(board: &Board, names: &[Option<String>]) -> Node {
    let width = names.iter().flatten().map(|name| name.chars().count()).max().unwrap_or(1);
    let line = |row: &std::ops::Range<usize>| {
        let words: Vec<_> =
            names[row.clone()].iter().map(|name| format!("{:width$}", name.as_deref().unwrap_or("."))).collect();
        words.join(" ").trim_end().to_string() + "\n"
    };
    Node::block(board.rows().iter().map(line).collect::<String>())
}
