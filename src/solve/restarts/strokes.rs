//! Step 1 of a large board: each column of a stroke takes the topmost row that is open to it. A stroke is a run of
//! neighbouring rows with as many columns set aside for it, as [`plan`] explains.
//!
//! A window of 64 rows slides down the stroke, one row for each column. Two reads from the diagonals tell which rows of
//! the window are open to the column. So a queen needs no trial and error, and memory is read in a few straight runs.
//!
//! Threads share the diagonals without locked instructions: a stroke starts only while no other that touches the same
//! words is running.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::plan::{self, COMBS, Stroke};
use super::schedule::{Footprint, Schedule};
use crate::runtime::control::{Control, Halt};
use crate::runtime::monitor::{Monitor, Role};
use crate::runtime::workers::{Workers, lock};
use crate::search::axes::RowsAndColumns;
use crate::search::axes::Slope::{Falling, Rising};
use crate::search::taken::TakenDiagonals;
use crate::simd::{Backend, ones, with_simd};

/// The column of a row without a queen. No board has this column.
pub(super) const VACANT: u32 = u32::MAX;
/// Rows of the window that lie behind the stroke's own position. A row that reaches the window's end is left over.
const BEHIND: usize = 32;
/// Steps whose columns are worked out together, on vectors.
const BLOCK: usize = 64;
/// Boards from this size repay the start of a thread.
const PARALLEL: usize = 1 << 19;

/// Fills nearly all of `columns`, and returns the rows and the columns that are left over.
pub(super) fn fill(
    columns: &mut [u32],
    diagonals: &mut TakenDiagonals,
    backend: Backend,
    rng: &mut Xoshiro256PlusPlus,
    workers: &Workers,
    control: &Control,
) -> Result<RowsAndColumns, Halt> {
    let n = columns.len();
    let most_threads = if n < PARALLEL { 1 } else { plan::most_threads(n) };
    let threads = if most_threads == 1 { 1 } else { workers.threads().min(most_threads) };
    let mut rest = columns;
    let mut tasks: Vec<_> = plan::strokes(n, rng)
        .into_iter()
        .filter_map(|stroke| rest.split_off_mut(..stroke.groups.len()).map(|rows| (stroke, rows)))
        .collect();
    rest.fill(VACANT);
    let tail: Vec<u32> = (n - rest.len()..n).map(|line| line as u32).collect();
    // The middle of the board lies on long diagonals in both directions, so it goes first, while they are empty.
    let from_middle = |line: usize| line.abs_diff(n / 2);
    let middle_column = |stroke: &Stroke| COMBS * stroke.groups.start.midpoint(stroke.groups.end);
    tasks.sort_by_cached_key(|(stroke, _)| from_middle(stroke.first_row).max(from_middle(middle_column(stroke))));

    let words = diagonals.rising.len();
    let board = Shared {
        n,
        backend,
        rising: diagonals.rising.as_atomic(),
        falling: diagonals.falling.as_atomic(),
        salt: rng.next_u32(),
    };
    let tasks = tasks.into_iter().map(|(stroke, rows)| (board.footprint(&stroke), (stroke, rows))).collect();
    let schedule = Monitor::new(Schedule::new(words, [threads, most_threads], tasks));
    let left_over = Mutex::new([tail.clone(), tail]);
    workers.race(threads, control, |worker, control| {
        let mut own = schedule.attend(|| board.work(worker, &schedule, control))?;
        lock(&left_over).iter_mut().zip(&mut own).for_each(|(all, own)| all.append(own));
        Ok(None::<()>)
    })?;
    // The order in which the workers brought them depends on timing.
    let mut left_over = std::mem::take(&mut *lock(&left_over));
    left_over.iter_mut().for_each(|lines| lines.sort_unstable());
    Ok(left_over)
}

#[derive(Clone, Copy)]
struct Shared<'a> {
    n: usize,
    backend: Backend,
    rising: &'a [AtomicU64],
    falling: &'a [AtomicU64],
    /// Decides which column of each group belongs to which comb.
    salt: u32,
}

impl Shared<'_> {
    /// Returns the rows and the columns that its strokes left over.
    fn work(
        self,
        worker: usize,
        schedule: &Monitor<Schedule<(Stroke, &mut [u32])>>,
        control: &Control,
    ) -> Result<RowsAndColumns, Halt> {
        let mut left_over = [Vec::new(), Vec::new()];
        // The monitor's lock also orders one stroke's plain stores before the next one's loads.
        while let Some(Some((stroke, rows))) = schedule.wait(Role::Other, |schedule| schedule.next(worker)) {
            control.check()?;
            with_simd!(self.backend, |_simd| self.draw(&stroke, rows, &mut left_over));
            control.progress.advance(3 * rows.len() as u64);
        }
        Ok(left_over)
    }

    fn footprint(self, stroke: &Stroke) -> Footprint {
        let (top, bottom) = (stroke.first_row, stroke.first_row + stroke.groups.len());
        let (left, right) = (COMBS * stroke.groups.start, COMBS * stroke.groups.end - 1);
        let words = |first: usize, last: usize| first / 64 - 1..last / 64 + 2;
        let bits = |row, column| TakenDiagonals::bits(self.n, row, column);
        [
            words(bits(top, left)[Rising], bits(bottom, right)[Rising]),
            words(bits(top, right)[Falling], bits(bottom, left)[Falling]),
        ]
    }

    /// At step `i`, bit `b` of `waiting` stands for `rows[i + b - BEHIND]`.
    #[inline(always)]
    fn draw(self, stroke: &Stroke, rows: &mut [u32], [left_rows, left_columns]: &mut RowsAndColumns) {
        let len = rows.len();
        let mut waiting = u64::MAX << BEHIND;
        let mut columns = [0; BLOCK];
        rows.fill(VACANT);
        for first in (0..len).step_by(BLOCK) {
            let steps = BLOCK.min(len - first);
            for (step, column) in (first as u32..).zip(&mut columns) {
                let group = stroke.groups.start as u32 + step;
                let turn = (group ^ self.salt).wrapping_mul(0x9e37_79b9);
                let turn = (turn ^ turn >> 15).wrapping_mul(0x85eb_ca6b) >> 26;
                *column = group.wrapping_mul(COMBS as u32) | ((stroke.comb as u32 + turn) % COMBS as u32);
            }
            for (step, &column) in (first..).zip(&columns[..steps]) {
                let [rising, falling] = TakenDiagonals::bits(self.n, stroke.first_row + step, column as usize);
                let (rising, falling) =
                    (Window::at(self.rising, rising - BEHIND), Window::at(self.falling, falling - BEHIND));
                let open = waiting & !(rising.read() | falling.read());
                if open == 0 {
                    push_rarely(left_columns, column);
                } else {
                    let bit = open.trailing_zeros() as usize;
                    rows[step + bit - BEHIND] = column;
                    rising.set(bit);
                    falling.set(bit);
                    waiting ^= open & open.wrapping_neg();
                }
                if waiting & 1 == 1 {
                    push_rarely(left_rows, (stroke.first_row + step - BEHIND) as u32);
                }
                waiting = waiting >> 1 | u64::from(step + 64 - BEHIND < len) << 63;
            }
        }
        left_rows.extend(ones(waiting).map(|bit| (stroke.first_row + len + bit as usize - BEHIND) as u32));
    }
}

#[cold]
fn push_rarely(lines: &mut Vec<u32>, line: u32) {
    lines.push(line);
}

/// 64 neighbouring diagonals, which lie in two words.
struct Window<'a> {
    words: &'a [AtomicU64],
    first: usize,
}

impl<'a> Window<'a> {
    #[inline(always)]
    fn at(bits: &'a [AtomicU64], first: usize) -> Self {
        Window { words: &bits[first / 64..first / 64 + 2], first: first % 64 }
    }

    #[inline(always)]
    fn read(&self) -> u64 {
        TakenDiagonals::window(self.words[0].load(Relaxed), self.words[1].load(Relaxed), self.first)
    }

    #[inline(always)]
    fn set(&self, bit: usize) {
        let word = &self.words[(self.first + bit) / 64 % 2];
        word.store(word.load(Relaxed) | 1 << ((self.first + bit) % 64), Relaxed);
    }
}
