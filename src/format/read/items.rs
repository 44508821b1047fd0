//! The text as a stream of items, each of which is what one line or one bracketed value holds.
//!
//! The start of a line picks its reader: the fast loop for plain numbers, `value` for brackets, `line` for the rest.

use std::collections::VecDeque;
use std::io::Read;

use super::fields::{self, Key, key_of};
use super::grid::Cell;
use super::source::{Run, Source, scan};
use super::value::{self, Value};
use super::{Reader, fault, line, push, quoted};
use crate::error::Result;
use crate::square::Base;

/// What a list of squares puts on the board.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Queen,
    /// Queens that are part of the problem, not of its solution.
    Given,
    Blocked,
    /// The pairs are CSPLib's diagonals: a number and a direction.
    Diagonal,
}

/// A square as written, before the size and the base are known.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Pair(u32, u32),
    Chess { file: u32, rank: u32 },
}

impl Spot {
    /// The row or the rank, as written.
    pub fn row(self) -> u32 {
        let (Spot::Pair(row, _) | Spot::Chess { rank: row, .. }) = self;
        row
    }
}

pub(super) enum Item {
    /// A blank line, a comment or a border.
    Blank,
    /// Prose. A short heading may say what the squares below it are, or that a pair starts with its column.
    Title {
        role: Option<Role>,
        column_first: Option<bool>,
    },
    /// The end of an object whose size and base apply to it alone.
    EndOfRecord,
    Size(u32),
    Base(Base),
    DiagonalCount(u32),
    Numbers(Vec<u32>),
    Row(Vec<Cell>),
    Squares {
        role: Option<Role>,
        base: Option<Base>,
        spots: Vec<Spot>,
    },
}

pub(super) struct Items<R> {
    pub reader: Reader,
    source: Source<R>,
    ahead: VecDeque<(u64, Item)>,
}

impl<R: Read> Items<R> {
    pub fn new(reader: &Reader, input: R) -> Self {
        Items { reader: reader.clone(), source: Source::new(input), ahead: VecDeque::new() }
    }

    /// The next item, and its line.
    pub fn next(&mut self) -> Result<Option<(u64, Item)>> {
        while self.ahead.is_empty() && self.source.peek()?.is_some() {
            self.read_line()?;
        }
        Ok(self.ahead.pop_front())
    }

    pub fn put_back(&mut self, line: u64, item: Item) {
        self.ahead.push_front((line, item));
    }

    /// Passes blank lines, and returns whether there were any, with the item after them.
    pub fn peek(&mut self) -> Result<(bool, Option<&Item>)> {
        let mut blank = false;
        while let Some((line, item)) = self.next()? {
            if !matches!(item, Item::Blank) {
                self.put_back(line, item);
                break;
            }
            blank = true;
        }
        Ok((blank, self.ahead.front().map(|(_, item)| item)))
    }

    /// Appends the numbers that follow, each alone on its line.
    pub fn column(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        if self.ahead.is_empty() { self.source.run(Run::Column, numbers) } else { Ok(()) }
    }

    fn read_line(&mut self) -> Result<()> {
        let at = self.source.line;
        let window = self.source.window()?;
        let mut numbers = Vec::new();
        let count = scan(window, Run::Line, &mut numbers)?;
        let end = window[count..].iter().position(|&byte| byte == b'\n').map(|end| count + end);
        let head = &window[..end.unwrap_or(window.len())];
        let item = if end == Some(count) && !(head.contains(&b',') && lists_pairs(head)) {
            self.source.skip(count + 1);
            if numbers.is_empty() { Item::Blank } else { Item::Numbers(numbers) }
        } else if let Some(start) = value_start(head) {
            let prefix = String::from_utf8_lossy(&head[..start]).into_owned();
            self.source.skip(start);
            return self.read_assignments(prefix);
        } else if let Some(start) = end.map_or_else(|| long_list_start(head), |_| None) {
            self.source.skip(start);
            self.read_long_list(at)?
        } else {
            line::classify(&self.reader, at, &self.source.rest_of_line()?)?
        };
        self.ahead.push_back((at, item));
        Ok(())
    }

    fn read_long_list(&mut self, at: u64) -> Result<Item> {
        let is_separator = |byte: u8| b" \t,;|".contains(&byte);
        let mut numbers = Vec::new();
        loop {
            self.source.run(Run::Line, &mut numbers)?;
            self.source.until(|byte| !b" \t|\"".contains(&byte))?;
            let token = self.source.until(|byte| byte == b'\n' || is_separator(byte))?;
            let is_last = self.source.peek()?.is_none_or(|byte| byte == b'\n');
            match value::number(token.trim_end_matches('"')) {
                Some(number) => push(&mut numbers, number)?,
                None if token.is_empty() && is_last => {}
                None => return fault(at, format!("entry {} is not a number: {}", numbers.len() + 1, quoted(&token))),
            }
            if is_last {
                self.source.rest_of_line()?;
                return Ok(Item::Numbers(numbers));
            }
            self.source.skip(1);
        }
    }

    /// Reads `prefix` and the value after it, and so on to the end of the line on which the last value closes.
    fn read_assignments(&mut self, mut prefix: String) -> Result<()> {
        loop {
            let at = self.source.line;
            let (before, last) = prefix.rsplit_once(';').unwrap_or(("", &prefix));
            for statement in before.split(';').filter(|statement| !statement.is_empty()) {
                self.ahead.push_back((at, line::classify(&self.reader, at, statement)?));
            }
            self.read_values(at, name_in(last))?;
            prefix = self.source.until(|byte| b"[{\n".contains(&byte))?;
            if self.source.peek()?.is_none_or(|byte| byte == b'\n') || !is_assignment(prefix.trim()) {
                break;
            }
        }
        let (at, rest) = (self.source.line, prefix + &self.source.rest_of_line()?);
        match line::classify(&self.reader, at, &rest)? {
            Item::Blank | Item::Title { .. } => {}
            item @ (Item::Size(_) | Item::DiagonalCount(_)) => self.ahead.push_back((at, item)),
            _ => return fault(at, format!("{} follows the closing bracket", quoted(&rest))),
        }
        Ok(())
    }

    /// Reads one bracketed value, or several side by side as a list.
    fn read_values(&mut self, at: u64, name: &str) -> Result<()> {
        let mut values = Vec::new();
        value::skip_space(&mut self.source)?;
        loop {
            push(&mut values, (self.source.line, value::read(&mut self.source, 0)?))?;
            self.source.until(|byte| !b" \t,;\"".contains(&byte))?;
            if !self.source.peek()?.is_some_and(|byte| b"[({".contains(&byte)) {
                break;
            }
        }
        let value = if values.len() == 1 { values.remove(0).1 } else { Value::List(values) };
        fields::unfold(&self.reader, at, name, value, &mut self.ahead)
    }
}

/// Whether the line is written like `0,4 1,2`: pairs, and not one list.
fn lists_pairs(head: &[u8]) -> bool {
    let mut parts = head.split(|byte| b" ;".contains(byte)).filter(|part| !part.is_empty());
    let is_pair = |part: &[u8]| part.iter().filter(|&&byte| byte == b',').count() == 1 && !part.ends_with(b",");
    parts.clone().nth(1).is_some() && parts.all(is_pair)
}

/// Where the numbers start in a line longer than the window, if it holds a list after at most a short title.
fn long_list_start(head: &[u8]) -> Option<usize> {
    let start = head.iter().take(200).rposition(|byte| b":=".contains(byte)).map_or(0, |at| at + 1);
    let is_list = head[start..].iter().all(|byte| byte.is_ascii_digit() || b" \t,;|\"-".contains(byte));
    (is_list && head[start..].iter().any(|byte| (b'2'..=b'9').contains(byte))).then_some(start)
}

/// The name that `prefix` gives to the value after it: `init` in `letting init be`.
fn name_in(prefix: &str) -> &str {
    let mut words = prefix.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.rfind(|word| *word != "be" && !word.starts_with(|c: char| c.is_ascii_digit())).unwrap_or("")
}

fn is_assignment(prefix: &str) -> bool {
    (prefix.ends_with(['=', ':']) || prefix.ends_with(" be")) && !prefix.starts_with(['#', '%', '$', '/'])
}

/// Where a bracketed value starts, if the line opens with one or assigns one.
fn value_start(head: &[u8]) -> Option<usize> {
    let head = head.trim_ascii_end();
    let bracket = head.iter().position(|byte| b"[({".contains(byte)).unwrap_or(head.len());
    let call = head[..bracket].iter().rposition(|byte| !byte.is_ascii_alphanumeric() && *byte != b'.');
    let call = call.map_or(0, |at| at + 1);
    let is_call = head[call..].starts_with(b"array") || head[call..].starts_with(b"np.array");
    let start = if is_call && head.get(bracket) == Some(&b'(') { call } else { bracket };
    let (prefix, rest) = (str::from_utf8(&head[..start]).ok()?.trim().trim_matches('"'), &head[bracket..]);
    let is_named = is_assignment(prefix) || prefix.is_empty();
    let opens = match rest {
        // CSPLib's lists may start on the next line.
        [] => !prefix.ends_with(':') && matches!(key_of(name_in(prefix)), Key::Squares(_, Some(_))),
        [b'(', inner @ ..] => inner.trim_ascii_start().first().is_some_and(|b| b.is_ascii_digit() || b"([".contains(b)),
        // `[Q][ ][ ]` is a row of a grid.
        [b'[', _, b']', b'[', ..] | [b'[', _, b']', b' ', b'[', ..] => false,
        _ => true,
    };
    let is_remark = !is_call && rest.starts_with(b"(") && rest.iter().filter(|b| b.is_ascii_alphabetic()).count() > 2;
    (is_named && opens && !is_remark).then_some(start)
}
