//! `nqueens audit`.

use clap::Args;
use n_queens::support::{Maybe, parse_whole, plural};
use n_queens::{AuditReport, Auditor, WrongRecord};

use crate::exit::{Exit, Result};
use crate::journals::JournalOptions;
use crate::kernel::KernelOptions;
use crate::options::{LimitOptions, Remarks, in_words, percent};
use crate::output::TextOrJson;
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
    #[command(flatten)]
    kernel: KernelOptions,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    journals: JournalOptions,
}

impl Audit {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        self.kernel.check()?;
        let (journals, board) = self.journals.read(&mut self.limits, remarks)?;
        let watch = Watch::start(signals, "auditing", Stake::None, remarks)?;
        let auditor = Auditor::new()
            .maybe(self.sample, Auditor::sample)
            .maybe(self.seed, Auditor::seed)
            .kernel(self.kernel.kernel)
            .maybe(self.kernel.gpu, Auditor::gpu)
            .maybe(board, Auditor::board);
        let report = auditor.limits(watch.limits(self.limits)).audit(&journals)?;
        drop(watch);

        let AuditReport { records, audited, fraction, damaged_lines: damaged, seed, kernel, .. } = report;
        let seconds = report.elapsed.as_secs_f64();
        let too = if report.same_kernel { ", which the count used too" } else { "" };
        remarks.say(format!("counted again in {} with {kernel}{too} (seed {seed})", in_words(seconds)));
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
        self.format.print(format!("audited {audited} of {}: {verdict}", plural(records as u64, "record")), &report)?;
        if !report.wrong.is_empty() {
            let lines: String = report.wrong.iter().map(in_a_line).collect();
            return Err(Exit::faulty(format!("{lines}Count each such shard anew, into a new journal.")));
        }
        report
            .stopped
            .map_or(Ok(()), |why| Err(Exit::stopped(why, "The result covers the records that were finished.")))
    }
}

fn in_a_line(WrongRecord { path, start, end, recorded, counted, .. }: &WrongRecord) -> String {
    let [recorded, counted] = [recorded, counted].map(|sums| sums.map(|sum| sum.to_string()).join(" "));
    let path = path.display();
    format!("{path}: the record of units {start} to {end} has the sums {recorded}, and a recount gives {counted}\n")
}
