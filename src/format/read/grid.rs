//! Grids: rows of marks, with or without labels down their sides.
//!
//! A grid is square, so its first row says how many rows to expect. A row of empty cells or of dashes may be a row
//! of open squares, or only a spacer; it counts where the grid would be short without it.

use std::io::Read;

use super::items::{Item, Items};
use super::{GAP, Reader, fault, push};
use crate::error::{Error, Result};
use crate::square::Square;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Empty,
    Number(u32),
    Mark(char),
}

impl Cell {
    pub fn of(mark: char) -> Self {
        mark.to_digit(10).map_or(Cell::Mark(mark), Cell::Number)
    }

    pub fn number(self) -> Option<u32> {
        if let Cell::Number(number) = self { Some(number) } else { None }
    }

    fn is_open_mark(self) -> bool {
        matches!(self, Cell::Number(0) | Cell::Mark('.' | '·' | '⋅' | '∙' | '-' | '_' | '□' | '⬜' | '▢'))
    }
}

/// Whether there are three cells or more, and they count up or down like the labels of a board.
pub(super) fn counts_along(cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let values = cells.map(|cell| match cell {
        Cell::Number(number) => Some(i64::from(number)),
        Cell::Mark(letter) if letter.is_ascii_alphabetic() => Some(-100 - i64::from(letter.to_ascii_lowercase() as u8)),
        _ => None,
    });
    let steps = values.clone().zip(values.skip(1)).map(|(a, b)| Some(b? - a?));
    [1, -1].into_iter().any(|by| steps.clone().all(|step| step == Some(by))) && steps.count() >= 2
}

/// Whether these numbers are a row of a matrix, perhaps after a label. As columns they could be no solution.
pub(super) fn is_matrix_row(numbers: &[u32]) -> bool {
    numbers.len() > 2 && numbers[usize::from(numbers.len() > 3)..].iter().all(|&number| number <= 1)
}

/// The squares of a grid that are not open, in row order.
pub(super) struct Grid {
    pub n: u32,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

pub(super) enum Drawing {
    Grid(Grid),
    /// A lone row that is a list of columns, with gaps.
    Columns(Vec<u32>),
    /// Spacers, with no grid round them.
    Nothing,
}

type Row = (u64, Vec<Cell>);

fn is_spacer(cells: &[Cell]) -> bool {
    cells.iter().all(|&cell| cell == Cell::Empty) || cells.iter().all(|&cell| cell == Cell::Mark('-'))
}

/// Reads the rows that come next. Spacers alone make an empty board only if `may_be_blank`.
pub(super) fn read<R: Read>(items: &mut Items<R>, may_be_blank: bool) -> Result<Drawing> {
    let (mut rows, mut filled, mut width) = (Vec::<Row>::new(), 0, 0);
    while let Some((line, item)) = items.next()? {
        let mut cells = match item {
            Item::Blank => continue,
            Item::Row(cells) => cells,
            Item::Numbers(numbers) if is_matrix_row(&numbers) || filled > 0 && numbers.len() == width => {
                numbers.into_iter().map(Cell::Number).collect()
            }
            Item::Numbers(numbers) if numbers.len() == 1 && filled > 0 && numbers[0].to_string().len() == width => {
                numbers[0].to_string().chars().map(Cell::of).collect()
            }
            item => {
                items.put_back(line, item);
                break;
            }
        };
        trim_padding(&mut cells);
        let is_filled = !is_spacer(&cells);
        if is_filled && counts_along(cells.iter().copied().filter(|&cell| cell != Cell::Empty)) && filled > 0 {
            break;
        }
        if is_filled && filled == 0 {
            if let Some(columns) = columns(&cells).filter(|columns| columns[1..].iter().any(|c| (2..GAP).contains(c))) {
                let is_labelled = columns[0] == columns[columns.len() - 1] && columns[0] != GAP;
                if !is_labelled {
                    return Ok(Drawing::Columns(columns));
                }
            }
            width = cells.len();
        }
        if is_filled && cells.len() != width {
            return fault(line, format!("this row has {} squares, but the first has {width}", cells.len()));
        }
        push(&mut rows, (line, cells))?;
        filled += usize::from(is_filled);
        if is_filled && filled + 2 >= width && (strip_labels(&mut rows, filled, &mut width) || filled == width) {
            break;
        }
    }
    let Some((first, cells)) = rows.iter().find(|(_, cells)| !is_spacer(cells)).or(rows.first()).cloned() else {
        return Ok(Drawing::Nothing);
    };
    if filled == 0 {
        width = cells.len();
        if !may_be_blank || rows.len() != width {
            return Ok(Drawing::Nothing);
        }
    }
    // A separator after each row adds a column. Only a full solution shows that no row is missing in its place.
    let is_solved = |(_, cells): &Row| {
        cells.last() == Some(&Cell::Empty) && cells.iter().filter(|&&cell| cell != Cell::Empty).count() == 1
    };
    if rows.len() + 1 == width && width > 4 && rows.iter().all(is_solved) {
        width -= 1;
        rows.iter_mut().for_each(|(_, cells)| cells.truncate(width));
    }
    let has_dashes = rows.iter().any(|(_, cells)| cells.contains(&Cell::Mark('-')) && !is_spacer(cells));
    let is_row = |cells: &[Cell]| cells.len() == width && (cells[0] == Cell::Empty || has_dashes || filled == 0);
    rows.retain(|(_, cells)| !is_spacer(cells) || filled < width && is_row(cells));
    match columns(&cells) {
        _ if rows.len() == width => marks(&items.reader, &rows).map(Drawing::Grid),
        Some(columns) if filled == 1 => Ok(Drawing::Columns(columns)),
        _ => fault(
            first,
            format!("the grid that starts here has {} rows of {width} squares: it must be square", rows.len()),
        ),
    }
}

/// Removes the empty cells that a spreadsheet adds round a row which spells out its open squares.
fn trim_padding(cells: &mut Vec<Cell>) {
    let is_filled = |cell: &Cell| *cell != Cell::Empty;
    let (Some(first), Some(last)) = (cells.iter().position(is_filled), cells.iter().rposition(is_filled)) else {
        return;
    };
    // In a list of columns, an empty cell is a row without a queen.
    let is_list = columns(cells).is_some() && cells[first..=last].iter().any(|cell| matches!(cell, Cell::Number(2..)));
    let is_labelled = cells[first + 1..=last].iter().all(|cell| !matches!(cell, Cell::Number(2..) | Cell::Empty));
    if (!is_list || is_labelled && last > first + 3)
        && last > first + 1
        && cells[first + 1..=last].iter().any(|cell| cell.is_open_mark())
    {
        cells.truncate(last + 1);
        cells.drain(..first);
    }
}

/// The row as a list of columns, if it holds a number and nothing but numbers and gaps.
fn columns(cells: &[Cell]) -> Option<Vec<u32>> {
    let column = |cell: &Cell| match cell {
        Cell::Empty | Cell::Mark('.' | '_' | '-' | '?') => Some(GAP),
        cell => cell.number(),
    };
    cells.iter().map(column).collect::<Option<Vec<_>>>().filter(|columns| columns.iter().any(|&column| column != GAP))
}

/// Removes the labels on either side, if the `filled` rows are a whole grid without them.
fn strip_labels(rows: &mut Vec<Row>, filled: usize, width: &mut usize) -> bool {
    let is_label = |at: usize| counts_along(rows.iter().filter(|row| !is_spacer(&row.1)).map(|(_, cells)| cells[at]));
    let (left, right) = (usize::from(is_label(0)), usize::from(is_label(*width - 1)));
    if left + right == 0 || filled + left + right != *width {
        return false;
    }
    rows.retain(|(_, cells)| !is_spacer(cells));
    for (_, cells) in rows.iter_mut() {
        cells.truncate(*width - right);
        cells.drain(..left);
    }
    *width = filled;
    true
}

fn marks(reader: &Reader, rows: &[Row]) -> Result<Grid> {
    let own = reader.marks();
    if own.iter().flatten().any(|mark| own.iter().flatten().filter(|&other| other == mark).count() > 1) {
        return Err(Error::Argument("--queen-mark, --blocked-mark and --open-mark must differ".into()));
    }
    let mut grid = Grid { n: rows.len() as u32, queens: Vec::new(), blocked: Vec::new() };
    for (row, (line, cells)) in (0..).zip(rows) {
        for (column, &cell) in (0..).zip(cells) {
            let mark = match cell {
                Cell::Empty => continue,
                Cell::Mark(mark) => mark,
                Cell::Number(digit @ 0..10) => char::from(b'0' + digit as u8),
                Cell::Number(_) => return fault(*line, "a square of a grid holds one mark, such as Q, # or a dot"),
            };
            let exact = own.iter().position(|&own| own == Some(mark));
            let named = exact.or_else(|| own.iter().position(|own| own.is_some_and(|c| c.eq_ignore_ascii_case(&mark))));
            match (named, mark) {
                (Some(0), _) | (None, 'Q' | 'q' | 'G' | 'g' | '1' | '♛' | '♕' | '👑') => {
                    push(&mut grid.queens, Square::new(row, column))?;
                }
                (Some(1), _) | (None, '#' | '×') => push(&mut grid.blocked, Square::new(row, column))?,
                _ if named.is_some() || cell.is_open_mark() => {}
                _ => {
                    let (mark, hint) =
                        (mark.escape_debug(), "say which with --queen-mark, --blocked-mark or --open-mark");
                    return fault(*line, format!("`{mark}` could be a queen, a blocked square or an open one: {hint}"));
                }
            }
        }
    }
    Ok(grid)
}
