//! The work that a scaling run repeats.

use std::ops::RangeInclusive;
use std::time::Instant;
use std::{io, thread};

use clap::ValueEnum;
use cpu_time::ProcessTime;
use n_queens::format::{Format, Writer};
use n_queens::support::WIDEST;
use n_queens::{Board, CancelToken, CountOutcome, Counter, Lister, Outcome, Shard, Solver, Strategy};

use crate::exit::{self, Exit, Result};

#[derive(Clone, Copy, PartialEq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Workload {
    /// Counting all solutions: a fixed amount of work, with little memory traffic
    Count,
    /// Solving one huge board, which the threads share, from one seed
    Solve,
    /// The default race, from a new seed in each run, so that its spread shows
    Race,
    /// Listing all solutions in order, checked and as text, which is thrown away
    List,
}

impl Workload {
    fn is_exhaustive(self) -> bool {
        matches!(self, Workload::Count | Workload::List)
    }

    pub fn sizes(self, load: Load) -> RangeInclusive<u32> {
        if self.is_exhaustive() { 1..=WIDEST } else { 4..=u32::MAX / load.threads as u32 }
    }

    /// The fewest and the most runs, if the caller does not choose.
    pub fn runs(self) -> (usize, usize) {
        if self == Workload::Race { (30, 100) } else { (5, 25) }
    }

    pub fn smallest(self) -> u32 {
        match self {
            Workload::Count => 14,
            Workload::List => 12,
            _ => 1 << 20,
        }
    }

    /// The next size, and about how many times as long it takes.
    pub fn larger(self, n: u32, load: Load) -> Option<(u32, f64)> {
        let next = match self {
            Workload::Count => (n + 1, if n < 19 { 4.0 } else { 5.5 }),
            Workload::List => (n + 1, 6.5),
            _ => (n.checked_mul(2)?, 2.0),
        };
        self.sizes(load).contains(&next.0).then_some(next)
    }
}

/// The amount of work for this many `threads` in weak scaling. Solving gets that many times the rows, and listing that
/// many lists side by side. A count is cut into `parts`, and gets one part for each thread.
#[derive(Clone, Copy, PartialEq)]
pub struct Load {
    threads: usize,
    parts: usize,
}

impl Load {
    pub const FIXED: Load = Load { threads: 1, parts: 1 };

    /// A load for each number of threads in `all`, which is in rising order. If possible, they all divide the `parts`.
    pub fn growing(all: &[usize]) -> Vec<Load> {
        let mut multiples = (1..=12).map(|times| times * all[all.len() - 1]);
        let divides = |parts: &usize| all.iter().all(|&threads| parts.is_multiple_of(threads));
        let parts = multiples.clone().find(divides).or(multiples.next_back()).unwrap_or(1);
        all.iter().map(|&threads| Load { threads, parts }).collect()
    }

    /// The number of shards of a count, of which a run counts one.
    pub fn shards(self) -> usize {
        (self.parts + self.threads / 2) / self.threads
    }

    /// The amount of work, where that for one thread is 1.
    pub fn work(self, workload: Workload) -> f64 {
        if workload == Workload::Count { self.parts as f64 / self.shards() as f64 } else { self.threads as f64 }
    }
}

#[derive(Clone, Copy)]
pub struct Time {
    pub seconds: f64,
    /// Of the whole process.
    pub processor_seconds: f64,
}

/// Runs a workload at one size, and checks each answer.
pub struct Trial {
    workload: Workload,
    load: Load,
    board: Board,
    token: CancelToken,
    total: Option<u128>,
}

impl Trial {
    /// Makes a trial and warms it up with one run `on` this many threads. Also returns the seconds of that run.
    pub fn warm(workload: Workload, n: u32, load: Load, on: usize, token: &CancelToken) -> Result<(Self, f64)> {
        let board = Board::new(if workload.is_exhaustive() { n } else { n * load.threads as u32 })?;
        let mut trial = Trial { workload, load, board, token: token.clone(), total: None };
        if workload == Workload::List {
            trial.total = Some(trial.count(on, 1)?);
        }
        trial.time(on, 0).map(|time| (trial, time.seconds))
    }

    /// Times one run, and checks its answer. A solution has already passed the checker. The first whole count also
    /// counts fundamental solutions, which checks it against the symmetries. Every later count or list must equal the
    /// first.
    pub fn time(&mut self, threads: usize, run: u64) -> Result<Time> {
        let worked = ProcessTime::try_now()?;
        let start = Instant::now();
        let now = || {
            Ok(Time { seconds: start.elapsed().as_secs_f64(), processor_seconds: worked.try_elapsed()?.as_secs_f64() })
        };
        let wrong = |what: String| Err(exit::internal(format!("a run on {threads} threads gave {what}")).into());
        let totals = match self.workload {
            Workload::Count => vec![self.count(threads, self.load.shards())?],
            Workload::List => self.lists(threads)?,
            _ => {
                let solver = match self.workload {
                    Workload::Race => Solver::new().without_fallback().seed(run),
                    _ => Solver::new().strategy(Strategy::Restarts).seed(0),
                };
                let report = solver.threads(threads).cancel(self.token.clone()).solve(&self.board)?;
                return match report.outcome {
                    Outcome::Solved(_) => now(),
                    Outcome::GaveUp(why) => Err(Exit::stopped(why, "")),
                    _ => wrong("no solution by search".into()),
                };
            }
        };
        let first = *self.total.get_or_insert(totals[0]);
        match totals.iter().find(|&&total| total != first) {
            Some(total) => wrong(format!("{total} solutions, and the first {first}")),
            None => now(),
        }
    }

    /// Counts the first of so many shards.
    fn count(&self, threads: usize, shards: usize) -> Result<u128> {
        let counter = Counter::new().threads(threads).cancel(self.token.clone());
        let counter = match shards {
            1 => counter.fundamental(self.total.is_none()),
            _ => counter.shard(Shard::new(1, shards as u64)?),
        };
        match counter.count(&self.board)?.outcome {
            CountOutcome::Counted(count) => Ok(count.total),
            CountOutcome::Subtotal(total) => Ok(total),
            CountOutcome::GaveUp(why) => Err(Exit::stopped(why, "")),
            other => Err(exit::unknown(other).into()),
        }
    }

    /// The length of each list.
    fn lists(&self, threads: usize) -> Result<Vec<u128>> {
        let lister = Lister::new().threads(threads.div_ceil(self.load.threads)).cancel(self.token.clone());
        let list = || {
            let mut solutions = lister.list(&self.board)?;
            let length = Writer::new(Format::List).write_list(io::sink(), &mut solutions, None)?;
            solutions.stopped().map_or(Ok(length.into()), |why| Err(Exit::stopped(why, "")))
        };
        thread::scope(|scope| {
            let others = (1..self.load.threads).map(|_| thread::Builder::new().spawn_scoped(scope, list));
            let others = others.collect::<io::Result<Vec<_>>>()?.into_iter();
            let others = others.map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            [list()].into_iter().chain(others).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_growing_count_has_the_same_share_for_each_thread() {
        let shards = |threads: &[usize]| Load::growing(threads).iter().map(|load| load.shards()).collect::<Vec<_>>();
        assert_eq!((shards(&[1, 2, 4]), shards(&[1, 2, 4, 6])), (vec![4, 2, 1], vec![12, 6, 3, 2]));
        let all: Vec<usize> = (1..=16).collect();
        for (load, threads) in Load::growing(&all).into_iter().zip(all) {
            assert!((load.work(Workload::Count) / threads as f64 - 1.0).abs() < 0.05);
        }
    }
}
