//! Monte Carlo tree search with random playouts (UCT; Kocsis and Szepesvári, 2006), for games that no evaluation fits.

use std::ops::Range;

use super::root::Root;
use super::{Advice, Task};
use crate::playout;
use budget::{Clock, in_parallel};
use rules::fast::{MoveList, Stepper};
use rules::{History, Player, Random, RulesError};

/// Of the time; the rest looks for forced results.
const SHARE: f64 = 0.8;
const EXPLORATION: f64 = 0.7;
const MOST_NODES: usize = 2_000_000;
/// Against the search, whose evaluation says little here.
const WEIGHT: f64 = 10.0;

#[derive(Clone, Default)]
struct Node {
    visits: f64,
    /// Of the player whose move leads here.
    points: f64,
    /// In the order of the moves, which is the same whenever they are reached the same way.
    children: Range<usize>,
}

struct Tree<'a> {
    task: &'a Task<'a>,
    roots: &'a [Root],
    /// It begins with one for each of the roots.
    nodes: Vec<Node>,
    stepper: Stepper,
    list: MoveList,
    random: Random,
    positions: u64,
}

impl Tree<'_> {
    fn most_promising(&self, among: Range<usize>, visits: f64) -> usize {
        let breadth = visits.max(1.0).ln();
        let promise = |&index: &usize| match self.nodes[index] {
            Node { visits: 0.0, .. } => f64::INFINITY,
            Node { visits, points, .. } => points / visits + EXPLORATION * (breadth / visits).sqrt(),
        };
        among.max_by(|a, b| promise(a).total_cmp(&promise(b))).unwrap_or(0)
    }

    /// Walks down the tree, and gives the nodes passed, each with its mover.
    fn descend(&mut self, samples: f64) -> Result<(Vec<(usize, Player)>, History), RulesError> {
        let mut index = self.most_promising(0..self.roots.len(), samples);
        let mut history = self.roots[index].history;
        let mut path = vec![(index, self.task.player)];
        self.stepper.set(&self.roots[index].position);
        while self.nodes[index].visits > 0.0 && self.stepper.ending_or_moves(&mut history, &mut self.list)?.is_none() {
            if self.nodes[index].children.is_empty() {
                let children = self.nodes.len()..self.nodes.len() + self.list.moves.len();
                if children.end > MOST_NODES {
                    break;
                }
                self.nodes.resize(children.end, Node::default());
                self.nodes[index].children = children;
            }
            let Node { children, visits, .. } = self.nodes[index].clone();
            index = self.most_promising(children.clone(), visits);
            // A script may give other moves than it did before.
            let Some(fast) = self.list.moves.get(index - children.start) else { break };
            let mover = self.stepper.position().to_move;
            path.push((index, mover.unwrap_or_default()));
            history = history.after(mover, self.list.progress(self.stepper.game(), fast));
            self.stepper.make(fast, &self.list);
        }
        Ok((path, history))
    }

    fn grow(&mut self, clock: &Clock) -> Result<(), RulesError> {
        let game = self.task.game;
        let mut samples = 0.0;
        while !clock.is_up() {
            let (path, mut history) = self.descend(samples)?;
            let Some(outcome) = playout(&mut self.stepper, &mut history, &mut self.list, &mut self.random, clock)?
            else {
                break;
            };
            self.positions += (history.plies - self.task.playthrough.plies()) as u64;
            clock.add_work(path.len() as u64);
            for (index, mover) in path {
                let side = game.side(mover);
                let equal_share = side.iter().count() as f64 / game.variant.players.len() as f64;
                self.nodes[index].visits += 1.0;
                self.nodes[index].points += outcome.winner.map_or(equal_share, |winner| side.contains(winner).into());
            }
            samples += 1.0;
        }
        Ok(())
    }
}

/// Each core grows a tree of its own. A move's penalty grows with how much less often than the best it was visited.
pub(super) fn advise(task: &Task, roots: &[Root]) -> Result<Advice, RulesError> {
    let clock = task.clock.within(SHARE * task.clock.left());
    let seed = task.playthrough.position().zobrist();
    let trees = in_parallel(clock.cores(), 0..clock.cores(), |numbers| {
        let mut tree = Tree {
            task,
            roots,
            nodes: vec![Node::default(); roots.len()],
            stepper: Stepper::new(task.tables),
            list: MoveList::default(),
            random: Random::stream(seed, numbers.next().unwrap_or(0) as u64),
            positions: 0,
        };
        tree.grow(&clock)?;
        tree.nodes.truncate(roots.len());
        Ok::<_, RulesError>((tree.nodes, tree.positions))
    })?;
    let total = |place: usize, part: fn(&Node) -> f64| trees.iter().map(|(nodes, _)| part(&nodes[place])).sum::<f64>();
    let visits = |place| total(place, |node| node.visits);
    let best = (0..roots.len()).max_by(|&a, &b| visits(a).total_cmp(&visits(b))).unwrap_or(0);
    let chance = (total(best, |node| node.points) + task.evaluation.chance(0.0)) / (visits(best) + 1.0);
    Ok(Advice {
        penalties: (0..roots.len()).map(|place| ((visits(best) + 1.0) / (visits(place) + 1.0)).ln()).collect(),
        weight: WEIGHT,
        outlook: task.evaluation.score_for(chance),
        positions: trees.iter().map(|(_, positions)| positions).sum(),
    })
}
