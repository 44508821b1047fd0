//! Reads the parts that a comparison needs from a report that any release saved as JSON.

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use super::statistics::Timing;
use crate::error::{Error, Result};
use crate::names::plural;

/// The most that is read of one report. A million seeds take 130 MB for each strategy.
const MOST_BYTES: u64 = 2 << 30;
const LONGEST_LABEL: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Kind {
    Scaling,
    Limit,
    Seeds,
}

#[derive(Debug, Clone)]
pub(super) struct Saved {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) machine: String,
    /// What was measured. Times can be compared only where this is the same.
    pub(super) work: String,
    pub(super) budget: Option<f64>,
    pub(super) rows: Vec<Row>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Threads(u64),
    Strategy(String),
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    pub(super) key: Key,
    /// The median seconds, or the largest N.
    pub(super) value: Option<f64>,
    pub(super) speedup: Option<f64>,
    /// For weak scaling of a count: it took one of this many shards.
    pub(super) shards: Option<u64>,
    pub(super) runs: Vec<Timing>,
    pub(super) seeds: Vec<Value>,
    /// The sizes that were solved, and their seconds.
    pub(super) ladder: Vec<(f64, f64)>,
}

impl Saved {
    pub(super) fn read(name: &str, input: impl Read) -> Result<Self> {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(input.take(MOST_BYTES));
        let report: Value = serde_json::from_reader(BufReader::new(text)).map_err(|error| match error.is_io() {
            true => Error::from(io::Error::from(error)),
            false => Error::argument(format!("this is not one report in JSON ({error}): save it with --format json")),
        })?;
        let message = "this is no report of thread scaling, of limits or of seeds, or a part of it is missing";
        Self::of(name, &report).ok_or(Error::argument(message))
    }

    fn of(name: &str, report: &Value) -> Option<Self> {
        let text = |field| report[field].as_str().map(label);
        let number = |field| positive(&report[field]);
        let threads = || Some(plural(number("threads")? as usize, "thread"));
        let (kind, work) = if let Some(workload) = text("workload") {
            let weak = if report["weak"] == true { ", weak" } else { "" };
            (Kind::Scaling, format!("{workload} at N = {}{weak}", number("size")?))
        } else if let Some(budget) = number("budget") {
            (Kind::Limit, format!("{budget} s on {}", threads()?))
        } else {
            let n = number("n")?;
            let board = text("board")?;
            let timeout = number("timeout")?;
            (Kind::Seeds, format!("N = {n}, board {board}, {timeout} s on {}", threads()?))
        };
        let cores = plural(number("cores")? as usize, "core");
        let machine =
            format!("{}, {cores}, kernel {}, n-queens {}", text("processor")?, text("kernel")?, text("version")?);
        let rows = report["rows"].as_array().filter(|rows| rows.len() <= crate::MAX_THREADS)?;
        let rows = rows.iter().map(|row| Row::of(kind, row)).collect::<Option<_>>()?;
        Some(Saved { name: label(name), kind, machine, work, budget: number("budget"), rows })
    }
}

impl Row {
    fn of(kind: Kind, row: &Value) -> Option<Self> {
        let list = row[if kind == Kind::Limit { "attempts" } else { "samples" }].as_array()?.iter();
        let run = |run: &Value| match kind {
            Kind::Scaling => Some(Timing { seconds: positive(run)?, has_answer: true }),
            _ => Some(Timing { seconds: positive(&run["seconds"])?, has_answer: run["status"] != "gave-up" }),
        };
        let step = |step: &Value| Some((positive(&step["n"])?, positive(&step["seconds"])?));
        Some(Row {
            key: match kind {
                Kind::Scaling => Key::Threads(row["threads"].as_u64().filter(|&threads| threads > 0)?),
                _ => Key::Strategy(label(row["strategy"].as_str()?)),
            },
            value: positive(match kind {
                Kind::Scaling => &row["seconds"],
                Kind::Limit => &row["n"],
                Kind::Seeds => &row["median"],
            }),
            speedup: positive(&row["speedup"]),
            shards: row["shards"].as_u64().filter(|&shards| shards > 1),
            runs: list.clone().filter(|_| kind != Kind::Limit).map(run).collect::<Option<_>>()?,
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
