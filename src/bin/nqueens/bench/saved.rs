//! Reads the parts that a comparison needs from a report that any release saved as JSON.

use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use n_queens::support::{MAX_THREADS, plural};
use serde::Deserialize;
use serde_json::Value;

use super::machine::Machine;
use super::statistics::Timing;
use crate::board;
use crate::exit::{Exit, Result};

/// The most that is read of one report. A million seeds take 130 MB for each strategy.
const MOST_BYTES: u64 = 2 << 30;
const LONGEST_LABEL: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Measurement {
    Standard,
    Scaling,
    Limit,
    Seeds,
}

pub struct Saved {
    pub name: String,
    pub kind: Measurement,
    pub machine: Machine,
    /// What was measured. Times can be compared only where this is the same.
    pub work: String,
    pub budget: Option<f64>,
    /// A report that does not say is taken as valid.
    pub is_valid: bool,
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Threads(u64),
    /// That of a strategy, or of a rate of the standard benchmark.
    Name(String),
}

pub struct Row {
    pub key: Key,
    /// The median seconds or rate, or the largest N.
    pub value: Option<f64>,
    pub speedup: Option<f64>,
    /// For weak scaling of a count: it took one of this many shards.
    pub shards: Option<u64>,
    pub runs: Vec<Timing>,
    pub seeds: Vec<Value>,
    /// The sizes that were solved, and their seconds.
    pub ladder: Vec<(f64, f64)>,
}

impl Saved {
    pub fn read(path: &Path) -> Result<Self> {
        let name = board::name(path);
        let refuse = |why: &str| Exit::refused(format!("{}: {why}", name.display()));
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(board::open(path)?.take(MOST_BYTES));
        let report: Value = serde_json::from_reader(BufReader::new(text)).map_err(|error| match error.is_io() {
            true => Exit::in_file(name, io::Error::from(error)),
            false => refuse(&format!("this is not one report in JSON ({error}): save it with --format json")),
        })?;
        let why = "this is no report of `nqueens bench`, or a part of it is missing";
        Self::of(&name.to_string_lossy(), &report).ok_or_else(|| refuse(why))
    }

    fn of(name: &str, report: &Value) -> Option<Self> {
        let text = |field| report[field].as_str().map(label);
        let number = |field| positive(&report[field]);
        let threads = || Some(plural(number("threads")? as usize, "thread"));
        let (kind, work) = if let Some(version) = number("benchmark") {
            (Measurement::Standard, format!("benchmark {version}"))
        } else if let Some(workload) = text("workload") {
            let weak = if report["weak"] == true { ", weak" } else { "" };
            (Measurement::Scaling, format!("{workload} at N = {}{weak}", number("size")?))
        } else if let Some(budget) = number("budget") {
            (Measurement::Limit, format!("{budget} s on {}", threads()?))
        } else {
            let n = number("n")?;
            let board = text("board")?;
            let timeout = number("timeout")?;
            (Measurement::Seeds, format!("N = {n}, board {board}, {timeout} s on {}", threads()?))
        };
        let saved = Machine::deserialize(report).ok()?;
        let [processor, kernel, version] = [&saved.processor, &saved.kernel, &saved.version].map(|text| label(text));
        let machine = Machine { processor, kernel, version, ..saved };
        let rows = |name| report[name].as_array().filter(|rows| rows.len() <= MAX_THREADS);
        let rows: Option<Vec<Row>> = if kind == Measurement::Standard {
            let scores = number("single").map(|_| report);
            let both = |row| ["single", "multi"].map(|way| Row::of_rates(row, way));
            scores.into_iter().chain(rows("workloads")?).flat_map(both).collect()
        } else {
            rows("rows")?.iter().map(|row| Row::of(kind, row)).collect()
        };
        let is_valid = report["valid"] != false;
        Some(Saved { name: label(name), kind, machine, work, budget: number("budget"), is_valid, rows: rows? })
    }
}

impl Row {
    /// `rates` is a workload of the standard benchmark, or the whole report for its scores.
    fn of_rates(rates: &Value, way: &str) -> Option<Self> {
        let run = |rate: &Value| Some(Timing { seconds: 1.0 / positive(rate)?, has_answer: true });
        Some(Row {
            key: Key::Name(label(&format!("{} {way}", rates["name"].as_str().unwrap_or("score")))),
            value: positive(&rates[way]),
            speedup: None,
            shards: None,
            runs: rates["samples"][way].as_array()?.iter().map(run).collect::<Option<_>>()?,
            seeds: Vec::new(),
            ladder: Vec::new(),
        })
    }

    fn of(kind: Measurement, row: &Value) -> Option<Self> {
        let list = row[if kind == Measurement::Limit { "attempts" } else { "samples" }].as_array()?.iter();
        let run = |run: &Value| match kind {
            Measurement::Scaling => Some(Timing { seconds: positive(run)?, has_answer: true }),
            _ => Some(Timing { seconds: positive(&run["seconds"])?, has_answer: run["status"] != "gave-up" }),
        };
        let step = |step: &Value| Some((positive(&step["n"])?, positive(&step["seconds"])?));
        Some(Row {
            key: match kind {
                Measurement::Scaling => Key::Threads(row["threads"].as_u64().filter(|&threads| threads > 0)?),
                _ => Key::Name(label(row["strategy"].as_str()?)),
            },
            value: positive(match kind {
                Measurement::Scaling => &row["seconds"],
                Measurement::Limit => &row["n"],
                _ => &row["median"],
            }),
            speedup: positive(&row["speedup"]),
            shards: row["shards"].as_u64().filter(|&shards| shards > 1),
            runs: list.clone().filter(|_| kind != Measurement::Limit).map(run).collect::<Option<_>>()?,
            seeds: list.clone().filter_map(|run| run.get("seed").cloned()).collect(),
            ladder: list.filter_map(step).collect(),
        })
    }
}

fn positive(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| (1e-12..1e24).contains(number))
}

/// `text` as one short line that is safe in XML and on a terminal. It keeps the end, which says most in a long path.
fn label(text: &str) -> String {
    let cut = text.chars().count().saturating_sub(LONGEST_LABEL);
    let plain = |mark: char| if mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}') { ' ' } else { mark };
    (cut > 0).then_some('…').into_iter().chain(text.chars().skip(cut).map(plain)).collect()
}
