//! The library's order, and duplicating, renaming and deleting.

use super::desk::Rig;
use super::support::in_project;
use desk::{Closing, Command, GameCommand, Occupant, Section, Topic, View, catalogue};
use files::{Location, Shelf, Workspace};
use rules::Player;
use transfuge::BUILT_IN;

const PEGS: &str =
    "variant: {board: {lattice: square, size: [3, 1]}, pieces: pegs}\nstart: oo.\ngoal: {pieces_left: 1}\n";

fn groups(view: &View, section: Section) -> Vec<(&str, Vec<&str>)> {
    let groups = view.library.groups.iter().filter(|group| group.section == section);
    groups.map(|group| (&*group.title, group.items.iter().map(|item| &*item.entry.name).collect())).collect()
}

fn on_disk(rig: &Rig, name: &str) -> Location {
    Location::Disk(rig.scratch.path(name))
}

#[test]
fn each_built_in_file_has_one_place_in_the_catalogue() {
    let bot = |name: &'static str| name.split(':').next().unwrap();
    for (shelf, listings) in [
        (Shelf::Variants, catalogue::families()),
        (Shelf::Puzzles, catalogue::chapters()),
        (Shelf::Bots, catalogue::opponents()),
    ] {
        let mut listed: Vec<_> = listings.iter().flat_map(|listing| listing.names.iter().copied().map(bot)).collect();
        listed.dedup_by(|a, b| a == b && shelf == Shelf::Bots);
        listed.sort_unstable();
        let shipped: Vec<_> =
            Workspace::built_in_only(BUILT_IN).list(shelf).into_iter().map(|entry| entry.name).collect();
        assert_eq!(listed, shipped);
    }
}

#[test]
fn the_users_files_come_first_and_unchanged_copies_keep_their_place() {
    let copy = std::fs::read_to_string(in_project("variants/halma.yaml")).unwrap();
    let files = [
        ("variants/halma.yaml", &*copy),
        ("variants/salta.yaml", "extends: halma"),
        ("variants/zebra.yaml", "board: ["),
        ("puzzles/loose.yaml", PEGS),
        ("puzzles/my-club/in-10.yaml", PEGS),
        ("puzzles/my-club/in-2.yaml", PEGS),
        ("puzzles/other/in-2.yaml", PEGS),
    ];
    let rig = Rig::new(&files, "my-club/in-2");
    let view = rig.until(|view| view.cards.contains_key(&on_disk(&rig, "variants/zebra.yaml")));
    let games = groups(&view, Section::Games);
    assert_eq!((&games[0], games[2].1[0]), (&("Your games", vec!["salta", "zebra"]), "halma"));
    assert_eq!(view.cards[&on_disk(&rig, "variants/zebra.yaml")].summary, "does not load");
    let own = [
        ("my club", vec!["my-club/in-2", "my-club/in-10"]),
        ("other", vec!["other/in-2"]),
        ("Your puzzles", vec!["loose"]),
    ];
    assert_eq!(groups(&view, Section::Puzzles)[..3], own);
    assert_eq!(view.library.puzzle_after(view.spot.unwrap()).unwrap().entry.name, "my-club/in-10");
    rig.scratch.write("puzzles/other/new.yaml", PEGS);
    rig.until(|view| groups(view, Section::Puzzles)[1].1.len() == 2);
}

#[test]
fn progress_of_format_1_gives_a_tick() {
    let progress = std::fs::read_to_string(in_project("tests/format-1/progress.json")).unwrap();
    let rig = Rig::new(&[(".store/progress.json", &progress)], "halma");
    let almonds = Location::BuiltIn("puzzles/nine-almonds.yaml".into());
    assert_eq!(rig.until(|view| view.cards.contains_key(&almonds)).cards[&almonds].best, Some(4));
}

#[test]
fn opponents_are_the_levels_and_then_the_users_bots_with_their_first_sentence() {
    let rig = Rig::new(&[("scripts/bots/mine.lua", "-- It likes\n-- corners. And more.\nwhile true do end")], "halma");
    let view = rig.desk.view();
    let names: Vec<_> = view.opponents.iter().map(|opponent| &*opponent.name).collect();
    assert_eq!(names[..8], ["Level 1", "Level 2", "Level 3", "Level 4", "Level 5", "Level 6", "mine", "Full strength"]);
    assert_eq!(view.opponents[6].about, "It likes corners.");
    assert_eq!(view.name_of(&Occupant::Bot("level".parse().unwrap())), "Level 3");
}

#[test]
fn a_renamed_puzzle_keeps_its_comments_moves_and_best() {
    let rig = Rig::new(&[("puzzles/old.yaml", &format!("# Mine\n{PEGS}"))], "old");
    let location = on_disk(&rig, "puzzles/old.yaml");
    rig.send(GameCommand::PlayText("a1-c1".into()));
    // A built-in puzzle has that file name, and must not be hidden.
    let view = rig.send(Command::Rename(location, "Huddle".into()));
    let table = view.table.as_ref().unwrap();
    assert_eq!((&*table.game.name, table.is_solved, table.best), ("Huddle", true, Some(1)));
    assert!(rig.scratch.read("puzzles/huddle-2.yaml").starts_with("# Mine") && view.problems.is_empty());
    assert!(!rig.scratch.path("puzzles/old.yaml").exists());
}

#[test]
fn a_rename_breaks_no_reference() {
    let bot = "require 'shared' return {choose = function(position) return position:moves()[1] end}";
    let files = [
        ("variants/base.yaml", "extends: halma\n"),
        ("variants/heir.yaml", "extends: base\n"),
        ("scripts/lib/shared.lua", "return {}"),
        ("scripts/bots/mine.lua", bot),
    ];
    let rig = Rig::new(&files, "heir");
    let rename = |name, title: &'static str| {
        let location = on_disk(&rig, name);
        rig.send(Command::Rename(location, title.into()))
    };
    assert!(rename("variants/base.yaml", "Root").problems.is_empty());
    assert!(rig.scratch.read("variants/base.yaml").contains("name: Root"));
    assert!(rename("scripts/lib/shared.lua", "other").problems[&Topic::LastAction].message.contains("mine.lua refers"));
    assert!(rename("variants/heir.yaml", " / ").problems[&Topic::LastAction].message.contains("a letter"));
    rig.send(Command::Seat(Player::new(1), Occupant::Bot("mine".parse().unwrap())));
    let view = rename("scripts/bots/mine.lua", "Quick one");
    assert!(view.seats[1] == Occupant::Bot("quick-one".parse().unwrap()) && view.problems.is_empty());
}

#[test]
fn a_renamed_record_is_saved_to_its_new_file() {
    let rig = Rig::new(&[("records/game.yaml", "record: guarini\nlines: [{moves: a1-b3}]\n")], "game");
    let location = on_disk(&rig, "records/game.yaml");
    rig.send(GameCommand::PlayText("c1-a2".into()));
    rig.send(Command::Rename(location, "Knights".into()));
    assert!(rig.send(Command::SaveAll).problems.is_empty());
    let saved = rig.scratch.read("records/knights.yaml");
    assert!(saved.contains("a1-b3 c1-a2") && saved.contains("name: Knights"), "{saved}");
    assert_eq!(rig.scratch.path("records").read_dir().unwrap().count(), 1);
}

#[test]
fn a_deleted_file_goes_to_the_bin_with_its_edits_and_the_built_in_one_returns() {
    let rig = Rig::new(&[], "guarini");
    for (name, binned) in [("First", "halma.yaml"), ("Second", "2-halma.yaml")] {
        rig.scratch.write("variants/halma.yaml", "extends: transfuge\n");
        rig.until(|view| groups(view, Section::Games)[0].0 == "Your games");
        let revision = rig.run(|desk| desk.open_named("halma")).editor.as_ref().unwrap().revision;
        let location = on_disk(&rig, "variants/halma.yaml");
        rig.send(Command::Type { revision, text: format!("extends: transfuge\nname: {name}\n") });
        let view = rig.send(Command::Delete(location));
        assert_eq!((&*view.table.as_ref().unwrap().game.name, view.unsaved.len()), ("Halma", 0));
        assert!(rig.scratch.read(&format!(".bin/files/{binned}")).contains(name));
        assert!(view.notice.as_ref().unwrap().contains(".bin"), "it says where the file is");
        let note = rig.scratch.read(&format!(".bin/info/{binned}.trashinfo"));
        assert!(
            note.starts_with("[Trash Info]\nPath=/") && note.contains("/variants/halma.yaml\nDeletionDate=2"),
            "{note}"
        );
    }
}

#[test]
fn a_bin_that_cannot_be_written_deletes_nothing() {
    let rig = Rig::new(&[("puzzles/mine.yaml", PEGS), (".bin", "a file in the folder's place")], "mine");
    let location = on_disk(&rig, "puzzles/mine.yaml");
    assert!(rig.send(Command::Delete(location)).problems.contains_key(&Topic::LastAction));
    assert_eq!(rig.scratch.read("puzzles/mine.yaml"), PEGS);
}

#[test]
fn a_game_that_cannot_be_put_away_is_asked_about() {
    let rig = Rig::new(&[(".store/games", "a file in the folder's place")], "transfuge");
    rig.send(GameCommand::PlayText("a1-b3".into()));
    rig.run(|desk| desk.open_named("halma"));
    let view = rig.send(Command::RequestClose);
    assert!(view.closing == Closing::AskingToSave && view.unsaved == ["the moves in transfuge"]);
    assert!(
        rig.send(Command::Close { saves: true }).may_close()
            && rig.scratch.read("records/transfuge-game.yaml").contains("a1-b3")
    );
}

const SIBLING: (&str, &str) = ("puzzles/sibling.yaml", "variant: transfuge-mini\n");

#[test]
fn no_new_name_captures_a_reference() {
    let bot = "require 'shared' return {choose = function(position) return position:moves()[1] end}";
    let files = [
        SIBLING,
        ("puzzles/mine.yaml", PEGS),
        ("puzzles/heir.yaml", "variant: sibling-copy\n"),
        ("variants/sibling-copy.yaml", "extends: halma\n"),
        ("variants/user.yaml", "extends: halma\npieces: men\n"),
        ("scripts/lib/shared.lua", "return {}"),
        ("scripts/bots/user.lua", bot),
        ("scripts/bots/other.lua", "return {}"),
        ("elsewhere/guest.yaml", "variant: halma\n"),
    ];
    let rig = Rig::new(&files, "mine");
    for (name, title) in [("puzzles/mine.yaml", "Transfuge mini"), ("scripts/bots/other.lua", "Shared")] {
        let location = on_disk(&rig, name);
        rig.send(Command::Rename(location, title.into()));
    }
    for name in ["puzzles/transfuge-mini.yaml", "elsewhere/halma.yaml", "elsewhere/salta.yaml"] {
        let path = rig.scratch.path(name);
        rig.send(Command::SaveText(Some(path)));
    }
    let sibling = on_disk(&rig, SIBLING.0);
    rig.run(move |desk| {
        desk.obey(Command::Duplicate(sibling));
        desk.obey(Command::CreateVariant { starter: 0, name: "Men".into() });
        desk.obey(Command::SaveAll);
    });
    for name in [SIBLING.0, "puzzles/heir.yaml", "variants/user.yaml", "elsewhere/guest.yaml"] {
        assert!(rig.scratch.load(name).is_ok(), "{name}");
    }
    for name in [
        "puzzles/transfuge-mini-2.yaml",
        "puzzles/transfuge-mini-3.yaml",
        "scripts/bots/shared-2.lua",
        "elsewhere/halma-2.yaml",
        "elsewhere/salta.yaml",
        "puzzles/sibling-copy-2.yaml",
        "variants/men-2.yaml",
    ] {
        assert!(rig.scratch.path(name).exists(), "{name}");
    }
}

#[test]
fn a_puzzle_that_has_captured_a_reference_can_be_renamed_out_of_the_way() {
    let rig = Rig::new(&[SIBLING, ("puzzles/transfuge-mini.yaml", PEGS)], "halma");
    assert!(rig.scratch.load(SIBLING.0).is_err());
    let location = on_disk(&rig, "puzzles/transfuge-mini.yaml");
    rig.send(Command::Rename(location, "Mine".into()));
    assert!(rig.scratch.load(SIBLING.0).is_ok());
}
