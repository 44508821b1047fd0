//! What can go wrong. "No solution" and "gave up" are outcomes, not errors.

mod kind;

use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::board::violation::Violation;

pub use kind::ErrorKind;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call could not do its work: a [`kind`](Self::kind), a message, the place at fault, and the error behind it.
///
/// A program acts on the kind. The message is for people, and names no option of any front end.
///
/// ```
/// let error = n_queens::Journals::read(["Cargo.toml"]).unwrap_err();
/// assert_eq!(error.kind(), n_queens::ErrorKind::NotAJournal);
/// assert_eq!(error.to_string(), "Cargo.toml: this is not a journal");
/// ```
#[derive(Debug)]
pub struct Error(Box<Parts>);

#[derive(Debug)]
struct Parts {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    source: Option<Box<dyn error::Error + Send + Sync>>,
}

#[derive(Debug)]
enum Place {
    #[cfg_attr(not(feature = "read"), expect(dead_code))]
    Line(u64),
    Journal(PathBuf),
}

impl Error {
    /// An error without a place or a source.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error(Box::new(Parts { kind, message: message.into(), place: None, source: None }))
    }

    /// What went wrong, for a program to act on, or to add a remedy in its own terms.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The words of the error without its place and its source. They are empty if the source says it all.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line at fault, from 1, if a text could not be read.
    pub fn line(&self) -> Option<u64> {
        if let Some(Place::Line(line)) = self.0.place { Some(line) } else { None }
    }

    /// The file at fault, if that is a journal.
    pub fn path(&self) -> Option<&Path> {
        if let Some(Place::Journal(path)) = &self.0.place { Some(path) } else { None }
    }

    /// The source, if the system has refused something.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.source.as_ref()?.downcast_ref()
    }

    /// The source of an [`ErrorKind::Invalid`], which names the queens at fault.
    pub fn violation(&self) -> Option<Violation> {
        self.0.source.as_ref()?.downcast_ref().copied()
    }

    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Argument, message)
    }

    pub(crate) fn internal(message: impl fmt::Display) -> Self {
        Error::new(ErrorKind::Internal, format!("internal error: {message}"))
    }

    /// The system has refused one array. Its size would say nothing about what the whole work needs.
    pub(crate) fn out_of_memory() -> Self {
        Error::new(ErrorKind::Memory, "too little memory: the system refused more while the work was under way")
    }

    pub(crate) fn caused_by(mut self, source: impl error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Some(Box::new(source));
        self
    }

    #[cfg(feature = "read")]
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.place = Some(Place::Line(line));
        self
    }

    /// The same error, in the journal at `path`. A refusal of the system then means that this file is inaccessible.
    pub(crate) fn in_journal(mut self, path: &Path) -> Self {
        if self.0.kind == ErrorKind::Io {
            self.0.kind = ErrorKind::JournalInaccessible;
        }
        self.0.place = Some(Place::Journal(path.into()));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { message, place, source, .. } = &*self.0;
        match place {
            Some(Place::Line(line)) => write!(f, "line {line}: ")?,
            Some(Place::Journal(path)) => write!(f, "{}: ", path.display())?,
            None => {}
        }
        match source {
            Some(source) if message.is_empty() => source.fmt(f),
            Some(source) => write!(f, "{message}: {source}"),
            None => f.write_str(message),
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Error::new(ErrorKind::Io, "").caused_by(error))
    }
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Error::new(ErrorKind::Invalid, "not a solution").caused_by(violation)
    }
}
