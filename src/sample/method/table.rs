//! Exact samples from a list of all solutions, where those are few.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::error::Result;
use crate::list::Lister;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::solve::{Every, Reason};

/// The most solutions that are listed, and the most of their columns.
pub(super) const MOST_SOLUTIONS: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 25;

pub(crate) struct Table {
    puzzle: Arc<Puzzle>,
    free_rows: Vec<u32>,
    /// For each solution, the columns of the free rows.
    columns: Vec<u32>,
    pub(crate) len: usize,
}

impl Table {
    fn new(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        let free_rows = puzzle.free_lines(Axis::Rows, control)?;
        Ok(Table { puzzle: puzzle.clone(), free_rows, columns: Vec::new(), len: 0 })
    }

    /// The whole table of a board that is listed in row order within a moment, and why it has no more solutions.
    pub(super) fn in_order(puzzle: &Arc<Puzzle>, control: &Control) -> Result<(Self, Reason), Halt> {
        let mut table = Table::new(puzzle, control)?;
        let mut solutions = Lister::new().limits(control.for_one_thread()).list(&puzzle.board)?;
        for solution in &mut solutions {
            table.push(solution?.columns())?;
        }
        solutions.stopped().map_or(Ok(()), Err)?;
        Ok((table, solutions.reason().cloned().unwrap_or(Reason::Exhausted)))
    }

    fn push(&mut self, columns: &[u32]) -> Result<()> {
        memory::reserve(&mut self.columns, self.free_rows.len())?;
        self.columns.extend(self.free_rows.iter().map(|&row| columns[row as usize]));
        self.len += 1;
        Ok(())
    }

    /// The table has a solution.
    pub(super) fn draw(&self, rng: &mut Xoshiro256PlusPlus) -> Result<Buffer<u32>> {
        self.solution(rng.random_range(0..self.len))
    }

    pub(crate) fn solution(&self, at: usize) -> Result<Buffer<u32>> {
        let own = &self.columns[at * self.free_rows.len()..];
        self.puzzle.columns_with(self.free_rows.iter().zip(own).map(|(&row, &column)| (row, column).into()))
    }
}

/// A table that the race fills. It runs on one thread, so that its order and its work are the same in every call.
pub(super) struct Filling {
    every: Every,
    pub(super) table: Table,
}

impl Filling {
    pub(super) fn new(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        Ok(Filling { every: Every::new(puzzle.clone())?, table: Table::new(puzzle, control)? })
    }

    /// Goes on until it has had so much `work` in all, or has `enough` solutions. If the table is then whole, this
    /// tells why there are no more.
    pub(super) fn advance(&mut self, work: u64, enough: usize, control: &Control) -> Result<Option<Reason>, Halt> {
        let one = Workers::new(Some(1))?;
        let control = control.without_progress();
        while self.every.end.is_none()
            && self.every.work() < work
            && self.table.len < enough
            && self.table.columns.len() < MOST_COLUMNS
        {
            control.check()?;
            self.every.advance(&one, &control)?.iter().try_for_each(|columns| self.table.push(columns))?;
        }
        Ok(self.every.end.clone())
    }
}
