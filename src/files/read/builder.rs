//! Reads a variant, a start and a goal: the parts of a document that may be scripts.

use std::sync::Arc;

use super::board::read_board;
use super::picture;
use super::pieces::{PieceReader, Pieces};
use super::players::{read_options, read_players};
use super::scripts::embed;
use super::wins::read_wins;
use super::zones::{ZoneReader, read_zones};
use crate::language::vocabulary::{self as key, Key};
use crate::{Diagnostic, Loader, Node, Shelf, Value, picture_node};
use rules::{
    Goal, Guarantees, Jump, Lattice, MoveRule, Onto, Pattern, PlayerSet, Position, Scoring, Stuck, Variant, Wanted,
    limits,
};
use script::{self, Script};

/// Writes each part that it reads into `flat` in a form that needs no file.
pub(super) struct Builder<'a> {
    loader: &'a Loader<'a>,
    document: &'a Node,
    embedded: Vec<&'a Node>,
    pub copies: Node,
}

impl<'a> Builder<'a> {
    pub fn new(loader: &'a Loader<'a>, document: &'a Node) -> Result<Self, Diagnostic> {
        let embedded: Vec<_> =
            [Some(document), document.get("variant")].into_iter().filter_map(|node| node?.get("scripts")).collect();
        embedded.iter().try_for_each(|scripts| scripts.entries("script names and their code").map(drop))?;
        Ok(Self { loader, document, embedded, copies: Node::map_of::<&str>([]) })
    }

    pub fn variant(&mut self, node: &Node, flat: &mut Node) -> Result<Variant, Diagnostic> {
        let board = read_board(node.require("board", "{lattice: square, size: [8, 8]}")?)?;
        let players = read_players(node.get("players"), &board)?;
        let named = read_zones(node.get("zones"), &board, &players)?;
        let zones = ZoneReader { board: Some(&board), players: &players, named: &named };
        let mut pieces = node.require("pieces", "{man: {symbols: [o]}}")?.clone();
        let is_borrowed = !pieces.is_from_same_file(node.get("players").unwrap_or(node));
        let read = PieceReader { zones, is_borrowed }.read(&pieces, node.get("moves"))?;
        for kind in &read.kinds {
            if let Some(Value::List(symbols)) =
                pieces.get(&kind.name).and_then(|kind| kind.get("symbols")).map(|symbols| &symbols.value)
            {
                let used = Node::list_of(symbols.iter().take(players.len()).cloned());
                pieces.change(&[&kind.name, "symbols"], Some(used))?;
            }
        }
        flat.set("pieces", pieces);
        let options = read_options(node.get("rules"), players.len(), &read)?;
        let Pieces { kinds, infos, reserves } = read;
        let wins = read_wins(node.get("win"), zones, &kinds)?;
        let mut variant = Variant {
            board,
            players,
            zones: named,
            kinds,
            pieces: infos,
            counters: reserves,
            again: None,
            scoring: Scoring::Plain,
            wins,
            options,
        };
        let filter = self.house_script(node, &key::FILTER, Shelf::Filters, flat)?;
        let custom = self.house_script(node, &key::CUSTOM, Shelf::Rules, flat)?;
        variant.options.filter = filter.map(script::filter).transpose()?;
        if let Some(custom) = custom {
            script::add_rules(custom, &mut variant)?;
        }
        if variant.options.stuck == Stuck::Scores {
            variant.keep_scores();
        } else if self.may_need_scores(node, &variant) {
            variant.keep_spare_scores();
        }
        Ok(variant)
    }

    /// Whether there is a script that could read them, and they can be anything but 0.
    fn may_need_scores(&self, node: &Node, variant: &Variant) -> bool {
        let has_goal_script = [self.document, node].iter().any(|part| part.at_path(&["goal", "script"]).is_some());
        let has_script = has_goal_script || variant.options.filter.is_some() || variant.options.custom.is_some();
        let captures =
            |rule: &MoveRule| rule.jump().is_some_and(Jump::captures) || (rule.onto != Onto::EMPTY && !rule.onto.swaps);
        let has_captures = variant.all_pieces().any(|piece| variant.all_rules(piece).any(captures));
        has_script && (has_captures || self.document.at_path(&["counters", "score"]).is_some())
    }

    fn house_script(
        &mut self,
        variant: &Node,
        key: &Key,
        shelf: Shelf,
        flat: &mut Node,
    ) -> Result<Option<Arc<Script>>, Diagnostic> {
        let Some(node) = variant.at_path(&["rules", key.name]).filter(|node| !node.is_none()) else { return Ok(None) };
        let script = self.loader.named_script(node, shelf, &self.embedded)?;
        flat.change(&["rules", key.name], Some(embed(node, &script, key.name, &mut self.copies)))?;
        Ok(Some(script))
    }

    pub fn start(&self, node: &Node, variant: &Arc<Variant>, flat: &mut Node) -> Result<Position, Diagnostic> {
        if node.get("script").is_none() {
            return picture::read_start(node, variant);
        }
        let start =
            script::setup(&self.loader.named_script(node, Shelf::Setups, &self.embedded)?, variant, self.loader.seed)?;
        flat.set("start", picture_node(variant, &Pattern::exactly(&start)));
        Ok(start)
    }

    pub fn goal(
        &mut self,
        node: &Node,
        variant: &Arc<Variant>,
        start: &Position,
        movers: Option<PlayerSet>,
        folder: &str,
        flat: &mut Node,
    ) -> Result<Goal, Diagnostic> {
        if node.get("script").is_some() {
            let script = self.loader.named_script(node, Shelf::Goals, &self.embedded)?;
            flat.set("goal", embed(node, &script, folder, &mut self.copies));
            return Ok(script::goal(script, variant)?);
        }
        if let Some(count) = node.get("pieces_left") {
            node.check_keys("a `pieces_left` goal", &["pieces_left"])?;
            return Ok(Goal::PiecesLeft(count.whole(0..=limits::CELLS)?));
        }
        if node.is("opposite") {
            return turned(node, variant, start, movers).map(Goal::picture);
        }
        picture::read_goal(node, variant).map(Goal::picture).map_err(|error| match node.as_text() {
            Some(word)
                if word.trim().chars().all(char::is_alphabetic) && word.chars().any(|c| variant.piece(c).is_none()) =>
            {
                node.error(format_args!("unknown goal `{}`", word.trim()))
                    .suggesting(word, ["opposite", "{pieces_left: 1}"])
            }
            _ => error,
        })
    }
}

/// The start turned half way round. Given `movers`, only their own pieces turn.
fn turned(node: &Node, variant: &Variant, start: &Position, movers: Option<PlayerSet>) -> Result<Pattern, Diagnostic> {
    let board = &variant.board;
    if !board.survives_half_turn() {
        let why = if board.lattice() == Lattice::Lines {
            "a `lines` board cannot be turned"
        } else {
            "this board is not the same when turned"
        };
        return Err(node
            .error(format_args!("`opposite` turns the start half way round, but {why}"))
            .help("draw the goal as a picture"));
    }
    let moves = |piece: &_| movers.is_none_or(|movers| movers.has(variant.owner(*piece)));
    let content = |cell| start.at(board.opposite(cell)?).filter(moves).or(start.at(cell).filter(|piece| !moves(piece)));
    Ok(Pattern(board.cells().map(|cell| Wanted::exactly(content(cell))).collect()))
}

/// Refuses a goal that needs more of `players`' pieces than the start has.
pub(super) fn check_enough(
    node: &Node,
    goal: Goal,
    variant: &Variant,
    start: &Position,
    players: PlayerSet,
) -> Result<Goal, Diagnostic> {
    if !variant.guarantees().contains(Guarantees::NO_NEW_PIECES) {
        return Ok(goal);
    }
    let shortage = |pattern: &Pattern| {
        variant.all_pieces().filter(|&piece| players.has(variant.owner(piece))).find_map(|piece| {
            let (needed, held) = (pattern.pieces().filter(|&(_, wanted)| wanted == piece).count(), start.count(piece));
            (needed > held).then(|| {
                format!("the goal needs {needed} of `{}`, but the start has {held}", variant.info(piece).symbol)
            })
        })
    };
    let fault = match &goal {
        Goal::Pictures(all) if all.iter().all(|pattern| shortage(pattern).is_some()) => all.first().and_then(shortage),
        Goal::PiecesLeft(count) if *count > start.pieces().count() => {
            Some(format!("the goal needs {count} pieces, but the start has {}", start.pieces().count()))
        }
        _ => None,
    };
    fault.map_or(Ok(goal), |fault| Err(node.error(fault).help("add pieces to the start, or take some from the goal")))
}
