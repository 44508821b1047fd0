//! A list in row order as text. The worker that finds solutions also checks and formats them.

use std::io;

use super::rows::{ByRows, Task, complete};
use super::source::Listing;
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::ordered::{self, Pages};
use crate::search::sweep::{LISTED_ROWS, Sweep};
use crate::simd::Backend;
use crate::verify::Solution;

#[derive(Default)]
struct Page {
    text: Vec<u8>,
    /// Where each solution ends.
    ends: Vec<usize>,
}

struct Rendering<'a, F> {
    listing: &'a Listing,
    backend: Backend,
    render: F,
}

impl<F: Fn(&mut Vec<u8>, &Solution) -> Result<()> + Sync> Pages for Rendering<'_, F> {
    type Task = Task;
    type Page = Page;
    type Tools = Sweep;

    fn tools(&self) -> Sweep {
        Sweep::new(self.backend)
    }

    fn fill(&self, page: &mut Page, task: Task, sweep: &mut Sweep, control: &Control) -> Result<usize, Halt> {
        let (Listing { board, workers, .. }, mut columns) = (self.listing, Vec::new());
        page.text.clear();
        page.ends.clear();
        let mut rows = ByRows::within(task, self.backend);
        while let Some(task) = rows.next_task(control)? {
            for found in complete(&task, sweep, self.listing, control)?.chunks(board.n() as usize) {
                columns.clear();
                columns.extend_from_slice(found);
                let solution = Solution::found(board, Buffer::Heap(columns), workers, control)?;
                // Room for one more like the last, since rendering would abort without it.
                memory::reserve(&mut page.text, page.ends.first().copied().unwrap_or(0))?;
                (self.render)(&mut page.text, &solution)?;
                page.ends.push(page.text.len());
                columns = solution.into();
            }
        }
        Ok(page.text.capacity() + page.ends.capacity() * size_of::<usize>())
    }
}

/// Delivers the text of solutions until `delivered` is `limit`, or there are no more.
pub(super) fn run(
    rows: &mut ByRows,
    listing: &Listing,
    (delivered, limit): (&mut u64, u64),
    render: impl Fn(&mut Vec<u8>, &Solution) -> Result<()> + Sync,
    mut deliver: impl FnMut(&[u8]) -> io::Result<()>,
    control: &Control,
) -> Result<(), Halt> {
    let (rendering, n) = (Rendering { listing, backend: rows.backend, render }, listing.board.n() as usize);
    // So a page has some thousands of solutions, and takes about a millisecond.
    rows.below = LISTED_ROWS + usize::from(n > 15) + usize::from(n > 18);
    let next = |control: &Control| Ok(rows.next_task(control).inspect(|_| rows.show_progress(control))?);
    let deliver = &mut |page: &Page| {
        let count = (page.ends.len() as u64).min(limit - *delivered);
        page.ends[..count as usize].last().map_or(Ok(()), |&end| deliver(&page.text[..end]))?;
        *delivered += count;
        Ok(*delivered < limit)
    };
    let most = if n > LISTED_ROWS { usize::MAX } else { 1 };
    ordered::run(&rendering, next, deliver, most, &listing.workers, control)
}
