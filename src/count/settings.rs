//! What a counter is asked for.

use std::path::PathBuf;

use super::job::late_journal::LateCheckpoint;
use super::job::shard::Shard;
use super::scheme::{Method, Scheme};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::simd::Kernel;

#[derive(Debug, Clone, Default)]
pub(super) struct Settings {
    pub(super) method: Method,
    pub(super) scheme: Option<Scheme>,
    pub(super) kernel: Kernel,
    /// The number of the device, for [`Kernel::Gpu`].
    pub(super) gpu: Option<usize>,
    pub(super) fundamental: bool,
    pub(super) double_check: bool,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) late_checkpoint: Option<LateCheckpoint>,
    pub(super) skip: Vec<PathBuf>,
    pub(super) shard: Option<Shard>,
    pub(super) limit: Option<u128>,
}

impl Settings {
    /// Refuses settings that do not go together.
    pub(super) fn check(&self) -> Result<()> {
        let refusal = if self.double_check && self.shard.is_some() {
            "a shard cannot be double-checked, since each method cuts its own shards: count all shards with each \
             method, and compare the totals"
        } else if self.limit.is_some() && (self.double_check || self.shard.is_some() || self.checkpoint.is_some()) {
            "a count with a limit has no checkpoint, shard or double check"
        } else if !self.skip.is_empty() && self.checkpoint.is_none() {
            "a count that skips the units of other journals needs a checkpoint for its own"
        } else {
            return Ok(());
        };
        Err(Error::argument(refusal))
    }

    pub(super) fn allows(&self, scheme: Scheme) -> bool {
        [Method::Auto, scheme.method()].contains(&self.method)
            && self.scheme.is_none_or(|named| named == scheme)
            && (self.kernel != Kernel::Gpu || scheme == Scheme::Colours2)
    }

    /// How many solutions are sure to reach the limit. No class has more solutions than the board has symmetries.
    pub(super) fn enough(&self, board: &Board) -> Option<u128> {
        let in_a_class = || if self.fundamental { board.symmetries().len() as u128 } else { 1 };
        self.limit.map(|limit| limit.saturating_mul(in_a_class()))
    }
}
