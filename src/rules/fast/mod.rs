//! The move generator for search: bitboards as narrow as the board allows, no paths, and no allocation once warm.

mod bits;
mod compile;
mod kernel;
mod list;
mod offer;
mod quiet;
mod searched;
mod stepper;

pub use bits::{Bits, WithBits, with_bits};
pub use list::{FastMove, MoveList};
pub use offer::{Answer, Offer};
pub use stepper::{Stepper, Tables};
