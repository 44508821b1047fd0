//! Domain reduction for a board so small that any tables would cost more than its whole search.
//!
//! Each free row is a word of its open squares, and the row with the fewest goes first.

use std::ops::ControlFlow;

use super::effort::Effort;
use crate::board::Board;

/// The whole tree of so many rows takes under a millisecond, so the search never pauses.
const MOST_ROWS: usize = 10;

/// Rows, and their open squares.
type Rows = [(u32, u64); MOST_ROWS];

pub(crate) struct Tiny {
    rows: Rows,
    free: usize,
    columns: Vec<u32>,
    pub(crate) effort: Effort,
}

impl Tiny {
    pub(crate) fn suits(board: &Board) -> bool {
        board.n() <= u64::BITS && board.n() as usize <= MOST_ROWS + board.queens().len()
    }

    /// The board suits, and its given queens do not clash.
    pub(crate) fn new(board: &Board) -> Self {
        let mut columns = vec![u32::MAX; board.n() as usize];
        board.queens().for_each(|queen| columns[queen.row as usize] = queen.column);
        let mut rows = Rows::default();
        let mut free = 0;
        for row in (0..).zip(board.open_rows()).filter(|&(row, _)| columns[row as usize] == u32::MAX) {
            rows[free] = row;
            free += 1;
        }
        Tiny { rows, free, columns, effort: Effort::default() }
    }

    /// Shows each solution once to `found`, until that breaks. Of so many untried squares, `pick` names the next.
    pub(crate) fn search<T>(
        &mut self,
        mut pick: impl FnMut(u32) -> u32,
        mut found: impl FnMut(&[u32]) -> ControlFlow<T>,
    ) -> Option<T> {
        self.descend(self.rows, self.free, &mut pick, &mut found).break_value()
    }

    fn descend<T>(
        &mut self,
        mut rows: Rows,
        free: usize,
        pick: &mut impl FnMut(u32) -> u32,
        found: &mut impl FnMut(&[u32]) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Some(shortest) = (0..free).min_by_key(|&at| rows[at].1.count_ones()) else { return found(&self.columns) };
        rows.swap(shortest, free - 1);
        let (row, mut untried) = rows[free - 1];
        while untried != 0 {
            let choices = untried.count_ones();
            let skipped = if choices > 1 { pick(choices) } else { 0 };
            let column = (0..skipped).fold(untried, |squares, _| squares & (squares - 1)).trailing_zeros();
            let queen = 1u64 << column;
            let mut below = rows;
            let mut stands = true;
            untried ^= queen;
            for (other, open) in &mut below[..free - 1] {
                let distance = other.abs_diff(row);
                *open &= !(queen | queen << distance | queen >> distance);
                stands &= *open != 0;
            }
            self.effort.nodes += 1;
            if stands {
                self.columns[row as usize] = column;
                self.descend(below, free - 1, pick, found)?;
            }
            self.effort.backtracks += 1;
        }
        ControlFlow::Continue(())
    }
}
