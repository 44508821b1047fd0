//! Counts the solutions that a half turn of the board leaves unchanged, and those that a quarter turn does.
//!
//! Such a solution is fixed by its top half, so this is a small search beside the count itself. It rides on the count's
//! units: the first of them each also take one way to fill the first few rows. A double check has a search of its own,
//! which gives each unit the same sums.

mod masks;
mod orbits;

use super::engine::Sums;
use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::runtime::control::{Control, Stop};

use masks::ByMasks;
use orbits::ByOrbits;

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
    /// How many rows a unit's number fills. Frozen: every scheme but `prefix-1` rests on it.
    digits: u32,
    search: Search,
}

impl Turns {
    /// `None` if a half turn changes the board itself. The given queens do not clash.
    pub(crate) fn new(board: &Board, units: u64, search: TurnSearch) -> Option<Self> {
        let (n, symmetries) = (board.n(), board.symmetries());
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
