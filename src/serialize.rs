//! `serde` for boards and solutions. What is read passes the same checks as what is built in code.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Diagonal, Error, Result, Solution, SolveReport, Square};

/// A board in the fields that the reader of text takes, so that its JSON is a board file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFields {
    n: u32,
    #[serde(default)]
    base: u32,
    #[serde(default)]
    given: Vec<Square>,
    #[serde(default)]
    blocked: Vec<Square>,
    /// As in CSPLib: the number, and 1 for a rising diagonal or 0 for a falling one.
    #[serde(default)]
    diags: Vec<(u64, u8)>,
}

impl BoardFields {
    fn board(self) -> Result<Board> {
        if self.base != 0 {
            return Err(Error::argument("a serialized board counts its rows and columns from 0"));
        }
        let mut board = Board::with_squares(self.n, self.given, self.blocked)?;
        for diagonal in self.diags {
            board.block_diagonal(match diagonal {
                (index, 0) => Diagonal::Falling(index),
                (index, 1) => Diagonal::Rising(index),
                _ => return Err(Error::argument("a diagonal is [number, 0] or [number, 1]")),
            })?;
        }
        Ok(board)
    }
}

/// The fields `n`, `base` (always 0), `given`, `blocked` and `diags`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pair = |diagonal| match diagonal {
            Diagonal::Falling(index) => (index, 0),
            Diagonal::Rising(index) => (index, 1),
        };
        let given = self.queens().collect();
        let blocked = self.blocked().collect();
        let diags = self.blocked_diagonals().map(pair).collect();
        BoardFields { n: self.n(), base: 0, given, blocked, diags }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BoardFields::deserialize(deserializer)?.board().map_err(D::Error::custom)
    }
}

/// The list of columns.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// The columns must solve the empty board of their size.
impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let columns = Vec::<u32>::deserialize(deserializer)?;
        let board = Board::new(columns.len().try_into().unwrap_or(u32::MAX));
        board.and_then(|board| Solution::new(&board, columns)).map_err(D::Error::custom)
    }
}

/// The fields of the command's JSON.
impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Whole<'a, T> {
            #[serde(flatten)]
            summary: T,
            columns: Option<&'a Solution>,
        }
        Whole { summary: self.summary(true), columns: self.solution() }.serialize(serializer)
    }
}
