//! The fast loop that reads long lists of plain numbers.

use super::entry::GAP;
use crate::error::Result;
use crate::runtime::memory::push;

/// How the numbers of a list are laid out in the text.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Along one line.
    Line,
    /// Between brackets, over any number of lines.
    List,
    /// Each alone on its line.
    Column,
}

impl Layout {
    /// The bytes that may follow a number.
    pub fn separators(self) -> [u8; 4] {
        match self {
            Layout::Line => *b" ,;\t",
            Layout::List => *b" ,\n\n",
            Layout::Column => *b"\n\n\n\n",
        }
    }
}

/// Appends the plain numbers at the start of `text`, and returns the bytes that they and their separators take.
///
/// It takes -1 as a gap. It stops before whatever needs thought: a point, a word, an empty cell, a number cut short.
pub fn scan(text: &[u8], layout: Layout, numbers: &mut Vec<u32>) -> Result<usize> {
    let separators = layout.separators();
    let mut done = 0;
    while let Some((number, end)) = plain_number(text, done, layout) {
        done = match (layout, text.get(end)) {
            (_, Some(byte)) if separators.contains(byte) => end + 1,
            (Layout::Line, Some(b'\n')) | (Layout::List, Some(b']' | b')')) => end,
            _ => break,
        };
        push(numbers, number)?;
    }
    Ok(done)
}

/// The number that comes after any spaces from `at`, and the place where it ends.
#[inline(always)]
pub fn plain_number(text: &[u8], mut at: usize, layout: Layout) -> Option<(u32, usize)> {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    while byte(at) == b' ' || byte(at) == b'\n' && layout == Layout::List {
        at += 1;
    }
    let first = at;
    let mut number = 0u64;
    // Up to eight digits are converted at once, in the bytes of one word (SIMD within a register).
    if let Some(bytes) = text[at..].first_chunk() {
        let word = u64::from_le_bytes(*bytes) ^ 0x3030_3030_3030_3030;
        let others = (word | word.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
        let digits = others.trailing_zeros() / 8;
        let pairs = word.unbounded_shl(64 - 8 * digits).wrapping_mul(1 + (10 << 8)) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = pairs.wrapping_mul(1 + (100 << 16)) >> 16 & 0x0000_ffff_0000_ffff;
        number = fours.wrapping_mul(1 + (10_000 << 32)) >> 32;
        at += digits as usize;
    }
    while byte(at).is_ascii_digit() {
        number = number.wrapping_mul(10).wrapping_add(u64::from(byte(at) - b'0'));
        at += 1;
    }
    match at - first {
        0 => text[at..].starts_with(b"-1").then_some((GAP, at + 2)),
        1..=10 if number < u64::from(GAP) => Some((number as u32, at)),
        _ => None,
    }
}
