//! The last two queens of a colour, counted for sixteen pairs of rows at once and never listed.
//!
//! Sixteen words are transposed, so that a square has a bit for each word that leaves it free. Two queens then fit as
//! many words as their squares share bits. Each lane is one pair of rows, and so one set of a [`Group`]:
//!
//! ```text
//!               column a   column b
//!   first row     1011       0110       the words in which each square is free
//!   second row    0011       1110       (1011 & 1110) and (0110 & 0011): 2 + 1 placements on columns a and b
//! ```

use super::columns::Ending;
use super::groups::Group;
use super::lists::Level;
use super::split::members;
use super::word::Slices;
use crate::simd::{Lanes, Sixteen};

/// The pairs of rows of one group.
pub(super) struct LastRows {
    rows: [Lanes; 2],
    /// For each gap between two columns, 1 in both bytes of the lanes whose rows do not put the queens on one diagonal.
    allowed: [Lanes; 16],
}

impl LastRows {
    pub(super) fn new(group: &Group) -> Self {
        let mut last = LastRows { rows: Default::default(), allowed: Default::default() };
        for (lane, set) in group.sets.iter().enumerate() {
            last.rows.iter_mut().zip(members(set ^ group.stem)).for_each(|(rows, row)| rows.0[lane] = row as u16);
            let gap = last.rows[1].0[lane] - last.rows[0].0[lane];
            (0..)
                .zip(&mut last.allowed)
                .for_each(|(other, allowed)| allowed.0[lane] = 0x0101 * u16::from(other != gap));
        }
        last
    }

    /// Adds to `tally`, for each wanted set of columns, the ways to finish the words of `level`. A count that does not
    /// fit its lane stays at the largest that does.
    #[inline(always)]
    pub(super) fn count<S: Sixteen>(
        &self,
        simd: S,
        (level, slices): (&Level, &[Slices]),
        endings: &[Ending],
        open: &[Lanes; 16],
        tally: &mut [Lanes],
    ) {
        let orders = [simd.order16(&self.rows[0]), simd.order16(&self.rows[1])];
        let mut pass = Pass { simd, orders, open, allowed: &self.allowed, free: [[[simd.splat16(0); 2]; 4]; 16] };
        for (list, span) in level.lists() {
            let (ending, mut slices) = (&endings[list], &slices[span.blocks()]);
            let mut parts = span.words.div_ceil(2 * S::COUNTED_BITS);
            while parts > 4 {
                pass.run::<4>(slices, ending, tally);
                (parts, slices) = (parts - 4, &slices[S::COUNTED_BITS as usize / 2..]);
            }
            match parts {
                0 => {}
                1 => pass.run::<1>(slices, ending, tally),
                2 => pass.run::<2>(slices, ending, tally),
                3 => pass.run::<3>(slices, ending, tally),
                _ => pass.run::<4>(slices, ending, tally),
            }
        }
    }
}

/// A pass over up to four parts of a list. A part is as many words as a lane can count at once: a block, or half of one.
struct Pass<'a, S: Sixteen> {
    simd: S,
    orders: [S::Order; 2],
    open: &'a [Lanes; 16],
    allowed: &'a [Lanes; 16],
    /// By column, part and row of the pair: the words that leave the square free.
    free: [[[S::Lanes; 2]; 4]; 16],
}

impl<S: Sixteen> Pass<'_, S> {
    #[inline(always)]
    fn run<const PARTS: usize>(&mut self, slices: &[Slices], ending: &Ending, tally: &mut [Lanes]) {
        let (simd, parts_in_block) = (self.simd, 8 / S::COUNTED_BITS as usize);
        let slices = &slices[..PARTS.div_ceil(parts_in_block)];
        for column in members(ending.columns).map(|column| column as usize % 16) {
            for (slices, parts) in slices.iter().zip(self.free[column][..PARTS].chunks_mut(parts_in_block)) {
                let free = slices.free(simd, column, &self.open[column]);
                let [first, second] = [simd.pick16(free, self.orders[0]), simd.pick16(free, self.orders[1])];
                for (shift, part) in (0..).map(|part| part * S::COUNTED_BITS).zip(parts) {
                    // Each product has one first row, so masking those is enough.
                    *part = [simd.and16(simd.shr16(first, shift), simd.splat16(S::COUNTED)), simd.shr16(second, shift)];
                }
            }
        }
        for pair in &ending.pairs {
            let [a, b] = [&self.free[usize::from(pair.columns[0] % 16)], &self.free[usize::from(pair.columns[1] % 16)]];
            let mut counts = simd.splat16(0);
            for (a, b) in a.iter().zip(b).take(PARTS) {
                let both_ways = simd.add8(simd.count8(simd.and16(a[0], b[1])), simd.count8(simd.and16(b[0], a[1])));
                counts = simd.add8(counts, both_ways);
            }
            let counts = simd.dot8(counts, simd.load16(&self.allowed[usize::from(pair.gap % 16)].0));
            let tally = &mut tally[usize::from(pair.target)].0;
            let sums = simd.saturating_add16(simd.load16(tally), counts);
            simd.store16(tally, sums);
        }
    }
}
