//! The lab's work, in the background.

use std::sync::Arc;
use std::time::Instant;

use parking_lot::Mutex;

use super::Desk;
use super::findings::Drawer;
use budget::{Clock, Control, default_memory};
use files::{Diagnostic, Loaded, Loader, Node, Shelf};
use lab::tune::{Brief, Tuned};
use lab::{
    Batch, Case, Family, Findings, Knob, LabError, Order, Plan, ReportOrder, Rival, Study, generate, knobs, survey,
};
use rules::{Playthrough, count_of};
use solve::{Census, Decision, Extent, Report, Request, Scope, census, decide};

#[derive(Clone)]
pub enum LabWork {
    Report(Plan, Vec<Rival>),
    Tune(Brief),
    Decide,
    Generate(Order),
    Census(Scope),
    /// With the seconds for each case.
    Survey(Family, f64),
}

#[derive(Clone, Default)]
pub struct LabView {
    /// While work runs: what it is, what it is doing and the share that is done.
    pub running: Option<(LabWork, String, f32)>,
    /// The fingerprint of the rules as they are, and what can be changed in them.
    pub rules: String,
    pub knobs: Arc<[Knob]>,
    pub report: Option<Arc<Findings>>,
    pub tuned: Option<Arc<Tuned>>,
    /// The last run's results have been asked for.
    pub is_recalled: bool,
    pub decision: Option<Arc<Decision>>,
    pub generated: Option<Arc<Batch>>,
    pub census: Option<Arc<(Scope, Census)>>,
    pub survey: Option<Arc<[(Case, Report)]>>,
}

impl LabView {
    /// Drops what would be wrong under new rules; a report, a tuning or generated puzzles stay worth reading. Returns whether the
    /// work under way is such.
    pub(super) fn outdate(&mut self) -> bool {
        self.decision = None;
        self.census = None;
        self.survey = None;
        self.running
            .take_if(|running| !matches!(running.0, LabWork::Report(..) | LabWork::Tune(_) | LabWork::Generate(_)))
            .is_some()
    }
}

impl Desk {
    pub(super) fn show_rules_to_lab(&mut self) {
        self.lab.rules = self.open_game.iter().map(|open_game| open_game.loaded.fingerprint_of_rules()).collect();
        self.lab.knobs = self.draft.iter().flat_map(|(draft, _)| knobs(draft)).collect();
    }

    /// Reads the file's results from an earlier run, which takes a replay of their games.
    pub fn recall_lab(&mut self) {
        let Some(location) = self.location.as_ref().filter(|_| !self.lab.is_recalled) else { return };
        let (drawer, workspace, seed) = (self.drawer(location), self.workspace.without_edits(), self.settings.seed);
        self.lab.is_recalled = true;
        self.jobs.recall = self.spawn(move |link| {
            let report =
                drawer.report(&Loader { workspace: &workspace, seed, printer: Arc::new(|_| {}) }).map(Arc::new);
            let tuned = drawer.tuned().map(Arc::new);
            link.send(|desk| {
                desk.lab.report = desk.lab.report.take().or(report);
                desk.lab.tuned = desk.lab.tuned.take().or(tuned);
            });
        });
    }

    pub fn start_lab(&mut self, work: LabWork) {
        let (Some(open_game), Some(location)) = (&self.open_game, &self.location) else { return };
        let (loaded, stem, Loader { seed, printer, .. }) = (open_game.loaded.clone(), location.stem(), self.loader());
        let (workspace, threads) = (self.workspace.without_edits(), self.settings.threads);
        let drawer = self.drawer(location);
        let last_run = self.lab.report.as_ref().map(|report| report.analyses[0].study.clone());
        self.lab.running = Some((work.clone(), "starting".into(), 0.0));
        self.jobs.lab = self.spawn(move |link| {
            let told_at = Mutex::new(Instant::now());
            let progress = |what: &str, share: f32| {
                if let Some(mut told_at) = told_at.try_lock().filter(|at| at.elapsed().as_millis() > 100) {
                    *told_at = Instant::now();
                    let what = what.to_string();
                    link.send(move |desk| {
                        desk.lab.running.iter_mut().for_each(|running| (running.1, running.2) = (what.clone(), share))
                    });
                }
            };
            let control = Control { threads, cancel: &link.stop, progress: &progress };
            let loader = Loader { workspace: &workspace, seed, printer };
            let result = run(work, &loader, &loaded, &drawer, control, &stem, last_run);
            link.send(|desk| desk.lab_finished(result));
        });
    }

    pub fn stop_lab(&mut self) {
        self.jobs.lab.iter().for_each(|job| job.stop());
    }

    /// Makes a puzzle of one of the census's farthest positions.
    pub fn open_farthest(&mut self, place: usize) {
        let (Some(open_game), Some(counted)) = (&self.open_game, &self.lab.census) else { return };
        let (census, loaded) = (&counted.1, &open_game.loaded);
        let Some(position) = census.farthest.get(place) else { return };
        let distance = count_of(census.counts.len() - 1, "move");
        let name =
            format!("{}, {distance} from the {}", loaded.game.name, if counted.0.backward { "goal" } else { "start" });
        let mut puzzle = loaded.puzzle_from(position, &name);
        if counted.0.backward {
            puzzle.set("par", Node::word(census.counts.len() - 1));
        }
        self.open_new_puzzle(&puzzle, "farthest");
    }

    /// The same for a case of the survey.
    pub fn open_case(&mut self, place: usize) {
        let Some((case, report)) = self.lab.survey.as_ref().and_then(|survey| survey.get(place)) else { return };
        let name = match case.holes.first() {
            Some(&hole) => format!("{}, from {}", case.game.name, case.game.variant.board.name(hole)),
            None => case.game.name.clone(),
        };
        let mut puzzle = case.loaded.puzzle_from(&case.game.start, &name);
        if let Some(length) = report.length() {
            puzzle.set("par", Node::word(length));
        }
        self.open_new_puzzle(&puzzle, "case");
    }

    fn lab_finished(&mut self, result: Result<LabView, LabError>) {
        self.lab.running = None;
        match result {
            Ok(LabView { report, tuned, decision, generated, census, survey, .. }) => {
                let (old, is_decided) = (std::mem::take(&mut self.lab), decision.is_some());
                self.lab = LabView {
                    tuned: tuned.or(old.tuned),
                    report: report.or(old.report),
                    decision: decision.or(old.decision),
                    generated: generated.or(old.generated),
                    census: census.or(old.census),
                    survey: survey.or(old.survey),
                    ..old
                };
                self.problems.remove(&super::Concern::LastAction);
                self.list_files();
                if is_decided {
                    self.position_changed(false);
                }
            }
            Err(LabError::Cancelled) => {}
            Err(LabError::Input(error)) => self.announce(Err(error)),
            Err(error) => self.announce(Err(Diagnostic::new(error).help("use a smaller board or fewer pieces"))),
        }
    }
}

fn run(
    work: LabWork,
    loader: &Loader,
    loaded: &Loaded,
    drawer: &Drawer,
    control: Control,
    stem: &str,
    last_run: Option<Study>,
) -> Result<LabView, LabError> {
    let mut made = LabView::default();
    match work {
        LabWork::Report(plan, rivals) => {
            let page = loader.workspace.root().join("reports").join(format!("{stem}.html"));
            let findings = ReportOrder { plan, rivals, last_run, page }.run(loader, loaded, control)?;
            drawer.keep_report(&findings);
            made.report = Some(Arc::new(findings));
        }
        LabWork::Tune(brief) => {
            let tuned = brief.run(loader, loaded, control)?;
            drawer.keep_tuned(&tuned);
            made.tuned = Some(Arc::new(tuned));
        }
        LabWork::Decide => {
            let start = Playthrough::new(loaded.game.clone())?;
            made.decision = Some(Arc::new(decide(&start, default_memory(), Extent::Whole, control)?.0));
        }
        LabWork::Generate(order) => {
            made.generated =
                Some(Arc::new(generate(loader, loaded, order, &loader.workspace.folder(Shelf::Puzzles), control)?));
        }
        LabWork::Census(scope) => {
            let request =
                Request { threads: control.threads, ..Request::new(Clock::unlimited().cancelled_by(control.cancel)) };
            let tell = |report: &Report| {
                (control.progress)(&format!("distance {}, {} positions", report.lower_bound, report.positions), 0.0)
            };
            made.census = Some(Arc::new((scope, census(&loaded.game, scope, &request, &tell)?)));
        }
        LabWork::Survey(family, seconds) => {
            let cases = family.cases(loader, loaded)?;
            let reports = survey(&cases, seconds, default_memory(), control)?;
            made.survey = Some(cases.into_iter().zip(reports).collect());
        }
    }
    Ok(made)
}
