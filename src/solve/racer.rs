//! What a strategy offers the race: a racer of its own for each worker, or one tree for them all to share.

use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::tree::Tree;

/// A search that draws random choices, and can stop between turns.
pub(super) trait Racer: Send {
    /// Searches for a short while, and adds the work to `spent`.
    fn turn(&mut self, spent: &mut u64, workers: &Workers, control: &Control) -> Result<Turn, Halt>;
}

pub(super) enum Turn {
    Solved(Buffer<u32>),
    Exhausted,
    Undecided,
}

/// Makes a worker's own state for walking the tree of a complete search.
pub(super) type TreeMaker = Box<dyn Fn(&Control) -> Result<Box<dyn Tree>, Halt> + Sync>;
