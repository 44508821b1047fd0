//! An enumerator is one way to find the solutions of a list. This is what each is given, and what it provides.

use std::collections::VecDeque;

use crate::board::Board;
use crate::board::symmetry::{Symmetry, is_first_of_class};
use crate::error::Error;
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::solve::Reason;

/// The order of a list.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Order {
    /// By the first row's column, then by the second's, and so on, whatever the threads. On a large or tight board, the
    /// first solution in this order can be out of reach where others are easy.
    #[default]
    Lexicographic,
    /// Whatever comes fastest.
    Any,
}

name_methods!(Order, "order");

/// What an enumerator needs to know.
pub(super) struct Listing {
    pub(super) board: Board,
    pub(super) order: Order,
    /// No solution that comes before these columns is listed.
    pub(super) start: Vec<u32>,
    /// A solution is left out if one of these maps it to an earlier one.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) workers: Workers,
}

impl Listing {
    pub(super) fn is_wanted(&self, columns: &[u32], image: &mut Vec<u32>) -> bool {
        is_first_of_class(&self.symmetries, columns, image)
    }
}

/// How far a list in lexicographic order had come when it stopped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The columns of the first rows. Every solution that comes before these has been listed, and no other. Give them
    /// to [`Lister::start_at`](crate::Lister::start_at) to go on.
    pub columns: Vec<u32>,
    /// So many of those columns are known to be the next solution's.
    pub settled_rows: usize,
}

pub(super) trait Enumerator: Send + Sync {
    /// Appends the next solutions, perhaps none, as runs of N columns each. False if no more follow.
    fn advance(&mut self, listing: &Listing, ready: &mut VecDeque<Vec<u32>>, control: &Control) -> Result<bool, Halt>;

    /// Where the solutions that it has not yet appended begin, if it lists in order.
    fn position(&self) -> Option<Position> {
        None
    }

    /// At the end: why there is nothing more.
    fn reason(&self) -> Option<Reason> {
        Some(Reason::Exhausted)
    }
}
