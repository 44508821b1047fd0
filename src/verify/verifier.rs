//! Checking a caller's own placement.

use super::check::check;
use super::columns::Columns;
use crate::board::Board;
use crate::error::Result;
use crate::runtime::control::{Halt, Limits, Stop, limit_setters};
use crate::runtime::workers::Workers;

/// Checks that `columns`, one for each row from the top, solves `board`.
///
/// ```
/// use n_queens::{Board, Error, verify};
///
/// assert!(verify(&Board::new(4)?, &[1, 3, 0, 2]).is_ok());
/// assert!(verify(&Board::new(4)?, &[0, 1, 2, 3]).unwrap_err().violation().is_some());
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// `Invalid` with the reason, which names the queens at fault;
/// `Memory`.
pub fn verify(board: &Board, columns: &[u32]) -> Result<()> {
    // Nothing can stop a call without limits.
    Verifier::new().verify(board, columns).map(drop)
}

/// Checks placements, with a choice of threads and limits.
///
/// ```
/// use n_queens::{Board, CancelToken, Stop, Verifier};
///
/// let (board, token) = (Board::new(4)?, CancelToken::new());
/// let verifier = Verifier::new().threads(2).cancel(token.clone());
/// assert_eq!(verifier.verify(&board, &[1, 3, 0, 2])?, Ok(()));
/// token.cancel();
/// assert_eq!(verifier.verify(&board, &[1, 3, 0, 2])?, Err(Stop::Cancelled));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Verifier {
    limits: Limits,
}

impl Verifier {
    /// A verifier that uses all cores on a large board, and has no limits.
    pub fn new() -> Self {
        Self::default()
    }

    limit_setters!();

    /// Checks that `columns` solves `board`. Only `Ok(Ok(()))` says that it does: the inner error says why the check
    /// stopped before it knew.
    ///
    /// # Errors
    /// As [`verify`]; `Argument` for a bad number of threads.
    pub fn verify(&self, board: &Board, columns: &[u32]) -> Result<Result<(), Stop>> {
        let workers = Workers::new(self.limits.threads)?;
        let control = self.limits.start();
        let steps = 3 * u64::from(board.n());
        control.progress.start(0, steps);
        let checked = control.check().map_err(Halt::from);
        let checked = checked.and_then(|()| check(board, Columns::Stored(columns), &workers, &control));
        Halt::split(checked.inspect(|()| control.progress.start(steps, steps)))
    }
}
