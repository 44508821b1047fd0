//! Counts a shard's units, and adds up what the workers finish: in memory, or through the journal.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crossbeam::channel::{RecvTimeoutError, bounded};
use crossbeam::queue::SegQueue;
use crossbeam::utils::CachePadded;

use super::journal_writer::Journal;
use super::late_journal::LateJournal;
use super::ledger::{Record, Tally};
use super::queue::{Batch, Queue};
use super::units::Units;
use crate::count::method::engine::Sums;
use crate::error::Error;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::{Workers, lock};

/// How often finished units go to disk. A longer time saves syncs, but a crash then loses more work.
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

/// Where finished units go.
pub(crate) enum Keeping<'a> {
    Nowhere,
    Journal(Box<Journal>),
    Late(Box<LateJournal<'a>>),
}

/// Counts the units at `positions` that the journal lacks, and returns the sums of them all.
pub(crate) fn run(
    units: &Units,
    positions: Range<u64>,
    keeping: Keeping<'_>,
    goal: Goal,
    workers: &Workers,
    control: &Control,
) -> Result<Sums, Halt> {
    let len = positions.end - positions.start;
    control.progress.start(if let Keeping::Journal(journal) = &keeping { journal.finished().units } else { 0 }, len);
    let wanted = if let Goal::AtLeast(wanted) = goal { Some(wanted) } else { None };
    let Tally { units: done, sums } = match (keeping, goal) {
        (Keeping::Journal(mut journal), Goal::KnownEmpty) => fill_with_zeros(&mut journal)?,
        (_, Goal::KnownEmpty) => Tally { units: len, ..Tally::default() },
        (Keeping::Nowhere, _) => {
            let lacking = wanted.map(Mutex::new);
            let is_lacking = |batch: Batch| {
                lacking.as_ref().map(lock).is_none_or(|mut lacking| {
                    *lacking = lacking.saturating_sub(batch.record.sums.total);
                    *lacking > 0
                })
            };
            tally(&Queue::new(units, &[positions], workers), is_lacking, workers, control)?
        }
        (Keeping::Journal(mut journal), _) => {
            let gaps = journal.gaps();
            let save = |records, seconds, is_last| journal.save(records, seconds, is_last);
            saving(Queue::new(units, &gaps, workers), save, workers, control)?;
            journal.finished()
        }
        (Keeping::Late(mut journal), _) => {
            let blocks = journal.blocks.cut(positions);
            let save = |records, seconds, is_last| {
                journal.save(records, seconds, is_last);
                Ok(())
            };
            saving(Queue::new(units, &blocks, workers), save, workers, control)?
        }
    };
    if done != len && wanted.is_none_or(|wanted| sums.total < wanted) {
        return Err(Error::internal(format!("{done} of {len} units were counted")).into());
    }
    control.progress.start(done, len);
    Ok(sums)
}

/// Counts the queue's units, while `take` returns true for each batch, and adds them up.
fn tally(
    queue: &Queue<'_>,
    take: impl Fn(Batch) -> bool + Sync,
    workers: &Workers,
    control: &Control,
) -> Result<Tally, Halt> {
    let tallies: Vec<CachePadded<Mutex<Tally>>> = (0..queue.threads).map(|_| CachePadded::default()).collect();
    queue.count(workers, control, |batch| {
        lock(&tallies[batch.worker]).add(batch.record.units(), batch.record.sums);
        take(batch)
    })?;
    let mut all = Tally::default();
    tallies.iter().map(|tally| *lock(tally)).for_each(|tally| all.add(tally.units, tally.sums));
    Ok(all)
}

fn fill_with_zeros(journal: &mut Journal) -> Result<Tally, Error> {
    if journal.finished().sums.total > 0 {
        return Err(Error::internal("the journal has solutions of a board that has none"));
    }
    let zeros = journal.gaps().into_iter().map(|positions| Record { positions, sums: Sums::default() });
    journal.save(zeros.collect(), 0.0, true).map(|()| journal.finished())
}

/// Counts the queue's units. A thread of its own has them saved, so that no worker waits for the disk.
fn saving(
    mut queue: Queue<'_>,
    mut save: impl FnMut(Vec<Record>, f64, bool) -> Result<(), Error> + Send,
    workers: &Workers,
    control: &Control,
) -> Result<Tally, Halt> {
    let finished = &SegQueue::<Batch>::new();
    queue.is_timed = true;
    thread::scope(|scope| {
        let (working, has_ended) = bounded::<()>(0);
        let saver = thread::Builder::new().spawn_scoped(scope, move || {
            loop {
                let is_last = has_ended.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
                let batches: Vec<Batch> = (0..finished.len()).filter_map(|_| finished.pop()).collect();
                let seconds = batches.iter().map(|batch| batch.processor_seconds).sum();
                let records = batches.into_iter().map(|batch| batch.record).filter(|record| record.units() > 0);
                let saved = save(records.collect(), seconds, is_last);
                if is_last || saved.is_err() {
                    return saved;
                }
            }
        })?;
        let hand_over = |batch| {
            finished.push(batch);
            !saver.is_finished()
        };
        let worked = tally(&queue, hand_over, workers, control);
        drop(working);
        saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        worked
    })
}
