//! The finished units of a count, as ranges of positions with their sums.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::count::method::engine::Sums;

/// The sums of the units at these positions. It is one line of a journal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) positions: Range<u64>,
    pub(crate) sums: Sums,
}

impl Record {
    pub(crate) fn units(&self) -> u64 {
        self.positions.end - self.positions.start
    }
}

/// A number of finished units and their sums, without their positions.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) units: u64,
    pub(super) sums: Sums,
}

impl Tally {
    pub(super) fn add(&mut self, units: u64, sums: Sums) {
        self.units += units;
        self.sums += sums;
    }
}

/// Records that do not overlap, in order.
#[derive(Debug, Default, Clone)]
pub(crate) struct Ledger(Vec<Record>);

impl Ledger {
    /// Sorts the records. If two overlap, the error has the positions of one of them.
    pub(crate) fn new(mut records: Vec<Record>) -> Result<Self, Range<u64>> {
        records.sort_by_key(|record| record.positions.start);
        match records.windows(2).find(|pair| pair[0].positions.end > pair[1].positions.start) {
            Some(pair) => Err(pair[1].positions.clone()),
            None => Ok(Ledger(records)),
        }
    }

    /// The records of `others` that lie within `all`, and overlap neither these nor each other. Of two that overlap,
    /// that of the earlier ledger is taken.
    pub(crate) fn beside<'a>(&self, others: impl IntoIterator<Item = &'a Ledger>, all: &Range<u64>) -> Self {
        let mut ends: BTreeMap<u64, u64> = self.0.iter().map(|own| (own.positions.start, own.positions.end)).collect();
        let mut taken = Vec::new();
        for record in others.into_iter().flat_map(Ledger::records) {
            let Range { start, end } = record.positions;
            let overlaps = || ends.range(..end).next_back().is_some_and(|(_, &earlier_end)| earlier_end > start);
            if all.start <= start && end <= all.end && !overlaps() {
                ends.insert(start, end);
                taken.push(record.clone());
            }
        }
        taken.sort_by_key(|record| record.positions.start);
        Ledger(taken)
    }

    /// Joins records that touch, and whose starts lie in the same block.
    pub(crate) fn joined(&self, block_of: impl Fn(u64) -> usize) -> Self {
        let mut joined: Vec<Record> = Vec::new();
        for record in &self.0 {
            let Range { start, end } = record.positions;
            match joined.last_mut() {
                Some(last) if last.positions.end == start && block_of(last.positions.start) == block_of(start) => {
                    last.positions.end = end;
                    last.sums += record.sums;
                }
                _ => joined.push(record.clone()),
            }
        }
        Ledger(joined)
    }

    pub(crate) fn records(&self) -> &[Record] {
        &self.0
    }

    pub(crate) fn done(&self) -> u64 {
        self.0.iter().map(Record::units).sum()
    }

    /// The parts of `all` that no record covers. Every record must lie within `all`.
    pub(crate) fn gaps(&self, all: Range<u64>) -> Vec<Range<u64>> {
        gaps(self.0.iter().map(|record| &record.positions), all).collect()
    }
}

/// The parts of `all` between `ranges`, which lie within it, in order and without overlaps.
pub(super) fn gaps<'a>(
    ranges: impl Iterator<Item = &'a Range<u64>> + Clone,
    all: Range<u64>,
) -> impl Iterator<Item = Range<u64>> {
    let starts = [all.start].into_iter().chain(ranges.clone().map(|range| range.end));
    let ends = ranges.map(|range| range.start).chain([all.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
}

/// The positions that any of `ranges` holds, as ranges that neither overlap nor touch, in order.
pub(super) fn union(ranges: impl IntoIterator<Item = Range<u64>>) -> Vec<Range<u64>> {
    let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let meets = later.start <= earlier.end;
        if meets {
            earlier.end = earlier.end.max(later.end);
        }
        meets
    });
    ranges
}

/// How many positions any of `ranges` holds.
pub(super) fn covered(ranges: impl IntoIterator<Item = Range<u64>>) -> u64 {
    union(ranges).iter().map(|range| range.end - range.start).sum()
}
