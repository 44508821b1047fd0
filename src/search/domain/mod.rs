//! Domain reduction: a queen closes the squares that she attacks, and the line with the fewest left goes first.

pub(crate) mod counted;
mod packed;

use std::sync::Arc;

use super::puzzle::Puzzle;
use super::tree::Domains;
use crate::runtime::control::{Control, Halt};
use crate::simd::Backend;

use counted::Counted;

/// What the workers of one domain search share, and from which each makes its own tree.
pub(crate) enum Seedling {
    Packed(Arc<packed::Layout>, Backend),
    Counted(Arc<Puzzle>),
}

impl Seedling {
    /// Packs the open squares into vectors where they fit, and counts them line by line where they do not.
    pub(crate) fn new(puzzle: &Arc<Puzzle>, backend: Backend) -> Self {
        match packed::Layout::new(puzzle) {
            Some(layout) => Seedling::Packed(Arc::new(layout), backend),
            None => Seedling::Counted(puzzle.clone()),
        }
    }

    pub(crate) fn tree(&self, control: &Control) -> Result<Box<dyn Domains>, Halt> {
        Ok(match self {
            Seedling::Packed(layout, backend) => Box::new(packed::Packed::new(layout.clone(), *backend)),
            Seedling::Counted(puzzle) => Box::new(Counted::whole(puzzle.clone(), control)?),
        })
    }
}
