//! The first steps of a search, as [`Solver::animate`](crate::Solver::animate) records them.

use super::report::SolveReport;
use super::strategy::Strategy;
use crate::board::Board;
use crate::error::{Error, Result};
use crate::search::recorder::{Frame, MOST_ROWS, Recorder};

/// The most steps. They play for well over an hour, and their picture can take tens of megabytes.
const MOST_STEPS: usize = 20_000;

/// The first steps of a search, and how it ended. An [`Illustrator`](crate::format::Illustrator) draws it.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[must_use]
pub struct Animation {
    /// The board.
    pub board: Board,
    /// The strategy that was asked for.
    pub strategy: Strategy,
    /// A frame for each step. There are none if the given queens leave nothing to search.
    pub frames: Vec<Frame>,
    /// Whether these are all the steps of the search. The last frame then has the work of the report's statistics.
    pub is_whole: bool,
    /// The report of the whole search.
    pub report: SolveReport,
}

/// A recorder for so many `steps`, if this search can be animated.
pub(super) fn recorder(board: &Board, strategy: Strategy, threads: Option<usize>, steps: usize) -> Result<Recorder> {
    let why = match (strategy, threads) {
        _ if board.n() > MOST_ROWS => format!("an animation takes up to {MOST_ROWS} rows, not {}", board.n()),
        _ if !(1..=MOST_STEPS).contains(&steps) => format!("an animation has 1 to {MOST_STEPS} steps, not {steps}"),
        (_, Some(threads @ 2..)) => format!("an animation shows the search of one thread, not of {threads}"),
        (Strategy::Construct, _) => "construct does not search, so it has no steps to animate".into(),
        (Strategy::Bounded, _) => "bounded moves fractions of queens, which an animation cannot show".into(),
        _ => return Ok(Recorder::new(board.n(), board.queens().collect(), steps)),
    };
    Err(Error::argument(why))
}
