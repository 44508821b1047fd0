//! Listing on a board of up to 32 rows, with few constraints and not too many free rows.
//!
//! The first rows are filled in every possible way, in lexicographic order. Each such prefix is a task: the vector
//! sweep finds all ways to fill the last twelve rows, and sorts them. A stretch is the tasks between two deliveries.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::enumerator::{Enumerator, Listing};
use crate::board::square::Square;
use crate::board::{Board, close_attacked};
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::workers::lock;
use crate::search::sweep::{LISTED_ROWS, Sweep};
use crate::simd::{Backend, ones};

/// Workers take no new task once a stretch has this many columns for each of them.
const STRETCH: usize = 1 << 18;

pub(super) struct ByRows {
    pub(super) backend: Backend,
    n: usize,
    /// The rows that a task leaves to fill.
    pub(super) below: usize,
    /// For each row filled so far and one more, every row's open squares, less those of its own that it has tried.
    levels: Vec<[u64; 32]>,
    prefix: Vec<u32>,
    /// Tasks in the next stretch. It starts small, so that the first solutions come at once.
    tasks: usize,
}

/// A prefix, and the open squares of the rows below it.
pub(super) type Task = (Vec<u32>, Vec<u32>);

/// The state of one stretch.
struct Stretch<'a> {
    rows: &'a mut ByRows,
    runs: Vec<Vec<u32>>,
    columns: usize,
}

impl ByRows {
    pub(super) fn new(board: &Board, backend: Backend) -> Self {
        Self::within((Vec::new(), board.open_rows().into_iter().map(|open| open as u32).collect()), backend)
    }

    /// The tasks of twelve rows within one that has more.
    pub(super) fn within((prefix, below): Task, backend: Backend) -> Self {
        let n = prefix.len() + below.len();
        let mut open = [0; 32];
        open[prefix.len()..].iter_mut().zip(below).for_each(|(open, below)| *open = below.into());
        ByRows { backend, n, below: LISTED_ROWS, levels: vec![open], prefix, tasks: 1 }
    }

    pub(super) fn next_task(&mut self, control: &Control) -> Result<Option<Task>, Stop> {
        for step in 0.. {
            control.check_at(step)?;
            let row = self.prefix.len();
            let Some(open) = self.levels.last_mut() else { break };
            let column = ones(open[row]).next().filter(|_| row + self.below < self.n);
            let Some(column) = column else {
                let is_task = row + self.below >= self.n;
                let task =
                    is_task.then(|| (self.prefix.clone(), open[row..self.n].iter().map(|&open| open as u32).collect()));
                self.levels.pop();
                self.prefix.pop();
                if is_task {
                    return Ok(task);
                }
                continue;
            };
            let mut below = *open;
            open[row] ^= 1 << column;
            close_attacked(&mut below[row..self.n], Square::new(0, column));
            if may_be_filled(&below[row + 1..self.n]) {
                self.levels.push(below);
                self.prefix.push(column);
            }
        }
        Ok(None)
    }

    /// Shows the share of the prefixes that has been handed out, as if each had as many solutions.
    pub(super) fn show_progress(&self, control: &Control) {
        let share = self.prefix.iter().rev().fold(0.0, |below, &column| (below + f64::from(column)) / self.n as f64);
        let passed = if self.levels.is_empty() { 1.0 } else { share };
        control.progress.start((passed * (1u64 << 40) as f64) as u64, 1 << 40);
    }
}

/// Whether these neighbouring rows may each get a queen, by a look at their open squares. Those lie in no more columns
/// than there are rows.
///
/// Whatever the queens' squares, the numbers of their diagonals of one slope add up to those of their rows and columns.
/// The first prefixes in lexicographic order leave so few diagonals that this sum is often out of their reach.
fn may_be_filled(open: &[u64]) -> bool {
    let queens = open.len();
    let (mut columns, mut rising, mut falling) = (0, 0, 0);
    for (row, &squares) in open.iter().enumerate() {
        columns |= squares;
        rising |= squares << row;
        falling |= squares << (queens - 1 - row);
    }
    // A line that is missing counts as one past the last.
    let least_sum = |lines: u64| {
        let add_lowest =
            |(sum, left): (usize, u64), _| (sum + left.trailing_zeros() as usize, left & left.wrapping_sub(1));
        (0..queens).fold((0, lines), add_lowest).0
    };
    let sum = least_sum(columns) + (0..queens).sum::<usize>();
    let reaches_sum =
        |diagonals: u64| least_sum(diagonals) <= sum && least_sum(diagonals.reverse_bits()) + sum <= 63 * queens;
    !open.contains(&0) && columns.count_ones() as usize == queens && reaches_sum(rising) && reaches_sum(falling)
}

/// Gives `visit` the wanted solutions of a task, in order.
pub(super) fn complete(
    (prefix, open): &Task,
    sweep: &mut Sweep,
    listing: &Listing,
    control: &Control,
    mut visit: impl FnMut(&[u32]) -> Result<(), Halt>,
) -> Result<(), Halt> {
    let mut columns = [0; 32];
    let mut image = Vec::new();
    let columns = &mut columns[..prefix.len() + open.len()];
    columns[..prefix.len()].copy_from_slice(prefix);
    for packed in sweep.list(open, control)? {
        let places = columns[prefix.len()..].iter_mut().rev().enumerate();
        places.for_each(|(place, column)| *column = (packed >> (5 * place) & 31) as u32);
        if listing.is_wanted(columns, &mut image) {
            visit(columns)?;
        }
    }
    Ok(())
}

impl Enumerator for ByRows {
    fn advance(&mut self, listing: &Listing, ready: &mut VecDeque<Vec<u32>>, control: &Control) -> Result<bool, Halt> {
        let backend = self.backend;
        let tasks = self.tasks;
        let threads = if tasks > 1 { listing.workers.threads().min(tasks) } else { 1 };
        let stretch = Mutex::new(Stretch { rows: self, runs: Vec::new(), columns: 0 });
        listing.workers.race(threads, control, |_, control| {
            let mut sweep = Sweep::new(backend);
            loop {
                control.check()?;
                let mut held = lock(&stretch);
                let at = held.runs.len();
                let is_full = held.columns >= STRETCH * threads;
                let task = if at < tasks && !is_full { held.rows.next_task(control)? } else { None };
                let Some(task) = task else { return Ok(None::<()>) };
                held.runs.push(Vec::new());
                drop(held);

                let mut run = Vec::new();
                complete(&task, &mut sweep, listing, control, |columns| {
                    run.extend_from_slice(columns);
                    Ok(())
                })?;
                let mut held = lock(&stretch);
                held.columns += run.len();
                held.runs[at] = run;
            }
        })?;
        ready.extend(std::mem::take(&mut lock(&stretch).runs));
        self.tasks = (2 * tasks).min(4096 * threads);
        self.show_progress(control);
        Ok(!self.levels.is_empty())
    }
}
