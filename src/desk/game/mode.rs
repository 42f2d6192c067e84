//! Whether the bots may move.

/// What the user is doing with the game on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Playing,
    /// Going through moves that were played, a record or a review. The next move is play again.
    Browsing,
    /// It lasts until the user says otherwise.
    Paused,
    /// Paused, but for one move of the bot whose turn it is.
    Stepping,
}

impl Mode {
    pub fn is_paused(self) -> bool {
        matches!(self, Self::Paused | Self::Stepping)
    }

    pub(super) fn lets_bots_move(self, is_match_running: bool) -> bool {
        match self {
            // The game on the board would take a match's time.
            Self::Playing => !is_match_running,
            Self::Stepping => true,
            Self::Browsing | Self::Paused => false,
        }
    }

    pub(super) fn browse(&mut self) {
        *self = if self.is_paused() { Self::Paused } else { Self::Browsing };
    }

    pub(super) fn play_on(&mut self) {
        *self = if self.is_paused() { Self::Paused } else { Self::Playing };
    }

    pub(super) fn end_step(&mut self) {
        if *self == Self::Stepping {
            *self = Self::Paused;
        }
    }
}
