//! Hands a count's units to the workers, and what they finish to the journal.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crossbeam::channel::{RecvTimeoutError, bounded};

use super::journal::Journal;
use super::ledger::{Ledger, Record};
use super::units::Units;
use crate::count::method::engine::Sums;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::workers::{Workers, lock};

/// How often finished units go to disk: what a crash can cost, against a sync each time.
const SAVE_EVERY: Duration = Duration::from_secs(1);

/// How much of a count has to be done.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    All,
    /// Only until the finished units have this many solutions.
    AtLeast(u128),
    /// The board is known to have no solution, so every unit is recorded as 0.
    KnownEmpty,
}

struct UnitQueue {
    waiting: VecDeque<Range<u64>>,
    left: u64,
    /// The solutions that the goal still lacks.
    wanted: u128,
    /// Finished since the last save.
    fresh: Ledger,
    /// Whether a save has failed, which ends the run.
    is_closed: bool,
}

impl UnitQueue {
    /// Batches shrink towards the end, so that the workers finish together.
    fn draw(&mut self, batch: u64, threads: u64) -> Option<Range<u64>> {
        let gap = self.waiting.pop_front().filter(|_| !self.is_closed)?;
        let end = gap.end.min(gap.start + (self.left / (64 * threads)).clamp(1, batch));
        if end < gap.end {
            self.waiting.push_front(end..gap.end);
        }
        self.left -= end - gap.start;
        Some(gap.start..end)
    }
}

/// Counts the units at `positions` that the journal lacks, and returns the sums of them all.
pub(crate) fn run(
    units: &Units,
    positions: Range<u64>,
    journal: Option<Journal>,
    goal: Goal,
    workers: &Workers,
    control: &Control,
) -> Result<Sums, Halt> {
    let earlier = journal.as_ref().map(|journal| journal.ledger().clone()).unwrap_or_default();
    let len = positions.end - positions.start;
    control.progress.start(earlier.done(), len);
    let (waiting, left) = (earlier.gaps(positions).into(), len - earlier.done());
    let wanted = if let Goal::AtLeast(wanted) = goal { wanted } else { u128::MAX };
    let mut queue = UnitQueue { waiting, left, wanted, fresh: Ledger::default(), is_closed: false };
    if let Goal::KnownEmpty = goal {
        let zeros = |positions| Record { positions, sums: Sums::default() };
        if earlier.sums().total > 0 || !queue.waiting.drain(..).all(|gap| queue.fresh.add(zeros(gap))) {
            return Err(Error::Internal("the journal has solutions of a board that has none".into()).into());
        }
        control.progress.advance(std::mem::take(&mut queue.left));
    }
    let queue = Mutex::new(queue);

    let ledger = match journal {
        None => {
            work(units, &queue, workers, control)?;
            std::mem::take(&mut lock(&queue).fresh)
        }
        Some(mut journal) => {
            let (worked, saved) = thread::scope(|scope| {
                let (working, finished) = bounded::<()>(0);
                let (journal, queue) = (&mut journal, &queue);
                let saver = thread::Builder::new().spawn_scoped(scope, move || {
                    loop {
                        let is_last = finished.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
                        let fresh = std::mem::take(&mut lock(queue).fresh);
                        let saved = journal.append(&fresh);
                        if is_last || saved.is_err() {
                            lock(queue).is_closed = true;
                            return saved;
                        }
                    }
                })?;
                let worked = work(units, queue, workers, control);
                drop(working);
                Ok::<_, Error>((worked, saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))))
            })?;
            saved?;
            worked?;
            journal.ledger().clone()
        }
    };
    if ledger.done() != len && ledger.sums().total < wanted {
        return Err(Error::Internal(format!("{} of {len} units were counted", ledger.done())).into());
    }
    Ok(ledger.sums())
}

fn work(units: &Units, queue: &Mutex<UnitQueue>, workers: &Workers, control: &Control) -> Result<(), Halt> {
    let left = usize::try_from(lock(queue).left).unwrap_or(usize::MAX);
    if left == 0 {
        return Ok(());
    }
    let threads = if units.is_tiny { 1 } else { workers.threads().min(left) };
    crate::runtime::memory::require(units.bytes(threads))?;
    workers.race(threads, control, |_, control| {
        let mut count = units.counter(control)?;
        let mut drawn = lock(queue).draw(units.batch(), threads as u64);
        while let Some(positions) = drawn {
            let mut record = Record { positions: positions.start..positions.start, sums: Sums::default() };
            let counted = control.check().map_err(Halt::from).and_then(|()| {
                positions.into_iter().try_for_each(|position| {
                    record.sums += count(position, control)?;
                    record.positions.end += 1;
                    Ok(())
                })
            });
            control.progress.advance(record.positions.end - record.positions.start);
            let mut queue = lock(queue);
            queue.wanted = queue.wanted.saturating_sub(record.sums.total);
            if !record.positions.is_empty() && !queue.fresh.add(record) {
                return Err(Error::Internal("a unit was counted twice".into()).into());
            }
            if queue.wanted == 0 {
                return Ok(Some(()));
            }
            counted?;
            if queue.is_closed {
                return Err(Stop::Cancelled.into());
            }
            drawn = queue.draw(units.batch(), threads as u64);
        }
        Ok(None)
    })?;
    Ok(())
}
