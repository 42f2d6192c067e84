//! Weights in the form that a search uses: whole numbers, and sums that each edit updates by one row.
//!
//! The row has a lane for each hidden unit of a small neural network, and one for the pattern in each window.

use super::lanes::{Aligned, BLOCK, OUTPUT_SCALE, add, output, output_after, shift, subtract};
use super::layout::{Layout, MOST_WINDOWS, PATTERNS};
use super::weights::{Parameters, SCALE};
use crate::evaluation::STEPS_PER_LOGIT;
use rules::fast::{FastMove, MoveList};
use rules::{Cell, Counter, Edit, Piece, Player, Position};

const STEPS_PER_UNIT: f64 = STEPS_PER_LOGIT / SCALE as f64;

/// The sum of the rows of a position's features.
pub type Lanes = Aligned<i16>;

/// A bit for each of one side's windows.
type WindowSet = u64;

/// The windows that one side looks through when it is to move.
struct View {
    /// Where their lanes begin in a row.
    first_lane: usize,
    /// Where the table of each begins.
    tables: Vec<usize>,
    /// For each cell, those that it lies in.
    by_cell: Vec<WindowSet>,
}

/// A learned evaluation.
pub struct Network {
    pub layout: Layout,
    parameters: Parameters<i16>,
    /// The lanes of the hidden units, and of a whole row.
    hidden: usize,
    width: usize,
    /// By feature.
    rows: Aligned<i16>,
    /// By head.
    outputs: Aligned<i16>,
    biases: Vec<i32>,
    views: [View; 2],
    is_duel: bool,
}

/// A position as it would be judged with another player to move. A step from it changes only a few of its windows.
pub struct Baseline<'a> {
    network: &'a Network,
    lanes: &'a [i16],
    view: &'a View,
    outputs: &'a [i16],
    /// Of each window; and of them all, with the bias.
    worths: [i16; MOST_WINDOWS],
    total: i32,
    /// The steps that a stored unit is worth to the side that is judged.
    scale: f64,
}

impl Network {
    pub fn new(layout: Layout, parameters: Parameters<i16>) -> Self {
        let (hidden, units) = (layout.hidden(), layout.units);
        let mut width = hidden;
        let views = [0, 1].map(|side| {
            let mut view = View { first_lane: width, tables: Vec::new(), by_cell: vec![0; layout.cells] };
            for (place, window) in layout.windows_of(side).enumerate() {
                view.tables.push(window.table * PATTERNS);
                window.cells.iter().for_each(|&cell| view.by_cell[cell] |= 1 << place);
            }
            width += view.tables.len().next_multiple_of(BLOCK);
            view
        });
        let mut this = Self {
            rows: Aligned::zeros(layout.features() * width),
            outputs: Aligned::zeros(layout.heads() * hidden),
            biases: vec![0; layout.heads()],
            is_duel: layout.is_duel(),
            layout,
            parameters,
            hidden,
            width,
            views,
        };
        let Self { layout, parameters, rows, outputs, biases, views, .. } = &mut this;
        let players = || (0..layout.sides.len()).map(Player::new);
        for (place, symmetry) in layout.symmetries.iter().enumerate() {
            for feature in 0..layout.features() {
                let inputs = &parameters.inputs[layout.image(symmetry, feature) * units..][..units];
                rows[feature * width + place * units..][..units].copy_from_slice(inputs);
            }
            for (mover, player) in players().flat_map(|mover| layout.leaders().map(move |player| (mover, player))) {
                let (head, image) = (layout.head(mover, player), layout.image_of_head(symmetry, mover, player));
                outputs[head * hidden + place * units..][..units]
                    .copy_from_slice(&parameters.outputs[image * units..][..units]);
                biases[head] += i32::from(parameters.biases[image]);
            }
        }
        for (side, view) in views.iter().enumerate() {
            for (window, lane) in layout.windows_of(side).zip(view.first_lane..) {
                layout.digits(window).for_each(|(feature, digit)| rows[feature * width + lane] = digit);
            }
        }
        this
    }

    pub fn parameters(&self) -> &Parameters<i16> {
        &self.parameters
    }

    /// In steps, to the piece's owner.
    pub fn value(&self, cell: Cell, piece: Piece) -> f64 {
        STEPS_PER_UNIT * f64::from(self.parameters.values[self.layout.value_slot(self.layout.of_piece(cell, piece))])
    }

    pub fn value_of_counter(&self, counter: Counter) -> f64 {
        STEPS_PER_UNIT * f64::from(self.parameters.values[self.layout.counter_slot(counter.index())])
    }

    #[inline]
    fn row(&self, feature: usize) -> &[i16] {
        &self.rows[feature * self.width..][..self.width]
    }

    #[inline]
    fn row_of(&self, cell: Cell, piece: Piece) -> &[i16] {
        self.row(self.layout.of_piece(cell, piece))
    }

    #[inline]
    fn make_room(&self, lanes: &mut Lanes) {
        if lanes.len() != self.width {
            *lanes = Lanes::zeros(self.width);
        }
    }

    pub fn start(&self, position: &Position, lanes: &mut Lanes) {
        self.make_room(lanes);
        lanes.fill(0);
        self.layout.features_of(position).for_each(|feature| add(lanes, self.row(feature)));
    }

    #[inline]
    pub fn advance(&self, before: &Lanes, fast: &FastMove, list: &MoveList, after: &mut Lanes) {
        self.make_room(after);
        if let Some((piece, from, to)) = fast.travel() {
            shift(after, before, self.row_of(from, piece), self.row_of(to, piece));
            list.captures(fast).iter().for_each(|&(cell, piece)| subtract(after, self.row_of(cell, piece)));
            return;
        }
        after.copy_from_slice(before);
        list.each_edit(fast, |edit| match edit {
            Edit::Take(cell, piece) => subtract(after, self.row_of(cell, piece)),
            Edit::Put(cell, piece) => add(after, self.row_of(cell, piece)),
            Edit::Count { counter, before, after: now } => {
                subtract(after, self.row(self.layout.of_counter(counter, before)));
                add(after, self.row(self.layout.of_counter(counter, now)));
            }
        });
    }

    #[inline]
    fn view(&self, mover: Player) -> &View {
        &self.views[self.layout.sides[mover.index()].min(1)]
    }

    /// Where the entries for a position's patterns are among all the tables.
    #[inline]
    pub fn patterns<'a>(&'a self, lanes: &'a [i16], mover: Player) -> impl Iterator<Item = usize> + 'a {
        let view = self.view(mover);
        view.tables.iter().zip(&lanes[view.first_lane..]).map(|(table, &pattern)| table + usize::from(pattern as u16))
    }

    /// For a player's side, when `mover` is to move. Of two sides only the mover's is learned.
    #[inline]
    pub fn baseline<'a>(&'a self, lanes: &'a Lanes, mover: Player, player: Player) -> Baseline<'a> {
        let head = self.layout.head(mover, if self.is_duel { mover } else { player });
        let (mut worths, mut total) = ([0; MOST_WINDOWS], self.biases[head]);
        for (worth, entry) in worths.iter_mut().zip(self.patterns(lanes, mover)) {
            *worth = self.parameters.patterns[entry];
            total += i32::from(*worth);
        }
        let is_foes = self.is_duel && self.layout.sides[mover.index()] != self.layout.sides[player.index()];
        Baseline {
            network: self,
            lanes,
            view: self.view(mover),
            outputs: &self.outputs[head * self.hidden..][..self.hidden],
            worths,
            total,
            scale: if is_foes { -STEPS_PER_UNIT } else { STEPS_PER_UNIT },
        }
    }
}

impl Baseline<'_> {
    #[inline]
    fn steps(&self, output: i32, patterns: i32) -> f64 {
        self.scale * (OUTPUT_SCALE * f64::from(output) + f64::from(patterns))
    }

    /// In steps, beside the pieces' own values.
    #[inline]
    pub fn judge(&self) -> f64 {
        self.steps(output(self.lanes, self.outputs), self.total)
    }

    /// The same once a piece has gone to an empty cell.
    #[inline]
    pub fn judge_step(&self, piece: Piece, from: Cell, to: Cell) -> f64 {
        let (taken, put) = (self.network.row_of(from, piece), self.network.row_of(to, piece));
        let pattern = |lane: usize| self.lanes[lane].wrapping_sub(taken[lane]).wrapping_add(put[lane]);
        let patterns = self.patterns_after(self.view.by_cell[from.index()] | self.view.by_cell[to.index()], pattern);
        self.steps(output_after(self.lanes, taken, put, self.outputs), patterns)
    }

    /// The same after any move, which leads to those `lanes`.
    #[inline]
    pub fn judge_move(&self, fast: &FastMove, list: &MoveList, lanes: &Lanes) -> f64 {
        let mut changed = 0;
        list.each_edit(fast, |edit| match edit {
            Edit::Take(cell, _) | Edit::Put(cell, _) => changed |= self.view.by_cell[cell.index()],
            Edit::Count { .. } => {}
        });
        let lanes = &**lanes;
        self.steps(output(lanes, self.outputs), self.patterns_after(changed, |lane| lanes[lane]))
    }

    #[inline(always)]
    fn patterns_after(&self, mut changed: WindowSet, pattern: impl Fn(usize) -> i16) -> i32 {
        let mut total = self.total;
        while changed != 0 {
            let window = changed.trailing_zeros() as usize;
            let entry = self.view.tables[window] + usize::from(pattern(self.view.first_lane + window) as u16);
            total += i32::from(self.network.parameters.patterns[entry]) - i32::from(self.worths[window]);
            changed &= changed - 1;
        }
        total
    }
}
