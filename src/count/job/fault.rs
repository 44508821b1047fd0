//! What can be wrong with a journal, and its words.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::shard::Shard;
use crate::count::scheme::Scheme;
use crate::error::{Error, ErrorKind};

pub(super) enum Fault {
    Inaccessible(io::Error),
    Unwritable(io::Error),
    InUse,
    NotAJournal,
    TooNew,
    DamagedHeader,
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

/// The first thing in which a journal's job differs from the one that is wanted: what it has, then what is wanted.
pub(super) enum Difference {
    Size(u32, u32),
    Squares,
    HasClasses(bool),
    Scheme(Scheme, Scheme),
    Shard(Shard, Shard),
}

impl Fault {
    pub(super) fn at(self, path: &Path) -> Error {
        let damaged = |what: &str| format!("the journal's {what}, {}", ErrorKind::JournalDamaged.words());
        let message = match self {
            Fault::Inaccessible(error) => error.to_string(),
            Fault::Unwritable(error) => format!("{}: {error}", ErrorKind::JournalUnwritable.words()),
            Fault::InUse => ErrorKind::JournalInUse.words().into(),
            Fault::NotAJournal => ErrorKind::NotAJournal.words().into(),
            Fault::TooNew => ErrorKind::JournalTooNew.words().into(),
            Fault::DamagedHeader => damaged("first line is damaged"),
            Fault::StrayRecord(Range { start, end }) => {
                damaged(&format!("record of units {start} to {end} repeats others, or lies outside its shard"))
            }
            Fault::OtherJob(difference, other) => {
                let than = other.map_or_else(String::new, |other| format!(" than {}", other.display()));
                format!("{}{than} {}", ErrorKind::JournalOfOtherJob.words(), difference.in_words())
            }
            Fault::Conflict(Range { start, end }, others) => {
                let others: Vec<String> = others.iter().map(|other| other.display().to_string()).collect();
                let (words, others) = (ErrorKind::JournalsConflict.words(), others.join(" and "));
                format!("{words} {others} on the count of units {start} to {end}")
            }
            Fault::UnknownBoard => ErrorKind::JournalWithoutBoard.words().into(),
            Fault::WrongUnits => damaged("first line does not fit its board"),
        };
        Error::Journal { path: path.to_owned(), message }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Fault::Inaccessible(error)
    }
}

impl Difference {
    fn in_words(&self) -> String {
        match self {
            Difference::Size(has, wanted) => format!("(N = {has}, not {wanted})"),
            Difference::Squares => "(other given queens or blocked squares)".into(),
            Difference::HasClasses(has) => {
                let with = if *has { "with" } else { "without" };
                format!("(a count {with} classes under symmetry): {}", ErrorKind::JournalOfOtherClasses.words())
            }
            Difference::Scheme(has, wanted) => {
                let (method, words) = (has.method(), ErrorKind::JournalOfOtherScheme.words());
                format!("(method {method} with units of {has}, not {wanted}). {words}")
            }
            Difference::Shard(has, wanted) => format!("(shard {has}, not {wanted})"),
        }
    }
}
