//! The `domain` strategy: complete domain reduction over the whole board, in one tree that the workers share.
//!
//! It makes no random choice, so on one thread it always walks the same nodes.

use std::sync::{Arc, Mutex};

use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::lock;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;
use crate::search::tree::Tree;
use crate::simd::Backend;

/// The board as the first worker that needs it has prepared it.
pub(super) struct Domain {
    reduction: Mutex<Option<Arc<Reduction>>>,
    /// Whether it keeps to what a proof can follow, so that it wins a race only if that proof is short.
    pub(super) is_traceable: bool,
}

impl Domain {
    pub(super) fn new(is_traceable: bool) -> Self {
        Domain { reduction: Mutex::default(), is_traceable }
    }

    pub(super) fn reduction(&self, puzzle: &Arc<Puzzle>, control: &Control) -> Result<Arc<Reduction>, Halt> {
        let mut held = lock(&self.reduction);
        if let Some(reduction) = &*held {
            return Ok(reduction.clone());
        }
        let reduction = Reduction::new(puzzle, Backend::best(), control)?;
        Ok(held.insert(Arc::new(if self.is_traceable { reduction.traceable() } else { reduction })).clone())
    }

    pub(super) fn tree(&self, puzzle: &Arc<Puzzle>, control: &Control) -> Result<Box<dyn Tree>, Halt> {
        Ok(self.reduction(puzzle, control)?.tree(control)?)
    }
}
