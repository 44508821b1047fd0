//! Counting solutions one at a time: those of the race up to a limit, or those of a tiny board.

use std::sync::Arc;

use super::method::engine::{Count, Sums};
use super::products::Products;
use super::report::CountOutcome;
use super::settings::Settings;
use super::setup::Call;
use crate::board::Board;
use crate::board::symmetry::{Symmetry, is_first_of_class};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::tiny::Tiny;
use crate::search::tree::Step;
use crate::simd::Backend;
use crate::solve::{Every, Reason};
use crate::verify::Solution;

/// The nodes in which [`Tiny`] must reach a limit or its end on any other small board, before the race is set up.
const TINY_NODES: u64 = 2000;

/// Counts the solutions one at a time, up to a limit.
pub(super) struct OneByOne<'a> {
    board: &'a Board,
    /// Those of the board but the identity, where classes are counted.
    symmetries: Vec<Symmetry>,
    settings: &'a Settings,
    sums: Sums,
    classes: u128,
    image: Vec<u32>,
    workers: &'a Workers,
    backend: Backend,
    control: Control,
}

impl<'a> OneByOne<'a> {
    /// `board` is that of the call, or its mirror image.
    pub(super) fn new(board: &'a Board, call: &'a Call<'_>) -> Self {
        OneByOne {
            board,
            symmetries: if call.settings.fundamental { board.symmetries().split_off(1) } else { Vec::new() },
            settings: call.settings,
            sums: Sums::default(),
            classes: 0,
            image: Vec::new(),
            workers: &call.workers,
            backend: call.backend,
            control: call.control.without_progress(),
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
            None if self.is_at_limit() => None,
            None if Tiny::takes(self.board) && self.by_tiny()? => (!self.is_at_limit()).then_some(Reason::Exhausted),
            None => self.by_race(&puzzle())?,
        };
        // Only the limit ends a search early.
        let Some(end) = end else { return Ok(CountOutcome::AtLeast(self.settings.limit.unwrap_or_default())) };
        *reason = (self.sums.total == 0).then_some(end);
        Ok(CountOutcome::Counted(Count::with_classes(self.sums, self.settings.fundamental.then_some(self.classes))))
    }

    fn is_at_limit(&self) -> bool {
        self.settings.limit.is_some_and(|limit| self.classes >= limit)
    }

    fn add(&mut self, columns: Buffer<u32>) -> Result<Solution, Halt> {
        let solution = Solution::found(self.board, columns, self.workers, &self.control)?;
        self.sums += Sums::of_solution(solution.columns(), &self.symmetries);
        self.classes += u128::from(is_first_of_class(&self.symmetries, solution.columns(), &mut self.image));
        Ok(solution)
    }

    /// Tells whether it has reached the limit or the last solution. If not, it has counted nothing.
    fn by_tiny(&mut self) -> Result<bool, Halt> {
        self.control.check()?;
        let mut tiny = Tiny::new(self.board, 0, self.backend);
        let nodes = if Tiny::counts_at_once(self.board) { u64::MAX } else { TINY_NODES };
        while !self.is_at_limit() {
            match tiny.advance(nodes - tiny.effort.nodes, None) {
                Step::Found => drop(self.add(Buffer::Heap(tiny.columns().to_vec()))?),
                Step::Exhausted => break,
                Step::Paused => {
                    (self.sums, self.classes) = Default::default();
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Why there are no more solutions, or `None` if the limit is reached.
    fn by_race(&mut self, puzzle: &Arc<Puzzle>) -> Result<Option<Reason>, Halt> {
        let mut every = Every::new(puzzle.clone())?;
        let mut products = Products::default();
        let enough = self.settings.enough(self.board);
        while every.end.is_none() {
            for columns in every.advance(self.workers, &self.control)? {
                let solution = self.add(columns)?;
                if let Some((limit, enough)) = self.settings.limit.zip(enough)
                    && products.is_due(self.sums.total, every.work(), limit)
                {
                    products.add(puzzle, solution.columns(), enough, self.workers, &self.control)?;
                }
                if self.is_at_limit() || enough.is_some_and(|enough| products.sum >= enough) {
                    return Ok(None);
                }
            }
        }
        Ok(every.end)
    }
}
