//! Counts a tile: the splits with one set of even columns, and any of some even rows, odd rows and odd columns.
//!
//! The light queens on the even columns stand on the even rows. So for one set of even rows, the light colour is
//! counted on all odd rows of the tile together. For the dark colour the two change places.

use super::cells::{Cells, Tallies};
use super::colour::{Colour, Columns, Rows, Scratch};
use super::groups::{Group, sets};
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Set, all};
use crate::runtime::control::{Control, Halt};

/// The most tallies that are kept at once, in vectors. A tile that has more is counted in parts, which share less work.
const MOST_TALLIES: usize = 3 << 19;
/// The most groups of even rows in such a part.
const MOST_DARK_GROUPS: usize = 6;

pub(super) struct Tile<'a> {
    pub(super) colours: &'a [Colour; 2],
    /// The light queens' odd rows, and the dark queens' even rows.
    pub(super) groups: [&'a [Group]; 2],
    pub(super) cells: Cells<'a>,
}

/// One worker's memory.
#[derive(Default)]
pub(super) struct Workspace {
    scratch: Scratch,
    tallies: [Tallies; 2],
    /// The cells to count in 64 bits.
    again: Vec<[Set; 2]>,
}

impl Tile<'_> {
    /// The solutions that the tile stands for.
    pub(super) fn count(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        if self.cells.odd_columns.is_empty() || self.groups.iter().any(|groups| groups.is_empty()) {
            return Ok(0);
        }
        space.again.clear();
        // A tally needs two last rows.
        if self.groups.iter().any(|groups| groups[0].sets[0].count_ones() < 2) {
            let cells = sets(self.groups[0]).flat_map(|light| sets(self.groups[1]).map(move |dark| [light, dark]));
            space.again.extend(cells);
            return self.count_again(space, control);
        }
        Ok(self.tally(space, control)? + self.count_again(space, control)?)
    }

    /// The solutions of the cells whose tallies fit 16 bits. The light tallies are kept, and multiplied by the dark
    /// ones as those come.
    fn tally(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        let Workspace { scratch, tallies: [light, dark], again } = space;
        let (columns, mut total) = ([0, 1].map(|colour| self.columns(colour, Colour::columns)), 0);
        for dark_groups in self.groups[1].chunks(MOST_DARK_GROUPS) {
            let (dark_rows, dark_sets) = (self.colours[1].rows(dark_groups), Vec::from_iter(sets(dark_groups)));
            let fit = MOST_TALLIES / (dark_sets.len() * self.cells.odd_columns.len());
            for light_groups in self.groups[0].chunks(fit.max(1)) {
                self.list(0, (&dark_sets, &self.colours[0].rows(light_groups)), &columns[0], light, scratch, control)?;
                for (light_at, group) in light_groups.iter().enumerate() {
                    self.list(1, (&group.sets, &dark_rows), &columns[1], dark, scratch, control)?;
                    let (light, dark) = (&*light, &*dark);
                    let cells = lanes(dark_groups).enumerate().flat_map(|(nth, (dark_at, dark_lane, dark_set))| {
                        group.sets.iter().enumerate().map(move |(light_lane, &light_set)| {
                            let light = light.get(nth * light_groups.len() + light_at, light_lane);
                            let dark = dark.get(light_lane * dark_groups.len() + dark_at, dark_lane);
                            ([light_set, dark_set], [light, dark])
                        })
                    });
                    total += self.cells.multiply(cells, again);
                }
            }
        }
        Ok(total)
    }

    /// Fills `tallies` with a vector for each of the other colour's sets, and each group of `rows`.
    fn list(
        &self,
        colour: usize,
        (others, rows): (&[Set], &Rows),
        columns: &Columns,
        tallies: &mut Tallies,
        scratch: &mut Scratch,
        control: &Control,
    ) -> Result<(), Halt> {
        tallies.reset(others.len() * rows.groups(), self.cells.odd_columns.len())?;
        others.iter().try_for_each(|&other| {
            control.check()?;
            let first_rows = self.rest(1 - colour, other);
            tallies.extend(rows.groups(), |tally| {
                self.colours[colour].tally((first_rows, rows), columns, tally, scratch, control)
            })
        })
    }

    fn count_again(&self, Workspace { scratch, again, .. }: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        if again.is_empty() {
            return Ok(0);
        }
        let columns = [0, 1].map(|colour| self.columns(colour, Colour::whole_columns));
        let mut count = |colour: usize, rows: [Set; 2]| {
            let rows = [self.rest(1 - colour, rows[1 - colour]), rows[colour]];
            self.colours[colour].count(rows, &columns[colour], scratch, control)
        };
        again.iter().try_fold(0, |total, &rows| {
            let (light, dark) = (count(0, rows)?, count(1, rows)?);
            Ok(total + self.cells.weigh(rows, 0, |at| u128::from(light[at]) * u128::from(dark[at])))
        })
    }

    /// The rows that a colour's queens on the odd columns leave to the other's on the even columns.
    fn rest(&self, colour: usize, rows: Set) -> Set {
        rows ^ all(self.cells.n, [ODD_ROWS, EVEN_ROWS][colour])
    }

    fn even_columns(&self, colour: usize) -> Set {
        self.cells.even_columns ^ [0, all(self.cells.n, EVEN_COLUMNS)][colour]
    }

    fn columns(&self, colour: usize, prepare: impl Fn(&Colour, Set, &[Set]) -> Columns) -> Columns {
        let swapped = [0, all(self.cells.n, ODD_COLUMNS)][colour];
        let odd: Vec<Set> = self.cells.odd_columns.iter().map(|set| set ^ swapped).collect();
        prepare(&self.colours[colour], self.even_columns(colour), &odd)
    }
}

/// Each set, after its group and its lane.
fn lanes(groups: &[Group]) -> impl Iterator<Item = (usize, usize, Set)> {
    let each = groups.iter().enumerate();
    each.flat_map(|(at, group)| group.sets.iter().enumerate().map(move |(lane, &set)| (at, lane, set)))
}
