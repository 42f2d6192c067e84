//! Changes one value in a user's YAML text, and leaves comments and layout as they are.

use std::ops::Range;

use super::emit::{after_key, entry, flow, is_block, list_item};
use super::node::Style;
use crate::{Diagnostic, Location, Node, Source, Value, parse};

/// The text with the value at `path` (keys, and list places from 0) set, or with `None` removed.
pub fn edited(location: &Location, text: &str, path: &[&str], value: Option<Node>) -> Result<String, Diagnostic> {
    let read = |text: &str| parse(&Source::new(location.clone(), text));
    let root = read(text)?;
    let mut wanted = root.clone();
    wanted.change(path, value.clone())?;
    let is_right = |candidate: &String| read(candidate).is_ok_and(|read| read.means_the_same(&wanted));
    let comments = comments(text, &root);
    // Part by part, each comment stays beside its value.
    if let Some((old, new)) = root.at_path(path).zip(value.as_ref())
        && let end = if is_flow(text, old) { old.span.end } else { line_end(text, old.span.end) }
        && comments.iter().any(|comment| (old.span.start..end).contains(&comment.start))
        && let Some(candidate) = edited_in_parts(location, text, path, old, new).filter(is_right)
    {
        return Ok(candidate);
    }
    // The smallest change that reads back right wins; an alias, say, can only be replaced as a whole.
    for depth in (1..=path.len()).rev() {
        let (step, above) = (path[depth - 1], &path[..depth - 1]);
        let (Some(parent), Some(new_parent)) = (root.at_path(above), wanted.at_path(above)) else { continue };
        let is_removal = new_parent.len() < parent.len();
        let Some((range, new)) = splice(text, parent, step, new_parent.at_path(&[step]).filter(|_| !is_removal)) else {
            continue;
        };
        let replaced = comments.iter().filter(|comment| range.contains(&comment.start));
        let mut displaced: Vec<_> = replaced.map(|comment| &text[comment.clone()]).collect();
        let kept =
            displaced.iter().position(|comment| new.lines().next().is_some_and(|first| first.ends_with(comment)));
        if let Some(place) = kept {
            displaced.remove(place);
        }
        // Displaced comments go above the changed line. Indented, they could become part of block text there.
        let line = line_start(text, range.start);
        let indent = text[line..].len() - text[line..].trim_start_matches(' ').len();
        for indent in [indent, 0] {
            let above: String = displaced.iter().map(|comment| format!("{:indent$}{comment}\n", "")).collect();
            let candidate = format!("{}{above}{}{new}{}", &text[..line], &text[line..range.start], &text[range.end..]);
            if is_right(&candidate) {
                return Ok(candidate);
            }
        }
    }
    if root.means_the_same(&wanted) {
        return Ok(text.into());
    }
    Err(root
        .error(format_args!("cannot change `{}` without disturbing the text", path.join(".")))
        .help("change it in the editor"))
}

fn edited_in_parts(location: &Location, text: &str, path: &[&str], old: &Node, new: &Node) -> Option<String> {
    let steps: Vec<String> = match (&old.value, &new.value) {
        (Value::List(_), Value::List(_)) if old.len() <= new.len() => {
            (0..new.len()).map(|place| place.to_string()).collect()
        }
        (Value::Map(olds), Value::Map(news)) => {
            let gone = olds.iter().filter(|(key, _)| key.as_text().is_some_and(|key| new.get(key).is_none()));
            news.iter().chain(gone).filter_map(|(key, _)| Some(key.as_text()?.into())).collect()
        }
        _ => return None,
    };
    let mut text = text.to_string();
    for step in &steps {
        let (before, after) = (old.at_path(&[step]), new.at_path(&[step]));
        if !before.zip(after).is_some_and(|(before, after)| before.means_the_same(after)) {
            text = edited(location, &text, &[path, &[step]].concat(), after.cloned()).ok()?;
        }
    }
    Some(text)
}

/// From each `#` that is outside all values to the end of its line.
fn comments(text: &str, root: &Node) -> Vec<Range<usize>> {
    let mut is_value = vec![false; text.len()];
    let mut todo = vec![root];
    while let Some(node) = todo.pop() {
        match &node.value {
            Value::Nothing => {}
            Value::Text(..) => is_value[node.span.clone()].fill(true),
            Value::List(items) => todo.extend(items),
            Value::Map(entries) => todo.extend(entries.iter().flat_map(|(key, value)| [key, value])),
        }
    }
    let mut comments: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices('#') {
        if !is_value[start] && comments.last().is_none_or(|last| last.end < start) {
            comments.push(start..line_end(text, start));
        }
    }
    comments
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |offset| at + offset)
}

fn is_flow(text: &str, node: &Node) -> bool {
    let starts_with = |bracket| text[node.span.start..].starts_with(bracket);
    match &node.value {
        // A list whose dashes are not indented begins where its first item does, and that may have brackets.
        Value::List(items) => starts_with('[') && items.first().is_none_or(|first| first.span.start != node.span.start),
        Value::Map(_) => starts_with('{'),
        _ => false,
    }
}

/// What to put where, to change one child of `parent`.
fn splice(text: &str, parent: &Node, step: &str, new: Option<&Node>) -> Option<(Range<usize>, String)> {
    let children: Vec<(Option<&Node>, &Node)> = match &parent.value {
        Value::Map(entries) => entries.iter().map(|(key, value)| (Some(key), value)).collect(),
        Value::List(items) => items.iter().map(|item| (None, item)).collect(),
        _ => return None,
    };
    let extent = |(key, value): (Option<&Node>, &Node)| {
        key.unwrap_or(value).span.start..value.span.end.max(key.map_or(0, |key| key.span.end + 1))
    };
    let is_map = matches!(parent.value, Value::Map(_));
    let place = if is_map {
        children.iter().position(|(key, _)| key.is_some_and(|key| key.is(step)))
    } else {
        step.parse().ok().filter(|&place| place < children.len())
    };
    let (first, last) = (extent(*children.first()?), extent(*children.last()?));
    if is_flow(text, parent) {
        let one_line = new.filter(|new| !holds_block(new)).map(flow);
        return match (place, new) {
            (Some(place), Some(_)) => Some((children[place].1.span.clone(), one_line?)),
            (None, Some(_)) if is_map => {
                Some((last.end..last.end, format!(", {}: {}", flow(&Node::word(step)), one_line?)))
            }
            (None, Some(_)) => Some((last.end..last.end, format!(", {}", one_line?))),
            (Some(0), None) => {
                Some((first.start..children.get(1).map_or(first.end, |&next| extent(next).start), String::new()))
            }
            (place, None) => Some((extent(children[place? - 1]).end..extent(children[place?]).end, String::new())),
        };
    }
    let before_first = &text[line_start(text, first.start)..first.start];
    let indent = if is_map { before_first.chars().count() } else { before_first.rfind('-')? };
    let Some(place) = place else {
        let added = if is_map {
            entry(&Node::word(step), new?, indent)
        } else {
            format!("{:indent$}- {}", "", list_item(new?, indent))
        };
        return Some((
            line_end(text, last.end)..line_end(text, last.end),
            format!("\n{}", added.trim_end_matches('\n')),
        ));
    };
    let ((key, old), own) = (children[place], extent(children[place]));
    let Some(new) = new else {
        return Some((line_start(text, own.start)..(line_end(text, own.end) + 1).min(text.len()), String::new()));
    };
    let Some(key) = key else {
        return Some((own, if is_flow(text, old) { flow(new) } else { list_item(new, indent) }));
    };
    let colon = key.span.end + text[key.span.end..].find(':')? + 1;
    let is_one_line = matches!(old.value, Value::Text(_, Style::Plain | Style::Quoted)) || is_flow(text, old);
    let mut written = if is_flow(text, old) && !holds_block(new) && flow(new).len() < 100 {
        format!(" {}", flow(new))
    } else {
        after_key(new, indent)
    };
    if is_one_line && !written.contains('\n') {
        return Some((old.span.clone(), written.trim_start().into()));
    }
    // A comment on the key's line stays on it.
    let rest = &text[if is_one_line { old.span.end } else { colon }..];
    let rest = &rest[..line_end(rest, 0)];
    let comment = rest.find('#').map_or("", |hash| &rest[rest[..hash].trim_end().len()..]);
    written.insert_str(line_end(&written, 0), comment);
    Some((colon..line_end(text, own.end), written))
}

fn holds_block(node: &Node) -> bool {
    match &node.value {
        Value::List(items) => items.iter().any(holds_block),
        Value::Map(entries) => entries.iter().any(|(_, value)| holds_block(value)),
        _ => is_block(node),
    }
}
