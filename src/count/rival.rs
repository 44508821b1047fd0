//! An exact count that races other work, such as an estimate, and gets a budget of counted work.
//!
//! Whether it ends within a budget depends on the board alone, and not on the clock or the threads. A board of up to 32
//! rows has a [forecast](super::forecast), and is counted in one go once the budget covers that. On any other board
//! the count is a search that can pause.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::method::engine::Engine;
use super::method::prefix::Prefix;
use super::{Counter, predict};
use crate::runtime::control::{Control, Halt, Limits};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::reach::check_free_rows;
use crate::search::tree::{DomainTree, SLICE, Step, Walk};
use crate::solve::{Every, is_tight};
use crate::verify::Solution;

/// The work of starting a unit, and the least that a search takes for a solution.
const WORK_A_UNIT: u64 = 1000;
const WORK_A_SOLUTION: f64 = 20.0;
/// A search starts only with a budget of so much work for each pair of a free row and a free column.
const WORK_A_SQUARE: u64 = 50;
/// One thread searches for each such part of the budget.
const WORK_A_THREAD: u64 = 4_000_000;

pub(crate) struct Rival {
    puzzle: Arc<Puzzle>,
    state: State,
}

enum State {
    /// With the nanoseconds of the count.
    Forecast(f64),
    Unstarted,
    Reducing(Box<Reducing>),
    /// On a tight board, with the solutions so far. One thread runs the race, so that its work repeats.
    Racing(Box<Every>, u128),
    Retired,
}

/// Domain reduction, by the units of [`Prefix`]. Each takes the same work on any thread.
struct Reducing {
    prefix: Prefix,
    searchers: Vec<Searcher>,
    next_unit: AtomicU64,
    work: AtomicU64,
}

struct Searcher {
    tree: Box<dyn DomainTree>,
    walk: Walk,
    is_in_a_unit: bool,
    solutions: u128,
}

impl Rival {
    /// The given queens do not clash.
    pub(crate) fn new(puzzle: &Arc<Puzzle>) -> Self {
        let state = match predict(&puzzle.board) {
            Some(prediction) => State::Forecast(prediction.nanoseconds),
            None if check_free_rows(&puzzle.board).is_ok() => State::Unstarted,
            None => State::Retired,
        };
        Rival { puzzle: puzzle.clone(), state }
    }

    /// No smaller budget is worth giving, if the count has about this `logarithm`.
    pub(crate) fn least_budget(&self, logarithm: f64) -> f64 {
        match self.state {
            State::Forecast(nanoseconds) => nanoseconds,
            State::Retired => f64::INFINITY,
            _ => (WORK_A_SOLUTION * logarithm.exp()).max((WORK_A_SQUARE * (self.puzzle.free() as u64).pow(2)) as f64),
        }
    }

    /// Whether a count that gets its [`least_budget`](Self::least_budget) is expected to end.
    pub(crate) fn has_forecast(&self) -> bool {
        matches!(self.state, State::Forecast(_))
    }

    /// Goes on until it has had so much work in all. `limits` are those from which `workers` and `control` were made.
    pub(crate) fn advance(
        &mut self,
        budget: u64,
        limits: &Limits,
        workers: &Workers,
        control: &Control,
    ) -> Result<Option<u128>, Halt> {
        let Rival { puzzle, state } = self;
        match state {
            State::Forecast(_) => {
                *state = State::Retired;
                // Half of the time that is left stays for the other work.
                let timeout = control.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()) / 2);
                let limits = Limits { timeout, progress: None, ..limits.clone() };
                let report = Counter::new().limits(limits).count(&puzzle.board)?;
                Ok(Halt::split(report.outcome.total())?.ok())
            }
            State::Unstarted => {
                *state = if is_tight(puzzle, control)? {
                    State::Racing(Every::new(puzzle.clone())?.into(), 0)
                } else {
                    let prefix = Prefix::new(puzzle.clone(), false, control)?;
                    let reducing = Reducing { prefix, searchers: Vec::new(), next_unit: 0.into(), work: 0.into() };
                    State::Reducing(reducing.into())
                };
                self.advance(budget, limits, workers, control)
            }
            State::Reducing(reducing) => reducing.advance(budget, workers, control),
            State::Racing(every, solutions) => {
                let one = Workers::new(Some(1))?;
                while every.end.is_none() && every.work() < budget {
                    control.check()?;
                    for columns in every.advance(&one, control)? {
                        Solution::found(&puzzle.board, columns, &one, control)?;
                        *solutions += 1;
                    }
                }
                Ok(every.end.is_some().then_some(*solutions))
            }
            State::Retired => Ok(None),
        }
    }
}

impl Reducing {
    fn advance(&mut self, budget: u64, workers: &Workers, control: &Control) -> Result<Option<u128>, Halt> {
        let Reducing { prefix, searchers, next_unit, work } = self;
        for _ in searchers.len()..((1 + budget / WORK_A_THREAD) as usize).min(workers.threads()) {
            let tree = prefix.reduction.tree(control)?;
            searchers.push(Searcher { tree, walk: Walk::default(), is_in_a_unit: false, solutions: 0 });
        }
        workers.share(searchers.iter_mut(), control, |searcher, control| {
            while work.load(Relaxed) <= budget {
                control.check()?;
                if !searcher.is_in_a_unit {
                    let unit = next_unit.fetch_add(1, Relaxed);
                    let Some(path) = prefix.path(unit).filter(|_| unit < prefix.units()) else { break };
                    searcher.is_in_a_unit = searcher.walk.restart(&mut *searcher.tree, &path, control)?;
                    work.fetch_add(WORK_A_UNIT, Relaxed);
                }
                work.fetch_add(searcher.search(), Relaxed);
            }
            Ok(())
        })?;
        // Threads can end the count a little past the budget. That must not count, since one thread would have paused.
        Ok((work.load(Relaxed) <= budget).then(|| searchers.iter().map(|searcher| searcher.solutions).sum()))
    }
}

impl Searcher {
    /// Searches its unit for a slice of work, or to its end, and returns the work that this took.
    fn search(&mut self) -> u64 {
        let mut left = SLICE;
        while self.is_in_a_unit {
            match self.tree.advance(&mut self.walk, &mut left) {
                Step::Found => self.solutions += 1,
                Step::Exhausted => self.is_in_a_unit = false,
                Step::Paused => break,
            }
        }
        SLICE - left
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Backend;
    use crate::{Board, CountOutcome};

    #[test]
    fn the_count_is_right_and_needs_the_same_budget_on_any_number_of_threads() {
        let whole = crate::support::construct(100).unwrap();
        let mut board = Board::new(100).unwrap();
        board.add_queens((0..).zip(whole).filter(|(row, _)| row % 5 != 1)).unwrap();
        let expected = Counter::new().count(&board).unwrap().outcome;
        let puzzle = Puzzle::new(&board, Backend::best());
        let ending = |threads| {
            let (mut rival, workers) = (Rival::new(&puzzle), Workers::new(Some(threads)).unwrap());
            let advance = |budget| {
                Some((budget, rival.advance(budget, &Limits::default(), &workers, &Control::default()).unwrap()?))
            };
            (0..).step_by(1_000_000).find_map(advance).unwrap()
        };
        let (budget, total) = ending(1);
        assert!(matches!(expected, CountOutcome::Counted(count) if count.total == total), "{total} {expected:?}");
        assert!(total > 1 && budget > 2 * WORK_A_THREAD, "{total} {budget}");
        assert_eq!(ending(3), (budget, total));
    }
}
