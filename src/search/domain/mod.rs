//! Domain reduction, also known as forward checking: a queen closes the squares that she attacks, and the row or column
//! with the fewest open squares gets the next queen. A line's domain is the set of its open squares.
//!
//! One search comes in three forms, which store the domains differently:
//!
//! | form | stores | for |
//! | --- | --- | --- |
//! | [`packed`] | two bits for each open square, in a few vectors | up to about 2,000 open squares |
//! | [`sparse`] | a list of the open squares of each line | more, where most squares are closed |
//! | [`counted`] | a count for each row and column | the rest |

pub(crate) mod counted;
pub(crate) mod packed;
pub(crate) mod sparse;

use std::sync::Arc;

use super::puzzle::Puzzle;
use super::remainder::Remainder;
use super::tree::DomainTree;
use crate::runtime::control::{Control, Halt};

use counted::Counted;
use packed::packing::Packing;
use packed::tree::Packed;
use sparse::{Incidence, Sparse};

/// Lists beat counts where no more than one square in so many is open.
const SPARSE: usize = 4;
/// The most squares that are listed, at about 40 bytes each.
pub(crate) const MOST_LISTED: usize = 1 << 20;

/// What the workers of one domain search share, and from which each makes its own tree.
pub(crate) enum Reduction {
    Packed(Arc<Packing>),
    Sparse(Arc<Incidence>),
    Counted(Arc<Puzzle>),
}

impl Reduction {
    /// With `is_for_proof`, the search uses only rules that a proof can follow.
    pub(crate) fn new(puzzle: &Arc<Puzzle>, is_for_proof: bool, control: &Control) -> Result<Self, Halt> {
        let free = puzzle.free();
        let most = (free.saturating_mul(free) / SPARSE).clamp(Packing::MOST_SQUARES, MOST_LISTED);
        if puzzle.board.is_empty() && free > 64 {
            return Ok(Reduction::Counted(puzzle.clone()));
        }
        let remainder = Remainder::new(puzzle, None, control)?;
        let Some(open) = remainder.all(most, control)? else { return Ok(Reduction::Counted(puzzle.clone())) };
        let squares = (open.len <= Packing::MOST_SQUARES).then(|| open.squares().map(|at| open.square(at)).collect());
        let pack = |squares| Packing::of_board(puzzle.n(), squares, &remainder.required, puzzle.backend);
        Ok(match squares.and_then(pack) {
            Some(packing) if is_for_proof => Reduction::Packed(Arc::new(packing.traceable())),
            Some(packing) => Reduction::Packed(Arc::new(packing)),
            None if SPARSE * open.len <= free * free => Reduction::Sparse(Arc::new(Incidence::new(open, control)?)),
            None => Reduction::Counted(puzzle.clone()),
        })
    }

    pub(crate) fn tree(&self, control: &Control) -> Result<Box<dyn DomainTree>, Halt> {
        Ok(match self {
            Reduction::Packed(packing) => Box::new(Packed::new(packing.clone())),
            Reduction::Sparse(incidence) => Box::new(Sparse::new(incidence.clone(), None)?),
            Reduction::Counted(puzzle) => Box::new(Counted::whole(puzzle.clone(), control)?),
        })
    }
}
