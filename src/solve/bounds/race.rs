//! A lower bound for a race in turns, where the others help one player to fill a camp.
//!
//! Each open cell of the camp takes an *entry*: a move of that player from outside. The bound counts the moves that are
//! no entries, and the ladders that have to be built before the entries can be made.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::NEVER;
use crate::Problem;
use rules::{Cell, Pattern, Piece, Player, Wanted};

const MOST_CAMPS: usize = 8;

type Cells = u128;

fn bit(cell: Cell) -> Cells {
    1 << cell.index()
}

fn count(cells: Cells) -> i32 {
    cells.count_ones() as i32
}

/// Links between cells, in groups that a turn of the bits follows all at once.
#[derive(Default)]
struct Links(Vec<(Cells, u32)>);

impl Links {
    fn new(pairs: impl IntoIterator<Item = (Cell, Cell)>) -> Self {
        let mut by_turn = BTreeMap::new();
        for (from, to) in pairs {
            *by_turn.entry(turn(from, to)).or_insert(0) |= bit(from);
        }
        Self(by_turn.into_iter().map(|(turn, cells)| (cells, turn)).collect())
    }

    #[inline]
    fn follow(&self, from: Cells) -> Cells {
        self.0.iter().fold(0, |all, &(cells, turn)| all | (from & cells).rotate_left(turn))
    }
}

fn turn(from: Cell, to: Cell) -> u32 {
    (Cells::BITS + to.index() as u32 - from.index() as u32) % Cells::BITS
}

#[derive(Clone, Copy)]
struct Hop {
    from: Cell,
    over: Cell,
    to: Cell,
}

/// Hops of one shape, run backward.
struct Shape {
    landings: Cells,
    to_rung: u32,
    to_source: u32,
}

/// One player's way to win. All its links lead backward, away from the camp.
struct Camp {
    player: Player,
    /// By piece: whether the camp wants it.
    travels: Vec<bool>,
    cells: Cells,
    /// The sets of cells that no hop leaves.
    classes: Vec<Cells>,
    hops: Vec<Shape>,
    /// What one new rung allows. A way that passes it twice can be cut short to one of these, so none is paid for
    /// twice.
    over_new_rung: Links,
    /// Moves that pass nothing; and half hops, so that two of them stand for a rung that is passed before and after
    /// one.
    walks: Links,
    /// The cells from which one, two and more walks lead into the camp.
    walks_away: Vec<Cells>,
    /// The camp, and the rings round it. Every piece lands at most one level from where it came from, or from what it
    /// passed.
    levels: Vec<Cells>,
}

pub struct Race {
    camps: Vec<Camp>,
    turns: i32,
    fixed: Cells,
}

/// The cells that a position's pieces hold: all of them, and each camp's travellers.
#[derive(Default)]
pub struct Armies {
    held: Cells,
    own: [Cells; MOST_CAMPS],
}

impl Race {
    pub fn new(problem: &Problem) -> Option<Self> {
        // The game must end when a camp fills. One member's camp may stand for a team's, and is then full sooner.
        let is_suited = problem.turns() > 1
            && problem.are_aims_exact
            && problem.is_piece_by_piece()
            && problem.only_moves_pieces()
            && !problem.is_lenient
            && problem.cells() <= Cells::BITS as usize;
        let aims = problem.aims.as_ref().filter(|aims| is_suited && aims.len() <= MOST_CAMPS)?;
        Some(Self {
            camps: aims.iter().map(|aim| Camp::new(problem, aim)).collect::<Option<_>>()?,
            turns: problem.turns() as i32,
            fixed: problem.fixed.iter().map(|&(cell, _)| bit(cell)).sum(),
        })
    }

    #[inline]
    pub fn prepare(&self, live: impl Iterator<Item = (Cell, Piece)> + Clone, armies: &mut Armies) {
        armies.held = live.clone().fold(self.fixed, |held, (cell, _)| held | bit(cell));
        for (camp, own) in self.camps.iter().zip(&mut armies.own) {
            *own = live.clone().filter(|(_, piece)| camp.travels[piece.index()]).map(|(cell, _)| bit(cell)).sum();
        }
    }

    /// The plies to the goal after a piece has `moved`. They are known to be at least the start of `in_doubt`. Above
    /// its end it may give less than it could, though still more than that end.
    #[inline]
    pub fn plies(
        &self,
        armies: &Armies,
        moved: Option<(Piece, Cell, Cell)>,
        to_move: Player,
        in_doubt: RangeInclusive<i32>,
    ) -> i32 {
        let change = moved.map_or(0, |(_, from, to)| bit(from) ^ bit(to));
        let for_camp = |(camp, own): (&Camp, Cells)| {
            let is_own_move = moved.is_some_and(|(piece, ..)| camp.travels[piece.index()]);
            let own = if is_own_move { own ^ change } else { own };
            let wait = camp.player.index() as i32 - to_move.index() as i32;
            let wait = if wait < 0 { wait + self.turns } else { wait };
            Standing { camp, own, held: armies.held ^ change, wait, turns: self.turns }.plies(&in_doubt)
        };
        self.camps.iter().zip(armies.own).map(for_camp).min().unwrap_or(NEVER)
    }
}

impl Camp {
    /// `None` unless the aim asks only for one player's pieces, and those hop over one piece at a time.
    fn new(problem: &Problem, aim: &Pattern) -> Option<Self> {
        let (variant, board) = (&problem.game.variant, &problem.game.variant.board);
        let player = variant.owner(aim.pieces().next()?.1)?;
        let is_traveller = |piece| problem.live.contains(&piece) && variant.owns(player, piece);
        if aim.0.contains(&Wanted::Empty) || !aim.pieces().all(|(_, piece)| is_traveller(piece)) {
            return None;
        }
        let travels: Vec<_> =
            variant.all_pieces().map(|piece| aim.pieces().any(|(_, wanted)| wanted == piece)).collect();
        let (mut hops, mut walks, mut passes_several) = (Vec::new(), Vec::new(), false);
        for rule in variant.all_pieces().filter(|piece| travels[piece.index()]).flat_map(|piece| problem.rules(piece)) {
            for from in board.cells() {
                problem.each_possible(rule, from, |passed, to| match *passed {
                    [] => walks.push((to, from)),
                    [over] => hops.push(Hop { from, over, to }),
                    _ => passes_several = true,
                });
            }
        }
        if passes_several || hops.is_empty() {
            return None;
        }
        let cells = aim.pieces().map(|(cell, _)| bit(cell)).sum();
        let classes = classes(board.cells(), &hops);
        let half_hops = hops.iter().flat_map(|hop| [(hop.to, hop.over), (hop.over, hop.from)]);
        Some(Self {
            player,
            travels,
            cells,
            hops: shapes(&hops),
            over_new_rung: over_new_rung(&hops, &classes),
            classes,
            levels: [vec![cells], rings(cells, &neighbors(problem))].concat(),
            walks_away: rings(cells, &Links::new(walks.iter().copied())),
            walks: Links::new(walks.into_iter().chain(half_hops)),
        })
    }

    /// The cells from which one hop over a rung leads to a landing.
    #[inline]
    fn sources(&self, landings: Cells, rungs: Cells) -> Cells {
        let of_shape = |shape: &Shape| {
            ((landings & shape.landings).rotate_left(shape.to_rung) & rungs).rotate_left(shape.to_source)
        };
        self.hops.iter().map(of_shape).fold(0, |all, more| all | more)
    }

    /// Adds to `reached` the cells from which hops over `rungs` lead to `new` ones, and returns all that were added.
    #[inline]
    fn spread(&self, mut new: Cells, rungs: Cells, reached: &mut Cells) -> Cells {
        let before = *reached;
        new &= !before;
        while new != 0 {
            *reached |= new;
            new = self.sources(new, rungs) & !*reached;
        }
        *reached & !before
    }
}

/// Cells that follow each other in some move of any piece, both ways.
fn neighbors(problem: &Problem) -> Links {
    let mut pairs = Vec::new();
    for rule in problem.live.iter().flat_map(|&piece| problem.rules(piece)) {
        for from in problem.game.variant.board.cells() {
            problem.each_possible(rule, from, |passed, to| {
                let way = [&[from], passed, &[to]].concat();
                pairs.extend(way.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]));
            });
        }
    }
    Links::new(pairs)
}

fn classes(cells: impl Iterator<Item = Cell>, hops: &[Hop]) -> Vec<Cells> {
    let links = Links::new(hops.iter().flat_map(|hop| [(hop.from, hop.to), (hop.to, hop.from)]));
    let mut classes: Vec<Cells> = Vec::new();
    for cell in cells.map(bit) {
        if classes.iter().all(|class| class & cell == 0) {
            classes.push(cell | rings(cell, &links).iter().sum::<Cells>());
        }
    }
    classes
}

/// The cells that are one, two and more links from the `centre`.
fn rings(centre: Cells, links: &Links) -> Vec<Cells> {
    let (mut rings, mut reached) = (Vec::new(), centre);
    while let ring @ 1.. = links.follow(reached) & !reached {
        rings.push(ring);
        reached |= ring;
    }
    rings
}

fn shapes(hops: &[Hop]) -> Vec<Shape> {
    let mut by_turns = BTreeMap::new();
    for hop in hops {
        *by_turns.entry((turn(hop.to, hop.over), turn(hop.over, hop.from))).or_insert(0) |= bit(hop.to);
    }
    by_turns.into_iter().map(|((to_rung, to_source), landings)| Shape { landings, to_rung, to_source }).collect()
}

fn over_new_rung(hops: &[Hop], classes: &[Cells]) -> Links {
    let class_of = |cell| classes.iter().position(|class| class & bit(cell) != 0);
    let mut pairs = Vec::new();
    for first in hops {
        let lasts = hops.iter().filter(|last| last.over == first.over && class_of(last.to) == class_of(first.from));
        pairs.extend(lasts.filter(|last| last.to != first.from).map(|last| (last.to, first.from)));
    }
    Links::new(pairs)
}

/// A position, as one camp sees it.
struct Standing<'a> {
    camp: &'a Camp,
    own: Cells,
    held: Cells,
    /// The plies before the player's next move.
    wait: i32,
    turns: i32,
}

impl Standing<'_> {
    /// To the end of the player's move with that number.
    fn plies_for(&self, moves: i32) -> i32 {
        self.wait + 1 + (moves - 1) * self.turns
    }

    #[inline]
    fn plies(&self, in_doubt: &RangeInclusive<i32>) -> i32 {
        let (least, most) = (*in_doubt.start(), *in_doubt.end());
        let entries = count(self.camp.cells & !self.own);
        if entries == 0 {
            // With several sorts of piece, some may stand on each other's cells.
            return 0;
        }
        // The last entry is the player's own move, so a length that ends on another's turn will not do.
        let mut moves = self.own_moves_in(least - 1) + 1;
        if self.plies_for(moves) > most {
            return self.plies_for(moves);
        }
        moves = moves.max(entries + self.changes_of_class());
        // Whoever stands in the camp has to leave, and that may be a piece of the player's own that does not travel.
        let guests = count(self.camp.cells & self.held & !self.own);
        while self.plies_for(moves) < entries + guests {
            moves += 1;
        }
        moves = moves.max(entries + self.own_moves_in(self.plies_to_close_gaps()));
        if moves == entries && self.plies_for(moves) <= most && !self.can_only_enter(entries) {
            moves += 1;
        }
        if self.plies_for(moves) > most {
            return self.plies_for(moves);
        }
        let latest_entry = most - 1 - (entries - 1) * self.turns;
        let Some(preparation) = self.plies_before_entry(latest_entry) else { return NEVER };
        self.plies_for(moves.max(entries + self.own_moves_in(preparation)))
    }

    /// The player's moves before its first turn that comes after so many plies.
    fn own_moves_in(&self, plies: i32) -> i32 {
        ((plies - self.wait).max(0) + self.turns - 1) / self.turns
    }

    /// No move crosses two empty levels in a row, and each brings a piece to one new level at most, next to one that
    /// was held.
    #[inline]
    fn plies_to_close_gaps(&self) -> i32 {
        let outside = self.own & !self.camp.cells;
        let between = self.camp.levels.windows(2).take_while(|pair| pair[1] & outside == 0);
        between.filter(|pair| (pair[0] | pair[1]) & self.held == 0).count() as i32
    }

    /// The pieces that have to walk into another class, less those for which that can be an entry from where they
    /// stand.
    #[inline]
    fn changes_of_class(&self) -> i32 {
        let lack = |class: &Cells| (count(class & self.camp.cells) - count(class & self.own)).max(0);
        let at_door = count(self.own & self.door());
        (self.camp.classes.iter().map(lack).sum::<i32>() - at_door).max(0)
    }

    fn door(&self) -> Cells {
        self.camp.walks_away.first().copied().unwrap_or(0)
    }

    /// Each rung that a piece's way lacks takes a move of another piece, and each of its walks a move of its own. Its
    /// hops take one more, which is the entry; on a way without hops, the last walk is. It counts to one past `most`.
    #[inline]
    fn plies_before_entry(&self, most: i32) -> Option<i32> {
        let (camp, outside) = (self.camp, self.own & !self.camp.cells);
        let by_walking = camp.walks_away.iter().position(|ring| ring & outside != 0).map(|walks| walks as i32);
        let (mut reached, mut new) = (0, camp.cells);
        for plies in 0..by_walking.unwrap_or(NEVER) {
            if plies > most {
                return Some(plies);
            }
            let layer = camp.spread(new, self.held, &mut reached);
            if layer & outside != 0 {
                return Some(plies);
            } else if layer == 0 {
                break;
            }
            new = camp.over_new_rung.follow(layer) | camp.walks.follow(layer);
        }
        by_walking
    }

    /// Whether each of the player's moves could be an entry. Then each piece enters from where it stands, and only the
    /// others can bring the rungs that it lacks outside the camp.
    #[inline]
    fn can_only_enter(&self, entries: i32) -> bool {
        if self.wait > 0 {
            return self.has_rungs_in_time(entries);
        }
        let mut pieces = self.able_to_enter();
        while pieces != 0 {
            let piece = pieces & pieces.wrapping_neg();
            let after = Self { own: self.own ^ piece, held: self.held ^ piece, wait: self.turns - 1, ..*self };
            if after.has_rungs_in_time(entries - 1) {
                return true;
            }
            pieces ^= piece;
        }
        false
    }

    /// The pieces that can enter on this very turn, by way of empty cells.
    #[inline]
    fn able_to_enter(&self) -> Cells {
        let (mut reached, mut new) = (0, self.camp.cells & !self.held);
        while new != 0 {
            let sources = self.camp.sources(new, self.held) & !reached;
            reached |= sources;
            new = sources & !self.held;
        }
        self.own & !self.camp.cells & (reached | self.door())
    }

    #[inline]
    fn has_rungs_in_time(&self, entries: i32) -> bool {
        let (camp, outside) = (self.camp, self.own & !self.camp.cells);
        let (mut reached, mut new) = (0, camp.cells & !self.own);
        for rungs in 0.. {
            let layer = camp.spread(new, self.held | camp.cells, &mut reached);
            let ready = count(outside & (reached | self.door()));
            // The entry after those that are ready comes too soon for one more rung.
            if ready >= entries || layer == 0 || self.wait + ready * (self.turns - 1) <= rungs {
                return ready >= entries;
            }
            new = camp.over_new_rung.follow(layer);
        }
        true
    }
}
