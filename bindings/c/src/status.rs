//! Status codes, and the guard that turns errors and panics into them.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use n_queens::{Error, ErrorKind, Result, Stop};

/// How a call ended. Negative values are errors. Later releases may add values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(C)]
#[expect(clippy::enum_variant_names, reason = "C has no namespaces")]
pub enum NqStatus {
    /// Solved, counted, listed, sampled or valid.
    NqOk = 0,
    /// It is proven that the board has no solution.
    NqNoSolution = 1,
    /// The columns are not a solution.
    NqInvalid = 2,
    /// The time or the budget of work ran out. The board may or may not have a solution.
    NqGaveUp = 3,
    /// The token was cancelled.
    NqCancelled = 4,
    /// An argument is out of range, or NULL where it may not be.
    NqBadArgument = -1,
    /// The work needs more memory than the process can have.
    NqNoMemory = -2,
    /// The system refused something else, such as a thread.
    NqSystemError = -3,
    /// A fault in the library.
    NqInternalError = -4,
}

impl From<Stop> for NqStatus {
    fn from(why: Stop) -> Self {
        if why == Stop::Cancelled { NqStatus::NqCancelled } else { NqStatus::NqGaveUp }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest call ended in an error or in `NQ_INVALID`. The text lasts until its next such call.
#[unsafe(no_mangle)]
pub extern "C" fn nq_last_error() -> *const c_char {
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub(crate) fn bad_argument<T>(message: &str) -> Result<T> {
    Err(Error::new(ErrorKind::Argument, message))
}

/// An outcome that this interface does not know is never taken for a verdict.
pub(crate) fn unknown<T>(outcome: impl std::fmt::Debug) -> Result<T> {
    Err(Error::new(ErrorKind::Internal, format!("internal error: an unknown outcome: {outcome:?}")))
}

pub(crate) fn guard(call: impl FnOnce() -> Result<NqStatus>) -> NqStatus {
    let error = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(status)) => return status,
        Ok(Err(error)) => error,
        Err(_) => Error::new(ErrorKind::Internal, "internal error: the library panicked"),
    };
    // While a thread ends, there is nowhere to keep the text.
    let _ = LAST_ERROR.try_with(|text| text.replace(CString::new(error.to_string()).unwrap_or_default()));
    match error.kind() {
        ErrorKind::Invalid => NqStatus::NqInvalid,
        ErrorKind::Memory => NqStatus::NqNoMemory,
        ErrorKind::Io => NqStatus::NqSystemError,
        ErrorKind::Internal => NqStatus::NqInternalError,
        _ => NqStatus::NqBadArgument,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), NqStatus::NqInternalError);
    }
}
