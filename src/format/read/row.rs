//! One row of a grid, as its cells: `.Q..`, `. Q . .`, `0,1,0,0`, `,Q,,`, `| | Q |` or `[ ][Q]`, with any label.
//!
//! A cell is its one character. An empty one is a space, a number above 9 is `9`, and any other text is [`OTHER`].

use super::entry::GAP;
use super::options::{Mark, Options};
use super::words::{cells, delimiter, number};
use crate::error::Result;
use crate::runtime::memory::{collect, push};

pub const OTHER: char = char::REPLACEMENT_CHARACTER;

pub fn cell_of_number(number: u32) -> char {
    char::from_digit(number.min(9), 10).filter(|_| number != GAP).unwrap_or(OTHER)
}

pub fn cell(text: &str) -> char {
    match text.parse() {
        Ok(mark) => mark,
        _ if text.is_empty() => ' ',
        _ if text.eq_ignore_ascii_case("true") => '1',
        _ if text.eq_ignore_ascii_case("false") => '0',
        // `1.` and `01` may be two marks.
        _ if text.ends_with('.') || matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) => OTHER,
        _ => number(text.trim_end_matches(':')).map_or(OTHER, cell_of_number),
    }
}

pub fn parse(options: &Options, text: &str) -> Result<Vec<char>> {
    // This is the same as the rest, but much quicker, for a row of single marks with one space or none between them.
    let is_plain = |byte: &u8| matches!(byte, b'.' | b'Q' | b'G' | b'#' | b'0' | b'1');
    let step = 1 + usize::from(text.as_bytes().get(1) == Some(&b' '));
    if text.as_bytes().chunks(step).all(|cell| is_plain(&cell[0]) && cell.get(1).is_none_or(|&space| space == b' ')) {
        return Ok(text.bytes().step_by(step).map(char::from).collect());
    }
    let is_dropped = |c: char| matches!(c, '"' | '\'' | '[' | ']' | '(' | ')' | '\u{fe0f}');
    let is_bar = |c: char| matches!(c, '│' | '┃' | '║');
    if text.contains(|c| is_dropped(c) || is_bar(c)) {
        let boxed = Some(text.replace("] [", "][")).filter(|text| text.contains("]["));
        let text = boxed.map_or(text.into(), |text| text.replace("][", "|").replace(['[', ']'], "|"));
        return parse(options, &text.replace(is_bar, "|").replace(is_dropped, ""));
    }
    let Some(delimiter) = delimiter(text).or(text.matches('|').nth(2).map(|_| '|')) else {
        let mut row = Vec::with_capacity(text.len().min(1024));
        let is_packed = cells(text, None).nth(1).is_none();
        for word in cells(text, None) {
            match cell(word) {
                cell if cell != OTHER && !is_packed => push(&mut row, cell)?,
                _ => word.chars().try_for_each(|mark| push(&mut row, mark))?,
            }
        }
        return Ok(row);
    };
    let inside = text.trim().strip_prefix('|').unwrap_or(text.trim());
    let inside = if delimiter == '|' { inside.strip_suffix('|').unwrap_or(inside) } else { text };
    let mut row = collect(cells(inside, Some(delimiter)).map(cell))?;
    // Where open squares have a mark, an empty cell is a spreadsheet's margin, or else a fault. A label 0 is no mark.
    if delimiter != '|' && row.iter().skip(1).any(|&cell| cell != ' ' && options.mark(cell) == Some(Mark::Open)) {
        while row.pop_if(|cell| *cell == ' ').is_some() {}
        row.drain(..row.iter().take_while(|&&cell| cell == ' ').count());
        row.iter_mut().filter(|cell| **cell == ' ').for_each(|cell| *cell = OTHER);
    }
    Ok(row)
}

/// What the cells of a line show about its format.
#[derive(PartialEq)]
pub enum Likeness {
    Row,
    /// It has only 0, 1 and empty cells, as a row of a matrix has, but also a list of columns.
    Bits,
    None,
}

pub fn likeness(options: &Options, text: &str) -> Likeness {
    let row = parse(options, text).unwrap_or_default();
    // A symbol without a known meaning is a mark too, so that its row gets the error that asks for its meaning.
    let is_symbol = |c: char| !c.is_alphanumeric() && !"{}:=".contains(c) && c != OTHER;
    let is_mark = |&c: &char| options.mark(c).is_some() || is_symbol(c) || "xXoO".contains(c);
    let is_label = |cell: Option<&char>| usize::from(row.len() > 3 && cell.is_some_and(|c| !is_mark(c) && *c != OTHER));
    let squares = &row[is_label(row.first())..row.len() - is_label(row.last())];
    let is_nested =
        text.trim_start().starts_with(['[', '(']) && text.trim_start()[1..].trim_start().starts_with(['[', '(']);
    match !row.is_empty() && squares.iter().all(is_mark) && !is_nested && !text.contains("-1") {
        true if row.iter().all(|c| "01 ".contains(*c)) && (row.contains(&'1') || !row.contains(&' ')) => Likeness::Bits,
        // `3 _ _ _`, `_ 1 _ _` and `3 0 0 0` are lists with gaps.
        true if !squares.iter().all(|c| "01 _".contains(*c)) || text.contains("__") => Likeness::Row,
        _ => Likeness::None,
    }
}
