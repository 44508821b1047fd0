//! Joins neighbouring entries into *sections*. A section is a whole list of columns, a whole grid, a set of squares, or
//! a setting such as the size.
//!
//! What a line of numbers means depends on how many it has. One number is the size, or starts a list with one number on
//! each line. Two are a square. More are a row of a matrix if they are all 0 or 1, and otherwise a list of columns.

use std::io::Read;

use super::stream::Stream;
use super::{column, readings, rows, set, table};
use crate::error::Result;
use crate::format::read::fault::fault;
use crate::format::read::item::{Cell, Entry, GAP, Item, Pause, RawSquare};
use crate::format::read::names::{self, Role};
use crate::format::read::numbers::{are_labels, counts_along, is_matrix_row};
use crate::runtime::memory::collect;

/// The next section, as an entry whose item is a setting, an `End`, a `Lone` number, `Columns`, a `Grid` or `Squares`.
pub fn next<R: Read>(stream: &mut Stream<R>) -> Result<Option<Entry>> {
    while let Some(entry) = stream.next()? {
        let Some(mut entry) = table::plain(stream, entry)? else { continue };
        let Some(section) = section(stream, &mut entry)? else { continue };
        // The columns may be numbered below a grid too, if not after a gap: that could be a wrong answer.
        if let Item::Grid(grid) = &section
            && matches!(stream.peek()?, Some(Entry { item: Item::Numbers(labels), pause: Pause::None, .. }) if labels.len() == grid.n as usize && are_labels(labels))
        {
            stream.next()?;
        }
        entry.item = section;
        check_heading(stream, &entry)?;
        match entry.item {
            Item::Size(n) => stream.size = Some(n),
            Item::Lone(n) if !stream.has_started => stream.size = Some(n),
            Item::End if !stream.options.is_board => stream.size = stream.options.size,
            Item::Columns(_) | Item::Grid(_) | Item::Squares(_) => stream.has_started = true,
            _ => {}
        }
        return Ok(Some(entry));
    }
    Ok(None)
}

/// Refuses a section that its heading does not call queens, unless its own marks do.
fn check_heading<R>(stream: &Stream<R>, entry: &Entry) -> Result<()> {
    let is_board = stream.options.is_board;
    let (are_squares, is_unmarked) = match &entry.item {
        Item::Squares(_) => (true, true),
        Item::Columns(_) => (false, true),
        Item::Grid(grid) if !grid.queens.is_empty() => (false, grid.is_matrix),
        _ => return Ok(()),
    };
    // Words without a colon are a title, except on a board: above squares, or anywhere below its size.
    let is_heading = is_board && (are_squares || stream.size != stream.options.size);
    match &entry.doubt {
        Some(words)
            if is_unmarked
                && (words.is_firm || is_heading)
                && (is_board && are_squares || !words.name.admits(is_board, false)) =>
        {
            fault(entry.line, names::unknown(&words.quoted))
        }
        _ if entry.role == Some(Role::Blocked) && !are_squares && (entry.opens || is_board && is_unmarked) => {
            fault(entry.line, "blocked squares are written as pairs, as chess squares, or as `#` in a grid")
        }
        _ => Ok(()),
    }
}

fn section<R: Read>(stream: &mut Stream<R>, entry: &mut Entry) -> Result<Option<Item>> {
    match entry.take() {
        Item::Squares(squares) => set::read(stream, entry, squares).map(Some),
        Item::Gap(typed) => match column::read(stream, entry.line, GAP)? {
            Some(Item::Lone(_)) => {
                fault(entry.line, format!("{typed} stands alone: it is no board and no placement of queens"))
            }
            section => Ok(section),
        },
        Item::Row(cells) if counts_along(cells.iter().copied()) && is_over_grid(stream)? => Ok(None),
        Item::Row(cells) => grid(stream, entry.line, cells),
        Item::Numbers(numbers) => of_numbers(stream, entry, numbers),
        whole => Ok(Some(whole)),
    }
}

fn of_numbers<R: Read>(stream: &mut Stream<R>, entry: &Entry, numbers: Vec<u32>) -> Result<Option<Item>> {
    let line = entry.line;
    let cells = || collect(numbers.iter().map(|&number| Cell::Number(number)));
    match numbers[..] {
        [first] => {
            // A matrix without separators may start with a row such as 1000.
            let digits = first.to_string();
            let is_row =
                |next: &Item| matches!(next, Item::Numbers(next) if is_matrix_row(next) && next.len() == digits.len());
            if digits.bytes().all(|digit| digit <= b'1') && stream.below()?.is_some_and(is_row) {
                return grid(stream, line, digits.chars().map(Cell::of).collect());
            }
            column::read(stream, line, first)
        }
        [0 | 1, 0 | 1] if stream.size == Some(2) && matches!(stream.below()?, Some(Item::Numbers(_))) => {
            grid(stream, line, cells()?)
        }
        [a, b] => of_two(stream, entry, a, b).map(Some),
        _ if is_matrix_row(&numbers) => grid(stream, line, cells()?),
        // If there is only a rule below them, as MiniZinc draws, the numbers were a list after all.
        _ if are_labels(&numbers) && is_over_grid(stream)? => match rows::read(stream)? {
            None => Ok(Some(Item::Columns(numbers))),
            Some(Item::Grid(grid)) if grid.n as usize == numbers.len() => Ok(Some(Item::Grid(grid))),
            Some(_) => fault(line, format!("these {} numbers stand over a grid of another width", numbers.len())),
        },
        _ => {
            let is_short = || numbers.iter().any(|&column| column as usize > numbers.len() && column != GAP);
            let goes_on =
                |next: &Item| matches!(next, Item::Numbers(more) if more.iter().all(|it| !numbers.contains(it)));
            if numbers.len() < 200 && is_short() && stream.below()?.is_some_and(goes_on) {
                return fault(
                    line,
                    "this list of columns may go on in the next line: put it on one line, or between [ and ]",
                );
            }
            if !stream.options.is_board
                && stream.size.is_none()
                && stream.options.model_size != Some(numbers.len() as u32)
            {
                readings::check_list(line, &numbers)?;
            }
            Ok(Some(Item::Columns(numbers)))
        }
    }
}

fn is_over_grid<R: Read>(stream: &mut Stream<R>) -> Result<bool> {
    Ok(match stream.below()? {
        Some(Item::Numbers(numbers)) => is_matrix_row(numbers),
        item => matches!(item, Some(Item::Row(_) | Item::Grid(_))),
    })
}

fn grid<R: Read>(stream: &mut Stream<R>, line: u64, first: Vec<Cell>) -> Result<Option<Item>> {
    stream.put_back(Entry::new(line, Item::Row(first)))?;
    rows::read(stream)
}

/// Two numbers are a square, a width and a height, or the columns of a board of two rows.
fn of_two<R: Read>(stream: &mut Stream<R>, entry: &Entry, a: u32, b: u32) -> Result<Item> {
    let is_alone =
        stream.size.is_none_or(|n| n == 2) && entry.role.is_none_or(|role| role == Role::Queen) && !stream.was_cut;
    let may_be_size = stream.size.is_none() || !stream.options.is_board;
    let next = match stream.peek()?.map(|next| (&next.item, next.pause)) {
        Some((Item::Numbers(next), _)) => next.len(),
        Some((Item::Row(next), Pause::None | Pause::Blank)) => next.len(),
        Some((Item::Grid(grid), _)) => grid.n as usize,
        // A pair is no square among chess squares.
        Some((Item::Squares(next), _))
            if a == b && a > 2 && may_be_size && matches!(next[..], [(_, RawSquare::Chess { .. }), ..]) =>
        {
            return Ok(Item::Size(a));
        }
        Some((Item::Squares(_), _)) => 2,
        _ => 0,
    };
    if a == b && a > 2 && a != GAP && next >= a as usize && !stream.has_started {
        Ok(Item::Size(a))
    } else if next != 2 && is_alone && (a.max(b) <= 2 || a.max(b) == GAP) {
        Ok(Item::Columns(vec![a, b]))
    } else {
        set::read(stream, entry, vec![(entry.line, RawSquare::Pair(a, b))])
    }
}
