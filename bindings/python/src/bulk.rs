//! Results that may be too large for the memory. Rust and PyO3 abort where an allocation fails, so these are handed over
//! as bytes, from which Python builds the objects. It then raises `MemoryError`.

use std::io::{self, Write};

use n_queens::Square;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMemoryView, PyString};

use crate::calls::raise;

/// Text that becomes a `str`, without its last line end.
#[derive(Default)]
pub(crate) struct Written(Vec<u8>);

/// What `write` writes.
pub(crate) fn written(write: impl FnOnce(&mut Written) -> n_queens::Result<()>) -> PyResult<Written> {
    let mut text = Written::default();
    write(&mut text).map_err(raise)?;
    Ok(text)
}

impl Write for Written {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'py> IntoPyObject<'py> for Written {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyString::from_bytes(py, self.0.trim_ascii_end())
    }
}

fn packed<'py, const SIZE: usize>(
    py: Python<'py>,
    len: usize,
    items: impl Iterator<Item = [u8; SIZE]>,
) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, SIZE * len, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(items).for_each(|(place, item)| *place = item);
        Ok(())
    })
}

/// A list of (row, column) pairs, for so many squares.
pub(crate) fn pairs(py: Python<'_>, len: usize, squares: impl Iterator<Item = Square>) -> PyResult<Bound<'_, PyAny>> {
    let bytes = packed(py, 2 * len, squares.flat_map(|square| [square.row, square.column]).map(u32::to_ne_bytes))?;
    py.get_type::<PyList>().call1((py.import("struct")?.call_method1("iter_unpack", ("=II", bytes))?,))
}

/// `n` lists of `n` numbers. `code` is the `struct` module's letter for their type.
pub(crate) fn rows<'py>(
    py: Python<'py>,
    n: u32,
    code: &str,
    number: impl Fn(u32, u32) -> [u8; 8],
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = packed(py, n.pow(2) as usize, (0..n.pow(2)).map(|at| number(at / n, at % n)))?;
    PyMemoryView::from(&bytes)?.call_method1("cast", (code, (n, n)))?.call_method0("tolist")
}
