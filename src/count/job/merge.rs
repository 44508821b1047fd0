//! Adds up the journals of a count's shards.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::comparison::Comparison;
use super::ledger::{gaps, union};
use super::notes::Work;
use super::shard::Shard;
use super::snapshot::Journals;
use crate::count::method::engine::Count;
use crate::count::scheme::{Method, Scheme};
use crate::error::Result;
use crate::json::as_count;

/// What [`Journals::merge`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct MergeReport {
    /// The size of the board.
    pub n: u32,
    /// The method that the shards used.
    pub method: Method,
    /// Their scheme, which the missing shards must use too.
    pub scheme: Scheme,
    /// The count, only if every unit is there.
    #[serde(flatten)]
    pub count: Option<Count>,
    /// Into how many shards the count was cut; the most, if the journals differ.
    pub shards: u64,
    /// The shards that lack units and have no journal, as ranges.
    #[serde(skip)]
    pub missing: Vec<RangeInclusive<Shard>>,
    /// The shards whose journal lacks units.
    #[serde(skip)]
    pub unfinished: Vec<Shard>,
    /// The units of the whole count.
    #[serde(serialize_with = "as_count")]
    pub units: u64,
    /// Those that at least one journal has.
    #[serde(skip)]
    pub finished: u64,
    /// Those that two journals have counted independently, with the same result. A copy confirms nothing.
    #[serde(serialize_with = "as_count")]
    pub confirmed: u64,
    /// Their share of all units.
    pub confirmed_fraction: f64,
    /// The units that two journals have counted, in records whose edges differ, so that their sums cannot be compared.
    #[serde(serialize_with = "as_count")]
    pub uncompared: u64,
    /// Who did the work, recounts included, the largest share first.
    #[serde(flatten, serialize_with = "with_summary")]
    pub work: Vec<Work>,
    /// The units whose journal does not say who counted them.
    #[serde(serialize_with = "as_count")]
    pub unattributed: u64,
    /// The lines of the journals that have a wrong checksum.
    pub damaged_lines: u64,
}

/// The work, after a summary of it.
fn with_summary<S: Serializer>(work: &[Work], serializer: S) -> Result<S::Ok, S::Error> {
    let distinct = |field: fn(&Work) -> &str| work.iter().map(field).collect::<BTreeSet<_>>();
    let mut fields = serializer.serialize_map(None)?;
    fields.serialize_entry("versions", &distinct(|work| &work.version))?;
    fields.serialize_entry("kernels", &distinct(|work| &work.kernel))?;
    fields.serialize_entry("processors", &distinct(|work| &work.processor))?;
    fields
        .serialize_entry("processor_seconds", &work.iter().map(|work| work.processor_seconds).reduce(|a, b| a + b))?;
    fields.serialize_entry("work", work)?;
    fields.end()
}

impl Journals {
    /// Fails if the counts of any units conflict.
    pub(crate) fn compare(&self) -> Result<()> {
        Comparison::new(self).map(drop)
    }

    /// Adds the journals up, and compares them where they overlap.
    ///
    /// # Errors
    /// For units whose counts conflict. The message names the files.
    pub fn merge(&self) -> Result<MergeReport> {
        let Comparison { mut running, finished, confirmed, uncompared } = Comparison::new(self)?;
        let n = self.job.n;
        let scheme = self.job.scheme;
        let units = self.job.units;
        let count = running.between(&(0..units)).map(|sums| Count::new(sums, n, self.job.symmetries)).transpose()?;
        let shards = self.entries.iter().map(|entry| entry.shard.of()).max().unwrap_or(1);
        let mut missing = Vec::new();
        let mut unfinished = Vec::new();
        if count.is_none() {
            let given = self.entries.iter().map(|entry| entry.shard).filter(|shard| shard.of() == shards);
            let given: BTreeSet<Shard> = given.collect();
            let lacks_units = |shard: &&Shard| running.between(&shard.positions(units)).is_none();
            unfinished = given.iter().filter(lacks_units).copied().collect();
            let present = union(finished.iter().cloned().chain(given.iter().map(|shard| shard.positions(units))));
            missing = shards_outside(&present, units, shards)?;
        }
        let (work, unattributed) = self.work();
        let method = scheme.method();
        let finished = finished.iter().map(|range| range.end - range.start).sum();
        Ok(MergeReport {
            n,
            method,
            scheme,
            count,
            shards,
            missing,
            unfinished,
            units,
            finished,
            confirmed,
            confirmed_fraction: confirmed as f64 / units as f64,
            uncompared,
            work,
            unattributed,
            damaged_lines: self.all_damaged_lines(),
        })
    }
}

/// The shards that have a position outside `present`, which is sorted and has no overlaps.
fn shards_outside(present: &[Range<u64>], units: u64, shards: u64) -> Result<Vec<RangeInclusive<Shard>>> {
    let index_at = |position| Shard::holding(position, units, shards).index();
    let lacking = gaps(present.iter(), 0..units).map(|gap| index_at(gap.start) - 1..index_at(gap.end - 1));
    union(lacking)
        .into_iter()
        .map(|run| Ok(Shard::new(run.start + 1, shards)?..=Shard::new(run.end, shards)?))
        .collect()
}
