//! `approximate`, `sample` and `Sampler`.

use std::sync::{Arc, Mutex, PoisonError};

use n_queens::sample::{Approximate, Samples, Uniformity};
use n_queens::support::Maybe;
use n_queens::{Approximator, Board, Stop};
use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};
use pythonize::pythonize;

use crate::arguments::{Timeout, Whole, whole};
use crate::array;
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
    Sampler::of(board, count.0, seed, threads)?.draw(
        py,
        Whole(count.0.try_into().unwrap_or(usize::MAX)),
        timeout,
        cancel,
    )
}

/// Draws samples of one board, as `sample` does, but prepares only once. Each draw goes on where the last one ended.
#[pyclass(module = "n_queens")]
pub(crate) struct Sampler {
    /// `None` only while it is dropped. The lock is never taken: it only lets Python's threads share this object.
    samples: Mutex<Option<Samples>>,
    board: Arc<Board>,
    /// The process that has its threads. A child made by `fork` does not.
    process: u32,
}

impl Sampler {
    fn of(board: Arc<Board>, most: u64, seed: Option<Whole<u64>>, threads: Option<Whole<usize>>) -> PyResult<Self> {
        let sampler = n_queens::Sampler::new().maybe(whole(seed), n_queens::Sampler::seed);
        let samples = sampler.maybe(whole(threads), n_queens::Sampler::threads).sample(&board, most).map_err(raise)?;
        Ok(Sampler { samples: Some(samples).into(), board, process: std::process::id() })
    }
}

#[pymethods]
impl Sampler {
    #[new]
    #[pyo3(signature = (board, seed=None, *, queens=None, blocked=None, diagonals=None, threads=None))]
    fn new<'py>(
        board: &Bound<'py, PyAny>,
        seed: Option<Whole<u64>>,
        queens: Given<'py>,
        blocked: Given<'py>,
        diagonals: Given<'py>,
        threads: Option<Whole<usize>>,
    ) -> PyResult<Self> {
        Self::of(Marks(queens, blocked, diagonals).on(board)?, u64::MAX, seed, threads)
    }

    /// The next `count` samples. After a timeout, a cancellation or Ctrl-C, the next draw loses none of them.
    #[pyo3(signature = (count=Whole(1), *, timeout=None, cancel=None))]
    #[pyo3(text_signature = "($self, count=1, *, timeout=None, cancel=None)")]
    fn draw<'py>(
        &mut self,
        py: Python<'py>,
        count: Whole<usize>,
        timeout: Option<Timeout>,
        cancel: Cancel<'_>,
    ) -> PyResult<Bound<'py, PyAny>> {
        static SAMPLES: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let Whole(count) = count;
        let token = Token::new(cancel)?;
        let samples = self.samples.get_mut().unwrap_or_else(PoisonError::into_inner);
        // A child would draw the same samples as its parent, and as every other child.
        let Some(samples) = samples.as_mut().filter(|_| self.process == std::process::id()) else {
            return Err(PyRuntimeError::new_err("this Sampler belongs to the parent process: make one in the child"));
        };
        if samples.in_hand() < count {
            let limits = token.limits(None, timeout);
            interruptibly(py, &token, || samples.prepare(count, &limits))?.map_err(raise)?;
        }
        match samples.stopped() {
            Some(Stop::OutOfBudget) => {
                return Err(PyTimeoutError::new_err("gave up: the samples cannot get near uniform"));
            }
            Some(why) if samples.in_hand() < count => return Err(gave_up(why)),
            _ => {}
        }
        let list = SAMPLES.import(py, "n_queens._report", "Samples")?.call0()?.cast_into::<PyList>()?;
        for solution in samples.by_ref().take(count) {
            list.append(Solution::new(solution.map_err(raise)?, self.board.clone()))?;
        }
        list.setattr("exact", samples.uniformity() != Some(Uniformity::Near))?;
        list.setattr("seed", samples.seed())?;
        list.setattr("_n", self.board.n())?;
        Ok(list.into_any())
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.samples.get_mut().unwrap_or_else(PoisonError::into_inner).take());
        }
    }
}

/// Solutions of `n` rows as K x N int32, for `Samples.__array__`.
#[pyfunction(name = "_table_of")]
pub(crate) fn table_of<'py>(solutions: &Bound<'py, PyList>, n: usize) -> PyResult<Bound<'py, PyAny>> {
    let shape = [solutions.len(), n];
    let mut table = array::zeros::<u32>(shape[0] * n)?;
    for (line, solution) in table.chunks_exact_mut(n.max(1)).zip(solutions) {
        match solution.cast::<Solution>()?.get().solution.try_columns().map_err(raise)? {
            columns if columns.len() == n => line.copy_from_slice(columns),
            _ => return Err(PyValueError::new_err("these solutions are of several sizes")),
        }
    }
    array::result(solutions.py(), table, "i", &shape)
}
