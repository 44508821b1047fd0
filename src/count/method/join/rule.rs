//! Breaks the symmetry of transposition: of a solution and its transpose, only one is listed, and it counts twice.
//!
//! Frozen: saved journals of scheme `join-1` depend on this file, and on how a long list of halves is cut into shares.

/// Which halves a unit lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rule {
    /// The board has no such symmetry, or the unit is its own transpose. Every pair of halves counts once.
    All,
    /// Even N. Each edge of the board has a [`pattern`]. That of the top edge says which rows of the top half have
    /// their queen on the left. That of the left edge says which columns of the left half have theirs at the top. The
    /// bottom and the right are alike. Transposition swaps the patterns of the rows with those of the columns, and the
    /// unit fixes the latter. So a half is listed only if its pattern is at most the higher of the unit's two. If it is
    /// equal, the transpose is listed as well, and the solution counts once.
    PatternUpTo(u32),
    /// Odd N. Transposition swaps the queens of the middle row and the middle column. They are at different distances
    /// from the centre, or they would attack each other, so the second may stand only in these rows, further out.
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

/// A set of the first `half` lines as a number, with a bit wherever neighbours differ. Its complement gives the same.
#[inline(always)]
pub(super) fn pattern(half: u32, lines: u32) -> u32 {
    (lines ^ lines >> 1) & ((1 << half) - 1) >> 1
}
