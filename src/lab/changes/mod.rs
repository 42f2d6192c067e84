//! Changing a variant: what can be changed, cures for its faults, and the search for a better one.

pub mod cures;
pub mod evidence;
pub mod knobs;
pub mod tune;
pub mod variations;
