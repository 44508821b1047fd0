//! The iterator of reports on many boards.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use n_queens::format::{BoardText, Boards};
use n_queens::{Base, Board, CountOutcome, CountReport, Each, Error, ErrorKind, IntoBoard, SolveReport};
use pyo3::exceptions::{PyException, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyInt, PyIterator, PyMapping, PyType};
use pythonize::pythonize;

use crate::board::{self, Marks};
use crate::calls::{POLL, raise};
use crate::cancel::{Token, lock};
use crate::outcomes::{answer, number};
use crate::text::{OpenedText, Text, is_text};

pub(crate) enum Item {
    Board(Board),
    Text(BoardText),
}

impl IntoBoard for Item {
    fn into_board(self) -> n_queens::Result<Board> {
        match self {
            Item::Board(board) => Ok(board),
            Item::Text(text) => text.into_board(),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Item::Board(board) => board.bytes(),
            Item::Text(text) => text.bytes(),
        }
    }
}

/// Where the boards come from: an iterator of Python objects, with the `n` and `base` for each, or one text with many.
enum Supply {
    Objects(Py<PyIterator>, Option<u32>, Option<Base>),
    Texts(Box<Boards<Text>>),
}

/// The iterator of boards that the library draws from. An exception from their source ends it, and is kept in
/// `failure`.
pub(crate) struct Feed {
    supply: Supply,
    failure: Failure,
}

type Failure = Arc<Mutex<Option<PyErr>>>;

impl Feed {
    fn draw(&mut self, py: Python<'_>) -> PyResult<Option<n_queens::Result<Item>>> {
        let (object, n, base) = match &mut self.supply {
            Supply::Objects(objects, n, base) => (objects.bind(py).clone().next().transpose()?, *n, *base),
            Supply::Texts(texts) => {
                return match texts.next() {
                    Some(Err(error)) if error.io_error().is_some() => Err(raise(error)),
                    text => Ok(text.map(|text| text.map(Item::Text))),
                };
            }
        };
        let Some(object) = object else { return Ok(None) };
        let is_whole = object.is_instance_of::<board::Board>() || object.is_instance_of::<PyInt>();
        let board = if is_whole || n.is_none() && base.is_none() {
            Marks::default().on(&object).map(Arc::unwrap_or_clone)
        } else {
            OpenedText::open(&object, n, base).and_then(|source| source.board(py))
        };
        let is_bad_board = |error: &PyErr| {
            error.is_instance_of::<PyValueError>(py)
                || error.is_instance_of::<PyTypeError>(py)
                || error.is_instance_of::<PyOSError>(py)
        };
        match board {
            Err(error) if is_bad_board(&error) => {
                Ok(Some(Err(Error::new(ErrorKind::Argument, error.value(py).to_string()))))
            }
            board => Ok(Some(Ok(Item::Board(board?)))),
        }
    }
}

impl Iterator for Feed {
    type Item = n_queens::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        Python::try_attach(|py| self.draw(py))?.unwrap_or_else(|error| {
            *lock(&self.failure) = Some(error);
            None
        })
    }
}

pub(crate) enum Finished {
    Solved(Board, SolveReport),
    Counted(CountReport),
}

type Results = Each<Feed, n_queens::Result<Finished>>;

/// An iterator of reports. See `solve_each` and `count_each`.
#[pyclass(module = "n_queens")]
pub(crate) struct Reports {
    results: Mutex<Option<Results>>,
    failure: Failure,
    token: Token,
    /// The process that has its threads. A child made by `fork` does not.
    process: u32,
}

impl Reports {
    pub(crate) fn new(
        boards: &Bound<'_, PyAny>,
        n: Option<u32>,
        base: Option<Base>,
        token: Token,
        start: impl FnOnce(Feed) -> n_queens::Result<Results>,
    ) -> PyResult<Self> {
        let supply = if is_text(boards)? || boards.is_instance_of::<PyBytes>() {
            let OpenedText { text, reader, .. } = OpenedText::open(boards, n, base)?;
            Supply::Texts(reader.boards(text).into())
        } else if boards.cast::<PyMapping>().is_ok() || boards.hasattr("columns")? {
            return Err(PyTypeError::new_err("give the boards as a list, any other iterable of them, text or a path"));
        } else {
            Supply::Objects(boards.try_iter()?.unbind(), n, base)
        };
        let failure = Failure::default();
        let results = start(Feed { supply, failure: failure.clone() }).map_err(raise)?;
        Ok(Reports { results: Some(results).into(), failure, token, process: std::process::id() })
    }
}

#[pymethods]
impl Reports {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err("this iterator belongs to the parent process: make one in the child"));
        }
        let slot = self.results.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(results) = slot else { return Ok(None) };
        py.check_signals()?;
        // The boards are drawn here, while this thread has the GIL.
        let mut is_ready = results.wait(Duration::ZERO);
        // An error of the source comes after the boards before it, but Ctrl-C must not wait for those.
        let is_urgent = |error: &mut PyErr| !error.is_instance_of::<PyException>(py);
        loop {
            // The boards in hand have given up, and that is not their answer.
            self.token.check()?;
            if let Some(error) = lock(&self.failure).take_if(is_urgent) {
                *slot = None;
                return Err(error);
            }
            if is_ready {
                break;
            }
            is_ready = py.detach(|| results.wait(POLL));
            py.check_signals()?;
        }
        match results.next() {
            Some(finished) => report(py, finished).map(Some),
            None => {
                *slot = None;
                lock(&self.failure).take().map_or(Ok(None), Err)
            }
        }
    }
}

impl Drop for Reports {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(lock(&self.results).take());
        }
    }
}

fn report(py: Python<'_>, finished: n_queens::Result<Finished>) -> PyResult<Bound<'_, PyAny>> {
    static REPORT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let fields = match finished {
        Err(error) if error.kind() == ErrorKind::Internal => return Err(raise(error)),
        Err(error) => [("status", "error"), ("error", &error.to_string())].into_py_dict(py)?.into_any(),
        Ok(Finished::Counted(report)) => {
            let fields = pythonize(py, &report)?;
            if !matches!(report.outcome, CountOutcome::GaveUp(_)) {
                fields.set_item("count", number(report.outcome)?)?;
            }
            fields
        }
        Ok(Finished::Solved(board, report)) => {
            let fields = pythonize(py, &report.summary(true))?;
            if report.solution().is_some() {
                fields.set_item("solution", answer(py, report, board.into())?)?;
            }
            fields
        }
    };
    REPORT.import(py, "n_queens._report", "Report")?.call((), Some(fields.cast()?))
}
