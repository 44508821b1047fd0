//! Predicts the time and the result of a count from its first units, which are a fair sample of all.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use serde::Serialize;

use super::sample::Sample;
use super::units::Units;
use crate::count::scheme::{Method, Scheme};
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::workers::{Workers, lock};
use crate::search::puzzle::Puzzle;
use crate::simd::Kernel;

/// The first units also fill tables that all later ones share, so their time is not part of the sample.
const WARM_UP: Duration = Duration::from_millis(700);
/// Sampling lasts at least this long.
const SHORTEST: Duration = Duration::from_secs(3);
/// It goes on until the time and the total are both known to within this factor, but starts no batch after `LONGEST`.
const PRECISION: f64 = 1.1;
const LONGEST: Duration = Duration::from_secs(30);
/// A unit that is still running after this long is stopped, and enters the sample with the time that it has taken.
const CUT_OFF: Duration = Duration::from_secs(45);
/// The range of the time is widened by this factor, beyond the sampling error, since a machine's speed drifts.
const DRIFT: f64 = 1.1;
/// With fewer finished batches there is no estimate.
const FEWEST: f64 = 3.0;

/// How [`Counter::estimate`](crate::Counter::estimate) ended.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub enum Prediction {
    /// The sample was large enough.
    Estimated(Estimate),
    /// The sampling stopped before that.
    GaveUp(Stop),
}

/// A prediction of what a count takes on this machine, and of its result.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Estimate {
    /// The size of the board.
    pub n: u32,
    /// The predicted time, in seconds.
    pub seconds: f64,
    /// The lower end of its 95% range, widened by a tenth since a machine's speed drifts.
    pub seconds_low: f64,
    /// The upper end.
    pub seconds_high: f64,
    /// The predicted processor time of all threads together, in seconds. It does not depend on how many they are.
    pub processor_seconds: f64,
    /// The predicted number of all solutions, or a shard's part of it.
    pub total_estimate: f64,
    /// The lower end of its 95% range. Where the sample was the whole count, the range is that one number.
    pub total_low: f64,
    /// The upper end. It is infinite where fewer than two sampled batches of units had a solution.
    pub total_high: f64,
    /// An upper estimate of the memory.
    pub bytes: u64,
    /// How much of that each thread takes. The threads share the rest.
    #[serde(skip)]
    pub bytes_per_thread: u64,
    /// Whether a sampled unit was too long to finish, so that the count may take far longer than predicted.
    #[serde(rename = "lower_bound")]
    pub is_lower_bound: bool,
    /// The method that the count would use.
    pub method: Method,
    /// The scheme that the count would use.
    pub scheme: Scheme,
    /// The kernel that the count would use.
    pub kernel: Kernel,
    /// The threads that the prediction is for.
    pub threads: usize,
}

impl Estimate {
    /// The fewest shards that each end within `time_limit` on so many cores like this machine's, with a tenth of the
    /// time to spare, even at the upper end of the range. With a GPU, each shard gets one like it, and the cores do not
    /// matter.
    pub fn shards(&self, time_limit: Duration, cores: usize) -> u64 {
        let margin = Some(self.seconds_high / self.seconds).filter(|margin| margin.is_finite()).unwrap_or(DRIFT);
        ((margin * self.seconds_on(cores) / (0.9 * time_limit.as_secs_f64())).ceil() as u64).max(1)
    }

    /// The predicted seconds on so many cores like this machine's, or on its GPU if the count would use that.
    pub fn seconds_on(&self, cores: usize) -> f64 {
        if self.kernel == Kernel::Gpu { self.seconds } else { self.processor_seconds / cores as f64 }
    }

    /// An upper estimate of the memory on another number of threads.
    pub fn bytes_on(&self, threads: usize) -> u64 {
        let shared = self.bytes - self.bytes_per_thread * self.threads as u64;
        shared.saturating_add(self.bytes_per_thread.saturating_mul(threads as u64))
    }
}

/// What has been measured so far. Units are sampled in batches.
#[derive(Default)]
struct Samples {
    /// The solutions of each finished batch.
    totals: Sample,
    /// The units in those batches.
    units: u64,
    /// The time of each batch that ended after the warm-up.
    seconds: Sample,
    processor_seconds: Sample,
    /// The processor time of all the sampling.
    spent: f64,
    was_cut_off: bool,
}

pub(crate) fn estimate(
    units: &Units,
    positions: Range<u64>,
    scheme: Scheme,
    puzzle: &Puzzle,
    workers: &Workers,
    control: &Control,
) -> Result<Estimate, Halt> {
    let threads = workers.threads();
    let batch = units.batch();
    let start = Instant::now();
    // More threads than cores would only take turns, and finish fewer units in the time.
    let workers = workers.within_cores();
    let samplers = workers.threads();
    crate::runtime::memory::require(units.bytes(samplers))?;
    // Within a caller's time limit, the sampling shrinks to fit.
    let cut_off = control.deadline.map_or(CUT_OFF, |deadline| deadline.saturating_duration_since(start).min(CUT_OFF));
    let sampling = cut_off * 2 / 3;
    let warm_up = WARM_UP.min(sampling / 5);
    let shortest = SHORTEST.min(sampling / 2);
    let longest = LONGEST.min(sampling);
    let next = AtomicU64::new(positions.start);
    let samples = Mutex::new(Samples::default());
    workers.race(samplers, &Control { deadline: Some(start + cut_off), ..control.clone() }, |_, control| {
        let mut count = units.counter(control)?;
        loop {
            let began = start.elapsed();
            let clock = ThreadTime::try_now()?;
            if began > longest || began > shortest && lock(&samples).are_precise() {
                return Ok(None::<()>);
            }
            let first = next.fetch_add(batch, Relaxed);
            let drawn = first..positions.end.min(first + batch);
            if drawn.is_empty() {
                return Ok(None);
            }
            let counted = control.check().map_err(Halt::from).and_then(|()| {
                drawn.clone().map(|position| Ok(count(position, control)?.total)).sum::<Result<u128, Halt>>()
            });
            let ended = start.elapsed();
            let spent = clock.try_elapsed()?.as_secs_f64();
            let mut samples = lock(&samples);
            samples.spent += spent;
            if ended > warm_up {
                samples.seconds.add((ended - began).as_secs_f64());
                samples.processor_seconds.add(spent);
            }
            match counted {
                Err(Halt::Stop(Stop::TimedOut)) => break samples.was_cut_off = true,
                counted => samples.totals.add(counted? as f64),
            }
            samples.units += drawn.end - drawn.start;
        }
        Ok(None)
    })?;

    let samples = lock(&samples);
    let batches_left = (positions.end - positions.start - samples.units) as f64 / batch as f64;
    if batches_left > 0.0 && (samples.totals.len() < FEWEST || samples.seconds.len() < FEWEST) {
        return Err(Stop::TimedOut.into());
    }
    let [seconds, seconds_low, seconds_high] =
        samples.seconds.predict(batches_left / samplers as f64).map(|rest| start.elapsed().as_secs_f64() + rest);
    let [total_estimate, total_low, total_high] =
        samples.totals.predict(batches_left).map(|rest| samples.totals.sum() + rest);
    Ok(Estimate {
        n: puzzle.n(),
        seconds,
        seconds_low: seconds_low / DRIFT,
        seconds_high: seconds_high * DRIFT,
        processor_seconds: samples.spent + samples.processor_seconds.predict(batches_left)[0],
        total_estimate,
        total_low,
        total_high,
        bytes: units.bytes(threads),
        bytes_per_thread: units.bytes(1) - units.bytes(0),
        is_lower_bound: samples.was_cut_off,
        method: scheme.method(),
        scheme,
        kernel: units.kernel(puzzle.backend),
        threads,
    })
}

impl Samples {
    fn are_precise(&self) -> bool {
        self.seconds.margin().max(self.totals.margin()) < PRECISION
    }
}
