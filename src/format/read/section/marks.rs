//! Turns the cells of a grid into its queens and blocked squares. A mark that could mean several things is refused.

use crate::board::square::Square;
use crate::error::{ErrorKind, Fault, Result};
use crate::format::read::fault::fault;
use crate::format::read::item::{Cell, Grid};
use crate::format::read::options::{Mark, Options};
use crate::runtime::memory::push;

pub fn is_queen(options: &Options, cell: Cell) -> bool {
    cell.mark().and_then(|mark| options.mark(mark)) == Some(Mark::Queen)
}

/// Reads the rows, each with its line.
pub fn read<'a>(options: &Options, rows: impl ExactSizeIterator<Item = (u64, &'a [Cell])>) -> Result<Grid> {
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
