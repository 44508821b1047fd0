//! The check that weights on lines rule out every solution. It shares nothing with any search, and uses whole numbers.
//!
//! A square weighs the sum of its four lines. Say that no open square weighs less than 0, and that the only lines that
//! do are rows and columns without a given queen. The queens that a solution adds stand on open squares, so together
//! they weigh 0 or more. They also take every negative line once, and no other line twice, so they weigh at most the
//! total of all lines. If that total is negative, there is no solution.

use std::collections::BTreeSet;
use std::fmt;

use crate::board::square::Base;
use crate::board::{Board, Diagonal, Line};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};

/// The most lines that a message names.
const NAMED: usize = 16;

/// Weights on a board's lines that prove it has no solution. Every `Weighting` has passed its check.
///
/// The lines with a negative weight are rows and columns that still need a queen. No square that is open to one
/// weighs less than 0 in the sum of its four lines, and yet the total of all lines is negative.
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

    /// What the weights amount to, with rows and columns counted from `base`.
    pub fn display(&self, base: Base) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let Some(((needy, kind), (shared, shared_kind))) = self.alike(-1).zip(self.alike(1)) else {
                return write!(f, "weights on {} lines show that not even fractions of queens fit", self.0.len());
            };
            let numbers: Vec<String> = needy.iter().take(NAMED).map(|&line| (line + base as u64).to_string()).collect();
            let (numbers, more) = (numbers.join(", "), if needy.len() > NAMED { ", ..." } else { "" });
            match (needy.len(), shared.len()) {
                (1, _) => write!(f, "{kind} {numbers} has no open square"),
                (_, 0) => write!(f, "{kind}s {numbers}{more} have no open square"),
                (many, few) => {
                    let plural = if few > 1 { "s" } else { "" };
                    write!(f, "these {many} {kind}s have open squares in only {few} {shared_kind}{plural}: ")?;
                    write!(f, "{kind}s {numbers}{more}")
                }
            }
        })
    }

    /// The lines of one sign, if they are of one kind and all weigh 1: their numbers, and their kind.
    fn alike(&self, sign: i32) -> Option<(Vec<u64>, &'static str)> {
        let lines = || self.weights().filter(|(_, weight)| weight.signum() == sign);
        let kind = lines().next().map_or(0, |(line, _)| place(line).0);
        let numbers = lines().map(|(line, weight)| (weight == sign && place(line).0 == kind).then(|| place(line).1));
        Some((numbers.collect::<Option<_>>()?, ["row", "column", "rising diagonal", "falling diagonal"][kind]))
    }
}

impl fmt::Display for Weighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

/// A line's kind, and its number among that kind.
fn place(line: Line) -> (usize, u64) {
    match line {
        Line::Row(row) => (0, row.into()),
        Line::Column(column) => (1, column.into()),
        Line::Diagonal(Diagonal::Rising(index)) => (2, index),
        Line::Diagonal(Diagonal::Falling(index)) => (3, index),
    }
}

fn refutes(board: &Board, weights: &[(Line, i32)], control: &Control) -> Result<bool, Halt> {
    let n = board.n() as usize;
    let lines_of = |row: u32, column: u32| {
        let (row, column) = (row as usize, column as usize);
        [row, 2 * n + column, 4 * n + row + column, 6 * n + row + (n - 1 - column)]
    };
    let (mut weight, mut has_queen) = (Buffer::<i32>::zeroed(8 * n)?, Buffer::<u8>::zeroed(8 * n)?);
    let (weight, has_queen) = (&mut *weight, &mut *has_queen);
    board.queens().flat_map(|queen| lines_of(queen.row, queen.column)).for_each(|line| has_queen[line] = 1);

    let (mut total, mut negative) = (0i128, BTreeSet::new());
    for &(line, own) in weights {
        let (kind, index) = place(line);
        if index >= [n, n, 2 * n - 1, 2 * n - 1][kind] as u64 {
            return Ok(false);
        }
        let at = 2 * n * kind + index as usize;
        if weight[at] != 0 || own < 0 && (kind > 1 || has_queen[at] == 1) {
            return Ok(false);
        }
        (weight[at], total) = (own, total + i128::from(own));
        negative.extend((own < 0).then_some((kind, index as u32)));
    }

    // Only a square on a negative line can weigh less than 0.
    let free = |kind: usize| memory::collect((0..board.n()).filter(|&at| has_queen[2 * n * kind + at as usize] == 0));
    let free = [free(0)?, free(1)?];
    for (kind, index) in negative {
        for (step, &other) in free[1 - kind].iter().enumerate() {
            let (row, column) = if kind == 0 { (index, other) } else { (other, index) };
            let lines = lines_of(row, column);
            let is_light = lines.iter().map(|&line| i64::from(weight[line])).sum::<i64>() < 0;
            if is_light && lines.iter().all(|&line| has_queen[line] == 0) && !board.is_blocked(row, column) {
                return Ok(false);
            }
            control.check_at(step)?;
        }
        control.check()?;
    }
    Ok(total < 0)
}
