//! Which of a board's two namings moves are shown in. The tree always holds them in the cells' own names.

use super::opening::OpenGame;
use super::{Desk, Table};
use draw::Naming;
use rules::{Board, Lattice, MoveTree, Refusal};

/// The naming that a move is `typed` in. `meant` is that move after [`rules::Playthrough::in_own_naming`].
pub(super) fn naming_of(board: &Board, typed: &str, meant: &str) -> Option<Naming> {
    let first = *board.path_of(meant)?.first()?;
    let cells = typed.rsplit('@').next().unwrap_or(typed).to_lowercase();
    let is_own = typed == meant && cells.starts_with(&board.name(first).to_lowercase());
    Some(if is_own { Naming::Own } else { Naming::Second })
}

impl OpenGame {
    /// Follows the naming of a record that has just been read. Where the two namings clash, reading it has respelled it.
    pub(super) fn adopt_naming_of_record(&mut self) {
        let board = &self.loaded.game.variant.board;
        let first = self.tree.children(MoveTree::ROOT).first().map(|&node| self.tree.text(node));
        if !board.namings_clash() && first.and_then(|text| naming_of(board, text, text)) == Some(Naming::Second) {
            self.naming = Naming::Second;
            std::sync::Arc::make_mut(&mut self.tree).respell(|text| board.in_own_names(text));
        }
    }

    /// A record keeps the naming that its moves were typed in, if it cannot be misread.
    pub(super) fn tree_for_record(&self) -> MoveTree {
        let board = &self.loaded.game.variant.board;
        let mut tree = MoveTree::clone(&self.tree);
        if self.naming == Naming::Second && !board.namings_clash() {
            tree.respell(|text| board.in_second_names(text));
        }
        tree
    }
}

impl Table {
    /// A move as the user should see it.
    pub fn spelled(&self, text: &str) -> String {
        match self.naming {
            Naming::Own => text.into(),
            Naming::Second => self.game.variant.board.in_second_names(text),
        }
    }

    /// That of the cells in a sentence. On a grid each cell's own name is a letter and a row, and no other word is; the points
    /// of a `lines` board can be called anything.
    fn naming_in_sentences(&self) -> Naming {
        if self.game.variant.board.lattice() == Lattice::Lines { Naming::Own } else { self.naming }
    }

    fn in_words(&self, text: &str, refusal: &Refusal) -> String {
        let board = &self.game.variant.board;
        if self.naming_in_sentences() == Naming::Own {
            return format!("{text}: {}", refusal.explained(board));
        }
        let spell = |word: &str| {
            let bare = word.trim_end_matches([',', ';']);
            self.spelled(bare) + &word[bare.len()..]
        };
        format!("{}: {}", self.spelled(text), refusal.to_string().split(' ').map(spell).collect::<Vec<_>>().join(" "))
    }
}

impl Desk {
    pub(super) fn naming(&self) -> Naming {
        let open_game = self.open_game.as_ref().filter(|open| open.loaded.game.variant.board.has_second_names());
        open_game
            .map_or(Naming::Own, |open| if self.shown_naming == Naming::Second { Naming::Second } else { open.naming })
    }

    /// The naming that the window writes on the cells. Choosing it overrules the one that moves were typed in.
    pub(super) fn show_naming(&mut self, naming: Naming) {
        self.shown_naming = naming;
        if let Some(open_game) = self.open_game.as_mut().filter(|_| naming == Naming::Own) {
            open_game.naming = naming;
        }
        self.respell_table();
    }

    pub(super) fn respell_table(&mut self) {
        let naming = self.naming();
        self.table.iter_mut().for_each(|table| table.naming = naming);
    }

    /// Says why a move is refused, and has the board name its cells meanwhile.
    pub(super) fn refuse(&mut self, text: &str, refusal: &Refusal) {
        let Some(table) = &mut self.table else { return };
        self.notice = Some(table.in_words(text, refusal));
        table.naming_of_refusal = Some(table.naming_in_sentences());
    }
}
