//! Counts the splits of one unit. They have one set of even columns or its [twin](super::ranks), and every combination
//! of some sets of even rows, odd rows and odd columns. So they form a *tile* of the table of all splits, as in a tiled
//! matrix product.
//!
//! The light queens on the even columns stand on the even rows. For one set of even rows, those queens are therefore
//! listed once, and that list serves all the tile's odd rows. For the dark colour, even and odd rows change places.

use super::capacity::Capacity;
use super::cells::{Cells, Tallies};
use super::colour::{Colour, Columns, Rows, Scratch};
use super::groups::{Group, sets};
use super::orbits::Orbits;
use super::split::{Axis, Dark, EvenColumns, Light, OddColumns, Set, Shade};
use super::units::{ColumnSets, Unit};
use crate::runtime::control::{Control, Halt};

/// The most groups of even rows in one part of a tile.
const MOST_DARK_GROUPS: usize = 6;

pub(super) struct Tile<'a> {
    axis: Axis,
    capacity: Capacity,
    colours: &'a [Colour; 2],
    /// The light queens' odd rows, and the dark queens' even rows.
    groups: [&'a [Group]; 2],
    /// The cells of each twin.
    twins: Vec<Cells<'a>>,
    /// The columns on which the light queens are counted: those of the first twin, and the mirror images of the
    /// second's.
    light_columns: ColumnSets,
}

/// One worker's memory.
#[derive(Default)]
pub(super) struct Workspace {
    scratch: Scratch,
    tallies: [Tallies; 2],
    /// For each twin, the cells to count in 64 bits.
    again: [Vec<[Set; 2]>; 2],
}

impl<'a> Tile<'a> {
    pub(super) fn new(capacity: Capacity, colours: &'a [Colour; 2], orbits: &'a Orbits, unit: &'a Unit) -> Self {
        let axis = orbits.axis;
        let groups = unit.groups.each_ref().map(Vec::as_slice);
        let mut light_columns = ColumnSets { even: unit.columns[0].even, odd: Vec::new() };
        let mut places = vec![None; usize::from(axis.all(OddColumns)) + 1];
        let mut twins = Vec::new();
        for columns in unit.twins(axis) {
            let even = columns.even;
            let place_of = |set: Set| {
                let set = unit.counted_as(axis, even, set);
                *places[usize::from(set)].get_or_insert_with(|| {
                    light_columns.odd.push(set);
                    (light_columns.odd.len() - 1) as u16
                })
            };
            twins.push(Cells::new(orbits, groups, columns, place_of));
        }
        Tile { axis, capacity, colours, groups, twins, light_columns }
    }

    /// The solutions of the tile's splits, times their weights.
    pub(super) fn count(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        if self.twins.is_empty() || self.groups.iter().any(|groups| groups.is_empty()) {
            return Ok(0);
        }
        space.again.iter_mut().for_each(Vec::clear);
        let mut total = 0;
        // The fast way counts two last rows, so it needs at least two.
        if self.groups.iter().any(|groups| groups[0].sets[0].count_ones() < 2) {
            let cells =
                || sets(self.groups[Light]).flat_map(|light| sets(self.groups[Dark]).map(move |dark| [light, dark]));
            space.again.iter_mut().for_each(|again| again.extend(cells()));
        } else {
            total += self.tally(space, control)?;
        }
        for (cells, again) in self.twins.iter().zip(&space.again).filter(|(_, again)| !again.is_empty()) {
            total += self.count_again(cells, again, &mut space.scratch, control)?;
        }
        Ok(total)
    }

    /// The solutions of the cells whose tallies fit 16 bits. The light tallies are kept, and multiplied by the dark
    /// ones as those come.
    fn tally(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        let Workspace { scratch, tallies: [light, dark], again } = space;
        let light_columns = self.columns(Light, &self.light_columns, Colour::columns);
        let dark_columns: Vec<Columns> =
            self.twins.iter().map(|cells| self.columns(Dark, &cells.columns, Colour::columns)).collect();
        let mut total = 0;
        for dark_groups in self.groups[Dark].chunks(MOST_DARK_GROUPS) {
            let dark_rows = self.colours[Dark].rows(dark_groups);
            let dark_sets = Vec::from_iter(sets(dark_groups));
            let fit = self.capacity.tallies / (dark_sets.len() * light_columns.wanted);
            for light_groups in self.groups[Light].chunks(fit.max(1)) {
                let light_rows = self.colours[Light].rows(light_groups);
                self.list(Light, (&dark_sets, &light_rows), &light_columns, light, scratch, control)?;
                for ((twin, columns), again) in self.twins.iter().zip(&dark_columns).zip(again.iter_mut()) {
                    for (light_at, group) in light_groups.iter().enumerate() {
                        self.list(Dark, (&group.sets, &dark_rows), columns, dark, scratch, control)?;
                        let (light, dark) = (&*light, &*dark);
                        let cells = lanes(dark_groups).enumerate().flat_map(|(nth, (dark_at, dark_lane, dark_set))| {
                            group.sets.iter().enumerate().map(move |(light_lane, &light_set)| {
                                let light = light.get(nth * light_groups.len() + light_at, light_lane);
                                let dark = dark.get(light_lane * dark_groups.len() + dark_at, dark_lane);
                                ([light_set, dark_set], [light, dark])
                            })
                        });
                        total += twin.multiply(cells, self.capacity.suspect_tally, again);
                    }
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
        tallies.reset(others.len() * rows.groups.len(), columns.wanted)?;
        others.iter().try_for_each(|&other| {
            control.check()?;
            let first_rows = self.rest(shade.other(), other);
            tallies.extend(rows.groups.len(), |tally| {
                self.colours[shade].tally(first_rows, rows, columns, tally, scratch, control)
            })
        })
    }

    /// The solutions of these cells of one twin, counted in 64 bits.
    fn count_again(
        &self,
        twin: &Cells<'_>,
        cells: &[[Set; 2]],
        scratch: &mut Scratch,
        control: &Control,
    ) -> Result<u128, Halt> {
        let columns = Shade::BOTH.map(|shade| self.columns(shade, &twin.columns, Colour::whole_columns));
        let mut count = |shade: Shade, rows: [Set; 2]| {
            let first_rows = self.rest(shade.other(), rows[shade.other()]);
            self.colours[shade].count(first_rows, rows[shade], &columns[shade], scratch, control)
        };
        cells.iter().try_fold(0, |total, &rows| {
            let (light, dark) = (count(Light, rows)?, count(Dark, rows)?);
            Ok(total + twin.weigh(rows, 0, |at| u128::from(light[at]) * u128::from(dark[at])))
        })
    }

    /// The rows that a colour's queens on the odd columns leave to the other's on the even columns.
    fn rest(&self, shade: Shade, rows: Set) -> Set {
        rows ^ self.axis.all(shade.rows_on_odd_columns())
    }

    /// A colour's columns, if the light queens take these.
    fn columns(&self, shade: Shade, light: &ColumnSets, prepare: impl Fn(&Colour, Set, &[Set]) -> Columns) -> Columns {
        let even = shade.share(light.even, self.axis.all(EvenColumns));
        let odd: Vec<Set> = light.odd.iter().map(|&set| shade.share(set, self.axis.all(OddColumns))).collect();
        prepare(&self.colours[shade], even, &odd)
    }
}

/// For each set: the number of its group, its lane, and the set itself.
fn lanes(groups: &[Group]) -> impl Iterator<Item = (usize, usize, Set)> {
    let each = groups.iter().enumerate();
    each.flat_map(|(at, group)| group.sets.iter().enumerate().map(move |(lane, &set)| (at, lane, set)))
}
