//! Every solution once, in lexicographic order or in any.
//!
//! Nothing runs between calls of `next`. When the iterator has nothing in hand, the workers together search for the
//! next batch of solutions. So memory is bounded, a slow reader holds the workers back, and dropping the iterator ends
//! the work.
//!
//! The solutions come from one of three enumerators: `rows` on a small board with few constraints, `prefixes` on any
//! other, and `any` where their order does not matter.

mod any;
mod enumerator;
mod prefixes;
mod rows;
mod text;

use std::collections::VecDeque;
use std::io::Write;
use std::iter::FusedIterator;
use std::{fmt, io};

use bytemuck::cast_slice;

use crate::board::Board;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::reach::{check_free_rows, is_loose};
use crate::simd::{Backend, Kernel};
use crate::solve::{Every, Reason, refute};
use crate::verify::Solution;

use enumerator::{Enumerator, Listing};
pub use enumerator::{Order, Position};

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

/// Up to this many free rows of a loose board, row order finds its first solution at once, and is the fastest order.
const MOST_ROWS_IN_ORDER: usize = 20;
/// With more free rows, row order spends most of its time below prefixes that have no solution.
const MOST_ROWS_SWEPT: usize = 28;

/// Lists the solutions of a [`Board`], with a choice of threads and limits. A timeout runs from [`list`](Self::list).
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Lister {
    order: Order,
    start: Vec<u32>,
    fundamental: bool,
    kernel: Kernel,
    limits: Limits,
}

impl Lister {
    /// A lister that uses all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists in this order.
    pub fn order(mut self, order: Order) -> Self {
        self.order = order;
        self
    }

    /// Leaves out the solutions that come before these columns of the first rows, in lexicographic order. With the
    /// columns of a [`Position`], that resumes a list.
    ///
    /// ```
    /// let board = n_queens::Board::new(8)?;
    /// let next = n_queens::Lister::new().start_at([3, 5]).list(&board)?.next().unwrap()?;
    /// assert_eq!(next.columns(), [3, 5, 0, 4, 1, 7, 2, 6]);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn start_at(mut self, columns: impl IntoIterator<Item = u32>) -> Self {
        self.start = columns.into_iter().collect();
        self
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

    /// The solutions of `board`. The search starts when the first is asked for.
    ///
    /// # Errors
    /// `Argument` for more than 4,096 rows without a given queen in lexicographic
    /// order, a start that is off the board or goes with another order, a bad number of threads, or a kernel that the
    /// processor lacks.
    pub fn list(&self, board: &Board) -> Result<Solutions> {
        if self.order == Order::Lexicographic {
            check_free_rows(board)?;
        } else if !self.start.is_empty() {
            return Err(Error::argument("only a list in lexicographic order can start at some columns"));
        }
        let n = board.n();
        if self.start.len() > n as usize || self.start.iter().any(|&column| column >= n) {
            return Err(Error::argument(format!("the start of the list is off the {n} x {n} board")));
        }
        memory::require(Puzzle::bytes(board))?;
        let backend = self.kernel.backend()?;
        let workers = Workers::new(self.limits.threads)?;
        let symmetries = if self.fundamental { board.symmetries().split_off(1) } else { Vec::new() };
        let listing =
            Listing { board: board.clone(), order: self.order, start: self.start.clone(), symmetries, workers };
        let control = self.limits.start();
        let checking = control.without_progress();
        Ok(Solutions {
            listing,
            control,
            checking,
            state: State::Unstarted(backend),
            ready: VecDeque::new(),
            taken: 0,
            has_given: false,
            stopped: None,
            position: None,
        })
    }
}

/// An iterator of checked solutions. If it has a time limit or a token, ask [`stopped`](Self::stopped) when it ends.
#[must_use]
pub struct Solutions {
    listing: Listing,
    control: Control,
    /// The control of the checker, whose progress is not the list's.
    checking: Control,
    state: State,
    ready: VecDeque<Vec<u32>>,
    /// Columns that have been taken from the first run.
    taken: usize,
    has_given: bool,
    stopped: Option<Stop>,
    position: Option<Position>,
}

enum State {
    Unstarted(Backend),
    InRows(rows::ByRows),
    Searching(Box<dyn Enumerator>),
    /// With a reason if the list is complete.
    Ended(Option<Reason>),
}

impl Solutions {
    /// Why the iterator ended before the last solution, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// After the iterator has [`stopped`](Self::stopped): where to go on. `None` for a list in any order, or one that
    /// had not begun. It may also be `None` on a board of up to 28 free rows with few constraints, where the last
    /// solution given shows the place.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    /// Why the board has no solution, once the iterator has ended without one.
    pub fn reason(&self) -> Option<&Reason> {
        match &self.state {
            State::Ended(reason) if !self.has_given && self.ready.is_empty() && self.listing.start.is_empty() => {
                reason.as_ref()
            }
            _ => None,
        }
    }

    /// Whether `next` will return without searching.
    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ended(_))
            || self.ready.len() > 1
            || self.ready.front().is_some_and(|run| self.taken < run.len())
    }

    /// The columns of the solutions that are left, or of the next so many, one solution after another. For a whole list
    /// that is far quicker than the iterator.
    ///
    /// # Errors
    /// Those of the iterator; `Memory`.
    pub fn take_columns(&mut self, limit: Option<usize>) -> Result<Vec<u32>> {
        let mut all = Vec::new();
        if limit.is_none() {
            let render =
                |page: &mut &mut [u8], solution: &Solution| Ok(page.write_all(cast_slice(solution.columns()))?);
            self.render(u64::MAX, render, |bytes| {
                memory::reserve(&mut all, bytes.len() / 4).map_err(io::Error::other)?;
                all.extend(bytes.as_chunks().0.iter().map(|&column| u32::from_ne_bytes(column)));
                Ok(())
            })?;
        }
        for solution in self.take(limit.unwrap_or(usize::MAX)) {
            let solution = solution?;
            memory::reserve(&mut all, solution.columns().len())?;
            all.extend_from_slice(solution.columns());
        }
        Ok(all)
    }

    pub(crate) fn board(&self) -> &Board {
        &self.listing.board
    }

    /// Where the list has not begun and comes in row order: delivers the text of up to `limit` solutions, ends the
    /// list, and returns their number. Any other list is left for the iterator.
    pub(crate) fn render(
        &mut self,
        limit: u64,
        render: impl text::Render,
        deliver: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> Result<u64> {
        let (State::Unstarted(backend), 1..) = (&self.state, limit) else { return Ok(0) };
        let mut delivered = 0;
        let state = start(&self.listing, *backend, &self.control).and_then(|state| match state {
            State::InRows(rows) => {
                text::run(rows, &self.listing, (&mut delivered, limit), render, deliver, &self.control)?;
                Ok(State::Ended((delivered == 0).then_some(Reason::Exhausted)))
            }
            other => Ok(other),
        });
        state.map(|state| self.state = state).or_else(|halt| self.halt(halt)).map(|()| delivered)
    }

    pub(crate) fn abandon(&mut self) {
        self.state = State::Ended(None);
        self.ready = VecDeque::new();
    }

    fn halt(&mut self, halt: Halt) -> Result<()> {
        if self.listing.order == Order::Lexicographic {
            let n = self.listing.board.n() as usize;
            let taken = std::iter::once(self.taken).chain(std::iter::repeat(0));
            let in_hand = self.ready.iter().zip(taken).find_map(|(run, taken)| run.get(taken..taken + n));
            self.position = match (in_hand, &self.state) {
                (Some(columns), _) => Some(Position { columns: columns.to_vec(), settled_rows: n }),
                (None, State::Searching(enumerator)) => enumerator.position(),
                _ => None,
            };
        }
        self.abandon();
        self.stopped = Halt::split::<()>(Err(halt))?.err();
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Solution>, Halt> {
        let n = self.listing.board.n() as usize;
        loop {
            if let Some(columns) = self.ready.front().and_then(|run| run.get(self.taken..self.taken + n)) {
                if self.taken.is_multiple_of(64 * n) {
                    self.control.check()?;
                }
                memory::probe(size_of_val(columns) as u64)?;
                let columns = Buffer::Heap(columns.to_vec());
                // The check can be stopped too, and the solution then has to count as still in hand.
                let solution = Solution::found(&self.listing.board, columns, &self.listing.workers, &self.checking)?;
                self.taken += n;
                self.has_given = true;
                return Ok(Some(solution));
            }
            self.taken = 0;
            if self.ready.pop_front().is_none() {
                let enumerator: &mut dyn Enumerator = match &mut self.state {
                    State::Unstarted(backend) => {
                        self.state = start(&self.listing, *backend, &self.control)?;
                        continue;
                    }
                    State::InRows(rows) => rows,
                    State::Searching(enumerator) => &mut **enumerator,
                    State::Ended(_) => return Ok(None),
                };
                self.control.check()?;
                if !enumerator.advance(&self.listing, &mut self.ready, &self.control)? {
                    self.state = State::Ended(enumerator.reason());
                }
                self.ready.retain(|run| !run.is_empty());
            }
        }
    }
}

fn start(listing: &Listing, backend: Backend, control: &Control) -> Result<State, Halt> {
    let board = &listing.board;
    let is_quick_in_order = || is_loose(board) && board.n() as usize - board.queens().len() <= MOST_ROWS_IN_ORDER;
    let puzzle = Puzzle::new(board, backend);
    if listing.order == Order::Any && board.clash().is_none() && !is_quick_in_order() {
        return Ok(State::Searching(Box::new(any::AnyOrder(Every::new(puzzle)?.into()))));
    }
    Ok(match refute(&puzzle, control)? {
        Some(reason) => State::Ended(Some(reason)),
        None if is_loose(board) && puzzle.free() <= MOST_ROWS_SWEPT && listing.start.is_empty() => {
            State::InRows(rows::ByRows::new(board, backend))
        }
        None => State::Searching(Box::new(prefixes::ByPrefixes::new(puzzle, listing.start.clone(), control)?)),
    })
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().or_else(|halt| self.halt(halt).map(|()| None)).transpose()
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
