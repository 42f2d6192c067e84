//! The reference figures in `tests/cases/expected.yaml`, and the shipped files.

use std::sync::atomic::AtomicBool;

use super::support::{after, built_in, case_text, game, loader, source};
use budget::Clock;
use files::{Node, Shelf, Workspace, parse};
use rules::{Game, Playthrough, perft};
use solve::{Request, Status, solve};
use transfuge::BUILT_IN;

pub fn expected() -> Vec<(String, Node)> {
    let of_folder = |folder: &str| {
        let all = parse(&source(&case_text(&format!("{folder}expected")))).unwrap();
        let entries = all.entries("cases").unwrap().iter();
        entries
            .map(|(name, figures)| (format!("{folder}{}", name.text().unwrap()), figures.clone()))
            .collect::<Vec<_>>()
    };
    [of_folder(""), of_folder("rules/")].concat()
}

pub fn number(node: &Node) -> u128 {
    node.text().unwrap().parse().unwrap()
}

#[test]
fn perft_gives_every_figure() {
    assert_eq!(expected().len(), 53);
    for (name, figures) in expected() {
        let counts: Vec<_> = figures.get("perft").unwrap().items().iter().map(number).collect();
        assert_eq!(perft(&game(&case_text(&name)), counts.len(), &AtomicBool::new(false)).unwrap(), counts, "{name}");
    }
}

#[test]
fn the_shipped_games_give_the_counts_of_their_cases() {
    for name in
        ["english-draughts", "international-draughts", "turkish-draughts", "dodgem", "four-field-kono", "bagh-chal"]
    {
        let (_, figures) = expected().into_iter().find(|case| case.0 == format!("rules/game-{name}")).unwrap();
        let counts: Vec<_> = figures.get("perft").unwrap().items().iter().map(number).collect();
        assert_eq!(perft(&built_in(name).game, counts.len(), &AtomicBool::new(false)).unwrap(), counts, "{name}");
    }
}

#[test]
fn the_solver_proves_the_quick_cases_and_counts_their_solutions() {
    let also = [
        "army-triangle6-6way",
        "army-triangle6-8way",
        "transfuge-solo-7",
        "transfuge-solo-9",
        "rules/guarini-plays",
        "rules/last-chessman",
    ];
    for (name, figures) in
        expected().iter().filter(|(name, figures)| figures.get("quick").is_some() || also.contains(&&**name))
    {
        let (game, solutions) = (game(&case_text(name)), figures.get("solutions").map(number));
        let report =
            solve(&game, &Request { count: solutions.is_some(), ..Request::new(Clock::unlimited()) }, &|_| {}).unwrap();
        let length = number(figures.get("length").unwrap()) as usize;
        assert_eq!(
            (report.status(), report.length(), report.solutions),
            (Status::Optimal, Some(length), solutions),
            "{name}"
        );
        let written: Vec<_> = report.moves.unwrap().iter().map(|played| played.notation(&game.variant)).collect();
        assert!(after(&game.as_puzzle(), &written.join(" ")).is_solved(), "{name}");
    }
}

#[test]
fn unsolvable_cases_are_refuted_without_a_search() {
    for (name, reason) in [("jumps-cannot-change-colour", "class of cells"), ("peg-french-centre", "parity")] {
        let report = solve(&game(&case_text(name)), &Request::new(Clock::counting(1000, 1.0)), &|_| {}).unwrap();
        assert!(
            report.status() == Status::Unsolvable && report.sentence().contains(reason),
            "{name}: {}",
            report.sentence()
        );
    }
}

#[test]
fn every_shipped_file_passes_check() {
    let workspace = Workspace::built_in_only(BUILT_IN);
    for entry in Shelf::ALL.into_iter().flat_map(|shelf| workspace.list(shelf)) {
        let (_, warnings) = loader(&workspace).check(&entry.location).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(warnings, []);
    }
    let with_par =
        workspace.list(Shelf::Puzzles).into_iter().filter_map(|entry| built_in(&entry.name).game.puzzle.clone());
    assert!(with_par.filter(|puzzle| puzzle.par.is_some() && puzzle.source.is_some()).count() >= 25);
}

#[test]
fn the_solver_never_contradicts_a_shipped_par() {
    let mut proved = 0;
    for entry in Workspace::built_in_only(BUILT_IN).list(Shelf::Puzzles) {
        let game = built_in(&entry.name).game;
        let Some(par) = game.puzzle.as_ref().unwrap().par else { continue };
        let report = solve(&game, &Request::modest(Clock::counting(120_000, 1.0)), &|_| {}).unwrap();
        assert!(
            report.lower_bound <= par && report.length().is_none_or(|length| length >= par),
            "{}: {}",
            entry.name,
            report.sentence()
        );
        proved += usize::from(report.status() == Status::Optimal);
    }
    assert!(proved >= 20, "only {proved} were proved");
}

#[test]
fn the_shipped_records_solve_their_puzzles_in_the_moves_they_claim() {
    let records = Workspace::built_in_only(BUILT_IN).list(Shelf::Records);
    assert!(records.len() >= 6);
    for entry in records {
        let (record, puzzle) = (built_in(&entry.name), built_in(entry.name.strip_suffix("-solution").unwrap()).game);
        let (moves, about) = record.record.map(|record| (record.moves().join(" "), record.about.unwrap())).unwrap();
        let replays: [Playthrough; 2] = [after(&record.game, &moves), after(&puzzle, &moves)];
        assert!(replays.iter().all(Playthrough::is_solved), "{}", entry.name);
        let par = |game: &Game| game.puzzle.as_ref().and_then(|puzzle| puzzle.par);
        assert_eq!(par(&record.game), par(&puzzle), "{}", entry.name);
        assert!(about.contains(&format!(": {} moves", replays[1].played().len())), "{}", entry.name);
    }
}
