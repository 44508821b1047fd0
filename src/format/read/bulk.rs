//! Reads a very long list of numbers from a file, on all threads.
//!
//! The file is cut into pieces, each of which starts just after a separator. The first pass counts the numbers in each
//! piece, and stops at the first piece that holds anything else. The second pass parses each piece straight into its
//! place in the list. The result is that of one scan from the start. Whatever would stop it is left to the parser.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::scan::{Layout, scan};
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;

/// The bytes in a piece, which should stay in the second-level cache.
const PIECE: usize = 1 << 18;
/// A piece ends within this many bytes more, unless the text is not plain.
const SLACK: usize = 32;
/// The neighbouring pieces that a thread parses together, so that it has whole pages of the list to itself.
const TOGETHER: usize = 16;

/// A file that is also being read from its start, by whoever shares its position.
pub struct Bulk {
    file: File,
    workers: Workers,
}

#[derive(Clone, Default)]
struct Piece {
    bytes: Range<u64>,
    numbers: usize,
    line_ends: u64,
}

impl Bulk {
    /// `None` for a pipe, for UTF-16, whose bytes are not its text, and for one thread, which is quicker in one pass.
    pub fn new(file: &File, workers: Workers) -> Option<Self> {
        let mut mark = [0; 1];
        let start = (&*file).stream_position().ok()?;
        let is_plain = file.metadata().ok()?.is_file() && read_at(file, &mut mark, start).ok()? == 1 && mark[0] < 0xfe;
        Some(Bulk { file: file.try_clone().ok().filter(|_| is_plain && workers.threads() > 1)?, workers })
    }

    pub fn share<T: Send>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<()> + Sync,
    ) -> Result<()> {
        Halt::unlimited(self.workers.share(tasks, &Control::default(), |task, _| Ok(work(task)?)))
    }

    /// Appends the run that starts `unused` bytes before the file's position, and moves that position to where it
    /// stopped. Returns the line ends that it passed.
    pub fn read(&self, unused: usize, layout: Layout, numbers: &mut Vec<u32>) -> Result<u64> {
        let start = (&self.file).stream_position()? - unused as u64;
        let mut pieces = self.count(start, layout)?;
        if !pieces.is_empty() {
            self.parse(&mut pieces, layout, numbers)?;
        }
        (&self.file).seek(SeekFrom::Start(pieces.last().map_or(start, |piece| piece.bytes.end)))?;
        Ok(pieces.iter().map(|piece| piece.line_ends).sum())
    }

    /// The pieces that hold only digits and separators. That of the file's end is left out.
    fn count(&self, start: u64, layout: Layout) -> Result<Vec<Piece>> {
        let length = self.file.metadata()?.len().saturating_sub(start + SLACK as u64 + 1);
        let mut pieces = vec![Piece::default(); (length / PIECE as u64) as usize];
        let end = AtomicUsize::new(pieces.len());
        self.share(pieces.chunks_mut(TOGETHER).enumerate(), |(task, pieces)| {
            let mut text = Vec::new();
            for (at, piece) in (task * TOGETHER..).take_while(|&at| at < end.load(SeqCst)).zip(pieces) {
                let offset = start + (at * PIECE) as u64;
                text.resize(PIECE + SLACK, 0);
                let length = read_at(&self.file, &mut text, offset)?;
                let span = if at == 0 { Some(0) } else { cut(&text[..length], 0) }.zip(cut(&text[..length], PIECE));
                match span.and_then(|(from, to)| Some((from, to, count_plain(&text[from..to], layout)?))) {
                    Some((from, to, numbers)) => {
                        *piece = Piece { bytes: offset + from as u64..offset + to as u64, numbers, line_ends: 0 }
                    }
                    None => _ = end.fetch_min(at, SeqCst),
                }
            }
            Ok(())
        })?;
        pieces.truncate(end.into_inner());
        Ok(pieces)
    }

    /// Appends the numbers of the pieces, and drops the pieces from the first that the scan does not pass whole.
    fn parse(&self, pieces: &mut Vec<Piece>, layout: Layout, numbers: &mut Vec<u32>) -> Result<()> {
        let total = |pieces: &[Piece]| pieces.iter().map(|piece| piece.numbers).sum::<usize>();
        memory::require(4 * (numbers.len() + total(pieces)) as u64)?;
        // The parser adds the last piece, and should not have to move the list for that.
        let mut all = memory::zeroed_vec(numbers.len() + total(pieces) + PIECE)?;
        let (earlier, mut rest) = all.split_at_mut(numbers.len());
        earlier.copy_from_slice(numbers);
        let end = AtomicUsize::new(pieces.len());
        let tasks =
            pieces.chunks_mut(TOGETHER).map(|pieces| (rest.split_off_mut(..total(pieces)).unwrap_or_default(), pieces));
        self.share(tasks.enumerate(), |(task, (mut places, pieces))| {
            let mut text = vec![0; PIECE + SLACK];
            let mut found = Vec::new();
            for (at, piece) in (task * TOGETHER..end.load(SeqCst)).zip(pieces) {
                let text = &mut text[..(piece.bytes.end - piece.bytes.start) as usize];
                found.clear();
                let is_read = read_at(&self.file, text, piece.bytes.start)? == text.len();
                if !is_read || scan(text, layout, &mut found)? < text.len() || found.len() != piece.numbers {
                    end.fetch_min(at, SeqCst);
                    break;
                }
                places.split_off_mut(..piece.numbers).unwrap_or_default().copy_from_slice(&found);
                piece.line_ends = memchr::memchr_iter(b'\n', text).count() as u64;
            }
            Ok(())
        })?;
        pieces.truncate(end.into_inner());
        all.truncate(numbers.len() + total(pieces));
        *numbers = all;
        Ok(())
    }
}

/// Gives all of a list to `work`: a long one in parts, on the threads of `bulk`.
pub fn in_parts(bulk: Option<&Bulk>, numbers: &mut [u32], work: impl Fn(&mut [u32]) + Sync) -> Result<()> {
    let work = |part: &mut [u32]| {
        work(part);
        Ok(())
    };
    match bulk.filter(|_| numbers.len() > PIECE) {
        Some(bulk) => bulk.share(numbers.chunks_mut(PIECE), work),
        None => work(numbers),
    }
}

/// The place after the first byte that follows a digit at `from` or later, and is none itself.
fn cut(text: &[u8], from: usize) -> Option<usize> {
    let near = text.get(from..from + SLACK)?;
    near.windows(2).position(|pair| pair[0].is_ascii_digit() && !pair[1].is_ascii_digit()).map(|at| from + at + 2)
}

/// The numbers in `text`, which ends with a separator; `None` if it has any byte that a scan stops at.
fn count_plain(text: &[u8], layout: Layout) -> Option<usize> {
    // The scan passes over spaces before a number in any layout, and the other two have them as separators.
    let separators = if layout == Layout::Column { *b" \n\n\n" } else { layout.separators() };
    let mut count = 0;
    let mut are_plain = true;
    // Sums of single bytes, over few enough of them, compile to vectors.
    for (bytes, after) in text.chunks(128).zip(text[1..].chunks(128)) {
        let mut ends = 0u8;
        for (byte, next) in bytes.iter().zip(after) {
            ends += u8::from(byte.is_ascii_digit() & !next.is_ascii_digit());
            are_plain &= separators.iter().fold(next.is_ascii_digit(), |is_plain, it| is_plain | (next == it));
        }
        count += usize::from(ends);
    }
    are_plain.then_some(count)
}

/// Reads without moving the file's position. It may read less than is asked for, which only ends the run early.
#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, bytes, offset)
}

/// Elsewhere such a read moves the position, so the parser does it all.
#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Ok(0)
}
