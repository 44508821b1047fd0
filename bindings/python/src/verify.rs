//! `verify`.

use std::sync::Arc;

use n_queens::format::Reader;
use n_queens::support::Maybe;
use n_queens::{Board, Verdict, Verifier};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments;
use crate::board::{Given, Marks};
use crate::calls::{gave_up, raise, unknown};
use crate::cancel::{Cancel, Token};
use crate::solution::Solution;
use crate::text::{OpenedText, is_text, unreadable};

/// Whether `columns` is a solution that has these queens and avoids these squares, also those of `board`.
///
/// It is a column for each row, from 0; a dict of row to column; a matrix; or text, a path or an open file in any
/// format that the command reads, where every placement must be a solution.
#[pyfunction]
#[pyo3(signature = (columns, *, queens=None, blocked=None, diagonals=None, board=None, cancel=None))]
pub(crate) fn verify<'py>(
    columns: &Bound<'py, PyAny>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    board: Given<'py>,
    cancel: Cancel<'_>,
) -> PyResult<bool> {
    let py = columns.py();
    let verifier = Verifier::new().cancel(Token::new(cancel)?.own);
    // An iterator may have to serve boards of several sizes.
    let kept = |given: Given<'py>| match given {
        Some(given) if given.len().is_err() => py.get_type::<PyList>().call1((given,)).map(Some),
        given => Ok(given),
    };
    let marks = Marks(kept(queens)?, kept(blocked)?, kept(diagonals)?);
    let named = board.map(|board| marks.on(&board)).transpose()?;
    let mut last: Option<Arc<Board>> = None;
    let mut is_solution = |columns: &[u32]| {
        let n = columns.len().try_into().unwrap_or(u32::MAX);
        let board = named.clone().or(last.take().filter(|board| board.n() == n));
        let board = last.insert(board.map_or_else(|| marks.on_empty(n), Ok)?);
        match py.detach(|| verifier.check(board, columns)).map_err(raise)? {
            Verdict::Valid => Ok(true),
            Verdict::Invalid(_) => Ok(false),
            Verdict::GaveUp(why) => Err(gave_up(why)),
            other => Err(unknown(other)),
        }
    };
    if let Ok(solution) = columns.cast::<Solution>() {
        return is_solution(solution.get().solution.try_columns().map_err(raise)?);
    }
    if columns.is_exact_instance_of::<PyList>() || !is_text(columns)? {
        return is_solution(&arguments::columns(columns)?);
    }
    let OpenedText { text, reader, name, .. } = OpenedText::open(columns, None, None)?;
    let mut placements = reader.maybe(named.as_deref().map(Board::n), Reader::model_size).placements(text);
    let unreadable = |error| unreadable(error, name.as_deref());
    while let Some(placement) = placements.next().transpose().map_err(unreadable)? {
        if !placement.columns.as_deref().map_or(Ok(false), &mut is_solution)? {
            return placements.confirm(&placement).map(|()| false).map_err(unreadable);
        }
    }
    Ok(true)
}
