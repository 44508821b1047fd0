//! How many queens stand on each diagonal: the score of the searches that work on whole permutations.

use std::sync::Arc;

use crate::board::Diagonal;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::search::tree::View;

/// Queens are named by the rank of their row among the free rows. A blocked diagonal counts as holding a queen.
pub(super) struct Loads {
    puzzle: Arc<Puzzle>,
    pub(super) rows: Vec<u32>,
    /// The rising diagonals, then the falling ones.
    loads: Buffer<u32>,
}

impl Loads {
    pub(super) fn new(puzzle: Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        let board = &puzzle.board;
        let n = puzzle.n() as usize;
        let mut loads = Buffer::zeroed(4 * n)?;
        for diagonal in board.closed_diagonals() {
            match diagonal {
                Diagonal::Rising(index) => loads[index as usize] = 1,
                Diagonal::Falling(index) => loads[2 * n + index as usize] = 1,
            }
        }
        Ok(Loads { rows: puzzle.free_lines(Axis::Rows, control)?, puzzle, loads })
    }

    #[inline]
    fn diagonals(&self, queen: usize, column: u32) -> [usize; 2] {
        let n = self.puzzle.n() as usize;
        let row = self.rows[queen] as usize;
        [row + column as usize, 3 * n - 1 + row - column as usize]
    }

    /// The conflicts that a queen would meet here: one for each queen on her diagonals, and one if it is blocked.
    #[inline]
    pub(super) fn conflicts(&self, queen: usize, column: u32) -> u64 {
        let [rising, falling] = self.diagonals(queen, column).map(|at| u64::from(self.loads[at]));
        rising + falling + u64::from(self.puzzle.has_block(self.rows[queen], column))
    }

    /// Whether a queen who stands here has a conflict.
    #[inline]
    pub(super) fn is_attacked(&self, queen: usize, column: u32) -> bool {
        self.conflicts(queen, column) > 2
    }

    /// Adds a queen, and returns the conflicts that she brings.
    #[inline]
    pub(super) fn add(&mut self, queen: usize, column: u32) -> u64 {
        let conflicts = self.conflicts(queen, column);
        self.diagonals(queen, column).into_iter().for_each(|at| self.loads[at] += 1);
        conflicts
    }

    /// Removes a queen, and returns the conflicts that go with her.
    #[inline]
    pub(super) fn remove(&mut self, queen: usize, column: u32) -> u64 {
        self.diagonals(queen, column).into_iter().for_each(|at| self.loads[at] -= 1);
        self.conflicts(queen, column)
    }

    /// Swaps the columns of two different queens, and returns the change in conflicts.
    #[inline]
    pub(super) fn swap(&mut self, columns: &mut [u32], a: usize, b: usize) -> i64 {
        let before = self.remove(a, columns[a]) + self.remove(b, columns[b]);
        columns.swap(a, b);
        (self.add(a, columns[a]) + self.add(b, columns[b])) as i64 - before as i64
    }

    /// Removes every queen.
    pub(super) fn clear(&mut self, columns: &[u32], control: &Control) -> Result<(), Halt> {
        for (queen, &column) in columns.iter().enumerate() {
            control.check_at(queen)?;
            self.remove(queen, column);
        }
        Ok(())
    }

    /// The first queens, in these columns.
    pub(super) fn view(&self, columns: &[u32]) -> View {
        View::of_queens(self.rows.iter().zip(columns).map(|(&row, &column)| (row, column).into()))
    }

    /// The columns of the whole board.
    pub(super) fn with_given(&self, columns: &[u32], control: &Control) -> Result<Buffer<u32>, Halt> {
        let mut all = self.puzzle.given_columns()?;
        for (queen, (&row, &column)) in self.rows.iter().zip(columns).enumerate() {
            control.check_at(queen)?;
            all[row as usize] = column;
        }
        Ok(all)
    }
}
