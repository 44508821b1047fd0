//! The finished units of a count, as ranges of positions with their sums.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::count::method::engine::Sums;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) positions: Range<u64>,
    pub(crate) sums: Sums,
}

/// Ranges that neither overlap nor touch, by their start. Workers draw positions in order, so there are about as many
/// ranges as workers, however many units are done.
#[derive(Debug, Default, Clone)]
pub(crate) struct Ledger(BTreeMap<u64, Record>);

impl Ledger {
    /// Adds a record, and joins it to its neighbours. False, with nothing added, if it overlaps one.
    #[must_use]
    pub(crate) fn add(&mut self, mut record: Record) -> bool {
        let Range { start, end } = record.positions;
        let before = self.0.range(..end).next_back().map(|(_, before)| before.positions.clone());
        if before.as_ref().is_some_and(|before| before.end > start) {
            return false;
        }
        let touching = before.filter(|before| before.end == start).map(|before| before.start);
        for neighbour in touching.into_iter().chain([end]).filter_map(|start| self.0.remove(&start)) {
            record.positions = record.positions.start.min(neighbour.positions.start)..end.max(neighbour.positions.end);
            record.sums += neighbour.sums;
        }
        self.0.insert(record.positions.start, record);
        true
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &Record> {
        self.0.values()
    }

    pub(crate) fn done(&self) -> u64 {
        self.records().map(|record| record.positions.end - record.positions.start).sum()
    }

    pub(crate) fn sums(&self) -> Sums {
        let mut sums = Sums::default();
        self.records().for_each(|record| sums += record.sums);
        sums
    }

    /// The ranges of `all`, which holds every record, that are not done.
    pub(crate) fn gaps(&self, all: Range<u64>) -> Vec<Range<u64>> {
        let starts = [all.start].into_iter().chain(self.records().map(|record| record.positions.end));
        let ends = self.records().map(|record| record.positions.start).chain([all.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }
}
