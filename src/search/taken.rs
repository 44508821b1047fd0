//! A bit for each diagonal that holds a queen or is blocked.
//!
//! Rising and falling diagonals are both numbered so that, down a column, the number grows by one from row to row. So
//! 64 neighbouring bits tell which of 64 neighbouring rows are attacked in that column.

use crate::board::{Board, Diagonal};
use crate::error::Result;
use crate::runtime::memory::Buffer;

#[derive(Default)]
pub(crate) struct TakenDiagonals {
    n: usize,
    pub(crate) rising: Buffer<u64>,
    pub(crate) falling: Buffer<u64>,
}

impl TakenDiagonals {
    /// Bits before the first diagonal, so that a window of rows may start above the board.
    const MARGIN: usize = 64;

    /// The diagonals that `board` blocks and that its given queens hold.
    pub(crate) fn of(board: &Board) -> Result<Self> {
        Self::marking(board, |index| index)
    }

    /// The same for the board's transpose: windows then run along a row.
    pub(crate) fn of_transpose(board: &Board) -> Result<Self> {
        Self::marking(board, |index| 2 * u64::from(board.n() - 1) - index)
    }

    fn marking(board: &Board, falling_index: impl Fn(u64) -> u64) -> Result<Self> {
        let n = board.n() as usize;
        let words = n / 32 + 4;
        let mut diagonals = TakenDiagonals { n, rising: Buffer::zeroed(words)?, falling: Buffer::zeroed(words)? };
        for diagonal in board.closed_diagonals() {
            let (bits, index) = match diagonal {
                Diagonal::Rising(index) => (&mut diagonals.rising, index),
                Diagonal::Falling(index) => (&mut diagonals.falling, falling_index(index)),
            };
            let at = index as usize + Self::MARGIN;
            bits[at / 64] |= 1 << (at % 64);
        }
        Ok(diagonals)
    }

    /// The bits of a square's rising and falling diagonal, on a board of `n`.
    #[inline(always)]
    pub(crate) fn bits(n: usize, row: usize, column: usize) -> [usize; 2] {
        [Self::MARGIN + row + column, Self::MARGIN + row + (n - 1 - column)]
    }

    #[inline(always)]
    pub(crate) fn are_free(&self, row: u32, column: u32) -> bool {
        let [rising, falling] = Self::bits(self.n, row as usize, column as usize);
        (self.rising[rising / 64] >> (rising % 64) | self.falling[falling / 64] >> (falling % 64)) & 1 == 0
    }

    /// Puts a queen on a square whose diagonals are free, or takes it off again.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, row: u32, column: u32) {
        let [rising, falling] = Self::bits(self.n, row as usize, column as usize);
        self.rising[rising / 64] ^= 1 << (rising % 64);
        self.falling[falling / 64] ^= 1 << (falling % 64);
    }

    /// Bit `i` tells whether `column` is attacked in row `first + i`.
    #[inline(always)]
    pub(crate) fn attacked(&self, first: u32, column: u32) -> u64 {
        let [rising, falling] = Self::bits(self.n, first as usize, column as usize);
        let read = |bits: &[u64], at: usize| Self::window(bits[at / 64], bits[at / 64 + 1], at);
        read(&self.rising, rising) | read(&self.falling, falling)
    }

    /// The 64 bits from bit `at`, given the two words that hold them.
    #[inline(always)]
    pub(crate) fn window(low: u64, high: u64, at: usize) -> u64 {
        ((u128::from(high) << 64 | u128::from(low)) >> (at % 64)) as u64
    }
}
