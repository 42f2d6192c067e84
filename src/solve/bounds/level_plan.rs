//! Chooses what a level table keeps apart: which lines across the board are its levels, and which pieces it merges.

use crate::symmetry::Symmetry;
use crate::{Problem, Symmetries};
use rules::{Cell, Lattice, Piece, Player};

pub const MAX_LEVELS: usize = 32;
pub const MAX_CLASSES: usize = 4;

#[derive(Clone)]
pub struct LevelPlan {
    pub level_of: Vec<u8>,
    pub levels: usize,
    /// By piece; meaningless for pieces that are not live.
    pub class_of: Vec<usize>,
    /// How many pieces each class has.
    pub classes: Vec<usize>,
    pub entries: usize,
    /// Roughly how many steps the pieces must make across the levels: the more, the more the table knows.
    pub promise: f64,
}

/// The ways to spread `pieces` like pieces over `levels` levels.
pub fn spreads(pieces: usize, levels: usize) -> f64 {
    (1..levels).map(|bar| (pieces + bar) as f64 / bar as f64).product::<f64>().round()
}

impl LevelPlan {
    /// The most promising plan of at most `max_entries`.
    pub fn choose(problem: &Problem, symmetries: &Symmetries, max_entries: usize) -> Option<Self> {
        let variant = &problem.game.variant;
        let hops = problem.live.iter().any(|&piece| problem.jumps(piece).next().is_some());
        if !problem.is_piece_by_piece()
            || problem.changes_material
            || problem.is_lenient
            || problem.aims.is_none()
            || !hops
        {
            return None;
        }
        let groupings: [(f64, &dyn Fn(Piece) -> usize); 3] =
            [(1.0, &Piece::index), (0.9, &|piece| variant.owner(piece).map_or(0, Player::index)), (0.8, &|_| 0)];
        let mut best: Option<Self> = None;
        for heights in heights(problem) {
            for (width, (worth, grouping)) in
                (1..=8).flat_map(|width| groupings.iter().map(move |grouping| (width, grouping)))
            {
                let Some(mut plan) = Self::new(problem, &heights, width, grouping, max_entries) else { continue };
                let kept = plan.keeping(problem, symmetries);
                let share = |part: usize, whole: usize| ((1 + part) as f64 / (1 + whole) as f64).sqrt();
                plan.promise = plan.travel(problem)
                    * worth
                    * (1.0 + plan.levels as f64 / 1000.0)
                    * share(kept.group.len(), symmetries.group.len())
                    * share(kept.reversals.len().min(1), symmetries.reversals.len().min(1));
                if plan.promise > best.as_ref().map_or(0.0, |best| best.promise) {
                    best = Some(plan);
                }
            }
        }
        best
    }

    fn new(
        problem: &Problem,
        heights: &[usize],
        width: usize,
        grouping: &dyn Fn(Piece) -> usize,
        max_entries: usize,
    ) -> Option<Self> {
        let top = *heights.iter().max()?;
        // Centred, so that wide levels keep the board's symmetry where they can.
        let offset = (width - (top + 1) % width) % width / 2;
        let levels = (top + offset) / width + 1;
        let (mut labels, mut classes) = (Vec::new(), Vec::new());
        let mut class_of = vec![0; problem.game.variant.pieces.len()];
        for &piece in &problem.live {
            let class = labels.iter().position(|&label| label == grouping(piece)).unwrap_or_else(|| {
                labels.push(grouping(piece));
                classes.push(0);
                labels.len() - 1
            });
            class_of[piece.index()] = class;
            classes[class] += problem.game.start.count(piece);
        }
        let entries: f64 = classes.iter().map(|&pieces| spreads(pieces, levels)).product();
        let fits =
            (3..=MAX_LEVELS).contains(&levels) && classes.len() <= MAX_CLASSES && classes.iter().sum::<usize>() < 200;
        (fits && entries <= max_entries as f64).then(|| {
            let level_of = heights.iter().map(|height| ((height + offset) / width) as u8).collect();
            Self { level_of, levels, class_of, classes, entries: entries as usize, promise: 0.0 }
        })
    }

    #[inline]
    pub fn level(&self, cell: Cell) -> usize {
        self.level_of[cell.index()].into()
    }

    /// The levels that the pieces must cross to the nearest aim, in units of the longest step.
    fn travel(&self, problem: &Problem) -> f64 {
        let (board, start) = (&problem.game.variant.board, &problem.game.start);
        let rules = problem.live.iter().take(MAX_CLASSES).flat_map(|&piece| problem.rules(piece));
        let steps = rules.flat_map(|rule| {
            board.cells().step_by(3).flat_map(|from| rule.next_cells(board, from).into_iter().map(move |to| (from, to)))
        });
        let stride = steps.map(|(from, to)| self.level(from).abs_diff(self.level(to))).max().unwrap_or(0).max(1);
        let mean = |pieces: &mut dyn Iterator<Item = (Cell, Piece)>, class| {
            let own = pieces.filter(|(_, piece)| problem.live.contains(piece) && self.class_of[piece.index()] == class);
            let (sum, count) =
                own.fold((0.0, 0.0), |(sum, count), (cell, _)| (sum + self.level(cell) as f64, count + 1.0));
            (sum / f64::max(count, 1.0), count)
        };
        let to_aim = |aim: &rules::Pattern| -> f64 {
            let ends =
                (0..self.classes.len()).map(|class| (mean(&mut start.pieces(), class), mean(&mut aim.pieces(), class)));
            ends.map(|((from, _), (to, count))| (from - to).abs() * count).sum()
        };
        problem.aims.iter().flatten().take(16).map(to_aim).reduce(f64::min).unwrap_or(0.0) / stride as f64
    }

    /// The symmetries under which the table gives equal bounds. Search from both ends is exact only with these.
    pub fn keeping(&self, problem: &Problem, symmetries: &Symmetries) -> Symmetries {
        let keep = |all: &[Symmetry], image: &dyn Fn(usize) -> usize| {
            let keeps = |symmetry: &&Symmetry| {
                problem
                    .live
                    .iter()
                    .all(|&piece| self.class_of[piece.index()] == self.class_of[symmetry.piece(piece).index()])
                    && problem
                        .game
                        .variant
                        .board
                        .cells()
                        .all(|cell| self.level(symmetry.cell(cell)) == image(self.level(cell)))
            };
            all.iter().filter(keeps).cloned().collect()
        };
        Symmetries {
            group: keep(&symmetries.group, &|level| level),
            reversals: keep(&symmetries.reversals, &|level| self.levels - 1 - level),
        }
    }
}

/// For each direction worth trying, each cell's place along it, counted from 0.
fn heights(problem: &Problem) -> Vec<Vec<usize>> {
    let board = &problem.game.variant.board;
    let slopes: &[(i32, i32)] = match board.lattice() {
        Lattice::Hex => &[(0, 1), (1, 1), (1, -1), (1, 0), (1, 3), (1, -3)],
        _ => &[(0, 1), (1, 0), (1, 1), (1, -1)],
    };
    let along = |&(a, b): &(i32, i32)| {
        let place = |cell| {
            board
                .place(cell)
                .unwrap_or_else(|| (board.point(cell)[0].round() as i32, board.point(cell)[1].round() as i32))
        };
        let values: Vec<_> = board.cells().map(place).map(|(x, y)| a * x + b * y).collect();
        let mut distinct = values.clone();
        distinct.sort_unstable();
        distinct.dedup();
        values.iter().map(|value| distinct.partition_point(|other| other < value)).collect()
    };
    slopes.iter().map(along).collect()
}
