//! The reader's limits, and its errors for bad text and for a lack of memory. Reading never aborts.

use crate::error::{Error, Result};
use crate::runtime::memory;

/// The bytes of a token, and of a line that is neither a list of numbers nor between brackets.
pub const LONGEST_TEXT: usize = 4 << 20;
/// The squares in a row of a grid. A grid of this width is 4 GB of text.
pub const WIDEST_ROW: usize = 1 << 16;
/// The bytes to keep free for the short-lived strings made of one line, whose allocation would abort if it failed.
pub const SCRATCH_BYTES: u64 = 40 << 20;

pub fn fault<T>(line: u64, message: impl Into<String>) -> Result<T> {
    Err(Error::Parse { line, message: message.into() })
}

/// `text` in quotes for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let mut chars = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let shown: String = chars.by_ref().take(40).collect();
    format!("`{shown}{}`", if chars.next().is_some() { "..." } else { "" })
}

/// Probes the memory for `count` items of `size` bytes. A few items fit in [`SCRATCH_BYTES`], and need no probe.
pub fn probe_items(count: usize, size: u64) -> Result<()> {
    if count > 4096 { memory::probe(count as u64 * size + SCRATCH_BYTES) } else { Ok(()) }
}
