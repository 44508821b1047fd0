//! Counting solutions.
//!
//! The [`Counter`] is the way in. A `call` makes its `choice` of a method by a `forecast`, and may `check` the result.
//!
//! A `method` cuts a count into numbered *units*, each of which one thread counts alone.
//! `job` hands the units to threads, adds up their sums, and keeps the journals from which a long count resumes.

mod call;
mod check;
mod choice;
mod forecast;
mod job;
mod limit;
mod method;
mod products;
mod report;
pub(crate) mod rival;
mod scheme;
mod settings;
mod setup;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use crate::board::Board;
use crate::each::{Each, IntoBoard};
use crate::error::{Error, Result};
use crate::runtime::control::{Halt, Limits, limit_setters};
use crate::simd::Kernel;

use settings::Settings;
use setup::Call;

pub(crate) use forecast::predict;
pub use job::audit::{AuditReport, Auditor, WrongRecord};
pub use job::estimate::{Estimate, Prediction};
pub use job::late_journal::LateCheckpoint;
pub use job::merge::MergeReport;
pub use job::notes::Work;
pub use job::sample::student_t;
pub use job::shard::Shard;
pub use job::snapshot::Journals;
pub use job::status::{ShardState, ShardStatus, Status};
pub use job::supervisor::GpuUse;
pub use method::engine::{Count, GpuDevice};
pub use method::plain::count_plainly;
pub use report::{CountOutcome, CountReport, SecondOpinion, Way};
pub use scheme::{Method, Scheme};

/// Counts the solutions of `n` rows, on all cores.
///
/// ```
/// assert_eq!(n_queens::count(12)?, 14_200);
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// Unless `n` is from 1 to 32.
pub fn count(n: u32) -> Result<u128> {
    Halt::unlimited(Counter::new().count(&Board::new(n)?)?.outcome.total())
}

/// The GPU with this number, or else the one that a count would take.
///
/// # Errors
/// `Gpu` if there is none that suits.
pub fn find_gpu(number: Option<usize>) -> Result<GpuDevice> {
    method::colours::gpu::find(number)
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
    settings: Settings,
    limits: Limits,
}

impl Counter {
    /// A counter that uses the fastest method and kernel on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this method.
    pub fn method(mut self, method: Method) -> Self {
        self.settings.method = method;
        self
    }

    /// Cuts the count into units by this scheme, and so uses its method.
    pub fn scheme(mut self, scheme: Scheme) -> Self {
        self.settings.scheme = Some(scheme);
        self
    }

    /// Uses this kernel.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.settings.kernel = kernel;
        self
    }

    /// Uses [`Kernel::Gpu`] on the device with this number, from 0. The error for a wrong number lists the devices.
    pub fn gpu(mut self, number: usize) -> Self {
        self.settings.gpu = Some(number);
        self.kernel(Kernel::Gpu)
    }

    /// Also counts the classes of solutions under the board's symmetries.
    pub fn fundamental(mut self, fundamental: bool) -> Self {
        self.settings.fundamental = fundamental;
        self
    }

    /// Counts again by the fastest other method, and fails if the two differ. [`SecondOpinion`] says what confirms a
    /// board that no other method can finish. With a checkpoint, the second method keeps its journal beside the first,
    /// with `.check` added to the name.
    pub fn double_check(mut self, double_check: bool) -> Self {
        self.settings.double_check = double_check;
        self
    }

    /// Keeps a journal of finished units in this file, and resumes the one that is there.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.checkpoint = Some(path.into());
        self
    }

    /// For the command: begins a journal once a count without a checkpoint has turned out to be long.
    #[doc(hidden)]
    pub fn late_checkpoint(mut self, late: LateCheckpoint) -> Self {
        self.settings.late_checkpoint = Some(late);
        self
    }

    /// Leaves out the units that this journal of the same job has finished, or the journals in this folder. It can be
    /// called many times, and needs a checkpoint, which gets only the other units. The outcome includes the skipped
    /// sums, and [`Journals::merge`] needs those journals too.
    ///
    /// Sums cannot be divided. So a record that crosses the edge of the shard, or partly overlaps another, is not
    /// skipped.
    pub fn skip(mut self, journal: impl Into<PathBuf>) -> Self {
        self.settings.skip.push(journal.into());
        self
    }

    /// Counts only this share. [`Journals::merge`] adds up the shards' checkpoints.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.settings.shard = Some(shard);
        self
    }

    /// Stops once it has found this many solutions, or classes of them. A small limit is met by the searches of
    /// [`Solver`](crate::Solver), on a board of any size: a limit of 2 tells whether a puzzle has exactly one solution.
    ///
    /// It cannot go with a checkpoint, a shard, a double check or an estimate.
    pub fn limit(mut self, limit: u128) -> Self {
        self.settings.limit = Some(limit);
        self
    }

    limit_setters!();

    /// Counts the solutions of `board`.
    ///
    /// # Errors
    /// `Argument` for a board past the limits or a kernel that the processor lacks; a journal that cannot be used;
    /// `Memory`; `Gpu`; `Internal` if a double check fails, or a GPU counts wrongly.
    pub fn count(&self, board: &Board) -> Result<CountReport> {
        self.call(board)?.count()
    }

    /// Counts each of `boards`, and gives the reports in their order. See [`Each`]. With a [`limit`](Self::limit) of 2,
    /// this tells which of a set of puzzles have exactly one solution.
    ///
    /// # Errors
    /// `Argument` for a checkpoint or a shard, and for settings that no board could be counted with. What goes
    /// wrong with a board is that board's item.
    pub fn count_each<I>(&self, boards: I) -> Result<Each<I::IntoIter, Result<CountReport>>>
    where
        I: IntoIterator<Item: IntoBoard>,
    {
        self.count_each_with(boards, |counted| counted.map(|(_, report)| report))
    }

    /// The same, but each board and its report go through `finish`, on the thread that counted it.
    ///
    /// # Errors
    /// As [`count_each`](Self::count_each).
    pub fn count_each_with<I, R>(
        &self,
        boards: I,
        finish: impl Fn(Result<(Board, CountReport)>) -> R + Send + Sync + 'static,
    ) -> Result<Each<I::IntoIter, R>>
    where
        I: IntoIterator<Item: IntoBoard>,
        R: Send + 'static,
    {
        if self.settings.checkpoint.is_some() || self.settings.shard.is_some() {
            return Err(Error::argument("a checkpoint or a shard belongs to the count of one board"));
        }
        if self.settings.kernel == Kernel::Gpu {
            return Err(Error::argument("a GPU counts one board in a call, and not many"));
        }
        self.settings.check()?;
        // That keeps `Auto` from a GPU too.
        let settings = Settings { kernel: self.settings.kernel.backend()?.kernel(), ..self.settings.clone() };
        Each::new(boards.into_iter(), &self.limits, finish, move |limits| {
            let counter = Counter { limits, settings: settings.clone() };
            move |board, _| counter.count(board)
        })
    }

    /// Predicts the time and the result of counting `board`, or the shard, from a sample that takes at most 45 seconds.
    /// It ignores the checkpoint, and a time limit shortens the sample.
    ///
    /// # Errors
    /// As [`count`](Self::count).
    pub fn estimate(&self, board: &Board) -> Result<Prediction> {
        Ok(Halt::split(self.call(board)?.estimate())?.map_or_else(Prediction::GaveUp, Prediction::Estimated))
    }

    fn call<'a>(&'a self, board: &'a Board) -> Result<Call<'a>> {
        Call::new(&self.settings, board, &self.limits)
    }
}
