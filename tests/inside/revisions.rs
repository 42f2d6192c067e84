//! Changes by mouse to the board and the kinds.

use proptest::prelude::*;

use super::support::{built_in, game, loader, seeded, source};
use files::{Change, Contour, Diagnostic, Outline, Revision, Shelf, Workspace, parse, to_yaml};
use rules::{Game, Lattice, Playthrough};
use transfuge::BUILT_IN;

const SQUARE: &str = include_str!("../../src/desk/templates/gallery/rectangle.yaml");

/// The new text, and what was said.
fn revised(text: &str, change: Change) -> Result<(String, String), Diagnostic> {
    let (workspace, source) = (Workspace::built_in_only(BUILT_IN), source(text));
    let loader = loader(&workspace);
    let draft = loader.draft(parse(&source)?)?;
    Revision::make(&loader, &source, &draft, vec![change]).map(|revision| (revision.text, revision.notes.join(" ")))
}

fn rectangle(width: usize, height: usize) -> Outline {
    Outline { contour: Contour::Rectangle, width, height }
}

fn counts(game: &Game) -> Vec<usize> {
    game.variant.all_pieces().map(|piece| game.start.count(piece)).collect()
}

fn start_of(text: &str) -> String {
    let game = game(text);
    game.start.symbols(&game.variant)
}

/// A new grid, or `None` for a board of lines.
fn any_grid() -> impl Strategy<Value = Option<(Lattice, Outline)>> {
    let grid = (0..3usize, 0..9usize, 2..12usize, 2..12usize).prop_map(|(lattice, contour, width, height)| {
        let outline = Contour::WORDS[1..].get(contour).map_or(rectangle(width, height), |&(_, contour)| Outline {
            contour,
            width: 2 + width / 3,
            height: 2 + width / 3,
        });
        Some((Lattice::WORDS[lattice].1, outline))
    });
    prop_oneof![8 => grid, 1 => Just(None)]
}

proptest! {
    #![proptest_config(seeded(250, 0.0))]

    #[test]
    fn any_lattice_and_size_leaves_a_game_that_loads_and_can_be_played(file: prop::sample::Index, grids in prop::collection::vec(any_grid(), 1..4)) {
        let workspace = Workspace::built_in_only(BUILT_IN);
        let mut files = workspace.list(Shelf::Variants);
        files.extend(workspace.list(Shelf::Puzzles).into_iter().filter(|entry| entry.folder().is_none()).step_by(3));
        let name = &file.get(&files).name;
        let mut text = to_yaml(&built_in(name).standalone);
        for grid in grids {
            let change = grid.map_or(Change::IntoLines, |(lattice, outline)| Change::Rebuild(lattice, outline));
            let before = game(&text);
            if matches!(change, Change::IntoLines) && before.variant.board.lattice() == Lattice::Lines {
                continue;
            }
            // A refusal leaves the file as it was, and says why.
            let Ok((new, notes)) = revised(&text, change).map_err(|error| assert!(error.message.starts_with("nothing was changed"), "{name}: {error}")) else {
                continue;
            };
            let after = game(&new);
            prop_assert!(!Playthrough::new(after.clone()).unwrap().legal().is_empty(), "{}", new);
            prop_assert!(counts(&after) == counts(&before) || notes.contains("room for only"), "{}\n{}", text, new);
            text = new;
        }
    }

    #[test]
    fn a_race_with_room_is_never_refused_and_keeps_its_armies_apart(name in prop::sample::select(&["transfuge", "corners-4x4", "ugolki", "chinese-checkers"][..]), lattice in 0..3usize, width in 6..14usize, height in 7..14usize) {
        let before = built_in(name);
        let (text, _) = revised(&to_yaml(&before.standalone), Change::Rebuild(Lattice::WORDS[lattice].1, rectangle(width, height))).unwrap();
        let after = game(&text);
        prop_assert_eq!(counts(&after), counts(&before.game));
        let row = |cell| after.variant.board.place(cell).unwrap().1 as usize;
        let rows: Vec<Vec<_>> = after.variant.all_players().map(|player| after.home_of(player).map(|(cell, _)| row(cell)).collect()).collect();
        prop_assert!(rows[0].contains(&(height - 1)) && rows[1].contains(&0), "{}", text);
        prop_assert!(after.start.pieces().all(|(cell, _)| after.start.at(after.variant.board.opposite(cell).unwrap()).is_some()), "{}", text);
    }
}

#[test]
fn each_outline_is_known_again_on_each_lattice() {
    for (lattice, contour) in
        Lattice::WORDS[..3].iter().flat_map(|lattice| Contour::WORDS.map(|contour| (lattice.1, contour.1)))
    {
        for side in 3..=5 {
            let outline = Outline { contour, width: side, height: side };
            let board = rules::Board::grid(lattice, &outline.places(lattice));
            assert_eq!(Outline::of(&board), Ok(outline), "{lattice:?}");
            assert_eq!(board.survives_half_turn(), contour != Contour::Triangle, "{lattice:?} {outline:?}");
        }
    }
}

#[test]
fn armies_keep_their_shape_and_their_order() {
    let (grown, notes) = revised(SQUARE, Change::Rebuild(Lattice::Square, rectangle(7, 7))).unwrap();
    assert_eq!(
        (start_of(&grown), &*notes),
        (["....BBB", ".....BB", "......B", ".......", "W......", "WW.....", "WWW...."].concat(), "")
    );
    let (long, _) = revised("extends: transfuge", Change::Rebuild(Lattice::Hex, rectangle(6, 11))).unwrap();
    assert_eq!(start_of(&long), ["DDDDDDddddd", &".".repeat(39), "lllllLLLLLL"].concat());
    let (_, notes) = revised(SQUARE, Change::Rebuild(Lattice::Square, rectangle(3, 4))).unwrap();
    assert_eq!(
        notes,
        "There is room for only 4 of the 6 white man pieces. There is room for only 4 of the 6 black man pieces."
    );
}

#[test]
fn a_renamed_kind_keeps_its_place_its_comment_and_its_rules() {
    let text = "extends: english-draughts\n# Mine\nwin: [{reach: last_row, kind: king}]\n";
    let (renamed, _) = revised(text, Change::RenameKind(1, "flying lady".into())).unwrap();
    let variant = game(&renamed).variant.clone();
    assert_eq!((&*variant.kinds[1].name, variant.wins[0].kind), ("flying lady", Some(1)));
    assert!(renamed.contains("# Mine") && variant.pieces[0].promotion.is_some(), "{renamed}");
    assert!(revised(text, Change::RenameKind(1, "man".into())).is_err());
}

#[test]
fn a_line_that_is_drawn_on_from_another_can_be_hopped_along() {
    let mut text =
        "board: {lattice: lines, cells: {a: [0, 0], b: [1, 0]}, lines: [[a, b]]}\npieces: men\nstart: WW\ngoal: W?"
            .to_string();
    let mut moves_after = |change: &dyn Fn(&Game) -> Change| {
        text = revised(&text, change(&game(&text))).unwrap().0;
        let game = game(&text);
        game.moves_ignoring_goal(&game.start)
            .unwrap()
            .iter()
            .map(|played| played.notation(&game.variant))
            .collect::<Vec<_>>()
    };
    let cell = |game: &Game, name| game.variant.board.cell(name).unwrap();
    assert!(moves_after(&|_| Change::AddPoint([2.0, 0.0])).is_empty());
    assert_eq!(moves_after(&|game| Change::ToggleLine(cell(game, "p1"), cell(game, "b"))), ["a-p1", "b-p1"]);
    assert_eq!(moves_after(&|game| Change::ToggleLine(cell(game, "a"), cell(game, "b"))), ["b-p1"]);
    assert_eq!(moves_after(&|_| Change::AddPoint([1.5, 0.0])), ["b-p2"]);
    assert_eq!(moves_after(&|game| Change::RemovePoint(cell(game, "p2"))), ["b-p1"]);
}

#[test]
fn a_draft_offers_the_parameters_that_its_scripts_ask_for() {
    let workspace = Workspace::built_in_only(BUILT_IN);
    let offered = |text: &str| {
        let draft = loader(&workspace).draft(parse(&source(text)).unwrap()).unwrap();
        draft.parameters.into_values().flatten().collect::<Vec<_>>().join(" ")
    };
    let filter = "return {allow = function(_, _, given) return not given.strict end} -- once params.rows";
    assert_eq!(
        offered(&format!("extends: halma\nrules: {{filter: mine}}\nscripts:\n  mine: |\n    {filter}")),
        "strict"
    );
    assert_eq!(offered("extends: transfuge-turncoats"), "own");
    assert_eq!(offered("extends: salta"), "moves");
}
