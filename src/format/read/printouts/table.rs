//! Turns tables into plain numbers or squares, or refuses them. It handles rows that start with an index or a running
//! number, R's vectors over several lines, and an array of rows beside an array of columns.

use std::io::Read;

use super::stream::Stream;
use crate::error::Result;
use crate::format::read::fault::fault;
use crate::format::read::item::{Cell, Entry, Item, Pause, RawSquare};
use crate::format::read::names::{Axis, Role};
use crate::format::read::numbers::{are_labels, digits, is_digit_list, is_matrix_row, is_permutation};
use crate::runtime::memory::{collect, reserve};

/// The entry without what belongs to its table, or `None` if nothing is left of it.
pub fn plain<R: Read>(stream: &mut Stream<R>, mut entry: Entry) -> Result<Option<Entry>> {
    entry.item = match entry.take() {
        Item::Ruler { width, is_comment } => {
            let is_used = under_ruler(stream, width)? || is_comment;
            let hint = "put a colon after the name, or the data on a line of its own";
            return if is_used {
                Ok(None)
            } else {
                fault(entry.line, format!("no table follows what looks like data or its header: {hint}"))
            };
        }
        Item::Row(cells)
            if is_index_header(&cells) && stream.below()?.is_some_and(|row| is_indexed_row(row, cells.len())) =>
        {
            return number_rows(stream, cells.len()).map(|()| None);
        }
        Item::Printed(_, numbers)
            if numbers.is_empty() && matches!(stream.below()?, Some(Item::Printed(..) | Item::Numbers(_))) =>
        {
            return Ok(None);
        }
        Item::Printed(index, numbers) if numbers.is_empty() => Item::Numbers(vec![index]),
        Item::Printed(1, numbers) => Item::Numbers(continued(stream, numbers)?),
        Item::Printed(_, numbers) => Item::Numbers(numbers),
        Item::Axis(axis, numbers) => parallel(stream, &mut entry, axis, numbers)?,
        Item::Numbers(row) if stream.numbered.is_none() && is_numbered(stream, &row)? => {
            entry.item = Item::Numbers(row);
            return renumber(stream, entry).map(Some);
        }
        Item::Numbers(row)
            if row.len() > 3
                && row[0] <= 1
                && are_labels(&row)
                && stream.below()?.is_some_and(|below| is_under(&row, below)) =>
        {
            return number_rows(stream, row.len() + 1).map(|()| None);
        }
        item => item,
    };
    Ok(Some(entry))
}

/// pandas' `,0,1,2,3`.
fn is_index_header(cells: &[Cell]) -> bool {
    matches!(cells, [Cell::Empty, labels @ ..] if !labels.is_empty() && (0..).zip(labels).all(|(at, &label)| label == Cell::Number(at)))
}

fn is_indexed_row(item: &Item, width: usize) -> bool {
    matches!(item, Item::Numbers(row) if row.len() == width && row[0] <= 1 && (width < 4 || !is_matrix_row(row)))
}

fn is_under(labels: &[u32], item: &Item) -> bool {
    matches!(item, Item::Numbers(row) if is_indexed_row(item, labels.len() + 1) && is_permutation(&row[1..]))
}

fn under_ruler<R: Read>(stream: &mut Stream<R>, width: usize) -> Result<bool> {
    match stream.peek()?.map(|entry| &entry.item) {
        Some(Item::Numbers(row)) if row.len() == width + 1 && !is_matrix_row(row) => {
            number_rows(stream, width + 1).map(|()| true)
        }
        Some(Item::Numbers(row)) => Ok(row.len() == width || is_matrix_row(row)),
        item => Ok(matches!(item, Some(Item::Row(_)))),
    }
}

/// Takes the numbers off the rows of this width, from the next on.
fn number_rows<R: Read>(stream: &mut Stream<R>, width: usize) -> Result<()> {
    let next = stream.next()?;
    stream.numbered = Some((width, None));
    next.map_or(Ok(()), |mut next| {
        stream.unnumber(&mut next);
        stream.put_back(next)
    })
}

/// Takes the number off this row, and off those that follow.
fn renumber<R: Read>(stream: &mut Stream<R>, mut entry: Entry) -> Result<Entry> {
    if let Item::Numbers(row) = &mut entry.item {
        number_rows(stream, row.len())?;
        row.remove(0);
    }
    Ok(entry)
}

/// Whether `row` is the first of a table that no ruler announces.
fn is_numbered<R: Read>(stream: &mut Stream<R>, row: &[u32]) -> Result<bool> {
    if row[0] > 1 || row.len() != 2 && !is_permutation(&row[1..]) {
        return Ok(false);
    }
    if let [_, first] = *row {
        let is_next = |next: &Item| matches!(next, Item::Numbers(next) if next.len() == 2 && digits(&next[1].to_string()).is_some());
        return Ok(stream.size.is_none()
            && !stream.options.is_board
            && is_digit_list(first)
            && stream.below()?.is_none_or(is_next));
    }
    let is_list = is_permutation(row);
    let size = stream.size;
    match stream.below()? {
        Some(Item::Numbers(next)) if next.len() == row.len() && next[0] == row[0] + 1 => {
            Ok(!is_list || !is_permutation(next) && is_permutation(&next[1..]))
        }
        _ => Ok(!is_list && size == Some(row.len() as u32 - 1)),
    }
}

fn continued<R: Read>(stream: &mut Stream<R>, mut numbers: Vec<u32>) -> Result<Vec<u32>> {
    while matches!(stream.peek()?, Some(Entry { item: Item::Printed(index, more), pause: Pause::None | Pause::Blank, .. }) if *index as usize == numbers.len() + 1 && !more.is_empty())
    {
        if let Some(Entry { item: Item::Printed(_, more), .. }) = stream.next()? {
            reserve(&mut numbers, more.len())?;
            numbers.extend(more);
        }
    }
    Ok(numbers)
}

/// The squares of an array of rows and one of columns. Either alone is a list of columns.
fn parallel<R: Read>(stream: &mut Stream<R>, entry: &mut Entry, axis: Axis, numbers: Vec<u32>) -> Result<Item> {
    let is_partner = |next: &Entry| {
        next.role.unwrap_or(Role::Queen) == entry.role.unwrap_or(Role::Queen)
            && matches!(next.item, Item::Axis(other, _) if other != axis)
    };
    if stream.peek()?.is_some_and(is_partner)
        && let Some(Entry { item: Item::Axis(_, others), line, .. }) = stream.next()?
    {
        if others.len() != numbers.len() {
            return fault(
                line,
                format!("rows and columns must pair up, but there are {} and {}", numbers.len(), others.len()),
            );
        }
        let (rows, columns) = if axis == Axis::Row { (numbers, others) } else { (others, numbers) };
        return collect(rows.into_iter().zip(columns).map(|(row, column)| (line, RawSquare::Pair(row, column))))
            .map(Item::Squares);
    }
    let is_parted =
        axis == Axis::Row && stream.peek()?.is_some_and(|next| matches!(next.item, Item::Axis(Axis::Column, _)));
    if is_parted
        || entry.role == Some(Role::Blocked)
        || stream.options.is_board && numbers.len() < 3 && stream.size != Some(numbers.len() as u32)
    {
        return fault(entry.line, "squares need both their rows and their columns, one array after the other");
    }
    Ok(Item::Numbers(numbers))
}
