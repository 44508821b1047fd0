//! How far a count has come, from its journals alone.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Serialize, Serializer};

use super::ledger::{Ledger, Record};
use super::merge::MergeReport;
use super::notes::seconds_per_unit;
use super::sample::Sample;
use super::shard::Shard;
use super::snapshot::{Entry, Journals};
use crate::count::scheme::Scheme;
use crate::error::{Error, Result};
use crate::json::{as_count, as_name};
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};

/// A shard that has saved nothing for this long has stalled. It allows for long units, and for clocks that differ.
const PATIENCE: Duration = Duration::from_secs(300);

/// What [`Journals::status`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Status {
    /// The size of the board.
    pub n: u32,
    /// The scheme of the count.
    pub scheme: Scheme,
    /// The units of the whole count.
    #[serde(serialize_with = "as_count")]
    pub units: u64,
    /// Those that at least one journal has.
    #[serde(serialize_with = "as_count")]
    pub finished: u64,
    /// Their share of all units.
    pub fraction: f64,
    /// Whether the journals add up to a total.
    pub complete: bool,
    /// Each shard that has a journal, in order.
    pub shards: Vec<ShardStatus>,
    /// The shards that lack units and have no journal, as ranges.
    #[serde(serialize_with = "as_names")]
    pub missing: Vec<RangeInclusive<Shard>>,
    /// The lines of the journals that have a wrong checksum.
    pub damaged_lines: u64,
    /// The units that the running shards finish in a second.
    pub rate: Option<f64>,
    /// The time for all that is left at that rate, or that of the slowest running shard if it is longer.
    pub seconds_left: Option<f64>,
    /// The processor time that the journals have noted.
    pub processor_seconds: f64,
    /// The processor time of the units that are left, judged from that.
    pub processor_seconds_left: Option<f64>,
    /// The predicted number of all solutions, once any unit is finished.
    pub total_estimate: Option<f64>,
    /// The lower end of its 95% range.
    pub total_low: f64,
    /// The upper end. It is infinite while the records are too few to tell.
    pub total_high: f64,
}

/// One shard in a [`Status`].
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ShardStatus {
    /// The shard.
    pub shard: Shard,
    /// Its journal; of several, the one that has come furthest.
    #[serde(rename = "journal", serialize_with = "as_name")]
    pub path: PathBuf,
    /// The share of its units that is finished, or that it was told to skip.
    pub fraction: f64,
    /// Whether it is finished, running, stopped or stalled.
    pub state: ShardState,
    /// The time since it last saved work.
    pub idle_seconds: Option<u64>,
    /// While it runs: the units that it finishes in a second.
    pub rate: Option<f64>,
    /// The time that it still needs at that rate.
    pub seconds_left: Option<f64>,
}

/// What a shard is doing, as far as its journal tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum ShardState {
    /// It has all its units.
    Finished,
    /// Its journal has changed in the last five minutes, and its process has not said that it stopped.
    Running,
    /// Its process stopped in good order.
    Stopped,
    /// It has not moved for five minutes. Its process may have been killed.
    Stalled,
}

name_methods!(ShardState, "state");

fn as_names<S: Serializer>(runs: &[RangeInclusive<Shard>], serializer: S) -> Result<S::Ok, S::Error> {
    Shard::names(runs).serialize(serializer)
}

impl Journals {
    /// How far the count has come, how fast it moves, and what its total is likely to be.
    ///
    /// # Errors
    /// As [`merge`](Self::merge).
    pub fn status(&self) -> Result<Status> {
        let MergeReport { n, scheme, count, missing, damaged_lines, units, finished, work, .. } = self.merge()?;
        let mut entries: Vec<&Entry> = self.originals().collect();
        entries.sort_by_cached_key(|entry| {
            (entry.shard.positions(units).start, entry.shard, std::cmp::Reverse(entry.done()))
        });
        let [total_estimate, total_low, total_high] = match count {
            Some(count) => [count.total as f64; 3],
            None => predict(&entries, units),
        };
        entries.dedup_by_key(|entry| entry.shard);
        let shards: Vec<ShardStatus> = entries.iter().map(|entry| ShardStatus::new(entry, units)).collect();

        let left = (units - finished) as f64;
        let rate = shards.iter().filter_map(|shard| shard.rate).reduce(|sum, rate| sum + rate);
        let slowest = shards.iter().filter_map(|shard| shard.seconds_left).fold(0.0, f64::max);
        Ok(Status {
            n,
            scheme,
            units,
            finished,
            fraction: finished as f64 / units as f64,
            complete: count.is_some(),
            shards,
            missing,
            damaged_lines,
            rate,
            seconds_left: if count.is_some() { Some(0.0) } else { rate.map(|rate| slowest.max(left / rate)) },
            processor_seconds: work.iter().fold(0.0, |sum, work| sum + work.processor_seconds),
            processor_seconds_left: seconds_per_unit(&work).map(|seconds| seconds * left),
            total_estimate: (finished > 0).then_some(total_estimate),
            total_low,
            total_high,
        })
    }
}

impl ShardStatus {
    fn new(entry: &Entry, units: u64) -> Self {
        let positions = entry.shard.positions(units);
        let len = positions.end - positions.start;
        let done = entry.done().min(len);
        let left = len - done;
        let process = entry.notes.latest_process;
        // Copying a file, or resuming it without progress, renews its time but not its note. The older time counts.
        let noted = process.and_then(|process| UNIX_EPOCH.checked_add(Duration::from_secs(process.saved_at)));
        let moved = noted.into_iter().chain(entry.modified).min();
        let idle = moved.map(|moved| SystemTime::now().duration_since(moved).unwrap_or_default());
        let state = match process {
            _ if left == 0 => ShardState::Finished,
            Some(process) if process.has_stopped => ShardState::Stopped,
            _ if idle.is_some_and(|idle| idle <= PATIENCE) => ShardState::Running,
            _ => ShardState::Stalled,
        };
        let rate = process
            .map(|process| process.units as f64 / process.seconds)
            .filter(|rate| state == ShardState::Running && rate.is_normal());
        ShardStatus {
            shard: entry.shard,
            path: entry.path.clone(),
            fraction: if left == 0 { 1.0 } else { done as f64 / len as f64 },
            state,
            idle_seconds: idle.map(|idle| idle.as_secs()),
            rate,
            seconds_left: rate.map(|rate| left as f64 / rate),
        }
    }
}

/// Predicts the total, and the ends of its range, from the finished records. It skips those that overlap earlier ones.
fn predict(entries: &[&Entry], units: u64) -> [f64; 3] {
    let distinct = Ledger::default().beside(entries.iter().map(|entry| &entry.ledger), &(0..units));
    let records = || distinct.records().iter();
    let add = |(len, done, sum), record: &Record| (len + 1.0, done + record.units(), sum + record.sums.total as f64);
    let (len, done, sum) = records().fold((0.0, 0, 0.0), add);
    if done == 0 {
        return [0.0, 0.0, f64::INFINITY];
    }
    // Records differ in length, so this is a ratio estimator. Each enters the sample as the mean record, plus the
    // amount by which it exceeds what its length predicts.
    let mut sample = Sample::default();
    records().for_each(|record| {
        sample.add(sum / len + record.sums.total as f64 - sum * record.units() as f64 / done as f64)
    });
    sample.predict((units - done) as f64 * len / done as f64).map(|rest| sum + rest)
}
