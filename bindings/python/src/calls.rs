//! Running the library without the GIL, and raising what it returns.

use std::fmt::Debug;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{io, thread};

use n_queens::{Error, ErrorKind, Limits, Stop};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::cancel::{Token, cancelled};

/// How long a signal can wait for its handler.
pub(crate) const POLL: Duration = Duration::from_millis(20);

/// The limits of a first try on the calling thread, if the board is small. Starting a thread would cost more than
/// such a board usually does. The calling thread cannot handle signals meanwhile, so the try is short, and the work
/// starts again on another thread if it runs out.
pub(crate) fn first_try(n: u32, limits: &Limits) -> Option<Limits> {
    let mut limits = (n <= 64).then(|| limits.clone())?;
    limits.deadline = Some(Instant::now() + Duration::from_millis(2));
    Some(limits)
}

/// Runs `call` on a new thread, while this one lets Python handle signals. An exception from a handler cancels `token`.
///
/// No thread outlives the call, so a child made by `fork` inherits none that it would wait for.
pub(crate) fn interruptibly<T: Send>(py: Python<'_>, token: &Token, call: impl FnOnce() -> T + Send) -> PyResult<T> {
    watching(py, token, call, |_| Ok(()))
}

/// The same, and this thread also calls `watch` now and then.
pub(crate) fn watching<T: Send>(
    py: Python<'_>,
    token: &Token,
    call: impl FnOnce() -> T + Send,
    mut watch: impl FnMut(Python<'_>) -> PyResult<()> + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (running, finished) = std::sync::mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _dropped_at_the_end = running;
                call()
            })?;
            let mut signals = Ok(());
            while signals.is_ok() && finished.recv_timeout(POLL) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                // A daemon thread can outlive the interpreter.
                signals = Python::try_attach(|py| py.check_signals().and_then(|()| watch(py)))
                    .unwrap_or(Ok(()))
                    .inspect_err(|_| token.own.cancel());
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signals.and_then(|()| token.check()).map(|()| result)
        })
    })
}

pub(crate) fn raise(error: Error) -> PyErr {
    raise_at(error, None)
}

/// The same, where an error of the system concerns this `file`.
pub(crate) fn raise_at(error: Error, file: Option<&Path>) -> PyErr {
    match (error.kind(), error.io_error()) {
        (_, Some(cause)) => Python::attach(|py| os_error(py, &error, cause, file).unwrap_or_else(|failure| failure)),
        (ErrorKind::JournalInUse, _) => PyOSError::new_err(error.to_string()),
        (ErrorKind::Memory, _) => PyMemoryError::new_err(error.to_string()),
        (ErrorKind::Internal, _) => PyRuntimeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// An OSError as Python's own calls raise it: of the subclass for its `errno`, and with its `filename`. An exception
/// that has only passed through the library's reader is given back as it was.
fn os_error(py: Python<'_>, error: &Error, cause: &io::Error, file: Option<&Path>) -> PyResult<PyErr> {
    if let Some(exception) = cause.get_ref().and_then(|inner| inner.downcast_ref::<PyErr>()) {
        return Ok(exception.clone_ref(py));
    }
    let Some(code) = cause.raw_os_error() else { return Ok(io::Error::new(cause.kind(), error.to_string()).into()) };
    // Python has no words for the numbers of Windows, and derives `errno` there from the fourth argument.
    let words = match cfg!(windows) {
        true => cause.to_string(),
        false => py.import("os")?.call_method1("strerror", (code,))?.to_string(),
    };
    let message = if error.message().is_empty() { words } else { format!("{}: {words}", error.message()) };
    let path = error.path().or(file).map(|path| path.as_os_str().to_owned());
    Ok(PyOSError::new_err((code, message, path, cfg!(windows).then_some(code))))
}

/// An outcome that this module does not know is never taken for a verdict.
pub(crate) fn unknown(outcome: impl Debug) -> PyErr {
    PyRuntimeError::new_err(format!("an unknown outcome: {outcome:?}"))
}

pub(crate) fn gave_up(why: Stop) -> PyErr {
    if why == Stop::Cancelled { cancelled() } else { PyTimeoutError::new_err(format!("gave up: {why}")) }
}
