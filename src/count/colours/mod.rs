//! Counting by joining the light squares with the dark squares.
//!
//! A light and a dark square never share a diagonal, so their queens meet only through rows and columns. Once a split
//! says which rows and columns the light queens take, the colours are independent, and the split has the product of
//! their counts. Other methods pay for that product, and this one for the sum.
//!
//! ```text
//!       0 1 2 3 4
//!   0   L . . . .      light queens (L) on rows 0, 2, 3 ...
//! ```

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
use crate::control::{Control, Halt};
use crate::simd::Backend;

use colour::Colour;
use split::ODD_COLUMNS;
use tile::{Tile, Workspace};
use units::{Unit, Units};

pub(super) struct Colours {
    n: u32,
    colours: [Colour; 2],
    units: Units,
    ceiling: u16,
}

impl Colours {
    pub(super) fn new(board: &Board, backend: Backend) -> Self {
        let colours = Colour::both(&board.open_rows(), backend);
        Colours { n: board.n(), colours, units: Units::new(board), ceiling: u16::MAX }
    }

    fn count(&self, unit: Unit, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        let Unit { even_columns, groups, mut odd_columns } = unit;
        let ties = |set: &u16| self.units.orbits.ties(even_columns, ODD_COLUMNS, *set);
        odd_columns.sort_by_key(ties);
        let tile = Tile {
            n: self.n,
            colours: &self.colours,
            orbits: &self.units.orbits,
            even_columns,
            groups: [&groups[0], &groups[1]],
            untied: odd_columns.partition_point(|set| !ties(set)),
            odd_columns: &odd_columns,
            ceiling: self.ceiling,
        };
        tile.count(space, control)
    }
}

impl Engine for Colours {
    fn units(&self) -> u64 {
        self.units.len.max(1)
    }

    fn batch(&self) -> u64 {
        1
    }

    fn bytes(&self, threads: usize) -> u64 {
        threads as u64 * (8 << 20)
    }

    fn counter(&self, _: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut space = Workspace::default();
        Ok(Box::new(move |number, control| {
            let total = self.units.unit(number).map_or(Ok(0), |unit| self.count(unit, &mut space, control))?;
            Ok(Sums { total, ..Sums::default() })
        }))
    }
}
