//! Why a board is as it is: the squares that are in every solution or in none, or else a small cause of its failure.
//!
//! ```
//! use n_queens::explain::Finding;
//! use n_queens::{Board, Explainer, Square};
//!
//! let explanation = Explainer::new().explain(&Board::new(6)?.with_queen(0, 1)?)?;
//! let Finding::Solved(squares) = explanation.finding else { unreachable!("it has a solution") };
//! assert!(squares.forced.contains(&Square::new(1, 3)));
//!
//! let explanation = Explainer::new().explain(&Board::new(4)?.with_queen(0, 0)?)?;
//! let Finding::NoSolution(core) = explanation.finding else { unreachable!("it has none") };
//! assert!(core.minimal && core.queens == [Square::new(0, 0)]);
//! # Ok::<(), n_queens::Error>(())
//! ```

mod backbone;
mod cores;
mod report;
mod shrinking;
mod square_set;

use std::time::Instant;

use crate::board::Board;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;
use crate::solve::{self, Reason};
use crate::verify::Weighting;

use backbone::Backbone;
pub(crate) use report::Numbered;
pub use report::{Core, Explanation, Finding, Squares};
pub use square_set::SquareSet;

/// The most rows of a board, as for a picture.
const MOST_ROWS: u32 = 5000;

/// Explains a [`Board`] of up to 5,000 rows. The [module](self) has an example.
///
/// An explanation asks many questions that are each as hard as solving the board, so a tight board needs a time limit.
/// What it reports at that limit is still true.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Explainer {
    limits: Limits,
}

impl Explainer {
    /// An explainer on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    limit_setters!();

    /// Explains `board`. A board can have many cores, and on one thread it always gets the same.
    ///
    /// # Errors
    /// `Argument` for a board of more than 5,000 rows, or a bad number of threads; `Memory`.
    pub fn explain(&self, board: &Board) -> Result<Explanation> {
        if board.n() > MOST_ROWS {
            return Err(Error::argument(format!("an explanation takes up to {MOST_ROWS} rows, not {}", board.n())));
        }
        memory::require(Puzzle::bytes(board))?;
        let start = Instant::now();
        let workers = Workers::new(self.limits.threads)?;
        let found = Halt::split(find(board, &workers, &self.limits.start()))?;
        let (finding, stopped) = found.unwrap_or_else(|why| (Finding::GaveUp(why), Some(why)));
        Ok(Explanation { board: board.clone(), finding, stopped, elapsed: start.elapsed() })
    }
}

/// A stop is an error only until the board is decided. Later it comes with what has been found.
fn find(board: &Board, workers: &Workers, control: &Control) -> Result<(Finding, Option<Stop>), Halt> {
    let reason = match board.clash() {
        Some(clash) => Reason::Clash(clash),
        None => match Backbone::start(Puzzle::new(board, Backend::best()), workers, control)? {
            Ok(mut backbone) => {
                let stopped = Halt::split(backbone.finish(workers, control))?.err();
                return Ok((Finding::Solved(backbone.squares()?), stopped));
            }
            Err(reason) => reason,
        },
    };
    let (core, stopped) = cores::find(board, &reason, workers, control)?;
    Ok((Finding::NoSolution(core), stopped))
}

/// The simplest cause of "no solution", if a short look finds one: some rows, or some columns, whose open squares lie
/// in fewer other lines (the pigeonhole principle). That is worth asking where a search gives [`Reason::Exhausted`].
///
/// ```
/// let mut board = n_queens::Board::new(8)?;
/// board.block_squares((0..8).map(|column| (3, column)))?;
/// assert_eq!(n_queens::explain::pigeonhole(&board)?.unwrap().to_string(), "row 3 has no open square");
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// `Memory`.
pub fn pigeonhole(board: &Board) -> Result<Option<Weighting>> {
    memory::require(Puzzle::bytes(board))?;
    if board.clash().is_some() {
        return Ok(None);
    }
    Halt::unlimited(solve::pigeonhole(&Puzzle::new(board, Backend::best()), &Control::default()))
}
