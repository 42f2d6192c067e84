//! Another lattice, outline or size, with all that stands on the board or names its cells.

use super::transplant::Transplant;
use super::{Layer, Revision, grid_node, is_drawn, nothing_changed, steps};
use crate::{Diagnostic, Node, Outline, picture_node};
use rules::{Board, Cell, Guarantees, Lattice, Move, Pattern, Playthrough, Variant, Wanted, count_of, limits};

impl Revision<'_> {
    pub(super) fn rebuild(&mut self, lattice: Lattice, outline: Outline) -> Result<(), Diagnostic> {
        if !outline.fits_limits(lattice) {
            let message =
                format!("a board is at least {} cells wide, and has at most {}", Outline::LEAST_SIDE, limits::CELLS);
            return Err(nothing_changed(Diagnostic::new(message)));
        }
        let was_playable = self.check_playable().is_ok();
        let (old, new) = (&self.draft.variant.board, Board::grid(lattice, &outline.places(lattice)));
        if self.draft.outline.is_err() {
            self.notes.push(format!("The board's own outline is now a {}.", outline.contour.word()));
        }
        if old.has_second_names() {
            self.notes.push("The cells have lost their numbers.".into());
        }
        self.rule(&["board"], Some(grid_node(&new)))?;
        let transplant = Transplant::new(old, &new);
        self.move_cell_lists(&transplant, &new)?;
        self.move_pictures(&transplant, &new)?;
        self.fit_directions(lattice)?;
        if was_playable { self.check_playable().map_err(nothing_changed) } else { Ok(()) }
    }

    pub(super) fn check_playable(&self) -> Result<(), Diagnostic> {
        let start = Playthrough::new(self.loader.load_node(self.written()?)?.game)?;
        if start.legal().iter().any(|legal| *legal != Move::Pass) {
            return Ok(());
        }
        Err(Diagnostic::new("on that board the game would be over before its first move").help("try a larger one"))
    }

    fn move_cell_lists(&mut self, transplant: &Transplant, new: &Board) -> Result<(), Diagnostic> {
        let old = &self.draft.variant.board;
        let mut lists = self.draft.cell_lists();
        // One cell may be written without its list.
        for (path, word) in self.draft.words() {
            let is_zone =
                path[0] == "zones" || ["from", "place", "remove", "at", "reach"].contains(&&*path[path.len() - 1]);
            let cell = word.as_text().and_then(|name| old.cell(name.trim())).filter(|_| is_zone);
            let is_listed = path[path.len() - 1].parse::<usize>().is_ok();
            lists.extend(cell.filter(|_| !is_listed).map(|cell| (path, vec![cell])));
        }
        for (path, cells) in lists.into_iter().filter(|(_, cells)| !cells.is_empty()) {
            let moved = transplant.cells(&cells);
            if moved.len() < cells.len() {
                self.notes.push(format!(
                    "{} has lost {}.",
                    path.join(" "),
                    count_of(cells.len() - moved.len(), "cell")
                ));
            }
            let name = |&cell: &Cell| Node::word(new.name(cell));
            self.rule(&steps(&path), Some(Node::list_of(moved.iter().map(name))))?;
        }
        Ok(())
    }

    fn move_pictures(&mut self, transplant: &Transplant, new: &Board) -> Result<(), Diagnostic> {
        let (draft, old) = (self.draft, &self.draft.variant);
        let variant = Variant { board: new.clone(), ..Variant::clone(old) };
        let start = transplant.picture(old, &Pattern::exactly(&draft.start), |_| true);
        let count = |piece| start.pieces().filter(|&(_, held)| held == piece).count();
        if is_drawn(draft.resolved.get("start")) {
            self.picture(Layer::Start, picture_node(&variant, &start))?;
        }
        for piece in old.all_pieces().filter(|&piece| count(piece) < draft.start.count(piece)) {
            let (name, had) = (old.piece_name(piece), draft.start.count(piece));
            self.notes.push(format!("There is room for only {} of the {had} {name} pieces.", count(piece)));
        }
        if let Some(home) = draft.home.as_ref().filter(|_| is_drawn(draft.rules().get("start"))) {
            let home = transplant.picture(old, &Pattern::exactly(home), |_| true);
            self.rule(&["start"], Some(picture_node(&variant, &home)))?;
        }

        let cannot_turn = draft.goal_node().is_some_and(|goal| goal.is("opposite")) && !new.survives_half_turn();
        let Some(goal) = draft.goal.as_ref().filter(|_| cannot_turn || is_drawn(draft.goal_node())) else {
            return Ok(());
        };
        if cannot_turn {
            self.notes.push("This board cannot be turned, so the goal is now a picture.".into());
        }
        let gains_pieces = !old.guarantees().contains(Guarantees::NO_NEW_PIECES);
        let mut spare: Vec<_> = old.all_pieces().map(count).collect();
        let is_there = |wanted: Wanted| match wanted.piece().filter(|_| !gains_pieces) {
            Some(piece) => spare[piece.index()].checked_sub(1).map(|left| spare[piece.index()] = left).is_some(),
            None => true,
        };
        let goal = picture_node(&variant, &transplant.picture(old, goal, is_there));
        self.goal_picture(goal)
    }

    /// Where the goal stands: in the file itself, or in a puzzle's variant.
    pub(super) fn goal_picture(&mut self, picture: Node) -> Result<(), Diagnostic> {
        match self.draft.resolved.get("goal") {
            Some(_) => self.picture(Layer::Goal, picture),
            None => self.rule(&["goal"], Some(picture)),
        }
    }
}
