//! `nqueens count --approximate`.

use clap::Args;
use n_queens::sample::{Approximate, ApproximateReport};
use n_queens::support::{Maybe, parse_whole, plural};
use n_queens::{Approximator, Board, Stop};

use crate::board::BoardOptions;
use crate::exit::{self, Exit, Result, WITHOUT_TOURS};
use crate::options::{LimitOptions, Remarks, in_words, percent};
use crate::watch::Watch;

/// The options that only an exact count has.
const EXACT: [&str; 11] = [
    "fundamental",
    "limit",
    "method",
    "scheme",
    "kernel",
    "gpu",
    "double_check",
    "checkpoint",
    "shard",
    "estimate",
    "each",
];
/// A run without a range is blamed on its few samples, or else on the few that reached a solution, or else on its tail.
const FEW_SAMPLES: u64 = 1000;
const FEW_HITS: u64 = 100;

#[derive(Args)]
pub struct ApproximateOptions {
    /// Estimate the count from random samples, with a 95% range, on a board of up to 20,000 rows
    #[arg(id = "approximate", long, conflicts_with_all = EXACT)]
    pub is_wanted: bool,
    /// With --approximate: run until one standard error is this share of the estimate
    #[arg(long, value_name = "P", default_value = "1%", value_parser = precision, requires = "approximate", allow_negative_numbers = true)]
    precision: f64,
    /// With --approximate: seed the samples [default: a new one]
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, requires = "approximate", allow_negative_numbers = true)]
    seed: Option<u64>,
}

fn precision(text: &str) -> std::result::Result<f64, &'static str> {
    let (number, unit) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / unit);
    share.filter(|&share| share > 0.0 && share < 1.0).ok_or("write a share above 0 and below 1, such as 1% or 0.01")
}

impl ApproximateOptions {
    /// Returns the result as text, and its report.
    pub fn run(
        &self,
        board: &Board,
        options: &BoardOptions,
        limits: LimitOptions,
        watch: Watch,
        remarks: Remarks,
    ) -> Result<(String, ApproximateReport)> {
        let report = Approximator::new()
            .precision(self.precision)
            .maybe(self.seed, Approximator::seed)
            .limits(watch.limits(limits))
            .approximate_with(board, |so_far| watch.show(|| so_far.range()))?;
        drop(watch);

        let time = in_words(report.elapsed.as_secs_f64());
        let threads = plural(report.threads as u64, "thread");
        let text = match report.outcome {
            Approximate::Exact(total) => {
                report.reason.iter().for_each(|reason| remarks.say(options.no_solution(board, reason)));
                remarks.say(format!("this count is exact: counting took only {time} ({threads})"));
                total.to_string()
            }
            Approximate::Estimated(estimate) => {
                let range = format!("{}, with 95% confidence", estimate.range());
                let error = percent(estimate.relative_error);
                match report.stopped {
                    None => remarks.say(format!("{range}; one standard error is {error}")),
                    Some(Stop::TimedOut) => {
                        exit::say(&format!("{range}; the time ran out at a standard error of {error}"))
                    }
                    Some(why) => {
                        return Err(Exit::stopped(why, &format!("The estimate so far is {estimate}: {range}.")));
                    }
                }
                let samples = plural(report.samples, "sample");
                remarks.say(format!("estimated from {samples} in {time} ({threads}, seed {})", report.seed));
                estimate.to_string()
            }
            Approximate::GaveUp(why @ Stop::OutOfBudget) => {
                return Err(Exit::stopped(why, &format!("{} {WITHOUT_TOURS}", why_no_range(&report))));
            }
            Approximate::GaveUp(why) => return Err(Exit::stopped(why, &why_no_range(&report))),
            other => return Err(exit::unknown(other).into()),
        };
        Ok((text, report))
    }
}

fn why_no_range(&ApproximateReport { samples, hits, .. }: &ApproximateReport) -> String {
    let all = plural(samples, "sample");
    if samples < FEW_SAMPLES {
        format!("It has {all}, which is too few for a range.")
    } else if hits < FEW_HITS {
        format!("Only {hits} of {all} reached a solution, which is too few for a range.")
    } else {
        format!("A few of its {all} outweigh all the others (a heavy tail), so no range would be honest yet.")
    }
}
