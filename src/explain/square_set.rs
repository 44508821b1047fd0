//! A set of squares that may hold most of a large board.

use std::fmt;

use crate::board::square::Square;
use crate::error::Result;
use crate::runtime::memory;
use crate::simd::ones;

/// Some squares of a board. It takes a bit for each square of that board.
#[derive(Clone, PartialEq, Eq)]
pub struct SquareSet {
    n: u32,
    words: Vec<u64>,
}

impl SquareSet {
    pub(super) fn new(n: u32) -> Result<Self> {
        Ok(SquareSet { n, words: memory::collect((0..n.pow(2).div_ceil(64)).map(|_| 0))? })
    }

    pub(super) fn insert(&mut self, square: Square) {
        let at = square.row * self.n + square.column;
        self.words[at as usize / 64] |= 1 << (at % 64);
    }

    /// Whether it has this square.
    pub fn contains(&self, &Square { row, column }: &Square) -> bool {
        let has = |at: u32| self.words[at as usize / 64] >> (at % 64) & 1 == 1;
        row < self.n && column < self.n && has(row * self.n + column)
    }

    /// How many squares it has.
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has no square.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// Its squares, in row order.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        let places =
            (0..).step_by(64).zip(&self.words).flat_map(|(first, &word)| ones(word).map(move |bit| first + bit));
        places.map(|at: u32| Square::new(at / self.n, at % self.n))
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
