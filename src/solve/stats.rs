//! What the searches of one call did.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use crate::search::effort::Effort;

/// The work of a search, in all and for each racer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The sum of all racers.
    #[serde(flatten)]
    pub total: Effort,
    /// Each racer that had a turn, with its copies on all threads. It is named after its
    /// [`Strategy`](crate::Strategy), or is `knots`, `weights` or `diagonals`.
    pub racers: BTreeMap<String, Effort>,
    /// What decided the board, if that was not the strategy's own method. A sum of statistics does not keep it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortcut: Option<Shortcut>,
}

/// What can decide a board before the method of a strategy has started.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Shortcut {
    /// The given queens break the rules by themselves.
    Clash,
    /// The board has 2 or 3 rows, and such boards are known to have no solution.
    Size,
    /// So little of the board is open that plain domain reduction searched it in the place of `belief`, under whose
    /// name that work is counted.
    Domain,
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Shortcut::Clash => "the given queens break the rules by themselves",
            Shortcut::Size => "boards of 2 and 3 rows are known to have no solution",
            Shortcut::Domain => "plain domain reduction decides so small a board",
        })
    }
}

impl Stats {
    pub(super) fn add(&mut self, racer: &str, effort: Effort) {
        self.total += effort;
        *self.racers.entry(racer.into()).or_default() += effort;
    }
}

impl AddAssign<&Stats> for Stats {
    fn add_assign(&mut self, other: &Stats) {
        other.racers.iter().for_each(|(racer, &effort)| self.add(racer, effort));
    }
}
