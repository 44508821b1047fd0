//! The fast loop that reads long lists of plain numbers.

use super::item::GAP;
use crate::error::Result;
use crate::runtime::memory::reserve;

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

/// Appends the plain numbers at the start of `text`, and returns the bytes that they and their separators take.
///
/// It stops before whatever needs thought: a sign, a point, a leading zero, an empty cell, a number cut short.
pub fn scan(text: &[u8], layout: Layout, numbers: &mut Vec<u32>) -> Result<usize> {
    let byte = |at: usize| text.get(at).copied().unwrap_or(0);
    let is_space = |byte: u8| byte == b' ' || byte == b'\n' && layout == Layout::List;
    let mut done = 0;
    loop {
        let mut at = done;
        while is_space(byte(at)) {
            at += 1;
        }
        let first = at;
        let mut number = 0u64;
        while byte(at).is_ascii_digit() {
            number = number.wrapping_mul(10).wrapping_add(u64::from(byte(at) - b'0'));
            at += 1;
        }
        let digits = at - first;
        if digits == 0 || digits > 10 || number >= u64::from(GAP) || digits > 1 && byte(first) == b'0' {
            return Ok(done);
        }
        done = match (layout, byte(at)) {
            (Layout::Line, b' ' | b',' | b';' | b'\t')
            | (Layout::List, b' ' | b',' | b'\n')
            | (Layout::Column, b'\n') => at + 1,
            (Layout::Line, b'\n') | (Layout::List, b']' | b')') => at,
            _ => return Ok(done),
        };
        if numbers.len() == numbers.capacity() {
            reserve(numbers, 16)?;
        }
        numbers.push(number as u32);
    }
}
