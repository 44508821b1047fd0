//! Running the library without the GIL, and raising what it returns.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use n_queens::{Error, ErrorKind, Stop};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::cancel::{Token, cancelled};

/// How long a signal can wait for its handler.
pub(crate) const POLL: Duration = Duration::from_millis(20);

/// The deadline for a first try on the calling thread, if the board is small. Starting a thread would cost more than
/// such a board usually does. The calling thread cannot handle signals meanwhile, so the try is short, and the work
/// starts again on another thread if it runs out.
pub(crate) fn first_try(n: u32) -> Option<Instant> {
    (n <= 64).then(|| Instant::now() + Duration::from_millis(2))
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
    match error {
        Error::Argument(_) | Error::OffBoard { .. } | Error::Invalid(_) | Error::Parse { .. } => {
            PyValueError::new_err(error.to_string())
        }
        Error::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        Error::Io(error) => match error.raw_os_error() {
            Some(code) => os_error(code, &error.to_string(), file),
            None => error.into(),
        },
        Error::Journal { ref path, ref message } => match error.kind() {
            ErrorKind::JournalInaccessible | ErrorKind::JournalInUse | ErrorKind::JournalUnwritable => {
                // The library keeps only the words of the system's error, which end in its number.
                let code = message.rsplit_once(OS_ERROR).and_then(|(_, code)| code.split(')').next()?.parse().ok());
                match code {
                    Some(code) => os_error(code, message, Some(path)),
                    None => PyOSError::new_err(error.to_string()),
                }
            }
            _ => PyValueError::new_err(error.to_string()),
        },
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// How Rust begins the number in the text of an error of the system.
const OS_ERROR: &str = " (os error ";

/// An OSError as Python's own calls raise it: of the subclass for its `errno`, and with its `filename`.
fn os_error(code: i32, message: &str, path: Option<&Path>) -> PyErr {
    let message = message.replace(&format!("{OS_ERROR}{code})"), "");
    let path = path.map(|path| path.as_os_str().to_owned());
    // On Windows, Python derives `errno` from the fourth argument.
    PyOSError::new_err((code, message, path, cfg!(windows).then_some(code)))
}

pub(crate) fn gave_up(why: Stop) -> PyErr {
    if why == Stop::Cancelled { cancelled() } else { PyTimeoutError::new_err(format!("gave up: {why}")) }
}
