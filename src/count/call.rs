//! One call of a counter. It looks for a quick reason why there is no solution, then counts, and on request counts
//! again in another way.

use super::check::{First, check};
use super::choice::{self, Way};
use super::job::estimate::{self, Estimate};
use super::job::run::Goal;
use super::job::snapshot::Journals;
use super::limit::{self, OneByOne};
use super::method::engine::Count;
use super::method::turns::TurnSearch;
use super::report::{CountOutcome, CountReport, SecondOpinion};
use super::scheme::Scheme;
use super::setup::{Call, Job};
use crate::error::{Error, Result};
use crate::runtime::control::Halt;
use crate::solve::{Reason, is_tight, refute};

/// What a count learns beside its outcome.
struct Findings {
    scheme: Scheme,
    reason: Option<Reason>,
}

impl Call<'_> {
    pub(super) fn count(&self) -> Result<CountReport> {
        // If this look is stopped, the count is stopped too, and says so.
        let is_tight = || Halt::split(is_tight(self.puzzle(), &self.control)).map(Result::unwrap_or_default);
        let way = choice::way(self.settings, self.board, is_tight)?;
        let mut findings = Findings { scheme: Scheme::Prefix1, reason: None };
        let counted = match way {
            Way::OneByOne { limit } => {
                OneByOne::new(self.board, limit, self.settings.fundamental, &self.workers, &self.control)
                    .count(|| self.puzzle().clone(), &mut findings.reason)
            }
            Way::Units(scheme) => {
                findings.scheme = scheme;
                self.by_units(&mut findings)
            }
        };
        let by_race = matches!(way, Way::OneByOne { .. });
        let checked = counted.and_then(|outcome| Ok((outcome, self.second_opinion(outcome, &findings, by_race)?)));
        let (outcome, second_opinion) = Halt::split(checked)?.unwrap_or_else(|why| (CountOutcome::GaveUp(why), None));
        Ok(CountReport {
            outcome,
            reason: findings.reason,
            by_race,
            second_opinion,
            method: findings.scheme.method(),
            scheme: findings.scheme,
            kernel: self.backend.kernel(),
            threads: self.workers.threads_so_far(),
            elapsed: self.start.elapsed(),
        })
    }

    fn by_units(&self, Findings { scheme, reason }: &mut Findings) -> Result<CountOutcome, Halt> {
        let Call { settings, board, .. } = self;
        let skipped = (!settings.skip.is_empty()).then(|| Journals::read(&settings.skip)).transpose()?;
        *reason = self.refutation()?;
        let symmetries = if settings.fundamental { board.symmetries().len() as u32 } else { 0 };
        let enough = settings.enough(board);
        let goal = if reason.is_some() { Goal::KnownEmpty } else { enough.map_or(Goal::All, Goal::AtLeast) };
        let job = Job {
            checkpoint: settings.checkpoint.as_deref(),
            skipped: skipped.as_ref(),
            turns: TurnSearch::First,
            goal,
        };
        let sums = self.sums(scheme, |old| settings.allows(old), job, &self.control)?;
        Ok(match settings.limit.zip(enough) {
            _ if settings.shard.is_some() => CountOutcome::Subtotal(sums.total),
            Some((limit, enough)) if sums.total >= enough => CountOutcome::AtLeast(limit),
            _ => limit::capped(Count::new(sums, board.n(), symmetries)?, settings.limit),
        })
    }

    fn second_opinion(
        &self,
        outcome: CountOutcome,
        findings: &Findings,
        by_race: bool,
    ) -> Result<Option<SecondOpinion>, Halt> {
        let (CountOutcome::Counted(count), true) = (outcome, self.settings.double_check) else { return Ok(None) };
        let first = match findings.reason {
            // Weights have had their own independent check.
            Some(Reason::Weights(_)) => return Ok(Some(SecondOpinion::Weights)),
            None if !by_race => First::Method(findings.scheme.method()),
            _ => First::Race,
        };
        check(self, count.sums(), first).map(Some)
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
        let units = self.units(scheme, TurnSearch::First)?;
        let positions = if is_empty { 0..0 } else { self.shard().positions(units.len) };
        estimate::estimate(&units, positions, scheme, self.backend.kernel(), &self.workers, &self.control)
    }

    #[cfg(feature = "bench")]
    pub(super) fn unit_seconds(&self) -> Result<Vec<f64>, Halt> {
        let units = self.units(choice::scheme(self.settings, self.board)?, TurnSearch::First)?;
        crate::runtime::memory::require(units.len.saturating_mul(8))?;
        let mut count = units.counter(&self.control)?;
        let mut seconds = vec![f64::INFINITY; units.len as usize];
        for _ in 0..2 {
            for (position, least) in (0..).zip(&mut seconds) {
                let start = std::time::Instant::now();
                count(position, &self.control)?;
                *least = least.min(start.elapsed().as_secs_f64());
            }
        }
        Ok(seconds)
    }
}
