//! A watchdog thread that runs beside the work. It draws the progress bar, gives a hint when output stalls, and ends
//! the process if the work ignores a signal or nobody reads its output any more.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam::atomic::AtomicCell;
use crossbeam::channel::{RecvTimeoutError, Sender, bounded};
use indicatif::ProgressBar;
use n_queens::{CancelToken, Limits, Progress};

use crate::exit::{self, Result};
use crate::meter::{Meter, STEPS};
use crate::options::{LimitOptions, Remarks};
use crate::signals::{self, Signals};

const TICK: Duration = Duration::from_millis(50);
/// A run shorter than this shows no bar.
const LONG: Duration = Duration::from_millis(500);
/// The hint is given when nothing has been written for this long.
const STUCK: Duration = Duration::from_secs(3);
/// How long a run with nothing to save may take to stop after a signal. It may be stuck writing to a full pipe.
const GRACE: Duration = Duration::from_millis(500);

/// What is at stake if the watchdog ends the process, which decides when it may.
#[derive(Clone, Copy, PartialEq)]
pub enum Stake {
    /// A file must be saved or removed, however long that takes. The watchdog never ends the process.
    File,
    /// Nothing can be lost. The watchdog ends the process if it is still running soon after a signal.
    None,
    /// As `None`, and the work only prints. So the process also ends when the reader of its output goes away.
    Reader,
}

pub struct Watch {
    pub token: CancelToken,
    pub progress: Progress,
    bar: ProgressBar,
    hint: Arc<AtomicCell<Option<(Instant, &'static str)>>>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Watch {
    pub fn start(signals: Signals, doing: &'static str, stake: Stake, remarks: Remarks) -> Result<Self> {
        let token = signals.defer();
        let bar =
            if remarks.quiet || !io::stderr().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new(STEPS) };
        let progress = Progress::new();
        let (running, finished) = bounded(0);
        let mut meter = Meter::new(bar.clone(), progress.clone(), doing);
        let hint = Arc::new(AtomicCell::new(None::<(Instant, &str)>));
        let pending = hint.clone();
        let shown = bar.clone();
        let ticker = thread::Builder::new().spawn(move || {
            let start = Instant::now();
            let mut signalled = None;
            let mut has_hinted = false;
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let overdue = signals::status()
                    .filter(|_| stake != Stake::File && signalled.get_or_insert_with(Instant::now).elapsed() > GRACE);
                if let Some(status) = overdue.or((stake == Stake::Reader && is_reader_gone()).then_some(0)) {
                    shown.finish_and_clear();
                    signals::pass_on_ctrl_c(status);
                    std::process::exit(status.into());
                }
                if let Some((_, hint)) = pending.load().filter(|(since, _)| !has_hinted && since.elapsed() > STUCK) {
                    has_hinted = true;
                    shown.suspend(|| remarks.say(hint));
                }
                if start.elapsed() > LONG {
                    meter.draw();
                }
            }
        });
        Ok(Watch { token, progress, bar, hint, ticker: Some((running, ticker?)) })
    }

    /// The limits of work that this watches.
    pub fn limits(&self, options: LimitOptions) -> Limits {
        let mut limits = Limits::default();
        limits.threads = Some(options.threads());
        limits.timeout = options.timeout;
        limits.token = Some(self.token.clone());
        limits.progress = Some(self.progress.clone());
        limits
    }

    /// Gives the hint if nothing is written to `out` for some seconds after a flush. A run gets one hint at most.
    pub fn hinting<W: Write>(&self, hint: Option<&'static str>, out: W) -> Hinting<'_, W> {
        let mut hinting = Hinting { watch: self, hint, is_waiting: false, out };
        hinting.wait(true);
        hinting
    }

    /// Shows a result so far beside the bar, once that is drawn.
    pub fn show(&self, result: impl FnOnce() -> String) {
        if !self.bar.is_hidden() && self.bar.elapsed() > LONG + 2 * TICK {
            self.bar.set_message(result() + " ");
        }
    }

    /// A way for any thread to say something, without garbling the bar.
    pub fn voice(&self) -> impl Fn(&str) + Send + Sync + use<> {
        let bar = self.bar.clone();
        move |message| bar.suspend(|| exit::say(message))
    }

    /// Removes the bar for good, before something else is printed.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

/// A writer that tells the watchdog when the output has stalled: from a flush until the next write.
pub struct Hinting<'a, W> {
    watch: &'a Watch,
    hint: Option<&'static str>,
    is_waiting: bool,
    out: W,
}

impl<W> Hinting<'_, W> {
    fn wait(&mut self, is_waiting: bool) {
        if std::mem::replace(&mut self.is_waiting, is_waiting) != is_waiting {
            self.watch.hint.store(self.hint.filter(|_| is_waiting).map(|hint| (Instant::now(), hint)));
        }
    }
}

impl<W: Write> Write for Hinting<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.wait(false);
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().inspect(|()| self.wait(true))
    }
}

impl<W> Drop for Hinting<'_, W> {
    fn drop(&mut self) {
        self.wait(false);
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
