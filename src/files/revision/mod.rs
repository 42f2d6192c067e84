//! Turns each change made by mouse into edits of the file's text.

mod directions;
mod kinds;
mod points;
mod rebuild;
mod transplant;

use rustc_hash::FxHashMap;

use super::{
    Diagnostic, Draft, Loader, Location, Node, Outline, Source, drawing, edited, names_node, parse, picture_node,
};
use crate::language::outline::centred_rows;
use rules::{Board, Cell, Lattice, Pattern, Variant, Wanted, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Start,
    Goal,
}

#[derive(Clone)]
pub enum Change {
    /// Sets or removes a value of the file itself.
    Own(Vec<String>, Option<Node>),
    /// The same within the variant, which in a puzzle is under `variant`.
    Rule(Vec<String>, Option<Node>),
    Paint(Layer, Vec<(Cell, Wanted)>),
    /// New cells, each with the old cell whose contents it takes.
    Reshape(Lattice, Vec<((i32, i32), Option<Cell>)>),
    /// Another lattice, outline or size. The armies move over to it.
    Rebuild(Lattice, Outline),
    /// The same cells as points, joined along the directions that the pieces move in.
    IntoLines,
    AddPoint([f64; 2]),
    RemovePoint(Cell),
    /// Draws the straight line between two points, or rubs it out if it is there.
    ToggleLine(Cell, Cell),
    /// Takes the board from a layout file.
    UseBoard(String),
    UsePieces(String),
    AddKind,
    RenameKind(usize, String),
    RemoveKind(usize),
    /// Gives a kind the symbols that it needs once its `shared` is switched.
    ToggleShared(usize),
    AddPlayer,
    RemoveLastPlayer,
}

/// The text of a file as changes are made to it.
pub struct Revision<'a> {
    loader: &'a Loader<'a>,
    location: &'a Location,
    /// As it was before the first change.
    draft: &'a Draft,
    pub text: String,
    /// What could not be kept, in sentences.
    pub notes: Vec<String>,
}

fn nothing_changed(error: Diagnostic) -> Diagnostic {
    let refusal = Diagnostic::new(format_args!("nothing was changed: {}", error.message));
    error.help.as_ref().map_or(refusal.clone(), |help| refusal.help(help))
}

/// Whether a start or a goal is a picture.
fn is_drawn(node: Option<&Node>) -> bool {
    node.is_some_and(|node| node.get("script").is_none() && !node.is("opposite"))
}

/// What a picture has on the cells that it does not care about.
fn blank_of(picture: &Pattern) -> Wanted {
    if picture.0.contains(&Wanted::Empty) || !picture.0.contains(&Wanted::Anything) {
        Wanted::Empty
    } else {
        Wanted::Anything
    }
}

/// The shortest way to write a grid.
fn grid_node(board: &Board) -> Node {
    let widths: Vec<_> = board.rows().iter().map(ExactSizeIterator::len).collect();
    let is_centred =
        board.cells().map(|cell| board.place(cell)).eq(centred_rows(board.lattice(), &widths).into_iter().map(Some));
    let outline = if !is_centred {
        ("map", Node::block(drawing(board, |_| '.')))
    } else if board.lattice() == Lattice::Square && widths.iter().all(|&width| width == widths[0]) {
        ("size", Node::list_of([widths[0], widths.len()].map(Node::word)))
    } else if widths.windows(2).all(|pair| (pair[0] % 2 == pair[1] % 2) == (board.lattice() == Lattice::Square)) {
        ("rows", Node::list_of(widths.iter().map(Node::word)))
    } else {
        ("map", Node::block(drawing(board, |_| '.')))
    };
    Node::map_of([("lattice", Node::word(board.lattice().word())), outline])
}

fn steps(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

impl<'a> Revision<'a> {
    /// Refuses rules that do not load, since they would switch the very controls off that could mend them.
    pub fn make(
        loader: &'a Loader<'a>,
        source: &'a Source,
        draft: &'a Draft,
        changes: Vec<Change>,
    ) -> Result<Self, Diagnostic> {
        let mut this =
            Self { loader, location: &source.location, draft, text: source.text.to_string(), notes: Vec::new() };
        changes.into_iter().try_for_each(|change| this.apply(change))?;
        loader.variant_of(this.written()?).map_err(nothing_changed)?;
        Ok(this)
    }

    fn own(&mut self, path: &[&str], value: Option<Node>) -> Result<(), Diagnostic> {
        self.text = edited(self.location, &self.text, path, value)?;
        Ok(())
    }

    pub fn written(&self) -> Result<Node, Diagnostic> {
        parse(&Source::new(self.location.clone(), &self.text))
    }

    /// What the file inherits or refers to is first written out, as far as the change needs.
    fn rule(&mut self, path: &[&str], value: Option<Node>) -> Result<(), Diagnostic> {
        let prefix: &[&str] = if self.draft.is_puzzle() { &["variant"] } else { &[] };
        if let Some(reference) = self.written()?.get("variant").filter(|variant| variant.as_text().is_some()) {
            self.own(prefix, Some(Node::map_of([("extends", reference.clone())])))?;
        }
        let (written, key) = (self.written()?, path[0]);
        let is_inline =
            |key: &str| written.at_path(&[prefix, &[key]].concat()).is_some_and(|node| node.as_text().is_none());
        if path.len() > 1 && key != "rules" && key != "zones" && !is_inline(key) {
            for key in [key].into_iter().chain((key == "pieces" && !is_inline("moves")).then_some("moves")) {
                let usual = (key == "players").then(|| Node::list_of([Node::word("solo")]));
                self.own(&[prefix, &[key]].concat(), self.draft.rules().get(key).cloned().or(usual))?;
            }
        }
        // Zones are inherited one by one.
        if let ["zones", name, _] = path
            && self.written()?.at_path(&[prefix, &path[..2]].concat()).is_none()
        {
            self.own(&[prefix, &path[..2]].concat(), self.draft.rules().at_path(&["zones", name]).cloned())?;
        }
        // A player written as a bare name becomes a map when it gets a setting.
        if let ["players", place, _] = path
            && let Some(name) =
                self.written()?.at_path(&[prefix, &path[..2]].concat()).filter(|player| player.as_text().is_some())
        {
            self.own(&[prefix, &["players", place]].concat(), Some(Node::map_of([("name", name.clone())])))?;
        }
        self.own(&[prefix, path].concat(), value)
    }

    fn picture(&mut self, layer: Layer, picture: Node) -> Result<(), Diagnostic> {
        self.own(&[if layer == Layer::Start { "start" } else { "goal" }], Some(picture))
    }

    /// Writes each picture again for a new board or new pieces.
    fn redraw(&mut self, board: &Board, content: impl Fn(&Pattern, Cell) -> Option<Wanted>) -> Result<(), Diagnostic> {
        let (draft, variant) = (self.draft, Variant { board: board.clone(), ..Variant::clone(&self.draft.variant) });
        let redrawn = |old: &Pattern| {
            let blank = blank_of(old);
            picture_node(&variant, &Pattern(board.cells().map(|cell| content(old, cell).unwrap_or(blank)).collect()))
        };
        if is_drawn(draft.resolved.get("start")) {
            self.picture(Layer::Start, redrawn(&Pattern::exactly(&draft.start)))?;
        }
        if let Some(home) = &draft.home {
            self.rule(&["start"], Some(redrawn(&Pattern::exactly(home))))?;
        }
        match draft.goal.as_ref().filter(|_| is_drawn(draft.goal_node())) {
            Some(goal) => self.goal_picture(redrawn(goal)),
            None => Ok(()),
        }
    }

    fn reshape(&mut self, lattice: Lattice, mut cells: Vec<((i32, i32), Option<Cell>)>) -> Result<(), Diagnostic> {
        cells.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let places: Vec<_> = cells.iter().map(|cell| cell.0).collect();
        if !(1..=limits::CELLS).contains(&places.len()) || places.windows(2).any(|pair| pair[1].1 > pair[0].1 + 1) {
            return Err(Diagnostic::new(format_args!(
                "a board needs 1 to {} cells, and no empty row between others",
                limits::CELLS
            )));
        }
        let board = Board::grid(lattice, &places);
        let mut node = grid_node(&board);
        let old = &self.draft.variant.board;
        if old.has_second_names() {
            let names: Vec<_> = cells.iter().map(|cell| old.second_name(cell.1?).map(String::from)).collect();
            node.set("names", names_node(&board, &names));
        }
        self.rule(&["board"], Some(node))?;
        self.move_to(&board, |cell| cells[cell.index()].1)
    }

    /// Carries the pictures and the lists of cells over to a new board, given the old cell that each new one was.
    fn move_to(&mut self, board: &Board, before: impl Fn(Cell) -> Option<Cell>) -> Result<(), Diagnostic> {
        let old = &self.draft.variant.board;
        for (path, cells) in self.draft.cell_lists() {
            let kept = cells.iter().filter_map(|&cell| board.cells().find(|&new| before(new) == Some(cell)));
            let names: Vec<_> = kept.map(|cell| board.name(cell)).collect();
            if !names.iter().copied().eq(cells.iter().map(|&cell| old.name(cell))) {
                self.rule(&steps(&path), Some(Node::list_of(names.iter().map(Node::word))))?;
            }
        }
        self.redraw(board, |picture, cell| before(cell).map(|old| picture.at(old)))
    }

    fn apply(&mut self, change: Change) -> Result<(), Diagnostic> {
        let (draft, variant) = (self.draft, &self.draft.variant);
        match change {
            Change::Own(path, value) => self.own(&steps(&path), value),
            Change::Rule(path, value) => self.rule(&steps(&path), value),
            Change::Paint(layer, strokes) => {
                let mut pattern = match (layer, &draft.goal) {
                    (Layer::Start, _) => Pattern::exactly(&draft.start),
                    (Layer::Goal, Some(goal)) => goal.clone(),
                    (Layer::Goal, None) => Pattern(vec![Wanted::Empty; variant.board.len()].into()),
                };
                strokes.into_iter().for_each(|(cell, wanted)| {
                    pattern.0.get_mut(cell.index()).into_iter().for_each(|old| *old = wanted)
                });
                self.picture(layer, picture_node(variant, &pattern))
            }
            Change::Reshape(lattice, cells) => self.reshape(lattice, cells),
            Change::UseBoard(name) => {
                let board = self.loader.board_named(&name, self.location)?;
                let by_name: FxHashMap<_, _> =
                    board.cells().filter_map(|cell| Some((cell, variant.board.cell(board.name(cell))?))).collect();
                self.rule(&["board"], Some(Node::word(name)))?;
                self.move_to(&board, |cell| by_name.get(&cell).copied())
            }
            Change::Rebuild(lattice, outline) => self.rebuild(lattice, outline),
            Change::IntoLines => self.turn_into_lines(),
            Change::AddPoint(point) => self.add_point(point),
            Change::RemovePoint(cell) => self.remove_point(cell),
            Change::ToggleLine(from, to) => self.toggle_line(from, to),
            Change::UsePieces(name) => self.use_pieces(&name),
            Change::AddKind => self.add_kind(),
            Change::RenameKind(kind, name) => self.rename_kind(kind, &name),
            Change::RemoveKind(kind) => self.remove_kind(kind),
            Change::ToggleShared(kind) => self.toggle_shared(kind),
            Change::AddPlayer => self.add_player(),
            Change::RemoveLastPlayer => self.remove_last_player(),
        }
    }
}
