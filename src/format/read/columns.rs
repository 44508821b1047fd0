//! The format `columns`: for each row, the column of its queen, as in `1 3 0 2`. A row without one has `-1` or `_`.

use std::io::Read;

use super::fault::{fault, quoted};
use super::item::{Entry, GAP, Item};
use super::options::{InputFormat, Options};
use super::scan::{Layout, scan};
use super::source::{Source, WINDOW};
use super::token::number;
use crate::error::Result;
use crate::runtime::memory::push;

/// Reads the next line if it is a list, and tells whether it was. Unless the format is named, the list has only plain
/// numbers and `-1`, which may yet turn out to be a square, a size or a row of a matrix.
pub fn read_line<R: Read>(options: &Options, source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<bool> {
    let at = source.line;
    if options.format == InputFormat::Columns {
        let mut columns = Vec::new();
        // A list is one line, or has one entry on each line.
        while source.head()?.0.trim_ascii_start().first().is_some_and(|byte| b"0123456789-_.?\"".contains(byte)) {
            let list = read_list(source)?;
            let is_whole = list.len() > 1;
            if is_whole && !columns.is_empty() {
                return fault(at, "this list has one column on some lines, and several on another");
            }
            if columns.is_empty() {
                columns = list
            } else {
                push(&mut columns, list[0])?
            }
            if is_whole {
                break;
            }
            source.read_numbers(Layout::Column, &mut columns)?;
        }
        return if columns.is_empty() {
            Ok(false)
        } else {
            push(out, Entry::new(at, Item::Columns(columns))).map(|()| true)
        };
    }
    let window = source.window()?;
    let mut numbers = Vec::new();
    let mut count = scan(window, Layout::Line, &mut numbers)?;
    let mut has_gaps = false;
    while let [b'-', b'1', after @ (b' ' | b',' | b'\n'), ..] = window[count..] {
        has_gaps = true;
        push(&mut numbers, GAP)?;
        count += 2 + usize::from(after != b'\n');
        count += scan(&window[count..], Layout::Line, &mut numbers)?;
    }
    // A separator after the last entry may stand for another gap.
    let is_unclear = has_gaps && (numbers.len() < 3 || !window[count - 1].is_ascii_digit());
    if window.get(count) != Some(&b'\n') || is_unclear || numbers.len() > 3 && lists_pairs(&window[..count]) {
        return Ok(false);
    }
    source.skip_line(count);
    push(out, Entry::new(at, if numbers.is_empty() { Item::Blank } else { Item::Numbers(numbers) })).map(|()| true)
}

/// Reads the rest of a line of numbers and gaps. Its text is not kept, so it may have any length.
pub fn read_list<R: Read>(source: &mut Source<R>) -> Result<Vec<u32>> {
    let at = source.line;
    let mut numbers = Vec::new();
    loop {
        source.read_numbers(Layout::Line, &mut numbers)?;
        source.until(|byte| !b" \t|\"".contains(&byte))?;
        let token = source.until(|byte| b"\n \t,;|".contains(&byte))?;
        let is_last = source.peek()?.is_none_or(|byte| byte == b'\n');
        match (number(token.trim_end_matches('"')), token.as_str()) {
            (Some(number), _) => push(&mut numbers, number)?,
            (_, "") if is_last && !numbers.is_empty() => {}
            (_, "_" | "." | "-" | "?") => push(&mut numbers, GAP)?,
            _ => return fault(at, format!("entry {} is not a number: {}", numbers.len() + 1, quoted(&token))),
        }
        if is_last {
            return source.rest_of_line().map(|_| numbers);
        }
        source.skip(1);
    }
}

/// Whether the line is written like `0,4 1,2`: pairs, and not one list. Its end may be cut off.
pub fn lists_pairs(head: &[u8]) -> bool {
    let mut parts = head.split(|byte| b" ;".contains(byte)).filter(|part| !part.is_empty());
    let is_pair = |part: &[u8]| part.iter().filter(|&&byte| byte == b',').count() == 1 && !part.ends_with(b",");
    let is_divided = memchr::memchr(b',', head).is_some() && memchr::memchr2(b' ', b';', head).is_some();
    is_divided && parts.clone().nth(1).is_some() && parts.by_ref().take(WINDOW / 32).all(is_pair)
}
