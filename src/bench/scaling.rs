//! One workload on each number of threads.
//!
//! After a warm-up, each round runs every thread count once, so that a machine whose speed drifts slows them all alike.

use serde_json::json;

use super::concern::Concern;
use super::machine::Machine;
use super::plot;
use super::statistics::{quantile, serial_fraction, spread};
use super::table::{Cell, ReportFormat, Table};
use super::workload::{Trial, Workload};
use crate::error::{Error, Result};
use crate::runtime::control::{CancelToken, Halt, Progress, Stop};
use crate::runtime::workers::Workers;

/// Seconds that the whole measurement should take, where the size or the runs are left open.
const WHOLE: f64 = 30.0;
/// A spread above this is worth a warning, and so is a median below these seconds.
const NOISY: f64 = 0.1;
const TOO_SHORT: f64 = 0.02;

/// Measures how a [`Workload`] speeds up with threads.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Scaling {
    workload: Workload,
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
    /// What was timed.
    pub workload: Workload,
    /// The size of the board.
    pub size: u32,
    /// Where it was timed.
    pub machine: Machine,
    /// A row for each number of threads that has a finished run, in rising order.
    pub rows: Vec<ScalingRow>,
    /// Why the figures may mislead.
    pub concerns: Vec<Concern>,
    /// The same in words, as JSON shows them. A front end may add its remedies.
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
    /// The distance between their quartiles, as a share of the median.
    pub spread: f64,
    /// The median on one thread over this median. Without a row for one thread, the first row counts as ideal.
    pub speedup: f64,
    /// The speed-up over the threads.
    pub efficiency: f64,
    /// Karp and Flatt's serial fraction; `None` on one thread.
    pub serial_fraction: Option<f64>,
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

    /// Uses these numbers of threads.
    pub fn threads(self, threads: impl IntoIterator<Item = usize>) -> Self {
        Scaling { threads: Some(threads.into_iter().collect()), ..self }
    }

    /// Times this many runs on each number of threads.
    pub fn runs(self, runs: usize) -> Self {
        Scaling { runs: Some(runs), ..self }
    }

    /// Stops when `token` is cancelled, and reports the runs so far.
    pub fn cancel(self, token: CancelToken) -> Self {
        Scaling { token, ..self }
    }

    /// Shows how far the measurement has come on `progress`.
    pub fn progress(self, progress: Progress) -> Self {
        Scaling { progress, ..self }
    }

    /// Measures.
    ///
    /// # Errors
    /// Before any measuring: [`Error::Argument`] for no threads, no runs or a size past the workload's limit, and
    /// [`Error::Memory`]. [`Error::Internal`] if an answer is wrong.
    pub fn run(&self) -> Result<ScalingReport> {
        let machine = Machine::detect();
        let powers = (0..).map(|power| 1 << power).take_while(|&threads| threads < machine.cores);
        let mut threads = self.threads.clone().unwrap_or_else(|| powers.chain([machine.cores]).collect());
        threads.sort_unstable();
        threads.dedup();
        threads.iter().try_for_each(|&threads| Workers::new(Some(threads)).map(drop))?;
        if threads.is_empty() || self.runs == Some(0) {
            return Err(Error::Argument(
                "a measurement needs at least one number of threads, and at least one run".into(),
            ));
        }
        let mut size = self.size.unwrap_or(self.workload.smallest());
        self.workload.check_size(size)?;

        let mut samples: Vec<(usize, Vec<f64>)> = threads.into_iter().map(|threads| (threads, Vec::new())).collect();
        let stopped = Halt::split(self.measure(machine.cores, &mut size, &mut samples))?.err();
        Ok(ScalingReport::new(self.workload, size, machine, samples, stopped))
    }

    fn measure(&self, cores: usize, size: &mut u32, samples: &mut [(usize, Vec<f64>)]) -> Result<(), Halt> {
        // The warm-up uses the most threads, and tells what a round takes if the work scales ideally.
        let most = samples[samples.len() - 1].0;
        let round_per_warm_up: f64 =
            samples.iter().map(|(threads, _)| most.min(cores) as f64 / (*threads).min(cores) as f64).sum();
        let (fewest_runs, most_runs) = self.workload.runs();
        let (mut trial, round) = loop {
            let mut trial = Trial::new(self.workload, *size, &self.token)?;
            let round = trial.time(most, 0)? * round_per_warm_up;
            match self.workload.larger(*size).filter(|_| self.size.is_none()) {
                Some((next, times)) if round * times * self.runs.unwrap_or(fewest_runs) as f64 <= WHOLE => *size = next,
                _ => break (trial, round),
            }
        };
        let runs = self.runs.unwrap_or(((WHOLE / round) as usize).clamp(fewest_runs, most_runs)) as u64;
        self.progress.start(0, runs.saturating_mul(samples.len() as u64));
        for run in 1..=runs {
            for (threads, seconds) in &mut *samples {
                seconds.push(trial.time(*threads, run)?);
                self.progress.advance(1);
            }
        }
        Ok(())
    }
}

impl ScalingReport {
    fn new(
        workload: Workload,
        size: u32,
        machine: Machine,
        mut samples: Vec<(usize, Vec<f64>)>,
        stopped: Option<Stop>,
    ) -> Self {
        samples.retain(|(_, runs)| !runs.is_empty());
        let on_one_thread = samples.first().map_or(0.0, |(threads, runs)| *threads as f64 * quantile(runs, 0.5));
        let row = |(threads, runs): (usize, Vec<f64>)| {
            let (seconds, spread) = (quantile(&runs, 0.5), spread(&runs));
            let speedup = on_one_thread / seconds;
            let (efficiency, serial_fraction) = (speedup / threads as f64, serial_fraction(speedup, threads));
            ScalingRow { threads, runs, seconds, spread, speedup, efficiency, serial_fraction }
        };
        let rows: Vec<ScalingRow> = samples.into_iter().map(row).collect();
        let first = |is_odd: &dyn Fn(&ScalingRow) -> bool| rows.iter().find(|row| is_odd(row));
        let cores = machine.cores;
        let concerns = [
            first(&|row| row.threads > cores).map(|row| Concern::FewerCores { threads: row.threads, cores }),
            // The race's runs differ by their seeds.
            first(&|row| row.spread > NOISY && workload != Workload::Race)
                .map(|row| Concern::Noise { spread: row.spread }),
            first(&|row| row.seconds < TOO_SHORT).map(|row| Concern::ShortRuns { seconds: row.seconds }),
            rows.first().filter(|row| row.threads > 1).map(|row| Concern::NoSingleThread { threads: row.threads }),
        ];
        let concerns: Vec<Concern> = concerns.into_iter().flatten().collect();
        let warnings = concerns.iter().map(Concern::to_string).collect();
        ScalingReport { workload, size, machine, rows, concerns, warnings, stopped }
    }

    fn title(&self) -> String {
        format!("Thread scaling: {} at N = {}", self.workload, self.size)
    }

    /// The report as text. Only JSON includes the warnings.
    pub fn render(&self, format: ReportFormat) -> String {
        let ratio = |value| Cell::optional(value, |value: f64| format!("{value:.2}"));
        let percent = |value| Cell::optional(value, |value: f64| format!("{:.1}%", 100.0 * value));
        let cells = |row: &ScalingRow| {
            let [threads, runs] = [row.threads, row.runs.len()].map(Cell::plain);
            let (seconds, spread) = (Cell::seconds(Some(row.seconds)), percent(Some(row.spread)));
            vec![
                threads,
                seconds,
                spread,
                ratio(Some(row.speedup)),
                ratio(Some(row.efficiency)),
                percent(row.serial_fraction),
                runs,
            ]
        };
        let legend = "Seconds are the median. The spread is the distance between the quartiles.";
        Table {
            title: self.title(),
            machine: &self.machine,
            settings: json!({ "workload": self.workload.name(), "size": self.size, "complete": self.stopped.is_none(), "warnings": self.warnings }),
            details: self.rows.iter().map(|row| json!({ "samples": row.runs })).collect(),
            columns: &["threads", "seconds", "spread", "speedup", "efficiency", "serial_fraction", "runs"],
            rows: self.rows.iter().map(cells).collect(),
            notes: [legend.into()].into_iter().chain(self.stopped.map(|why| format!("Incomplete: {why}."))).collect(),
        }
        .render(format)
    }

    /// An SVG of the speed-up against the threads, with the ideal line.
    ///
    /// # Errors
    /// [`Error::Internal`] if drawing fails.
    pub fn plot(&self) -> Result<String> {
        plot::speedup(
            &self.title(),
            &self.machine,
            self.rows.iter().map(|row| (row.threads as f64, row.speedup)).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(samples: &[(usize, &[f64])]) -> ScalingReport {
        let machine = Machine { cores: 4, ..Machine::detect() };
        let samples = samples.iter().map(|&(threads, runs)| (threads, runs.to_vec())).collect();
        ScalingReport::new(Workload::Count, 18, machine, samples, None)
    }

    #[test]
    fn rows_follow_from_the_medians() {
        let report = report(&[(1, &[8.0, 8.1, 7.9]), (4, &[2.5, 2.5, 2.6]), (8, &[])]);
        let row = &report.rows[1];
        assert_eq!((report.rows.len(), row.seconds, row.speedup, row.efficiency), (2, 2.5, 3.2, 0.8));
        assert!((row.serial_fraction.unwrap() - 1.0 / 12.0).abs() < 1e-12);
        assert_eq!(report.warnings, [""; 0]);
        assert!(
            report
                .render(ReportFormat::Csv)
                .starts_with("threads,seconds,spread,speedup,efficiency,serial_fraction,runs\n1,8.0,")
        );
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
