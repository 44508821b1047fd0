//! Python's values as the library's. A wrong type is a `TypeError`, and a value out of range a `ValueError`.

use std::time::Duration;

use n_queens::{Board, Square};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::calls::raise;

/// A whole number that fits `T`.
#[derive(Clone, Copy)]
pub(crate) struct Whole<T>(pub(crate) T);

impl<'a, 'py, T: FromPyObject<'a, 'py, Error = PyErr>> FromPyObject<'a, 'py> for Whole<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        value.extract().map(Whole).map_err(|error: PyErr| match error.is_instance_of::<PyOverflowError>(value.py()) {
            true => PyValueError::new_err(format!(
                "{} is out of range: it must be from 0 to 2**{} - 1",
                *value,
                8 * size_of::<T>()
            )),
            false => error,
        })
    }
}

pub(crate) struct Timeout(pub(crate) Duration);

impl FromPyObject<'_, '_> for Timeout {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match value.extract::<f64>()? {
            seconds if seconds >= 0.0 => Ok(Timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))),
            seconds => Err(PyValueError::new_err(format!("the timeout must be 0 seconds or more, not {seconds}"))),
        }
    }
}

/// Any iterable of (row, column) pairs.
pub(crate) struct Squares(Vec<Square>);

impl Squares {
    pub(crate) const NONE: Squares = Squares(Vec::new());
}

impl FromPyObject<'_, '_> for Squares {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let pair = |square: PyResult<Bound<'_, PyAny>>| {
            let square = square?;
            let expected = || format!("a square is a (row, column) pair, not {square:?}");
            let numbers = square.try_iter().map_err(|_| PyTypeError::new_err(expected()))?.take(3);
            let numbers: Vec<u32> =
                numbers.map(|number| Ok(number?.extract::<Whole<u32>>()?.0)).collect::<PyResult<_>>()?;
            let [row, column] = numbers.try_into().map_err(|_| PyValueError::new_err(expected()))?;
            Ok(Square::new(row, column))
        };
        collect(value.try_iter()?.map(pair)).map(Squares)
    }
}

pub(crate) fn board(n: u32, queens: Squares, blocked: Squares) -> PyResult<Board> {
    Board::with_squares(n, queens.0, blocked.0).map_err(raise)
}

/// Any iterable of whole numbers. One that no board has becomes a column that no board has.
pub(crate) fn columns(columns: &Bound<'_, PyAny>) -> PyResult<Vec<u32>> {
    let py = columns.py();
    let column = |(row, column): (usize, PyResult<Bound<'_, PyAny>>)| {
        if row % (1 << 16) == 0 {
            py.check_signals()?;
        }
        column?
            .extract()
            .or_else(|error: PyErr| if error.is_instance_of::<PyOverflowError>(py) { Ok(u32::MAX) } else { Err(error) })
    };
    collect(columns.try_iter()?.enumerate().map(column))
}

/// An iterable may be longer than memory.
fn collect<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    for item in items {
        list.try_reserve(1).map_err(|_| PyMemoryError::new_err("too little memory for so many numbers"))?;
        list.push(item?);
    }
    Ok(list)
}

/// Gives any of the library's builders the keywords that all calls have.
macro_rules! with_limits {
    ($builder:expr, $threads:expr, $timeout:expr, $token:expr) => {{
        let builder =
            $threads.into_iter().fold($builder.cancel($token.clone()), |builder, threads| builder.threads(threads.0));
        $timeout.into_iter().fold(builder, |builder, timeout| builder.timeout(timeout.0))
    }};
}

pub(crate) use with_limits;
