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

use super::columns::Ending;
use super::groups::Group;
use super::lists::Level;
use super::split::members;
use super::word::Slices;
use crate::simd::{Lanes, Sixteen};

/// The most parts in one pass. A *part* is as many words as a lane can count at once: a block, or half of one. More
/// parts share the fixed cost of each pair of columns, but take more of the first-level cache.
const PARTS: usize = 8;

/// Sixteen items for each column, or for each gap. It is long enough for any `u8`, so that a look-up needs no check.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Table<T>([T; 256 + 16]);

/// By block and column, for both rows of each pair: the words that leave the square free.
pub(super) struct Free([Table<[u16; 4]>; PARTS]);

impl Default for Free {
    fn default() -> Self {
        Free(Zeroable::zeroed())
    }
}

/// The pairs of rows of one group.
pub(super) struct LastRows {
    rows: [Lanes; 2],
    /// For each gap between two columns, 1 in both bytes of the lanes whose rows do not put the queens on one diagonal.
    allowed: Table<u16>,
}

impl LastRows {
    pub(super) fn new(group: &Group) -> Self {
        let mut last = LastRows { rows: Default::default(), allowed: Table::zeroed() };
        for (lane, set) in group.sets.iter().enumerate() {
            last.rows.iter_mut().zip(members(set ^ group.shared)).for_each(|(rows, row)| rows.0[lane] = row as u16);
            let rows_apart = last.rows[1].0[lane] - last.rows[0].0[lane];
            for (gap, allowed) in (0..).zip(last.allowed.0.chunks_exact_mut(16)) {
                allowed[lane] = 0x0101 * u16::from(gap != rows_apart);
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
        for list in level.lists() {
            let ending = &endings[list.number as usize];
            let mut blocks = &slices[list.first_block as usize..];
            let mut parts = (list.len as usize).div_ceil(2 * S::COUNTED_BITS as usize);
            if parts == 1 {
                pass.run::<1>(blocks, ending);
                continue;
            }
            while parts >= PARTS {
                pass.run::<PARTS>(blocks, ending);
                parts -= PARTS;
                blocks = &blocks[PARTS * S::COUNTED_BITS as usize / 8..];
            }
            match parts {
                0 => {}
                1 => pass.run::<1>(blocks, ending),
                2 => pass.run::<2>(blocks, ending),
                3 => pass.run::<3>(blocks, ending),
                4 => pass.run::<4>(blocks, ending),
                5 => pass.run::<5>(blocks, ending),
                6 => pass.run::<6>(blocks, ending),
                _ => pass.run::<7>(blocks, ending),
            }
        }
    }
}

struct Pass<'a, S: Sixteen> {
    simd: S,
    orders: [S::Order; 2],
    open: &'a [Lanes; 16],
    allowed: &'a Table<u16>,
    free: &'a mut Free,
    tally: &'a mut [Lanes],
}

impl<S: Sixteen> Pass<'_, S> {
    /// Counts the first `LEN` parts of a list. A byte gains at most 16 from each, so none overflows.
    #[inline(always)]
    fn run<const LEN: usize>(&mut self, slices: &[Slices], ending: &Ending) {
        let simd = self.simd;
        let parts_in_block = 8 / S::COUNTED_BITS as usize;
        let slices = &slices[..LEN.div_ceil(parts_in_block)];
        for column in members(ending.columns).map(|column| column as usize % 16) {
            for (block, (slices, table)) in slices.iter().zip(&mut self.free.0).enumerate() {
                let free = slices.free(simd, column, &self.open[column]);
                let parts = LEN - block * parts_in_block;
                simd.store_picks(
                    table.0[16 * column..].as_flattened_mut(),
                    free,
                    self.orders,
                    parts.min(parts_in_block),
                );
            }
        }
        for pair in &ending.pairs {
            let mut counts = [simd.splat16(0); 2];
            for part in 0..LEN {
                let table = &self.free.0[part / parts_in_block].0;
                let [a, b] = [&table[usize::from(pair.high)..], &table[usize::from(pair.low)..]];
                counts = simd.count_crosswise(counts, a.as_flattened(), b.as_flattened(), part % parts_in_block);
            }
            let counts =
                simd.dot8(simd.add8(counts[0], counts[1]), simd.load16(&self.allowed.0[usize::from(pair.gap)..]));
            let tally = &mut self.tally[usize::from(pair.target)].0;
            let sums = simd.saturating_add16(simd.load16(tally), counts);
            simd.store16(tally, sums);
        }
    }
}
