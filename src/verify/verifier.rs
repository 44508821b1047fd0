//! Checking a caller's own placement.

use super::check::check;
use super::columns::Columns;
use crate::board::Board;
use crate::board::violation::Violation;
use crate::error::Result;
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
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
    Halt::unlimited(check(board, Columns::Stored(columns), &Workers::new(None)?, &Control::default()))
}

/// How the check of a [`Verifier`] ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "only `Valid` says that the placement is a solution"]
pub enum Verdict {
    /// The placement is a solution.
    Valid,
    /// It is not, for this reason.
    Invalid(Violation),
    /// The check stopped before it knew.
    GaveUp(Stop),
}

/// Checks placements, with a choice of threads and limits.
///
/// ```
/// use n_queens::{Board, CancelToken, Stop, Verdict, Verifier};
///
/// let (board, token) = (Board::new(4)?, CancelToken::new());
/// let verifier = Verifier::new().threads(2).cancel(token.clone());
/// assert_eq!(verifier.check(&board, &[1, 3, 0, 2])?, Verdict::Valid);
/// token.cancel();
/// assert_eq!(verifier.check(&board, &[1, 3, 0, 2])?, Verdict::GaveUp(Stop::Cancelled));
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

    /// Checks whether `columns` solves `board`.
    ///
    /// # Errors
    /// `Argument` for a bad number of threads; `Memory`.
    pub fn check(&self, board: &Board, columns: &[u32]) -> Result<Verdict> {
        let workers = Workers::new(self.limits.threads)?;
        let control = self.limits.start();
        let steps = 3 * u64::from(board.n());
        control.progress.start(0, steps);
        let checked = control.check().map_err(Halt::from);
        let checked = checked.and_then(|()| check(board, Columns::Stored(columns), &workers, &control));
        match checked.inspect(|()| control.progress.start(steps, steps)) {
            Ok(()) => Ok(Verdict::Valid),
            Err(Halt::Stop(why)) => Ok(Verdict::GaveUp(why)),
            Err(Halt::Error(error)) => error.violation().map(Verdict::Invalid).ok_or(error),
        }
    }
}
