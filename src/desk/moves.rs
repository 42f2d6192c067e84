//! Playing moves, and walking the tree of lines.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::naming::naming_of;
use super::opening::OpenGame;
use super::{Concern, Desk, Occupant, Selection, Table};
use draw::Animation;
use files::Diagnostic;
use play::blockade;
use rules::{Move, MoveTree, NodeId, OpenChain, Player, Playthrough, Refusal, RulesError};

impl OpenGame {
    /// Goes as far towards `node` as the rules allow.
    fn seek(&mut self, node: NodeId) -> Result<(), RulesError> {
        let (from, to) = (self.tree.path(self.current), self.tree.path(node));
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        self.playthrough.rewind(shared)?;
        self.current = to[..shared].last().copied().unwrap_or(MoveTree::ROOT);
        for &step in &to[shared..] {
            if !self.step_to(step)? {
                break;
            }
        }
        Ok(())
    }

    /// Plays a child of the current node, if the rules allow it.
    fn step_to(&mut self, child: NodeId) -> Result<bool, RulesError> {
        match self.playthrough.read(self.tree.text(child)).and_then(|played| self.playthrough.play(&played)) {
            Ok(()) => self.arrive_at(child),
            Err(Refusal::Rules(error)) => return Err(error),
            Err(_) => {}
        }
        Ok(self.current == child)
    }

    /// The playthrough has just come to this node.
    fn arrive_at(&mut self, node: NodeId) {
        self.current = node;
        if self.playthrough.outcome().is_some() {
            self.endings.insert(node);
        }
    }

    fn find_illegal(&mut self) -> Result<FxHashSet<NodeId>, RulesError> {
        self.endings.clear();
        let (tree, mut illegal) = (self.tree.clone(), FxHashSet::default());
        let mut todo = tree.children(MoveTree::ROOT).to_vec();
        while let Some(node) = todo.pop() {
            let parent = tree.parent(node).unwrap_or_default();
            if !illegal.contains(&parent) {
                self.playthrough.rewind(tree.ply(parent))?;
                self.current = parent;
            }
            if illegal.contains(&parent) || !self.step_to(node)? {
                illegal.insert(node);
            }
            todo.extend(tree.children(node));
        }
        Ok(illegal)
    }

    /// Takes the last move back, and out of the tree unless something else hangs on it.
    fn withdraw_last_move(&mut self) -> Result<(), RulesError> {
        let node = self.current;
        let Some(parent) = self.tree.parent(node) else { return Ok(()) };
        self.playthrough.rewind(self.tree.ply(parent))?;
        self.current = parent;
        if self.tree.children(node).is_empty() && self.tree.comment(node).is_empty() {
            Arc::make_mut(&mut self.tree).delete(node);
        }
        Ok(())
    }

    /// Adds to the tree what the playthrough has played since the current node.
    fn record_new_moves(&mut self) {
        let tree = Arc::make_mut(&mut self.tree);
        for played in &self.playthrough.played()[tree.ply(self.current)..] {
            let siblings = tree.children(self.current).len();
            let next = tree.add(self.current, &played.notation(&self.loaded.game.variant));
            self.is_saved &= tree.children(self.current).len() == siblings;
            self.current = next;
        }
        self.arrive_at(self.current);
        self.wanted = self.current;
        self.line_end = self.current;
    }

    /// The line that is played on is the game, and becomes the main one. But a finished game gives way only to another, and a
    /// move that is tried in a record leaves the record's game as it is.
    fn follow_played_line(&mut self) {
        let main_end = self.tree.line_from(MoveTree::ROOT).last().unwrap_or_default();
        let is_record = self.loaded.record.is_some();
        let is_finished = self.endings.contains(&self.current);
        let takes_over = match self.endings.contains(&main_end) {
            true => is_finished && !is_record,
            false => !is_record || self.tree.ply(self.current) >= self.tree.ply(main_end),
        };
        if takes_over && !self.tree.path(main_end).contains(&self.current) {
            Arc::make_mut(&mut self.tree).promote(self.current);
            self.is_saved = false;
        }
    }
}

/// As [`Table::replies`].
fn replies(playthrough: &Playthrough) -> Vec<(Player, Move)> {
    /// A script can give one player any number of turns in a row.
    const MOST: usize = 12;
    let waiting = playthrough.position().to_move;
    let mut replies = Vec::new();
    for (before, played) in playthrough.positions().rev().skip(1).zip(playthrough.played().iter().rev()).take(MOST) {
        let is_own = before.to_move == waiting;
        if !is_own || replies.is_empty() {
            replies.push((before.to_move.unwrap_or_default(), played.clone()));
        }
        if is_own {
            break;
        }
    }
    replies.reverse();
    replies
}

impl Desk {
    /// Replays every line by cell name, as after a change of the rules.
    pub(super) fn replay_tree(&mut self) {
        let Some(open_game) = &mut self.open_game else { return };
        let marked = open_game.find_illegal().map(|illegal| open_game.illegal = illegal.into());
        let result = marked.and(open_game.seek(open_game.wanted));
        self.concerning(Concern::Playing, result.map_err(Diagnostic::from));
    }

    /// Shows the open game's position, and starts whatever that position calls for.
    pub(super) fn position_changed(&mut self, came_by_move: bool) {
        self.jobs.leave_position();
        let Some(open_game) = &self.open_game else { return };
        let (playthrough, game) = (&open_game.playthrough, open_game.loaded.game.clone());
        let verdicts = |decision: &Arc<solve::Decision>| decision.glance_at_moves(playthrough).ok().map(Arc::new);
        let last = playthrough.played().last().zip(playthrough.positions().nth_back(1));
        self.table = Some(Table {
            tree: open_game.tree.clone(),
            current: open_game.current,
            illegal: open_game.illegal.clone(),
            position: playthrough.position().clone(),
            last: last.map(|(played, before)| (played.clone(), Arc::new(Animation::new(&game, before, played)))),
            replies: replies(playthrough).into(),
            selection: Selection::default(),
            serial: self.table.as_ref().map_or(0, |table| table.serial + 1),
            came_by_move,
            hops_seen: 0,
            legal: playthrough.legal().into(),
            outcome: playthrough.outcome(),
            blockade: blockade(playthrough),
            is_solved: playthrough.is_solved(),
            naming: self.naming(),
            naming_of_refusal: None,
            hint: None,
            marks: Arc::default(),
            best: None,
            is_given: open_game.given.contains(&open_game.current),
            dead_end: None,
            par_check: None,
            preview: None,
            saved_search: None,
            verdicts: self.lab.decision.as_ref().and_then(verdicts),
            game,
        });
        self.work_changed();
        self.look_for_saved_search();
        self.follow_puzzle();
        self.follow_retry();
        self.prompt_bot();
        self.analyse();
    }

    /// For a move that was picked at `serial`; if the position has changed since, it is dropped.
    pub fn play_at(&mut self, serial: u64, text: &str) {
        if self.table.as_ref().is_some_and(|table| table.serial == serial) {
            self.let_go();
            if !self.add_to_chain(text) {
                self.play_each(&[text.into()]);
            }
        }
    }

    /// Returns whether the move has become a part of the last one.
    fn add_to_chain(&mut self, text: &str) -> bool {
        let Some(open_game) = &mut self.open_game else { return false };
        let line = &open_game.playthrough;
        let Some(chain) = OpenChain::of(line).and_then(|chain| chain.joined(&line.read(text).ok()?)) else {
            return false;
        };
        let seen = line.played().last().filter(|last| chain.path().starts_with(last.path())).map_or(0, Move::hops);
        if open_game.withdraw_last_move().is_err() {
            return false;
        }
        self.stop_playback();
        self.play(&chain);
        self.table.iter_mut().for_each(|table| table.hops_seen = seen);
        true
    }

    /// Plays a typed move or a list of them.
    pub fn play_text(&mut self, text: &str) {
        let Some(open_game) = &mut self.open_game else { return };
        let board = &open_game.loaded.game.variant.board;
        let typed = match open_game.loaded.game.read_move_list(text) {
            Ok(moves) => moves,
            Err(error) => {
                self.notice = Some(format!("Line {}: {error}; {}.", error.line, error.fault.help()));
                return;
            }
        };
        let meant = open_game.playthrough.in_own_naming(&typed);
        if let Some(naming) = typed.iter().zip(&meant).find_map(|(typed, meant)| naming_of(board, typed, meant)) {
            open_game.naming = naming;
        }
        self.respell_table();
        self.play_each(&meant);
    }

    /// Up to the first that is refused.
    fn play_each(&mut self, moves: &[String]) {
        self.stop_playback();
        self.advance(|playthrough| {
            moves.iter().try_for_each(|text| playthrough.play_text(text).map_err(|refusal| (text.clone(), refusal)))
        });
    }

    pub(super) fn play(&mut self, played: &Move) {
        self.advance(|playthrough| {
            playthrough.play(played).map_err(|refusal| (played.notation(&playthrough.game().variant), refusal))
        });
    }

    fn advance(&mut self, play: impl FnOnce(&mut Playthrough) -> Result<(), (String, Refusal)>) {
        let Some(open_game) = &mut self.open_game else { return };
        let before = open_game.playthrough.played().len();
        let result = play(&mut open_game.playthrough);
        let has_moved = open_game.playthrough.played().len() > before;
        if has_moved {
            open_game.record_new_moves();
            if self.review.is_none() {
                open_game.follow_played_line();
            }
        }
        self.notice = None;
        self.problems.remove(&Concern::Playing);
        if let Err((_, Refusal::Rules(error))) = &result {
            self.problems.insert(Concern::Playing, error.clone().into());
        }
        if has_moved {
            if open_game.playthrough.ends_in_split_chain() {
                self.notice = Some("Those two could have been one move. Write a chain with all its cells.".into());
            }
            self.is_looking_back = false;
            self.position_changed(true);
        }
        if let Some((text, refusal)) = result.err().filter(|(_, refusal)| !matches!(refusal, Refusal::Rules(_))) {
            self.refuse(&text, &refusal);
        }
    }

    /// Works out the position before a move of the tree.
    pub fn preview(&mut self, node: NodeId) {
        let (Some(open_game), Some(table)) = (&self.open_game, &mut self.table) else { return };
        let Some(parent) = open_game.tree.parent(node).filter(|_| open_game.tree.contains(node)) else { return };
        let (shown, wanted) = (open_game.tree.path(open_game.current), open_game.tree.path(parent));
        let shared = shown.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
        let mut line = open_game.playthrough.clone();
        let is_reached = line.rewind(shared).is_ok()
            && wanted[shared..].iter().all(|&step| line.play_text(open_game.tree.text(step)).is_ok());
        table.preview = is_reached.then(|| (node, line.position().clone()));
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.stop_playback();
        self.show_node(node);
    }

    pub(super) fn show_node(&mut self, node: NodeId) {
        let Some(open_game) = self.open_game.as_mut().filter(|open_game| open_game.tree.contains(node)) else { return };
        let is_one_on = open_game.tree.parent(node) == Some(open_game.current);
        let result = open_game.seek(node);
        // The line stays chosen when going back along it, so that redo retraces it.
        if !open_game.tree.path(open_game.line_end).contains(&node) && node != MoveTree::ROOT {
            open_game.line_end = node;
        }
        open_game.wanted = node;
        self.is_looking_back = self.review.is_some() || !open_game.tree.children(open_game.current).is_empty();
        let refused =
            open_game.tree.path(node).get(open_game.tree.ply(open_game.current)).map(|&step| open_game.tree.text(step));
        let refused = refused.and_then(|text| Some((text.to_string(), open_game.playthrough.read(text).err()?)));
        self.notice = None;
        let came_by_move = is_one_on && open_game.current == node;
        self.concerning(Concern::Playing, result.map_err(Diagnostic::from));
        self.position_changed(came_by_move);
        if let Some((text, refusal)) = refused {
            self.refuse(&text, &refusal);
        }
    }

    /// The current node's line from the start to its end, and the current node's place in it.
    pub(super) fn line(&self) -> Option<(Vec<NodeId>, usize)> {
        let open_game = self.open_game.as_ref()?;
        let is_on_line =
            open_game.current == MoveTree::ROOT || open_game.tree.path(open_game.line_end).contains(&open_game.current);
        let end = if is_on_line && open_game.tree.contains(open_game.line_end) {
            open_game.line_end
        } else {
            open_game.current
        };
        let line = std::iter::once(MoveTree::ROOT)
            .chain(open_game.tree.path(end))
            .chain(open_game.tree.line_from(end).skip(1));
        Some((line.collect(), open_game.tree.ply(open_game.current)))
    }

    /// Moves along the line by `plies`, which may be negative. In a retry it goes back to the position in question.
    pub fn step(&mut self, plies: isize) {
        if let Some(retry) = &self.retry {
            self.retry(retry.mistake);
        } else if let Some((line, place)) = self.line() {
            self.go_to(line[place.saturating_add_signed(plies).min(line.len() - 1)]);
        }
    }

    /// Back to the last turn of a person, or with `forward` on to the next. Among bots alone, by one move.
    pub fn take_back(&mut self, forward: bool) {
        let step = if forward { 1 } else { -1 };
        let has_person = self.seats.iter().any(|seat| seat.occupant == Occupant::Person);
        // A script can give one seat many moves in a row, so this looks at each position.
        while let Some(before) = self.open_game.as_ref().map(|open_game| open_game.current) {
            self.step(step);
            let Some(table) = &self.table else { return };
            let seat = table.position.to_move.and_then(|player| self.seats.get(player.index()));
            if !has_person || table.current == before || seat.is_some_and(|seat| seat.occupant == Occupant::Person) {
                return;
            }
        }
    }

    /// Back to the start, with the bots playing. The lines so far stay in the tree.
    pub fn restart(&mut self) {
        self.go_to(MoveTree::ROOT);
        self.is_looking_back = false;
        self.prompt_bot();
    }

    pub fn clear_moves(&mut self) {
        let Some(open_game) = &mut self.open_game else { return };
        let firsts = open_game.tree.children(MoveTree::ROOT).to_vec();
        open_game.file = None;
        self.forget_memories();
        self.close_review();
        self.change_tree(|tree| firsts.into_iter().for_each(|first| tree.delete(first)));
        self.restart();
    }

    /// For promoting, commenting and deleting.
    pub fn change_tree(&mut self, change: impl FnOnce(&mut MoveTree)) {
        let Some(open_game) = &mut self.open_game else { return };
        change(Arc::make_mut(&mut open_game.tree));
        open_game.is_saved = false;
        let (tree, wanted) = (open_game.tree.clone(), open_game.wanted);
        self.table.iter_mut().for_each(|table| table.tree = tree.clone());
        self.work_changed();
        if !tree.contains(wanted) {
            let kept = tree
                .path(wanted)
                .into_iter()
                .take_while(|&step| tree.parent(step).is_some_and(|parent| tree.children(parent).contains(&step)));
            self.go_to(kept.last().unwrap_or(MoveTree::ROOT));
            // A bot would at once put back the move that was just deleted.
            self.is_looking_back = true;
            self.prompt_bot();
        }
    }
}
