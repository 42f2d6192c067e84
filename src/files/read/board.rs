//! The `board` key.

use rustc_hash::{FxHashMap, FxHashSet};

use super::picture::rows;
use crate::language::outline::centred_rows;
use crate::{Diagnostic, Node};
use rules::{Board, Cell, Lattice, limits};

pub fn read_board(node: &Node) -> Result<Board, Diagnostic> {
    node.check_keys("a board", &["lattice", "size", "rows", "map", "cells", "lines", "names"])?;
    let mut board = read_cells(node)?;
    if let Some(names) = node.get("names") {
        board.set_second_names(read_second_names(names, board.len())?);
    }
    Ok(board)
}

fn is_cell_name(name: &str) -> bool {
    !name.is_empty() && !name.eq_ignore_ascii_case("pass") && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

const CELL_NAME_HELP: &str = "use letters, digits and `_`, but not `pass`";

fn read_second_names(node: &Node, cells: usize) -> Result<Vec<Option<String>>, Diagnostic> {
    let mut names = Vec::new();
    let mut seen = FxHashSet::default();
    for item in node.items().iter().flat_map(Node::items) {
        let text = item.as_text().ok_or_else(|| item.expected("names, in reading order"))?;
        let written = item.source.as_ref().map_or("", |source| &source.text[item.span.clone()]);
        let mut offset = 0;
        for name in text.split_whitespace().filter(|&word| word != "-") {
            offset += written[offset..].find(name).unwrap_or(0);
            let error = |message: String| item.error_at(item.span.start + offset, message);
            if name != "." && !is_cell_name(name) {
                return Err(error(format!("`{name}` cannot be a cell's name")).help(CELL_NAME_HELP));
            } else if name != "." && !seen.insert(name.to_lowercase()) {
                return Err(error(format!("the name `{name}` is repeated")).help("give it to one cell only"));
            }
            names.push((name != ".").then(|| name.to_string()));
            offset = written.ceil_char_boundary(offset + name.len());
        }
    }
    if names.len() != cells {
        let error = node.error(format_args!("there are {} names for {cells} cells", names.len()));
        return Err(error.help("give a word for each cell in reading order, with `.` for a cell that has none"));
    }
    Ok(names)
}

fn read_cells(node: &Node) -> Result<Board, Diagnostic> {
    let lattice = node.require("lattice", "square")?.keyword("lattice", &Lattice::WORDS)?;
    let fitting: &[&str] = match lattice {
        Lattice::Square => &["size", "rows", "map"],
        Lattice::Hex | Lattice::Diamond => &["rows", "map"],
        Lattice::Lines => &["cells", "lines"],
    };
    let choices = fitting.join(if lattice == Lattice::Lines { "` and `" } else { "` or `" });
    let outlines: Vec<_> =
        node.entries("a board")?.iter().filter(|(key, _)| !key.is("lattice") && !key.is("names")).collect();
    if let Some((key, _)) = outlines.iter().find(|(key, _)| !fitting.iter().any(|word| key.is(word))) {
        let message = format!("a `{}` board has no `{}`", lattice.word(), key.text()?);
        return Err(key.error(message).help(format_args!("use `{choices}`")));
    }
    let places = match outlines[..] {
        _ if lattice == Lattice::Lines => return read_lines(node),
        [(key, value)] if key.is("size") => read_size(value)?,
        [(key, value)] if key.is("rows") => read_rows(value, lattice)?,
        [(_, value)] => read_map(value, lattice)?,
        [] => return Err(node.error("the board has no cells").help(format_args!("add `{choices}`"))),
        [_, (key, _), ..] => {
            return Err(key.error("the board's outline is given twice").help(format_args!("keep one of `{choices}`")));
        }
    };
    Ok(Board::grid(lattice, &places))
}

fn check_count(node: &Node, cells: usize) -> Result<(), Diagnostic> {
    match cells {
        0 => Err(node.error("the board has no cells").help("give it at least one")),
        1..=limits::CELLS => Ok(()),
        _ => Err(node
            .error(format_args!("the board has {cells} cells, and the limit is {}", limits::CELLS))
            .help("make it smaller")),
    }
}

fn read_size(node: &Node) -> Result<Vec<(i32, i32)>, Diagnostic> {
    let [width, height] = node.pair("[width, height]")?;
    let (width, height) = (width.whole(1..=usize::MAX)?, height.whole(1..=usize::MAX)?);
    check_count(node, width.saturating_mul(height))?;
    Ok((0..height as i32).flat_map(|y| (0..width as i32).map(move |x| (x, y))).collect())
}

fn read_rows(node: &Node, lattice: Lattice) -> Result<Vec<(i32, i32)>, Diagnostic> {
    let items = node.list("a list of row lengths, as in [3, 2, 3]")?;
    let widths = items.iter().map(|item| item.whole(1..=usize::MAX)).collect::<Result<Vec<_>, _>>()?;
    check_count(node, widths.iter().fold(0, |total: usize, &width| total.saturating_add(width)))?;
    let is_square = lattice == Lattice::Square;
    if let Some(above) = widths.windows(2).position(|pair| (pair[0] % 2 == pair[1] % 2) != is_square) {
        let message =
            format!("row {} does not line up with the row above on a `{}` lattice", above + 2, lattice.word());
        let parity = if is_square { "an even" } else { "an odd" };
        let help = format!("centred rows must differ by {parity} number of cells; draw other outlines as a `map`");
        return Err(items[above + 1].error(message).help(help));
    }
    Ok(centred_rows(lattice, &widths))
}

fn read_map(node: &Node, lattice: Lattice) -> Result<Vec<(i32, i32)>, Diagnostic> {
    let rows = rows(node)?;
    check_count(node, rows.iter().map(|row| row.text.matches('.').count()).sum())?;
    let is_packed = lattice == Lattice::Square
        && rows.iter().flat_map(|row| row.text.split_whitespace()).any(|word| word.chars().count() > 1);
    let mut places: Vec<(i32, i32)> = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (column, mark) in row.marks().filter(|&(_, mark)| !"-–—".contains(mark)) {
            if mark != '.' {
                return Err(row
                    .error(column, format_args!("unknown mark `{mark}` in a map"))
                    .help("use `.` for a cell, and `-` or a space for none"));
            }
            let (x, y) = (column as i32, y as i32);
            if let Some(&(_, above)) = places.last().filter(|last| last.1 + 1 < y) {
                let message = format!("row {} of the map is empty", above + 2);
                return Err(rows[above as usize + 1].error(0, message).help("give it a cell, or remove it"));
            }
            let (first_x, first_y) = places.first().copied().unwrap_or((x, y));
            let stagger = if lattice == Lattice::Square { 0 } else { y - first_y };
            if !is_packed && (x - first_x + stagger) % 2 != 0 {
                let message = format!("row {} of the map does not line up on a `{}` lattice", y + 1, lattice.word());
                let shift = if lattice == Lattice::Square {
                    "keep the columns straight"
                } else {
                    "shift each row by one column"
                };
                return Err(row.error(column, message).help(format_args!("put one space between cells, and {shift}")));
            }
            places.push((x, y));
        }
    }
    let pitch = if lattice == Lattice::Square && !is_packed { 2 } else { 1 };
    Ok(places.into_iter().map(|(x, y)| (x / pitch, y)).collect())
}

fn read_lines(node: &Node) -> Result<Board, Diagnostic> {
    let cells = node.require("cells", "{a: [0, 0], b: [1, 0]}")?;
    let entries = cells.entries("cell names and their places, as in {a: [0, 0]}")?;
    check_count(cells, entries.len())?;
    let (mut names, mut points, mut by_name) = (Vec::new(), Vec::new(), FxHashMap::default());
    for (key, place) in entries {
        let name = key.text()?;
        if !is_cell_name(name) {
            return Err(key.error(format_args!("`{name}` cannot be a cell's name")).help(CELL_NAME_HELP));
        }
        if by_name.insert(name.to_lowercase(), Cell::new(names.len())).is_some() {
            return Err(key.repeated("cell"));
        }
        let [x, y] = place.pair("[x, y]")?;
        points.push([x.number(-1e6..=1e6)?, y.number(-1e6..=1e6)?]);
        names.push(name.to_string());
    }
    let read_line = |line: &Node| {
        let items = line.list("a list of cells")?;
        let (mut cells, mut seen) = (Vec::new(), FxHashSet::default());
        for (place, item) in items.iter().enumerate() {
            let name = item.text()?;
            let unknown = || item.error(format_args!("the board has no cell `{name}`")).suggesting(name, &names);
            let cell = *by_name.get(&name.to_lowercase()).ok_or_else(unknown)?;
            let closes_ring = place > 1 && place + 1 == items.len() && cells[0] == cell;
            if !seen.insert(cell) && !closes_ring {
                return Err(item
                    .error(format_args!("this line visits `{name}` twice"))
                    .help("only a ring may, by ending on its first cell"));
            }
            cells.push(cell);
        }
        if cells.len() < 2 {
            Err(line.error("a line needs at least two cells").help("add a cell, or remove the line"))
        } else {
            Ok(cells)
        }
    };
    let lines = node.require("lines", "[[a, b]]")?.list("a list of lines, as in [[a, b, c]]")?;
    let lines = lines.iter().map(read_line).collect::<Result<_, _>>()?;
    Ok(Board::of_lines(names, points, lines))
}
