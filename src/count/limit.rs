//! Counting solutions one at a time: those of the race up to a limit, or those of a tiny board.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::method::engine::{Count, Sums};
use super::products::Products;
use super::report::CountOutcome;
use crate::board::Board;
use crate::board::symmetry::{Symmetry, is_first_of_class};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::tiny::Tiny;
use crate::solve::{Every, Reason};
use crate::verify::Solution;

/// The outcome of a count that is whole, but may have reached its limit.
pub(super) fn capped(count: Count, limit: Option<u128>) -> CountOutcome {
    let reached = limit.filter(|&limit| count.fundamental.unwrap_or(count.total) >= limit);
    reached.map_or(CountOutcome::Counted(count), CountOutcome::AtLeast)
}

/// Counts the solutions one at a time, up to a limit.
pub(super) struct OneByOne<'a> {
    board: &'a Board,
    /// Those of the board but the identity, where classes are counted.
    symmetries: Vec<Symmetry>,
    limit: u128,
    fundamental: bool,
    sums: Sums,
    classes: u128,
    image: Vec<u32>,
    workers: &'a Workers,
    control: Control,
}

impl<'a> OneByOne<'a> {
    pub(super) fn new(
        board: &'a Board,
        limit: u128,
        fundamental: bool,
        workers: &'a Workers,
        control: &Control,
    ) -> Self {
        OneByOne {
            board,
            symmetries: if fundamental { board.symmetries().split_off(1) } else { Vec::new() },
            limit,
            fundamental,
            sums: Sums::default(),
            classes: 0,
            image: Vec::new(),
            workers,
            control: control.without_progress(),
        }
    }

    /// Sets `reason` if there is no solution.
    pub(super) fn count(
        mut self,
        puzzle: impl FnOnce() -> Arc<Puzzle>,
        reason: &mut Option<Reason>,
    ) -> Result<CountOutcome, Halt> {
        let end = match self.board.clash() {
            Some(clash) => Some(Reason::Clash(clash)),
            None if self.limit == 0 => None,
            None if Tiny::suits(self.board) => self.by_tiny()?,
            None => self.by_race(&puzzle())?,
        };
        let Some(end) = end else { return Ok(CountOutcome::AtLeast(self.limit)) };
        *reason = (self.sums.total == 0).then_some(end);
        Ok(capped(Count::with_classes(self.sums, self.fundamental.then_some(self.classes)), Some(self.limit)))
    }

    fn add(&mut self, columns: Buffer<u32>) -> Result<Solution, Halt> {
        let solution = Solution::found(self.board, columns, self.workers, &self.control)?;
        self.sums += Sums::of_solution(solution.columns(), &self.symmetries);
        self.classes += u128::from(is_first_of_class(&self.symmetries, solution.columns(), &mut self.image));
        Ok(solution)
    }

    /// Why there are no more solutions, or `None` if the limit is reached.
    fn by_tiny(&mut self) -> Result<Option<Reason>, Halt> {
        self.control.check()?;
        let mut tiny = Tiny::new(self.board);
        let found = |columns: &[u32]| match self.add(Buffer::Heap(columns.to_vec())) {
            Ok(_) if self.classes < self.limit => Continue(()),
            last => Break(last),
        };
        Ok(tiny.search(|_| 0, found).transpose()?.is_none().then_some(Reason::Exhausted))
    }

    /// The same, on any board.
    fn by_race(&mut self, puzzle: &Arc<Puzzle>) -> Result<Option<Reason>, Halt> {
        let mut every = Every::new(puzzle.clone())?;
        let mut products = Products::default();
        // No class has more solutions than the board has symmetries.
        let enough = self.limit.saturating_mul(self.symmetries.len() as u128 + 1);
        while every.end.is_none() {
            for columns in every.advance(self.workers, &self.control)? {
                let solution = self.add(columns)?;
                // The largest limit stands for none, and a bound is no help to a whole count.
                let is_far = self.limit < u128::MAX && self.limit > 2 * self.sums.total;
                if is_far && products.is_due(self.sums.total, every.work(), self.limit) {
                    products.add(puzzle, solution.columns(), enough, self.workers, &self.control)?;
                }
                if self.classes >= self.limit || products.sum >= enough {
                    return Ok(None);
                }
            }
        }
        Ok(every.end)
    }
}
