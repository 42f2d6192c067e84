//! What `solve`, `decide` and a report say of a game holds under the rules that need its history.

use proptest::prelude::*;

use super::lab::{controlled, decided};
use super::plain_games::PlainGame;
use super::random_games::random_contest;
use super::search::wander;
use super::solver::{LISTED, run};
use super::support::{after, case_text, game, load, or_skip, seeded};
use budget::Clock;
use lab::{Analysis, Plan, Study};
use play::Shard;
use rules::{Game, Player, Playthrough, Random, Reason};
use solve::{Extent, Impossible, Request, Status, Verdict, decide, solve_from};

/// A race on a few cells, under a mixture of the rules that need a history. Its players may have to wait.
pub fn small_race(seed: u64) -> String {
    let mut random = Random::new(seed);
    let mut pick = |words: &[&'static str]| words[random.below(words.len())];
    let (size, start) = pick(&[
        "5, 1|W...B",
        "6, 1|W....B",
        "3, 2|W.., ..B",
        "4, 2|W..B, W..B",
        "3, 3|.BB, ..., WW.",
        "4, 2|W..., ...B",
    ])
    .split_once('|')
    .unwrap();
    let moves = pick(&[
        "{step: orthogonal}",
        "{step: orthogonal}, {jump: orthogonal}",
        "{step: all}, {jump: all}",
        "{step: [e, w]}, {jump: all}",
    ]);
    let rules = [
        pick(&["", "leave_home_by: 1", "leave_home_by: 2", "leave_home_by: 3", "leave_home_by: 5"]),
        pick(&["", "", "equal_turns: true"]),
        pick(&["", "repetitions: 0", "repetitions: 0", "repetitions: 2", "repetitions: 2"]),
        pick(&["", "", "", "no_progress: 5", "no_progress: {plies: 2, reset_by: [hare]}"]),
        pick(&["", "", "max_plies: 5", "max_plies: 8", "max_plies: 11"]),
        pick(&["", "", "", "blocked_goal: counts", "leave_goal: false", "stuck: loses"]),
    ];
    let rules: Vec<_> = rules.into_iter().filter(|rule| !rule.is_empty()).collect();
    format!(
        "board: {{lattice: square, size: [{size}]}}\nplayers: [white, black]\nmoves: [{moves}]\n\
         pieces: {{hare: {{symbols: {{white: W}}}}, hound: {{symbols: {{black: B}}}}}}\n\
         start: [{start}]\ngoal: opposite\nrules: {{{}}}",
        rules.join(", ")
    )
}

/// A game that has had up to so many random moves.
fn begun(text: &str, plies: usize, seed: u64) -> Result<Playthrough, TestCaseError> {
    let mut line = or_skip(Playthrough::new(game(text)).ok(), "no game")?;
    wander(&mut line, plies, &mut Random::new(seed));
    Ok(line)
}

fn solves_as_plain_search(from: &Playthrough, text: &str) -> Result<(), TestCaseError> {
    let most = if from.game().has_scripts() { 500 } else { 4000 };
    let (length, solutions) = or_skip(PlainGame::shortest(from, most), "too large")?;
    let what = format!("{text}\nafter {:?}", from.notation());
    for count in [false, true] {
        let listed = if count { LISTED } else { 0 };
        let request = Request { count, listed, memory: 24 << 20, ..Request::modest(Clock::unlimited()) };
        let watch = |report: &solve::Report| assert!(length.is_none_or(|least| report.lower_bound <= least), "{what}");
        let report = solve_from(from, &request, &watch).unwrap();
        let status = if length.is_some() { Status::Optimal } else { Status::Unsolvable };
        prop_assert_eq!((report.status(), report.length()), (status, length), "{}", what);
        prop_assert_eq!(report.solutions, count.then_some(solutions), "{}", what);
        prop_assert_eq!(report.all.len() as u128, solutions.min(listed as u128), "{}", what);
        for moves in report.moves.iter().chain(&report.all) {
            let mut line = from.clone();
            moves.iter().for_each(|played| line.play(played).unwrap());
            prop_assert!(line.outcome().is_some_and(|outcome| outcome.winner.is_some()), "{}", what);
        }
    }
    Ok(())
}

fn decides_as_plain_search(from: &Playthrough, text: &str) -> Result<(), TestCaseError> {
    let most = if from.game().has_scripts() { 500 } else { 6000 };
    let win = or_skip(PlainGame::winner(from, most), "too large")?;
    let wanted = win.map_or(Verdict::Draw, Verdict::Won);
    let (decision, verdict) = controlled(|control| decide(from, 1 << 30, Extent::Start, control)).unwrap();
    prop_assert_eq!(verdict, wanted, "{}\nafter {:?}", text, from.notation());
    let glance = decision.glance(from).unwrap();
    prop_assert!(glance == wanted || matches!(glance, Verdict::WonUnlessDrawn(_)), "{}", text);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300, 1.5))]

    #[test]
    fn the_shortest_game_is_that_of_plain_search(seed: u64, plies in 0..6usize, players in 2..5usize) {
        let text = or_skip(random_contest(seed, 3, 3, players), "refused")?;
        solves_as_plain_search(&begun(&text, plies, seed)?, &text)?;
    }

    #[test]
    fn the_shortest_small_race_is_that_of_plain_search(seed: u64, plies in 0..8usize) {
        let text = small_race(seed);
        solves_as_plain_search(&begun(&text, plies, seed)?, &text)?;
    }

    #[test]
    fn the_winner_is_that_of_plain_search(seed: u64, plies in 0..6usize) {
        let text = or_skip(random_contest(seed, 3, 2, 2), "refused")?;
        decides_as_plain_search(&begun(&text, plies, seed)?, &text)?;
    }

    #[test]
    fn the_winner_of_a_small_race_is_that_of_plain_search(seed: u64, plies in 0..8usize) {
        let text = small_race(seed);
        decides_as_plain_search(&begun(&text, plies, seed)?, &text)?;
    }
}

fn case(name: &str) -> std::sync::Arc<Game> {
    game(&case_text(&format!("faults/{name}")))
}

#[test]
fn the_deadline_makes_the_shortest_game() {
    let deadline = case("home-deadline");
    let report = run(&deadline, |_| {});
    assert_eq!((report.status(), report.length()), (Status::Optimal, Some(3)));
    let moves: Vec<_> = report.moves.unwrap().iter().map(|played| played.notation(&deadline.variant)).collect();
    assert_eq!(after(&deadline, &moves.join(" ")).outcome().unwrap().reason, Reason::StayedHome);
    assert_eq!(run(&deadline.as_puzzle(), |_| {}).length(), Some(11));
}

#[test]
fn large_games_are_settled_by_their_deadline_their_limit_and_their_rounds() {
    let answer = |text: &str| {
        let report = run(&game(text), |request| request.clock = Clock::counting(3_000_000, 1.0));
        (report.status(), report.length(), report.impossible)
    };
    assert_eq!(answer("extends: halma\nrules: {leave_home_by: 8}"), (Status::Optimal, Some(15), None));
    assert_eq!(answer("extends: halma\nrules: {max_plies: 20}"), (Status::Unsolvable, None, Some(Impossible::Drawn)));
    let plain = answer("extends: transfuge-mini").1.unwrap();
    let whole_rounds = answer("extends: transfuge-mini\nrules: {equal_turns: true}");
    assert_eq!(whole_rounds, (Status::Optimal, Some(plain.next_multiple_of(2)), None));
}

#[test]
fn decide_heeds_teams_and_draws() {
    let verdict = |name| decided(&case(name), Extent::Start).unwrap().1;
    assert_eq!(verdict("one-team"), Verdict::Won((Player::new(0), 10)));
    assert_eq!(verdict("one-repetition"), Verdict::Draw);
    assert_eq!(verdict("home-deadline"), Verdict::Won((Player::new(1), 3)));
}

#[test]
fn a_game_that_is_won_by_the_deadline_is_not_called_unwinnable() {
    let loaded = load(&case_text("faults/won-by-deadline")).unwrap();
    let study = controlled(|control| Study::run(&loaded, Plan { games: 4, seed: 0, nodes: 50 }, Shard::WHOLE, control));
    let analysis = Analysis::new(loaded.game.clone(), study.unwrap()).unwrap();
    assert_eq!(analysis.probes().unwrap().shortest_game.words(), "1, proved");
    assert!(analysis.warnings.iter().all(|warning| !warning.message.contains("cannot be reached")));
}
