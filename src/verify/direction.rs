//! The three families of lines that a queen of another row can share.

/// A family of parallel lines, by how far a line's number moves from one row to the next in one column.
#[derive(Clone, Copy)]
pub(super) struct Direction(pub(super) i64);

impl Direction {
    pub(super) const ALL: [Direction; 3] = [Direction(1), Direction(-1), Direction(0)];

    #[inline]
    pub(super) fn line(self, n: u32, row: u32, column: u32) -> u64 {
        let origin = if self.0 < 0 { i64::from(n) } else { 0 };
        (origin + self.0 * i64::from(row) + i64::from(column)) as u64
    }

    pub(super) fn words(self, n: u32) -> usize {
        n as usize / if self.0 == 0 { 64 } else { 32 } + 1
    }
}
