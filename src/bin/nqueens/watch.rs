//! What goes on beside the work: signals, the progress bar, and noticing that nobody reads the output any more.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam::channel::{RecvTimeoutError, Sender, bounded};
use indicatif::{ProgressBar, ProgressStyle};
use n_queens::{CancelToken, Error, Progress};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Result;
use crate::options::Remarks;

const TICK: Duration = Duration::from_millis(50);
/// A run shorter than this shows no bar.
const LONG: Duration = Duration::from_millis(500);
/// How long a run may take to stop, where it has nothing to save. It may be stuck writing to a reader that has paused.
const GRACE: Duration = Duration::from_millis(500);
const STEPS: u64 = 1_000_000;

/// The exit status for the signal that came, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn signal_status() -> Option<u8> {
    Some(SIGNAL.load(SeqCst) as u8).filter(|&status| status > 0)
}

/// Until [`Watch::start`], nothing needs saving, and a signal ends the process with its status even during a read.
pub struct Signals {
    ends_at_once: Arc<AtomicBool>,
    cancelled: Arc<AtomicBool>,
}

impl Signals {
    pub fn install() -> Result<Self> {
        let signals = Signals { ends_at_once: Arc::new(true.into()), cancelled: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, 128 + signal, signals.ends_at_once.clone())
                .map_err(Error::Io)?;
            flag::register_usize(signal, SIGNAL.clone(), 128 + signal as usize).map_err(Error::Io)?;
            flag::register(signal, signals.cancelled.clone()).map_err(Error::Io)?;
        }
        Ok(signals)
    }
}

/// What a run has to lose.
#[derive(Clone, Copy, PartialEq)]
pub enum Stake {
    /// A file, which must be saved or removed however long that takes.
    File,
    /// Nothing.
    None,
    /// Nothing, and its only purpose is what it prints.
    Reader,
}

pub struct Watch {
    pub token: CancelToken,
    pub progress: Progress,
    bar: ProgressBar,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Watch {
    pub fn start(signals: Signals, doing: &'static str, stake: Stake, remarks: Remarks) -> Result<Self> {
        signals.ends_at_once.store(false, SeqCst);
        let bar =
            if remarks.quiet || !io::stderr().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new(STEPS) };
        let (progress, (running, finished)) = (Progress::new(), bounded(0));
        let mut ticker = Ticker { bar: bar.clone(), progress: progress.clone(), doing, is_measured: None };
        let ticker = thread::Builder::new().spawn(move || {
            let (start, mut signalled) = (Instant::now(), None);
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let overdue = signal_status()
                    .filter(|_| stake != Stake::File && signalled.get_or_insert_with(Instant::now).elapsed() > GRACE);
                if let Some(status) = overdue.or((stake == Stake::Reader && is_reader_gone()).then_some(0)) {
                    ticker.bar.finish_and_clear();
                    std::process::exit(status.into());
                }
                if start.elapsed() > LONG {
                    ticker.draw();
                }
            }
        });
        Ok(Watch {
            token: signals.cancelled.into(),
            progress,
            bar,
            ticker: Some((running, ticker.map_err(Error::Io)?)),
        })
    }

    /// Removes the bar for good, before something else is printed.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some((running, ticker)) = self.ticker.take() {
            drop(running);
            let _ = ticker.join();
        }
        self.clear();
    }
}

struct Ticker {
    bar: ProgressBar,
    progress: Progress,
    doing: &'static str,
    is_measured: Option<bool>,
}

impl Ticker {
    fn draw(&mut self) {
        if self.bar.is_finished() {
            return;
        }
        let fraction = self.progress.fraction();
        let position = (fraction.unwrap_or(0.0) * STEPS as f64) as u64;
        if self.is_measured.replace(fraction.is_some()) != Some(fraction.is_some()) {
            let rest = if fraction.is_some() {
                "{wide_bar} {percent:>3}%  {elapsed}, {eta} left"
            } else {
                "{spinner} {elapsed}"
            };
            self.bar.set_style(
                ProgressStyle::with_template(&format!("{} {rest}", self.doing)).unwrap_or(ProgressStyle::default_bar()),
            );
            // A resumed count starts part of the way along, which says nothing of its speed.
            self.bar.set_position(position);
            self.bar.reset_eta();
        }
        self.bar.set_position(position);
        self.bar.tick();
    }
}

#[cfg(unix)]
fn is_reader_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Elsewhere the next write finds out.
#[cfg(not(unix))]
fn is_reader_gone() -> bool {
    false
}
