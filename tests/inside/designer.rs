//! The window as a designer uses it: from the gallery to a game on paper.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::harness::Window;
use super::support::{Scratch, eventually};
use desk::{Command, Extent, View};
use export::Sizes;
use rules::{Lattice, NoStop};

fn set_number(window: &mut Window, label: &str, value: f64) {
    window.0.get_by_role_and_label(Role::SpinButton, label).set_value_accesskit(value);
    window.settle();
}

fn enter(window: &mut Window, label: &str, text: &str) {
    window.click(&[label]);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.get_by_label(label).type_text(text);
    window.settle();
    window.0.key_press(Key::Enter);
    window.settle();
}

fn has_columns(count: usize) -> impl Fn(&View) -> bool {
    move |view| {
        view.lab.running.is_none() && view.lab.report.as_ref().is_some_and(|report| report.analyses.len() == count)
    }
}

#[test]
fn a_variant_goes_from_the_gallery_to_a_compared_cured_and_exported_game() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "transfuge");
    window.click(&["Design", "New variant", "Rectangle"]);
    enter(&mut window, "Name of the new variant", "Corner dash");
    window.click(&["Lattice", "hexagons"]);
    let view = window.until(|_| true);
    let game = &view.table.as_ref().unwrap().game;
    assert_eq!((game.variant.board.lattice(), game.start.pieces().count(), view.problems.len()), (Lattice::Hex, 12, 0));

    // Otherwise the first seat is favoured, and that would rule out every cure for staying at home.
    window.click(&["Moves", "House rules", "The round is played out after a win"]);
    window.click(&["Lab", "A changed rule", "After a hop", "stops"]);
    set_number(&mut window, "Games", 4.0);
    set_number(&mut window, "Positions a move", 10.0);
    window.click(&["Run report"]);
    window.until(has_columns(2));
    assert!(window.shows("After a hop: stops") && window.shows("staying at home") && !window.shows("Out of date"));
    window.0.get_all_by_label("Show that game").next().unwrap().click();
    window.settle();
    window.click(&["On in the example", "Close the example"]);
    assert!(window.moves().is_empty());

    let report = window.until(|_| true).lab.report.clone().unwrap();
    let cure = &report.analyses[0].warnings[0].cure().unwrap().settings[0];
    window.click(&[&format!("Apply {}", cure.words)]);
    assert!(
        window.text().contains(&format!("{}: {}", cure.key.trim_start_matches("rules."), cure.value))
            && window.shows("Out of date")
    );
    window.click(&["Leave out After a hop: stops", "My last run", "Run report"]);
    let report = window
        .until(|view| view.lab.report.as_ref().is_some_and(|report| report.rules == view.lab.rules))
        .lab
        .report
        .clone()
        .unwrap();
    let warned: Vec<_> =
        report.analyses.iter().map(|analysis| (&*analysis.study.name, analysis.warnings.len())).collect();
    assert_eq!(warned, [("Corner dash", 0), ("My last run", 1)]);

    window.click(&["File", "Save", "File", "Export"]);
    assert!(window.shows("A kit to print") && window.shows("as a web page"));
    // The menu would open the system's file dialog.
    for (name, extent, mark) in
        [("kit.pdf", Extent::Rules, "%PDF"), ("page.html", Extent::WholeLine, "<h1>Corner dash</h1>")]
    {
        window.0.state().desk().send(Command::Export { path: scratch.path(name), extent, sizes: Sizes::default() });
        assert!(eventually(
            || std::fs::read(scratch.path(name)).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(mark))
        ));
    }
    drop(window);

    let mut window = Window::open(&scratch, "corner-dash");
    window.click(&["Lab"]);
    window.until(has_columns(2));
    assert!(window.shows("nothing to warn of") && !window.shows("Out of date"));
}

#[test]
fn each_board_of_the_gallery_is_a_game() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "transfuge");
    let count = window.until(|_| true).gallery.len();
    assert_eq!(count, 7);
    for starter in 0..count {
        window.0.state().desk().send(Command::CreateVariant { starter, name: "Halma".into() });
        let view = window.until(|_| true);
        assert!(view.problems.is_empty() && !view.console.has_news() && view.table.as_ref().unwrap().legal.len() > 5);
        assert_eq!(view.location.as_ref().unwrap().stem(), format!("halma-{}", [2, 3, 5, 6, 7, 8, 9][starter]));
    }
}

#[test]
fn kinds_parameters_barred_cells_and_lines_are_changed_by_mouse() {
    let scratch = Scratch::new(&[("variants/test.yaml", "extends: corners-4x4\nrules: {filter: no-retreat}\n")]);
    let mut window = Window::open(&scratch, "test");
    window.click(&["Design", "Moves", "Pieces"]);
    window.0.run_steps(20);
    enter(&mut window, "Name of the kind man", "runner");
    window.click(&["Colour", "gold", "Pieces", "House rules"]);
    window.0.run_steps(20);
    window.click(&["rows of the filter", "a number", "House rules", "Players"]);
    window.0.run_steps(20);
    window.click(&["May not stop", "painted cells", "Paint the zones", "b3"]);
    assert!(window.text().contains("rows: 1"), "{}", window.text());
    let variant = window.until(|view| view.problems.is_empty()).table.as_ref().unwrap().game.variant.clone();
    assert_eq!((&*variant.kinds[0].name, variant.kinds[0].color), ("runner", Some([255, 215, 0])));
    assert_eq!(variant.players[1].no_stop, NoStop::Cells(vec![variant.board.cell("b3").unwrap()]));

    window.0.state().desk().send(Command::CreateVariant { starter: 6, name: "Web".into() });
    window.settle();
    window.click(&["Paint the cells", "No point at 5.0, 2.0", "Draw lines", "e3", "p1"]);
    let board = window.until(|view| view.problems.is_empty()).table.as_ref().unwrap().game.variant.board.clone();
    assert!(board.lines().iter().any(|line| line.len() == 6 && line.contains(&board.cell("p1").unwrap())));
}

#[test]
fn tune_lists_variants_and_applies_one() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "corners-4x4");
    window.click(&["Lab", "Tune", "Width"]);
    set_number(&mut window, "Games to confirm", 12.0);
    window.click(&["Search"]);
    let tuned = window.until(|view| view.lab.tuned.is_some()).lab.tuned.clone().unwrap();
    let setting = tuned.tuning.confirmed.iter().find_map(|one| one.settings.first()).unwrap();
    window.click(&[&format!("Apply {}", setting.words)]);
    let cells = |view: &View| view.table.as_ref().unwrap().game.variant.board.len();
    assert_eq!(cells(&window.until(|_| true)), 4 * setting.value.parse::<usize>().unwrap());
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    assert!(cells(&window.until(|_| true)) == 16 && !window.shows("Out of date"));
}

#[test]
fn help_has_the_tutorial_the_manual_and_an_about() {
    let scratch = Scratch::new(&[]);
    let mut window = Window::open(&scratch, "transfuge");
    window.click(&["Help", "Tutorial"]);
    assert!(window.shows("Ten minutes with Transfuge"));
    window.click(&["the lab"]);
    assert!(window.shows("Is it a good game?"));
    window.click(&["Close the manual", "Help", "About Transfuge"]);
    assert!(window.shows(env!("CARGO_PKG_VERSION")) && !window.shows("Is it a good game?"));
}
