//! What the steps of one call share: the board, the workers, the limits, and the way to count by units.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::choice;
use super::job::blocks::Blocks;
use super::job::journal_format::Header;
use super::job::journal_writer::Locked;
use super::job::late_journal::{LateCheckpoint, LateJournal};
use super::job::run::{self, Goal, Keeping};
use super::job::shard::Shard;
use super::job::snapshot::Journals;
use super::job::supervisor::Supervisor;
use super::job::units::Units;
use super::method::engine::Sums;
use super::method::turns::TurnSearch;
use super::scheme::Scheme;
use super::settings::Settings;
use crate::board::Board;
use crate::error::Result;
use crate::runtime::control::{Control, Halt, Limits};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;

/// No count of so many rows takes long, and the shortest would notice the preparations for a journal.
const ALWAYS_QUICK: u32 = 16;

pub(super) struct Call<'a> {
    pub(super) settings: &'a Settings,
    pub(super) board: &'a Board,
    pub(super) backend: Backend,
    /// Made on demand, since that takes longer than counting a tiny board.
    puzzle: OnceCell<Arc<Puzzle>>,
    pub(super) workers: Workers,
    pub(super) control: Control,
    pub(super) start: Instant,
    /// The damaged lines of each journal that has any.
    pub(super) damaged_lines: RefCell<BTreeMap<PathBuf, u64>>,
    pub(super) gpu: OnceCell<Arc<Supervisor>>,
}

/// One count by units. A call with a double check has two.
pub(super) struct Job<'a> {
    pub(super) checkpoint: Option<&'a Path>,
    /// For a job without that.
    pub(super) late_checkpoint: Option<LateCheckpoint>,
    /// Other journals, whose units it leaves out.
    pub(super) skipped: Option<&'a Journals>,
    pub(super) turns: TurnSearch,
    pub(super) goal: Goal,
}

impl<'a> Call<'a> {
    pub(super) fn new(settings: &'a Settings, board: &'a Board, limits: &Limits) -> Result<Self> {
        settings.check()?;
        memory::require(Puzzle::bytes(board))?;
        let backend = settings.kernel.backend_of_count()?;
        let workers = Workers::new(limits.threads)?;
        Ok(Call {
            settings,
            board,
            backend,
            puzzle: OnceCell::new(),
            workers,
            start: Instant::now(),
            control: limits.start(),
            damaged_lines: RefCell::default(),
            gpu: OnceCell::new(),
        })
    }

    pub(super) fn puzzle(&self) -> &Arc<Puzzle> {
        self.puzzle.get_or_init(|| Puzzle::new(self.board, self.backend))
    }

    pub(super) fn shard(&self) -> Shard {
        self.settings.shard.unwrap_or(Shard::WHOLE)
    }

    pub(super) fn units(&self, scheme: Scheme, turns: TurnSearch) -> Result<Units, Halt> {
        // Numbering the units is quick, and a finished journal should answer whatever the time.
        let untimed = Control { deadline: None, ..self.control.clone() };
        Units::new(self.puzzle(), scheme, self.settings.fundamental.then_some(turns), &untimed)
    }

    /// Hands the `units` to a GPU, if that is wished for. So many of the shard's are `done` already.
    pub(super) fn use_gpu(&self, units: &mut Units, scheme: Scheme, done: u64) -> Result<()> {
        let positions = self.shard().positions(units.len);
        let left = (positions.end - positions.start).saturating_sub(done) as f64 / units.len as f64;
        let wish =
            choice::gpu(self.settings, self.board, scheme, || left / self.workers.within_cores().threads() as f64);
        units.use_gpu(self.board, wish, positions, &self.workers, &self.control)?;
        units.gpu.iter().for_each(|gpu| drop(self.gpu.set(gpu.clone())));
        Ok(())
    }

    /// Counts by `scheme`, unless the job's journals have this board under another scheme that is `allowed`.
    pub(super) fn sums(
        &self,
        scheme: &mut Scheme,
        allowed: impl Fn(Scheme) -> bool,
        job: Job<'_>,
        control: &Control,
    ) -> Result<Sums, Halt> {
        // A new file is made only once nothing can refuse the job any more.
        let locked = job.checkpoint.filter(|path| path.exists()).map(Locked::open).transpose()?;
        let own = locked.as_ref().and_then(|locked| locked.contents.as_ref());
        let damaged = job.checkpoint.zip(own.map(|own| own.damaged_lines).filter(|&lines| lines > 0));
        let damaged = job.skipped.into_iter().flat_map(Journals::damaged_lines).chain(damaged);
        self.damaged_lines.borrow_mut().extend(damaged.map(|(path, lines)| (path.into(), lines)));
        if let Some(header) = own.map(|own| &own.header).or(job.skipped.map(|journals| &journals.job))
            && header.is_for(self.board)
            && allowed(header.scheme)
            && header.scheme.check(self.board).is_ok()
        {
            *scheme = header.scheme;
        }
        let mut units = self.units(*scheme, job.turns)?;
        let (board, scheme, shard, kernel) = (self.board, *scheme, self.shard(), self.backend.kernel());
        let fundamental = self.settings.fundamental;
        let len = units.len;
        let header = || Header::new(board, scheme, fundamental, len, shard);
        if let Some(journals) = job.skipped {
            journals.expect_job(&header())?;
            // Journals that conflict must not add to a total.
            journals.compare()?;
        }
        self.use_gpu(&mut units, scheme, own.map_or(0, |own| own.ledger.done()))?;
        let resume = |locked: Locked| locked.resume(header(), board, (kernel, units.gpu.clone()), job.skipped);
        let open = |path: &Path| resume(Locked::open(path)?);
        let keeping = match (job.checkpoint, job.late_checkpoint) {
            (Some(path), _) => Keeping::Journal(locked.map_or_else(|| open(path), resume)?.into()),
            (None, Some(late)) if board.n() > ALWAYS_QUICK => {
                Keeping::Late(LateJournal::new(late, self.start, Blocks::new(shard, units.len), &open).into())
            }
            (None, _) => Keeping::Nowhere,
        };
        run::run(&units, shard.positions(units.len), keeping, job.goal, &self.workers, control)
    }
}
