//! `solve` and `solve_each`.

use std::path::PathBuf;

use n_queens::{CancelToken, Outcome, Solver, Strategy};
use pyo3::prelude::*;

use crate::arguments::{self, Timeout, Whole, with_limits};
use crate::board::{Given, Marks};
use crate::calls::{first_try, interruptibly, raise};
use crate::each::{Finished, Reports};
use crate::files::NewFile;
use crate::outcomes::answer;
use crate::solution::Solution;

/// An empty board up to this size is solved before anybody could press Ctrl-C.
const INSTANT: u32 = 1 << 21;

pub(crate) fn solver(strategy: Strategy, seed: Option<Whole<u64>>) -> Solver {
    seed.into_iter().fold(Solver::new().strategy(strategy), |solver, seed| solver.seed(seed.0))
}

/// Finds one solution of an n x n board: for each row, the column of its queen, from 0.
///
/// `Board` tells the forms of `n`, `queens`, `blocked` and `diagonals`. Returns None where it is proven that there is
/// no solution, and raises TimeoutError where the search gives up. On an empty board, a race that lacks the time or the
/// memory returns the constructed solution, with a RuntimeWarning and with `fallback` set.
///
/// Where there is no solution, the file `proof` gets a proof of that, which VeriPB checks against the "opb" `export` of
/// the same board. Otherwise that path is left as it was.
#[pyfunction]
#[pyo3(signature = (n, *, queens=None, blocked=None, diagonals=None, strategy="race", seed=None, threads=None, timeout=None, proof=None))]
pub(crate) fn solve<'py>(
    n: &Bound<'py, PyAny>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    strategy: &str,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    proof: Option<PathBuf>,
) -> PyResult<Option<Solution>> {
    let py = n.py();
    let board = Marks(queens, blocked, diagonals).on(n)?;
    let token = CancelToken::new();
    let strategy = strategy.parse().map_err(raise)?;
    let solver = with_limits!(solver(strategy, seed), threads, timeout, token);
    let is_instant = board.n() <= INSTANT
        && board.is_empty()
        && [Strategy::Race, Strategy::Restarts, Strategy::Construct].contains(&strategy);
    let try_until = |deadline| py.detach(|| solver.clone().deadline(deadline).solve(&board));
    let report = match &proof {
        Some(path) => interruptibly(py, &token, || {
            NewFile::write(path, &token, |file| {
                let report = solver.solve_with_proof(&board, file)?;
                Ok((report.outcome == Outcome::NoSolution, report))
            })
        })?,
        None if is_instant => py.detach(|| solver.solve(&board)),
        None => match first_try(board.n()).map(try_until) {
            Some(Ok(report)) if !matches!(report.outcome, Outcome::GaveUp(_)) => Ok(report),
            _ => interruptibly(py, &token, || solver.solve(&board))?,
        },
    };
    answer(py, report.map_err(raise)?, board)
}

/// Solves many boards, a thread to each, and gives a `Report` for each in their order.
///
/// `boards` is an iterable of boards in any form, or text, a path or an open file that holds many. `n` and `base` say
/// what a board's text does not. `timeout` holds for each board, and a bad board gets a report with its `error`. Up to
/// 1,024 boards for each thread are drawn ahead, so they may never end.
#[pyfunction]
#[pyo3(signature = (boards, *, n=None, base=None, strategy="race", seed=None, threads=None, timeout=None))]
pub(crate) fn solve_each(
    boards: &Bound<'_, PyAny>,
    n: Option<Whole<u32>>,
    base: Option<Whole<usize>>,
    strategy: &str,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
) -> PyResult<Reports> {
    let solver = with_limits!(solver(strategy.parse().map_err(raise)?, seed), threads, timeout, CancelToken::new());
    Reports::new(boards, n.map(|n| n.0), base.map(arguments::base).transpose()?, |boards| {
        solver.solve_each_with(boards, |solved| solved.map(|(board, report)| Finished::Solved(board, report)))
    })
}
