//! The check, in whole numbers, that weights rule out every solution below a node: a Farkas certificate.
//!
//! Each line has a weight, and a square weighs the sum of its four lines. Each row is given just the weight at which
//! its lightest open square weighs 0. So the queens still to come weigh at least 0 together. They take every required
//! line once, and an optional diagonal once or not at all.
//!
//! A bound such as "count >= 19" says that `count - 19` is at least 0 too. So any multiple of that may be added, which
//! changes what each diagonal of that count contributes. If the whole is negative even at its largest, the node has no
//! solution.

use super::subproblem::{Bound, State, Subproblem, diagonals, term};
use crate::board::Line;
use crate::search::axes::Slope;
use crate::search::open::{COLUMN, OpenSquares, ROW};
use crate::search::tree::{Subject, Sum, Term};

#[derive(Default)]
pub(super) struct Certificate {
    /// For each line. [`refutes`](Self::refutes) fills in those of the rows.
    pub(super) weights: Vec<i64>,
    /// Bounds that hold in the subproblem, and how many times each is added.
    pub(super) bounds: Vec<(Bound, u32)>,
}

impl Certificate {
    /// The subproblem is settled, so each of its required rows has an open square.
    pub(super) fn refutes(&mut self, subproblem: &Subproblem, open: &OpenSquares) -> bool {
        let weights = &mut self.weights;
        for (weight, state) in weights.iter_mut().zip(&subproblem.states) {
            *weight = if state.is_closed() { 0 } else { *weight };
        }
        for row in subproblem.squares.chunk_by(|a, b| a[ROW] == b[ROW]) {
            let weigh = |lines: &[u16; 4]| lines[COLUMN..].iter().map(|&line| weights[usize::from(line)]).sum::<i64>();
            weights[usize::from(row[0][ROW])] = -row.iter().map(weigh).min().unwrap_or(0);
        }
        let mut largest: i64 = weights[..open.kinds[COLUMN].end].iter().sum();

        // What the bounds add for a queen on each diagonal: at first, only on the last diagonal of their counts.
        let mut added = vec![0; weights.len()];
        for &((at_least, holds), times) in &self.bounds {
            let (queens, times) = (i64::from(at_least.queens), i64::from(times));
            added[usize::from(at_least.diagonal)] += if holds { times } else { -times };
            largest += times * if holds { -queens } else { queens - 1 };
        }
        for slope in Slope::BOTH {
            let mut by_bounds = 0;
            for line in diagonals(open, slope).rev() {
                by_bounds += added[line];
                largest += match subproblem.states[line] {
                    State::Optional => (weights[line] + by_bounds).max(0),
                    State::Required | State::Taken => weights[line] + by_bounds,
                    State::Empty => 0,
                };
            }
        }
        largest < 0
    }

    /// The same argument as a sum of constraints, for a proof.
    pub(super) fn sum(&self, open: &OpenSquares) -> Sum {
        let lines = self.weights.iter().enumerate().map(|(line, &weight)| match open.line(line) {
            Line::Diagonal(diagonal) => (Term::Definition(Subject::Diagonal(diagonal)), -weight),
            straight => (Term::Line(straight), weight),
        });
        lines.chain(self.bounds.iter().map(|&(bound, times)| term(open, bound, times.into()))).collect()
    }
}
