//! The approximate count: a survey, an exact count if that looks quicker, and else tours until the precision is met.

use std::time::{Duration, Instant};

use super::halves::Halves;
use super::moments::Moments;
use super::pilot::{Pilot, Survey, is_spent};
use super::report::{Approximate, ApproximateReport, Approximation};
use super::streams::{Purpose, stream};
use super::tours::MOST_ROWS;
use super::tours::tour::TourRunner;
use crate::board::Board;
use crate::count::{CountOutcome, Counter};
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::workers::Workers;
use crate::runtime::{entropy, memory, ordered};
use crate::search::puzzle::Puzzle;
use crate::search::reach::is_loose;
use crate::simd::Backend;
use crate::solve::{Reason, refute};

/// With no more free rows, any board is counted within milliseconds.
const MOST_ALWAYS_COUNTED: usize = 14;
/// About the solutions that an exact count gets through in a nanosecond: on a loose board, and on any other.
const LOOSE_SPEED: f64 = 0.5;
const TIGHT_SPEED: f64 = 0.001;
/// An exact count that is tried gets at least this long, and is first tried beside a survey of this much work.
const SHORTEST_COUNT: Duration = Duration::from_millis(20);
/// A run whose tail is heavy gives up only after this many times the tours that its pilot has predicted.
const PATIENCE: f64 = 10.0;
const HEAVY_TAIL: f64 = 0.3;

/// Estimates the number of solutions of a [`Board`] of up to 20,000 rows, without bias, and with a range.
///
/// ```
/// use n_queens::sample::Approximate;
/// use n_queens::{Approximator, Board};
///
/// let report = Approximator::new().precision(0.1).approximate(&Board::new(100)?)?;
/// if let Approximate::Estimated(estimate) = report.outcome {
///     println!("{estimate}, or with 95% confidence {}", estimate.range());
/// }
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Approximator {
    precision: f64,
    seed: Option<u64>,
    limits: Limits,
    /// False only in tests, which need estimates of counts that they know.
    pub(super) may_count: bool,
}

impl Default for Approximator {
    fn default() -> Self {
        Approximator { precision: 0.01, seed: None, limits: Limits::default(), may_count: true }
    }
}

impl Approximator {
    /// An approximator with a precision of 1% and a fresh seed, on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs until one standard error is at most this share of the estimate. Half the error takes four times as long.
    pub fn precision(mut self, precision: f64) -> Self {
        self.precision = precision;
        self
    }

    /// Draws its random numbers from this seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    limit_setters!();

    /// Estimates the count of `board`. If it is stopped, it reports what it has, with a wider range.
    ///
    /// # Errors
    /// `Argument` for a board of more than 20,000 rows, or a precision that is not between 0 and 1;
    /// `Memory`.
    pub fn approximate(&self, board: &Board) -> Result<ApproximateReport> {
        self.approximate_with(board, |_| {})
    }

    /// The same, and it shows the estimate so far to `watch`, on the calling thread, up to a thousand times a second
    /// for each thread.
    ///
    /// # Errors
    /// As [`approximate`](Self::approximate).
    pub fn approximate_with(&self, board: &Board, mut watch: impl FnMut(&Approximation)) -> Result<ApproximateReport> {
        if !(self.precision > 0.0 && self.precision < 1.0) {
            return Err(Error::argument(format!("the precision must be between 0 and 1, not {}", self.precision)));
        }
        if board.n() > MOST_ROWS {
            return Err(Error::argument(format!(
                "an approximate count takes up to {MOST_ROWS} rows, not {}",
                board.n()
            )));
        }
        memory::require(Puzzle::bytes(board))?;
        let start = Instant::now();
        let mut call = Call {
            settings: self,
            board,
            seed: self.seed.map_or_else(entropy::draw, Ok)?,
            workers: Workers::new(self.limits.threads)?,
            control: self.limits.start(),
            tours: Moments::default(),
            so_far: None,
            reason: None,
        };
        let (outcome, stopped) = match Halt::split(call.run(&mut watch))? {
            Ok(outcome) => (outcome, None),
            Err(why) => (call.so_far.map_or(Approximate::GaveUp(why), Approximate::Estimated), Some(why)),
        };
        let tours = if matches!(outcome, Approximate::Exact(_)) { Moments::default() } else { call.tours };
        Ok(ApproximateReport {
            n: board.n(),
            outcome,
            stopped,
            reason: call.reason,
            samples: tours.tours,
            hits: tours.hits,
            seed: call.seed,
            threads: call.workers.threads(),
            elapsed: start.elapsed(),
        })
    }
}

struct Call<'a> {
    settings: &'a Approximator,
    board: &'a Board,
    seed: u64,
    workers: Workers,
    control: Control,
    /// Those of the survey, and later those of the estimate.
    tours: Moments,
    so_far: Option<Approximation>,
    reason: Option<Reason>,
}

impl Call<'_> {
    fn run(&mut self, watch: &mut dyn FnMut(&Approximation)) -> Result<Approximate, Halt> {
        let puzzle = Puzzle::new(self.board, Backend::best());
        if self.board.clash().is_some() || puzzle.free() <= MOST_ALWAYS_COUNTED && self.settings.may_count {
            let exact = self.count(self.control.deadline)?;
            return Ok(exact.map(Approximate::Exact)?);
        }
        self.reason = refute(&puzzle, &self.control)?;
        if self.reason.is_some() {
            return Ok(Approximate::Exact(0));
        }

        let mut survey = Survey::new(&puzzle, self.seed, &self.workers, &self.control)?;
        let mut next_count = SHORTEST_COUNT.as_nanos() as u64;
        let pilot = loop {
            survey.advance(&self.workers, &self.control)?;
            self.tours = survey.all();
            if let Some(best) = survey.best(is_tuned) {
                break survey.take(best);
            }
            // Where tours seldom reach a solution, there are often few enough to count.
            if self.tours.work >= next_count {
                next_count = 2 * self.tours.work;
                if let Some(total) = self.count_if_quick(survey.logarithm(), self.tours.work as f64)? {
                    return Ok(Approximate::Exact(total));
                }
            }
            if is_spent(&self.tours, &self.control) {
                return Err(Stop::OutOfBudget.into());
            }
        };
        let work = pilot.cost() / self.settings.precision.powi(2);
        match self.count_if_quick(pilot.logarithm(), work)? {
            Some(total) => Ok(Approximate::Exact(total)),
            None => self.estimate(&pilot, watch).map(Approximate::Estimated),
        }
    }

    fn count(&mut self, deadline: Option<Instant>) -> Result<Result<u128, Stop>> {
        let limits = Limits { deadline, timeout: None, progress: None, ..self.settings.limits.clone() };
        let report = Counter::new().limits(limits).count(self.board)?;
        self.reason = report.reason;
        match report.outcome {
            CountOutcome::Counted(count) => Ok(Ok(count.total)),
            CountOutcome::GaveUp(why) => Ok(Err(why)),
            other => Err(Error::internal(format!("a plain count ended as {other:?}"))),
        }
    }

    /// Counts exactly, if a count with about this `logarithm` should take less than so much `work`, and then does.
    fn count_if_quick(&mut self, logarithm: f64, work: f64) -> Result<Option<u128>, Halt> {
        let speed = if is_loose(self.board) { LOOSE_SPEED } else { TIGHT_SPEED };
        if !self.settings.may_count || logarithm > (speed * work).ln() {
            return Ok(None);
        }
        let now = Instant::now();
        let time = SHORTEST_COUNT + Duration::from_nanos((work / self.workers.threads() as f64) as u64);
        // Half of the time that is left stays for the estimate.
        let time = self.control.deadline.map_or(time, |deadline| time.min(deadline.saturating_duration_since(now) / 2));
        let counted = match self.count(now.checked_add(time)) {
            // The board is past the limits of an exact count.
            Err(error)
                if matches!(error.kind(), ErrorKind::TooLargeToCount | ErrorKind::Argument | ErrorKind::Memory) =>
            {
                None
            }
            counted => counted?.ok(),
        };
        Ok(counted)
    }

    fn estimate(&mut self, pilot: &Pilot, watch: &mut dyn FnMut(&Approximation)) -> Result<Approximation, Halt> {
        let Call { ref seed, ref control, ref workers, .. } = *self;
        let plan = &pilot.plan;
        let precision = self.settings.precision;
        let predicted = pilot.latest.variance() / precision.powi(2);
        let size = pilot.batch().min((predicted / 16.0) as u64).max(1);
        let fill = |runner: &mut Option<TourRunner>, batch, page: &mut Moments, control: &Control| {
            let runner = runner.get_or_insert_with(|| TourRunner::new(plan));
            *page = Moments::of_tours(size, runner, plan, stream(*seed, Purpose::Results, batch), control)?;
            Ok(0)
        };
        let mut halves = Halves::new(precision, plan.unit);
        let add = |&batch: &Moments| {
            halves.add(batch);
            self.tours = halves.all();
            self.so_far = halves.so_far();
            if let Some(so_far) = &self.so_far {
                let tours = self.tours.tours;
                control.progress.start(tours, (tours as f64 * (so_far.relative_error / precision).powi(2)) as u64 + 1);
                watch(so_far);
            }
            let is_overdue = is_spent(&self.tours, control) && self.tours.tours as f64 > PATIENCE * predicted;
            if is_overdue && self.tours.doubt() > HEAVY_TAIL {
                return Err(Stop::OutOfBudget.into());
            }
            Ok(halves.result().is_none())
        };
        let mut batches = 0..;
        ordered::pages(&mut |_| Ok(batches.next()), fill, add, usize::MAX, workers, control)?;
        halves.result().ok_or_else(|| Error::internal("the tours ended without an estimate").into())
    }
}

/// Whether a pilot's round shows the noise well enough. Less will do where tours are long, and evidently even.
fn is_tuned(round: &Moments) -> bool {
    round.tours >= 256 && round.doubt() < 0.1 || round.work > 50_000_000 && round.hits >= 8 && round.variance() < 4.0
}
