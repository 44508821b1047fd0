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
//! | [`orbits`], [`ranks`] | Of the splits that the board's symmetries map to each other, pick the one to count. |
//! | [`bound`] | Rules out splits that cannot have a solution. |
//! | [`units`], [`groups`] | Cut the splits into units, so that those of a unit share most of their work. |
//! | [`tile`] | Counts one unit: it has each colour counted, and [`cells`] multiplies the two. |
//! | [`colour`] | Counts one colour, row by row, for many sets of columns at once. |
//! | [`word`], [`lists`] | A placement as one word, and lists of such words. |
//! | [`tree`], [`columns`] | Plan in which order the rows fill up, and which list leads to which. |
//! | [`endings`], [`last_rows`] | Count the last two queens of a colour, for sixteen sets of rows at once. |
//! | [`capacity`] | The limits that bound the memory. |
//! | [`gpu`] | Counts the same units on a GPU. |

mod bound;
mod capacity;
mod cells;
mod colour;
mod columns;
mod endings;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
pub(crate) mod gpu;
mod groups;
mod last_rows;
mod lists;
mod orbits;
mod ranks;
mod split;
#[cfg(test)]
mod tests;
mod tile;
mod tree;
mod units;
mod word;

use super::engine::{Engine, Sums, UnitCounter};
use crate::board::Board;
use crate::runtime::control::{Control, Halt};
use crate::simd::Backend;

use capacity::Capacity;
use colour::Colour;
use tile::{Tile, Workspace};
pub(crate) use units::Version;
use units::{Numbering, Unit};

pub(crate) struct Colours {
    colours: [Colour; 2],
    units: Numbering,
    capacity: Capacity,
}

impl Colours {
    pub(crate) fn new(board: &Board, version: Version, backend: Backend) -> Self {
        Self::with(board, Numbering::new(board, version), Capacity::DEFAULT, backend)
    }

    fn with(board: &Board, units: Numbering, capacity: Capacity, backend: Backend) -> Self {
        Colours { colours: Colour::both(units.axis(), &board.open_rows(), capacity.piece, backend), units, capacity }
    }

    fn count(&self, unit: &Unit, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        Tile::new(self.capacity, &self.colours, &self.units.orbits, unit).count(space, control)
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
        let n = self.units.axis().n;
        let in_pieces = (24 * u64::from(n.max(21) - 19)).min(200) << 20;
        threads as u64 * (32u64 << n.max(16)).min(in_pieces)
    }

    fn counter(&self, _: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut space = Workspace::default();
        Ok(Box::new(move |number, control| {
            let total = self.units.unit(number).map_or(Ok(0), |unit| self.count(&unit, &mut space, control))?;
            Ok(Sums { total, ..Sums::default() })
        }))
    }
}
