//! The generated puzzles of the book.

use std::collections::HashSet;

use super::solver::plain_search;
use super::support::built_in;
use budget::Clock;
use desk::catalogue;
use solve::{Request, Status, solve};

#[test]
fn each_par_is_proved_and_each_chapter_rises() {
    let (mut starts, mut names, mut confirmed) = (HashSet::new(), Vec::new(), 0);
    for chapter in catalogue::chapters() {
        let mut last_par = 1;
        for name in chapter.names.into_iter().filter(|name| name.starts_with("book/")) {
            let game = built_in(name).game;
            let par = game.puzzle.as_ref().unwrap().par.unwrap();
            let report = solve(&game, &Request::modest(Clock::counting(50_000_000, 1.0)), &|_| {}).unwrap();
            assert_eq!((report.status(), report.length()), (Status::Optimal, Some(par)), "{name}");
            if let Some((length, _)) = plain_search(&game, 5000) {
                assert_eq!(length, Some(par), "{name}");
                confirmed += 1;
            }
            assert!(par >= last_par && starts.insert(game.start.clone()), "{name}");
            last_par = par;
            names.push(name);
        }
    }
    let count = |family| names.iter().filter(|name| name.contains(family)).count();
    assert!(count("transfuge") >= 40 && count("pegs") >= 20 && confirmed >= 20, "{confirmed}");
}
