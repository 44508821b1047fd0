//! Grids: rows of marks, with or without labels down their sides.
//!
//! A grid is square, so its first row says how many rows to expect. A row of empty cells or of dashes may be a row
//! of open squares, or only a spacer; it counts where the grid would be short without it.

use std::io::Read;

use super::cells::too_wide;
use super::stream::Stream;
use crate::error::Result;
use crate::format::read::fault::{WIDEST_ROW, fault};
use crate::format::read::grid;
use crate::format::read::item::{Cell, Entry, GAP, Item, Pause};
use crate::format::read::numbers::{counts_along, is_matrix_row};
use crate::format::read::options::Mark;
use crate::runtime::memory::{collect, push};

type Row = (u64, Vec<Cell>);

fn is_spacer(cells: &[Cell]) -> bool {
    cells.iter().all(|&cell| cell == Cell::Empty) || cells.iter().all(|&cell| cell == Cell::Mark('-'))
}

/// Reads the rows that come next. Spacers alone make an empty board only at the start of the text.
pub fn read<R: Read>(stream: &mut Stream<R>) -> Result<Option<Item>> {
    if matches!(stream.below()?, Some(Item::Grid(_))) {
        return Ok(stream.next()?.map(|entry| entry.item));
    }
    let mut rows = Vec::<Row>::new();
    let mut filled = 0;
    let mut width = 0;
    while let Some((line, mut cells)) = next_row(stream, rows.is_empty(), width)? {
        trim_padding(&mut cells);
        let is_filled = !is_spacer(&cells);
        if is_filled
            && filled > 0
            && counts_along(cells.iter().copied())
            && cells.iter().filter(|&&cell| cell != Cell::Empty).count() + 2 >= width
        {
            break;
        }
        if is_filled && filled == 0 {
            let is_labelled = cells[0].number().is_some_and(|label| label != GAP) && cells.first() == cells.last();
            let has_column =
                cells[1..].iter().any(|cell| cell.number().is_some_and(|number| (2..GAP).contains(&number)));
            if let Some(columns) = columns(&cells).filter(|_| has_column && !is_labelled) {
                return collect(columns).map(Item::Columns).map(Some);
            }
            width = cells.len();
        }
        if is_filled && cells.len() != width {
            return fault(line, format!("this row has {} squares, but the first has {width}", cells.len()));
        }
        if cells.len() > WIDEST_ROW + 2 && !rows.is_empty() || rows.len() > 4 * WIDEST_ROW {
            return too_wide(line);
        }
        push(&mut rows, (line, cells))?;
        filled += usize::from(is_filled);
        if is_filled && filled + 2 >= width && (strip_labels(&mut rows, filled, &mut width) || filled == width) {
            break;
        }
    }
    if filled == 0 {
        width = rows.first().map_or(1, |(_, cells)| cells.len());
        // A lone frame such as `|  |` is not the solution of one square.
        if stream.has_started || rows.len() != width || width == 1 && !stream.options.is_board {
            return Ok(None);
        }
    }
    square_up(&mut rows, filled, &mut width);
    let first = rows.iter().find(|(_, cells)| !is_spacer(cells)).or(rows.first());
    let Some((line, cells)) = first else { return Ok(None) };
    let lines = || rows.iter().filter(|(_, cells)| !is_spacer(cells));
    if filled > 0 && lines().all(|(_, cells)| is_flat(stream, cells, rows.len())) {
        for (line, cells) in lines().rev() {
            let grid = grid::of_rows(&stream.options, cells.chunks(width.isqrt()).map(|row| (*line, row)))?;
            stream.put_back(Entry::new(*line, Item::Grid(grid)))?;
        }
        return Ok(stream.next()?.map(|entry| entry.item));
    }
    match columns(cells) {
        _ if rows.len() == width => {
            grid::of_rows(&stream.options, rows.iter().map(|(line, cells)| (*line, &cells[..])))
                .map(Item::Grid)
                .map(Some)
        }
        Some(columns) if filled == 1 => collect(columns).map(Item::Columns).map(Some),
        // A rule of stars.
        _ if filled == 1 && cells.iter().all(|&cell| cell == Cell::Mark('*')) && !stream.options.is_own_mark('*') => {
            Ok(None)
        }
        _ if width > WIDEST_ROW => too_wide(*line),
        _ => fault(
            *line,
            format!("the grid that starts here has {} rows of {width} squares: it must be square", rows.len()),
        ),
    }
}

/// The next row of a grid of this width, which is 0 before its first.
fn next_row<R: Read>(stream: &mut Stream<R>, is_first: bool, width: usize) -> Result<Option<Row>> {
    let Some(mut entry) = stream.next()? else { return Ok(None) };
    let cells = match entry.take() {
        item if entry.pause == Pause::Words && !is_first => Err(item),
        Item::Row(cells) => Ok(cells),
        Item::Numbers(row) if is_matrix_row(&row) || row.len() == width => {
            Ok(collect(row.into_iter().map(Cell::Number))?)
        }
        Item::Numbers(row) if row.len() == 1 && row[0].to_string().len() == width => {
            Ok(row[0].to_string().chars().map(Cell::of).collect())
        }
        item => Err(item),
    };
    match cells {
        Ok(cells) => Ok(Some((entry.line, cells))),
        Err(item) => stream.put_back(Entry { item, ..entry }).map(|()| None),
    }
}

/// Drops the spacers, and the column that a separator at the end of each row adds.
fn square_up(rows: &mut Vec<Row>, filled: usize, width: &mut usize) {
    // Only a full solution shows that no row is missing in that column's place.
    let is_solved = |(_, cells): &Row| {
        cells.last() == Some(&Cell::Empty) && cells.iter().filter(|&&cell| cell != Cell::Empty).count() == 1
    };
    if rows.len() + 1 == *width && *width > 4 && rows.iter().all(is_solved) {
        *width -= 1;
        rows.iter_mut().for_each(|(_, cells)| cells.truncate(*width));
    }
    let has_dashes = rows.iter().any(|(_, cells)| cells.contains(&Cell::Mark('-')) && !is_spacer(cells));
    let is_row = |cells: &[Cell]| cells.len() == *width && (cells[0] == Cell::Empty || has_dashes || filled == 0);
    rows.retain(|(_, cells)| !is_spacer(cells) || filled < *width && is_row(cells));
}

/// Whether `cells`, one of `count` such lines, are a whole matrix on one line.
fn is_flat<R>(stream: &Stream<R>, cells: &[Cell], count: usize) -> bool {
    let side = cells.len().isqrt();
    let queens = || cells.iter().filter(|&&cell| grid::is_queen(&stream.options, cell)).count();
    side > 2
        && side * side == cells.len()
        && match stream.size {
            Some(n) => n as usize == side,
            None if count == cells.len() => !stream.options.is_board && queens() == side,
            None => queens() > 1 && (count == 1 || queens() + 1 >= side),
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
        && cells[first + 1..=last].iter().any(|cell| cell.mark().and_then(Mark::usual) == Some(Mark::Open))
    {
        cells.truncate(last + 1);
        cells.drain(..first);
    }
}

/// The row as a list of columns, if it holds a number and nothing but numbers and gaps.
fn columns(cells: &[Cell]) -> Option<impl Iterator<Item = u32>> {
    let column = |cell: &Cell| match cell {
        Cell::Empty | Cell::Mark('.' | '_' | '-' | '?') => Some(GAP),
        cell => cell.number(),
    };
    let is_list = cells.iter().all(|cell| column(cell).is_some()) && cells.iter().any(|cell| column(cell) != Some(GAP));
    is_list.then(|| cells.iter().filter_map(column))
}

/// Removes the labels on either side, if the `filled` rows are a whole grid without them.
fn strip_labels(rows: &mut Vec<Row>, filled: usize, width: &mut usize) -> bool {
    let is_label = |at: usize| {
        let side = rows.iter().filter(|row| !is_spacer(&row.1)).map(|(_, cells)| cells[at]);
        side.clone().all(|cell| cell != Cell::Empty) && counts_along(side)
    };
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
