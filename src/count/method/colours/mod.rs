//! Counting by joining the light squares with the dark squares.
//!
//! A light and a dark square never share a diagonal, so their queens meet only through rows and columns. Once a *split*
//! says which rows and columns the light queens take, the dark queens have the others, and the two are independent:
//!
//! ```text
//!      0 1 2 3 4        light queens: rows 0 2 3, columns 0 1 4
//!   0  L . . . .        dark queens:  rows 1 4,   columns 2 3
//!   1  . . D . .
//!   2  . . . . L        solutions = the sum, over all splits, of
//!   3  . L . . .                    (light placements) x (dark placements)
//!   4  . . . D .
//! ```
//!
//! At N = 28 each factor is in the hundreds. Other methods pay for the product, and this one for the sum.
//!
//! A light queen has a row and a column of one parity, so a split is four sets of 16 bits ([`split`]). Of those that
//! the board's symmetries make of each other, one is counted ([`orbits`]). The splits are cut into [`units`], each a
//! [`tile`] whose splits share most of their work: a [`colour`] is listed row by row for many sets of columns at once
//! ([`lists`]), and its [`last_rows`] are counted for sixteen sets of rows at once. [`cells`] multiplies the two.

mod bound;
mod cells;
mod colour;
mod columns;
mod groups;
mod last_rows;
mod lists;
mod orbits;
mod split;
#[cfg(test)]
mod tests;
mod tile;
mod units;
mod word;

use super::engine::{Engine, Sums, UnitCounter};
use crate::board::Board;
use crate::runtime::control::{Control, Halt};
use crate::simd::Backend;

use cells::Cells;
use colour::Colour;
use tile::{Tile, Workspace};
use units::{Numbering, Unit};

pub(crate) struct Colours {
    n: u32,
    colours: [Colour; 2],
    units: Numbering,
}

impl Colours {
    pub(crate) fn new(board: &Board, backend: Backend) -> Self {
        Colours { n: board.n(), colours: Colour::both(&board.open_rows(), backend), units: Numbering::new(board) }
    }

    fn count(&self, mut unit: Unit, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        let groups = [&unit.groups[0][..], &unit.groups[1][..]];
        unit.odd_columns.retain(bound::has_room(self.n, unit.even_columns, groups));
        Tile { colours: &self.colours, groups, cells: Cells::new(self.n, &self.units.orbits, &unit) }
            .count(space, control)
    }
}

impl Engine for Colours {
    fn units(&self) -> u64 {
        self.units.len.max(1)
    }

    fn batch(&self) -> u64 {
        1
    }

    /// A worker's lists and tallies about double with each row, and grow more slowly once they are cut into pieces.
    fn bytes(&self, threads: usize) -> u64 {
        let in_pieces = (24 * u64::from(self.n.max(21) - 19)).min(200) << 20;
        threads as u64 * (32u64 << self.n.max(16)).min(in_pieces)
    }

    fn counter(&self, _: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut space = Workspace::default();
        Ok(Box::new(move |number, control| {
            let total = self.units.unit(number).map_or(Ok(0), |unit| self.count(unit, &mut space, control))?;
            Ok(Sums { total, ..Sums::default() })
        }))
    }
}
