//! Random variants and puzzles over every kind of rule and goal, as the YAML that a user would write.

use super::support::load;
use crate::files::{Node, picture_node, to_yaml};
use crate::rules::{Cell, Pattern, Piece, Position, Random, Variant, Wanted};

const SYMBOLS: [[&str; 3]; 2] = [["A", "B", "C"], ["a", "b", "c"]];

fn pick<'a>(random: &mut Random, words: &[&'a str]) -> &'a str {
    words[random.below(words.len())]
}

fn board(random: &mut Random, side: usize) -> (&'static str, String) {
    let lattice = pick(random, &["square", "square", "hex", "diamond", "lines"]);
    let (width, height) = (2 + random.below(side - 1), 1 + random.below(side));
    if lattice == "lines" {
        let count = 4 + random.below(2 * side);
        let line = |_| {
            let mut cells: Vec<_> = (0..count).map(|cell| format!("p{cell}")).collect();
            random.shuffle(&mut cells);
            cells.truncate(3 + random.below(count - 2));
            cells.extend((random.below(2) == 0).then(|| cells[0].clone()));
            format!("[{}]", cells.join(", "))
        };
        let lines: Vec<_> = (0..1 + width % 3).map(line).collect();
        let cells: Vec<_> = (0..count).map(|cell| format!("p{cell}: [{}, {}]", cell % 4, cell / 4)).collect();
        return (
            lattice,
            format!("{{lattice: lines, cells: {{{}}}, lines: [{}]}}", cells.join(", "), lines.join(", ")),
        );
    }
    let (has_holes, shift) = (random.below(3) == 0, |y: usize| usize::from(lattice != "square") * (y % 2));
    let row = |y| {
        let marks: Vec<_> =
            (shift(y)..width + 1).map(|x| if has_holes && x > 1 && random.below(5) == 0 { "-" } else { "." }).collect();
        format!("\"{}{}\"", " ".repeat(shift(y)), marks.join(" "))
    };
    (lattice, format!("{{lattice: {lattice}, map: [{}]}}", (0..height).map(row).collect::<Vec<_>>().join(", ")))
}

fn rules(random: &mut Random, lattice: &str, may_capture: bool) -> String {
    let directions =
        ["all", "all", "all", "orthogonal", "diagonal", "forward", "[forward, sideways]", "[e, w, nw, se]"];
    let rule = |place| {
        let along = if lattice == "lines" { "all" } else { pick(random, &directions) };
        match random.below(6) + 2 * usize::from(place == 1) {
            0 | 1 => format!("{{step: {along}}}"),
            2 if lattice == "square" && random.below(2) == 0 => "{leap: [1, 2]}".into(),
            2 => format!("{{slide: {along}}}"),
            _ => format!(
                "{{jump: {along}, span: {}, over: {}, chain: {}, capture: {}{}}}",
                pick(random, &["1", "1", "1", "2", "run", "mirror"]),
                pick(random, &["any", "any", "any", "own", "enemy"]),
                pick(random, &["true", "true", "straight", "false"]),
                may_capture && random.below(3) > 0,
                pick(random, &["", "", "", "", ", over_kinds: [first]"]),
            ),
        }
    };
    format!("[{}]", (0..1 + lattice.len() % 2 + 1).map(rule).collect::<Vec<_>>().join(", "))
}

fn variant_text(random: &mut Random, side: usize) -> String {
    let ((lattice, board), players, may_capture) =
        (board(random, side), [1, 1, 2, 2, 3][random.below(5)], random.below(3) == 0);
    let player = |place| {
        let extra = pick(random, &["", "", "", "", "", ", no_stop: foreign", ", team: pair"]);
        format!("{{name: p{place}, facing: {}{extra}}}", ["n", "s", "e"][place])
    };
    let players_text = (0..players).map(player).collect::<Vec<_>>().join(", ");
    let mut pieces = format!("first: {{symbols: [{}]}}", SYMBOLS[0][..players].join(", "));
    if random.below(2) == 0 {
        let own = if random.below(3) == 0 {
            format!(", moves: {}", rules(random, lattice, may_capture))
        } else {
            String::new()
        };
        pieces += &format!(", second: {{symbols: [{}]{own}}}", SYMBOLS[1][..players].join(", "));
    }
    let stuck = if players == 2 { "stuck: loses" } else { "" };
    let house =
        pick(random, &["", "", "", "", "leave_goal: false", "blocked_goal: counts", stuck, "filter: {script: picky}"]);
    format!(
        "board: {board}\nplayers: [{players_text}]\npieces: {{{pieces}}}\nmoves: {}\nrules: {{{house}}}\n",
        rules(random, lattice, may_capture)
    )
}

/// Often symmetric, or the solver's symmetries would seldom be tried.
fn start(random: &mut Random, variant: &Variant, pieces: usize) -> Position {
    let (board, mut position) = (&variant.board, Position::empty(variant.board.len()));
    let right = board.cells().filter_map(|cell| board.place(cell)).map(|place| place.0).max().unwrap_or(0);
    let is_mirrored = random.below(2) == 0;
    while position.pieces().count() < pieces.min(board.len() - 1) {
        let (cell, piece) = (Cell::new(random.below(board.len())), Piece::new(random.below(variant.pieces.len())));
        let image = board.place(cell).and_then(|(x, y)| board.at_place((right - x, y))).filter(|_| is_mirrored);
        [Some(cell), image].into_iter().flatten().for_each(|cell| position.set(cell, Some(piece)));
    }
    position
}

const SCRIPTS: &str = r#"
scripts:
  picky: "return {allow = function(position, move) return (#move.path + move.to:byte()) % 4 > 0 end}"
  wanted: |
    local function missing(position, params)
      local count = 0
      for _, cell in ipairs(params.cells) do count = count + (position:at(cell) and 0 or 1) end
      return count
    end
    return {
      reached = function(position, _, params) return missing(position, params) == 0 end,
      -- Never too much, but not consistent either.
      estimate = function(position, params) return position:at(position.board.cells[1]) and missing(position, params) or 0 end,
    }
  either: |
    return {targets = function(board, params)
      local targets = {}
      for place, cell in ipairs(params.cells) do targets[place] = {[cell] = params.symbol, [board.cells[1]] = cell ~= board.cells[1] and "." or params.symbol} end
      return targets
    end}
"#;

/// A board of up to about `side` by `side` cells with `pieces` on it. `None` if the dice made a file that is refused.
pub fn random_game(seed: u64, side: usize, pieces: usize) -> Option<String> {
    let random = &mut Random::new(seed);
    let rules = variant_text(random, side);
    let blank = load(&format!("{rules}start: {{cells: {{}}}}\ngoal: {{pieces_left: 0}}{SCRIPTS}")).ok()?.game;
    let (variant, start) = (&blank.variant, start(random, &blank.variant, pieces));
    let drawn = |key, pattern: &Pattern| to_yaml(&Node::map_of([(key, picture_node(variant, pattern))]));
    let start_text = drawn("start", &Pattern::exactly(&start));
    let turns = pick(random, &["", "", "", "turns: alternate\n", "count: hops\n", "movers: [p0]\n"]);
    let inline: String = rules.lines().map(|line| format!("  {line}\n")).collect();

    // A goal that random play comes to, so that most puzzles can be solved.
    let walk = load(&format!("variant:\n{inline}{start_text}{turns}goal: {{pieces_left: 0}}{SCRIPTS}")).ok()?.game;
    let mut end = walk.start.clone();
    for _ in 0..2 + random.below(30) {
        end = random.pick(&walk.moves_ignoring_goal(&end).ok()?).map_or(end.clone(), |played| walk.after(&end, played));
    }
    let held: Vec<_> = end.pieces().take(3).map(|(cell, _)| variant.board.name(cell)).collect();
    let symbol = variant.symbol(end.pieces().next().map(|piece| piece.1));
    let mut picture = Pattern::exactly(&end);
    let goal = match random.below(10) {
        0 | 1 if variant.board.survives_half_turn() => "goal: opposite\n".into(),
        2 if end.pieces().count() < start.pieces().count() => {
            format!("goal: {{pieces_left: {}}}\n", end.pieces().count() - random.below(2))
        }
        3 => format!(
            "goal: {{script: {}, params: {{symbol: {symbol}, cells: [{}]}}}}\n",
            pick(random, &["wanted", "either"]),
            held.join(", ")
        ),
        4 | 5 => {
            picture.0.iter_mut().filter(|_| random.below(2) == 0).for_each(|wanted| *wanted = Wanted::Anything);
            drawn("goal", &picture)
        }
        6 => {
            random.shuffle(&mut picture.0);
            drawn("goal", &picture)
        }
        _ => drawn("goal", &picture),
    };
    let indented = |text: &str| text.lines().map(|line| format!("  {line}\n")).collect::<String>();
    let text = match random.below(5) {
        0 => format!("{rules}{start_text}{goal}{SCRIPTS}"),
        1 => format!("variant:\n{inline}{}{}{turns}{SCRIPTS}", indented(&start_text), indented(&goal)),
        _ => format!("variant:\n{inline}{start_text}{goal}{turns}{SCRIPTS}"),
    };
    load(&text).is_ok().then_some(text)
}
