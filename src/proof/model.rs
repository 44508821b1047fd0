//! A board as constraints on variables, numbered as `export` writes them and as proofs name them.
//!
//! | constraints | of |
//! | --- | --- |
//! | two each, since an equation counts as "at least" and then "at most" | the rows, and then the columns |
//! | one each | the rising, and then the falling diagonals that have two squares or more |
//! | one each | the given queens |
//! | one each | the rows that have closed squares |
//!
//! A square is closed if it is blocked, or attacked by a given queen. It is on no line. A given queen is never taken
//! off her lines, so a clash stays a contradiction between constraints.
//!
//! Stored proofs are checked against the models of later releases, so this order must stay as it is.

use num_integer::Integer;

use crate::board::square::Square;
use crate::board::{Board, Diagonal, Line};
use crate::error::Result;
use crate::runtime::memory::Buffer;
use crate::search::axes::Slope;
use crate::search::tree::{Count, Subject};

/// The most rows of a model: an empty board of this size is 6 GB of DIMACS.
pub(crate) const LARGEST: u32 = 5000;

const CLOSED: u8 = 1;
const GIVEN: u8 = 2;

/// From 1. It is true where its square has a queen.
pub(crate) type Variable = u32;

pub(crate) struct Model {
    n: u32,
    /// By variable, less 1.
    squares: Buffer<u8>,
    /// For each diagonal, in the order of [`diagonals`](Self::diagonals), the number of its constraint, or 0.
    numbers: Vec<u32>,
    /// With each equation counted twice.
    pub(crate) constraints: u32,
}

impl Model {
    /// `board` has at most [`LARGEST`] rows.
    pub(crate) fn new(board: &Board) -> Result<Self> {
        let n = board.n();
        let mut squares = Buffer::zeroed(board.n().pow(2) as usize)?;
        let place = |square: Square| (variable(n, square) - 1) as usize;
        let mut taken: Vec<Line> = board.closed_diagonals().map(Line::Diagonal).collect();
        taken.extend(board.queens().flat_map(|queen| [Line::Row(queen.row), Line::Column(queen.column)]));
        taken.sort_unstable();
        taken.dedup();
        let marks = &mut *squares;
        taken.into_iter().flat_map(|line| along(n, line)).for_each(|variable| marks[variable as usize - 1] = CLOSED);
        board.blocked().for_each(|square| marks[place(square)] = CLOSED);
        for queen in board.queens() {
            marks[place(queen)] = GIVEN | if board.is_blocked(queen.row, queen.column) { CLOSED } else { 0 };
        }

        let mut model = Model { n, squares, numbers: Vec::new(), constraints: 0 };
        let mut last = 4 * n;
        let number = |line: Line| {
            let is_long = u32::from(model.on(line).nth(1).is_some());
            last += is_long;
            last * is_long
        };
        model.numbers = model.diagonals().map(number).collect();
        model.constraints = last + board.queens().len() as u32;
        model.constraints += (0..n).filter(|&row| model.closed_in(row).next().is_some()).count() as u32;
        Ok(model)
    }

    pub(crate) fn n(&self) -> u32 {
        self.n
    }

    pub(crate) fn variable(&self, square: Square) -> Variable {
        variable(self.n, square)
    }

    /// The variables of diagonals follow those of the squares, and those of counts come last. They are not in the
    /// model: a proof defines them.
    pub(crate) fn variable_of(&self, subject: Subject) -> Variable {
        match subject {
            Subject::Square(square) => self.variable(square),
            Subject::Diagonal(diagonal) => self.n * self.n + 1 + self.place(diagonal) as u32,
            Subject::Count(Count { slope, diagonals, least }) => {
                self.first_count() + (2 * diagonals + slope as u32) * 2 * self.n + least
            }
        }
    }

    fn first_count(&self) -> Variable {
        self.n * self.n + 4 * self.n
    }

    /// The count that a variable stands for, if it stands for one.
    pub(super) fn count_of(&self, variable: Variable) -> Option<Count> {
        let (rest, least) = variable.checked_sub(self.first_count())?.div_rem(&(2 * self.n));
        Some(Count { slope: Slope::BOTH[rest as usize % 2], diagonals: rest / 2, least })
    }

    /// The place of a diagonal among [`diagonals`](Self::diagonals).
    fn place(&self, diagonal: Diagonal) -> usize {
        match diagonal {
            Diagonal::Rising(index) => index as usize,
            Diagonal::Falling(index) => 2 * self.n as usize - 1 + index as usize,
        }
    }

    /// The lines that need a queen.
    pub(crate) fn rows_and_columns(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.n).map(Line::Row).chain((0..self.n).map(Line::Column))
    }

    pub(crate) fn diagonals(&self) -> impl Iterator<Item = Line> + use<> {
        let indices = 0..2 * u64::from(self.n) - 1;
        indices.clone().map(Diagonal::Rising).chain(indices.map(Diagonal::Falling)).map(Line::Diagonal)
    }

    /// The squares of a line that are open or have a given queen, in row order.
    pub(crate) fn on(&self, line: Line) -> impl Iterator<Item = Variable> {
        let squares = &*self.squares;
        along(self.n, line).filter(|&variable| squares[variable as usize - 1] != CLOSED)
    }

    pub(crate) fn closed_in(&self, row: u32) -> impl Iterator<Item = Variable> {
        let squares = &*self.squares;
        along(self.n, Line::Row(row)).filter(|&variable| squares[variable as usize - 1] & CLOSED != 0)
    }

    /// The number of the constraint "at most one queen on this line", which a short diagonal lacks. For a row or a
    /// column, "at least one" has the number before it.
    pub(crate) fn at_most_one(&self, line: Line) -> Option<u32> {
        let number = match line {
            Line::Row(row) => 2 * row + 2,
            Line::Column(column) => 2 * (self.n + column) + 2,
            Line::Diagonal(diagonal) => self.numbers[self.place(diagonal)],
        };
        (number > 0).then_some(number)
    }
}

fn variable(n: u32, square: Square) -> Variable {
    square.row * n + square.column + 1
}

/// Every square of a line.
fn along(n: u32, line: Line) -> impl Iterator<Item = Variable> {
    let last = n - 1;
    let (row, column, step, len) = match line {
        Line::Row(row) => (row, 0, 1, n),
        Line::Column(column) => (0, column, n, n),
        Line::Diagonal(diagonal @ (Diagonal::Rising(index) | Diagonal::Falling(index))) => {
            let row = (index as u32).saturating_sub(last);
            let len = n - (index as u32).abs_diff(last);
            let from_side = index as u32 - row;
            match diagonal {
                Diagonal::Rising(_) => (row, from_side, last, len),
                Diagonal::Falling(_) => (row, last - from_side, n + 1, len),
            }
        }
    };
    (0..len).map(move |at| variable(n, Square::new(row, column)) + at * step)
}
