//! The construction of Hoffman, Loessi and Moore (1969): a solution in closed form, for N = 1 and from N = 4.
//!
//! For an even N, the queens make two staircases of knight's moves. For an odd N, the solution is that of N - 1, with
//! one more queen in the bottom right corner.
//!
//! ```text
//! . Q . . .
//! . . . Q .
//! Q . . . .
//! . . Q . .
//! . . . . Q
//! ```

use std::iter::FusedIterator;
use std::ops::Range;

/// The constructed solution of `n` rows, as an iterator that needs no memory; `None` where there is no solution: for
/// 0, 2 and 3.
///
/// ```
/// let columns: Vec<u32> = n_queens::support::construct(6).unwrap().collect();
/// assert_eq!(columns, [1, 3, 5, 0, 2, 4]);
/// assert!(n_queens::support::construct(3).is_none());
/// ```
pub fn construct(n: u32) -> Option<Construction> {
    (n == 1 || n >= 4).then_some(Construction { formula: Formula { n }, rows: 0..n })
}

/// The columns of the constructed solution, row by row. See [`construct`].
#[derive(Debug, Clone)]
pub struct Construction {
    pub(crate) formula: Formula,
    rows: Range<u32>,
}

/// Computes the column of any row of the constructed solution.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Formula {
    pub(crate) n: u32,
}

impl Formula {
    #[inline]
    pub(crate) fn column(self, row: u32) -> u32 {
        let even = self.n & !1;
        let half = self.n / 2;
        // 2 * step + half - 1, modulo `even`, without passing 2^32.
        let staircase = |step: u32| {
            let climbed = step.wrapping_mul(2);
            if climbed > half { climbed.wrapping_sub(half + 1) } else { climbed + half - 1 }
        };
        match (row == even, half % 3 == 1, row < half) {
            (true, _, _) => row,
            (_, false, true) => 2 * row + 1,
            (_, false, false) => 2 * (row - half),
            (_, true, true) => staircase(row),
            (_, true, false) => even - 1 - staircase(even - 1 - row),
        }
    }

    /// Fills `columns` for the rows from `first` on. If they all lie on one staircase, each column is the one before it
    /// plus 2, which is much quicker than the formula.
    pub(crate) fn fill(self, first: u32, columns: &mut [u32]) {
        let Some(last) = (columns.len() as u32).checked_sub(1) else { return };
        let start = self.column(first);
        let is_in_one_half = (first < self.n / 2) == (first + last < self.n / 2);
        if is_in_one_half
            && first + last < self.n & !1
            && u64::from(self.column(first + last)) == u64::from(start) + 2 * u64::from(last)
        {
            (0..).zip(columns).for_each(|(step, column)| *column = start + 2 * step);
        } else {
            (first..=first + last).zip(columns).for_each(|(row, column)| *column = self.column(row));
        }
    }
}

impl Iterator for Construction {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<u32> {
        self.rows.nth(skipped).map(|row| self.formula.column(row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl DoubleEndedIterator for Construction {
    fn next_back(&mut self) -> Option<u32> {
        self.rows.next_back().map(|row| self.formula.column(row))
    }
}

impl ExactSizeIterator for Construction {}

impl FusedIterator for Construction {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_has_the_columns_of_its_rows() {
        for (n, first, len) in
            (4..40).flat_map(|n| (0..n).flat_map(move |first| (0..=n - first).map(move |len| (n, first, len))))
        {
            let mut block = vec![0; len as usize];
            Formula { n }.fill(first, &mut block);
            assert!(construct(n).unwrap().skip(first as usize).take(len as usize).eq(block), "{n} {first} {len}");
        }
    }
}
