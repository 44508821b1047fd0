//! Squares that follow each other, joined into one set.
//!
//! A solution ends where a line or a paragraph leaves enough squares to fill a board. On a board every line of
//! several squares and every paragraph is a set of its own, so that two boards can still be told apart.

use std::collections::HashSet;
use std::io::Read;

use super::whole::{INTERRUPTED, Squares};
use crate::error::{Error, Result};
use crate::format::read::fault::fault;
use crate::format::read::item::{Entry, Item, Pause, Spot, Spots};
use crate::format::read::names::Role;
use crate::format::read::stream::Stream;
use crate::runtime::memory::reserve;

/// The square that two numbers on a line name.
pub fn pair<R>(stream: &Stream<R>, line: u64, a: u32, b: u32) -> Spots {
    vec![(line, if stream.headings.is_column_first() { Spot::Pair(b, a) } else { Spot::Pair(a, b) })]
}

/// Reads the set that starts with `spots`, from the entry `first`. `was_cut` says whether words have just ended
/// another.
pub fn read<R: Read>(stream: &mut Stream<R>, first: &Entry, mut spots: Spots, was_cut: &mut bool) -> Result<Squares> {
    let (role, is_board) = (first.role.unwrap_or(Role::Queen), stream.options.is_board);
    let (mut rows, mut largest, mut from_zero, mut seen, mut known) = (HashSet::new(), 0, false, 0, 0);
    let (is_cut, is_whole) = loop {
        for (_, spot) in &spots[seen..] {
            let (row, column) = spot.numbers();
            largest = largest.max(row).max(column);
            from_zero |= row == 0;
        }
        let added = spots.len() - std::mem::replace(&mut seen, spots.len());
        let is_whole = seen > 3
            && seen >= largest as usize
            && (!from_zero || seen > largest as usize || added > 1 || matches!(spots[0].1, Spot::Indexed(..)));
        let column_first = usize::from(stream.headings.is_column_first());
        let Some(next) =
            stream.peek()?.filter(|next| next.role.unwrap_or(Role::Queen) == role && next.base == first.base)
        else {
            break (false, is_whole);
        };
        let (row, count, is_indexed) = match &next.item {
            Item::Numbers(pair) if pair.len() == 2 => (pair[column_first], 1, false),
            Item::Squares(more) if !more.is_empty() => {
                (more[0].1.numbers().0, more.len(), matches!(more[0].1, Spot::Indexed(..)))
            }
            _ => break (false, is_whole),
        };
        if next.pause == Pause::Words
            || next.opens && (count > 1 || is_board)
            || next.doubt.is_some() && first.doubt.is_none()
        {
            break (true, is_whole);
        }
        if is_board && (next.pause == Pause::Blank || added > 1 || count > 1) {
            break (false, is_whole);
        }
        if !is_board && is_whole && (added > 1 || next.pause == Pause::Blank || is_indexed || row <= 1) {
            rows.try_reserve(seen - known).map_err(|_| Error::Memory { needed: 8 * seen as u64, available: None })?;
            rows.extend(spots[std::mem::replace(&mut known, seen)..].iter().map(|(_, spot)| spot.numbers().0));
            // One wrong square at the end must not pass for the start of another solution.
            if rows.contains(&row)
                && (added > 1
                    || next.pause == Pause::Blank
                    || rows.len() == seen && row == spots[0].1.numbers().0
                    || is_indexed)
            {
                break (false, is_whole);
            }
        }
        let Some(next) = stream.next()? else { break (false, is_whole) };
        let more = match next.item {
            Item::Numbers(numbers) => pair(stream, next.line, numbers[0], numbers[1]),
            Item::Squares(more) => more,
            _ => Vec::new(),
        };
        reserve(&mut spots, more.len())?;
        spots.extend(more);
    };
    if (std::mem::replace(was_cut, is_cut) | is_cut) && !is_whole && seen > 0 && !is_board && role == Role::Queen {
        return fault(first.line, INTERRUPTED);
    }
    Ok(Squares { role, base: first.base, opens: first.opens, spots })
}
