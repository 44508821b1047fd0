//! An *entry* is a setting or a piece of data, as a parser makes it before N and the base are known.

use std::fmt;

use super::names::Name;
use crate::board::square::{Base, Square};

/// Stands in a list of columns for a row without a queen.
pub const GAP: u32 = u32::MAX;

pub struct Entry {
    pub line: u64,
    /// The name in front of the item, or in the heading above it.
    pub name: Option<Name>,
    pub item: Item,
}

pub enum Item {
    Size(u32),
    /// A number alone on its line: a size, or the solution of a board of one square.
    Lone(u32),
    Base(Base),
    DiagonalCount(u32),
    Columns(Vec<u32>),
    Grid(Grid),
    Squares(Vec<RawSquare>),
    /// A report that a run has found no solution.
    NoSolution,
    /// The end of an object, which is one board or one solution.
    End,
}

/// The squares of a board that are not open.
#[derive(Default)]
pub struct Grid {
    pub n: u32,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
    /// Whether a queen is written as 1, which could stand for anything.
    pub is_matrix: bool,
}

/// A square as the text writes it.
#[derive(Clone, Copy)]
pub struct RawSquare {
    /// The row and the column in the text's own base, or the rank and the file of a chess square, from 1.
    pub numbers: [u32; 2],
    pub is_chess: bool,
    /// A board can have millions of squares, so this is shorter than other line numbers.
    pub line: u32,
}

impl RawSquare {
    pub fn pair(line: u64, numbers: [u32; 2]) -> Self {
        RawSquare { numbers, is_chess: false, line: line.try_into().unwrap_or(u32::MAX) }
    }

    pub fn chess(line: u64, numbers: [u32; 2]) -> Self {
        RawSquare { is_chess: true, ..RawSquare::pair(line, numbers) }
    }

    /// The square on a board of `n` rows, unless it lies above that or to its left.
    pub fn locate(self, n: u32, base: Base) -> Option<Square> {
        match self.numbers {
            [GAP, _] | [_, GAP] => None,
            [rank, file] if self.is_chess => Some(Square::new(n.checked_sub(rank)?, file - 1)),
            [row, column] => Some(Square::new(row.checked_sub(base as u32)?, column.checked_sub(base as u32)?)),
        }
    }

    pub fn on_board(self, n: u32, base: Base) -> Option<Square> {
        self.locate(n, base).filter(|square| square.row.max(square.column) < n)
    }
}

impl fmt::Display for RawSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn letters(file: u32) -> String {
            file.checked_sub(1).map_or_else(String::new, |file| {
                format!("{}{}", letters(file / 26), char::from(b'a' + (file % 26) as u8))
            })
        }
        match self.numbers {
            [GAP, _] | [_, GAP] => f.write_str("without a row or a column"),
            [rank, file] if self.is_chess => write!(f, "{}{rank}", letters(file)),
            [row, column] => write!(f, "{row},{column}"),
        }
    }
}
