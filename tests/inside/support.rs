use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use proptest::test_runner::{Config, RngSeed, TestCaseError};

use desk::Settings;
use files::{Bin, Diagnostic, Loaded, Loader, Location, Source, Workspace, parse};
use rules::{Game, Playthrough, split_moves};
use transfuge::BUILT_IN;

/// A workspace in a folder of its own.
pub struct Scratch {
    folder: tempfile::TempDir,
    pub workspace: Workspace,
}

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let this = Self { workspace: Workspace::new(folder.path(), BUILT_IN), folder };
        files.iter().for_each(|(name, text)| this.write(name, text));
        this
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn loader(&self) -> Loader<'_> {
        loader(&self.workspace)
    }

    pub fn load(&self, name: &str) -> Result<Loaded, Diagnostic> {
        self.loader().load(&Location::Disk(self.path(name)))
    }

    pub fn settings(&self) -> Settings {
        Settings {
            workspace: self.folder.path().into(),
            store: Some(self.path(".store")),
            bin: Some(Bin::at(self.path(".bin"))),
            built_in: BUILT_IN,
            seed: 0,
            threads: 2,
        }
    }
}

pub fn loader(workspace: &Workspace) -> Loader<'_> {
    Loader { workspace, seed: 0, printer: Arc::new(|_| {}) }
}

pub fn source(text: &str) -> Arc<Source> {
    Source::new(Location::Disk("test.yaml".into()), text)
}

pub fn load(text: &str) -> Result<Loaded, Diagnostic> {
    loader(&Workspace::built_in_only(BUILT_IN)).load_node(parse(&source(text))?)
}

pub fn game(text: &str) -> Arc<Game> {
    load(text).unwrap_or_else(|error| panic!("{error}\n{text}")).game
}

pub fn built_in(name: &str) -> Loaded {
    loader(&Workspace::built_in_only(BUILT_IN)).open(name).unwrap()
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn case_text(name: &str) -> String {
    std::fs::read_to_string(in_project(&format!("tests/cases/{name}.yaml"))).unwrap()
}

pub fn after(game: &Arc<Game>, moves: &str) -> Playthrough {
    let mut playthrough = Playthrough::new(game.clone()).unwrap();
    split_moves(&game.variant.board, moves)
        .iter()
        .for_each(|text| playthrough.play_text(text).unwrap_or_else(|refusal| panic!("{text}: {refusal}")));
    playthrough
}

/// The same cases on every run. `PROPTEST_CASES` runs more of them, and `PROPTEST_RNG_SEED` others.
///
/// A case that is skipped does not count, and the test fails if it skips more than `most_skipped` for each that it
/// runs.
pub fn seeded(cases: u32, most_skipped: f64) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |more| more.parse().unwrap());
    let max_global_rejects = (f64::from(cases) * most_skipped) as u32;
    Config {
        cases,
        max_global_rejects,
        rng_seed: RngSeed::Fixed(std::env::var("PROPTEST_RNG_SEED").map_or(1, |seed| seed.parse().unwrap())),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

/// Skips the case if there is no value.
pub fn or_skip<T>(value: Option<T>, why: &'static str) -> Result<T, TestCaseError> {
    value.ok_or_else(|| TestCaseError::reject(why))
}

/// Waits for something that other threads bring about. The limit only ends a test that would hang.
pub fn eventually(mut has_happened: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !has_happened() {
        if began.elapsed() > Duration::from_secs(60) {
            return false;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    true
}

/// A picture in YAML, from its symbols and the lengths of its rows.
pub fn picture(symbols: &str, rows: &[usize]) -> String {
    let mut symbols = symbols.chars();
    let rows: Vec<String> = rows.iter().map(|&length| symbols.by_ref().take(length).collect()).collect();
    format!("{rows:?}")
}
