//! What the searches of one call did.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use crate::search::effort::Effort;

/// The work of a search, in all and for each racer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stats {
    /// The sum of all racers.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub total: Effort,
    /// Each racer that had a turn, with its copies on all threads. It is named after its
    /// [`Strategy`](crate::Strategy), or is `knots`, `weights` or `diagonals`.
    pub racers: BTreeMap<String, Effort>,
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
