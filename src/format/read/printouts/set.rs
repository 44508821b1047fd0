//! Joins squares that follow each other into one set.
//!
//! In a solution, the set ends with the first line or paragraph after which it has enough squares to fill a board. In a
//! board, each paragraph and each line of several squares is a set of its own, so that a second board can be noticed.

use std::collections::HashSet;
use std::io::Read;

use super::stream::{INTERRUPTED, Stream};
use crate::error::{Error, Result};
use crate::format::read::fault::fault;
use crate::format::read::item::{Entry, Item, Pause, RawSquare, RawSquares};
use crate::format::read::names::Role;
use crate::runtime::memory::reserve;

/// Reads the set that starts with `squares`, from the entry `first`.
pub fn read<R: Read>(stream: &mut Stream<R>, first: &Entry, mut squares: RawSquares) -> Result<Item> {
    let role = first.role.unwrap_or(Role::Queen);
    let is_board = stream.options.is_board;
    let is_chess = matches!(squares[..], [(_, RawSquare::Chess { .. }), ..]);
    let mut rows = HashSet::new();
    let mut largest = 0;
    let mut from_zero = false;
    let mut seen = 0;
    let mut known = 0;
    let (is_cut, is_whole) = loop {
        for (_, raw) in &squares[seen..] {
            let (row, column) = raw.numbers();
            largest = largest.max(row).max(column);
            from_zero |= row == 0;
        }
        let added = squares.len() - std::mem::replace(&mut seen, squares.len());
        let is_whole = seen > 3
            && seen >= largest as usize
            && (!from_zero || seen > largest as usize || added > 1 || matches!(squares[0].1, RawSquare::Indexed(..)));
        let Some(next) = stream
            .peek()?
            .filter(|next| next.role.unwrap_or(Role::Queen) == role && (next.base == first.base || !next.opens))
        else {
            break (false, is_whole);
        };
        let (row, count, is_indexed) = match &next.item {
            Item::Numbers(pair) if pair.len() == 2 && (is_board || !is_chess) => (pair[0], 1, false),
            Item::Squares(more) if !more.is_empty() => {
                (more[0].1.numbers().0, more.len(), matches!(more[0].1, RawSquare::Indexed(..)))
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
            rows.extend(squares[std::mem::replace(&mut known, seen)..].iter().map(|(_, raw)| raw.numbers().0));
            // One wrong square at the end must not pass for the start of another solution.
            if rows.contains(&row)
                && (added > 1
                    || next.pause == Pause::Blank
                    || rows.len() == seen && row == squares[0].1.numbers().0
                    || is_indexed)
            {
                break (false, is_whole);
            }
        }
        let Some(next) = stream.next()? else { break (false, is_whole) };
        let more = match next.item {
            Item::Numbers(numbers) => vec![(next.line, RawSquare::Pair(numbers[0], numbers[1]))],
            Item::Squares(more) => more,
            _ => Vec::new(),
        };
        reserve(&mut squares, more.len())?;
        squares.extend(more);
    };
    if (std::mem::replace(&mut stream.was_cut, is_cut) | is_cut)
        && !is_whole
        && seen > 0
        && !is_board
        && role == Role::Queen
    {
        return fault(first.line, INTERRUPTED);
    }
    if !is_board && stream.size.is_none() {
        super::readings::check_squares(&squares)?;
    }
    Ok(Item::Squares(squares))
}
