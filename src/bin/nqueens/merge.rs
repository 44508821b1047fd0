//! `nqueens merge`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use n_queens::{Error, ErrorKind, Scheme};
use serde_json::json;

use crate::count::{CountFormat, describe};
use crate::exit::{Exit, Result};
use crate::options::Remarks;
use crate::signals::Signals;

/// Up to this many shards in a run are named one by one.
const SPELLED_OUT: u64 = 16;

#[derive(Args)]
pub struct Merge {
    /// The checkpoints of the shards
    #[arg(required = true, value_name = "JOURNAL")]
    journals: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: CountFormat,
}

impl Merge {
    pub fn run(self, remarks: Remarks) -> Result {
        Signals::install()?;
        let report = n_queens::merge(&self.journals).map_err(|error| self.refusal(error))?;
        let Some(count) = report.count else {
            let name = |index: u64| format!("{index}/{}", report.shards);
            let run = |run: &RangeInclusive<u64>| match run.end() - run.start() {
                ..SPELLED_OUT => run.clone().map(name).collect::<Vec<_>>().join(", "),
                _ => format!("{} to {}", name(*run.start()), name(*run.end())),
            };
            let missing: Vec<String> = report.missing.iter().map(run).collect();
            let unfinished: Vec<String> = report.unfinished.iter().copied().map(name).collect();
            let lacks =
                [("missing", missing), ("unfinished", unfinished)].into_iter().filter(|(_, shards)| !shards.is_empty());
            let lines: String = lacks.map(|(what, shards)| format!("\n{what} shards: {}", shards.join(", "))).collect();
            let remedy = format!("count them with --scheme {}", report.scheme);
            return Err(Exit::unfinished(format!("there is no total yet: the journals lack units; {remedy}{lines}")));
        };
        let mut object = json!({ "n": report.n });
        let digits = describe(count, &mut object, remarks);
        (object["method"], object["shards"]) = (report.method.name().into(), report.shards.into());
        self.format.print(digits, &object)
    }

    /// Where the journals have two schemes, either can finish the count.
    fn refusal(&self, error: Error) -> Exit {
        if error.kind() != ErrorKind::JournalOfOtherScheme {
            return error.into();
        }
        let used: Vec<Scheme> =
            self.journals.iter().filter_map(|one| Some(n_queens::merge([one]).ok()?.scheme)).collect();
        let options: Vec<String> = Scheme::ALL
            .iter()
            .filter(|scheme| used.contains(scheme))
            .map(|scheme| format!("--scheme {scheme}"))
            .collect();
        Exit::refused(format!(
            "{error}: count the missing shards into new files with {}, and merge only the journals of that scheme",
            options.join(", or with ")
        ))
    }
}
