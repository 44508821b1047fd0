//! What can go wrong. "No solution" and "gave up" are outcomes, not errors.

mod fault;
mod kind;

use std::io;
use std::path::{Path, PathBuf};

use crate::board::square::Square;
use crate::board::violation::Violation;

pub(crate) use fault::Fault;
use fault::{OF_ARGUMENTS, OF_JOURNALS, OF_TEXT, recognise};
pub use kind::ErrorKind;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call could not do its work. [`kind`](Self::kind) tells more exactly than the variant does.
///
/// No message names an option of any front end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument is out of range, or asks for what the board or the processor cannot give.
    #[error("{0}")]
    Argument(String),
    /// A given queen or a blocked square lies beyond the edge.
    #[error("the square {square} is off the {n} x {n} board")]
    OffBoard {
        /// The square that was asked for.
        square: Square,
        /// The size of the board.
        n: u32,
    },
    /// The placement is not a solution.
    #[error("not a solution: {0}")]
    Invalid(Violation),
    /// The work needs more memory than the process can have.
    #[error("too little memory: {}", shortage(*needed, *available))]
    Memory {
        /// The bytes that the work needs. Without `available`, only those of the one array that the system refused.
        needed: u64,
        /// The bytes that are free, if the work was refused before it began.
        available: Option<u64>,
    },
    /// Text could not be read as a board or a solution.
    #[error("line {line}: {message}")]
    Parse {
        /// The line at fault, from 1.
        line: u64,
        /// What is wrong.
        message: String,
    },
    /// A journal cannot be used or written.
    #[error("{}: {message}", path.display())]
    Journal {
        /// The journal's file.
        path: PathBuf,
        /// What is wrong.
        message: String,
    },
    /// The system refused a read, a write or a thread.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Two methods disagree, or an answer failed its check: a fault in this library or in the hardware.
    #[error("internal error: {0}")]
    Internal(String),
}

impl From<Violation> for Error {
    fn from(violation: Violation) -> Self {
        Error::Invalid(violation)
    }
}

impl Error {
    /// What went wrong, for a program to act on, or to add a remedy in its own terms.
    ///
    /// ```
    /// let error = n_queens::merge(["Cargo.toml"]).unwrap_err();
    /// assert_eq!(error.kind(), n_queens::ErrorKind::NotAJournal);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        match self {
            Error::Argument(message) => recognise(OF_ARGUMENTS, message).unwrap_or(ErrorKind::Argument),
            Error::Parse { message, .. } => recognise(OF_TEXT, message).unwrap_or(ErrorKind::Parse),
            Error::Journal { message, .. } => recognise(OF_JOURNALS, message).unwrap_or(ErrorKind::JournalInaccessible),
            Error::OffBoard { .. } => ErrorKind::OffBoard,
            Error::Invalid(_) => ErrorKind::Invalid,
            Error::Memory { .. } => ErrorKind::Memory,
            Error::Io(_) => ErrorKind::Io,
            Error::Internal(_) => ErrorKind::Internal,
        }
    }
}

impl Fault {
    pub(crate) fn of_argument(self) -> Error {
        Error::Argument(self.in_words(OF_ARGUMENTS))
    }

    #[cfg(any(feature = "read", feature = "bench"))]
    pub(crate) fn at_line(self, line: u64) -> Error {
        Error::Parse { line, message: self.in_words(OF_TEXT) }
    }

    pub(crate) fn in_journal(self, path: &Path) -> Error {
        Error::Journal { path: path.to_owned(), message: self.in_words(OF_JOURNALS) }
    }
}

const MB: u64 = 1_000_000;

/// The message gives sizes only if the work was refused before it began. The size of one refused array says nothing
/// about what the whole work needs.
fn shortage(needed: u64, available: Option<u64>) -> String {
    match available {
        Some(free) => format!("this needs {} MB, and {} MB are free", needed.div_ceil(MB), free / MB),
        None => "the system refused more while the work was under way".into(),
    }
}
