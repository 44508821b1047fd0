//! Gives units to a GPU, and does not trust it: cheap cards have no error correction, and drivers have faults.
//!
//! The first units are counted on both the GPU and the processor before anything is recorded. From then on, the threads
//! that are not needed to keep the GPU busy recount the units that they draw. Those lie all over the count, in an order
//! that has nothing to do with their kind, so they are a random share. A unit is recorded only after its recount.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::count::method::engine::{Accelerator, Engine, Sums, UnitCounter};
use crate::error::{Error, ErrorKind};
use crate::json::as_count;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::{Workers, lock};

/// So many threads keep a GPU busy. Where there are hardly more, this share of their time goes to recounts all the same.
const FEEDERS: usize = 4;
const LEAST_RECOUNTING: f64 = 0.125;
/// The trial goes on in rounds of so many units, until it has taken this long or has had so many rounds.
const TRIAL_UNITS: usize = 8;
const TRIAL_TIME: Duration = Duration::from_secs(2);
const TRIAL_ROUNDS: usize = 16;

/// What a GPU has done in a call.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GpuUse {
    /// The device's own name for itself.
    pub device: String,
    /// The units that it counted. The processor counts those that are too small or too large for it.
    #[serde(skip)]
    pub units: u64,
    /// Those of them that the processor has confirmed.
    #[serde(serialize_with = "as_count")]
    pub recounted: u64,
    /// Why the count went on without it, if it did.
    #[serde(skip)]
    pub failure: Option<String>,
}

pub(crate) struct Supervisor {
    gpu: Box<dyn Accelerator>,
    /// Whether the count can go on without it.
    is_optional: bool,
    failure: OnceLock<String>,
    /// How many threads may recount, on average.
    spare_threads: f64,
    start: Instant,
    recounts: Mutex<Recounts>,
    counted: AtomicU64,
}

#[derive(Default)]
struct Recounts {
    running: usize,
    time: Duration,
    confirmed: u64,
}

impl Supervisor {
    pub(crate) fn new(gpu: Box<dyn Accelerator>, is_optional: bool, threads: usize) -> Self {
        let spare_threads = (threads.saturating_sub(FEEDERS) as f64).max(LEAST_RECOUNTING * threads as f64);
        let (failure, recounts, counted) = Default::default();
        Supervisor { gpu, is_optional, failure, spare_threads, start: Instant::now(), recounts, counted }
    }

    /// Counts the first of these `units` on both, and tells whether to use the GPU. An optional one has to be faster
    /// than all threads together.
    pub(crate) fn trial(
        &self,
        engine: &dyn Engine,
        mut units: impl Iterator<Item = u64>,
        workers: &Workers,
        control: &Control,
    ) -> Result<bool, Halt> {
        let start = Instant::now();
        let mut on_gpu = Duration::ZERO;
        let on_processor = Mutex::new(Duration::ZERO);
        for _ in (0..TRIAL_ROUNDS).take_while(|_| start.elapsed() < TRIAL_TIME) {
            let round: Vec<u64> = units.by_ref().take(TRIAL_UNITS).collect();
            workers.share(round.iter(), control, |&unit, control| {
                let Some(total) = self.gpu.count(unit, control)? else { return Ok(()) };
                let mut processor = engine.counter(control)?;
                let began = Instant::now();
                self.confirm(unit, total, &mut processor, control)?;
                *lock(&on_processor) += began.elapsed();
                Ok(())
            })?;
            // Only now has the GPU compiled its code for such units, and learned how much memory they take.
            if self.is_optional {
                let began = Instant::now();
                workers.share(round.iter(), control, |&unit, control| self.gpu.count(unit, control).map(drop))?;
                on_gpu += began.elapsed();
            }
        }
        Ok(!self.is_optional || on_gpu * (workers.within_cores().threads() as u32) < *lock(&on_processor))
    }

    /// The sums of a unit, from the GPU if it can count that, and else from the `processor`.
    pub(crate) fn count(&self, unit: u64, processor: &mut UnitCounter<'_>, control: &Control) -> Result<Sums, Halt> {
        let counted = match self.failure.get().map_or_else(|| self.gpu.count(unit, control), |_| Ok(None)) {
            Err(Halt::Error(error)) if self.is_optional && error.kind() == ErrorKind::Gpu => {
                self.failure.get_or_init(|| error.to_string());
                None
            }
            counted => counted?,
        };
        let Some(total) = counted else { return processor(unit, control) };
        if self.begins_recount() {
            let began = Instant::now();
            let confirmed = self.confirm(unit, total, processor, control);
            let mut recounts = lock(&self.recounts);
            recounts.running -= 1;
            recounts.time += began.elapsed();
            confirmed?;
            recounts.confirmed += 1;
        }
        self.counted.fetch_add(1, Relaxed);
        Ok(Sums { total, ..Sums::default() })
    }

    fn begins_recount(&self) -> bool {
        let mut recounts = lock(&self.recounts);
        let is_spare = (recounts.running as f64) < self.spare_threads
            && recounts.time <= self.start.elapsed().mul_f64(self.spare_threads);
        recounts.running += usize::from(is_spare);
        is_spare
    }

    fn confirm(&self, unit: u64, total: u128, processor: &mut UnitCounter<'_>, control: &Control) -> Result<(), Halt> {
        let right = processor(unit, control)?.total;
        if total == right {
            return Ok(());
        }
        let message = format!(
            "the GPU {} counts {total} for unit {unit}, and the processor {right}. Do not trust any of the {} units that \
             it has counted in this run, or any of its earlier ones",
            self.name(),
            self.counted()
        );
        Err(Error::new(ErrorKind::Internal, message).into())
    }

    pub(crate) fn name(&self) -> &str {
        self.gpu.name()
    }

    /// The units that the GPU has counted so far.
    pub(crate) fn counted(&self) -> u64 {
        self.counted.load(Relaxed)
    }

    pub(crate) fn usage(&self) -> GpuUse {
        let recounted = lock(&self.recounts).confirmed;
        GpuUse { device: self.name().into(), units: self.counted(), recounted, failure: self.failure.get().cloned() }
    }
}
