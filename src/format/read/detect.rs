//! The first line of data picks the format. The tests look at how a line is written, and never at what it would mean.

use super::columns::{self, Ruler};
use super::options::{InputFormat, Options};
use super::row::{self, Likeness};
use super::title::is_title;
use super::words::{bare, delimiter, number, pattern, side};
use super::{fen, sat, squares, table, value};

/// What a line is, after any name in front of it.
#[derive(Clone, Copy)]
pub enum LineContent {
    Data(InputFormat),
    /// One number, which is a size unless more of them follow.
    Lone(u32),
    /// The header of a table that has a list of columns on each line.
    Header(Ruler),
    Title,
    Unknown,
}

/// The number or the gap of a line that has only one. `1000` is none above a line such as `0010`: both are rows.
pub fn lone(options: &Options, text: &str, next: Option<&str>) -> Option<u32> {
    // Most lines are rows, pairs or lists, which this finds out at once.
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
    if text.starts_with('.')
        || rest.len() < text.len() && matches!(rest.as_bytes(), [b' ' | b',', b'0'..=b'9' | b'-', ..])
    {
        return None;
    }
    let own = bare(text);
    let is_bits = |text: &str| {
        text.len() == own.len()
            && own.len() > 1
            && text.chars().all(|c| c.is_ascii_digit() && options.mark(c).is_some())
    };
    let is_like_it = |next: &str| is_bits(next) && (own.len() > 3 || next.starts_with('0'));
    let is_row = is_bits(own) && (own.starts_with('0') || next.map(bare).is_some_and(is_like_it));
    let has_empty_cells = text.starts_with([',', ';']) || text.ends_with(",,") && own == "0";
    number(side(own)).filter(|_| !is_row && !has_empty_cells)
}

/// `next` is the next line that holds anything, and is empty where that is out of sight. It tells only what this line
/// cannot: whether `0 1 0 0` has other rows below it, and whether `0 1 2 3` labels a grid.
pub fn kind(options: &Options, text: &str, next: Option<&str>) -> LineContent {
    if let Some(number) = lone(options, text, next) {
        return LineContent::Lone(number);
    }
    if options.format != InputFormat::Auto {
        return LineContent::Data(options.format);
    }
    let likeness = row::likeness(options, text);
    let is_row = likeness == Likeness::Row || likeness == Likeness::Bits && next.is_some();
    let start = bare(text);
    LineContent::Data(match Ruler::of(text) {
        Some(_) if next.is_some_and(|next| row::likeness(options, next) != Likeness::None) => InputFormat::Grid,
        Some(Ruler { is_numbers: true, .. }) if delimiter(text).is_none() && !text.starts_with("  ") => {
            InputFormat::Columns
        }
        // pandas prints its index without a head.
        Some(ruler)
            if next.is_some_and(|next| next.starts_with("0 ") && next.split_whitespace().count() > ruler.width) =>
        {
            return LineContent::Header(Ruler { has_index: true, is_numbers: false, ..ruler });
        }
        Some(ruler) if next.is_some_and(|next| next.is_empty() || columns::is_list(next)) => {
            return LineContent::Header(ruler);
        }
        _ if fen::position(text).is_some() => InputFormat::Fen,
        _ if sat::is_first_line(text) => InputFormat::Sat,
        _ if pattern!(r"^\{? ?[A-Za-z_]+\(\d+(, ?\d+|\.\.\d+)?\)").is_match(start) => InputFormat::Facts,
        // `extract` writes pairs among its lists of columns, where a placement is no such list.
        _ if !options.is_board && pattern!(r"^(\(\d+,\d+\) ){3}").is_match(text) => InputFormat::Columns,
        _ if table::is_header(text, !options.is_board) || squares::starts_with_squares(text) => InputFormat::Squares,
        _ if is_row => InputFormat::Grid,
        _ if value::starts_with_bracket(start) => InputFormat::Json,
        _ if columns::is_list(text) => InputFormat::Columns,
        _ => return if is_title(text) { LineContent::Title } else { LineContent::Unknown },
    })
}
