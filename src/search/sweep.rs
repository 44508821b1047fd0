//! Row-order backtracking on vectors, for boards of up to 32 columns.
//!
//! The textbook search holds one partial board in three masks. Here each row keeps a stack of them, as one array for
//! each mask, so that a lane of a vector is a board:
//!
//! ```text
//!   row r      [ older boards   | a batch ]     each board of the batch takes its lowest untried square
//!                                  |     |
//!                      squares left: stays     the next three rows each still have a square: a child
//!                                        |
//!   row r + 1  [ older boards   | children ]
//! ```
//!
//! Every board on a stack has an untried square, and every solution not yet found extends exactly one such square. The
//! search moves down as soon as the row below has a batch, and back up when this row has less than one. So vectors are
//! nearly always full, no stack passes two batches, and all rows stay in the first-level cache.

use crate::runtime::control::{Control, Stop};
use crate::simd::{Backend, SLACK, Simd, first_lanes, with_simd};

/// Boards in a step: enough to hide the step's overhead, few enough that all rows stay in the first-level cache.
const BATCH: usize = 192;

// The masks of a board, as they stand in the row of its stack.
/// The columns without a queen.
const FREE: usize = 0;
/// The squares that are attacked along a falling diagonal, and along a rising one.
const FALLING: usize = 1;
const RISING: usize = 2;
/// The open squares that have not had the queen yet.
const UNTRIED: usize = 3;
/// Only in a listing, this mask and the next hold a code of five bits for each queen so far.
const QUEENS: usize = 4;

/// How many masks a count needs, and a listing.
const COUNTING: usize = 4;
const LISTING: usize = 6;
const CODES_IN_A_MASK: usize = 6;
/// The most rows whose queens can be listed.
pub(crate) const LISTED_ROWS: usize = 2 * CODES_IN_A_MASK;
/// Times a queen's bit, this has different top five bits for each of the 32 columns: her code.
const DE_BRUIJN: u32 = 0x077c_b531;

struct Stack {
    masks: [[u32; 2 * BATCH + SLACK]; LISTING],
    len: usize,
}

pub(crate) struct Sweep {
    backend: Backend,
    stacks: Vec<Stack>,
    listed: Vec<u64>,
}

impl Sweep {
    pub(crate) fn new(backend: Backend) -> Self {
        Sweep { backend, stacks: Vec::new(), listed: Vec::new() }
    }

    /// The ways to put a queen in each of these neighbouring rows, whose open squares lie in as many columns.
    pub(crate) fn count(&mut self, open: &[u32], control: &Control) -> Result<u64, Stop> {
        with_simd!(self.backend, |simd| self.run::<_, COUNTING>(simd, open, control, &mut Vec::new()))
    }

    /// The same, for up to [`LISTED_ROWS`] rows, in lexicographic order. Each has five bits for each row's column, the
    /// last row's lowest.
    pub(crate) fn list(&mut self, open: &[u32], control: &Control) -> Result<&[u64], Stop> {
        let mut found = std::mem::take(&mut self.listed);
        found.clear();
        with_simd!(self.backend, |simd| self.run::<_, LISTING>(simd, open, control, &mut found))?;
        let mut column_of = [0; 32];
        (0..32).for_each(|column| column_of[(DE_BRUIJN << column >> 27) as usize] = column);
        for codes in &mut found {
            let code = |row: usize| *codes >> (row / CODES_IN_A_MASK * 32 + row % CODES_IN_A_MASK * 5) & 31;
            *codes = (0..open.len()).fold(0, |columns, row| columns << 5 | column_of[code(row) as usize]);
        }
        found.sort_unstable();
        self.listed = found;
        Ok(&self.listed)
    }

    /// Returns the number of solutions. A listing also appends the codes of each to `found`.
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
        let stacks = self.start(open);
        // A count needs no queen in the last row: one column is left, so a board that gets there is one solution.
        let end = if MASKS == COUNTING { open.len() - 1 } else { open.len() };
        // The stacks above `top` are empty for good, so `top` has to go on with less than a batch.
        let mut top = 0;
        let mut row = 0;
        let mut total = 0;
        let mut steps = 0;
        while top < end {
            if stacks[top].len == 0 {
                top += 1;
                row = row.max(top);
            } else if row > top && stacks[row].len < BATCH {
                row -= 1;
            } else {
                let (above, below) = stacks.split_at_mut(row + 1);
                let (here, below) = (&mut above[row], &mut below[0]);
                expand::<S, MASKS>(simd, here, below, open, row);
                if row + 1 == end {
                    if MASKS == LISTING {
                        found.extend(below.codes());
                    }
                    total += std::mem::take(&mut below.len) as u64;
                } else if below.len >= BATCH {
                    row += 1;
                }
                steps += 1;
                control.check_at(steps)?;
            }
        }
        Ok(total + stacks[end].len as u64)
    }

    /// A stack for each row and one more, with only the empty board on the first.
    fn start(&mut self, open: &[u32]) -> &mut [Stack] {
        if self.stacks.len() <= open.len() {
            self.stacks.resize_with(open.len() + 1, || Stack { masks: [[0; 2 * BATCH + SLACK]; LISTING], len: 0 });
        }
        let stacks = &mut self.stacks[..=open.len()];
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        let first = &mut stacks[0];
        first.masks.iter_mut().for_each(|masks| masks[0] = 0);
        first.masks[FREE][0] = u32::MAX;
        first.masks[UNTRIED][0] = open[0];
        first.len = usize::from(open[0] != 0);
        stacks
    }
}

impl Stack {
    #[inline(always)]
    fn codes(&self) -> impl Iterator<Item = u64> {
        let (early, late) = (&self.masks[QUEENS][..self.len], &self.masks[QUEENS + 1]);
        early.iter().zip(late).map(|(&early, &late)| u64::from(late) << 32 | u64::from(early))
    }
}

/// One step: the top batch of `here`, which is the stack of `row`, puts its children on `below`.
#[inline(always)]
fn expand<S: Simd, const MASKS: usize>(simd: S, here: &mut Stack, below: &mut Stack, open: &[u32], row: usize) {
    let lanes = 2 * S::WORDS;
    let len = here.len.min(2 * BATCH);
    let zero = simd.splat32(0);
    // Near the last row, the look ahead repeats it.
    let rows_left = open.len() - 1 - row;
    let distances = [1, 2, 3].map(|distance: usize| distance.min(rows_left));
    let ahead = [
        simd.splat32(open[row + distances[0]]),
        simd.splat32(open[row + distances[1]]),
        simd.splat32(open[row + distances[2]]),
    ];
    let first = len.saturating_sub(BATCH);
    let mut kept = first;
    let mut born = below.len;
    for at in (first..len).step_by(lanes) {
        let present = first_lanes(len - at, lanes);
        let mut parent = [zero; MASKS];
        for (loaded, masks) in parent.iter_mut().zip(&here.masks) {
            *loaded = simd.load32(&masks[at..]);
        }
        let queen = simd.and(parent[UNTRIED], simd.sub32(zero, parent[UNTRIED]));
        let free = simd.xor(parent[FREE], queen);
        let (falling, rising) = (simd.or(parent[FALLING], queen), simd.or(parent[RISING], queen));

        let mut child = parent;
        let mut alive = present;
        child[FREE] = free;
        child[FALLING] = simd.shl32(falling, 1);
        child[RISING] = simd.shr32(rising, 1);
        if rows_left > 0 {
            child[UNTRIED] = simd.without(simd.and(free, ahead[0]), simd.or(child[FALLING], child[RISING]));
            alive &= simd.meet32(child[UNTRIED], child[UNTRIED]);
            for look in 1..3 {
                let by = distances[look] as u32;
                let attacked = simd.or(simd.shl32(falling, by), simd.shr32(rising, by));
                alive &= simd.meet32(simd.without(free, attacked), ahead[look]);
            }
        }
        if let [early, late] = &mut child[QUEENS..] {
            let code = simd.shr32(simd.mul32(queen, simd.splat32(DE_BRUIJN)), 27);
            let code = simd.shl32(code, (row % CODES_IN_A_MASK * 5) as u32);
            let (to_early, to_late) = if row < CODES_IN_A_MASK { (code, zero) } else { (zero, code) };
            (*early, *late) = (simd.or(*early, to_early), simd.or(*late, to_late));
        }

        parent[UNTRIED] = simd.xor(parent[UNTRIED], queen);
        let stays = present & simd.meet32(parent[UNTRIED], parent[UNTRIED]);
        for mask in 0..MASKS {
            simd.pack32(&mut below.masks[mask][born..], child[mask], alive);
            simd.pack32(&mut here.masks[mask][kept..], parent[mask], stays);
        }
        born += alive.count_ones() as usize;
        kept += stays.count_ones() as usize;
    }
    here.len = kept;
    below.len = born;
}
