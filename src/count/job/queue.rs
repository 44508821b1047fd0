//! Hands ranges of positions to the workers, in batches and in order.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use crossbeam::utils::CachePadded;

use super::ledger::Record;
use super::units::Units;
use crate::count::method::engine::Sums;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;

/// A batch that takes less is followed by one of twice its size, so that handing it out and timing it cost nothing.
const SHORT_BATCH: Duration = Duration::from_micros(200);
/// How long the share that earlier runs have finished is shown, if this run finishes nothing.
const FIRST_BATCH: Duration = Duration::from_millis(400);

/// The units that one worker has counted in one go. After a stop they may be fewer than it drew, or none.
pub(super) struct Batch {
    pub(super) worker: usize,
    /// Which of the queue's ranges holds them.
    pub(super) range: usize,
    pub(super) record: Record,
    /// 0 unless the queue is timed.
    pub(super) processor_seconds: f64,
}

pub(super) struct Queue<'a> {
    units: &'a Units,
    ranges: &'a [Range<u64>],
    /// For each range, how many units it and the earlier ranges have together.
    ends: Vec<u64>,
    drawn: CachePadded<AtomicU64>,
    pub(super) threads: usize,
    pub(super) is_timed: bool,
}

impl<'a> Queue<'a> {
    pub(super) fn new(units: &'a Units, ranges: &'a [Range<u64>], workers: &Workers) -> Self {
        let mut len = 0u64;
        let mut end = |range: &Range<u64>| {
            len = len.saturating_add(range.end - range.start);
            len
        };
        let ends = ranges.iter().map(&mut end).collect();
        let threads = if units.is_tiny || len == 0 { 1 } else { (workers.threads() as u64).min(len) as usize };
        Queue { units, ranges, ends, drawn: CachePadded::default(), threads, is_timed: false }
    }

    pub(super) fn len(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The next batch once `drawn` units are handed out: the number of its range, and its positions. Batches shrink
    /// towards the end, so that the workers finish together (guided self-scheduling).
    fn after(&self, drawn: u64, most: u64) -> Option<(usize, Range<u64>)> {
        let range = self.ends.partition_point(|&end| end <= drawn);
        let end = self.ranges.get(range)?.end;
        let size = ((self.len() - drawn) / (64 * self.threads as u64)).clamp(1, most);
        let start = end - (self.ends[range] - drawn);
        Some((range, start..end.min(start.saturating_add(size))))
    }

    fn draw(&self, most: u64) -> Option<(usize, Range<u64>)> {
        let step = |drawn| self.after(drawn, most).map(|(_, positions)| drawn + (positions.end - positions.start));
        self.after(self.drawn.fetch_update(SeqCst, SeqCst, step).ok()?, most)
    }

    /// Counts everything, or until `take` returns false.
    pub(super) fn count(
        &self,
        workers: &Workers,
        control: &Control,
        take: impl Fn(Batch) -> bool + Sync,
    ) -> Result<(), Halt> {
        if self.len() == 0 {
            return Ok(());
        }
        memory::require(self.units.bytes(self.threads))?;
        let began = Instant::now();
        control.progress.expect_step_within(FIRST_BATCH);
        workers.race(self.threads, control, |worker, control| {
            let clock = self.is_timed.then(ThreadTime::try_now).transpose()?;
            let mut count = self.units.counter(control)?;
            let mut spent = 0.0;
            let mut most = self.units.batch();
            let mut time = began.elapsed();
            while let Some((range, positions)) = self.draw(most) {
                let mut record = Record { positions: positions.start..positions.start, sums: Sums::default() };
                let counted = control.check().map_err(Halt::from).and_then(|()| {
                    positions.into_iter().try_for_each(|position| {
                        record.sums += count(position, control)?;
                        record.positions.end += 1;
                        Ok(())
                    })
                });
                let before = std::mem::replace(&mut time, began.elapsed());
                most = if time - before < SHORT_BATCH { 2 * record.units() } else { most / 2 }.max(self.units.batch());
                control.progress.advance(record.units());
                if counted.is_ok() {
                    // If the next takes longer than all so far, those were the light ones, and no share of the work.
                    control.progress.expect_step_within(time);
                }
                let now = clock.and_then(|clock| clock.try_elapsed().ok()).map_or(spent, |time| time.as_secs_f64());
                let processor_seconds = now - std::mem::replace(&mut spent, now);
                if !take(Batch { worker, range, record, processor_seconds }) {
                    return Ok(Some(()));
                }
                counted?;
            }
            Ok(None)
        })?;
        Ok(())
    }
}
