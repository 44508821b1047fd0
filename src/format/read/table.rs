//! A table of squares under a header such as `row,col`, as a spreadsheet, pandas, R or Markdown writes it.

use super::entry::{Entry, GAP, Item, RawSquare};
use super::fault::{fault, quoted, unknown_name};
use super::names::{Axis, Name, axis};
use super::words::{cells, delimiter, number};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Axis(Axis),
    /// It says `queen` or `blocked` of each square.
    LineContent,
    /// An index or a remark.
    Other,
}

pub struct Table {
    columns: Vec<Column>,
    delimiter: Option<char>,
    /// Whether the first row may yet show an index without a head, as pandas and R print it.
    may_have_index: bool,
}

/// Whether this is the head of a column that only numbers the rows.
pub fn is_index(head: &str) -> bool {
    ["", "unnamed: 0", "id", "index", "solution", "queen"].iter().any(|known| known.eq_ignore_ascii_case(head))
}

/// The column under each head of a line, or the head if it is not known.
fn columns(text: &str) -> Vec<Result<Column, &str>> {
    let heads: Vec<&str> = cells(text, delimiter(text)).take(64).collect();
    let column = |at: usize| match (&heads[..], heads[at].to_ascii_lowercase().as_str()) {
        // pandas numbers the columns that have no name. Where there is only one, the index is the row.
        (["", "0", "1"], "0") | (["", _], "") => Ok(Column::Axis(Axis::Row)),
        (["", "0", "1"], "1") | (["", _], "0" | "columns") => Ok(Column::Axis(Axis::Column)),
        (_, "kind" | "type") => Ok(Column::LineContent),
        (_, head) if is_index(head) && (at == 0 || head.is_empty()) || Name::of(head) == Some(Name::Remark) => {
            Ok(Column::Other)
        }
        (_, head) => axis(head).map(Column::Axis).ok_or(heads[at]),
    };
    (0..heads.len()).map(column).collect()
}

/// Whether a line has one head for the rows and one for the columns, and is no sentence. A header without letters, such
/// as `,0`, could be a damaged square, so it is taken only where `may_be_numbers`.
pub fn is_header(text: &str, may_be_numbers: bool) -> bool {
    if !may_be_numbers && !text.contains(char::is_alphabetic) {
        return false;
    }
    let columns = columns(text);
    let has_one = |axis| columns.iter().filter(|&&column| column == Ok(Column::Axis(axis))).count() == 1;
    let is_prose = (delimiter(text).is_none() || text.contains(", ")) && columns.iter().any(Result::is_err);
    has_one(Axis::Row) && has_one(Axis::Column) && !is_prose
}

impl Table {
    pub fn new(line: u64, header: &str) -> Result<Table> {
        let columns = columns(header).into_iter().map(|column| column.or_else(|head| unknown_name(line, head)));
        let delimiter = delimiter(header);
        Ok(Table { columns: columns.collect::<Result<_>>()?, delimiter, may_have_index: header.starts_with("  ") })
    }

    pub fn row(&mut self, line: u64, mut name: Option<Name>, text: &str) -> Result<Entry> {
        if std::mem::take(&mut self.may_have_index) && cells(text, None).count() == self.columns.len() + 1 {
            self.columns.insert(0, Column::Other);
        }
        let mut cells = cells(text, self.delimiter);
        let mut numbers = [0; 2];
        for &column in &self.columns {
            let cell = cells.next().unwrap_or_default();
            match (column, number(cell).filter(|&number| number != GAP)) {
                (Column::Axis(axis), Some(number)) => numbers[axis as usize] = number,
                (Column::LineContent, _) if matches!(Name::of(cell), Some(Name::Queen | Name::Blocked)) => {
                    name = Name::of(cell)
                }
                (Column::Other, _) => {}
                _ => {
                    return fault(
                        line,
                        format!("{} is not a row, a column, `queen` or `blocked`, as its head asks", quoted(cell)),
                    );
                }
            }
        }
        if cells.any(|cell| !cell.is_empty()) {
            return fault(line, "this line has more cells than the header of its table");
        }
        Ok(Entry { line, name, item: Item::Squares(vec![RawSquare::pair(line, numbers)]) })
    }
}
