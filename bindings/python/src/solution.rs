//! A solution as a Python sequence. A constructed solution stores its columns only when its buffer is asked for, as by
//! `numpy.asarray`.

use std::ffi::c_int;
use std::sync::Arc;

use n_queens::format::{Format, Writer};
use pyo3::exceptions::{PyBufferError, PyIndexError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange, PySlice, PyTuple};
use pyo3::{IntoPyObjectExt, ffi};

use crate::arguments;
use crate::board::{Board, Given, LARGEST_SHOWN, Marks};
use crate::bulk::{Written, written};
use crate::calls::raise;
use crate::origin::Origin;

/// A checked solution: an immutable sequence with the column of each row's queen.
///
/// It equals any list or tuple of the same columns. `numpy.asarray` and `memoryview` share its memory, as uint32.
/// `Solution(columns)` checks the columns, and raises ValueError with the queens at fault.
#[pyclass(frozen, sequence, module = "n_queens")]
pub(crate) struct Solution {
    pub(crate) solution: n_queens::Solution,
    pub(crate) board: Arc<n_queens::Board>,
    pub(crate) origin: Option<Box<Origin>>,
    /// Whether the construction stood in for a search that lacked the time or the memory.
    #[pyo3(get)]
    pub(crate) fallback: bool,
    /// The number of columns, and the bytes of each. The buffer protocol needs pointers to both.
    pub(crate) layout: [ffi::Py_ssize_t; 2],
}

impl Solution {
    pub(crate) fn new(solution: n_queens::Solution, board: Arc<n_queens::Board>) -> Self {
        Solution { layout: [solution.n() as ffi::Py_ssize_t, 4], solution, board, origin: None, fallback: false }
    }

    fn check(py: Python<'_>, columns: Vec<u32>, board: Arc<n_queens::Board>) -> PyResult<Self> {
        Ok(Self::new(py.detach(|| n_queens::Solution::new(&board, columns)).map_err(raise)?, board))
    }

    fn text(&self, format: Format) -> PyResult<Written> {
        written(|text| Writer::new(format).write(text, &self.board, &self.solution))
    }
}

/// The columns of some rows of a solution.
#[pyclass(module = "n_queens")]
struct Columns {
    solution: Py<Solution>,
    row: isize,
    step: isize,
    left: usize,
}

#[pymethods]
impl Columns {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<u32> {
        self.left = self.left.checked_sub(1)?;
        let row = self.row;
        self.row = row.wrapping_add(self.step);
        self.solution.get().solution.column(row as u32)
    }

    fn __length_hint__(&self) -> usize {
        self.left
    }
}

impl Columns {
    /// Python builds the list, and so raises `MemoryError` if it does not fit.
    fn into_list(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        py.get_type::<PyList>().call1((self,))
    }
}

#[pymethods]
impl Solution {
    #[new]
    #[pyo3(signature = (columns, queens=None, blocked=None, fallback=false, diagonals=None))]
    fn checked<'py>(
        columns: &Bound<'py, PyAny>,
        queens: Given<'py>,
        blocked: Given<'py>,
        fallback: bool,
        diagonals: Given<'py>,
    ) -> PyResult<Self> {
        let py = columns.py();
        let columns = arguments::columns(columns)?;
        let board = Marks(queens, blocked, diagonals).on_empty(columns.len().try_into().unwrap_or(u32::MAX))?;
        Ok(Solution { fallback, ..Self::check(py, columns, board)? })
    }

    /// Stored pickles name this.
    #[staticmethod]
    fn _restore(columns: &Bound<'_, PyAny>, board: &Board, fallback: bool, origin: Option<Origin>) -> PyResult<Self> {
        let checked = Self::check(columns.py(), arguments::columns(columns)?, board.0.clone())?;
        Ok(Solution { fallback, origin: origin.map(Box::new), ..checked })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let own = this.get();
        let parts = (Self::tolist(this)?, own.board(), own.fallback, own.origin.as_deref().cloned());
        (this.get_type().getattr("_restore")?, parts).into_bound_py_any(this.py())
    }

    /// The board that it solves.
    #[getter]
    fn board(&self) -> Board {
        Board(self.board.clone())
    }

    /// The strategy that found it; None unless it comes from `solve` or `solve_each`.
    #[getter]
    fn strategy(&self) -> Option<&str> {
        self.origin.as_deref().map(Origin::strategy)
    }

    /// The seed, which gives the same solution again; None likewise.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.origin.as_deref().map(Origin::seed)
    }

    /// A dict of the search's "nodes", "backtracks" and "restarts", and the same for each of its "racers"; None
    /// likewise.
    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.origin.as_ref().map(|origin| origin.stats(py)).transpose()
    }

    unsafe fn __getbuffer__(this: Bound<'_, Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        // SAFETY: Python passes a valid `view`. The protocol wants this field NULL if the request fails.
        unsafe { (*view).obj = std::ptr::null_mut() };
        if flags & ffi::PyBUF_WRITABLE != 0 {
            return Err(PyBufferError::new_err("a solution is read-only"));
        }
        let columns = this.get().solution.try_columns().map_err(raise)?;
        let layout = &this.get().layout;
        let asks = |flag: c_int| flags & flag == flag;
        // SAFETY: Python passes a valid `view`. It takes a reference to `this`, which is frozen, so the columns and
        // the layout stay where they are for as long as the view lives. A read-only view is never written through.
        unsafe {
            let (bytes, len) = (columns.as_ptr().cast_mut().cast(), size_of_val(columns) as ffi::Py_ssize_t);
            if ffi::PyBuffer_FillInfo(view, this.as_ptr(), bytes, len, 1, flags) != 0 {
                return Err(PyErr::fetch(this.py()));
            }
            let view = &mut *view;
            view.itemsize = layout[1];
            view.format = if asks(ffi::PyBUF_FORMAT) { c"I".as_ptr().cast_mut() } else { std::ptr::null_mut() };
            view.shape = if asks(ffi::PyBUF_ND) { (&raw const layout[0]).cast_mut() } else { std::ptr::null_mut() };
            view.strides =
                if asks(ffi::PyBUF_STRIDES) { (&raw const layout[1]).cast_mut() } else { std::ptr::null_mut() };
        }
        Ok(())
    }

    fn __len__(&self) -> usize {
        self.solution.n() as usize
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        let solution = &this.get().solution;
        if let Ok(slice) = index.cast::<PySlice>() {
            let rows = slice.indices(solution.n() as isize)?;
            let columns = Columns { row: rows.start, step: rows.step, left: rows.slicelength, ..Self::__iter__(this) };
            return columns.into_list(py);
        }
        // A range applies Python's rules for an index.
        let row = PyRange::new(py, 0, solution.n() as isize)?.get_item(index).map_err(|error| {
            match error.is_instance_of::<PyIndexError>(py) {
                true => PyIndexError::new_err("the board has no such row"),
                false => PyTypeError::new_err("rows are integers or slices"),
            }
        })?;
        solution.column(row.extract()?).into_bound_py_any(py)
    }

    fn __iter__(this: &Bound<'_, Self>) -> Columns {
        Columns { solution: this.clone().unbind(), row: 0, step: 1, left: this.get().__len__() }
    }

    /// Every column of the board has a queen.
    fn __contains__(this: &Bound<'_, Self>, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        PyRange::new(this.py(), 0, this.get().solution.n() as isize)?.contains(value)
    }

    /// The row of the queen in column `value`.
    #[pyo3(signature = (value, start=0, stop=isize::MAX))]
    fn index(&self, value: &Bound<'_, PyAny>, start: isize, stop: isize) -> PyResult<usize> {
        let py = value.py();
        let n = self.solution.n() as isize;
        let rows = PySlice::new(py, start, stop, 1).indices(n)?;
        let column: u32 = PyRange::new(py, 0, n)?.call_method1("index", (value,))?.extract()?;
        let row = self.solution.iter().position(|own| own == column);
        row.filter(|&row| (rows.start..rows.stop).contains(&(row as isize)))
            .ok_or_else(|| PyValueError::new_err(format!("{column} is not in these rows")))
    }

    /// How many queens stand in column `value`: 1 or 0.
    fn count(this: &Bound<'_, Self>, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        Self::__contains__(this, value).map(usize::from)
    }

    /// The columns, as a new list.
    fn tolist<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::__iter__(this).into_list(this.py())
    }

    /// The same as `tolist`.
    fn to_list<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::tolist(this)
    }

    /// A list of rows, with 1 for a queen and 0 elsewhere; up to 5,000 rows.
    fn to_matrix<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        Format::Matrix.check_size(self.solution.n()).map_err(raise)?;
        let zero = PyList::new(py, [0])?;
        let row = |column| zero.mul(self.solution.n()).and_then(|row| row.set_item(column, 1).map(|()| row));
        self.solution.iter().map(row).collect()
    }

    /// One line of JSON with "n" and "columns", which the command reads.
    fn to_json(&self) -> PyResult<Written> {
        self.text(Format::Json)
    }

    fn __eq__<'py>(&self, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = other.py();
        let is_equal = if let Ok(other) = other.cast::<Self>() {
            self.solution == other.get().solution
        } else if other.is_instance_of::<PyList>() || other.is_instance_of::<PyTuple>() {
            let columns = other.try_iter()?.map(|column| column.and_then(|column| column.extract::<u32>()).ok());
            self.solution.iter().map(Some).eq(columns)
        } else {
            return Ok(py.NotImplemented().into_bound(py));
        };
        is_equal.into_bound_py_any(py)
    }

    fn __hash__(this: &Bound<'_, Self>) -> PyResult<isize> {
        this.py().get_type::<PyTuple>().call1((this,))?.hash()
    }

    fn __repr__(&self) -> String {
        match self.solution.n() {
            ..=LARGEST_SHOWN => format!("Solution({:?})", self.solution.columns()),
            n => format!("<Solution of {n} queens, from {:?}>", self.solution.iter().take(6).collect::<Vec<_>>()),
        }
    }

    /// The board as SVG, for notebooks; None past 200 rows.
    fn _repr_svg_(&self) -> PyResult<Option<Written>> {
        (self.solution.n() <= LARGEST_SHOWN).then(|| self.text(Format::Svg)).transpose()
    }
}
