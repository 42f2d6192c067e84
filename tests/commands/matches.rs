use serde_json::json;

use crate::Folder;

#[test]
fn a_seeded_match_is_the_same_on_any_number_of_threads_and_in_shards() {
    let (folder, line) = (Folder::new(&[]), "match transfuge-mini strong lookahead --games 6 --nodes 1500 --seed 3");
    let whole = folder.json(&format!("{line} --threads 1"), 0);
    assert_eq!(folder.json(&format!("{line} --threads 3"), 0), whole);
    let games = whole["games"].as_array().unwrap();
    let opening = |game: usize| &games[game]["moves"].as_array().unwrap()[..4];
    assert_eq!((&games[0]["seats"], &games[1]["seats"]), (&json!([0, 1]), &json!([1, 0])));
    assert!(opening(0) == opening(1) && opening(0) != opening(2));

    for (name, extra) in [("1", "--shard 1/2"), ("2", "--shard 2/2"), ("foreign", "--shard 2/2 --opening 1")] {
        folder.write(name, &folder.json(&format!("{line} {extra}"), 0).to_string());
    }
    assert_eq!(folder.json("merge 2 1", 0), whole);
    for (shards, fault) in [("1", "missing"), ("1 2 2", "repeated"), ("1 foreign", "foreign")] {
        assert!(folder.json(&format!("merge {shards}"), 2)["error"]["message"].as_str().unwrap().contains(fault));
    }
}

#[test]
fn a_report_in_shards_is_the_whole_report() {
    let (folder, line) =
        (Folder::new(&[]), "report corners-4x4 --vary rules.leave_goal=true,false --games 10 --nodes 200");
    let whole = folder.json(&format!("{line} --out whole.html"), 0);
    assert_eq!(whole["variants"][1]["name"], "Three a side on 4 x 4, rules.leave_goal=false");
    (1..=3).for_each(|shard| {
        folder.write(&shard.to_string(), &folder.json(&format!("{line} --shard {shard}/3"), 0).to_string())
    });
    assert_eq!(folder.json("merge 3 1 2 --out merged.html", 0), whole);
    assert_eq!(folder.read("merged.html"), folder.read("whole.html"));
}

#[test]
fn a_bot_that_fails_forfeits_with_its_message() {
    let folder = Folder::new(&[
        ("loop.lua", "return {choose = function()\nwhile true do end\nend}"),
        ("broken.lua", "return {"),
    ]);
    let played = folder.json("match transfuge-mini loop.lua random --games 2 --records games", 0);
    assert_eq!(played["wins"], json!([0, 2]));
    assert!(played["games"][0]["reason"].as_str().unwrap().starts_with("loop.lua:2: "));
    folder.json("check games/game-0002.yaml", 0);
    folder.json("match transfuge-mini broken.lua random", 2);
}

#[test]
fn strong_wins_and_the_sequential_test_stops_early() {
    let played = Folder::new(&[]).json("match transfuge strong greedy --sprt=0,200 --nodes 20000", 0);
    assert!(played["sprt"] == "stronger" && played["games"].as_array().unwrap().len() <= 12, "{}", played["wins"]);
}

#[test]
fn the_spoiler_denies_the_win_unless_a_rule_forbids_it() {
    let wins = |variant| {
        Folder::new(&[]).json(&format!("match {variant} strong spoiler --games 2 --nodes 200"), 0)["wins"].clone()
    };
    assert_eq!((wins("transfuge"), wins("transfuge-tournament")), (json!([0, 0]), json!([2, 0])));
}
