//! Sitting in another player's camp: the levels do not, and the chance shows it when somebody does.

use super::support::{after, built_in, case_text, game, load, loader};
use budget::Clock;
use files::Workspace;
use play::{Bot, Engine, Query, blockade};
use rules::{Player, Playthrough};
use script::LuaBot;
use transfuge::BUILT_IN;

/// The first moves of a game in which dark runs a piece back home, under other `rules`.
fn blocked_game(plies: usize, rules: &str) -> Playthrough {
    let moves = load(&case_text("faults/blocked-game")).unwrap().record.unwrap().moves();
    after(&game(&format!("extends: transfuge\nrules: {{{rules}}}")), &moves[..plies.min(moves.len())].join(" "))
}

#[test]
fn a_blockade_is_named_and_is_worth_a_draw_to_both_sides() {
    for plies in 60..=66 {
        let line = blocked_game(plies, "");
        let found = blockade(&line).unwrap_or_else(|| panic!("none after {plies}"));
        assert_eq!((found.blocker, found.blocked), (Player::new(1), Player::new(0)));
        let analysis = Engine::new(line.game()).analyse(&line, Query::default(), &Clock::counting(5000, 1.0)).unwrap();
        assert!((analysis.lines[0].chance - 0.5).abs() < 0.1, "{plies}: {}", analysis.lines[0].chance);
    }
    assert!((0..40).all(|plies| blockade(&blocked_game(plies, "")).is_none()));
    assert_eq!(blockade(&blocked_game(60, "leave_home_by: 40")), None);
    assert_eq!(blockade(&Playthrough::new(built_in("corners-4x4").game).unwrap()), None);
}

#[test]
fn no_level_goes_home_or_stays_there_to_deny_the_win() {
    let workspace = Workspace::built_in_only(BUILT_IN);
    for level in 1..=6 {
        let script = loader(&workspace).bot(&format!("level:level={level}").parse().unwrap()).unwrap();
        // Before the piece runs back, and once it is there.
        for plies in [41, 61] {
            let mut line = blocked_game(plies, "");
            let mut bots = [LuaBot::entrant(script.clone())(), LuaBot::entrant(script.clone())()];
            while line.outcome().is_none() {
                let bot: &mut Box<dyn Bot> = &mut bots[line.plies() % 2];
                let choice = bot.choose(&line, &Clock::counting(50_000, 1.0), line.plies() as u64).unwrap();
                line.play(&choice.played).unwrap();
            }
            assert!(line.outcome().unwrap().winner.is_some(), "level {level}: {}", line.notation().join(" "));
        }
    }
}
