//! Every solution once, in lexicographic order.
//!
//! Nothing runs between calls of `next`. When the iterator has nothing in hand, the workers search the next stretch of
//! the order together. So memory is bounded, a slow reader holds the workers back, and dropping the iterator ends it.

mod domains;
mod rows;
mod source;

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;

use crate::board::Board;
use crate::error::Result;
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::reach::{check_free_rows, is_loose};
use crate::simd::Kernel;
use crate::verify::Solution;

use source::{Listing, Source};

/// Lists the solutions of `n` rows in lexicographic order, on all cores.
///
/// ```
/// let all: Vec<_> = n_queens::solutions(4)?.collect::<Result<_, _>>()?;
/// assert_eq!(all[0].columns(), [1, 3, 0, 2]);
/// assert_eq!(all[1].columns(), [2, 0, 3, 1]);
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// As [`Lister::list`].
pub fn solutions(n: u32) -> Result<Solutions> {
    Lister::new().list(&Board::new(n)?)
}

/// Lists the solutions of a [`Board`], with a choice of threads and limits. A timeout runs from [`list`](Self::list).
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Lister {
    fundamental: bool,
    kernel: Kernel,
    limits: Limits,
}

impl Lister {
    /// A lister that uses all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists only the lexicographically first solution of each class under the board's symmetries.
    pub fn fundamental(mut self, fundamental: bool) -> Self {
        self.fundamental = fundamental;
        self
    }

    /// Uses this kernel.
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    limit_setters!();

    /// The solutions of `board`, in lexicographic order whatever the threads.
    ///
    /// # Errors
    /// [`Error::Argument`](crate::Error::Argument) for more than 4,096 rows without a given queen, a bad number of
    /// threads, or a kernel that the processor lacks.
    pub fn list(&self, board: &Board) -> Result<Solutions> {
        check_free_rows(board)?;
        memory::require(board.bytes() + Puzzle::bytes(board))?;
        let (backend, workers) = (self.kernel.backend()?, Workers::new(self.limits.threads)?);
        let source: Option<Box<dyn Source>> = match board.clash() {
            Some(_) => None,
            None if is_loose(board) => Some(Box::new(rows::ByRows::new(board, backend))),
            None => Some(Box::new(domains::ByDomains::new(board, backend))),
        };
        let symmetries = if self.fundamental { board.symmetries().split_off(1) } else { Vec::new() };
        let listing = Listing { board: board.clone(), symmetries, workers };
        let control = self.limits.start();
        let checking = Control { progress: Default::default(), ..control.clone() };
        Ok(Solutions { listing, control, checking, source, ready: VecDeque::new(), taken: 0, stopped: None })
    }
}

/// An iterator of checked solutions. If it has a time limit or a token, ask [`stopped`](Self::stopped) when it ends.
#[must_use]
pub struct Solutions {
    listing: Listing,
    control: Control,
    /// The control of the checker, whose progress is not the list's.
    checking: Control,
    source: Option<Box<dyn Source>>,
    ready: VecDeque<Vec<u32>>,
    /// Columns that have been taken from the first run.
    taken: usize,
    stopped: Option<Stop>,
}

impl Solutions {
    /// Why the iterator ended before the last solution, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// Whether `next` will return without searching.
    pub fn is_ready(&self) -> bool {
        self.source.is_none() || self.ready.len() > 1 || self.ready.front().is_some_and(|run| self.taken < run.len())
    }

    fn advance(&mut self) -> Result<Option<Solution>, Halt> {
        let n = self.listing.board.n() as usize;
        loop {
            if let Some(columns) = self.ready.front().and_then(|run| run.get(self.taken..self.taken + n)) {
                if self.taken.is_multiple_of(64 * n) {
                    self.control.check()?;
                }
                self.taken += n;
                let columns = Buffer::Heap(columns.to_vec());
                return Solution::found(&self.listing.board, columns, &self.listing.workers, &self.checking).map(Some);
            }
            self.taken = 0;
            if self.ready.pop_front().is_none() {
                let Some(source) = &mut self.source else { return Ok(None) };
                self.control.check()?;
                if !source.advance(&self.listing, &mut self.ready, &self.control)? {
                    self.source = None;
                }
                self.ready.retain(|run| !run.is_empty());
            }
        }
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        let halt = match self.advance() {
            Ok(solution) => return solution.map(Ok),
            Err(halt) => halt,
        };
        (self.source, self.ready) = (None, VecDeque::new());
        match halt {
            Halt::Error(error) => Some(Err(error)),
            Halt::Stop(why) => {
                self.stopped = Some(why);
                None
            }
        }
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions")
            .field("n", &self.listing.board.n())
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
