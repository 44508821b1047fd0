//! Squares, and the two ways in which people number them.

use std::fmt;

/// A square of a board. Rows and columns count from 0, with row 0 on top.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct Square {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub column: u32,
}

impl Square {
    /// The square in `row` and `column`.
    pub const fn new(row: u32, column: u32) -> Self {
        Square { row, column }
    }

    /// The square as `row,column`, counted from `base`.
    pub fn display(self, base: Base) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "{},{}", base.number(self.row), base.number(self.column)))
    }
}

/// The square in this row and column.
impl From<(u32, u32)> for Square {
    fn from((row, column): (u32, u32)) -> Self {
        Square { row, column }
    }
}

impl From<Square> for (u32, u32) {
    fn from(square: Square) -> Self {
        (square.row, square.column)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

/// The number that text gives to the first row and the first column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Base {
    /// Count from 0.
    #[default]
    Zero = 0,
    /// Count from 1.
    One = 1,
}

impl Base {
    /// The number under which text shows the row or column `index`.
    pub(crate) fn number(self, index: u32) -> u64 {
        u64::from(index) + self as u64
    }
}
