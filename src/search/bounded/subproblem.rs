//! A subproblem is what is known at one node of the bounded search: the board, with the answers on the path to that
//! node, and all that follows from them without any fit.
//!
//! Lines have the numbers that [`OpenSquares`] gave them at the root. Nothing here depends on floating point, so every
//! worker that follows a path finds the same subproblem at its end.

use std::ops::Range;

use crate::search::axes::Slope;
use crate::search::open::{COLUMN, FALLING, OpenSquares, RISING};
use crate::search::tree::{Count, Notes, Subject, Term};

/// The numbers of a square's row, column, rising diagonal and falling diagonal.
pub(super) type Lines = [u16; 4];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// A diagonal that may get a queen, or stay empty.
    Optional,
    /// It must still get a queen.
    Required,
    Taken,
    /// A diagonal that stays empty.
    Empty,
}

impl State {
    #[inline(always)]
    pub(super) fn is_closed(self) -> bool {
        matches!(self, State::Taken | State::Empty)
    }

    /// The fewest and the most queens that the line has in a solution.
    #[inline(always)]
    pub(super) fn queens(self) -> (i16, i16) {
        match self {
            State::Optional => (0, 1),
            State::Required | State::Taken => (1, 1),
            State::Empty => (0, 0),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Does the square in this row and this column have a queen?
    Square([u16; 2]),
    Count(AtLeast),
}

/// Do this diagonal and those to its left have at least so many queens? Given queens are not counted.
#[derive(Clone, Copy)]
pub(super) struct AtLeast {
    pub(super) diagonal: u16,
    pub(super) queens: i16,
}

/// A question about a count, and the answer that a path has taken.
pub(super) type Bound = (AtLeast, bool);

/// The least or the most that a count can be.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) queens: i16,
    /// The bound from which this follows, with the states of the diagonals. `None` if it follows from those alone.
    pub(super) origin: Option<Bound>,
}

impl Limit {
    const ZERO: Limit = Limit { queens: 0, origin: None };

    fn plus(self, queens: i16) -> Limit {
        Limit { queens: self.queens + queens, ..self }
    }

    fn raise_to(&mut self, other: Limit) {
        *self = if other.queens > self.queens { other } else { *self };
    }

    fn lower_to(&mut self, other: Limit) {
        *self = if other.queens < self.queens { other } else { *self };
    }
}

#[derive(Clone, Default)]
pub(super) struct Subproblem {
    /// The open squares, in row order.
    pub(super) squares: Vec<Lines>,
    pub(super) queens: Vec<Lines>,
    /// For each line.
    pub(super) states: Vec<State>,
    /// For each line that is a diagonal, the limits of its count.
    pub(super) least: Vec<Limit>,
    pub(super) most: Vec<Limit>,
    /// From the last fit: each open square's fraction of a queen, each line's weight, and that of each count.
    pub(super) shares: Vec<f32>,
    pub(super) weights: Vec<f32>,
    pub(super) count_weights: Vec<f32>,
    /// The questions above this node for which both answers had to be searched.
    pub(super) branchings: u32,
    /// The open squares at which the packed search is tried next.
    pub(super) last_squares: usize,
}

/// The numbers of the diagonals of one slope, from left to right.
pub(super) fn diagonals(open: &OpenSquares, slope: Slope) -> Range<usize> {
    open.kinds[[RISING, FALLING][slope]].clone()
}

impl AtLeast {
    pub(super) fn subject(self, open: &OpenSquares) -> Subject {
        let diagonal = usize::from(self.diagonal);
        let slope = if open.kinds[RISING].contains(&diagonal) { Slope::Rising } else { Slope::Falling };
        let diagonals = (diagonal + 1 - diagonals(open, slope).start) as u32;
        Subject::Count(Count { slope, diagonals, least: self.queens as u32 })
    }
}

/// A bound as a term of a sum, so many times.
pub(super) fn term(open: &OpenSquares, (at_least, holds): Bound, times: i64) -> (Term, i64) {
    (Term::Definition(at_least.subject(open)), if holds { times } else { -times })
}

impl Subproblem {
    /// Every row and column of `open` is required, and its lines are few enough for 16 bits.
    pub(super) fn root(open: &OpenSquares) -> Self {
        let lines = open.lines();
        let state = |line| if line < open.kinds[COLUMN].end { State::Required } else { State::Optional };
        Subproblem {
            squares: open.squares().map(|lines| lines.map(|line| line as u16)).collect(),
            states: (0..lines).map(state).collect(),
            least: vec![Limit::ZERO; lines],
            most: vec![Limit::ZERO.plus(i16::MAX); lines],
            weights: vec![0.0; lines],
            count_weights: vec![0.0; lines],
            ..Subproblem::default()
        }
    }

    /// Becomes a copy of `parent`, in the memory that it has.
    pub(super) fn copy(&mut self, parent: &Subproblem) {
        self.squares.clone_from(&parent.squares);
        self.queens.clone_from(&parent.queens);
        self.states.clone_from(&parent.states);
        self.least.clone_from(&parent.least);
        self.most.clone_from(&parent.most);
        self.weights.clone_from(&parent.weights);
        self.count_weights.clone_from(&parent.count_weights);
        self.branchings = parent.branchings;
        self.last_squares = parent.last_squares;
    }

    /// Takes an answer to a question that is still open here. [`settle`](Self::settle) has to follow.
    pub(super) fn answer(&mut self, question: Question, holds: bool) {
        match question {
            Question::Square(square) => {
                let at = self.squares.partition_point(|lines| lines[..2] < square[..]);
                let lines = self.squares.remove(at);
                debug_assert_eq!(lines[..2], square);
                if holds {
                    self.put(lines);
                }
            }
            Question::Count(at_least) => {
                let limit = Limit { queens: at_least.queens, origin: Some((at_least, holds)) };
                if holds {
                    self.least[usize::from(at_least.diagonal)].raise_to(limit);
                } else {
                    self.most[usize::from(at_least.diagonal)].lower_to(limit.plus(-1));
                }
            }
        }
    }

    /// False if another queen attacks her.
    fn put(&mut self, queen: Lines) -> bool {
        let is_attacked = queen.iter().any(|&line| self.states[usize::from(line)].is_closed());
        queen.iter().for_each(|&line| self.states[usize::from(line)] = State::Taken);
        self.queens.push(queen);
        !is_attacked
    }

    /// Places the queens that are forced, and settles the diagonals that the counts decide. False at a dead end.
    ///
    /// `tally` is scratch memory: for each line, its number of open squares, and the last of them.
    pub(super) fn settle(&mut self, open: &OpenSquares, tally: &mut Vec<[u16; 2]>, notes: &mut impl Notes) -> bool {
        loop {
            self.drop_closed_squares();
            tally.clear();
            tally.resize(self.states.len(), [0; 2]);
            for (at, lines) in (0..).zip(&self.squares) {
                for &line in lines {
                    tally[usize::from(line)] = [tally[usize::from(line)][0] + 1, at];
                }
            }
            let mut has_changed = false;
            for (line, &[squares, last]) in tally.iter().enumerate().filter(|(_, tally)| tally[0] < 2) {
                match (self.states[line], squares) {
                    (State::Required, 0) => return false,
                    (State::Required, _) if !self.put(self.squares[usize::from(last)]) => return false,
                    (State::Required, _) => has_changed = true,
                    (State::Optional, 0) => self.states[line] = State::Empty,
                    _ => {}
                }
            }
            if has_changed {
                continue;
            }
            for slope in Slope::BOTH {
                let Some(has_settled) = self.settle_counts(open, slope, notes) else { return false };
                has_changed |= has_settled;
            }
            if !has_changed {
                return true;
            }
        }
    }

    fn drop_closed_squares(&mut self) {
        // Whether a square stays cannot be predicted, so each is written, and kept only if it is open.
        let mut kept = 0;
        for at in 0..self.squares.len() {
            let lines = self.squares[at];
            self.squares[kept] = lines;
            let is_closed = lines.iter().fold(false, |any, &line| any | self.states[usize::from(line)].is_closed());
            kept += usize::from(!is_closed);
        }
        self.squares.truncate(kept);
    }

    /// Two neighbouring counts differ by the queens on one diagonal, so their limits narrow each other. Tells whether
    /// that has settled a diagonal, and is `None` at a dead end.
    fn settle_counts(&mut self, open: &OpenSquares, slope: Slope, notes: &mut impl Notes) -> Option<bool> {
        let range = diagonals(open, slope);
        let states = &mut self.states[range.clone()];
        let (least, most) = (&mut self.least[range.clone()], &mut self.most[range]);
        // The sum of two bounds is a bound on the diagonals between them.
        let mut note = |limits: [Limit; 2]| {
            if let [Some(lower), Some(upper)] = limits.map(|limit| limit.origin) {
                notes.note(|| vec![term(open, lower, 1), term(open, upper, 1)]);
            }
        };
        let mut before = [Limit::ZERO; 2];
        for at in 0..states.len() {
            let (fewest, greatest) = states[at].queens();
            least[at].raise_to(before[0].plus(fewest));
            most[at].lower_to(before[1].plus(greatest));
            before = [least[at], most[at]];
            if least[at].queens > most[at].queens {
                note(before);
                return None;
            }
        }
        let mut has_settled = false;
        for at in (0..states.len()).rev() {
            let (fewest, greatest) = states[at].queens();
            let after = [least[at], most[at]];
            before = [Limit::ZERO; 2];
            if let Some(previous) = at.checked_sub(1) {
                least[previous].raise_to(after[0].plus(-greatest));
                most[previous].lower_to(after[1].plus(-fewest));
                before = [least[previous], most[previous]];
            }
            let (state, reason) = match states[at] {
                State::Optional if after[0].queens > before[1].queens => (State::Required, [after[0], before[1]]),
                State::Optional if after[1].queens <= before[0].queens => (State::Empty, [before[0], after[1]]),
                _ => continue,
            };
            note(reason);
            states[at] = state;
            has_settled = true;
        }
        Some(has_settled)
    }

    /// Each count as the last fit has it, by its diagonal.
    pub(super) fn fitted_counts(&self, open: &OpenSquares) -> Vec<f32> {
        let mut counts: Vec<f32> = self.states.iter().map(|&state| f32::from(state == State::Taken)).collect();
        for (lines, share) in self.squares.iter().zip(&self.shares) {
            lines[RISING..].iter().for_each(|&line| counts[usize::from(line)] += share);
        }
        for slope in Slope::BOTH {
            diagonals(open, slope).skip(1).for_each(|line| counts[line] += counts[line - 1]);
        }
        counts
    }
}
