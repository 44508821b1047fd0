//! What a count reports.

use std::time::Duration;

use super::method::engine::Count;
use super::scheme::{Method, Scheme};
use crate::runtime::control::Stop;
use crate::simd::Kernel;
use crate::solve::Reason;

/// How a count ended. Only [`Counted`](Self::Counted) holds a total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum CountOutcome {
    /// The whole board was counted.
    Counted(Count),
    /// One [`Shard`](crate::Shard) was counted: its part of all solutions.
    Subtotal(u128),
    /// The count stopped. With a checkpoint, its finished units are saved.
    GaveUp(Stop),
    /// The count reached its limit, which is this number of solutions, or of classes if those were asked for.
    AtLeast(u128),
}

/// What confirmed a count in a [double check](crate::Counter::double_check).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum SecondOpinion {
    /// A method that shares no search code with the first.
    Method,
    /// The checker of the weights which show that there is no solution.
    Weights,
    /// The race counted a tight board, and no other method ended in a hundred times as long. So the race counted the
    /// transposed board too. That takes other branches, but runs the same code.
    Transposed,
}

/// The outcome of [`Counter::count`](crate::Counter::count), and how it came about.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CountReport {
    /// How the count ended.
    pub outcome: CountOutcome,
    /// Why there is no solution, where that was known before any counting.
    #[cfg_attr(feature = "serde", serde(skip_deserializing))]
    pub reason: Option<Reason>,
    /// Whether the solutions were taken one at a time from the race, as for a low limit, or a tiny or tight board. No
    /// method and no scheme then ran, and the next two fields hold those nearest to the race's complete search.
    #[cfg_attr(feature = "serde", serde(default))]
    pub by_race: bool,
    /// What confirmed the count, if a double check was asked for and has ended.
    #[cfg_attr(feature = "serde", serde(default))]
    pub second_opinion: Option<SecondOpinion>,
    /// The method that was used: never `Auto`.
    pub method: Method,
    /// The scheme that was used.
    pub scheme: Scheme,
    /// The kernel that was used: never `Auto`.
    pub kernel: Kernel,
    /// The threads that the call could use; 1 if none were set and it finished on the calling thread alone.
    pub threads: usize,
    /// The time of this call.
    pub elapsed: Duration,
}
