//! Domain reduction for a board so small that any tables would cost more than its whole search.
//!
//! Each free row is a word of its open squares, and the row with the fewest goes first.

use std::ops::ControlFlow;

use super::effort::Effort;
use super::recorder::Action;
use super::tree::View;
use crate::board::Board;
use crate::board::square::Square;
use crate::simd::ones;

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
        pick: impl FnMut(u32) -> u32,
        found: impl FnMut(&[u32]) -> ControlFlow<T>,
    ) -> Option<T> {
        self.search_showing(pick, found, |_, _| {})
    }

    /// The same, and it tells `show` each step, with a way to see the board after it.
    pub(crate) fn search_showing<T>(
        &mut self,
        mut pick: impl FnMut(u32) -> u32,
        mut found: impl FnMut(&[u32]) -> ControlFlow<T>,
        mut show: impl FnMut(Action, &dyn Fn() -> View),
    ) -> Option<T> {
        self.descend(self.rows, self.free, &mut pick, &mut found, &mut show).break_value()
    }

    /// The board on which these rows are `waiting` for a queen.
    fn view(&self, waiting: &[(u32, u64)]) -> View {
        let queens = (0..).zip(self.columns.iter().copied()).filter(|&(row, _)| waiting.iter().all(|at| at.0 != row));
        let open = waiting.iter().flat_map(|&(row, open)| ones(open).map(move |column| Square::new(row, column)));
        View { queens: queens.map(Square::from).collect(), open: Some(open.collect()) }
    }

    fn descend<T>(
        &mut self,
        mut rows: Rows,
        free: usize,
        pick: &mut impl FnMut(u32) -> u32,
        found: &mut impl FnMut(&[u32]) -> ControlFlow<T>,
        show: &mut impl FnMut(Action, &dyn Fn() -> View),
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
            let square = Square::new(row, column);
            if stands {
                self.columns[row as usize] = column;
                show(Action::Place(square), &|| self.view(&below[..free - 1]));
                self.descend(below, free - 1, pick, found, show)?;
            }
            show(if stands { Action::TakeBack(square) } else { Action::Fail(square) }, &|| self.view(&rows[..free]));
            self.effort.backtracks += 1;
        }
        ControlFlow::Continue(())
    }
}
