//! The work of a search, counted in steps that do not depend on the machine.

use std::ops::AddAssign;

use serde::Serialize;

/// What a search did. On one thread, it repeats with the seed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// The choices that it made: a queen put on a square, a swap of two queens, or a placement bred.
    pub nodes: u64,
    /// The choices that it took back, since they led nowhere.
    pub backtracks: u64,
    /// The times that it gave an attempt up, and began another.
    pub restarts: u64,
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Effort) {
        self.nodes += other.nodes;
        self.backtracks += other.backtracks;
        self.restarts += other.restarts;
    }
}
