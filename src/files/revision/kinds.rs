//! Changes to the kinds of piece and the players.

use std::sync::Arc;

use super::{Revision, steps};
use crate::language::vocabulary::{NO_PROGRESS, RESET_BY};
use crate::{Diagnostic, Draft, Node, flow};
use rules::{PieceInfo, Player, Shape, Variant, Wanted};

impl Revision<'_> {
    pub(super) fn add_kind(&mut self) -> Result<(), Diagnostic> {
        let variant = &self.draft.variant;
        let mut names = (2..).map(|number| format!("kind{number}"));
        let name = names.find(|name| variant.kinds.iter().all(|kind| kind.name != *name)).unwrap_or_default();
        let symbols = free_symbols(variant).take(variant.players.len());
        let mut kind = Node::map_of([("symbols", Node::list_of(symbols.map(Node::word)))]);
        kind.set("shape", Node::word(Shape::WORDS[variant.kinds.len() % 7].0));
        if self.draft.rules().get("moves").is_none() {
            kind.set("moves", Node::list_of([Node::map_of([("step", Node::word("all"))])]));
        }
        self.rule(&["pieces", &name], Some(kind))
    }

    pub(super) fn remove_kind(&mut self, index: usize) -> Result<(), Diagnostic> {
        self.drop_pieces(|info| info.kind == index)?;
        let Some(kind) = self.draft.variant.kinds.get(index) else { return Ok(()) };
        self.replace_in_reset_by(&kind.name, None)?;
        self.rule(&["pieces", &kind.name], None)
    }

    /// The rule is written as a whole, since it is inherited as a whole.
    fn replace_in_reset_by(&mut self, old: &str, new: Option<&str>) -> Result<(), Diagnostic> {
        let path = ["rules", NO_PROGRESS.name];
        let Some(mut rule) = self.draft.rules().at_path(&path).cloned() else { return Ok(()) };
        let names = RESET_BY.of(&rule).map_or(&[][..], Node::items);
        if !names.iter().any(|name| name.is(old)) {
            return Ok(());
        }
        let others = names.iter().filter(|name| !name.is(old)).cloned();
        let names = Node::list_of(others.chain(new.map(Node::word)));
        rule.set(RESET_BY.name, names);
        self.rule(&path, Some(rule))
    }

    /// The rules that name the kind follow it.
    pub(super) fn rename_kind(&mut self, index: usize, name: &str) -> Result<(), Diagnostic> {
        let Some(old) = self.draft.variant.kinds.get(index).map(|kind| &kind.name) else { return Ok(()) };
        if name.is_empty() {
            return Err(Diagnostic::new("a kind needs a name"));
        }
        for (path, node) in self.draft.words() {
            let key = path.iter().rfind(|step| step.parse::<usize>().is_err()).map_or("", String::as_str);
            let is_promotion = key == "to" && path.iter().any(|step| step == "promote");
            if node.is(old) && (is_promotion || key == "over_kinds" || key == "kind") {
                self.rule(&steps(&path), Some(Node::word(name)))?;
            }
        }
        self.replace_in_reset_by(old, Some(name))?;
        // This makes the pieces the file's own, if they were not.
        let symbols = self.draft.rules().at_path(&["pieces", old, "symbols"]).cloned();
        self.rule(&["pieces", old, "symbols"], symbols)?;
        let written = self.written()?;
        let pieces = written.get("variant").unwrap_or(&written).get("pieces");
        if let Some((key, _)) = pieces.and_then(|pieces| pieces.entry(old)) {
            self.text.replace_range(key.span.clone(), &flow(&Node::word(name)));
        }
        if self.draft.variant.options.custom.is_some() {
            self.notes.push("The rules script may still use the old name.".into());
        }
        Ok(())
    }

    pub(super) fn add_player(&mut self) -> Result<(), Diagnostic> {
        let variant = &self.draft.variant;
        let name = ["black", "red", "green", "blue", "yellow", "purple"]
            .into_iter()
            .find(|name| variant.player(name).is_none());
        self.rule(&["players", &variant.players.len().to_string()], name.map(Node::word))?;
        self.resymbol(variant.players.len() + 1)
    }

    pub(super) fn remove_last_player(&mut self) -> Result<(), Diagnostic> {
        let last = self.draft.variant.players.len() - 1;
        self.drop_pieces(|info| info.owner == Some(Player::new(last)))?;
        self.rule(&["players", &last.to_string()], None)?;
        self.resymbol(last)
    }

    /// A kind that becomes shared keeps its first symbol; one that stops being so gives it to the first player.
    pub(super) fn toggle_shared(&mut self, kind: usize) -> Result<(), Diagnostic> {
        let variant = &self.draft.variant;
        let Some(first) = variant.all_pieces().find(|&piece| variant.info(piece).kind == kind) else { return Ok(()) };
        let others = if variant.owner(first).is_none() { variant.players.len() - 1 } else { 0 };
        let symbols = [variant.info(first).symbol].into_iter().chain(free_symbols(variant).take(others));
        self.rule(&["pieces", &variant.kinds[kind].name, "symbols"], Some(Node::list_of(symbols.map(Node::word))))?;
        self.redraw(&variant.board, |picture, cell| match picture.at(cell) {
            Wanted::Piece(piece) if variant.info(piece).kind == kind => Some(Wanted::Piece(first)),
            other => Some(other),
        })
    }

    fn drop_pieces(&mut self, is_dropped: impl Fn(&PieceInfo) -> bool) -> Result<(), Diagnostic> {
        let variant = &self.draft.variant;
        self.redraw(&variant.board, |old, cell| {
            Some(old.at(cell)).filter(|wanted| !wanted.piece().is_some_and(|piece| is_dropped(variant.info(piece))))
        })
    }

    /// Writes every kind's symbols for `players` players, with unused letters for new ones.
    fn resymbol(&mut self, players: usize) -> Result<(), Diagnostic> {
        let (variant, mut free) = (&self.draft.variant, free_symbols(&self.draft.variant));
        for (index, kind) in variant.kinds.iter().enumerate() {
            if variant.pieces.iter().any(|info| info.kind == index && info.owner.is_none()) {
                continue;
            }
            let known = |player: usize| {
                variant
                    .pieces
                    .iter()
                    .find(|info| info.kind == index && info.owner == Some(Player::new(player)))
                    .map(|info| info.symbol)
            };
            let symbols = (0..players).filter_map(|player| known(player).or_else(|| free.next())).map(Node::word);
            self.rule(&["pieces", &kind.name, "symbols"], Some(Node::list_of(symbols)))?;
        }
        Ok(())
    }

    /// Each piece on the board becomes the new set's piece of the same player and the nearest kind.
    pub(super) fn use_pieces(&mut self, name: &str) -> Result<(), Diagnostic> {
        let (old, before) = (&self.draft.variant, self.text.clone());
        self.rule(&["pieces"], Some(Node::word(name)))?;
        let new = self.loader.variant_of(self.written()?)?;
        let mut renamed = Variant::clone(old);
        for info in &mut renamed.pieces {
            let candidates = new.pieces.iter().filter(|other| other.owner == info.owner);
            info.symbol =
                candidates.min_by_key(|other| other.kind.abs_diff(info.kind)).map_or('.', |other| other.symbol);
        }
        let draft = Draft { variant: Arc::new(renamed), ..self.draft.clone() };
        let mut revision = Revision { draft: &draft, text: before, notes: Vec::new(), ..*self };
        revision.redraw(&old.board, |old, cell| Some(old.at(cell)))?;
        revision.rule(&["pieces"], Some(Node::word(name)))?;
        self.text = revision.text;
        Ok(())
    }
}

fn free_symbols(variant: &Variant) -> impl Iterator<Item = char> + '_ {
    ('A'..='Z')
        .chain('a'..='z')
        .chain('0'..='9')
        .chain('À'..'Ԁ')
        .filter(|&symbol| symbol.is_alphanumeric() && variant.piece(symbol).is_none())
}
