//! `nqueens count --approximate`.

use clap::Args;
use n_queens::format::parse_whole;
use n_queens::sample::{Approximate, ApproximateReport};
use n_queens::{Approximator, Board, Stop};
use serde_json::{Value, json};

use crate::board::BoardOptions;
use crate::exit::{self, Exit, Result};
use crate::options::{Limits, Remarks, in_words, percent, plural};
use crate::watch::Watch;

/// The options that only an exact count has.
const EXACT: [&str; 10] =
    ["fundamental", "limit", "method", "scheme", "kernel", "double_check", "checkpoint", "shard", "estimate", "each"];
/// A run without a range is blamed on its few samples, or else on the few that reached a solution, or else on its tail.
const FEW_SAMPLES: u64 = 1000;
const FEW_HITS: u64 = 100;

#[derive(Args)]
pub struct ApproximateOptions {
    /// Estimate the count from random samples, with a 95% range, on a board of up to 20,000 rows
    #[arg(id = "approximate", long, conflicts_with_all = EXACT)]
    pub is_wanted: bool,
    /// With --approximate: run until one standard error is this share of the estimate [default: 1%]
    #[arg(long, value_name = "P", value_parser = precision, requires = "approximate", allow_negative_numbers = true)]
    precision: Option<f64>,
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
    /// Returns the result as text, and as JSON.
    pub fn run(
        &self,
        board: &Board,
        options: &BoardOptions,
        limits: Limits,
        watch: Watch,
        remarks: Remarks,
    ) -> Result<(String, Value)> {
        let approximator = self.precision.into_iter().fold(Approximator::new(), Approximator::precision);
        let report = (self.seed.into_iter().fold(approximator, Approximator::seed))
            .threads(limits.threads())
            .timeout(limits.timeout())
            .cancel(watch.token.clone())
            .progress(watch.progress.clone())
            .approximate_with(board, |so_far| watch.show(|| so_far.range()))?;
        drop(watch);

        let time = in_words(report.elapsed.as_secs_f64());
        let threads = plural(report.threads as u64, "thread");
        let mut object = json!({ "n": board.n(), "exact": matches!(report.outcome, Approximate::Exact(_)) });
        let (text, logarithms, error) = match report.outcome {
            Approximate::Exact(total) => {
                report.reason.iter().for_each(|reason| remarks.say(options.no_solution(board, reason)));
                remarks.say(format!("this count is exact: counting took only {time} ({threads})"));
                object["total"] = total.to_string().into();
                // JSON has no infinity, so the logarithm of 0 becomes null.
                (total.to_string(), [(total as f64).log10(); 3], 0.0)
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
                (
                    estimate.to_string(),
                    [estimate.log10, estimate.log10_low, estimate.log10_high],
                    estimate.relative_error,
                )
            }
            Approximate::GaveUp(why) => return Err(Exit::stopped(why, &why_no_range(&report))),
            other => return Err(exit::unknown(other).into()),
        };
        for (name, logarithm) in ["log10", "log10_low", "log10_high"].into_iter().zip(logarithms) {
            object[name] = logarithm.into();
        }
        object["relative_error"] = error.into();
        object["samples"] = report.samples.into();
        object["seed"] = report.seed.to_string().into();
        object["threads"] = report.threads.into();
        object["seconds"] = report.elapsed.as_secs_f64().into();
        Ok((text, object))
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
