//! How a variant plays: many games, what they say, and the page that tells it.

pub mod analysis;
pub mod chart;
pub mod comparison;
pub mod course;
pub mod excerpt;
pub mod figures;
pub mod histogram;
pub mod measures;
pub mod page;
pub mod study;
pub mod usage;
pub mod warnings;
