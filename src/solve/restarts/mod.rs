//! The `restarts` strategy: domain reduction with random value order and restarts.
//!
//! Storing the open squares of every row would cost N² bits, and they matter only for the last few rows. So a large
//! board is filled in three steps:
//!
//! 1. [`strokes`] gives nearly every column an unattacked row, by word operations on the diagonals, on all threads.
//! 2. The rows that are left [`scatter`]: they draw random free columns until one is unattacked. On a huge board,
//!    [`draws`] does most of that on all threads. A row that finds none takes the column of a placed queen, who moves to
//!    a free one: see [`repair`].
//! 3. Any last rows are searched exactly, with some placed queens lifted to give them room (large neighbourhood
//!    search). Only this step restarts. Each time it lifts other queens, and more of them, up to the whole board.
//!
//! Throughout, the placed queens attack nobody, and `open` holds exactly the rows and the columns without one. A
//! small board comes here only if its [`first_try`](super::first_try) has failed.

mod draws;
mod plan;
mod repair;
mod scatter;
mod schedule;
mod strokes;

use std::collections::{BTreeSet, HashSet};
use std::mem::take;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use crate::board::square::Square;
use crate::board::{Board, Line};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::domain::counted::Counted;
use crate::search::puzzle::Puzzle;
use crate::search::recorder::{Action, Recorder};
use crate::search::taken::TakenDiagonals;
use crate::search::tree::{SLICE, Step, Tree, View, Walk};

use strokes::VACANT;

/// Queens lifted for the first exact search. Fewer fail more often; the cost grows with the square of the rows.
const LIFT: usize = 24;

/// Whether step 1 pays. It ignores given queens' rows and columns, and what it puts there is lifted afterwards.
fn uses_strokes(board: &Board) -> bool {
    board.n() >= plan::SMALLEST && board.queens().len() <= board.n() as usize / 16
}

/// An upper estimate of the rows that step 2 meets.
pub(super) fn scattered(board: &Board) -> u64 {
    let n = u64::from(board.n());
    if uses_strokes(board) { n / 128 + 2 * board.queens().len() as u64 } else { n }
}

pub(super) struct Restarts {
    puzzle: Arc<Puzzle>,
    rng: Xoshiro256PlusPlus,
    columns: Buffer<u32>,
    diagonals: TakenDiagonals,
    /// The rows, and the columns, without a queen.
    open: RowsAndColumns,
    attempts: usize,
    last_rows: Option<LastRows>,
}

/// Step 3 while it runs. It holds the diagonals meanwhile.
struct LastRows {
    tree: Counted,
    walk: Walk,
    budget: u64,
    /// The lines that had no open square at its start, which are called starved.
    starved: Vec<(Axis, u32)>,
}

impl Restarts {
    pub(super) fn new(puzzle: Arc<Puzzle>, rng: Xoshiro256PlusPlus) -> Self {
        Restarts {
            puzzle,
            rng,
            columns: Buffer::default(),
            diagonals: TakenDiagonals::default(),
            open: Default::default(),
            attempts: 0,
            last_rows: None,
        }
    }

    fn start(&mut self, workers: &Workers, control: &Control) -> Result<(), Halt> {
        let puzzle = self.puzzle.clone();
        self.columns = puzzle.given_columns()?;
        self.diagonals = TakenDiagonals::of(&puzzle.board)?;
        let board = &puzzle.board;
        if !uses_strokes(board) {
            self.open = puzzle.free_rows_and_columns(control)?;
            self.open[Axis::Rows].iter().for_each(|&row| self.columns[row as usize] = VACANT);
            return Ok(());
        }
        // A queen's search costs about as much as the three passes of her check.
        control.progress.start(0, 6 * u64::from(board.n()));
        self.open =
            strokes::fill(&mut self.columns, &mut self.diagonals, puzzle.backend, &mut self.rng, workers, control)?;
        for square in board.blocked() {
            if self.columns[square.row as usize] == square.column {
                self.lift(square.row);
            }
        }
        if board.queens().len() > 0 {
            let given: [HashSet<u32>; 2] =
                [board.queens().map(|queen| queen.row).collect(), board.queens().map(|queen| queen.column).collect()];
            board.queens().for_each(|queen| self.lift(queen.row));
            let mut in_given_column = Buffer::<u64>::zeroed(board.n() as usize / 64 + 1)?;
            let bits = &mut *in_given_column;
            given[Axis::Columns].iter().for_each(|&column| bits[column as usize / 64] |= 1 << (column % 64));
            self.lift_where(control, |queen| bits[queen.column as usize / 64] >> (queen.column % 64) & 1 == 1)?;
            self.open.iter_mut().zip(&given).for_each(|(open, given)| open.retain(|line| !given.contains(line)));
            board.queens().for_each(|queen| self.columns[queen.row as usize] = queen.column);
        }
        let placed = (&mut *self.columns, &mut self.diagonals);
        draws::place_most(&puzzle, placed, &mut self.open, &mut self.rng, workers, control)
    }

    fn lift(&mut self, row: u32) {
        let column = std::mem::replace(&mut self.columns[row as usize], VACANT);
        if column != VACANT {
            self.diagonals.toggle(row, column);
            self.open[Axis::Rows].push(row);
            self.open[Axis::Columns].push(column);
        }
    }

    fn lift_where(&mut self, control: &Control, unwanted: impl Fn(Square) -> bool) -> Result<(), Halt> {
        const BLOCK: usize = 1 << 14;
        let mut rows = Vec::new();
        for (block, columns) in self.columns.chunks(BLOCK).enumerate() {
            control.check()?;
            let queens =
                columns.iter().enumerate().map(|(at, &column)| Square::new((block * BLOCK + at) as u32, column));
            rows.extend(queens.filter(|&queen| queen.column != VACANT && unwanted(queen)).map(|queen| queen.row));
        }
        rows.into_iter().for_each(|row| self.lift(row));
        Ok(())
    }

    /// Step 2. Returns its work.
    fn scatter(&mut self, control: &Control) -> Result<u64, Halt> {
        let Restarts { puzzle, rng, columns, diagonals, open, .. } = self;
        let columns = &mut **columns;
        open[Axis::Rows].sort_unstable();
        let place = |diagonals: &mut TakenDiagonals, queen: Square| {
            columns[queen.row as usize] = queen.column;
            diagonals.toggle(queen.row, queen.column);
        };
        let work = scatter::scatter(puzzle, open, diagonals, place, rng, control)?;
        // Where that has failed once, the board is too tight for it.
        let repairs =
            if self.attempts == 1 { repair::repair(puzzle, (columns, diagonals), open, rng, control)? } else { 0 };
        Ok(work + repairs)
    }

    /// Step 2 has tried these `rows`, in this order.
    fn record_scatter(&self, recorder: &mut Recorder, rows: &[u32]) {
        for (at, &row) in rows.iter().enumerate().filter(|&(_, &row)| self.columns[row as usize] != VACANT) {
            let so_far = self.queens().into_iter().filter(|queen| !rows[at + 1..].contains(&queen.row));
            recorder.add(Action::Place(Square::new(row, self.columns[row as usize])), || View::of_queens(so_far));
        }
    }

    fn queens(&self) -> Vec<Square> {
        (0..).zip(self.columns.iter().copied()).filter(|&(_, column)| column != VACANT).map(Square::from).collect()
    }

    fn lift_at_random(&mut self, count: usize) {
        let free = self.puzzle.free() as u32;
        if self.open[Axis::Rows].len() + count >= free as usize {
            (0..free).for_each(|rank| self.lift(self.puzzle.free_line(Axis::Rows, rank)));
        } else {
            for _ in 0..count {
                let rank = self.rng.random_range(0..free);
                self.lift(self.puzzle.free_line(Axis::Rows, rank));
            }
        }
    }

    fn start_last_rows(&mut self, spent: &mut Spent, control: &Control) -> Result<LastRows, Halt> {
        self.open.iter_mut().for_each(|lines| lines.sort_unstable());
        let mut tree = Counted::new(self.puzzle.clone(), take(&mut self.diagonals), self.open.clone(), control)?;
        tree.rng = Some(Xoshiro256PlusPlus::from_rng(&mut self.rng));
        let rows = self.open[Axis::Rows].len() as u64;
        spent.work += 2 * rows * rows + 100;
        // The Luby sequence, near enough: mostly short searches, and now and then one of any length.
        let budget = (tree.node_cost() * (4 * rows + 8)) << self.attempts.trailing_zeros();
        Ok(LastRows { starved: tree.starved(), tree, walk: Walk::default(), budget })
    }

    /// A slice of step 3.
    fn search(&mut self, mut last: LastRows, spent: &mut Spent, control: &Control) -> Result<Turn, Halt> {
        let slice = SLICE.max(last.tree.node_cost()).min(last.budget);
        spent.recorder().into_iter().for_each(|recorder| recorder.standing = self.queens());
        let (step, _) = spent.walk(slice, &mut last.tree, &mut last.walk);
        last.budget -= slice;
        match step {
            Step::Found => {
                last.tree.write(&last.walk.path, &mut self.columns);
                return Ok(self.solved());
            }
            Step::Exhausted if self.open[Axis::Rows].len() == self.puzzle.free() => {
                return Ok(Turn::Refuted(Reason::Exhausted));
            }
            Step::Paused if last.budget > 0 => {
                self.last_rows = Some(last);
                return Ok(Turn::Undecided);
            }
            _ => {}
        }
        last.walk.restart(&mut last.tree, &[], control)?;
        self.diagonals = last.tree.diagonals;
        // Feeding takes a pass over the board, and a line that starved by chance is fed by the next lift.
        if !last.starved.is_empty() && !self.puzzle.board.is_empty() && self.attempts > 2 {
            spent.work += 50 * u64::from(self.puzzle.n());
            if !self.feed(&last.starved, spent, control)? {
                return Ok(Turn::Refuted(Reason::Exhausted));
            }
        }
        Ok(Turn::Undecided)
    }

    /// Hands the columns over. A further turn starts on an empty board.
    fn solved(&mut self) -> Turn {
        self.attempts = 0;
        self.diagonals = TakenDiagonals::default();
        Turn::Solved(take(&mut self.columns))
    }

    /// Gives each starved line one of the squares that the board allows it, and lifts whatever attacks these: on a
    /// large board, random lifts would hardly ever hit the right queens. False if the board allows a line no square.
    fn feed(&mut self, starved: &[(Axis, u32)], spent: &mut Spent, control: &Control) -> Result<bool, Halt> {
        let puzzle = self.puzzle.clone();
        let free = self.puzzle.free() as u32;
        let mut fed = Vec::new();
        let mut taken = BTreeSet::new();
        let is_attacked =
            |square, taken: &BTreeSet<Line>| puzzle.board.lines_through(square).iter().any(|line| taken.contains(line));
        for &(axis, line) in starved {
            let start = self.rng.random_range(0..free);
            let mut found = None;
            for rank in (start..free).chain(0..start) {
                control.check_at(rank as usize)?;
                spent.work += 10;
                let square = axis.square(line, puzzle.free_line(axis.other(), rank));
                if puzzle.is_open(square) {
                    found = Some(square);
                    break;
                }
            }
            let Some(square) = found else { return Ok(false) };
            if !is_attacked(square, &taken) {
                taken.extend(puzzle.board.lines_through(square));
                fed.push(square);
            }
        }
        self.lift_where(control, |queen| is_attacked(queen, &taken))?;
        self.open[Axis::Rows].retain(|&row| !taken.contains(&Line::Row(row)));
        self.open[Axis::Columns].retain(|&column| !taken.contains(&Line::Column(column)));
        for queen in fed {
            self.columns[queen.row as usize] = queen.column;
            self.diagonals.toggle(queen.row, queen.column);
        }
        Ok(true)
    }
}

impl Racer for Restarts {
    fn turn(&mut self, spent: &mut Spent, workers: &Workers, control: &Control) -> Result<Turn, Halt> {
        if let Some(last_rows) = self.last_rows.take() {
            return self.search(last_rows, spent, control);
        }
        let waiting = if self.attempts == 0 { self.puzzle.free() } else { self.open[Axis::Rows].len() };
        if self.attempts == 0 {
            self.start(workers, control)?;
            spent.work += 10 * u64::from(self.puzzle.n());
        } else {
            spent.count(Action::Restart, || View::of_queens(self.queens()));
        }
        self.attempts += 1;
        let rows_in_turn = spent.recorder().map(|_| self.open[Axis::Rows].clone());
        spent.work += self.scatter(control)?;
        if let Some((recorder, rows)) = spent.recorder().zip(rows_in_turn) {
            self.record_scatter(recorder, &rows);
        }
        spent.effort.nodes += (waiting - self.open[Axis::Rows].len()) as u64;
        if self.open[Axis::Rows].is_empty() {
            return Ok(self.solved());
        }
        self.lift_at_random(LIFT + 2 * self.attempts);
        spent.count(Action::Lift, || View::of_queens(self.queens()));
        self.last_rows = Some(self.start_last_rows(spent, control)?);
        Ok(Turn::Undecided)
    }
}
