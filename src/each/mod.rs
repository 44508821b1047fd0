//! Many boards in one call: each on one thread, with the results in the order of the boards.

mod crew;
pub(crate) mod tasks;

use std::fmt;
use std::iter::{Fuse, FusedIterator};
use std::sync::Arc;
use std::time::Duration;

use crate::board::Board;
use crate::error::Result;
use crate::runtime::control::{CancelToken, Limits};
use crate::runtime::shelf::Shelf;
use crate::runtime::workers::Workers;

use crew::{Crew, Done, MOST_BYTES, Task};

/// The boards that may be in hand for each thread. So many let the others go on while one has a hard board.
const MOST_BOARDS: usize = 1024;

/// A board, or what a worker can make one of.
pub trait IntoBoard: Send + 'static {
    /// The board.
    ///
    /// # Errors
    /// Whatever keeps this from being a board.
    fn into_board(self) -> Result<Board>;

    /// Roughly the memory that this holds. It limits how many are read ahead.
    fn bytes(&self) -> usize;
}

impl IntoBoard for Board {
    fn into_board(self) -> Result<Board> {
        Ok(self)
    }

    fn bytes(&self) -> usize {
        16 * (self.queens().len() + self.blocked().len() + self.blocked_diagonals().len())
    }
}

impl<B: IntoBoard> IntoBoard for Result<B> {
    fn into_board(self) -> Result<Board> {
        self?.into_board()
    }

    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, B::bytes)
    }
}

/// The results for many boards, one for each and in their order.
///
/// The threads take a board each, and work a bounded way ahead of the reader, so the boards may never end. A timeout
/// holds for each board. After a deadline or a cancellation, each further board gives up at once.
///
/// The boards are drawn on the thread that reads the results. The other threads are the iterator's own, also inside a
/// rayon pool, and end when it is dropped.
#[must_use]
pub struct Each<I: Iterator, R> {
    boards: Fuse<I>,
    crew: Crew<I::Item, R>,
    /// A place for each board in hand, which counts for the board's bytes.
    results: Shelf<Done<R>>,
}

impl<I: Iterator<Item: IntoBoard>, R: Send + 'static> Each<I, R> {
    /// Each thread calls `make` with the limits of one board, and the result with each of its boards and its number.
    pub(crate) fn new<T, W: Fn(&Board, u64) -> Result<T> + Send + Sync + 'static>(
        boards: I,
        limits: &Limits,
        finish: impl Fn(Result<(Board, T)>) -> R + Send + Sync + 'static,
        make: impl Fn(Limits) -> W + Send + Sync + 'static,
    ) -> Result<Self> {
        let threads = Workers::new(limits.threads)?.threads();
        let flag = CancelToken::new();
        let limits = Limits { threads: Some(1), progress: None, flag: Some(flag.clone()), ..limits.clone() };
        let finish = Arc::new(finish);
        let make_task = move || -> Task<I::Item, R> {
            let [token, flag] = [&limits.token, &limits.flag].map(|token| token.as_ref().map(CancelToken::relayed));
            let work = make(Limits { token, flag, ..limits.clone() });
            let finish = finish.clone();
            Box::new(move |source, number| {
                let board = source.into_board();
                // A result may hold the board, or its solution as text.
                let bytes = board.as_ref().map_or(0, |board| IntoBoard::bytes(board) + 8 * board.n() as usize);
                (finish(board.and_then(|board| work(&board, number).map(|report| (board, report)))), bytes)
            })
        };
        let crew = Crew::new(Box::new(make_task), threads, flag);
        Ok(Each { boards: boards.fuse(), crew, results: Shelf::new() })
    }

    /// Waits for the next result for up to about this long, and tells whether `next` will now return without waiting.
    /// The calling thread takes no board meanwhile, even where there is to be only one thread.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.hand_out();
        while self.results.is_waiting() {
            let is_busy = self.results.len() > MOST_BOARDS / 4;
            let has_news = self.crew.collect(timeout, is_busy, |done| self.results.put(done.number, 0, done));
            if !has_news || timeout != Duration::MAX {
                break;
            }
        }
        !self.results.is_waiting()
    }

    fn hand_out(&mut self) {
        // The crew shrinks if the system refuses it a thread.
        while let threads = self.crew.threads
            && (self.results.len() <= threads
                || self.results.len() < MOST_BOARDS * threads && self.results.bytes < MOST_BYTES * threads)
            && let Some(board) = self.boards.next()
        {
            let others = self.results.len();
            let number = self.results.reserve(board.bytes());
            if let Some(done) = self.crew.give(board, number, others) {
                // There is no thread to keep busy, and little memory for more results.
                return self.results.put(number, 0, done);
            }
        }
    }
}

impl<I: Iterator<Item: IntoBoard>, R: Send + 'static> Iterator for Each<I, R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        if self.crew.threads == 1 && self.results.len() == 0 {
            let board = self.boards.next()?;
            let number = self.results.reserve(0);
            self.results.put(number, 0, self.crew.run(board, number));
        } else if self.results.len() == 0 || self.results.is_waiting() {
            self.wait(Duration::MAX);
        }
        self.results.take().map(|done| self.crew.release(done))
    }
}

impl<I: Iterator<Item: IntoBoard>, R: Send + 'static> FusedIterator for Each<I, R> {}

impl<I: Iterator, R> fmt::Debug for Each<I, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Each").field("in_hand", &self.results.len()).finish_non_exhaustive()
    }
}
