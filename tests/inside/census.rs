//! The census against plain search, and against published figures.

use proptest::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pegs::random_pegs;
use super::random_games::random_game;
use super::solver::plain_search;
use super::support::{built_in, game, or_skip, picture, seeded};
use budget::Clock;
use rules::{Game, Position};
use solve::{Census, Problem, Request, Scope, Symmetries, census};

type Distances = FxHashMap<Position, usize>;

/// `None` past `most` positions.
fn distances(mut layer: Vec<Position>, most: usize, next: impl Fn(&Position) -> Vec<Position>) -> Option<Distances> {
    let mut known = Distances::default();
    for distance in 0.. {
        layer.retain(|position| !known.contains_key(position) && known.insert(position.clone(), distance).is_none());
        if layer.is_empty() || known.len() > most {
            break;
        }
        layer = layer.iter().flat_map(&next).collect();
    }
    (known.len() <= most).then_some(known)
}

fn children(game: &Game, position: &Position) -> Vec<Position> {
    game.moves_ignoring_goal(position).unwrap().iter().map(|played| game.after(position, played)).collect()
}

fn distances_from_start(game: &Game, most: usize) -> Option<Distances> {
    distances(vec![game.start.clone()], most, |position| children(game, position))
}

/// Of the positions that play reaches.
pub fn distances_to_goal(game: &Game, most: usize) -> Option<Distances> {
    let (reached, mut parents) = (distances_from_start(game, most)?, FxHashMap::<_, Vec<_>>::default());
    for position in reached.keys() {
        for child in children(game, position) {
            parents.entry(child).or_default().push(position.clone());
        }
    }
    let solved = reached.into_keys().filter(|position| game.is_solved(position).unwrap()).collect();
    distances(solved, most, |position| parents.get(position).cloned().unwrap_or_default())
}

fn counts(distances: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut counts = Vec::new();
    for distance in distances {
        counts.resize(counts.len().max(distance + 1), 0);
        counts[distance] += 1;
    }
    counts
}

fn taken(game: &Game, scope: Scope) -> Census {
    census(game, scope, &Request::new(Clock::unlimited()), &|_| {}).unwrap()
}

fn agrees_with_plain_search(text: &str) -> Result<(), TestCaseError> {
    let game = game(text);
    // Scores that no script reads tell no positions apart.
    game.search_without_scores(|game| counts_as_plain_search(game, text))
        .unwrap_or_else(|| counts_as_plain_search(&game, text))
}

fn counts_as_plain_search(game: &Game, text: &str) -> Result<(), TestCaseError> {
    let most = if game.has_scripts() { 300 } else { 2000 };
    let from_start = or_skip(distances_from_start(game, most), "too large")?;
    let forward = taken(game, Scope::default());
    prop_assert_eq!(&forward.counts, &counts(from_start.values().copied()), "{}", text);
    prop_assert!(
        forward.is_complete && forward.farthest.iter().all(|position| from_start[position] + 1 == forward.counts.len())
    );

    let symmetries = Symmetries::find(&Problem::new(game));
    let classes: FxHashSet<_> =
        from_start.iter().map(|(position, &distance)| (symmetries.least_image(position), distance)).collect();
    let folded = taken(game, Scope { symmetry: true, ..Scope::default() });
    prop_assert_eq!(folded.counts, counts(classes.into_iter().map(|(_, distance)| distance)), "{}", text);

    let scope = Scope { backward: true, last_distance: 2, examples: 3, ..Scope::default() };
    let (backward, folded) = (taken(game, scope), taken(game, Scope { symmetry: true, ..scope }));
    let mut within_play = counts(distances_to_goal(game, most).unwrap().into_values());
    within_play.truncate(3);
    if backward.is_within_play {
        prop_assert_eq!(&backward.counts, &within_play, "{}", text);
    }
    prop_assert!(
        backward.counts.len() >= within_play.len()
            && backward.counts.iter().zip(&within_play).all(|(all, some)| all >= some)
    );
    prop_assert_eq!(backward.counts.len(), folded.counts.len(), "{}", text);
    for position in backward.farthest.iter().chain(&folded.farthest) {
        let found = plain_search(&game.starting_from(position), 20_000);
        prop_assert!(found.is_none_or(|(length, _)| length == Some(backward.counts.len() - 1)), "{}", text);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(250, 1.5))]

    #[test]
    fn a_census_of_any_rules_agrees_with_plain_search(seed: u64, side in 3..5usize, pieces in 2..5usize) {
        agrees_with_plain_search(&or_skip(random_game(seed, side, pieces), "refused")?)?;
    }
}

proptest! {
    #![proptest_config(seeded(40, 1.5))]

    #[test]
    fn a_census_of_pegs_agrees_with_plain_search(seed: u64, pegs in 4..9usize) {
        agrees_with_plain_search(&random_pegs(seed, pegs))?;
    }
}

#[test]
fn the_english_board_has_the_published_census() {
    // OEIS A112737.
    let published = [
        1, 1, 2, 8, 39, 171, 719, 2757, 9751, 31312, 89927, 229614, 517854, 1022224, 1753737, 2598215, 3312423,
        3626632, 3413313, 2765623, 1930324, 1160977, 600372, 265865, 100565, 32250, 8688, 1917, 348, 50, 7, 2,
    ];
    let (game, scope) = (built_in("peg-english-hops").game, Scope { symmetry: true, ..Scope::default() });
    assert_eq!(taken(&game, scope).counts, published);
    // With pegs and holes exchanged, the way back from the goal is the way on from the start.
    assert_eq!(taken(&game, Scope { backward: true, last_distance: 10, ..scope }).counts, published[..11]);
}

#[test]
fn the_eight_puzzle_has_two_hardest_starts() {
    // OEIS A089473.
    let game = built_in("eight-puzzle").game;
    let census = taken(&game, Scope { backward: true, ..Scope::default() });
    assert_eq!((census.total(), census.counts.len(), census.farthest.len()), (181_440, 32, 2));
    assert!(census.farthest.contains(&game.start));
}

#[test]
fn a_census_keeps_to_its_memory() {
    let request = Request { memory: 1 << 20, ..Request::new(Clock::unlimited()) };
    let census = census(&built_in("peg-english").game, Scope::default(), &request, &|_| {}).unwrap();
    assert!(census.report.ran_out_of_memory && !census.is_complete && census.report.peak_bytes <= 1 << 20);
    assert_eq!(census.counts[..3], [1, 4, 12]);
}

/// Backward from a corner of this board, the chains of one length outgrow a list.
#[test]
fn the_boards_one_long_move_from_the_goal_are_those_of_plain_search() {
    const WIDTH: i32 = 11;
    const HEIGHT: i32 = 7;
    let corner = picture(&format!("{:.<77}", "o"), &[11; 7]);
    let game = game(&format!(
        "variant: {{board: {{lattice: square, size: [11, 7]}}, pieces: pegs, moves: [{{jump: orthogonal, capture: true}}]}}\n\
         start: {{cells: {{o: [b7, c7]}}}}\ngoal: {corner}"
    ));
    let bit = |x: i32, y: i32| 1_u128 << (y * WIDTH + x);
    let mut chains = FxHashSet::default();
    let mut todo = vec![(bit(0, 0), 0, 0)];
    while let Some((board, x, y)) = todo.pop() {
        for (right, up) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let (far_x, far_y) = (x + 2 * right, y + 2 * up);
            if (0..WIDTH).contains(&far_x) && (0..HEIGHT).contains(&far_y) && board & bit(x + right, y + up) == 0 {
                let earlier = (board ^ bit(x, y) | bit(x + right, y + up) | bit(far_x, far_y), far_x, far_y);
                todo.extend(chains.insert(earlier).then_some(earlier));
            }
        }
    }
    let counted = taken(&game, Scope { backward: true, last_distance: 1, ..Scope::default() });
    assert_eq!(counted.counts, [1, chains.len()]);
}
