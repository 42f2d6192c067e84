//! The text that the parsers are given in place of the user's, and the way back from their places to the user's.

use std::ops::Range;

use granit_parser::Marker;
use rustc_hash::FxHashSet;

use super::node::Style;

/// A text in plain YAML, with each character in the user's line and column.
pub struct Prepared {
    pub text: String,
    /// YAML takes the indentation of block text from its first row. Where a later row starts further left, a dash
    /// props up the first row at that column. These are the offsets of such rows in the user's text.
    pub props: FxHashSet<usize>,
}

/// What a parse has shown. A look at the lines alone cannot tell what is inside quotes.
#[derive(Default)]
pub struct Layout {
    /// Those that do begin block text.
    pub props: FxHashSet<usize>,
    /// The stretches of quoted and block text that hold odd spaces, which stay as they are. In order.
    pub verbatim: Vec<Range<usize>>,
}

/// Such as a no-break space. Text that was copied from a page has them where YAML needs plain ones.
fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

/// The lines of quoted or block text that hold odd spaces, without their indentation.
pub fn verbatim_stretches(text: &str, span: Range<usize>, style: Style) -> Vec<Range<usize>> {
    let rows = || text[span.clone()].split_inclusive('\n');
    let indent = |row: &str| row.chars().take_while(|c| c.is_whitespace()).count();
    let least = rows().filter(|row| !row.trim().is_empty()).map(indent).min().unwrap_or(0);
    let mut stretches = Vec::new();
    let mut start = span.start;
    for row in rows() {
        let skipped = if style == Style::Quoted { indent(row) } else { least };
        if let Some((offset, _)) = row.char_indices().nth(skipped)
            && !row.trim().is_empty()
            && row[offset..].contains(is_odd_space)
        {
            stretches.push(start + offset..start + row.len());
        }
        start += row.len();
    }
    stretches
}

/// Puts the odd spaces of the `verbatim` stretches back into the line that starts at an offset.
fn restore_spaces(line: &mut String, original: &str, start: usize, verbatim: &[Range<usize>]) {
    // YAML takes these for line ends.
    const BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
    let is_verbatim = |offset: usize| {
        verbatim
            .get(verbatim.partition_point(|stretch| stretch.end <= offset))
            .is_some_and(|stretch| stretch.start <= offset)
    };
    let restored = |(prepared, (offset, written)): (char, (usize, char))| {
        let is_kept =
            prepared == ' ' && is_odd_space(written) && !BREAKS.contains(&written) && is_verbatim(start + offset);
        if is_kept { written } else { prepared }
    };
    *line = line.chars().zip(original[start..].char_indices()).map(restored).collect();
}

/// Makes the text that people type into plain YAML. Without a `layout`, it takes nothing to be in quotes.
pub fn prepare(original: &str, layout: Option<&Layout>) -> Prepared {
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
            let is_block = layout.is_none_or(|layout| layout.props.contains(&starts[index + first]));
            if let Some(least) = least.filter(|&least| is_block && block[first][least..].starts_with([' ', '\t'])) {
                block[first].replace_range(least..=least, "-");
                props.insert(starts[index + first]);
            }
            block[..first].iter_mut().for_each(String::clear);
        }
        index += count;
    }
    if let Some(layout) = layout {
        for (line, &start) in lines.iter_mut().zip(&starts) {
            restore_spaces(line, original, start, &layout.verbatim);
        }
    }
    Prepared { text: lines.join("\n"), props }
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
pub struct Places {
    /// The first character of each line.
    lines: Vec<usize>,
    /// Each character's offset; empty for ASCII text.
    offsets: Vec<u32>,
    len: usize,
}

impl Places {
    pub fn new(text: &str) -> Self {
        let breaks = text.chars().enumerate().filter(|&(_, c)| c == '\n').map(|(index, _)| index + 1);
        let offsets = if text.is_ascii() { Vec::new() } else { text.char_indices().map(|(at, _)| at as u32).collect() };
        Self { lines: std::iter::once(0).chain(breaks).collect(), offsets, len: text.len() }
    }

    pub fn offset(&self, line: usize, column: usize) -> usize {
        let Some(start) = self.lines.get(line.saturating_sub(1)) else { return self.len };
        if self.offsets.is_empty() {
            return (start + column).min(self.len);
        }
        self.offsets.get(start + column).map_or(self.len, |&at| at as usize)
    }

    pub fn of(&self, marker: &Marker) -> usize {
        self.offset(marker.line(), marker.col())
    }
}
