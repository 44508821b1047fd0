//! Many boards in one call: each on one thread, with the results in the order of the boards.

mod crew;

use std::collections::VecDeque;
use std::fmt;
use std::iter::{Fuse, FusedIterator};
use std::sync::Arc;
use std::time::Duration;

use crate::board::Board;
use crate::error::Result;
use crate::runtime::control::{CancelToken, Limits};
use crate::runtime::workers::Workers;

use crew::{Crew, Done, Task};

/// What may be in hand for each thread. Much of it lets the others go on while one has a hard board.
const MOST_BOARDS: usize = 1024;
const MOST_BYTES: usize = 8 << 20;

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
    /// For each board in hand: its bytes, and its result once that has come.
    places: VecDeque<(usize, Option<Done<R>>)>,
    /// The number of the first of those, and the bytes of them all.
    first: u64,
    bytes: usize,
}

impl<I: Iterator<Item: IntoBoard>, R: Send + 'static> Each<I, R> {
    /// Each thread calls `make` with the limits of one board, and the result with each of its boards and its number.
    pub(crate) fn new<T, W: Fn(&Board, u64) -> Result<T> + Send + Sync + 'static>(
        boards: I,
        limits: &Limits,
        finish: impl Fn(Result<(Board, T)>) -> R + Send + Sync + 'static,
        make: impl Fn(Limits) -> W + Send + Sync + 'static,
    ) -> Result<Self> {
        let (threads, flag) = (Workers::new(limits.threads)?.threads(), CancelToken::new());
        let limits = Limits { threads: Some(1), progress: None, flag: Some(flag.clone()), ..limits.clone() };
        let finish = Arc::new(finish);
        let make_task = move || -> Task<I::Item, R> {
            let [token, flag] = [&limits.token, &limits.flag].map(|token| token.as_ref().map(CancelToken::relayed));
            let (work, finish) = (make(Limits { token, flag, ..limits.clone() }), finish.clone());
            Box::new(move |source, number| {
                let board = source.into_board();
                // A result may hold the board, or its solution as text.
                let bytes = board.as_ref().map_or(0, |board| IntoBoard::bytes(board) + 8 * board.n() as usize);
                (finish(board.and_then(|board| work(&board, number).map(|report| (board, report)))), bytes)
            })
        };
        let crew = Crew::new(Box::new(make_task), threads, MOST_BYTES * threads, flag);
        Ok(Each { boards: boards.fuse(), crew, places: VecDeque::new(), first: 0, bytes: 0 })
    }

    /// Waits for the next result for up to about this long, and tells whether `next` will now return without waiting.
    /// The calling thread takes no board meanwhile, even where there is to be only one thread.
    pub fn wait(&mut self, timeout: Duration) -> bool {
        self.hand_out();
        while self.places.front().is_some_and(|(_, done)| done.is_none()) {
            let is_busy = self.places.len() > MOST_BOARDS / 4;
            let place = |done: Done<R>| {
                let at = (done.number - self.first) as usize;
                self.places[at].1 = Some(done);
            };
            if !self.crew.collect(timeout, is_busy, place) {
                return false;
            }
            if timeout != Duration::MAX {
                return self.places[0].1.is_some();
            }
        }
        true
    }

    fn hand_out(&mut self) {
        let threads = self.crew.threads;
        while (self.places.len() <= threads
            || self.places.len() < MOST_BOARDS * threads && self.bytes < MOST_BYTES * threads)
            && let Some(board) = self.boards.next()
        {
            let (bytes, number) = (board.bytes(), self.first + self.places.len() as u64);
            self.bytes += bytes;
            self.places.push_back((bytes, self.crew.give(board, number, self.places.len())));
        }
    }
}

impl<I: Iterator<Item: IntoBoard>, R: Send + 'static> Iterator for Each<I, R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        let done = if self.crew.threads == 1 && self.places.is_empty() {
            self.crew.run(self.boards.next()?, self.first)
        } else {
            if self.places.front().is_none_or(|(_, done)| done.is_none()) {
                self.wait(Duration::MAX);
            }
            let (bytes, done) = self.places.pop_front()?;
            self.bytes -= bytes;
            done?
        };
        self.first += 1;
        Some(self.crew.release(done))
    }
}

impl<I: Iterator<Item: IntoBoard>, R: Send + 'static> FusedIterator for Each<I, R> {}

impl<I: Iterator, R> fmt::Debug for Each<I, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Each").field("given", &self.first).field("in_hand", &self.places.len()).finish_non_exhaustive()
    }
}
