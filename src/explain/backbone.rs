//! Finds the open squares that have a queen in every solution, or in none. (In constraint solving, that is the
//! backbone.)
//!
//! Only one thing has to be learned of each square: whether some solution uses it. A square is then forced if it is the
//! only such square of its row. Two searches learn that, with equal shares of the work:
//!
//! - The race lists solutions. If it comes to their end, every square that none has used is impossible. That decides a
//!   puzzle with few solutions in one search.
//! - Each square that is still unknown is given a queen, and that board is solved. A solution shows N squares to be
//!   possible at once, and their images under the board's symmetries too.
//!
//! The work for a square starts small, and grows from round to round. So a hard square holds up no easy one.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use super::report::Squares;
use super::square_set::SquareSet;
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::error::Result;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::puzzle::Puzzle;
use crate::solve::{Every, Reason, attempt};
use crate::verify::Solution;

/// The work for a square in the first round, without the part that grows with the board, and its growth in a round.
const FIRST_WORK: u64 = 1_000_000;
const GROWTH: u64 = 4;

/// What is known of a square.
const CLOSED: u8 = 0;
const UNKNOWN: u8 = 1;
const POSSIBLE: u8 = 2;
const IMPOSSIBLE: u8 = 3;

pub(super) struct Backbone {
    known: Knowledge,
    every: Every,
}

struct Knowledge {
    puzzle: Arc<Puzzle>,
    free: RowsAndColumns,
    symmetries: Vec<Symmetry>,
    /// For each square, in row order.
    states: Vec<AtomicU8>,
}

impl Backbone {
    /// Searches until the board has a solution. The inner error says why it has none. Its given queens do not clash.
    pub(super) fn start(
        puzzle: Arc<Puzzle>,
        workers: &Workers,
        control: &Control,
    ) -> Result<Result<Self, Reason>, Halt> {
        let mut every = Every::new(puzzle.clone())?;
        let first = loop {
            control.check()?;
            match (every.advance(workers, &control.without_progress())?, &every.end) {
                (found, _) if !found.is_empty() => break found,
                (_, Some(reason)) => return Ok(Err(reason.clone())),
                _ => {}
            }
        };
        let known = Knowledge::new(puzzle, control)?;
        first.into_iter().try_for_each(|columns| known.add_solution(columns, control))?;
        Ok(Ok(Backbone { known, every }))
    }

    /// Goes on until no square is unknown.
    pub(super) fn finish(&mut self, workers: &Workers, control: &Control) -> Result<(), Halt> {
        let Backbone { known, every } = self;
        let open = known.count(|state| state != CLOSED);
        let mut work = FIRST_WORK + 1000 * known.puzzle.free() as u64;
        // The work of the attempts that have not found a solution. The list gets as much.
        let fruitless = AtomicU64::new(0);
        loop {
            // A stretch of rows for each thread, so that the list has its turns on a large board too.
            for rows in known.free[Axis::Rows].chunks(4 * workers.threads()) {
                while every.end.is_none() && every.work() < fruitless.load(Relaxed) {
                    control.check()?;
                    let found = every.advance(workers, &control.without_progress())?;
                    found.into_iter().try_for_each(|columns| known.add_solution(columns, control))?;
                }
                if every.end.is_some() {
                    known.states.iter_mut().map(AtomicU8::get_mut).filter(|at| **at == UNKNOWN).for_each(|state| {
                        *state = IMPOSSIBLE;
                    });
                    return Ok(());
                }
                let squares = rows.iter().flat_map(|&row| known.squares_on(Axis::Rows, row));
                let unknown = memory::collect(squares.filter(|&square| known.state(square) == UNKNOWN))?;
                workers.share(unknown.into_iter(), control, |square, control| {
                    fruitless.fetch_add(known.try_square(square, work, control)?, Relaxed);
                    Ok(())
                })?;
            }
            let unknown = known.count(|state| state == UNKNOWN);
            if unknown == 0 {
                return Ok(());
            }
            control.progress.start(open - unknown, open);
            work = work.saturating_mul(GROWTH);
        }
    }

    pub(super) fn squares(&self) -> Result<Squares> {
        let known = &self.known;
        // For each free line, how many of its squares are in this state.
        let counts = |axis: Axis, state: u8| {
            let mut counts = vec![0; known.puzzle.n() as usize];
            let squares = known.all_squares().filter(|&square| known.state(square) == state);
            squares.for_each(|square| counts[axis.line_of(square) as usize] += 1);
            counts
        };
        let possible_in_row = counts(Axis::Rows, POSSIBLE);
        let unknown_in_row = counts(Axis::Rows, UNKNOWN);
        let unknown_in_column = counts(Axis::Columns, UNKNOWN);
        let empty = || SquareSet::new(known.puzzle.n());
        let mut squares = Squares { forced: empty()?, impossible: empty()?, undecided: empty()? };
        for square in known.all_squares() {
            let (row, column) = (square.row as usize, square.column as usize);
            let set = match known.state(square) {
                IMPOSSIBLE => &mut squares.impossible,
                UNKNOWN => &mut squares.undecided,
                // Every solution so far has it, so it is the only possible square of its column too.
                POSSIBLE if possible_in_row[row] == 1 => match unknown_in_row[row].min(unknown_in_column[column]) {
                    0 => &mut squares.forced,
                    _ => &mut squares.undecided,
                },
                _ => continue,
            };
            set.insert(square);
        }
        Ok(squares)
    }
}

impl Knowledge {
    fn new(puzzle: Arc<Puzzle>, control: &Control) -> Result<Self, Halt> {
        let known = Knowledge {
            free: puzzle.free_rows_and_columns(control)?,
            symmetries: puzzle.board.symmetries(),
            states: memory::collect((0..puzzle.n().pow(2)).map(|_| AtomicU8::new(CLOSED)))?,
            puzzle,
        };
        for (step, square) in known.all_squares().enumerate() {
            control.check_at(step)?;
            if known.puzzle.is_open(square) {
                known.slot(square).store(UNKNOWN, Relaxed);
            }
        }
        Ok(known)
    }

    fn slot(&self, square: Square) -> &AtomicU8 {
        &self.states[(square.row * self.puzzle.n() + square.column) as usize]
    }

    fn state(&self, square: Square) -> u8 {
        self.slot(square).load(Relaxed)
    }

    fn count(&self, is_wanted: impl Fn(u8) -> bool) -> u64 {
        self.states.iter().filter(|state| is_wanted(state.load(Relaxed))).count() as u64
    }

    /// The squares where this free line crosses the others.
    fn squares_on(&self, axis: Axis, line: u32) -> impl Iterator<Item = Square> {
        self.free[axis.other()].iter().map(move |&across| axis.square(line, across))
    }

    fn all_squares(&self) -> impl Iterator<Item = Square> {
        self.free[Axis::Rows].iter().flat_map(|&row| self.squares_on(Axis::Rows, row))
    }

    /// Settles an open square, and its images.
    fn learn(&self, square: Square, state: u8) {
        let images = self.symmetries.iter().map(|symmetry| symmetry.apply(self.puzzle.n(), square));
        images.filter(|&image| self.state(image) != state).for_each(|image| self.slot(image).store(state, Relaxed));
    }

    fn add_solution(&self, columns: Buffer<u32>, control: &Control) -> Result<(), Halt> {
        let one = Workers::new(Some(1))?;
        let solution = Solution::found(&self.puzzle.board, columns, &one, &control.without_progress())?;
        let queens = self.free[Axis::Rows].iter().map(|&row| Square::new(row, solution.columns()[row as usize]));
        queens.for_each(|queen| self.learn(queen, POSSIBLE));
        Ok(())
    }

    /// Looks for a solution with a queen on this square. Returns the `work` that it was given, if it found none.
    fn try_square(&self, square: Square, work: u64, control: &Control) -> Result<u64, Halt> {
        if self.state(square) != UNKNOWN {
            return Ok(0);
        }
        let seed = work ^ u64::from(square.row) << 48 ^ u64::from(square.column) << 32;
        match attempt(self.puzzle.with_queens(&[square])?, seed, work, control)? {
            Some(Ok(columns)) => return self.add_solution(columns, control).map(|()| 0),
            Some(Err(_)) => self.learn(square, IMPOSSIBLE),
            None => {}
        }
        Ok(work)
    }
}
