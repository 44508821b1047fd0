//! Counts a random sample of the journals' records again.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index;
use serde::Serialize;

use super::journal_format::damaged;
use super::ledger::{Record, Tally, covered};
use super::queue::Queue;
use super::snapshot::Journals;
use super::units::{GpuWish, Units, check_for_gpu};
use crate::board::Board;
use crate::count::method::turns::TurnSearch;
use crate::count::scheme::Scheme;
use crate::error::{Error, ErrorKind, Result};
use crate::json::{as_count, as_name, as_seconds};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::workers::{Workers, lock};
use crate::runtime::{entropy, memory};
use crate::search::puzzle::Puzzle;
use crate::simd::{Backend, Kernel};
use crate::solve::refute;

const DEFAULT_SAMPLE: usize = 10;

/// Counts records of [`Journals`] again, to catch one that a faulty machine has written with a right checksum.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Auditor {
    sample: Option<usize>,
    seed: Option<u64>,
    kernel: Kernel,
    gpu: Option<usize>,
    board: Option<Board>,
    limits: Limits,
}

/// What [`Auditor::audit`] found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct AuditReport {
    /// The size of the board.
    pub n: u32,
    /// The scheme of the count.
    pub scheme: Scheme,
    /// The records that there are to draw from.
    pub records: usize,
    /// Those that were counted again to their end.
    pub audited: usize,
    /// Those among them that came out differently.
    pub wrong: Vec<WrongRecord>,
    /// The units of the whole count.
    #[serde(serialize_with = "as_count")]
    pub units: u64,
    /// The units of the records that agree.
    #[serde(serialize_with = "as_count")]
    pub confirmed: u64,
    /// Their share of all units.
    pub fraction: f64,
    /// The lines of the journals that have a wrong checksum.
    pub damaged_lines: u64,
    /// The seed of the draw.
    #[serde(serialize_with = "as_count")]
    pub seed: u64,
    /// The kernel of the recount: never `Auto`.
    pub kernel: Kernel,
    /// Whether the journals say that this kernel has counted some of their units too.
    pub same_kernel: bool,
    /// Whether every drawn record was counted.
    pub complete: bool,
    /// What stopped the audit, if it is not complete.
    #[serde(skip)]
    pub stopped: Option<Stop>,
    /// The time of this call.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub elapsed: Duration,
}

/// A record whose recount differs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrongRecord {
    /// Its journal.
    #[serde(rename = "journal", serialize_with = "as_name")]
    pub path: PathBuf,
    /// The position of its first unit, which is the first number of its line.
    #[serde(serialize_with = "as_count")]
    pub start: u64,
    /// The position after its last unit.
    #[serde(serialize_with = "as_count")]
    pub end: u64,
    /// Its sums: all solutions, and those that a half turn and a quarter turn leave unchanged.
    pub recorded: [u128; 3],
    /// The sums of the recount.
    pub counted: [u128; 3],
}

impl Auditor {
    /// An auditor of ten records, on all cores, with the kernel that the journals have used least.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws this many records, or all if there are no more.
    pub fn sample(self, records: usize) -> Self {
        Auditor { sample: Some(records), ..self }
    }

    /// Seeds the draw. Without a seed, each call draws one and reports it.
    pub fn seed(self, seed: u64) -> Self {
        Auditor { seed: Some(seed), ..self }
    }

    /// Counts with this kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Auditor { kernel, ..self }
    }

    /// Counts with [`Kernel::Gpu`], on the device with this number.
    pub fn gpu(self, number: usize) -> Self {
        Auditor { kernel: Kernel::Gpu, gpu: Some(number), ..self }
    }

    /// Gives the board, for journals that have only a hash of its given queens and blocked squares.
    pub fn board(self, board: Board) -> Self {
        Auditor { board: Some(board), ..self }
    }

    limit_setters!();

    /// Draws records of `journals`, and counts them again. A record that is wrong is a finding, not an error.
    ///
    /// # Errors
    /// If the board is unknown or not theirs; `Argument` for a sample of 0; otherwise as
    /// [`Counter::count`](crate::Counter::count).
    pub fn audit(&self, journals: &Journals) -> Result<AuditReport> {
        let start = Instant::now();
        let control = self.limits.start();
        let workers = Workers::new(self.limits.threads)?;
        if self.sample == Some(0) {
            return Err(Error::argument("an audit needs a sample of at least 1 record"));
        }
        let Some(board) = self.board.clone().or_else(|| journals.board()) else {
            let message = "this journal does not hold its given queens and blocked squares";
            return Err(journals.blame(Error::new(ErrorKind::JournalWithoutBoard, message)));
        };
        journals.expect_board(&board)?;
        journals.job.scheme.check(&board)?;
        memory::require(Puzzle::bytes(&board))?;
        let (kernel, same_kernel) = self.pick_kernel(journals);
        let backend = kernel.backend_of_count()?;
        let gpu = match kernel {
            Kernel::Gpu => check_for_gpu(&board, journals.job.scheme).map(|()| GpuWish::Always(self.gpu))?,
            _ => GpuWish::Never,
        };

        let all = distinct_records(journals);
        let seed = self.seed.map_or_else(entropy::draw, Ok)?;
        let size = self.sample.unwrap_or(DEFAULT_SAMPLE).min(all.len());
        let places = index::sample(&mut Xoshiro256PlusPlus::seed_from_u64(seed), all.len(), size);
        let drawn: Vec<(&Record, &Path)> = places.into_iter().map(|at| all[at]).collect();
        let ranges: Vec<Range<u64>> = drawn.iter().map(|(record, _)| record.positions.clone()).collect();
        let tallies: Vec<Mutex<Tally>> = drawn.iter().map(|_| Mutex::default()).collect();
        let stopped =
            Halt::split(recount(journals, &board, (backend, gpu), &ranges, &tallies, &workers, &control))?.err();

        let mut right = Vec::new();
        let mut wrong = Vec::new();
        for ((record, path), Tally { units, sums }) in drawn.into_iter().zip(tallies.iter().map(|tally| *lock(tally))) {
            let Range { start, end } = record.positions;
            let recorded = record.sums.each();
            let counted = sums.each();
            match (units == record.units(), recorded == counted) {
                (true, true) => right.push(start..end),
                (true, false) => wrong.push(WrongRecord { path: path.into(), start, end, recorded, counted }),
                (false, _) => {}
            }
        }
        wrong.sort_by_key(|record| record.start);
        let audited = right.len() + wrong.len();
        let confirmed = covered(right);
        Ok(AuditReport {
            n: board.n(),
            scheme: journals.job.scheme,
            records: all.len(),
            audited,
            wrong,
            units: journals.job.units,
            confirmed,
            fraction: confirmed as f64 / journals.job.units as f64,
            damaged_lines: journals.all_damaged_lines(),
            complete: stopped.is_none(),
            seed,
            kernel,
            same_kernel,
            stopped,
            elapsed: start.elapsed(),
        })
    }

    /// The kernel for the recount, and whether the journals say that the count used it too. Unless one was asked for,
    /// it is that of the processor which has counted the fewest units, and of several such the fastest.
    fn pick_kernel(&self, journals: &Journals) -> (Kernel, bool) {
        let (work, unattributed) = journals.work();
        let noted = |kernel: Kernel| {
            work.iter().filter(|work| work.kernel == kernel.name()).map(|work| u128::from(work.units)).sum::<u128>()
        };
        // Where a journal does not say, the fastest kernel is the likeliest.
        let used =
            |&kernel: &Kernel| noted(kernel) + u128::from(unattributed) * u128::from(kernel == Kernel::fastest());
        let usable = Kernel::ALL.iter().copied().filter(|&kernel| kernel != Kernel::Auto && kernel.is_available());
        let kernel = usable.min_by_key(used).filter(|_| self.kernel == Kernel::Auto).unwrap_or(self.kernel);
        (kernel, noted(kernel) > 0)
    }
}

/// Every record once, with its journal. They are sorted, so that a seed draws the same ones in any order of the files.
fn distinct_records(journals: &Journals) -> Vec<(&Record, &Path)> {
    let entries = journals.entries.iter();
    let mut all: Vec<_> =
        entries.flat_map(|entry| entry.ledger.records().iter().map(|record| (record, entry.path.as_path()))).collect();
    all.sort_by_key(|(record, _)| (record.positions.start, record.positions.end, record.sums.each()));
    all.dedup_by_key(|(record, _)| *record);
    all
}

/// Adds to the tally of each range its units and their sums, as they are counted.
fn recount(
    journals: &Journals,
    board: &Board,
    (backend, gpu): (Backend, GpuWish),
    ranges: &[Range<u64>],
    tallies: &[Mutex<Tally>],
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    let job = &journals.job;
    let puzzle = Puzzle::new(board, backend);
    let mut units = Units::new(&puzzle, job.scheme, (job.symmetries > 0).then_some(TurnSearch::First), control)?;
    if units.len != job.units {
        return Err(journals.blame(damaged("first line does not fit its board")).into());
    }
    // If the board has a quick refutation, the count recorded zeros without searching. A search might never end.
    if refute(&puzzle, control)?.is_some() {
        ranges.iter().zip(tallies).for_each(|(range, tally)| lock(tally).units = range.end - range.start);
        return Ok(());
    }
    units.use_gpu(board, gpu, ranges.first().cloned().unwrap_or_default(), workers, control)?;
    let queue = Queue::new(&units, ranges, workers);
    control.progress.start(0, queue.len());
    queue.count(workers, control, |batch| {
        lock(&tallies[batch.range]).add(batch.record.units(), batch.record.sums);
        true
    })
}
