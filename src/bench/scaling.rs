//! Times one workload on each number of threads. The work is either fixed (strong scaling) or grows with the threads
//! (weak scaling).
//!
//! After a warm-up, each round runs every number of threads once. So if the machine's speed drifts, it slows them all
//! alike.

use serde_json::json;

use super::concern::Concern;
use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::statistics::{quantile, scaled_serial_fraction, serial_fraction, spread};
use super::table::{Cell, ReportFormat, Table};
use super::workload::{Load, Time, Trial, Workload};
use crate::error::{Error, Result};
use crate::runtime::control::{CancelToken, Halt, Progress, Stop};
use crate::runtime::workers::Workers;

/// How long the whole measurement should take, if the caller leaves the size or the number of runs open.
const TOTAL_SECONDS: f64 = 30.0;
/// A spread above this gets a warning.
const NOISY: f64 = 0.1;
/// A median below this many seconds gets a warning.
const TOO_SHORT: f64 = 0.02;

/// Measures how a [`Workload`] speeds up with threads.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Scaling {
    workload: Workload,
    is_weak: bool,
    size: Option<u32>,
    threads: Option<Vec<usize>>,
    runs: Option<usize>,
    token: CancelToken,
    progress: Progress,
}

/// What [`Scaling`] measured.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct ScalingReport {
    /// The amount of work in a run: 1, or in weak scaling about the number of threads.
    pub workload: Workload,
    /// Whether the work grew with the threads.
    pub is_weak: bool,
    /// The size of the board. If the board grew with the threads, this is the number of rows for each thread.
    pub size: u32,
    /// Where it was timed.
    pub machine: Machine,
    /// A row for each number of threads that has a finished run, in rising order.
    pub rows: Vec<ScalingRow>,
    /// Why the figures may mislead.
    pub concerns: Vec<Concern>,
    /// The concerns in words, as JSON shows them. A front end may add its remedies.
    pub warnings: Vec<String>,
    /// Why the measurement is incomplete, if it is.
    pub stopped: Option<Stop>,
}

/// The runs on one number of threads.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ScalingRow {
    /// The threads.
    pub threads: usize,
    /// The seconds of each run, in order.
    pub runs: Vec<f64>,
    /// Their median.
    pub seconds: f64,
    /// Their interquartile range, as a share of the median.
    pub spread: f64,
    /// The work done in a second, divided by that on one thread. If one thread was not measured, the first row is taken
    /// to scale ideally.
    pub speedup: f64,
    /// The speed-up divided by the threads.
    pub efficiency: f64,
    /// Karp and Flatt's serial fraction, or Gustafson's where the work grew; `None` on one thread.
    pub serial_fraction: Option<f64>,
    /// The work of a run: 1, or about the threads where it grew with them.
    pub work: f64,
    /// For a count: the number of shards, of which a run counted one.
    pub shards: usize,
    /// The median processor time of a run. It is that of the whole process, so other threads should be idle.
    pub processor_seconds: f64,
    /// The share of the threads' time that they spent working.
    pub busy: f64,
}

/// The runs so far on one number of threads.
struct Sample {
    threads: usize,
    load: Load,
    times: Vec<Time>,
}

impl Scaling {
    /// A measurement of about half a minute, on the powers of two up to the cores, and on the cores.
    pub fn new(workload: Workload) -> Self {
        Scaling { workload, ..Self::default() }
    }

    /// Uses a board of `n` rows.
    pub fn size(self, n: u32) -> Self {
        Scaling { size: Some(n), ..self }
    }

    /// Lets the work grow with the threads, so that ideal scaling keeps the time the same. Each thread adds
    /// [`size`](Self::size) rows to a board that is solved, an equal share of a count, or a list of its own.
    pub fn weak(self, is_weak: bool) -> Self {
        Scaling { is_weak, ..self }
    }

    /// Uses these numbers of threads.
    pub fn threads(self, threads: impl IntoIterator<Item = usize>) -> Self {
        Scaling { threads: Some(threads.into_iter().collect()), ..self }
    }

    /// Times this many runs on each number of threads.
    pub fn runs(self, runs: usize) -> Self {
        Scaling { runs: Some(runs), ..self }
    }

    cancel_and_progress_setters!();

    /// Measures.
    ///
    /// # Errors
    /// Before any measuring: `Argument` for no threads, no runs or a size past the workload's limit, and
    /// `Memory`. `Internal` if an answer is wrong.
    pub fn run(&self) -> Result<ScalingReport> {
        let machine = Machine::detect();
        let powers = (0..).map(|power| 1 << power).take_while(|&threads| threads < machine.cores);
        let mut threads = self.threads.clone().unwrap_or_else(|| powers.chain([machine.cores]).collect());
        threads.sort_unstable();
        threads.dedup();
        threads.iter().try_for_each(|&threads| Workers::new(Some(threads)).map(drop))?;
        if threads.is_empty() || self.runs == Some(0) {
            return Err(Error::argument("a measurement needs at least one number of threads, and at least one run"));
        }
        let mut size = self.size.unwrap_or(self.workload.smallest());
        let loads = if self.is_weak { Load::growing(&threads) } else { vec![Load::FIXED; threads.len()] };
        self.workload.check_size(size, loads[loads.len() - 1])?;

        let sample = |(threads, load)| Sample { threads, load, times: Vec::new() };
        let mut samples: Vec<Sample> = threads.into_iter().zip(loads).map(sample).collect();
        let stopped = Halt::split(self.measure(machine.cores, &mut size, &mut samples))?.err();
        Ok(ScalingReport::new(self, size, machine, samples, stopped))
    }

    fn measure(&self, cores: usize, size: &mut u32, samples: &mut [Sample]) -> Result<(), Halt> {
        // The warm-up runs on the most threads. Its time predicts that of a round, if the work scales ideally. Unless
        // the caller chose the size, that grows for as long as all rounds still fit in the total time.
        let most = &samples[samples.len() - 1];
        let lighter = &samples[..samples.len() - 1];
        let ideal = |sample: &Sample| sample.load.work(self.workload) / sample.threads.min(cores) as f64;
        let round_per_warm_up = samples.iter().map(ideal).sum::<f64>() / ideal(most);
        let (fewest_runs, most_runs) = self.workload.runs();
        let warm = |size, load| Trial::warm(self.workload, size, load, most.threads, &self.token);
        let (heaviest, round) = loop {
            let (trial, seconds) = warm(*size, most.load)?;
            let round = seconds * round_per_warm_up;
            match self.workload.larger(*size, most.load).filter(|_| self.size.is_none()) {
                Some((next, times)) if round * times * self.runs.unwrap_or(fewest_runs) as f64 <= TOTAL_SECONDS => {
                    *size = next
                }
                _ => break (trial, round),
            }
        };
        let lighter = lighter.iter().filter(|_| self.is_weak).map(|sample| Ok(warm(*size, sample.load)?.0));
        let mut trials = lighter.chain([Ok(heaviest)]).collect::<Result<Vec<Trial>, Halt>>()?;

        let runs = self.runs.unwrap_or(((TOTAL_SECONDS / round) as usize).clamp(fewest_runs, most_runs)) as u64;
        self.progress.start(0, runs.saturating_mul(samples.len() as u64));
        for run in 1..=runs {
            for (at, sample) in samples.iter_mut().enumerate() {
                sample.times.push(trials[if self.is_weak { at } else { 0 }].time(sample.threads, run)?);
                self.progress.advance(1);
            }
        }
        Ok(())
    }
}

impl ScalingReport {
    fn new(scaling: &Scaling, size: u32, machine: Machine, samples: Vec<Sample>, stopped: Option<Stop>) -> Self {
        let &Scaling { workload, is_weak, .. } = scaling;
        let mut on_one_thread = None;
        let row = |Sample { threads, load, times }| {
            let of = |value: &dyn Fn(&Time) -> f64| times.iter().map(value).collect::<Vec<f64>>();
            let runs = of(&|time| time.seconds);
            let work = load.work(workload);
            let seconds = quantile(&runs, 0.5);
            let spread = spread(&runs);
            let speedup = *on_one_thread.get_or_insert(threads as f64 * seconds / work) * work / seconds;
            let serial_fraction = if is_weak { scaled_serial_fraction } else { serial_fraction }(speedup, threads);
            let shards = if workload == Workload::Count { load.shards() } else { 1 };
            let processor_seconds = quantile(&of(&|time| time.processor_seconds), 0.5);
            let efficiency = speedup / threads as f64;
            let busy = (processor_seconds / seconds / threads as f64).min(1.0);
            ScalingRow {
                threads,
                runs,
                seconds,
                spread,
                speedup,
                efficiency,
                serial_fraction,
                work,
                shards,
                processor_seconds,
                busy,
            }
        };
        let rows: Vec<ScalingRow> = samples.into_iter().filter(|sample| !sample.times.is_empty()).map(row).collect();
        let first = |is_odd: &dyn Fn(&ScalingRow) -> bool| rows.iter().find(|row| is_odd(row));
        let cores = machine.cores;
        let concerns = [
            first(&|row| row.threads > cores).map(|row| Concern::FewerCores { threads: row.threads, cores }),
            // Each run of the race has a new seed, so a wide spread is expected there.
            first(&|row| row.spread > NOISY && workload != Workload::Race)
                .map(|row| Concern::Noise { spread: row.spread }),
            first(&|row| row.seconds < TOO_SHORT).map(|row| Concern::ShortRuns { seconds: row.seconds }),
            rows.first().filter(|row| row.threads > 1).map(|row| Concern::NoSingleThread { threads: row.threads }),
        ];
        let concerns: Vec<Concern> = concerns.into_iter().flatten().collect();
        let warnings = concerns.iter().map(Concern::to_string).collect();
        ScalingReport { workload, is_weak, size, machine, rows, concerns, warnings, stopped }
    }

    fn title(&self) -> String {
        let (kind, growth) = match self.workload {
            _ if !self.is_weak => ("Thread", ""),
            Workload::Count => ("Weak", ", an equal share for each thread"),
            _ => ("Weak", " for each thread"),
        };
        format!("{kind} scaling: {} at N = {}{growth}", self.workload, self.size)
    }

    /// The report as text. Only JSON includes the warnings.
    pub fn render(&self, format: ReportFormat) -> String {
        let cells = |row: &ScalingRow| {
            vec![
                Cell::plain(row.threads),
                Cell::seconds(Some(row.seconds)),
                Cell::percent(Some(row.spread)),
                Cell::ratio(Some(row.speedup)),
                Cell::ratio(Some(row.efficiency)),
                Cell::percent(row.serial_fraction),
                Cell::plain(row.runs.len()),
                Cell::seconds(Some(row.processor_seconds)),
                Cell::percent(Some(row.busy)),
            ]
        };
        let details = |row: &ScalingRow| json!({ "work": row.work, "shards": row.shards, "samples": row.runs });
        let legend = "Seconds are the median. The spread is the distance between the quartiles.\n\
                      Busy is the share of the threads' time spent working.";
        Table {
            title: self.title(),
            machine: Some(&self.machine),
            settings: json!({
                "workload": self.workload.name(), "size": self.size, "weak": self.is_weak,
                "complete": self.stopped.is_none(), "warnings": self.warnings,
            }),
            details: self.rows.iter().map(details).collect(),
            columns: &[
                "threads",
                "seconds",
                "spread",
                "speedup",
                "efficiency",
                "serial_fraction",
                "runs",
                "processor_seconds",
                "busy",
            ],
            rows: self.rows.iter().map(cells).collect(),
            notes: vec![legend.into()],
            stopped: self.stopped,
        }
        .render(format)
    }

    /// An SVG of the speed-up against the threads, with the range of the runs and the ideal line.
    ///
    /// # Errors
    /// `Internal` if drawing fails.
    pub fn plot(&self) -> Result<String> {
        let bar = |row: &ScalingRow| {
            let [low, high] = [1.0, 0.0].map(|share| row.speedup * row.seconds / quantile(&row.runs, share));
            [row.threads as f64, low, high]
        };
        let points = self.rows.iter().map(|row| (row.threads as f64, row.speedup));
        let curve = Curve::new("median, and range of the runs", 0, points);
        Plot::speedup(vec![Curve { bars: self.rows.iter().map(bar).collect(), ..curve }])
            .svg(&self.title(), &self.machine.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report_of(scaling: &Scaling, samples: &[(usize, &[f64])], loads: Vec<Load>) -> ScalingReport {
        let time = |&seconds: &f64| Time { seconds, processor_seconds: 8.0 };
        let sample = |(&(threads, runs), load): (&(usize, &[f64]), Load)| Sample {
            threads,
            load,
            times: runs.iter().map(time).collect(),
        };
        let machine = Machine { cores: 4, ..Machine::detect() };
        ScalingReport::new(scaling, 18, machine, samples.iter().zip(loads).map(sample).collect(), None)
    }

    fn report(samples: &[(usize, &[f64])]) -> ScalingReport {
        report_of(&Scaling::new(Workload::Count), samples, vec![Load::FIXED; samples.len()])
    }

    #[test]
    fn work_that_grows_counts_for_the_speedup() {
        let scaling = Scaling::new(Workload::Solve).weak(true);
        let row = &report_of(&scaling, &[(1, &[2.0]), (5, &[2.5])], Load::growing(&[1, 5])).rows[1];
        assert_eq!((row.work, row.speedup, row.efficiency, row.serial_fraction), (5.0, 4.0, 0.8, Some(0.25)));
    }

    #[test]
    fn rows_follow_from_the_medians() {
        let report = report(&[(1, &[8.0, 8.1, 7.9]), (4, &[2.5, 2.5, 2.6]), (8, &[])]);
        let row = &report.rows[1];
        assert_eq!((report.rows.len(), row.seconds, row.speedup, row.efficiency), (2, 2.5, 3.2, 0.8));
        assert!((row.serial_fraction.unwrap() - 1.0 / 12.0).abs() < 1e-12);
        assert_eq!((row.processor_seconds, row.busy, report.warnings.len()), (8.0, 0.8, 0));
        assert!(report.render(ReportFormat::Csv).starts_with(
            "threads,seconds,spread,speedup,efficiency,serial_fraction,runs,processor_seconds,busy\n1,8.0,"
        ));
        assert!(
            report.render(ReportFormat::Markdown).contains("|       4 |    2.50 |   2.0% |    3.20 |       0.80 |")
        );
    }

    #[test]
    fn each_doubtful_measurement_raises_its_concern() {
        let concerns = |samples| report(samples).concerns;
        assert_eq!(concerns(&[(1, &[1.0]), (8, &[1.0])]), [Concern::FewerCores { threads: 8, cores: 4 }]);
        assert_eq!(concerns(&[(1, &[1.0, 2.0, 3.0])]), [Concern::Noise { spread: 0.5 }]);
        assert_eq!(concerns(&[(1, &[0.001])]), [Concern::ShortRuns { seconds: 0.001 }]);
        assert_eq!(concerns(&[(2, &[1.0])]), [Concern::NoSingleThread { threads: 2 }]);
    }
}
