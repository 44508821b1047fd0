//! The work that a scaling run repeats.

use std::time::Instant;

use crate::names::named;
use crate::runtime::control::{CancelToken, Halt};
use crate::{Board, CountOutcome, Counter, Error, Outcome, Result, Solver, Strategy};

/// What [`Scaling`](super::Scaling) times.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Workload {
    /// Counting all solutions: a fixed amount of work, with little memory traffic.
    #[default]
    Count,
    /// Solving one huge board, which the threads share, from one seed.
    Solve,
    /// The default race, from a new seed in each run, so that its spread shows.
    Race,
}

named!(Workload, "workload", { Count = "count", Solve = "solve", Race = "race" });

impl Workload {
    pub(super) fn check_size(self, n: u32) -> Result<()> {
        let sizes = if self == Workload::Count { 1..=crate::search::reach::WIDEST } else { 4..=u32::MAX };
        if !sizes.contains(&n) {
            return Err(Error::Argument(format!(
                "the {self} workload takes sizes from {} to {}, not {n}",
                sizes.start(),
                sizes.end()
            )));
        }
        if self == Workload::Count {
            Ok(())
        } else {
            crate::runtime::memory::require(Strategy::Restarts.bytes(&Board::new(n)?))
        }
    }

    /// The fewest and the most runs by default.
    pub(super) fn runs(self) -> (usize, usize) {
        if self == Workload::Race { (30, 100) } else { (5, 25) }
    }

    pub(super) fn smallest(self) -> u32 {
        if self == Workload::Count { 14 } else { 1 << 20 }
    }

    /// The next size, and about how many times as long it takes.
    pub(super) fn larger(self, n: u32) -> Option<(u32, f64)> {
        let next = match self {
            Workload::Count => (n + 1, if n < 19 { 4.0 } else { 5.5 }),
            _ => (n.checked_mul(2)?, 2.0),
        };
        self.check_size(next.0).is_ok().then_some(next)
    }
}

/// Runs a workload at one size, and checks each answer.
pub(super) struct Trial {
    workload: Workload,
    board: Board,
    token: CancelToken,
    total: Option<u128>,
}

impl Trial {
    pub(super) fn new(workload: Workload, n: u32, token: &CancelToken) -> Result<Self> {
        Ok(Trial { workload, board: Board::new(n)?, token: token.clone(), total: None })
    }

    /// The seconds of one call, and nothing else. A solution has passed the checker. The first count has to divide into
    /// classes of eight with its symmetric solutions, and every later one has to equal it.
    pub(super) fn time(&mut self, threads: usize, run: u64) -> Result<f64, Halt> {
        let counter = Counter::new().fundamental(self.total.is_none()).threads(threads).cancel(self.token.clone());
        let solver = match self.workload {
            Workload::Race => Solver::new().seed(run),
            _ => Solver::new().strategy(Strategy::Restarts).seed(0),
        };
        let (solver, start) = (solver.threads(threads).cancel(self.token.clone()), Instant::now());
        let wrong = |what: String| Err(Error::Internal(format!("a run on {threads} threads gave {what}")).into());
        if self.workload == Workload::Count {
            return match counter.count(&self.board)?.outcome {
                CountOutcome::Counted(count) if *self.total.get_or_insert(count.total) == count.total => {
                    Ok(start.elapsed().as_secs_f64())
                }
                CountOutcome::GaveUp(why) => Err(why.into()),
                other => wrong(format!("{other:?}, and the first {:?}", self.total)),
            };
        }
        let report = solver.solve(&self.board)?;
        match report.outcome {
            Outcome::Solved(_) if !report.fallback => Ok(report.elapsed.as_secs_f64()),
            Outcome::GaveUp(why) => Err(why.into()),
            _ => wrong("no solution by search".into()),
        }
    }
}
