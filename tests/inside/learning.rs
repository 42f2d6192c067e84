//! Self-play, the weights that it makes, and their files.

use std::sync::Arc;

use proptest::prelude::*;

use super::harness::Window;
use super::random_games::random_contest;
use super::search::wander;
use super::support::{Scratch, built_in, case_text, game, in_project, load, or_skip, seeded};
use budget::Clock;
use files::{Shelf, paths_in};
use play::{Course, Engine, Length, MOST_WEIGHTS_BYTES, Query, Training, Weights, WeightsError};
use rules::fast::{MoveList, Stepper};
use rules::{Game, Playthrough, Random};

pub const SMALL_BREAKTHROUGH: &str =
    "extends: breakthrough\nboard: {lattice: square, size: [5, 6]}\nstart: [BBBBB, BBBBB, ....., ....., WWWWW, WWWWW]";

/// From so many games, whether or not they gain.
pub fn weights_after(game: &Game, games: u64) -> Option<Weights> {
    let clock = Clock::unlimited();
    let mut course = Course::new(game, None, 0, &clock).ok()?;
    while course.games < games {
        course.round(games - course.games, 1.0, &clock).ok()?;
    }
    course.round(0, 1.0, &clock).ok()?;
    Some(course.weights())
}

fn train(game: &Arc<Game>, games: u64, threads: usize) -> play::Trained {
    let length = Length { seconds: None, games: Some(games) };
    let training = Training { game, earlier: None, rival: None, length, seed: 0, threads, stop: &Arc::default() };
    training.run(&|_| {}).unwrap()
}

#[test]
fn trained_beats_untrained_and_repeats_on_any_threads() {
    let small = game(SMALL_BREAKTHROUGH);
    let [mut one, mut three] = [1, 3].map(|threads| train(&small, 3000, threads));
    assert!(one.weights.is_proven && one.standing.score(0.5) > 0.7, "{:?}", one.standing);
    assert_eq!(one.standing, three.standing);
    assert_eq!(one.weights.pack("rules"), three.weights.pack("rules"));
}

/// Unless self-play looks further in a hunt, the goats never win there, and nothing is learned.
#[test]
fn a_hunt_is_learned() {
    let trained = train(&built_in("bagh-chal").game, 2000, 2);
    assert!(trained.weights.is_proven, "{:?}", trained.standing);
}

#[test]
fn a_stored_file_of_version_1_opens() {
    let corners = built_in("corners-4x4");
    let bytes = std::fs::read(in_project("tests/cases/engine/corners-4x4.weights")).unwrap();
    let weights = Weights::unpack(&bytes, &corners.game, &corners.fingerprints_for_weights()).unwrap();
    assert!(weights.is_proven && weights.games == 60_000);
}

#[test]
fn a_scripted_game_learns_its_symmetries_and_its_best_reply() {
    let noughts = game(&case_text("engine/noughts-and-crosses"));
    let noughts = Weights::lend(weights_after(&noughts, 600), &noughts);
    let mut line = Playthrough::new(noughts.clone()).unwrap();
    line.play_text("b2").unwrap();
    let query = Query { depth: Some(1), lines: 8, ..Query::default() };
    let lines = Engine::new(&noughts).analyse(&line, query, &Clock::unlimited()).unwrap().lines;
    let mut best: Vec<_> = lines[..4].iter().map(|line| line.first.notation(&noughts.variant)).collect();
    best.sort();
    assert_eq!(best, ["a1", "a3", "c1", "c3"]);
}

#[test]
fn weights_that_do_not_fit_are_refused_and_never_panic() {
    let (small, rules) = (game(SMALL_BREAKTHROUGH), ["rules".to_string()]);
    let bytes = weights_after(&small, 20).unwrap().pack("rules");
    let refusal = |bytes: &[u8], game: &Game| Weights::unpack(bytes, game, &rules).err();
    assert_eq!(refusal(&bytes, &small), None);
    for place in (0..bytes.len()).step_by(bytes.len() / 60).chain(0..40) {
        let mut flipped = bytes.clone();
        flipped[place] ^= 0x14;
        assert!(refusal(&flipped, &small).is_some() && refusal(&bytes[..place], &small).is_some(), "{place}");
    }
    assert_eq!(Weights::unpack(&bytes, &small, &["other".into()]).err(), Some(WeightsError::OtherRules));
    assert_eq!(refusal(&vec![0; MOST_WEIGHTS_BYTES + 1], &small), Some(WeightsError::TooLarge));
    // A first line that was made to fit does not make the rest fit.
    assert_eq!(refusal(&bytes, &built_in("breakthrough").game), Some(WeightsError::Damaged));
}

#[test]
fn words_and_a_scripted_start_change_no_fingerprint_but_rules_do() {
    let print = |text: &str| load(text).unwrap().fingerprints_for_weights()[0].clone();
    let plain = print("extends: breakthrough");
    assert_eq!(plain, print("extends: breakthrough\nname: Mine\nabout: Other words.\nassumptions: [None.]"));
    assert_eq!(plain, print("variant: breakthrough\nturns: alternate\nstart: {cells: {W: [a2], B: [h7]}}"));
    assert_ne!(plain, print("extends: breakthrough\nrules: {max_plies: 50}"));
    let scattered = "board: square-8\nplayers: [white, black]\npieces: men\nwin: [{reach: last_row}]\n\
                     start: {script: two}\nscripts: {two: 'return {setup = function(board) \
                     return {[board.cells[math.random(9, 30)]] = \"W\", [board.cells[math.random(31, 56)]] = \"B\"} end}'}";
    let scratch = Scratch::new(&[("scattered.yaml", scattered)]);
    let seeded = |seed| {
        files::Loader { seed, ..scratch.loader() }.open(scratch.path("scattered.yaml").to_str().unwrap()).unwrap()
    };
    assert_ne!(seeded(1).game.start, seeded(2).game.start);
    assert_eq!(seeded(1).fingerprints_for_weights()[0], seeded(2).fingerprints_for_weights()[0]);
}

#[test]
fn every_shipped_file_of_weights_is_used_and_all_are_small() {
    let files: Vec<_> = paths_in(&in_project(Shelf::Variants.folder()))
        .filter(|path| path.extension().is_some_and(|end| end == "weights"))
        .collect();
    for path in &files {
        let loaded = built_in(path.file_stem().unwrap().to_str().unwrap());
        assert!(Weights::of(&loaded.game).is_some() && loaded.warnings.is_empty(), "{path:?}");
    }
    assert!(files.len() > 10 && files.iter().map(|path| path.metadata().unwrap().len()).sum::<u64>() <= 5_000_000);
}

#[test]
fn the_lab_trains_and_the_open_game_then_plays_with_the_weights() {
    let scratch = Scratch::new(&[("variants/small.yaml", SMALL_BREAKTHROUGH)]);
    let mut window = Window::open(&scratch, "small");
    window.click(&["Lab", "Train"]);
    assert!(window.shows("has not learned these rules"));
    window.click(&["Start training"]);
    window.until(|view| view.lab.curve.last().is_some_and(|point| point.score > 0.7));
    window.click(&["Stop"]);
    let view = window.until(|view| Weights::of(&view.table.as_ref().unwrap().game).is_some());
    assert!(view.lab.training.as_ref().unwrap().kept.is_some() && scratch.path("variants/small.weights").is_file());
    assert!(window.shows("The engine has learned these rules"));
}

proptest! {
    #![proptest_config(seeded(120, 2.0))]

    /// The search judges a move from the few windows and rows that it changes.
    #[test]
    fn an_estimate_of_a_move_is_the_evaluation_of_where_it_leads(seed: u64, players in 2..4usize) {
        let text = or_skip(random_contest(seed, 5, 7, players), "no game")?;
        let contest = game(&text);
        let contest = Weights::lend(Some(or_skip(weights_after(&contest, 3), "a script fails")?), &contest);
        let mut line = or_skip(Playthrough::new(contest.clone()).ok().filter(|start| start.outcome().is_none()), "ended")?;
        wander(&mut line, 5, &mut Random::new(seed));
        let mut engine = Engine::new(&contest);
        let evaluation = engine.evaluation(&line, line.position().to_move.unwrap(), &Clock::unlimited());
        let (mut stepper, mut list, mut estimates) = (Stepper::new(engine.tables()), MoveList::default(), Vec::new());
        let mut sums = Default::default();
        stepper.set(line.position());
        stepper.moves(&mut list).unwrap();
        evaluation.start(line.position(), &mut sums);
        let moves = (&list, list.moves.iter().copied());
        evaluation.estimate_moves((&stepper, &sums), moves, &mut Default::default(), |_, estimate| estimates.push(estimate));
        for (fast, estimate) in list.moves.iter().zip(estimates) {
            stepper.make(fast, &list);
            let whole = evaluation.of(&mut stepper, &mut MoveList::default()).unwrap();
            prop_assert!((whole - estimate).abs() < 1e-9, "{whole} is not {estimate}: {text}");
            stepper.unmake(fast, &list);
        }
    }
}
