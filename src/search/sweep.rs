//! Row-order backtracking on vectors, for boards of up to 32 columns.
//!
//! Each row keeps a stack of partial boards as arrays of masks. A step takes a batch from one row, gives each board its
//! lowest untried square, and packs the results: children that still have a square in each of the next three rows go
//! to the row below, and parents with squares left stay. Deeper rows go first, so no stack passes two batches.

use crate::runtime::control::{Control, Stop};
use crate::simd::{Backend, SLACK, Simd, first_lanes, with_simd};

/// Boards in a step: enough to hide the step's overhead, few enough that all rows stay in the first-level cache.
const BATCH: usize = 192;
/// The most rows whose queens can be listed: five bits for each, in two masks.
pub(crate) const LISTED_ROWS: usize = 12;
/// Times a single bit, this has a different top five bits for each of the 32.
const DE_BRUIJN: u32 = 0x077c_b531;

/// Free columns, both diagonals as they cross this row, untried squares, and the two masks of the queens so far.
struct Stack {
    masks: [[u32; 2 * BATCH + SLACK]; 6],
    len: usize,
}

pub(crate) struct Sweep {
    backend: Backend,
    stacks: Vec<Stack>,
}

impl Sweep {
    pub(crate) fn new(backend: Backend) -> Self {
        Sweep { backend, stacks: Vec::new() }
    }

    /// The ways to put a queen in each of these neighbouring rows, whose open squares lie in as many columns.
    pub(crate) fn count(&mut self, open: &[u32], control: &Control) -> Result<u64, Stop> {
        with_simd!(self.backend, |simd| self.run::<_, 4>(simd, open, control, &mut Vec::new()))
    }

    /// The same, for up to [`LISTED_ROWS`] rows, in lexicographic order. Each has five bits for each row's column, the
    /// last row's lowest.
    pub(crate) fn list(&mut self, open: &[u32], control: &Control) -> Result<Vec<u64>, Stop> {
        let mut found = Vec::new();
        with_simd!(self.backend, |simd| self.run::<_, 6>(simd, open, control, &mut found))?;
        let mut column_of = [0; 32];
        (0..32).for_each(|column| column_of[(DE_BRUIJN << column >> 27) as usize] = column);
        for codes in &mut found {
            let code = |row: usize| *codes >> (row / 6 * 32 + row % 6 * 5) & 31;
            *codes = (0..open.len()).fold(0, |columns, row| columns << 5 | column_of[code(row) as usize]);
        }
        found.sort_unstable();
        Ok(found)
    }

    #[inline(always)]
    fn run<S: Simd, const MASKS: usize>(
        &mut self,
        simd: S,
        open: &[u32],
        control: &Control,
        found: &mut Vec<u64>,
    ) -> Result<u64, Stop> {
        if open.is_empty() {
            found.push(0);
            return Ok(1);
        }
        if self.stacks.len() <= open.len() {
            self.stacks.resize_with(open.len() + 1, || Stack { masks: [[0; 2 * BATCH + SLACK]; 6], len: 0 });
        }
        let stacks = &mut self.stacks[..=open.len()];
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        stacks[0].masks.iter_mut().zip([u32::MAX, 0, 0, open[0], 0, 0]).for_each(|(masks, first)| masks[0] = first);
        stacks[0].len = usize::from(open[0] != 0);

        // A count needs no queen in the last row: one column is left, so a board that gets there is one solution.
        let end = if MASKS == 4 { open.len() - 1 } else { open.len() };
        let (mut top, mut row, mut total, mut steps) = (0, 0, 0, 0);
        while top < end {
            if stacks[top].len == 0 {
                top += 1;
                row = row.max(top);
            } else if row > top && stacks[row].len < BATCH {
                row -= 1;
            } else {
                let (above, below) = stacks.split_at_mut(row + 1);
                expand::<S, MASKS>(simd, &mut above[row], &mut below[0], open, row);
                if row + 1 == end {
                    let len = std::mem::take(&mut below[0].len);
                    total += len as u64;
                    if MASKS == 6 {
                        let [.., early, late] = &below[0].masks;
                        found.extend(
                            early[..len]
                                .iter()
                                .zip(late)
                                .map(|(&early, &late)| u64::from(late) << 32 | u64::from(early)),
                        );
                    }
                } else if below[0].len >= BATCH {
                    row += 1;
                }
                steps += 1;
                control.check_at(steps)?;
            }
        }
        Ok(total + stacks[end].len as u64)
    }
}

#[inline(always)]
fn expand<S: Simd, const MASKS: usize>(simd: S, here: &mut Stack, below: &mut Stack, open: &[u32], row: usize) {
    let (lanes, len, zero) = (2 * S::WORDS, here.len.min(2 * BATCH), simd.splat32(0));
    // Near the last row, the look ahead repeats it.
    let rows_left = open.len() - 1 - row;
    let distances = [1, 2, 3].map(|distance: usize| distance.min(rows_left));
    let ahead = [
        simd.splat32(open[row + distances[0]]),
        simd.splat32(open[row + distances[1]]),
        simd.splat32(open[row + distances[2]]),
    ];
    let first = len.saturating_sub(BATCH);
    let (mut kept, mut born) = (first, below.len);
    for at in (first..len).step_by(lanes) {
        let mut parent = [zero; MASKS];
        for (loaded, masks) in parent.iter_mut().zip(&here.masks) {
            *loaded = simd.load32(&masks[at..]);
        }
        let queen = simd.and(parent[3], simd.sub32(zero, parent[3]));
        let (free, left, right) = (simd.xor(parent[0], queen), simd.or(parent[1], queen), simd.or(parent[2], queen));
        let mut child = parent;
        (child[0], child[1], child[2]) = (free, simd.shl32(left, 1), simd.shr32(right, 1));
        let present = first_lanes(len - at, lanes);
        let mut alive = present;
        if rows_left > 0 {
            child[3] = simd.without(simd.and(free, ahead[0]), simd.or(child[1], child[2]));
            alive &= simd.meet32(child[3], child[3]);
            for look in 1..3 {
                let by = distances[look] as u32;
                alive &=
                    simd.meet32(simd.without(free, simd.or(simd.shl32(left, by), simd.shr32(right, by))), ahead[look]);
            }
        }
        if MASKS == 6 {
            let code = simd.shl32(simd.shr32(simd.mul32(queen, simd.splat32(DE_BRUIJN)), 27), (row % 6 * 5) as u32);
            let (early, late) = if row < 6 { (code, zero) } else { (zero, code) };
            (child[MASKS - 2], child[MASKS - 1]) = (simd.or(child[MASKS - 2], early), simd.or(child[MASKS - 1], late));
        }
        parent[3] = simd.xor(parent[3], queen);
        let again = present & simd.meet32(parent[3], parent[3]);
        for mask in 0..MASKS {
            simd.pack32(&mut below.masks[mask][born..], child[mask], alive);
            simd.pack32(&mut here.masks[mask][kept..], parent[mask], again);
        }
        born += alive.count_ones() as usize;
        kept += again.count_ones() as usize;
    }
    (here.len, below.len) = (kept, born);
}
