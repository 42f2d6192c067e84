//! One search on all the cores that it has.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::root::{MAX_DEPTH, Progress, Root, Rounds, deepen, deepen_selectively};
use super::search::Search;
use super::{Judge, Query, Task};
use budget::spawn_scoped;
use rules::RulesError;

/// Helpers search the same moves, and help by what they leave in the table ("lazy SMP").
pub(super) fn search(task: &Task, roots: &mut [Root], query: Query) -> Result<(Progress, u64), RulesError> {
    let Query { depth, lines, judge, copier, .. } = query;
    let (is_own, is_added) = (matches!(judge, Judge::Own), matches!(judge, Judge::Added(_)));
    let helpers = if depth.is_none() && (is_own || copier.is_some()) { task.clock.cores() - 1 } else { 0 };
    let rounds = |first| Rounds { depths: first..=depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH), lines };
    let (is_done, positions) = (AtomicBool::new(false), AtomicU64::new(0));
    // A helper that fails or cannot start only helps less.
    let help = |mut roots: Vec<Root>, judge: Judge, helper: usize| {
        let mut search = Search::new(task, judge, &is_done);
        let turn = (helper + 1) % roots.len();
        roots.rotate_left(turn);
        search.is_selective = true;
        deepen(&mut search, task, &mut roots, rounds(2 + helper % 2), &mut Progress::default()).ok();
        positions.fetch_add(search.positions, Relaxed);
    };
    let progress = std::thread::scope(|scope| {
        for helper in 0..helpers {
            let (roots, help) = (roots.to_vec(), &help);
            let work = move || match copier.filter(|_| !is_own) {
                None => help(roots, Judge::Own, helper),
                Some(copier) => copier(&mut |term| {
                    help(roots.clone(), if is_added { Judge::Added(term) } else { Judge::Replaced(term) }, helper)
                }),
            };
            spawn_scoped(scope, "helper", Box::new(work)).ok();
        }
        let (mut search, mut progress) = (Search::new(task, judge, &is_done), Progress::default());
        let deepen = if depth.is_none() { deepen_selectively } else { deepen };
        let result = deepen(&mut search, task, roots, rounds(1), &mut progress);
        is_done.store(true, Relaxed);
        positions.fetch_add(search.positions, Relaxed);
        result.map(|()| progress)
    })?;
    Ok((progress, positions.into_inner()))
}
