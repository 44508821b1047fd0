//! A board, prepared for the questions that searches ask. Its given queens do not clash.

use std::collections::HashSet;

use crate::board::square::Square;
use crate::board::{Board, Diagonal};
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};

pub(crate) struct Puzzle {
    pub(crate) board: Board,
    /// The rows and the columns of the given queens, each in order.
    given: [Vec<u32>; 2],
    /// The diagonals that are blocked or hold a given queen.
    closed: HashSet<Diagonal>,
    blocked: Blocked,
}

/// The squares that were blocked one by one.
enum Blocked {
    None,
    /// A bit for each square, where that takes no more than a few words for each blocked one.
    Matrix(Vec<u64>),
    Set(HashSet<Square>),
}

impl Puzzle {
    /// An upper estimate of the memory of the puzzle of `board`, which also covers the look for a clash.
    pub(crate) fn bytes(board: &Board) -> u64 {
        let diagonals = 2 * board.queens().len() as u64 + board.blocked_diagonals().len() as u64;
        // A hash table may be less than half full, and holds its old slots too while it grows.
        board.bytes() + 64 * diagonals + 32 * board.blocked().len() as u64 + (1 << 17)
    }

    pub(crate) fn new(board: &Board) -> Self {
        let mut columns: Vec<u32> = board.queens().map(|queen| queen.column).collect();
        columns.sort_unstable();
        let closed = board.closed_diagonals();
        let (n, count) = (u64::from(board.n()), board.blocked().len() as u64);
        let blocked = if count == 0 {
            Blocked::None
        } else if n * n <= 256 * count + (1 << 20) {
            let mut bits = vec![0; (n * n).div_ceil(64) as usize];
            for at in board.blocked().map(|square| u64::from(square.row) * n + u64::from(square.column)) {
                bits[(at / 64) as usize] |= 1 << (at % 64);
            }
            Blocked::Matrix(bits)
        } else {
            Blocked::Set(board.blocked().collect())
        };
        let given = [board.queens().map(|queen| queen.row).collect(), columns];
        Puzzle { board: board.clone(), given, closed: closed.collect(), blocked }
    }

    pub(crate) fn n(&self) -> u32 {
        self.board.n()
    }

    /// How many rows have no given queen.
    pub(crate) fn free(&self) -> usize {
        self.n() as usize - self.given[0].len()
    }

    /// The rows (`side` 0) or the columns (`side` 1) without a given queen, in order.
    pub(crate) fn free_lines(&self, side: usize, control: &Control) -> Result<Vec<u32>, Halt> {
        let mut lines = Vec::new();
        memory::reserve(&mut lines, self.free())?;
        let mut given = self.given[side].iter().peekable();
        for line in 0..self.n() {
            control.check_at(line as usize)?;
            if given.next_if_eq(&&line).is_none() {
                lines.push(line);
            }
        }
        Ok(lines)
    }

    /// The `rank`-th of [`free_lines`](Self::free_lines).
    pub(crate) fn free_line(&self, side: usize, rank: u32) -> u32 {
        let given = &self.given[side];
        // `given[i] - i` free lines come before the `i`-th given one.
        let (mut low, mut high) = (0, given.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if given[middle] - middle as u32 <= rank { (middle + 1, high) } else { (low, middle) };
        }
        rank + low as u32
    }

    /// Whether this square was blocked by itself. Blocked diagonals are in [`Diagonals`](super::diagonals::Diagonals).
    #[inline(always)]
    pub(crate) fn has_block(&self, row: u32, column: u32) -> bool {
        match &self.blocked {
            Blocked::None => false,
            Blocked::Matrix(bits) => {
                let at = row as usize * self.n() as usize + column as usize;
                bits[at / 64] >> (at % 64) & 1 == 1
            }
            Blocked::Set(squares) => squares.contains(&Square::new(row, column)),
        }
    }

    /// Whether the board allows a queen on this square of a free row and a free column.
    pub(crate) fn is_open(&self, square: Square) -> bool {
        !self.has_block(square.row, square.column)
            && !self.board.diagonals_through(square).iter().any(|diagonal| self.closed.contains(diagonal))
    }

    /// A column for each row, with those of the given queens filled in.
    pub(crate) fn given_columns(&self) -> Result<Buffer<u32>> {
        let mut columns = Buffer::zeroed(self.n() as usize)?;
        self.board.queens().for_each(|queen| columns[queen.row as usize] = queen.column);
        Ok(columns)
    }
}
