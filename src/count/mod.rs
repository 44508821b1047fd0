//! Counting solutions: the [`Counter`], its methods, their work units, and journals of long counts.

mod job;
mod method;
mod scheme;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::reach::{WIDEST, is_loose};
use crate::search::sweep::Sweep;
use crate::simd::{Backend, Kernel};

use job::journal::Locked;
use job::journal_format::Header;
use job::units::Units;
use job::{estimate, run};
use method::engine::Sums;
use method::plain;
use method::turns::{TurnSearch, Turns};

pub use job::estimate::Estimate;
pub use job::merge::{MergeReport, merge};
pub use job::shard::Shard;
pub use method::engine::Count;
pub use method::plain::count_plainly;
pub use scheme::{Method, Scheme};

/// The most free rows of a tight board that the join double-checks in minutes.
const MOST_TIGHT_ROWS: usize = 22;

/// Counts the solutions of `n` rows, on all cores.
///
/// ```
/// assert_eq!(n_queens::count(12)?, 14_200);
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// [`Error::Argument`] unless `n` is from 1 to 32.
pub fn count(n: u32) -> Result<u128> {
    match Counter::new().count(&Board::new(n)?)?.outcome {
        CountOutcome::Counted(count) => Ok(count.total),
        other => Err(Error::Internal(format!("a count without limits ended as {other:?}"))),
    }
}

/// How a count ended. Only [`Counted`](Self::Counted) holds a total.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum CountOutcome {
    /// The whole board was counted.
    Counted(Count),
    /// One [`Shard`] was counted: its part of all solutions.
    Subtotal(u128),
    /// The count stopped. With a checkpoint, its finished units are saved.
    GaveUp(Stop),
}

/// The outcome of [`Counter::count`], and how it came about.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CountReport {
    /// How the count ended.
    pub outcome: CountOutcome,
    /// The method that was used: never `Auto`.
    pub method: Method,
    /// The scheme that was used.
    pub scheme: Scheme,
    /// The kernel that was used: never `Auto`.
    pub kernel: Kernel,
    /// The threads that the call could use; 1 if none were set and it finished on the calling thread alone.
    pub threads: usize,
    /// The time of this call.
    pub elapsed: Duration,
}

/// Counts the solutions of a [`Board`], with a choice of method, kernel, threads, limits, checkpoint and shard.
///
/// ```
/// use n_queens::{Board, CountOutcome, Counter};
///
/// let report = Counter::new().fundamental(true).threads(2).count(&Board::new(8)?)?;
/// let CountOutcome::Counted(count) = report.outcome else { unreachable!("no limit was set") };
/// assert_eq!((count.total, count.fundamental), (92, Some(12)));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Counter {
    method: Method,
    scheme: Option<Scheme>,
    kernel: Kernel,
    fundamental: bool,
    double_check: bool,
    checkpoint: Option<PathBuf>,
    shard: Option<Shard>,
    limits: Limits,
}

impl Counter {
    /// A counter that uses the fastest method and kernel on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this method.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Cuts the count into units by this scheme, and so uses its method.
    pub fn scheme(mut self, scheme: Scheme) -> Self {
        self.scheme = Some(scheme);
        self
    }

    /// Uses this kernel.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// Also counts the classes of solutions under the board's symmetries.
    pub fn fundamental(mut self, fundamental: bool) -> Self {
        self.fundamental = fundamental;
        self
    }

    /// Counts again by the fastest other method, and fails if the two differ. Where a board is too wide or too tight
    /// for the others, a search in row order stands in. With a checkpoint, the second method keeps its journal beside
    /// the first, with `.check` added to the name.
    pub fn double_check(mut self, double_check: bool) -> Self {
        self.double_check = double_check;
        self
    }

    /// Keeps a journal of finished units in this file, and resumes the one that is there.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(path.into());
        self
    }

    /// Counts only this share. [`merge`] adds up the shards' checkpoints.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    limit_setters!();

    /// Counts the solutions of `board`.
    ///
    /// # Errors
    /// [`Error::Argument`] for a board past the limits or a kernel that the processor lacks; [`Error::Journal`];
    /// [`Error::Memory`]; [`Error::Internal`] if a double check fails.
    pub fn count(&self, board: &Board) -> Result<CountReport> {
        let (start, call) = (Instant::now(), self.call(board)?);
        let (mut scheme, checkpoint) = (self.pick(board)?, self.checkpoint.as_deref());
        let counted = call.sums(&mut scheme, |old| self.allows(old), checkpoint, TurnSearch::First).and_then(|sums| {
            if self.double_check {
                call.check_again(sums, scheme.method())?;
            }
            Ok(sums)
        });
        let symmetries = if self.fundamental { board.symmetries().len() as u32 } else { 0 };
        let outcome = match Halt::split(counted)? {
            Ok(sums) if self.shard.is_some() => CountOutcome::Subtotal(sums.total),
            Ok(sums) => CountOutcome::Counted(Count::new(sums, board.n(), symmetries)?),
            Err(why) => CountOutcome::GaveUp(why),
        };
        let (kernel, threads) = (call.backend.kernel(), call.workers.threads_so_far());
        Ok(CountReport { outcome, method: scheme.method(), scheme, kernel, threads, elapsed: start.elapsed() })
    }

    /// Samples units for some seconds, at most 45, and predicts the time and the result of one count of `board`, or of
    /// the shard. It ignores the checkpoint. A time limit shortens the sample; the inner error says why there is none.
    ///
    /// # Errors
    /// As [`count`](Self::count).
    pub fn estimate(&self, board: &Board) -> Result<Result<Estimate, Stop>> {
        let (call, scheme) = (self.call(board)?, self.pick(board)?);
        Halt::split(call.units(scheme, TurnSearch::First).and_then(|units| {
            let positions = call.shard().positions(units.len);
            estimate::estimate(&units, positions, scheme, call.backend.kernel(), &call.workers, &call.control)
        }))
    }

    /// The seconds that each unit takes on one thread, in the order in which workers draw them.
    #[cfg(feature = "bench")]
    pub(crate) fn unit_seconds(&self, board: &Board) -> Result<Result<Vec<f64>, Stop>> {
        let (call, scheme) = (self.call(board)?, self.pick(board)?);
        Halt::split(call.units(scheme, TurnSearch::First).and_then(|units| {
            memory::require(units.len.saturating_mul(8))?;
            let mut count = units.counter(&call.control)?;
            let mut seconds = vec![f64::INFINITY; units.len as usize];
            for _ in 0..2 {
                for (position, least) in (0..).zip(&mut seconds) {
                    let start = Instant::now();
                    count(position, &call.control)?;
                    *least = least.min(start.elapsed().as_secs_f64());
                }
            }
            Ok(seconds)
        }))
    }

    fn allows(&self, scheme: Scheme) -> bool {
        [Method::Auto, scheme.method()].contains(&self.method) && self.scheme.is_none_or(|named| named == scheme)
    }

    /// The scheme of a new count.
    fn pick(&self, board: &Board) -> Result<Scheme> {
        let scheme = self.scheme.or_else(|| Scheme::by_speed(board).into_iter().find(|&scheme| self.allows(scheme)));
        let scheme = scheme.ok_or_else(|| Error::Internal(format!("method {} has no scheme", self.method)))?;
        if !self.allows(scheme) {
            let (own, named) = (scheme.method(), self.method);
            return Err(Error::Argument(format!("scheme {scheme} belongs to method {own}, not {named}")));
        }
        scheme.check(board).map(|()| scheme)
    }

    fn call<'a>(&'a self, board: &'a Board) -> Result<Call<'a>> {
        if self.double_check && self.shard.is_some() {
            let message = "a shard cannot be double-checked, since each method cuts its own shards: count all shards \
                           with each method, and compare the totals";
            return Err(Error::Argument(message.into()));
        }
        memory::require(Puzzle::bytes(board))?;
        let (backend, workers) = (self.kernel.backend()?, Workers::new(self.limits.threads)?);
        Ok(Call { counter: self, board, backend, workers, control: self.limits.start() })
    }
}

/// One call of a counter.
struct Call<'a> {
    counter: &'a Counter,
    board: &'a Board,
    backend: Backend,
    workers: Workers,
    control: Control,
}

impl Call<'_> {
    fn shard(&self) -> Shard {
        self.counter.shard.unwrap_or(Shard::WHOLE)
    }

    fn units(&self, scheme: Scheme, turns: TurnSearch) -> Result<Units, Halt> {
        // Numbering the units is quick, and a finished journal should answer whatever the time.
        let untimed = Control { deadline: None, ..self.control.clone() };
        Units::new(self.board, scheme, self.backend, self.counter.fundamental.then_some(turns), &untimed)
    }

    /// Counts by `scheme`, unless the journal has this board under another scheme that is `allowed`.
    fn sums(
        &self,
        scheme: &mut Scheme,
        allowed: impl Fn(Scheme) -> bool,
        checkpoint: Option<&Path>,
        turns: TurnSearch,
    ) -> Result<Sums, Halt> {
        let locked = checkpoint.map(Locked::open).transpose()?;
        if let Some((header, _)) = locked.as_ref().and_then(|locked| locked.contents.as_ref())
            && header.is_for(self.board)
            && allowed(header.scheme)
            && header.scheme.check(self.board).is_ok()
        {
            *scheme = header.scheme;
        }
        let units = self.units(*scheme, turns)?;
        let header = || Header::new(self.board, *scheme, self.counter.fundamental, units.len, self.shard());
        let journal = locked.map(|locked| locked.resume(header())).transpose()?;
        run::run(&units, self.shard().positions(units.len), journal, &self.workers, &self.control)
    }

    /// `total`, with the second search's counts of the solutions that turns leave unchanged.
    fn with_turns(&self, total: u128) -> Result<Sums, Halt> {
        let turns = (self.counter.fundamental && total > 0).then(|| Turns::new(self.board, 1, TurnSearch::Second));
        let sums = turns.flatten().map_or(Ok(Sums::default()), |turns| turns.count(0, &self.control))?;
        Ok(Sums { total, ..sums })
    }

    fn check_again(&self, first: Sums, first_method: Method) -> Result<(), Halt> {
        let (board, control) = (self.board, &self.control);
        let free = (board.n() as usize).saturating_sub(board.queens().len());
        control.progress.start(0, 0);
        let (name, second) = if board.n() > WIDEST {
            let total = plain::count_while(board, || control.check().is_ok());
            let total = total.ok_or_else(|| control.check().err().unwrap_or(Stop::Cancelled))?;
            ("the plain counter", self.with_turns(total)?)
        } else if free > MOST_TIGHT_ROWS && !is_loose(board) {
            // The joins would visit every set of columns, however few squares are open.
            let open: Vec<u32> = board.open_rows().into_iter().map(|row| row as u32).collect();
            ("the search in row order", self.with_turns(Sweep::new(self.backend).count(&open, control)?.into())?)
        } else {
            let is_other = |scheme: Scheme| scheme.method() != first_method;
            let [fastest, next, _] = Scheme::by_speed(board);
            let mut scheme = if is_other(fastest) { fastest } else { next };
            let checkpoint = self.counter.checkpoint.as_ref().map(|path| path.with_added_extension("check"));
            let sums = self.sums(&mut scheme, is_other, checkpoint.as_deref(), TurnSearch::Second)?;
            (scheme.method().name(), sums)
        };
        if first != second {
            let show = |sums: Sums| format!("{} ({} and {} symmetric)", sums.total, sums.half_turn, sums.quarter_turn);
            let message =
                format!("the methods disagree: {first_method} counts {}, and {name} {}", show(first), show(second));
            return Err(Error::Internal(message).into());
        }
        Ok(())
    }
}
