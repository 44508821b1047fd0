//! Counts the ways to add a colour's last two queens, without listing them, for sixteen pairs of rows at once.
//!
//! This is bit slicing. Sixteen placements (words) are transposed, so that each square gets a mask of the words that
//! leave it free. The AND of two squares' masks then shows the words that have room for both queens. Each lane of a
//! vector does this for one pair of rows, and so for one set of a [`Group`]:
//!
//! ```text
//!               column a   column b
//!   first row     1011       0110       the words in which each square is free
//!   second row    0011       1110       (1011 & 1110) and (0110 & 0011): 2 + 1 placements on columns a and b
//! ```

use bytemuck::Zeroable;

use super::endings::{Ending, SPOKES};
use super::groups::Group;
use super::lists::{BLOCK, Level};
use super::split::{Set, members};
use super::word::Slices;
use crate::simd::{Lanes, Sixteen};

/// The most blocks in one pass. A byte gains at most 16 from each, so none overflows.
const PASS: usize = 15;

/// By column and block, for both rows of each pair: the words that leave the square free.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Free([[[u16; 64]; PASS]; 16]);

impl Default for Free {
    fn default() -> Self {
        Zeroable::zeroed()
    }
}

/// The pairs of rows of one group.
pub(super) struct LastRows {
    /// The rows that are filled before them.
    pub(super) shared: Set,
    rows: [Lanes; 2],
    /// For each gap between two columns, 1 in both bytes of the lanes whose rows do not put the queens on one diagonal.
    allowed: [Lanes; 16],
}

impl LastRows {
    pub(super) fn new(group: &Group) -> Self {
        let mut last = LastRows { shared: group.shared, rows: Default::default(), allowed: Default::default() };
        for (lane, set) in group.sets.iter().enumerate() {
            last.rows.iter_mut().zip(members(set ^ group.shared)).for_each(|(rows, row)| rows.0[lane] = row as u16);
            let rows_apart = last.rows[1].0[lane] - last.rows[0].0[lane];
            for (gap, allowed) in (0..).zip(&mut last.allowed).skip(1) {
                allowed.0[lane] = 0x0101 * u16::from(gap != rows_apart);
            }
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
        free: &mut Free,
        tally: &mut [Lanes],
    ) {
        let orders = [simd.order16(&self.rows[0]), simd.order16(&self.rows[1])];
        let mut pass = Pass { simd, orders, open, allowed: &self.allowed, free, tally };
        // A *part* is as many words as a lane can count at once: a block, or half of one.
        let parts = 8 / S::COUNTED_BITS as usize;
        for list in level.lists() {
            let ending = &endings[list.number as usize];
            let blocks = &slices[list.first_block as usize..][..(list.len as usize).div_ceil(BLOCK)];
            if list.len as usize <= BLOCK / parts {
                pass.run(&blocks[..1], 1, ending);
            } else {
                for blocks in blocks.chunks(PASS) {
                    pass.run(blocks, parts, ending);
                }
            }
        }
    }
}

struct Pass<'a, S: Sixteen> {
    simd: S,
    orders: [S::Order; 2],
    open: &'a [Lanes; 16],
    allowed: &'a [Lanes; 16],
    free: &'a mut Free,
    tally: &'a mut [Lanes],
}

impl<S: Sixteen> Pass<'_, S> {
    /// Counts the first `parts` of each block.
    #[inline(always)]
    fn run(&mut self, blocks: &[Slices], parts: usize, ending: &Ending) {
        let simd = self.simd;
        for column in members(ending.columns).map(|column| column as usize % 16) {
            for (slices, picks) in blocks.iter().zip(&mut self.free.0[column]) {
                simd.store_picks(picks, slices.free(simd, column, &self.open[column]), self.orders, parts);
            }
        }
        let picks_of = |column: u8| &self.free.0[usize::from(column % 16)];
        for fan in &ending.fans {
            let hub = picks_of(fan.hub);
            let others = fan.spokes.map(|spoke| picks_of(spoke.column));
            let mut counts = [[simd.splat16(0); 2]; SPOKES];
            for block in 0..blocks.len().min(PASS) {
                for part in 0..parts {
                    for (counts, other) in counts.iter_mut().zip(others) {
                        *counts = simd.count_crosswise(*counts, &hub[block], &other[block], part);
                    }
                }
            }
            for ([straight, crossed], spoke) in counts.into_iter().zip(&fan.spokes) {
                let allowed = simd.load16(&self.allowed[usize::from(spoke.gap % 16)].0);
                let tally = &mut self.tally[usize::from(spoke.target)].0;
                let sums = simd.saturating_add16(simd.load16(tally), simd.dot8(simd.add8(straight, crossed), allowed));
                simd.store16(tally, sums);
            }
        }
    }
}
