//! The format `columns`: for each row, the column of its queen, as in `1 3 0 2`. A row without one has `-1`, `_` or an
//! empty cell. The text of a list is not kept, so it may have any length.

use super::entry::GAP;
use super::fault::{fault, quoted};
use super::scan::Layout;
use super::source::Text;
use super::table::is_index;
use super::words::{PADDING, bare, cells, delimiter, is_remark, number};
use crate::error::Result;
use crate::runtime::memory::push;

const DELIMITERS: &[u8] = b",;\t";

/// A line that labels three columns or more: `a b c d`, `0 1 2 3`, or `q1,q2,q3,q4`.
#[derive(Debug, Clone, Copy)]
pub struct Ruler {
    pub width: usize,
    /// Whether a first cell stands above an index, as pandas writes it.
    pub has_index: bool,
    /// Whether it has only numbers, and so could be a list of columns.
    pub is_numbers: bool,
}

impl Ruler {
    pub fn of(text: &str) -> Option<Ruler> {
        let mut cells = cells(text.trim_end_matches([' ', '\t', ',', ';']), delimiter(text)).peekable();
        let has_index = cells.next_if(|cell| is_index(cell)).is_some();
        let first = *cells.peek()?;
        let stem =
            first.strip_suffix(['0', '1', 'a', 'A']).filter(|stem| !stem.contains(|c: char| c < 'A' && c != ' '))?;
        let label = |at: usize| match first.as_bytes()[stem.len()] {
            digit @ (b'0' | b'1') => format!("{stem}{}", usize::from(digit - b'0') + at),
            letter => format!("{stem}{}", char::from(letter + at.min(26) as u8)),
        };
        let width = cells.try_fold(0, |at, cell| (cell == label(at)).then_some(at + 1)).filter(|&width| width > 2)?;
        Some(Ruler { width, has_index, is_numbers: number(first).is_some() && !has_index })
    }
}

/// Whether a line is a list. Only its first few entries count, since its end may be out of sight.
pub fn is_list(text: &str) -> bool {
    let mut entries = bare(text).split(|c| PADDING.contains(&c) || c == '|').filter(|entry| !entry.is_empty());
    entries.next().and_then(number).is_some() && entries.take(2).all(|entry| number(entry).is_some())
}

/// Reads the rest of the line as a list, under this header or none.
pub fn read(source: &mut Text, is_board: bool, header: Option<Ruler>) -> Result<Vec<u32>> {
    let line = source.line;
    let mut columns = Vec::with_capacity(32);
    let mut empty_cells = 0;
    // Whether a cell has begun, at the start or after a delimiter, and has no entry yet.
    let mut is_cell_open = true;
    // Where spaces or commas divide the entries, a tab only indents them.
    if source.peek()? == Some(b'\t') && delimiter(&source.head()?) != Some('\t') {
        source.skip_any(b"\t")?;
    }
    loop {
        is_cell_open =
            source.read_numbers(Layout::Line, &mut columns)?.map_or(is_cell_open, |last| DELIMITERS.contains(&last));
        match source.skip_any(b" |\"'")? {
            Some(byte) if DELIMITERS.contains(&byte) => {
                source.skip(1);
                if std::mem::replace(&mut is_cell_open, true) {
                    empty_cells += 1;
                    push(&mut columns, GAP)?;
                }
            }
            Some(byte) if byte != b'\n' && !is_remark(source.window()?) => {
                let entry = source.until(|text| text.iter().position(|byte| b"\n ,;\t|\"'".contains(byte)))?;
                let refusal = || {
                    fault(
                        line,
                        format!(
                            "entry {} of this list of `columns` is no number: {}",
                            columns.len() + 1,
                            quoted(&entry)
                        ),
                    )
                };
                let column = number(&entry).map_or_else(refusal, Ok)?;
                push(&mut columns, column)?;
                is_cell_open = false;
            }
            _ => break,
        }
    }
    source.rest_of_line()?;
    if empty_cells > 0 && (!is_board || columns.iter().filter(|&&column| column == GAP).count() > empty_cells) {
        return fault(line, "this list has an empty cell, which could be a row or nothing: write -1, or delete it");
    }
    columns.drain(..usize::from(header.is_some_and(|header| header.has_index)));
    // A last delimiter adds a gap only if a header asks for one, or else if the other gaps are empty cells too.
    if is_cell_open && header.map_or(empty_cells > 0, |header| columns.len() < header.width) {
        push(&mut columns, GAP)?;
    }
    match header.filter(|header| header.width != columns.len()) {
        Some(Ruler { width, .. }) => {
            fault(line, format!("this list has {} columns, but its header {width}", columns.len()))
        }
        None => Ok(columns),
    }
}
