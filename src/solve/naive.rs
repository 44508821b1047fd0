//! Depth-first search without pruning: each row tries every column, and only a full placement is tested.
//!
//! It visits up to N^N placements. It is here to show what pruning buys.

use std::sync::Arc;

use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::puzzle::Puzzle;
use crate::search::tree::{Choice, Cursor, Subject, Tree, View};

pub(super) struct Naive {
    puzzle: Arc<Puzzle>,
    /// The free rows and the free columns.
    lines: RowsAndColumns,
    queens: Vec<Square>,
}

impl Naive {
    pub(super) fn new(puzzle: Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        Ok(Naive { lines: puzzle.free_rows_and_columns(control)?, puzzle, queens: Vec::new() })
    }

    fn square(&self, choice: Choice) -> Square {
        Square::new(self.lines[Axis::Rows][self.queens.len()], self.lines[Axis::Columns][choice as usize])
    }

    fn is_solution(&self) -> bool {
        let attack = |a: &Square, b: &Square| a.column == b.column || a.column.abs_diff(b.column) == b.row - a.row;
        self.queens.iter().enumerate().all(|(at, queen)| !self.queens[..at].iter().any(|above| attack(above, queen)))
            && self.queens.iter().all(|&queen| self.puzzle.is_open(queen))
    }
}

/// A choice is the rank of a column among the free ones.
impl Tree for Naive {
    fn branch(&mut self) -> Option<Cursor> {
        (self.queens.len() < self.lines[Axis::Rows].len()).then_some(Cursor { line: 0, next: 0 })
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        cursor.next += 1;
        (cursor.next <= self.lines[Axis::Columns].len() as u64).then_some(cursor.next - 1)
    }

    fn place(&mut self, choice: Choice) -> bool {
        self.queens.push(self.square(choice));
        let stands = self.queens.len() < self.lines[Axis::Rows].len() || self.is_solution();
        if !stands {
            self.queens.pop();
        }
        stands
    }

    fn lift(&mut self, _: Choice) {
        self.queens.pop();
    }

    fn write(&self, _: &[Choice], columns: &mut [u32]) {
        self.queens.iter().for_each(|queen| columns[queen.row as usize] = queen.column);
    }

    fn node_cost(&self) -> u64 {
        8
    }

    fn view(&self, _: &[Choice]) -> Option<View> {
        Some(View::of_queens(self.queens.iter().copied()))
    }

    fn subject(&self, choice: Choice) -> Subject {
        Subject::Square(self.square(choice))
    }
}
