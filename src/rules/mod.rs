//! Boards, positions, moves and the end of a game. Nothing here does I/O.

mod board;
mod describe;
mod direction;
mod distance;
mod error;
pub mod fast;
mod game;
mod goal;
pub mod limits;
mod move_rule;
mod moves;
mod notation;
mod perft;
mod piece;
mod playthrough;
mod position;
mod random;
mod refusal;
mod variant;

pub use board::{Board, Cell, Lattice};
pub use direction::{Direction, Directions};
pub use distance::{Distances, UNREACHABLE};
pub use error::{RulesError, ScriptError};
pub use game::{Counting, Game, Puzzle, Setup, Turns};
pub use goal::{FilterScript, Goal, GoalScript, Pattern, Wanted};
pub use move_rule::{Chain, Jump, MoveRule, Over, Span};
pub use moves::Move;
pub use notation::split_moves;
pub use perft::perft;
pub use piece::{Kind, Piece, PieceInfo, PieceSet, Player, PlayerSet, Shape};
pub use playthrough::{Outcome, Playthrough, Reason};
pub use position::Position;
pub use random::{Random, mix};
pub use refusal::Refusal;
pub use variant::{NoStop, Options, PlayerInfo, Variant};
