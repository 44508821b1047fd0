//! What is left of a puzzle around its queens, and the listing of its open squares.
//!
//! It lists all of them, or a random sample, or those of the tight lines: rows and columns that have far fewer open
//! squares than the rest of the board.

use std::sync::Arc;

use num_integer::gcd;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::axes::{Axis, RowsAndColumns, by_axis, each_line};
use super::open::OpenSquares;
use super::puzzle::Puzzle;
use super::taken::TakenDiagonals;
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt, STRETCH};
use crate::runtime::memory::{self, Buffer};

/// A line is looked at for tightness if it has a blocked square for every so many free rows. Looking then costs no
/// more than a small multiple of reading those squares.
const SUSPECT: usize = 16;
/// It may be tight if no more than one in so many of its squares is open.
const TIGHT: usize = 4;
/// Every other line has twice as many open squares as a tight one, and this many more.
const GAP: usize = 8;
/// The most open squares on all tight lines together.
const MOST_TIGHT_SQUARES: usize = 1 << 20;

pub(crate) struct Remainder {
    puzzle: Arc<Puzzle>,
    diagonals: TakenDiagonals,
    /// The rows and the columns without a queen, in order.
    free: RowsAndColumns,
    /// Those of them that are to get one.
    pub(crate) required: RowsAndColumns,
}

impl Remainder {
    /// With `required` lines, only those are to get a queen. Else all the free ones are.
    pub(crate) fn new(
        puzzle: &Arc<Puzzle>,
        required: Option<&RowsAndColumns>,
        control: &Control,
    ) -> Result<Self, Halt> {
        memory::require(16 * puzzle.free() as u64 + u64::from(puzzle.n()) / 2)?;
        let free = puzzle.free_rows_and_columns(control)?;
        let [rows, columns] = required.unwrap_or(&free).each_ref().map(|lines| memory::collect(lines.iter().copied()));
        Ok(Remainder {
            puzzle: puzzle.clone(),
            diagonals: TakenDiagonals::of(&puzzle.board)?,
            required: [rows?, columns?],
            free,
        })
    }

    pub(crate) fn free_rows(&self) -> usize {
        self.free[Axis::Rows].len()
    }

    pub(crate) fn required_lines(&self) -> usize {
        self.required[Axis::Rows].len() + self.required[Axis::Columns].len()
    }

    /// Adds queens that stand on open squares, and do not attack each other.
    pub(crate) fn place(&mut self, queens: &[Square]) {
        queens.iter().for_each(|queen| self.diagonals.toggle(queen.row, queen.column));
        for axis in Axis::BOTH {
            let mut taken: Vec<u32> = queens.iter().map(|&queen| axis.line_of(queen)).collect();
            taken.sort_unstable();
            for lines in [&mut self.free[axis], &mut self.required[axis]] {
                lines.retain(|line| taken.binary_search(line).is_err());
            }
        }
    }

    /// The square where a free line of `axis` crosses another, if it is open.
    #[inline(always)]
    fn open_at(&self, axis: Axis, line: u32, across: u32, has_block: impl FnOnce(u32, u32) -> bool) -> Option<Square> {
        let Square { row, column } = axis.square(line, across);
        (!has_block(row, column) && self.diagonals.are_free(row, column)).then_some(Square::new(row, column))
    }

    fn open_on(&self, axis: Axis, line: u32) -> impl Iterator<Item = Square> {
        let mut has_block = self.puzzle.blocks_in_order();
        self.free[axis.other()].iter().filter_map(move |&across| self.open_at(axis, line, across, &mut has_block))
    }

    /// Every open square of the required lines; `None` if they are more than `most`.
    pub(crate) fn all(&self, most: usize, control: &Control) -> Result<Option<OpenSquares>, Halt> {
        let mut segments = Vec::new();
        let mut len = 0;
        let mut required_rows = self.required[Axis::Rows].iter().peekable();
        let mut has_block = self.puzzle.blocks_in_order();
        for (step, &row) in self.free[Axis::Rows].iter().enumerate() {
            let columns = if required_rows.next_if_eq(&&row).is_some() {
                &self.free[Axis::Columns]
            } else {
                &self.required[Axis::Columns]
            };
            if columns.len() > 64 { control.check() } else { control.check_at(step) }?;
            for square in columns.iter().filter_map(|&column| self.open_at(Axis::Rows, row, column, &mut has_block)) {
                extend(&mut segments, square)?;
                len += 1;
            }
            if len > most {
                return Ok(None);
            }
        }
        Ok(Some(OpenSquares::new(self.puzzle.n(), &segments, &self.required, control)?))
    }

    /// Up to `most` random open squares of each required line, and the squares that were looked at.
    pub(crate) fn sample(
        &self,
        most: usize,
        rng: &mut Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<(OpenSquares, u64), Halt> {
        let free = self.free[Axis::Rows].len();
        let mut squares = Vec::new();
        let mut looked_at = 0;
        for (axis, line) in each_line(&self.required) {
            control.check()?;
            // Steps of a random length that is coprime to the number of squares reach each of them once.
            let mut at = rng.random_range(0..free);
            let step = rng.random_range(free / 4..=free / 2);
            let step = (step..).find(|&step| gcd(step, free) == 1).unwrap_or(1);
            let tries = (0..free).filter_map(|_| {
                at = if at + step < free { at + step } else { at + step - free };
                looked_at += 1;
                self.open_at(axis, line, self.free[axis.other()][at], |row, column| self.puzzle.has_block(row, column))
            });
            memory::reserve(&mut squares, most)?;
            squares.extend(tries.take(most));
        }
        sort(&mut squares, control)?;
        squares.dedup();
        let mut segments = Vec::new();
        for (step, square) in squares.into_iter().enumerate() {
            control.check_at(step)?;
            extend(&mut segments, square)?;
        }
        Ok((OpenSquares::new(self.puzzle.n(), &segments, &self.required, control)?, looked_at))
    }

    /// The rows and the columns that blocked squares have made much tighter than the rest of the board, if any.
    pub(crate) fn tight_lines(&self, control: &Control) -> Result<Option<RowsAndColumns>, Halt> {
        let n = self.puzzle.n() as usize;
        let free = self.free[Axis::Rows].len();
        let mut blocked = Buffer::<u32>::zeroed(2 * n)?;
        let blocked = &mut *blocked;
        for (step, square) in self.puzzle.board.blocked().enumerate() {
            control.check_at(step)?;
            blocked[square.row as usize] += 1;
            blocked[n + square.column as usize] += 1;
        }
        let mut tight = Vec::new();
        for (axis, line) in each_line(&self.free) {
            if may_have_tight_lines(free, blocked[axis as usize * n + line as usize] as usize) {
                control.check()?;
                tight.push((self.open_on(axis, line).take(2 * (free / TIGHT) + GAP).count(), axis, line));
            }
        }
        tight.sort_unstable();
        // The tight lines end at a gap: the last one that keeps them within the limit.
        let mut squares = 0;
        let mut end = 0;
        for (at, &(open, ..)) in tight.iter().enumerate() {
            let next = tight.get(at + 1).map_or(if tight.len() < 2 * free { free } else { 0 }, |next| next.0);
            squares += open;
            if open <= free / TIGHT && squares <= MOST_TIGHT_SQUARES && next >= 2 * open + GAP {
                end = at + 1;
            }
        }
        Ok((end > 0).then(|| by_axis(tight[..end].iter().map(|&(_, axis, line)| (axis, line)))))
    }
}

/// A long list is halved first, so that a stop is seen meanwhile.
fn sort(squares: &mut [Square], control: &Control) -> Result<(), Halt> {
    control.check()?;
    if squares.len() <= 16 * STRETCH {
        squares.sort_unstable();
        return Ok(());
    }
    let (lower, _, upper) = squares.select_nth_unstable(squares.len() / 2);
    sort(lower, control).and_then(|()| sort(upper, control))
}

/// Adds a square to segments in row order.
#[inline(always)]
fn extend(segments: &mut Vec<(Square, u32)>, square: Square) -> crate::error::Result<()> {
    match segments.last_mut() {
        Some((first, len)) if first.row == square.row && first.column + *len == square.column => *len += 1,
        _ => memory::push(segments, (square, 1))?,
    }
    Ok(())
}

/// Whether a board with so many free rows has the blocked squares that a tight line needs.
pub(crate) fn may_have_tight_lines(free: usize, blocked: usize) -> bool {
    blocked > free / SUSPECT
}
