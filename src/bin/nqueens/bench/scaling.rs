//! Times one workload on each number of threads. The work is either fixed (strong scaling) or grows with the threads
//! (weak scaling).
//!
//! After a warm-up, each round runs every number of threads once. So if the machine's speed drifts, it slows them all
//! alike.

use clap::Args;
use n_queens::support::{parse_size, parse_whole};
use serde_json::json;

use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::report::{End, Report, ReportOptions, is_complete};
use super::statistics::{quantile, scaled_serial_fraction, serial_fraction, spread};
use super::table::{Cell, Table};
use super::workload::{Load, Time, Trial, Workload};
use crate::exit::{Exit, Result};
use crate::options::{self, Remarks, cores};
use crate::signals::Signals;
use crate::watch::Watch;

/// How long the whole measurement should take, if the caller leaves the size or the number of runs open.
const TOTAL_SECONDS: f64 = 30.0;
/// A spread above this gets a warning.
const NOISY: f64 = 0.1;
/// A median below this many seconds gets a warning.
const TOO_SHORT: f64 = 0.02;

const COLUMNS: [&str; 9] =
    ["threads", "seconds", "spread", "speedup", "efficiency", "serial_fraction", "runs", "processor_seconds", "busy"];
const LEGEND: &str = "Seconds are the median. The spread is the distance between the quartiles.\n\
                      Busy is the share of the threads' time spent working.";

#[derive(Args)]
pub struct Scaling {
    /// What to time
    #[arg(long, value_enum, default_value = "count", ignore_case = true)]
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
    report: ReportOptions,
    #[command(flatten)]
    end: End,
}

/// The runs so far on one number of threads.
struct Row {
    threads: usize,
    load: Load,
    times: Vec<Time>,
}

impl Row {
    fn runs(&self) -> Vec<f64> {
        self.times.iter().map(|time| time.seconds).collect()
    }

    fn median(&self) -> f64 {
        quantile(&self.runs(), 0.5)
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
        let mut size = self.size.unwrap_or(self.workload.smallest());
        let mut rows = self.rows(threads);
        let sizes = self.workload.sizes(rows[rows.len() - 1].load);
        if !sizes.contains(&size) {
            let (least, most) = sizes.into_inner();
            let workload = self.workload;
            return Err(Exit::refused(format!(
                "the {workload} workload takes sizes from {least} to {most}, not {size}"
            )));
        }
        self.report.publish(signals, self.end.timeout, remarks, |watch| {
            let is_complete = is_complete(self.measure(&mut size, &mut rows, watch))?;
            rows.retain(|row| !row.times.is_empty());
            Ok(self.report(size, &rows, Machine::detect(), is_complete))
        })
    }

    fn rows(&self, threads: Vec<usize>) -> Vec<Row> {
        let loads = if self.weak { Load::growing(&threads) } else { vec![Load::FIXED; threads.len()] };
        threads.into_iter().zip(loads).map(|(threads, load)| Row { threads, load, times: Vec::new() }).collect()
    }

    fn measure(&self, size: &mut u32, rows: &mut [Row], watch: &Watch) -> Result {
        // The warm-up runs on the most threads. Its time predicts that of a round, if the work scales ideally. Unless
        // the user chose the size, that grows for as long as all rounds still fit in the total time, and in memory.
        let most = &rows[rows.len() - 1];
        let lighter = &rows[..rows.len() - 1];
        let ideal = |row: &Row| row.load.work(self.workload) / row.threads.min(cores()) as f64;
        let round_per_warm_up = rows.iter().map(ideal).sum::<f64>() / ideal(most);
        let (fewest_runs, most_runs) = self.workload.runs();
        let warm = |size, load| Trial::warm(self.workload, size, load, most.threads, &watch.token);
        let (mut heaviest, mut warm_up) = warm(*size, most.load)?;
        while let Some((next, times)) = self.workload.larger(*size, most.load).filter(|_| self.size.is_none())
            && warm_up * round_per_warm_up * times * self.runs.unwrap_or(fewest_runs) as f64 <= TOTAL_SECONDS
        {
            (heaviest, warm_up) = match warm(next, most.load) {
                Err(exit) if exit.lacks_memory() => break,
                warmed => warmed?,
            };
            *size = next;
        }
        let lighter = lighter.iter().filter(|_| self.weak).map(|row| Ok(warm(*size, row.load)?.0));
        let mut trials = lighter.chain([Ok(heaviest)]).collect::<Result<Vec<Trial>>>()?;

        let fitting = (TOTAL_SECONDS / (warm_up * round_per_warm_up)) as usize;
        let runs = self.runs.unwrap_or(fitting.clamp(fewest_runs, most_runs)) as u64;
        watch.progress.start(0, runs.saturating_mul(rows.len() as u64));
        for run in 1..=runs {
            for (at, row) in rows.iter_mut().enumerate() {
                row.times.push(trials[if self.weak { at } else { 0 }].time(row.threads, run)?);
                watch.progress.advance(1);
            }
        }
        Ok(())
    }

    /// Why the figures may mislead.
    fn warnings(&self, rows: &[Row], cores: usize) -> Vec<String> {
        let crowded = rows.iter().map(|row| row.threads).find(|&threads| threads > cores).map(|threads| {
            format!("{threads} threads are more than the {cores} cores, so they take turns: give --threads no more than the cores")
        });
        // Each run of the race has a new seed, so a wide spread is expected there.
        let is_noisy = |&spread: &f64| spread > NOISY && self.workload != Workload::Race;
        let noisy = rows.iter().map(|row| spread(&row.runs())).find(is_noisy).map(|spread| {
            format!(
                "the runs are noisy, with a spread of {:.0}%: close other programs, or give more --runs",
                100.0 * spread
            )
        });
        let short =
            rows.iter().map(Row::median).find(|&seconds| seconds < TOO_SHORT).map(|seconds| {
                format!("runs of {:.1} ms are too short to mean much: give a larger --size", 1e3 * seconds)
            });
        let unanchored = rows.first().map(|row| row.threads).filter(|&threads| threads > 1).map(|threads| {
            format!(
                "speed-ups take the {threads} threads of the first row as ideal: add 1 to --threads to measure that"
            )
        });
        [crowded, noisy, short, unanchored].into_iter().flatten().collect()
    }

    fn cells(&self, row: &Row, speedup: f64) -> Vec<Cell> {
        let serial_fraction = if self.weak { scaled_serial_fraction } else { serial_fraction };
        let worked = quantile(&row.times.iter().map(|time| time.processor_seconds).collect::<Vec<_>>(), 0.5);
        vec![
            Cell::plain(row.threads),
            Cell::seconds(Some(row.median())),
            Cell::percent(Some(spread(&row.runs()))),
            Cell::ratio(Some(speedup)),
            Cell::ratio(Some(speedup / row.threads as f64)),
            Cell::percent(serial_fraction(speedup, row.threads)),
            Cell::plain(row.times.len()),
            Cell::seconds(Some(worked)),
            Cell::percent(Some((worked / row.median() / row.threads as f64).min(1.0))),
        ]
    }

    fn report(&self, size: u32, rows: &[Row], machine: Machine, is_complete: bool) -> Report {
        let Scaling { workload, weak, .. } = *self;
        // If one thread was not measured, the first row is taken to scale ideally.
        let speedup = |row: &Row, seconds: f64| {
            let on_one_thread = rows[0].threads as f64 * rows[0].median() / rows[0].load.work(workload);
            on_one_thread * row.load.work(workload) / seconds
        };
        let details = |row: &Row| {
            let shards = if workload == Workload::Count { row.load.shards() } else { 1 };
            json!({ "work": row.load.work(workload), "shards": shards, "samples": row.runs() })
        };
        let bar = |row: &Row| {
            let [low, high] = [1.0, 0.0].map(|share| speedup(row, quantile(&row.runs(), share)));
            [row.threads as f64, low, high]
        };
        let points = rows.iter().map(|row| (row.threads as f64, speedup(row, row.median())));
        let curve = Curve::new("median, and range of the runs", 0, points);
        let (kind, growth) = match workload {
            _ if !weak => ("Thread", ""),
            Workload::Count => ("Weak", ", an equal share for each thread"),
            _ => ("Weak", " for each thread"),
        };
        let warnings = self.warnings(rows, machine.cores);
        Report {
            plot: Plot::speedup(vec![Curve { bars: rows.iter().map(bar).collect(), ..curve }]),
            subtitle: machine.to_string(),
            table: Table {
                title: format!("{kind} scaling: {workload} at N = {size}{growth}"),
                machine: Some(machine),
                settings: json!({ "workload": workload.to_string(), "size": size, "weak": weak, "warnings": warnings }),
                details: rows.iter().map(details).collect(),
                columns: COLUMNS.into(),
                rows: rows.iter().map(|row| self.cells(row, speedup(row, row.median()))).collect(),
                notes: vec![LEGEND.into()],
                is_complete,
            },
            warnings,
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::{Command, FromArgMatches};

    use super::super::table::ReportFormat;
    use super::*;

    fn report(options: &str, runs: &[(usize, &[f64])]) -> Report {
        let matches = Scaling::augment_args(Command::new("scaling")).get_matches_from(options.split(' '));
        let scaling = Scaling::from_arg_matches(&matches).unwrap();
        let mut rows = scaling.rows(runs.iter().map(|row| row.0).collect());
        for (row, (_, runs)) in rows.iter_mut().zip(runs) {
            row.times = runs.iter().map(|&seconds| Time { seconds, processor_seconds: 8.0 }).collect();
        }
        scaling.report(18, &rows, Machine { cores: 4, ..Machine::detect() }, true)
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
