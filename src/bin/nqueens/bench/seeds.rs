//! How the time and the nodes of each strategy vary with the seed.
//!
//! Each seed is run by every strategy before the next, so that a machine whose speed drifts slows them all alike.

use std::time::Duration;

use clap::Args;
use n_queens::support::{parse_size, parse_whole, plural};
use n_queens::{Board, Diagonal, Effort, Kernel, Outcome, Solver, Stop, Strategy};
use serde_json::{Value, json};
use twox_hash::XxHash3_128;

use super::machine::Machine;
use super::plot::{Curve, Plot};
use super::report::{Report, ReportOptions, is_complete};
use super::statistics::{Timing, ranked};
use super::table::{Cell, Table};
use crate::board::BoardOptions;
use crate::exit::{self, Exit, Result};
use crate::options::{self, LimitOptions, Remarks, one_of};
use crate::signals::Signals;
use crate::watch::Watch;

const MOST_RUNS: usize = 1_000_000;
const COLUMNS: [&str; 10] =
    ["strategy", "runs", "solved", "timed_out", "median", "p90", "p99", "worst", "median_nodes", "worst_nodes"];

#[derive(Args)]
pub struct Seeds {
    /// The size of the board
    #[arg(value_parser = parse_size, allow_negative_numbers = true)]
    n: Option<u32>,
    /// A strategy to measure. Repeatable
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(Strategy::ALL, Strategy::name), ignore_case = true)]
    #[arg(default_value = "restarts,domain,belief,local")]
    strategy: Vec<Strategy>,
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
    report: ReportOptions,
    #[command(flatten)]
    board: BoardOptions,
}

#[derive(Default)]
struct Measured {
    /// Whether the board has a solution, if any run has found out.
    has_solution: Option<bool>,
    rows: Vec<Row>,
}

struct Row {
    strategy: Strategy,
    runs: Vec<Run>,
}

struct Run {
    seed: u64,
    timing: Timing,
    effort: Effort,
}

impl Seeds {
    pub fn run(self, signals: Signals, remarks: Remarks) -> Result {
        let board = self.board.board(self.n, &mut LimitOptions::default(), remarks)?;
        if !(1..=MOST_RUNS).contains(&self.runs) || self.timeout.is_zero() {
            return Err(Exit::refused(format!(
                "a measurement needs at least one run, at most {MOST_RUNS}, and a timeout of more than zero"
            )));
        }
        self.report.publish(signals, None, remarks, |watch| {
            let mut measured = Measured::default();
            let is_complete = is_complete(self.measure(&board, &mut measured, watch))?;
            measured.rows.retain(|row| !row.runs.is_empty());
            Ok(self.report(&board, &measured, is_complete))
        })
    }

    fn measure(&self, board: &Board, Measured { has_solution, rows }: &mut Measured, watch: &Watch) -> Result {
        let solver = Solver::new().without_fallback().threads(self.threads).cancel(watch.token.clone());
        let solve =
            |strategy, seed, timeout| solver.clone().strategy(strategy).seed(seed).timeout(timeout).solve(board);
        for &strategy in &self.strategy {
            if rows.iter().all(|row| row.strategy != strategy) {
                rows.push(Row { strategy, runs: Vec::new() });
                // The first call of a strategy also pays for loading its code.
                let _warm_up = solve(strategy, self.seed, Duration::from_millis(10))?;
            }
        }
        watch.progress.start(0, (self.runs * rows.len()) as u64);
        for seed in (0..self.runs as u64).map(|run| self.seed.wrapping_add(run)) {
            for Row { strategy, runs } in &mut *rows {
                let report = solve(*strategy, seed, self.timeout)?;
                let answer = match report.outcome {
                    Outcome::Solved(_) => Some(true),
                    Outcome::NoSolution => Some(false),
                    Outcome::GaveUp(why @ Stop::Cancelled) => return Err(Exit::stopped(why, "")),
                    _ => None,
                };
                if answer.is_some_and(|answer| *has_solution.get_or_insert(answer) != answer) {
                    return Err(
                        exit::internal(format!("{strategy} from seed {seed} contradicts an earlier run")).into()
                    );
                }
                let has_answer = answer.is_some() && report.elapsed <= self.timeout;
                let timing = Timing { seconds: report.elapsed.as_secs_f64(), has_answer };
                runs.push(Run { seed, timing, effort: report.stats.total });
                watch.progress.advance(1);
            }
        }
        Ok(())
    }

    fn title(&self, board: &Board) -> String {
        let parts = [
            (board.queens().len(), "given queen"),
            (board.blocked().len(), "blocked square"),
            (board.blocked_diagonals().len(), "blocked diagonal"),
        ];
        let parts = parts.into_iter().filter(|part| part.0 > 0);
        let parts: String = parts.map(|(count, noun)| format!(", {}", plural(count, noun))).collect();
        format!("Time over seeds: N = {}{parts}, on {}", board.n(), plural(self.threads, "thread"))
    }

    fn report(&self, board: &Board, Measured { has_solution, rows }: &Measured, is_complete: bool) -> Report {
        use Strategy::{Construct, Dfs, Domain, Naive};
        let timeout = self.timeout.as_secs_f64();
        let has_none = *has_solution == Some(false);
        let fixed = rows.iter().filter(|row| matches!(row.strategy, Domain | Dfs | Naive | Construct));
        let fixed: Vec<&str> = fixed.map(|row| row.strategy.name()).collect();
        let notes = [
            Some(format!("Times are in seconds, over all runs: one that timed out counts as more than {timeout}.")),
            has_none.then(|| "The board has no solution: a run is solved if it showed that.".into()),
            (!fixed.is_empty()).then(|| format!("The seed makes no difference to {}.", fixed.join(" or "))),
        ];
        let machine = Machine::detect(Kernel::fastest());
        Report {
            plot: Plot::unsolved(rows.iter().enumerate().map(|(colour, row)| row.curve(colour)).collect()),
            subtitle: machine.to_string(),
            warnings: Vec::new(),
            table: Table {
                title: self.title(board),
                machine: Some(machine),
                settings: json!({
                    "n": board.n(), "board": fingerprint(board), "has_solution": has_solution, "timeout": timeout,
                    "threads": self.threads,
                }),
                rows_name: "rows",
                details: rows.iter().map(|row| row.details(if has_none { "none" } else { "solved" })).collect(),
                columns: COLUMNS.into(),
                rows: rows.iter().map(|row| row.cells(timeout)).collect(),
                notes: notes.into_iter().flatten().collect(),
                doubts: None,
                is_complete,
            },
        }
    }
}

impl Row {
    fn timed_out(&self) -> usize {
        self.runs.iter().filter(|run| !run.timing.has_answer).count()
    }

    /// The cost within which this share of all runs had an answer; `None` if too many timed out.
    fn within(&self, share: f64, cost: fn(&Run) -> f64) -> Option<f64> {
        ranked(self.runs.iter().map(|run| if run.timing.has_answer { cost(run) } else { f64::INFINITY }), share)
    }

    fn nodes(&self, share: f64) -> Option<u64> {
        self.within(share, |run| run.effort.nodes as f64).map(|nodes| nodes as u64)
    }

    fn cells(&self, timeout: f64) -> Vec<Cell> {
        let counts = [self.runs.len(), self.runs.len() - self.timed_out(), self.timed_out()].map(Cell::plain);
        let seconds = [0.5, 0.9, 0.99, 1.0].map(|share| match self.within(share, |run| run.timing.seconds) {
            None => Cell { value: Value::Null, text: format!("> {timeout}") },
            seconds => Cell::measured(seconds),
        });
        let nodes = [0.5, 1.0].map(|share| Cell::optional(self.nodes(share), |nodes| nodes.to_string()));
        [Cell::plain(self.strategy.name())].into_iter().chain(counts).chain(seconds).chain(nodes).collect()
    }

    /// `answer` is the status of a run that did not time out.
    fn details(&self, answer: &str) -> Value {
        let sample = |Run { seed, timing, effort }: &Run| {
            json!({
                "seed": seed.to_string(), "status": if timing.has_answer { answer } else { "gave-up" },
                "seconds": timing.seconds, "nodes": effort.nodes, "backtracks": effort.backtracks,
                "restarts": effort.restarts,
            })
        };
        let samples: Value = self.runs.iter().map(sample).collect();
        json!({ "p90_nodes": self.nodes(0.9), "p99_nodes": self.nodes(0.99), "samples": samples })
    }

    fn curve(&self, colour: usize) -> Curve {
        let name = match self.timed_out() {
            0 => self.strategy.to_string(),
            late => format!("{}: {late} of {} timed out", self.strategy, self.runs.len()),
        };
        Curve::unsolved(name, colour, &self.runs.iter().map(|run| run.timing).collect::<Vec<_>>())
    }
}

/// A hash of the board, by which a comparison tells whether two reports measured the same one.
fn fingerprint(board: &Board) -> String {
    let squares = board.queens().chain(board.blocked()).map(|square| [square.row, square.column].map(u64::from));
    let diagonals = board.blocked_diagonals().map(|diagonal| match diagonal {
        Diagonal::Rising(index) => [1 << 32, index],
        Diagonal::Falling(index) => [1 << 33, index],
    });
    let mut hasher = XxHash3_128::new();
    let sizes = [board.n().into(), board.queens().len() as u64];
    for number in [sizes].into_iter().chain(squares).chain(diagonals).flatten() {
        hasher.write(&number.to_le_bytes());
    }
    format!("{:016x}", hasher.finish_128() as u64)
}
