//! A report as text: one table, in four formats.

use clap::ValueEnum;
use serde_json::{Map, Value, json};

use super::machine::Machine;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum ReportFormat {
    #[default]
    Table,
    Json,
    Csv,
    Markdown,
}

/// A value for programs, and its text for people.
pub struct Cell {
    pub value: Value,
    pub text: String,
}

impl Cell {
    pub fn plain(value: impl Into<Value> + ToString) -> Self {
        let text = value.to_string();
        Cell { value: value.into(), text }
    }

    pub fn optional<T: Into<Value> + Copy>(value: Option<T>, text: impl Fn(T) -> String) -> Self {
        Cell { value: value.into(), text: value.map_or_else(|| "-".into(), text) }
    }

    pub fn ratio(value: Option<f64>) -> Self {
        Self::optional(value, |value| format!("{value:.2}"))
    }

    pub fn percent(share: Option<f64>) -> Self {
        Self::optional(share, |share| format!("{:.1}%", 100.0 * share))
    }

    /// A time or a rate, with at least three significant digits.
    pub fn measured(value: Option<f64>) -> Self {
        Self::optional(value, |value| format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize))
    }
}

pub struct Table {
    pub title: String,
    /// `None` for a comparison, which measures nothing.
    pub machine: Option<Machine>,
    /// The fields that JSON has before the rows.
    pub settings: Value,
    /// JSON's name for the rows.
    pub rows_name: &'static str,
    /// For each row that JSON has, the fields that only JSON has. Any later row sums those up.
    pub details: Vec<Value>,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
    pub notes: Vec<String>,
    /// Why the result is not valid, or `None` for a kind of report that is not judged.
    pub doubts: Option<Vec<String>>,
    pub is_complete: bool,
}

impl Table {
    fn is_valid(&self) -> Option<bool> {
        self.doubts.as_ref().map(|doubts| doubts.is_empty() && self.is_complete)
    }

    /// What a reader must know before the figures.
    pub fn caveats(&self) -> Vec<String> {
        let doubts = self.doubts.iter().flatten().map(|doubt| format!("NOT VALID, since {doubt}."));
        (!self.is_complete).then(|| "Incomplete: cancelled.".into()).into_iter().chain(doubts).collect()
    }

    pub fn render(&self, format: ReportFormat) -> String {
        match format {
            ReportFormat::Json => format!("{}\n", self.json()),
            ReportFormat::Csv => self.csv().unwrap_or_default(),
            ReportFormat::Table | ReportFormat::Markdown => self.aligned(format == ReportFormat::Markdown),
        }
    }

    fn json(&self) -> Value {
        let fields = |value: &Value| value.as_object().cloned().unwrap_or_default();
        let row = |(cells, details): (&Vec<Cell>, &Value)| -> Map<String, Value> {
            let cells = self.columns.iter().zip(cells).map(|(&name, cell)| (name.into(), cell.value.clone()));
            cells.chain(fields(details)).collect()
        };
        let complete = self.machine.as_ref().map(|_| json!({ "complete": self.is_complete }));
        let valid = self.is_valid().map(|valid| json!({ "valid": valid }));
        let rows = json!({ self.rows_name: self.rows.iter().zip(&self.details).map(row).collect::<Vec<_>>() });
        let parts = [&self.settings, &valid.into(), &complete.into(), &json!(self.machine), &rows];
        Value::Object(parts.into_iter().flat_map(fields).collect())
    }

    /// This is never `None`, since writing to memory cannot fail.
    fn csv(&self) -> Option<String> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        csv.write_record(self.columns.iter().chain(self.is_valid().map(|_| &"valid"))).ok()?;
        for cells in &self.rows {
            let field = |Cell { value, text }: &Cell| match value {
                Value::Null => String::new(),
                Value::Number(number) => number.to_string(),
                // A spreadsheet would take this for a formula.
                _ if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
                _ => text.clone(),
            };
            csv.write_record(cells.iter().map(field).chain(self.is_valid().map(|valid| valid.to_string()))).ok()?;
        }
        String::from_utf8(csv.into_inner().ok()?).ok()
    }

    fn aligned(&self, is_markdown: bool) -> String {
        let as_text = |text: &String| if is_markdown { escaped(text) } else { text.clone() };
        let mut lines: Vec<Vec<String>> = vec![self.columns.iter().map(|name| name.replace('_', " ")).collect()];
        lines.extend(self.rows.iter().map(|cells| {
            cells
                .iter()
                .map(|cell| if cell.value.is_string() { as_text(&cell.text) } else { cell.text.clone() })
                .collect()
        }));
        let layout = |column: usize| {
            let is_text =
                self.rows.iter().any(|cells| cells[column].value.is_string() || cells[column].value.is_array());
            (lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0).max(2), is_text)
        };
        let layout: Vec<(usize, bool)> = (0..self.columns.len()).map(layout).collect();
        let rule =
            |&(width, is_text): &(usize, bool)| "-".repeat(width - 1) + if is_markdown && !is_text { ":" } else { "-" };
        lines.insert(1, layout.iter().map(rule).collect());

        let mut heading = vec![as_text(&self.title)];
        heading.extend(self.machine.iter().flat_map(|machine| [machine.to_string(), machine.hardware.to_string()]));
        heading.extend(self.caveats().iter().map(as_text));
        let mut text = heading.join(if is_markdown { "\n\n" } else { "\n" }) + "\n\n";
        for line in lines {
            let pad = |(cell, &(width, is_text)): (&String, &(usize, bool))| {
                if is_text { format!("{cell:width$}") } else { format!("{cell:>width$}") }
            };
            let cells: Vec<String> = line.iter().zip(&layout).map(pad).collect();
            text += &if is_markdown {
                format!("| {} |\n", cells.join(" | "))
            } else {
                format!("{}\n", cells.join("  ").trim_end())
            };
        }
        text.extend(self.notes.iter().map(|note| format!("\n{}\n", as_text(note))));
        text
    }
}

fn escaped(text: &str) -> String {
    text.chars().flat_map(|mark| r"\`*_[]<>|&~#$".contains(mark).then_some('\\').into_iter().chain([mark])).collect()
}
