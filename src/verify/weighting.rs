//! Checks a refutation by weights (a Farkas certificate). It shares no code with any search, and uses whole numbers.
//!
//! If not even fractions of queens fit on a board, its linear relaxation is infeasible, and weights on the lines prove
//! that. For example, let three rows have all their open squares in two columns. Give each of those rows the weight -1,
//! and each of the two columns +1.
//!
//! The weight of a square is the sum of the weights of its four lines. The check has three parts:
//!
//! 1. Only rows and columns without a given queen have a negative weight.
//! 2. No open square has a negative weight.
//! 3. The total weight of all lines is negative, as -3 + 2 is in the example.
//!
//! By 2, the queens that a solution adds weigh 0 or more. By 1, they use each negative line exactly once and any other
//! line at most once, so they weigh no more than the total. That contradicts 3, so there is no solution.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::square::Base;
use crate::board::{Board, Diagonal, Line};
use crate::names::plural;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};

/// The most lines that a message names.
const NAMED: usize = 16;

/// Weights on a board's lines that prove it has no solution: a Farkas certificate. Every `Weighting` has passed its
/// check.
///
/// Only rows and columns that still need a queen have a negative weight. The four lines through any open square add
/// up to 0 or more, and yet the total of all lines is negative.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Weighting(Vec<(Line, i32)>);

impl Weighting {
    /// `None` if the weights prove nothing about `board`.
    pub(crate) fn checked(board: &Board, weights: Vec<(Line, i32)>, control: &Control) -> Result<Option<Self>, Halt> {
        Ok(refutes(board, &weights, control)?.then_some(Weighting(weights)))
    }

    /// The lines that have a weight, each once. All others weigh 0.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = (Line, i32)> + '_ {
        self.0.iter().copied()
    }

    /// The proof in words, with rows and columns counted from `base`.
    pub fn display(&self, base: Base) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let Some(((kind, negative), (other_kind, positive))) = self.unit_lines(-1).zip(self.unit_lines(1)) else {
                return write!(f, "weights on {} lines show that not even fractions of queens fit", self.0.len());
            };
            let named: Vec<String> =
                negative.iter().take(NAMED).map(|&line| (line + base as u64).to_string()).collect();
            let numbers = named.join(", ");
            let more = if negative.len() > NAMED { ", ..." } else { "" };
            match (negative.len(), positive.len()) {
                (1, _) => write!(f, "{kind} {numbers} has no open square"),
                (_, 0) => write!(f, "{kind}s {numbers}{more} have no open square"),
                (many, few) => {
                    let few = plural(few, &other_kind.to_string());
                    write!(f, "these {many} {kind}s have open squares in only {few}: {kind}s {numbers}{more}")
                }
            }
        })
    }

    /// Whether the weights only say that some lines have their open squares in fewer others.
    pub(crate) fn is_pigeonhole(&self) -> bool {
        self.unit_lines(-1).and(self.unit_lines(1)).is_some()
    }

    /// The kind and the numbers of the lines whose weight has this sign, if they are of one kind and all weigh 1 or -1.
    /// Such weights are the pigeonhole principle, which is easy to put in words.
    fn unit_lines(&self, sign: i32) -> Option<(LineKind, Vec<u64>)> {
        let lines = || self.weights().filter(|(_, weight)| weight.signum() == sign);
        let kind = lines().next().map_or(LineKind::Row, |(line, _)| kind_and_number(line).0);
        let numbers = lines().map(|(line, weight)| {
            let (own_kind, number) = kind_and_number(line);
            (weight == sign && own_kind == kind).then_some(number)
        });
        Some((kind, numbers.collect::<Option<_>>()?))
    }
}

impl fmt::Display for Weighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum LineKind {
    Row,
    Column,
    #[strum(to_string = "rising diagonal")]
    Rising,
    #[strum(to_string = "falling diagonal")]
    Falling,
}

fn kind_and_number(line: Line) -> (LineKind, u64) {
    match line {
        Line::Row(row) => (LineKind::Row, row.into()),
        Line::Column(column) => (LineKind::Column, column.into()),
        Line::Diagonal(Diagonal::Rising(index)) => (LineKind::Rising, index),
        Line::Diagonal(Diagonal::Falling(index)) => (LineKind::Falling, index),
    }
}

fn refutes(board: &Board, weights: &[(Line, i32)], control: &Control) -> Result<bool, Halt> {
    let n = board.n() as usize;
    // Both arrays have 2N slots for each kind of line.
    let slot = |kind: LineKind, number: usize| 2 * n * kind as usize + number;
    let lines_of = |row: u32, column: u32| {
        let (row, column) = (row as usize, column as usize);
        let rising = slot(LineKind::Rising, row + column);
        let falling = slot(LineKind::Falling, row + (n - 1 - column));
        [slot(LineKind::Row, row), slot(LineKind::Column, column), rising, falling]
    };
    let weight = &mut *Buffer::<i32>::zeroed(8 * n)?;
    let has_queen = &mut *Buffer::<u8>::zeroed(8 * n)?;
    board.queens().flat_map(|queen| lines_of(queen.row, queen.column)).for_each(|line| has_queen[line] = 1);

    let mut total = 0i128;
    let mut negative = BTreeSet::new();
    for &(line, own) in weights {
        let (kind, number) = kind_and_number(line);
        let is_diagonal = matches!(kind, LineKind::Rising | LineKind::Falling);
        if number >= if is_diagonal { 2 * n - 1 } else { n } as u64 {
            return Ok(false);
        }
        let at = slot(kind, number as usize);
        if weight[at] != 0 || own < 0 && (is_diagonal || has_queen[at] == 1) {
            return Ok(false);
        }
        weight[at] = own;
        total += i128::from(own);
        negative.extend((own < 0).then_some((kind, number as u32)));
    }

    // Only a square on a negative line can weigh less than 0.
    let free = |kind| memory::collect((0..board.n()).filter(|&at| has_queen[slot(kind, at as usize)] == 0));
    let free_rows = free(LineKind::Row)?;
    let free_columns = free(LineKind::Column)?;
    for (kind, number) in negative {
        let crossing = if kind == LineKind::Row { &free_columns } else { &free_rows };
        for (step, &other) in crossing.iter().enumerate() {
            let (row, column) = if kind == LineKind::Row { (number, other) } else { (other, number) };
            let lines = lines_of(row, column);
            let is_negative = lines.iter().map(|&line| i64::from(weight[line])).sum::<i64>() < 0;
            if is_negative && lines.iter().all(|&line| has_queen[line] == 0) && !board.is_blocked(row, column) {
                return Ok(false);
            }
            control.check_at(step)?;
        }
        control.check()?;
    }
    Ok(total < 0)
}
