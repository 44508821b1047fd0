//! Decoded text, seen through a window of fixed size.
//!
//! Every line ends in one `\n`, the last line included, whatever the input used.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::bulk::Bulk;
use super::fault::{LONGEST_TEXT, SCRATCH_BYTES, fault};
use super::scan::{Layout, scan};
use crate::error::Result;
use crate::runtime::memory::{probe, reserve};

/// How far ahead a reader can look. A longer line of numbers is never held as text.
pub const WINDOW: usize = 1 << 14;
/// Larger means fewer reads; this still fits in the second-level cache.
const BUFFER: usize = 8 * WINDOW;

pub struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    finished: bool,
    after_return: bool,
    /// Another way into the input, while the buffer holds its bytes as they are.
    pub bulk: Option<Bulk>,
    /// The bytes of text handed out since the last look at the memory that is left.
    unchecked: usize,
    /// The line of the next byte, from 1.
    pub line: u64,
}

impl<R: Read> Source<R> {
    /// `length` is that of the input, if it is known.
    pub fn new(input: R, length: Option<usize>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.utf8_passthru(true).strip_bom(true);
        // UTF-16 grows by less than that as it is decoded.
        let room = length.map_or(BUFFER, |length| (2 * length + 8).min(BUFFER));
        let input = decoder.build_with_buffer(input, vec![0; room.min(8 << 10)]).expect("the buffer has 4 bytes");
        let buffer = vec![0; room + 1].into();
        Source {
            input,
            buffer,
            start: 0,
            end: 0,
            finished: false,
            after_return: false,
            bulk: None,
            unchecked: 0,
            line: 1,
        }
    }

    /// The next [`WINDOW`] bytes, or all that are left.
    pub fn window(&mut self) -> Result<&[u8]> {
        if self.end - self.start < WINDOW && !self.finished {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..self.end.min(self.start + WINDOW)])
    }

    /// The part of the next line that is in the window, and whether that is all of it.
    pub fn head(&mut self) -> Result<(&[u8], bool)> {
        let window = self.window()?;
        Ok(memchr::memchr(b'\n', window).map_or((window, false), |end| (&window[..end], true)))
    }

    /// All that has been read and not passed. It reads only if there is none, and is empty only at the end.
    pub fn available(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.fill_to(1)?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn fill(&mut self) -> Result<()> {
        self.fill_to(2 * WINDOW)
    }

    fn fill_to(&mut self, wanted: usize) -> Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let room = self.buffer.len() - 1;
        while self.end < wanted && !self.finished {
            match self.input.read(&mut self.buffer[self.end..room]) {
                Ok(0) => {
                    self.finished = true;
                    if self.buffer[..self.end].last() != Some(&b'\n') {
                        self.buffer[self.end] = b'\n';
                        self.end += 1;
                    }
                }
                Ok(count) => self.admit(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Takes in `count` fresh bytes, turning CR and CRLF into LF.
    fn admit(&mut self, count: usize) {
        let fresh = self.end..self.end + count;
        if !self.after_return && !self.buffer[fresh.clone()].contains(&b'\r') {
            self.end += count;
            return;
        }
        self.bulk = None;
        for at in fresh {
            let byte = self.buffer[at];
            self.buffer[self.end] = if byte == b'\r' { b'\n' } else { byte };
            self.end += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
    }

    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.window()?.first().copied())
    }

    /// Passes `count` bytes of the window.
    pub fn skip(&mut self, count: usize) {
        self.line += self.buffer[self.start..][..count].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.start += count;
    }

    /// Passes the next line, whose `length` bytes are all in the window, and its end.
    pub fn skip_line(&mut self, length: usize) {
        self.line += 1;
        self.start += length + 1;
    }

    /// The text before the first byte for which `stop` holds.
    pub fn until(&mut self, mut stop: impl FnMut(u8) -> bool) -> Result<String> {
        let mut text = Vec::new();
        loop {
            let window = self.window()?;
            let found = window.iter().position(|&byte| stop(byte));
            let count = found.unwrap_or(window.len());
            if text.len() + count > LONGEST_TEXT {
                let limit = "a token, or a line that is not a list of numbers or between brackets, has at most 4 MiB";
                return fault(self.line, format!("this text is too long: {limit}, and a grid's row 65,536 squares"));
            }
            self.unchecked += count + 1;
            if self.unchecked > BUFFER {
                self.unchecked = 0;
                probe(SCRATCH_BYTES)?;
            }
            let window = &self.buffer[self.start..];
            reserve(&mut text, count)?;
            text.extend_from_slice(&window[..count]);
            self.skip(count);
            if found.is_some() || count == 0 {
                return Ok(String::from_utf8(text).unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into()));
            }
        }
    }

    pub fn rest_of_line(&mut self) -> Result<String> {
        let text = self.until(|byte| byte == b'\n')?;
        if self.peek()?.is_some() {
            self.skip(1);
        }
        Ok(text)
    }

    /// Appends plain numbers to `numbers`, and stops before anything else.
    pub fn read_numbers(&mut self, layout: Layout, numbers: &mut Vec<u32>) -> Result<()> {
        let mut before = numbers.len();
        loop {
            let count = scan(self.window()?, layout, numbers)?;
            if count == 0 {
                return Ok(());
            }
            // Along one line there are no line ends to count.
            if layout == Layout::Line {
                self.start += count
            } else {
                self.skip(count)
            }
            // The numbers so far have to be copied, so there must be many more of them each time.
            if let Some(bulk) = self
                .bulk
                .as_ref()
                .filter(|bulk| numbers.len() > 2 * before + bulk.sizes.threads_after && !self.finished)
            {
                self.line += bulk.read(self.end - self.start, layout, numbers)?;
                self.start = 0;
                self.end = 0;
                before = numbers.len();
                self.fill()?;
            }
        }
    }
}
