//! Python's text, files and values, as input for the library's reader.

use std::io::{self, Cursor, Read};

use n_queens::format::Reader;
use n_queens::support::Maybe;
use n_queens::{Base, Board, Error, ErrorKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::arguments::forms;
use crate::calls::raise;

/// Reads from a Python iterator of `bytes`. An exception from it passes through the library's reader as an I/O error,
/// and is then raised again unchanged.
pub(crate) struct Text {
    chunks: Py<PyIterator>,
    chunk: Cursor<Vec<u8>>,
}

/// A text, and the reader with the settings for it.
pub(crate) struct OpenedText {
    pub(crate) text: Text,
    pub(crate) reader: Reader,
    /// The name of the file, if the text comes from one.
    pub(crate) name: Option<String>,
    /// Whether the text was made from Python's values, so that its lines mean nothing to the caller.
    pub(crate) is_made: bool,
}

impl OpenedText {
    pub(crate) fn open(source: &Bound<'_, PyAny>, n: Option<u32>, base: Option<Base>) -> PyResult<Self> {
        let opened = forms(source.py())?.call_method1("chunks", (source,))?;
        let (chunks, name, is_made, has_base): (Py<PyIterator>, _, bool, bool) = opened.extract()?;
        let reader = Reader::new()
            .maybe(n, Reader::size)
            .maybe(base.or((is_made && !has_base).then_some(Base::Zero)), Reader::base);
        Ok(OpenedText { text: Text { chunks, chunk: Cursor::default() }, reader, name, is_made })
    }

    /// Reads one board, without the GIL.
    pub(crate) fn board(self, py: Python<'_>) -> PyResult<Board> {
        py.detach(|| self.reader.board(self.text)).map_err(|error| match error.line() {
            Some(_) if self.is_made => PyValueError::new_err(error.message().to_owned()),
            _ => unreadable(error, self.name.as_deref()),
        })
    }
}

pub(crate) fn is_text(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    forms(value.py())?.call_method1("is_text", (value,))?.extract()
}

impl Read for Text {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let next = Python::try_attach(|py| -> PyResult<Vec<u8>> {
                py.check_signals()?;
                let Some(chunk) = self.chunks.bind(py).clone().next() else { return Ok(Vec::new()) };
                Ok(chunk?.cast::<PyBytes>()?.as_bytes().to_vec())
            });
            self.chunk = Cursor::new(next.ok_or(io::ErrorKind::BrokenPipe)?.map_err(io::Error::other)?);
        }
        self.chunk.read(bytes)
    }
}

/// The exception for an error of the reader. It names the file, and gives the remedy in Python's terms.
pub(crate) fn unreadable(error: Error, name: Option<&str>) -> PyErr {
    let remedy = match error.kind() {
        _ if error.line().is_none() => return raise(error),
        ErrorKind::UnclearBase => ": say which, as in Board.read(source, base=0)",
        ErrorKind::ContradictedBase => ": leave out `base`",
        ErrorKind::UnknownMark | ErrorKind::NoOpenSquare => {
            ": say which with queen_mark, blocked_mark or open_mark of Board.read"
        }
        ErrorKind::VariablesWithoutBoard => ": give it as `board`",
        _ => "",
    };
    PyValueError::new_err(format!("{}{error}{remedy}", name.map_or_else(String::new, |name| format!("{name}, "))))
}
