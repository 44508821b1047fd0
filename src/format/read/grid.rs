//! The format `grid`: N lines of N marks. A mark that could mean several things is refused.

use std::io::Read;

use super::fault::fault;
use super::item::{Cell, Entry, Grid, Item};
use super::options::{InputFormat, Mark, Options};
use super::source::Source;
use crate::board::square::Square;
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::{collect, push};

/// Reads the next line if it is a row, and tells whether it was. Unless the format is named, only a row as `solve`
/// prints it is taken, since that can be nothing else.
pub fn read_line<R: Read>(options: &Options, source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<bool> {
    let at = source.line;
    let (head, is_whole) = source.head()?;
    if is_whole && head.iter().all(|byte| matches!(byte, b' ' | b'.' | b'Q' | b'G' | b'#')) && head.contains(&b'.') {
        let length = head.len();
        let mut cells = Vec::with_capacity(length);
        cells.extend(head.iter().filter(|&&byte| byte != b' ').map(|&byte| Cell::Mark(byte.into())));
        source.skip_line(length);
        return push(out, Entry::new(at, Item::Row(cells))).map(|()| true);
    }
    let is_mark = |c: char| options.mark(c).is_some() || !c.is_alphanumeric() && !"=:".contains(c);
    let is_row = options.format == InputFormat::Grid
        && !head.trim_ascii().is_empty()
        && String::from_utf8_lossy(head).chars().all(is_mark);
    if is_row {
        let text = source.rest_of_line()?.replace([' ', '"'], "");
        let cells = match [',', ';', '\t'].into_iter().find(|&delimiter| text.contains(delimiter)) {
            Some(delimiter) => collect(text.split(delimiter).map(|cell| {
                cell.parse().map_or(if cell.is_empty() { Cell::Empty } else { Cell::Number(u32::MAX - 1) }, Cell::of)
            }))?,
            None => collect(text.chars().map(Cell::of))?,
        };
        push(out, Entry::new(at, Item::Row(cells)))?;
    }
    Ok(is_row)
}

pub fn is_queen(options: &Options, cell: Cell) -> bool {
    cell.mark().and_then(|mark| options.mark(mark)) == Some(Mark::Queen)
}

/// Reads the rows, each with its line.
pub fn of_rows<'a>(options: &Options, rows: impl ExactSizeIterator<Item = (u64, &'a [Cell])>) -> Result<Grid> {
    let own = || options.marks.iter().flatten();
    if own().any(|mark| own().filter(|&other| other == mark).count() > 1) {
        return Err(Fault::plain(ErrorKind::SameMarks).of_argument());
    }
    let mut grid = Grid { n: rows.len() as u32, ..Grid::default() };
    for (row, (line, cells)) in (0..).zip(rows) {
        for (column, &cell) in (0..).zip(cells).filter(|(_, cell)| **cell != Cell::Empty) {
            let Some(mark) = cell.mark() else {
                return fault(line, "a square of a grid holds one mark, such as Q, # or a dot");
            };
            match options.mark(mark) {
                Some(Mark::Queen) => push(&mut grid.queens, Square::new(row, column))?,
                Some(Mark::Blocked) => push(&mut grid.blocked, Square::new(row, column))?,
                Some(Mark::Open) => {}
                None => {
                    return Err(Fault::new(ErrorKind::UnknownMark, format!("`{}`", mark.escape_debug())).at_line(line));
                }
            }
            grid.is_matrix |= mark == '1' && !options.is_own_mark(mark);
        }
    }
    Ok(grid)
}
