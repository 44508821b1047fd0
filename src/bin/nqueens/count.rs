//! `nqueens count`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use n_queens::format::{parse_size, parse_whole};
use n_queens::{Board, CountOutcome, CountReport, Counter, Journals, Kernel, Method, Scheme, SecondOpinion, Shard};
use serde_json::{Value, json};

use crate::approximate::ApproximateOptions;
use crate::board::{self, BoardOptions};
use crate::each::{self, Line, Text};
use crate::estimate::EstimateOptions;
use crate::exit::{self, Exit, Result};
use crate::journals;
use crate::options::{Limits, Remarks, in_words, one_of, percent, plural};
use crate::output::{Output, print};
use crate::signals::Signals;
use crate::watch::{Stake, Watch};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum CountFormat {
    Text,
    Json,
}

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
    #[arg(long, value_name = "NAME", value_parser = one_of(Scheme::ALL, Scheme::name), ignore_case = true)]
    scheme: Option<Scheme>,
    /// Which vector instructions to use
    #[arg(long, default_value_t, value_parser = one_of(Kernel::ALL, Kernel::name), ignore_case = true)]
    kernel: Kernel,
    /// Count again by another method, and fail if the two differ
    #[arg(long)]
    double_check: bool,
    /// Keep a journal of finished work in this file; the same command resumes it
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(journals::named_file))]
    checkpoint: Option<PathBuf>,
    /// Leave out the units that this journal of the same job has finished; a folder stands for its *.journal files
    #[arg(long, value_name = "JOURNAL", requires = "checkpoint", conflicts_with_all = ["limit", "estimate", "each", "approximate"])]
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
    format: CountFormat,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    board: BoardOptions,
}

impl Count {
    pub fn run(mut self, remarks: Remarks) -> Result {
        let signals = Signals::install()?;
        if self.each {
            return self.run_each(signals, remarks);
        }
        let board = self.board.board(self.n, &mut self.limits, remarks)?;
        if self.approximate.is_wanted {
            let watch = Watch::start(signals, "estimating", Stake::None, remarks)?;
            let (text, object) = self.approximate.run(&board, &self.board, self.limits, watch, remarks)?;
            return self.format.print(text, &object);
        }
        let stake = if self.checkpoint.is_some() { Stake::File } else { Stake::None };
        let watch =
            Watch::start(signals, if self.estimate.is_wanted { "sampling" } else { "counting" }, stake, remarks)?;
        let counter = self.counter(&watch);
        if self.estimate.is_wanted {
            let estimate = counter
                .estimate(&board)?
                .map_err(|why| Exit::stopped(why, "The sample is too small for an estimate."))?;
            drop(watch);
            let (text, object) = self.estimate.describe(&estimate, board.n());
            return self.format.print(text, &object);
        }
        self.warn_of_damage();
        let report = counter.count(&board)?;
        let done = watch.progress.fraction();
        drop(watch);
        self.print_count(&board, &report, done, remarks)
    }

    /// Names the damage in the journals that the count is about to read. It is the count that reports their faults.
    fn warn_of_damage(&self) {
        let second =
            self.checkpoint.as_ref().filter(|_| self.double_check).map(|path| path.with_added_extension("check"));
        let paths: BTreeSet<&PathBuf> = self.checkpoint.iter().chain(&second).chain(&self.skip).collect();
        let read = paths.into_iter().filter(|path| path.is_file() || path.is_dir()).map(|path| Journals::read([path]));
        read.flatten().for_each(|journals| journals::warn_of_damage(&journals));
    }

    fn counter(&self, watch: &Watch) -> Counter {
        let counter = Counter::new()
            .method(self.method)
            .kernel(self.kernel)
            .fundamental(self.fundamental)
            .double_check(self.double_check);
        let counter = self.limit.into_iter().fold(counter, Counter::limit);
        let counter = self.scheme.into_iter().fold(counter, Counter::scheme);
        let counter = self.skip.iter().fold(counter, Counter::skip);
        let counter =
            self.shard.into_iter().fold(self.checkpoint.iter().fold(counter, Counter::checkpoint), Counter::shard);
        let counter = counter.threads(self.limits.threads()).timeout(self.limits.timeout());
        counter.cancel(watch.token.clone()).progress(watch.progress.clone())
    }

    fn run_each(&self, signals: Signals, remarks: Remarks) -> Result {
        let input = board::open(each::input_path(&self.board))?;
        let output = Output::open(None, &signals)?;
        let watch = output.watch(signals, "counting", remarks)?;
        let counter = self.counter(&watch);
        let is_json = self.format == CountFormat::Json;
        let line = move |counted: n_queens::Result<(Board, CountReport)>| {
            let (board, report) = counted?;
            let mut object = json!({ "n": board.n(), "status": "counted" });
            let digits = match report.outcome {
                CountOutcome::Counted(count) => Some(describe(count, &mut object, Remarks { quiet: true })),
                CountOutcome::AtLeast(limit) => Some(describe_limit(limit, &mut object)),
                CountOutcome::GaveUp(_) => None,
                other => return Err(exit::unknown(other)),
            };
            let mut text = digits.map_or_else(|| "gave-up".into(), |digits| digits.to_string());
            if is_json {
                if digits.is_none() {
                    object["status"] = text.into();
                }
                describe_run(&report, &mut object);
                text = object.to_string();
            }
            Ok(Line { text: Text::from_slice((text + "\n").as_bytes()), gave_up: digits.is_none(), ..Line::default() })
        };
        let n = self.n;
        let board = &self.board;
        let threads = self.limits.threads();
        let token = watch.token.clone();
        let batch = each::Batch { n, board, input, threads, is_json: Some(is_json), token, remarks };
        batch.write(output, |boards| counter.count_each_with(boards, line))?.verdict()
    }

    fn print_count(&self, board: &Board, report: &CountReport, done: Option<f64>, remarks: Remarks) -> Result {
        let CountReport { kernel, threads, .. } = *report;
        let method = method_name(report);
        let seconds = report.elapsed.as_secs_f64();
        let how = format!("by {method} in {} ({}, {kernel})", in_words(seconds), plural(threads as u64, "thread"));
        let mut object = json!({ "n": board.n() });
        let digits = match (report.outcome, self.shard) {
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
                describe(count, &mut object, remarks)
            }
            (CountOutcome::AtLeast(limit), _) => {
                remarks.say(format!("stopped at the limit, after {}: there may be more", in_words(seconds)));
                describe_limit(limit, &mut object)
            }
            (CountOutcome::Subtotal(subtotal), Some(shard)) => {
                let scheme = report.scheme;
                exit::say(&format!(
                    "shard {shard}: this is one share of all solutions, not the total (scheme {scheme})"
                ));
                remarks.say(format!("counted {how}"));
                object["shard"] = shard.to_string().into();
                object["subtotal"] = subtotal.to_string().into();
                subtotal
            }
            (CountOutcome::GaveUp(why), _) => {
                let done = done.map_or("The work so far".into(), |done| format!("{} of the work", percent(done)));
                let advice = match &self.checkpoint {
                    Some(path) => {
                        format!("{done} is saved in {}: run the same command to resume.", path.display())
                    }
                    None if self.limit.is_some() => String::new(),
                    None => format!("{done} is lost: with --checkpoint FILE, a count can be resumed."),
                };
                return Err(Exit::stopped(why, &advice));
            }
            (other, _) => return Err(exit::unknown(other).into()),
        };
        describe_run(report, &mut object);
        self.format.print(digits, &object)
    }
}

impl CountFormat {
    pub fn print(self, text: impl ToString, object: &Value) -> Result {
        print(if self == CountFormat::Json { object.to_string() } else { text.to_string() } + "\n")
    }
}

/// Adds a count to a JSON object, as strings since JavaScript would round them. Returns the number for plain output.
pub fn describe(count: n_queens::Count, object: &mut Value, remarks: Remarks) -> u128 {
    object["total"] = count.total.to_string().into();
    if let Some(fundamental) = count.fundamental {
        object["fundamental"] = fundamental.to_string().into();
        object["half_turn"] = count.half_turn.map(|solutions| solutions.to_string()).into();
        object["quarter_turn"] = count.quarter_turn.map(|solutions| solutions.to_string()).into();
        let total = plural(count.total, "solution");
        let symmetries = "the rotations and reflections that leave this board unchanged";
        remarks.say(format!("{total}, of which {fundamental} differ by more than {symmetries}"));
    }
    count.fundamental.unwrap_or(count.total)
}

fn describe_limit(limit: u128, object: &mut Value) -> u128 {
    object["at_least"] = limit.to_string().into();
    limit
}

fn method_name(report: &CountReport) -> &'static str {
    if report.by_race { "race" } else { report.method.name() }
}

fn describe_run(report: &CountReport, object: &mut Value) {
    object["method"] = method_name(report).into();
    object["kernel"] = report.kernel.name().into();
    object["threads"] = report.threads.into();
    object["seconds"] = report.elapsed.as_secs_f64().into();
}
