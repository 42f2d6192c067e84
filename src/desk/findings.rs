//! Reports and tunings. They take long to make, so each file's last ones are kept between runs.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Desk;
use files::{Diagnostic, Loader, Location, save_over};
use lab::tune::Tuned;
use lab::{Findings, Setting, Study, Trial, analyse_each, changes};
use rules::mix;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct KeptReport {
    rules: String,
    studies: Vec<Study>,
    /// For each warning of the first.
    trials: Vec<Vec<Trial>>,
    settings: Vec<Option<Setting>>,
    page: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Kept<T> {
    format: u32,
    result: T,
}

/// Where one file's results are kept.
#[derive(Clone)]
pub struct Drawer(pub Option<PathBuf>);

impl Drawer {
    fn path(&self, kind: &str) -> Option<PathBuf> {
        self.0.as_ref().map(|stem| stem.with_extension(format!("{kind}.json")))
    }

    /// A result that cannot be kept is still worth showing.
    fn keep<T: Serialize>(&self, kind: &str, result: T) {
        if let Some((path, json)) = self.path(kind).zip(serde_json::to_vec(&Kept { format: FORMAT, result }).ok()) {
            save_over(&path, &json).ok();
        }
    }

    fn read<T: serde::de::DeserializeOwned>(&self, kind: &str) -> Option<T> {
        let kept: Kept<T> = serde_json::from_slice(&std::fs::read(self.path(kind)?).ok()?).ok()?;
        (kept.format == FORMAT).then_some(kept.result)
    }

    pub fn report(&self, loader: &Loader) -> Option<Findings> {
        let KeptReport { rules, studies, trials, settings, page } = self.read("report")?;
        let mut analyses = analyse_each(loader, studies).ok()?;
        for (warning, trials) in analyses.first_mut()?.warnings.iter_mut().zip(trials) {
            warning.trials = trials;
        }
        Findings::new(rules, analyses, settings, page).ok()
    }

    pub fn tuned(&self) -> Option<Tuned> {
        self.read("tune")
    }

    pub fn keep_report(&self, Findings { rules, analyses, settings, page, .. }: &Findings) {
        let studies = analyses.iter().map(|analysis| analysis.study.clone()).collect();
        let trials = analyses[0].warnings.iter().map(|warning| warning.trials.clone()).collect();
        self.keep(
            "report",
            KeptReport { rules: rules.clone(), studies, trials, settings: settings.clone(), page: page.clone() },
        );
    }

    pub fn keep_tuned(&self, tuned: &Tuned) {
        self.keep("tune", tuned);
    }
}

impl Desk {
    /// A built-in file and its copy share one, so a result outlives the first change.
    pub(super) fn drawer(&self, location: &Location) -> Drawer {
        let own = Location::Disk(self.workspace.own_path(location)).absolute();
        let hash = own.path().as_os_str().as_encoded_bytes().iter().fold(0, |hash, &byte| mix(hash ^ u64::from(byte)));
        Drawer(self.settings.store.as_ref().map(|folder| folder.join("lab").join(format!("{hash:016x}"))))
    }

    /// Makes a cure or a tuned variant's settings in the open file, as one step to undo.
    pub fn apply_settings(&mut self, settings: &[Setting]) {
        let Some((draft, true)) = self.draft.clone() else {
            return self.announce(Err(
                Diagnostic::new("this file cannot be changed by mouse").help("choose File > New from what is open")
            ));
        };
        match changes(&draft, settings) {
            Ok(changes) => self.design(changes),
            Err(error) => self.announce(Err(error)),
        }
    }
}
