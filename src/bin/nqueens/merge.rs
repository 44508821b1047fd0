//! `nqueens merge`.

use std::collections::BTreeSet;

use clap::Args;
use n_queens::{MergeReport, Work};
use serde_json::{Value, json};

use crate::count::{CountFormat, describe};
use crate::exit::{self, Exit, Result};
use crate::journals::{JournalOptions, damaged_lines, shard_names};
use crate::options::{Limits, Remarks, percent};
use crate::signals::Signals;
use crate::status;

#[derive(Args)]
pub struct Merge {
    /// How to print the result; json adds who did the work
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: CountFormat,
    #[command(flatten)]
    journals: JournalOptions,
}

impl Merge {
    pub fn run(self, remarks: Remarks) -> Result {
        Signals::install()?;
        let (journals, _) = self.journals.read(&mut Limits::default(), remarks)?;
        let report = journals.merge()?;
        let MergeReport { n, scheme, shards, units, confirmed, uncompared, .. } = report;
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
            if self.format == CountFormat::Json {
                self.format.print("", &status::object(&journals.status()?, &journals))?;
            }
            let unfinished = report.unfinished.iter().map(|index| format!("{index}/{shards}")).collect();
            let lacks = [("missing", shard_names(&report.missing, shards)), ("unfinished", unfinished)];
            let lacks = lacks.into_iter().filter(|(_, shards)| !shards.is_empty());
            let lines: String = lacks.map(|(what, shards)| format!("\n{what} shards: {}", shards.join(", "))).collect();
            let remedy = format!("count them with --scheme {scheme}");
            return Err(Exit::unfinished(format!("there is no total yet: the journals lack units; {remedy}{lines}")));
        };
        let mut object = json!({ "n": n });
        let digits = describe(count, &mut object, remarks);
        remarks.say(format!("merged the count of N = {n} by {scheme}"));
        add_provenance(&report, &mut object);
        object["damaged_lines"] = damaged_lines(&journals).into();
        self.format.print(digits, &object)
    }
}

fn add_provenance(report: &MergeReport, object: &mut Value) {
    let distinct = |field: fn(&Work) -> &str| report.work.iter().map(field).collect::<BTreeSet<_>>();
    let share = |work: &Work| {
        json!({
            "version": work.version, "kernel": work.kernel, "processor": work.processor,
            "units": work.units.to_string(), "processor_seconds": work.processor_seconds,
        })
    };
    let fields = [
        ("method", json!(report.method.name())),
        ("shards", json!(report.shards)),
        ("scheme", json!(report.scheme.name())),
        ("units", json!(report.units.to_string())),
        ("confirmed", json!(report.confirmed.to_string())),
        ("confirmed_fraction", json!(report.confirmed as f64 / report.units as f64)),
        ("uncompared", json!(report.uncompared.to_string())),
        ("versions", json!(distinct(|work| &work.version))),
        ("kernels", json!(distinct(|work| &work.kernel))),
        ("processors", json!(distinct(|work| &work.processor))),
        ("processor_seconds", json!(report.work.iter().map(|work| work.processor_seconds).reduce(|a, b| a + b))),
        ("work", report.work.iter().map(share).collect()),
        ("unattributed", json!(report.unattributed.to_string())),
    ];
    fields.into_iter().for_each(|(name, value)| object[name] = value);
}
