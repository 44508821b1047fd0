//! Reads lines that have one number each. They are a size, a count, a list of columns, or solutions that are written
//! with one digit for each row.

use std::io::Read;

use super::stream::{INTERRUPTED, Stream};
use crate::error::Result;
use crate::format::read::fault::{fault, probe_items};
use crate::format::read::item::{Entry, GAP, Item, Pause};
use crate::format::read::numbers::{digits, is_permutation};
use crate::runtime::memory::push;

fn lone(item: &Item) -> Option<u32> {
    match item {
        Item::Numbers(numbers) if numbers.len() == 1 => Some(numbers[0]),
        Item::Gap(_) => Some(GAP),
        _ => None,
    }
}

/// Reads the column that starts with `first`.
pub fn read<R: Read>(stream: &mut Stream<R>, line: u64, first: u32) -> Result<Option<Item>> {
    let mut columns = vec![first];
    let mut seen = 0;
    let mut largest = 0;
    let mut from_zero = false;
    let may_be_digits = digits(&first.to_string()).is_some();
    // The lines of solutions in digits, which the fast loop would not keep.
    let mut lines = vec![line];
    let is_cut = loop {
        if !may_be_digits || columns.len() >= first.min(1 << 20) as usize {
            stream.column(&mut columns)?;
        }
        largest = columns[seen..].iter().copied().fold(largest, u32::max);
        from_zero |= columns[seen..].contains(&0);
        seen = columns.len();
        let Some((pause, at, next)) =
            stream.peek()?.and_then(|entry| Some((entry.pause, entry.line, lone(&entry.item)?)))
        else {
            break false;
        };
        // A blank line starts another solution only where this one has no room for the next number.
        let is_full = seen > 3 && seen as u64 == u64::from(largest) + u64::from(from_zero) && next <= largest;
        if pause == Pause::Words && seen > 3 && next as usize + usize::from(from_zero) == seen + 1 {
            return fault(line, INTERRUPTED);
        }
        if pause == Pause::Words || pause == Pause::Blank && is_full {
            break pause == Pause::Words;
        }
        stream.next()?;
        push(&mut columns, next)?;
        if may_be_digits && lines.len() < 1 << 20 {
            push(&mut lines, at)?;
        }
    };
    if may_be_digits && seen < first as usize && seen == lines.len() && are_digits(stream, line, &columns)? {
        probe_items(seen, 64)?;
        for (line, number) in lines.into_iter().zip(columns).rev() {
            let text = number.to_string();
            let numbers =
                if text.len() > 3 { text.bytes().map(|digit| u32::from(digit - b'0')).collect() } else { vec![number] };
            stream.put_back(Entry { pause: Pause::Words, ..Entry::new(line, Item::Numbers(numbers)) })?;
        }
        return Ok(None);
    }
    let is_whole = seen > 3 && u64::from(largest) + u64::from(from_zero) <= seen as u64;
    if (std::mem::replace(&mut stream.was_cut, is_cut) || is_cut) && seen > 1 && !is_whole {
        return fault(line, INTERRUPTED);
    }
    if seen == 1 {
        return Ok(Some(Item::Lone(first)));
    }
    if first as usize == seen - 1 && seen > 4 && largest == first && stream.size.is_none_or(|n| n == first) {
        // N above N columns from 0 is also a list of N + 1. The verdicts differ only if its first queen attacks.
        let attacks = || (1..).zip(&columns[1..]).any(|(row, column)| column.abs_diff(first) == row);
        if stream.size.is_some() || !from_zero && columns[1..].contains(&first) {
            columns.remove(0);
            stream.put_back(Entry::new(line + 1, Item::Numbers(columns)))?;
            return Ok(Some(Item::Size(first)));
        } else if attacks() {
            let hint = format!("write `n = {first}` for the size, or put the columns on one line");
            return fault(line, format!("{first} could be the size or the first column: {hint}"));
        }
    }
    Ok(Some(Item::Columns(columns)))
}

/// Whether these numbers, too few to be a list of columns, are solutions in digits. One alone may be a size.
fn are_digits<R: Read>(stream: &mut Stream<R>, line: u64, numbers: &[u32]) -> Result<bool> {
    let (&[number], Some(columns)) = (numbers, digits(&numbers[0].to_string())) else { return Ok(true) };
    let n = columns.len() as u32;
    if let Some(size) = stream.size {
        return Ok(size == n);
    }
    let is_size = match stream.peek()?.map(|entry| &entry.item) {
        Some(Item::Numbers(next)) => next.len() == 2 || next.len() >= number as usize,
        item => matches!(item, Some(Item::Squares(_) | Item::Row(_) | Item::Size(_) | Item::Axis(..))),
    };
    if stream.options.is_board && !is_size && n > 5 && is_permutation(&columns) {
        return fault(
            line,
            format!("{number} could be the size or a digit for each row: write `n = {number}`, or give N"),
        );
    }
    Ok(!is_size && !stream.options.is_board)
}
