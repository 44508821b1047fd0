//! What a search for one solution reports.

use std::time::Duration;

use serde::Serialize;

use super::reason::Reason;
use super::stats::Stats;
use super::strategy::Strategy;
use crate::runtime::control::Stop;
use crate::verify::Solution;

/// How a search ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A checked solution.
    Solved(Solution),
    /// It is proven that the board has no solution.
    NoSolution,
    /// The search stopped, and the board may or may not have a solution.
    GaveUp(Stop),
}

/// The outcome of [`Solver::solve`](crate::Solver::solve), and how it came about.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct SolveReport {
    /// The size of the board.
    pub n: u32,
    /// How the search ended.
    pub outcome: Outcome,
    /// Why there is no solution, where that is the outcome.
    pub reason: Option<Reason>,
    /// The strategy that produced the answer: for a race its winner, or the race itself for a search that only it runs.
    pub strategy: Strategy,
    /// Whether the construction stood in for a search that lacked the time or the memory.
    pub fallback: bool,
    /// The seed. Within one release, [setting it](crate::Solver::seed) gives the same answer on one thread, and on an
    /// empty board.
    pub seed: u64,
    /// The threads that the call could use; 1 if none were set and it finished on the calling thread alone.
    pub threads: usize,
    /// The time of the search, and of the check or the proof.
    pub elapsed: Duration,
    /// What the search did, also where it gave up. The walk that writes a proof is not part of it.
    pub stats: Stats,
}

#[derive(Serialize)]
struct Summary<'a> {
    n: u32,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    strategy: Strategy,
    fallback: bool,
    seed: u128,
    threads: usize,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Stats>,
}

impl SolveReport {
    /// The solution, if that is the outcome.
    pub fn solution(&self) -> Option<&Solution> {
        if let Outcome::Solved(solution) = &self.outcome { Some(solution) } else { None }
    }

    /// The name of the outcome in reports: `solved`, `none` or `gave-up`.
    pub fn status(&self) -> &'static str {
        match self.outcome {
            Outcome::Solved(_) => "solved",
            Outcome::NoSolution => "none",
            Outcome::GaveUp(_) => "gave-up",
        }
    }

    /// The fields of the command's JSON, except for the columns, which can be billions.
    pub fn summary(&self, with_stats: bool) -> impl Serialize {
        Summary {
            n: self.n,
            status: self.status(),
            reason: self.reason.as_ref().map(Reason::name),
            strategy: self.strategy,
            fallback: self.fallback,
            seed: self.seed.into(),
            threads: self.threads,
            seconds: self.elapsed.as_secs_f64(),
            stats: with_stats.then_some(&self.stats),
        }
    }
}
