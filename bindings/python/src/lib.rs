//! The Python module `n_queens`. The comments on its items are their docstrings.
#![expect(clippy::too_many_arguments, reason = "they are Python's keywords")]

mod animate;
mod arguments;
mod array;
mod board;
mod bulk;
mod calls;
mod cancel;
mod count;
mod each;
mod explain;
mod export;
mod files;
mod heatmap;
mod many;
mod origin;
mod outcomes;
mod sample;
mod solution;
mod solutions;
mod solve;
mod text;
mod verify;

use n_queens::Lister;
use pyo3::prelude::*;
use pyo3::types::PySequence;

use arguments::{Timeout, Whole};
use board::{Board, Given, Marks, either};
use calls::raise;
use cancel::{Cancel, Token};
use solution::Solution;
use solutions::Solutions;

/// An iterator of every solution. It searches only as far as it is read.
///
/// The `order` is "lexicographic", or "any", which is far quicker on a large or tight board.
/// With `fundamental`, it gives the first solution of each class. It raises TimeoutError once `timeout` seconds have
/// passed since this call.
#[pyfunction(name = "solutions")]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, fundamental=false, order="lexicographic", threads=None, timeout=None, cancel=None))]
fn list<'py>(
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    fundamental: bool,
    order: &str,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Solutions> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let lister = Lister::new().order(order.parse().map_err(raise)?).fundamental(fundamental);
    let lister = lister.limits(token.limits(threads, timeout));
    Ok(Solutions::new(lister.list(&board).map_err(raise)?, board, token))
}

/// The compiled part of the package `n_queens`.
#[pymodule(name = "n_queens")]
fn define(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(solve::solve, module)?)?;
    module.add_function(wrap_pyfunction!(solve::solve_each, module)?)?;
    module.add_function(wrap_pyfunction!(count::count, module)?)?;
    module.add_function(wrap_pyfunction!(count::count_each, module)?)?;
    module.add_function(wrap_pyfunction!(count::estimate, module)?)?;
    module.add_function(wrap_pyfunction!(sample::approximate, module)?)?;
    module.add_function(wrap_pyfunction!(sample::sample, module)?)?;
    module.add_function(wrap_pyfunction!(heatmap::heatmap, module)?)?;
    module.add_function(wrap_pyfunction!(explain::explain, module)?)?;
    module.add_function(wrap_pyfunction!(animate::animate, module)?)?;
    module.add_function(wrap_pyfunction!(list, module)?)?;
    module.add_function(wrap_pyfunction!(verify::verify, module)?)?;
    module.add_function(wrap_pyfunction!(export::export, module)?)?;
    module.add_function(wrap_pyfunction!(many::solve_many, module)?)?;
    module.add_function(wrap_pyfunction!(many::count_many, module)?)?;
    module.add_function(wrap_pyfunction!(many::verify_many, module)?)?;
    module.add_function(wrap_pyfunction!(sample::table_of, module)?)?;
    module.add_class::<sample::Sampler>()?;
    module.add_class::<Solutions>()?;
    module.add_class::<Board>()?;
    module.add_class::<Solution>()?;
    module.add_class::<heatmap::Heatmap>()?;
    module.add_class::<explain::Explanation>()?;
    module.add_class::<animate::Animation>()?;
    module.add_class::<cancel::CancelToken>()?;
    module.add("CancelledError", module.py().get_type::<cancel::CancelledError>())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    PySequence::register::<Solution>(module.py())
}
