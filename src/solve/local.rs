//! Local search, after Sosic and Gu: a greedy permutation, then swaps that repair its conflicts.
//!
//! Every conflict has at least one of its queens among the suspects. A suspect swaps columns with a random queen
//! whenever that adds no conflict, and the search starts afresh when the conflicts stop falling.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::loads::Loads;
use super::racer::{Racer, Spent, Turn};
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::axes::Axis;
use crate::search::effort::Effort;
use crate::search::puzzle::Puzzle;
use crate::search::recorder::{Action, Recorder};
use crate::search::tree::View;

/// Columns that a row draws in the greedy start before it settles for a conflict.
const DRAWS: usize = 64;
/// Swaps in one turn.
const SWAPS: usize = 1024;
/// The work of one draw or swap.
const COST: u64 = 20;

pub(super) struct Local {
    rng: Xoshiro256PlusPlus,
    loads: Loads,
    columns: Vec<u32>,
    suspects: Vec<u32>,
    /// Swaps left before a restart; 0 while no queen is placed.
    patience: usize,
}

impl Local {
    pub(super) fn new(puzzle: Arc<Puzzle>, rng: Xoshiro256PlusPlus, control: &Control) -> Result<Self, Halt> {
        let columns = puzzle.free_lines(Axis::Columns, control)?;
        Ok(Local { rng, loads: Loads::new(puzzle, control)?, columns, suspects: Vec::new(), patience: 0 })
    }

    /// A random swap repairs a conflict once in some hundreds of tries, and on a small board all are soon tried.
    fn full_patience(&self) -> usize {
        100 * self.columns.len() + 1
    }

    fn start(&mut self, control: &Control) -> Result<(), Halt> {
        let len = self.columns.len();
        self.suspects.clear();
        for queen in 0..len {
            control.check_at(queen)?;
            for _ in 0..DRAWS.min(2 * (len - queen)) {
                self.columns.swap(queen, self.rng.random_range(queen..len));
                if self.loads.conflicts(queen, self.columns[queen]) == 0 {
                    break;
                }
            }
            if self.loads.add(queen, self.columns[queen]) > 0 {
                self.suspects.push(queen as u32);
            }
        }
        self.patience = self.full_patience();
        Ok(())
    }

    /// Tries one swap, if the suspect that it draws is attacked. `tried` sees the two queens while they are swapped, and
    /// whether they stay so.
    #[inline(always)]
    fn repair(&mut self, effort: &mut Effort, tried: impl FnOnce(&Self, [usize; 2], bool)) {
        let at = self.rng.random_range(0..self.suspects.len());
        let (queen, other) = (self.suspects[at] as usize, self.rng.random_range(0..self.columns.len()));
        if !self.loads.is_attacked(queen, self.columns[queen]) {
            self.suspects.swap_remove(at);
            return;
        }
        self.patience -= 1;
        if other == queen {
            return;
        }
        let change = self.loads.swap(&mut self.columns, queen, other);
        tried(self, [queen, other], change <= 0);
        effort.nodes += 1;
        if change > 0 {
            effort.backtracks += 1;
            self.loads.swap(&mut self.columns, queen, other);
        } else if self.loads.is_attacked(other, self.columns[other]) {
            self.suspects.push(other as u32);
        }
        if change < 0 {
            self.patience = self.full_patience();
        }
    }

    /// The start has placed the queens row by row, and moved none of them since.
    fn record_start(&self, recorder: &mut Recorder) {
        for (queen, (&row, &column)) in self.loads.rows.iter().zip(&self.columns).enumerate() {
            recorder.add(Action::Place(Square::new(row, column)), || self.loads.view(&self.columns[..=queen]));
        }
    }

    fn record_swap(&self, recorder: &mut Recorder, queens: [usize; 2], is_kept: bool) {
        let rows = queens.map(|queen| self.loads.rows[queen]);
        recorder.add(Action::Swap { rows, is_kept }, || self.loads.view(&self.columns));
    }

    /// The swaps of one turn.
    #[inline(always)]
    fn swap(&mut self, spent: &mut Spent, mut tried: impl FnMut(&Self, [usize; 2], bool)) {
        for _ in 0..SWAPS {
            if self.suspects.is_empty() || self.patience == 0 {
                break;
            }
            self.repair(&mut spent.effort, &mut tried);
            spent.work += COST;
        }
    }
}

impl Racer for Local {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn, Halt> {
        if self.patience == 0 {
            self.start(control)?;
            spent.recorder().into_iter().for_each(|recorder| self.record_start(recorder));
            spent.effort.nodes += self.columns.len() as u64;
            spent.work += 3 * COST * self.columns.len() as u64;
        }
        match spent.recorder.take() {
            Some(mut recorder) => {
                self.swap(spent, |local, queens, is_kept| local.record_swap(&mut recorder, queens, is_kept));
                spent.recorder = Some(recorder);
            }
            None => self.swap(spent, |_, _, _| {}),
        }
        if self.patience == 0 {
            self.loads.clear(&self.columns, control)?;
            spent.count(Action::Restart, View::default);
        } else if self.suspects.is_empty() {
            return Ok(Turn::Solved(self.loads.with_given(&self.columns, control)?));
        }
        Ok(Turn::Undecided)
    }
}
