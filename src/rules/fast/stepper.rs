use std::sync::{Arc, OnceLock};

use super::kernel::{Kernel, Order, kernel};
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
}

/// One thread's position in a search, changed in place.
pub struct Stepper {
    tables: Arc<Tables>,
    forward: Option<Box<dyn Kernel>>,
    backward: Option<Box<dyn Kernel>>,
    position: Position,
    /// The cells that hold a piece, in no order.
    held: Vec<Cell>,
    scratch: MoveList,
}

impl Stepper {
    /// Begins at the game's start.
    pub fn new(tables: &Arc<Tables>) -> Self {
        let position = tables.game.start.clone();
        Self {
            tables: tables.clone(),
            forward: tables.forward.as_deref().map(Kernel::fork),
            backward: None,
            held: position.pieces().map(|(cell, _)| cell).collect(),
            position,
            scratch: MoveList::default(),
        }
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
        self.held.push(cell);
    }

    #[inline]
    fn take(&mut self, cell: Cell) {
        self.position.set(cell, None);
        if let Some(place) = self.held.iter().position(|&held| held == cell) {
            self.held.swap_remove(place);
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
        let (game, position) = (&*self.tables.game, &self.position);
        match &mut self.forward {
            Some(kernel) if !game.is_ended_unsolved(position)? => {
                let order = Order {
                    position,
                    held: &self.held,
                    movers: game.movers(position.to_move),
                    any_will_do: false,
                    only: None,
                };
                kernel.generate(order, list)?;
                if list.moves.is_empty() && self.must_pass()? {
                    list.moves.push(FastMove::Pass);
                }
            }
            _ => {
                list.clear();
                for plain in game.moves_ignoring_goal(position)? {
                    list.push_plain(game, position, &plain);
                }
            }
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
                kernel
                    .generate(Order { position, held: &self.held, movers, any_will_do: false, only: Some(cell) }, list)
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
        kernel.generate(
            Order {
                position: &self.position,
                held: &self.held,
                movers: game.movers(mover),
                any_will_do: false,
                only: None,
            },
            list,
        )?;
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
        let (game, position) = (&self.tables.game, &self.position);
        let outcome = game.ending(position, history.as_deref_mut(), || {
            match (position.to_move.filter(|_| game.stuck_decides()), &mut self.forward) {
                (None, _) => Ok(false),
                (Some(player), Some(kernel)) => {
                    Ok(!can_move(&mut **kernel, position, &self.held, player, &mut self.scratch)?)
                }
                (Some(_), None) => Ok(game.piece_moves(position)?.is_empty()),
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
        let mut needs_moves = false;
        let if_not_stuck = self.game().ending(&self.position, Some(history), || {
            needs_moves = true;
            Ok(false)
        })?;
        if needs_moves {
            self.moves(list)?;
            if list.moves.is_empty() {
                return self.game().ending(&self.position, Some(history), || Ok(true));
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
    kernel
        .generate(Order { position, held, movers: PlayerSet::only(player), any_will_do: true, only: None }, scratch)?;
    Ok(!scratch.moves.is_empty())
}
