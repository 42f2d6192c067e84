//! Which of a variant's rules, pieces and ways to win its games made use of.

use std::collections::BTreeSet;

use rules::{Game, Piece, Playthrough, Reason};

#[derive(Default)]
pub struct Usage {
    /// Each as its kind of piece, and its place among that kind's.
    rules: BTreeSet<(usize, usize)>,
    seen: BTreeSet<usize>,
    wins: BTreeSet<usize>,
}

impl Usage {
    pub fn add(&mut self, playthrough: &Playthrough) {
        let game = playthrough.game();
        let kind = |piece: Piece| game.variant.info(piece).kind;
        for (before, played) in playthrough.positions().zip(playthrough.played()) {
            if let Some(piece) = played.base().piece() {
                self.rules.extend(game.rules_behind(before, played).into_iter().map(|rule| (kind(piece), rule)));
            }
        }
        for position in playthrough.positions() {
            self.seen.extend(position.pieces().map(|(_, piece)| kind(piece)));
        }
        if let Some(Reason::Win(place)) = playthrough.outcome().map(|outcome| outcome.reason) {
            self.wins.insert(place);
        }
    }

    /// A sentence for each that no game used.
    pub fn unused(&self, game: &Game) -> Vec<String> {
        let variant = &game.variant;
        let mut sentences = Vec::new();
        for (index, kind) in variant.kinds.iter().enumerate() {
            let Some(piece) = variant.all_pieces().find(|&piece| variant.info(piece).kind == index) else { continue };
            if !self.seen.contains(&index) {
                sentences.push(format!("No {} was ever on the board.", kind.name));
                continue;
            }
            let mover = variant.owner(piece).unwrap_or_default();
            for (_, rule) in variant
                .rules(piece, mover)
                .iter()
                .enumerate()
                .filter(|(place, _)| !self.rules.contains(&(index, *place)))
            {
                sentences.push(format!("No {} ever used its rule to {}.", kind.name, game.describe_rule(mover, rule)));
            }
        }
        for (_, rule) in variant.wins.iter().enumerate().filter(|(place, _)| !self.wins.contains(place)) {
            let who = rule
                .player
                .map_or("Nobody ever".into(), |player| format!("The player {} never", variant.player_name(player)));
            sentences.push(format!("{who} won by {}.", game.describe_win(rule, false)));
        }
        sentences
    }
}
