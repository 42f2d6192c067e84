//! The bound for races in turns, against the true distance of every position.

use super::census::distances_to_goal;
use super::support::{built_in, game};
use budget::Clock;
use solve::{Problem, Race, Request, solve};

#[test]
fn the_race_bound_is_never_too_high_and_often_exact() {
    let both = |directions| format!("{{step: {directions}}}, {{jump: {directions}}}");
    for (board, moves, players, start) in [
        ("square, size: [4, 4]", both("all"), 2, "...B, ...B, W..., W..."),
        ("square, size: [5, 3]", both("all"), 2, "W...B, ....., W...B"),
        ("square, size: [7, 2]", both("orthogonal"), 2, "W.....B, W.....B"),
        ("square, size: [6, 2]", both("all"), 2, "WW...B, W...BB"),
        ("square, size: [11, 1]", both("all"), 2, "WWW.....BBB"),
        (
            "square, size: [7, 2]",
            "{step: orthogonal}, {jump: diagonal}, {jump: orthogonal, chain: false}".into(),
            2,
            "W.....B, W.....B",
        ),
        ("square, size: [4, 3]", "{leap: [1, 2]}, {jump: all}".into(), 2, "W..B, ...., W..B"),
        ("hex, rows: [1, 2, 3, 4, 3, 2, 1]", both("all"), 2, "B, B., ..., ...., ..., .W, W"),
        ("square, size: [5, 2]", both("all"), 3, "W.G.B, W...B"),
    ] {
        let (names, symbols) =
            (["white", "black", "green"][..players].join(", "), ["W", "B", "G"][..players].join(", "));
        let game = game(&format!(
            "board: {{lattice: {board}}}\nplayers: [{names}]\npieces: {{man: {{symbols: [{symbols}]}}}}\nmoves: [{moves}]\n\
             start: [{start}]\ngoal: opposite"
        ));
        let race = Race::new(&Problem::new(&game)).unwrap();
        let (distances, mut exact) = (distances_to_goal(&game, usize::MAX).unwrap(), 0);
        for (position, &distance) in &distances {
            let mut armies = Default::default();
            race.prepare(position.pieces(), &mut armies);
            let bound = |in_doubt| race.plies(&armies, None, position.to_move.unwrap(), in_doubt);
            let (whole, distance) = (bound(0..=1000), distance as i32);
            assert!(
                whole <= distance,
                "{start}: {} {:?}: {whole} > {distance}",
                position.symbols(&game.variant),
                position.to_move
            );
            assert!(bound(0..=whole) == whole && bound(0..=whole - 1) == whole, "{start}");
            assert!(bound(distance..=distance) <= distance, "{start}");
            exact += usize::from(whole == distance && distance > 2);
        }
        assert!(exact * 20 > distances.len(), "{start}: {exact} of {}", distances.len());
    }
}

#[test]
fn forty_frogs_find_their_way_past_each_other() {
    let request = Request::modest(Clock::counting(3_000_000, 1.0));
    assert_eq!(solve(&built_in("toads-and-frogs-20").game, &request, &|_| {}).unwrap().length(), Some(440));
}
