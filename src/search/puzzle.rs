//! A board, prepared for the questions that searches ask, and the vector instructions that they are to use.
//!
//! Only a board whose given queens do not clash may be searched.

use std::sync::Arc;

use super::axes::{Axis, RowsAndColumns};
use crate::board::square::Square;
use crate::board::{Board, Diagonal};
use crate::error::Result;
use crate::runtime::control::{Control, Halt, STRETCH};
use crate::runtime::memory::{self, Buffer};
use crate::simd::Backend;

pub(crate) struct Puzzle {
    pub(crate) board: Board,
    pub(crate) backend: Backend,
    /// The rows and the columns of the given queens, each in order.
    given: RowsAndColumns,
    /// The diagonals that are blocked or hold a given queen, in order.
    closed: Vec<Diagonal>,
    blocked: Arc<Blocked>,
}

/// The squares that were blocked one by one, each as row * N + column.
enum Blocked {
    None,
    /// A bit for each square, where that takes no more than a few words for each blocked one.
    Matrix(Vec<u64>),
    Sorted(Vec<u64>),
}

impl Blocked {
    /// The words of a matrix, if `board` gets one.
    fn matrix_words(board: &Board) -> Option<u64> {
        let squares = u64::from(board.n()).pow(2);
        (squares <= 256 * board.blocked().len() as u64 + (1 << 20)).then(|| squares.div_ceil(64))
    }

    fn of(board: &Board) -> Self {
        let squares = board.blocked().map(|at| u64::from(at.row) * u64::from(board.n()) + u64::from(at.column));
        match Self::matrix_words(board) {
            _ if squares.len() == 0 => Blocked::None,
            Some(words) => {
                let mut bits = vec![0; words as usize];
                squares.for_each(|at| bits[(at / 64) as usize] |= 1 << (at % 64));
                Blocked::Matrix(bits)
            }
            None => Blocked::Sorted(squares.collect()),
        }
    }
}

impl Puzzle {
    /// An upper estimate of the memory of the puzzle of `board`, which also covers the look for a clash.
    pub(crate) fn bytes(board: &Board) -> u64 {
        let diagonals = 2 * board.queens().len() as u64 + board.blocked_diagonals().len() as u64;
        board.bytes() + 32 * diagonals + 8 * Blocked::matrix_words(board).unwrap_or(board.blocked().len() as u64)
    }

    pub(crate) fn new(board: &Board, backend: Backend) -> Arc<Self> {
        Self::with_blocked(board.clone(), backend, Arc::new(Blocked::of(board)))
    }

    /// The puzzle with more given queens, which stand on open squares and do not attack each other.
    pub(crate) fn with_queens(&self, queens: &[Square]) -> Result<Arc<Self>> {
        memory::probe(Self::bytes(&self.board) + 128 * queens.len() as u64)?;
        let mut board = self.board.clone();
        board.add_queens(queens.iter().copied())?;
        Ok(Self::with_blocked(board, self.backend, self.blocked.clone()))
    }

    fn with_blocked(board: Board, backend: Backend, blocked: Arc<Blocked>) -> Arc<Self> {
        let rows = board.queens().map(|queen| queen.row).collect();
        let mut columns: Vec<u32> = board.queens().map(|queen| queen.column).collect();
        let mut closed: Vec<Diagonal> = board.closed_diagonals().collect();
        columns.sort_unstable();
        closed.sort_unstable();
        Arc::new(Puzzle { given: [rows, columns], board, backend, closed, blocked })
    }

    pub(crate) fn n(&self) -> u32 {
        self.board.n()
    }

    /// How many rows have no given queen.
    pub(crate) fn free(&self) -> usize {
        self.n() as usize - self.given[Axis::Rows].len()
    }

    /// The rows, or the columns, without a given queen, in order.
    pub(crate) fn free_lines(&self, axis: Axis, control: &Control) -> Result<Vec<u32>, Halt> {
        let mut lines = Vec::new();
        memory::reserve(&mut lines, self.free())?;
        let mut next = 0;
        for (step, given) in self.given[axis].iter().copied().chain([self.n()]).enumerate() {
            control.check_at(step)?;
            while given - next > STRETCH as u32 {
                control.check()?;
                lines.extend(next..next + STRETCH as u32);
                next += STRETCH as u32;
            }
            lines.extend(next..given);
            next = given.saturating_add(1);
        }
        Ok(lines)
    }

    pub(crate) fn free_rows_and_columns(&self, control: &Control) -> Result<RowsAndColumns, Halt> {
        Ok([self.free_lines(Axis::Rows, control)?, self.free_lines(Axis::Columns, control)?])
    }

    /// The `rank`-th of [`free_lines`](Self::free_lines).
    pub(crate) fn free_line(&self, axis: Axis, rank: u32) -> u32 {
        let given = &self.given[axis];
        // `given[i] - i` free lines come before the `i`-th given one.
        let (mut low, mut high) = (0, given.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if given[middle] - middle as u32 <= rank { (middle + 1, high) } else { (low, middle) };
        }
        rank + low as u32
    }

    /// Whether this square was blocked by itself. For blocked diagonals, see [`taken`](super::taken).
    #[inline(always)]
    pub(crate) fn has_block(&self, row: u32, column: u32) -> bool {
        let at = u64::from(row) * u64::from(self.n()) + u64::from(column);
        match &*self.blocked {
            Blocked::None => false,
            Blocked::Matrix(bits) => bits[(at / 64) as usize] >> (at % 64) & 1 == 1,
            Blocked::Sorted(squares) => squares.binary_search(&at).is_ok(),
        }
    }

    /// [`has_block`](Self::has_block) for squares that come in row order. It looks near where it found the last.
    #[inline(always)]
    pub(crate) fn blocks_in_order(&self) -> impl FnMut(u32, u32) -> bool {
        let mut rest = if let Blocked::Sorted(squares) = &*self.blocked { Some(&squares[..]) } else { None };
        move |row, column| {
            let Some(rest) = &mut rest else { return self.has_block(row, column) };
            let at = u64::from(row) * u64::from(self.n()) + u64::from(column);
            let mut reach = 1;
            while rest.get(reach).is_some_and(|&square| square < at) {
                reach *= 2;
            }
            *rest = &rest[rest[..reach.min(rest.len())].partition_point(|&square| square < at)..];
            rest.first() == Some(&at)
        }
    }

    /// Whether the board allows a queen on this square of a free row and a free column.
    pub(crate) fn is_open(&self, square: Square) -> bool {
        !self.has_block(square.row, square.column)
            && !self.board.diagonals_through(square).iter().any(|diagonal| self.closed.binary_search(diagonal).is_ok())
    }

    /// A column for each row, with those of the given queens filled in.
    pub(crate) fn given_columns(&self) -> Result<Buffer<u32>> {
        self.columns_with([])
    }

    /// The same, with those of more queens.
    pub(crate) fn columns_with(&self, queens: impl IntoIterator<Item = Square>) -> Result<Buffer<u32>> {
        let mut columns = Buffer::zeroed(self.n() as usize)?;
        self.board.queens().chain(queens).for_each(|queen| columns[queen.row as usize] = queen.column);
        Ok(columns)
    }
}
