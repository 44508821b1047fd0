//! Writing results, to standard output or to the destination of `-o`.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use n_queens::Stop;
use n_queens::file::{Destination, Replacement};
use n_queens::format::Style;
use n_queens::support::write_json;
use serde::Serialize;

use crate::exit::{Exit, Result};
use crate::options::Remarks;
use crate::signals::Signals;
use crate::watch::{Stake, Watch};
use crate::{board, signals};

pub struct Output {
    name: PathBuf,
    writer: BufWriter<Interruptible>,
    replacement: Option<Replacement>,
    is_standard: bool,
}

/// A writer that fails once a signal has come or the deadline has passed, so that a long write ends.
pub struct Interruptible {
    inner: Box<dyn Write>,
    heeds_signals: bool,
    deadline: Option<Instant>,
    has_written: bool,
}

impl Interruptible {
    fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Write for Interruptible {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.heeds_signals && signals::status().is_some() || self.is_overdue() {
            Err(io::Error::other("interrupted"))
        } else {
            self.has_written |= !bytes.is_empty();
            self.inner.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

impl Output {
    /// Opens `path`, or standard output. Called before the work, it finds out at once if the file cannot be written.
    pub fn open(path: Option<&Path>, signals: &Signals) -> Result<Self> {
        let Some(path) = path.filter(|path| !board::is_standard(path)) else { return Ok(Self::standard()) };
        let opened = Destination::open(path).and_then(|destination| match destination {
            Destination::Stream(stream) => Ok(Self::new(path, stream)),
            Destination::File(target) => {
                // From here on there may be a temporary file to remove.
                signals.defer();
                let (replacement, file) = Replacement::start(target)?;
                Ok(Output { replacement: Some(replacement), ..Self::new(path, Box::new(file)) })
            }
        });
        opened.map_err(|error| Exit::in_file(path, error))
    }

    fn standard() -> Self {
        Output { is_standard: true, ..Self::new(Path::new("standard output"), standard_output()) }
    }

    fn new(name: &Path, inner: Box<dyn Write>) -> Self {
        let writer = BufWriter::with_capacity(
            1 << 16,
            Interruptible { inner, heeds_signals: true, deadline: None, has_written: false },
        );
        Output { name: name.into(), writer, replacement: None, is_standard: false }
    }

    /// What would be lost if the process exited at once.
    pub fn stake(&self) -> Stake {
        if self.replacement.is_some() { Stake::File } else { Stake::None }
    }

    /// Starts the [`Watch`] for work that writes its results here as it goes.
    pub fn watch(&self, signals: Signals, doing: &'static str, remarks: Remarks) -> Result<Watch> {
        let watch = Watch::start(signals, doing, if self.is_standard { Stake::Reader } else { self.stake() }, remarks)?;
        if self.is_terminal() {
            watch.clear();
        }
        Ok(watch)
    }

    pub fn is_standard(&self) -> bool {
        self.is_standard
    }

    pub fn is_terminal(&self) -> bool {
        self.is_standard && io::stdout().is_terminal()
    }

    pub fn style(&self) -> Style {
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var("TERM").is_ok_and(|term| term == "dumb");
        match (self.is_terminal(), is_plain) {
            (false, _) => Style::Letters,
            (true, true) => Style::Symbols,
            (true, false) => Style::Colours,
        }
    }

    /// Lets writes go on after a signal, so that an interrupted run can finish its last lines.
    pub fn despite_signals(&mut self) -> &mut Self {
        self.writer.get_mut().heeds_signals = false;
        self
    }

    /// Gives up on writes after this long.
    pub fn within(&mut self, timeout: Option<Duration>) -> &mut Self {
        self.writer.get_mut().deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        self
    }

    pub fn write<T, E: Into<n_queens::Error>>(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Interruptible>) -> std::result::Result<T, E>,
    ) -> Result<T> {
        write(&mut self.writer).map_err(|error| match error.into() {
            error if error.io_error().is_some() && self.writer.get_ref().is_overdue() => {
                Exit::stopped(Stop::TimedOut, "")
            }
            error => Exit::in_file(&self.name, error),
        })
    }

    /// Flushes, and gives a file its name.
    pub fn finish(mut self) -> Result {
        self.write(Write::flush)?;
        let committed = self.replacement.map_or(Ok(()), Replacement::commit);
        committed.map_err(|error| Exit::refused(format!("{}: {error}", self.name.display())))
    }

    /// Ends an unfinished run whose results are good as far as they go. A file is left as it was, and any results are
    /// kept beside it. The message says where, between the sentences on what they are and on how to go on.
    pub fn stop<T>(mut self, why: Stop, results: &str, advice: &str) -> Result<T> {
        self.despite_signals().write(Write::flush)?;
        let kept =
            self.replacement.filter(|_| self.writer.get_ref().has_written).map(Replacement::keep_partial).transpose();
        let kept = kept.map_err(|error| Exit::refused(format!("{}: {error}", self.name.display())))?;
        let place = kept.map(|path| format!(" That much is kept in {}.", path.display())).unwrap_or_default();
        Err(Exit::stopped(why, format!("{results}{place} {advice}").trim_end()))
    }

    /// Flushes what an unfinished run printed, but leaves a file as it was.
    pub fn abandon(mut self) -> Result {
        if self.replacement.is_some() { Ok(()) } else { self.despite_signals().write(Write::flush) }
    }
}

/// Standard output without Rust's line buffering. That searches every write for a newline, and so cannot keep up with
/// many threads.
fn standard_output() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

/// Prints a short result on standard output.
pub fn print(text: impl AsRef<[u8]>) -> Result {
    let mut output = Output::standard();
    output.despite_signals().write(|out| out.write_all(text.as_ref()))?;
    output.finish()
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

impl TextOrJson {
    pub fn write(self, mut out: impl Write, text: impl Display, report: &impl Serialize) -> io::Result<()> {
        if self == TextOrJson::Json { write_json(out, report) } else { writeln!(out, "{text}") }
    }

    /// Prints a short result on standard output.
    pub fn print(self, text: impl Display, report: &impl Serialize) -> Result {
        let mut line = Vec::new();
        self.write(&mut line, text, report)?;
        print(line)
    }
}
