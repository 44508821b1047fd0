//! A list in row order as text. The worker that finds solutions also checks and formats them.
//!
//! A page is written on sheets, which are cut from one mapping and used again. Taking them from the allocator would
//! grow the heap in small steps, each under a lock that stops all other threads.

use std::io;

use crossbeam::queue::ArrayQueue;

use super::rows::{ByRows, Task, complete};
use super::source::Listing;
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::ordered::{self, MOST_BYTES, Pages};
use crate::search::sweep::{LISTED_ROWS, Sweep};
use crate::simd::Backend;
use crate::verify::Solution;

const SHEET: usize = 1 << 16;
/// More than the line of a solution of 32 rows takes.
const LONGEST_LINE: usize = 256;

enum Paper<'a> {
    Cut(&'a mut [u8]),
    /// Once the mapping is used up.
    Own(Vec<u8>),
}

/// Whole lines.
struct Sheet<'a> {
    paper: Paper<'a>,
    len: usize,
    lines: u64,
}

impl Sheet<'_> {
    fn room(&mut self) -> &mut [u8] {
        match &mut self.paper {
            Paper::Cut(bytes) => &mut bytes[self.len..],
            Paper::Own(bytes) => &mut bytes[self.len..],
        }
    }

    fn first(&self, lines: u64) -> &[u8] {
        let text = match &self.paper {
            Paper::Cut(bytes) => &bytes[..self.len],
            Paper::Own(bytes) => &bytes[..self.len],
        };
        let length = || text.split_inclusive(|&byte| byte == b'\n').take(lines as usize).map(<[u8]>::len).sum();
        if lines < self.lines { &text[..length()] } else { text }
    }
}

struct Rendering<'a, F> {
    listing: &'a Listing,
    backend: Backend,
    render: F,
    unused: ArrayQueue<&'a mut [u8]>,
}

impl<'a, F> Rendering<'a, F> {
    fn new_sheet(&self) -> Result<Sheet<'a>> {
        let own = || memory::collect(std::iter::repeat_n(0, SHEET)).map(Paper::Own);
        Ok(Sheet { paper: self.unused.pop().map_or_else(own, |bytes| Ok(Paper::Cut(bytes)))?, len: 0, lines: 0 })
    }
}

impl<'a, F: Fn(&mut &mut [u8], &Solution) -> Result<()> + Sync> Pages for Rendering<'a, F> {
    type Task = Task;
    type Page = Vec<Sheet<'a>>;
    type Tools = Sweep;

    fn tools(&self) -> Sweep {
        Sweep::new(self.backend)
    }

    fn fill(&self, page: &mut Self::Page, task: Task, sweep: &mut Sweep, control: &Control) -> Result<usize, Halt> {
        let (Listing { board, workers, .. }, mut columns, mut at) = (self.listing, Vec::new(), 0);
        page.iter_mut().for_each(|sheet| (sheet.len, sheet.lines) = (0, 0));
        let mut rows = ByRows::within(task, self.backend);
        while let Some(task) = rows.next_task(control)? {
            complete(&task, sweep, self.listing, control, |found| {
                columns.clear();
                columns.extend_from_slice(found);
                let solution = Solution::found(board, Buffer::Heap(std::mem::take(&mut columns)), workers, control)?;
                if at == page.len() {
                    page.push(self.new_sheet()?);
                }
                let sheet = &mut page[at];
                let mut room = sheet.room();
                (self.render)(&mut room, &solution)?;
                let left = room.len();
                (sheet.len, sheet.lines) = (SHEET - left, sheet.lines + 1);
                at += usize::from(left < LONGEST_LINE);
                columns = solution.into();
                Ok(())
            })?;
        }
        Ok(page.len() * SHEET)
    }
}

/// Delivers the text of solutions, which `render` writes as one line each, until `delivered` is `limit`, or there are
/// no more.
pub(super) fn run(
    rows: &mut ByRows,
    listing: &Listing,
    (delivered, limit): (&mut u64, u64),
    render: impl Fn(&mut &mut [u8], &Solution) -> Result<()> + Sync,
    mut deliver: impl FnMut(&[u8]) -> io::Result<()>,
    control: &Control,
) -> Result<(), Halt> {
    let n = listing.board.n() as usize;
    let threads = if n > LISTED_ROWS { listing.workers.threads() } else { 1 };
    // Only the sheets that are used take memory. The mapping is left out where it could crowd out the threads.
    let bytes = if threads > 1 { threads * MOST_BYTES * 3 / 2 } else { 0 };
    let mut paper = memory::require(4 * bytes as u64).and_then(|()| Buffer::<u8>::zeroed(bytes)).unwrap_or_default();
    let unused = ArrayQueue::new(paper.len() / SHEET + 1);
    paper.chunks_exact_mut(SHEET).for_each(|sheet| drop(unused.push(sheet)));
    let rendering = Rendering { listing, backend: rows.backend, render, unused };

    // So a page has some thousands of solutions, and takes about a millisecond.
    rows.below = LISTED_ROWS + usize::from(n > 15) + usize::from(n > 18);
    let next = |control: &Control| Ok(rows.next_task(control).inspect(|_| rows.show_progress(control))?);
    let deliver = &mut |page: &Vec<Sheet<'_>>| {
        for sheet in page {
            let lines = sheet.lines.min(limit - *delivered);
            if lines > 0 {
                deliver(sheet.first(lines))?;
                *delivered += lines;
            }
        }
        Ok(*delivered < limit)
    };
    ordered::run(&rendering, next, deliver, threads, &listing.workers, control)
}
