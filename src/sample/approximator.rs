//! The approximate count: a survey, and then tours until the precision is met. An exact count races both.

use std::time::Instant;

use super::halves::Halves;
use super::moments::Moments;
use super::pilot::{Pilot, Survey, is_spent};
use super::report::{Approximate, ApproximateReport, Approximation};
use super::streams::{Purpose, stream};
use super::tours::MOST_ROWS;
use super::tours::tour::TourRunner;
use crate::board::Board;
use crate::count::Counter;
use crate::count::rival::Rival;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::workers::Workers;
use crate::runtime::{entropy, memory, ordered};
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;
use crate::solve::{Reason, refute};

/// With no more free rows, any board is counted within milliseconds.
const MOST_ALWAYS_COUNTED: usize = 14;
/// The exact count may have so many times the work that tours have had, and this much more. Tours then go on until
/// they have had about twice as much. So the call takes at most about 2.5 times as long as the quicker of the two.
const LEAD: f64 = 1.5;
const HEAD_START: f64 = 5e6;
/// A run whose tail is heavy gives up only after this many times the tours that its pilot has predicted.
const PATIENCE: f64 = 10.0;
const HEAVY_TAIL: f64 = 0.3;
/// An estimate takes one thread for every so many batches that it is predicted to need.
const BATCHES_A_THREAD: u64 = 4;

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
            rival: None,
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
    rival: Option<Rival>,
}

impl Call<'_> {
    fn run(&mut self, watch: &mut dyn FnMut(&Approximation)) -> Result<Approximate, Halt> {
        let puzzle = Puzzle::new(self.board, Backend::best());
        if self.board.clash().is_some() || puzzle.free() <= MOST_ALWAYS_COUNTED && self.settings.may_count {
            return self.count().map(Approximate::Exact);
        }
        self.reason = refute(&puzzle, &self.control)?;
        if self.reason.is_some() {
            return Ok(Approximate::Exact(0));
        }

        self.rival = self.settings.may_count.then(|| Rival::new(&puzzle));
        let mut survey = Survey::new(&puzzle, self.seed, &self.workers, &self.control)?;
        loop {
            survey.advance(&self.workers, &self.control)?;
            self.tours = survey.all();
            if let Some(best) = survey.best(is_tuned) {
                return self.estimate(&survey.take(best), watch);
            }
            if let Some(total) = self.race(survey.logarithm(), self.tours.work, 0.0)? {
                return Ok(Approximate::Exact(total));
            }
            if survey.is_hopeless(&self.control) {
                return Err(Stop::OutOfBudget.into());
            }
        }
    }

    fn count(&mut self) -> Result<u128, Halt> {
        let limits = Limits { deadline: self.control.deadline, progress: None, ..self.settings.limits.clone() };
        let report = Counter::new().limits(limits).count(self.board)?;
        self.reason = report.reason;
        report.outcome.total()
    }

    /// Gives the exact count its turn, if the count has about this `logarithm`. Tours have had so much `work`, and are
    /// known to need so much more `to_come`.
    fn race(&mut self, logarithm: f64, work: u64, to_come: f64) -> Result<Option<u128>, Halt> {
        let Some(rival) = &mut self.rival else { return Ok(None) };
        // Without a forecast, an early turn could use up a timeout before there is any estimate.
        let budget = HEAD_START + LEAD * work as f64 + if rival.has_forecast() { to_come } else { 0.0 };
        if budget < rival.least_budget(logarithm) {
            return Ok(None);
        }
        let control = self.control.without_progress();
        let total = match rival.advance(budget as u64, &self.settings.limits, &self.workers, &control) {
            // Tours may still have their result.
            Err(Halt::Error(error)) if error.kind() == ErrorKind::Memory => {
                self.rival = None;
                None
            }
            total => total?,
        };
        self.reason = (total == Some(0)).then_some(Reason::Exhausted);
        Ok(total)
    }

    fn estimate(&mut self, pilot: &Pilot, watch: &mut dyn FnMut(&Approximation)) -> Result<Approximate, Halt> {
        let survey_work = self.tours.work;
        let mut halves = Halves::new(self.settings.precision, pilot.plan.unit);
        let mut to_come = pilot.cost() / self.settings.precision.powi(2);
        loop {
            let work = survey_work + halves.all().work;
            if let Some(total) = self.race(pilot.logarithm(), work, std::mem::take(&mut to_come))? {
                return Ok(Approximate::Exact(total));
            }
            let least = self.rival.as_ref().map_or(f64::INFINITY, |rival| rival.least_budget(pilot.logarithm()));
            let next_turn = ((least / LEAD) as u64).max(2 * work);
            self.add_tours(pilot, &mut halves, next_turn - survey_work, watch)?;
            if let Some(estimate) = halves.result() {
                return Ok(Approximate::Estimated(estimate));
            }
        }
    }

    /// Goes on until the `halves` have their result, or so much `work`.
    fn add_tours(
        &mut self,
        pilot: &Pilot,
        halves: &mut Halves,
        work: u64,
        watch: &mut dyn FnMut(&Approximation),
    ) -> Result<(), Halt> {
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
        let mut batches = halves.all().tours / size..;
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
            Ok(halves.result().is_none() && self.tours.work < work)
        };
        // Threads make batches ahead, which a short estimate would not use.
        let most = 1 + (predicted as u64 / size / BATCHES_A_THREAD) as usize;
        ordered::pages(&mut |_| Ok(batches.next()), fill, add, most, workers, control)
    }
}

/// Whether a pilot's round shows the noise well enough. Less will do where tours are long, and evidently even.
fn is_tuned(round: &Moments) -> bool {
    round.tours >= 256 && round.doubt() < 0.1 || round.work > 50_000_000 && round.hits >= 8 && round.variance() < 4.0
}
