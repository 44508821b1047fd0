//! The error for a journal of another job than the one that is wanted.

use std::fmt;
use std::path::Path;

use super::shard::Shard;
use crate::count::scheme::Scheme;
use crate::error::{Error, ErrorKind};

/// How a journal's job differs from the one that is wanted. Of two values, the first is the journal's.
pub(super) enum Difference {
    Size(u32, u32),
    Squares,
    HasClasses(bool),
    Scheme(Scheme, Scheme),
    Shard(Shard, Shard),
}

impl Difference {
    /// `other` is the journal that has the wanted job, if there is one.
    pub(super) fn error(self, other: Option<&Path>) -> Error {
        let (kind, why) = match self {
            Difference::HasClasses(_) => {
                (ErrorKind::JournalOfOtherClasses, ": both must count fundamental solutions, or neither")
            }
            Difference::Scheme(..) => (ErrorKind::JournalOfOtherScheme, ". Shards of two schemes do not add up"),
            _ => (ErrorKind::JournalOfOtherJob, ""),
        };
        let than = other.map_or_else(String::new, |other| format!("than {} ", other.display()));
        Error::new(kind, format!("this journal belongs to another job {than}({self}){why}"))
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
