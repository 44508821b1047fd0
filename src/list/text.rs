//! A list in row order as text. The worker that finds solutions also checks and formats them, a page at a time.

use std::io;

use super::rows::{ByRows, complete};
use super::source::Listing;
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::ordered;
use crate::search::sweep::{LISTED_ROWS, Sweep};
use crate::verify::Solution;

/// More than the line of a solution of 32 rows takes.
const LONGEST_LINE: usize = 256;
/// A page grows by this much at a time.
const GROWTH: usize = 1 << 16;

/// Writes one solution as one line.
pub(crate) trait Render: Fn(&mut &mut [u8], &Solution) -> Result<()> + Sync {}

impl<F: Fn(&mut &mut [u8], &Solution) -> Result<()> + Sync> Render for F {}

/// The lines of the solutions below one prefix of rows. They are the first `len` of the `bytes`.
#[derive(Default)]
struct Page {
    bytes: Vec<u8>,
    len: usize,
    lines: u64,
}

impl Page {
    fn add(&mut self, solution: &Solution, render: &impl Render) -> Result<()> {
        if self.bytes.len() < self.len + LONGEST_LINE {
            memory::lengthen(&mut self.bytes, self.len + GROWTH)?;
        }
        let size = self.bytes.len();
        let mut room = &mut self.bytes[self.len..];
        render(&mut room, solution)?;
        self.len = size - room.len();
        self.lines += 1;
        Ok(())
    }

    /// The text of the first `lines`.
    fn first(&self, lines: u64) -> &[u8] {
        let text = &self.bytes[..self.len];
        let length = || text.split_inclusive(|&byte| byte == b'\n').take(lines as usize).map(<[u8]>::len).sum();
        if lines < self.lines { &text[..length()] } else { text }
    }

    fn fill(
        &mut self,
        mut rows: ByRows,
        sweep: &mut Sweep,
        listing: &Listing,
        render: &impl Render,
        control: &Control,
    ) -> Result<(), Halt> {
        self.len = 0;
        self.lines = 0;
        let mut columns = Vec::new();
        while let Some(task) = rows.next_task(control)? {
            complete(&task, sweep, listing, control, |found| {
                columns.clear();
                columns.extend_from_slice(found);
                let unchecked = Buffer::Heap(std::mem::take(&mut columns));
                let solution = Solution::found(&listing.board, unchecked, &listing.workers, control)?;
                self.add(&solution, render)?;
                columns = solution.into();
                Ok(())
            })?;
        }
        Ok(())
    }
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

    let mut next = |control: &Control| Ok(rows.next_task(control).inspect(|_| rows.show_progress(control))?);
    let fill = |sweep: &mut Option<Sweep>, prefix, page: &mut Page, control: &Control| {
        let sweep = sweep.get_or_insert_with(|| Sweep::new(backend));
        page.fill(ByRows::within(prefix, backend), sweep, listing, &render, control).map(|()| page.bytes.len())
    };
    let write = |page: &Page| {
        let lines = page.lines.min(limit - *delivered);
        if lines > 0 {
            deliver(page.first(lines))?;
            *delivered += lines;
        }
        Ok(*delivered < limit)
    };
    ordered::pages(&mut next, fill, write, threads, &listing.workers, control)
}
