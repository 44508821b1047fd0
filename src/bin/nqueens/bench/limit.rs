//! Finds the largest board that each strategy solves within a budget of time.
//!
//! Time does not rise evenly with N, so a plain binary search would mislead. Instead, each strategy climbs a *ladder*
//! of sizes: every N from 4 to 100, and then doublings. The climb ends at three failures in a row, or two among the
//! doublings. Three bisections then narrow the gap between the largest success and the next failure. The *limit* is the
//! largest size that was solved, and the report also lists the failures below it.

use std::collections::BTreeMap;
use std::time::Duration;

use clap::Args;
use n_queens::support::{parse_whole, plural};
use n_queens::{Board, ErrorKind, Kernel, Outcome, Solver, Stop, Strategy};
use serde_json::json;

use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::report::{End, Report, ReportOptions, is_complete};
use super::table::{Cell, Table};
use crate::exit::{Exit, Result};
use crate::options::{self, Remarks, one_of};
use crate::signals::Signals;
use crate::watch::Watch;

const EVERY_SIZE_TO: u32 = 100;
const BISECTIONS: usize = 3;

#[derive(Args)]
pub struct Limit {
    /// The time for each size
    #[arg(long, value_name = "DURATION", default_value = "500ms", value_parser = options::duration, allow_negative_numbers = true)]
    budget: Duration,
    /// A strategy to measure. Repeatable
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(Strategy::ALL, Strategy::name), ignore_case = true)]
    #[arg(default_value = "naive,dfs,genetic,domain,belief,local,restarts,race,construct")]
    strategy: Vec<Strategy>,
    /// Threads for each attempt
    #[arg(long, value_name = "T", default_value = "1", value_parser = options::threads)]
    threads: usize,
    /// The seed of each attempt
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, default_value = "1")]
    seed: u64,
    #[command(flatten)]
    report: ReportOptions,
    #[command(flatten)]
    end: End,
}

/// The attempts of one strategy, by their size.
#[derive(Default)]
struct Ladder(BTreeMap<u32, Attempt>);

#[derive(Clone, Copy)]
enum Attempt {
    /// Solved and checked in these seconds.
    Solved(f64),
    OutOfTime,
    OutOfMemory,
}

impl Limit {
    pub fn run(self, signals: Signals, remarks: Remarks) -> Result {
        if self.budget.is_zero() {
            return Err(Exit::refused("the budget must be more than zero"));
        }
        self.report.publish(signals, self.end.timeout, remarks, |watch| {
            let mut ladders: Vec<_> = self.strategy.iter().map(|&strategy| (strategy, Ladder::default())).collect();
            let is_complete = is_complete(self.measure(&mut ladders, watch))?;
            ladders.retain(|(_, ladder)| !ladder.0.is_empty());
            Ok(self.report(&ladders, is_complete))
        })
    }

    fn measure(&self, ladders: &mut [(Strategy, Ladder)], watch: &Watch) -> Result {
        watch.progress.start(0, ladders.len() as u64);
        for (strategy, ladder) in ladders {
            let solver = Solver::new().strategy(*strategy).without_fallback().seed(self.seed).threads(self.threads);
            let solver = solver.timeout(self.budget).cancel(watch.token.clone());
            ladder.climb(|n| self.attempt(&solver, n))?;
            watch.progress.advance(1);
        }
        Ok(())
    }

    fn attempt(&self, solver: &Solver, n: u32) -> Result<Attempt> {
        let report = match solver.solve(&Board::new(n)?) {
            Err(error) if error.kind() == ErrorKind::Memory => return Ok(Attempt::OutOfMemory),
            report => report?,
        };
        match report.outcome {
            Outcome::Solved(_) if report.elapsed <= self.budget => Ok(Attempt::Solved(report.elapsed.as_secs_f64())),
            Outcome::GaveUp(why @ Stop::Cancelled) => Err(Exit::stopped(why, "")),
            _ => Ok(Attempt::OutOfTime),
        }
    }

    fn report(&self, ladders: &[(Strategy, Ladder)], is_complete: bool) -> Report {
        let Limit { budget, threads, seed, .. } = self;
        let attempts = |ladder: &Ladder| {
            let attempts = ladder.0.iter().map(|(n, attempt)| json!({ "n": n, "seconds": attempt.seconds() }));
            json!({ "attempts": attempts.collect::<Vec<_>>() })
        };
        let legend = format!(
            "The limit is the largest size solved, from seed {seed}, among every N from 4 to {EVERY_SIZE_TO}, then doublings,\n\
             then {BISECTIONS} bisections. A climb ends at three failures in a row, or two among the doublings."
        );
        let curve = |(colour, (strategy, ladder)): (usize, &(Strategy, Ladder))| {
            let points = ladder.solved().map(|(n, seconds)| (f64::from(n), seconds));
            // On an empty board the race takes the time of `restarts`, whose line would be hidden below a solid one.
            Curve { dashes: usize::from(*strategy == Strategy::Race), ..Curve::new(strategy, colour, points) }
        };
        let machine = Machine::detect(Kernel::fastest());
        Report {
            plot: Plot::ladder(ladders.iter().enumerate().map(curve).collect(), Some(budget.as_secs_f64())),
            subtitle: machine.to_string(),
            warnings: Vec::new(),
            table: Table {
                title: format!("The largest N solved in {budget:?} on {}", plural(*threads, "thread")),
                machine: Some(machine),
                settings: json!({ "budget": budget.as_secs_f64(), "threads": threads, "seed": seed.to_string() }),
                rows_name: "rows",
                details: ladders.iter().map(|(_, ladder)| attempts(ladder)).collect(),
                columns: vec!["strategy", "n", "seconds", "bound_by", "failed_below"],
                rows: ladders.iter().map(|(strategy, ladder)| ladder.cells(*strategy)).collect(),
                notes: vec![legend],
                doubts: None,
                is_complete,
            },
        }
    }
}

impl Attempt {
    fn seconds(self) -> Option<f64> {
        if let Attempt::Solved(seconds) = self { Some(seconds) } else { None }
    }
}

impl Ladder {
    fn solved(&self) -> impl DoubleEndedIterator<Item = (u32, f64)> {
        self.0.iter().filter_map(|(&n, attempt)| Some((n, attempt.seconds()?)))
    }

    /// The largest size that was solved, or 0.
    fn limit(&self) -> u32 {
        self.solved().next_back().map_or(0, |(n, _)| n)
    }

    fn failed_below(&self) -> Vec<u32> {
        self.0.range(..self.limit()).filter(|(_, attempt)| attempt.seconds().is_none()).map(|(&n, _)| n).collect()
    }

    /// The smallest attempt above the limit.
    fn beyond(&self) -> Option<(&u32, &Attempt)> {
        self.0.range(self.limit().checked_add(1)?..).next()
    }

    fn climb(&mut self, mut attempt: impl FnMut(u32) -> Result<Attempt>) -> Result {
        let doublings =
            std::iter::successors(Some(2 * EVERY_SIZE_TO), |&n| (n < u32::MAX).then(|| n.saturating_mul(2)));
        let mut failures = 0;
        for n in (4..=EVERY_SIZE_TO).chain(doublings) {
            self.0.insert(n, attempt(n)?);
            failures = if self.limit() == n { 0 } else { failures + 1 };
            if failures >= if n <= EVERY_SIZE_TO { 3 } else { 2 } {
                break;
            }
        }
        for _ in 0..BISECTIONS {
            let (low @ 1.., Some((&high, _))) = (self.limit(), self.beyond()) else { break };
            let n = low.midpoint(high);
            if n > low {
                self.0.insert(n, attempt(n)?);
            }
        }
        Ok(())
    }

    fn cells(&self, strategy: Strategy) -> Vec<Cell> {
        let bound = match self.beyond() {
            Some((_, Attempt::OutOfMemory)) => "memory",
            Some(_) => "time",
            None if self.limit() == u32::MAX => "largest board",
            None => "interruption",
        };
        let failed = self.failed_below();
        let text = failed.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        let (n, seconds) = self.solved().next_back().unzip();
        vec![
            Cell::plain(strategy.name()),
            Cell::optional(n, |n| n.to_string()),
            Cell::measured(seconds),
            Cell::plain(bound),
            Cell { value: failed.into(), text },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn climb(solves: impl Fn(u32) -> bool) -> (u32, Vec<u32>) {
        let mut ladder = Ladder::default();
        ladder.climb(|n| Ok(if solves(n) { Attempt::Solved(1.0) } else { Attempt::OutOfTime })).unwrap();
        (ladder.limit(), ladder.failed_below())
    }

    #[test]
    fn the_limit_is_the_largest_size_solved_with_the_failures_below_it() {
        assert_eq!(climb(|n| n < 30 || n == 31 || n == 40), (31, vec![30]));
        assert_eq!(climb(|n| n <= 1250 && n != 200), (1200, vec![200]));
        assert_eq!(climb(|_| true), (u32::MAX, vec![]));
        assert_eq!(climb(|_| false), (0, vec![]));
    }
}
