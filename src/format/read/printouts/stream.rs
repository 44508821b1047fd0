//! The entries that hold data, each with its heading, and with one entry of lookahead.

use std::io::Read;

use super::headings::Headings;
use crate::error::Result;
use crate::format::read::item::{Entry, Item, Pause};
use crate::format::read::lines::Lines;
use crate::format::read::options::Options;
use crate::runtime::memory::push;

/// The message for a list that words have cut in two, or that is wrong. Only its writer knows which.
pub const INTERRUPTED: &str = "words or brackets cut this list short: keep it in one piece, or start a remark with `#`";

pub struct Stream<R> {
    pub options: Options,
    /// The size that the caller or the text has stated.
    pub size: Option<u32>,
    pub headings: Headings,
    /// While the rows of a table are numbered: their width with the number, and the last number.
    pub numbered: Option<(usize, Option<u32>)>,
    /// Whether the text has held a list, a grid or a square.
    pub has_started: bool,
    /// Whether words stand between the last section and more of its kind.
    pub was_cut: bool,
    pub lines: Lines<R>,
    /// Entries that were put back, with the next at the end.
    ahead: Vec<Entry>,
}

impl<R: Read> Stream<R> {
    pub fn new(options: Options, input: R) -> Self {
        let lines = Lines::new(options, input);
        Stream {
            options,
            size: options.size,
            headings: Headings::default(),
            numbered: None,
            has_started: false,
            was_cut: false,
            lines,
            ahead: Vec::new(),
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        if let Some(entry) = self.ahead.pop() {
            return Ok(Some(entry));
        }
        let mut pause = Pause::None;
        while let Some(mut entry) = self.lines.next()? {
            match self.headings.pass(&mut entry, self.options.is_board)? {
                Some(longer) => pause = pause.max(longer),
                None => {
                    entry.pause = pause;
                    self.unnumber(&mut entry);
                    if self.options.is_board && std::mem::take(&mut self.headings.is_next_board) {
                        let end = Entry::new(entry.line, Item::End);
                        self.put_back(entry)?;
                        return Ok(Some(end));
                    }
                    return Ok(Some(entry));
                }
            }
        }
        Ok(None)
    }

    /// Takes the number off a row of a numbered table. Any other data ends the table.
    pub fn unnumber(&mut self, entry: &mut Entry) {
        self.numbered = match (self.numbered, &mut entry.item) {
            (Some((width, last)), Item::Numbers(row)) if row.len() == width && (width < 4 || Some(row[0]) > last) => {
                Some((width, Some(row.remove(0))))
            }
            _ => None,
        };
    }

    pub fn put_back(&mut self, entry: Entry) -> Result<()> {
        push(&mut self.ahead, entry)
    }

    pub fn peek(&mut self) -> Result<Option<&Entry>> {
        self.next()?.map_or(Ok(()), |entry| self.put_back(entry))?;
        Ok(self.ahead.last())
    }

    /// The next item, unless words come first.
    pub fn below(&mut self) -> Result<Option<&Item>> {
        Ok(self.peek()?.filter(|entry| entry.pause < Pause::Words).map(|entry| &entry.item))
    }

    /// Appends the numbers that follow, each alone on its line.
    pub fn column(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        if self.ahead.is_empty() { self.lines.column(numbers) } else { Ok(()) }
    }
}
