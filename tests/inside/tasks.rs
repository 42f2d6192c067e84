//! Work in the background.

use desk::{Concern, Handle, Settings};

#[test]
fn a_job_that_dies_says_so_and_no_longer_runs() {
    let folder = tempfile::tempdir().unwrap();
    let (wake, woken) = std::sync::mpsc::channel();
    let settings = Settings {
        workspace: folder.path().into(),
        built_in: transfuge::BUILT_IN,
        store: None,
        bin: None,
        seed: 0,
        threads: 1,
    };
    let handle = Handle::start(settings, move || wake.send(()).unwrap_or(()));
    handle.run(|desk| {
        desk.jobs.solver = desk.spawn(|_| panic!("on purpose"));
    });
    while !handle.view().problems.contains_key(&Concern::LastAction) {
        woken.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    }
    assert!(!handle.view().is_solving);
}
