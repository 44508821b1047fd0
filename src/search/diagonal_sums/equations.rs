//! What the [`Ranking`] knows of every solution, as equations on which diagonals have a queen.

use std::sync::Arc;

use super::ranking::{DiagonalSets, MOST, Ranking, each, is_dark, place};
use crate::board::Diagonal;
use crate::board::square::Square;
use crate::search::axes::Slope::{self, Falling, Rising};
use crate::search::domain::packed::packing::Packing;
use crate::search::tree::Sum;

/// The factors of the diagonals with a queen add up to the weights of all `lines`.
pub(crate) struct Equation {
    /// The free rows and columns. An open square has the same weight from these as from its two diagonals.
    pub(crate) lines: Sum,
    total: i64,
    /// By slope and rank.
    factors: [[i64; MOST]; 2],
}

pub(crate) struct Equations {
    pub(super) whole: Arc<Packing>,
    pub(super) ranking: Arc<Ranking>,
    /// The first is that of the weights.
    pub(crate) all: [Equation; 6],
}

/// The diagonals that have a queen, and those that are undecided.
#[derive(Clone, Copy)]
pub(super) struct Decisions {
    pub(super) taken: DiagonalSets,
    pub(super) open: DiagonalSets,
}

impl Equations {
    pub(crate) fn new(whole: Arc<Packing>, ranking: Arc<Ranking>) -> Self {
        let equation = |weigh: &dyn Fn(Square) -> [i64; 2]| {
            let lines: Sum = ranking.by_rows_and_columns(|square| weigh(square).iter().sum()).collect();
            let mut factors = [[0; MOST]; 2];
            for (&square, ranks) in whole.layout.squares.iter().zip(&ranking.ranks) {
                Slope::BOTH
                    .into_iter()
                    .for_each(|slope| factors[slope][usize::from(ranks[slope])] = weigh(square)[slope]);
            }
            Equation { total: lines.iter().map(|&(_, weight)| weight).sum(), lines, factors }
        };
        // Measured from the heaviest that the lightest set takes, every departure from that set adds weight.
        let level = |slope: Slope| ranking.weights[slope][ranking.queens.min(ranking.places[slope].len()).max(1) - 1];
        let all = [
            equation(&|square| Slope::BOTH.map(|slope| ranking.weigh(square)[slope] - level(slope))),
            equation(&|_| [1, 0]),
            equation(&|_| [0, 1]),
            equation(&|square| [place(Rising, square) - i64::from(ranking.n - 1), 0]),
            equation(&|square| [0, place(Falling, square)]),
            equation(&|square| [1, -1].map(|sign| sign * i64::from(is_dark(square)))),
        ];
        Equations { whole, ranking, all }
    }

    /// The diagonals with an open square, each with its factor in `equation`.
    pub(crate) fn terms(&self, equation: &Equation) -> impl Iterator<Item = (Diagonal, i64)> {
        each(self.start().open).map(|(slope, rank)| (self.ranking.diagonal(slope, rank), equation.factors[slope][rank]))
    }

    pub(super) fn start(&self) -> Decisions {
        let all = |slope: Slope| !u64::MAX.unbounded_shl(self.ranking.places[slope].len() as u32);
        Decisions { taken: [0; 2], open: [all(Rising), all(Falling)] }
    }

    /// The diagonal to decide next: one slope after the other, and first what weighs most.
    pub(super) fn next(&self, decisions: Decisions) -> Option<(Slope, usize)> {
        each(decisions.open).min_by_key(|&(slope, rank)| (slope, -self.all[0].factors[slope][rank].abs()))
    }

    /// Decides each diagonal whose other value would put a total out of reach, as a checker does. False at a dead end.
    pub(super) fn settle(&self, decisions: &mut Decisions) -> bool {
        loop {
            let before = decisions.open;
            for Equation { total, factors, .. } in &self.all {
                let lacking = total - each(decisions.taken).map(|(slope, rank)| factors[slope][rank]).sum::<i64>();
                let (mut above_least, mut below_most) = (lacking, -lacking);
                for factor in each(decisions.open).map(|(slope, rank)| factors[slope][rank]) {
                    (above_least, below_most) = (above_least - factor.min(0), below_most + factor.max(0));
                }
                if above_least.min(below_most) < 0 {
                    return false;
                }
                for (slope, rank) in each(decisions.open) {
                    let factor = factors[slope][rank];
                    if factor.abs() > above_least.min(below_most) {
                        decisions.open[slope] ^= 1 << rank;
                        decisions.taken[slope] |= u64::from((factor < 0) == (above_least < below_most)) << rank;
                    }
                }
            }
            if decisions.open == before {
                return true;
            }
        }
    }
}
