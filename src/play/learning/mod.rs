//! Learning an evaluation by self-play. `docs/engine.md` tells how it works.

mod course;
mod descent;
mod exploration;
mod lanes;
mod layout;
mod network;
mod self_play;
mod symmetry;
mod training;
mod weights;

pub use course::Course;
pub use layout::live_cells;
pub use network::{Lanes, Network};
pub use training::{CurvePoint, Length, Trained, Training, TrainingError, TrainingProgress};
pub use weights::{MOST_WEIGHTS_BYTES, Weights, WeightsError};
