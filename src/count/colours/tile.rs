//! Counts a tile: the splits with one set of even columns, and any of some even rows, odd rows and odd columns.
//!
//! The light queens on the even columns stand on the even rows. So for one set of even rows, the light colour is
//! counted on all odd rows of the tile together. For the dark colour the two change places. The light tallies are kept,
//! and multiplied by the dark ones as those come.
//!
//! A tally has 16 bits, and stops at its largest value. A cell, which is the splits that differ only in their odd
//! columns, is counted again in 64 bits if one of its tallies got there.

use super::colour::{Colour, Columns, Scratch};
use super::groups::{Group, LANES};
use super::orbits::Orbits;
use super::split::{EVEN_COLUMNS, EVEN_ROWS, ODD_COLUMNS, ODD_ROWS, Set, all};
use crate::control::{Control, Halt};
use crate::memory::grow;
use crate::simd::Lanes;

/// The most tallies that are kept at once, in vectors. A tile that has more is counted in parts, which share less work.
pub(super) const MOST_TALLIES: usize = 3 << 19;
/// The most groups of even rows in such a part.
const MOST_DARK_GROUPS: usize = 6;
/// Sets of odd columns that are multiplied together, so that the tallies of two groups stay in the first-level cache.
const STRIPE: usize = 24;

pub(super) struct Tile<'a> {
    pub(super) n: u32,
    pub(super) colours: &'a [Colour; 2],
    pub(super) orbits: &'a Orbits,
    pub(super) even_columns: Set,
    /// The light queens' odd rows, and the dark queens' even rows.
    pub(super) groups: [&'a [Group]; 2],
    /// The light queens' odd columns. Those that tie with the even columns come last.
    pub(super) odd_columns: &'a [Set],
    pub(super) untied: usize,
    /// The tally from which a cell is counted again. Only tests lower it.
    pub(super) ceiling: u16,
}

/// One worker's memory.
#[derive(Default)]
pub(super) struct Workspace {
    scratch: Scratch,
    tallies: [Vec<Lanes>; 2],
}

/// The tallies of one set of rows on the even columns, against one group, and the largest in each lane.
#[derive(Clone, Copy)]
struct Tally<'a> {
    counts: &'a [Lanes],
    peaks: &'a Lanes,
}

impl Tile<'_> {
    /// The solutions that the tile stands for.
    pub(super) fn count(&self, space: &mut Workspace, control: &Control) -> Result<u128, Halt> {
        if self.odd_columns.is_empty() || self.groups.iter().any(|groups| groups.is_empty()) {
            return Ok(0);
        }
        let (mut total, mut again) = (0, Vec::new());
        if self.groups.iter().any(|groups| groups[0].sets[0].count_ones() < 2) {
            again.extend(sets(self.groups[0]).flat_map(|light| sets(self.groups[1]).map(move |dark| [light, dark])));
        } else {
            let columns = self.columns(Colour::columns);
            for dark in self.groups[1].chunks(MOST_DARK_GROUPS) {
                let fit = MOST_TALLIES / (sets(dark).count() * self.odd_columns.len());
                for light in self.groups[0].chunks(fit.max(1)) {
                    total += self.part([light, dark], &columns, &mut again, space, control)?;
                }
            }
        }
        if !again.is_empty() {
            let [light_columns, dark_columns] = self.columns(Colour::whole_columns);
            for rows @ [light, dark] in again {
                let [even_rows, odd_rows] = [dark ^ all(self.n, EVEN_ROWS), light ^ all(self.n, ODD_ROWS)];
                let light = self.colours[0].count([even_rows, light], &light_columns, &mut space.scratch, control)?;
                let dark = self.colours[1].count([odd_rows, dark], &dark_columns, &mut space.scratch, control)?;
                total += self.weigh(rows, 0, |at| u128::from(light[at]) * u128::from(dark[at]));
            }
        }
        Ok(total)
    }

    fn columns(&self, prepare: impl Fn(&Colour, Set, &[Set]) -> Columns) -> [Columns; 2] {
        let dark: Vec<Set> = self.odd_columns.iter().map(|set| set ^ all(self.n, ODD_COLUMNS)).collect();
        [
            prepare(&self.colours[0], self.even_columns, self.odd_columns),
            prepare(&self.colours[1], self.even_columns ^ all(self.n, EVEN_COLUMNS), &dark),
        ]
    }

    /// The solutions of the cells of these groups, but for those that it leaves in `again`.
    fn part(
        &self,
        groups: [&[Group]; 2],
        columns: &[Columns; 2],
        again: &mut Vec<[Set; 2]>,
        Workspace { scratch, tallies: [light, dark] }: &mut Workspace,
        control: &Control,
    ) -> Result<u128, Halt> {
        let (rows, wanted) = ([0, 1].map(|colour| self.colours[colour].rows(groups[colour])), self.odd_columns.len());
        // Fills `tallies` for the rows that the other colour's `others` leave, and returns their peaks.
        let mut fill = |colour: usize, others: &[Group], tallies: &mut Vec<Lanes>| -> Result<Vec<Lanes>, Halt> {
            let (len, mut peaks) = (groups[colour].len() * wanted, Vec::new());
            grow(tallies, sets(others).count() * len)?;
            for (other, tally) in sets(others).zip(tallies.chunks_exact_mut(len)) {
                let first_rows = other ^ all(self.n, [EVEN_ROWS, ODD_ROWS][colour]);
                self.colours[colour].tally((first_rows, &rows[colour]), &columns[colour], tally, scratch, control)?;
                peaks.extend(tally.chunks_exact(wanted).map(peaks_of));
                control.check()?;
            }
            Ok(peaks)
        };
        let (light_peaks, mut total) = (fill(0, groups[1], light)?, 0);
        for (light_at, light_group) in groups[0].iter().enumerate() {
            let dark_peaks = fill(1, std::slice::from_ref(light_group), dark)?;
            let mut light_tallies = against(light, &light_peaks, light_at, groups[0].len(), wanted);
            for (dark_at, dark_group) in groups[1].iter().enumerate() {
                let light: Vec<Tally<'_>> = light_tallies.by_ref().take(dark_group.sets.len()).collect();
                let dark: Vec<Tally<'_>> = against(dark, &dark_peaks, dark_at, groups[1].len(), wanted).collect();
                total += self.multiply([light_group, dark_group], [&light, &dark], again);
            }
        }
        Ok(total)
    }

    /// The solutions of the cells of two groups. Each colour has a tally for each set of the other's group.
    fn multiply(&self, groups: [&Group; 2], [light, dark]: [&[Tally<'_>]; 2], again: &mut Vec<[Set; 2]>) -> u128 {
        // Under 2^14 products of two tallies cannot overflow these.
        let mut sums = [[0u64; LANES]; LANES];
        for stripe in (0..self.untied).step_by(STRIPE).map(|start| start..self.untied.min(start + STRIPE)) {
            for (dark_lane, (light, sums)) in light.iter().zip(&mut sums).enumerate() {
                for (light_lane, (dark, sum)) in dark.iter().zip(sums).enumerate() {
                    let both = light.counts[stripe.clone()].iter().zip(&dark.counts[stripe.clone()]);
                    *sum += both.map(|(a, b)| u64::from(a.0[light_lane]) * u64::from(b.0[dark_lane])).sum::<u64>();
                }
            }
        }
        let mut total = 0;
        for (dark_lane, (light, &dark_set)) in light.iter().zip(&groups[1].sets).enumerate() {
            for (light_lane, (dark, &light_set)) in dark.iter().zip(&groups[0].sets).enumerate() {
                let rows = [light_set, dark_set];
                let product =
                    |at: usize| u128::from(light.counts[at].0[light_lane]) * u128::from(dark.counts[at].0[dark_lane]);
                let ties = |kind: usize, set: Set| self.orbits.ties(self.even_columns, kind, set);
                if light.peaks.0[light_lane].max(dark.peaks.0[dark_lane]) >= self.ceiling {
                    again.push(rows);
                } else if ties(ODD_ROWS, light_set) || ties(EVEN_ROWS, dark_set ^ all(self.n, EVEN_ROWS)) {
                    total += self.weigh(rows, 0, product);
                } else {
                    total += self.weight(rows, 0) * u128::from(sums[dark_lane][light_lane]);
                    total += self.weigh(rows, self.untied, product);
                }
            }
        }
        total
    }

    /// The solutions of a cell's splits, from its set of odd columns number `first` on.
    fn weigh(&self, rows: [Set; 2], first: usize, product: impl Fn(usize) -> u128) -> u128 {
        let products = (first..self.odd_columns.len()).map(|at| (at, product(at)));
        products.filter(|&(_, product)| product > 0).map(|(at, product)| product * self.weight(rows, at)).sum()
    }

    fn weight(&self, [light, dark]: [Set; 2], at: usize) -> u128 {
        self.orbits.weight([self.even_columns, dark ^ all(self.n, EVEN_ROWS), self.odd_columns[at], light]).into()
    }
}

fn sets(groups: &[Group]) -> impl Iterator<Item = Set> {
    groups.iter().flat_map(|group| &group.sets).copied()
}

fn peaks_of(tally: &[Lanes]) -> Lanes {
    tally.iter().fold(Lanes::default(), |peaks, counts| Lanes(std::array::from_fn(|at| peaks.0[at].max(counts.0[at]))))
}

/// Of the tallies against each of `groups` in turn, those against number `group`.
fn against<'a>(
    tallies: &'a [Lanes],
    peaks: &'a [Lanes],
    group: usize,
    groups: usize,
    wanted: usize,
) -> impl Iterator<Item = Tally<'a>> {
    tallies.chunks_exact(wanted).zip(peaks).skip(group).step_by(groups).map(|(counts, peaks)| Tally { counts, peaks })
}
