//! Changes that might cure a fault. Each is played on fresh games before it is offered.

use serde::{Deserialize, Serialize};

use super::evidence::{Finding, LEAST_GAMES, assess, is_promising};
use super::knobs::{Base, Knob, Setting, in_words};
use crate::report::study::{Probes, SPOILER_GAMES, Series, bounds, has_guests};
use crate::report::warnings::{Fault, longest_quick_win};
use crate::{Analysis, Figures, LabError, Plan, Study};
use budget::Control;
use files::Loaded;
use play::Shard;
use rules::mix;

const MOST_TRIALS: usize = 6;
/// A trial's games come in these parts, and it ends after any part that settles it.
const PARTS: [usize; 5] = [50, 50, 100, 200, 400];

/// A change that was played, and what came of it for one fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub settings: Vec<Setting>,
    /// Its games show that the fault is gone, and that no new one has come.
    pub cures: bool,
    /// What it did, in sentences.
    pub effect: String,
    pub figures: Figures,
}

impl Trial {
    fn new(settings: Vec<Setting>, after: &Analysis, finding: Finding) -> Self {
        let figures = after.figures();
        let effect = format!("{} {}", figures.sentence(), finding.sentence());
        Self { settings, cures: finding == Finding::Cured, effect, figures }
    }
}

/// The most likely first.
fn remedies(fault: Fault, analysis: &Analysis, knobs: &[Knob]) -> Vec<Vec<Setting>> {
    let ending = |end: &'static str| knobs.iter().filter(move |knob| knob.key.rsplit('.').next() == Some(end));
    // Every rule that can have this value gets it.
    let all = |end, value: &str| -> Vec<Setting> {
        ending(end).filter(|knob| knob.values.iter().any(|known| known == value)).map(|knob| knob.at(value)).collect()
    };
    let rounds = (analysis.typical.len() / 2).clamp(5, 60);
    let leave_by = |moves: usize| ending("leave_home_by").map(|knob| knob.at(&moves.to_string())).collect::<Vec<_>>();
    let larger = ending("height").chain(ending("size")).filter_map(|knob| Some(knob.at(knob.values.last()?))).collect();
    let mut remedies = match fault {
        Fault::StayingAtHome => {
            vec![all("blocked_goal", "counts"), leave_by(rounds), leave_by(2 * rounds / 3), leave_by(3 * rounds / 2)]
        }
        Fault::QuickWin => {
            let blocks = all("blocked_goal", "blocks");
            let with_limit = if blocks.is_empty() { Vec::new() } else { [blocks.clone(), leave_by(rounds)].concat() };
            vec![with_limit, blocks, all("span", "1"), all("chain", "straight"), all("chain", "false"), larger]
        }
        Fault::EndlessGames => vec![
            all("leave_goal", "false"),
            all("only", "[forward, sideways]"),
            [all("only", "forward"), all("stuck", "loses")].concat(),
            all("required", "true"),
            all("blocked_goal", "counts"),
            leave_by(rounds),
        ],
        Fault::UnreachableGoal => {
            vec![[all("step", "all"), all("jump", "all")].concat(), all("only", "all"), all("over", "any")]
        }
        Fault::FavouredSeat => {
            // What one side alone has is the likeliest cause.
            let of_one_side = knobs.iter().filter(|knob| knob.key.starts_with("pieces") || knob.key.starts_with("win"));
            let (counts, rules): (Vec<_>, Vec<_>) =
                of_one_side.partition(|knob| knob.values[0].parse::<usize>().is_ok() && !knob.key.ends_with("span"));
            let mut remedies = vec![all("equal_turns", "true")];
            remedies.extend(counts.into_iter().flat_map(Knob::settings).map(|setting| vec![setting]));
            remedies.extend([all("chain", "true"), all("only", "all"), all("span", "1"), larger]);
            remedies.extend(rules.into_iter().flat_map(Knob::settings).map(|setting| vec![setting]));
            remedies
        }
    };
    remedies.retain(|settings| !settings.is_empty());
    remedies
}

/// Plays the changed variant until its games cure the fault or tell against it, or all are played.
fn play_trial(
    fault: Fault,
    before: &Analysis,
    loaded: &Loaded,
    plan: Plan,
    control: Control,
) -> Result<Analysis, LabError> {
    let game = &loaded.game;
    // The solver gets no less than in a usual report, which would otherwise find what the trial has missed.
    let usual = Plan { games: plan.games.max(Plan::default().games), ..plan };
    let shortest_game = bounds(game, usual, longest_quick_win(game) + 1, control)?;
    let probes = Some(Probes { spoiled: Vec::new(), shortest_game, army_alone: None });
    let study = Study {
        name: game.name.clone(),
        rules: String::new(),
        weights: None,
        games: Vec::new(),
        deeper: Vec::new(),
        probes,
    };
    let mut after = Analysis::new(game.clone(), study)?;
    for (part, games) in (1..).zip(PARTS) {
        let (played, most) = (after.games(), PARTS.iter().sum::<usize>());
        (control.progress)("", played as f32 / most as f32);
        let seed = mix(mix(plan.seed) ^ part);
        let series = Series { game, seed, nodes: plan.nodes, shard: Shard::WHOLE, control, finished: &|| {} };
        let needs_spoiler = has_guests(game) && !after.has(Fault::StayingAtHome);
        let mut study = after.study;
        study.games.extend(series.self_play(games)?);
        if let Some(probes) = study.probes.as_mut().filter(|_| needs_spoiler) {
            probes.spoiled.extend(series.against_spoiler(SPOILER_GAMES)?);
        }
        control.check()?;
        after = Analysis::new(game.clone(), study)?;
        let is_open = matches!(assess(fault, before, &after), Finding::NotShown(_));
        if !is_open || (after.games() >= LEAST_GAMES && !is_promising(fault, before, &after)) {
            break;
        }
    }
    Ok(after)
}

/// For each warning, tries remedies until one cures it. A trial that is cancelled is left out.
pub fn try_cures(base: &Base, analysis: &mut Analysis, plan: Plan, control: Control) -> Result<(), LabError> {
    let knobs = base.knobs();
    let mut played: Vec<(Vec<Setting>, Analysis)> = Vec::new();
    // Changed rules have no weights. So a change is held against games without them, in which the fault must show too.
    let replay = |_| Study::run(&base.loaded, plan, Shard::WHOLE, control);
    let unlearned = match analysis.study.weights.as_ref().map(replay).transpose() {
        Err(LabError::Cancelled) => return Ok(()),
        study => study?.map(|study| Analysis::new(base.loaded.game.clone(), study)).transpose()?,
    };
    for place in 0..analysis.warnings.len() {
        let fault = analysis.warnings[place].kind;
        let before = unlearned.as_ref().unwrap_or(analysis);
        if !before.has(fault) {
            continue;
        }
        // Faults often have one cause, and then one change is better than two.
        let earlier = played.iter().rfind(|(_, after)| assess(fault, before, after) == Finding::Cured);
        if let Some((settings, after)) = earlier {
            analysis.warnings[place].trials.push(Trial::new(settings.clone(), after, Finding::Cured));
            continue;
        }
        let remedies = remedies(fault, before, &knobs).into_iter();
        let mut trials = Vec::new();
        for (loaded, settings) in
            remedies.filter_map(|settings| Some((base.with(&settings).ok()?, settings))).take(MOST_TRIALS)
        {
            let progress =
                |_: &str, share| (control.progress)(&format!("Trying a cure. {}", in_words(&settings)), share);
            let after = match play_trial(fault, before, &loaded, plan, Control { progress: &progress, ..control }) {
                Ok(after) => after,
                Err(LabError::Cancelled) => break,
                // A script that fails under the changed rules only rules that change out.
                Err(_) => continue,
            };
            let trial = Trial::new(settings.clone(), &after, assess(fault, before, &after));
            let cures = trial.cures;
            trials.push(trial);
            played.push((settings, after));
            if cures {
                break;
            }
        }
        analysis.warnings[place].trials = trials;
        if control.check().is_err() {
            break;
        }
    }
    Ok(())
}
