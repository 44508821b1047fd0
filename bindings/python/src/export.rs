//! `export`.

use std::ffi::CString;
use std::path::PathBuf;

use n_queens::format::{Export, Exporter, Format, Writer};
use n_queens::support::{extension_warning, format_by_extension};
use pyo3::exceptions::{PyTypeError, PyUserWarning};
use pyo3::prelude::*;

use crate::arguments::{self, Whole};
use crate::board::{Given, Marks, either};
use crate::calls::raise;
use crate::cancel::{Cancel, Token};
use crate::files::write_file;
use crate::solution::Solution;

/// Writes an unsolved board to the file `path`, which is replaced only by a whole result.
///
/// The `format` is "json", "dimacs", "opb", "board" or "svg". By default it is the one that the file's ending names, or
/// else "json". There is a UserWarning if the file is named as another. In the two models, variable
/// row * n + column + 1 is a queen on that square. JSON and pictures number their rows and columns from `base`. A
/// Solution is drawn on its own board in "svg"; in the others all its queens are given.
#[pyfunction]
#[pyo3(signature = (n=None, path=None, *, board=None, queens=None, blocked=None, diagonals=None, format=None, base=Whole(0), cancel=None))]
#[pyo3(
    text_signature = "(n=None, path=None, *, board=None, queens=None, blocked=None, diagonals=None, format=None, base=0, cancel=None)"
)]
pub(crate) fn export<'py>(
    py: Python<'py>,
    n: Given<'py>,
    path: Option<PathBuf>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    format: Option<&str>,
    base: Whole<usize>,
    cancel: Cancel<'_>,
) -> PyResult<()> {
    let path = path.ok_or_else(|| PyTypeError::new_err("export() needs a path"))?;
    let source = either(n, board)?;
    let marks = Marks(queens, blocked, diagonals);
    let named = format.map(str::parse).transpose().map_err(raise)?;
    let format = named.or_else(|| format_by_extension(&path, Export::ALL)).unwrap_or_default();
    let base = arguments::base(base)?;
    let token = Token::new(cancel)?;
    if let Some(warning) = extension_warning(&path, format, Export::ALL, |format| format!("format={format:?}")) {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning)?, 1)?;
    }
    if let (Export::Svg, Ok(solved)) = (format, source.cast::<Solution>().map(Bound::get)) {
        let board = marks.add_to(solved.board.clone())?;
        let writer = Writer::new(Format::Svg).base(base);
        return write_file(py, &path, &token, |file| writer.write(file, &board, &solved.solution).map(|()| (true, ())));
    }
    let board = marks.on(&source)?;
    let exporter = Exporter::new(format).base(base);
    write_file(py, &path, &token, |file| exporter.write(file, &board).map(|()| (true, ())))
}
