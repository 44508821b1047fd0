//! Of a solution and its transpose, a unit lists only one, and counts it twice.
//!
//! Frozen, with the way that slabs take their sets of rows: scheme `join-1` rests on this file.

/// Which halves a unit lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// The board has no such symmetry, or the unit is its own transpose. Every pair of halves counts once.
    All,
    /// Even N. Along each side of the board, the lines that end there fall into two classes, by the half of the board
    /// that holds their queen. The unit knows this pattern for the left and the right columns; a half knows it for its
    /// own rows. Transposition swaps the two, so a half's pattern may rank at most as high as the unit's higher one.
    /// Where it ranks just as high, the transpose is listed as well, so the solution counts once.
    PatternUpTo(u32),
    /// Odd N. Transposition swaps the queens of the middle row and the middle column. They are at different distances
    /// from the centre, or they would attack each other, so the second is kept to these rows.
    MiddleColumnIn(u32),
}

impl Rule {
    /// The rule of the unit with this middle queen, whose top half has these columns, seen from the left and the right.
    pub(super) fn of(n: u32, middle: u32, sides: [u32; 2]) -> Self {
        let half = n / 2;
        if middle == 0 {
            return Rule::PatternUpTo(pattern(half, sides[0]).max(pattern(half, sides[1])));
        }
        match middle.ilog2().abs_diff(half) {
            0 => Rule::All,
            distance => Rule::MiddleColumnIn((1 << (half - distance)) - 1),
        }
    }
}

/// The rank of a set of the first `half` lines: where neighbours differ. A set and its complement rank the same.
#[inline(always)]
pub(super) fn pattern(half: u32, lines: u32) -> u32 {
    (lines ^ lines >> 1) & ((1 << half) - 1) >> 1
}
