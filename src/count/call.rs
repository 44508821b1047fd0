//! One call of a counter. It looks for a quick reason why there is no solution, then counts, and on request counts
//! again in another way.

use super::check::check;
use super::choice;
use super::job::estimate::{self, Estimate};
use super::job::run::Goal;
use super::job::snapshot::Journals;
use super::limit::OneByOne;
use super::method::engine::Count;
use super::method::turns::TurnSearch;
use super::report::{CountOutcome, CountReport, SecondOpinion, Way};
use super::scheme::Scheme;
use super::setup::{Call, Job};
use crate::error::{Error, Result};
use crate::runtime::control::Halt;
use crate::simd::Kernel;
use crate::solve::{Reason, is_tight, refute};

impl Call<'_> {
    pub(super) fn count(&self) -> Result<CountReport> {
        // If this look is stopped, the count is stopped too, and says so.
        let is_tight = || Halt::split(is_tight(self.puzzle(), &self.control)).map(Result::unwrap_or_default);
        let mut way = choice::way(self.settings, self.board, is_tight)?;
        let mut reason = None;
        let counted = match &mut way {
            Way::Race => OneByOne::new(self.board, self).count(|| self.puzzle().clone(), &mut reason),
            Way::Units(scheme) => self.by_units(scheme, &mut reason),
        };
        let checked = counted.and_then(|outcome| Ok((outcome, self.second_opinion(outcome, way, &reason)?)));
        let (outcome, second_opinion) = Halt::split(checked)?.unwrap_or_else(|why| (CountOutcome::GaveUp(why), None));
        Ok(CountReport {
            n: self.board.n(),
            outcome,
            shard: self.settings.shard,
            reason,
            second_opinion,
            damaged_lines: self.damaged_lines.take().into_iter().collect(),
            way,
            kernel: if self.gpu.get().is_some() { Kernel::Gpu } else { self.backend.kernel() },
            gpu: self.gpu.get().map(|gpu| gpu.usage()),
            threads: self.workers.threads_so_far(),
            elapsed: self.start.elapsed(),
        })
    }

    /// A journal that has begun can change the `scheme`. Sets `reason` if a quick look shows that there is no solution.
    fn by_units(&self, scheme: &mut Scheme, reason: &mut Option<Reason>) -> Result<CountOutcome, Halt> {
        let Call { settings, board, .. } = self;
        let skipped = (!settings.skip.is_empty()).then(|| Journals::read(&settings.skip)).transpose()?;
        *reason = self.refutation()?;
        let symmetries = if settings.fundamental { board.symmetries().len() as u32 } else { 0 };
        let enough = settings.enough(board);
        let goal = if reason.is_some() { Goal::KnownEmpty } else { enough.map_or(Goal::All, Goal::AtLeast) };
        let job = Job {
            checkpoint: settings.checkpoint.as_deref(),
            late_checkpoint: settings.late_checkpoint.clone().filter(|_| settings.limit.is_none()),
            skipped: skipped.as_ref(),
            turns: TurnSearch::First,
            goal,
        };
        let sums = self.sums(scheme, |old| settings.allows(old), job, &self.control)?;
        if settings.shard.is_some() {
            return Ok(CountOutcome::Subtotal(sums.total));
        }
        // A count that has stopped at enough solutions need not divide into whole classes.
        let is_enough = enough.is_some_and(|enough| sums.total >= enough);
        let count = Count::new(sums, board.n(), if is_enough { 0 } else { symmetries })?;
        let reached = settings.limit.filter(|&limit| count.fundamental.unwrap_or(count.total) >= limit);
        Ok(reached.map_or(CountOutcome::Counted(count), CountOutcome::AtLeast))
    }

    fn second_opinion(
        &self,
        outcome: CountOutcome,
        way: Way,
        reason: &Option<Reason>,
    ) -> Result<Option<SecondOpinion>, Halt> {
        let (CountOutcome::Counted(count), true) = (outcome, self.settings.double_check) else { return Ok(None) };
        match reason {
            // Weights have had their own independent check.
            Some(Reason::Weights(_)) => Ok(Some(SecondOpinion::Weights)),
            // Any other quick refutation has come from the race, whichever way then recorded the zeros.
            Some(_) => check(self, count.sums(), Way::Race).map(Some),
            None => check(self, count.sums(), way).map(Some),
        }
    }

    /// A stop is left for the count to meet, since a finished journal should answer whatever the time.
    fn refutation(&self) -> Result<Option<Reason>> {
        Halt::split(refute(self.puzzle(), &self.control)).map(Result::unwrap_or_default)
    }

    pub(super) fn estimate(&self) -> Result<Estimate, Halt> {
        if self.settings.limit.is_some() {
            return Err(Error::argument("a count with a limit has no estimate").into());
        }
        let scheme = choice::scheme(self.settings, self.board)?;
        let is_empty = self.refutation()?.is_some();
        let mut units = self.units(scheme, TurnSearch::First)?;
        self.use_gpu(&mut units, scheme, 0)?;
        let positions = if is_empty { 0..0 } else { self.shard().positions(units.len) };
        estimate::estimate(&units, positions, scheme, self.puzzle(), &self.workers, &self.control)
    }
}
