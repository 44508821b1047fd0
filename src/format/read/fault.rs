//! How reading fails: at a line, at a limit, or for want of memory. It never aborts.

use std::hint::black_box;

use crate::error::{Error, Result};
use crate::runtime::memory::reserve;

/// The bytes of a token, and of a line that is neither a list of numbers nor between brackets.
pub const LONGEST_TEXT: usize = 4 << 20;
/// The squares in a row of a grid. A grid of this width is 4 GB of text.
pub const WIDEST_ROW: usize = 1 << 16;
/// Covers the short-lived strings made of one line, which cannot report a failure themselves.
const HEADROOM: usize = 40 << 20;

pub fn fault<T>(line: u64, message: impl Into<String>) -> Result<T> {
    Err(Error::Parse { line, message: message.into() })
}

/// `text` in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(40).collect();
    format!("`{shown}{}`", if chars.next().is_some() { "..." } else { "" })
}

/// Checks that `bytes` can be had, ahead of allocations that would abort if they could not.
pub fn require_room(bytes: usize) -> Result<()> {
    reserve(black_box(&mut Vec::<u8>::new()), bytes.saturating_add(HEADROOM))
}

/// As [`require_room`], for `count` things of `size` bytes. A few are covered by the headroom.
pub fn require_room_for(count: usize, size: usize) -> Result<()> {
    if count > 4096 { require_room(count.saturating_mul(size)) } else { Ok(()) }
}
