//! `nqueens bench`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand};
use n_queens::bench::{Comparison, Limit, ReportFormat, Scaling, Seeds, Workload};
use n_queens::format::{parse_size, parse_whole};
use n_queens::{Error, Stop, Strategy};

use crate::board::{self, BoardOptions};
use crate::exit::{self, Exit, Result};
use crate::options::{self, Limits, Remarks, one_of};
use crate::output::{Output, print};
use crate::signals::Signals;
use crate::watch::{Stake, Watch};
use crate::{examples, extension, remedy};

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
        #[arg(long, value_name = "R", value_parser = parse_whole::<usize>)]
        runs: Option<usize>,
        /// Let the work grow with the threads, so that ideal scaling keeps the time the same
        #[arg(long)]
        weak: bool,
        #[command(flatten)]
        report: Report,
        #[command(flatten)]
        end: End,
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
        #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, default_value = "1")]
        seed: u64,
        #[command(flatten)]
        report: Report,
        #[command(flatten)]
        end: End,
    },
    /// Solve one board from many seeds, and show how each strategy's time and nodes vary
    #[command(after_help = examples::SEEDS)]
    Seeds {
        /// The size of the board
        #[arg(value_parser = parse_size, allow_negative_numbers = true)]
        n: Option<u32>,
        /// A strategy to measure. Repeatable [default: restarts, domain, belief and local]
        #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(Strategy::ALL, Strategy::name), ignore_case = true)]
        strategy: Option<Vec<Strategy>>,
        /// The number of seeds
        #[arg(long, value_name = "R", value_parser = parse_whole::<usize>, default_value = "100")]
        runs: usize,
        /// The first seed
        #[arg(long, value_name = "K", value_parser = parse_whole::<u64>, default_value = "1")]
        seed: u64,
        /// Threads for each run
        #[arg(long, value_name = "T", default_value = "1", value_parser = options::threads)]
        threads: usize,
        /// The time for each run
        #[arg(long, value_name = "DURATION", default_value = "1s", value_parser = options::duration, allow_negative_numbers = true)]
        timeout: Duration,
        #[command(flatten)]
        report: Report,
        #[command(flatten)]
        board: BoardOptions,
    },
    /// Put reports that were saved as JSON in one table, and say which differences are within the noise
    #[command(after_help = examples::COMPARE)]
    Compare {
        /// Reports of one kind. The others are compared with the first
        #[arg(value_name = "REPORT.json", required = true)]
        files: Vec<PathBuf>,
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
}

#[derive(Args)]
pub struct End {
    /// Stop after this long, and report what was measured
    #[arg(long, value_name = "DURATION", value_parser = options::duration)]
    timeout: Option<Duration>,
}

impl Bench {
    pub fn run(self, remarks: Remarks) -> Result {
        let (options, timeout) = match &self {
            Bench::Scaling { report, end, .. } | Bench::Limit { report, end, .. } => (report, end.timeout),
            Bench::Seeds { report, .. } | Bench::Compare { report, .. } => (report, None),
        };
        let signals = Signals::install()?;
        // Once the plot's file is open, a signal no longer ends the process at once. So the input is read before that.
        let mut given = None;
        let mut comparison = Comparison::new();
        match &self {
            Bench::Seeds { n, board, .. } => given = Some(board.board(*n, &mut Limits::default(), remarks)?),
            Bench::Compare { files, .. } => files.iter().try_for_each(|path| add_report(&mut comparison, path))?,
            _ => {}
        }
        let plot_file = options.plot.as_deref().map(|path| Output::open(Some(path), &signals)).transpose()?;
        extension::check_output(options.plot.as_deref(), "svg", &["svg"]);
        let watch = Watch::start(signals, "measuring", Stake::File, remarks)?;
        let token = watch.token.clone();
        let progress = watch.progress.clone();
        let format = options.format;
        if let Some(timeout) = timeout {
            let token = token.clone();
            std::thread::spawn(move || {
                std::thread::sleep(timeout);
                token.cancel();
            });
        }
        let (text, plot, warnings, stopped) = match (self, given) {
            (Bench::Scaling { workload, size, threads, runs, weak, .. }, _) => {
                let scaling = size.into_iter().fold(Scaling::new(workload).weak(weak), Scaling::size);
                let scaling = runs.into_iter().fold(threads.into_iter().fold(scaling, Scaling::threads), Scaling::runs);
                let mut report = scaling.cancel(token).progress(progress).run()?;
                let remedies = report.concerns.iter().map(remedy::for_concern);
                report.warnings.iter_mut().zip(remedies).for_each(|(warning, remedy)| *warning += remedy);
                (report.render(format), report.plot(), report.warnings, report.stopped)
            }
            (Bench::Limit { budget, strategy, threads, seed, .. }, _) => {
                let limit = strategy.into_iter().fold(Limit::new(), Limit::strategies).budget(budget).seed(seed);
                let report = limit.threads(threads).cancel(token).progress(progress).run()?;
                (report.render(format), report.plot(), Vec::new(), report.stopped)
            }
            (Bench::Seeds { strategy, runs, seed, threads, timeout, .. }, Some(board)) => {
                let seeds = strategy.into_iter().fold(Seeds::new(board), Seeds::strategies).runs(runs).seed(seed);
                let report = seeds.threads(threads).timeout(timeout).cancel(token).progress(progress).run()?;
                (report.render(format), report.plot(), Vec::new(), report.stopped)
            }
            _ => (comparison.render(format), comparison.plot(), comparison.warnings(), None),
        };
        drop(watch);
        if let Some(mut file) = plot_file {
            file.despite_signals().write(|out| out.write_all(plot?.as_bytes()).map_err(Error::from))?;
            file.finish()?;
        }
        print(text)?;
        warnings.iter().for_each(|warning| exit::say(&format!("warning: {warning}")));
        // Only a signal or the timeout cancels, and a signal has its own message.
        stopped.map_or(Ok(()), |_| Err(Exit::stopped(Stop::TimedOut, "The report has what was measured so far.")))
    }
}

fn add_report(comparison: &mut Comparison, path: &Path) -> Result {
    let name = board::name(path);
    comparison.add(&name.to_string_lossy(), board::open(path)?).map_err(|error| Exit::in_file(name, error))
}
