//! Counts the splits of one unit. They have the same even columns, and every combination of some sets of even rows, odd
//! rows and odd columns. So they form a *tile* of the table of all splits, as in a tiled matrix product.
//!
//! The light queens on the even columns stand on the even rows. For one set of even rows, those queens are therefore
//! listed once, and that list serves all the tile's odd rows. For the dark colour, even and odd rows change places.

use super::cells::{Cells, Tallies};
use super::colour::{Colour, Columns, Rows, Scratch};
use super::groups::{Group, sets};
use super::split::{Dark, EvenColumns, Light, OddColumns, Set, Shade, all};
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
    /// The solutions of the tile's splits, times their weights.
    pub(super) fn count(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        if self.cells.odd_columns.is_empty() || self.groups.iter().any(|groups| groups.is_empty()) {
            return Ok(0);
        }
        space.again.clear();
        // The fast way counts two last rows, so it needs at least two.
        if self.groups.iter().any(|groups| groups[0].sets[0].count_ones() < 2) {
            let cells =
                sets(self.groups[Light]).flat_map(|light| sets(self.groups[Dark]).map(move |dark| [light, dark]));
            space.again.extend(cells);
            return self.count_again(space, control);
        }
        Ok(self.tally(space, control)? + self.count_again(space, control)?)
    }

    /// The solutions of the cells whose tallies fit 16 bits. The light tallies are kept, and multiplied by the dark
    /// ones as those come.
    fn tally(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        let Workspace { scratch, tallies: [light, dark], again } = space;
        let columns = Shade::BOTH.map(|shade| self.columns(shade, Colour::columns));
        let mut total = 0;
        for dark_groups in self.groups[Dark].chunks(MOST_DARK_GROUPS) {
            let dark_rows = self.colours[Dark].rows(dark_groups);
            let dark_sets = Vec::from_iter(sets(dark_groups));
            let fit = MOST_TALLIES / (dark_sets.len() * self.cells.odd_columns.len());
            for light_groups in self.groups[Light].chunks(fit.max(1)) {
                let light_rows = self.colours[Light].rows(light_groups);
                self.list(Light, (&dark_sets, &light_rows), &columns[Light], light, scratch, control)?;
                for (light_at, group) in light_groups.iter().enumerate() {
                    self.list(Dark, (&group.sets, &dark_rows), &columns[Dark], dark, scratch, control)?;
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
        shade: Shade,
        (others, rows): (&[Set], &Rows),
        columns: &Columns,
        tallies: &mut Tallies,
        scratch: &mut Scratch,
        control: &Control,
    ) -> Result<(), Halt> {
        tallies.reset(others.len() * rows.groups(), self.cells.odd_columns.len())?;
        others.iter().try_for_each(|&other| {
            control.check()?;
            let first_rows = self.rest(shade.other(), other);
            tallies.extend(rows.groups(), |tally| {
                self.colours[shade].tally(first_rows, rows, columns, tally, scratch, control)
            })
        })
    }

    fn count_again(&self, Workspace { scratch, again, .. }: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        if again.is_empty() {
            return Ok(0);
        }
        let columns = Shade::BOTH.map(|shade| self.columns(shade, Colour::whole_columns));
        let mut count = |shade: Shade, rows: [Set; 2]| {
            let first_rows = self.rest(shade.other(), rows[shade.other()]);
            self.colours[shade].count(first_rows, rows[shade], &columns[shade], scratch, control)
        };
        again.iter().try_fold(0, |total, &rows| {
            let (light, dark) = (count(Light, rows)?, count(Dark, rows)?);
            Ok(total + self.cells.weigh(rows, 0, |at| u128::from(light[at]) * u128::from(dark[at])))
        })
    }

    /// The rows that a colour's queens on the odd columns leave to the other's on the even columns.
    fn rest(&self, shade: Shade, rows: Set) -> Set {
        rows ^ all(self.cells.n, shade.rows_on_odd_columns())
    }

    fn columns(&self, shade: Shade, prepare: impl Fn(&Colour, Set, &[Set]) -> Columns) -> Columns {
        let Cells { n, even_columns, odd_columns, .. } = &self.cells;
        let even = shade.share(*even_columns, all(*n, EvenColumns));
        let odd: Vec<Set> = odd_columns.iter().map(|&set| shade.share(set, all(*n, OddColumns))).collect();
        prepare(&self.colours[shade], even, &odd)
    }
}

/// For each set: the number of its group, its lane, and the set itself.
fn lanes(groups: &[Group]) -> impl Iterator<Item = (usize, usize, Set)> {
    let each = groups.iter().enumerate();
    each.flat_map(|(at, group)| group.sets.iter().enumerate().map(move |(lane, &set)| (at, lane, set)))
}
