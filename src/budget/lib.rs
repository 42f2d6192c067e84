//! The time, the memory and the threads that work may take.

mod clock;
mod control;
mod memory;
mod parallel;
mod threads;

pub use clock::Clock;
pub use control::{Cancelled, Control};
pub use memory::{Room, default_memory, most_memory};
pub use parallel::{all_cores, in_parallel};
pub use threads::{spawn, spawn_scoped};
