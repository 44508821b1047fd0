//! What an explanation reports.

use std::time::Duration;

use crate::board::Board;
use crate::board::square::Square;
use crate::runtime::control::Stop;

/// The result of [`Explainer::explain`](crate::Explainer::explain). An [`Illustrator`](crate::format::Illustrator) puts
/// it in words and draws it.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Explanation {
    /// The board.
    pub board: Board,
    /// What was found.
    pub finding: Finding,
    /// Why the call ended before it had answered every question, if it did.
    pub stopped: Option<Stop>,
    /// The time of the call.
    pub elapsed: Duration,
}

/// Whether a board has a solution, and what more is known.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Finding {
    /// It has a solution.
    Solved(Squares),
    /// It is proven to have none.
    NoSolution(Core),
    /// The call stopped before it knew which.
    GaveUp(Stop),
}

/// What holds for the open squares: those that are not blocked, and that no given queen takes or attacks. An open
/// square that is in none of these lists has a queen in some solutions, and none in others. Each list is in row order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Squares {
    /// Those with a queen in every solution.
    pub forced: Vec<Square>,
    /// Those with a queen in none.
    pub impossible: Vec<Square>,
    /// Those that may still be forced or impossible, since the call was stopped.
    pub undecided: Vec<Square>,
}

/// A cause of "no solution" (an unsatisfiable core): with the board's blocked squares and only these given queens,
/// these rows and columns cannot all get a queen. It has no rows or columns where the queens break the rules by
/// themselves. Each list is in order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Core {
    /// Some of the given queens.
    pub queens: Vec<Square>,
    /// Some of the rows without one of those queens.
    pub rows: Vec<u32>,
    /// Some of the columns without one.
    pub columns: Vec<u32>,
    /// Whether nothing can be spared: without any one of the queens, the whole board has a solution, and without any
    /// one of the lines, the others can all get a queen. The board may have other cores, and smaller ones.
    pub minimal: bool,
}
