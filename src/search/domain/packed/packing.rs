//! A board, packed.

use std::sync::Arc;

use super::bound::DiagonalBound;
use super::layout::{self, Layout};
use super::ranking::Ranking;
use super::sets::{self, DiagonalSets};
use crate::board::square::Square;

/// What is worked out once for a board, and shared by the workers.
pub(crate) struct Packing {
    pub(super) layout: Layout,
    pub(super) ranking: Option<Arc<Ranking>>,
    pub(super) bound: Option<DiagonalBound>,
}

impl Packing {
    /// The most open squares that can fit, where each is on two needy lines.
    pub(crate) const MOST_SQUARES: usize = 32 * layout::MOST_WORDS;

    /// The search that covers the `needy` rows and columns with these open squares; `None` if they do not fit. Where
    /// those are all the free lines of a board, its size can give a bound.
    pub(crate) fn new(squares: Vec<Square>, needy: &[Vec<u32>; 2], whole: Option<u32>) -> Option<Self> {
        let layout = Layout::new(squares, needy)?;
        let ranking = whole.and_then(|n| Ranking::new(n, needy, &layout.squares)).map(Arc::new);
        Some(Packing { bound: ranking.as_ref().and_then(DiagonalBound::new), ranking, layout })
    }

    /// Leaves out the one rule that a proof cannot follow.
    pub(crate) fn make_traceable(&mut self) {
        self.bound.iter_mut().for_each(|bound| bound.counts_colours = false);
    }

    /// The hundredths of a solution's weight that the lightest diagonals take, if the diagonals are few enough to rank.
    pub(crate) fn tightness(&self) -> Option<i64> {
        self.ranking.as_ref().map(|ranking| ranking.tightness)
    }

    /// The sets of diagonals that a solution could take; `None` without a ranking, or if they take more than `steps`.
    pub(crate) fn diagonal_sets(&self, steps: u64) -> Option<Vec<DiagonalSets>> {
        sets::pairs(self.ranking.as_ref()?, steps)
    }

    /// The open squares whose diagonals are both in these sets.
    pub(crate) fn squares_within(&self, sets: DiagonalSets) -> Vec<Square> {
        let squares = self.ranking.iter().flat_map(|ranking| self.layout.squares.iter().zip(&ranking.ranks));
        squares.filter(|(_, ranks)| (0..2).all(|side| sets[side] >> ranks[side] & 1 == 1)).map(|(&at, _)| at).collect()
    }
}
