//! `solve` and `solve_each`.

use std::path::PathBuf;

use n_queens::support::Maybe;
use n_queens::{Outcome, Solver, Strategy};
use pyo3::prelude::*;

use crate::arguments::{self, Timeout, Whole, whole};
use crate::board::{Given, Marks, either};
use crate::calls::{first_try, interruptibly, raise};
use crate::cancel::{Cancel, Token};
use crate::each::{Finished, Reports};
use crate::files::write_file;
use crate::outcomes::answer;
use crate::solution::Solution;

/// An empty board up to this size is solved before anybody could press Ctrl-C.
const INSTANT: u32 = 1 << 21;

pub(crate) fn solver(strategy: Strategy, seed: Option<Whole<u64>>) -> Solver {
    Solver::new().strategy(strategy).maybe(whole(seed), Solver::seed)
}

/// Finds one solution of an n x n board: for each row, the column of its queen, from 0.
///
/// `Board` tells the forms of `n`, also named `board`, and of `queens`, `blocked` and `diagonals`. Returns None where
/// it is proven that there is no solution, and raises TimeoutError where the search gives up. On an empty board, a race
/// that lacks the time or the memory returns the constructed solution, with a RuntimeWarning and with `fallback` set.
///
/// Where there is no solution, the file `proof` gets a proof of that, which VeriPB checks against the "opb" `export` of
/// the same board. Otherwise that path is left as it was.
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, strategy="race", seed=None, threads=None, timeout=None, proof=None, cancel=None))]
pub(crate) fn solve<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    strategy: &str,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    proof: Option<PathBuf>,
    cancel: Cancel<'_>,
) -> PyResult<Option<Solution>> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let strategy = strategy.parse().map_err(raise)?;
    let limits = token.limits(threads, timeout);
    let solver = |limits| solver(strategy, seed).limits(limits);
    let is_instant = board.n() <= INSTANT
        && board.is_empty()
        && [Strategy::Race, Strategy::Restarts, Strategy::Construct].contains(&strategy);
    let solve_here = |limits| py.detach(|| solver(limits).solve(&board));
    let report = match &proof {
        Some(path) => write_file(py, path, &token, |file| {
            let report = solver(limits).solve_with_proof(&board, file)?;
            Ok((report.outcome == Outcome::NoSolution, report))
        })?,
        None if is_instant => solve_here(limits).map_err(raise)?,
        None => match first_try(board.n(), &limits).map(solve_here) {
            Some(Ok(report)) if !matches!(report.outcome, Outcome::GaveUp(_)) => report,
            _ => interruptibly(py, &token, || solver(limits).solve(&board))?.map_err(raise)?,
        },
    };
    answer(py, report, board)
}

/// Solves many boards, a thread to each, and gives a `Report` for each in their order.
///
/// `boards` is an iterable of boards in any form, or text, a path or an open file that holds many. `n` and `base` say
/// what a board's text does not. `timeout` holds for each board, and a bad board gets a report with its `error`. Up to
/// 1,024 boards for each thread are drawn ahead, so they may never end.
#[pyfunction]
#[pyo3(signature = (boards, *, n=None, base=None, strategy="race", seed=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn solve_each(
    boards: &Bound<'_, PyAny>,
    n: Option<Whole<u32>>,
    base: Option<Whole<usize>>,
    strategy: &str,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Reports> {
    let token = Token::new(cancel)?;
    let solver = solver(strategy.parse().map_err(raise)?, seed).limits(token.limits(threads, timeout));
    Reports::new(boards, whole(n), base.map(arguments::base).transpose()?, token, |boards| {
        solver.solve_each_with(boards, |solved| solved.map(|(board, report)| Finished::Solved(board, report)))
    })
}
