//! Scores in games with scripts: they are right however a script asks, and tell positions apart only once it has.

use std::sync::Arc;

use super::lab::controlled;
use super::support::{after, built_in, game};
use budget::Clock;
use play::{Engine, Query};
use rules::{Game, Guarantees, Player, Reason};
use solve::{Extent, Request, Scope, Status, Verdict, census, decide, solve};

/// `a` can only hop back and forth over the piece on b3, which the script puts back. `b` walks between two cells.
fn hopping(outcome: &str) -> Arc<Game> {
    game(&format!(
        "board: {{lattice: square, map: ['...', '..-', '..-']}}\nplayers: [a, b]
pieces:\n  man: {{symbols: [X, O]}}\n  post: {{symbols: p, shared: true, moves: []}}
moves: [{{step: [e, w]}}, {{jump: [e, w], capture: at_end, chain: false}}]
start: {{cells: {{X: [a3], p: [b3], O: [a1]}}}}\nrules: {{custom: r}}
scripts:
  r: |
    local rules = {{}}
    function rules.moves(position, moves)
      for place, move in ipairs(moves) do moves[place] = {{base = move, set = {{b3 = 'p'}}}} end
      return moves
    end
    function rules.outcome(position) {outcome} end
    return rules"
    ))
}

const TWO_ROUNDS: &str = "a3-c3 a1-b1 c3-a3 b1-a1 a3-c3 a1-b1 c3-a3 b1-a1";
const READS_LATE: &str =
    "if position:at('c3') and select(2, pcall(position['sco' .. 're'], position, 'a')) == 5 then return 'a' end";

/// A search drops the scores from the variant, so the script then has the boards of two.
#[test]
fn a_board_that_a_script_keeps_serves_in_a_search_without_scores() {
    let keeping = game(
        "board: {lattice: square, size: [3, 3]}\nplayers: [white, black]\npieces: {man: {symbols: [W, B]}}
moves: [{step: all}, {jump: all, over: enemy, capture: true}]\nstart: [BBB, ..., WWW]
rules: {stuck: loses, filter: {script: away}}
scripts:
  away: |
    local kept, boards, count = nil, {}, 0
    return {allow = function(position, move)
      kept = kept or position.board
      if not boards[position.board] then boards[position.board], count = true, count + 1 end
      assert(count <= 2 and #kept:zone('home', 'white') == 3)
      for _, cell in ipairs(position.board:zone('home', position.to_move)) do
        if cell == move.to then return false end
      end
    end}",
    );
    let start = after(&keeping, "");
    assert!(controlled(|control| decide(&start, 1 << 26, Extent::Whole, control)).is_ok());
}

#[test]
fn a_script_gets_the_score_however_it_asks() {
    for read in ["position.score(position, 'a')", "position['sco' .. 're'](position, 'a')", "position:score('a')"] {
        for guard in ["true", "position:at('c3')"] {
            let game = hopping(&format!("if {guard} and {read} >= 1 then return 'a' end"));
            assert_eq!(after(&game, "a3-c3").outcome().unwrap().winner, Some(Player::new(0)), "{guard} {read}");
        }
    }
    let puzzle = game(
        "variant: {board: {lattice: square, size: [4, 1]}, pieces: pegs}\nstart: oo..\ngoal: {script: g}\n\
         scripts: {g: \"return {reached = function(p) return p:at('c1') and p.score(p, 'solo') == 1 end}\"}",
    );
    assert!(after(&puzzle, "a1-c1").is_solved());
}

#[test]
fn scores_hide_a_repetition_only_once_they_are_read() {
    let reason = |outcome| after(&hopping(outcome), TWO_ROUNDS).outcome().map(|outcome| outcome.reason);
    assert_eq!(reason("--[[ position:score('a') ]]"), Some(Reason::Repetition));
    assert_eq!(reason("position:score('a')"), None);
    assert_eq!(reason(READS_LATE), None);
}

#[test]
fn a_read_in_one_game_or_in_a_search_changes_no_other_game() {
    let text = "extends: transfuge-turncoats\nstart: {cells: {L: [a1], l: [b1], D: [f9]}}\nrules: {filter: f}\n\
                scripts: {f: \"return {allow = function(p) return not p:at('d9') or p:score('light') >= 0 end}\"}";
    let game = game(text);
    let mut playthrough = after(&game, "a1-c1 f9-e9 c1-a1 e9-d9");
    Engine::new(&game)
        .analyse(&playthrough, Query { depth: Some(2), ..Query::default() }, &Clock::unlimited())
        .unwrap();
    playthrough.rewind(0).unwrap();
    for text in "a1-c1 f9-e9 c1-a1 e9-f9 ".repeat(2).split_whitespace() {
        playthrough.play_text(text).unwrap();
    }
    assert_eq!(playthrough.position().score(&game.variant, Player::new(0)), 4);
    assert_eq!(playthrough.outcome().map(|outcome| outcome.reason), Some(Reason::Repetition));
}

#[test]
fn searches_leave_the_scores_out_until_they_are_read() {
    for threads in [1, 2] {
        let request = Request { threads, ..Request::new(Clock::counting(100_000, 1.0)) };
        let unread = hopping("");
        assert_eq!(solve(&unread, &request, &|_| {}).unwrap().status(), Status::Unsolvable);
        let counted = census(&unread, Scope::default(), &request, &|_| {}).unwrap();
        assert_eq!((counted.total(), counted.is_complete), (4, true));

        let late = hopping(READS_LATE);
        let report = solve(&late, &request, &|_| {}).unwrap();
        assert_eq!((report.status(), report.length()), (Status::Optimal, Some(9)));
        let mut replay = after(&late, "");
        report.moves.unwrap().iter().for_each(|played| replay.play(played).unwrap());
        assert!(replay.is_solved());
    }
}

#[test]
fn a_filter_keeps_the_solver_s_bounds_where_pieces_are_captured() {
    let pegs = game(
        "variant: {board: triangle-15, pieces: pegs, rules: {filter: no-retreat}}\nstart: {cells: {o: [a1]}}\ngoal: {pieces_left: 0}",
    );
    assert_eq!(pegs.search_without_scores(|bare| bare.guarantees(Guarantees::PIECE_BY_PIECE)), Some(true));
}

#[test]
fn unread_scores_make_no_two_moves_of_one() {
    let game = built_in("transfuge-turncoats").game;
    let count = |game: &Game| game.moves(&game.start).unwrap().len();
    assert_eq!(Some(count(&game)), game.search_without_scores(count));
}

#[test]
fn a_game_is_decided_with_the_repetitions_that_unread_scores_do_not_hide() {
    let verdict = |game| controlled(|control| decide(&after(&game, ""), 1 << 20, Extent::Start, control)).unwrap().1;
    assert_eq!(verdict(hopping("")), Verdict::Draw);
}
