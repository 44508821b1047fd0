//! What a count reports.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::job::shard::Shard;
use super::job::supervisor::GpuUse;
use super::method::engine::Count;
use super::scheme::Scheme;
use crate::error::Error;
use crate::json::{as_seconds, as_text};
use crate::runtime::control::{Halt, Stop};
use crate::simd::Kernel;
use crate::solve::Reason;

/// How a count ended. Only [`Counted`](Self::Counted) holds a total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CountOutcome {
    /// The whole board was counted.
    Counted(Count),
    /// One [`Shard`] was counted: its part of all solutions.
    Subtotal(u128),
    /// The count stopped. With a checkpoint, its finished units are saved.
    GaveUp(Stop),
    /// The count reached its limit, which is this number of solutions, or of classes if those were asked for.
    AtLeast(u128),
}

impl CountOutcome {
    /// The total of a count that had no shard and no limit on its solutions.
    pub(crate) fn total(self) -> Result<u128, Halt> {
        match self {
            CountOutcome::Counted(count) => Ok(count.total),
            CountOutcome::GaveUp(why) => Err(why.into()),
            other => Err(Error::internal(format!("a plain count ended as {other:?}")).into()),
        }
    }
}

impl Serialize for CountOutcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("status", if let CountOutcome::GaveUp(_) = self { "gave-up" } else { "counted" })?;
        match self {
            CountOutcome::Counted(count) => {
                count.numbers().try_for_each(|(name, number)| fields.serialize_entry(name, &number))?
            }
            CountOutcome::Subtotal(subtotal) => fields.serialize_entry("subtotal", subtotal)?,
            CountOutcome::AtLeast(limit) => fields.serialize_entry("at_least", limit)?,
            CountOutcome::GaveUp(_) => {}
        }
        fields.end()
    }
}

/// What has counted a board. It is displayed as `race`, or as the name of the scheme's method.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// The race gave the solutions one at a time, as it does for a low limit, or on a tiny or a tight board.
    Race,
    /// The units of this scheme were counted by its method.
    Units(Scheme),
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let Way::Units(scheme) = self { scheme.method().name() } else { "race" })
    }
}

/// What confirmed a count in a [double check](crate::Counter::double_check).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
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
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct CountReport {
    /// The size of the board.
    pub n: u32,
    /// How the count ended.
    #[serde(flatten)]
    pub outcome: CountOutcome,
    /// The share that was counted, if it was not the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Why there is no solution, where that was known before any counting.
    #[serde(skip)]
    pub reason: Option<Reason>,
    /// What confirmed the count, if a double check was asked for and has ended.
    #[serde(skip)]
    pub second_opinion: Option<SecondOpinion>,
    /// The journals in which it has passed over lines with a wrong checksum, and how many in each.
    #[serde(skip)]
    pub damaged_lines: Vec<(PathBuf, u64)>,
    /// What ran.
    #[serde(rename = "method", serialize_with = "as_text")]
    pub way: Way,
    /// The kernel that was used: never `Auto`.
    pub kernel: Kernel,
    /// With [`Kernel::Gpu`]: the device, and what it did.
    #[serde(flatten)]
    pub gpu: Option<GpuUse>,
    /// The threads that the call could use; 1 if none were set and it finished on the calling thread alone.
    pub threads: usize,
    /// The time of this call.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub elapsed: Duration,
}
