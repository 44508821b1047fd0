//! The kinds of work that are timed, and the checks of their results.

use std::io;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use clap::ValueEnum;
use n_queens::format::{Format, Writer};
use n_queens::support::{Maybe, WIDEST};
use n_queens::{Board, CancelToken, CountOutcome, Counter, Diagonal, Kernel, Lister, Outcome, Shard, Solver, Strategy};

use crate::exit::{self, Exit, Result};

#[derive(Clone, Copy, PartialEq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Workload {
    /// Counting all solutions: a fixed amount of work, with little memory traffic
    Count,
    /// Solving one huge board, which the threads share, from one seed
    Solve,
    /// The default race, from a new seed in each run, so that its spread shows
    Race,
    /// Backtracking through the uneven tree of a board that has no solution
    Refute,
    /// Listing all solutions in order, checked and as text, which is thrown away
    List,
}

impl Workload {
    pub fn sizes(self) -> RangeInclusive<u32> {
        match self {
            Workload::Count | Workload::List => 1..=WIDEST,
            Workload::Refute => 8..=40,
            Workload::Solve | Workload::Race => 4..=u32::MAX,
        }
    }

    /// What [`Trial::run`] counts.
    pub fn unit(self) -> &'static str {
        match self {
            Workload::Count | Workload::List => "solutions",
            Workload::Refute => "nodes",
            Workload::Solve | Workload::Race => "rows",
        }
    }
}

/// A board without a solution, whose tree doubles with each row from 22 rows up.
///
/// The diagonals nearest to the centre are blocked. In any solution, the squared distances of the queens' diagonals from
/// the centre add up to N(N² − 1)/3, and here even the nearest open ones give more. Backtracking does not know that.
fn hard_board(n: u32) -> Result<Board> {
    let mut from_the_centre: Vec<u64> = (0..2 * u64::from(n) - 1).collect();
    from_the_centre.sort_by_key(|diagonal| diagonal.abs_diff(u64::from(n) - 1));
    let diagonals = from_the_centre.into_iter().flat_map(|at| [Diagonal::Falling(at), Diagonal::Rising(at)]);
    Ok(diagonals.take(n.max(22) as usize - 10).try_fold(Board::new(n)?, Board::with_blocked_diagonal)?)
}

/// A workload at one size.
pub struct Trial {
    workload: Workload,
    board: Board,
    /// A count does the first of so many shards.
    shards: usize,
    kernel: Kernel,
    token: CancelToken,
    /// The amount of work, which is the same in every run.
    amount: OnceLock<u128>,
}

impl Trial {
    /// A whole count or a list is checked against a count that also finds the fundamental solutions, and so is itself
    /// checked against the symmetries.
    pub fn new(workload: Workload, n: u32, shards: usize, kernel: Kernel, token: &CancelToken) -> Result<Self> {
        let board = if workload == Workload::Refute { hard_board(n)? } else { Board::new(n)? };
        let mut trial = Trial { workload, board, shards, kernel, token: token.clone(), amount: OnceLock::new() };
        if workload == Workload::List || workload == Workload::Count && shards == 1 {
            trial.amount = trial.count(Counter::new().fundamental(true))?.into();
        }
        Ok(trial)
    }

    /// Does the work once, checks its result, and returns its amount. Only the race depends on the `seed`.
    pub fn run(&self, threads: Option<usize>, seed: u64) -> Result<u128> {
        let amount = match self.workload {
            Workload::Count => {
                let shard = (self.shards > 1).then(|| Shard::new(1, self.shards as u64)).transpose()?;
                self.count(Counter::new().maybe(threads, Counter::threads).maybe(shard, Counter::shard))?
            }
            Workload::List => self.list(threads)?,
            Workload::Solve => self.solve(Solver::new().strategy(Strategy::Restarts).seed(0), threads)?,
            Workload::Race => self.solve(Solver::new().without_fallback().seed(seed), threads)?,
            Workload::Refute => self.solve(Solver::new().strategy(Strategy::Dfs), threads)?,
        };
        match *self.amount.get_or_init(|| amount) {
            first if first == amount => Ok(amount),
            first => Err(self.wrong(&format!("{amount} {}, and an earlier one {first}", self.workload.unit()))),
        }
    }

    fn wrong(&self, what: &str) -> Exit {
        exit::internal(format!("a run of the {} workload gave {what}", self.workload)).into()
    }

    /// A solution has already passed the checker.
    fn solve(&self, solver: Solver, threads: Option<usize>) -> Result<u128> {
        let report = solver.maybe(threads, Solver::threads).cancel(self.token.clone()).solve(&self.board)?;
        match (report.outcome, self.workload == Workload::Refute) {
            (Outcome::Solved(_), false) => Ok(self.board.n().into()),
            (Outcome::NoSolution, true) => Ok(report.stats.total.nodes.into()),
            (Outcome::GaveUp(why), _) => Err(Exit::stopped(why, "")),
            _ => Err(self.wrong("the wrong verdict")),
        }
    }

    fn count(&self, counter: Counter) -> Result<u128> {
        match counter.kernel(self.kernel).cancel(self.token.clone()).count(&self.board)?.outcome {
            CountOutcome::Counted(count) => Ok(count.total),
            CountOutcome::Subtotal(total) => Ok(total),
            CountOutcome::GaveUp(why) => Err(Exit::stopped(why, "")),
            other => Err(exit::unknown(other).into()),
        }
    }

    fn list(&self, threads: Option<usize>) -> Result<u128> {
        let lister = Lister::new().maybe(threads, Lister::threads).kernel(self.kernel).cancel(self.token.clone());
        let mut solutions = lister.list(&self.board)?;
        let length = Writer::new(Format::List).write_list(io::sink(), &mut solutions, None)?;
        solutions.stopped().map_or(Ok(length.into()), |why| Err(Exit::stopped(why, "")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sum_of_squares_refutes_every_hard_board() {
        for size in Workload::Refute.sizes() {
            let (board, n) = (hard_board(size).unwrap(), u64::from(size));
            let least = |diagonal: fn(u64) -> Diagonal| {
                let open = (0..2 * n - 1).filter(|&at| board.blocked_diagonals().all(|other| other != diagonal(at)));
                let mut squares: Vec<u64> = open.map(|at| at.abs_diff(n - 1).pow(2)).collect();
                squares.sort_unstable();
                squares.iter().take(size as usize).sum::<u64>()
            };
            assert!(least(Diagonal::Falling) + least(Diagonal::Rising) > n * (n * n - 1) / 3, "N = {n}");
        }
    }

    #[test]
    fn a_run_that_differs_from_the_first_is_an_error() {
        let mut trial = Trial::new(Workload::List, 8, 1, Kernel::fastest(), &CancelToken::new()).unwrap();
        assert_eq!(trial.run(Some(2), 0).unwrap(), 92);
        trial.amount = 91.into();
        assert!(trial.run(Some(2), 0).is_err());
    }
}
