//! Arguments that a puzzle has no solution, made without searching.

use super::pagoda::PagodaFinder;
use super::parity::Parity;
use crate::Problem;
use crate::session::{Halt, Session};
use rules::{Cell, Pattern, Piece, Position, UNREACHABLE};

const MAX_AIMS: usize = 2000;

/// A piece, and its moves to each cell.
type Reach = (Piece, std::rc::Rc<Vec<u16>>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Impossible {
    #[error("no position with the start's pieces meets the goal")]
    NoSuchPosition,
    #[error("the goal needs fewer pieces, and no rule can capture enough of them")]
    CannotCapture,
    #[error(
        "moves keep each piece within one class of cells, and too few `{symbol}` pieces can ever reach {cell} and the goal cells like it"
    )]
    Classes { symbol: char, cell: String },
    #[error("a piece can never reach a cell where the goal allows it")]
    Stranded,
    #[error("the goal script estimates that no number of moves will do")]
    Estimate,
    #[error(
        "no move changes the parity of the pieces on certain classes of cells, and the goal's parity differs from the start's"
    )]
    Parity,
    #[error(
        "the goal is an odd permutation away, and the moves that would bring the empty cell to its place make an even one, or the reverse"
    )]
    Permutation,
    #[error(
        "the cells can be weighted so that no move raises the pieces' total, and the goal's total is higher than the start's"
    )]
    Pagoda,
    #[error("even counting only the pieces on each row or diagonal, no moves lead to the goal")]
    Levels,
    #[error("a part of the board cannot be brought to the goal, whatever the rest holds")]
    Part,
    #[error("every position that could lead to the goal was searched")]
    Exhausted,
    #[error("every game ends in a draw")]
    Drawn,
}

pub fn refute(problem: &Problem, session: &Session) -> Result<Option<Impossible>, Halt> {
    if !problem.is_piece_by_piece() {
        return Ok(None);
    }
    let start = &problem.game.start;
    let parity = problem.captures_by_hops().then(|| Parity::new(problem, session)).transpose()?;
    if let Some(left) = problem.pieces_left() {
        let lasting = start.pieces().filter(|&(_, piece)| !problem.is_capturable(piece)).count();
        if left < lasting || left > start.pieces().count() {
            return Ok(Some(if left < lasting { Impossible::CannotCapture } else { Impossible::NoSuchPosition }));
        } else if parity.as_ref().is_some_and(|parity| !parity.allows_count(left, problem.cells())) {
            return Ok(Some(Impossible::Parity));
        }
    }
    if let Some(aims) = problem.aims.as_ref().filter(|aims| aims.len() <= MAX_AIMS) {
        let reach = if problem.is_lenient { Vec::new() } else { reach(problem, session)? };
        let mut reasons = Vec::new();
        for aim in aims {
            session.tick(1)?;
            let unmatched = if problem.is_lenient { None } else { unmatched(problem, aim, &reach) };
            match unmatched.or_else(|| parity.as_ref().filter(|parity| !parity.allows(aim)).map(|_| Impossible::Parity))
            {
                Some(reason) => reasons.push(reason),
                None => break,
            }
        }
        if reasons.len() == aims.len() {
            return Ok(reasons.into_iter().next().or(Some(Impossible::NoSuchPosition)));
        }
    }
    match &problem.targets {
        Some(targets) if targets.is_empty() => return Ok(Some(Impossible::NoSuchPosition)),
        Some(targets) if targets.iter().all(|target| is_odd_permutation(problem, target)) => {
            return Ok(Some(Impossible::Permutation));
        }
        _ => {}
    }
    let held: Vec<_> = start.pieces().map(|(cell, _)| cell).collect();
    Ok(PagodaFinder::new(problem, session)?.filter(|finder| finder.refutes(&held)).map(|_| Impossible::Pagoda))
}

/// For each piece of the start, the moves to each cell if every hop were possible.
fn reach(problem: &Problem, session: &Session) -> Result<Vec<Reach>, Halt> {
    let mut all: Vec<Reach> = Vec::new();
    for (cell, piece) in problem.game.start.pieces() {
        session.tick(1)?;
        // With moves that can be undone, pieces that reach each other's cells reach the same cells.
        let is_reversible = problem.rules(piece).iter().all(|rule| rule.reversed() == *rule);
        let known =
            all.iter().find(|(other, moves)| is_reversible && *other == piece && moves[cell.index()] != UNREACHABLE);
        all.push(known.cloned().unwrap_or_else(|| (piece, problem.lone_moves(piece, [cell], false).into())));
    }
    Ok(all)
}

/// Gives each wanted cell a piece of its own that can reach it, by augmenting paths.
fn unmatched(problem: &Problem, aim: &Pattern, reach: &[Reach]) -> Option<Impossible> {
    fn assign(
        cell: Cell,
        reaches: &dyn Fn(usize, Cell) -> bool,
        given: &mut [Option<Cell>],
        tried: &mut [bool],
    ) -> bool {
        if let Some(free) = (0..given.len()).find(|&piece| given[piece].is_none() && reaches(piece, cell)) {
            given[free] = Some(cell);
            return true;
        }
        (0..given.len()).any(|piece| {
            let is_freed = reaches(piece, cell)
                && !std::mem::replace(&mut tried[piece], true)
                && given[piece].is_none_or(|other| assign(other, reaches, given, tried));
            if is_freed {
                given[piece] = Some(cell);
            }
            is_freed
        })
    }
    let reaches = |piece: usize, cell: Cell| {
        aim.at(cell).piece() == Some(reach[piece].0) && reach[piece].1[cell.index()] != UNREACHABLE
    };
    let mut given = vec![None; reach.len()];
    let (cell, piece) =
        aim.pieces().find(|&(cell, _)| !assign(cell, &reaches, &mut given, &mut vec![false; reach.len()]))?;
    let variant = &problem.game.variant;
    Some(Impossible::Classes { symbol: variant.info(piece).symbol, cell: variant.board.name(cell).into() })
}

/// The fifteen puzzle's argument. With one empty cell and all pieces different, each step or hop is one swap. If each
/// also takes the empty cell to the other colour of a chequering, the two parities change together.
fn is_odd_permutation(problem: &Problem, target: &Position) -> bool {
    let (board, start) = (&problem.game.variant.board, &problem.game.start);
    let is_loose = |cell: &Cell| !problem.is_fixed(*cell);
    let hole = |position: &Position| board.cells().find(|&cell| position.at(cell).is_none());
    let (Some(first_hole), Some(last_hole)) = (hole(start), hole(target)) else { return false };
    if board.cells().filter(is_loose).count() != problem.live.len() + 1 || start.pieces().count() + 1 != board.len() {
        return false;
    }
    let rules: rustc_hash::FxHashSet<_> =
        problem.live.iter().flat_map(|&piece| problem.rules(piece)).map(|rule| rule.reversed()).collect();
    let (mut colors, mut todo, mut is_chequered) = (vec![None; board.len()], vec![(first_hole, false)], true);
    while let Some((cell, color)) = todo.pop() {
        match colors[cell.index()].replace(color) {
            Some(earlier) => is_chequered &= earlier == color,
            None => {
                rules.iter().for_each(|rule| problem.each_possible(rule, cell, |_, next| todo.push((next, !color))))
            }
        }
    }
    let (mut contents, mut is_odd) = (start.contents().to_vec(), false);
    for index in board.cells().filter(is_loose).map(Cell::index) {
        if let Some(offset) = contents[index..]
            .iter()
            .position(|&content| content == target.contents()[index])
            .filter(|&offset| offset > 0)
        {
            contents.swap(index, index + offset);
            is_odd = !is_odd;
        }
    }
    is_chequered && colors[last_hole.index()] == Some(!is_odd)
}
