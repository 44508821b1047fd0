//! `nqueens status`.

use clap::Args;
use n_queens::{Shard, ShardState, ShardStatus};

use crate::estimate::predicted_count;
use crate::exit::Result;
use crate::journals::JournalOptions;
use crate::options::{LimitOptions, Remarks, core_hours, in_words, percent};
use crate::output::TextOrJson;
use crate::signals::Signals;

#[derive(Args)]
pub struct Status {
    /// How to print the result
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    #[command(flatten)]
    journals: JournalOptions,
}

impl Status {
    pub fn run(self, remarks: Remarks) -> Result {
        Signals::install()?;
        let (journals, _) = self.journals.read(&mut LimitOptions::default(), remarks)?;
        let status = journals.status()?;
        self.format.print(text(&status), &status)
    }
}

/// A line for each shard, and then the summary. That comes last, so that it stays on the screen.
fn text(status: &n_queens::Status) -> String {
    let width = status.shards.iter().map(|shard| shard.shard.to_string().len()).max().unwrap_or(0);
    let line = |shard: &ShardStatus| {
        let time = match (shard.state, shard.seconds_left, shard.idle_seconds) {
            (ShardState::Finished, ..) | (_, None, None) => String::new(),
            (_, Some(left), _) => format!(", {} left", in_words(left)),
            (_, None, Some(idle)) => format!(", last moved {} ago", in_words(idle as f64)),
        };
        format!("shard {:>width$}  {:>7}  {}{time}\n", shard.shard.to_string(), percent(shard.fraction), shard.state)
    };
    let named = |state: ShardState| {
        let shards = status.shards.iter().filter(|shard| shard.state == state);
        shards.map(|shard| shard.shard.to_string()).collect::<Vec<_>>()
    };
    let listed = |names: Vec<String>| (!names.is_empty()).then(|| names.join(", "));
    let states = ShardState::ALL.iter().map(|&state| (named(state).len(), state)).filter(|&(shards, _)| shards > 0);
    let states = states.map(|(shards, state)| format!("{shards} {state}")).collect();
    let units = status.units;
    let is_open = !status.complete;
    let work = status.processor_seconds_left.map(|left| {
        let rest = if is_open { format!(", and about {} to come", core_hours(left)) } else { String::new() };
        format!("{} core-hours{rest}", core_hours(status.processor_seconds))
    });
    let count = status.total_estimate.map(|total| predicted_count(total, status.total_low, status.total_high));
    let facts = [
        ("job", Some(format!("N = {}, scheme {}", status.n, status.scheme))),
        ("done", Some(format!("{} ({} of {units} units)", percent(status.fraction), status.finished))),
        ("shards", listed(states)),
        ("missing", listed(Shard::names(&status.missing))),
        ("stopped", listed(named(ShardState::Stopped))),
        ("stalled", listed(named(ShardState::Stalled))),
        ("rate", status.rate.map(|rate| format!("{rate:.*} units a second", if rate < 100.0 { 2 } else { 0 }))),
        ("time left", status.seconds_left.filter(|_| is_open).map(in_words)),
        ("work", work),
        ("solutions", if is_open { count } else { Some("complete: `nqueens merge` prints the total".into()) }),
    ];
    let facts = facts.into_iter().filter_map(|(name, fact)| Some(format!("\n{:11}{}", format!("{name}:"), fact?)));
    status.shards.iter().map(line).chain(facts).collect()
}
