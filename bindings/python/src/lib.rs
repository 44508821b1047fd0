//! The Python module `n_queens`. The comments on its items are their docstrings.

mod arguments;
mod calls;
mod files;
mod solution;
mod solutions;

use std::path::PathBuf;
use std::sync::Arc;

use n_queens::format::Exporter;
use n_queens::{Base, CancelToken, CountOutcome, Counter, Error, Lister, Outcome, Solver, Strategy};
use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PySequence;

use arguments::{Squares, Timeout, Whole, board, with_limits};
use calls::{gave_up, interruptibly, raise};
use files::NewFile;
use solution::Solution;
use solutions::Solutions;

/// An empty board up to this size is solved before anybody could press Ctrl-C.
const INSTANT: u32 = 1 << 21;

/// Finds one solution of an n x n board: for each row, the column of its queen, from 0.
///
/// `queens` and `blocked` are (row, column) pairs. Returns None where it is proven that there is no solution, and
/// raises TimeoutError where the search gives up. On an empty board, a race that lacks the time or the memory returns
/// the constructed solution, with a RuntimeWarning and with `fallback` set.
///
/// Where there is no solution, the file `proof` gets a proof of that, which VeriPB checks against the "opb" `export` of
/// the same board. Otherwise that path is left as it was.
#[pyfunction]
#[pyo3(signature = (n, *, queens=Squares::NONE, blocked=Squares::NONE, strategy="race", seed=None, threads=None, timeout=None, proof=None))]
#[pyo3(
    text_signature = "(n, *, queens=(), blocked=(), strategy='race', seed=None, threads=None, timeout=None, proof=None)"
)]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
fn solve(
    py: Python<'_>,
    n: Whole<u32>,
    queens: Squares,
    blocked: Squares,
    strategy: &str,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    proof: Option<PathBuf>,
) -> PyResult<Option<Solution>> {
    let (board, strategy, token) =
        (Arc::new(board(n.0, queens, blocked)?), strategy.parse().map_err(raise)?, CancelToken::new());
    let solver = seed.into_iter().fold(Solver::new().strategy(strategy), |solver, seed| solver.seed(seed.0));
    let solver = with_limits!(solver, threads, timeout, token);
    let is_instant = n.0 <= INSTANT
        && board.is_empty()
        && proof.is_none()
        && [Strategy::Race, Strategy::Restarts, Strategy::Construct].contains(&strategy);
    let call = || match &proof {
        Some(path) => NewFile::write(path, &token, |file| {
            let report = solver.solve_with_proof(&board, file)?;
            Ok((report.outcome == Outcome::NoSolution, report))
        }),
        None => solver.solve(&board),
    };
    let report = if is_instant { py.detach(call) } else { interruptibly(py, &token, call)? }.map_err(raise)?;
    if report.fallback {
        let message = c"the search lacked the time or the memory, so this is the constructed solution";
        PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), message, 1)?;
    }
    match report.outcome {
        Outcome::Solved(solution) => Ok(Some(Solution { fallback: report.fallback, ..Solution::new(solution, board) })),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp(why) => Err(gave_up(why)),
        other => Err(raise(Error::Internal(format!("a search ended as {other:?}")))),
    }
}

/// Counts the solutions of an n x n board; n is at most 32 if the board is empty.
///
/// With `fundamental`, it counts their classes under the rotations and reflections that leave the board unchanged.
/// With `limit`, it stops at that many, on a board of any size: `limit=2` tells whether a puzzle has exactly one
/// solution. Raises TimeoutError where it gives up.
#[pyfunction]
#[pyo3(signature = (n, *, queens=Squares::NONE, blocked=Squares::NONE, fundamental=false, limit=None, threads=None, timeout=None))]
#[pyo3(text_signature = "(n, *, queens=(), blocked=(), fundamental=False, limit=None, threads=None, timeout=None)")]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
fn count(
    py: Python<'_>,
    n: Whole<u32>,
    queens: Squares,
    blocked: Squares,
    fundamental: bool,
    limit: Option<Whole<u128>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
) -> PyResult<u128> {
    let (board, token) = (board(n.0, queens, blocked)?, CancelToken::new());
    let counter = limit.into_iter().fold(Counter::new(), |counter, limit| counter.limit(limit.0));
    let counter = with_limits!(counter.fundamental(fundamental), threads, timeout, token);
    match interruptibly(py, &token, || counter.count(&board))?.map_err(raise)?.outcome {
        CountOutcome::Counted(count) => Ok(count.fundamental.unwrap_or(count.total)),
        CountOutcome::AtLeast(limit) => Ok(limit),
        CountOutcome::GaveUp(why) => Err(gave_up(why)),
        other => Err(raise(Error::Internal(format!("a whole count ended as {other:?}")))),
    }
}

/// An iterator of every solution. It searches only as far as it is read.
///
/// The `order` is "lexicographic", or "any", which is far quicker on a large or tight board.
/// With `fundamental`, it gives the first solution of each class. It raises TimeoutError once `timeout` seconds have
/// passed since this call.
#[pyfunction(name = "solutions")]
#[pyo3(signature = (n, *, queens=Squares::NONE, blocked=Squares::NONE, fundamental=false, order="lexicographic", threads=None, timeout=None))]
#[pyo3(
    text_signature = "(n, *, queens=(), blocked=(), fundamental=False, order='lexicographic', threads=None, timeout=None)"
)]
fn list(
    n: Whole<u32>,
    queens: Squares,
    blocked: Squares,
    fundamental: bool,
    order: &str,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
) -> PyResult<Solutions> {
    let (board, token) = (board(n.0, queens, blocked)?, CancelToken::new());
    let lister = with_limits!(
        Lister::new().order(order.parse().map_err(raise)?).fundamental(fundamental),
        threads,
        timeout,
        token
    );
    Ok(Solutions::new(lister.list(&board).map_err(raise)?, board, token))
}

/// Whether `columns`, one for each row and from 0, is a solution that has these queens and avoids these squares.
#[pyfunction]
#[pyo3(signature = (columns, *, queens=Squares::NONE, blocked=Squares::NONE))]
#[pyo3(text_signature = "(columns, *, queens=(), blocked=())")]
fn verify(py: Python<'_>, columns: &Bound<'_, PyAny>, queens: Squares, blocked: Squares) -> PyResult<bool> {
    let copied;
    let columns = match columns.cast::<Solution>() {
        Ok(solution) => solution.get().solution.try_columns().map_err(raise)?,
        Err(_) => {
            copied = arguments::columns(columns)?;
            &copied
        }
    };
    let board = board(columns.len().try_into().unwrap_or(u32::MAX), queens, blocked)?;
    match py.detach(|| n_queens::verify(&board, columns)) {
        Err(Error::Invalid(_)) => Ok(false),
        checked => checked.map(|()| true).map_err(raise),
    }
}

/// Writes an unsolved board to the file `path`, which is replaced only by a whole result.
///
/// The `format` is "json", "dimacs", "opb", "board" or "svg". In the two models, variable row * n + column + 1 is a
/// queen on that square. JSON and pictures number their rows and columns from `base`.
#[pyfunction]
#[pyo3(signature = (n, path, *, queens=Squares::NONE, blocked=Squares::NONE, format="json", base=Whole(0)))]
#[pyo3(text_signature = "(n, path, *, queens=(), blocked=(), format='json', base=0)")]
fn export(
    py: Python<'_>,
    n: Whole<u32>,
    path: PathBuf,
    queens: Squares,
    blocked: Squares,
    format: &str,
    base: Whole<usize>,
) -> PyResult<()> {
    let base = *[Base::Zero, Base::One].get(base.0).ok_or_else(|| PyValueError::new_err("the base is 0 or 1"))?;
    let (board, exporter) = (board(n.0, queens, blocked)?, Exporter::new(format.parse().map_err(raise)?).base(base));
    let token = CancelToken::new();
    let call = || NewFile::write(&path, &token, |file| exporter.write(file, &board).map(|()| (true, ())));
    interruptibly(py, &token, call)?.map_err(raise)
}

/// The compiled part of the package `n_queens`.
#[pymodule(name = "n_queens")]
fn define(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(count, module)?)?;
    module.add_function(wrap_pyfunction!(list, module)?)?;
    module.add_function(wrap_pyfunction!(verify, module)?)?;
    module.add_function(wrap_pyfunction!(export, module)?)?;
    module.add_class::<Solution>()?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    PySequence::register::<Solution>(module.py())
}
