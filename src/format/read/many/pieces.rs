//! Cuts a stream into *pieces*. A piece is a line, a value in brackets, or one element of an array of boards.
//!
//! It never reads past the end of a piece, and can resume after a read that would block.

use std::io::Read;

use crate::error::Result;
use crate::format::read::fault::fault;
use crate::format::read::numbers::is_matrix_row;
use crate::format::read::source::Source;
use crate::runtime::memory::reserve;

/// The text of one board among many.
pub const LONGEST: usize = 1 << 30;

#[derive(Clone)]
pub struct Piece {
    pub line: u64,
    pub text: Vec<u8>,
    pub is_element: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    /// Before the first mark of a line.
    #[default]
    Start,
    Line,
    /// Within the bracket that began a line.
    Value(u8),
    /// On the line on which an object or an array has closed.
    Tail,
    /// In an array of boards.
    Between,
    Element,
}

/// What a byte ends.
#[derive(Clone, Copy, PartialEq)]
enum End {
    /// A piece, without this byte or with it.
    Before,
    After,
    /// Separators.
    Gap,
    /// The first element of a list, which tells whether that is one board or many.
    FirstElement,
}

#[derive(Default)]
struct Scan {
    place: Place,
    depth: usize,
    is_quoted: bool,
    is_escaped: bool,
    has_first: bool,
    /// The byte before, and the last that was no space.
    last: u8,
    last_mark: u8,
}

impl Scan {
    /// The same as [`Scan::step`] for each byte up to the first end, and where that is.
    fn find(&mut self, bytes: &[u8], joins: bool) -> Option<(usize, End)> {
        let mut at = 0;
        loop {
            let count = self.idle_len(&bytes[at..]);
            if let Some(&last) = bytes[at..at + count].last() {
                self.last = last;
                self.last_mark = last;
                at += count;
            }
            if let Some(end) = self.step(*bytes.get(at)?, joins) {
                return Some((at, end));
            }
            at += 1;
        }
    }

    /// How many of these bytes are marks that can change nothing.
    #[inline]
    fn idle_len(&self, bytes: &[u8]) -> usize {
        let is_idle = |byte: &&u8| **byte > b'"' && !matches!(byte, b'['..=b']' | b'{' | b'}');
        match self.place {
            Place::Value(_) if self.has_first && !self.is_escaped => bytes.iter().take_while(is_idle).count(),
            _ => 0,
        }
    }

    #[inline]
    fn step(&mut self, byte: u8, joins: bool) -> Option<End> {
        let end = match (self.place, byte) {
            (Place::Start | Place::Line, b'\n') => return self.go(Place::Start, End::After),
            (Place::Tail, b'\n') => return self.go(Place::Start, End::Gap),
            (Place::Tail | Place::Between, b' ' | b'\t' | b',' | b';' | b'\n') => return Some(End::Gap),
            (Place::Between, b']') => return self.go(Place::Tail, End::Gap),
            (Place::Line, _) | (Place::Start, b' ' | b'\t') => return None,
            (Place::Start | Place::Tail, b'{' | b'[') if joins => {
                *self = Scan { place: Place::Value(byte), depth: 1, has_first: byte == b'{', ..Scan::default() };
                None
            }
            (Place::Start | Place::Tail, _) => {
                self.place = Place::Line;
                None
            }
            (Place::Between | Place::Element, _) => self.in_element(byte),
            (Place::Value(opener), _) => self.in_value(opener, byte),
        };
        self.last = byte;
        self.last_mark = if byte.is_ascii_whitespace() { self.last_mark } else { byte };
        end
    }

    fn go(&mut self, place: Place, end: End) -> Option<End> {
        *self = Scan { place, ..Scan::default() };
        Some(end)
    }

    /// Follows strings and brackets, and tells whether this byte closes one.
    #[inline]
    fn closes(&mut self, byte: u8) -> bool {
        let was_quoted = self.is_quoted;
        let was_escaped = std::mem::take(&mut self.is_escaped);
        match byte {
            b'\n' => self.is_quoted = false,
            b'"' if !was_escaped => self.is_quoted = !was_quoted,
            _ if was_quoted => self.is_escaped = byte == b'\\' && !was_escaped,
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' => {
                self.depth = self.depth.saturating_sub(1);
                return true;
            }
            _ => {}
        }
        was_quoted && !self.is_quoted
    }

    #[inline]
    fn in_value(&mut self, opener: u8, byte: u8) -> Option<End> {
        // A line that is cut short must not swallow the boards after it.
        let is_next = byte == opener && (opener == b'{' || !b",[".contains(&self.last_mark));
        if self.last == b'\n' && is_next {
            return self.go(Place::Start, End::Before);
        }
        let is_plain = self.depth == 1 && !self.is_quoted && !b"[{\" \t\n".contains(&byte);
        self.has_first |= is_plain;
        match (self.closes(byte), self.depth) {
            (true, 0) if opener == b'{' => self.go(Place::Tail, End::After),
            (true, 0) => {
                self.place = Place::Line;
                None
            }
            (true, 1) if !self.has_first => {
                self.has_first = true;
                Some(End::FirstElement)
            }
            _ => None,
        }
    }

    #[inline]
    fn in_element(&mut self, byte: u8) -> Option<End> {
        self.place = Place::Element;
        if self.depth == 0 && !self.is_quoted && b",]".contains(&byte) {
            return self.go(Place::Between, End::Before);
        }
        if self.closes(byte) && self.depth == 0 { self.go(Place::Between, End::After) } else { None }
    }
}

pub struct Pieces<R> {
    source: Source<R>,
    scan: Scan,
    /// The piece so far, and its line.
    text: Vec<u8>,
    line: u64,
}

impl<R: Read> Pieces<R> {
    pub fn new(input: R) -> Self {
        Pieces { source: Source::new(input, None), scan: Scan::default(), text: Vec::new(), line: 1 }
    }

    /// The next piece. Unless it `joins`, a bracket at the start of a line means nothing.
    pub fn next(&mut self, joins: bool) -> Result<Option<Piece>> {
        loop {
            let was_in_array = matches!(self.scan.place, Place::Between | Place::Element);
            let fresh = self.source.available()?;
            if fresh.is_empty() {
                return match std::mem::take(&mut self.scan).place {
                    _ if was_in_array => {
                        fault(self.line, "the array of boards has no closing `]`: it may be cut short")
                    }
                    Place::Value(_) => Ok(Some(self.take(false))),
                    _ => Ok(None),
                };
            }
            let found = self.scan.find(fresh, joins);
            let count = found.map_or(fresh.len(), |(at, end)| at + usize::from(end != End::Before));
            if self.text.len() + count > LONGEST {
                return too_long(self.line);
            }
            reserve(&mut self.text, count)?;
            self.text.extend_from_slice(&fresh[..count]);
            self.source.skip(count);
            match found.map(|(_, end)| end) {
                Some(End::Before | End::After) => return Ok(Some(self.take(was_in_array))),
                Some(End::Gap) => {
                    self.text.clear();
                    self.line = self.source.line;
                }
                Some(End::FirstElement) => {
                    let element = self.text.trim_ascii_start()[1..].trim_ascii_start();
                    if is_a_board(element) {
                        let before = self.text.drain(..self.text.len() - element.len());
                        self.line += before.filter(|&byte| byte == b'\n').count() as u64;
                        self.scan.go(Place::Between, End::After);
                        return Ok(Some(self.take(true)));
                    }
                }
                None => {}
            }
        }
    }

    fn take(&mut self, is_element: bool) -> Piece {
        let line = std::mem::replace(&mut self.line, self.source.line);
        Piece { line, text: std::mem::take(&mut self.text), is_element }
    }
}

pub fn too_long<T>(line: u64) -> Result<T> {
    fault(line, "this board has more than 1 GiB of text, or does not end")
}

/// Whether an element of a list is a whole board, and not a square or a row of one.
fn is_a_board(element: &[u8]) -> bool {
    let text = String::from_utf8_lossy(element).to_lowercase();
    let inside = text.get(1..text.len() - 1).unwrap_or_default().trim();
    match element[0] {
        b'{' => {
            ![r#""row""#, "'row'", r#""r""#, r#""y""#].iter().any(|key| inside.contains(key)) || inside.contains('[')
        }
        b'"' => inside.contains("\\n") || inside.matches('/').count() > 1 || inside.contains("-1"),
        _ if inside.is_empty() || inside.starts_with(['[', '{']) => true,
        // A row of marks, or the rows of a grid.
        _ if inside.starts_with(['"', '\'']) => inside.split(',').any(|cell| cell.trim().chars().count() > 3),
        _ => {
            let number = |cell: &str| crate::format::read::token::number(cell.trim()).unwrap_or(0);
            let numbers: Vec<u32> = inside.split(',').map(number).collect();
            numbers.len() > 2 && (numbers[0] > 1 || !is_matrix_row(&numbers))
        }
    }
}
