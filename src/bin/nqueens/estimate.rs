//! `nqueens count --estimate`.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use n_queens::support::plural;
use n_queens::{Estimate, Kernel};
use serde::Serialize;

use crate::exit::{self, Result};
use crate::options::{self, core_hours, in_words};
use crate::output::TextOrJson;

#[derive(Args)]
pub struct EstimateOptions {
    /// Predict the time, the memory and the result of the count from a sample
    #[arg(id = "estimate", long, conflicts_with = "double_check")]
    pub is_wanted: bool,
    /// With --estimate: suggest a number of shards that each end within this time, such as 4h or 4:00:00
    #[arg(long, value_name = "DURATION", value_parser = options::time_limit, requires = "estimate", conflicts_with = "shard")]
    time_limit: Option<Duration>,
    /// With --estimate: the cores that the count, or each of those shards, will get [default: the threads]
    #[arg(long, value_name = "C", requires = "estimate")]
    cores: Option<NonZeroUsize>,
}

#[derive(Serialize)]
struct Plan {
    #[serde(flatten)]
    estimate: Estimate,
    #[serde(skip_serializing_if = "Option::is_none")]
    shards: Option<u64>,
}

impl EstimateOptions {
    pub fn print(&self, mut estimate: Estimate, format: TextOrJson) -> Result {
        let Estimate { seconds, seconds_low, seconds_high, processor_seconds, threads, .. } = estimate;
        let Estimate { total_estimate, total_low, total_high, method, kernel, is_lower_bound, .. } = estimate;
        if is_lower_bound {
            exit::say("warning: a sampled unit was too long to finish, so the count may take far longer than this");
        }
        let cores = self.cores.map_or(threads, usize::from);
        let on_cores = format!(" on {}", plural(cores as u64, "core"));
        estimate.bytes = estimate.bytes_on(cores);
        let [time, low, high] = [seconds, seconds_low, seconds_high].map(in_words);
        let count = if total_low == total_high {
            format!("{total_estimate} (the sample was all of it)")
        } else {
            predicted_count(total_estimate, total_low, total_high)
        };
        let mut text = format!(
            "predicted time:   {time} ({low} to {high}) on {}, by {method} with {kernel}\n\
             predicted work:   {} core-hours\npredicted memory: up to {} MB{}\npredicted count:  {count}",
            plural(threads as u64, "thread"),
            core_hours(processor_seconds),
            estimate.bytes.div_ceil(1_000_000),
            if self.cores.is_some() { on_cores.as_str() } else { "" },
        );
        let shards = self.time_limit.map(|limit| estimate.shards(limit, cores));
        if let Some(shards) = shards {
            let each = in_words(estimate.seconds_on(cores) / shards as f64);
            let on =
                if kernel == Kernel::Gpu { " on a GPU like this".into() } else { format!("{on_cores} like these") };
            text += &format!("\nsuggested shards: {shards}, each about {each}{on}");
        }
        format.print(text, &Plan { estimate, shards })
    }
}

/// A predicted number of solutions and its range, for people to read.
pub fn predicted_count(total: f64, low: f64, high: f64) -> String {
    if high.is_finite() {
        // Enough digits to tell the ends of the range apart.
        let digits = (1.0 - ((high - low) / high).log10().floor()).clamp(2.0, 12.0) as usize;
        format!("{total:.digits$e} ({low:.digits$e} to {high:.digits$e}, with 95% confidence)")
    } else {
        format!("at least {low}: the sample has too few solutions to tell more")
    }
}
