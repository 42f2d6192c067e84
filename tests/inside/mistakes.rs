//! Each mistake gets one error, with its place and its mend.

use super::support::{Scratch, load};

const GOOD: &str = "\
name: Test
board: {lattice: square, size: [3, 2]}
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: all
start: |
  W . .
  . . B
goal: opposite
";

#[test]
fn a_mistake_is_placed_and_explained() {
    let board = "{lattice: square, size: [3, 2]}";
    for (good, bad, place, words) in [
        ("players:", "player:", (3, 1), "did you mean `players`?"),
        ("square", "sqare", (2, 18), "did you mean `square`?"),
        ("step: all", "step: diagnal", (7, 11), "did you mean `diagonal`?"),
        ("opposite", "oposite", (11, 7), "did you mean `opposite`?"),
        (board, "sqare-8", (2, 8), "did you mean `square-8`?"),
        ("name: Test", "name: Test\nname: Again", (2, 1), "repeated"),
        ("name: Test", "name: Test\nNAME: Again", (2, 1), "repeated"),
        ("[W, B]", "[W, W]", (5, 22), "the symbol `W` is repeated"),
        ("[W, B]", "[W]", (5, 18), "1 symbols for 2 players"),
        ("  . . B", "  . B", (10, 6), "too short"),
        ("  . . B", "  . . B .", (10, 9), "too long"),
        ("  . . B", "  . x B", (10, 5), "unknown symbol `x`"),
        ("opposite", "{cells: {W: [z9]}}", (11, 20), "no cell `z9`"),
        ("opposite", "{cells: {W: [a1, b1]}}", (11, 7), "needs 2 of `W`"),
        (board, "{lattice: hex, rows: [3, 3]}", (2, 33), "row 2 does not line up"),
        (board, "\n  lattice: hex\n  map: |\n    . . .\n    . . .", (6, 5), "row 2 of the map does not line up"),
        (board, "\n  lattice: square\n  map: |\n    ...\n\n    ...", (6, 1), "row 2 of the map is empty"),
        ("  man:", "\tman:", (5, 2), "indented with a tab"),
        ("[white, black]", "\n  - name: white\n    color: #f00\n  - black", (5, 10), "put the value in quotes"),
        ("goal: opposite", "goal:\n  - ? ? B\n  - W ? ?", (12, 7), "`?` is YAML syntax"),
        ("start: |", "start: >", (9, 1), "`>` folds"),
        ("step: all", "leap: [0, 0]", (7, 11), "goes nowhere"),
        ("step: all", "{step: all, span: 2}", (7, 17), "does not go with `step`"),
        (GOOD, "# nothing yet", (1, 1), "the file is empty"),
        ("name: Test", "```yaml", (1, 1), "remove the ``` lines"),
        ("name: Test", "leave_goal: no", (1, 1), "under the variant's `rules:`"),
        ("name: Test", "format: 2\nnovelty: 1", (1, 9), "newer than this program"),
        ("[3, 2]", "[33, 32]", (2, 32), "the limit is 1024"),
        ("[white, black]", "[a, b, c, d, e, f, g]", (3, 10), "the limit is 1 to 6"),
        ("goal: opposite", "goal: opposite\n---\nname: Second", (12, 1), "second document"),
    ] {
        let error = load(&GOOD.replacen(good, bad, 1)).err().unwrap_or_else(|| panic!("`{bad}` was accepted"));
        assert!(
            error.to_string().contains(words) && error.place == Some(place) && error.help.is_some(),
            "{bad}: {error}"
        );
    }
}

#[test]
fn an_error_shows_its_line() {
    let error = load(&GOOD.replace("step: all", "step: al")).err().unwrap();
    assert_eq!(
        error.to_string(),
        "test.yaml:7:11: unknown direction `al`\n    7 |   - step: al\n      |           ^\nhelp: did you mean `all`?"
    );
}

#[test]
fn runaway_aliases_and_nesting_are_refused() {
    let aliases: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    for text in [
        format!("a0: &a0 [x]\n{aliases}"),
        format!("name: {}", "[".repeat(100_000)),
        format!("name:\n{}x", "- ".repeat(100_000)),
    ] {
        assert!(load(&text).err().unwrap().message.contains("limit"));
    }
}

#[test]
fn references_are_followed_and_their_faults_named() {
    let scratch = Scratch::new(&[
        ("variants/boards/strip.yaml", "board: {lattice: square, size: [4, 1]}"),
        ("variants/pieces/duo.yml", "pieces: {man: {symbols: [X, Y]}}\nmoves: [{slide: all}]"),
        (
            "variants/base.yaml",
            "board: strip\npieces: duo\nplayers: [a, b]\nstart: X..Y\ngoal: opposite\nrules: {max_plies: 7, repetitions: 2}",
        ),
        ("variants/middle.yaml", "extends: base\nrules: {max_plies: 9}"),
        ("elsewhere/top.yaml", "extends: ../variants/middle.yaml\nmoves: [{step: all}]"),
        ("variants/halma.yaml", "extends: halma\nname: Mine"),
        ("variants/one.yaml", "extends: two"),
        ("variants/two.yaml", "extends: one"),
        ("variants/boards/bad.yaml", "\nboard: {lattice: square, size: [0, 1]}"),
        ("variants/user.yaml", "extends: base\nboard: bad"),
    ]);
    let (middle, top) =
        (scratch.load("variants/middle.yaml").unwrap().game, scratch.load("elsewhere/top.yaml").unwrap().game);
    assert_eq!((top.variant.options.max_plies, top.variant.options.repetitions, top.variant.board.len()), (9, 2, 4));
    assert_eq!([middle, top].map(|game| game.moves(&game.start).unwrap().len()), [2, 1]);
    assert_eq!(scratch.load("variants/halma.yaml").unwrap().game.variant.board.len(), 256, "a file never finds itself");
    assert!(scratch.load("variants/one.yaml").err().unwrap().message.contains("one.yaml -> two.yaml -> one.yaml"));
    assert!(scratch.load("variants/user.yaml").err().unwrap().headline().contains("bad.yaml:2:33"));
}

#[test]
fn long_chains_of_references_and_large_files_are_refused() {
    let scratch = Scratch::new(&[("v0.yaml", GOOD), ("large.yaml", &format!("{GOOD}#{}", "x".repeat(1 << 20)))]);
    (1..=17).for_each(|link| scratch.write(&format!("v{link}.yaml"), format!("extends: v{}", link - 1)));
    assert!(scratch.load("v16.yaml").is_ok());
    assert!(scratch.load("v17.yaml").err().unwrap().message.contains("more than 16 deep"));
    assert!(scratch.load("large.yaml").err().unwrap().message.contains("limit of 1 MiB"));
}

#[test]
fn a_fault_in_what_is_inherited_names_the_heir_too() {
    let error = load("extends: transfuge\nboard: square-8\nrules:").err().unwrap();
    assert!(error.to_string().contains("give test.yaml its own"), "{error}");
}

#[test]
fn check_replays_a_record() {
    let scratch = Scratch::new(&[("game.yaml", "record: {extends: transfuge}\nlines:\n  - moves: a1-b3 a9-z5")]);
    let error = scratch.loader().check(&files::Location::Disk(scratch.path("game.yaml"))).unwrap_err();
    assert!(error.place == Some((3, 18)) && error.message.starts_with("move 2"), "{error}");
}
