//! Runs the units of a count, and keeps and reads the journals of long counts.
//!
//! | job | files |
//! | --- | --- |
//! | give each unit a *position* in the order of work, and cut that order up | `units`, `shard`, `blocks` |
//! | count them on threads | `queue`, `run` |
//! | keep one journal | `journal_writer`, `journal_format`, `ledger`, `notes`, `constraints`, `difference` |
//! | read all the journals of a count | `snapshot`, `merge`, `comparison`, `running_sums`, `status`, `audit` |
//! | predict time and total | `estimate`, `sample` |

pub(super) mod audit;
pub(super) mod blocks;
mod comparison;
mod constraints;
mod difference;
pub(super) mod estimate;
pub(super) mod journal_format;
pub(super) mod journal_writer;
pub(super) mod late_journal;
mod ledger;
pub(super) mod merge;
pub(super) mod notes;
mod queue;
pub(super) mod run;
mod running_sums;
pub(super) mod sample;
pub(super) mod shard;
pub(super) mod snapshot;
pub(super) mod status;
pub(super) mod supervisor;
#[cfg(test)]
mod tests;
pub(super) mod units;
