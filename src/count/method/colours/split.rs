//! Splits: which rows and columns the light queens take. The dark queens take the others.
//!
//! A square is light if its row and column are both even or both odd. So each colour's squares form two grids, one on
//! the even columns and one on the odd columns:
//!
//! ```text
//!               even columns   odd columns
//!   even rows   light          dark
//!   odd rows    dark           light
//! ```

use crate::count::method::index::index_by;
use crate::simd::ones;

pub(super) use Kind::{EvenColumns, EvenRows, OddColumns, OddRows};
pub(super) use Shade::{Dark, Light};

/// Rows or columns of one parity. Bit `i` is line `2i`, or line `2i + 1`.
pub(super) type Set = u16;

/// The light queens' lines: a set for each [`Kind`].
pub(super) type Split = [Set; 4];

/// The four kinds of lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    EvenColumns,
    EvenRows,
    OddColumns,
    OddRows,
}

index_by!(Kind, 4);

impl Kind {
    pub(super) const ALL: [Kind; 4] = [EvenColumns, EvenRows, OddColumns, OddRows];

    pub(super) fn is_rows(self) -> bool {
        matches!(self, EvenRows | OddRows)
    }

    pub(super) fn is_odd(self) -> bool {
        matches!(self, OddColumns | OddRows)
    }
}

/// Which of the two colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shade {
    Light,
    Dark,
}

index_by!(Shade, 2);

impl Shade {
    pub(super) const BOTH: [Shade; 2] = [Light, Dark];

    pub(super) fn other(self) -> Shade {
        if self == Light { Dark } else { Light }
    }

    /// The rows in which this colour has squares on the odd columns.
    pub(super) fn rows_on_odd_columns(self) -> Kind {
        if self == Light { OddRows } else { EvenRows }
    }

    /// The lines that this colour takes, if the light queens take `light` out of `all`.
    pub(super) fn share(self, light: Set, all: Set) -> Set {
        if self == Light { light } else { light ^ all }
    }
}

/// How many lines of this kind a board of `n` rows has.
pub(super) fn lines(n: u32, kind: Kind) -> u32 {
    if kind.is_odd() { n / 2 } else { n.div_ceil(2) }
}

/// The set of all lines of this kind.
pub(super) fn all(n: u32, kind: Kind) -> Set {
    ((1u32 << lines(n, kind)) - 1) as Set
}

/// The row or column that is number `member` of its kind.
pub(super) fn line(kind: Kind, member: u32) -> u32 {
    2 * member + u32::from(kind.is_odd())
}

pub(super) fn members(set: Set) -> impl Iterator<Item = u32> + Clone {
    ones(set.into())
}

/// Every two members of `set`, the higher first.
pub(super) fn pairs(set: Set) -> impl Iterator<Item = [u32; 2]> {
    members(set).flat_map(move |high| members(set & ((1 << high) - 1)).map(move |low| [high, low]))
}
