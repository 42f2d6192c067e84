//! Saving files, and watching them.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use files::{Watcher, save_numbered, save_over};

fn names_in(folder: &Path) -> BTreeSet<String> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn writers_that_want_the_same_names_each_get_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.yaml");
    let write = |writer: u8| {
        for number in 0..10 {
            let saved = save_numbered(&path, &[writer, number]).unwrap();
            assert_eq!(std::fs::read(saved).unwrap(), [writer, number]);
        }
    };
    std::thread::scope(|scope| (0..8).for_each(|writer| drop(scope.spawn(move || write(writer)))));
    assert_eq!(names_in(folder.path()).len(), 80);
}

#[test]
fn a_save_removes_the_drafts_of_the_dead_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".savingAb12Cd", ".savingLiving", ".savings", ".saving-notes"] {
        std::fs::write(folder.path().join(name), "half").unwrap();
    }
    let living = File::open(folder.path().join(".savingLiving")).unwrap();
    living.lock().unwrap();
    save_over(&folder.path().join("new"), b"whole").unwrap();
    assert_eq!(Vec::from_iter(names_in(folder.path())), [".saving-notes", ".savingLiving", ".savings", "new"]);
}

#[test]
fn files_that_nothing_reads_cause_no_reload() {
    let folder = tempfile::tempdir().unwrap();
    let listed = folder.path().join("variants");
    std::fs::create_dir(&listed).unwrap();
    let file = folder.path().join("rules.yaml");
    let (changed, changes) = mpsc::channel();
    let awaited = file.clone();
    let mut watcher = Watcher::new(move || changed.send(awaited.exists()).unwrap_or(()));
    watcher.watch(&BTreeSet::from([file.clone()]), &[listed]).unwrap();
    for name in ["log", "log", "variants/log", "variants/notes.txt", "results.yaml"] {
        let mut log = std::fs::File::options().create(true).append(true).open(folder.path().join(name)).unwrap();
        std::io::Write::write_all(&mut log, b"a line\n").unwrap();
    }
    // So that those are not in one burst with the save, and a poll has seen them.
    std::thread::sleep(Duration::from_millis(1250));
    std::fs::write(file, "name: New").unwrap();
    assert!(changes.recv_timeout(Duration::from_secs(60)).unwrap(), "it reported before the save");
}

#[test]
fn a_watch_that_fails_says_so_and_polls() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.yaml");
    let (changed, changes) = mpsc::channel();
    let mut watcher = Watcher::polling(move || changed.send(()).unwrap_or(()));
    let error = watcher.watch(&BTreeSet::from([file.clone()]), &[]).unwrap_err();
    assert!(error.message.contains("cannot watch files for changes: there are no events"));
    std::fs::write(file, "name: New").unwrap();
    changes.recv_timeout(Duration::from_secs(60)).unwrap();
}
