//! The board as the bounded search takes it, and what its workers have learned near the root.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::relaxation::MOST_LINES;
use super::subproblem::{Lines, State, Subproblem, diagonals};
use crate::board::square::Square;
use crate::board::{Diagonal, Line};
use crate::runtime::control::{Control, Halt};
use crate::search::axes::Slope;
use crate::search::open::{OpenSquares, RISING, ROW};
use crate::search::puzzle::Puzzle;
use crate::search::reach::is_dense;
use crate::search::remainder::Remainder;
use crate::search::weights::{pigeonhole, proposal};
use crate::simd::Backend;

/// The most open squares of a board. Each level of the tree has its own list of them.
const MOST_SQUARES: usize = 1 << 15;
/// The open squares at which the packed search is first tried. Much higher, it seldom ends; much lower, it saves
/// little.
const LAST_SQUARES: usize = 220;
/// So many required diagonals show that fractions of queens only just fit.
const SETTLED: usize = 4;

/// What the workers of one bounded search share.
pub(crate) struct Root {
    pub(super) open: OpenSquares,
    pub(super) backend: Backend,
    /// [`LAST_SQUARES`], unless a test lowers it.
    pub(crate) last_squares: usize,
    has_settled_diagonals: AtomicBool,
    /// For each line, if the very first fit has failed.
    pub(super) refuting: OnceLock<Vec<i64>>,
}

impl Root {
    /// `None` if the board has too many open squares or lines.
    pub(crate) fn new(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Option<Self>, Halt> {
        if 2 * puzzle.free() > MOST_LINES {
            return Ok(None);
        }
        let open = Remainder::new(puzzle, None, control)?.all(MOST_SQUARES, control)?;
        let root = |open| Root {
            open,
            backend: puzzle.backend,
            last_squares: LAST_SQUARES,
            has_settled_diagonals: false.into(),
            refuting: OnceLock::new(),
        };
        Ok(open.filter(|open| open.lines() <= MOST_LINES).map(root))
    }

    pub(crate) fn squares(&self) -> usize {
        self.open.len
    }

    /// An estimate of the memory of one worker's tree. Its path has about two nodes a row, which shrink on the way
    /// down.
    pub(crate) fn bytes(&self) -> u64 {
        (self.open.kinds[ROW].len() * (12 * self.open.len + 64 * self.open.lines())) as u64
    }

    pub(crate) fn is_dense(&self) -> bool {
        is_dense(self.open.len, self.open.kinds[ROW].len())
    }

    /// Whether probing has found that fractions of queens only just fit. No other search is then likely to do well.
    pub(crate) fn is_tight(&self) -> bool {
        self.has_settled_diagonals.load(Relaxed)
    }

    pub(crate) fn mark_as_tight(&self) {
        self.has_settled_diagonals.store(true, Relaxed);
    }

    pub(super) fn learn_from_probed(&self, subproblem: &Subproblem) {
        let diagonals = &subproblem.states[self.open.kinds[RISING].start..];
        if diagonals.iter().filter(|&&state| state == State::Required).count() >= SETTLED {
            self.mark_as_tight();
        }
    }

    /// If the very first fit has failed: its weights, for the checker of weights. They will not pass that if they rest
    /// on forced queens.
    pub(crate) fn weights(&self, control: &Control) -> Result<Option<Vec<(Line, i32)>>, Halt> {
        let Some(weights) = self.refuting.get() else { return Ok(None) };
        let weights: Vec<f64> = weights.iter().map(|&weight| weight as f64).collect();
        Ok(Some(pigeonhole::find(&self.open, &weights, control)?.unwrap_or_else(|| proposal(&self.open, &weights))))
    }

    /// The diagonals that counts are of, by slope, from left to right.
    pub(crate) fn diagonals(&self) -> [Vec<Diagonal>; 2] {
        let diagonal = |line| if let Line::Diagonal(diagonal) = self.open.line(line) { Some(diagonal) } else { None };
        Slope::BOTH.map(|slope| diagonals(&self.open, slope).filter_map(diagonal).collect())
    }

    pub(super) fn square(&self, lines: Lines) -> Square {
        self.open.square(lines.map(u32::from))
    }
}
