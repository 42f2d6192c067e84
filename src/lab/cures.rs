//! Changes that might cure a fault. Each is played before it is offered.

use serde::{Deserialize, Serialize};

use super::knobs::{Base, Knob, Setting, in_words};
use super::warnings::Fault;
use super::{Analysis, Bench, Figures, LabError, Plan, Study};
use crate::play::Shard;

const MOST_GAMES: usize = 100;
const MOST_TRIALS: usize = 6;
/// What a cured game may still have of its fault, since too few games would hide it from the warning itself.
const UNFAIRNESS_LEFT: f64 = 0.24;
const ENDLESS_LEFT: f64 = 0.15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub settings: Vec<Setting>,
    /// The fault is gone, and no new one has come.
    pub cures: bool,
    /// What it did, in sentences.
    pub effect: String,
    pub figures: Figures,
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

/// A fault that was slight would pass the limits unchanged, so it must also be halved.
fn lingers(fault: Fault, before: &Figures, after: &Figures) -> bool {
    match fault {
        Fault::FavouredSeat => {
            after.unfairness() > UNFAIRNESS_LEFT.min(before.unfairness() / 2.0) || after.share(after.draws) > 0.5
        }
        Fault::EndlessGames => after.share(after.endless) > ENDLESS_LEFT.min(before.share(before.endless) / 2.0),
        Fault::StayingAtHome | Fault::QuickWin | Fault::UnreachableGoal => false,
    }
}

fn judge(fault: Fault, before: &Analysis, after: &Analysis, settings: Vec<Setting>) -> Trial {
    let figures = after.figures();
    let lingers = lingers(fault, &before.figures(), &figures);
    let is_old = |kind| before.warnings.iter().any(|warning| warning.kind == kind);
    let objection = after.warnings.iter().find(|warning| warning.kind == fault || !is_old(warning.kind));
    let verdict = match objection {
        Some(warning) => &warning.message,
        None if lingers => "That is not enough.",
        None => "The fault is gone, and no new one showed.",
    };
    Trial {
        cures: objection.is_none() && !lingers,
        effect: format!("{} {verdict}", figures.sentence()),
        settings,
        figures,
    }
}

/// For each warning, tries remedies until one cures it. A trial that is cancelled is left out.
pub fn try_cures(base: &Base, analysis: &mut Analysis, plan: Plan, bench: Bench) -> Result<(), LabError> {
    let (knobs, plan) = (base.knobs(), Plan { games: plan.games.min(MOST_GAMES), ..plan });
    let mut played: Vec<(Vec<Setting>, Analysis)> = Vec::new();
    for place in 0..analysis.warnings.len() {
        let fault = analysis.warnings[place].kind;
        // Faults often have one cause, and then one change is better than two.
        let mut earlier = played.iter().map(|(settings, after)| judge(fault, analysis, after, settings.clone()));
        if let Some(cure) = earlier.rfind(|trial| trial.cures) {
            analysis.warnings[place].trials.push(cure);
            continue;
        }
        let remedies = remedies(fault, analysis, &knobs).into_iter();
        for (loaded, settings) in
            remedies.filter_map(|settings| Some((base.with(&settings).ok()?, settings))).take(MOST_TRIALS)
        {
            let progress = |_: &str, share| (bench.progress)(&format!("Trying a cure. {}", in_words(&settings)), share);
            let study = Study::run(&loaded, plan, Shard::WHOLE, Bench { progress: &progress, ..bench });
            if bench.check().is_err() {
                return Ok(());
            }
            // A script that fails under the changed rules only rules that change out.
            let Ok(study) = study else { continue };
            let after = Analysis::new(loaded.game, study)?;
            let trial = judge(fault, analysis, &after, settings.clone());
            let cures = trial.cures;
            analysis.warnings[place].trials.push(trial);
            played.push((settings, after));
            if cures {
                break;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn won(white: usize, black: usize) -> Figures {
        let wins = vec![("white".into(), white), ("black".into(), black)];
        Figures { games: white + black, wins, ..Figures::default() }
    }

    #[test]
    fn a_slight_lead_that_stays_is_not_cured() {
        assert!(lingers(Fault::FavouredSeat, &won(248, 152), &won(61, 39)));
        assert!(!lingers(Fault::FavouredSeat, &won(248, 152), &won(47, 53)));
        assert!(!lingers(Fault::FavouredSeat, &won(390, 10), &won(61, 39)));
    }
}
