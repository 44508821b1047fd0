//! Nearly uniform samples from a large and open board, by a random walk among its solutions (a Markov chain).
//!
//! A try swaps the columns of two rows, if the result is a solution too. Trying the same rows again would undo that, so
//! any series of tries that is fixed beforehand keeps a uniform solution uniform. About one try in a hundred succeeds.
//!
//! A step tries one row against 64 neighbouring rows in turn. Two reads of bits show which of those could take her
//! column, and only that tenth is looked at.
//!
//! Random swaps mix a permutation at about the time when each element has moved. So a burn-in measures how many steps
//! that takes, and each sample walks twice as many, from the solution at which the burn-in has ended. Where a solution
//! allows only few swaps, the walk often undoes its own, so it is longer still.

use std::hint::black_box;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;
use crate::simd::{ones, with_simd};

/// The walk may not reach all solutions unless they allow so many swaps on average. On an open board they allow about
/// the square of its free rows over 200, so it is not even tried with fewer rows than these.
const FEWEST_SWAPS: f64 = 10.0;
const FEWEST_ROWS: usize = 56;
/// With fewer swaps than this, the walk is longer in proportion.
const AMPLE_SWAPS: f64 = 80.0;
/// The walk is not tried either if more than one in so many squares of a line are blocked.
const RARELY_BLOCKED: usize = 16;
/// On an open board, each queen has moved after 5 to 30 steps for each. With more than this, the board is not open.
const MOST_STEPS_A_QUEEN: u64 = 60;
/// A burn-in can end early by luck, so a sample has at least this many.
const FEWEST_STEPS_A_QUEEN: u64 = 16;
/// So many steps in a row are between the same two windows, whose columns and diagonals are then in the cache.
/// Each takes six bits of one random word.
const STEPS_A_PAIR: u64 = 10;
/// So many pairs of windows are fetched into the cache at once.
const PAIRS_A_GROUP: usize = 4;
const STEPS_A_GROUP: u64 = PAIRS_A_GROUP as u64 * STEPS_A_PAIR;

pub(crate) struct Swaps {
    puzzle: Arc<Puzzle>,
    free_rows: Vec<u32>,
    windows: Vec<Window>,
    start: Buffer<u32>,
    /// Those of one sample.
    pub(crate) steps: u64,
}

/// A run of 64 rows.
#[derive(Clone, Copy)]
struct Window {
    first: u32,
    /// A bit for each free row. There is one at least.
    free: u64,
}

/// A solution.
struct Walker {
    columns: Buffer<u32>,
    diagonals: TakenDiagonals,
}

impl Swaps {
    pub(super) fn suits(puzzle: &Puzzle) -> bool {
        let board = &puzzle.board;
        let most = puzzle.free() / RARELY_BLOCKED;
        let is_open_along = |axis: Axis| {
            let mut lines: Vec<u32> = board.blocked().map(|square| axis.line_of(square)).collect();
            lines.sort_unstable();
            lines.chunk_by(|a, b| a == b).all(|blocked| blocked.len() <= most)
        };
        puzzle.free() >= FEWEST_ROWS
            && board.blocked_diagonals().len() <= most
            && Axis::BOTH.into_iter().all(is_open_along)
    }

    /// `start` is a solution. A burn-in has to follow.
    pub(crate) fn new(puzzle: &Arc<Puzzle>, start: Buffer<u32>, control: &Control) -> Result<Self, Halt> {
        let free_rows = puzzle.free_lines(Axis::Rows, control)?;
        let window =
            |rows: &[u32]| Window { first: rows[0] / 64 * 64, free: rows.iter().map(|row| 1 << (row % 64)).sum() };
        let windows = free_rows.chunk_by(|a, b| a / 64 == b / 64).map(window).collect();
        Ok(Swaps { puzzle: puzzle.clone(), free_rows, windows, start, steps: 0 })
    }

    /// False if swaps are rare, or if some queens hardly move, so that the walk would stay near its start.
    pub(crate) fn burn_in(&mut self, rng: &mut Xoshiro256PlusPlus, control: &Control) -> Result<bool, Halt> {
        let mut walker = self.walker()?;
        // The steps that try each queen against 64 others. Given rows thin out both sides of a step.
        let (free, rows) = (self.free_rows.len() as u64, 64 * self.windows.len() as u64);
        let a_queen = rows * rows / free;
        let round = a_queen.next_multiple_of(STEPS_A_GROUP);
        let mut has_moved = memory::zeroed_vec::<u64>(self.start.len().div_ceil(64))?;
        let mut steps = 0;
        let mut moves = 0u64;
        while self.windows.iter().any(|window| has_moved[window.first as usize / 64] != window.free) {
            if steps >= MOST_STEPS_A_QUEEN * a_queen {
                return Ok(false);
            }
            let note = |row: u32| {
                has_moved[row as usize / 64] |= 1 << (row % 64);
                moves += 1;
            };
            self.walk(&mut walker, round, note, rng, control)?;
            steps += round;
        }
        // A swap moves two queens, and the mean number of swaps is the pairs of free rows times the chance of a try.
        let tries = 64.0 * free as f64 * steps as f64 / a_queen as f64;
        let swaps = (free * free / 2) as f64 * (moves / 2) as f64 / tries;
        let steps = (2 * steps).max(FEWEST_STEPS_A_QUEEN * a_queen);
        self.steps = (steps as f64 * (AMPLE_SWAPS / swaps).max(1.0)) as u64;
        self.start = walker.columns;
        Ok(swaps >= FEWEST_SWAPS)
    }

    pub(super) fn work_a_sample(&self) -> f64 {
        // A step takes no time unless its row is free, and less where the other window reaches past the board.
        let rows = (64 * self.windows.len()) as f64;
        30.0 * self.steps as f64 * self.free_rows.len() as f64 / rows * (f64::from(self.puzzle.n()) / rows).min(1.0)
    }

    pub(crate) fn draw(&self, rng: &mut Xoshiro256PlusPlus, control: &Control) -> Result<Buffer<u32>, Halt> {
        let mut walker = self.walker()?;
        self.walk(&mut walker, self.steps, |_| {}, rng, control)?;
        Ok(walker.columns)
    }

    fn walker(&self) -> Result<Walker, Halt> {
        let queens = self.free_rows.iter().map(|&row| Square::new(row, self.start[row as usize]));
        let mut diagonals = TakenDiagonals::of(&self.puzzle.board)?;
        queens.clone().for_each(|queen| diagonals.toggle(queen.row, queen.column));
        Ok(Walker { columns: self.puzzle.columns_with(queens)?, diagonals })
    }

    /// Tells `moved` of each row whose queen moves.
    fn walk(
        &self,
        walker: &mut Walker,
        steps: u64,
        mut moved: impl FnMut(u32),
        rng: &mut Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<(), Halt> {
        control.check()?;
        with_simd!(self.puzzle.backend, |_simd| {
            for group in 0..steps.div_ceil(STEPS_A_GROUP) {
                control.check_at(group as usize)?;
                // These choices need not be exactly uniform, as long as they do not depend on the solution.
                let mut any_window = || self.windows[rng.random_range(0..self.windows.len())];
                let pairs = [(); PAIRS_A_GROUP].map(|()| [any_window(), any_window()]);
                // These plain reads fetch the windows side by side. The steps would wait for one cache line at a time.
                let rows = pairs.as_flattened().iter().flat_map(|window| (window.first..window.first + 64).step_by(16));
                black_box(rows.filter_map(|row| walker.columns.get(row as usize)).fold(0, |all, column| all | column));
                for [own, other] in pairs {
                    let mut bits = rng.next_u64();
                    for _ in 0..STEPS_A_PAIR {
                        if own.free >> (bits % 64) & 1 == 1 {
                            self.step(walker, own.first + (bits % 64) as u32, other, &mut moved);
                        }
                        bits /= 64;
                    }
                }
            }
            Ok(())
        })
    }

    /// Tries `row` against each free row of a window.
    #[inline(always)]
    fn step(&self, walker: &mut Walker, row: u32, window: Window, moved: &mut impl FnMut(u32)) {
        let Window { first, free: mut untried } = window;
        let Walker { columns, diagonals } = walker;
        let columns = &mut **columns;
        loop {
            let own = columns[row as usize];
            // Which of them fit cannot be predicted, so all are tested, without a branch.
            let mut fitting = 0;
            for at in ones(untried & !diagonals.attacked(first, own)) {
                fitting |= u64::from(diagonals.are_free(row, columns[(first + at) as usize])) << at;
            }
            if fitting == 0 {
                return;
            }
            let other_row = first + fitting.trailing_zeros();
            let other = columns[other_row as usize];
            untried &= !(fitting ^ (fitting - 1));
            if self.puzzle.has_block(row, other) || self.puzzle.has_block(other_row, own) {
                continue;
            }
            for (row, from, to) in [(row, own, other), (other_row, other, own)] {
                diagonals.toggle(row, from);
                diagonals.toggle(row, to);
                columns[row as usize] = to;
                moved(row);
            }
        }
    }
}
