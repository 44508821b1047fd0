//! Adds up the journals of a count's shards.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::comparison::Comparison;
use super::ledger::{gaps, union};
use super::notes::Work;
use super::shard::Shard;
use super::snapshot::Journals;
use crate::count::method::engine::Count;
use crate::count::scheme::{Method, Scheme};
use crate::error::Result;

/// What [`merge`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MergeReport {
    /// The size of the board.
    pub n: u32,
    /// The method that the shards used.
    pub method: Method,
    /// Their scheme, which the missing shards must use too.
    pub scheme: Scheme,
    /// The count, only if every unit is there.
    pub count: Option<Count>,
    /// Into how many shards the count was cut; the most, if the journals differ.
    pub shards: u64,
    /// The numbers of the shards that lack units and have no journal, as ranges.
    pub missing: Vec<RangeInclusive<u64>>,
    /// The numbers of the shards whose journal lacks units.
    pub unfinished: Vec<u64>,
    /// The units of the whole count.
    #[cfg_attr(feature = "serde", serde(default))]
    pub units: u64,
    /// Those that at least one journal has.
    #[cfg_attr(feature = "serde", serde(default))]
    pub finished: u64,
    /// Those that two journals have counted independently, with the same result. A copy confirms nothing.
    #[cfg_attr(feature = "serde", serde(default))]
    pub confirmed: u64,
    /// Those that two journals have counted, in records whose edges differ, so that their sums cannot be compared.
    #[cfg_attr(feature = "serde", serde(default))]
    pub uncompared: u64,
    /// Who did the work, recounts included, the largest share first.
    #[cfg_attr(feature = "serde", serde(default))]
    pub work: Vec<Work>,
    /// The units whose journal does not say who counted them.
    #[cfg_attr(feature = "serde", serde(default))]
    pub unattributed: u64,
}

/// Reads the checkpoints of a count's shards, and adds them up. It changes no file, and takes no lock.
///
/// It takes whatever job the files hold. [`Journals`] can check that this is the one that was meant.
///
/// # Errors
/// As [`Journals::read`] and [`Journals::merge`].
pub fn merge<P: AsRef<Path>>(journals: impl IntoIterator<Item = P>) -> Result<MergeReport> {
    Journals::read(journals)?.merge()
}

impl Journals {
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
            unfinished = given.iter().filter(lacks_units).map(|shard| shard.index()).collect();
            let present = union(finished.iter().cloned().chain(given.iter().map(|shard| shard.positions(units))));
            missing = shards_outside(&present, units, shards);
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
            uncompared,
            work,
            unattributed,
        })
    }
}

/// The numbers of the shards that have a position outside `present`, which is sorted and has no overlaps.
fn shards_outside(present: &[Range<u64>], units: u64, shards: u64) -> Vec<RangeInclusive<u64>> {
    let index_at = |position| Shard::holding(position, units, shards).index();
    let lacking = gaps(present.iter(), 0..units).map(|gap| index_at(gap.start) - 1..index_at(gap.end - 1));
    union(lacking).into_iter().map(|shards| shards.start + 1..=shards.end).collect()
}
