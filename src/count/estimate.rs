//! Predicts the time of a count from its first units, which are a fair sample of all.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Method;
use super::scheme::Units;
use crate::control::{Control, Halt, Stop};
use crate::simd::Kernel;
use crate::workers::{Workers, lock};

/// The first units also fill tables that all later ones share, so they are not part of the sample.
const WARM_UP: Duration = Duration::from_millis(700);
/// Sampling lasts this long, and longer, up to the second figure, while its standard error is above the third.
const SHORTEST: Duration = Duration::from_secs(3);
const LONGEST: Duration = Duration::from_secs(30);
const PRECISION: f64 = 0.05;
/// Units that are still running then are cut off, and count for as long as they have run.
const CUT_OFF: Duration = Duration::from_secs(45);
/// What the range allows, on top of the sampling error, for a machine whose speed drifts.
const DRIFT: f64 = 0.1;

/// A prediction of what a count takes on this machine. See [`Counter::estimate`](super::Counter::estimate).
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Estimate {
    /// The predicted time, in seconds.
    pub seconds: f64,
    /// The lower end of its range: two standard errors, and a tenth for the machine.
    pub seconds_low: f64,
    /// The upper end.
    pub seconds_high: f64,
    /// An upper estimate of the memory.
    pub bytes: u64,
    /// Whether a sampled unit was too long to finish, so that the count may take far longer than predicted.
    pub is_lower_bound: bool,
    /// The method that the count would use.
    pub method: Method,
    /// The kernel that the count would use.
    pub kernel: Kernel,
    /// The threads that the prediction is for.
    pub threads: usize,
}

/// Seconds that batches of units took.
#[derive(Default)]
struct Sample {
    batches: f64,
    sum: f64,
    squares: f64,
    was_cut_off: bool,
}

impl Sample {
    fn add(&mut self, seconds: f64) {
        (self.batches, self.sum, self.squares) =
            (self.batches + 1.0, self.sum + seconds, self.squares + seconds * seconds);
    }

    /// The standard error of the mean, as a share of it.
    fn error(&self) -> f64 {
        if self.batches < 8.0 {
            1.0
        } else {
            (self.squares / (self.sum * self.sum) - 1.0 / self.batches).max(0.0).sqrt()
        }
    }
}

pub(super) fn estimate(
    units: &Units,
    positions: Range<u64>,
    method: Method,
    kernel: Kernel,
    workers: &Workers,
    control: &Control,
) -> Result<Estimate, Halt> {
    let (threads, batch, start) = (workers.threads(), units.batch(), Instant::now());
    let (bytes, next, sample) = (units.bytes(threads), AtomicU64::new(positions.start), Mutex::new(Sample::default()));
    crate::memory::require(bytes)?;
    // Within a caller's time limit, the sampling shrinks to fit.
    let cut_off = control.deadline.map_or(CUT_OFF, |deadline| deadline.saturating_duration_since(start).min(CUT_OFF));
    let [warm_up, shortest, longest] =
        [(WARM_UP, 5), (SHORTEST, 2), (LONGEST, 1)].map(|(time, parts)| time.min(cut_off * 2 / 3 / parts));
    workers.race(threads, &Control { deadline: Some(start + cut_off), ..control.clone() }, |_, control| {
        let mut count = units.counter(control)?;
        loop {
            let began = start.elapsed();
            if began > longest || began > shortest && lock(&sample).error() < PRECISION {
                return Ok(None::<()>);
            }
            control.check()?;
            let first = next.fetch_add(batch, Relaxed);
            if first >= positions.end {
                return Ok(None);
            }
            let counted =
                (first..positions.end.min(first + batch)).try_for_each(|position| count(position, control).map(drop));
            let (ended, mut sample) = (start.elapsed(), lock(&sample));
            if ended > warm_up {
                sample.add((ended - began).as_secs_f64());
            }
            match counted {
                Err(Halt::Stop(Stop::TimedOut)) => break sample.was_cut_off = true,
                counted => counted?,
            }
        }
        Ok(None)
    })?;
    let (sample, left) = (lock(&sample), positions.end.saturating_sub(next.load(Relaxed)));
    let rest = left as f64 / batch as f64 * sample.sum / sample.batches.max(1.0) / threads as f64;
    let seconds = start.elapsed().as_secs_f64() + rest;
    let spread = 1.0 + DRIFT + 2.0 * sample.error() * rest / seconds;
    let is_lower_bound = sample.was_cut_off;
    Ok(Estimate {
        seconds,
        seconds_low: seconds / spread,
        seconds_high: seconds * spread,
        bytes,
        is_lower_bound,
        method,
        kernel,
        threads,
    })
}
