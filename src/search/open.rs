//! Open squares as a problem of covering: every *needy* line must get one queen, and no line may get two.
//!
//! The needy lines are all the free rows and columns, or only some of them. A board has no solution if some of its
//! lines cannot be covered, so a search may refute a few lines of a huge board, or settle them before the rest.
//!
//! The lines that occur are numbered from 0: rows, columns, rising diagonals, falling diagonals, each kind from left to
//! right. So along a run of open squares in one row, the other three numbers all go up by one at each step.

use std::ops::Range;

use crate::board::square::Square;
use crate::board::{Diagonal, Line};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};

/// The numbers of a square's row, column, rising diagonal and falling diagonal.
pub(crate) type Lines = [u32; 4];

/// Neighbouring open squares of one row.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Those of the first square.
    pub(crate) lines: Lines,
    pub(crate) len: u32,
}

pub(crate) struct OpenSquares {
    n: u32,
    /// The numbers of each kind of line.
    pub(crate) kinds: [Range<usize>; 4],
    /// For each line, its place on the board among its kind, from the left or from the top.
    places: Vec<u64>,
    pub(crate) is_needy: Vec<bool>,
    /// In row order.
    pub(crate) runs: Vec<Run>,
    pub(crate) len: usize,
}

impl OpenSquares {
    /// From the first square and the length of each run, and the needy rows and columns.
    pub(crate) fn new(n: u32, runs: &[(Square, u32)], needy: &[Vec<u32>; 2], control: &Control) -> Result<Self, Halt> {
        let side = n as usize;
        let firsts = [0, side, 2 * side, 4 * side, 6 * side];
        let slots = |at: Square| {
            let (row, column) = (at.row as usize, at.column as usize);
            [row, side + column, 2 * side + row + column, 5 * side - 1 + column - row]
        };
        let needy_slots = (0..2).flat_map(|kind| needy[kind].iter().map(move |&line| firsts[kind] + line as usize));

        // Each slot first says whether its line occurs, and then holds its number.
        let mut numbers = Buffer::<u32>::zeroed(6 * side)?;
        let numbers = &mut *numbers;
        needy_slots.clone().for_each(|slot| numbers[slot] = 1);
        for (step, &(first, len)) in runs.iter().enumerate() {
            control.check_at(step)?;
            let [row, others @ ..] = slots(first);
            numbers[row] = 1;
            others.into_iter().for_each(|slot| numbers[slot..][..len as usize].fill(1));
        }
        let (mut places, mut kinds) = (Vec::new(), [0; 4].map(|_| 0..0));
        for (kind, range) in kinds.iter_mut().enumerate() {
            range.start = places.len();
            for (place, number) in (0..).zip(&mut numbers[firsts[kind]..firsts[kind + 1]]).filter(|(_, at)| **at == 1) {
                *number = places.len() as u32;
                memory::push(&mut places, place)?;
            }
            range.end = places.len();
        }

        let mut is_needy = memory::collect(places.iter().map(|_| false))?;
        needy_slots.for_each(|slot| is_needy[numbers[slot] as usize] = true);
        let len = runs.iter().map(|&(_, len)| len as usize).sum();
        let numbered = runs.iter().map(|&(first, len)| Run { lines: slots(first).map(|slot| numbers[slot]), len });
        Ok(OpenSquares { n, kinds, places, is_needy, runs: control.collect(runs.len(), numbered)?, len })
    }

    pub(crate) fn lines(&self) -> usize {
        self.places.len()
    }

    /// Every square, in row order.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Lines> + '_ {
        self.runs.iter().flat_map(|&Run { lines: [row, column, rising, falling], len }| {
            (0..len).map(move |step| [row, column + step, rising + step, falling + step])
        })
    }

    pub(crate) fn square(&self, [row, column, ..]: Lines) -> Square {
        Square::new(self.places[row as usize] as u32, self.places[column as usize] as u32)
    }

    /// The line with this number, as the board knows it.
    pub(crate) fn line(&self, number: usize) -> Line {
        let place = self.places[number];
        match self.kinds.iter().position(|kind| kind.contains(&number)) {
            Some(0) => Line::Row(place as u32),
            Some(1) => Line::Column(place as u32),
            Some(2) => Line::Diagonal(Diagonal::Rising(place)),
            _ => Line::Diagonal(Diagonal::Falling(2 * u64::from(self.n - 1) - place)),
        }
    }
}
