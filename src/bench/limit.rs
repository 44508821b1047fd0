//! Finds the largest board that each strategy solves within a budget of time.
//!
//! Time does not rise evenly with N, so a plain binary search would mislead. Instead, each strategy climbs a *ladder*
//! of sizes: every N from 4 to 100, and then doublings. The climb ends at three failures in a row, or two among the
//! doublings. Three bisections then narrow the gap between the largest success and the next failure. The *limit* is the
//! largest size that was solved, and the report also lists the failures below it.

use std::time::Duration;

use serde_json::json;

use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::table::{Cell, ReportFormat, Table};
use crate::names::plural;
use crate::runtime::control::{CancelToken, Halt, Progress, Stop};
use crate::runtime::workers::Workers;
use crate::{Board, Error, Outcome, Result, Solver, Strategy};

const EVERY_SIZE_TO: u32 = 100;
const BISECTIONS: usize = 3;

/// Finds how far each [`Strategy`] gets.
#[derive(Debug, Clone)]
#[must_use]
pub struct Limit {
    budget: Duration,
    strategies: Vec<Strategy>,
    threads: usize,
    seed: u64,
    token: CancelToken,
    progress: Progress,
}

/// What [`Limit`] measured.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct LimitReport {
    /// The time for each size.
    pub budget: Duration,
    /// The threads of each attempt.
    pub threads: usize,
    /// The seed of each attempt.
    pub seed: u64,
    /// Where it was measured.
    pub machine: Machine,
    /// A row for each strategy that has a finished attempt.
    pub rows: Vec<LimitRow>,
    /// Why the measurement is incomplete, if it is.
    pub stopped: Option<Stop>,
}

/// The ladder of one strategy.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct LimitRow {
    /// The strategy.
    pub strategy: Strategy,
    /// Every size that was tried, in rising order.
    pub attempts: Vec<Attempt>,
}

/// One size on a ladder.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// The size.
    pub n: u32,
    /// How it went.
    pub verdict: Verdict,
}

/// How an [`Attempt`] went.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// Solved and checked in these seconds.
    Solved(f64),
    /// Not solved within the budget.
    OutOfTime,
    /// Not started, since it needs more memory than is free.
    OutOfMemory,
}

impl Default for Limit {
    fn default() -> Self {
        use Strategy::{Belief, Construct, Dfs, Domain, Genetic, Local, Naive, Race, Restarts};
        Limit {
            budget: Duration::from_secs(2),
            strategies: vec![Naive, Dfs, Genetic, Domain, Belief, Local, Restarts, Race, Construct],
            threads: 1,
            seed: 1,
            token: CancelToken::new(),
            progress: Progress::new(),
        }
    }
}

impl Limit {
    /// Every strategy, with 2 seconds for each size, on one thread, from seed 1.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives each size this long.
    pub fn budget(self, budget: Duration) -> Self {
        Limit { budget, ..self }
    }

    /// Measures only these.
    pub fn strategies(self, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        Limit { strategies: strategies.into_iter().collect(), ..self }
    }

    /// Uses this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Limit { threads, ..self }
    }

    /// Uses this seed.
    pub fn seed(self, seed: u64) -> Self {
        Limit { seed, ..self }
    }

    cancel_and_progress_setters!();

    /// Measures.
    ///
    /// # Errors
    /// Before any measuring, `Argument` for a budget of zero or a bad number of threads.
    pub fn run(&self) -> Result<LimitReport> {
        Workers::new(Some(self.threads))?;
        if self.budget.is_zero() {
            return Err(Error::argument("the budget must be more than zero"));
        }
        let mut rows = Vec::new();
        let mut stopped = None;
        self.progress.start(0, self.strategies.len() as u64);
        for &strategy in &self.strategies {
            let mut row = LimitRow { strategy, attempts: Vec::new() };
            stopped = Halt::split(row.climb(|n| self.attempt(strategy, n)))?.err();
            rows.extend(Some(row).filter(|row| !row.attempts.is_empty()));
            if stopped.is_some() {
                break;
            }
            self.progress.advance(1);
        }
        Ok(LimitReport {
            budget: self.budget,
            threads: self.threads,
            seed: self.seed,
            machine: Machine::detect(),
            rows,
            stopped,
        })
    }

    fn attempt(&self, strategy: Strategy, n: u32) -> Result<Verdict, Halt> {
        let solver = Solver::new().strategy(strategy).without_fallback().seed(self.seed).threads(self.threads);
        match solver.timeout(self.budget).cancel(self.token.clone()).solve(&Board::new(n)?) {
            Err(error) if error.kind() == crate::ErrorKind::Memory => Ok(Verdict::OutOfMemory),
            Err(error) => Err(error.into()),
            Ok(report) => match report.outcome {
                Outcome::Solved(_) if report.elapsed <= self.budget => {
                    Ok(Verdict::Solved(report.elapsed.as_secs_f64()))
                }
                Outcome::GaveUp(Stop::Cancelled) => Err(Stop::Cancelled.into()),
                _ => Ok(Verdict::OutOfTime),
            },
        }
    }
}

impl LimitRow {
    /// The largest size that was solved, and its seconds.
    pub fn limit(&self) -> Option<(u32, f64)> {
        self.solved().next_back()
    }

    /// The sizes below the limit that were not solved.
    pub fn failed_below(&self) -> Vec<u32> {
        let limit = self.limit().map_or(0, |(n, _)| n);
        let failed = self.attempts.iter().filter(|attempt| attempt.seconds().is_none());
        failed.map(|attempt| attempt.n).filter(|&n| n < limit).collect()
    }

    fn solved(&self) -> impl DoubleEndedIterator<Item = (u32, f64)> {
        self.attempts.iter().filter_map(|attempt| Some((attempt.n, attempt.seconds()?)))
    }

    /// The smallest attempt above the limit.
    fn beyond(&self) -> Option<&Attempt> {
        let limit = self.limit().map_or(0, |(n, _)| n);
        self.attempts.iter().find(|attempt| attempt.n > limit)
    }

    fn climb(&mut self, mut attempt: impl FnMut(u32) -> Result<Verdict, Halt>) -> Result<(), Halt> {
        let doublings =
            std::iter::successors(Some(2 * EVERY_SIZE_TO), |&n| (n < u32::MAX).then(|| n.saturating_mul(2)));
        let mut failures = 0;
        for n in (4..=EVERY_SIZE_TO).chain(doublings) {
            self.attempts.push(Attempt { n, verdict: attempt(n)? });
            failures = if self.limit().is_some_and(|(limit, _)| limit == n) { 0 } else { failures + 1 };
            if failures >= if n <= EVERY_SIZE_TO { 3 } else { 2 } {
                break;
            }
        }
        for _ in 0..BISECTIONS {
            let (Some((low, _)), Some(high)) = (self.limit(), self.beyond()) else { break };
            let n = low.midpoint(high.n);
            if n > low {
                self.attempts.push(Attempt { n, verdict: attempt(n)? });
                self.attempts.sort_by_key(|attempt| attempt.n);
            }
        }
        Ok(())
    }
}

impl Attempt {
    fn seconds(&self) -> Option<f64> {
        if let Verdict::Solved(seconds) = self.verdict { Some(seconds) } else { None }
    }
}

impl LimitReport {
    fn title(&self) -> String {
        format!("The largest N solved in {:?} on {}", self.budget, plural(self.threads, "thread"))
    }

    /// The report as text.
    pub fn render(&self, format: ReportFormat) -> String {
        let cells = |row: &LimitRow| {
            let bound = match row.beyond().map(|attempt| attempt.verdict) {
                Some(Verdict::OutOfMemory) => "memory",
                Some(_) => "time",
                None if row.limit().is_some_and(|(n, _)| n == u32::MAX) => "largest board",
                None => "interruption",
            };
            let failed = row.failed_below();
            let text = failed.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
            let failed = Cell { value: failed.into(), text };
            let (n, seconds) = row.limit().unzip();
            vec![
                Cell::plain(row.strategy.name()),
                Cell::optional(n, |n| n.to_string()),
                Cell::seconds(seconds),
                Cell::plain(bound),
                failed,
            ]
        };
        let attempts = |row: &LimitRow| {
            let attempts = row.attempts.iter().map(|attempt| json!({ "n": attempt.n, "seconds": attempt.seconds() }));
            json!({ "attempts": attempts.collect::<Vec<_>>() })
        };
        let legend = format!(
            "The limit is the largest size solved, from seed {}, among every N from 4 to {EVERY_SIZE_TO}, then doublings,\nthen \
             {BISECTIONS} bisections. A climb ends at three failures in a row, or two among the doublings.",
            self.seed
        );
        Table {
            title: self.title(),
            machine: Some(&self.machine),
            settings: json!({ "budget": self.budget.as_secs_f64(), "threads": self.threads, "seed": self.seed.to_string(), "complete": self.stopped.is_none() }),
            details: self.rows.iter().map(attempts).collect(),
            columns: &["strategy", "n", "seconds", "bound_by", "failed_below"],
            rows: self.rows.iter().map(cells).collect(),
            notes: vec![legend],
            stopped: self.stopped,
        }
        .render(format)
    }

    /// An SVG of each strategy's time against N: one chart up to 100, and one for the larger sizes.
    ///
    /// # Errors
    /// `Internal` if drawing fails.
    pub fn plot(&self) -> Result<String> {
        let curve = |(colour, row): (usize, &LimitRow)| {
            Curve::new(row.strategy, colour, row.solved().map(|(n, seconds)| (f64::from(n), seconds)))
        };
        Plot::ladder(self.rows.iter().enumerate().map(curve).collect(), Some(self.budget.as_secs_f64()))
            .svg(&self.title(), &self.machine.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn climb(solves: impl Fn(u32) -> bool) -> (Option<u32>, Vec<u32>) {
        let mut row = LimitRow { strategy: Strategy::Dfs, attempts: Vec::new() };
        row.climb(|n| Ok(if solves(n) { Verdict::Solved(1.0) } else { Verdict::OutOfTime })).unwrap();
        (row.limit().map(|(n, _)| n), row.failed_below())
    }

    #[test]
    fn the_limit_is_the_largest_size_solved_with_the_failures_below_it() {
        assert_eq!(climb(|n| n < 30 || n == 31 || n == 40), (Some(31), vec![30]));
        assert_eq!(climb(|n| n <= 1250 && n != 200), (Some(1200), vec![200]));
        assert_eq!(climb(|_| true), (Some(u32::MAX), vec![]));
        assert_eq!(climb(|_| false), (None, vec![]));
    }
}
