//! The [bounded search](crate::search::bounded) as a racer: by itself, or beside the race's own complete search. There
//! its copies on all workers share a second tree.

use std::sync::Arc;

use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use super::setup::Setup;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::bounded::root::Root;
use crate::search::bounded::tree::Bounded;
use crate::search::shared::Walker;
use crate::search::tree::SLICE;
use crate::verify::Weighting;

pub(super) struct BoundedSearch {
    root: Arc<Root>,
    walker: Walker,
    /// Whether it is the only racer. Else its worker has others to run, and must not sleep until there is a branch.
    is_alone: bool,
}

/// The board for the bounded search, unless it is too large, or so small that this would be domain reduction again.
pub(super) fn root_for_race(setup: &Setup, control: &Control) -> Result<Option<Arc<Root>>, Halt> {
    Ok(setup.bounded_root(control)?.filter(|root| root.squares() > root.last_squares))
}

impl BoundedSearch {
    pub(super) fn new(setup: &Setup, root: Arc<Root>, is_alone: bool) -> Result<Self, Halt> {
        memory::require(root.bytes())?;
        let shared = if is_alone { &setup.tree } else { &setup.second_tree };
        let walker = Walker::new(&setup.puzzle, shared, Box::new(Bounded::new(root.clone())));
        Ok(BoundedSearch { root, walker, is_alone })
    }
}

impl Racer for BoundedSearch {
    fn turn(&mut self, spent: &mut Spent, workers: &Workers, control: &Control) -> Result<Turn, Halt> {
        let turn = self.walker.turn(spent, workers, control)?;
        // Weights are a better reason than a search: they can be read, and checked again.
        if matches!(turn, Turn::Refuted(_))
            && let Some(weights) = self.root.weights(control)?
            && let Some(weighting) = Weighting::checked(&self.walker.puzzle.board, weights, control)?
        {
            return Ok(Turn::Refuted(Reason::Weights(weighting)));
        }
        if self.is_alone {
            return Ok(turn);
        }
        spent.is_promising = self.root.is_tight();
        if matches!(turn, Turn::Waiting) {
            spent.work += SLICE;
            return Ok(Turn::Undecided);
        }
        Ok(turn)
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(Some(Retrace::Bounded(self.root.clone())))
    }
}
