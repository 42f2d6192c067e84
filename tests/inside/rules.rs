//! Notation, refusals, and the rules that end a game.

use super::support::{after, built_in, game};
use rules::{Player, Playthrough, Reason, Refusal, RulesError, split_moves};

const DUEL: &str = "board: {lattice: square, size: [4, 2]}\nplayers: [white, black]\npieces: men\n\
                    start: [W..., ...B]\ngoal: {cells: {W: [c2], B: [b1]}}\n";

fn ending(rules: &str, moves: &str) -> Option<(Option<usize>, Reason)> {
    let outcome = after(&game(&format!("{DUEL}rules: {{{rules}}}")), moves).outcome()?;
    Some((outcome.winner.map(Player::index), outcome.reason))
}

#[test]
fn games_end_as_their_rules_say() {
    let shuffle = "a2-a1 d1-d2 a1-a2 d2-d1 ";
    assert_eq!(ending("", "a2-b2 d1-c1 b2-c2"), Some((Some(0), Reason::Goal)));
    assert_eq!(ending("equal_turns: yes", "a2-b2 d1-c1 b2-c2"), None);
    assert_eq!(ending("equal_turns: yes", "a2-b2 d1-c1 b2-c2 c1-b1"), Some((None, Reason::SharedWin)));
    assert_eq!(ending("equal_turns: yes", "a2-b2 d1-c1 b2-c2 c1-d1"), Some((Some(0), Reason::Goal)));
    assert_eq!(ending("", shuffle), None);
    assert_eq!(ending("", &shuffle.repeat(2)), Some((None, Reason::Repetition)));
    assert_eq!(ending("repetitions: 0", &shuffle.repeat(5)), None);
    assert_eq!(ending("max_plies: 4", shuffle), Some((None, Reason::TooLong)));
    assert_eq!(ending("leave_home_by: 2", "a2-a1 d1-d2 a1-a2"), Some((Some(1), Reason::StayedHome)));
    assert_eq!(ending("leave_home_by: 3", shuffle), None);
}

#[test]
fn draws_never_end_a_puzzle() {
    let puzzle = game(&format!("{DUEL}rules: {{max_plies: 2, leave_home_by: 1}}")).as_puzzle();
    assert_eq!(after(&puzzle, &"a2-a1 d1-d2 a1-a2 d2-d1 ".repeat(4)).outcome(), None);
}

#[test]
fn a_stuck_player_passes_or_loses() {
    let blocked = "board: {lattice: square, size: [4, 1]}\nplayers: [white, black]\npieces: men\nmoves: [{step: all}]\nstart: W.B.\ngoal: ...W\n";
    let stuck = after(&game(blocked), "a1-b1 c1-d1 b1-c1");
    assert_eq!(stuck.legal().iter().map(|legal| legal.hops()).collect::<Vec<_>>(), [0]);
    assert_eq!(after(&game(blocked), "").read("pass"), Err(Refusal::NoPass));
    let lost = after(&game(&format!("{blocked}rules: {{stuck: loses}}")), "a1-b1 c1-d1 b1-c1");
    assert_eq!(
        lost.outcome().map(|outcome| (outcome.winner, outcome.reason)),
        Some((Some(Player::new(0)), Reason::Stuck))
    );
}

#[test]
fn pasted_move_lists_are_split() {
    let pasted = "\u{feff}1. A1–B3 1...f9 - e7,\r\n2.b1—c3;  3) PASS\u{a0}12-14.";
    assert_eq!(
        split_moves(&built_in("transfuge").game.variant.board, pasted),
        ["A1-B3", "f9-e7", "b1-c3", "PASS", "12-14"]
    );
}

#[test]
fn a_chain_may_be_given_by_its_ends_or_by_any_path() {
    let ladder = "variant: {board: square-8, pieces: men}\nstart: {cells: {W: [a1, b1, d1, b2, d2]}}\ngoal: {cells: {W: [h8]}}\n";
    for written in ["a1-e1", "A1-C1-E1", "a1-c3-e1"] {
        assert_eq!(after(&game(ladder), written).notation(), ["a1-c3-e1"]);
    }
    assert_eq!(after(&game(&format!("{ladder}count: hops")), "a1-c1-e1").notation(), ["a1-c1", "c1-e1"]);
}

#[test]
fn a_path_that_fits_two_moves_names_its_captures() {
    let ring = game(
        "variant:\n  board: {lattice: lines, cells: {p0: [0, 0], p1: [1, 0], p2: [1, 1], p3: [0, 1]}, lines: [[p0, p1, p2, p3, p0]]}\n  \
         pieces: pegs\n  moves: [{jump: all, capture: true, chain: false}]\nstart: oo.o\ngoal: {pieces_left: 1}",
    );
    let start = after(&ring, "");
    assert_eq!(
        start.legal().iter().map(|legal| legal.notation(&ring.variant)).collect::<Vec<_>>(),
        ["p0-p2:p1", "p0-p2:p3"]
    );
    assert!(matches!(start.read("p0-p2"), Err(Refusal::Ambiguous(_))));
    assert_eq!(after(&ring, "p0-p2:p3").position().symbols(&ring.variant), ".oo.");
}

#[test]
fn a_refusal_names_the_rule() {
    let refusal = |rules: &str, text: &str| {
        let game = game(&format!(
            "board: square-8\npieces: men\nstart: {{cells: {{W: [a1, b1, c1, a2], B: [a4, h8]}}}}\ngoal: {{cells: {{W: [c1, h1]}}}}\n{rules}"
        ));
        after(&game, "").read(text).unwrap_err().to_string()
    };
    let two = "players: [white, black]\n";
    for (rules, text, words) in [
        (two, "a1-d1", "`span`"),
        (two, "a1-b1", "not empty"),
        (two, "h8-h7", "belongs to black"),
        (two, "z9-a1", "no cell `z9`"),
        ("players: [{name: white, no_stop: [b2]}, black]", "a1-b2", "`no_stop`"),
        (&format!("{two}rules: {{leave_goal: no}}"), "c1-d1", "`leave_goal"),
        (&format!("{two}moves: [{{jump: all, over: own}}]"), "a1-a3-a5", "`over`"),
        (&format!("{two}moves: [{{jump: all, chain: false}}]"), "a1-a3-a5", "`chain`"),
        (&format!("{two}moves: [{{step: forward}}]"), "c1-d1", "direction"),
    ] {
        assert!(refusal(rules, text).contains(words), "{text}: {}", refusal(rules, text));
    }
}

#[test]
fn a_position_with_a_million_moves_is_refused() {
    let rows: Vec<_> = (0..9)
        .map(|y| (0..9).map(|x| if x % 2 + y % 2 > 0 || (x, y) == (4, 4) { 'o' } else { '.' }).collect::<String>())
        .collect();
    let text =
        format!("variant: {{board: square-9, pieces: pegs}}\nstart: [{}]\ngoal: {{pieces_left: 1}}", rows.join(", "));
    assert_eq!(Playthrough::new(game(&text)).err(), Some(RulesError::TooManyMoves));
}

#[test]
fn the_rules_are_told_in_english() {
    let told = |name| built_in(name).game.describe().into_iter().flat_map(|part| part.1).collect::<Vec<_>>().join(" ");
    assert!(
        told("transfuge-tournament").contains("over an unbroken line of pieces")
            && told("transfuge-tournament").contains("after 25 own moves")
    );
    assert!(told("konane").contains("of another colour") && told("konane").contains("cannot move loses"));
}

#[test]
fn what_a_bot_is_handed_does_not_grow_with_the_game() {
    let rules = "extends: transfuge\nrules: {repetitions: 0}";
    let long = after(&game(rules), &"a1-b3 f9-e7 b3-a1 e7-f9 ".repeat(100));
    let handed = long.onward();
    assert_eq!((handed.positions().count(), handed.plies(), handed.times_seen(long.position())), (1, 400, 101));
}
