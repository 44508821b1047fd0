//! What the [`Ranking`] knows of every solution, as equations on which diagonals have a queen.

use std::sync::Arc;

use super::packing::Packing;
use super::ranking::{MOST, Ranking, is_dark, place};
use crate::board::Diagonal;
use crate::board::square::Square;
use crate::search::tree::Sum;
use crate::simd::ones;

/// The factors of the diagonals with a queen add up to the weights of all `lines`.
pub(crate) struct Equation {
    /// The free rows and columns. An open square has the same weight from these as from its two diagonals.
    pub(crate) lines: Sum,
    total: i64,
    /// By side and rank.
    factors: [[i64; MOST]; 2],
}

pub(crate) struct Equations {
    pub(super) whole: Arc<Packing>,
    ranking: Arc<Ranking>,
    pub(super) free_lines: [Vec<u32>; 2],
    /// The first is that of the weights.
    pub(crate) all: [Equation; 6],
}

/// By side, a bit for each rank: the diagonals that have a queen, and those that are undecided.
#[derive(Clone, Copy)]
pub(super) struct Decisions {
    pub(super) taken: [u64; 2],
    pub(super) open: [u64; 2],
}

impl Equations {
    /// `None` unless the diagonals are ranked.
    pub(crate) fn new(whole: &Arc<Packing>, free_lines: [Vec<u32>; 2]) -> Option<Self> {
        let ranking = whole.ranking.clone()?;
        let equation = |weigh: &dyn Fn(Square) -> [i64; 2]| {
            let lines: Sum = ranking.by_rows_and_columns(|square| weigh(square).iter().sum()).collect();
            let mut factors = [[0; MOST]; 2];
            for (&square, ranks) in whole.layout.squares.iter().zip(&ranking.ranks) {
                (0..2).for_each(|side| factors[side][usize::from(ranks[side])] = weigh(square)[side]);
            }
            Equation { total: lines.iter().map(|&(_, weight)| weight).sum(), lines, factors }
        };
        // Measured from the heaviest that the lightest set takes, every departure from that set adds weight.
        let level = |side: usize| ranking.weights[side][ranking.queens.min(ranking.places[side].len()).max(1) - 1];
        let all = [
            equation(&|square| [0, 1].map(|side| ranking.weigh(square)[side] - level(side))),
            equation(&|_| [1, 0]),
            equation(&|_| [0, 1]),
            equation(&|square| [place(0, square) - i64::from(ranking.n - 1), 0]),
            equation(&|square| [0, place(1, square)]),
            equation(&|square| [1, -1].map(|sign| sign * i64::from(is_dark(square)))),
        ];
        Some(Equations { whole: whole.clone(), ranking, free_lines, all })
    }

    /// The diagonals with an open square, each with its factor in `equation`.
    pub(crate) fn terms(&self, equation: &Equation) -> impl Iterator<Item = (Diagonal, i64)> {
        each(self.start().open).map(|(side, rank)| (self.diagonal(side, rank), equation.factors[side][rank]))
    }

    pub(super) fn diagonal(&self, side: usize, rank: usize) -> Diagonal {
        self.ranking.diagonal(side, rank as u32)
    }

    pub(super) fn n(&self) -> u32 {
        self.ranking.n
    }

    pub(super) fn start(&self) -> Decisions {
        let all = |side: usize| !u64::MAX.unbounded_shl(self.ranking.places[side].len() as u32);
        Decisions { taken: [0; 2], open: [all(0), all(1)] }
    }

    /// The diagonal to decide next: one side after the other, and first what weighs most.
    pub(super) fn next(&self, decisions: Decisions) -> Option<(usize, usize)> {
        each(decisions.open).min_by_key(|&(side, rank)| (side, -self.all[0].factors[side][rank].abs()))
    }

    /// Decides each diagonal whose other value would put a total out of reach, as a checker does. False at a dead end.
    pub(super) fn settle(&self, decisions: &mut Decisions) -> bool {
        loop {
            let before = decisions.open;
            for Equation { total, factors, .. } in &self.all {
                let lacking = total - each(decisions.taken).map(|(side, rank)| factors[side][rank]).sum::<i64>();
                let (mut above_least, mut below_most) = (lacking, -lacking);
                for factor in each(decisions.open).map(|(side, rank)| factors[side][rank]) {
                    (above_least, below_most) = (above_least - factor.min(0), below_most + factor.max(0));
                }
                if above_least.min(below_most) < 0 {
                    return false;
                }
                for (side, rank) in each(decisions.open) {
                    let factor = factors[side][rank];
                    if factor.abs() > above_least.min(below_most) {
                        decisions.open[side] ^= 1 << rank;
                        decisions.taken[side] |= u64::from((factor < 0) == (above_least < below_most)) << rank;
                    }
                }
            }
            if decisions.open == before {
                return true;
            }
        }
    }
}

fn each(sets: [u64; 2]) -> impl Iterator<Item = (usize, usize)> {
    (0..2).flat_map(move |side| ones(sets[side]).map(move |rank| (side, rank as usize)))
}
