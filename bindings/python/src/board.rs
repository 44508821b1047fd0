//! A board, from any of the forms in which Python holds one.

use std::sync::Arc;

use n_queens::Diagonal;
use n_queens::format::{Export, Exporter, Reader};
use n_queens::support::Maybe;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use crate::arguments::{self, Whole, whole};
use crate::array::{self, Array};
use crate::bulk::{self, Written, written};
use crate::calls::raise;
use crate::text::OpenedText;

/// The most rows that a notebook draws, and the most numbers that `repr` shows.
pub(crate) const LARGEST_SHOWN: u32 = 200;

/// A keyword argument that may be left out.
pub(crate) type Given<'py> = Option<Bound<'py, PyAny>>;

/// The board of a function, whose first argument has two names.
pub(crate) fn either<'py>(n: Given<'py>, board: Given<'py>) -> PyResult<Bound<'py, PyAny>> {
    n.xor(board).ok_or_else(|| PyTypeError::new_err("give one board: as the first argument, or as `n` or `board`"))
}

/// The keywords `queens`, `blocked` and `diagonals`.
#[derive(Default)]
pub(crate) struct Marks<'py>(pub(crate) Given<'py>, pub(crate) Given<'py>, pub(crate) Given<'py>);

impl Marks<'_> {
    /// Reads `board`, which may have any form, and adds the queens and the blocked squares and diagonals to it.
    pub(crate) fn on(&self, board: &Bound<'_, PyAny>) -> PyResult<Arc<n_queens::Board>> {
        if let Ok(board) = board.cast::<Board>() {
            return self.add_to(board.get().0.clone());
        }
        // An array has `__index__` too.
        if board.is_instance_of::<PyInt>() || board.hasattr("__index__")? && board.len().is_err() {
            return self.on_empty(board.extract::<Whole<u32>>()?.0);
        }
        if board.cast::<PyString>().is_ok_and(|text| text.to_cow().is_ok_and(|text| text.trim().parse::<f64>().is_ok()))
        {
            return Err(PyTypeError::new_err("a size is an int, not a str"));
        }
        if let Some(array) = Array::of(board, 1)? {
            let columns = array.columns()?;
            return self.add_to(board.py().detach(|| array::board(&columns)).map_err(raise)?.into());
        }
        self.add_to(OpenedText::open(board, None, None)?.board(board.py())?.into())
    }

    pub(crate) fn on_empty(&self, n: u32) -> PyResult<Arc<n_queens::Board>> {
        self.add_to(n_queens::Board::new(n).map_err(raise)?.into())
    }

    pub(crate) fn add_to(&self, mut board: Arc<n_queens::Board>) -> PyResult<Arc<n_queens::Board>> {
        let Marks(queens, blocked, diagonals) = self;
        let n = board.n();
        if let Some(queens) = queens {
            Arc::make_mut(&mut board).add_queens(arguments::squares(queens, n, true)?).map_err(raise)?;
        }
        if let Some(blocked) = blocked {
            Arc::make_mut(&mut board).block_squares(arguments::squares(blocked, n, false)?).map_err(raise)?;
        }
        for diagonal in diagonals.as_ref().map(arguments::diagonals).transpose()?.into_iter().flatten() {
            Arc::make_mut(&mut board).block_diagonal(diagonal).map_err(raise)?;
        }
        Ok(board)
    }
}

/// An immutable board, which a notebook draws unsolved. Every function takes one in place of `n`.
///
/// `n` is a size, a Board, text or a path in any format that the command reads, a matrix, or a dict as in JSON.
/// `queens` and `blocked` add (row, column) pairs, chess squares, a dict of row to column, a mask, or a table with the
/// columns "row" and "column". `diagonals` blocks ("rising", row + column) and ("falling", row + n - 1 - column).
#[pyclass(frozen, eq, hash, module = "n_queens")]
#[derive(PartialEq, Hash)]
pub(crate) struct Board(pub(crate) Arc<n_queens::Board>);

impl Board {
    fn text(&self, format: Export) -> PyResult<Written> {
        written(|text| Exporter::new(format).write(text, &self.0))
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (n, queens=None, blocked=None, diagonals=None))]
    fn new<'py>(
        n: &Bound<'py, PyAny>,
        queens: Given<'py>,
        blocked: Given<'py>,
        diagonals: Given<'py>,
    ) -> PyResult<Self> {
        Marks(queens, blocked, diagonals).on(n).map(Board)
    }

    /// Reads a board from text, a path or an open file, with what the command's options would say of it.
    #[staticmethod]
    #[pyo3(signature = (source, *, format="auto", n=None, base=None, first_diagonals=None, queen_mark=None, blocked_mark=None, open_mark=None))]
    fn read(
        source: &Bound<'_, PyAny>,
        format: &str,
        n: Option<Whole<u32>>,
        base: Option<Whole<usize>>,
        first_diagonals: Option<Whole<usize>>,
        queen_mark: Option<char>,
        blocked_mark: Option<char>,
        open_mark: Option<char>,
    ) -> PyResult<Self> {
        let opened = OpenedText::open(source, whole(n), base.map(arguments::base).transpose()?)?;
        let reader =
            opened.reader.format(format.parse().map_err(raise)?).maybe(whole(first_diagonals), Reader::first_diagonals);
        let reader = reader
            .maybe(queen_mark, Reader::queen_mark)
            .maybe(blocked_mark, Reader::blocked_mark)
            .maybe(open_mark, Reader::open_mark);
        Ok(Board(OpenedText { reader, ..opened }.board(source.py())?.into()))
    }

    /// The number of rows, and of columns.
    #[getter]
    fn n(&self) -> u32 {
        self.0.n()
    }

    /// The given queens, as (row, column) pairs.
    #[getter]
    fn queens<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        bulk::pairs(py, self.0.queens().len(), self.0.queens())
    }

    /// The squares that are blocked one by one.
    #[getter]
    fn blocked<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        bulk::pairs(py, self.0.blocked().len(), self.0.blocked())
    }

    /// The diagonals that are blocked whole.
    #[getter]
    fn diagonals(&self) -> Vec<(&'static str, u64)> {
        let pair = |diagonal| match diagonal {
            Diagonal::Rising(index) => ("rising", index),
            Diagonal::Falling(index) => ("falling", index),
        };
        self.0.blocked_diagonals().map(pair).collect()
    }

    /// One line of JSON, which the command reads.
    fn to_json(&self) -> PyResult<Written> {
        self.text(Export::Json)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.get_type::<Self>(), (self.n(), self.queens(py)?, self.blocked(py)?, self.diagonals())).into_bound_py_any(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let n = self.n();
        let counts = [self.0.queens().len(), self.0.blocked().len(), self.0.blocked_diagonals().len()];
        if 2 * counts.iter().sum::<usize>() > LARGEST_SHOWN as usize {
            let [queens, blocked, diagonals] = counts;
            return Ok(format!("<Board of {n} rows; queens: {queens}, blocked: {blocked}, diagonals: {diagonals}>"));
        }
        let parts = [
            format!(", queens={}", self.queens(py)?),
            format!(", blocked={}", self.blocked(py)?),
            format!(", diagonals={:?}", self.diagonals()),
        ];
        let parts: String = parts.into_iter().zip(counts).filter(|part| part.1 > 0).map(|part| part.0).collect();
        Ok(format!("Board({n}{parts})"))
    }

    /// The board as SVG, for notebooks; None past 200 rows.
    fn _repr_svg_(&self) -> PyResult<Option<Written>> {
        (self.n() <= LARGEST_SHOWN).then(|| self.text(Export::Svg)).transpose()
    }
}
