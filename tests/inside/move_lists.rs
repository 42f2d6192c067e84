//! Lists of moves as people write them.

use proptest::prelude::*;

use super::support::{after, built_in, seeded};
use rules::{Board, Move, Playthrough, Random, Refusal, Variant, split_moves};

const GAMES: [&str; 8] =
    ["peg-english", "peg-triangle", "english-draughts", "halma", "bagh-chal", "dodgem", "camelot", "konane-opening"];

fn one_of<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn spelled(variant: &Variant, played: &Move, uses_numbers: bool, random: &mut Random) -> String {
    let board: &Board = &variant.board;
    let notation = played.notation(variant);
    if played.hops() == 0 || notation.contains([':', '/']) {
        return notation;
    }
    let name = |&cell: &_| board.second_name(cell).filter(|_| uses_numbers).unwrap_or(board.name(cell));
    let names: Vec<_> = played.path().iter().map(name).collect();
    let bare = if uses_numbers { "-" } else { "" };
    let text = names.join(one_of(random, &["-", "x", ":", " - ", "–", " -> ", "→", " to ", " x ", bare]));
    if random.below(4) == 0 { text.to_uppercase() } else { text }
}

proptest! {
    #![proptest_config(seeded(300, 0.0))]

    #[test]
    fn a_game_reads_back_the_same_in_any_spelling(seed: u64, place in 0..GAMES.len(), uses_numbers: bool) {
        let (game, random) = (built_in(GAMES[place]).game, &mut Random::new(seed));
        let mut playthrough = Playthrough::new(game.clone()).unwrap();
        let numbering = one_of(random, &["", "N. ", "N.", "N) ", "N: ", "N... ", "- ", "* ", "• "]);
        let is_bulleted = !numbering.is_empty() && !numbering.contains('N');
        let separator = if is_bulleted { "\n" } else { one_of(random, &[" ", ", ", ";", "\r\n"]) };
        let mut text = String::from(one_of(random, &["", "\u{feff}", "[Event \"a1-b2 (1-0)\"]\n\n"]));
        for number in 1..=12 {
            let Some(played) = random.pick(playthrough.legal()).cloned() else { break };
            text += &numbering.replace('N', &number.to_string());
            text += &spelled(&game.variant, &played, uses_numbers, random);
            text += one_of(random, &["", "", "!", "!?", " {not a1-b2}", " $2", " (3. a1-b2 (3... c1-d2))"]);
            text += separator;
            playthrough.play(&played).unwrap();
        }
        text += one_of(random, &["", "1-0", "1/2-1/2", "*"]);
        prop_assert_eq!(after(&game, &text).notation(), playthrough.notation(), "{}", text);
    }
}

#[test]
fn brackets_and_full_stops_are_punctuation() {
    let board = &built_in("peg-triangle").game.variant.board;
    assert_eq!(split_moves(board, "(4-1, 6 to 4) [1 → 6.]"), ["4-1", "6-4", "1-6"]);
    assert_eq!(split_moves(board, "(@a1 ,@b1 2.*@c1"), ["(@a1", ",@b1", "*@c1"]);
}

#[test]
fn text_that_reads_two_ways_is_refused_with_both() {
    let start = after(&built_in("english-draughts").game, "");
    assert!(matches!(start.read("1115"), Err(Refusal::Ambiguous(readings)) if readings.len() == 2));
}

#[test]
fn what_would_be_misread_is_refused_with_its_line() {
    let game = built_in("international-draughts").game;
    for (text, line, words) in [
        ("[Event \"A\"]\n[SetUp \"1\"]\n[FEN \"W:W32:B19.\"]\n1. 32-28 19-23", 2, "set-up"),
        ("[Event \"A\"] [fen \"W:W28:B23\" ]\n*", 1, "set-up"),
        ("1. 32-28\n/FEN \"W:W28:B23\"/", 2, "set-up"),
        ("[Event \"A\"]\n1. 32-28 19-23 *\n\n[Event \"B\"]\n1. 31-27 *", 4, "second game"),
        ("[Event \"A\"]\n[Event \"B\"]\n1. 31-27 *", 2, "second game"),
        ("1. 32-28 19-23\n[White \"B\"]", 2, "second game"),
        ("32-28 19-23 2-0\n31-27", 2, "second game"),
        ("1. 32-28 17-21\n\n1. 31-27 20-24", 3, "second game"),
        ("1. 32-28 {never\nclosed 19-23", 1, "`{` is never closed"),
        ("1. 32-28 19-23\n(2. 31-27", 2, "`(` is never closed"),
        ("32-28 17-21\n(31-27) 33-29", 2, "side line"),
    ] {
        let error = game.read_move_list(text).unwrap_err();
        assert!(error.line == line && error.to_string().contains(words), "{text}: {}: {error}", error.line);
    }
}

#[test]
fn one_game_is_read_as_it_is_published() {
    let game = built_in("international-draughts").game;
    for (text, moves) in [
        ("1. 32-28 19-23 ( {also :) good} 1... 18-23 (1... 17-22) ) 2. 28x19 *", "32-28 19-23 28x19"),
        ("[Event \"The \"Open\"\"] [SetUp \"0\"] 1. 32-28 {see\n[FEN \"W:W1:B2\"]\n# 1} 2-0 {resigns}", "32-28"),
        ("01. 37-32 07-12 02. 18x 7", "37-32 7-12 18x7"),
        ("1. 32-28 1... 19-23\n1. 28x19", "32-28 19-23 28x19"),
        ("1. (32-28 19-23) 2. (28x19)", "32-28 19-23 28x19"),
    ] {
        assert_eq!(game.read_move_list(text).map(|moves| moves.join(" ")).as_deref(), Ok(moves), "{text}");
    }
    assert_eq!(built_in("peg-triangle").game.read_move_list("4-1 (6-4, 1-6)").unwrap().len(), 3);
}
