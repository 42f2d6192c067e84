//! Every way in which a small game can go, found through the rules themselves and with no shortcut.

use rustc_hash::FxHashMap;

use rules::{Options, Player, PlayerSet, Playthrough, Position};

/// All that the rest of a game depends on.
#[derive(PartialEq, Eq, Hash)]
struct State {
    position: Position,
    has_ended: bool,
    finished: PlayerSet,
    moves_until_due: Vec<Option<usize>>,
    plies_without_progress: Option<usize>,
    plies: Option<usize>,
    /// Sorted.
    earlier: Vec<u64>,
}

impl State {
    fn of(line: &Playthrough) -> Self {
        let (game, history) = (line.game(), line.history());
        let options = &game.variant.options;
        let mut earlier: Vec<_> = line.positions().filter(|_| options.repetitions > 0).map(Position::zobrist).collect();
        earlier.sort_unstable();
        Self {
            position: line.position().clone(),
            has_ended: line.outcome().is_some(),
            finished: history.finished,
            moves_until_due: game.variant.all_players().map(|player| history.moves_until_due(game, player)).collect(),
            plies_without_progress: options.no_progress.map(|_| history.plies_without_progress),
            plies: (options.max_plies < Options::USUAL_MAX_PLIES).then_some(history.plies),
            earlier,
        }
    }
}

struct Node {
    depth: usize,
    /// How many games reach it in that many plies.
    ways: u128,
    /// Each a side's first player.
    mover: Player,
    winner: Option<Player>,
    children: Vec<usize>,
}

/// In the order in which they are first reached.
pub struct PlainGame(Vec<Node>);

impl PlainGame {
    /// `None` past `most` states, or if the rules refuse a position.
    fn explore(start: &Playthrough, most: usize, stops_at_win: bool) -> Option<Self> {
        let game = start.game();
        let node = |line: &Playthrough, depth, ways| Node {
            depth,
            ways,
            mover: game.side_leader(line.position().to_move.unwrap()),
            winner: line.outcome().and_then(|outcome| outcome.winner).map(|winner| game.side_leader(winner)),
            children: Vec::new(),
        };
        let mut nodes = vec![node(start, 0, 1)];
        let mut index_of = FxHashMap::from_iter([(State::of(start), 0)]);
        let mut layer = vec![(0, start.clone())];
        while !(layer.is_empty() || stops_at_win && layer.iter().any(|&(index, _)| nodes[index].winner.is_some())) {
            for (index, line) in std::mem::take(&mut layer) {
                let (depth, ways) = (nodes[index].depth + 1, nodes[index].ways);
                for played in line.legal() {
                    let mut next = line.clone();
                    next.play_legal(played).ok()?;
                    let child = *index_of.entry(State::of(&next)).or_insert(nodes.len());
                    if child == nodes.len() {
                        nodes.push(node(&next, depth, 0));
                        layer.push((child, next));
                    }
                    nodes[child].ways += if nodes[child].depth == depth { ways } else { 0 };
                    nodes[index].children.push(child);
                }
                if nodes.len() > most {
                    return None;
                }
            }
        }
        Some(Self(nodes))
    }

    /// The plies of the shortest game that somebody wins, and how many such games there are.
    pub fn shortest(start: &Playthrough, most: usize) -> Option<(Option<usize>, u128)> {
        let Self(nodes) = Self::explore(start, most, true)?;
        let wins = || nodes.iter().filter(|node| node.winner.is_some());
        Some((wins().map(|node| node.depth).min(), wins().map(|node| node.ways).sum()))
    }

    /// Who wins with best play, and in how many plies; the inner `None` is a draw.
    pub fn winner(start: &Playthrough, most: usize) -> Option<Option<(Player, usize)>> {
        let Self(nodes) = Self::explore(start, most, false)?;
        let mut winners: Vec<_> = nodes.iter().map(|node| node.winner).collect();
        for plies in 0.. {
            if let Some(winner) = winners[0] {
                return Some(Some((winner, plies)));
            }
            let decide = |(node, known): (&Node, &Option<Player>)| {
                let mut after = node.children.iter().map(|&child| winners[child]);
                let can_win = after.clone().any(|winner| winner == Some(node.mover));
                known.or_else(|| {
                    if can_win {
                        Some(node.mover)
                    } else {
                        after.next()?.filter(|_| after.all(|winner| winner.is_some()))
                    }
                })
            };
            let next: Vec<_> = nodes.iter().zip(&winners).map(decide).collect();
            if next == winners {
                break;
            }
            winners = next;
        }
        Some(None)
    }
}
