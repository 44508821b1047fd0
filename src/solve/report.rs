//! What a search for one solution reports.

use std::time::Duration;

use super::reason::Reason;
use super::stats::Stats;
use super::strategy::Strategy;
use crate::runtime::control::Stop;
use crate::verify::Solution;

/// How a search ended.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SolveReport {
    /// How the search ended.
    pub outcome: Outcome,
    /// Why there is no solution, where that is the outcome. It is not deserialized, since weights need their board.
    #[cfg_attr(feature = "serde", serde(skip_deserializing))]
    pub reason: Option<Reason>,
    /// The strategy that produced the answer: for a race its winner, or the race itself for a search that only it runs.
    pub strategy: Strategy,
    /// Whether the construction stood in for a search that lacked the time or the memory.
    pub fallback: bool,
    /// The seed. Within one release, the same seed on one thread gives the same answer.
    pub seed: u64,
    /// The threads that the call could use; 1 if none were set and it finished on the calling thread alone.
    pub threads: usize,
    /// The time of the search, and of the check or the proof.
    pub elapsed: Duration,
    /// What the search did, also where it gave up. The walk that writes a proof is not part of it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub stats: Stats,
}
