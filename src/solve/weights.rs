//! The racer that looks for [weights that refute the board](crate::search::weights), and has the checker judge them. It
//! never finds a solution.

use std::sync::Arc;

use super::racer::{Racer, Required, Spent, Turn};
use super::reason::Reason;
use crate::error::Error;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::remainder::Remainder;
use crate::search::weights::{Finding, Scaling};
use crate::verify::Weighting;

/// The most open squares that get a share, at 8 bytes each.
const MOST_SQUARES: usize = 1 << 25;

pub(super) struct Weights {
    puzzle: Arc<Puzzle>,
    scaling: Scaling,
}

impl Weights {
    /// `None` if the required lines have too many open squares.
    pub(super) fn new(puzzle: &Arc<Puzzle>, required: &Required, control: &Control) -> Result<Option<Self>, Halt> {
        let Some(open) = Remainder::new(puzzle, required.as_ref(), control)?.all(MOST_SQUARES, control)? else {
            return Ok(None);
        };
        memory::require((8 * open.len + 80 * open.lines()) as u64)?;
        Ok(Some(Weights { puzzle: puzzle.clone(), scaling: Scaling::new(open, puzzle.backend, control)? }))
    }
}

impl<Found> Racer<Found> for Weights {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn<Found>, Halt> {
        spent.work += self.scaling.round_cost();
        Ok(match self.scaling.round(control)? {
            Finding::Nothing => Turn::Undecided,
            Finding::FractionsFit => Turn::Retired,
            Finding::Weights(weights) => match Weighting::checked(&self.puzzle.board, weights, control)? {
                Some(weighting) => Turn::Refuted(Reason::Weights(weighting)),
                None => return Err(Error::internal("weights failed their check").into()),
            },
        })
    }
}
