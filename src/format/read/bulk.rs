//! Reads a very long list of numbers from a file, on all threads.
//!
//! The file is cut into pieces, each of which starts just after a separator. The first pass counts the numbers in each
//! piece, and stops at the first piece that holds anything else. The second pass parses each piece straight into its
//! place in the list. The result is the same as that of one scan from the start. Whatever would stop that scan is left
//! to the ordinary reader.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::scan::{Layout, scan};
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::{Workers, lock};

/// A piece ends within this many bytes, unless the text is not plain.
const SLACK: usize = 32;
/// Pieces in a task of the second pass.
const TOGETHER: usize = 16;

/// When the threads take over, and how they cut the text. Tests pass small sizes, to reach every case on short lists.
#[derive(Clone, Copy)]
pub struct Sizes {
    /// The bytes in a piece, which should stay in the second-level cache.
    pub piece: usize,
    /// A list that has this many numbers is likely to go on for long enough to repay starting the threads.
    pub threads_after: usize,
}

impl Sizes {
    pub const RELEASED: Sizes = Sizes { piece: 1 << 18, threads_after: 1 << 17 };
}

/// A file that is also being read from its start, by whoever shares its position.
pub struct Bulk {
    file: File,
    workers: Workers,
    pub sizes: Sizes,
}

/// A piece, and what a pass has found in it.
#[derive(Clone, Default)]
struct Piece {
    bytes: Range<u64>,
    numbers: usize,
    line_ends: u64,
}

impl Bulk {
    /// `None` for a pipe, for UTF-16, whose bytes are not its text, and for one thread, which is quicker in one pass.
    pub fn new(file: &File, workers: Workers, sizes: Sizes) -> Option<Self> {
        let mut mark = [0; 1];
        let start = (&*file).stream_position().ok()?;
        let is_plain = file.metadata().ok()?.is_file() && read_at(file, &mut mark, start).ok()? == 1 && mark[0] < 0xfe;
        Some(Bulk { file: file.try_clone().ok().filter(|_| is_plain && workers.threads() > 1)?, workers, sizes })
    }

    /// Appends the run that starts `unused` bytes before the file's position, and moves that position to where it
    /// stopped. Returns the line ends that it passed.
    pub fn read(&self, unused: usize, layout: Layout, numbers: &mut Vec<u32>) -> Result<u64> {
        let start = (&self.file).stream_position()? - unused as u64;
        let read = self.count(start, layout).and_then(|pieces| self.scan(pieces, layout, numbers));
        let pieces = Halt::unlimited(read)?;
        (&self.file).seek(SeekFrom::Start(pieces.last().map_or(start, |piece| piece.bytes.end)))?;
        Ok(pieces.iter().map(|piece| piece.line_ends).sum())
    }

    /// The pieces that hold only digits and separators. That of the file's end is left out.
    fn count(&self, start: u64, layout: Layout) -> Result<Vec<Piece>, Halt> {
        let most =
            (self.file.metadata()?.len().saturating_sub(start + SLACK as u64 + 1) / self.sizes.piece as u64) as usize;
        let next = AtomicUsize::new(0);
        let end = AtomicUsize::new(most);
        let pieces = Mutex::new(Vec::new());
        self.workers.race(most, &Control::default(), |_, _| {
            let mut text = vec![0; self.sizes.piece + SLACK];
            let mut own = Vec::new();
            while let Some(at) = Some(next.fetch_add(1, SeqCst)).filter(|&at| at < end.load(SeqCst)) {
                let offset = start + (at * self.sizes.piece) as u64;
                let len = read_at(&self.file, &mut text, offset)?;
                let span =
                    if at == 0 { Some(0) } else { cut(&text[..len], 0) }.zip(cut(&text[..len], self.sizes.piece));
                match span.and_then(|(from, to)| Some((from, to, count_plain(&text[from..to], layout)?))) {
                    Some((from, to, numbers)) => {
                        own.push((at, Piece { bytes: offset + from as u64..offset + to as u64, numbers, line_ends: 0 }))
                    }
                    None => _ = end.fetch_min(at, SeqCst),
                }
            }
            lock(&pieces).append(&mut own);
            Ok(None::<()>)
        })?;
        let mut pieces = std::mem::take(&mut *lock(&pieces));
        pieces.sort_unstable_by_key(|&(at, _)| at);
        Ok(pieces.into_iter().take(end.into_inner()).map(|(_, piece)| piece).collect())
    }

    /// Appends the numbers of the pieces, up to the first that the scan does not pass whole. Returns those pieces.
    fn scan(&self, mut pieces: Vec<Piece>, layout: Layout, numbers: &mut Vec<u32>) -> Result<Vec<Piece>, Halt> {
        if pieces.is_empty() {
            return Ok(pieces);
        }
        let total = |pieces: &[Piece]| numbers.len() + pieces.iter().map(|piece| piece.numbers).sum::<usize>();
        // The ordinary reader adds the last piece, and should not have to move the list for that.
        memory::require(4 * total(&pieces) as u64)?;
        let mut all = memory::zeroed_vec(total(&pieces) + self.sizes.piece)?;
        let (earlier, mut rest) = all.split_at_mut(numbers.len());
        earlier.copy_from_slice(numbers);
        let end = AtomicUsize::new(pieces.len());
        // Threads take neighbouring pieces, and so whole pages of the list.
        let mut tasks = Vec::new();
        for (task, pieces) in pieces.chunks_mut(TOGETHER).enumerate() {
            let places = rest.split_off_mut(..pieces.iter().map(|piece| piece.numbers).sum());
            tasks.extend(places.map(|places| (task * TOGETHER, pieces, places)));
        }
        self.workers.share(tasks.into_iter(), &Control::default(), |(first, pieces, mut places), _| {
            let mut text = vec![0; self.sizes.piece + SLACK];
            let mut found = Vec::new();
            for (at, piece) in (first..end.load(SeqCst)).zip(pieces) {
                let text = &mut text[..(piece.bytes.end - piece.bytes.start) as usize];
                found.clear();
                let is_whole = read_at(&self.file, text, piece.bytes.start)? == text.len()
                    && scan(text, layout, &mut found)? == text.len();
                let Some(place) =
                    places.split_off_mut(..piece.numbers).filter(|place| is_whole && place.len() == found.len())
                else {
                    end.fetch_min(at, SeqCst);
                    break;
                };
                place.copy_from_slice(&found);
                if layout != Layout::Line {
                    piece.line_ends = text.iter().filter(|&&byte| byte == b'\n').count() as u64;
                }
            }
            Ok(())
        })?;
        pieces.truncate(end.into_inner());
        all.truncate(total(&pieces));
        *numbers = all;
        Ok(pieces)
    }
}

/// Gives all of a list to `work`: a long one in parts, on the threads of `bulk`.
pub fn in_parts(bulk: Option<&Bulk>, numbers: &mut [u32], work: impl Fn(&mut [u32]) + Sync) -> Result<()> {
    let Some(bulk) = bulk.filter(|bulk| numbers.len() > bulk.sizes.piece) else {
        work(numbers);
        return Ok(());
    };
    Halt::unlimited(bulk.workers.share(numbers.chunks_mut(bulk.sizes.piece), &Control::default(), |part, _| {
        work(part);
        Ok(())
    }))
}

/// The place after the first byte that follows a digit at `from` or later, and is none itself.
fn cut(text: &[u8], from: usize) -> Option<usize> {
    let near = text.get(from..from + SLACK)?;
    near.windows(2).position(|pair| pair[0].is_ascii_digit() && !pair[1].is_ascii_digit()).map(|at| from + at + 2)
}

/// The numbers in `text`, which ends with a separator; `None` if it has any byte that a scan stops at.
fn count_plain(text: &[u8], layout: Layout) -> Option<usize> {
    let separators = match layout {
        Layout::Line => *b" ,;\t",
        Layout::List => *b" ,\n\n",
        Layout::Column => *b" \n\n\n",
    };
    let mut count = 0;
    let mut are_plain = true;
    // Sums of single bytes, over few enough of them, compile to vectors.
    for (bytes, after) in text.chunks(128).zip(text[1..].chunks(128)) {
        let mut ends = 0u8;
        let mut plain = true;
        for (byte, next) in bytes.iter().zip(after) {
            ends += u8::from(byte.is_ascii_digit() & !next.is_ascii_digit());
            plain &=
                separators.iter().fold(next.is_ascii_digit(), |is_plain, separator| is_plain | (next == separator));
        }
        count += usize::from(ends);
        are_plain &= plain;
    }
    are_plain.then_some(count)
}

/// Reads without moving the file's position. It may read less than is asked for, which only ends the run early.
#[cfg(unix)]
fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, bytes, offset)
}

/// Elsewhere such a read moves the position, so the ordinary reader does it all.
#[cfg(not(unix))]
fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Ok(0)
}
