//! Counts the completions of the last few rows exactly, by domain reduction.
//!
//! A tour meets hundreds of thousands of such boards a second, so this has hardly any set-up. The open squares of each
//! row are 16 bits, one for each free column, and all rows together are one vector.

use super::mask::Mask;
use super::scales::Scales;
use super::vector::{LANES, each, load};
use crate::simd::{Sixteen, ones};

pub(super) const MOST_ROWS: usize = 16;

/// Some squares of each row.
type Squares = [u16; MOST_ROWS];

/// For each row, all its squares.
static WHOLE_ROW: [Squares; MOST_ROWS] = {
    let mut rows = [[0; MOST_ROWS]; MOST_ROWS];
    let mut row = 0;
    while row < MOST_ROWS {
        rows[row][row] = u16::MAX;
        row += 1;
    }
    rows
};

/// A row on the search's path, and the columns that are left to try in it.
#[derive(Clone, Copy, Default)]
struct ChoicePoint {
    /// The open squares of the rows that are left after this one.
    open: Squares,
    /// For each row: its number if it is left, and else all ones.
    numbers: Squares,
    free_columns: u16,
    row: usize,
    untried: u16,
    /// The column that was tried last.
    column: usize,
}

#[derive(Default)]
pub(super) struct LastRows {
    /// For each diagonal, its open squares. They are all empty between two searches.
    on_rising: Vec<Squares>,
    on_falling: Vec<Squares>,
    path: [ChoicePoint; MOST_ROWS],
    /// The queens that all searches have placed, until somebody takes this number.
    pub(super) nodes: u64,
}

impl LastRows {
    /// Counts the completions, but no more than `most`. If it reaches that many, it writes the last to `columns`.
    #[inline(always)]
    pub(super) fn count(
        &mut self,
        simd: impl Sixteen,
        scales: &Scales,
        mask: &Mask,
        most: u64,
        columns: &mut [u32],
    ) -> u64 {
        let rows = &scales.free_rows;
        self.on_rising.resize(scales.rising.len(), Squares::default());
        self.on_falling.resize(scales.falling.len(), Squares::default());
        let open = open_squares(scales, mask);
        let squares = || {
            let of_row = |(row, &own): (usize, &u16)| ones(own.into()).map(move |column| (row, column as usize));
            open.iter().enumerate().flat_map(of_row)
        };
        let diagonals =
            |row: usize, column: usize| scales.diagonals(rows[row] as usize, scales.free_columns[column] as usize);
        squares().for_each(|(row, column)| {
            let [rising, falling] = diagonals(row, column);
            self.on_rising[rising][row] |= 1 << column;
            self.on_falling[falling][row] |= 1 << column;
        });
        let found = self.search(simd, open, rows.len(), most, diagonals);
        squares().for_each(|(row, column)| {
            let [rising, falling] = diagonals(row, column);
            self.on_rising[rising] = Squares::default();
            self.on_falling[falling] = Squares::default();
        });
        if found == most {
            for choice in &self.path[..rows.len()] {
                columns[rows[choice.row] as usize] = scales.free_columns[choice.column];
            }
        }
        found
    }

    #[inline(always)]
    fn search(
        &mut self,
        simd: impl Sixteen,
        open: Squares,
        rows: usize,
        most: u64,
        diagonals: impl Fn(usize, usize) -> [usize; 2],
    ) -> u64 {
        let numbers: Squares = std::array::from_fn(|row| if row < rows { row as u16 } else { u16::MAX });
        self.path[0].branch(simd, simd.load16(&open), simd.load16(&numbers), u16::MAX >> (MOST_ROWS - rows));
        let mut depth = 0;
        let mut found = 0;
        while found < most {
            let choice = &mut self.path[depth % MOST_ROWS];
            if choice.untried == 0 {
                let Some(above) = depth.checked_sub(1) else { break };
                depth = above;
                continue;
            }
            choice.column = choice.untried.trailing_zeros() as usize;
            let queen = 1 << choice.column;
            choice.untried ^= queen;
            if depth + 1 == rows {
                found += 1;
                continue;
            }
            let [rising, falling] = diagonals(choice.row, choice.column);
            let attacked = simd.or16(simd.load16(&self.on_rising[rising]), simd.load16(&self.on_falling[falling]));
            let open = simd.without16(simd.load16(&choice.open), simd.or16(attacked, simd.splat16(queen)));
            let numbers = simd.load16(&choice.numbers);
            let free_columns = choice.free_columns ^ queen;
            self.nodes += 1;
            depth += usize::from(self.path[(depth + 1) % MOST_ROWS].branch(simd, open, numbers, free_columns));
        }
        found
    }
}

impl ChoicePoint {
    /// Becomes the choice in the row with the fewest open squares. False at a dead end.
    #[inline(always)]
    fn branch<S: Sixteen>(&mut self, simd: S, open: S::Lanes, numbers: S::Lanes, free_columns: u16) -> bool {
        let keys = simd.or16(simd.shl16(simd.count16(open), MOST_ROWS.ilog2()), numbers);
        self.row = usize::from(simd.least16(keys)) % MOST_ROWS;
        self.free_columns = free_columns;
        simd.store16(&mut self.open, open);
        self.untried = if simd.union16(open) == free_columns { self.open[self.row] } else { 0 };
        let own = simd.load16(&WHOLE_ROW[self.row]);
        simd.store16(&mut self.open, simd.without16(open, own));
        simd.store16(&mut self.numbers, simd.or16(numbers, own));
        self.untried != 0
    }
}

#[inline(always)]
fn open_squares(scales: &Scales, mask: &Mask) -> Squares {
    let mut open = [0; MOST_ROWS + 1];
    let mut row = 0;
    for first in scales.groups.iter().map(|&first| first as usize) {
        let mut bits = [0u32; LANES];
        for (bit, &column) in scales.free_columns.iter().enumerate() {
            let [rising, falling] = scales.diagonals(first, column as usize);
            let (rising, falling) = (load(&scales.rising, rising), load(&scales.falling, falling));
            let weights = mask.line(column as usize).apply(first, each(|lane| rising[lane] * falling[lane]));
            // The sign of this difference tells whether a weight is above 0.
            (0..LANES).for_each(|lane| bits[lane] |= (weights[lane].to_bits().wrapping_neg() >> 31) << bit);
        }
        for (bits, scale) in bits.into_iter().zip(load(&scales.rows, first)) {
            open[row] = if scale > 0.0 { bits as u16 } else { 0 };
            row += usize::from(scale > 0.0);
        }
    }
    std::array::from_fn(|row| open[row])
}
