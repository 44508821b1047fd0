//! One share of a count.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::error::{Error, Result};

/// Up to this many consecutive shards are named one by one.
const SPELLED_OUT: u64 = 16;

/// Share K of M, with K from 1 to M. The M subtotals add up to the total, and no share needs to know of another.
///
/// ```
/// let shard: n_queens::Shard = "3/16".parse()?;
/// assert_eq!((shard.index(), shard.of()), (3, 16));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { index: 1, of: 1 };

    /// Share `index` of `of`.
    ///
    /// # Errors
    /// `Argument` unless `index` is from 1 to `of`.
    pub fn new(index: u64, of: u64) -> Result<Self> {
        if !(1..=of).contains(&index) {
            return Err(Error::argument(format!("there is no shard {index}/{of}: in K/M, K runs from 1 to M")));
        }
        Ok(Shard { index, of })
    }

    /// K, from 1.
    pub fn index(self) -> u64 {
        self.index
    }

    /// M.
    pub fn of(self) -> u64 {
        self.of
    }

    /// The names of the shards in these ranges, such as `2/8`. A long range gets one name, such as `2/80 to 70/80`.
    pub fn names(runs: &[RangeInclusive<Shard>]) -> Vec<String> {
        let names = |(first, last): (Shard, Shard)| match last.index.saturating_sub(first.index) {
            ..SPELLED_OUT => (first.index..=last.index).map(|index| Shard { index, ..first }.to_string()).collect(),
            _ => vec![format!("{first} to {last}")],
        };
        runs.iter().map(|run| run.clone().into_inner()).flat_map(names).collect()
    }

    /// Its positions, in a count of `units`.
    pub(crate) fn positions(self, units: u64) -> Range<u64> {
        let boundary = |index: u64| (u128::from(units) * u128::from(index) / u128::from(self.of)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }

    /// The one of `of` shards that holds `position`.
    pub(crate) fn holding(position: u64, units: u64, of: u64) -> Self {
        Shard { index: ((u128::from(position) + 1) * u128::from(of)).div_ceil(units.into()) as u64, of }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl Serialize for Shard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(index, of)| index.trim().parse().ok().zip(of.trim().parse().ok()));
        let (index, of) =
            numbers.ok_or_else(|| Error::argument(format!("{text:?} is not a shard: write K/M, such as 1/4")))?;
        Shard::new(index, of)
    }
}
