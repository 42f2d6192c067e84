//! What a review may hold against a move.

use std::sync::Arc;

use super::support::{after, built_in, case_text, load};
use play::{Effort, Fault, Judgement, Reviewer};
use rules::Playthrough;

fn review(whole: &Playthrough, work: u64, threads: usize) -> Vec<Judgement> {
    let reviewer = Reviewer { effort: Effort::Work(work), threads, cancel: &Arc::default() };
    reviewer.judge_game(whole, |_, glance| assert_eq!(glance.fault(), None)).unwrap()
}

#[test]
fn a_sacrifice_that_later_positions_show_to_win_gets_no_mark() {
    let loaded = load(&case_text("faults/review-sacrifice")).unwrap();
    let whole = after(&loaded.game, &loaded.record.unwrap().moves().join(" "));
    for work in [50_000, 150_000] {
        let judgements = review(&whole, work, 2);
        assert_eq!(judgements[0].fault(), None, "{work}");
        // What the reply cannot hold, the first move has won.
        assert!(judgements[0].chance >= 1.0 - judgements[1].chance - 1e-9, "{work}");
    }
}

#[test]
fn a_piece_that_is_given_away_is_marked_alike_on_any_number_of_threads() {
    let whole = after(&built_in("english-draughts").game, "11-15 23-19 15-18 22x15 10-14 24-20");
    let figures = |threads| {
        let judgements = review(&whole, 5000, threads);
        judgements.iter().map(|one| (one.chance, one.loss, one.best.clone(), one.fault())).collect::<Vec<_>>()
    };
    let alone = figures(1);
    assert_eq!(alone, figures(2));
    assert!(
        alone[0].3.is_none() && alone.iter().any(|one| matches!(one.3, Some(Fault::Mistake | Fault::Blunder))),
        "{alone:?}"
    );
}
