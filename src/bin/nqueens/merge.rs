//! `nqueens merge`.

use clap::Args;
use n_queens::{MergeReport, Shard};

use crate::count::answer;
use crate::exit::{self, Exit, Result};
use crate::journals::JournalOptions;
use crate::options::{LimitOptions, Remarks, percent};
use crate::output::TextOrJson;
use crate::signals::Signals;

#[derive(Args)]
pub struct Merge {
    /// How to print the result; json adds who did the work
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    #[command(flatten)]
    journals: JournalOptions,
}

impl Merge {
    pub fn run(self, remarks: Remarks) -> Result {
        Signals::install()?;
        let (journals, _) = self.journals.read(&mut LimitOptions::default(), remarks)?;
        let report = journals.merge()?;
        let MergeReport { n, scheme, units, confirmed, uncompared, .. } = report;
        let share = |part: u64| percent(part as f64 / units as f64);
        if confirmed > 0 {
            remarks.say(format!("confirmed twice: {} of the job ({confirmed} of {units} units)", share(confirmed)));
        }
        if uncompared > 0 {
            exit::say(&format!(
                "warning: {} of the job was counted twice, in records whose edges differ, and could not be compared. \
                 Count the rest of those records' units too, or run `nqueens audit`",
                share(uncompared)
            ));
        }
        let Some(count) = report.count else {
            if self.format == TextOrJson::Json {
                self.format.print("", &journals.status()?)?;
            }
            let unfinished = report.unfinished.iter().map(Shard::to_string).collect();
            let lacks = [("missing", Shard::names(&report.missing)), ("unfinished", unfinished)];
            let lacks = lacks.into_iter().filter(|(_, shards)| !shards.is_empty());
            let lines: String = lacks.map(|(what, shards)| format!("\n{what} shards: {}", shards.join(", "))).collect();
            let remedy = format!("count them with --scheme {scheme}");
            return Err(Exit::unfinished(format!("there is no total yet: the journals lack units; {remedy}{lines}")));
        };
        let digits = answer(count, remarks);
        remarks.say(format!("merged the count of N = {n} by {scheme}"));
        self.format.print(digits, &report)
    }
}
