//! The desk without a window: reloads with the real watcher, failing bots, and files in the editor.

use std::sync::Arc;

use super::support::{Scratch, case_text, eventually, in_project};
use desk::{Command, Desk, GameCommand, Handle, Occupant, Resolution, Topic, View};
use files::{Change, Location, Node};
use rules::{Lattice, Player};

const DARK: fn() -> Player = || Player::new(1);

pub struct Rig {
    pub scratch: Scratch,
    pub desk: Handle,
}

impl Rig {
    pub fn new(files: &[(&str, &str)], game: &'static str) -> Self {
        let scratch = Scratch::new(files);
        let rig = Self { desk: Handle::start(scratch.settings(), || {}), scratch };
        rig.run(|desk| {
            desk.obey(Command::SetPace { move_time: 0.05, tempo: 0.0 });
            desk.open_named(game);
        });
        rig
    }

    /// With `test.lua` in the second seat.
    fn against(code: &str) -> Self {
        let rig =
            Self::new(&[("scripts/bots/test.lua", code), ("scripts/lib/word.lua", "return 'first'")], "transfuge");
        rig.send(Command::Seat(DARK(), Occupant::Bot("test".parse().unwrap())));
        rig
    }

    pub fn send(&self, command: impl Into<Command>) -> Arc<View> {
        let command = command.into();
        self.run(|desk| desk.obey(command))
    }

    pub fn run(&self, task: impl FnOnce(&mut Desk) + Send + 'static) -> Arc<View> {
        self.desk.run(task);
        self.desk.flush(std::time::Duration::from_secs(60));
        self.desk.view()
    }

    #[track_caller]
    pub fn until(&self, holds: impl Fn(&View) -> bool) -> Arc<View> {
        assert!(
            eventually(|| holds(&self.desk.view())),
            "{:?} {:?}",
            self.desk.view().console.lines(),
            self.desk.view().problems
        );
        self.desk.view()
    }

    /// Plays the first legal move, and waits for the reply.
    #[track_caller]
    fn exchange(&self) -> Arc<View> {
        let table = self.desk.view().table.clone().unwrap();
        let (text, before) = (table.legal[0].notation(&table.game.variant), plies(&self.desk.view()));
        self.send(GameCommand::PlayText(text.clone()));
        self.until(|view| plies(view) == before + 2)
    }
}

fn plies(view: &View) -> usize {
    view.table.as_ref().map_or(0, |table| table.tree.ply(table.current))
}

fn printed(view: &View, words: &str) -> usize {
    view.console.lines().iter().filter(|line| line.contains(words)).count()
}

fn saying(words: &str) -> String {
    format!(
        "return {{choose = function(position, context)\n  context.memory.turns = (context.memory.turns or 0) + 1\n  \
         print({words}, context.memory.turns)\n  return position:moves()[context.memory.turns]\nend}}"
    )
}

#[test]
fn each_kind_of_save_is_one_reload_and_the_memory_survives() {
    let rig = Rig::against(&saying("'original'"));
    let (scratch, path) = (&rig.scratch, "scripts/bots/test.lua");
    assert_eq!(printed(&rig.exchange(), "original\t1"), 1);
    let saves: [(&str, &dyn Fn(String)); 3] = [
        ("in place", &|code| scratch.write(path, code)),
        ("by rename", &|code| {
            scratch.write("scripts/bots/.test.swap", code);
            std::fs::rename(scratch.path("scripts/bots/.test.swap"), scratch.path(path)).unwrap();
        }),
        ("by delete and create", &|code| {
            std::fs::remove_file(scratch.path(path)).unwrap();
            scratch.write(path, code);
        }),
    ];
    for (count, (how, save)) in (1..).zip(saves) {
        save(saying(&format!("'{how}'")));
        rig.until(|view| printed(view, "test.lua reloaded") >= count);
        let view = rig.exchange();
        assert_eq!((printed(&view, &format!("{how}\t{}", count + 1)), printed(&view, "reloaded")), (1, count));
    }
}

#[test]
fn a_required_module_reloads_its_bot() {
    let rig = Rig::against(&saying("(require 'word')"));
    rig.scratch.write("scripts/lib/word.lua", "return 'second'");
    rig.until(|view| printed(view, "reloaded") == 1);
    assert_eq!(printed(&rig.exchange(), "second"), 1);
}

#[test]
fn a_broken_save_leaves_the_last_good_bot_playing() {
    let rig = Rig::against(&saying("'good'"));
    rig.scratch.write("scripts/bots/test.lua", "local bot = {}\nfunction (");
    let view = rig.until(|view| view.problems.contains_key(&Topic::BotFile(DARK())));
    assert!(view.problems[&Topic::BotFile(DARK())].headline().contains("test.lua:2:"));
    let view = rig.exchange();
    assert_eq!((printed(&view, "good"), view.problems.len()), (1, 1));
    rig.scratch.write("scripts/bots/test.lua", saying("'mended'"));
    rig.until(|view| view.problems.is_empty());
}

#[test]
fn a_bot_that_fails_pauses_the_game_until_it_is_saved() {
    for fault in ["error('oops')", "(function() while true do end end)()"] {
        let rig = Rig::against(&saying(fault));
        rig.send(GameCommand::PlayText("a1-b3".into()));
        let view = rig.until(|view| view.problems.contains_key(&Topic::BotTurn(DARK())));
        assert_eq!((plies(&view), view.problems[&Topic::BotTurn(DARK())].place), (1, Some((3, 1))));
        rig.scratch.write("scripts/bots/test.lua", saying("'mended'"));
        assert_eq!(printed(&rig.until(|view| plies(view) == 2 && view.problems.is_empty()), "mended\t1"), 1);
    }
}

#[test]
fn a_thinking_bot_starts_again_with_the_new_code() {
    let rig = Rig::against(
        "return {choose = function(_, context) print('thinking') while context:time_left() > 0 do end end}",
    );
    rig.run(|desk| {
        desk.obey(Command::SetPace { move_time: 3600.0, tempo: 0.0 });
        desk.obey(GameCommand::PlayText("a1-b3".into()));
    });
    rig.until(|view| printed(view, "thinking") == 1);
    rig.scratch.write("scripts/bots/test.lua", saying("'quick'"));
    assert!(rig.until(|view| plies(view) == 2).problems.is_empty());
}

#[test]
fn moves_that_a_change_makes_illegal_are_kept_and_come_back() {
    let set = |moves: &str| format!("pieces: {{man: {{symbols: [W]}}}}\nmoves: [{moves}]");
    let puzzle = "variant: {board: square-8, pieces: mine}\nstart: {cells: {W: [a1, b1]}}\ngoal: opposite";
    let rig = Rig::new(
        &[("puzzles/test.yaml", puzzle), ("variants/pieces/mine.yaml", &set("{step: all}, {jump: all}"))],
        "test",
    );
    rig.send(GameCommand::PlayText("b1-b2 a1-c3 b2-c2".into()));
    rig.scratch.write("variants/pieces/mine.yaml", set("{step: all}"));
    assert_eq!(rig.until(|view| plies(view) == 1).table.as_ref().unwrap().illegal.len(), 2);
    rig.scratch.write("variants/pieces/mine.yaml", set("{step: up}"));
    assert_eq!(plies(&rig.until(|view| view.problems.contains_key(&Topic::Rules))), 1);
    rig.scratch.write("variants/pieces/mine.yaml", set("{step: all}, {jump: all}"));
    assert!(rig.until(|view| plies(view) == 3).table.as_ref().unwrap().illegal.is_empty());
}

#[test]
fn setups_goals_and_filters_reload() {
    let puzzle = "variant: {board: square-8, pieces: men, rules: {filter: {script: allow}}}\nstart: {script: place}\ngoal: {script: done}";
    let scripts = |cell: &str, allows: &str, is_done: bool| {
        [
            ("scripts/setups/place.lua", format!("return {{setup = function() return {{{cell} = 'W'}} end}}")),
            ("scripts/filters/allow.lua", format!("return {{allow = function(_, move) return {allows} end}}")),
            ("scripts/goals/done.lua", format!("return {{reached = function() return {is_done} end}}")),
        ]
    };
    let first = scripts("a1", "true", false);
    let files: Vec<_> =
        first.iter().map(|(name, code)| (*name, code.as_str())).chain([("puzzles/test.yaml", puzzle)]).collect();
    let rig = Rig::new(&files, "test");
    for ((name, code), moves) in scripts("d4", "move.to == 'd5'", true).into_iter().zip([8, 1, 0]) {
        rig.scratch.write(name, code);
        rig.until(|view| view.table.as_ref().unwrap().legal.len() == moves);
    }
}

#[test]
fn editing_a_built_in_file_makes_a_copy_that_the_game_follows() {
    let rig = Rig::new(&[], "transfuge-mini");
    let editor = rig.send(Command::ShowBot(DARK())).editor.clone().unwrap();
    assert!(editor.text.contains("context:search") && !rig.scratch.path("scripts").exists(), "looking writes nothing");
    rig.send(Command::EditFile(Location::BuiltIn("scripts/bots/level.lua".into())));
    assert_eq!(rig.scratch.read("scripts/bots/level.lua"), *editor.text);
    rig.scratch.write("scripts/bots/level.lua", saying("'the copy'"));
    rig.until(|view| view.editor.as_ref().unwrap().text.contains("the copy"));
    assert_eq!(printed(&rig.exchange(), "the copy"), 1);
    rig.send(Command::EditFile(Location::BuiltIn("variants/transfuge.yaml".into())));
    rig.scratch
        .write("variants/transfuge.yaml", rig.scratch.read("variants/transfuge.yaml") + "rules: {max_plies: 77}\n");
    rig.until(|view| view.table.as_ref().unwrap().game.variant.options.max_plies == 77);
}

#[test]
fn a_file_changed_outside_never_overwrites_edits_nor_is_overwritten() {
    let rig = Rig::new(&[("variants/test.yaml", "extends: halma\r\n")], "test");
    let revision = rig.desk.view().editor.as_ref().unwrap().revision;
    rig.send(Command::Type { revision, text: "extends: halma\nname: Mine\n".into() });
    rig.scratch.write("variants/test.yaml", "extends: halma\r\nname: Theirs\r\n");
    assert!(
        rig.until(|view| view.editor.as_ref().unwrap().has_conflict).editor.as_ref().unwrap().text.contains("Mine")
    );
    rig.send(Command::SaveText(None));
    assert!(rig.scratch.read("variants/test.yaml").contains("Theirs"));
    rig.send(Command::KeepEdits);
    assert!(rig.send(Command::SaveText(None)).unsaved.is_empty());
    assert_eq!(rig.scratch.read("variants/test.yaml"), "extends: halma\r\nname: Mine\r\n");
}

#[test]
fn every_design_change_leaves_a_file_that_loads() {
    for name in ["transfuge-mini", "halma", "past-a-standing-army", "army-square4-8way", "peg-triangle"] {
        let rig = Rig::new(&[], name);
        let original = rig.desk.view().editor.as_ref().unwrap().text.clone();
        let board = rig.desk.view().table.as_ref().unwrap().game.variant.board.clone();
        let same_cells = board.cells().map(|cell| (board.place(cell).unwrap(), Some(cell))).collect();
        let rule =
            |path: &[&str], word| Change::Rule(path.iter().map(ToString::to_string).collect(), Some(Node::word(word)));
        let changes = [
            rule(&["moves", "0", "only"], "all"),
            rule(&["rules", "max_plies"], "50"),
            rule(&["players", "0", "color"], "gold"),
            Change::Reshape(
                if board.lattice() == Lattice::Diamond { Lattice::Hex } else { board.lattice() },
                same_cells,
            ),
            Change::AddKind,
            Change::AddPlayer,
            Change::RemoveLastPlayer,
            Change::RemoveKind(0),
            Change::UsePieces("marbles".into()),
        ];
        let count = changes.len() - if name == "peg-triangle" { 2 } else { 0 };
        for (place, change) in changes.into_iter().take(count).enumerate() {
            let view = rig.send(Command::Design(vec![change]));
            assert!(
                view.problems.is_empty(),
                "{name}, change {place}: {:?}\n{}",
                view.problems,
                view.editor.as_ref().unwrap().text
            );
        }
        assert_eq!(
            rig.run(move |desk| (0..count).for_each(|_| desk.obey(Command::UndoEdit { is_redo: false })))
                .editor
                .as_ref()
                .unwrap()
                .text,
            original
        );
    }
}

#[test]
fn a_puzzle_remembers_the_users_best_and_tells_when_it_is_lost() {
    let puzzle =
        "variant: {board: {lattice: square, size: [5, 1]}, pieces: pegs}\nstart: .oo.o\ngoal: {pieces_left: 1}";
    let rig = Rig::new(&[("puzzles/test.yaml", puzzle)], "toads-and-frogs");
    rig.send(GameCommand::PlayText("d1-e1 c1-d1".into()));
    rig.until(|view| view.table.as_ref().unwrap().dead_end.is_some());
    rig.run(|desk| {
        desk.open_named("test");
        desk.obey(GameCommand::PlayText("b1-d1 e1-c1".into()));
    });
    let later = Handle::start(rig.scratch.settings(), || {});
    later.run(|desk| desk.open_named("test"));
    assert!(eventually(|| later.view().table.as_ref().is_some_and(|table| table.best == Some(2))));
}

#[test]
fn progress_and_backups_of_format_1_open() {
    let stored = |name: &str| std::fs::read_to_string(in_project(&format!("tests/format-1/{name}.json"))).unwrap();
    let rig = Rig::new(
        &[(".store/progress.json", &stored("progress")), (".store/unsaved/run-1.json", &stored("backup"))],
        "nine-almonds",
    );
    assert_eq!(rig.desk.view().table.as_ref().unwrap().best, Some(4));
    let view = rig.send(Command::Recover { is_wanted: true });
    assert_eq!((plies(&view), &*view.table.as_ref().unwrap().game.name), (2, "Edited"));
}

#[test]
fn a_record_keeps_its_comments_and_asks_before_it_overwrites() {
    let (name, original) = ("records/game.yaml", case_text("faults/annotated-record"));
    let rig = Rig::new(&[(name, &original)], "game");
    rig.send(GameCommand::PlayText("b3-a4".into()));
    assert!(rig.send(Command::SaveAll).unsaved.is_empty());
    let saved = rig.scratch.read(name);
    assert!(saved.starts_with("# my notes") && saved.contains("b3-a4 # a blunder"), "{saved}");

    rig.send(GameCommand::PlayText("b7-a7".into()));
    rig.scratch.write(name, saved + "about: Theirs\n");
    assert!(rig.send(Command::SaveAll).contested.is_some());
    assert!(rig.send(Command::ResolveConflict(Resolution::SaveCopy)).unsaved.is_empty());
    assert!(rig.scratch.read(name).contains("Theirs") && rig.scratch.read("records/game-2.yaml").contains("b7-a7"));
}

#[test]
fn a_record_without_unsaved_moves_follows_its_file_and_seats_its_bot() {
    let (name, original) = ("records/game.yaml", case_text("faults/game-against-a-bot"));
    let rig = Rig::new(&[(name, &original)], "game");
    assert_eq!(rig.desk.view().seats, [Occupant::Person, Occupant::Bot("greedy".parse().unwrap())]);
    rig.scratch.write(name, original.replace("a2-a3", "a2-a3 d3-d2"));
    rig.until(|view| plies(view) == 2);
}

#[test]
fn a_restored_text_never_erases_a_newer_file() {
    let Rig { scratch, desk } = Rig::new(&[("variants/test.yaml", "extends: halma\n")], "test");
    let revision = desk.view().editor.as_ref().unwrap().revision;
    desk.send(Command::Type { revision, text: "extends: halma\nname: Mine\n".into() });
    assert!(eventually(|| scratch.path(".store/unsaved/run-1.json").exists()));
    // A backup that no run holds is one of a run that was killed.
    scratch.write(".store/unsaved/run-7.json", scratch.read(".store/unsaved/run-1.json"));
    desk.send(Command::Close { saves: false });
    assert!(eventually(|| desk.view().may_close()));
    scratch.write("variants/test.yaml", "extends: halma\nname: Newer\n");
    let rig = Rig { desk: Handle::start(scratch.settings(), || {}), scratch };
    rig.send(Command::Recover { is_wanted: true });
    let editor = rig.send(Command::SaveAll).editor.clone().unwrap();
    assert!(
        editor.has_conflict && editor.text.contains("Mine") && rig.scratch.read("variants/test.yaml").contains("Newer")
    );
}

#[test]
fn typing_saving_and_closing_stop_a_slow_setup() {
    let rig = Rig::new(&[("variants/test.yaml", "extends: transfuge-mini\n")], "test");
    let revision = rig.desk.view().editor.as_ref().unwrap().revision;
    let text = case_text("faults/setup-loop").replace("while true", "print('running') while true");
    let (first, second) = (text.clone(), text + "name: Typed\n");
    rig.desk.send(Command::Type { revision, text: first });
    rig.until(|view| printed(view, "running") > 0);
    assert!(rig.scratch.read(".store/unsaved/run-1.json").contains("while true"));
    rig.desk.send(Command::Type { revision, text: second });
    rig.desk.send(Command::SaveAll);
    rig.desk.send(Command::RequestClose);
    rig.until(|view| view.may_close());
    assert!(rig.scratch.read("variants/test.yaml").ends_with("name: Typed\n"));
}

#[test]
fn an_unsaved_draft_stays_in_the_library() {
    let rig = Rig::new(&[], "halma");
    rig.send(Command::CreateVariant { starter: 0, name: "My variant".into() });
    let view = rig.send(Command::CreateVariant { starter: 0, name: "My variant".into() });
    assert_eq!(view.library.items().filter(|item| item.entry.name.starts_with("my-variant")).count(), 2);
}

#[test]
fn changes_that_send_no_event_of_ours_still_reload() {
    let name = "deep/v1.2/game.txt";
    let text = |plies| format!("extends: halma\nrules: {{max_plies: {plies}}}");
    let rig = Rig::new(&[(name, &text(1))], "halma");
    let location = Location::Disk(rig.scratch.path(name));
    rig.send(Command::Open(location));
    for (plies, replaced) in [(20, None), (300, Some("deep/v1.2")), (4000, Some("deep"))] {
        if let Some(folder) = replaced {
            std::fs::rename(rig.scratch.path(folder), rig.scratch.path(&format!("old.{plies}"))).unwrap();
        }
        rig.scratch.write(name, text(plies));
        rig.until(|view| view.table.as_ref().unwrap().game.variant.options.max_plies == plies);
    }
}

#[test]
fn a_backup_of_format_1_that_knows_its_files_opens_without_a_conflict() {
    let stored = |name: &str| std::fs::read_to_string(in_project(&format!("tests/format-1/{name}.json"))).unwrap();
    let (progress, backup) = (stored("progress-numbered-board"), stored("backup-with-bases"));
    let rig = Rig::new(&[(".store/progress.json", &progress), (".store/unsaved/run-1.json", &backup)], "peg-triangle");
    assert_eq!(rig.desk.view().table.as_ref().unwrap().best, Some(10));
    let view = rig.send(Command::Recover { is_wanted: true });
    assert_eq!((plies(&view), &*view.table.as_ref().unwrap().game.name), (2, "Bagh-Chal, edited"));
    assert!(!view.editor.as_ref().unwrap().has_conflict);
}

#[test]
fn a_puzzle_s_record_keeps_its_seats() {
    let name = "records/game.yaml";
    let rig = Rig::new(&[(name, "seats: [person]\nrecord: guarini\nlines: [{moves: a1-b3}]\n")], "game");
    rig.send(Command::SaveRecord(None));
    let saved = rig.scratch.read(name);
    assert!(saved.contains("seats: [person]") && saved.contains("current:"), "{saved}");
}

#[test]
fn a_text_and_a_game_ask_alike_before_they_overwrite() {
    let rig = Rig::new(&[("variants/test.yaml", "extends: transfuge\n")], "test");
    let revision = rig.desk.view().editor.as_ref().unwrap().revision;
    rig.send(Command::Type { revision, text: "extends: transfuge\nname: Mine\n".into() });
    rig.scratch.write("variants/test.yaml", "extends: transfuge\nname: Theirs\n");
    assert!(rig.send(Command::SaveAll).contested.is_some());
    assert!(rig.send(Command::ResolveConflict(Resolution::SaveCopy)).unsaved.is_empty());
    assert!(
        rig.scratch.read("variants/test.yaml").contains("Theirs")
            && rig.scratch.read("variants/test-2.yaml").contains("Mine")
    );
}

#[test]
fn keys_typed_into_a_control_need_no_setup_script() {
    let setup = "return {setup = function() print('setting up') return {a1 = 'L', f9 = 'D'} end}";
    let variant = "extends: transfuge\nstart: {script: noisy}\n";
    let rig = Rig::new(&[("variants/test.yaml", variant), ("scripts/setups/noisy.lua", setup)], "test");
    let view = rig.run(|desk| {
        let before = desk.view().console.lines();
        for text in ["a", "ab", "abc"] {
            desk.obey(Command::Design(vec![Change::Own(vec!["about".into()], Some(Node::word(text)))]));
        }
        let is_quiet = desk.view().console.lines() == before;
        desk.view().console.print(if is_quiet { "no script ran" } else { "a script ran" });
    });
    assert_eq!(printed(&view, "no script ran"), 1);
    assert!(view.editor.as_ref().unwrap().text.contains("about: abc"));
}
