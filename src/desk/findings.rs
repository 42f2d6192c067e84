//! Reports and tunings. They take long to make, so each file's last ones are kept between runs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Desk;
use crate::budget::Control;
use crate::files::{Diagnostic, Loaded, Loader, Location, save_numbered, save_over};
use crate::lab::tune::{Brief, Tuning, confirm, screen};
use crate::lab::{
    Analysis, Base, Excerpt, LabError, Plan, Row, Setting, Study, Trial, changes, comparison, page, try_cures,
};
use crate::play::Shard;
use crate::rules::mix;

const FORMAT: u32 = 1;

/// What stands beside the open variant in a report.
#[derive(Clone, PartialEq)]
pub enum Rival {
    Changed(Setting),
    File(Location),
    LastRun,
}

pub struct Findings {
    /// The fingerprint of the rules that were played.
    pub rules: String,
    /// The open variant's first.
    pub analyses: Vec<Analysis>,
    pub table: Vec<Row>,
    /// For each warning of each of them.
    pub excerpts: Vec<Vec<Arc<Excerpt>>>,
    /// For each: the change that makes it of the first, if one does.
    pub settings: Vec<Option<Setting>>,
    pub page: PathBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tuned {
    /// As for [`Findings`].
    pub rules: String,
    pub tuning: Tuning,
}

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
        let analyse = |study: Study| Analysis::new(study.game(loader).ok()?, study).ok();
        let mut analyses: Vec<_> = studies.into_iter().map(analyse).collect::<Option<_>>()?;
        for (warning, trials) in analyses.first_mut()?.warnings.iter_mut().zip(trials) {
            warning.trials = trials;
        }
        Findings::new(rules, analyses, settings, page).ok()
    }

    pub fn tuned(&self) -> Option<Tuned> {
        self.read("tune")
    }
}

impl Findings {
    fn new(
        rules: String,
        analyses: Vec<Analysis>,
        settings: Vec<Option<Setting>>,
        page: PathBuf,
    ) -> Result<Self, Diagnostic> {
        let of_one = |analysis: &Analysis| {
            analysis.warnings.iter().map(|warning| Excerpt::of(&analysis.game, &warning.moves).map(Arc::new)).collect()
        };
        let excerpts = analyses.iter().map(of_one).collect::<Result<_, _>>()?;
        Ok(Self { rules, table: comparison(&analyses), excerpts, analyses, settings, page })
    }
}

pub struct Commission<'a> {
    pub loader: &'a Loader<'a>,
    pub loaded: &'a Loaded,
    pub drawer: &'a Drawer,
    pub control: Control<'a>,
}

impl Commission<'_> {
    /// Once it is cancelled, it gives the columns that it has.
    pub fn report(
        &self,
        plan: Plan,
        rivals: &[Rival],
        last_run: Option<Study>,
        path: &Path,
    ) -> Result<Findings, LabError> {
        let base = Base::of(self.loader, self.loaded)?;
        let (mut variants, mut settings) = (vec![self.loaded.clone()], vec![None]);
        for rival in rivals {
            let (loaded, setting) = match rival {
                Rival::Changed(setting) => (base.with(std::slice::from_ref(setting))?, Some(setting.clone())),
                Rival::File(location) => (self.loader.load(location)?, None),
                Rival::LastRun => continue,
            };
            if !loaded.game.is_contest() {
                return Err(Diagnostic::new(format_args!("{} is not a game between players", loaded.game.name)).into());
            }
            variants.push(loaded);
            settings.push(setting);
        }
        let mut analyses = Vec::new();
        for loaded in &variants {
            match Study::run(loaded, plan, Shard::WHOLE, self.control) {
                Err(LabError::Cancelled) if !analyses.is_empty() => break,
                study => analyses.push(Analysis::new(loaded.game.clone(), study?)?),
            }
        }
        settings.truncate(analyses.len());
        if let Some(study) = last_run.filter(|_| rivals.contains(&Rival::LastRun)) {
            analyses.push(Analysis::new(study.game(self.loader)?, Study { name: "My last run".into(), ..study })?);
            settings.push(None);
        }
        try_cures(&base, &mut analyses[0], plan, self.control)?;
        let page = std::path::absolute(save_numbered(path, page(&analyses, plan)?.as_bytes())?).unwrap_or_default();
        let rules = self.loaded.fingerprint_of_rules();
        let studies = analyses.iter().map(|analysis| analysis.study.clone()).collect();
        let trials = analyses[0].warnings.iter().map(|warning| warning.trials.clone()).collect();
        self.drawer.keep(
            "report",
            KeptReport { rules: rules.clone(), studies, trials, settings: settings.clone(), page: page.clone() },
        );
        Ok(Findings::new(rules, analyses, settings, page)?)
    }

    pub fn tune(&self, brief: &Brief) -> Result<Tuned, LabError> {
        let base = Base::of(self.loader, self.loaded)?;
        let tuning = confirm(&base, brief, screen(&base, brief, Shard::WHOLE, self.control)?, self.control)?;
        if tuning.confirmed.is_empty() {
            return Err(LabError::Cancelled);
        }
        let tuned = Tuned { rules: self.loaded.fingerprint_of_rules(), tuning };
        self.drawer.keep("tune", &tuned);
        Ok(tuned)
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
