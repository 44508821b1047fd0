//! The signals that stop a run.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use n_queens::{CancelToken, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit status for the signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Whether a SIGINT came from the terminal, and not from another process.
static IS_CTRL_C: AtomicBool = AtomicBool::new(false);

pub fn status() -> Option<u8> {
    Some(SIGNAL.load(SeqCst) as u8).filter(|&status| status > 0)
}

/// Call this last before exiting with `status`. If that reports a Ctrl-C, the process dies by the signal instead.
///
/// A shell shows 130 for both, but leaves its loop or script only if the command died. A program that sends SIGINT
/// itself gets the status. So does whatever started process 1, which cannot die by a signal of its own.
pub fn pass_on_ctrl_c(status: u8) {
    if c_int::from(status) == 128 + SIGINT && IS_CTRL_C.load(SeqCst) && std::process::id() != 1 {
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Under `ulimit -f`, a write past the limit then fails with an error, instead of killing the process.
pub fn outlive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(libc::SIGXFSZ, Arc::default());
}

/// The handlers for SIGINT, SIGTERM and SIGHUP. Until [`defer`](Self::defer) is called there is nothing to save, so a
/// signal ends the process at once, even during a read.
pub struct Signals {
    ends_at_once: Arc<AtomicBool>,
    cancelled: Arc<AtomicBool>,
}

impl Signals {
    pub fn install() -> Result<Self> {
        let signals = Signals { ends_at_once: Arc::new(true.into()), cancelled: Arc::default() };
        for signal in heeded() {
            #[cfg(target_os = "linux")]
            if signal == SIGINT {
                signals.notice_ctrl_c()?;
            }
            flag::register_conditional_shutdown(signal, 128 + signal, signals.ends_at_once.clone())?;
            flag::register_usize(signal, SIGNAL.clone(), 128 + signal as usize)?;
            flag::register(signal, signals.cancelled.clone())?;
        }
        Ok(signals)
    }

    /// Linux marks a signal from the terminal as the kernel's. This handler has to run before the others.
    #[cfg(target_os = "linux")]
    fn notice_ctrl_c(&self) -> Result<()> {
        let ends_at_once = self.ends_at_once.clone();
        let notice = move |signal: &libc::siginfo_t| {
            IS_CTRL_C.fetch_or(signal.si_code == libc::SI_KERNEL, SeqCst);
            if ends_at_once.load(SeqCst) {
                pass_on_ctrl_c(128 + SIGINT as u8);
            }
        };
        // SAFETY: the handler uses only atomics and `emulate_default_handler`, which is async-signal-safe.
        unsafe { signal_hook_registry::register_sigaction(SIGINT, notice) }.map(drop).map_err(Into::into)
    }

    /// From now on a signal only cancels the token, and the run ends itself.
    pub fn defer(&self) -> CancelToken {
        self.ends_at_once.store(false, SeqCst);
        self.cancelled.clone().into()
    }
}

/// The signals that the process was not started to ignore, as by `nohup`, or as the background job of a script.
#[cfg(unix)]
fn heeded() -> impl Iterator<Item = c_int> {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only writes the current one to it.
    let is_ignored = |signal| unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    };
    [SIGINT, SIGTERM, libc::SIGHUP].into_iter().filter(move |&signal| !is_ignored(signal))
}

#[cfg(not(unix))]
fn heeded() -> impl Iterator<Item = c_int> {
    [SIGINT, SIGTERM].into_iter()
}
