//! Makes whole solutions from a search that gives queens only to some required lines.
//!
//! Where those are the tight lines of a board, their queens are taken as given, and restarts fill the easy rest. If
//! restarts fail at that, the first search is asked for other queens.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::racer::{Queens, Racer, Spent, Turn};
use super::restarts::Restarts;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;

pub(super) struct TightFirst<R> {
    puzzle: Arc<Puzzle>,
    first: R,
    rng: Xoshiro256PlusPlus,
    /// The search of the rest, and the work that it has left.
    rest: Option<(Restarts, u64)>,
    tries: u64,
}

impl<R> TightFirst<R> {
    pub(super) fn new(puzzle: &Arc<Puzzle>, first: R, rng: Xoshiro256PlusPlus) -> Self {
        TightFirst { puzzle: puzzle.clone(), first, rng, rest: None, tries: 0 }
    }
}

impl<R: Racer<Queens>> Racer for TightFirst<R> {
    fn turn(&mut self, spent: &mut Spent, workers: &Workers, control: &Control) -> Result<Turn, Halt> {
        if let Some((mut rest, budget)) = self.rest.take() {
            let before = spent.work;
            let turn = rest.turn(spent, workers, control)?;
            match turn {
                Turn::Solved(columns) => return Ok(Turn::Solved(columns)),
                Turn::Undecided => self.rest = budget.checked_sub(spent.work - before).map(|left| (rest, left)),
                // That refutes only these queens.
                _ => {}
            }
            return Ok(Turn::Undecided);
        }
        Ok(match self.first.turn(spent, workers, control)? {
            Turn::Solved(queens) if queens.len() == self.puzzle.free() => {
                Turn::Solved(self.puzzle.columns_with(queens)?)
            }
            Turn::Solved(queens) => {
                let puzzle = self.puzzle.with_queens(&queens)?;
                self.tries += 1;
                spent.work += 200 * puzzle.board.queens().len() as u64;
                let budget = (200_000 + 200 * u64::from(puzzle.n())).saturating_mul(1 << self.tries.trailing_zeros());
                self.rest = Some((Restarts::new(puzzle, Xoshiro256PlusPlus::from_rng(&mut self.rng)), budget));
                Turn::Undecided
            }
            Turn::Refuted(reason) => Turn::Refuted(reason),
            Turn::Undecided => Turn::Undecided,
            Turn::Waiting => Turn::Waiting,
            Turn::Retired => Turn::Retired,
        })
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        self.first.retrace()
    }
}
