//! How a caller stops a call and watches it: a token, a deadline and a progress gauge.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fmt, io};

use crossbeam::utils::CachePadded;

use crate::error::{Error, Result};

/// Items that a loop over a long list takes between two polls.
pub(crate) const STRETCH: usize = 1 << 16;

/// Lets one thread stop calls that run on others. Clones share one flag, which the library only reads.
#[derive(Debug, Clone, Default)]
#[expect(clippy::redundant_allocation, reason = "`relayed` gives a thread an outer count of its own")]
pub struct CancelToken(Arc<Arc<AtomicBool>>);

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every call that holds this token, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the token has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// The same token, with a reference count of its own. Threads that clone one token for every small board would
    /// take the cache line of its count from each other.
    pub(crate) fn relayed(&self) -> Self {
        Self::from(Arc::clone(&*self.0))
    }
}

/// A token that follows a flag of the caller's own, such as one that a signal handler sets.
impl From<Arc<AtomicBool>> for CancelToken {
    fn from(flag: Arc<AtomicBool>) -> Self {
        CancelToken(Arc::new(flag))
    }
}

/// Why a call gave up before it had an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stop {
    /// The caller's token was cancelled.
    Cancelled,
    /// The timeout or the deadline passed.
    TimedOut,
    /// A search that cannot prove "no solution" spent its budget of work. A timeout replaces the budget.
    OutOfBudget,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Stop::Cancelled => "cancelled",
            Stop::TimedOut => "the time ran out",
            Stop::OutOfBudget => "the search spent its budget of work",
        })
    }
}

/// A gauge that a running call updates and another thread reads. Clones share one gauge.
#[derive(Debug, Clone)]
pub struct Progress(Option<Arc<CachePadded<Gauge>>>);

#[derive(Debug)]
struct Gauge {
    done: AtomicU64,
    total: AtomicU64,
    made: Instant,
    /// The microseconds after that, from which the steps say nothing about the work.
    stale_from: AtomicU64,
}

impl Default for Progress {
    fn default() -> Self {
        let gauge = Gauge { done: 0.into(), total: 0.into(), made: Instant::now(), stale_from: u64::MAX.into() };
        Progress(Some(Arc::new(gauge.into())))
    }
}

impl Progress {
    /// For work that nobody watches. It keeps nothing, so a small board does not pay for a gauge.
    const UNWATCHED: Self = Progress(None);

    /// A gauge that shows no work yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the work that is done, from 0 to 1; `None` while the call cannot tell how much there is.
    pub fn fraction(&self) -> Option<f64> {
        let gauge = self.0.as_ref()?;
        let (done, total) = (gauge.done.load(Relaxed), gauge.total.load(Relaxed));
        let is_fresh = gauge.made.elapsed().as_micros() < gauge.stale_from.load(Relaxed).into();
        (total > 0 && is_fresh).then(|| done.min(total) as f64 / total as f64)
    }

    /// Sets the steps that are done, and that there are. A caller can show work of its own this way.
    pub fn start(&self, done: u64, total: u64) {
        if let Some(gauge) = &self.0 {
            gauge.done.store(done, Relaxed);
            gauge.total.store(total, Relaxed);
            gauge.stale_from.store(u64::MAX, Relaxed);
        }
    }

    /// For work whose steps may be very unequal: the gauge shows nothing once this `time` has passed without a call.
    pub(crate) fn expect_step_within(&self, time: Duration) {
        if let Some(gauge) = &self.0 {
            gauge.stale_from.store((gauge.made.elapsed() + time).as_micros() as u64, Relaxed);
        }
    }

    /// Adds steps to those that are done.
    pub fn advance(&self, steps: u64) {
        if let Some(gauge) = &self.0 {
            gauge.done.fetch_add(steps, Relaxed);
        }
    }
}

/// Why work ends early: an outcome or an error. One type, so that `?` carries both out of a search.
#[derive(Debug)]
pub(crate) enum Halt {
    Stop(Stop),
    Error(Error),
}

impl Halt {
    /// Splits a result into the errors, outside, and the stops, inside.
    pub(crate) fn split<T>(result: Result<T, Halt>) -> Result<Result<T, Stop>> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(Halt::Stop(stop)) => Ok(Err(stop)),
            Err(Halt::Error(error)) => Err(error),
        }
    }

    /// The result of work that had no token and no deadline.
    pub(crate) fn unlimited<T>(result: Result<T, Halt>) -> Result<T> {
        Self::split(result)?.map_err(|why| Error::internal(format!("work without limits gave up: {why}")))
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stop(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Halt::Error(error)
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Halt::Error(error.into())
    }
}

/// What a running search polls: the caller's token, the deadline, and the flag that its fellow workers raise.
#[derive(Debug, Clone, Default)]
pub(crate) struct Control {
    pub(crate) token: Option<CancelToken>,
    pub(crate) deadline: Option<Instant>,
    pub(crate) flag: Option<CancelToken>,
    pub(crate) progress: Progress,
}

impl Control {
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if [&self.token, &self.flag].into_iter().flatten().any(CancelToken::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::TimedOut)
        } else {
            Ok(())
        }
    }

    /// The same limits, for a part of the work whose progress is not the call's.
    pub(crate) fn without_progress(&self) -> Self {
        Control { progress: Progress::UNWATCHED, ..self.clone() }
    }

    /// The same limits, for a whole job that runs on one thread as a part of this one.
    pub(crate) fn for_one_thread(&self) -> Limits {
        let Control { token, deadline, flag, .. } = self.clone();
        Limits { threads: Some(1), token, deadline, flag, ..Limits::default() }
    }

    /// Checks on every 4,096th `step`: often enough for steps of up to a few microseconds.
    #[inline]
    pub(crate) fn check_at(&self, step: usize) -> Result<(), Stop> {
        if step % 4096 == 4095 { self.check() } else { Ok(()) }
    }

    /// A list of `len` items, which may take seconds to fill.
    pub(crate) fn collect<T>(&self, len: usize, mut items: impl Iterator<Item = T>) -> Result<Vec<T>, Halt> {
        let mut list = Vec::new();
        super::memory::reserve(&mut list, len)?;
        for _ in (0..len).step_by(STRETCH) {
            self.check()?;
            list.extend(items.by_ref().take(STRETCH));
        }
        Ok(list)
    }
}

/// What every job takes: its threads, when it gives up, and where it shows its progress. The default sets nothing.
///
/// ```
/// let mut limits = n_queens::Limits::default();
/// limits.threads = Some(2);
/// let solver = n_queens::Solver::new().limits(limits.clone());
/// let counter = n_queens::Counter::new().limits(limits);
/// ```
#[derive(Debug, Clone, Default)]
pub struct Limits {
    /// From 1 to 4,096. By default a call inside a rayon pool uses that pool, and any other call uses the cores that
    /// the process may use.
    pub threads: Option<usize>,
    /// A call gives up when it has run this long.
    pub timeout: Option<Duration>,
    /// A call gives up at this moment.
    pub deadline: Option<Instant>,
    /// A call gives up when this is cancelled.
    pub token: Option<CancelToken>,
    /// A call shows here how far it has come.
    pub progress: Option<Progress>,
    /// A second token, for a call on one thread that is a part of a larger one.
    pub(crate) flag: Option<CancelToken>,
}

impl Limits {
    /// Starts the clock of one call.
    pub(crate) fn start(&self) -> Control {
        let timed_out = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Control {
            token: self.token.clone(),
            deadline: timed_out.into_iter().chain(self.deadline).min(),
            flag: self.flag.clone(),
            progress: self.progress.clone().unwrap_or(Progress::UNWATCHED),
        }
    }
}

/// The setters of a builder that has a `limits` field.
macro_rules! limit_setters {
    () => {
        /// Replaces all its [`Limits`](crate::Limits).
        pub fn limits(mut self, limits: crate::Limits) -> Self {
            self.limits = limits;
            self
        }

        /// Uses this many [`threads`](crate::Limits::threads).
        pub fn threads(mut self, threads: usize) -> Self {
            self.limits.threads = Some(threads);
            self
        }

        /// Gives up when a call has run this long.
        pub fn timeout(mut self, timeout: std::time::Duration) -> Self {
            self.limits.timeout = Some(timeout);
            self
        }

        /// Gives up when `token` is cancelled.
        pub fn cancel(mut self, token: crate::CancelToken) -> Self {
            self.limits.token = Some(token);
            self
        }

        /// Shows how far a call has come on `progress`.
        pub fn progress(mut self, progress: crate::Progress) -> Self {
            self.limits.progress = Some(progress);
            self
        }
    };
}

pub(crate) use limit_setters;
