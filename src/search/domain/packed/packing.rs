//! What the packed search works out once for a board, and shares among the workers.

use std::sync::Arc;

use super::layout::{self, Layout};
use crate::board::square::Square;
use crate::search::axes::{RowsAndColumns, Slope};
use crate::search::diagonal_sums::bound::DiagonalBound;
use crate::search::diagonal_sums::ranking::{DiagonalSets, Ranking};
use crate::simd::Backend;

pub(crate) struct Packing {
    pub(crate) layout: Layout,
    pub(super) backend: Backend,
    /// Only where the search is of all free lines, and the diagonals are few enough to rank.
    pub(crate) ranking: Option<Arc<Ranking>>,
    pub(super) bound: Option<DiagonalBound>,
}

impl Packing {
    /// The most open squares that can fit, where each is on two required lines.
    pub(crate) const MOST_SQUARES: usize = 32 * layout::MOST_WORDS;

    /// For a search that gives each of the `required` lines a queen on these open squares. `None` if they do not fit.
    pub(crate) fn of_part(squares: Vec<Square>, required: &RowsAndColumns, backend: Backend) -> Option<Self> {
        Some(Packing { layout: Layout::new(squares, required)?, backend, ranking: None, bound: None })
    }

    /// The same for all the free lines of a board of `n` rows. Only for those are the sums of the diagonals known.
    pub(crate) fn of_board(n: u32, squares: Vec<Square>, free: &RowsAndColumns, backend: Backend) -> Option<Self> {
        let layout = Layout::new(squares, free)?;
        let ranking = Ranking::new(n, free, &layout.squares).map(Arc::new);
        Some(Packing { bound: ranking.as_ref().and_then(DiagonalBound::new), ranking, layout, backend })
    }

    /// This board with only the squares whose diagonals are both in `sets`.
    pub(crate) fn within(&self, sets: DiagonalSets) -> Option<Self> {
        let ranking = self.ranking.as_ref()?;
        let is_within = |ranks: &[u8; 2]| Slope::BOTH.into_iter().all(|slope| sets[slope] >> ranks[slope] & 1 == 1);
        let squares = self.layout.squares.iter().zip(&ranking.ranks).filter(|(_, ranks)| is_within(ranks));
        Packing::of_board(ranking.n, squares.map(|(&square, _)| square).collect(), &ranking.free, self.backend)
    }

    /// Leaves out the one rule that a proof cannot follow.
    pub(crate) fn traceable(mut self) -> Self {
        self.bound.iter_mut().for_each(|bound| bound.counts_colours = false);
        self
    }
}
