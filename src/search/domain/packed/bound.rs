//! A bound from the sums that every solution obeys. It decides boards with very many blocked diagonals.
//!
//! Number a square's diagonals u and v, from the centre of the board. Then u, v and u² + v² are each a term in the row
//! plus a term in the column, so each has the same sum over every placement. And a queen is on a light square for both
//! her diagonals or for neither. So with the weights
//!
//! ```text
//!   rising: u² + a u + c [light]        falling: v² + b v - c [light]
//! ```
//!
//! the diagonals of a solution weigh a known total, whatever a, b and c are. The queens still to come take at least the
//! lightest diagonals that are left. If those weigh too much, the node is dead. Otherwise the slack tells which squares
//! are too heavy, and which diagonals are too light to go without a queen.

use super::layout::{ATTACKS, Layout};
use crate::board::square::Square;
use crate::search::puzzle::Puzzle;
use crate::simd::ones;

/// The most diagonals with an open square in each direction: a bit for each in one word.
const MOST: usize = 64;
/// The bound is used where, at the root, it takes at least this many hundredths of the total; an empty board has 50.
/// It doubles the cost of a node, and below this it seldom halves the nodes.
const TIGHT: i64 = 94;

pub(super) struct DiagonalBound {
    total: i64,
    /// For the rising and the falling diagonals, lightest first: their weights, and their squares.
    weights: [[i64; MOST + 1]; 2],
    squares: [Vec<Vec<u16>>; 2],
    /// For each square, the ranks of its two diagonals.
    ranks: Vec<[u8; 2]>,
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

/// The weights of a square's two diagonals, for the factors a, b and c.
fn weigh(n: u32, square: Square, [a, b, c]: [i64; 3]) -> [i64; 2] {
    let (row, column) = (i64::from(square.row), i64::from(square.column));
    let (u, v, light) = (row + column - i64::from(n - 1), row - column, c * ((row + column) % 2));
    [u * u + a * u + light, v * v + b * v - light]
}

impl DiagonalBound {
    /// `None` where the bound is too loose to repay its cost, or the diagonals are too many.
    pub(super) fn new(puzzle: &Puzzle, squares: &[Square]) -> Option<Self> {
        let (n, free) = (puzzle.n(), puzzle.free());
        let mut lines = [0, 1].map(|side| {
            let diagonal = |&square: &u16| puzzle.board.diagonals_through(squares[usize::from(square)])[side];
            let mut all: Vec<u16> = (0..squares.len() as u16).collect();
            all.sort_by_key(diagonal);
            all.chunk_by(|a, b| diagonal(a) == diagonal(b)).map(<[u16]>::to_vec).collect::<Vec<_>>()
        });
        if n > 1 << 16 || free > MOST || lines.iter().any(|lines| lines.len() > MOST) {
            return None;
        }
        let weight = |side: usize, line: &[u16], factors| weigh(n, squares[usize::from(line[0])], factors)[side];
        let total = |factors| -> i64 {
            let any_placement =
                (0..free as u32).map(|rank| Square::new(puzzle.free_line(0, rank), puzzle.free_line(1, rank)));
            any_placement.flat_map(|queen| weigh(n, queen, factors)).sum()
        };
        let slack = |factors| {
            let lightest = |side: usize| -> i64 {
                let mut weights: Vec<i64> = lines[side].iter().map(|line| weight(side, line, factors)).collect();
                weights.sort_unstable();
                weights.iter().take(free).sum()
            };
            total(factors) - lightest(0) - lightest(1)
        };
        // The slack is convex in the factors: walk down it, one factor at a time.
        let mut factors = [0; 3];
        for (step, which) in [32, 16, 8, 4, 2, 1, 1].into_iter().flat_map(|step| [(step, 0), (step, 1), (4 * step, 2)])
        {
            let moved = |by: i64| std::array::from_fn(|at| factors[at] + if at == which { by } else { 0 });
            factors = [0, step, -step].map(moved).into_iter().min_by_key(|&factors| slack(factors))?;
        }
        if 100 * slack(factors) > (100 - TIGHT) * total([0; 3]) {
            return None;
        }

        // Past the last diagonal stands one that no slack can pay for.
        let (mut weights, mut ranks) = ([[i64::MAX / 4; MOST + 1]; 2], vec![[0; 2]; squares.len()]);
        for (side, lines) in lines.iter_mut().enumerate() {
            lines.sort_by_key(|line| weight(side, line, factors));
            for (rank, line) in lines.iter().enumerate() {
                weights[side][rank] = weight(side, line, factors);
                line.iter().for_each(|&square| ranks[usize::from(square)][side] = rank as u8);
            }
        }
        Some(DiagonalBound { total: total(factors), weights, squares: lines, ranks })
    }

    /// Diagonals are numbered by rank, the falling ones from 64.
    pub(super) fn squares_on(&self, diagonal: usize) -> &[u16] {
        &self.squares[diagonal / MOST][diagonal % MOST]
    }

    /// Applies the bound to a state in which every forced queen is placed.
    #[inline(always)]
    pub(super) fn narrow(&self, layout: &Layout, state: &mut [u64]) -> Narrowing {
        let (mut slack, mut waiting, mut live, mut counts) = (self.total, 0, [0u64; 2], [[0u8; MOST]; 2]);
        for &guard in &layout.rows {
            let is_waiting = state[guard / 64] >> (guard % 64) & 1 == 1;
            waiting += usize::from(is_waiting);
            for bit in ones(layout.field(state, guard)) {
                let ranks = self.ranks[usize::from(layout.owner[guard / 64 * 64 + bit as usize])];
                for (side, rank) in ranks.into_iter().map(|rank| usize::from(rank) % MOST).enumerate() {
                    if is_waiting {
                        live[side] |= 1 << rank;
                        counts[side][rank] += 1;
                    } else {
                        slack -= self.weights[side][rank];
                    }
                }
            }
        }
        if waiting == 0 {
            return Narrowing::Stands { needed: None };
        }
        let (mut spare, mut heaviest) = (live, [0; 2]);
        for side in 0..2 {
            if (live[side].count_ones() as usize) < waiting {
                return Narrowing::Impossible;
            }
            for rank in ones(live[side]).take(waiting) {
                heaviest[side] = self.weights[side][rank as usize];
                slack -= heaviest[side];
                spare[side] ^= 1 << rank;
            }
        }
        if slack < 0 {
            return Narrowing::Impossible;
        }

        // A queen on a spare diagonal takes the place of the heaviest of the lightest.
        let extra = |side: usize, rank: u8| (self.weights[side][usize::from(rank)] - heaviest[side]).max(0);
        let mut is_narrowed = false;
        for (side, spare) in spare.into_iter().enumerate() {
            for rank in ones(spare).filter(|&rank| 2 * extra(side, rank as u8) > slack) {
                for square in self.squares[side][rank as usize].iter().map(|&square| usize::from(square)) {
                    let [rising, falling] = self.ranks[square];
                    if extra(0, rising) + extra(1, falling) > slack && layout.is_open(state, square) {
                        layout.close(state, square);
                        is_narrowed = true;
                    }
                }
            }
        }
        if is_narrowed {
            return Narrowing::Narrowed;
        }

        // Leaving one of the lightest out brings in the lightest spare.
        let mut fewest = (u8::MAX, 0);
        for side in 0..2 {
            let stand_in = self.weights[side][spare[side].trailing_zeros() as usize];
            for rank in
                ones(live[side] ^ spare[side]).take_while(|&rank| stand_in - self.weights[side][rank as usize] > slack)
            {
                fewest = fewest.min((counts[side][rank as usize], side * MOST + rank as usize));
            }
        }
        let (count, diagonal) = fewest;
        if count == u8::MAX {
            return Narrowing::Stands { needed: None };
        }
        let squares = self.squares_on(diagonal);
        let open = (0..)
            .zip(squares)
            .fold(0u64, |open, (at, &square)| open | u64::from(layout.is_open(state, square.into())) << at);
        if count > 1 {
            return Narrowing::Stands { needed: Some((diagonal, open)) };
        }
        let attacks = layout.mask(ATTACKS + usize::from(squares[open.trailing_zeros() as usize]));
        state.iter_mut().zip(attacks).for_each(|(open, attacks)| *open &= !attacks);
        Narrowing::Narrowed
    }
}
