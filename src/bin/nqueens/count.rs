//! `nqueens count`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use n_queens::support::{Maybe, parse_size, parse_whole, plural};
use n_queens::{Board, CountOutcome, CountReport, Counter, Method, Prediction, Scheme, SecondOpinion, Shard, Way};

use crate::approximate::ApproximateOptions;
use crate::board::{self, BoardOptions};
use crate::each::{self, Line};
use crate::estimate::EstimateOptions;
use crate::exit::{self, Exit, Result};
use crate::journals;
use crate::kernel::{self, KernelOptions};
use crate::options::{LimitOptions, Remarks, in_words, one_of, percent};
use crate::outlook;
use crate::output::{Output, TextOrJson};
use crate::rescue::Rescue;
use crate::signals::Signals;
use crate::watch::{Stake, Watch};

#[derive(Args)]
pub struct Count {
    /// The size of the board: up to 32 if it is empty, unless the count is approximate
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// Count classes of solutions under the rotations and reflections that leave the board unchanged
    #[arg(long)]
    fundamental: bool,
    /// Stop once K are found, and print the smaller of K and the count; 2 tells whether a puzzle is unique
    #[arg(long, value_name = "K", value_parser = parse_whole::<u128>, conflicts_with_all = ["double_check", "checkpoint", "shard", "estimate"])]
    limit: Option<u128>,
    /// How to count
    #[arg(long, default_value_t, value_parser = one_of(Method::ALL, Method::name), ignore_case = true)]
    method: Method,
    /// How to cut the count into units, as a journal's header names it; all shards of a count need the same
    #[arg(long, value_name = "NAME", hide_short_help = true, value_parser = one_of(Scheme::ALL, Scheme::name), ignore_case = true)]
    scheme: Option<Scheme>,
    #[command(flatten)]
    kernel: KernelOptions,
    /// Count again by another method, and fail if the two differ
    #[arg(long)]
    double_check: bool,
    /// Keep a journal of finished work in this file; the same command resumes it
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(journals::named_file))]
    checkpoint: Option<PathBuf>,
    /// Without --checkpoint: begin a journal after this long. Tests cannot wait a minute
    #[arg(long, hide = true, default_value = "1m", value_parser = humantime::parse_duration)]
    rescue_after: Duration,
    /// Leave out the units that this journal of the same job has finished; a folder stands for its *.journal files
    #[arg(long, value_name = "JOURNAL", hide_short_help = true, requires = "checkpoint", conflicts_with_all = ["limit", "estimate", "each", "approximate"])]
    skip: Vec<PathBuf>,
    /// Count only share K of M, and print its subtotal
    #[arg(long, value_name = "K/M")]
    shard: Option<Shard>,
    #[command(flatten)]
    estimate: EstimateOptions,
    /// Count each of many boards in --input, or in standard input, and print a line for each
    #[arg(long, conflicts_with_all = ["checkpoint", "shard", "estimate"])]
    each: bool,
    #[command(flatten)]
    approximate: ApproximateOptions,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: TextOrJson,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    board: BoardOptions,
}

impl Count {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        self.kernel.check()?;
        if self.each {
            return self.run_each(signals, remarks);
        }
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        if self.approximate.is_wanted {
            let watch = Watch::start(signals, "estimating", Stake::None, remarks)?;
            let (text, report) = self.approximate.run(&board, &self.board, self.limits, watch, remarks)?;
            return self.format.print(text, &report);
        }
        if self.estimate.is_wanted {
            let watch = Watch::start(signals, "sampling", Stake::None, remarks)?;
            let estimate = match self.counter(&watch).estimate(&board)? {
                Prediction::Estimated(estimate) => estimate,
                Prediction::GaveUp(why) => return Err(Exit::stopped(why, "The sample is too small for an estimate.")),
                other => return Err(exit::unknown(other).into()),
            };
            drop(watch);
            return self.estimate.print(estimate, self.format);
        }
        let watch =
            Watch::start(signals, "counting", if self.limit.is_some() { Stake::None } else { Stake::File }, remarks)?;
        let rescue = self.checkpoint.as_deref().map_or_else(|| Rescue::new(board.n()), Rescue::resumed);
        let late = rescue.as_ref().map(|rescue| rescue.late_checkpoint(self.rescue_after, &watch, remarks));
        let count = || self.counter(&watch).maybe(late, Counter::late_checkpoint).count(&board);
        let report = if self.limit.is_some() { count() } else { outlook::beside(&board, &watch, count) }?;
        let done = watch.progress.fraction();
        drop(watch);
        journals::warn_of_damage(report.damaged_lines.iter().map(|(path, lines)| (path.as_path(), *lines)));
        let remark_on_gpu = || report.gpu.iter().for_each(|gpu| kernel::remark_on(gpu, remarks));
        if let CountOutcome::GaveUp(why) = report.outcome {
            remark_on_gpu();
            return Err(Exit::stopped(why, &self.fate_of_work(report.way, done, rescue.filter(Rescue::is_written))));
        }
        self.print_count(&board, &report, remarks)?;
        remark_on_gpu();
        rescue.into_iter().for_each(Rescue::delete);
        Ok(())
    }

    /// What becomes of the work of a count that has stopped, when this share of it was `done`.
    fn fate_of_work(&self, way: Way, done: Option<f64>, rescue: Option<Rescue>) -> String {
        let work = match done {
            Some(done) => format!("It has done {} of the work, and that", percent(done)),
            None => "The work so far".into(),
        };
        match (&self.checkpoint, rescue) {
            (Some(path), _) => format!("{work} is saved in {}: run the same command to resume.", path.display()),
            (None, Some(rescue)) => format!("{work} is saved. To resume it, run\n  {}", rescue.command()),
            (None, None) if self.limit.is_some() => String::new(),
            (None, None) if way == Way::Race => format!("{work} is not saved."),
            (None, None) => format!("{work} is not saved: with --checkpoint FILE, a count can be resumed."),
        }
    }

    fn counter(&self, watch: &Watch) -> Counter {
        let counter = Counter::new()
            .method(self.method)
            .maybe(self.scheme, Counter::scheme)
            .kernel(self.kernel.kernel)
            .maybe(self.kernel.gpu, Counter::gpu)
            .fundamental(self.fundamental)
            .double_check(self.double_check)
            .maybe(self.shard, Counter::shard)
            .maybe(self.limit, Counter::limit)
            .maybe(self.checkpoint.as_ref(), Counter::checkpoint)
            .limits(watch.limits(self.limits));
        self.skip.iter().fold(counter, Counter::skip)
    }

    fn run_each(&self, signals: Signals, remarks: Remarks) -> Result {
        let input = board::open(each::input_path(&self.board))?;
        let output = Output::open(None, &signals)?;
        let watch = output.watch(signals, "counting", remarks)?;
        let counter = self.counter(&watch);
        let format = self.format;
        let line = move |counted: n_queens::Result<(Board, CountReport)>| {
            let (_, report) = counted?;
            let mut line = Line { gave_up: matches!(report.outcome, CountOutcome::GaveUp(_)), ..Line::default() };
            match report.outcome {
                CountOutcome::Counted(count) => {
                    format.write(&mut line.text, answer(count, Remarks { quiet: true }), &report)?
                }
                CountOutcome::AtLeast(limit) => format.write(&mut line.text, limit, &report)?,
                CountOutcome::GaveUp(_) => format.write(&mut line.text, "gave-up", &report)?,
                other => return Err(exit::unknown(other)),
            }
            Ok(line)
        };
        let is_json = format == TextOrJson::Json;
        let n = self.n;
        let board = &self.board;
        let threads = self.limits.threads();
        let token = watch.token.clone();
        let batch = each::Batch { n, board, input, threads, is_json: Some(is_json), token, remarks };
        batch.write(output, |boards, _| counter.count_each_with(boards, line))?.verdict()
    }

    fn print_count(&self, board: &Board, report: &CountReport, remarks: Remarks) -> Result {
        let CountReport { kernel, threads, .. } = *report;
        let method = report.way;
        let seconds = report.elapsed.as_secs_f64();
        let how = format!("by {method} in {} ({}, {kernel})", in_words(seconds), plural(threads as u64, "thread"));
        let digits = match (report.outcome, self.shard.map(|shard| (shard, report.way))) {
            (CountOutcome::Counted(count), _) => {
                if let Some(reason) = &report.reason {
                    remarks.say(self.board.no_solution(board, reason));
                }
                let second = match report.second_opinion {
                    None => "",
                    Some(SecondOpinion::Weights) => "; the checker of weights agrees",
                    Some(SecondOpinion::Transposed) => {
                        "; the same search agrees on the transposed board, but no other method could finish"
                    }
                    Some(_) => "; a second method agrees",
                };
                remarks.say(format!("counted {how}{second}"));
                answer(count, remarks)
            }
            (CountOutcome::AtLeast(limit), _) => {
                remarks.say(format!("stopped at the limit, after {}: there may be more", in_words(seconds)));
                limit
            }
            (CountOutcome::Subtotal(subtotal), Some((shard, Way::Units(scheme)))) => {
                exit::say(&format!(
                    "shard {shard}: this is one share of all solutions, not the total (scheme {scheme})"
                ));
                remarks.say(format!("counted {how}"));
                subtotal
            }
            (other, _) => return Err(exit::unknown(other).into()),
        };
        self.format.print(digits, report)
    }
}

/// The number that answers a count: that of the classes if they were asked for. A remark then gives the total.
pub fn answer(count: n_queens::Count, remarks: Remarks) -> u128 {
    let Some(fundamental) = count.fundamental else { return count.total };
    let total = plural(count.total, "solution");
    let symmetries = "the rotations and reflections that leave this board unchanged";
    remarks.say(format!("{total}, of which {fundamental} differ by more than {symmetries}"));
    fundamental
}
