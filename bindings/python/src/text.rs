//! Python's text, files and values, as input for the library's reader.

use std::io::{self, Cursor, Read};

use n_queens::format::Reader;
use n_queens::{Base, Error, ErrorKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::arguments::forms;
use crate::calls::raise;

/// An exception from Python travels through the reader as an error of input, and is raised again as it was.
pub(crate) struct Text {
    chunks: Py<PyIterator>,
    chunk: Cursor<Vec<u8>>,
}

pub(crate) struct Source {
    pub(crate) text: Text,
    pub(crate) reader: Reader,
    /// That of its file.
    pub(crate) name: Option<String>,
}

impl Source {
    pub(crate) fn open(source: &Bound<'_, PyAny>, n: Option<u32>, base: Option<Base>) -> PyResult<Self> {
        let opened = forms(source.py())?.call_method1("chunks", (source,))?;
        let (chunks, name, is_of_values): (Py<PyIterator>, _, bool) = opened.extract()?;
        let reader = n.into_iter().fold(Reader::new(), Reader::size);
        let reader = base.or(is_of_values.then_some(Base::Zero)).into_iter().fold(reader, Reader::base);
        Ok(Source { text: Text { chunks, chunk: Cursor::default() }, reader, name })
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

/// With the file's name, and with the remedy in Python's terms.
pub(crate) fn unreadable(error: Error, name: Option<&str>) -> PyErr {
    let remedy = match error.kind() {
        _ if !matches!(error, Error::Parse { .. }) => return raise(error),
        ErrorKind::UnclearBase => ": say which, as in Board.read(source, base=0)",
        ErrorKind::UnknownMark => ": say which with queen_mark, blocked_mark or open_mark of Board.read",
        ErrorKind::VariablesWithoutBoard => ": give it as `board`",
        _ => "",
    };
    PyValueError::new_err(format!("{}{error}{remedy}", name.map_or_else(String::new, |name| format!("{name}, "))))
}
