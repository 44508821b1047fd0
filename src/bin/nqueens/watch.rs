//! What goes on beside the work: the progress bar, and ending a run that is stuck or that nobody reads any more.

use std::io::{self, IsTerminal};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam::channel::{RecvTimeoutError, Sender, bounded};
use indicatif::{ProgressBar, ProgressStyle};
use n_queens::{CancelToken, Error, Progress};

use crate::exit::Result;
use crate::options::Remarks;
use crate::signals::{self, Signals};

const TICK: Duration = Duration::from_millis(50);
/// A run shorter than this shows no bar.
const LONG: Duration = Duration::from_millis(500);
/// How long a run may take to stop, where it has nothing to save. It may be stuck writing to a reader that has paused.
const GRACE: Duration = Duration::from_millis(500);
const STEPS: u64 = 1_000_000;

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
        let token = signals.defer();
        let bar =
            if remarks.quiet || !io::stderr().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new(STEPS) };
        let (progress, (running, finished)) = (Progress::new(), bounded(0));
        let mut ticker = Ticker { bar: bar.clone(), progress: progress.clone(), doing, is_measured: None };
        let ticker = thread::Builder::new().spawn(move || {
            let (start, mut signalled) = (Instant::now(), None);
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let overdue = signals::status()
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
        Ok(Watch { token, progress, bar, ticker: Some((running, ticker.map_err(Error::Io)?)) })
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
