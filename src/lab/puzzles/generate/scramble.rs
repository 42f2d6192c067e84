//! Positions that are likely to be some way from the goal. Nothing here need be exact: the solver checks each one.

use budget::Clock;
use rules::fast::{MoveList, Stepper};
use rules::{Cell, Piece, Position, Random, RulesError, Wanted};
use solve::Problem;

/// About `steps` moves from the goal, by a method chosen by chance. Once the time is up it is any position.
pub fn scramble(problem: &Problem, steps: usize, random: &mut Random, clock: &Clock) -> Result<Position, RulesError> {
    match solved(problem, random).filter(|_| problem.is_piece_by_piece() && random.below(8) > 0) {
        Some(mut position) => {
            let turns = problem.turns();
            position.to_move = position.to_move.map(|_| rules::Player::new(random.below(turns)));
            (0..steps).take_while(|_| !clock.is_up()).for_each(|_| step_back(problem, &mut position, random));
            Ok(position)
        }
        None if !problem.is_piece_by_piece() && random.below(2) == 0 => Ok(deal(problem, steps, random)),
        None => play_on(problem, steps, random, clock),
    }
}

/// A position that looks solved, where the goal's looks are known.
fn solved(problem: &Problem, random: &mut Random) -> Option<Position> {
    let (start, board) = (&problem.game.start, &problem.game.variant.board);
    let mut position = Position::from_pieces(board.len(), problem.fixed.iter().copied(), start.to_move);
    let mut spare: Vec<_> =
        start.pieces().filter(|&(cell, _)| !problem.is_fixed(cell)).map(|(_, piece)| piece).collect();
    random.shuffle(&mut spare);
    let mut free: Vec<_> = board.cells().filter(|&cell| !problem.is_fixed(cell)).collect();
    if let Some(left) = problem.pieces_left() {
        spare.sort_by_key(|&piece| problem.is_capturable(piece));
        spare.truncate(left.saturating_sub(problem.fixed.len()));
    } else {
        let aim = random.pick(problem.aims.as_ref()?)?;
        for (cell, piece) in aim.pieces().filter(|&(cell, _)| !problem.is_fixed(cell)) {
            position.set(cell, Some(spare.swap_remove(spare.iter().position(|&spare| spare == piece)?)));
        }
        spare.retain(|&piece| !problem.is_capturable(piece));
        free.retain(|&cell| aim.at(cell) == Wanted::Anything);
    }
    random.shuffle(&mut free);
    free.into_iter().zip(spare).for_each(|(cell, piece)| position.set(cell, Some(piece)));
    Some(position)
}

/// Undoes a single step or hop, putting back what it may have captured.
fn step_back(problem: &Problem, position: &mut Position, random: &mut Random) {
    let variant = &problem.game.variant;
    position.to_move = position.to_move.map(|player| variant.player_before(player));
    let movers = problem.game.movers(position.to_move);
    let mut options: Vec<(Cell, Cell, Vec<Cell>, Option<Piece>)> = Vec::new();
    for (from, piece) in position.pieces().filter(|&(_, piece)| movers.has(variant.owner(piece))) {
        for rule in problem.rules(piece) {
            let captures = rule.jump().filter(|jump| jump.captures());
            let victims: Vec<_> = problem
                .live
                .iter()
                .copied()
                .filter(|&live| captures.is_some_and(|jump| jump.passes.contains(live)))
                .collect();
            problem.each_possible(&rule.reversed(), from, |passed, to| {
                if position.at(to).is_none()
                    && passed.iter().all(|&cell| position.at(cell).is_none() == captures.is_some())
                {
                    options.push((from, to, passed.to_vec(), random.pick(&victims).copied()));
                }
            });
        }
    }
    if let Some((from, to, passed, victim)) = random.pick(&options) {
        position.set(*to, position.at(*from));
        position.set(*from, None);
        passed.iter().filter(|_| victim.is_some()).for_each(|&cell| position.set(cell, *victim));
    }
}

/// The start's pieces on random cells; where they can leave the board, only some of them.
fn deal(problem: &Problem, steps: usize, random: &mut Random) -> Position {
    let start = &problem.game.start;
    let mut contents = start.contents().to_vec();
    random.shuffle(&mut contents);
    let wanted = match problem.pieces_left() {
        _ if !problem.changes_material => usize::MAX,
        Some(left) => left + 1 + random.below(steps),
        None => 2 + random.below(start.pieces().count()),
    };
    let mut held: Vec<_> = (0..contents.len()).filter(|&index| contents[index].is_some()).collect();
    random.shuffle(&mut held);
    for &index in held.iter().skip(wanted) {
        contents[index] = None;
    }
    let mut position = start.clone();
    for (cell, content) in problem.game.variant.board.cells().zip(contents) {
        position.set(cell, content);
    }
    position
}

/// Random play from the start, taken back by about `steps` if it came to an end.
fn play_on(problem: &Problem, steps: usize, random: &mut Random, clock: &Clock) -> Result<Position, RulesError> {
    let longest = if problem.changes_material { 4 * problem.cells() } else { 1 + random.below(4 * steps + 4) };
    let (mut position, plies) = random_play(problem, longest, random.clone(), clock)?;
    if plies < longest {
        // The same moves are made again, since a long game's positions would fill the memory.
        (position, _) = random_play(problem, plies.saturating_sub(steps), random.clone(), clock)?;
    }
    Ok(position)
}

/// Where it ends, and after how many plies.
fn random_play(
    problem: &Problem,
    most_plies: usize,
    mut random: Random,
    clock: &Clock,
) -> Result<(Position, usize), RulesError> {
    let mut stepper = Stepper::new(&problem.tables);
    let mut list = MoveList::default();
    let mut plies = 0;
    while plies < most_plies && !clock.is_up() {
        stepper.moves(&mut list)?;
        match random.pick(&list.moves) {
            Some(found) if !stepper.is_solved()? => stepper.make(found, &list),
            _ => break,
        }
        plies += 1;
    }
    Ok((stepper.position().clone(), plies))
}
