//! The game search against plain minimax.

use std::convert::Infallible;

use proptest::prelude::*;

use super::random_games::random_game;
use super::support::{game, seeded};
use crate::play::search;
use crate::rules::{Game, Player, Playthrough, Position, mix};
use crate::solve::Clock;

const WIN: f64 = 1e12;

fn whim(position: &Position) -> f64 {
    (position.pieces().fold(0, |hash, (cell, piece)| mix(hash ^ (cell.index() * 8 + piece.index()) as u64)) % 100)
        as f64
}

fn minimax(game: &Game, position: &Position, me: Player, ply: usize, depth: usize) -> f64 {
    if let Some(winner) = game.winner(position).unwrap() {
        return if game.side(me).contains(winner) { WIN - ply as f64 } else { ply as f64 - WIN };
    }
    let moves = if ply < depth { game.moves(position).unwrap() } else { Vec::new() };
    let scores = moves.iter().map(|played| minimax(game, &game.after(position, played), me, ply + 1, depth));
    scores
        .reduce(if game.side(me).contains(position.to_move.unwrap()) { f64::max } else { f64::min })
        .unwrap_or_else(|| whim(position))
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn pruning_and_the_table_change_no_score(seed: u64, depth in 1..5usize) {
        let Some(game) = random_game(seed, 4, 4).map(|text| game(&text)).filter(|game| game.is_contest()) else { return Ok(()) };
        let start = Playthrough::new(game.clone()).unwrap();
        if start.legal().len() < 2 {
            return Ok(());
        }
        let mut evaluate = |position: &Position| Ok::<_, Infallible>(whim(position));
        let (best, thought) = search(&start, start.legal(), Some(&mut evaluate), Some(depth), &Clock::unlimited()).unwrap();
        prop_assert_eq!(thought.score, minimax(&game, &game.start, Player::new(0), 0, depth));
        prop_assert_eq!(thought.score, minimax(&game, &game.after(&game.start, &best), Player::new(0), 1, depth));
    }
}
