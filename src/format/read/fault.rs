//! The reader's limits, and its errors for bad text.

use crate::error::{Error, ErrorKind, Result};

/// The bytes of a token, and of a line that is neither a list of numbers nor between brackets.
pub const LONGEST_TEXT: usize = 4 << 20;
/// The squares in a row of a grid. A grid of this width is 4 GB of text.
pub const WIDEST_ROW: usize = 1 << 16;
/// The bytes of one board among many, and of a line that `extract` searches.
pub const LONGEST_PIECE: usize = 1 << 30;

pub fn fault<T>(line: u64, message: impl Into<String>) -> Result<T> {
    Err(Error::new(ErrorKind::Parse, message).at_line(line))
}

/// `text` in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(40).collect();
    format!("`{shown}{}`", if chars.next().is_some() { "..." } else { "" })
}

/// The error for a name, a key or the head of a column that is not in the closed list.
pub fn unknown_name<T>(line: u64, name: &str) -> Result<T> {
    let known = "`n`, `base`, `columns`, `board`, `queens`, `given` or `blocked`, or `note` for a remark";
    fault(line, format!("{} is not a known name, and could hold a constraint: use {known}", quoted(name)))
}
