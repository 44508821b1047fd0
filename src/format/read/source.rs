//! Decoded text, seen through a window of fixed size.
//!
//! Every line ends in one `\n`, the last line included, whatever the input used. A terminal's colour codes are left
//! out, and a no-break space is a space.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::bulk::Bulk;
use super::fault::{LONGEST_PIECE, LONGEST_TEXT, fault};
use super::scan::{Layout, scan};
use crate::error::Result;
use crate::runtime::memory::{probe, reserve};

/// How far ahead a parser can look. A longer line of numbers is never held as text.
pub const WINDOW: usize = 1 << 14;
/// Larger means fewer reads; this still fits in the second-level cache.
const BUFFER: usize = 8 * WINDOW;
/// The most bytes of strings and short lists that a parser makes of one byte. Their allocation cannot report a failure.
const GROWTH: u64 = 32;
/// A list that has this many numbers is likely to go on for long enough to repay starting the threads.
const THREADS_AFTER: usize = 1 << 17;
const ESCAPE: u8 = 0x1b;

/// A source of any input, so that the parsers are compiled only once.
pub type Text<'a> = SourceText<dyn Read + 'a>;
pub type Decoded<R> = SourceText<DecodeReaderBytes<R, Vec<u8>>>;

pub struct SourceText<R: ?Sized> {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    finished: bool,
    /// The last byte of the input so far. Within a colour code it is [`ESCAPE`].
    admitted: u8,
    /// Another way into the input, while the buffer holds its bytes as they are.
    pub bulk: Option<Bulk>,
    /// The line of the next byte, from 1.
    pub line: u64,
    input: R,
}

impl<R: Read> Decoded<R> {
    pub fn decode(input: R, bulk: Option<Bulk>) -> Self {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let buffer = vec![0; BUFFER + 1];
        SourceText { buffer, start: 0, end: 0, finished: false, admitted: 0, bulk, line: 1, input }
    }
}

impl SourceText<io::Empty> {
    /// A source of whole lines that have already been decoded.
    pub fn of(buffer: Vec<u8>) -> Self {
        let end = buffer.len();
        SourceText { buffer, start: 0, end, finished: true, admitted: 0, bulk: None, line: 1, input: io::empty() }
    }
}

impl Text<'_> {
    /// The next [`WINDOW`] bytes, or all that are left.
    #[inline]
    pub fn window(&mut self) -> Result<&[u8]> {
        if self.end - self.start < WINDOW && !self.finished {
            if self.start > 0 {
                probe(GROWTH * BUFFER as u64)?;
            }
            self.fill(2 * WINDOW)?;
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + WINDOW)])
    }

    /// The part of the next line that is in the window.
    pub fn head(&mut self) -> Result<Cow<'_, str>> {
        let window = self.window()?;
        Ok(lossy(&window[..memchr::memchr(b'\n', window).unwrap_or(window.len())]))
    }

    /// All that has been read and not passed. It reads only if there is none, and is empty only at the end.
    pub fn available(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.fill(1)?;
        }
        Ok(self.buffered())
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn fill(&mut self, wanted: usize) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= std::mem::take(&mut self.start);
        while self.end < wanted && !self.finished {
            match self.input.read(&mut self.buffer[self.end..BUFFER]) {
                Ok(0) => {
                    self.finished = true;
                    self.buffer[self.end] = b'\n';
                    self.end += usize::from(!b"\n\r".contains(&self.admitted));
                }
                Ok(count) => self.admit(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Takes in `count` fresh bytes.
    fn admit(&mut self, count: usize) {
        let fresh = self.end..self.end + count;
        let special = [b'\r', ESCAPE, 0xa0];
        if !special.contains(&self.admitted)
            && memchr::memchr3(special[0], special[1], special[2], &self.buffer[fresh.clone()]).is_none()
        {
            self.admitted = self.buffer[fresh.end - 1];
            self.end += count;
            return;
        }
        self.bulk = None;
        for at in fresh {
            let byte = self.buffer[at];
            match (std::mem::replace(&mut self.admitted, byte), byte) {
                (ESCAPE, b'[' | b';' | b'0'..=b'9') => self.admitted = ESCAPE,
                (_, ESCAPE) | (ESCAPE, b'm' | b'K') | (b'\r', b'\n') => {}
                (0xc2, 0xa0) if self.end > 0 => self.buffer[self.end - 1] = b' ',
                _ => {
                    self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
                    self.end += 1;
                }
            }
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.window()?.first().copied())
    }

    /// Passes `count` bytes of the window.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.line += self.buffer[self.start..][..count].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += count;
    }

    /// Passes any of these bytes, and returns the first other one.
    #[inline]
    pub fn skip_any(&mut self, bytes: &[u8]) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(byte) if bytes.contains(&byte) => self.skip(1),
                other => return Ok(other),
            }
        }
    }

    /// Moves `count` bytes that are available to the end of `text`.
    pub fn move_to(&mut self, text: &mut Vec<u8>, count: usize) -> Result<()> {
        if text.len() + count > LONGEST_PIECE {
            return fault(self.line, "this board or line has more than 1 GiB of text, or does not end");
        }
        reserve(text, count)?;
        text.extend_from_slice(&self.buffered()[..count]);
        self.skip(count);
        Ok(())
    }

    /// Passes the text up to the place that `find` gives in a window, and returns it.
    pub fn until(&mut self, mut find: impl FnMut(&[u8]) -> Option<usize>) -> Result<String> {
        let mut text = Vec::new();
        loop {
            let window = self.window()?;
            let found = find(window);
            let count = found.unwrap_or(window.len());
            if text.len() + count > LONGEST_TEXT {
                let limit = "a token, or a line that is not a list of numbers or between brackets, has at most 4 MiB";
                return fault(self.line, format!("this text is too long: {limit}"));
            }
            self.move_to(&mut text, count)?;
            if found.is_some() || count == 0 {
                probe(4 * text.len() as u64)?;
                return Ok(String::from_utf8(text).unwrap_or_else(|error| lossy(error.as_bytes()).into()));
            }
        }
    }

    /// Passes the rest of the line and its end, and returns that rest.
    pub fn rest_of_line(&mut self) -> Result<Cow<'_, str>> {
        if let Some(length) = memchr::memchr(b'\n', self.window()?) {
            self.line += 1;
            self.start += length + 1;
            return Ok(lossy(&self.buffer[self.start - length - 1..][..length]));
        }
        let text = self.until(|window| memchr::memchr(b'\n', window))?;
        self.skip(self.buffered().len().min(1));
        Ok(text.into())
    }

    /// Passes what ends a statement or a value. Another may follow on the same line.
    pub fn end_statement(&mut self) -> Result<()> {
        let is_last = self.skip_any(b" \t;,.?")? == Some(b'\n');
        self.skip(usize::from(is_last));
        Ok(())
    }

    /// Appends plain numbers to `numbers`, and stops before anything else. Returns the last byte that it has passed.
    pub fn read_numbers(&mut self, layout: Layout, numbers: &mut Vec<u32>) -> Result<Option<u8>> {
        let mut before = numbers.len();
        let mut last = None;
        loop {
            let window = self.window()?;
            let count = scan(window, layout, numbers)?;
            if count == 0 {
                return Ok(last);
            }
            last = Some(window[count - 1]);
            // Along one line there are no line ends to count.
            if layout == Layout::Line {
                self.start += count
            } else {
                self.skip(count)
            }
            // The numbers so far have to be copied, so there must be many more of them each time.
            if let Some(bulk) = &self.bulk
                && numbers.len() > 2 * before + THREADS_AFTER
                && !self.finished
            {
                self.line += bulk.read(self.end - self.start, layout, numbers)?;
                self.start = self.end;
                before = numbers.len();
            }
        }
    }
}

/// The same as `String::from_utf8_lossy`, which is slow on valid text.
pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}
