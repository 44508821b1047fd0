//! Which boards each exhaustive engine can take, and which engine suits a board.

use crate::board::Board;
use crate::error::{Error, Result};

/// The widest board whose rows fit the vector lanes.
pub const WIDEST: u32 = 32;
/// The most rows without a given queen on a board that is counted or listed.
const MOST_FREE_ROWS: usize = 4096;
/// The open squares a row from which a board is dense. Random boards are hardest at about seven.
const DENSE: usize = 11;

pub(crate) fn check_free_rows(board: &Board) -> Result<()> {
    let free = (board.n() as usize).saturating_sub(board.queens().len());
    if free > MOST_FREE_ROWS {
        let message = format!("count and list take up to {MOST_FREE_ROWS} rows without a given queen, not {free}");
        return Err(Error::argument(message));
    }
    Ok(())
}

/// Whether so many squares are open that searching rows in order, on vectors, beats reducing domains.
pub(crate) fn is_loose(board: &Board) -> bool {
    let n = board.n();
    n <= WIDEST && board.queens().len() as u32 <= n / 2 && blocked(board) <= 4 * n
}

/// Whether the rows have so many open squares that fractions of queens can show more than domain reduction does.
pub(crate) fn is_dense(open_squares: usize, free_rows: usize) -> bool {
    open_squares >= DENSE * free_rows
}

fn blocked(board: &Board) -> u32 {
    let squares = (0..board.n()).flat_map(|row| (0..board.n()).map(move |column| (row, column)));
    squares.filter(|&(row, column)| board.is_blocked(row, column)).count() as u32
}
