//! `count`, `count_each` and `estimate`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use n_queens::support::Maybe;
use n_queens::{CountOutcome, Counter, Prediction, Progress};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::arguments::{self, Timeout, Whole, whole};
use crate::board::{Given, Marks, either};
use crate::calls::{first_try, gave_up, interruptibly, raise, unknown, watching};
use crate::cancel::{Cancel, Token};
use crate::each::{Finished, Reports};
use crate::outcomes::number;

/// The least time between two calls of `progress`.
const PAUSE: Duration = Duration::from_millis(100);
/// A count with up to this many free rows may be so quick that it is first tried briefly on the calling thread.
const MOST_TRIED: usize = 12;

fn counter(fundamental: bool, method: &str, limit: Option<Whole<u128>>) -> PyResult<Counter> {
    let counter = Counter::new().fundamental(fundamental).method(method.parse().map_err(raise)?);
    Ok(counter.maybe(whole(limit), Counter::limit))
}

/// Counts the solutions of an n x n board; n is at most 32 if the board is empty.
///
/// With `fundamental`, it counts their classes under the rotations and reflections that leave the board unchanged.
/// With `limit`, it stops at that many, on a board of any size: `limit=2` tells whether a puzzle has exactly one
/// solution. The file `checkpoint` keeps finished work, and the same call resumes it. `progress` is called on this
/// thread with the share that is done, about ten times a second and with 1.0 at the end; its exception ends the count.
/// Raises TimeoutError where it gives up.
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, fundamental=false, method="auto", limit=None, checkpoint=None, progress=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn count<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    fundamental: bool,
    method: &str,
    limit: Option<Whole<u128>>,
    checkpoint: Option<PathBuf>,
    progress: Option<Py<PyAny>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<u128> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let gauge = Progress::new();
    if progress.as_ref().is_some_and(|progress| !progress.bind(py).is_callable()) {
        return Err(PyTypeError::new_err("progress is a function of the share that is done"));
    }
    let is_small = checkpoint.is_none() && (limit.is_some() || board.n() as usize <= MOST_TRIED + board.queens().len());
    let counter = counter(fundamental, method, limit)?.maybe(checkpoint, Counter::checkpoint);
    let limits = token.limits(threads, timeout);

    let tell =
        |py: Python<'_>, share: f64| progress.iter().try_for_each(|progress| progress.call1(py, (share,)).map(drop));
    let mut told = Instant::now();
    let watch = |py: Python<'_>| {
        let Some(share) = gauge.fraction().filter(|_| told.elapsed() >= PAUSE) else { return Ok(()) };
        tell(py, share).map(|()| told = Instant::now())
    };
    let first_try = first_try(board.n(), &limits).filter(|_| is_small);
    let report = match first_try.map(|limits| py.detach(|| counter.clone().limits(limits).count(&board))) {
        Some(Ok(report)) if !matches!(report.outcome, CountOutcome::GaveUp(_)) => report,
        _ => watching(py, &token, || counter.limits(limits).progress(gauge.clone()).count(&board), watch)?
            .map_err(raise)?,
    };
    number(report.outcome).and_then(|count| tell(py, 1.0).map(|()| count))
}

/// Counts many boards, as `solve_each` solves them. With `limit=2`, a `count` of 1 marks a puzzle with one solution.
#[pyfunction]
#[pyo3(signature = (boards, *, n=None, base=None, fundamental=false, method="auto", limit=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn count_each(
    boards: &Bound<'_, PyAny>,
    n: Option<Whole<u32>>,
    base: Option<Whole<usize>>,
    fundamental: bool,
    method: &str,
    limit: Option<Whole<u128>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Reports> {
    let token = Token::new(cancel)?;
    let counter = counter(fundamental, method, limit)?.limits(token.limits(threads, timeout));
    Reports::new(boards, whole(n), base.map(arguments::base).transpose()?, token, |boards| {
        counter.count_each_with(boards, |counted| counted.map(|(_, report)| Finished::Counted(report)))
    })
}

/// Predicts the time, the memory and the result of `count`, from a sample of up to 45 seconds, or of `timeout`.
///
/// Returns a dict with the fields of the command's JSON, such as "seconds", "processor_seconds" and "total_estimate".
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, method="auto", threads=None, timeout=None, cancel=None))]
pub(crate) fn estimate<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    method: &str,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let counter = counter(false, method, None)?.limits(token.limits(threads, timeout));
    match interruptibly(py, &token, || counter.estimate(&board))?.map_err(raise)? {
        Prediction::Estimated(estimate) => Ok(pythonize(py, &estimate)?),
        Prediction::GaveUp(why) => Err(gave_up(why)),
        other => Err(unknown(other)),
    }
}
