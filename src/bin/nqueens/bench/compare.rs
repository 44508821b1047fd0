//! Puts saved reports in one table and one plot, and compares each with the first.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::plot::{Curve, Plot};
use super::report::{Report, ReportOptions};
use super::saved::{Key, Measurement, Row, Saved};
use super::statistics::{difference, quantile};
use super::table::{Cell, Table};
use crate::exit::{Exit, Result};
use crate::options::Remarks;
use crate::signals::Signals;

/// The least noise that is assumed. A machine's speed drifts this much between reports, even if the runs within each
/// agree closely.
const DRIFT: f64 = 0.05;
/// The noise that is assumed for the largest N, which has only one run. It is two of the ladder's last steps, each of
/// which is an eighth of the size, or 1 on a small board.
const LADDER_NOISE: f64 = 0.25;

#[derive(Args)]
pub struct Compare {
    /// Reports of one kind. The others are compared with the first
    #[arg(value_name = "REPORT.json", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportOptions,
}

impl Compare {
    pub fn run(self, signals: Signals, remarks: Remarks) -> Result {
        let reports = self.files.iter().map(|path| Saved::read(path)).collect::<Result<Vec<_>>>()?;
        let first = &reports[0];
        if let Some(Saved { name, kind, .. }) = reports.iter().find(|report| report.kind != first.kind) {
            return Err(Exit::refused(format!(
                "{name} is a {kind} report, and {} a {} report: compare reports of one kind",
                first.name, first.kind
            )));
        }
        let comparison = Comparison { reports };
        let (plot, subtitle) = comparison.plot();
        let warnings = [comparison.warnings(), comparison.doubts()].concat();
        let report = Report { table: comparison.table(), plot, subtitle: subtitle.into(), warnings };
        self.report.publish(signals, None, remarks, |_| Ok(report))
    }
}

/// At least one report, and all of one kind.
struct Comparison {
    reports: Vec<Saved>,
}

/// How a row compares with the same row of the first report.
struct Judgement {
    ratio: Option<f64>,
    noise: Option<f64>,
    verdict: &'static str,
}

impl Judgement {
    fn without_figures(verdict: &'static str) -> Self {
        Judgement { ratio: None, noise: None, verdict }
    }

    fn of(kind: Measurement, first: &Row, row: &Row) -> Self {
        let (before, now) = match (first.value, row.value) {
            (Some(before), Some(now)) => (before, now),
            _ if kind == Measurement::Seeds => (f64::NAN, f64::NAN),
            _ => return Self::without_figures("no answer"),
        };
        let ratio = Some(now / before).filter(|ratio| ratio.is_finite());
        // `mean` and `shown` are logarithms of how much slower the row is: by all runs, and by the medians in the
        // table. A verdict needs both to exceed the noise.
        let (mean, shown, noise) = if kind == Measurement::Limit {
            ((before / now).ln(), None, LADDER_NOISE.max(1.01 / before.min(now)).ln_1p())
        } else {
            if first.runs.iter().chain(&row.runs).all(|run| !run.has_answer) {
                return Self::without_figures("no answer");
            }
            let [before, now] = [first, row].map(|row| row.runs.iter().map(|run| run.seconds).collect::<Vec<_>>());
            let Some((mean, noise)) = difference(&before, &now, !row.seeds.is_empty() && row.seeds == first.seeds)
            else {
                return Judgement { ratio, noise: None, verdict: "too few runs" };
            };
            let slowdown = if kind == Measurement::Standard { ratio.map(f64::recip) } else { ratio };
            (mean, slowdown.map(f64::ln), noise.max(DRIFT.ln_1p()))
        };
        let verdict = match shown.unwrap_or(mean) {
            shown if mean.min(shown) > noise => "slower",
            shown if mean.max(shown) < -noise => "faster",
            _ => "within noise",
        };
        Judgement { ratio, noise: Some(noise.exp_m1()), verdict }
    }
}

impl Comparison {
    /// Names each report that measured other work than the first, so that its times are not compared.
    fn warnings(&self) -> Vec<String> {
        let first = &self.reports[0];
        let warning = |other: &Saved| {
            format!(
                "{} measured {}, and {} {}: only the same work is compared",
                other.name, other.work, first.name, first.work
            )
        };
        self.reports.iter().filter(|report| report.work != first.work).map(warning).collect()
    }

    fn doubts(&self) -> Vec<String> {
        let invalid = self.reports.iter().filter(|report| !report.is_valid);
        invalid.map(|report| format!("{} is not a valid result", report.name)).collect()
    }

    fn kind(&self) -> Measurement {
        self.reports[0].kind
    }

    fn title(&self) -> String {
        let what = match self.kind() {
            Measurement::Standard => "Scores and rates",
            Measurement::Scaling => "Thread scaling",
            Measurement::Limit => "The largest N",
            Measurement::Seeds => "Time over seeds",
        };
        if self.warnings().is_empty() {
            format!("{what}, compared: {}", self.reports[0].work)
        } else {
            format!("{what}, compared")
        }
    }

    /// The keys of all reports, each once. Threads are in rising order, and strategies in the order of the reports.
    fn keys(&self) -> Vec<&Key> {
        let mut seen = std::collections::HashSet::new();
        let rows = self.reports.iter().flat_map(|report| &report.rows);
        let mut keys: Vec<&Key> = rows.map(|row| &row.key).filter(|&key| seen.insert(key)).collect();
        keys.sort_by_key(|key| if let Key::Threads(threads) = key { *threads } else { 0 });
        keys
    }

    fn cells(&self, at: usize, row: &Row) -> Vec<Cell> {
        let first = &self.reports[0];
        let report = &self.reports[at];
        let Judgement { ratio, noise, verdict } = match first.rows.iter().find(|own| own.key == row.key) {
            _ if at == 0 => Judgement::without_figures("reference"),
            Some(own) if report.work == first.work && own.shards == row.shards => Judgement::of(report.kind, own, row),
            Some(_) => Judgement::without_figures("other work"),
            None => Judgement::without_figures("no reference"),
        };
        let key = match &row.key {
            Key::Threads(threads) => Cell::plain(*threads),
            Key::Name(name) => Cell::plain(&**name),
        };
        let figures = match report.kind {
            Measurement::Standard => vec![Cell::measured(row.value)],
            Measurement::Scaling => vec![Cell::measured(row.value), Cell::ratio(row.speedup)],
            Measurement::Limit => vec![Cell::optional(row.value.map(|n| n as u64), |n| n.to_string())],
            Measurement::Seeds => {
                let counts = [row.runs.len(), row.runs.iter().filter(|run| run.has_answer).count()];
                counts.map(Cell::plain).into_iter().chain([Cell::measured(row.value)]).collect()
            }
        };
        let judgement = [Cell::ratio(ratio), Cell::percent(noise), Cell::plain(verdict)];
        [key, Cell::plain(&*report.name)].into_iter().chain(figures).chain(judgement).collect()
    }

    /// The table: for each number of threads or each strategy, a row for each report.
    fn table(&self) -> Table {
        let with_key = |key| {
            let reports = self.reports.iter().enumerate();
            reports
                .filter_map(move |(at, report)| Some(self.cells(at, report.rows.iter().find(|row| &row.key == key)?)))
        };
        let rows: Vec<Vec<Cell>> = self.keys().into_iter().flat_map(with_key).collect();
        let (figures, noise): (&[&str], _) = match self.kind() {
            Measurement::Standard => (&["name", "report", "rate"], NOISE_OF_RUNS),
            Measurement::Scaling => (&["threads", "report", "seconds", "speedup"], NOISE_OF_RUNS),
            Measurement::Limit => (&["strategy", "report", "n"], "two steps of the ladder"),
            Measurement::Seeds => (&["strategy", "report", "runs", "solved", "median"], NOISE_OF_RUNS),
        };
        let about =
            |report: &Saved| json!({ "name": report.name, "machine": report.machine.to_string(), "work": report.work });
        let notes = self.reports.iter().map(|report| format!("{}: {}; {}", report.name, report.machine, report.work));
        let legend = format!(
            "The ratio is to the first report. The noise is {noise}.\n\
             A machine that is shared can drift by more: compare two of its own reports to see."
        );
        Table {
            title: self.title(),
            machine: None,
            settings: json!({
                "kind": self.kind().to_string(), "reports": self.reports.iter().map(about).collect::<Vec<_>>(),
                "warnings": ([self.warnings(), self.doubts()].concat()),
            }),
            rows_name: "rows",
            details: vec![json!({}); rows.len()],
            columns: [figures, &["ratio", "noise", "verdict"]].concat(),
            rows,
            notes: notes.chain([legend]).collect(),
            doubts: Some(self.doubts()),
            is_complete: true,
        }
    }

    /// The curves of all reports, and what they show. For thread scaling that is times, or speed-ups if the work differs.
    fn plot(&self) -> (Plot, &'static str) {
        let keys = self.keys();
        let reports = self.reports.iter().enumerate();
        let is_same_work = self.warnings().is_empty();
        let by_strategy = |curve: fn(String, usize, &Row) -> Curve| {
            let mut curves = Vec::new();
            for (colour, &key) in keys.iter().enumerate() {
                for (dashes, report) in reports.clone() {
                    if let (Key::Name(name), Some(row)) = (key, report.rows.iter().find(|row| &row.key == key)) {
                        curves.push(Curve { dashes, ..curve(format!("{name}, {}", report.name), colour, row) });
                    }
                }
            }
            curves
        };
        match self.kind() {
            Measurement::Standard => {
                let stack = |report: &Saved| {
                    let score = |name: &str| report.rows.iter().find(|row| row.key == Key::Name(name.into()))?.value;
                    let (single, multi) = (score("score single")?, score("score multi")?);
                    Some((report.name.clone(), vec![single, (multi - single).max(0.0)]))
                };
                let stacks = self.reports.iter().filter_map(stack).collect();
                (Plot::stacks("score", &["on one thread", "what all threads add"], stacks), "longer is faster")
            }
            Measurement::Scaling => {
                let curves = reports.map(|(at, report)| by_threads(at, report, is_same_work)).collect();
                let plot = if is_same_work { Plot::times(curves) } else { Plot::speedup(curves) };
                (plot, "the median, and the range of the runs")
            }
            Measurement::Limit => {
                let curves = by_strategy(|name, colour, row| Curve::new(name, colour, row.ladder.clone()));
                (Plot::ladder(curves, self.reports[0].budget.filter(|_| is_same_work)), "the time of each size")
            }
            Measurement::Seeds => {
                let curves = by_strategy(|name, colour, row| Curve::unsolved(name, colour, &row.runs));
                (Plot::unsolved(curves), "a cross marks runs that timed out")
            }
        }
    }
}

const NOISE_OF_RUNS: &str = "the 95% range that the runs allow, and at least 5%";

/// The curve of report number `at` against the threads: of its seconds if `is_time`, and otherwise of its speed-ups.
fn by_threads(at: usize, report: &Saved, is_time: bool) -> Curve {
    let mut curve = Curve { dashes: at / 9, ..Curve::new(&report.name, at, []) };
    for row in &report.rows {
        let (Key::Threads(threads), Some(seconds), Some(speedup)) = (&row.key, row.value, row.speedup) else {
            continue;
        };
        let height = |run: f64| if is_time { run } else { speedup * seconds / run };
        let heights: Vec<f64> = row.runs.iter().map(|run| run.seconds).chain([seconds]).map(height).collect();
        curve.points.push((*threads as f64, height(seconds)));
        curve.bars.push([*threads as f64, quantile(&heights, 0.0), quantile(&heights, 1.0)]);
    }
    curve
}
