//! The `domain` strategy: complete domain reduction over the whole board, in one tree that the workers share.
//!
//! It makes no random choice, so on one thread it always walks the same nodes.

use std::sync::Arc;

use super::racer::TreeMaker;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;

pub(super) fn tree_maker(puzzle: &Arc<Puzzle>) -> TreeMaker {
    let reduction = Reduction::new(puzzle, Backend::best());
    Box::new(move |control| Ok(reduction.tree(control)?))
}

/// The work before the first node: a look at every square of the `free` rows.
pub(super) fn setup_work(free: u64) -> u64 {
    4 * free * free
}
