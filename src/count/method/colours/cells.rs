//! Multiplies the counts of the two colours, and adds up the products.
//!
//! A *cell* is the splits of a unit that differ only in their odd columns. A *tally* is the number of one colour's
//! placements in a split, held in 16 bits with saturating addition. If a tally has its top bit set, it may have
//! overflowed, so its cell is set aside to be counted again in 64 bits.

use super::groups::{Group, sets};
use super::orbits::Orbits;
use super::split::{Dark, EvenRows, Light, OddColumns, OddRows, Set};
use super::units::ColumnSets;
use crate::error::Result;
use crate::runtime::control::Halt;
use crate::runtime::memory::grow;
use crate::simd::Lanes;

/// How many sets of odd columns are multiplied in one pass, so that their tallies stay in the first-level cache.
const STRIPE: usize = 24;

/// One colour's tallies in a cell. There is a vector for each set of odd columns, and they are in one lane of these.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    counts: &'a [Lanes],
    lane: u8,
    /// The OR of them all.
    bits: u16,
}

/// The tallies of many cells. For each group of up to 16 cells, there is a vector for each set of odd columns.
#[derive(Default)]
pub(super) struct Tallies {
    counts: Vec<Lanes>,
    /// For each group, the OR of its vectors.
    bits: Vec<Lanes>,
    /// The number of sets of odd columns.
    wanted: usize,
}

impl Tallies {
    /// Starts over, with room for this many vectors.
    pub(super) fn reset(&mut self, vectors: usize, wanted: usize) -> Result<()> {
        self.bits.clear();
        self.wanted = wanted;
        grow(&mut self.counts, vectors * wanted)
    }

    /// Has `fill` write this many more vectors.
    pub(super) fn extend(
        &mut self,
        vectors: usize,
        fill: impl FnOnce(&mut [Lanes]) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let counts = &mut self.counts[self.bits.len() * self.wanted..][..vectors * self.wanted];
        fill(counts)?;
        let either = |bits: Lanes, counts: &Lanes| Lanes(std::array::from_fn(|at| bits.0[at] | counts.0[at]));
        self.bits.extend(counts.chunks_exact(self.wanted).map(|counts| counts.iter().fold(Lanes::default(), either)));
        Ok(())
    }

    pub(super) fn get(&self, vector: usize, lane: usize) -> Tally<'_> {
        let counts = &self.counts[vector * self.wanted..][..self.wanted];
        Tally { counts, lane: lane as u8, bits: self.bits[vector].0[lane] }
    }
}

/// The light queens' odd rows and the dark queens' even rows, and the light and the dark tallies.
pub(super) type Cell<'a> = ([Set; 2], [Tally<'a>; 2]);

/// What those cells of a tile share that have one set of even columns.
pub(super) struct Cells<'a> {
    orbits: &'a Orbits,
    /// The light queens' columns. The odd ones that [tie](Orbits::ties) with the even ones come last.
    pub(super) columns: ColumnSets,
    /// For each set of odd columns, its place among the light tallies, which twins share.
    places: Vec<u16>,
    /// How many of the sets do not tie.
    untied: usize,
    /// A factor for each colour and set of rows. The product of a cell's two is the weight of its splits without a tie,
    /// or 0 if its rows tie.
    factors: [Vec<u8>; 2],
}

impl<'a> Cells<'a> {
    /// `place_of` gives a set of odd columns its place among the light tallies.
    pub(super) fn new(
        orbits: &'a Orbits,
        groups: [&[Group]; 2],
        mut columns: ColumnSets,
        place_of: impl FnMut(Set) -> u16,
    ) -> Self {
        let axis = orbits.axis;
        let even_columns = columns.even;
        let ties = |set: &Set| orbits.ties(even_columns, OddColumns, *set);
        columns.odd.sort_by_key(ties);
        let untied = columns.odd.partition_point(|set| !ties(set));
        let mut factors = [OddRows, EvenRows].map(|rows| vec![0; usize::from(axis.all(rows)) + 1]);
        let [light, dark] = &mut factors;
        for set in sets(groups[Light]).filter(|&set| !orbits.ties(even_columns, OddRows, set)) {
            light[usize::from(set)] = 1;
        }
        for (set, rest) in sets(groups[Dark]).map(|set| (set, set ^ axis.all(EvenRows))) {
            let is_untied = !orbits.ties(even_columns, EvenRows, rest);
            dark[usize::from(set)] = u8::from(is_untied) * orbits.untied_weight(even_columns, rest) as u8;
        }
        let places = columns.odd.iter().copied().map(place_of).collect();
        Cells { orbits, columns, places, untied, factors }
    }

    /// The solutions of `cells`, times their weights. A cell with a tally from `suspect` on goes to `again` instead.
    pub(super) fn multiply<'t>(
        &self,
        cells: impl Iterator<Item = Cell<'t>>,
        suspect: u16,
        again: &mut Vec<[Set; 2]>,
    ) -> u128 {
        let mut total = 0;
        let mut untied = Vec::with_capacity(256);
        for (rows @ [light, dark], [a, b]) in cells.filter(|(_, [a, b])| a.bits > 0 && b.bits > 0) {
            let product = |at: usize| u128::from(a.of(&a.counts[usize::from(self.places[at])]) * b.of(&b.counts[at]));
            let weight = self.factors[Light][usize::from(light)] * self.factors[Dark][usize::from(dark)];
            if a.bits | b.bits >= suspect {
                again.push(rows);
            } else if weight == 0 {
                total += self.weigh(rows, 0, product);
            } else {
                total += self.weigh(rows, self.untied, product);
                untied.push((a, b, u64::from(weight)));
            }
        }
        for stripe in (0..self.untied).step_by(STRIPE).map(|start| start..self.untied.min(start + STRIPE)) {
            for (a, b, weight) in &untied {
                let light = self.places[stripe.clone()].iter().map(|&place| &a.counts[usize::from(place)]);
                let both = light.zip(&b.counts[stripe.clone()]);
                // A product has at most 32 bits, and a weight 4.
                total += u128::from(weight * both.map(|(x, y)| a.of(x) * b.of(y)).sum::<u64>());
            }
        }
        total
    }

    /// The solutions of a cell's splits, each times its own weight. It skips the first `first` sets of odd columns.
    pub(super) fn weigh(&self, rows: [Set; 2], first: usize, product: impl Fn(usize) -> u128) -> u128 {
        let products = (first..self.columns.odd.len()).map(|at| (at, product(at)));
        products.filter(|&(_, product)| product > 0).map(|(at, product)| product * self.weight(rows, at)).sum()
    }

    fn weight(&self, [light, dark]: [Set; 2], at: usize) -> u128 {
        let even_rows = dark ^ self.orbits.axis.all(EvenRows);
        self.orbits.weight([self.columns.even, even_rows, self.columns.odd[at], light]).into()
    }
}

impl Tally<'_> {
    fn of(&self, counts: &Lanes) -> u64 {
        counts.0[usize::from(self.lane % 16)].into()
    }
}
