//! Methods and their schemes.
//!
//! A scheme is a fixed way to cut a count into numbered units. The sums of a unit depend on the board alone, never on
//! the threads, the kernel or the machine. Stored journals hold such sums, so they must stay the same in every release.
//! Code that decides them is marked "frozen". A better way to cut a count becomes a new scheme beside the old ones.

use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};
use crate::search::reach::{WIDEST, check_free_rows};

/// A way to count. No two share search code, so each checks the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Method {
    /// The fastest, by a forecast that depends on the board alone.
    #[default]
    Auto,
    /// Backtracking on vectors, with all the board's symmetries; by domain reduction if the board is tight or wide.
    Backtrack,
    /// Joining lists of top and bottom half boards. It takes N up to 32.
    Join,
    /// Joining the placements on the light squares with those on the dark squares. It takes N up to 32.
    #[strum(to_string = "colours", serialize = "colors")]
    Colours,
}

name_methods!(Method, "method");

/// A method's cut of a count into units, as a journal's header names it.
///
/// Shards add up only within one scheme. A later release may pick another for a new count, but keeps the old ones, so
/// naming the scheme lets it finish the shards that an earlier release began.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Scheme {
    /// [`Method::Join`], by the columns of the top half.
    #[strum(to_string = "join-1")]
    Join1,
    /// [`Method::Backtrack`], by the queens on the border.
    #[strum(to_string = "border-1")]
    Border1,
    /// [`Method::Backtrack`] with domain reduction, by the queens of the rows with the fewest open squares.
    #[strum(to_string = "prefix-1")]
    Prefix1,
    /// [`Method::Colours`], by the rows and columns of the light queens.
    #[strum(to_string = "colours-1", serialize = "colors-1")]
    Colours1,
    /// The same, but it picks other splits among those that are alike, which share more of their work.
    #[strum(to_string = "colours-2", serialize = "colors-2")]
    Colours2,
}

name_methods!(Scheme, "scheme");

impl Scheme {
    /// The method that it belongs to.
    pub fn method(self) -> Method {
        match self {
            Scheme::Join1 => Method::Join,
            Scheme::Border1 | Scheme::Prefix1 => Method::Backtrack,
            Scheme::Colours1 | Scheme::Colours2 => Method::Colours,
        }
    }

    /// Refuses a board that is past this scheme's limits.
    pub(super) fn check(self, board: &Board) -> Result<()> {
        let n = board.n();
        if n > WIDEST && (board.is_empty() || self != Scheme::Prefix1) {
            let kind = if board.is_empty() { ErrorKind::TooLargeToCount } else { ErrorKind::Argument };
            let what = match self {
                _ if board.is_empty() => "an empty board can be counted",
                Scheme::Join1 => "the join takes boards",
                Scheme::Colours1 | Scheme::Colours2 => "counting by colours takes boards",
                _ => "this scheme takes boards",
            };
            return Err(Error::new(kind, format!("{what} up to N = {WIDEST}, not {n}")));
        }
        check_free_rows(board)
    }
}
