//! Counting by colours: the queens on the light squares and those on the dark squares are counted apart.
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
//! At N = 28 each factor is in the hundreds. A search that visits every solution pays for their product, and this
//! method only for their sum.
//!
//! Two GPU programs set the records with this idea in 2026. Peter Allen Webb's `peterallenwebb/pnqueens` counted N = 28
//! and N = 29, and `SergeyChere/colorsplit-nqueens` counted N = 28. Nobody has counted N = 30.
//!
//! | file | job |
//! | --- | --- |
//! | [`split`] | A split as four sets of up to 16 lines: even columns, even rows, odd columns and odd rows. |
//! | [`orbits`] | Of the splits that the board's symmetries map to each other, picks the one to count. |
//! | [`bound`] | Rules out splits that cannot have a solution. |
//! | [`units`], [`groups`] | Cut the splits into units, so that those of a unit share most of their work. |
//! | [`tile`] | Counts one unit: it has each colour counted, and [`cells`] multiplies the two. |
//! | [`colour`] | Counts one colour, row by row, for many sets of columns at once. |
//! | [`word`], [`lists`], [`columns`] | A placement as one word, lists of such words, and which list leads to which. |
//! | [`last_rows`] | Counts the last two queens of a colour, for sixteen sets of rows at once. |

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
        let groups = unit.groups.each_ref().map(Vec::as_slice);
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
