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

use crate::search::axes::index_by;
use crate::simd::ones;

pub(super) use LineClass::{EvenColumns, EvenRows, OddColumns, OddRows};
pub(super) use Shade::{Dark, Light};

/// Rows or columns of one parity. Bit `i` is the line that has `i` such lines before it.
pub(super) type Set = u16;

/// The light queens' lines: a set for each [`LineClass`].
pub(super) type Split = [Set; 4];

/// The four kinds of lines: columns or rows, and even or odd.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineClass {
    EvenColumns,
    EvenRows,
    OddColumns,
    OddRows,
}

index_by!(LineClass, 4);

impl LineClass {
    pub(super) const ALL: [LineClass; 4] = [EvenColumns, EvenRows, OddColumns, OddRows];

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
    pub(super) fn rows_on_odd_columns(self) -> LineClass {
        if self == Light { OddRows } else { EvenRows }
    }

    /// The lines that this colour takes, if the light queens take `light` out of `all`.
    pub(super) fn share(self, light: Set, all: Set) -> Set {
        if self == Light { light } else { light ^ all }
    }
}

/// The rows of a board, or its columns, and the number that the first of them has.
///
/// That number decides which lines are called even, and so which grid of each colour is filled last. The grid with more
/// outer squares should be, since its squares are more often free. On an odd board that means numbering from 1.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) n: u32,
    pub(super) first_number: u32,
}

impl Axis {
    /// The row or column that is number `member` of its kind, counted from 0.
    pub(super) fn line(self, kind: LineClass, member: u32) -> u32 {
        2 * member + (u32::from(kind.is_odd()) ^ self.first_number)
    }

    /// How many lines of this kind there are.
    pub(super) fn lines(self, kind: LineClass) -> u32 {
        (self.n - self.line(kind, 0)).div_ceil(2)
    }

    /// The set of all lines of this kind.
    pub(super) fn all(self, kind: LineClass) -> Set {
        ((1u32 << self.lines(kind)) - 1) as Set
    }

    /// The set with its first member last, and its last first.
    pub(super) fn reversed(self, kind: LineClass, set: Set) -> Set {
        set.reverse_bits().unbounded_shr(Set::BITS - self.lines(kind))
    }

    /// The sum of the lines' squared distances from the middle of the board, which are measured in half squares.
    pub(super) fn moment(self, kind: LineClass, set: Set) -> u32 {
        members(set).map(|member| (2 * self.line(kind, member) + 1).abs_diff(self.n).pow(2)).sum()
    }

    /// How many light queens there are, if this many stand on the even columns. The dark queens take the other even
    /// lines, and as many odd ones, so the light queens on the odd lines are the rest of those.
    pub(super) fn light_queens(self, on_even_columns: u32) -> u32 {
        (2 * on_even_columns + self.lines(OddColumns)).saturating_sub(self.lines(EvenColumns))
    }
}

pub(super) fn members(set: Set) -> impl Iterator<Item = u32> + Clone {
    ones(set.into())
}

/// Every subset of one member.
pub(super) fn one_of(set: Set) -> impl Iterator<Item = Set> {
    members(set).map(|member| 1 << member)
}

/// Every subset of two members.
pub(super) fn two_of(set: Set) -> impl Iterator<Item = Set> {
    pairs(set).map(|[high, low]| 1 << high | 1 << low)
}

/// Every two members of `set`, the higher first.
pub(super) fn pairs(set: Set) -> impl Iterator<Item = [u32; 2]> {
    members(set).flat_map(move |high| members(set & ((1 << high) - 1)).map(move |low| [high, low]))
}
