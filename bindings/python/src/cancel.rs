//! Stopping a call from code.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use n_queens::Limits;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::arguments::{Timeout, Whole, whole};

pyo3::create_exception!(n_queens, CancelledError, PyException, "The call's `CancelToken` was cancelled.");

/// Stops the calls that were given it as `cancel`, which then raise CancelledError. Any thread may cancel it.
#[pyclass(frozen, module = "n_queens")]
#[derive(Default)]
pub(crate) struct CancelToken {
    flag: n_queens::CancelToken,
    /// The flags of the calls that hold this token.
    calls: Mutex<Vec<Weak<AtomicBool>>>,
}

#[pymethods]
impl CancelToken {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Stops every call that holds this token, now and later.
    fn cancel(&self) {
        self.flag.cancel();
        for call in lock(&self.calls).drain(..).filter_map(|call| call.upgrade()) {
            n_queens::CancelToken::from(call).cancel();
        }
    }

    /// Whether it has been cancelled.
    #[getter]
    fn cancelled(&self) -> bool {
        self.flag.is_cancelled()
    }
}

/// The keyword `cancel`.
pub(crate) type Cancel<'py> = Option<Bound<'py, CancelToken>>;

/// What stops one call. It has a flag of its own, so that Ctrl-C does not cancel a token that other calls share.
pub(crate) struct Token {
    pub(crate) own: n_queens::CancelToken,
    callers: Option<n_queens::CancelToken>,
}

impl Token {
    pub(crate) fn new(cancel: Cancel<'_>) -> PyResult<Self> {
        let own = Arc::new(AtomicBool::new(false));
        let cancel = cancel.as_ref().map(Bound::get);
        if let Some(cancel) = cancel {
            let mut calls = lock(&cancel.calls);
            calls.retain(|call| call.strong_count() > 0);
            calls.push(Arc::downgrade(&own));
        }
        let token = Token { own: own.into(), callers: cancel.map(|cancel| cancel.flag.clone()) };
        token.check().map(|()| token)
    }

    /// The limits of a call with these keywords.
    pub(crate) fn limits(&self, threads: Option<Whole<usize>>, timeout: Option<Timeout>) -> Limits {
        let mut limits = Limits::default();
        limits.threads = whole(threads);
        limits.timeout = timeout.map(|Timeout(timeout)| timeout);
        limits.token = Some(self.own.clone());
        limits
    }

    /// Raises CancelledError if the caller has cancelled.
    pub(crate) fn check(&self) -> PyResult<()> {
        if self.callers.as_ref().is_some_and(n_queens::CancelToken::is_cancelled) { Err(cancelled()) } else { Ok(()) }
    }
}

pub(crate) fn cancelled() -> PyErr {
    CancelledError::new_err("the call was cancelled")
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
