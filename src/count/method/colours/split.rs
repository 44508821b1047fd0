//! Splits: which rows and columns the light queens take. The dark queens take the others.

use crate::simd::ones;

/// Rows or columns of one parity. Bit `i` is line `2i`, or line `2i + 1`.
pub(super) type Set = u16;

/// The light queens' lines, indexed by the constants below: bit 0 of an index tells rows, and bit 1 odd lines.
pub(super) type Split = [Set; 4];

pub(super) const EVEN_COLUMNS: usize = 0;
pub(super) const EVEN_ROWS: usize = 1;
pub(super) const ODD_COLUMNS: usize = 2;
pub(super) const ODD_ROWS: usize = 3;

/// How many lines of this kind a board of `n` rows has.
pub(super) fn lines(n: u32, kind: usize) -> u32 {
    if kind < ODD_COLUMNS { n.div_ceil(2) } else { n / 2 }
}

/// All of them.
pub(super) fn all(n: u32, kind: usize) -> Set {
    ((1u32 << lines(n, kind)) - 1) as Set
}

/// The row or column that is number `member` of its kind.
pub(super) fn line(kind: usize, member: u32) -> u32 {
    2 * member + u32::from(kind >= ODD_COLUMNS)
}

pub(super) fn members(set: Set) -> impl Iterator<Item = u32> + Clone {
    ones(set.into())
}

/// Every two members of `set`, the higher first.
pub(super) fn pairs(set: Set) -> impl Iterator<Item = [u32; 2]> {
    members(set).flat_map(move |high| members(set & ((1 << high) - 1)).map(move |low| [high, low]))
}
