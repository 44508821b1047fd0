//! Domain reduction for a board of up to 64 rows, in a few words. It sets up no tables, which would cost more than the
//! whole search of an easy board.
//!
//! The taken columns fit a word, and the taken diagonals of each slope fit two. Shifts then give the open squares of
//! any row. The row with the fewest goes first, unless a column has only one, and its squares are tried in random order.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::effort::Effort;
use super::recorder::{Action, Recorder};
use super::tree::{Step, View};
use crate::board::square::Square;
use crate::board::{Board, Diagonal};
use crate::simd::{Backend, ones, with_simd};

/// With more rows waiting, all have plenty of open squares, and looking for the one with the fewest does not pay.
const MOST_COMPARED: u32 = 28;

pub(crate) struct Tiny {
    n: u32,
    backend: Backend,
    rng: Xoshiro256PlusPlus,
    /// For each row, the squares that are blocked one by one.
    blocked: [u64; 64],
    /// The lines that the board itself leaves, and those that are left now.
    start: Lines,
    lines: Lines,
    columns: [u32; 64],
    /// For each queen of the search, and for the next: her row, and its squares that are still to try.
    rows: [u8; 65],
    untried: [u64; 65],
    /// How many queens the search has placed. `None` before its start.
    depth: Option<usize>,
    pub(crate) effort: Effort,
}

/// The rows and the columns without a queen, and the diagonals that are taken.
#[derive(Clone, Copy)]
struct Lines {
    rows: u64,
    columns: u64,
    /// A square has the bit `row + column` of the first, and `63 - row + column` of the second.
    rising: u128,
    falling: u128,
}

impl Lines {
    /// Puts a queen on an open square, or takes her off again.
    #[inline(always)]
    fn toggle(&mut self, Square { row, column }: Square) {
        let (row, column) = (row % 64, column % 64);
        self.rows ^= 1 << row;
        self.columns ^= 1 << column;
        self.rising ^= 1 << (row + column);
        self.falling ^= 1 << (63 - row + column);
    }
}

impl Tiny {
    pub(crate) fn takes(board: &Board) -> bool {
        board.n() <= u64::BITS
    }

    /// Whether the board has so few free rows that its whole search takes under a millisecond.
    pub(crate) fn counts_at_once(board: &Board) -> bool {
        Self::takes(board) && board.n() as usize <= 10 + board.queens().len()
    }

    /// It [`takes`](Self::takes) the board, whose given queens do not clash.
    pub(crate) fn new(board: &Board, seed: u64, backend: Backend) -> Self {
        let n = board.n();
        let all = u64::MAX >> (64 - n);
        let mut lines = Lines { rows: all, columns: all, rising: 0, falling: 0 };
        let mut columns = [0; 64];
        let mut blocked = [0; 64];
        for queen in board.queens() {
            lines.toggle(queen);
            columns[queen.row as usize] = queen.column;
        }
        board.blocked().for_each(|square| blocked[square.row as usize] |= 1 << square.column);
        for diagonal in board.blocked_diagonals() {
            match diagonal {
                Diagonal::Rising(index) => lines.rising |= 1 << index,
                Diagonal::Falling(index) => lines.falling |= 1 << (u64::from(62 + n) - index),
            }
        }
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (rows, untried, effort) = ([0; 65], [0; 65], Effort::default());
        Tiny { n, backend, rng, blocked, start: lines, lines, columns, rows, untried, depth: None, effort }
    }

    /// Those of the solution that it has just found.
    pub(crate) fn columns(&self) -> &[u32] {
        &self.columns[..self.n as usize]
    }

    /// Takes all its queens off, to search in another order.
    pub(crate) fn restart(&mut self, recorder: Option<&mut Recorder>) {
        self.lines = self.start;
        self.depth = None;
        self.count(Action::Restart, recorder);
    }

    /// Goes on to the next solution, or for so many `nodes`. Between restarts, it meets each solution once.
    pub(crate) fn advance(&mut self, nodes: u64, recorder: Option<&mut Recorder>) -> Step {
        match recorder {
            None if self.n <= 32 => with_simd!(self.backend, |_simd| self.search::<true>(nodes, None)),
            None => with_simd!(self.backend, |_simd| self.search::<false>(nodes, None)),
            recorder => self.search::<false>(nodes, recorder),
        }
    }

    #[inline(always)]
    fn search<const IS_NARROW: bool>(&mut self, nodes: u64, mut recorder: Option<&mut Recorder>) -> Step {
        let last_node = self.effort.nodes + nodes;
        let is_new = self.depth.is_none();
        let mut depth = self.depth.unwrap_or(0);
        if is_new {
            (self.rows[0], self.untried[0]) = self.branch::<IS_NARROW>();
        }
        let step = loop {
            let untried = self.untried[depth];
            if untried == 0 {
                if depth == 0 {
                    break if is_new && self.lines.rows == 0 { Step::Found } else { Step::Exhausted };
                }
                depth -= 1;
                let queen = Square::new(self.rows[depth].into(), self.columns[usize::from(self.rows[depth])]);
                self.lines.toggle(queen);
                self.count(Action::TakeBack(queen), recorder.as_deref_mut());
                continue;
            }
            if self.effort.nodes == last_node {
                break Step::Paused;
            }
            // The first untried square from a random column on. That is far quicker than giving all the same chance.
            let from = ((u64::from(self.rng.next_u32()) * u64::from(self.n)) >> 32) as u32;
            let queen = Square::new(self.rows[depth].into(), (untried.rotate_right(from).trailing_zeros() + from) % 64);
            self.untried[depth] ^= 1 << queen.column;
            self.lines.toggle(queen);
            let (row, squares) = self.branch::<IS_NARROW>();
            if squares == 0 && self.lines.rows != 0 {
                self.lines.toggle(queen);
                self.count(Action::Fail(queen), recorder.as_deref_mut());
                continue;
            }
            self.columns[queen.row as usize] = queen.column;
            depth += 1;
            (self.rows[depth], self.untried[depth]) = (row, squares);
            self.count(Action::Place(queen), recorder.as_deref_mut());
            if self.lines.rows == 0 {
                break Step::Found;
            }
        };
        self.depth = Some(depth);
        step
    }

    /// On a narrow board, of up to 32 rows, the diagonals of each slope lie within one word, which is quicker to shift.
    #[inline(always)]
    fn open_in<const IS_NARROW: bool>(&self, row: u32) -> u64 {
        let row = row % 64;
        let Lines { rising, falling, .. } = self.lines;
        let attacked = match IS_NARROW {
            true => rising as u64 >> row | (falling >> 32) as u64 >> (31 - row % 32),
            false => (rising >> row) as u64 | (falling >> (63 - row)) as u64,
        };
        self.lines.columns & !(attacked | self.blocked[row as usize])
    }

    /// A waiting row, and some of its squares, of which every solution has one. It has none at a dead end.
    #[inline(always)]
    fn branch<const IS_NARROW: bool>(&self) -> (u8, u64) {
        let Lines { rows, columns, .. } = self.lines;
        if rows.count_ones() > MOST_COMPARED {
            // The middle rows attack the most squares, so they go first.
            let row = (rows.rotate_right(self.n / 4).trailing_zeros() + self.n / 4) % 64;
            return (row as u8, self.open_in::<IS_NARROW>(row));
        }
        // The columns that are open in one row at least, and in two.
        let (mut once, mut twice) = (0, 0);
        // The open squares of the best row, then its distance from the middle, and then the row itself.
        let mut best = u32::MAX;
        for row in ones(rows) {
            let open = self.open_in::<IS_NARROW>(row);
            twice |= once & open;
            once |= open;
            best = best.min(open.count_ones() << 16 | (2 * row).abs_diff(self.n) << 8 | row);
        }
        if once != columns || rows == 0 {
            return (0, 0);
        }
        if best >> 16 > 1 && once != twice {
            let column = 1 << (once ^ twice).trailing_zeros();
            return (ones(rows).find(|&row| self.open_in::<IS_NARROW>(row) & column != 0).unwrap_or(0) as u8, column);
        }
        (best as u8, self.open_in::<IS_NARROW>(best % 64))
    }

    #[inline(always)]
    fn count(&mut self, action: Action, recorder: Option<&mut Recorder>) {
        self.effort += action.effort();
        if let Some(recorder) = recorder {
            recorder.add(action, || self.view());
        }
    }

    fn view(&self) -> View {
        let placed = (0..self.n).filter(|row| self.lines.rows >> row & 1 == 0);
        let open = ones(self.lines.rows)
            .flat_map(|row| ones(self.open_in::<false>(row)).map(move |column| Square::new(row, column)));
        View {
            queens: placed.map(|row| Square::new(row, self.columns[row as usize])).collect(),
            open: Some(open.collect()),
        }
    }
}
