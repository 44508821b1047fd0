//! The search of the diagonals first, as one tree that a proof can follow.
//!
//! Its upper levels decide which diagonals have a queen, under the [`Equations`]. Below each full set of them, the
//! squares of that set are searched. [`sets`](super::sets) finds the same sets sooner, by listing each side once.

use std::sync::Arc;

use super::equations::{Decisions, Equations};
use super::packing::Packing;
use super::ranking::MOST;
use super::tree::Packed;
use crate::search::tree::{Choice, Cursor, Subject, Sum, Traceable, Tree};
use crate::simd::Backend;

/// Marks a choice of a diagonal. The lowest bit says that it gets a queen, and the rest is its side and rank.
const DECISION: Choice = 1 << 32;

pub(crate) struct Choosing {
    equations: Arc<Equations>,
    decisions: Decisions,
    above: Vec<Decisions>,
    /// Once every diagonal is decided.
    squares: Option<Packed>,
}

impl Choosing {
    pub(crate) fn new(equations: Arc<Equations>) -> Self {
        Choosing { decisions: equations.start(), equations, above: Vec::new(), squares: None }
    }

    fn decide(&mut self, choice: Choice) -> bool {
        let (Equations { whole, free_lines, .. }, (side, rank), mut after) =
            (&*self.equations, side_and_rank(choice), self.decisions);
        after.open[side] ^= 1 << rank;
        after.taken[side] |= (choice & 1) << rank;
        if !self.equations.settle(&mut after) {
            return false;
        }
        self.above.push(std::mem::replace(&mut self.decisions, after));
        if after.open == [0; 2] {
            let packing = Packing::new(whole.squares_within(after.taken), free_lines, Some(self.equations.n()));
            let packing = packing.map(|mut packing| {
                packing.make_traceable();
                Arc::new(packing)
            });
            self.squares = Some(Packed::new(packing.unwrap_or_else(|| whole.clone()), Backend::best()));
        }
        true
    }
}

fn side_and_rank(choice: Choice) -> (usize, usize) {
    let number = (choice ^ DECISION) as usize / 2;
    (number / MOST, number % MOST)
}

impl Tree for Choosing {
    fn branch(&mut self) -> Option<Cursor> {
        let Some(squares) = &mut self.squares else {
            // Without any diagonal, no square is open.
            let Some((side, rank)) = self.equations.next(self.decisions) else {
                return Some(Cursor { line: 0, next: 0 });
            };
            return Some(Cursor { line: DECISION | (2 * (side * MOST + rank)) as u64, next: 2 });
        };
        squares.branch()
    }

    fn next(&mut self, cursor: &mut Cursor) -> Option<Choice> {
        let Some(squares) = &mut self.squares else {
            cursor.next = cursor.next.checked_sub(1)?;
            return Some(cursor.line | cursor.next);
        };
        squares.next(cursor)
    }

    fn place(&mut self, choice: Choice) -> bool {
        let Some(squares) = &mut self.squares else { return self.decide(choice) };
        squares.place(choice)
    }

    fn lift(&mut self, choice: Choice) {
        match &mut self.squares {
            Some(squares) if choice < DECISION => squares.lift(choice),
            _ => (self.decisions, self.squares) = (self.above.pop().unwrap_or(self.decisions), None),
        }
    }

    fn write(&self, path: &[Choice], columns: &mut [u32]) {
        self.squares.iter().for_each(|squares| squares.write(path, columns));
    }

    fn node_cost(&self) -> u64 {
        500
    }
}

impl Traceable for Choosing {
    fn subject(&self, choice: Choice) -> Subject {
        match &self.squares {
            Some(squares) if choice < DECISION => squares.subject(choice),
            _ => {
                let (side, rank) = side_and_rank(choice);
                Subject::Diagonal(self.equations.diagonal(side, rank))
            }
        }
    }

    fn place_noting(&mut self, choice: Choice, sums: &mut Vec<Sum>) -> bool {
        let Some(squares) = &mut self.squares else { return self.decide(choice) };
        squares.place_noting(choice, sums)
    }
}
