//! Puts the units of a count in the order of work. A unit's place in that order is its *position*.
//!
//! Units with neighbouring numbers are alike, so the order scatters them, as Fibonacci hashing does. Position `p` is
//! unit `p * step` modulo the number of units, where `step` is about 0.618 of that number. Any range of positions is
//! then a fair sample of the whole count. Shards, progress and estimates all rely on that.

use std::sync::Arc;

use num_integer::gcd;

use crate::count::method::colours::{Colours, Version};
use crate::count::method::engine::{Engine, Sums, UnitCounter};
use crate::count::method::turns::{TurnSearch, Turns};
use crate::count::method::{border::Border, join::Join, prefix::Prefix};
use crate::count::scheme::Scheme;
use crate::runtime::control::{Control, Halt};
use crate::search::puzzle::Puzzle;

/// 0.618..., the inverse of the golden ratio, times 2^64. Frozen: the positions of every scheme depend on it.
const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15;

/// The units of one count, by position.
pub(crate) struct Units {
    engine: Option<Box<dyn Engine>>,
    turns: Option<Turns>,
    pub(crate) len: u64,
    step: u64,
    /// Whether the whole count is quicker than starting a thread.
    pub(crate) is_tiny: bool,
}

impl Units {
    /// If `turns` names a search, the units also count the solutions that a half or a quarter turn leaves unchanged.
    pub(crate) fn new(
        puzzle: &Arc<Puzzle>,
        scheme: Scheme,
        turns: Option<TurnSearch>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let Puzzle { ref board, backend, .. } = **puzzle;
        // Given queens that clash leave one empty unit.
        let engine: Option<Box<dyn Engine>> = match scheme {
            _ if board.clash().is_some() => None,
            Scheme::Join1 => Some(Box::new(Join::new(board, backend))),
            Scheme::Colours1 => Some(Box::new(Colours::new(board, Version::First, backend))),
            Scheme::Colours2 => Some(Box::new(Colours::new(board, Version::Second, backend))),
            Scheme::Border1 => Some(Box::new(Border::new(board, backend))),
            Scheme::Prefix1 => Some(Box::new(Prefix::new(puzzle.clone(), turns.is_some(), control)?)),
        };
        let len = engine.as_ref().map_or(1, |engine| engine.units());
        let turns = turns.filter(|_| engine.is_some() && scheme != Scheme::Prefix1);
        let turns = turns.and_then(|search| Turns::new(board, len, search));
        let golden = ((u128::from(len) * GOLDEN) >> 64) as u64;
        let step = (golden..).find(|&step| gcd(step, len) == 1).unwrap_or(1);
        Ok(Units { engine, turns, len, step, is_tiny: board.n() <= 10 })
    }

    pub(crate) fn batch(&self) -> u64 {
        self.engine.as_ref().map_or(1, |engine| engine.batch())
    }

    pub(crate) fn bytes(&self, threads: usize) -> u64 {
        self.engine.as_ref().map_or(0, |engine| engine.bytes(threads))
    }

    /// A function for one worker, which counts the unit at a position.
    pub(crate) fn counter(&self, control: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut counter = self.engine.as_ref().map(|engine| engine.counter(control)).transpose()?;
        Ok(Box::new(move |position, control| {
            let unit = (u128::from(position) * u128::from(self.step) % u128::from(self.len)) as u64;
            let mut sums = counter.as_mut().map_or(Ok(Sums::default()), |counter| counter(unit, control))?;
            if let Some(turns) = &self.turns {
                sums += turns.count(unit, control)?;
            }
            Ok(sums)
        }))
    }
}
