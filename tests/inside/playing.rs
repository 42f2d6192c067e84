//! What the window shows of a game as it is played.

#[cfg(unix)]
use egui_kittest::kittest::Queryable;

use super::desk::Rig;
use super::harness::{Window, plies};
use super::support::{Scratch, case_text};
use desk::{Command, GameCommand, Occupant, Pairing, Topic, View};
use files::Location;
use lab::{Aim, Prospect};
use rules::{MoveTree, Player};

/// Each side is two steps from winning.
const DASH: (&str, &str) = (
    "variants/dash.yaml",
    "board: {lattice: square, size: [4, 4]}\nplayers: [white, black]\npieces: men\n\
     start: {cells: {W: [a2], B: [d3]}}\ngoal: {cells: {W: [a4], B: [d1]}}\n",
);

fn among_people(files: &[(&str, &str)], name: &'static str) -> Rig {
    let rig = Rig::new(files, name);
    rig.run(|desk| (1..6).for_each(|seat| desk.obey(Command::Seat(Player::new(seat), Occupant::Person))));
    rig
}

fn main_line(view: &View) -> String {
    let tree = &view.table.as_ref().unwrap().tree;
    tree.line_from(MoveTree::ROOT).skip(1).map(|node| tree.text(node)).collect::<Vec<_>>().join(" ")
}

fn summary(rig: &Rig, name: &str) -> String {
    let location = Location::Disk(rig.scratch.path(name));
    rig.until(|view| view.cards.contains_key(&location)).cards[&location].summary.clone()
}

#[test]
fn the_line_that_is_played_on_is_the_game() {
    let rig = among_people(&[DASH], "dash");
    let play_from_start = |moves: &'static str| {
        main_line(&rig.run(move |desk| {
            desk.obey(GameCommand::Restart);
            desk.obey(GameCommand::PlayText(moves.into()));
        }))
    };
    play_from_start("a2-b2 d3-c3");
    assert_eq!(play_from_start("a2-a3"), "a2-a3");
    assert_eq!(play_from_start("a2-a3 d3-d2 a3-a4"), "a2-a3 d3-d2 a3-a4");
    assert_eq!(play_from_start("a2-a1"), "a2-a3 d3-d2 a3-a4", "a try leaves a finished game alone");
    assert_eq!(play_from_start("a2-a1 d3-d2 a1-a2 d2-d1"), "a2-a1 d3-d2 a1-a2 d2-d1");
    rig.send(Command::NewGame { swaps_sides: false });
    assert!(summary(&rig, ".store/games/dash-game.yaml").ends_with("4 moves · black won"));
}

#[test]
fn a_record_is_listed_by_its_game_and_keeps_it_while_moves_are_tried() {
    let stored = "record: dash\nlines: [{moves: a2-b2}, {from: {line: 1, move: 0}, moves: a2-a3 d3-d2 a3-a4}]\n\
                  current: {line: 2, move: 3}";
    let study = "record: dash\nlines: [{moves: a2-a3 d3-d2}]\ncurrent: {line: 1, move: 0}";
    let rig = Rig::new(&[DASH, ("records/stored.yaml", stored), ("records/study.yaml", study)], "study");
    assert!(summary(&rig, "records/stored.yaml").ends_with("3 moves · white won"));
    assert_eq!(main_line(&rig.send(GameCommand::PlayText("a2-b2".into()))), "a2-a3 d3-d2");
}

#[test]
fn the_game_waits_for_a_match_with_a_word_and_then_goes_on() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "transfuge");
    window.0.state().desk().run(|desk| {
        desk.obey(Command::Seat(Player::new(0), Occupant::Bot("greedy".parse().unwrap())));
        desk.obey(Command::StartMatch { pairing: Pairing::SeatedBots, games: 10_000, move_time: 1.0 });
    });
    window.until(|view| view.is_match_running);
    assert!(window.moves().is_empty() && window.shows("goes on after the match"));
    window.0.state().desk().send(Command::StopMatch);
    window.until(|view| !main_line(view).is_empty());
    window.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::P);
    window.until(|view| view.mode.is_paused());
    assert!(window.shows("The bots are paused."));
}

#[test]
fn every_reply_since_ones_own_move_is_traced() {
    for (name, players) in [("chinese-checkers-6", 6), ("transfuge", 2)] {
        let rig = among_people(&[], name);
        for _ in 0..2 * players {
            let table = rig.desk.view().table.clone().unwrap();
            rig.send(GameCommand::PlayText(table.legal[0].notation(&table.game.variant)));
        }
        let movers: Vec<_> =
            rig.desk.view().table.as_ref().unwrap().replies.iter().map(|(mover, _)| mover.index()).collect();
        assert_eq!(movers, Vec::from_iter(1..players));
    }
}

#[test]
fn a_refusal_shows_the_names_of_the_cells() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "transfuge");
    window.click(&["a1"]);
    assert!(!window.paints("f5"));
    window.click(&["f5"]);
    assert!(window.shows("from a1 to f5") && window.paints("f5"));
    window.click(&["b1"]);
    assert!(!window.paints("f5"));
}

#[test]
fn moves_are_listed_refused_and_saved_in_the_naming_that_they_were_typed_in() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "english-draughts");
    let enter = |window: &mut Window, moves: &'static str| {
        window.0.state().desk().send(GameCommand::PlayText(moves.into()));
        window.settle();
    };
    window.0.state().desk().send(Command::Seat(Player::new(1), Occupant::Person));
    enter(&mut window, "1. 11-15 22-18 2. 9-13");
    assert!(window.shows("1. 11-15") && window.shows("9-13: you must capture, with 15") && window.paints("15"));
    window.click(&["File", "Save"]);

    let mut window = Window::open(&scratch, "english-draughts-game");
    assert!(window.shows("2. 22-18"));
    let own = window.moves();
    window.click(&["First move"]);
    window.0.state().desk().send(GameCommand::PlayText(own[0].clone()));
    let table = window.until(|_| true).table.clone().unwrap();
    assert!(table.tree.children(MoveTree::ROOT).len() == 1 && !window.shows("11-15"));
}

#[test]
fn hops_that_are_clicked_one_by_one_count_as_the_rules_count_them() {
    let row = |pieces, rest| format!("variant: {{board: {{lattice: square, size: [7, 1]}}, pieces: {pieces}}}\n{rest}");
    let pegs = "start: oo.o.o.\ngoal: {pieces_left: 1}\n";
    for (puzzle, clicks, moves) in [
        (row("pegs", pegs), ["a1", "c1", "c1", "e1", "e1", "g1"], "a1-c1-e1-g1"),
        (row("pegs", &format!("{pegs}count: hops")), ["a1", "c1", "c1", "e1", "e1", "g1"], "a1-c1 c1-e1 e1-g1"),
        (row("men", "start: W.W....\ngoal: .....WW"), ["a1", "b1", "b1", "d1", "d1", "e1"], "a1-b1 b1-d1 d1-e1"),
    ] {
        let scratch = Scratch::new(&[("puzzles/row.yaml", &puzzle)]);
        let mut window = Window::open(&scratch, "row");
        window.click(&clicks);
        let view = window.until(|_| true);
        assert_eq!(main_line(&view), moves);
        assert_eq!(view.table.as_ref().unwrap().tree.children(MoveTree::ROOT).len(), 1);
    }
}

#[test]
fn par_is_not_lost_in_the_middle_of_a_chain() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "book/pegs-01");
    window.click(&["a1", "a3", "Am I on par?"]);
    window.until(|view| view.table.as_ref().unwrap().par_check == Some((Aim::Par(1), Prospect::Reachable)));
    window.click(&["Hint"]);
    window.until(|view| view.table.as_ref().unwrap().hint.is_some());
    assert!(window.shows("Try a3-c3. It goes on with your last move"));
}

#[test]
fn a_blockade_is_told_and_each_way_on_ends_it() {
    let scratch = Scratch::new(&[("records/blocked.yaml", &case_text("faults/blocked-game"))]);
    let choose = |way: &str| {
        let mut window = Window::open(&scratch, "blocked");
        assert!(
            window.shows("The goal of light is blocked") && window.shows("Dark would have to move the ringed piece")
        );
        window.click(&[way]);
        let view = window.until(|_| true);
        assert!(view.problems.is_empty(), "{:?}", view.problems);
        (view.table.clone().unwrap(), window)
    };
    let (table, window) = choose("Count blocked cells as filled");
    assert!(table.illegal.is_empty() && window.shows("Light won") && !window.shows("is blocked"));

    let (table, mut window) = choose("Allow 10 moves to leave home");
    assert_eq!(table.game.variant.options.leave_home_by, Some(table.tree.ply(table.current).div_ceil(2) + 10));
    assert!(table.outcome.is_none() && !window.shows("Allow 10 moves"));
    window.0.state().desk().run(|desk| {
        (0..2).for_each(|seat| desk.obey(Command::Seat(Player::new(seat), Occupant::Bot("greedy".parse().unwrap()))));
    });
    window.until(|view| view.table.as_ref().unwrap().outcome.as_ref().is_some_and(|outcome| outcome.winner.is_some()));

    assert!(choose("Stop, and rematch").0.tree.is_empty());
    assert!(!scratch.path("variants").exists(), "no variant's file changes");
}

#[test]
fn a_hop_after_which_a_script_fails_leaves_the_hops_before_it() {
    let puzzle = "variant: {board: {lattice: square, size: [6, 1]}, pieces: men}\nstart: WW.W..\ngoal: {script: frail}";
    let goal = "return {reached = function(position) assert(not position:at('e1'), 'too far') return false end}";
    let rig = Rig::new(&[("puzzles/test.yaml", puzzle), ("scripts/goals/frail.lua", goal)], "test");
    let hop = |text: &str| {
        let serial = rig.desk.view().table.as_ref().unwrap().serial;
        rig.send(GameCommand::PlayAt { serial, text: text.into() })
    };
    hop("a1-c1");
    assert!(hop("c1-e1").problems[&Topic::Playing].message.contains("too far"));
    assert_eq!(main_line(&hop("b1-a1")), "a1-c1 b1-a1");
}

#[cfg(unix)]
#[test]
fn an_outside_engine_is_seated_by_choice_and_never_by_a_record() {
    let engine = "touch \"$0.ran\"\nwhile read -r word _; do case $word in\n\
                  ugi) echo ugiok ;; isready) echo readyok ;; go) echo bestmove h7-h6 ;; esac; done";
    let scratch = Scratch::new(&[("engine.sh", engine)]);
    let command = format!("sh '{}'", scratch.path("engine.sh").display());
    scratch.write(
        "records/game.yaml",
        format!("record: breakthrough\nseats: [person, \"ugi:{command}\"]\nlines: [{{moves: a2-a3}}]"),
    );
    let mut window = Window::open(&scratch, "game");
    assert_eq!(window.until(|_| true).seats, [Occupant::Person, Occupant::Person]);
    window.click(&["Who plays black"]);
    window.0.get_by_label("Another program").scroll_to_me();
    (0..5).for_each(|_| window.settle());
    window.click(&["Another program"]);
    window.type_into("The engine's command", &command);
    assert!(!scratch.path("engine.sh.ran").exists());
    window.click(&["Seat it"]);
    window.until(|view| matches!(view.seats[1], Occupant::Outside(_)));
    window.0.state().desk().send(GameCommand::StepBot);
    window.until(plies(2));
    assert_eq!(window.moves(), ["a2-a3", "h7-h6"]);
}
