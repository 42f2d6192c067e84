//! Choosing files and folders in the window.

use egui::{Key, Modifiers};

use super::harness::Window;
use super::support::Scratch;
use desk::{Surroundings, Topic};

fn choose(window: &mut Window, clicks: &[&str]) {
    for label in clicks {
        window.click(&[label]);
        window.0.run_steps(20);
        window.until(|view| view.listing.is_some());
    }
}

fn enter_path(window: &mut Window, path: &str) {
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.0.event(egui::Event::Text(path.into()));
    window.0.key_press(Key::Enter);
    window.settle();
}

#[test]
fn files_are_opened_and_saved_without_a_dialog_of_the_system() {
    let scratch = Scratch::new(&[("far/away.yaml", "extends: halma\nname: Away"), ("taken.yaml", "# Mine")]);
    let mut window = Window::open(&scratch, "transfuge");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::O);
    window.until(|view| view.listing.is_some());
    choose(&mut window, &["far/"]);
    window.until(|view| view.listing.as_ref().unwrap().folder.ends_with("far"));
    window.click(&["away.yaml"]);
    let view =
        window.until(|view| view.listing.is_none() || view.listing.as_ref().unwrap().path.ends_with("away.yaml"));
    assert_eq!(view.table.as_ref().unwrap().game.name, "Away");

    window.click(&["File"]);
    choose(&mut window, &["Save as..."]);
    enter_path(&mut window, "taken.yaml");
    window.until(|view| view.listing.as_ref().unwrap().path.ends_with("taken.yaml"));
    assert_eq!(scratch.read("taken.yaml"), "# Mine", "Enter replaces nothing");
    window.click(&["Replace the file"]);
    assert!(scratch.read("taken.yaml").contains("record:"));
}

#[test]
fn the_workspace_can_be_written_and_a_chosen_one_is_remembered() {
    let scratch =
        Scratch::new(&[("club/variants/ours.yaml", "extends: halma\nname: Ours"), ("home/a", ""), ("project/a", "")]);
    let workspace_from = |current: &str| {
        let surroundings = Surroundings {
            current: scratch.path(current),
            home: Some(scratch.path("home")),
            documents: Some(scratch.path("home/Documents")),
        };
        surroundings.other_workspace(scratch.settings().store)
    };
    assert_eq!(workspace_from("/proc"), Some(scratch.path("home/Documents/Transfuge")));
    assert_eq!(workspace_from("home"), None);

    let mut window = Window::open(&scratch, "transfuge");
    let mut open_folder = |path: &str| {
        window.click(&["File"]);
        choose(&mut window, &["Open folder..."]);
        enter_path(&mut window, path);
        window.until(|view| view.listing.as_ref().is_none_or(|listing| listing.path.ends_with(path)))
    };
    assert!(open_folder("/proc").problems[&Topic::LastAction].message.contains("nothing can be saved in /proc"));
    let view = open_folder("club");
    assert!(view.problems.is_empty() && view.library.items().any(|item| item.title == "Ours"));
    window.click(&["File", "Save the game as a record"]);
    assert!(scratch.path("club/records/transfuge-game.yaml").exists());

    assert_eq!(workspace_from("/proc"), Some(scratch.path("club")));
    assert_eq!(workspace_from("home"), Some(scratch.path("club")));
    assert_eq!(workspace_from("project"), None);
}
