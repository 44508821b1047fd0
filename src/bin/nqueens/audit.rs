//! `nqueens audit`.

use std::ops::Range;

use clap::Args;
use n_queens::format::parse_whole;
use n_queens::{AuditReport, Auditor, Kernel, WrongRecord};
use serde_json::{Value, json};

use crate::count::CountFormat;
use crate::exit::{Exit, Result};
use crate::journals::{JournalOptions, damaged_lines};
use crate::options::{Limits, Remarks, in_words, one_of, percent, plural};
use crate::signals::Signals;
use crate::watch::{Stake, Watch};

#[derive(Args)]
pub struct Audit {
    /// How many records to count again; all, if there are no more [default: 10]
    #[arg(long, value_name = "K", value_parser = parse_whole::<usize>)]
    sample: Option<usize>,
    /// Seed the draw [default: a new one]
    #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Which vector instructions to use; auto takes those that the journals have used least
    #[arg(long, default_value_t, value_parser = one_of(Kernel::ALL, Kernel::name), ignore_case = true)]
    kernel: Kernel,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: CountFormat,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    journals: JournalOptions,
}

impl Audit {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        let (journals, board) = self.journals.read(&mut self.limits, remarks)?;
        let watch = Watch::start(signals, "auditing", Stake::None, remarks)?;
        let auditor = self.sample.into_iter().fold(Auditor::new(), Auditor::sample).kernel(self.kernel);
        let auditor = board.into_iter().fold(self.seed.into_iter().fold(auditor, Auditor::seed), Auditor::board);
        let auditor = auditor.threads(self.limits.threads()).timeout(self.limits.timeout());
        let report = auditor.cancel(watch.token.clone()).progress(watch.progress.clone()).audit(&journals)?;
        drop(watch);

        let AuditReport { records, audited, units, confirmed, seed, kernel, .. } = report;
        let seconds = report.elapsed.as_secs_f64();
        let fraction = confirmed as f64 / units as f64;
        let too = if report.is_same_kernel { ", which the count used too" } else { "" };
        remarks.say(format!("counted again in {} with {kernel}{too} (seed {seed})", in_words(seconds)));
        let damaged = damaged_lines(&journals);
        let verdict = match report.wrong.len() {
            _ if audited == 0 => "nothing is confirmed".into(),
            0 if damaged > 0 => format!(
                "no fault in these, which confirms {} of the job, but {} passed over",
                percent(fraction),
                plural(damaged, "damaged line")
            ),
            0 => format!("no fault, which confirms {} of the job", percent(fraction)),
            wrong => format!("{wrong} wrong"),
        };
        let object = json!({
            "n": report.n, "scheme": report.scheme.name(), "records": records, "audited": audited,
            "units": units.to_string(), "confirmed": confirmed.to_string(), "fraction": fraction,
            "wrong": report.wrong.iter().map(in_json).collect::<Value>(), "complete": report.stopped.is_none(),
            "kernel": kernel.name(), "same_kernel": report.is_same_kernel, "seed": seed.to_string(), "seconds": seconds,
            "damaged_lines": damaged,
        });
        self.format.print(format!("audited {audited} of {}: {verdict}", plural(records as u64, "record")), &object)?;
        if !report.wrong.is_empty() {
            let lines: String = report.wrong.iter().map(in_a_line).collect();
            return Err(Exit::faulty(format!("{lines}Count each such shard anew, into a new journal.")));
        }
        report
            .stopped
            .map_or(Ok(()), |why| Err(Exit::stopped(why, "The result covers the records that were finished.")))
    }
}

fn in_json(record: &WrongRecord) -> Value {
    json!({
        "journal": record.path.to_string_lossy(),
        "start": record.positions.start.to_string(), "end": record.positions.end.to_string(),
        "recorded": record.recorded.map(|sum| sum.to_string()), "counted": record.counted.map(|sum| sum.to_string()),
    })
}

fn in_a_line(WrongRecord { path, positions, recorded, counted, .. }: &WrongRecord) -> String {
    let [recorded, counted] = [recorded, counted].map(|sums| sums.map(|sum| sum.to_string()).join(" "));
    let path = path.display();
    let Range { start, end } = positions;
    format!("{path}: the record of units {start} to {end} has the sums {recorded}, and a recount gives {counted}\n")
}
