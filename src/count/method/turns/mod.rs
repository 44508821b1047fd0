//! Counts the solutions that a half turn of the board leaves unchanged, and those that a quarter turn does. With these,
//! Burnside's lemma gives the number of classes under symmetry.
//!
//! The top half of such a solution decides the rest, so this search is small beside the count itself. It is spread over
//! the count's units: each of the lowest-numbered units also takes one way to fill the first few rows. There are two
//! searches that share no code, so that a double check can use the second. They give each unit the same sums.

mod masks;
mod orbits;

use super::engine::Sums;
use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::runtime::control::{Control, Stop};

use masks::ByMasks;
use orbits::ByOrbits;

/// Which search to use: the first for a count, and the second for its double check.
#[derive(Debug, Clone, Copy)]
pub(crate) enum TurnSearch {
    First,
    Second,
}

enum Search {
    Masks(ByMasks),
    Orbits(ByOrbits),
}

pub(crate) struct Turns {
    n: u64,
    /// How many rows a unit fixes, one for each digit of its number. Frozen: all schemes but `prefix-1` depend on it.
    digits: u32,
    search: Search,
}

impl Turns {
    /// `None` if a half turn changes the board itself. The given queens do not clash.
    pub(crate) fn new(board: &Board, units: u64, search: TurnSearch) -> Option<Self> {
        let n = board.n();
        let symmetries = board.symmetries();
        let has_quarter_turn = symmetries.contains(&Symmetry::QUARTER_TURN);
        symmetries.contains(&Symmetry::HALF_TURN).then(|| Turns {
            n: n.into(),
            digits: units.checked_ilog(n.into()).unwrap_or(0).min(n / 4),
            search: match search {
                TurnSearch::First => Search::Masks(ByMasks::new(board, has_quarter_turn)),
                TurnSearch::Second => Search::Orbits(ByOrbits::new(board, has_quarter_turn)),
            },
        })
    }

    pub(crate) fn count(&self, unit: u64, control: &Control) -> Result<Sums, Stop> {
        if unit >= self.n.pow(self.digits) {
            return Ok(Sums::default());
        }
        let first_columns: Vec<u32> = (0..self.digits).map(|row| (unit / self.n.pow(row) % self.n) as u32).collect();
        match &self.search {
            Search::Masks(search) => search.count(&first_columns, control),
            Search::Orbits(search) => search.count(&first_columns, control),
        }
    }
}
