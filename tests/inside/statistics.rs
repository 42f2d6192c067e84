//! What is concluded from the results of games.

use play::{GameResult, Lead, Sprt, Standing, Tally, wilson};
use rules::Random;

const USUAL: Sprt = Sprt { elo0: 0.0, elo1: 50.0 };

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn standing(wins: usize, draws: usize, losses: usize) -> Standing {
    Standing { wins, draws, losses }
}

#[test]
fn the_ratio_is_that_of_the_likeliest_chances() {
    let likeliest = |Standing { wins, draws, losses }, elo| {
        let score = expected_score(elo);
        let likelihood = |step: u32| {
            let draw = 2.0 * score.min(1.0 - score) * (f64::from(step) + 0.5) / 1e5;
            let chances = [(wins, score - draw / 2.0), (draws, draw), (losses, 1.0 - score - draw / 2.0)];
            chances.iter().map(|&(games, chance)| games as f64 * chance.ln()).sum::<f64>()
        };
        (0..100_000).map(likelihood).fold(f64::MIN, f64::max)
    };
    for games in [standing(30, 50, 20), standing(9, 0, 4), standing(0, 7, 0), standing(3, 9, 0), standing(0, 0, 5)] {
        let plain = likeliest(games, USUAL.elo1) - likeliest(games, USUAL.elo0);
        assert!((USUAL.log_likelihood_ratio(games) - plain).abs() < 1e-3, "{games:?}");
    }
}

#[test]
fn a_few_games_that_end_alike_decide_nothing() {
    for games in [standing(0, 0, 0), standing(16, 0, 0), standing(0, 16, 0), standing(0, 0, 16), standing(1, 15, 0)] {
        assert_eq!(USUAL.verdict(games), None, "{games:?}");
    }
    assert_eq!(USUAL.verdict(standing(24, 0, 0)), Some(Lead::Above(0.0)));
    assert_eq!(USUAL.verdict(standing(0, 24, 0)), Some(Lead::Below(50.0)));
}

/// Over many tests: the share with a wrong verdict, and the mean number of games.
fn simulate(elo: f64, draws: f64) -> (f64, f64) {
    const TESTS: u64 = 1000;
    let wins = expected_score(elo) - draws / 2.0;
    let (mut wrong, mut games) = (0, 0);
    for test in 0..TESTS {
        let mut random = Random::stream(elo as u64, test);
        let mut standing = Standing::default();
        let lead = loop {
            match random.word() as f64 / u64::MAX as f64 {
                luck if luck < wins => standing.wins += 1,
                luck if luck < wins + draws => standing.draws += 1,
                _ => standing.losses += 1,
            }
            if let Some(lead) = USUAL.verdict(standing) {
                break lead;
            }
        };
        wrong += usize::from(lead == Lead::Above(elo) || lead == Lead::Below(elo));
        games += standing.games();
    }
    (wrong as f64 / TESTS as f64, games as f64 / TESTS as f64)
}

#[test]
fn it_errs_as_seldom_as_it_says_and_draws_shorten_it() {
    for elo in [USUAL.elo0, USUAL.elo1] {
        let runs = [0.0, 0.5, 0.8].map(|draws| simulate(elo, draws));
        println!("{elo} Elo: {runs:?}");
        // Two standard errors of the simulation.
        assert!(runs.iter().all(|&(wrong, _)| wrong < 0.05 + 0.014), "{runs:?}");
        let [none, half, most] = runs.map(|(_, games)| games);
        assert!(half < 0.6 * none && most < 0.3 * none, "{runs:?}");
    }
}

#[test]
fn intervals_are_sound_at_the_extremes() {
    let rounded = |interval: [f64; 2]| interval.map(|share| (share * 1000.0).round());
    assert_eq!(rounded(wilson(0.0, 20)), [0.0, 161.0]);
    assert_eq!(rounded(wilson(20.0, 20)), [839.0, 1000.0]);
    assert_eq!(rounded(wilson(50.0, 100)), [404.0, 596.0]);
    assert_eq!(Standing::elo(0.75, 0.5).round(), 191.0);
}

fn win(moves: usize, forfeit: Option<usize>) -> GameResult {
    GameResult {
        number: 0,
        seats: vec![0, 1],
        winner: Some(0),
        winning_seats: vec![0],
        reason: String::new(),
        forfeit,
        moves: vec!["a1-a2".into(); moves],
        log: Default::default(),
    }
}

#[test]
fn only_different_games_that_were_played_out_give_a_verdict() {
    let verdict =
        |game: fn(usize) -> GameResult| Tally::of(0, &(0..20).map(game).collect::<Vec<_>>()).verdict("new", 0.5);
    assert_eq!(verdict(|moves| win(moves, None)), "new: 84% to 100%, at 95% confidence. It is the stronger.");
    assert!(verdict(|_| win(9, None)).ends_with("That may be luck."));
    assert_eq!(
        verdict(|moves| win(moves, Some(1))),
        "Nothing is shown yet. 20 games ended by a forfeit, which is no evidence."
    );
    assert!(verdict(|moves| win(moves, (moves > 1).then_some(1))).contains("That may be luck. 18 games ended"));
}
