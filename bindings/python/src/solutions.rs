//! The iterator of all solutions.

use std::sync::Arc;

use n_queens::{Board, Stop};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{Whole, whole};
use crate::array;
use crate::calls::{gave_up, interruptibly, raise};
use crate::cancel::Token;
use crate::solution::Solution;

/// Such a board is listed whole in a millisecond.
const TINY: u32 = 10;

/// An iterator of solutions. See `solutions`.
#[pyclass(module = "n_queens")]
pub(crate) struct Solutions {
    /// `None` only while it is dropped.
    solutions: Option<n_queens::Solutions>,
    board: Arc<Board>,
    token: Token,
    /// The process that has its threads. A child made by `fork` does not.
    process: u32,
}

impl Solutions {
    pub(crate) fn new(solutions: n_queens::Solutions, board: Arc<Board>, token: Token) -> Self {
        Solutions { solutions: Some(solutions), board, token, process: std::process::id() }
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Solution>> {
        let is_ready = self.solutions.as_ref().is_some_and(n_queens::Solutions::is_ready);
        let next = self.take(py, is_ready, |solutions| solutions.next().transpose())?;
        Ok(next.map(|solution| Solution::new(solution, self.board.clone())))
    }

    /// The solutions that are left, or the next `limit` of them, as K x N int32.
    #[pyo3(name = "to_numpy", signature = (limit=None))]
    fn take_array<'py>(&mut self, py: Python<'py>, limit: Option<Whole<usize>>) -> PyResult<Bound<'py, PyAny>> {
        let columns = self.take(py, false, |solutions| solutions.take_columns(whole(limit)))?;
        let n = self.board.n() as usize;
        let shape = [columns.len() / n, n];
        array::result(py, columns, "i", &shape)
    }
}

impl Solutions {
    /// What `take` gets from the library's iterator. If that `is_ready`, it does not have to search.
    fn take<T: Send + Default>(
        &mut self,
        py: Python<'_>,
        is_ready: bool,
        take: impl FnOnce(&mut n_queens::Solutions) -> n_queens::Result<T> + Send,
    ) -> PyResult<T> {
        let Some(solutions) = &mut self.solutions else { return Ok(T::default()) };
        // `list(solutions(n))` runs no bytecode, and so would never see Ctrl-C.
        py.check_signals()?;
        self.token.check()?;
        let taken = if is_ready {
            take(solutions)
        } else if self.board.n() <= TINY {
            py.detach(|| take(solutions))
        } else if self.process == std::process::id() {
            interruptibly(py, &self.token, || take(solutions))?
        } else {
            return Err(PyRuntimeError::new_err(
                "this iterator belongs to the parent process: call solutions() in the child",
            ));
        };
        self.token.check()?;
        // An interruption may have swallowed a solution, so nothing after it can be trusted to be the next.
        match solutions.stopped() {
            _ if self.token.own.is_cancelled() => {
                Err(PyRuntimeError::new_err("this iterator was interrupted, and cannot go on"))
            }
            Some(why @ Stop::TimedOut) => Err(gave_up(why)),
            _ => taken.map_err(raise),
        }
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(self.solutions.take());
        }
    }
}
