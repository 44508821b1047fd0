//! A bound from the weights of the diagonals. It decides boards with very many blocked diagonals.
//!
//! The diagonals of every solution weigh the same total (see [`ranking`](super::ranking)). With W rows still waiting,
//! their queens take W live diagonals in each direction, which weigh at least as much as the W lightest:
//!
//! ```text
//!   live diagonals, lightest first:   1  4  9  25 | 36  64        W = 4
//!                                    the lightest | the spare
//!
//!   slack = the total - the diagonals of the placed queens - the lightest of both directions
//! ```
//!
//! A solution below this node differs from the lightest by swaps that add exactly the slack. So:
//!
//! - with a negative slack, the node is dead;
//! - both directions take equally many dark diagonals, and the sum of all rows and columns says whether that number is
//!   odd. If the swaps that bring this about add more than the slack, the node is dead too;
//! - a queen on a spare diagonal adds at least its excess over the heaviest of the lightest (64 - 25), and a square
//!   whose two diagonals add more than the slack is closed;
//! - leaving out one of the lightest adds at least what the first spare has over it (36 - 1), and where that is more
//!   than the slack, the diagonal must get a queen, as a row must.
//!
//! For a proof, each of these is a [`Sum`], except the rule of the dark diagonals, which is then left out.

use std::sync::Arc;

use super::layout::{ATTACKS, Layout};
use super::ranking::{MOST, Ranking};
use crate::search::tree::Sum;
use crate::simd::ones;

/// The bound doubles the cost of a node, and below this tightness it seldom halves the nodes.
const TIGHT: i64 = 94;

pub(super) struct DiagonalBound {
    ranking: Arc<Ranking>,
    pub(super) counts_colours: bool,
}

/// Where the bound puts the sums that justify it. Without a proof that is `()`, and nothing is computed.
pub(super) trait Notes {
    fn note(&mut self, sum: impl FnOnce() -> Sum);
}

impl Notes for () {
    fn note(&mut self, _: impl FnOnce() -> Sum) {}
}

impl Notes for Vec<Sum> {
    fn note(&mut self, sum: impl FnOnce() -> Sum) {
        self.push(sum());
    }
}

pub(super) enum Narrowing {
    Impossible,
    /// Squares were closed, or a queen was placed.
    Narrowed,
    /// `needed` is the diagonal with the fewest open squares among those that must get a queen, with a bit for each.
    Stands {
        needed: Option<(usize, u64)>,
    },
}

/// The diagonals at one node. Each array is by side, and each word has a bit for each rank.
struct Census {
    waiting_rows: usize,
    slack: i64,
    /// Odd if the queens still to come take an odd number of dark squares.
    dark_parity: u32,
    /// Those with an open square in a waiting row, and how many each has.
    live: [u64; 2],
    counts: [[u8; MOST]; 2],
    /// The live ones that are not among the lightest, and the weight of the heaviest that is.
    spare: [u64; 2],
    heaviest: [i64; 2],
}

impl Census {
    #[inline(always)]
    fn lightest(&self) -> [u64; 2] {
        [0, 1].map(|side| self.live[side] ^ self.spare[side])
    }
}

impl DiagonalBound {
    /// `None` where the bound does not repay its cost.
    pub(super) fn new(ranking: &Arc<Ranking>) -> Option<Self> {
        (ranking.tightness >= TIGHT).then(|| DiagonalBound { ranking: ranking.clone(), counts_colours: true })
    }

    /// Diagonals are numbered by rank, the falling ones from 64.
    pub(super) fn squares_on(&self, diagonal: usize) -> &[u16] {
        &self.ranking.squares[diagonal / MOST][diagonal % MOST]
    }

    /// Applies the bound to a state in which every forced queen is placed.
    #[inline(always)]
    pub(super) fn narrow(&self, layout: &Layout, state: &mut [u64], notes: &mut impl Notes) -> Narrowing {
        let mut census = self.census(layout, state);
        if census.waiting_rows == 0 {
            return Narrowing::Stands { needed: None };
        }
        if let Some(side) = (0..2).find(|&side| (census.live[side].count_ones() as usize) < census.waiting_rows) {
            notes.note(|| self.ranking.pigeonhole(side, census.live[side]));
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
        let (mut slack, mut waiting_rows, mut live, mut counts) = (self.ranking.total, 0, [0u64; 2], [[0u8; MOST]; 2]);
        let mut dark_parity = self.ranking.dark_parity;
        for &guard in &layout.rows {
            let is_waiting = state[guard / 64] >> (guard % 64) & 1 == 1;
            waiting_rows += usize::from(is_waiting);
            // A row that has its queen has only her square open.
            for bit in ones(layout.field(state, guard)) {
                let ranks = self.ranking.ranks[usize::from(layout.owner[guard / 64 * 64 + bit as usize])];
                for (side, rank) in ranks.into_iter().map(|rank| usize::from(rank) % MOST).enumerate() {
                    if is_waiting {
                        live[side] |= 1 << rank;
                        counts[side][rank] += 1;
                    } else {
                        slack -= self.ranking.weights[side][rank];
                        dark_parity ^= (self.ranking.dark[0] >> rank) as u32 & u32::from(side == 0);
                    }
                }
            }
        }
        Census { waiting_rows, slack, dark_parity, live, counts, spare: live, heaviest: [0; 2] }
    }

    /// Takes the lightest diagonals off the slack.
    #[inline(always)]
    fn take_lightest(&self, census: &mut Census) {
        for side in 0..2 {
            for rank in ones(census.live[side]).take(census.waiting_rows) {
                census.heaviest[side] = self.ranking.weights[side][rank as usize];
                census.slack -= census.heaviest[side];
                census.spare[side] ^= 1 << rank;
            }
        }
    }

    #[inline(always)]
    fn colours_can_agree(&self, census: &Census) -> bool {
        let lightest = |side: usize| census.lightest()[side];
        let darks = [0, 1].map(|side| (lightest(side) & self.ranking.dark[side]).count_ones());
        // What it adds to swap the heaviest of one colour for the lightest spares of the other, until so many are dark.
        let swaps = |side: usize, wanted: u32| {
            let gained = if wanted > darks[side] { self.ranking.dark[side] } else { !self.ranking.dark[side] };
            let (mut out, mut into, mut added) = (lightest(side) & !gained, ones(census.spare[side] & gained), 0);
            for _ in 0..wanted.abs_diff(darks[side]) {
                let heaviest = out.checked_ilog2()?;
                out ^= 1 << heaviest;
                added +=
                    self.ranking.weights[side][into.next()? as usize] - self.ranking.weights[side][heaviest as usize];
            }
            Some(added)
        };
        // Further out, both sides only add more.
        let near = darks[0].min(darks[1]).saturating_sub(1)..=darks[0].max(darks[1]) + 1;
        let fits = |wanted| swaps(0, wanted).zip(swaps(1, wanted)).is_some_and(|(a, b)| a + b <= census.slack);
        near.filter(|wanted| wanted % 2 == census.dark_parity).any(fits)
    }

    /// Tells whether it closed any.
    #[inline(always)]
    fn close_heavy_squares(&self, census: &Census, layout: &Layout, state: &mut [u64]) -> bool {
        let excess =
            |side: usize, rank: u8| (self.ranking.weights[side][usize::from(rank)] - census.heaviest[side]).max(0);
        let mut has_closed = false;
        for side in 0..2 {
            // A square that is too heavy has more than half the slack on one of its diagonals.
            for rank in ones(census.spare[side]).filter(|&rank| 2 * excess(side, rank as u8) > census.slack) {
                for square in self.ranking.squares[side][rank as usize].iter().map(|&square| usize::from(square)) {
                    let [rising, falling] = self.ranking.ranks[square];
                    if excess(0, rising) + excess(1, falling) > census.slack && layout.is_open(state, square) {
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
        for (side, weights) in self.ranking.weights.iter().enumerate() {
            let first_spare = weights[census.spare[side].trailing_zeros() as usize];
            let lightest = ones(census.lightest()[side]).map(|rank| rank as usize);
            for rank in lightest.take_while(|&rank| first_spare - weights[rank] > census.slack) {
                fewest = fewest.min((census.counts[side][rank], side * MOST + rank));
            }
        }
        (fewest.0 < u8::MAX).then_some(fewest.1)
    }

    /// The sum that the other diagonals cannot meet without this one.
    fn why_needed(&self, census: &Census, diagonal: usize) -> Sum {
        let (side, mut others, mut levels) = (diagonal / MOST, census.lightest(), census.heaviest);
        others[side] ^= 1 << (diagonal % MOST);
        let Some(first_spare) = ones(census.spare[side]).next() else {
            return self.ranking.pigeonhole(side, others[side]);
        };
        levels[side] = self.ranking.weights[side][first_spare as usize];
        self.ranking.excess(others, levels)
    }
}
