//! `nqueens bench`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use n_queens::bench::{Limit, ReportFormat, Scaling, Workload};
use n_queens::format::parse_size;
use n_queens::{Stop, Strategy};

use crate::exit::{self, Exit, Result};
use crate::options::{self, Remarks, one_of};
use crate::output::{Output, print};
use crate::signals::Signals;
use crate::watch::{Stake, Watch};
use crate::{examples, remedy};

#[derive(Subcommand)]
pub enum Bench {
    /// Time one workload on each number of threads
    #[command(after_help = examples::SCALING)]
    Scaling {
        /// What to time
        #[arg(long, default_value_t, value_parser = one_of(Workload::ALL, Workload::name), ignore_case = true)]
        workload: Workload,
        /// The size of the board [default: so that all runs take about half a minute]
        #[arg(long, value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
        size: Option<u32>,
        /// The numbers of threads [default: the powers of two up to the cores, and the cores]
        #[arg(long, value_name = "1,2,4", value_delimiter = ',', value_parser = options::threads)]
        threads: Option<Vec<usize>>,
        /// Runs on each number of threads [default: as many as fit]
        #[arg(long, value_name = "R")]
        runs: Option<usize>,
        #[command(flatten)]
        report: Report,
    },
    /// Find the largest board that each strategy solves within a budget of time
    #[command(after_help = examples::LIMIT)]
    Limit {
        /// The time for each size
        #[arg(long, value_name = "DURATION", default_value = "2s", value_parser = options::duration, allow_negative_numbers = true)]
        budget: Duration,
        /// A strategy to measure. Repeatable [default: all]
        #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(Strategy::ALL, Strategy::name), ignore_case = true)]
        strategy: Option<Vec<Strategy>>,
        /// Threads for each attempt
        #[arg(long, value_name = "T", default_value = "1", value_parser = options::threads)]
        threads: usize,
        /// The seed of each attempt
        #[arg(long, value_name = "K", default_value = "1")]
        seed: u64,
        #[command(flatten)]
        report: Report,
    },
}

#[derive(Args)]
pub struct Report {
    /// How to print the report
    #[arg(long, default_value_t, value_parser = one_of(ReportFormat::ALL, ReportFormat::name), ignore_case = true)]
    format: ReportFormat,
    /// Also draw a plot
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Stop after this long, and report what was measured
    #[arg(long, value_name = "DURATION", value_parser = options::duration)]
    timeout: Option<Duration>,
}

impl Bench {
    pub fn run(self, remarks: Remarks) -> Result {
        let (Bench::Scaling { report: options, .. } | Bench::Limit { report: options, .. }) = &self;
        let signals = Signals::install()?;
        let plot_file = options.plot.as_deref().map(|path| Output::open(Some(path), &signals)).transpose()?;
        let watch = Watch::start(signals, "measuring", Stake::File, remarks)?;
        let (token, progress, format) = (watch.token.clone(), watch.progress.clone(), options.format);
        if let Some(timeout) = options.timeout {
            let token = token.clone();
            std::thread::spawn(move || {
                std::thread::sleep(timeout);
                token.cancel();
            });
        }
        let (text, plot, warnings, stopped) = match self {
            Bench::Scaling { workload, size, threads, runs, .. } => {
                let scaling = size.into_iter().fold(Scaling::new(workload), Scaling::size);
                let scaling = runs.into_iter().fold(threads.into_iter().fold(scaling, Scaling::threads), Scaling::runs);
                let mut report = scaling.cancel(token).progress(progress).run()?;
                let remedies = report.concerns.iter().map(remedy::for_concern);
                report.warnings.iter_mut().zip(remedies).for_each(|(warning, remedy)| *warning += remedy);
                (report.render(format), report.plot(), report.warnings, report.stopped)
            }
            Bench::Limit { budget, strategy, threads, seed, .. } => {
                let limit = strategy
                    .into_iter()
                    .fold(Limit::new(), Limit::strategies)
                    .budget(budget)
                    .threads(threads)
                    .seed(seed);
                let report = limit.cancel(token).progress(progress).run()?;
                (report.render(format), report.plot(), Vec::new(), report.stopped)
            }
        };
        drop(watch);
        if let Some(mut file) = plot_file {
            file.despite_signals().write(|out| out.write_all(plot?.as_bytes()).map_err(n_queens::Error::Io))?;
            file.finish()?;
        }
        print(text)?;
        warnings.iter().for_each(|warning| exit::say(&format!("warning: {warning}")));
        // Only a signal or the timeout cancels, and a signal has its own message.
        stopped.map_or(Ok(()), |_| Err(Exit::stopped(Stop::TimedOut, "The report has what was measured so far.")))
    }
}
