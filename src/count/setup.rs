//! What the steps of one call share: the board, the workers, the limits, and the way to count by units.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::job::journal_format::Header;
use super::job::journal_writer::Locked;
use super::job::run::{self, Goal};
use super::job::shard::Shard;
use super::job::snapshot::Journals;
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
}

/// One count by units. A call with a double check has two.
pub(super) struct Job<'a> {
    pub(super) checkpoint: Option<&'a Path>,
    /// Other journals, whose units it leaves out.
    pub(super) skipped: Option<&'a Journals>,
    pub(super) turns: TurnSearch,
    pub(super) goal: Goal,
}

impl<'a> Call<'a> {
    pub(super) fn new(settings: &'a Settings, board: &'a Board, limits: &Limits) -> Result<Self> {
        settings.check()?;
        memory::require(Puzzle::bytes(board))?;
        let backend = settings.kernel.backend()?;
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

    /// Counts by `scheme`, unless the job's journals have this board under another scheme that is `allowed`.
    pub(super) fn sums(
        &self,
        scheme: &mut Scheme,
        allowed: impl Fn(Scheme) -> bool,
        job: Job<'_>,
        control: &Control,
    ) -> Result<Sums, Halt> {
        let locked = job.checkpoint.map(Locked::open).transpose()?;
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
        let units = self.units(*scheme, job.turns)?;
        let resume = |locked: Locked| {
            let header = Header::new(self.board, *scheme, self.settings.fundamental, units.len, self.shard());
            if let Some(journals) = job.skipped {
                journals.expect_job(&header)?;
                // Journals that conflict must not add to a total.
                journals.compare()?;
            }
            locked.resume(header, self.board, self.backend.kernel(), job.skipped)
        };
        let journal = locked.map(resume).transpose()?;
        run::run(&units, self.shard().positions(units.len), journal, job.goal, &self.workers, control)
    }
}
