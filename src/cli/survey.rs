//! `survey`.

use serde::{Deserialize, Serialize};

use super::console::{Console, Exit, Outcome, memory_limit, note};
use super::lab::controlled;
use super::solve::Answer;
use super::values;
use files::{Diagnostic, drawing};
use lab::{Case, Family, survey};
use play::Shard;
use rules::count_of;
use solve::{Report, Status};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  transfuge survey peg-triangle --vacancy\n  transfuge survey army-triangle6-6way --vary moves.1.chain=true,straight,false"
)]
pub struct Arguments {
    file: String,
    /// Start from a full board with each cell empty in turn, leaving out images
    #[arg(long, required_unless_present = "vary")]
    vacancy: bool,
    /// Solve it with each value of a key; may be repeated
    #[arg(long, value_name = "KEY=A,B")]
    vary: Vec<String>,
    /// The most time for each case
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<f64>,
    /// The most memory to use [default: half of the machine's]
    #[arg(long, value_name = "MIB", value_parser = values::mebibytes)]
    memory: Option<usize>,
    /// Solve only part K of N, for `merge`; use it with --json
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    shard: Option<Shard>,
}

/// What all shards of a survey have in common.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Settings {
    rules: String,
    vacancy: bool,
    vary: Vec<String>,
    time: Option<f64>,
    cases: usize,
}

#[derive(Serialize, Deserialize)]
struct Row {
    number: usize,
    name: String,
    /// The empty cell, and then its images.
    holes: Vec<String>,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Serialize, Deserialize)]
pub struct Results {
    pub survey: Settings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    cases: Vec<Row>,
    best: Option<usize>,
    /// Some case did not have its time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    stopped: bool,
}

impl Arguments {
    pub fn run(self, console: &Console) -> Outcome {
        let loader = console.loader();
        let loaded = loader.open(&self.file)?;
        let all = Family { vacancy: self.vacancy, vary: self.vary.clone() }.cases(&loader, &loaded)?;
        let numbers: Vec<_> = self.shard.unwrap_or(Shard::WHOLE).games(all.len()).collect();
        let cases: Vec<_> = numbers.iter().map(|&number| all[number].clone()).collect();
        let (seconds, memory) = (self.time.unwrap_or(f64::INFINITY), memory_limit(self.memory));
        let reports = controlled(console, |control| survey(&cases, seconds, memory, control))?;
        let is_cut_short = console.is_interrupted() && reports.last().is_some_and(|last| !last.is_proved());
        let stopped = reports.len() < cases.len() || is_cut_short;
        if stopped {
            note("Stopped: the survey has the cases that were finished, and any solution of the one under way.");
        }
        let is_one_board = self.vary.is_empty() && reports.len() == all.len();
        let picture = if is_one_board { picture(&cases, &reports) } else { String::new() };
        let row = |((&number, case), report): ((&usize, &Case), &Report)| Row {
            number,
            name: case.name.clone(),
            holes: case.holes.iter().map(|&cell| case.game.variant.board.name(cell).into()).collect(),
            answer: Answer::new(&case.game, report),
        };
        let rows = numbers.iter().zip(&cases).zip(&reports).map(row).collect();
        let settings = Settings {
            rules: loaded.fingerprint_of_rules(),
            vacancy: self.vacancy,
            vary: self.vary,
            time: self.time,
            cases: all.len(),
        };
        Results { stopped, ..Results::new(settings, self.shard, rows) }.print(console, &picture)
    }
}

/// The board, with a mark on each hole.
fn picture(cases: &[Case], reports: &[Report]) -> String {
    let Some(first) = cases.first() else { return String::new() };
    let mark = |cell| match cases.iter().zip(reports).find(|(case, _)| case.holes.contains(&cell)) {
        Some((_, report)) if report.moves.is_some() => 'o',
        Some((_, report)) if report.impossible.is_some() => '.',
        Some(_) => '?',
        None => '#',
    };
    format!("The holes that work are marked o:\n{}\n", drawing(&first.game.variant.board, mark))
}

impl Results {
    fn new(survey: Settings, shard: Option<Shard>, cases: Vec<Row>) -> Self {
        Self { best: cases.iter().filter_map(|row| row.answer.length).min(), survey, shard, cases, stopped: false }
    }

    pub fn merge(console: &Console, first: Self, others: Vec<Self>) -> Outcome {
        if let Some(stopped) = others.iter().chain([&first]).find(|results| results.stopped) {
            let Shard { index, count } = stopped.shard.unwrap_or(Shard::WHOLE);
            let message = format!("shard {index}/{count} was stopped before its end");
            return Err(Diagnostic::new(message).help("run it again").into());
        }
        let mut rows = first.cases;
        rows.extend(others.into_iter().flat_map(|shard| shard.cases));
        rows.sort_by_key(|row| row.number);
        if !rows.iter().map(|row| row.number).eq(0..first.survey.cases) {
            let message =
                format!("the shards hold {}, not the {} planned", count_of(rows.len(), "case"), first.survey.cases);
            return Err(Diagnostic::new(message).help("run a shard that was stopped again").into());
        }
        Self::new(first.survey, None, rows).print(console, "")
    }

    fn print(&self, console: &Console, picture: &str) -> Outcome {
        let width = self.cases.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
        let mut text = picture.to_string();
        for Row { name, holes, answer, .. } in &self.cases {
            let images =
                holes.get(1..).filter(|images| !images.is_empty()).map(|images| format!("also {}", images.join(" ")));
            let line = format!(
                "{name:<width$}  {:<22} {}",
                Report::bounds_in_brief(answer.lower_bound, answer.length),
                images.unwrap_or_default()
            );
            text += &format!("{}\n", line.trim_end());
        }
        text.extend(self.best.map(|best| format!("Best: {}.", count_of(best, "move"))));
        let is_proved = |row: &Row| matches!(row.answer.status, Status::Optimal | Status::Unsolvable);
        console.answer(self, &text, Exit::done_if(!self.stopped && self.cases.iter().all(is_proved)))
    }
}
