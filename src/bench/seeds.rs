//! How the time and the nodes of each strategy vary with the seed.
//!
//! Each seed is run by every strategy before the next, so that a machine whose speed drifts slows them all alike.

use std::time::Duration;

use serde_json::{Value, json};
use twox_hash::XxHash3_128;

use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::statistics::{Timing, ranked};
use super::table::{Cell, ReportFormat, Table};
use crate::names::plural;
use crate::runtime::control::{CancelToken, Halt, Progress, Stop};
use crate::{Board, Diagonal, Effort, Error, Outcome, Result, Solver, Strategy};

const MOST_RUNS: usize = 1_000_000;
const QUANTILES: [(&str, f64); 4] = [("median", 0.5), ("p90", 0.9), ("p99", 0.99), ("worst", 1.0)];

/// Solves one board from many seeds, by each [`Strategy`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Seeds {
    board: Board,
    strategies: Vec<Strategy>,
    runs: usize,
    timeout: Duration,
    threads: usize,
    seed: u64,
    token: CancelToken,
    progress: Progress,
}

/// What [`Seeds`] measured.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct SeedsReport {
    /// The board.
    pub board: Board,
    /// Whether it has a solution, if any run found out.
    pub has_solution: Option<bool>,
    /// The time for each run.
    pub timeout: Duration,
    /// The threads of each run.
    pub threads: usize,
    /// Where it was measured.
    pub machine: Machine,
    /// A row for each strategy that has a finished run.
    pub rows: Vec<SeedsRow>,
    /// Why the measurement is incomplete, if it is.
    pub stopped: Option<Stop>,
}

/// The runs of one strategy.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SeedsRow {
    /// The strategy.
    pub strategy: Strategy,
    /// Its runs, in the order of their seeds.
    pub runs: Vec<Run>,
}

/// One strategy from one seed.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The seed.
    pub seed: u64,
    /// Whether it found a solution, or that there is none, before the timeout.
    pub has_answer: bool,
    /// Its time, up to the answer or the timeout.
    pub seconds: f64,
    /// Its work in that time.
    pub effort: Effort,
}

impl Seeds {
    /// `Restarts`, `Domain`, `Belief` and `Local`, from the seeds 1 to 100, on one thread, with a second for each run.
    pub fn new(board: Board) -> Self {
        Seeds {
            board,
            strategies: vec![Strategy::Restarts, Strategy::Domain, Strategy::Belief, Strategy::Local],
            runs: 100,
            timeout: Duration::from_secs(1),
            threads: 1,
            seed: 1,
            token: CancelToken::new(),
            progress: Progress::new(),
        }
    }

    /// Measures these.
    pub fn strategies(self, strategies: impl IntoIterator<Item = Strategy>) -> Self {
        Seeds { strategies: strategies.into_iter().collect(), ..self }
    }

    /// Uses this many seeds, up to a million.
    pub fn runs(self, runs: usize) -> Self {
        Seeds { runs, ..self }
    }

    /// Gives each run this long.
    pub fn timeout(self, timeout: Duration) -> Self {
        Seeds { timeout, ..self }
    }

    /// Gives each run this many threads.
    pub fn threads(self, threads: usize) -> Self {
        Seeds { threads, ..self }
    }

    /// Counts the seeds up from this one.
    pub fn seed(self, seed: u64) -> Self {
        Seeds { seed, ..self }
    }

    cancel_and_progress_setters!();

    /// Measures.
    ///
    /// # Errors
    /// `Argument` for no runs, too many, or no time; as [`Solver::solve`]; `Internal` if two runs
    /// disagree on whether there is a solution.
    pub fn run(&self) -> Result<SeedsReport> {
        if !(1..=MOST_RUNS).contains(&self.runs) || self.timeout.is_zero() {
            return Err(Error::argument(format!(
                "a measurement needs at least one run, at most {MOST_RUNS}, and a timeout of more than zero"
            )));
        }
        let &Seeds { timeout, threads, .. } = self;
        let board = self.board.clone();
        let machine = Machine::detect();
        let mut report =
            SeedsReport { board, has_solution: None, timeout, threads, machine, rows: Vec::new(), stopped: None };
        for &strategy in &self.strategies {
            if report.rows.iter().all(|row| row.strategy != strategy) {
                report.rows.push(SeedsRow { strategy, runs: Vec::new() });
            }
        }
        report.stopped = Halt::split(self.measure(&mut report))?.err();
        report.rows.retain(|row| !row.runs.is_empty());
        Ok(report)
    }

    fn measure(&self, SeedsReport { rows, has_solution, .. }: &mut SeedsReport) -> Result<(), Halt> {
        let solver = Solver::new().without_fallback().threads(self.threads).cancel(self.token.clone());
        let solve =
            |strategy, seed, timeout| solver.clone().strategy(strategy).seed(seed).timeout(timeout).solve(&self.board);
        // A warm-up, since the first call of a strategy also pays for loading its code.
        rows.iter().try_for_each(|row| solve(row.strategy, self.seed, Duration::from_millis(10)).map(drop))?;
        self.progress.start(0, (self.runs * rows.len()) as u64);
        for seed in (0..self.runs as u64).map(|run| self.seed.wrapping_add(run)) {
            for SeedsRow { strategy, runs } in &mut *rows {
                let report = solve(*strategy, seed, self.timeout)?;
                let answer = match report.outcome {
                    Outcome::GaveUp(Stop::Cancelled) => return Err(Stop::Cancelled.into()),
                    Outcome::GaveUp(_) => None,
                    ref outcome => Some(*outcome != Outcome::NoSolution),
                };
                if answer.is_some_and(|answer| *has_solution.get_or_insert(answer) != answer) {
                    return Err(
                        Error::internal(format!("{strategy} from seed {seed} contradicts an earlier run")).into()
                    );
                }
                let has_answer = answer.is_some() && report.elapsed <= self.timeout;
                let seconds = report.elapsed.as_secs_f64();
                runs.push(Run { seed, has_answer, seconds, effort: report.stats.total });
                self.progress.advance(1);
            }
        }
        Ok(())
    }
}

impl SeedsRow {
    /// The runs that had an answer in time.
    pub fn solved(&self) -> usize {
        self.runs.iter().filter(|run| run.has_answer).count()
    }

    /// The seconds within which this share of all runs had an answer; `None` if too many timed out.
    pub fn seconds(&self, share: f64) -> Option<f64> {
        self.within(share, |run| run.seconds)
    }

    /// The nodes within which this share of all runs had an answer. A run that timed out counts as needing more than
    /// any other.
    pub fn nodes(&self, share: f64) -> Option<u64> {
        self.within(share, |run| run.effort.nodes as f64).map(|nodes| nodes as u64)
    }

    fn within(&self, share: f64, cost: fn(&Run) -> f64) -> Option<f64> {
        ranked(self.runs.iter().map(|run| if run.has_answer { cost(run) } else { f64::INFINITY }), share)
    }
}

impl SeedsReport {
    fn title(&self) -> String {
        let parts = [
            (self.board.queens().len(), "given queen"),
            (self.board.blocked().len(), "blocked square"),
            (self.board.blocked_diagonals().len(), "blocked diagonal"),
        ];
        let parts =
            parts.into_iter().filter(|part| part.0 > 0).map(|(count, noun)| format!(", {}", plural(count, noun)));
        format!(
            "Time over seeds: N = {}{}, on {}",
            self.board.n(),
            parts.collect::<String>(),
            plural(self.threads, "thread")
        )
    }

    /// A hash of the board, by which a comparison tells whether two reports measured the same one.
    fn fingerprint(&self) -> String {
        let squares =
            self.board.queens().chain(self.board.blocked()).map(|square| [square.row, square.column].map(u64::from));
        let diagonals = self.board.blocked_diagonals().map(|diagonal| match diagonal {
            Diagonal::Rising(index) => [1 << 32, index],
            Diagonal::Falling(index) => [1 << 33, index],
        });
        let mut hasher = XxHash3_128::new();
        let sizes = [self.board.n().into(), self.board.queens().len() as u64];
        for number in [sizes].into_iter().chain(squares).chain(diagonals).flatten() {
            hasher.write(&number.to_le_bytes());
        }
        format!("{:016x}", hasher.finish_128() as u64)
    }

    /// The report as text.
    pub fn render(&self, format: ReportFormat) -> String {
        let timeout = self.timeout.as_secs_f64();
        let cells = |row: &SeedsRow| {
            let counts = [row.runs.len(), row.solved(), row.runs.len() - row.solved()].map(Cell::plain);
            let seconds = QUANTILES.map(|(_, share)| match row.seconds(share) {
                None => Cell { value: Value::Null, text: format!("> {timeout}") },
                seconds => Cell::seconds(seconds),
            });
            let nodes = [0.5, 1.0].map(|share| Cell::optional(row.nodes(share), |nodes| nodes.to_string()));
            [Cell::plain(row.strategy.name())].into_iter().chain(counts).chain(seconds).chain(nodes).collect()
        };
        let answer = if self.has_solution == Some(false) { "none" } else { "solved" };
        let sample = |run: &Run| {
            let Run { seed, has_answer, seconds, effort: Effort { nodes, backtracks, restarts } } = *run;
            json!({
                "seed": seed.to_string(), "status": if has_answer { answer } else { "gave-up" }, "seconds": seconds,
                "nodes": nodes, "backtracks": backtracks, "restarts": restarts,
            })
        };
        let details = |row: &SeedsRow| {
            let samples: Vec<Value> = row.runs.iter().map(sample).collect();
            json!({ "p90_nodes": row.nodes(0.9), "p99_nodes": row.nodes(0.99), "samples": samples })
        };
        let is_fixed = |row: &&SeedsRow| {
            use Strategy::{Construct, Dfs, Domain, Naive};
            matches!(row.strategy, Domain | Dfs | Naive | Construct)
        };
        let fixed: Vec<&str> = self.rows.iter().filter(is_fixed).map(|row| row.strategy.name()).collect();
        let notes = [
            Some(format!("Times are in seconds, over all runs: one that timed out counts as more than {timeout}.")),
            (self.has_solution == Some(false))
                .then(|| "The board has no solution: a run is solved if it showed that.".into()),
            (!fixed.is_empty()).then(|| format!("The seed makes no difference to {}.", fixed.join(" or "))),
        ];
        Table {
            title: self.title(),
            machine: Some(&self.machine),
            settings: json!({
                "n": self.board.n(), "board": self.fingerprint(), "has_solution": self.has_solution, "timeout": timeout,
                "threads": self.threads, "complete": self.stopped.is_none(),
            }),
            details: self.rows.iter().map(details).collect(),
            columns: &[
                "strategy",
                "runs",
                "solved",
                "timed_out",
                "median",
                "p90",
                "p99",
                "worst",
                "median_nodes",
                "worst_nodes",
            ],
            rows: self.rows.iter().map(cells).collect(),
            notes: notes.into_iter().flatten().collect(),
            stopped: self.stopped,
        }
        .render(format)
    }

    /// An SVG of the share of runs still unsolved against time, on logarithmic axes. Where runs timed out, the curve
    /// ends in a cross.
    ///
    /// # Errors
    /// `Internal` if drawing fails.
    pub fn plot(&self) -> Result<String> {
        let curve = |(colour, row): (usize, &SeedsRow)| {
            let timing = |&Run { seconds, has_answer, .. }| Timing { seconds, has_answer };
            let runs: Vec<Timing> = row.runs.iter().map(timing).collect();
            match runs.len() - row.solved() {
                0 => Curve::unsolved(row.strategy, colour, &runs),
                late => Curve::unsolved(format!("{}: {late} of {} timed out", row.strategy, runs.len()), colour, &runs),
            }
        };
        Plot::unsolved(self.rows.iter().enumerate().map(curve).collect()).svg(&self.title(), &self.machine.to_string())
    }
}
