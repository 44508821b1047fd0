//! Adds up the journals of a count's shards.
//!
//! A record says how much the running sum grows from one position to another. So records are the edges of a graph on
//! positions: the total is known when a path joins the first position to the last, and two paths that disagree are a
//! conflict. A journal given twice, or an older copy beside a newer one, only adds edges that agree.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::fault::Fault;
use super::journal_format::{self, Header};
use super::shard::Shard;
use crate::count::method::engine::Count;
use crate::count::method::engine::Sums;
use crate::count::scheme::{Method, Scheme};
use crate::error::{Error, Result};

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
    /// The numbers of the shards that lack units and have no journal, as runs.
    pub missing: Vec<RangeInclusive<u64>>,
    /// The numbers of the shards whose journal lacks units.
    pub unfinished: Vec<u64>,
}

/// Reads the checkpoints of a count's shards, and adds them up. It changes no file, and takes no lock.
///
/// # Errors
/// [`Error::Journal`] for a file that is not a journal, for journals of different jobs, and for units whose counts
/// conflict; [`Error::Argument`] if there is no journal at all.
pub fn merge<P: AsRef<Path>>(journals: impl IntoIterator<Item = P>) -> Result<MergeReport> {
    let (mut job, mut given, mut ranges) = (None::<(Header, P)>, BTreeSet::new(), Vec::new());
    let mut running = RunningSums::default();
    for journal in journals {
        let path = journal.as_ref();
        let file = File::open(path).map_err(|error| Fault::Inaccessible(error).at(path))?;
        // A shard that was killed before it wrote its header leaves an empty file.
        let Some((header, ledger)) = journal_format::read(file).map_err(|fault| fault.at(path))? else {
            continue;
        };
        if let Some((first, first_path)) = &job
            && let Some(difference) = header.difference(first)
        {
            return Err(Fault::OtherJob(difference, Some(first_path.as_ref().into())).at(path));
        }
        for record in ledger.records() {
            let Range { start, end } = record.positions;
            if !running.relate(start, end, record.sums) {
                return Err(Fault::Conflict(start..end).at(path));
            }
            ranges.push(start..end);
        }
        given.insert(header.shard);
        job.get_or_insert((header, journal));
    }
    let (header, _) =
        job.ok_or_else(|| Error::Argument("there is no journal to merge: every file given is empty".into()))?;
    let shards = given.iter().map(|shard| shard.of()).max().unwrap_or(1);
    let count =
        running.between(0, header.units).map(|sums| Count::new(sums, header.n, header.symmetries)).transpose()?;
    let (n, scheme) = (header.n, header.scheme);
    let mut report =
        MergeReport { n, method: scheme.method(), scheme, count, shards, missing: vec![], unfinished: vec![] };
    if count.is_none() {
        report.name_shards(header.units, &given, ranges, &mut running);
    }
    Ok(report)
}

impl MergeReport {
    fn name_shards(
        &mut self,
        units: u64,
        given: &BTreeSet<Shard>,
        mut ranges: Vec<Range<u64>>,
        running: &mut RunningSums,
    ) {
        let given: BTreeSet<Shard> = given.iter().copied().filter(|shard| shard.of() == self.shards).collect();
        let is_unfinished =
            |shard: &&Shard| running.between(shard.positions(units).start, shard.positions(units).end).is_none();
        self.unfinished = given.iter().filter(is_unfinished).map(|shard| shard.index()).collect();
        ranges.extend(given.iter().map(|shard| shard.positions(units)));
        ranges.sort_by_key(|range| range.start);
        let (mut covered, index_at) = (0, |position| Shard::holding(position, units, self.shards).index());
        for range in ranges.into_iter().chain(std::iter::once(units..units)) {
            if covered < range.start {
                self.missing.push(index_at(covered)..=index_at(range.start - 1));
            }
            covered = covered.max(range.end);
        }
    }
}

/// Union-find on positions. Each points to another, with the running sum at itself less the running sum there.
#[derive(Default)]
struct RunningSums(HashMap<u64, (u64, Sums)>);

impl RunningSums {
    /// The root of `position`, and the running sum at `position` less that at the root.
    fn root(&mut self, position: u64) -> (u64, Sums) {
        let (mut root, mut path) = (position, Vec::new());
        while let Some(&(parent, above_parent)) = self.0.get(&root) {
            path.push((root, above_parent));
            root = parent;
        }
        let mut above_root = Sums::default();
        for (position, above_parent) in path.into_iter().rev() {
            above_root += above_parent;
            self.0.insert(position, (root, above_root));
        }
        (root, above_root)
    }

    /// Both roots, and the running sum at `end` less that at `start` if the roots were level.
    fn compare(&mut self, start: u64, end: u64) -> (u64, u64, Sums) {
        let ((start_root, at_start), (end_root, mut difference)) = (self.root(start), self.root(end));
        difference += at_start.negated();
        (start_root, end_root, difference)
    }

    fn between(&mut self, start: u64, end: u64) -> Option<Sums> {
        let (start_root, end_root, difference) = self.compare(start, end);
        (start_root == end_root).then_some(difference)
    }

    /// Records the sums from `start` to `end`. False if they are known to be others.
    fn relate(&mut self, start: u64, end: u64, mut sums: Sums) -> bool {
        let (start_root, end_root, difference) = self.compare(start, end);
        if start_root == end_root {
            return difference == sums;
        }
        sums += difference.negated();
        self.0.insert(end_root, (start_root, sums));
        true
    }
}
