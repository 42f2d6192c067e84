//! Edits by mouse change only the text concerned.

use proptest::prelude::*;

use super::support::{case_text, seeded, source};
use files::{Location, Node, Shelf, Value, Workspace, edited, parse};
use rules::Random;
use transfuge::BUILT_IN;

const TEXT: &str = "\
# Heading
name: Test   # the name
board: {lattice: square, size: [3, 2]} # small
moves:
  # how they go
  - step: all # anywhere
  - {jump: all, span: run}

start: | # as dealt
  W . .
  . . B
# Footer
";

fn edit(text: &str, path: &[&str], value: Option<Node>) -> String {
    edited(&Location::Disk("test.yaml".into()), text, path, value)
        .unwrap_or_else(|error| panic!("{path:?}: {error}\n{text}"))
}

#[test]
fn a_list_without_indentation_is_not_taken_for_one_in_brackets() {
    let text = "moves:\n- {step: all} # walk\n- {jump: all}\ngoal: opposite\n";
    assert_eq!(edit(text, &["moves", "1"], None), "moves:\n- {step: all} # walk\ngoal: opposite\n");
    assert_eq!(edit(text, &["moves"], Some(Node::word("x"))), "# walk\nmoves: x\ngoal: opposite\n");
}

#[test]
fn comments_and_layout_survive() {
    let word = |text| Some(Node::word(text));
    for (path, value, old, new) in [
        (&["name"][..], word("It: works"), "Test   #", "\"It: works\"   #"),
        (&["board", "size", "0"], word("9"), "[3, 2]", "[9, 2]"),
        (&["moves", "0", "only"], word("forward"), "# anywhere\n", "# anywhere\n    only: forward\n"),
        (&["moves", "1", "span"], None, ", span: run", ""),
        (&["moves", "1", "chain"], word("false"), "span: run", "span: run, chain: false"),
        (&["moves", "1"], None, "  - {jump: all, span: run}\n", ""),
        (&["moves", "2", "slide"], word("e"), "span: run}\n", "span: run}\n  - slide: e\n"),
        (&["rules", "stuck"], word("loses"), "  . . B\n", "  . . B\nrules: {stuck: loses}\n"),
        (&["start"], Some(Node::block(" W\n. B\n")), "| # as dealt\n  W . .\n  . . B", "|2 # as dealt\n   W\n  . B"),
        (
            &["board", "map"],
            Some(Node::block("...\n")),
            " {lattice: square, size: [3, 2]} # small",
            " # small\n  lattice: square\n  size: [3, 2]\n  map: |\n    ...",
        ),
    ] {
        assert_eq!(edit(TEXT, path, value), TEXT.replacen(old, new, 1), "{path:?}");
    }
}

proptest! {
    #![proptest_config(seeded(400, 0.0))]

    #[test]
    fn any_value_of_a_shipped_file_can_be_changed(seed: u64) {
        let (workspace, mut random) = (Workspace::built_in_only(BUILT_IN), Random::new(seed));
        let entries = [workspace.list(Shelf::Variants), workspace.list(Shelf::Puzzles)].concat();
        let text = workspace.read(&random.pick(&entries).unwrap().location).unwrap().text.clone();
        let mut root = parse(&source(&text)).unwrap();
        let (path, value) = random_edit(&root, &mut random);
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        let changed = edit(&text, &path, value.clone());
        root.change(&path, value).unwrap();
        prop_assert!(parse(&source(&changed)).unwrap().means_the_same(&root));
        prop_assert!(text.lines().filter(|line| line.starts_with('#')).all(|comment| changed.contains(comment)));
    }
}

const STYLES: &str = "\
# c1
board: { # c2
  lattice: square, # c3
  size: [ # c4
    4, # c5
    4 ] } # c6
name: 'No # comment' # c7
moves:
- step: all # c8
# c9
- {jump: all} # c10
start: # c11
  - W . # c12
  # c13
  - . B # c14
goal: | # c15
  . W
  B .
# c16
";

/// Those that the test's texts number.
fn numbered_comments(text: &str) -> Vec<&str> {
    let mut found: Vec<_> = text.lines().filter_map(|line| Some(&line[line.rfind("# c")?..])).collect();
    found.retain(|comment| comment[3..].starts_with(|c: char| c.is_ascii_digit()));
    found.sort_unstable();
    found
}

#[test]
fn a_comment_stays_beside_its_part_of_a_changed_value() {
    let text = case_text("faults/comments");
    let size = Node::list_of([5, 4].map(Node::word));
    let board = Node::map_of([("lattice", Node::word("square")), ("size", size)]);
    assert_eq!(edit(&text, &["board"], Some(board)), text.replace("4 # c8", "5 # c8"));
}

proptest! {
    #![proptest_config(seeded(300, 0.0))]

    #[test]
    fn no_run_of_edits_loses_a_comment(seed: u64, is_block_style: bool) {
        let original = if is_block_style { case_text("faults/comments") } else { STYLES.into() };
        let (mut text, mut random) = (original.clone(), Random::new(seed));
        for _ in 0..4 {
            let root = parse(&source(&text)).unwrap();
            let (path, value) = random_edit(&root, &mut random);
            if root.len() > 1 {
                text = edit(&text, &path.iter().map(String::as_str).collect::<Vec<_>>(), value);
            }
            prop_assert_eq!(numbered_comments(&text), numbered_comments(&original), "{:?}\n{}", path, text);
        }
    }
}

fn random_edit(root: &Node, random: &mut Random) -> (Vec<String>, Option<Node>) {
    let (mut node, mut path) = (root, Vec::new());
    while node.len() > 0 && (path.is_empty() || random.below(4) > 0) {
        let place = random.below(node.len());
        path.push(if let Value::Map(entries) = &node.value {
            entries[place].0.text().unwrap().into()
        } else {
            place.to_string()
        });
        node = node.at_path(&[&path[path.len() - 1]]).unwrap();
    }
    let values = [
        None,
        Some(Node::word("x")),
        Some(Node::block(" a\nb c\n")),
        Some(Node::map_of([("k", Node::list_of([Node::word(1)]))])),
    ];
    (path, random.pick(&values).unwrap().clone())
}
