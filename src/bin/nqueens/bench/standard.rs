//! The standard benchmark: four kinds of fixed work, each as a rate on one thread and on all.

use std::time::Duration;

use clap::Args;
use n_queens::support::plural;
use n_queens::{CancelToken, Progress};
use serde_json::{Value, json};

use super::machine::Machine;
use super::plot::Plot;
use super::report::{End, Report, ReportOptions, is_complete};
use super::rounds::{Plan, Rounds};
use super::runner::Runner;
use super::statistics::{geometric_mean, quantile, spread};
use super::table::{Cell, Table};
use super::workload::{Trial, Workload};
use crate::exit::Result;
use crate::options::{self, Remarks, cores};
use crate::signals::Signals;

/// Raise this whenever [`job`] changes, or what a workload does at a size. Only reports of one version are compared.
const VERSION: u32 = 1;
const WORKLOADS: [Workload; 4] = [Workload::Count, Workload::Solve, Workload::Refute, Workload::List];
/// Each workload is run on one thread, on all together, and on all apart. These are its three series, in that order.
const WAYS: [&str; 3] = ["single", "multi", "independent"];
const WORK: Work = Work { job, run: Duration::from_millis(500), total: Duration::from_secs(60) };

const COLUMNS: [&str; 9] =
    ["name", "unit", "single", "multi", "independent", "efficiency", "machine_loss", "program_loss", "spread"];
const LEGEND: &str = "Single is one thread, multi is all threads on one job, and independent is a job for each thread.\n\
                      The machine's loss is what independent jobs lose, and the rest is the program's.";

#[derive(Args, Default, PartialEq)]
pub struct Standard {
    /// Threads for the second score [default: the cores that the process may use]
    #[arg(long, value_name = "T", value_parser = options::threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    #[command(flatten)]
    runner: Runner,
    #[command(flatten)]
    report: ReportOptions,
    #[command(flatten)]
    end: End,
}

struct Work {
    job: fn(Workload, usize) -> (u32, usize),
    /// A run repeats its job for this long.
    run: Duration,
    total: Duration,
}

/// The size and the shards of the job that so many threads share. It grows with each fourfold of the threads, so that
/// they all have enough to do, and its rate on one thread stays about the same.
fn job(workload: Workload, threads: usize) -> (u32, usize) {
    let steps = threads.ilog(4).min(4);
    match workload {
        Workload::Count => (23, 512 >> (2 * steps)),
        Workload::Solve | Workload::Race => (40_000_000_u32.saturating_mul(1 << (2 * steps)), 1),
        Workload::Refute => (22 + 2 * steps, 1),
        Workload::List => (15 + steps.min(3), 1),
    }
}

/// The rates of each round, in millions a second, for each of the [`WAYS`].
struct Samples([Vec<f64>; 3]);

impl Samples {
    /// Those of each workload that has been run in all ways.
    fn all(rounds: &Rounds) -> Vec<Samples> {
        let of = |workload: usize| Samples([0, 1, 2].map(|way| rounds.of(3 * workload + way, |run| run.rate / 1e6)));
        (0..WORKLOADS.len()).map(of).take_while(|Samples([.., last])| !last.is_empty()).collect()
    }

    /// The scores of each whole round.
    fn scores(all: &[Samples]) -> Samples {
        let score = |way: usize, round: usize| geometric_mean(all.iter().map(|Samples(ways)| ways[way][round]));
        let rounds = all.last().map_or(0, |Samples([.., last])| last.len());
        Samples([0, 1, 2].map(|way| (0..rounds).map(|round| score(way, round)).collect()))
    }

    fn medians(&self) -> [f64; 3] {
        self.0.each_ref().map(|rates| quantile(rates, 0.5))
    }

    fn spread(&self) -> f64 {
        self.0.iter().map(|rates| spread(rates)).fold(0.0, f64::max)
    }

    fn json(&self) -> Value {
        WAYS.into_iter().zip(self.0.clone()).collect()
    }
}

/// The efficiency, the machine's loss and the program's loss, which add up to 1. Noise could make a loss negative.
fn shares([single, multi, independent]: [f64; 3], threads: usize) -> [f64; 3] {
    let [efficiency, possible] = [multi, independent.max(multi)].map(|rate| (rate / single / threads as f64).min(1.0));
    [efficiency, 1.0 - possible, possible - efficiency]
}

impl Standard {
    pub fn run(self, signals: Signals, remarks: Remarks) -> Result {
        self.runner.check(self.threads())?;
        self.report.publish(signals, self.end.timeout, remarks, |watch| {
            let mut rounds = Rounds::default();
            let is_complete = is_complete(self.measure(&WORK, &mut rounds, &watch.token, &watch.progress))?;
            Ok(self.report(&rounds, Machine::detect(self.runner.kernel()), is_complete))
        })
    }

    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(cores)
    }

    fn measure(&self, work: &Work, rounds: &mut Rounds, token: &CancelToken, progress: &Progress) -> Result {
        // Threads beyond the cores get no more work, which would only take longer.
        let at_once = self.threads().min(cores());
        let trials = |threads: usize| -> Result<Vec<Trial>> {
            let trial = |workload: Workload| {
                let (n, shards) = (work.job)(workload, threads);
                Trial::new(workload, n, shards, self.runner.kernel(), token)
            };
            WORKLOADS.into_iter().map(trial).collect()
        };
        let (own, shared) = (trials(1)?, trials(at_once)?);
        let run = |series: usize, _| {
            let at = series / WAYS.len();
            let time = |least: Duration| match WAYS[series % WAYS.len()] {
                "single" => self.runner.together(1, least, &|threads| own[at].run(threads, 0)),
                "multi" => self.runner.together(self.threads(), least, &|threads| shared[at].run(threads, 0)),
                _ => self.runner.apart(at_once, least, &|threads| own[at].run(threads, 0)),
            };
            // A virtual machine gives idle memory back to its host, and fetching it again can double a job's time.
            if WORKLOADS[at] == Workload::Solve {
                time(Duration::ZERO)?;
            }
            time(work.run)
        };
        let plan = Plan { series: WORKLOADS.len() * WAYS.len(), rounds: 3..=9, time: work.total };
        rounds.measure(plan, progress, run, |rounds| !self.doubts(rounds, cores()).is_empty())
    }

    fn doubts(&self, rounds: &Rounds, cores: usize) -> Vec<String> {
        rounds.doubts(self.threads(), cores, Samples::all(rounds).iter().map(Samples::spread).fold(0.0, f64::max))
    }

    fn report(&self, rounds: &Rounds, machine: Machine, is_complete: bool) -> Report {
        let threads = self.threads();
        let all = Samples::all(rounds);
        let mut rows: Vec<(String, String, [f64; 3], f64)> = Vec::new();
        for (workload, samples) in WORKLOADS.iter().zip(&all) {
            rows.push((
                workload.to_string(),
                format!("million {}/s", workload.unit()),
                samples.medians(),
                samples.spread(),
            ));
        }
        let has_score = all.len() == WORKLOADS.len();
        let scores = has_score.then(|| [0, 1, 2].map(|way| geometric_mean(all.iter().map(|own| own.medians()[way]))));
        let by_round = has_score.then(|| Samples::scores(&all));
        if let (Some(scores), Some(by_round)) = (scores, &by_round) {
            rows.push(("score".into(), "geometric mean".into(), scores, by_round.spread()));
        }
        let cells = |(name, unit, rates, spread): &(String, String, [f64; 3], f64)| {
            let mut cells = vec![Cell::plain(&**name), Cell::plain(&**unit)];
            cells.extend(rates.map(|rate| Cell::measured(Some(rate))));
            cells.extend(shares(*rates, threads).into_iter().chain([*spread]).map(|share| Cell::percent(Some(share))));
            cells
        };
        let bars = rows
            .iter()
            .map(|(name, _, rates, _)| (name.clone(), shares(*rates, threads).map(|share| 100.0 * share).into()));
        let on_threads = plural(threads, if self.runner.pin { "pinned thread" } else { "thread" });
        let headline = scores.map(|[single, multi, _]| {
            let [single, multi] = [single, multi].map(|score| Cell::measured(Some(score)).text);
            format!(": {single} on one thread, {multi} on {on_threads}")
        });
        let doubts = self.doubts(rounds, machine.cores);
        Report {
            plot: Plot::stacks(
                "per cent of the ideal, which is one thread's rate times the threads",
                &["efficiency", "the machine's loss", "the program's loss"],
                bars.collect(),
            ),
            subtitle: machine.to_string(),
            table: Table {
                title: format!("N-Queens benchmark {VERSION}{}", headline.unwrap_or_default()),
                machine: Some(machine),
                settings: json!({
                    "benchmark": VERSION, "single": scores.map(|scores| scores[0]), "multi": scores.map(|scores| scores[1]),
                    "threads": threads, "pinned": self.runner.pin, "warnings": doubts,
                    "samples": by_round.as_ref().map(Samples::json),
                }),
                rows_name: "workloads",
                details: all.iter().map(|samples| json!({ "samples": samples.json() })).collect(),
                columns: COLUMNS.into(),
                rows: rows.iter().map(cells).collect(),
                notes: vec![LEGEND.into()],
                doubts: Some(doubts.clone()),
                is_complete,
            },
            warnings: doubts,
        }
    }
}

#[cfg(test)]
mod tests {
    use n_queens::Kernel;

    use super::super::runner::Run;
    use super::super::table::ReportFormat;
    use super::*;

    /// Three rounds on four threads, in which the workloads have single rates of 1, 4, 4 and 16 million.
    fn report(ways: [f64; 3], given: f64, speeds: [f64; 3]) -> Table {
        let run = |rate| Run { threads: 1, seconds: 1.0, processor_seconds: 1.0, rate, given: Some(given) };
        let round = |speed: f64| [1e6, 4e6, 4e6, 16e6].map(|single| ways.map(|way| run(speed * single * way))).concat();
        let machine = Machine { cores: 4, ..Machine::detect(Kernel::fastest()) };
        Standard { threads: Some(4), ..Standard::default() }
            .report(&Rounds(speeds.map(round).into()), machine, true)
            .table
    }

    fn json(table: &Table) -> Value {
        serde_json::from_str(&table.render(ReportFormat::Json)).unwrap()
    }

    #[test]
    fn scores_are_geometric_means_and_the_losses_add_up() {
        let table = report([1.0, 2.0, 3.5], 1.0, [0.99, 1.0, 1.01]);
        let report = json(&table);
        assert!((report["single"].as_f64().unwrap() - 4.0).abs() < 1e-9 && report["valid"] == true, "{report}");
        assert!((report["multi"].as_f64().unwrap() - 8.0).abs() < 1e-9 && report["machine"].is_object());
        let [.., list] = &report["workloads"].as_array().unwrap()[..] else { panic!("{report}") };
        assert!(list["name"] == "list" && list["independent"] == 56.0 && list["efficiency"] == 0.5, "{list}");
        assert!(list["machine_loss"] == 0.125 && list["program_loss"] == 0.375, "{list}");
        assert!(table.render(ReportFormat::Csv).contains("\nscore,"));
    }

    #[test]
    fn every_workload_runs_in_every_way() {
        let job = |workload, _| if workload == Workload::Count { (15, 2) } else { (10, 1) };
        let work = Work { job, run: Duration::ZERO, total: Duration::ZERO };
        let (standard, mut rounds) = (Standard { threads: Some(2), ..Standard::default() }, Rounds::default());
        standard.measure(&work, &mut rounds, &CancelToken::new(), &Progress::new()).unwrap();
        assert!(rounds.0.len() == 3 && rounds.0.iter().all(|round| round.len() == 12));
        let listed = rounds.of(10, |run| (run.rate * run.seconds).round());
        assert_eq!(listed, [724.0; 3]);
    }

    #[test]
    fn no_share_is_outside_its_range() {
        assert_eq!(shares([1.0, 5.0, 3.0], 4), [1.0, 0.0, 0.0]);
        assert_eq!(shares([1.0, 3.0, 2.0], 4), [0.75, 0.25, 0.0]);
    }

    #[test]
    fn a_busy_or_noisy_machine_gives_no_valid_result() {
        for (given, speeds, says) in [(0.75, [1.0; 3], "only 75%"), (1.0, [0.7, 1.0, 1.3], "spread of 30%")] {
            let table = report([1.0, 4.0, 4.0], given, speeds);
            assert!(json(&table)["valid"] == false && json(&table)["warnings"].to_string().contains(says));
            assert!(table.render(ReportFormat::Table).contains("NOT VALID"));
            assert!(table.render(ReportFormat::Csv).ends_with(",false\n"));
        }
    }

    #[test]
    fn every_job_has_a_size_that_its_workload_takes() {
        for (workload, threads) in WORKLOADS.into_iter().flat_map(|workload| (1..=4096).map(move |at| (workload, at))) {
            let (n, shards) = job(workload, threads);
            assert!(workload.sizes().contains(&n) && shards > 0);
            // A huge board takes under 5 bytes a row.
            assert!(5 * u64::from(n) < 2_000_000_000 + (threads as u64) * (256 << 20));
        }
    }
}
