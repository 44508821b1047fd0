//! What an explanation reports.

use std::time::Duration;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::square_set::SquareSet;
use crate::board::Board;
use crate::board::square::{Base, Square};
use crate::runtime::control::Stop;

/// So few lines can still be read, whatever share of the board they are.
const MOST_ROWS_IN_ANY_CORE: usize = 24;

/// The result of [`Explainer::explain`](crate::Explainer::explain). An [`Illustrator`](crate::format::Illustrator) puts
/// it in words and draws it.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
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
pub enum Finding {
    /// It has a solution.
    Solved(Squares),
    /// It is proven to have none.
    NoSolution(Core),
    /// The call stopped before it knew which.
    GaveUp(Stop),
}

/// What holds for the open squares: those that are not blocked, and that no given queen takes or attacks. An open
/// square that is in none of these sets has a queen in some solutions, and none in others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Squares {
    /// Those with a queen in every solution.
    pub forced: SquareSet,
    /// Those with a queen in none.
    pub impossible: SquareSet,
    /// Those that may still be forced or impossible, since the call was stopped.
    pub undecided: SquareSet,
}

/// A cause of "no solution" (an unsatisfiable core): with the board's blocked squares and only these given queens,
/// these rows and columns cannot all get a queen. It has no rows or columns where the queens break the rules by
/// themselves. Each list is in order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Core {
    /// Some of the given queens.
    pub queens: Vec<Square>,
    /// Some of the rows without one of those queens.
    pub rows: Vec<u32>,
    /// Some of the columns without one.
    pub columns: Vec<u32>,
    /// Whether nothing can be spared: without any one of the queens, the whole board has a solution, and without any
    /// one of the lines, the others can all get a queen. The board may have other cores, and smaller ones.
    ///
    /// It is false if the call was stopped. It can also be false where the board fails as a whole: lines that are
    /// over two thirds of a large board are not shrunk further.
    #[serde(skip)]
    pub minimal: bool,
}

impl Core {
    /// Whether it takes so much of a board of `n` rows that it explains nothing.
    pub(crate) fn is_most_of_board(&self, n: u32) -> bool {
        let free = (n as usize).saturating_sub(self.queens.len());
        free > MOST_ROWS_IN_ANY_CORE && 3 * self.rows.len().max(self.columns.len()) > 2 * free
    }
}

impl Explanation {
    /// The name of the finding in reports: `solved`, `none` or `gave-up`.
    pub fn status(&self) -> &'static str {
        match self.finding {
            Finding::Solved(_) => "solved",
            Finding::NoSolution(_) => "none",
            Finding::GaveUp(_) => "gave-up",
        }
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Numbered(self, Base::Zero).serialize(serializer)
    }
}

/// An explanation whose rows and columns are serialized as counted from this base.
pub(crate) struct Numbered<'a>(pub(crate) &'a Explanation, pub(crate) Base);

impl Serialize for Numbered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Numbered(explanation, base) = self;
        let first = base as u32;
        let lines = |lines: &[u32]| lines.iter().map(|line| line + first).collect();
        let squares = |squares: &[Square]| squares.iter().map(|&square| shifted(square, first)).collect();
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("n", &explanation.board.n())?;
        if base == Base::One {
            fields.serialize_entry("base", &first)?;
        }
        fields.serialize_entry("status", explanation.status())?;
        match &explanation.finding {
            Finding::Solved(Squares { forced, impossible, undecided }) => {
                fields.serialize_entry("forced", &Shifted(forced, first))?;
                fields.serialize_entry("impossible", &Shifted(impossible, first))?;
                fields.serialize_entry("undecided", &Shifted(undecided, first))?;
            }
            &Finding::NoSolution(Core { ref queens, ref rows, ref columns, minimal }) => {
                fields.serialize_entry(
                    "core",
                    &Core { queens: squares(queens), rows: lines(rows), columns: lines(columns), minimal },
                )?;
                fields.serialize_entry("minimal", &minimal)?;
            }
            Finding::GaveUp(_) => {}
        }
        fields.end()
    }
}

/// Squares, with a number added to their rows and columns. There may be millions, so they are not listed first.
struct Shifted<'a>(&'a SquareSet, u32);

impl Serialize for Shifted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|square| shifted(square, self.1)))
    }
}

fn shifted(Square { row, column }: Square, by: u32) -> Square {
    Square::new(row + by, column + by)
}
