//! The [bounded search](crate::search::bounded) as a racer: by itself, or beside the race's own complete search. There
//! its copies on all workers share a second tree.

use std::sync::Arc;

use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use super::setup::Setup;
use super::shared_search::SharedSearch;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::bounded::root::Root;
use crate::search::bounded::tree::Bounded;
use crate::search::puzzle::Puzzle;
use crate::search::tree::SLICE;
use crate::verify::Weighting;

pub(super) struct BoundedSearch {
    puzzle: Arc<Puzzle>,
    root: Arc<Root>,
    search: SharedSearch,
    /// Whether it is the only racer. Else its worker has others to run, and must not sleep until there is a branch.
    is_alone: bool,
}

#[derive(PartialEq)]
pub(super) enum Density {
    Sparse,
    Dense,
}

impl BoundedSearch {
    /// `None` if the board is too large for it.
    pub(super) fn alone(setup: &Setup, control: &Control) -> Result<Option<Self>, Halt> {
        setup.bounded_root(control)?.map(|root| Self::new(setup, root, true)).transpose()
    }

    /// `None` also if the board has another density, or so few squares that this would only be domain reduction again.
    pub(super) fn in_race(setup: &Setup, density: Density, control: &Control) -> Result<Option<Self>, Halt> {
        let suits = |root: &Arc<Root>| {
            let own = if root.is_dense() { Density::Dense } else { Density::Sparse };
            own == density && root.squares() > root.last_squares
        };
        setup.bounded_root(control)?.filter(suits).map(|root| Self::new(setup, root, false)).transpose()
    }

    fn new(setup: &Setup, root: Arc<Root>, is_alone: bool) -> Result<Self, Halt> {
        memory::require(root.bytes())?;
        let shared = if is_alone { &setup.tree } else { setup.second_tree() };
        let search = SharedSearch::in_tree(setup, shared, Box::new(Bounded::new(root.clone())));
        Ok(BoundedSearch { puzzle: setup.puzzle.clone(), root, search, is_alone })
    }
}

impl Racer for BoundedSearch {
    fn turn(&mut self, spent: &mut Spent, workers: &Workers, control: &Control) -> Result<Turn, Halt> {
        let turn = self.search.turn(spent, workers, control)?;
        // Weights are a better reason than a search: they can be read, and checked again.
        if matches!(turn, Turn::Refuted(_))
            && let Some(weights) = self.root.weights(control)?
            && let Some(weighting) = Weighting::checked(&self.puzzle.board, weights, control)?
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
