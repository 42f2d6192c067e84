//! The illustrated rules.

use super::support::{built_in, game, load};
use crate::draw::endings;
use crate::files::{Shelf, Workspace};
use crate::rules::{Game, Passage};
use crate::solve::Clock;

fn part(game: &Game, heading: &str) -> Vec<Passage> {
    game.rule_sheet().0.into_iter().find(|part| part.0 == heading).map(|part| part.1).unwrap_or_default()
}

#[test]
fn each_shipped_move_has_a_diagram_that_the_generator_agrees_with() {
    let workspace = Workspace::built_in_only();
    for entry in [Shelf::Variants, Shelf::Puzzles].into_iter().flat_map(|shelf| workspace.list(shelf)) {
        let game = built_in(&entry.name).game;
        let ways: Vec<_> = part(&game, "Moves").into_iter().filter(|passage| passage.text.contains(" may ")).collect();
        assert!(!ways.is_empty(), "{}", entry.name);
        for Passage { text, example } in ways {
            let example = example.unwrap_or_else(|| panic!("{}: {text}", entry.name));
            let is_legal_for = |mover, path: &Vec<_>| {
                let piece = example.position.at(path[0]).unwrap();
                let moves = game.moves_of(&example.position, path[0], piece, mover).unwrap();
                moves.iter().any(|legal| legal.path().last() == path.last())
            };
            for path in example.paths.iter().filter(|path| path.len() > 1) {
                assert!(game.variant.all_players().any(|mover| is_legal_for(mover, path)), "{}: {text}", entry.name);
            }
        }
    }
}

#[test]
fn each_shipped_game_has_a_diagram_of_its_goal() {
    let variants = Workspace::built_in_only().list(Shelf::Variants);
    for name in variants.iter().map(|entry| &*entry.name).chain(["huddle", "peg-triangle"]) {
        let game = built_in(name).game;
        let has_own = part(&game, "Goal").iter().any(|passage| passage.example.is_some());
        assert!(has_own || !endings(&game, &Clock::counting(5000, 1.0)).unwrap().is_empty(), "{name}");
    }
}

#[test]
fn a_rule_without_room_has_its_sentence_alone() {
    let game = game("board: {lattice: square, size: [2, 1]}\npieces: men\nstart: W.\ngoal: .W");
    let drawn: Vec<_> = part(&game, "Moves").iter().map(|passage| passage.example.is_some()).collect();
    assert_eq!(drawn, [true, false]);
}

#[test]
fn assumptions_are_inherited_and_leave_stored_searches_valid() {
    let [with, without] =
        ["", "assumptions: none"].map(|line| load(&format!("variant:\n  extends: transfuge\n  {line}")).unwrap());
    assert_eq!((part(&with.game, "What we assumed").len(), part(&without.game, "What we assumed").len()), (4, 0));
    assert_eq!(with.fingerprint_of_rules(), without.fingerprint_of_rules());
    assert!(load("extends: transfuge\nassumptions: [{a: b}]").is_err_and(|error| error.place.is_some()));
}
