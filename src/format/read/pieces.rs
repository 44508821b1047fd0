//! Cuts a stream into *pieces*. A piece is a line, a value in brackets, or one element of an array of boards.
//!
//! It never reads past the end of a piece, and can resume after a read that would block.

use std::mem;

use super::fault::fault;
use super::source::{SourceText, Text};
use super::{json, value};
use crate::error::Result;

pub struct Piece {
    pub line: u64,
    /// It ends with a line end.
    pub text: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    /// Before the first mark of a line.
    #[default]
    Start,
    Line,
    /// Within the brackets that this byte has opened.
    Value(u8),
    /// After an object, or between the elements of an array.
    Between,
}

#[derive(Default)]
pub struct Pieces {
    /// The piece so far.
    text: Vec<u8>,
    line: u64,
    place: Place,
    is_in_array: bool,
    /// Whether the first element of a list has still to show if that list is one board or many.
    is_undecided: bool,
    depth: usize,
    is_quoted: bool,
    is_escaped: bool,
    /// The byte before, and the last that was no space.
    last: u8,
    last_mark: u8,
}

impl Pieces {
    /// The next piece. Unless it `joins` lines, a bracket at the start of a line means nothing.
    pub fn next(&mut self, source: &mut Text, joins: bool) -> Result<Option<Piece>> {
        loop {
            if self.text.is_empty() {
                self.line = source.line;
            }
            let fresh = source.available()?;
            let Some(&first) = fresh.first() else {
                return match mem::take(&mut self.is_in_array) {
                    true => fault(self.line, "the array of boards has no closing `]`: it may be cut short"),
                    false => Ok((!self.text.is_empty()).then(|| self.take(Place::Start))),
                };
            };
            match (self.place, first) {
                (Place::Between, b' ' | b'\t' | b',' | b';' | b'\n') => source.skip(1),
                (Place::Between, b']') if mem::take(&mut self.is_in_array) => source.skip(1),
                (Place::Start, b' ' | b'\t') => source.move_to(&mut self.text, 1)?,
                (Place::Start | Place::Between, _) if self.is_in_array || joins && b"{[".contains(&first) => {
                    self.place = Place::Value(first);
                    self.is_undecided = first == b'[' && !self.is_in_array;
                }
                (Place::Start | Place::Between | Place::Line, _) => {
                    let end = memchr::memchr(b'\n', fresh);
                    let count = end.map_or(fresh.len(), |end| end + 1);
                    self.place = Place::Line;
                    source.move_to(&mut self.text, count)?;
                    if end.is_some() {
                        return Ok(Some(self.take(Place::Start)));
                    }
                }
                (Place::Value(opener), _) => {
                    let end = self.find_end(fresh, opener);
                    let count = end.unwrap_or(fresh.len());
                    source.move_to(&mut self.text, count)?;
                    if end.is_some()
                        && let Some(piece) = self.end_value(opener)
                    {
                        return Ok(Some(piece));
                    }
                }
            }
        }
    }

    /// Follows strings and brackets, and stops after the value, or after the first element of an undecided list.
    fn find_end(&mut self, bytes: &[u8], opener: u8) -> Option<usize> {
        for (at, &byte) in bytes.iter().enumerate() {
            // A line that is cut short must not swallow the boards after it.
            let is_next = || opener == b'{' || opener == b'[' && !b",[".contains(&self.last_mark);
            if mem::replace(&mut self.last, byte) == b'\n' && byte == opener && !self.is_in_array && is_next() {
                self.depth = 0;
                self.last = b'\n';
                return Some(at);
            }
            let depth = self.depth;
            let was_quoted = self.is_quoted;
            let was_escaped = mem::take(&mut self.is_escaped);
            match byte {
                b'"' if !was_escaped => self.is_quoted = !was_quoted,
                b'\n' => self.is_quoted = false,
                _ if was_quoted => self.is_escaped = byte == b'\\' && !was_escaped,
                b',' | b']' if depth == 0 => return Some(at),
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => self.depth = depth.saturating_sub(1),
                _ => self.is_undecided &= depth > 1 || byte.is_ascii_whitespace(),
            }
            self.last_mark = if byte.is_ascii_whitespace() { self.last_mark } else { byte };
            let has_closed = self.depth < depth || was_quoted && !self.is_quoted;
            if has_closed && self.depth <= usize::from(self.is_undecided) {
                return Some(at + 1);
            }
        }
        None
    }

    fn end_value(&mut self, opener: u8) -> Option<Piece> {
        if self.depth == 1 {
            self.is_undecided = false;
            let element = self.text.trim_ascii_start()[1..].trim_ascii_start();
            let value = value::read(&mut SourceText::of([element, b"\n"].concat()), 0);
            value.ok().filter(json::is_whole)?;
            let before = self.text.drain(..self.text.len() - element.len());
            self.line += before.filter(|&byte| byte == b'\n').count() as u64;
            self.is_in_array = true;
        } else if opener == b'[' && !self.is_in_array && self.last != b'\n' {
            self.place = Place::Line;
            return None;
        }
        Some(self.take(Place::Between))
    }

    fn take(&mut self, place: Place) -> Piece {
        let Pieces { mut text, line, .. } =
            mem::replace(self, Pieces { place, is_in_array: self.is_in_array, ..Pieces::default() });
        if text.last() != Some(&b'\n') {
            text.push(b'\n');
        }
        Piece { line, text }
    }
}
