//! The library's outcomes as Python's results. Giving up is a `TimeoutError`.

use std::sync::Arc;

use n_queens::{Board, CountOutcome, Outcome, SolveReport};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::calls::{gave_up, unknown};
use crate::origin::Origin;
use crate::solution::Solution;

pub(crate) fn answer(py: Python<'_>, report: SolveReport, board: Arc<Board>) -> PyResult<Option<Solution>> {
    let fallback = report.fallback;
    let origin = Some(Origin::of(&report).into());
    if fallback {
        let message = c"the search lacked the time or the memory, so this is the constructed solution";
        PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), message, 1)?;
    }
    match report.outcome {
        Outcome::Solved(solution) => Ok(Some(Solution { fallback, origin, ..Solution::new(solution, board) })),
        Outcome::NoSolution => Ok(None),
        Outcome::GaveUp(why) => Err(gave_up(why)),
        other => Err(unknown(other)),
    }
}

pub(crate) fn number(outcome: CountOutcome) -> PyResult<u128> {
    match outcome {
        CountOutcome::Counted(count) => Ok(count.fundamental.unwrap_or(count.total)),
        CountOutcome::AtLeast(limit) => Ok(limit),
        CountOutcome::GaveUp(why) => Err(gave_up(why)),
        other => Err(unknown(other)),
    }
}
