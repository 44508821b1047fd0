//! What can be wrong with a journal, and the error for each case.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::shard::Shard;
use crate::count::scheme::Scheme;
use crate::error::{self, Error, ErrorKind};

pub(super) enum Fault {
    Inaccessible(io::Error),
    Unwritable(io::Error),
    InUse,
    NotAJournal,
    TooNew,
    DamagedHeader,
    /// The file holds this many journals, so it cannot be rewritten as one.
    Joined(usize),
    /// An intact record repeats others, or lies outside its shard.
    StrayRecord(Range<u64>),
    /// The job is not the one that was asked for, or not that of another journal.
    OtherJob(Difference, Option<PathBuf>),
    /// Its sums for these units do not fit those of the other journals.
    Conflict(Range<u64>, Vec<PathBuf>),
    UnknownBoard,
    /// The header has another number of units than its scheme has on its board.
    WrongUnits,
}

/// How a journal's job differs from the one that is wanted. Of two values, the first is the journal's.
pub(super) enum Difference {
    Size(u32, u32),
    Squares,
    HasClasses(bool),
    Scheme(Scheme, Scheme),
    Shard(Shard, Shard),
}

impl Fault {
    pub(super) fn at(self, path: &Path) -> Error {
        let (kind, detail) = match self {
            Fault::Inaccessible(error) => (ErrorKind::JournalInaccessible, error.to_string()),
            Fault::Unwritable(error) => (ErrorKind::JournalUnwritable, error.to_string()),
            Fault::InUse => (ErrorKind::JournalInUse, String::new()),
            Fault::NotAJournal => (ErrorKind::NotAJournal, String::new()),
            Fault::TooNew => (ErrorKind::JournalTooNew, String::new()),
            Fault::DamagedHeader => (ErrorKind::JournalDamaged, "first line is damaged".into()),
            Fault::Joined(journals) => (ErrorKind::JournalsJoined, journals.to_string()),
            Fault::WrongUnits => (ErrorKind::JournalDamaged, "first line does not fit its board".into()),
            Fault::StrayRecord(Range { start, end }) => {
                let detail = format!("record of units {start} to {end} repeats others, or lies outside its shard");
                (ErrorKind::JournalDamaged, detail)
            }
            Fault::OtherJob(difference, other) => {
                let than = other.map_or_else(String::new, |other| format!("than {} ", other.display()));
                (difference.kind(), format!("{than}({difference})"))
            }
            Fault::Conflict(Range { start, end }, others) => {
                let others: Vec<String> = others.iter().map(|other| other.display().to_string()).collect();
                let detail = format!("{} on the count of units {start} to {end}", others.join(" and "));
                (ErrorKind::JournalsConflict, detail)
            }
            Fault::UnknownBoard => (ErrorKind::JournalWithoutBoard, String::new()),
        };
        error::Fault::new(kind, detail).in_journal(path)
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Fault::Inaccessible(error)
    }
}

impl Difference {
    fn kind(&self) -> ErrorKind {
        match self {
            Difference::HasClasses(_) => ErrorKind::JournalOfOtherClasses,
            Difference::Scheme(..) => ErrorKind::JournalOfOtherScheme,
            _ => ErrorKind::JournalOfOtherJob,
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Difference::Size(has, wanted) => write!(f, "N = {has}, not {wanted}"),
            Difference::Squares => write!(f, "other given queens or blocked squares"),
            Difference::HasClasses(true) => write!(f, "a count with classes under symmetry"),
            Difference::HasClasses(false) => write!(f, "a count without classes under symmetry"),
            Difference::Scheme(has, wanted) => write!(f, "method {} with units of {has}, not {wanted}", has.method()),
            Difference::Shard(has, wanted) => write!(f, "shard {has}, not {wanted}"),
        }
    }
}
