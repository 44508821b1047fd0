//! Times one workload on each number of threads. The work is either fixed (strong scaling) or grows with the threads
//! (weak scaling).

use std::time::Duration;

use clap::Args;
use n_queens::support::{parse_size, parse_whole};
use serde_json::json;

use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::report::{End, Report, ReportOptions, is_complete};
use super::rounds::{Plan, Rounds};
use super::runner::{Run, Runner};
use super::statistics::{quantile, scaled_serial_fraction, serial_fraction, spread};
use super::table::{Cell, Table};
use super::workload::{Trial, Workload};
use crate::exit::{Exit, Result};
use crate::options::{self, Remarks, cores};
use crate::signals::Signals;
use crate::watch::Watch;

/// How long the whole measurement should take, if the caller leaves the number of runs open.
const TOTAL: Duration = Duration::from_secs(30);
/// A result with a median below this many seconds is not valid.
const TOO_SHORT: f64 = 0.02;
/// The longest that the threads spin after each round. It is two of the periods in which Linux deals out a quota.
const PROBE: Duration = Duration::from_millis(200);

const COLUMNS: [&str; 9] =
    ["threads", "seconds", "spread", "speedup", "efficiency", "serial_fraction", "runs", "processor_seconds", "busy"];
const LEGEND: &str = "Seconds are the median. The spread is the distance between the quartiles.\n\
                      Busy is the share of the threads' time spent working.";

#[derive(Args)]
pub struct Scaling {
    /// What to time
    #[arg(long, value_enum, default_value = "count", ignore_case = true)]
    workload: Workload,
    /// The size of the board [default: 19 to count, 1e8 to solve or race (1e7 with --weak), 24 to refute, 16 to list]
    #[arg(long, value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
    size: Option<u32>,
    /// The numbers of threads [default: the powers of two up to the cores, and the cores]
    #[arg(long, value_name = "1,2,4", value_delimiter = ',', value_parser = options::threads)]
    threads: Option<Vec<usize>>,
    /// Runs on each number of threads [default: as many as fit in half a minute]
    #[arg(long, value_name = "R", value_parser = parse_whole::<usize>)]
    runs: Option<usize>,
    /// Let the work grow with the threads, so that ideal scaling keeps the time the same
    #[arg(long)]
    weak: bool,
    #[command(flatten)]
    runner: Runner,
    #[command(flatten)]
    report: ReportOptions,
    #[command(flatten)]
    end: End,
}

/// The work on one number of threads.
#[derive(Clone, Copy)]
struct Load {
    threads: usize,
    /// The amount of work, where that for one thread is 1.
    work: f64,
    /// A count does the first of so many shards.
    shards: usize,
}

/// A load, and the runs of it so far.
struct Row {
    load: Load,
    seconds: Vec<f64>,
    processor_seconds: Vec<f64>,
}

impl Row {
    fn all(loads: &[Load], rounds: &Rounds) -> Vec<Row> {
        let row = |(at, &load): (usize, &Load)| Row {
            load,
            seconds: rounds.of(at, |run| run.seconds),
            processor_seconds: rounds.of(at, |run| run.processor_seconds),
        };
        loads.iter().enumerate().map(row).filter(|row| !row.seconds.is_empty()).collect()
    }

    fn median(&self) -> f64 {
        quantile(&self.seconds, 0.5)
    }
}

impl Scaling {
    pub fn run(self, signals: Signals, remarks: Remarks) -> Result {
        let powers = (0..).map(|power| 1 << power).take_while(|&threads| threads < cores());
        let mut threads = self.threads.clone().unwrap_or_else(|| powers.chain([cores()]).collect());
        threads.sort_unstable();
        threads.dedup();
        if self.runs == Some(0) {
            return Err(Exit::refused("a measurement needs at least one run"));
        }
        let most_threads = threads[threads.len() - 1];
        self.runner.check(most_threads)?;
        let size = self.size(most_threads)?;
        let loads = self.loads(&threads);
        self.report.publish(signals, self.end.timeout, remarks, |watch| {
            let mut rounds = Rounds::default();
            let is_complete = is_complete(self.measure(size, &loads, &mut rounds, watch))?;
            Ok(self.report(size, &loads, &rounds, Machine::detect(self.runner.kernel()), is_complete))
        })
    }

    /// How many times the size the board has on so many threads.
    fn times_the_rows(&self, threads: usize) -> u32 {
        if self.weak && matches!(self.workload, Workload::Solve | Workload::Race) { threads as u32 } else { 1 }
    }

    fn size(&self, most_threads: usize) -> Result<u32> {
        let workload = self.workload;
        let (least, most) = workload.sizes().into_inner();
        let most = most / self.times_the_rows(most_threads);
        let default = match workload {
            Workload::Count => 19,
            Workload::Solve | Workload::Race if self.weak => most.min(10_000_000),
            Workload::Solve | Workload::Race => 100_000_000,
            Workload::Refute => 24,
            Workload::List => 16,
        };
        match self.size.unwrap_or(default) {
            size if (least..=most).contains(&size) => Ok(size),
            size => {
                Err(Exit::refused(format!("the {workload} workload takes sizes from {least} to {most}, not {size}")))
            }
        }
    }

    /// `all` is in rising order. A growing count is cut into parts, and gets one part for each thread. If possible, each
    /// number of threads divides the parts.
    fn loads(&self, all: &[usize]) -> Vec<Load> {
        let mut multiples = (1..=12).map(|times| times * all[all.len() - 1]);
        let divides = |parts: &usize| all.iter().all(|&threads| parts.is_multiple_of(threads));
        let parts = multiples.clone().find(divides).or(multiples.next_back()).unwrap_or(1);
        let load = |&threads: &usize| match self.workload {
            _ if !self.weak => Load { threads, work: 1.0, shards: 1 },
            Workload::Count => {
                let shards = (parts + threads / 2) / threads;
                Load { threads, work: parts as f64 / shards as f64, shards }
            }
            _ => Load { threads, work: threads as f64, shards: 1 },
        };
        all.iter().map(load).collect()
    }

    fn measure(&self, size: u32, loads: &[Load], rounds: &mut Rounds, watch: &Watch) -> Result {
        let Scaling { workload, runner, weak, .. } = *self;
        let trial = |load: &Load| {
            Trial::new(workload, size * self.times_the_rows(load.threads), load.shards, runner.kernel(), &watch.token)
        };
        let is_side_by_side = weak && matches!(workload, Workload::List | Workload::Refute);
        let distinct = if weak && !is_side_by_side { loads.len() } else { 1 };
        let trials = loads[..distinct].iter().map(trial).collect::<Result<Vec<Trial>>>()?;
        let time = |at: usize, round: u64| -> Result<Run> {
            let way = if is_side_by_side { Runner::apart } else { Runner::together };
            way(runner, loads[at].threads, Duration::ZERO, &|threads| trials[at % distinct].run(threads, round))
        };
        let last = loads.len() - 1;
        let warm_up = Duration::from_secs_f64(time(last, 0)?.seconds);
        // Threads that share a job also wait for each other. Only threads that spin show what other programs take.
        let spin = || runner.apart(loads[last].threads.min(cores()), warm_up.min(PROBE), &|_| Ok(1));
        let default = if workload == Workload::Race { 30..=100 } else { 5..=25 };
        let plan = Plan { series: loads.len() + 1, rounds: self.runs.map_or(default, |runs| runs..=runs), time: TOTAL };
        let run = |series: usize, round: u64| if series <= last { time(series, round) } else { spin() };
        rounds.measure(plan, &watch.progress, run, |rounds| !self.doubts(loads, rounds, cores()).is_empty())
    }

    fn doubts(&self, loads: &[Load], rounds: &Rounds, cores: usize) -> Vec<String> {
        let rows = Row::all(loads, rounds);
        // Each run of the race has a new seed, so a wide spread is expected there.
        let spreads = rows.iter().map(|row| spread(&row.seconds)).filter(|_| self.workload != Workload::Race);
        let mut doubts = rounds.doubts(loads[loads.len() - 1].threads, cores, spreads.fold(0.0, f64::max));
        if let Some(seconds) = rows.iter().map(Row::median).find(|&seconds| seconds < TOO_SHORT) {
            doubts.push(format!("runs of {:.1} ms are too short to mean much: give a larger --size", 1e3 * seconds));
        }
        doubts
    }

    fn cells(&self, row: &Row, speedup: f64) -> Vec<Cell> {
        let serial_fraction = if self.weak { scaled_serial_fraction } else { serial_fraction };
        let (threads, worked) = (row.load.threads, quantile(&row.processor_seconds, 0.5));
        vec![
            Cell::plain(threads),
            Cell::measured(Some(row.median())),
            Cell::percent(Some(spread(&row.seconds))),
            Cell::ratio(Some(speedup)),
            Cell::ratio(Some(speedup / threads as f64)),
            Cell::percent(serial_fraction(speedup, threads)),
            Cell::plain(row.seconds.len()),
            Cell::measured(Some(worked)),
            Cell::percent(Some((worked / row.median() / threads as f64).min(1.0))),
        ]
    }

    fn report(&self, size: u32, loads: &[Load], rounds: &Rounds, machine: Machine, is_complete: bool) -> Report {
        let Scaling { workload, weak, .. } = *self;
        let rows = Row::all(loads, rounds);
        // If one thread was not measured, the first row is taken to scale ideally.
        let first = loads[0];
        let speedup =
            |row: &Row, seconds: f64| first.threads as f64 * rows[0].median() / first.work * row.load.work / seconds;
        let details = |row: &Row| json!({ "work": row.load.work, "shards": row.load.shards, "samples": row.seconds });
        let bar = |row: &Row| {
            let [low, high] = [1.0, 0.0].map(|share| speedup(row, quantile(&row.seconds, share)));
            [row.load.threads as f64, low, high]
        };
        let points = rows.iter().map(|row| (row.load.threads as f64, speedup(row, row.median())));
        let curve = Curve::new("median, and range of the runs", 0, points);
        let (kind, growth) = match workload {
            _ if !weak => ("Thread", ""),
            Workload::Count => ("Weak", ", an equal share for each thread"),
            _ => ("Weak", " for each thread"),
        };
        let doubts = self.doubts(loads, rounds, machine.cores);
        let mut warnings = doubts.clone();
        if let threads @ 2.. = first.threads {
            warnings.push(format!(
                "speed-ups take the {threads} threads of the first row as ideal: add 1 to --threads to measure that"
            ));
        }
        Report {
            plot: Plot::speedup(vec![Curve { bars: rows.iter().map(bar).collect(), ..curve }]),
            subtitle: machine.to_string(),
            table: Table {
                title: format!("{kind} scaling: {workload} at N = {size}{growth}"),
                machine: Some(machine),
                settings: json!({
                    "workload": workload.to_string(), "size": size, "weak": weak, "pinned": self.runner.pin,
                    "warnings": warnings,
                }),
                rows_name: "rows",
                details: rows.iter().map(details).collect(),
                columns: COLUMNS.into(),
                rows: rows.iter().map(|row| self.cells(row, speedup(row, row.median()))).collect(),
                notes: vec![LEGEND.into()],
                doubts: Some(doubts),
                is_complete,
            },
            warnings,
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::{Command, FromArgMatches};
    use n_queens::Kernel;

    use super::super::table::ReportFormat;
    use super::*;

    fn scaling(options: &str) -> Scaling {
        let matches = Scaling::augment_args(Command::new("scaling")).get_matches_from(options.split(' '));
        Scaling::from_arg_matches(&matches).unwrap()
    }

    fn report(options: &str, runs: &[(usize, &[f64])]) -> Report {
        let scaling = scaling(options);
        let loads = scaling.loads(&runs.iter().map(|row| row.0).collect::<Vec<_>>());
        let run = |seconds| Run { threads: 1, seconds, processor_seconds: 8.0, rate: 1.0 / seconds, given: None };
        let rounds = (0..runs[0].1.len()).map(|round| runs.iter().map(|row| run(row.1[round])).collect());
        let machine = Machine { cores: 4, ..Machine::detect(Kernel::fastest()) };
        scaling.report(18, &loads, &Rounds(rounds.collect()), machine, true)
    }

    #[test]
    fn a_growing_count_has_the_same_share_for_each_thread() {
        let weak = scaling("scaling --weak");
        let shards = |threads: &[usize]| weak.loads(threads).iter().map(|load| load.shards).collect::<Vec<_>>();
        assert_eq!((shards(&[1, 2, 4]), shards(&[1, 2, 4, 6])), (vec![4, 2, 1], vec![12, 6, 3, 2]));
        for load in weak.loads(&(1..=16).collect::<Vec<_>>()) {
            assert!((load.work / load.threads as f64 - 1.0).abs() < 0.05);
        }
    }

    #[test]
    fn work_that_grows_counts_for_the_speedup() {
        let table = report("scaling --workload solve --weak", &[(1, &[2.0]), (5, &[2.5])]).table;
        assert!(table.render(ReportFormat::Csv).contains("\n5,2.5,0.0,4.0,0.8,0.25,1,"));
    }

    #[test]
    fn rows_follow_from_the_medians() {
        let Report { table, warnings, .. } = report("scaling", &[(1, &[8.0, 8.1, 7.9]), (4, &[2.5, 2.5, 2.6])]);
        let texts: Vec<&str> = table.rows[1].iter().map(|cell| &*cell.text).collect();
        assert_eq!(texts, ["4", "2.50", "2.0%", "3.20", "0.80", "8.3%", "3", "8.00", "80.0%"]);
        assert!(table.render(ReportFormat::Markdown).contains("|       4 |    2.50 |   2.0% |") && warnings.is_empty());
    }

    #[test]
    fn each_doubtful_measurement_gets_its_warning() {
        let warns = |runs, words| matches!(&report("scaling", runs).warnings[..], [only] if only.contains(words));
        assert!(warns(&[(1, &[1.0]), (8, &[1.0])], "8 threads are more than the 4 cores"));
        assert!(warns(&[(1, &[1.0, 2.0, 3.0])], "a spread of 50%"));
        assert!(warns(&[(1, &[0.001])], "runs of 1.0 ms"));
        assert!(warns(&[(2, &[1.0])], "the 2 threads of the first row"));
    }
}
