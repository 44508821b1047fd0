//! Checks a placement against a board. It shares no code with any search, so a fault in a search cannot hide itself.
//!
//! N queens, one to a row, are a solution when they stand on N different columns, N different rising diagonals and N
//! different falling ones. One pass for each direction sets a bit for each queen's line, and fails if that bit is
//! already set. This takes linear time, and at most five bits for each queen.
//!
//! On a large board, several threads first try to confirm the solution. If they cannot, the passes run one after the
//! other to name the violation, so the message does not depend on the threads.

use std::collections::HashMap;

use super::columns::Columns;
use super::direction::Direction;
use super::tally;
use crate::board::Board;
use crate::board::square::Square;
use crate::board::violation::Violation;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;

/// The rows between two polls for cancellation and the deadline.
const BLOCK: usize = 1 << 14;
/// From this many rows, checking on several threads saves more time than starting them costs.
const PARALLEL: usize = 1 << 19;
/// From this size the bits outgrow the cache, and the [`tally`] is quicker even on one thread.
const TALLIED: usize = 1 << 23;

/// The number of pairs of queens that share a column or a diagonal, whether or not others stand between them.
///
/// ```
/// assert_eq!(n_queens::support::attacking_pairs(&[0, 1, 2, 3])?, 6);
/// assert_eq!(n_queens::support::attacking_pairs(&[1, 3, 0, 2])?, 0);
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// `Invalid` if a queen is off the board; `Memory`.
pub fn attacking_pairs(columns: &[u32]) -> Result<u64> {
    let n = u32::try_from(columns.len()).map_err(|_| Error::argument("a board has at most 2^32 - 1 rows"))?;
    on_board(n, 0, columns)?;
    let mut pairs = 0;
    for direction in Direction::ALL {
        let mut seen = Buffer::<u64>::zeroed(direction.words(n))?;
        let mut crowded: HashMap<u64, u64> = HashMap::new();
        for (row, &column) in (0..).zip(columns) {
            let line = direction.line(n, row, column);
            if mark(&mut seen, line) {
                crowded.try_reserve(1).map_err(|_| Error::out_of_memory())?;
                let earlier = crowded.entry(line).or_default();
                *earlier += 1;
                pairs += *earlier;
            }
        }
    }
    Ok(pairs)
}

/// The most bytes that the check of `n` rows takes.
pub(crate) fn bytes(n: u32) -> u64 {
    u64::from(n) * 5 / 8 + u64::from(n) / 64
}

pub(super) fn check(board: &Board, columns: Columns<'_>, workers: &Workers, control: &Control) -> Result<(), Halt> {
    let n = board.n();
    if columns.len() != n as usize {
        return Err(Error::from(Violation::WrongSize { rows: columns.len() as u64, n }).into());
    }
    match columns {
        Columns::Stored(columns) if n <= 64 && is_small_solution(columns) => {}
        _ if columns.len() >= PARALLEL && confirms(columns, workers, control)? => {}
        _ => Direction::ALL.iter().try_for_each(|direction| direction.check(columns, control))?,
    }
    if board.is_empty() { Ok(()) } else { check_constraints(board, columns, control) }
}

/// Whether the columns solve an empty board, checked on several threads. It does not name a violation.
fn confirms(columns: Columns<'_>, workers: &Workers, control: &Control) -> Result<bool, Halt> {
    memory::require(bytes(columns.len() as u32))?;
    if columns.len() >= TALLIED {
        return tally::confirms(columns, workers, control);
    }
    match workers.share(Direction::ALL.iter(), control, |direction, control| direction.check(columns, control)) {
        Err(Halt::Error(error)) if error.kind() == ErrorKind::Invalid => Ok(false),
        checked => checked.map(|()| true),
    }
}

/// The whole check of a board of up to 64 rows, in three registers. `list` checks millions of those.
fn is_small_solution(columns: &[u32]) -> bool {
    let mut taken = 0u64;
    let mut rising = 0u64;
    let mut falling = 0u64;
    let mut faults = 0;
    for &column in columns {
        let bit = 1u64.wrapping_shl(column);
        faults |= (taken | rising | falling) & bit | u64::from(column as usize >= columns.len());
        taken |= bit;
        rising = (rising | bit) >> 1;
        falling = (falling | bit) << 1;
    }
    faults == 0
}

/// Checks that every given queen is there, and that no queen is on a blocked square.
fn check_constraints(board: &Board, columns: Columns<'_>, control: &Control) -> Result<(), Halt> {
    let stands = |square: &Square| columns.get(square.row) == square.column;
    let refuse = |violation| Err(Error::from(violation).into());
    if let Some(missing) = board.queens().find(|queen| !stands(queen)) {
        return refuse(Violation::MissingGiven(missing));
    }
    // Looking up a queen costs about as much as looking at sixteen blocked squares.
    if board.blocked_diagonals().len() == 0 && board.blocked().len() / 16 < columns.len() {
        return board.blocked().find(stands).map(Violation::Blocked).map_or(Ok(()), refuse);
    }
    for row in 0..board.n() {
        control.check_at(row as usize)?;
        if board.is_blocked(row, columns.get(row)) {
            return refuse(Violation::Blocked(Square::new(row, columns.get(row))));
        }
    }
    Ok(())
}

/// Refuses the first column beyond the edge. The first loop has no early exit, so that it compiles to vectors.
fn on_board(n: u32, first_row: u32, columns: &[u32]) -> Result<()> {
    if columns.iter().fold(true, |all, &column| all & (column < n)) {
        return Ok(());
    }
    let stray = (first_row..).zip(columns).find(|&(_, &column)| column >= n);
    stray.map_or(Ok(()), |(row, &column)| Err(Error::from(Violation::OffBoard(Square::new(row, column)))))
}

/// Sets the bit of `line`, and tells whether it was set before.
#[inline]
fn mark(seen: &mut [u64], line: u64) -> bool {
    let word = &mut seen[(line / 64) as usize];
    let before = *word;
    *word |= 1 << (line % 64);
    *word == before
}

impl Direction {
    /// Checks that no two queens share a line of this direction.
    fn check(self, columns: Columns<'_>, control: &Control) -> Result<(), Halt> {
        let n = columns.len() as u32;
        let mut seen = Buffer::<u64>::zeroed(self.words(n))?;
        let mut scratch = Vec::new();
        let seen = &mut *seen;
        for first in (0..n).step_by(BLOCK) {
            control.check()?;
            let block = columns.block(first, BLOCK, &mut scratch);
            on_board(n, first, block)?;
            if self.mark_all(seen, self.line(n, first, 0), block) {
                seen.fill(0);
                return Err(self.first_attack(columns, seen).into());
            }
            control.progress.advance(block.len() as u64);
        }
        Ok(())
    }

    /// Marks the lines of a block of rows, and tells whether one was marked before. `origin` is the line through column
    /// 0 of the block's first row.
    ///
    /// Neighbouring rows often share a word. Taking turns among four quarters keeps a load from waiting for a store.
    fn mark_all(self, seen: &mut [u64], origin: u64, block: &[u32]) -> bool {
        let mut mark_row =
            |row: usize| mark(seen, origin.wrapping_add_signed(self.slope() * row as i64) + u64::from(block[row]));
        let part = block.len() / 4;
        (0..part).any(|row| (0..4).any(|quarter| mark_row(quarter * part + row)))
            || (4 * part..block.len()).any(mark_row)
    }

    /// The error that names the first two queens on one line. `seen` must be all zeros.
    fn first_attack(self, columns: Columns<'_>, seen: &mut [u64]) -> Error {
        let n = columns.len() as u32;
        let queens = (0..n).map(|row| Square::new(row, columns.get(row)));
        let line = |queen: &Square| self.line(n, queen.row, queen.column);
        let second = queens.clone().find(|queen| mark(seen, line(queen)));
        let pair = second.and_then(|second| Some((queens.clone().find(|first| line(first) == line(&second))?, second)));
        pair.map_or_else(
            || Error::internal("the checker contradicts itself"),
            |(a, b)| Error::from(Violation::Attack(a, b)),
        )
    }
}
