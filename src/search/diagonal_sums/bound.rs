//! A bound from the weights of the diagonals, which prunes the nodes of the packed search.
//!
//! The diagonals of every solution weigh the same total (see [`ranking`](super::ranking)). Call a diagonal live if it
//! has an open square in a row that waits for its queen. If W rows wait, their queens take W live diagonals of each
//! slope, which weigh at least as much as the W lightest:
//!
//! ```text
//!   live diagonals, lightest first:   1  4  9  25 | 36  64        W = 4
//!                                    the lightest | the spare
//!
//!   slack = the total - the diagonals of the placed queens - the lightest of both slopes
//! ```
//!
//! A solution below this node takes the lightest, but swaps some for spare ones, and the swaps add exactly the slack.
//! So:
//!
//! - With a negative slack, the node is dead.
//! - A solution takes equally many dark diagonals of both slopes, and the sum of all rows and columns says whether that
//!   number is odd. If the swaps that bring this about add more than the slack, the node is dead too.
//! - A queen on a spare diagonal adds at least its excess over the heaviest of the lightest (64 - 25). A square whose
//!   two diagonals add more than the slack is closed. In integer programming, this is called reduced-cost fixing.
//! - Leaving out one of the lightest adds at least what the first spare has over it (36 - 1). Where that is more than
//!   the slack, the diagonal must get a queen, as a row must.
//!
//! For a proof, each of these is a [`Sum`], except the rule of the dark diagonals, which is then left out.

use std::sync::Arc;

use super::ranking::{DiagonalSets, MOST, Ranking, number, slope_and_rank};
use crate::search::axes::Slope::{self, Falling, Rising};
use crate::search::domain::packed::layout::{ATTACKS, Layout};
use crate::search::tree::{Notes, Sum};
use crate::simd::ones;

/// The bound doubles the cost of a node, and below this tightness it seldom halves the nodes.
const TIGHT: i64 = 94;

pub(crate) struct DiagonalBound {
    ranking: Arc<Ranking>,
    pub(crate) counts_colours: bool,
}

pub(crate) enum Narrowing {
    Impossible,
    /// Squares were closed, or a queen was placed.
    Narrowed,
    /// `needed` is the diagonal with the fewest open squares among those that must get a queen, with a bit for each.
    Stands {
        needed: Option<(usize, u64)>,
    },
}

/// The diagonals at one node. Each array is by slope.
struct Census {
    waiting_rows: usize,
    slack: i64,
    /// Odd if the queens still to come take an odd number of dark squares.
    dark_parity: u32,
    /// Those with an open square in a waiting row, and how many each has.
    live: DiagonalSets,
    counts: [[u8; MOST]; 2],
    /// The live ones that are not among the lightest, and the weight of the heaviest that is.
    spare: DiagonalSets,
    heaviest: [i64; 2],
}

impl Census {
    #[inline(always)]
    fn lightest(&self) -> DiagonalSets {
        Slope::BOTH.map(|slope| self.live[slope] ^ self.spare[slope])
    }
}

impl DiagonalBound {
    /// `None` where the bound does not repay its cost.
    pub(crate) fn new(ranking: &Arc<Ranking>) -> Option<Self> {
        (ranking.tightness >= TIGHT).then(|| DiagonalBound { ranking: ranking.clone(), counts_colours: true })
    }

    /// The squares of the diagonal with this [`number`].
    pub(crate) fn squares_on(&self, diagonal: usize) -> &[u16] {
        let (slope, rank) = slope_and_rank(diagonal);
        &self.ranking.squares[slope][rank]
    }

    /// Applies the bound to a state in which every forced queen is placed.
    #[inline(always)]
    pub(crate) fn narrow(&self, layout: &Layout, state: &mut [u64], notes: &mut impl Notes) -> Narrowing {
        let mut census = self.census(layout, state);
        if census.waiting_rows == 0 {
            return Narrowing::Stands { needed: None };
        }
        if let Some(slope) =
            Slope::BOTH.into_iter().find(|&slope| (census.live[slope].count_ones() as usize) < census.waiting_rows)
        {
            notes.note(|| self.ranking.pigeonhole(slope, census.live[slope]));
            return Narrowing::Impossible;
        }
        self.take_lightest(&mut census);
        if census.slack < 0 || self.counts_colours && !self.colours_can_agree(&census) {
            notes.note(|| self.ranking.excess(census.lightest(), census.heaviest));
            return Narrowing::Impossible;
        }
        if self.close_heavy_squares(&census, layout, state) {
            notes.note(|| self.ranking.excess(census.lightest(), census.heaviest));
            return Narrowing::Narrowed;
        }
        let Some(diagonal) = self.scarcest_needed(&census) else { return Narrowing::Stands { needed: None } };
        notes.note(|| self.why_needed(&census, diagonal));
        let squares = self.squares_on(diagonal);
        let bit = |(at, &square): (u32, &u16)| u64::from(layout.is_open(state, square.into())) << at;
        let open = (0..).zip(squares).map(bit).fold(0, |open, bit| open | bit);
        if open.count_ones() > 1 {
            return Narrowing::Stands { needed: Some((diagonal, open)) };
        }
        let attacks = layout.mask(ATTACKS + usize::from(squares[open.trailing_zeros() as usize]));
        state.iter_mut().zip(attacks).for_each(|(open, attacks)| *open &= !attacks);
        Narrowing::Narrowed
    }

    /// Finds the live diagonals, and takes those of the placed queens off the slack.
    #[inline(always)]
    fn census(&self, layout: &Layout, state: &[u64]) -> Census {
        let mut slack = self.ranking.total;
        let mut waiting_rows = 0;
        let mut live = [0u64; 2];
        let mut counts = [[0u8; MOST]; 2];
        let mut dark_parity = self.ranking.dark_parity;
        for &guard in &layout.rows {
            let is_waiting = state[guard / 64] >> (guard % 64) & 1 == 1;
            waiting_rows += usize::from(is_waiting);
            // A row that has its queen has only her square open.
            for bit in ones(layout.field(state, guard)) {
                let ranks = self.ranking.ranks[usize::from(layout.owner[guard / 64 * 64 + bit as usize])];
                for slope in Slope::BOTH {
                    let rank = usize::from(ranks[slope]) % MOST;
                    if is_waiting {
                        live[slope] |= 1 << rank;
                        counts[slope][rank] += 1;
                    } else {
                        slack -= self.ranking.weights[slope][rank];
                        dark_parity ^= (self.ranking.dark[Rising] >> rank) as u32 & u32::from(slope == Rising);
                    }
                }
            }
        }
        Census { waiting_rows, slack, dark_parity, live, counts, spare: live, heaviest: [0; 2] }
    }

    /// Takes the lightest diagonals off the slack.
    #[inline(always)]
    fn take_lightest(&self, census: &mut Census) {
        for slope in Slope::BOTH {
            for rank in ones(census.live[slope]).take(census.waiting_rows) {
                census.heaviest[slope] = self.ranking.weights[slope][rank as usize];
                census.slack -= census.heaviest[slope];
                census.spare[slope] ^= 1 << rank;
            }
        }
    }

    #[inline(always)]
    fn colours_can_agree(&self, census: &Census) -> bool {
        let lightest = |slope: Slope| census.lightest()[slope];
        let darks = Slope::BOTH.map(|slope| (lightest(slope) & self.ranking.dark[slope]).count_ones());
        // What it adds to swap the heaviest of one colour for the lightest spares of the other, until so many are dark.
        let swaps = |slope: Slope, wanted: u32| {
            let gained = if wanted > darks[slope] { self.ranking.dark[slope] } else { !self.ranking.dark[slope] };
            let mut out = lightest(slope) & !gained;
            let mut into = ones(census.spare[slope] & gained);
            let mut added = 0;
            for _ in 0..wanted.abs_diff(darks[slope]) {
                let heaviest = out.checked_ilog2()?;
                out ^= 1 << heaviest;
                added +=
                    self.ranking.weights[slope][into.next()? as usize] - self.ranking.weights[slope][heaviest as usize];
            }
            Some(added)
        };
        // Further out, both slopes only add more.
        let near = darks[Rising].min(darks[Falling]).saturating_sub(1)..=darks[Rising].max(darks[Falling]) + 1;
        let fits =
            |wanted| swaps(Rising, wanted).zip(swaps(Falling, wanted)).is_some_and(|(a, b)| a + b <= census.slack);
        near.filter(|wanted| wanted % 2 == census.dark_parity).any(fits)
    }

    /// Tells whether it closed any.
    #[inline(always)]
    fn close_heavy_squares(&self, census: &Census, layout: &Layout, state: &mut [u64]) -> bool {
        let excess =
            |slope: Slope, rank: u8| (self.ranking.weights[slope][usize::from(rank)] - census.heaviest[slope]).max(0);
        let mut has_closed = false;
        for slope in Slope::BOTH {
            // A square that is too heavy has more than half the slack on one of its diagonals.
            for rank in ones(census.spare[slope]).filter(|&rank| 2 * excess(slope, rank as u8) > census.slack) {
                for square in self.ranking.squares[slope][rank as usize].iter().map(|&square| usize::from(square)) {
                    let [rising, falling] = self.ranking.ranks[square];
                    if excess(Rising, rising) + excess(Falling, falling) > census.slack && layout.is_open(state, square)
                    {
                        layout.close(state, square);
                        has_closed = true;
                    }
                }
            }
        }
        has_closed
    }

    /// Of the diagonals that must get a queen, the one with the fewest open squares.
    #[inline(always)]
    fn scarcest_needed(&self, census: &Census) -> Option<usize> {
        let mut fewest = (u8::MAX, 0);
        for (slope, weights) in Slope::BOTH.into_iter().zip(&self.ranking.weights) {
            let first_spare = weights[census.spare[slope].trailing_zeros() as usize];
            let lightest = ones(census.lightest()[slope]).map(|rank| rank as usize);
            for rank in lightest.take_while(|&rank| first_spare - weights[rank] > census.slack) {
                fewest = fewest.min((census.counts[slope][rank], number(slope, rank)));
            }
        }
        (fewest.0 < u8::MAX).then_some(fewest.1)
    }

    /// The sum that the other diagonals cannot meet without this one.
    fn why_needed(&self, census: &Census, diagonal: usize) -> Sum {
        let (slope, rank) = slope_and_rank(diagonal);
        let mut others = census.lightest();
        let mut levels = census.heaviest;
        others[slope] ^= 1 << rank;
        let Some(first_spare) = ones(census.spare[slope]).next() else {
            return self.ranking.pigeonhole(slope, others[slope]);
        };
        levels[slope] = self.ranking.weights[slope][first_spare as usize];
        self.ranking.excess(others, levels)
    }
}
