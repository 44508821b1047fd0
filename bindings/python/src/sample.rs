//! `approximate` and `sample`.

use n_queens::sample::{Approximate, Uniformity};
use n_queens::support::Maybe;
use n_queens::{Approximator, Sampler, Stop};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::arguments::{Timeout, Whole, whole};
use crate::board::{Given, Marks, either};
use crate::calls::{gave_up, interruptibly, raise, unknown};
use crate::cancel::{Cancel, Token};
use crate::solution::Solution;

/// Estimates the number of solutions of a board of up to 20,000 rows, and returns an `Approximation`.
///
/// It runs until one standard error is at most `precision` of the estimate, or counts exactly where that is quicker. At
/// its `timeout` it returns what it has, with a wider range. It raises TimeoutError if its samples allow no honest
/// range.
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, precision=0.01, seed=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn approximate<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    precision: f64,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let approximator = Approximator::new().maybe(whole(seed), Approximator::seed);
    let approximator = approximator.precision(precision).limits(token.limits(threads, timeout));
    let report = interruptibly(py, &token, || approximator.approximate(&board))?.map_err(raise)?;
    let text = match report.outcome {
        Approximate::Exact(total) => total.to_string(),
        Approximate::Estimated(estimate) => estimate.to_string(),
        Approximate::GaveUp(why) => {
            let (samples, hits) = (report.samples, report.hits);
            let detail = format!("{samples} samples, of which {hits} reached a solution, allow no honest range");
            return Err(PyTimeoutError::new_err(format!("gave up: {why}; {detail}")));
        }
        other => return Err(unknown(other)),
    };
    let fields = pythonize(py, &report)?;
    fields.set_item("text", text)?;
    py.import("n_queens._report")?.getattr("Approximation")?.call((), Some(fields.cast()?))
}

/// Draws `count` independent solutions, with replacement, each as likely as any other.
///
/// Returns a list of them, which is empty where there is no solution. Its `exact` tells whether they are exactly
/// uniform or nearly so, and its `seed` gives the same list again, on any number of threads. Raises TimeoutError where
/// it gives up, also on a board on which it cannot get near uniform.
#[pyfunction]
#[pyo3(signature = (n=None, count=Whole(1), *, board=None, queens=None, blocked=None, diagonals=None, seed=None, threads=None, timeout=None, cancel=None))]
#[pyo3(
    text_signature = "(n=None, count=1, *, board=None, queens=None, blocked=None, diagonals=None, seed=None, threads=None, timeout=None, cancel=None)"
)]
pub(crate) fn sample<'py>(
    py: Python<'py>,
    n: Given<'py>,
    count: Whole<u64>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let sampler = Sampler::new().maybe(whole(seed), Sampler::seed);
    let mut samples = sampler.limits(token.limits(threads, timeout)).sample(&board, count.0).map_err(raise)?;
    let drawn = interruptibly(py, &token, || samples.by_ref().collect::<Result<Vec<_>, _>>())?.map_err(raise)?;
    match samples.stopped() {
        Some(Stop::OutOfBudget) => return Err(PyTimeoutError::new_err("gave up: the samples cannot get near uniform")),
        Some(why) => return Err(gave_up(why)),
        None => {}
    }
    let solutions: Vec<_> = drawn.into_iter().map(|solution| Solution::new(solution, board.clone())).collect();
    let list = py.import("n_queens._report")?.getattr("Samples")?.call1((solutions,))?;
    list.setattr("exact", samples.uniformity() != Some(Uniformity::Near))?;
    list.setattr("seed", samples.seed())?;
    Ok(list)
}
