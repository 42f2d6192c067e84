//! Numbers the positions that play can reach, as it finds them. For games with captures, and others that reach few.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::DecideError;
use super::retrograde::{Numbering, Slot};
use crate::{Codec, Key, Problem, Symmetries};
use budget::{Control, in_parallel};
use rules::fast::{MoveList, Stepper};
use rules::{Histories, History, HistoryId, Player, Position, Progress, Recall, RulesError};

const POSITIONS_PER_ROUND: usize = 1 << 14;
const MOVES_PER_ROUND: usize = 1 << 20;
/// Both directions of a move, with room for a list to grow.
const BYTES_PER_MOVE: usize = 12;

/// A position with its history, as it is before the rules have looked for an end.
type State<const WORDS: usize> = (Key<WORDS>, HistoryId);

/// What one state's moves lead to.
struct Expansion<const WORDS: usize> {
    slot: Slot,
    last_mover: Player,
    to_move: Option<Player>,
    history: Option<History>,
    children: Vec<(Key<WORDS>, Progress)>,
}

pub struct Reachable<const WORDS: usize> {
    problem: Problem,
    codec: Codec,
    /// `None` where positions alone are numbered.
    histories: Option<Histories>,
    index_of: FxHashMap<State<WORDS>, u32>,
    /// The first player of the side that moved to each position.
    movers: Vec<Player>,
    /// Each position's parents are a stretch of `parents`, which ends here.
    ends: Vec<u32>,
    parents: Vec<u32>,
}

impl<const WORDS: usize> Reachable<WORDS> {
    /// With each position's slot. The inner error is how many positions there were when `memory` ran out.
    pub fn explore(
        problem: Problem,
        past: Option<(Recall, History)>,
        memory: usize,
        control: Control,
    ) -> Result<Result<(Self, Vec<Slot>), usize>, DecideError> {
        // A symmetry need not keep the homes, which `leave_home_by` looks at.
        let symmetries = match past {
            Some(_) => Symmetries::none(&problem),
            None => Symmetries { reversals: Vec::new(), ..Symmetries::find(&problem) },
        };
        let codec = Codec::new(&problem, &symmetries);
        let mut this = Self {
            problem,
            codec,
            histories: past.map(|(recall, _)| Histories::new(recall)),
            index_of: FxHashMap::default(),
            movers: Vec::new(),
            ends: Vec::new(),
            parents: Vec::new(),
        };
        let start = this.codec.key_of(&this.problem, &this.problem.game.start);
        let mut keys = vec![this.state(start, past.map(|(_, history)| history))];
        this.index_of.insert(keys[0], 0);
        let (mut slots, mut children, mut child_counts) = (Vec::new(), Vec::<u32>::new(), Vec::new());
        let bytes_per_position = 5 * size_of::<State<WORDS>>() + 40;
        while slots.len() < keys.len() {
            let history_bytes = this.histories.as_ref().map_or(0, Histories::bytes);
            let bytes = keys.len() * bytes_per_position + children.len() * BYTES_PER_MOVE + history_bytes;
            if bytes > memory || children.len() > u32::MAX as usize / 2 {
                return Ok(Err(keys.len()));
            }
            (control.progress)(&format!("{} positions found", keys.len()), slots.len() as f32 / keys.len() as f32);
            let round = &keys[slots.len()..keys.len().min(slots.len() + POSITIONS_PER_ROUND)];
            // Every move of a round may lead to a new position, so the round ends when the memory left could not hold
            // more.
            let room = ((memory - bytes) / (bytes_per_position + size_of::<State<WORDS>>() + BYTES_PER_MOVE))
                .min(MOVES_PER_ROUND);
            let moves_found = AtomicUsize::new(0);
            let batch = (room / (8 * control.threads * (1 + children.len() / (1 + slots.len())))).clamp(1, 256);
            let batches = round.chunks(batch).enumerate().take_while(|_| moves_found.load(Relaxed) <= room);
            let parts = in_parallel(control.threads, batches, |batches| {
                batches
                    .map(|(place, batch)| {
                        let expanded = this.expand(batch, control)?;
                        moves_found.fetch_add(expanded.iter().map(|one| one.children.len()).sum(), Relaxed);
                        Ok((place, expanded))
                    })
                    .collect::<Result<Vec<_>, DecideError>>()
            });
            let mut parts: Vec<_> = parts?.into_iter().flatten().collect();
            parts.sort_by_key(|part| part.0);
            for expansion in parts.into_iter().flat_map(|part| part.1) {
                slots.push(expansion.slot);
                this.movers.push(expansion.last_mover);
                child_counts.push(expansion.children.len() as u16);
                for (key, progress) in expansion.children {
                    let key =
                        this.state(key, expansion.history.map(|history| history.after(expansion.to_move, progress)));
                    let index = *this.index_of.entry(key).or_insert(keys.len() as u32);
                    keys.extend((index as usize == keys.len()).then_some(key));
                    children.push(index);
                }
            }
        }
        drop(keys);
        this.turn_round(&children, &child_counts);
        Ok(Ok((this, slots)))
    }

    fn state(&mut self, key: Key<WORDS>, history: Option<History>) -> State<WORDS> {
        let known = self.histories.as_mut().zip(history);
        (key, known.map(|(histories, history)| histories.add(&self.problem.game, &history)).unwrap_or_default())
    }

    fn expand(&self, batch: &[State<WORDS>], control: Control) -> Result<Vec<Expansion<WORDS>>, DecideError> {
        let (mut stepper, mut list, mut images) = (Stepper::new(&self.problem.tables), MoveList::default(), Vec::new());
        let expand_one = |&(key, id): &State<WORDS>| {
            control.check()?;
            self.codec.unpack(key, &mut stepper);
            let slot = Slot::default();
            let mut history = self.histories.as_ref().map(|histories| histories.get(id));
            slot.start(&mut stepper, history.as_mut(), &mut list)?;
            let (game, position) = (&self.problem.game, stepper.position());
            self.codec.pack(stepper.pieces().skip(self.problem.fixed.len()), position.counters(), &mut images);
            let child = |fast| {
                let is_again = list.is_again(game, position, fast);
                let next =
                    position.to_move.map(|player| if is_again { player } else { game.variant.player_after(player) });
                (self.codec.key(&images, Some((fast, &list)), next, false), list.progress(game, fast))
            };
            Ok(Expansion {
                slot,
                last_mover: game.side_leader(game.last_mover(position).unwrap_or_default()),
                to_move: position.to_move,
                history,
                children: list.moves.iter().map(child).collect(),
            })
        };
        batch.iter().map(expand_one).collect()
    }

    /// A counting sort of the moves by where they lead.
    fn turn_round(&mut self, children: &[u32], child_counts: &[u16]) {
        self.ends = vec![0; child_counts.len()];
        children.iter().for_each(|&child| self.ends[child as usize] += 1);
        self.ends.iter_mut().fold(0, |first, end| first + std::mem::replace(end, first));
        self.parents = vec![0; children.len()];
        let parents = child_counts
            .iter()
            .enumerate()
            .flat_map(|(parent, &count)| std::iter::repeat_n(parent as u32, count.into()));
        for (&child, parent) in children.iter().zip(parents) {
            self.parents[self.ends[child as usize] as usize] = parent;
            self.ends[child as usize] += 1;
        }
    }

    pub fn index_of(&self, position: &Position, history: &History) -> Option<usize> {
        let id = match &self.histories {
            Some(histories) => histories.find(&self.problem.game, history)?,
            None => HistoryId::default(),
        };
        self.index_of.get(&(self.codec.key_of(&self.problem, position), id)).map(|&index| index as usize)
    }
}

impl<const WORDS: usize> Numbering for Reachable<WORDS> {
    type Scratch = ();

    fn scratch(&self) {}

    fn parents(&self, index: usize, (): &mut (), parents: &mut Vec<usize>) -> Result<Player, RulesError> {
        let first = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        parents.extend(self.parents[first as usize..self.ends[index] as usize].iter().map(|&parent| parent as usize));
        Ok(self.movers[index])
    }
}
