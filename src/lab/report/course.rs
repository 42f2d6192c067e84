//! The course of a report: its games are played, then analysed, and then cures for its faults are tried.

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Analysis, Base, Excerpt, LabError, Plan, Row, Setting, Study, comparison, page, try_cures};
use budget::Control;
use files::{Diagnostic, Loaded, Loader, Location, save_numbered};
use play::{Shard, Weights};

/// Once it is cancelled, it gives those that it has.
pub fn study_each(variants: &[Loaded], plan: Plan, shard: Shard, control: Control) -> Result<Vec<Study>, LabError> {
    let mut studies = Vec::new();
    // Columns can be compared only if engines of one kind played them.
    let all_have_weights = variants.iter().all(|loaded| Weights::of(&loaded.game).is_some());
    for loaded in variants {
        let loaded = if all_have_weights { loaded.clone() } else { loaded.with_weights(None) };
        match Study::run(&loaded, plan, shard, control) {
            Err(LabError::Cancelled) if !studies.is_empty() => break,
            study => studies.push(study?),
        }
    }
    Ok(studies)
}

pub fn analyse_each(loader: &Loader, studies: Vec<Study>) -> Result<Vec<Analysis>, Diagnostic> {
    studies.into_iter().map(|study| Analysis::new(study.game(loader)?, study)).collect()
}

/// Analyses the studies, and tries cures for the first.
pub fn conclude(loader: &Loader, studies: Vec<Study>, plan: Plan, control: Control) -> Result<Vec<Analysis>, LabError> {
    let mut analyses = analyse_each(loader, studies)?;
    if let Some(first) = analyses.first_mut().filter(|first| !first.warnings.is_empty() && control.check().is_ok()) {
        let base = Base::read(loader, &first.study.name, &first.study.rules)?;
        try_cures(&base, first, plan, control)?;
    }
    Ok(analyses)
}

/// What stands beside a variant in its report.
#[derive(Clone, PartialEq)]
pub enum Rival {
    Changed(Setting),
    File(Location),
    LastRun,
}

/// A report on one variant, as it is asked for.
pub struct ReportOrder {
    pub plan: Plan,
    pub rivals: Vec<Rival>,
    /// What [`Rival::LastRun`] stands for.
    pub last_run: Option<Study>,
    /// Where its page goes. A name that is taken gets a number.
    pub page: PathBuf,
}

/// A finished report, with a column for the variant and one for each rival.
pub struct Findings {
    /// The fingerprint of the rules that were played.
    pub rules: String,
    pub analyses: Vec<Analysis>,
    pub table: Vec<Row>,
    /// For each warning of each column.
    pub excerpts: Vec<Vec<Arc<Excerpt>>>,
    /// For each column: the change that makes it of the first, if one does.
    pub settings: Vec<Option<Setting>>,
    pub page: PathBuf,
}

impl ReportOrder {
    /// Once it is cancelled, it gives the columns that it has.
    pub fn run(self, loader: &Loader, loaded: &Loaded, control: Control) -> Result<Findings, LabError> {
        let base = Base::of(loader, loaded)?;
        let mut variants = vec![loaded.clone()];
        let mut settings = vec![None];
        for rival in &self.rivals {
            let (variant, setting) = match rival {
                Rival::Changed(setting) => (base.with(std::slice::from_ref(setting))?, Some(setting.clone())),
                Rival::File(location) => (loader.load(location)?, None),
                Rival::LastRun => continue,
            };
            if !variant.game.is_contest() {
                return Err(Diagnostic::new(format_args!("{} is not a game between players", variant.game.name)).into());
            }
            variants.push(variant);
            settings.push(setting);
        }
        let mut studies = study_each(&variants, self.plan, Shard::WHOLE, control)?;
        settings.truncate(studies.len());
        if let Some(study) = self.last_run.filter(|_| self.rivals.contains(&Rival::LastRun)) {
            studies.push(Study { name: "My last run".into(), ..study });
            settings.push(None);
        }
        let analyses = conclude(loader, studies, self.plan, control)?;
        let written = save_numbered(&self.page, page(&analyses, self.plan)?.as_bytes())?;
        let page = std::path::absolute(written).unwrap_or_default();
        Ok(Findings::new(loaded.fingerprint_of_rules(), analyses, settings, page)?)
    }
}

impl Findings {
    pub fn new(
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
