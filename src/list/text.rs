//! A list in row order as text. The worker that finds solutions also checks and formats them, a page at a time.
//!
//! A page is written on sheets of a fixed size, which are cut from one large mapping and used again. The mapping gets
//! huge pages from the system, so it has a tenth of the page faults that memory from the allocator has. With eight
//! threads or more, that saves a tenth or more of the time of `list 15`.

use std::io;

use crossbeam::queue::ArrayQueue;

use super::enumerator::Listing;
use super::rows::{ByRows, complete};
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::ordered::{self, MOST_BYTES};
use crate::search::sweep::{LISTED_ROWS, Sweep};
use crate::verify::Solution;

/// More than the line of a solution of 32 rows takes.
const LONGEST_LINE: usize = 256;
const SHEET: usize = 1 << 16;

/// Writes one solution as one line.
pub(crate) trait Render: Fn(&mut &mut [u8], &Solution) -> Result<()> + Sync {}

impl<F: Fn(&mut &mut [u8], &Solution) -> Result<()> + Sync> Render for F {}

enum Paper<'a> {
    Cut(&'a mut [u8]),
    /// Once the mapping is used up.
    Own(Vec<u8>),
}

/// So many whole lines, in the first `len` bytes of the paper.
struct Sheet<'a> {
    paper: Paper<'a>,
    len: usize,
    lines: u64,
}

/// The text of the solutions below one prefix of rows. Its last sheets may be empty.
type Page<'a> = Vec<Sheet<'a>>;

impl<'a> Sheet<'a> {
    fn new(unused: &ArrayQueue<&'a mut [u8]>) -> Result<Self> {
        let paper = match unused.pop() {
            Some(bytes) => Paper::Cut(bytes),
            None => Paper::Own(memory::zeroed_vec(SHEET)?),
        };
        Ok(Sheet { paper, len: 0, lines: 0 })
    }

    /// Adds a line, and tells whether the sheet is now full.
    fn add(&mut self, solution: &Solution, render: &impl Render) -> Result<bool> {
        let mut room = match &mut self.paper {
            Paper::Cut(bytes) => &mut bytes[self.len..],
            Paper::Own(bytes) => &mut bytes[self.len..],
        };
        render(&mut room, solution)?;
        self.len = SHEET - room.len();
        self.lines += 1;
        Ok(room.len() < LONGEST_LINE)
    }

    /// The text of the first `lines`.
    fn first(&self, lines: u64) -> &[u8] {
        let text = match &self.paper {
            Paper::Cut(bytes) => &bytes[..self.len],
            Paper::Own(bytes) => &bytes[..self.len],
        };
        let length = || text.split_inclusive(|&byte| byte == b'\n').take(lines as usize).map(<[u8]>::len).sum();
        if lines < self.lines { &text[..length()] } else { text }
    }
}

/// Writes the solutions of `rows` over what the page held before.
fn fill<'a>(
    page: &mut Page<'a>,
    mut rows: ByRows,
    sweep: &mut Sweep,
    unused: &ArrayQueue<&'a mut [u8]>,
    listing: &Listing,
    render: &impl Render,
    control: &Control,
) -> Result<(), Halt> {
    page.iter_mut().for_each(|sheet| (sheet.len, sheet.lines) = (0, 0));
    let mut full_sheets = 0;
    let mut columns = Vec::new();
    while let Some(task) = rows.next_task(control)? {
        complete(&task, sweep, listing, control, |found| {
            columns.clear();
            columns.extend_from_slice(found);
            let unchecked = Buffer::Heap(std::mem::take(&mut columns));
            let solution = Solution::found(&listing.board, unchecked, &listing.workers, control)?;
            if full_sheets == page.len() {
                page.push(Sheet::new(unused)?);
            }
            full_sheets += usize::from(page[full_sheets].add(&solution, render)?);
            columns = solution.into();
            Ok(())
        })?;
    }
    Ok(())
}

/// Delivers the text of the solutions until `delivered` is `limit`, or there are no more.
pub(super) fn run(
    mut rows: ByRows,
    listing: &Listing,
    (delivered, limit): (&mut u64, u64),
    render: impl Render,
    mut deliver: impl FnMut(&[u8]) -> io::Result<()>,
    control: &Control,
) -> Result<(), Halt> {
    let n = listing.board.n() as usize;
    let threads = if n > LISTED_ROWS { listing.workers.threads() } else { 1 };
    let backend = rows.backend;
    // So a page has some thousands of solutions, and takes about a millisecond.
    rows.below = LISTED_ROWS + usize::from(n > 15) + usize::from(n > 18);

    // Only the sheets that are used take memory. The mapping is left out where it could crowd out the threads.
    let bytes = if threads > 1 { threads * MOST_BYTES * 3 / 2 } else { 0 };
    let mut paper = memory::require(4 * bytes as u64).and_then(|()| Buffer::<u8>::zeroed(bytes)).unwrap_or_default();
    let unused = ArrayQueue::new(paper.len() / SHEET + 1);
    paper.chunks_exact_mut(SHEET).for_each(|sheet| drop(unused.push(sheet)));

    ordered::pages(
        &mut |control| Ok(rows.next_task(control).inspect(|_| rows.show_progress(control))?),
        |sweep, prefix, page, control| {
            let sweep = sweep.get_or_insert_with(|| Sweep::new(backend));
            fill(page, ByRows::within(prefix, backend), sweep, &unused, listing, &render, control)?;
            Ok(page.len() * SHEET)
        },
        |page: &Page<'_>| {
            for sheet in page {
                let lines = sheet.lines.min(limit - *delivered);
                if lines > 0 {
                    deliver(sheet.first(lines))?;
                    *delivered += lines;
                }
            }
            Ok(*delivered < limit)
        },
        threads,
        &listing.workers,
        control,
    )
}
