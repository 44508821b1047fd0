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
#[derive(Default)]
pub(super) struct Domain(Mutex<Option<Arc<Reduction>>>);

impl Domain {
    pub(super) fn reduction(&self, puzzle: &Arc<Puzzle>, control: &Control) -> Result<Arc<Reduction>, Halt> {
        let mut held = lock(&self.0);
        Ok(match &*held {
            Some(reduction) => reduction.clone(),
            None => held.insert(Arc::new(Reduction::new(puzzle, Backend::best(), control)?)).clone(),
        })
    }

    pub(super) fn tree(&self, puzzle: &Arc<Puzzle>, control: &Control) -> Result<Box<dyn Tree>, Halt> {
        Ok(self.reduction(puzzle, control)?.tree(control)?)
    }
}
