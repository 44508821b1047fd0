//! The machinery of long counts: the order of the units, shards, journals, and what can be learned from those.

pub(super) mod audit;
mod blocks;
mod comparison;
mod constraints;
pub(super) mod estimate;
mod fault;
pub(super) mod journal_format;
pub(super) mod journal_writer;
mod ledger;
pub(super) mod merge;
pub(super) mod notes;
mod queue;
pub(super) mod run;
mod running_sums;
mod sample;
pub(super) mod shard;
pub(super) mod snapshot;
pub(super) mod status;
pub(super) mod units;
