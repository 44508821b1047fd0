//! The search of the diagonals first, as one tree that a proof can follow.
//!
//! Its upper levels decide which diagonals have a queen, under the [`Equations`]. Below each full set of them, the
//! squares of that set are searched. [`sets`](super::sets) finds the same sets sooner, by listing each slope once.

use std::sync::Arc;

use super::equations::{Decisions, Equations};
use super::ranking::{self, number};
use crate::search::axes::Slope;
use crate::search::domain::packed::tree::Packed;
use crate::search::tree::{Choice, Cursor, Subject, Sum, Traceable, Tree};

/// Marks a choice of a diagonal. The lowest bit says that it gets a queen, and the rest is its [`number`].
const DECISION: Choice = 1 << 32;

pub(crate) struct Choosing {
    pub(crate) equations: Arc<Equations>,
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
        let (slope, rank) = slope_and_rank(choice);
        let mut after = self.decisions;
        after.open[slope] ^= 1 << rank;
        after.taken[slope] |= (choice & 1) << rank;
        if !self.equations.settle(&mut after) {
            return false;
        }
        self.above.push(std::mem::replace(&mut self.decisions, after));
        if after.open == [0; 2] {
            let whole = &self.equations.whole;
            let packing = whole.within(after.taken).map_or_else(|| whole.clone(), |part| Arc::new(part.traceable()));
            self.squares = Some(Packed::new(packing));
        }
        true
    }
}

fn slope_and_rank(choice: Choice) -> (Slope, usize) {
    ranking::slope_and_rank((choice ^ DECISION) as usize / 2)
}

impl Tree for Choosing {
    fn branch(&mut self) -> Option<Cursor> {
        let Some(squares) = &mut self.squares else {
            // Without any diagonal, no square is open.
            let Some((slope, rank)) = self.equations.next(self.decisions) else {
                return Some(Cursor { line: 0, next: 0 });
            };
            return Some(Cursor { line: DECISION | (2 * number(slope, rank)) as u64, next: 2 });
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

    fn subject(&self, choice: Choice) -> Subject {
        match &self.squares {
            Some(squares) if choice < DECISION => squares.subject(choice),
            _ => {
                let (slope, rank) = slope_and_rank(choice);
                Subject::Diagonal(self.equations.ranking.diagonal(slope, rank))
            }
        }
    }

    fn node_cost(&self) -> u64 {
        500
    }
}

impl Traceable for Choosing {
    fn place_noting(&mut self, choice: Choice, sums: &mut Vec<Sum>) -> bool {
        let Some(squares) = &mut self.squares else { return self.decide(choice) };
        squares.place_noting(choice, sums)
    }
}
