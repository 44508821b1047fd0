//! A journal that begins only once its count has turned out to be long. Until then, it holds its records in memory.
//!
//! Nobody has asked for it, so the count does not depend on it: if it cannot be written, the count goes on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, fs, mem};

use super::blocks::Blocks;
use super::journal_writer::Journal;
use super::ledger::{Ledger, Record};
use crate::error::{Error, Result};

/// When and where a count without a checkpoint begins one.
#[derive(Clone)]
pub struct LateCheckpoint {
    /// From the start of the call.
    pub after: Duration,
    /// Its folder is made if need be.
    pub path: PathBuf,
    /// Is told that the journal has begun, or why it cannot be written.
    pub tell: Arc<dyn Fn(Result<()>) + Send + Sync>,
}

impl fmt::Debug for LateCheckpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LateCheckpoint").field("path", &self.path).finish_non_exhaustive()
    }
}

pub(crate) struct LateJournal<'a> {
    checkpoint: LateCheckpoint,
    call_start: Instant,
    start: Instant,
    pub(super) blocks: Blocks,
    open: &'a (dyn Fn(&Path) -> Result<Journal> + Sync),
    state: State,
}

enum State {
    /// What is finished, and its processor seconds.
    Waiting(Ledger, f64),
    Open(Box<Journal>),
    Failed,
}

impl<'a> LateJournal<'a> {
    pub(crate) fn new(
        checkpoint: LateCheckpoint,
        call_start: Instant,
        blocks: Blocks,
        open: &'a (dyn Fn(&Path) -> Result<Journal> + Sync),
    ) -> Self {
        let state = State::Waiting(Ledger::default(), 0.0);
        LateJournal { checkpoint, call_start, start: Instant::now(), blocks, open, state }
    }

    /// As [`Journal::save`].
    pub(super) fn save(&mut self, fresh: Vec<Record>, seconds: f64, is_last: bool) {
        let state = mem::replace(&mut self.state, State::Failed);
        match self.next(state, fresh, seconds, is_last) {
            Ok(state) => self.state = state,
            Err(error) => (self.checkpoint.tell)(Err(error)),
        }
    }

    fn next(&self, state: State, fresh: Vec<Record>, seconds: f64, is_last: bool) -> Result<State> {
        let (held, earlier_seconds) = match state {
            State::Waiting(held, seconds) => (held, seconds),
            State::Open(mut journal) => return journal.save(fresh, seconds, is_last).map(|()| State::Open(journal)),
            State::Failed => return Ok(State::Failed),
        };
        let records = [held.records(), &fresh].concat();
        if self.call_start.elapsed() < self.checkpoint.after {
            let ledger = Ledger::new(records).map_err(|_| Error::internal("a unit was counted twice"))?;
            return Ok(State::Waiting(ledger.joined(self.blocks.numbering(None)), earlier_seconds + seconds));
        }
        let LateCheckpoint { path, tell, .. } = &self.checkpoint;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| Error::from(error).in_journal(path))?;
        let mut journal = (self.open)(path)?;
        journal.start = self.start;
        journal.save(records, earlier_seconds + seconds, is_last)?;
        tell(Ok(()));
        Ok(State::Open(journal.into()))
    }
}
