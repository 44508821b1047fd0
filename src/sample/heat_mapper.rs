//! Makes a heat map in one of three ways. Without a time limit, the choice depends on the board and the seed alone.
//!
//! | way | for |
//! | --- | --- |
//! | one count for each square, up to symmetry, with a queen given there | many solutions that are quick to count |
//! | a tally of all solutions | a board whose solutions a sampler would list |
//! | a tally of samples and of their images under the board's symmetries | any other |

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::heatmap::{Heatmap, HeatmapReport, Mapped, Sampling};
use super::method::SamplingMethod;
use super::sampler::Samples;
use crate::board::Board;
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::count::{Counter, predict};
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt, Limits, Stop, limit_setters};
use crate::runtime::workers::{Workers, lock};
use crate::runtime::{entropy, memory};
use crate::search::axes::Axis;
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;

/// The most rows of a board, as for a picture.
const MOST_ROWS: u32 = 5000;
/// Up to about so many solutions, listing them is quicker than a count for each square.
const FEW_SOLUTIONS: f64 = 1e5;
/// The most nanoseconds of one core that the counts may be predicted to take.
const MOST_COUNTING: f64 = 5e9;
/// Unless the caller names their number, the samples take about so much work, and are within these bounds.
const SAMPLING: f64 = 3e9;
const FEWEST_SAMPLES: u64 = 200;
const MOST_SAMPLES: u64 = 200_000;

/// Finds each square's share of the solutions of a [`Board`] of up to 5,000 rows: exactly where that takes no more than
/// some seconds, and else from uniform samples.
///
/// ```
/// use n_queens::sample::Mapped;
/// use n_queens::{Board, HeatMapper};
///
/// let Mapped::Heatmap(map) = HeatMapper::new().map(&Board::new(8)?)?.outcome else { unreachable!() };
/// assert_eq!((map.count(0, 0), map.count(0, 3), map.total()), (Some(4), Some(18), Some(92)));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct HeatMapper {
    samples: Option<u64>,
    seed: Option<u64>,
    limits: Limits,
}

impl HeatMapper {
    /// A mapper with a fresh seed, on all cores, without limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws so many samples, even where an exact map would be quick. Four times as many halve the error.
    pub fn samples(mut self, samples: u64) -> Self {
        self.samples = Some(samples);
        self
    }

    /// Draws the samples from this seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    limit_setters!();

    /// Maps `board`. If it is stopped while it draws samples, it maps those that it has.
    ///
    /// # Errors
    /// `Argument` for a board of more than 5,000 rows, 0 samples, or a bad number of threads;
    /// `Memory`.
    pub fn map(&self, board: &Board) -> Result<HeatmapReport> {
        if board.n() > MOST_ROWS {
            return Err(Error::argument(format!("a heat map takes up to {MOST_ROWS} rows, not {}", board.n())));
        }
        if self.samples == Some(0) {
            return Err(Error::argument("a heat map needs at least 1 sample"));
        }
        memory::require(Puzzle::bytes(board) + 8 * u64::from(board.n()).pow(2))?;
        let start = Instant::now();
        let made = Halt::split(self.make(board, Workers::new(self.limits.threads)?, self.limits.start()))?;
        let (outcome, stopped) = made.unwrap_or_else(|why| (Mapped::GaveUp(why), Some(why)));
        Ok(HeatmapReport { outcome, stopped, elapsed: start.elapsed() })
    }

    fn make(&self, board: &Board, workers: Workers, control: Control) -> Result<(Mapped, Option<Stop>), Halt> {
        let puzzle = Puzzle::new(board, Backend::best());
        let mut tally = Tally::new(board)?;
        if self.samples.is_none()
            && let Some(squares) = squares_to_count(&puzzle, &tally.symmetries, &workers, &control)?
        {
            tally.count(squares, &workers, &control)?;
            if tally.map.total > 0 {
                return Ok((Mapped::Heatmap(tally.map), None));
            }
        }
        let seed = self.seed.map_or_else(entropy::draw, Ok)?;
        let method = match SamplingMethod::choose(&puzzle, seed, &workers, &control)? {
            Ok(method) => method,
            Err(reason) => return Ok((Mapped::NoSolution(reason), None)),
        };
        if let (SamplingMethod::Table(table), None) = (&method, self.samples) {
            for at in 0..table.len {
                control.check_at(at)?;
                tally.add(table.solution(at)?.iter().copied(), Symmetry::IDENTITY);
            }
            return Ok((Mapped::Heatmap(tally.map), None));
        }

        let by_work = ((SAMPLING / method.work_a_sample()) as u64).clamp(FEWEST_SAMPLES, MOST_SAMPLES);
        let mut sampling = Sampling { samples: 0, uniformity: method.uniformity(), seed };
        let mut samples = Samples::new(board, seed, self.samples.unwrap_or(by_work), workers, control);
        samples.method = Some(method);
        for solution in samples.by_ref() {
            let solution = solution?;
            tally.symmetries.clone().into_iter().for_each(|symmetry| tally.add(solution.iter(), symmetry));
            sampling.samples += 1;
        }
        match samples.stopped() {
            Some(why) if why == Stop::OutOfBudget || sampling.samples == 0 => Err(why.into()),
            stopped => Ok((Mapped::Heatmap(Heatmap { sampling: Some(sampling), ..tally.map }), stopped)),
        }
    }
}

/// One open square of each class under the symmetries, with the board that has a queen there. `None` unless counting
/// all of those is the quickest exact way, and is quick.
fn squares_to_count(
    puzzle: &Arc<Puzzle>,
    symmetries: &[Symmetry],
    workers: &Workers,
    control: &Control,
) -> Result<Option<Vec<(Square, Board)>>, Halt> {
    if predict(&puzzle.board).is_none_or(|whole| whole.solutions <= FEW_SOLUTIONS) {
        return Ok(None);
    }
    // Half of the time stays for samples, in case the prediction is wrong.
    let time_left = control.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
    let in_time = |left: std::time::Duration| left.as_nanos() as f64 / 2.0 * workers.within_cores().threads() as f64;
    let mut budget = time_left.map_or(MOST_COUNTING, |left| in_time(left).min(MOST_COUNTING));
    let free = puzzle.free_rows_and_columns(control)?;
    let mut squares = Vec::new();
    for square in free[Axis::Rows].iter().flat_map(|&row| free[Axis::Columns].iter().map(move |&at| (row, at).into())) {
        if puzzle.is_open(square) && symmetries.iter().all(|symmetry| square <= symmetry.apply(puzzle.n(), square)) {
            control.check()?;
            let board = puzzle.board.clone().with_queen(square.row, square.column)?;
            budget -= predict(&board).map_or(f64::INFINITY, |part| part.nanoseconds);
            if budget < 0.0 {
                return Ok(None);
            }
            squares.push((square, board));
        }
    }
    Ok(Some(squares))
}

/// A map in the making.
struct Tally {
    map: Heatmap,
    symmetries: Vec<Symmetry>,
}

impl Tally {
    fn new(board: &Board) -> Result<Self> {
        let counts = memory::zeroed_vec(board.n().pow(2) as usize)?;
        let map = Heatmap { board: board.clone(), counts, total: 0, sampling: None };
        Ok(Tally { map, symmetries: board.symmetries() })
    }

    fn at(&mut self, square: Square) -> &mut u64 {
        &mut self.map.counts[(square.row * self.map.board.n() + square.column) as usize]
    }

    /// Adds the image of a solution.
    fn add(&mut self, columns: impl Iterator<Item = u32>, symmetry: Symmetry) {
        let n = self.map.board.n();
        (0..).zip(columns).for_each(|queen| *self.at(symmetry.apply(n, queen.into())) += 1);
        self.map.total += 1;
    }

    /// Counts the solutions with a queen on each of these squares, a square to a thread.
    fn count(&mut self, squares: Vec<(Square, Board)>, workers: &Workers, control: &Control) -> Result<(), Halt> {
        control.progress.start(0, squares.len() as u64);
        let counted = Mutex::new(Vec::new());
        workers.share(squares.into_iter(), control, |(square, board), control| {
            let total = Counter::new().limits(control.for_one_thread()).count(&board)?.outcome.total()?;
            lock(&counted).push((square, total as u64));
            control.progress.advance(1);
            Ok(())
        })?;

        let n = self.map.board.n();
        for (square, count) in std::mem::take(&mut *lock(&counted)) {
            self.symmetries.clone().into_iter().for_each(|symmetry| *self.at(symmetry.apply(n, square)) = count);
        }
        let rows = || self.map.counts.chunks(n as usize).map(|row| row.iter().sum::<u64>());
        let total = rows().max().unwrap_or(0);
        for queen in self.map.board.clone().queens() {
            *self.at(queen) = total;
        }
        self.map.total = total;

        // Every solution has one queen on each line, so the counts check each other.
        let sum = |axis: Axis, line| {
            (0..n).map(|across| axis.square(line, across)).map(|at| self.map.hits(at.row, at.column)).sum::<u64>()
        };
        if Axis::BOTH.into_iter().any(|axis| (0..n).any(|line| sum(axis, line) != total)) {
            return Err(Error::internal("the counts of two lines of a heat map differ").into());
        }
        Ok(())
    }
}
