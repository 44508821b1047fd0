//! The machinery of long counts: the order of the units, shards, journals, merging and estimates.

pub(super) mod estimate;
mod fault;
pub(super) mod journal;
pub(super) mod journal_format;
pub(super) mod ledger;
pub(super) mod merge;
pub(super) mod run;
mod sample;
pub(super) mod shard;
pub(super) mod units;
