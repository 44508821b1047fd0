//! Domain reduction: a queen closes the squares that she attacks, and the line with the fewest left goes first.

pub(crate) mod counted;
mod packed;

use std::sync::Arc;

use super::puzzle::Puzzle;
use super::tree::DomainTree;
use crate::runtime::control::{Control, Halt};
use crate::simd::Backend;

use counted::Counted;

/// What the workers of one domain search share, and from which each makes its own tree.
pub(crate) enum Reduction {
    Packed(Arc<packed::Packing>, Backend),
    Counted(Arc<Puzzle>),
}

impl Reduction {
    /// Packs the open squares into vectors where they fit, and counts them line by line where they do not.
    pub(crate) fn new(puzzle: &Arc<Puzzle>, backend: Backend) -> Self {
        match packed::Packing::new(puzzle) {
            Some(packing) => Reduction::Packed(Arc::new(packing), backend),
            None => Reduction::Counted(puzzle.clone()),
        }
    }

    pub(crate) fn tree(&self, control: &Control) -> Result<Box<dyn DomainTree>, Halt> {
        Ok(match self {
            Reduction::Packed(packing, backend) => Box::new(packed::Packed::new(packing.clone(), *backend)),
            Reduction::Counted(puzzle) => Box::new(Counted::whole(puzzle.clone(), control)?),
        })
    }
}
