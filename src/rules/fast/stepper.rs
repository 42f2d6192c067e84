use std::sync::{Arc, OnceLock};

use super::kernel::{Kernel, Order, Wanted, kernel};
use super::offer::ask_scripts;
use super::{FastMove, MoveList};
use crate::{
    Cell, Counter, Edit, Game, Guarantees, History, Outcome, Piece, Player, PlayerSet, Position, RulesError, Stuck,
};

/// A game compiled for search. Threads share it.
pub struct Tables {
    game: Arc<Game>,
    /// `None` where the plain generator must give the moves.
    forward: Option<Box<dyn Kernel>>,
    backward: OnceLock<Option<Box<dyn Kernel>>>,
}

impl Tables {
    pub fn new(game: &Game) -> Arc<Self> {
        Arc::new(Self { game: game.shared(), forward: kernel(game, false), backward: OnceLock::new() })
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }
}

/// One thread's position in a search, changed in place.
pub struct Stepper {
    tables: Arc<Tables>,
    /// It gives the legal moves.
    forward: Option<Box<dyn Kernel>>,
    /// It gives the moves that the scripts are offered.
    before_scripts: Option<Box<dyn Kernel>>,
    backward: Option<Box<dyn Kernel>>,
    position: Position,
    /// The cells that hold a piece, in no order; and for each of those cells, its place in that list.
    held: Vec<Cell>,
    places: Vec<u16>,
    scratch: MoveList,
}

impl Stepper {
    /// Begins at the game's start.
    pub fn new(tables: &Arc<Tables>) -> Self {
        let (start, kernel) = (&tables.game.start, tables.forward.as_deref().map(Kernel::fork));
        let (forward, before_scripts) =
            if tables.game.scripts_decide_moves() { (None, kernel) } else { (kernel, None) };
        let mut this = Self {
            tables: tables.clone(),
            forward,
            before_scripts,
            backward: None,
            position: start.clone(),
            held: Vec::new(),
            places: vec![0; start.contents().len()],
            scratch: MoveList::default(),
        };
        this.set(start);
        this
    }

    #[inline]
    pub fn game(&self) -> &Game {
        &self.tables.game
    }

    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> + Clone + '_ {
        self.held.iter().filter_map(|&cell| Some((cell, self.position.at(cell)?)))
    }

    #[inline]
    pub fn piece_count(&self) -> usize {
        self.held.len()
    }

    /// Empties the board.
    #[inline]
    pub fn reset(&mut self, to_move: Option<Player>) {
        self.held.drain(..).for_each(|cell| self.position.set(cell, None));
        self.position.to_move = to_move;
    }

    /// The cell must be empty.
    #[inline]
    pub fn put(&mut self, cell: Cell, piece: Piece) {
        self.position.set(cell, Some(piece));
        self.places[cell.index()] = self.held.len() as u16;
        self.held.push(cell);
    }

    #[inline]
    fn take(&mut self, cell: Cell) {
        self.position.set(cell, None);
        let place = self.places[cell.index()];
        self.held.swap_remove(place.into());
        if let Some(moved) = self.held.get(usize::from(place)) {
            self.places[moved.index()] = place;
        }
    }

    pub fn set(&mut self, position: &Position) {
        self.reset(position.to_move);
        position.pieces().for_each(|(cell, piece)| self.put(cell, piece));
        for (index, &value) in position.counters().iter().enumerate() {
            self.set_counter(Counter::new(index), value);
        }
    }

    #[inline]
    pub fn set_counter(&mut self, counter: Counter, value: u32) {
        self.position.set_counter(counter, value);
    }

    #[inline]
    pub fn set_turn(&mut self, to_move: Option<Player>) {
        self.position.to_move = to_move;
    }

    #[inline(always)]
    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Take(cell, _) => self.take(cell),
            Edit::Put(cell, piece) => self.put(cell, piece),
            Edit::Count { counter, after, .. } => self.set_counter(counter, after),
        }
    }

    #[inline]
    pub fn make(&mut self, fast: &FastMove, list: &MoveList) {
        list.each_edit(fast, |edit| self.edit(edit));
        self.position.to_move = self.game().next_mover(&self.position);
    }

    #[inline]
    pub fn unmake(&mut self, fast: &FastMove, list: &MoveList) {
        self.position.to_move = self.game().last_mover(&self.position);
        if let Some((piece, from, to)) = fast.travel() {
            self.take(to);
            for &(cell, captured) in list.captures(fast) {
                self.put(cell, captured);
            }
            self.put(from, piece);
        }
        for edit in list.edits(fast).iter().rev() {
            self.edit(edit.undone());
        }
    }

    /// As [`Game::moves_ignoring_goal`].
    #[inline]
    pub fn moves(&mut self, list: &mut MoveList) -> Result<(), RulesError> {
        if self.game().is_ended_unsolved(&self.position)? {
            list.clear();
            return Ok(());
        }
        self.moves_or_pass(Wanted::All, list)
    }

    #[inline]
    fn moves_or_pass(&mut self, wanted: Wanted, list: &mut MoveList) -> Result<(), RulesError> {
        let (game, position) = (&*self.tables.game, &self.position);
        let Some(kernel) = &mut self.forward else { return self.moves_by_scripts(list) };
        kernel.generate(Order { position, held: &self.held, movers: game.movers(position.to_move), wanted }, list)?;
        if list.moves.is_empty() && self.must_pass()? {
            list.moves.push(FastMove::Pass);
        }
        Ok(())
    }

    fn moves_by_scripts(&mut self, list: &mut MoveList) -> Result<(), RulesError> {
        let (game, position) = (&*self.tables.game, &self.position);
        // After a move that kept the turn, each move has one more edit.
        if let Some(kernel) = self.before_scripts.as_mut().filter(|_| !game.is_again(position)) {
            let movers = game.movers(position.to_move);
            kernel.generate(Order { position, held: &self.held, movers, wanted: Wanted::All }, list)?;
            let may_pass = position.to_move.is_some() && game.variant.options.stuck == Stuck::Passes;
            if ask_scripts(game, position, list)? && !(list.moves.is_empty() && may_pass) {
                return Ok(());
            }
        }
        list.clear();
        for plain in game.moves_or_pass(position)? {
            list.push_plain(game, position, &plain);
        }
        Ok(())
    }

    /// Some of the legal moves: those of the piece on a cell, where they can be found quickly.
    #[inline]
    pub fn some_moves_from(&mut self, cell: Cell, list: &mut MoveList) -> Result<(), RulesError> {
        let (game, position) = (&*self.tables.game, &self.position);
        list.clear();
        match &mut self.forward {
            Some(kernel) if game.guarantees(Guarantees::PIECE_BY_PIECE | Guarantees::REVERSIBLE) => {
                let movers = game.movers(position.to_move);
                kernel.generate(Order { position, held: &self.held, movers, wanted: Wanted::From(cell) }, list)
            }
            _ => Ok(()),
        }
    }

    fn must_pass(&mut self) -> Result<bool, RulesError> {
        let (variant, position) = (&self.tables.game.variant, &self.position);
        let (Some(player), Some(kernel), Stuck::Passes) = (position.to_move, &mut self.forward, variant.options.stuck)
        else {
            return Ok(false);
        };
        let mut can_move = |player| can_move(&mut **kernel, position, &self.held, player, &mut self.scratch);
        if can_move(player)? {
            return Ok(false);
        }
        for other in variant.all_players().filter(|&other| other != player) {
            if can_move(other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves that lead here, each written from its end to its start. Only where `Problem::can_go_back`.
    #[inline]
    pub fn moves_back(&mut self, list: &mut MoveList) -> Result<(), RulesError> {
        let (game, to_move) = (&*self.tables.game, self.position.to_move);
        let mover = game.last_mover(&self.position);
        if self.backward.is_none() {
            self.backward = self.tables.backward.get_or_init(|| kernel(game, true)).as_deref().map(Kernel::fork);
        }
        let kernel = self.backward.as_mut().ok_or(RulesError::NotReversible)?;
        let order =
            Order { position: &self.position, held: &self.held, movers: game.movers(mover), wanted: Wanted::All };
        kernel.generate(order, list)?;
        self.position.to_move = mover;
        let passed = self.must_pass();
        self.position.to_move = to_move;
        if passed? {
            list.moves.push(FastMove::Pass);
        }
        Ok(())
    }

    /// As [`Game::ending`]. Having no move is looked for only where it can give a win; `moves` shows it otherwise.
    #[inline]
    pub fn ending(&mut self, mut history: Option<&mut History>) -> Result<Option<Outcome>, RulesError> {
        if self.forward.is_none() && self.game().stuck_decides() {
            let mut list = std::mem::take(&mut self.scratch);
            let outcome = self.ending_or(Wanted::All, history, &mut list);
            self.scratch = list;
            return outcome;
        }
        let (game, position) = (&self.tables.game, &self.position);
        let outcome = game.ending(position, history.as_deref_mut(), || {
            match (position.to_move.filter(|_| game.stuck_decides()), &mut self.forward) {
                (Some(player), Some(kernel)) => {
                    Ok(!can_move(&mut **kernel, position, &self.held, player, &mut self.scratch)?)
                }
                _ => Ok(false),
            }
        })?;
        match history {
            // A round that is being played out ends with a win if nobody can move.
            Some(history) if outcome.is_none() && !history.finished.is_empty() => {
                self.ending_or_moves(history, &mut MoveList::default())
            }
            _ => Ok(outcome),
        }
    }

    /// As [`Game::ending`]. If the game goes on, `list` has the moves, and there is at least one.
    #[inline]
    pub fn ending_or_moves(
        &mut self,
        history: &mut History,
        list: &mut MoveList,
    ) -> Result<Option<Outcome>, RulesError> {
        self.ending_or(Wanted::All, Some(history), list)
    }

    /// The same, but unless the moves are compulsory, `list` may have only some of them.
    #[inline]
    pub fn ending_or_compulsory_moves(
        &mut self,
        history: &mut History,
        list: &mut MoveList,
    ) -> Result<Option<Outcome>, RulesError> {
        self.ending_or(Wanted::Compulsory, Some(history), list)
    }

    #[inline]
    fn ending_or(
        &mut self,
        wanted: Wanted,
        mut history: Option<&mut History>,
        list: &mut MoveList,
    ) -> Result<Option<Outcome>, RulesError> {
        let mut needs_moves = false;
        let if_not_stuck = self.game().ending(&self.position, history.as_deref_mut(), || {
            needs_moves = true;
            Ok(false)
        })?;
        if needs_moves {
            self.moves_or_pass(wanted, list)?;
            if list.moves.is_empty() {
                return self.game().ending(&self.position, history, || Ok(true));
            }
        }
        Ok(if_not_stuck)
    }

    #[inline]
    pub fn is_solved(&mut self) -> Result<bool, RulesError> {
        Ok(self.ending(None)?.is_some_and(|outcome| outcome.is_solution()))
    }
}

fn can_move(
    kernel: &mut dyn Kernel,
    position: &Position,
    held: &[Cell],
    player: Player,
    scratch: &mut MoveList,
) -> Result<bool, RulesError> {
    kernel.generate(Order { position, held, movers: PlayerSet::only(player), wanted: Wanted::Any }, scratch)?;
    Ok(!scratch.moves.is_empty())
}
