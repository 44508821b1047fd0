//! Every way to end other than plain success: a status, and what to say.

use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use n_queens::{Error, ErrorKind, Stop};

use crate::{remedy, signals};

pub const STATUSES: &str = "Exit status:
  0         found, valid, counted, listed, sampled, mapped, explained or extracted
  1         proven to have no solution, not a valid solution, or nothing to extract
  2         bad arguments, unreadable input, too little memory, or a failed write
  3         unfinished: gave up at a limit, or merge lacks units
  4         internal error, or audit found a wrong record
  129       stopped by SIGHUP
  130, 143  stopped by SIGINT, SIGTERM";

/// What is left to try on a board whose solutions tours cannot reach.
pub const WITHOUT_TOURS: &str = "`count --limit K` can still give a lower bound, and `list --order any` solutions, \
    though not fair ones. With a --timeout, it tries for that long.";

pub type Result<T = ()> = std::result::Result<T, Exit>;

#[derive(Debug)]
pub struct Exit {
    status: u8,
    message: String,
}

impl Exit {
    fn new(status: u8, message: impl Into<String>) -> Self {
        Exit { status, message: message.into() }
    }

    /// There is no solution, or this is not one.
    pub fn negative(message: impl Into<String>) -> Self {
        Exit::new(1, message)
    }

    pub fn refused(message: impl AsRef<str>) -> Self {
        Exit::new(2, format!("error: {}", message.as_ref()))
    }

    pub fn unfinished(message: impl Into<String>) -> Self {
        Exit::new(3, message)
    }

    /// A count has failed its check.
    pub fn faulty(message: impl Into<String>) -> Self {
        Exit::new(4, message)
    }

    /// The work stopped early. `advice` is a sentence or nothing.
    pub fn stopped(why: Stop, advice: &str) -> Self {
        let (status, what) = match signals::status() {
            Some(status) => (status, "interrupted".into()),
            None => (3, format!("gave up: {why}")),
        };
        Exit::new(status, if advice.is_empty() { what } else { format!("{what}. {advice}") })
    }

    pub fn is_negative(&self) -> bool {
        self.status == 1
    }

    pub fn is_unfinished(&self) -> bool {
        self.status == 3 || Some(self.status) == signals::status()
    }

    /// Adds lines below the message.
    pub fn with_advice(self, advice: &str) -> Self {
        Exit { message: format!("{}\n{advice}", self.message), ..self }
    }

    /// An error in reading or writing the file `name`.
    pub fn in_file(name: &Path, error: impl Into<Error>) -> Self {
        let error = error.into();
        let remedy = remedy::for_error(error.kind());
        match (error.line(), error.io_error().map(io::Error::kind)) {
            (Some(line), _) => Exit::refused(format!("{}:{line}: {}{remedy}", name.display(), error.message())),
            (_, Some(io::ErrorKind::BrokenPipe)) => Exit::new(0, String::new()),
            (_, Some(_)) if signals::status().is_some() => Exit::stopped(Stop::Cancelled, ""),
            (_, Some(_)) => Exit::refused(format!("{}: {error}", name.display())),
            (None, None) => error.into(),
        }
    }
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        let kind = error.kind();
        match kind {
            ErrorKind::Internal => Exit::faulty(error.to_string()),
            _ => Exit::refused(format!("{error}{}", remedy::for_error(kind))),
        }
    }
}

impl From<io::Error> for Exit {
    fn from(error: io::Error) -> Self {
        Error::from(error).into()
    }
}

/// A fault of this program or of the hardware.
pub fn internal(message: impl Display) -> Error {
    Error::new(ErrorKind::Internal, format!("internal error: {message}"))
}

/// The library answered in a way that this command does not know, which is never taken for a verdict.
pub fn unknown(outcome: impl Debug) -> Error {
    internal(format!("an unknown outcome: {outcome:?}"))
}

pub fn report(result: Result) -> ExitCode {
    let Err(Exit { status, message, .. }) = result else { return ExitCode::SUCCESS };
    if !message.is_empty() {
        say(&message);
    }
    signals::pass_on_ctrl_c(status);
    ExitCode::from(status)
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
pub fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
