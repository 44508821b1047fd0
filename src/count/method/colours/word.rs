//! A placement of one colour's queens as a word: a bit for each diagonal that it takes.
//!
//! Diagonals are numbered by the colour's squares on the odd columns, which form a grid of up to 16 x 16. The square in
//! row `r` and column `c` of that grid lies on diagonals `r + c` and `47 + r - c`, so those of one column are two runs
//! of 16 numbers. A diagonal that misses the grid is a single corner square, and needs no bit.

use super::split::{Axis, LineClass, OddColumns};
use crate::simd::{Lanes, Sixteen, transposed_bit as bit};

/// The placement of no queens. Its bit is no diagonal's, and every placement has it. So it also serves as the word of a
/// square that is not open: every placement clashes with that.
pub(super) const EMPTY: u64 = bit(63);
/// Fills the gaps in a list. It attacks every square.
pub(super) const FILLER: u64 = u64::MAX;

/// The words of a row's squares. It is long enough for any `u8`, so that a look-up needs no check.
pub(super) type Row = [u64; 256];

/// For each diagonal, a bit for each of 16 words that takes it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Slices(pub(super) [u16; 64]);

/// The words of the squares where one kind of rows meets one kind of columns, by row and column. `grid_rows` is the
/// kind of the rows where their colour meets the odd columns.
pub(super) fn squares(
    axis: Axis,
    open: &[u64],
    rows: LineClass,
    columns: LineClass,
    grid_rows: LineClass,
) -> [Row; 16] {
    let mut words = [[EMPTY; 256]; 16];
    for (row, column) in (0..axis.lines(rows)).flat_map(|row| (0..axis.lines(columns)).map(move |column| (row, column)))
    {
        if open[axis.line(rows, row) as usize] >> axis.line(columns, column) & 1 == 1 {
            let [rising, falling] = diagonals(axis, (rows, row), (columns, column), grid_rows);
            words[row as usize][column as usize] = rising.map_or(0, bit) | falling.map_or(0, |place| bit(32 + place));
        }
    }
    words
}

/// The numbers of a square's rising and falling diagonal, each from 0 to 30, unless it misses the grid.
pub(super) fn diagonals(
    axis: Axis,
    (rows, row): (LineClass, u32),
    (columns, column): (LineClass, u32),
    grid_rows: LineClass,
) -> [Option<u32>; 2] {
    let down = axis.line(rows, row) as i32 - axis.line(grid_rows, 0) as i32;
    let across = axis.line(columns, column) as i32 - axis.line(OddColumns, 0) as i32;
    [(down + across) / 2, 15 + (down - across) / 2].map(|place| (0..31).contains(&place).then_some(place as u32))
}

impl Slices {
    /// For each row of the grid, the words that leave its square in this column free, if that is `open`.
    #[inline(always)]
    pub(super) fn free<S: Sixteen>(&self, simd: S, column: usize, open: &Lanes) -> S::Lanes {
        let taken = simd.or16(simd.load16(&self.0[column..]), simd.load16(&self.0[47 - column..]));
        simd.without16(simd.load16(&open.0), taken)
    }
}
