//! The ways in which a placement of queens breaks the rules.

use std::fmt;

use crate::board::square::{Base, Square};

/// Why a placement is not a solution, or why a board's given queens allow none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Violation {
    /// These two queens share a row, a column or a diagonal.
    Attack(Square, Square),
    /// This queen stands beyond the edge.
    OffBoard(Square),
    /// This queen stands on a blocked square.
    Blocked(Square),
    /// The board gives a queen here, and the placement lacks it.
    MissingGiven(Square),
    /// This row has no queen.
    EmptyRow(u32),
    /// The placement is for a board of another size.
    WrongSize {
        /// The rows of the placement.
        rows: u64,
        /// The rows of the board.
        n: u32,
    },
}

impl Violation {
    /// The reason in words, with rows and columns counted from `base`.
    pub fn display(self, base: Base) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Violation::Attack(a, b) => {
                let line = match (a.row == b.row, a.column == b.column) {
                    (true, _) => "row",
                    (_, true) => "column",
                    _ => "diagonal",
                };
                write!(f, "the queens at {} and {} attack each other along a {line}", a.display(base), b.display(base))
            }
            Violation::OffBoard(queen) => write!(f, "the queen at {} is off the board", queen.display(base)),
            Violation::Blocked(queen) => write!(f, "the queen at {} stands on a blocked square", queen.display(base)),
            Violation::MissingGiven(queen) => write!(f, "the given queen at {} is missing", queen.display(base)),
            Violation::EmptyRow(row) => write!(f, "row {} has no queen", base.number(row)),
            Violation::WrongSize { rows, n } => write!(f, "the solution has {rows} rows, but the board has {n}"),
        })
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

impl std::error::Error for Violation {}
