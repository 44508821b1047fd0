//! Converts Python's values to the library's. A wrong type is a `TypeError`, and a value out of range a `ValueError`.

use std::time::Duration;

use n_queens::support::parse_square;
use n_queens::{Base, Diagonal, Square};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use crate::array::{self, Array};
use crate::calls::raise;

/// The Python module that knows NumPy's and pandas' types.
pub(crate) fn forms(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static FORMS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(FORMS.get_or_try_init(py, || py.import("n_queens._forms").map(Bound::unbind))?.bind(py))
}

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

/// The number of an argument that may be left out.
pub(crate) fn whole<T>(argument: Option<Whole<T>>) -> Option<T> {
    argument.map(|Whole(number)| number)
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

pub(crate) fn base(base: Whole<usize>) -> PyResult<Base> {
    [Base::Zero, Base::One].get(base.0).copied().ok_or_else(|| PyValueError::new_err("the base is 0 or 1"))
}

/// Whether `value` is a plain list or tuple, which may be read without the help of [`forms`].
fn is_list(value: &Bound<'_, PyAny>) -> bool {
    value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>()
}

/// Squares of a board of `n` rows, in any form.
pub(crate) fn squares(value: &Bound<'_, PyAny>, n: u32, are_queens: bool) -> PyResult<Vec<Square>> {
    let is_pair = |first: Bound<'_, PyAny>| is_list(&first) && first.len().is_ok_and(|len| len == 2);
    let is_plain = is_list(value) && value.get_item(0).map_or(true, is_pair);
    if !is_plain && let Some(squares) = squares_of_array(value, n, are_queens)? {
        return Ok(squares);
    }
    let pairs = if is_plain { value } else { &forms(value.py())?.call_method1("squares", (value, n, are_queens))? };
    let square = |square: PyResult<Bound<'_, PyAny>>| {
        let square = square?;
        if let Ok(text) = square.cast::<PyString>() {
            return parse_square(&text.to_cow()?, n, Base::Zero).map_err(raise);
        }
        let [row, column] = two(&square, "a square is a (row, column) pair")?;
        Ok(Square::new(row.extract::<Whole<u32>>()?.0, column.extract::<Whole<u32>>()?.0))
    };
    collect(pairs.try_iter()?.map(square))
}

/// The squares of an array with a column or a gap for each row of the board, or with a square in each of its lines.
fn squares_of_array(value: &Bound<'_, PyAny>, n: u32, are_queens: bool) -> PyResult<Option<Vec<Square>>> {
    if let Some(array) = Array::of(value, 1)?.filter(|array| are_queens && array.width() == n as usize) {
        return array::queens(&array.columns()?).map(Some).map_err(raise);
    }
    let Some(array) = Array::of(value, 2)?.filter(|array| array.width() == 2) else { return Ok(None) };
    let mut pairs = array::zeros::<[u32; 2]>(array.lines())?;
    pairs.iter_mut().enumerate().for_each(|(line, pair)| array.read(line, pair));
    // The slower way finds the words for what is wrong.
    let are_on_board = pairs.as_flattened().iter().all(|&number| number < n);
    Ok(are_on_board.then(|| pairs.into_iter().map(|[row, column]| Square::new(row, column)).collect()))
}

/// Diagonals as pairs of a direction and a number, or in CSPLib's form: a number, then 1 for rising or 0 for falling.
pub(crate) fn diagonals(value: &Bound<'_, PyAny>) -> PyResult<Vec<Diagonal>> {
    const EXPECTED: &str = r#"a diagonal is ("rising", row + column) or ("falling", row + n - 1 - column)"#;
    let diagonal = |diagonal: PyResult<Bound<'_, PyAny>>| {
        let diagonal = diagonal?;
        let [first, second] = two(&diagonal, EXPECTED)?;
        let name = first.extract::<String>().ok().map(|name| name.to_lowercase());
        let Whole(number) = second.extract()?;
        match (name.as_deref(), number) {
            (Some("rising"), _) => Ok(Diagonal::Rising(number)),
            (Some("falling"), _) => Ok(Diagonal::Falling(number)),
            (None, 1) => Ok(Diagonal::Rising(first.extract::<Whole<u64>>()?.0)),
            (None, 0) => Ok(Diagonal::Falling(first.extract::<Whole<u64>>()?.0)),
            _ => Err(PyValueError::new_err(format!("{EXPECTED}, not {diagonal:?}"))),
        }
    };
    collect(value.try_iter()?.map(diagonal))
}

fn two<'py>(pair: &Bound<'py, PyAny>, expected: &str) -> PyResult<[Bound<'py, PyAny>; 2]> {
    let message = || format!("{expected}, not {pair:?}");
    let mut parts = pair.try_iter().map_err(|_| PyTypeError::new_err(message()))?;
    match (parts.next(), parts.next(), parts.next()) {
        (Some(first), Some(second), None) => Ok([first?, second?]),
        _ => Err(PyValueError::new_err(message())),
    }
}

/// The columns of a placement in any form. A number that does not fit becomes `u32::MAX`, which is off every board.
pub(crate) fn columns(columns: &Bound<'_, PyAny>) -> PyResult<Vec<u32>> {
    let py = columns.py();
    let is_plain = is_list(columns) && columns.get_item(0).is_ok_and(|first| first.is_instance_of::<PyInt>());
    if !is_plain && let Some(array) = Array::of(columns, 1)? {
        return array.columns();
    }
    let columns = if is_plain { columns } else { &forms(py)?.call_method1("columns", (columns,))? };
    let column = |column: PyResult<Bound<'_, PyAny>>| {
        column?
            .extract()
            .or_else(|error: PyErr| if error.is_instance_of::<PyOverflowError>(py) { Ok(u32::MAX) } else { Err(error) })
    };
    collect(columns.try_iter()?.map(column))
}

/// Collects items from an iterable that may never end. It lets Ctrl-C through, and raises `MemoryError` in time.
fn collect<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    for item in items {
        if list.len() % (1 << 16) == 1 << 15 {
            Python::attach(|py| py.check_signals())?;
        }
        list.try_reserve(1).map_err(|_| PyMemoryError::new_err("too little memory for so many numbers"))?;
        list.push(item?);
    }
    Ok(list)
}
