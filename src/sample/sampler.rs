//! The iterator of samples. They are drawn in numbered batches, each from random numbers of its own, and given in
//! order. So they are the same on any number of threads.

use std::cell::Cell;
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;

use super::method::rejection::Lengths;
use super::method::{SamplingMethod, Uniformity};
use super::pilot::BATCH;
use super::streams::{Purpose, stream};
use super::tours::tour::TourRunner;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::workers::Workers;
use crate::runtime::{entropy, memory, ordered};
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;
use crate::solve::Reason;
use crate::verify::Solution;

/// The most rows of a board.
const MOST_ROWS: u32 = 10_000_000;
/// The work of checking one row of a sample.
const CHECK: f64 = 10.0;
/// The memory of a sample beside its columns, with room for the object that a binding makes of it.
const BYTES_A_SAMPLE: u64 = 256;
/// Each thread draws so many batches between two deliveries, unless that would hold more columns than this.
const BATCHES_A_THREAD: u64 = 32;
const MOST_COLUMNS_A_THREAD: u64 = 1 << 20;

/// Draws independent solutions of a [`Board`] at random, with replacement, each as likely as any other.
///
/// ```
/// use n_queens::sample::Uniformity;
/// use n_queens::{Board, Sampler};
///
/// let mut samples = Sampler::new().seed(7).sample(&Board::new(10)?.with_queen(0, 3)?, 100)?;
/// let solutions = samples.by_ref().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!((solutions.len(), samples.uniformity()), (100, Some(Uniformity::Exact)));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Sampler {
    seed: Option<u64>,
    limits: Limits,
}

impl Sampler {
    /// A sampler with a fresh seed, on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws from this seed. Within one release, the same seed gives the same samples on any number of threads.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    limit_setters!();

    /// So many samples of `board`. The work starts when the first is asked for, and a timeout runs from this call.
    ///
    /// # Errors
    /// `Argument` for a board of more than 10,000,000 rows, or a bad number of threads; `Memory`.
    pub fn sample(&self, board: &Board, count: u64) -> Result<Samples> {
        if board.n() > MOST_ROWS {
            return Err(Error::argument(format!("sampling takes up to {MOST_ROWS} rows, not {}", board.n())));
        }
        memory::require(Puzzle::bytes(board))?;
        let seed = self.seed.map_or_else(entropy::draw, Ok)?;
        Ok(Samples::new(board, seed, count, Workers::new(self.limits.threads)?, self.limits.start()))
    }
}

/// An iterator of checked samples. If it ends early, ask for the [`reason`](Self::reason), or whether it
/// [`stopped`](Self::stopped).
#[must_use]
pub struct Samples {
    board: Board,
    seed: u64,
    count: u64,
    /// It draws ahead only as far as this, of all its `count`.
    wanted: u64,
    workers: Workers,
    control: Control,
    pub(super) method: Option<SamplingMethod>,
    drawn: u64,
    lengths: Lengths,
    ready: VecDeque<Solution>,
    end: Option<End>,
}

enum End {
    NoSolution(Reason),
    Stopped(Stop),
    /// All samples are drawn, or an error has been given.
    Finished,
}

#[derive(Default)]
struct Batch {
    solutions: Vec<Solution>,
    lengths: Lengths,
}

impl Samples {
    pub(super) fn new(board: &Board, seed: u64, count: u64, workers: Workers, control: Control) -> Self {
        Samples {
            board: board.clone(),
            seed,
            count,
            wanted: count,
            workers,
            control,
            method: None,
            drawn: 0,
            lengths: Lengths::default(),
            ready: VecDeque::new(),
            end: None,
        }
    }

    /// Whether the samples are exactly or nearly uniform. It is known from the first sample on.
    pub fn uniformity(&self) -> Option<Uniformity> {
        self.method.as_ref().map(SamplingMethod::uniformity)
    }

    /// Why the iterator ended before the last sample, if it did. [`Stop::OutOfBudget`] means that the samples could not
    /// be made, or kept, nearly uniform on this board.
    pub fn stopped(&self) -> Option<Stop> {
        if let Some(End::Stopped(why)) = self.end { Some(why) } else { None }
    }

    /// Why the board has no solution, once the iterator has ended without one.
    pub fn reason(&self) -> Option<&Reason> {
        if let Some(End::NoSolution(reason)) = &self.end { Some(reason) } else { None }
    }

    /// The seed, with which the same samples can be drawn again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether `next` will return without drawing.
    pub fn is_ready(&self) -> bool {
        !self.ready.is_empty() || self.end.is_some()
    }

    /// For a caller that takes a few samples now and then: draws until so many are in hand, and hardly any more. The
    /// timeout and the token of these `limits` hold from now on. What it has drawn by a stop stays in hand, and the next
    /// call goes on from there.
    ///
    /// # Errors
    /// Those of the iterator.
    pub fn prepare(&mut self, count: usize, limits: &Limits) -> Result<()> {
        self.control = limits.start();
        self.end.take_if(|end| matches!(end, End::Stopped(Stop::Cancelled | Stop::TimedOut)));
        self.wanted = self.drawn.saturating_add(count.saturating_sub(self.in_hand()) as u64).min(self.count);
        memory::require((self.wanted - self.drawn).saturating_mul(4 * u64::from(self.board.n()) + BYTES_A_SAMPLE))?;
        while self.in_hand() < count && self.end.is_none() {
            self.end = Halt::split(self.refill())?.unwrap_or_else(|why| Some(End::Stopped(why)));
        }
        Ok(())
    }

    /// How many samples it can give without drawing.
    pub fn in_hand(&self) -> usize {
        self.ready.len()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Draws the next batches. Returns the end, if that has come.
    fn refill(&mut self) -> Result<Option<End>, Halt> {
        let Samples { ref board, ref seed, ref count, ref workers, ref control, .. } = *self;
        let method = match &mut self.method {
            _ if self.drawn == *count => return Ok(Some(End::Finished)),
            Some(method) => &*method,
            none => {
                let puzzle = Puzzle::new(board, Backend::best());
                match SamplingMethod::choose(&puzzle, *seed, workers, control)? {
                    Ok(method) => none.insert(method),
                    Err(reason) => return Ok(Some(End::NoSolution(reason))),
                }
            }
        };
        let n = u64::from(board.n());
        let size = ((BATCH / (method.work_a_sample() + CHECK * n as f64)) as u64).max(1);
        let first = self.drawn / size;
        let left = self.wanted.max(self.drawn + 1).div_ceil(size) - first;
        let threads = if left > 1 { workers.threads() as u64 } else { 1 };
        let len = left.min(threads * (MOST_COLUMNS_A_THREAD / (size * n)).clamp(1, BATCHES_A_THREAD));
        memory::require(4 * n * size * len)?;

        let fill = |runner: &mut Option<TourRunner>, number: u64, page: &mut Cell<Batch>, control: &Control| {
            let batch = page.get_mut();
            let rng = &mut stream(*seed, Purpose::Results, number);
            let one = Workers::new(Some(1))?;
            let control = control.without_progress();
            for _ in 0..size.min(count - number * size) {
                let columns = method.draw(runner, &mut batch.lengths, rng, &control)?;
                batch.solutions.push(Solution::found(board, columns, &one, &control)?);
            }
            Ok(0)
        };
        let deliver = |page: &Cell<Batch>| {
            let batch = page.take();
            self.lengths += batch.lengths;
            if !method.holds(self.lengths) {
                return Err(Stop::OutOfBudget.into());
            }
            self.drawn += batch.solutions.len() as u64;
            self.ready.extend(batch.solutions);
            control.progress.start(self.drawn, *count);
            Ok(true)
        };
        let mut numbers = first..first + len;
        ordered::pages(&mut |_| Ok(numbers.next()), fill, deliver, len as usize, workers, control)?;
        Ok(None)
    }
}

impl Iterator for Samples {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.is_ready() {
            self.end = match Halt::split(self.refill()) {
                Ok(refilled) => refilled.unwrap_or_else(|why| Some(End::Stopped(why))),
                Err(error) => {
                    self.end = Some(End::Finished);
                    self.ready.clear();
                    return Some(Err(error));
                }
            };
        }
        self.ready.pop_front().map(Ok)
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("n", &self.board.n()).field("seed", &self.seed).finish_non_exhaustive()
    }
}
