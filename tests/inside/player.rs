//! The window as a player uses it: a game through to its review, and a chapter through to its tick.

use egui::Key;
use egui_kittest::kittest::{NodeT, Queryable};

use super::harness::{Window, plies};
use super::support::{Scratch, eventually, in_project};
use desk::{Attempt, Occupant, View};
use lab::Prospect;
use rules::MoveTree;

const SMALL: [f32; 2] = [800.0, 500.0];
const USUAL: [f32; 2] = [1240.0, 800.0];

/// Each side is one step from winning.
const SPRINT: &str = "name: Sprint\nboard: {lattice: square, size: [4, 4]}\nplayers: [white, black]\npieces: men\n\
                      start: {cells: {W: [a3], B: [d2]}}\ngoal: {cells: {W: [a4], B: [d1]}}\n";

fn level(level: u8) -> Occupant {
    Occupant::Bot(format!("level:level={level}").parse().unwrap())
}

fn attempt(is_wanted: fn(Attempt) -> bool) -> impl Fn(&View) -> bool {
    move |view| view.retry.as_ref().is_some_and(|retry| is_wanted(retry.attempt))
}

fn first_moves(view: &View) -> Vec<&str> {
    let tree = &view.table.as_ref().unwrap().tree;
    tree.children(MoveTree::ROOT).iter().map(|&node| tree.text(node)).collect()
}

fn prospect(window: &mut Window) -> Prospect {
    let of = |view: &View| view.table.as_ref().unwrap().par_check.map(|(_, prospect)| prospect);
    of(&window.until(|view| of(view).is_some_and(|prospect| prospect != Prospect::BeingChecked))).unwrap()
}

fn close(scratch: &Scratch, mut window: Window) {
    assert!(window.ask_to_close().may_close());
    drop(window);
    let lock = scratch.path(".store/unsaved/run-1.lock");
    assert!(eventually(|| std::fs::File::open(&lock).map_or(true, |file| file.try_lock().is_ok())));
}

#[test]
fn a_first_start_is_against_a_middle_level_and_later_ones_go_on() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::start(&scratch, None, USUAL);
    let view = window.until(|_| true);
    assert_eq!(
        (&*view.table.as_ref().unwrap().game.name, &view.seats[..]),
        ("Le transfuge", &[Occupant::Person, level(3)][..])
    );
    assert!(window.shows("You play light. Click a piece") && !window.shows("Hide the console"));
    window.click(&["Who plays dark", "Level 2", "a1", "b3"]);
    window.until(plies(2));
    assert!(!window.shows("Hide the console"), "a bot's move is no news");
    window.click(&["Le transfuge, mini", "a1", "b3"]);
    assert_eq!(window.until(plies(2)).seats[1], level(2));
    let moves = window.moves();
    close(&scratch, window);

    let mut window = Window::start(&scratch, None, USUAL);
    let view = window.until(plies(2));
    assert!(view.recoverable.is_empty() && view.problems.is_empty());
    assert_eq!(
        (view.location.as_ref().unwrap().stem(), window.moves(), &view.seats[1]),
        ("transfuge-mini".into(), moves, &level(2))
    );
    window.click(&["Saved games"]);
    window.0.run_steps(20);
    window.click(&["Le transfuge: You - Level 2"]);
    assert_eq!(
        (&*window.until(plies(2)).table.as_ref().unwrap().game.name, &*window.moves()[0]),
        ("Le transfuge", "a1-b3")
    );
    let written: Vec<_> = scratch.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(written, [".store"]);
}

#[test]
fn a_lost_game_is_reviewed_retried_and_played_again() {
    let scratch = Scratch::new(&[("variants/sprint.yaml", SPRINT)]);
    let mut window = Window::start(&scratch, Some("sprint"), SMALL);
    window.click(&["a3", "b3"]);
    window.until(plies(2));
    assert!(window.shows("Level 3 won") && window.shows("Black won by reaching the goal"));

    window.click(&["Review"]);
    let view = window.until(|view| view.review.is_some() && !view.is_reviewing);
    let (review, table) = (view.review.as_ref().unwrap(), view.table.as_ref().unwrap());
    let white = table.game.variant.player("white").unwrap();
    let chances: Vec<_> = review.chances(&table.game).iter().map(|chances| chances.of(white)).collect();
    assert_eq!(chances, [Some(1.0), Some(0.0), Some(0.0)]);
    assert_eq!(first_moves(&view), ["a3-b3", "a3-a4"]);
    assert!(window.shows("1. a3-b3 ??") && window.shows("1 blunder") && window.shows("The chance through the game"));

    window.click(&["Retry the mistakes"]);
    assert!(window.moves().is_empty() && window.shows("Find a better move") && !window.shows("a3-a4"));
    window.0.key_press(Key::ArrowRight);
    assert!(window.moves().is_empty() && window.shows("Find a better move"));
    window.click(&["a3", "a2"]);
    assert!(!window.until(attempt(|attempt| attempt == Attempt::Poor(1.0))).is_thinking);
    window.click(&["Try again", "a3", "a4"]);
    let view = window.until(attempt(|attempt| attempt == Attempt::Best));
    assert_eq!(first_moves(&view), ["a3-b3", "a3-a4"], "the poor attempt is gone");

    window.click(&["Close the review"]);
    window.0.key_press(Key::End);
    assert!(window.moves() == ["a3-b3", "d2-d1"] && window.shows("Level 3 won"));

    // A new game in the middle of a retry.
    window.click(&["Review", "Retry the mistakes", "a3", "a2"]);
    window.until(attempt(|attempt| attempt == Attempt::Poor(1.0)));
    window.click(&["Game", "New game, sides swapped"]);
    let view = window.until(plies(1));
    assert_eq!((&view.seats[..], view.review.is_none()), (&[level(3), Occupant::Person][..], true));
    let kept = scratch.read(".store/games/sprint-game.yaml");
    assert!(kept.contains("a3-b3 d2-d1") && kept.contains("Blunder"), "{kept}");
}

#[test]
fn a_review_judges_every_move_of_a_real_game() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::start(&scratch, Some("transfuge-mini"), USUAL);
    window.click(&["Who plays light", "Level 1"]);
    let table = window.until(|view| view.table.as_ref().unwrap().outcome.is_some()).table.clone().unwrap();
    window.click(&["Review"]);
    let review = window.until(|view| view.review.is_some() && !view.is_reviewing).review.clone().unwrap();
    assert_eq!(review.chances(&table.game).len(), table.tree.ply(table.current) + 1);
}

#[test]
fn a_chapter_is_played_through_to_its_tick() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::start(&scratch, None, SMALL);
    window.click(&["Library", "Puzzles", "Le transfuge, no. 1"]);
    for number in 1..=10 {
        assert!(window.shows(&format!("First hops: {number} of 10")));
        while !window.until(|_| true).table.as_ref().unwrap().is_solved {
            window.click(&["Hint"]);
            let table = window.until(|view| view.table.as_ref().unwrap().hint.is_some()).table.clone().unwrap();
            assert!(window.shows("You are still on par."));
            let (from, to) = table.hint.unwrap().ends().unwrap();
            window.click(&[from, to].map(|cell| table.game.variant.board.name(cell)));
        }
        assert!(window.shows("That is par."));
        window.click(&["Next"]);
    }
    assert!(window.shows("First pegs: 1 of 12"));
    close(&scratch, window);
    assert!(!scratch.path(".store/games").exists(), "solved puzzles leave only their solutions");

    let mut window = Window::start(&scratch, None, USUAL);
    window.until(|view| view.cards.values().filter(|card| card.best.is_some()).count() == 10);
    assert!(window.shows("First pegs: 1 of 12") && window.shows("First hops   10/10"));
    assert_eq!(window.0.get_by_label("Le transfuge, no. 1").accesskit_node().value().as_deref(), Some("solved on par"));
}

#[test]
fn a_puzzle_says_whether_par_holds_and_goes_back_to_where_it_was_lost() {
    let puzzle =
        "variant: {board: {lattice: square, size: [7, 1]}, pieces: men}\nstart: W......\ngoal: ....W..\npar: 4";
    let scratch = Scratch::new(&[("puzzles/walk.yaml", puzzle)]);
    let mut window = Window::start(&scratch, Some("walk"), USUAL);
    window.click(&["a1", "b1", "b1", "c1", "Am I on par?"]);
    assert!(prospect(&mut window) == Prospect::Reachable && window.shows("Still on par."));
    window.click(&["c1", "b1", "b1", "c1", "c1", "d1", "Am I on par?"]);
    prospect(&mut window);
    assert!(window.shows("Par was lost at move 3."));
    window.click(&["Can it be solved?"]);
    assert_eq!(prospect(&mut window), Prospect::Reachable);
    window.click(&["d1", "e1"]);
    assert!(window.shows("That is 2 over par."));
    window.click(&["Where was par lost?"]);
    prospect(&mut window);
    window.click(&["Go back there"]);
    assert_eq!(window.moves(), ["a1-b1", "b1-c1"]);

    let mut window = Window::start(&scratch, Some("conway-5"), USUAL);
    window.click(&["Can it be solved?"]);
    assert_eq!(prospect(&mut window), Prospect::NeverReachable);
}

#[test]
fn the_engine_s_view_follows_the_position_and_comes_to_rest() {
    let scratch = Scratch::new(&[("variants/sprint.yaml", SPRINT)]);
    let mut window = Window::start(&scratch, Some("sprint"), USUAL);
    assert!(!window.until(|_| true).is_analysing);
    window.click(&["Who plays black", "You", "Chance bar", "Best moves"]);
    window.until(|view| !view.analysis.lines.is_empty() && !view.is_analysing);
    assert!(window.shows("The chance that white will win: 100%") && window.shows("100%   a3-a4"));
    window.click(&["a3", "b3"]);
    window.until(|view| !view.analysis.lines.is_empty() && !view.is_analysing);
    assert!(
        window.shows("The chance that white will win: 0%") && window.shows("100%   d2-d1") && !window.shows("a3-a4")
    );
    window.click(&["Solve"]);
    assert!(window.until(|_| true).analysis.lines.is_empty());
    // It fails if the window keeps asking to be drawn.
    window.0.run();
}

#[test]
fn the_rules_stand_beside_the_board_with_diagrams() {
    let scratch = Scratch::new(&[]);
    for size in [SMALL, USUAL] {
        let mut window = Window::start(&scratch, Some("transfuge"), size);
        window.click(&["Rules"]);
        window.until(|view| view.rule_sheet.is_some());
        assert!(window.shows("What we assumed") && window.shows("nine rows"));
        let diagrams: Vec<_> = window.0.get_all_by_label_contains("a diagram").map(|node| node.rect()).collect();
        let board = window.0.get_by_label("a1").rect();
        assert!(diagrams.len() == 3 && diagrams.iter().all(|diagram| diagram.right() < board.left()));
    }
}

#[test]
fn the_pointer_on_a_written_move_draws_it_and_names_the_cells() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::start(&scratch, Some("guarini"), USUAL);
    window.click(&["a1", "b3"]);
    assert!(!window.paints("c3"));
    window.0.get_by_label("1. a1-b3").hover();
    window.settle();
    assert!(window.paints("c3"));
    window.click(&["c1", "a2"]);
    window.0.get_by_label("1. a1-b3").hover();
    window.0.run_steps(4);
    let table = window.until(|view| view.table.as_ref().unwrap().preview.is_some()).table.clone().unwrap();
    assert_eq!(table.preview.unwrap().1, table.game.start);
}

#[test]
fn a_file_is_duplicated_renamed_and_deleted_by_mouse() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::start(&scratch, Some("transfuge-mini"), USUAL);
    window.click(&["More for Le transfuge, mini", "Duplicate"]);
    window.0.run_steps(20);
    window.click(&["More for Le transfuge, mini (copy)", "Rename..."]);
    window.0.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.0.get_by_label("New name").type_text("Tiny race");
    window.settle();
    window.click(&["Rename"]);
    assert_eq!(window.until(|_| true).table.as_ref().unwrap().game.name, "Tiny race");
    window.click(&["More for Tiny race", "Move to the bin"]);
    assert!(scratch.read(".bin/files/tiny-race.yaml").contains("name: Tiny race"));
    assert_eq!(scratch.path("variants").read_dir().unwrap().count(), 0);
    assert!(window.until(|view| view.problems.is_empty()).table.is_some() && !window.shows("Your games"));
}

#[test]
fn a_puzzle_that_was_left_goes_on_in_the_next_run_and_earns_its_tick() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::start(&scratch, Some("book/pegs-01"), USUAL);
    window.click(&["a1", "a3", "Games", "Le transfuge, mini"]);
    close(&scratch, window);
    let mut window = Window::start(&scratch, Some("book/pegs-01"), USUAL);
    window.click(&["a3", "c3"]);
    assert!(window.moves() == ["a1-a3-c3"] && window.shows("That is par."));
    assert_eq!(window.until(|_| true).table.as_ref().unwrap().best, Some(1));
}

#[test]
fn the_console_opens_when_a_script_prints() {
    let code = "return {choose = function(position) print('hello') return position:moves()[1] end}";
    let scratch = Scratch::new(&[("scripts/bots/talker.lua", code)]);
    let mut window = Window::start(&scratch, Some("transfuge"), USUAL);
    window.click(&["Who plays dark", "talker", "a1", "b3"]);
    window.until(plies(2));
    assert!(window.shows("hello"));
    window.click(&["Hide the console"]);
    assert!(!window.shows("hello"));
}

#[test]
fn what_was_last_open_in_format_1_opens_again() {
    let last = std::fs::read_to_string(in_project("tests/format-1/last.json")).unwrap();
    let scratch = Scratch::new(&[(".store/last.json", &last)]);
    let view = Window::start(&scratch, None, USUAL).until(|_| true);
    assert_eq!(view.table.as_ref().unwrap().game.name, "Three a side on 4 x 4");
    assert_eq!(view.seats, [Occupant::Person, level(3)]);
}
