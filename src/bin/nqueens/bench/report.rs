//! What every measurement does around its own work: it can be stopped, and then still prints its table and its plot.

use std::io::Write;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use clap::{Args, ValueEnum};
use n_queens::Stop;

use super::plot::Plot;
use super::table::{ReportFormat, Table};
use crate::exit::{self, Result};
use crate::extension;
use crate::options::{self, Remarks};
use crate::output::Output;
use crate::signals::Signals;
use crate::watch::{Stake, Watch};

#[derive(Args, Default, PartialEq)]
pub struct ReportOptions {
    /// How to print the report [default: what the ending of -o names, or else table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<ReportFormat>,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also draw a plot
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

#[derive(Args, Default, PartialEq)]
pub struct End {
    /// Stop after this long, and report what was measured
    #[arg(long, value_name = "DURATION", value_parser = options::duration)]
    pub timeout: Option<Duration>,
}

pub struct Report {
    pub table: Table,
    pub plot: Plot,
    /// The line below the title of the plot.
    pub subtitle: String,
    pub warnings: Vec<String>,
}

impl ReportOptions {
    /// Runs `measure` until its token is cancelled, by a signal or at the `timeout`, and gives out its report.
    ///
    /// From here on, a signal no longer ends the process at once. So any input is read before this is called.
    pub fn publish(
        &self,
        signals: Signals,
        timeout: Option<Duration>,
        remarks: Remarks,
        measure: impl FnOnce(&Watch) -> Result<Report>,
    ) -> Result {
        let mut output = Output::open(self.output.as_deref(), &signals)?;
        let format = extension::choose(self.format, self.output.as_deref(), ReportFormat::value_variants());
        let plot_file = self.plot.as_deref().map(|path| Output::open(Some(path), &signals)).transpose()?;
        extension::check_output(self.plot.as_deref(), "svg", &["svg"]);
        let watch = Watch::start(signals, "measuring", Stake::File, remarks)?;
        if let Some(timeout) = timeout {
            let token = watch.token.clone();
            thread::spawn(move || {
                thread::sleep(timeout);
                token.cancel();
            });
        }
        let Report { table, plot, subtitle, warnings } = measure(&watch)?;
        drop(watch);
        if let Some(mut file) = plot_file {
            let svg = plot.svg(&table.title, &subtitle, &table.caveats())?;
            file.despite_signals().write(|out| out.write_all(svg.as_bytes()))?;
            file.finish()?;
        }
        output
            .despite_signals()
            .write(|out| out.write_all(table.render(format).as_bytes()).and_then(|()| out.flush()))?;
        warnings.iter().for_each(|warning| exit::say(&format!("warning: {warning}")));
        match table.is_complete {
            true => output.finish(),
            // A signal has its own message.
            false => output.stop(Stop::TimedOut, "The report has what was measured so far.", ""),
        }
    }
}

/// Whether a measurement ran to its end. One that was stopped still has a report, unlike one that failed.
pub fn is_complete(measured: Result) -> Result<bool> {
    match measured {
        Err(exit) if exit.is_unfinished() => Ok(false),
        other => other.map(|()| true),
    }
}
