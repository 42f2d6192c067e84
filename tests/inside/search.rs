//! The engine against plain minimax, and against `decide`.

use std::sync::Arc;

use proptest::prelude::*;

use super::lab::{controlled, decided};
use super::learning::weights_after;
use super::random_games::random_contest;
use super::support::{after, built_in, case_text, game, or_skip, seeded};
use budget::Clock;
use play::{Analysis, Bot, Engine, Judge, NativeBot, Query, WIN, is_forced, plies_to_end};
use rules::{Game, Player, Playthrough, Position, Random, Reason, mix};
use solve::{Decision, Extent, Verdict, decide};

fn players() -> impl Strategy<Value = usize> {
    prop::sample::select(&[2, 2, 2, 3, 3, 4, 5, 6][..])
}

fn whim(position: &Position) -> f64 {
    (position.pieces().fold(0, |hash, (cell, piece)| mix(hash ^ (cell.index() * 8 + piece.index()) as u64)) % 100)
        as f64
}

/// Through a playthrough, so that every rule that ends a game has its say.
fn minimax(playthrough: &mut Playthrough, depth: usize) -> f64 {
    let (ply, side) = (playthrough.played().len(), playthrough.game().side(Player::new(0)));
    if let Some(winner) = playthrough.outcome().and_then(|outcome| outcome.winner) {
        return if side.contains(winner) { WIN - ply as f64 } else { ply as f64 - WIN };
    }
    let mut scores = Vec::new();
    for played in if ply < depth { playthrough.legal().to_vec() } else { Vec::new() } {
        playthrough.play(&played).unwrap();
        scores.push(minimax(playthrough, depth));
        playthrough.rewind(ply).unwrap();
    }
    let best = if side.has(playthrough.position().to_move) { f64::max } else { f64::min };
    scores.into_iter().reduce(best).unwrap_or_else(|| whim(playthrough.position()))
}

/// Plays up to so many random moves, but none that ends the game.
pub fn wander(playthrough: &mut Playthrough, plies: usize, random: &mut Random) {
    for _ in 0..plies {
        let Some(played) = random.pick(playthrough.legal()).cloned() else { return };
        playthrough.play(&played).unwrap();
        if playthrough.outcome().is_some() {
            return playthrough.rewind(playthrough.played().len() - 1).unwrap();
        }
    }
}

/// Without weights, and with those of a few games, which prune the most and judge the worst.
fn analyses(playthrough: &Playthrough) -> Vec<Analysis> {
    let game = playthrough.game();
    let weights = [None, weights_after(game, 2).map(Arc::new)];
    weights.into_iter().flat_map(|weights| analyses_by(&mut Engine::with_weights(game, weights), playthrough)).collect()
}

/// To a fixed depth, on work with several lines, and on two cores. One engine makes all, so its table lasts.
fn analyses_by(engine: &mut Engine, playthrough: &Playthrough) -> [Analysis; 4] {
    let work = if playthrough.game().has_scripts() { 300 } else { 5000 };
    [
        // Too little for it to decide an endgame, which the later searches would then only look up.
        (Query::default(), Clock::counting(work / 8, 1.0)),
        (Query { depth: Some(4), ..Query::default() }, Clock::counting(4 * work, 1.0)),
        (Query { lines: 3, ..Query::default() }, Clock::counting(work, 1.0)),
        (Query::default(), Clock::wall(0.002).on_cores(2)),
    ]
    .map(|(query, clock)| engine.analyse(playthrough, query, &clock).unwrap())
}

/// Returns how many forced results the engine claimed.
fn hold_against(decision: &Decision, start: &Playthrough, what: &str) -> usize {
    let (game, position) = (start.game(), start.position());
    let is_own = |winner| game.side(winner).has(position.to_move);
    let verdict = |line: &Playthrough| controlled(|control| decision.verdict(line, 100_000, control)).unwrap();
    let mut claims = 0;
    for analysis in analyses(start) {
        for line in &analysis.lines {
            let Some(claimed) = plies_to_end(line.score) else { continue };
            let mut next = start.onward();
            next.play(&line.first).unwrap();
            let (Verdict::Won((winner, plies)) | Verdict::WonUnlessDrawn((winner, plies))) = verdict(&next) else {
                panic!("a draw is called forced: {what}")
            };
            assert!(is_own(winner) == (line.score > 0.0) && plies < claimed, "{what}");
            claims += 1;
        }
        if let Verdict::Won((winner, plies)) = verdict(start)
            && is_own(winner)
        {
            assert!(
                plies > analysis.depth || analysis.lines[0].score > WIN / 2.0,
                "a win in {plies} is missed at {}: {what}",
                analysis.depth
            );
        }
    }
    claims
}

#[test]
fn skipping_moves_in_a_race_misses_no_win_and_invents_none() {
    let mut claims = 0;
    for rules in ["{blocked_goal: counts}", "{blocked_goal: blocks}"] {
        let race = game(&format!("extends: corners-4x4\nrules: {rules}"));
        let decision = decided(&race, Extent::Whole).unwrap().0;
        for seed in 0..8 {
            let mut playthrough = Playthrough::new(race.clone()).unwrap();
            wander(&mut playthrough, 4, &mut Random::new(seed));
            while playthrough.outcome().is_none() && playthrough.plies() < 30 {
                let fresh = Playthrough::new(race.starting_from(playthrough.position())).unwrap();
                claims += hold_against(&decision, &fresh, &format!("{rules} {:?}", playthrough.notation()));
                let choice = NativeBot::to_depth(1).choose(&playthrough, &Clock::counting(500, 1.0), seed).unwrap();
                playthrough.play(&choice.played).unwrap();
            }
        }
    }
    assert!(claims > 100, "{claims}");
}

#[test]
fn a_win_by_the_losers_own_move_is_not_missed() {
    let start = Playthrough::new(game(&case_text("faults/missed-win"))).unwrap();
    for work in 1..100 {
        let analysis =
            Engine::new(start.game()).analyse(&start, Query::default(), &Clock::counting(work, 1.0)).unwrap();
        assert!(analysis.depth < 4 || plies_to_end(analysis.lines[0].score) == Some(4), "{work}");
    }
    let analysis = Engine::new(start.game()).analyse(&start, Query::default(), &Clock::counting(5000, 1.0)).unwrap();
    assert_eq!(analysis.lines[0].score, WIN - 4.0);
}

#[test]
fn a_round_that_nobody_can_play_out_is_won_at_the_horizon() {
    let text = "board: {lattice: square, size: [2, 2]}\nplayers: [white, black]\npieces: men\nmoves: [{step: n}]\n\
                start: [.B, W.]\ngoal: [W., .B]\nrules: {equal_turns: true}";
    let start = Playthrough::new(game(text)).unwrap();
    let query = Query { depth: Some(1), ..Query::default() };
    let analysis = Engine::new(start.game()).analyse(&start, query, &Clock::unlimited()).unwrap();
    assert_eq!(analysis.lines[0].score, WIN - 1.0);
}

#[test]
fn quiescence_sees_the_recapture() {
    let start = after(&built_in("english-draughts").game, "11-15 22-18");
    let query = Query { depth: Some(1), lines: 99, ..Query::default() };
    let lines = Engine::new(start.game()).analyse(&start, query, &Clock::unlimited()).unwrap().lines;
    // Black must take, and white takes back: nobody is a man up.
    assert!(lines.len() == 1 && lines[0].score.abs() < 4.0, "{}", lines[0].score);
}

/// Why the game ends when the engine plays every side, with `work` for each move.
fn end_of_self_play(game: Arc<Game>, work: u64) -> Reason {
    let (mut playthrough, mut bot) = (Playthrough::new(game).unwrap(), NativeBot::default());
    while playthrough.outcome().is_none() {
        let choice = bot.choose(&playthrough, &Clock::counting(work, 1.0), 0).unwrap();
        playthrough.play(&choice.played).unwrap();
    }
    playthrough.outcome().unwrap().reason
}

#[test]
fn the_engine_leaves_home_in_time() {
    let race = game("extends: transfuge\nrules: {leave_home_by: 13}");
    for work in [1000, 2000, 3000, 5000] {
        assert_eq!(end_of_self_play(race.clone(), work), Reason::Goal, "{work}");
    }
}

#[test]
fn spare_pieces_make_way_in_the_camp() {
    for crowd in ["..D.d., .DDdD, Dddd.., dddDd, DDDDDD", "....DD, ..ddD, ..dDdd, ddddD, DDDDDd"] {
        let all_turned = game(&format!(
            "extends: transfuge-turncoats\nstart: [......, ....., ......, ....., {crowd}]\n\
             goal: [LLLLLL, lllll, ......, ....., ......, ....., ......, ddddd, DDDDDD]\nrules: {{max_plies: 60}}"
        ));
        assert_eq!(end_of_self_play(all_turned, 100), Reason::Goal, "{crowd}");
    }
}

proptest! {
    #![proptest_config(seeded(150, 5.0))]

    #[test]
    fn the_engine_agrees_with_decide(seed: u64, plies in 0..12usize) {
        let text = or_skip(random_contest(seed, 4, 4, 2), "no game")?;
        let contest = game(&text);
        let memory = if contest.has_scripts() { 1 << 18 } else { 1 << 21 };
        let mut walk = or_skip(Playthrough::new(contest).ok().filter(|start| start.outcome().is_none()), "ended")?;
        let (decision, _) = or_skip(controlled(|control| decide(&walk, memory, Extent::Whole, control)).ok(), "too large")?;
        wander(&mut walk, plies, &mut Random::new(seed));
        hold_against(&decision, &walk, &text);
    }

    /// Races, in which moves are skipped, under every rule that needs a history.
    #[test]
    fn the_engine_agrees_with_decide_on_small_races(seed: u64, plies in 0..8usize) {
        let text = super::as_played::small_race(seed);
        let mut walk = or_skip(Playthrough::new(game(&text)).ok().filter(|start| start.outcome().is_none()), "ended")?;
        let (decision, _) = or_skip(controlled(|control| decide(&walk, 1 << 23, Extent::Whole, control)).ok(), "too large")?;
        wander(&mut walk, plies, &mut Random::new(seed));
        hold_against(&decision, &walk, &text);
    }

    /// With any number of players.
    #[test]
    fn forced_results_are_those_of_minimax(seed: u64, rounds in 0..8usize, players in players()) {
        let text = or_skip(random_contest(seed, 4, 4, players), "no game")?;
        let mut start = or_skip(Playthrough::new(game(&text)).ok(), "no game")?;
        wander(&mut start, rounds * players, &mut Random::new(seed));
        prop_assume!(start.position().to_move == Some(Player::new(0)) && start.outcome().is_none() && start.legal().len() < 12);
        let truth = minimax(&mut start.onward(), 4);
        for analysis in analyses(&start) {
            let score = analysis.lines[0].score;
            if plies_to_end(score).is_some_and(|plies| plies <= 4) {
                prop_assert!(is_forced(truth) && truth.signum() == score.signum(), "{score} is not {truth}: {text}");
            }
            if truth > 0.0 && plies_to_end(truth).is_some_and(|plies| plies <= analysis.depth) {
                prop_assert!(score > WIN / 2.0, "{truth} is missed: {text}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(500, 1.0))]

    #[test]
    fn pruning_and_the_table_change_no_score(seed: u64, depth in 1..5usize, players in players()) {
        // The search looks no further where the first move is forced, and on such small boards it often is.
        let with_a_choice = |text: String| {
            let start = Playthrough::new(game(&text)).ok().filter(|start| start.legal().len() > 1)?;
            Some((text, start))
        };
        let contests = (0..3).filter_map(|draw| random_contest(seed.wrapping_add(draw), 4, 5, players));
        let (text, mut start) = or_skip(contests.filter_map(with_a_choice).next(), "no choice")?;
        let depth = if start.legal().len() < 16 { depth } else { depth.min(2) };
        let mut evaluate = |position: &Position| Some(whim(position));
        let query = Query { depth: Some(depth), judge: Judge::Replaced(&mut evaluate), ..Query::default() };
        let best = Engine::new(start.game()).analyse(&start, query, &Clock::unlimited()).unwrap().lines.remove(0);
        prop_assert_eq!(best.score, minimax(&mut start, depth), "{}", text);
        start.play(&best.first).unwrap();
        prop_assert_eq!(best.score, minimax(&mut start, depth), "{}", text);
    }
}
