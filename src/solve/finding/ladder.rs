//! How many moves each piece would need to reach an open goal cell if all the others stood still. A ladder of
//! pieces to hop along shows in this long before any piece has climbed it. It guides beams, and proves nothing.

use rustc_hash::FxHashMap;

use crate::Problem;
use rules::fast::{Bits, WithBits, with_bits};
use rules::{Cell, Directions, Lattice, Motion, MoveRule, Pattern, Piece, Span};

/// Further than this, or walled in, counts as this far.
const FARTHEST: usize = 24;

pub trait Ladders: Send + Sync {
    /// The sum of `cost[moves]` over the pieces that the aim still needs.
    fn total(&self, live: &[(Cell, Piece)], cost: &[f32; FARTHEST + 1]) -> f32;

    /// The sum, over the same pieces, of what keeps each from arriving in one move: missing rungs, pieces on
    /// landing cells, and steps. Others can supply those, so it suits puzzles in which they help.
    fn gaps(&self, live: &[(Cell, Piece)], cost: &[f32; FARTHEST + 1]) -> f32;
}

pub fn costs(cost: impl Fn(f32) -> f32) -> [f32; FARTHEST + 1] {
    std::array::from_fn(|moves| cost(moves as f32))
}

/// `None` unless the wanted pieces step and hop on a grid without capturing.
pub fn ladders(problem: &Problem, aim: &Pattern) -> Option<Box<dyn Ladders>> {
    struct Build<'a>(&'a Problem, &'a Pattern);
    impl WithBits for Build<'_> {
        type Output = Option<Box<dyn Ladders>>;
        fn run<B: Bits>(self) -> Self::Output {
            Some(Box::new(Field::<B>::new(self.0, self.1)?))
        }
    }
    with_bits(problem.cells(), Build(problem, aim))
}

/// One direction as shifts of the whole board. An irregular outline needs several, each with its cells.
type Shifts<B> = Vec<(B, i32)>;

struct Army<B> {
    piece: Piece,
    camp: B,
    steps: Shifts<B>,
    /// Each direction with the longest run that a hop passes.
    hops: Vec<(Shifts<B>, usize)>,
}

struct Field<B> {
    armies: Vec<Army<B>>,
    fixed: B,
    board: B,
}

#[inline]
fn shift<B: Bits>(set: B, shifts: &Shifts<B>) -> B {
    shifts.iter().fold(B::EMPTY, |all, &(cells, by)| all | (set & cells).shifted(by))
}

impl<B: Bits> Field<B> {
    fn new(problem: &Problem, aim: &Pattern) -> Option<Self> {
        if !problem.is_piece_by_piece() || problem.changes_material {
            return None;
        }
        let board = &problem.game.variant.board;
        let shifts = |directions: Directions| {
            let mut by_distance = FxHashMap::default();
            for (from, to) in
                board.cells().flat_map(|from| board.rays(from, directions).map(move |ray| (from, ray.cells[0])))
            {
                by_distance.entry(to.index() as i32 - from.index() as i32).or_insert(B::EMPTY).toggle(from);
            }
            by_distance.into_iter().map(|(by, cells)| (cells, by)).collect::<Shifts<B>>()
        };
        let mut armies = Vec::new();
        for &piece in problem.live.iter().filter(|&&piece| aim.pieces().any(|(_, wanted)| wanted == piece)) {
            let camp = B::of(aim.pieces().filter(|&(_, wanted)| wanted == piece).map(|(cell, _)| cell));
            let mut army = Army { piece, camp, steps: Vec::new(), hops: Vec::new() };
            for rule in problem.rules(piece).iter().map(MoveRule::reversed) {
                match rule.motion {
                    Motion::Step(directions) => army.steps.extend(shifts(directions)),
                    Motion::Jump(jump)
                        if problem.chains(&jump)
                            && let Span::UpTo(most) = jump.span =>
                    {
                        army.hops.extend(
                            jump.directions.iter().map(|direction| (shifts(Directions::only(direction)), most)),
                        );
                    }
                    _ => return None,
                }
            }
            armies.push(army);
        }
        let is_useful =
            board.lattice() != Lattice::Lines && armies.len() <= 4 && armies.iter().any(|army| !army.hops.is_empty());
        is_useful.then(|| Self {
            armies,
            fixed: B::of(problem.fixed.iter().map(|&(cell, _)| cell)),
            board: B::of(board.cells()),
        })
    }
}

impl<B: Bits> Army<B> {
    /// Every cell from which one hop lands on one of `landings`.
    #[inline]
    fn hop_sources(&self, landings: B, held: B) -> B {
        let mut sources = B::EMPTY;
        for (shifts, most) in &self.hops {
            let mut passed = shift(landings, shifts) & held;
            for length in 1.. {
                let beyond = shift(passed, shifts);
                (sources, passed) = (sources | beyond, beyond & held);
                if length == *most || passed == B::EMPTY {
                    break;
                }
            }
        }
        sources
    }
}

impl<B: Bits> Ladders for Field<B> {
    fn gaps(&self, live: &[(Cell, Piece)], cost: &[f32; FARTHEST + 1]) -> f32 {
        let held = live.iter().fold(self.fixed, |held, &(cell, _)| held | B::only(cell));
        let mut total = 0.0;
        for army in &self.armies {
            let own = live.iter().fold(B::EMPTY, |own, &(cell, piece)| own | B::only(cell).when(piece == army.piece));
            let (mut away, open) = (own & !army.camp, army.camp & !own);
            let passable = self.board & !held | away;
            // Cells reached at this cost, and those reached at one more.
            let (mut layer, mut later, mut reached, mut needed) =
                (open & passable, open & !passable, B::EMPTY, open.count());
            for &cost in &cost[..FARTHEST] {
                let mut new = layer;
                while new != B::EMPTY {
                    reached = reached | new;
                    let found = army.hop_sources(new, held) & !reached;
                    (new, later) = (found & passable, later | found);
                    layer = layer | new;
                }
                let arrived = (layer & away).count().min(needed);
                (total, needed, away) = (total + cost * arrived as f32, needed - arrived, away & !layer);
                if needed == 0 {
                    break;
                }
                let over_nothing =
                    army.hops.iter().fold(B::EMPTY, |all, (shifts, _)| all | shift(shift(layer, shifts), shifts));
                let stepped = shift(layer, &army.steps);
                (layer, later) = ((later | over_nothing & passable) & !reached, (over_nothing | stepped) & !reached);
            }
            total += cost[FARTHEST] * needed as f32;
        }
        total
    }

    fn total(&self, live: &[(Cell, Piece)], cost: &[f32; FARTHEST + 1]) -> f32 {
        let held = live.iter().fold(self.fixed, |held, &(cell, _)| held | B::only(cell));
        let (empty, mut total) = (self.board & !held, 0.0);
        for army in &self.armies {
            let own = live.iter().fold(B::EMPTY, |own, &(cell, piece)| own | B::only(cell).when(piece == army.piece));
            let (mut away, mut layer) = (own & !army.camp, army.camp & !own);
            let (mut needed, mut reached, mut hopped_to) = (layer.count(), layer, B::EMPTY);
            for &cost in &cost[1..FARTHEST] {
                if needed == 0 || layer == B::EMPTY {
                    break;
                }
                let (mut sources, mut landings) = (shift(layer, &army.steps), layer & !hopped_to);
                while landings != B::EMPTY {
                    hopped_to = hopped_to | landings;
                    let found = army.hop_sources(landings, held);
                    (sources, landings) = (sources | found, found & empty & !hopped_to);
                }
                let arrived = (sources & away).count().min(needed);
                (total, needed, away) = (total + cost * arrived as f32, needed - arrived, away & !sources);
                // A piece that has arrived can make way for the next, so its cell leads on too.
                layer = sources & (empty | own) & !reached;
                reached = reached | layer;
            }
            total += cost[FARTHEST] * needed as f32;
        }
        total
    }
}
