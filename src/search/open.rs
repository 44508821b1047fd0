//! A list of open squares, as an exact cover problem: every required line must get one queen, and no line may get two.
//!
//! The required lines are all the free rows and columns, or only some of them. (Knuth calls them primary items.) A
//! board has no solution if some of its lines cannot all get a queen. So a search may refute a few lines of a huge
//! board, or give them their queens before the rest.
//!
//! The lines that occur are numbered from 0: rows, columns, rising diagonals, falling diagonals, each kind from left to
//! right. The squares are stored as segments of rows. Along a segment, the other three numbers go up by one at each
//! step.

use std::ops::Range;

use super::axes::{Axis, RowsAndColumns, by_axis, each_line};
use crate::board::square::Square;
use crate::board::{Diagonal, Line};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};

/// The numbers of a square's row, column, rising diagonal and falling diagonal.
pub(crate) type Lines = [u32; 4];

/// The places of the four kinds of lines, in [`Lines`] and in [`OpenSquares::kinds`].
pub(crate) const ROW: usize = 0;
pub(crate) const COLUMN: usize = 1;
pub(crate) const RISING: usize = 2;
pub(crate) const FALLING: usize = 3;

/// Neighbouring open squares of one row.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    /// Those of the first square.
    pub(crate) lines: Lines,
    pub(crate) len: u32,
}

pub(crate) struct OpenSquares {
    pub(crate) n: u32,
    /// The numbers of each kind of line.
    pub(crate) kinds: [Range<usize>; 4],
    /// For each line, its place on the board among its kind, from the left or from the top.
    places: Vec<u64>,
    pub(crate) is_required: Vec<bool>,
    /// In row order.
    pub(crate) segments: Vec<Segment>,
    pub(crate) len: usize,
}

impl OpenSquares {
    /// From the first square and the length of each segment, and the required rows and columns.
    pub(crate) fn new(
        n: u32,
        segments: &[(Square, u32)],
        required: &RowsAndColumns,
        control: &Control,
    ) -> Result<Self, Halt> {
        let width = n as usize;
        let firsts = [0, width, 2 * width, 4 * width, 6 * width];
        let slots = |at: Square| {
            let (row, column) = (at.row as usize, at.column as usize);
            [row, width + column, 2 * width + row + column, 5 * width - 1 + column - row]
        };
        let required_slots = each_line(required).map(|(axis, line)| firsts[axis as usize] + line as usize);

        // Each slot first says whether its line occurs, and then holds its number.
        let mut numbers = Buffer::<u32>::zeroed(6 * width)?;
        let numbers = &mut *numbers;
        required_slots.clone().for_each(|slot| numbers[slot] = 1);
        for (step, &(first, len)) in segments.iter().enumerate() {
            control.check_at(step)?;
            let [row, others @ ..] = slots(first);
            numbers[row] = 1;
            others.into_iter().for_each(|slot| numbers[slot..][..len as usize].fill(1));
        }
        let mut places = Vec::new();
        let mut kinds = [0; 4].map(|_| 0..0);
        for (kind, range) in kinds.iter_mut().enumerate() {
            range.start = places.len();
            for (place, number) in (0..).zip(&mut numbers[firsts[kind]..firsts[kind + 1]]).filter(|(_, at)| **at == 1) {
                *number = places.len() as u32;
                memory::push(&mut places, place)?;
            }
            range.end = places.len();
        }

        let mut is_required = memory::collect(places.iter().map(|_| false))?;
        required_slots.for_each(|slot| is_required[numbers[slot] as usize] = true);
        let len = segments.iter().map(|&(_, len)| len as usize).sum();
        let numbered =
            segments.iter().map(|&(first, len)| Segment { lines: slots(first).map(|slot| numbers[slot]), len });
        Ok(OpenSquares { n, kinds, places, is_required, segments: control.collect(segments.len(), numbered)?, len })
    }

    pub(crate) fn lines(&self) -> usize {
        self.places.len()
    }

    /// Every square, in row order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Lines> + '_ {
        self.segments.iter().flat_map(|&Segment { lines: [row, column, rising, falling], len }| {
            (0..len).map(move |step| [row, column + step, rising + step, falling + step])
        })
    }

    pub(crate) fn square(&self, [row, column, ..]: Lines) -> Square {
        Square::new(self.places[row as usize] as u32, self.places[column as usize] as u32)
    }

    /// The place of the line with this number among all lines of its kind, from the left or from the top.
    pub(crate) fn place(&self, number: usize) -> u64 {
        self.places[number]
    }

    /// The rows and the columns with these numbers, as the board knows them.
    pub(crate) fn rows_and_columns(&self, numbers: impl Iterator<Item = usize>) -> RowsAndColumns {
        let axis = |number| if self.kinds[ROW].contains(&number) { Axis::Rows } else { Axis::Columns };
        by_axis(numbers.map(|number| (axis(number), self.places[number] as u32)))
    }

    /// The line with this number, as the board knows it.
    pub(crate) fn line(&self, number: usize) -> Line {
        let place = self.places[number];
        match self.kinds.iter().position(|kind| kind.contains(&number)) {
            Some(ROW) => Line::Row(place as u32),
            Some(COLUMN) => Line::Column(place as u32),
            Some(RISING) => Line::Diagonal(Diagonal::Rising(place)),
            _ => Line::Diagonal(Diagonal::Falling(2 * u64::from(self.n - 1) - place)),
        }
    }
}
