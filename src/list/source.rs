//! What every source of solutions is given, and what it provides.

use std::collections::VecDeque;

use crate::board::Board;
use crate::board::symmetry::{Symmetry, is_first_of_class};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::solve::Reason;

/// What a source needs to know.
pub(super) struct Listing {
    pub(super) board: Board,
    /// A solution is left out if one of these maps it to an earlier one.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) workers: Workers,
}

impl Listing {
    pub(super) fn is_wanted(&self, columns: &[u32], image: &mut Vec<u32>) -> bool {
        is_first_of_class(&self.symmetries, columns, image)
    }
}

pub(super) trait Source: Send + Sync {
    /// Appends the next solutions, perhaps none, as runs of N columns each. False if no more follow.
    fn advance(&mut self, listing: &Listing, ready: &mut VecDeque<Vec<u32>>, control: &Control) -> Result<bool, Halt>;

    /// At the end: why there is nothing more.
    fn reason(&self) -> Option<Reason> {
        Some(Reason::Exhausted)
    }
}
