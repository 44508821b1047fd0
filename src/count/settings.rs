//! What a counter is asked for, and the scheme that follows from it.

use std::path::PathBuf;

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
    pub(super) fundamental: bool,
    pub(super) double_check: bool,
    pub(super) checkpoint: Option<PathBuf>,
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
        } else {
            return Ok(());
        };
        Err(Error::Argument(refusal.into()))
    }

    pub(super) fn allows(&self, scheme: Scheme) -> bool {
        [Method::Auto, scheme.method()].contains(&self.method) && self.scheme.is_none_or(|named| named == scheme)
    }

    /// The scheme of a new count.
    pub(super) fn pick(&self, board: &Board) -> Result<Scheme> {
        let scheme = self.scheme.or_else(|| Scheme::by_speed(board).into_iter().find(|&scheme| self.allows(scheme)));
        let scheme = scheme.ok_or_else(|| Error::Internal(format!("method {} has no scheme", self.method)))?;
        if !self.allows(scheme) {
            let own = scheme.method();
            let named = self.method;
            return Err(Error::Argument(format!("scheme {scheme} belongs to method {own}, not {named}")));
        }
        scheme.check(board).map(|()| scheme)
    }
}
