//! Repeats a measurement in rounds, and judges whether it can be trusted.
//!
//! A round has one run of each *series*, such as each number of threads. So if the machine's speed drifts, it slows them
//! all alike.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use n_queens::Progress;

use super::runner::Run;
use super::statistics::quantile;
use crate::exit::Result;

/// The rounds that may be added to a measurement in doubt. Each takes the place of the oldest.
const REPEATS: usize = 2;
/// A valid result has no larger spread.
const MOST_SPREAD: f64 = 0.1;
/// The threads of a valid result had a processor for at least this share of their time.
const LEAST_GIVEN: f64 = 0.97;

/// How much to measure.
pub struct Plan {
    pub series: usize,
    /// There are as many of these rounds as fit in the `time`.
    pub rounds: RangeInclusive<usize>,
    pub time: Duration,
}

/// The runs of each round. The last round is short if the measurement was stopped.
#[derive(Default)]
pub struct Rounds(pub Vec<Vec<Run>>);

impl Rounds {
    /// `run` gets the number of a series and that of the round, from 1.
    pub fn measure(
        &mut self,
        plan: Plan,
        progress: &Progress,
        run: impl Fn(usize, u64) -> Result<Run>,
        is_in_doubt: impl Fn(&Self) -> bool,
    ) -> Result {
        let start = Instant::now();
        let (mut wanted, most) = plan.rounds.into_inner();
        for round in 1.. {
            progress.start(((round - 1) * plan.series) as u64, wanted.max(round).saturating_mul(plan.series) as u64);
            self.0.push(Vec::new());
            let last = self.0.len() - 1;
            for series in 0..plan.series {
                self.0[last].push(run(series, round as u64)?);
                progress.advance(1);
            }
            if round == 1 {
                wanted = (plan.time.div_duration_f64(start.elapsed()) as usize).clamp(wanted, most);
            }
            if round > wanted {
                self.0.remove(0);
            }
            if round >= wanted && (round - wanted == REPEATS || !is_in_doubt(self)) {
                break;
            }
        }
        Ok(())
    }

    /// One figure of each run of a series.
    pub fn of(&self, series: usize, figure: impl Fn(&Run) -> f64) -> Vec<f64> {
        self.0.iter().filter_map(|round| round.get(series)).map(figure).collect()
    }

    /// Why these runs on up to so many `threads` are not valid. `spread` is the widest that luck does not explain.
    pub fn doubts(&self, threads: usize, cores: usize, spread: f64) -> Vec<String> {
        let given: Vec<f64> = self.0.iter().filter_map(|round| share_given(round)).collect();
        let given = if given.is_empty() { 1.0 } else { quantile(&given, 0.5) };
        let mut doubts = Vec::new();
        if threads > cores {
            doubts.push(format!(
                "{threads} threads are more than the {cores} cores, so they take turns: give --threads no more than the cores"
            ));
        } else if given < LEAST_GIVEN {
            doubts.push(format!(
                "the threads had a processor for only {:.0}% of their time: close other programs, or raise the quota",
                (100.0 * given).floor()
            ));
        }
        if spread > MOST_SPREAD {
            doubts.push(format!("the runs are noisy, with a spread of {:.0}%: close other programs", 100.0 * spread));
        }
        doubts
    }
}

/// The mean over the threads of all runs that can tell.
fn share_given(round: &[Run]) -> Option<f64> {
    let telling = round.iter().filter_map(|run| Some((run.given? * run.threads as f64, run.threads as f64)));
    telling.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).map(|(given, threads)| given / threads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubt_adds_at_most_two_rounds_in_the_place_of_the_oldest() {
        let kept = |disturbed: u64| {
            let mut rounds = Rounds::default();
            let run = |_, round: u64| {
                let given = Some(if round <= disturbed { 0.5 } else { 1.0 });
                Ok(Run { threads: 1, seconds: round as f64, processor_seconds: 1.0, rate: 1.0, given })
            };
            let plan = Plan { series: 2, rounds: 3..=9, time: Duration::ZERO };
            rounds.measure(plan, &Progress::new(), run, |rounds| !rounds.doubts(1, 1, 0.0).is_empty()).unwrap();
            (rounds.of(1, |run| run.seconds), rounds.doubts(1, 1, 0.0).is_empty())
        };
        assert_eq!(kept(0), (vec![1.0, 2.0, 3.0], true));
        assert_eq!(kept(2), (vec![2.0, 3.0, 4.0], true));
        assert_eq!(kept(9), (vec![3.0, 4.0, 5.0], false));
    }
}
