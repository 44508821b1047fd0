//! How people are told of rows, columns and squares.

use std::cmp::Reverse;

use crate::board::square::{Base, Square};

/// The names on a board of some size.
#[derive(Clone, Copy)]
pub(super) enum Labels {
    Numbers(Base),
    /// On a board of so many rows, up to 26: ranks from 1 at the bottom, and files from `a`.
    Chess(u32),
}

impl Labels {
    pub(super) fn row(self, row: u32) -> String {
        match self {
            Labels::Numbers(base) => base.number(row).to_string(),
            Labels::Chess(n) => (n - row).to_string(),
        }
    }

    pub(super) fn column(self, column: u32) -> String {
        match self {
            Labels::Numbers(base) => base.number(column).to_string(),
            Labels::Chess(_) => char::from(b'a' + column as u8).into(),
        }
    }

    /// The names of squares that are in row order, in the order in which their readers expect them.
    pub(super) fn squares<'a>(
        self,
        squares: impl Iterator<Item = Square> + 'a,
    ) -> Box<dyn Iterator<Item = String> + 'a> {
        let name = move |square| self.square(square);
        let Labels::Chess(_) = self else { return Box::new(squares.map(name)) };
        let mut squares: Vec<Square> = squares.collect();
        squares.sort_by_key(|square| (square.column, Reverse(square.row)));
        Box::new(squares.into_iter().map(name))
    }

    pub(super) fn square(self, square: Square) -> String {
        match self {
            Labels::Numbers(base) => format!("({})", square.display(base)),
            Labels::Chess(_) => self.column(square.column) + &self.row(square.row),
        }
    }
}
