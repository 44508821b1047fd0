//! Names for the two kinds of straight lines and for the two kinds of diagonals. Each indexes an array of two.

use crate::board::square::Square;

/// Rows or columns, for code that treats both alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Axis {
    Rows,
    Columns,
}

/// Some rows and some columns, by [`Axis`].
pub(crate) type RowsAndColumns = [Vec<u32>; 2];

impl Axis {
    pub(crate) const BOTH: [Axis; 2] = [Axis::Rows, Axis::Columns];

    #[inline(always)]
    pub(crate) fn other(self) -> Axis {
        match self {
            Axis::Rows => Axis::Columns,
            Axis::Columns => Axis::Rows,
        }
    }

    /// The square's row, or its column.
    pub(crate) fn line_of(self, square: Square) -> u32 {
        [square.row, square.column][self]
    }

    /// The square where `line` of this axis meets the line `across` of the other.
    #[inline(always)]
    pub(crate) fn square(self, line: u32, across: u32) -> Square {
        match self {
            Axis::Rows => Square::new(line, across),
            Axis::Columns => Square::new(across, line),
        }
    }
}

/// Each of these lines with its axis, the rows first.
pub(crate) fn each_line(lines: &RowsAndColumns) -> impl Iterator<Item = (Axis, u32)> + Clone {
    Axis::BOTH.into_iter().flat_map(|axis| lines[axis].iter().map(move |&line| (axis, line)))
}

/// The inverse of [`each_line`]. The lines of each axis are put in order.
pub(crate) fn by_axis(lines: impl IntoIterator<Item = (Axis, u32)>) -> RowsAndColumns {
    let mut sorted = RowsAndColumns::default();
    lines.into_iter().for_each(|(axis, line)| sorted[axis].push(line));
    sorted.iter_mut().for_each(|lines| lines.sort_unstable());
    sorted
}

/// Rising or falling diagonals, for code that treats both alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Slope {
    Rising,
    Falling,
}

impl Slope {
    pub(crate) const BOTH: [Slope; 2] = [Slope::Rising, Slope::Falling];
}

/// Lets an enum with so many variants index an array that has a place for each.
macro_rules! index_by {
    ($name:ty, $len:literal) => {
        impl<T> std::ops::Index<$name> for [T; $len] {
            type Output = T;

            #[inline(always)]
            fn index(&self, which: $name) -> &T {
                &self[which as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; $len] {
            #[inline(always)]
            fn index_mut(&mut self, which: $name) -> &mut T {
                &mut self[which as usize]
            }
        }
    };
}

pub(crate) use index_by;

index_by!(Axis, 2);
index_by!(Slope, 2);
