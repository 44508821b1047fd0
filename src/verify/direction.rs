//! The three directions in which queens of different rows can attack each other, and the numbering of their lines.

/// A family of parallel lines. The value of each is its [`slope`](Self::slope).
#[derive(Clone, Copy, PartialEq)]
#[repr(i64)]
pub(super) enum Direction {
    Rising = 1,
    Falling = -1,
    Column = 0,
}

impl Direction {
    pub(super) const ALL: [Direction; 3] = [Direction::Rising, Direction::Falling, Direction::Column];

    /// How the number of a square's line changes when the square moves down one row.
    #[inline]
    pub(super) fn slope(self) -> i64 {
        self as i64
    }

    /// The number of the line through a square. It is below 2N.
    #[inline]
    pub(super) fn line(self, n: u32, row: u32, column: u32) -> u64 {
        let origin = if self == Direction::Falling { i64::from(n) } else { 0 };
        (origin + self.slope() * i64::from(row) + i64::from(column)) as u64
    }

    /// The 64-bit words that hold a bit for each line.
    pub(super) fn words(self, n: u32) -> usize {
        n as usize / if self == Direction::Column { 64 } else { 32 } + 1
    }
}
