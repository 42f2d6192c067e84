//! Making a move by picking cells. The desk does this, since finding the legal hops can take long.

use super::{OpenGame, Table};
use crate::context::Context;
use rules::{Cell, Counting, Move, Piece};

/// The move that a person is entering.
#[derive(Clone, Default)]
pub struct Selection {
    /// The chosen piece, and the hops entered so far.
    pub path: Vec<Cell>,
    /// Where the path can go on by one hop, towards a legal move.
    pub landings: Vec<Cell>,
    /// Whether the path is a legal move as it stands.
    pub can_stop: bool,
    /// The moves that the last pick could mean.
    pub choices: Vec<Move>,
    /// The piece that was chosen from the reserve.
    pub reserve: Option<Piece>,
}

/// What a pick comes to.
enum Step {
    Nothing,
    Select(Vec<Cell>, Vec<Move>),
    Offer(Vec<Move>),
    Stop,
    /// The rules read this, and say why if they refuse it.
    Submit(String),
}

impl Table {
    /// The legal moves that start on the chosen cell, each with its place in the list.
    pub fn moves_of_selected(&self) -> impl Iterator<Item = (usize, &Move)> {
        let chosen = self.selection.path.first();
        self.legal.iter().enumerate().filter(move |(_, legal)| chosen.is_some() && legal.path().first() == chosen)
    }

    pub fn is_chosen_piece_stuck(&self) -> bool {
        !self.selection.path.is_empty() && self.moves_of_selected().next().is_none()
    }

    /// The pieces that can move, where that is worth showing: while a capture is forced, or the chosen piece has no move.
    pub fn pieces_to_choose_from(&self) -> Vec<Cell> {
        let is_forced =
            self.game.is_contest() && self.legal.iter().all(|legal| legal.hops() == 0 || !legal.captures().is_empty());
        if self.selection.path.len() > 1 || !(is_forced || self.is_chosen_piece_stuck()) {
            return Vec::new();
        }
        let mut origins: Vec<_> = self.legal.iter().filter_map(|legal| legal.path().first().copied()).collect();
        origins.sort_unstable();
        origins.dedup();
        origins.retain(|&cell| self.position.at(cell).is_some());
        origins
    }

    /// The piece that a click on an empty cell places: the chosen one, or else the first that can be placed.
    pub fn piece_to_place(&self) -> Option<Piece> {
        let placed = self.legal.iter().filter_map(|legal| match legal.base() {
            Move::Place(piece, _) => Some(*piece),
            _ => None,
        });
        self.selection.reserve.or(placed.min())
    }

    /// Whether one click on an empty cell makes this move.
    pub fn is_one_click(&self, legal: &Move) -> bool {
        let is_other_piece = matches!(legal.base(), Move::Place(piece, _) if Some(*piece) != self.piece_to_place());
        matches!(legal.path(), [cell] if self.position.at(*cell).is_none()) && !is_other_piece
    }

    fn starting_on(&self, cell: Cell) -> impl Iterator<Item = &Move> {
        self.legal.iter().filter(move |legal| legal.path().first() == Some(&cell))
    }

    pub fn can_pick_up(&self, cell: Cell) -> bool {
        let is_piece = self.position.at(cell).is_some();
        self.game.movable_piece(&self.position, cell).is_ok()
            || self.starting_on(cell).any(|legal| is_piece || legal.hops() > 0)
    }

    fn written(&self, path: &[Cell]) -> String {
        let names: Vec<_> = path.iter().map(|&cell| self.game.variant.board.name(cell)).collect();
        names.join("-")
    }

    fn one_of(&self, moves: Vec<Move>) -> Step {
        match &moves[..] {
            [only] => Step::Submit(only.notation(&self.game.variant)),
            _ => Step::Offer(moves),
        }
    }

    fn first_pick(&self, cell: Cell) -> Step {
        let variant = &self.game.variant;
        let at_once: Vec<_> = self.starting_on(cell).filter(|legal| self.is_one_click(legal)).cloned().collect();
        if self.can_pick_up(cell) {
            Step::Select(vec![cell], Vec::new())
        } else if !at_once.is_empty() {
            self.one_of(at_once)
        } else if self.position.at(cell).is_some() {
            Step::Submit(self.written(&[cell, cell]))
        } else if let Some(piece) = self.piece_to_place() {
            Step::Submit(Move::Place(piece, cell).notation(variant))
        } else {
            Step::Nothing
        }
    }

    fn pick(&self, cell: Cell, by_hops: bool) -> Step {
        let Selection { path, landings, .. } = &self.selection;
        let moves = || self.moves_of_selected().map(|(_, legal)| legal);
        let longer = [&path[..], &[cell]].concat();
        let ending_here: Vec<_> =
            moves().filter(|legal| legal.hops() > 0 && legal.path().last() == Some(&cell)).cloned().collect();
        match path[..] {
            [] => self.first_pick(cell),
            [only] if only == cell => match moves().filter(|legal| legal.hops() == 0).cloned().collect::<Vec<_>>() {
                in_place if in_place.is_empty() => Step::Select(Vec::new(), Vec::new()),
                in_place => self.one_of(in_place),
            },
            [.., last] if last == cell => Step::Stop,
            _ if (by_hops || path.len() > 1) && landings.contains(&cell) => Step::Select(longer, Vec::new()),
            [_] if ending_here.iter().any(|legal| legal.hops() == 1) => self.one_of(ending_here),
            // A chain can end where it has captured a piece, and a click there could mean either.
            _ if self.can_pick_up(cell) && self.position.at(cell).is_some() => Step::Select(vec![cell], ending_here),
            [_] if !ending_here.is_empty() => self.one_of(ending_here),
            _ => Step::Submit(self.written(&longer)),
        }
    }
}

impl OpenGame {
    /// The table, unless its position has changed since the window saw it at `serial`.
    fn table_at(&mut self, serial: u64) -> Option<&mut Table> {
        Some(&mut self.table).filter(|table| table.serial == serial)
    }

    pub fn pick(&mut self, context: &mut Context, serial: u64, cell: Cell, by_hops: bool) {
        let Some(table) = self.table_at(serial) else { return };
        match table.pick(cell, by_hops) {
            Step::Nothing => {}
            Step::Select(path, choices) => self.select(context, serial, path, choices),
            Step::Stop => self.stop_here(context, serial),
            Step::Offer(choices) => table.selection.choices = choices,
            Step::Submit(text) => self.play_at(context, serial, &text),
        }
    }

    /// Begins a move with the piece on a cell, whatever was chosen before.
    pub fn pick_up(&mut self, context: &mut Context, serial: u64, cell: Cell) {
        self.select(context, serial, vec![cell], Vec::new());
    }

    /// The chosen piece was dragged off the board, which removes it if a rule lets it.
    pub fn drop_off_board(&mut self, context: &mut Context, serial: u64) {
        let Some(table) = self.table_at(serial) else { return };
        let removal = table.moves_of_selected().find(|(_, legal)| matches!(legal.base(), Move::Remove(..)));
        if let Some(cell) = removal.map(|(_, legal)| legal.path()[0]) {
            self.pick(context, serial, cell, false);
        }
    }

    pub fn choose_reserve(&mut self, serial: u64, piece: Piece) {
        if let Some(table) = self.table_at(serial) {
            table.selection = Selection { reserve: Some(piece), ..Selection::default() };
        }
    }

    pub fn let_go(&mut self) {
        self.table.selection = Selection::default();
    }

    /// Plays the hops entered so far; if they fit several moves, offers those.
    pub fn stop_here(&mut self, context: &mut Context, serial: u64) {
        let Some(table) = self.table_at(serial) else { return };
        let same_path: Vec<_> =
            table.legal.iter().filter(|legal| legal.path() == table.selection.path).cloned().collect();
        if same_path.len() > 1 {
            table.selection.choices = same_path;
        } else {
            let text = table.written(&table.selection.path);
            self.play_at(context, serial, &text);
        }
    }

    fn select(&mut self, context: &mut Context, serial: u64, path: Vec<Cell>, choices: Vec<Move>) {
        context.messages.notice = None;
        let Some(table) = self.table_at(serial) else { return };
        table.naming_of_refusal = None;
        let (game, position) = (&table.game, &table.position);
        let landings = if path.is_empty() { Ok(Vec::new()) } else { game.next_landings(position, &table.legal, &path) };
        let landings = landings.unwrap_or_default();
        let can_stop = path.len() > 1 && game.is_whole_move(position, &table.legal, &path).unwrap_or(false);
        // Hopping straight back is seldom meant, so it does not hold the move up.
        let must_stop =
            can_stop && (game.counting == Counting::Hops || landings.iter().all(|&next| next == path[path.len() - 2]));
        table.selection = Selection { path, landings, can_stop, choices, reserve: None };
        if must_stop {
            self.stop_here(context, serial);
        }
    }
}
