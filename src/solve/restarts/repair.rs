//! The end of step 2: a row that has found no free column takes the column of a placed queen, who moves to a free one.
//!
//! ```text
//!     . Q . .      . . . Q      The last row is attacked in the free column, on the right.
//!     . . . x      . Q . .      The queen above is not, and the column that she leaves is open to that row.
//! ```
//!
//! If no queen of a random window fits both ways, one moves all the same. Another column is then free for the next try.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::strokes::VACANT;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::RowsAndColumns;
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;
use crate::simd::ones;

/// So many tries in vain, one after another, leave the rest to step 3. On an open board, every second one succeeds.
const MOST_MISSES: usize = 200;
const WORK_A_TRY: u64 = 50;

/// Returns its work.
pub(super) fn repair(
    puzzle: &Puzzle,
    (columns, diagonals): (&mut [u32], &mut TakenDiagonals),
    [rows, free]: &mut RowsAndColumns,
    rng: &mut Xoshiro256PlusPlus,
    control: &Control,
) -> Result<u64, Halt> {
    let (mut tries, mut misses) = (0, 0);
    while !rows.is_empty() && misses < MOST_MISSES && puzzle.n() > 64 {
        control.check_at(tries)?;
        tries += 1;
        misses += 1;
        let (at, pick) = (rng.random_range(0..rows.len()), rng.random_range(0..free.len()));
        let (row, column) = (rows[at], free[pick]);
        let is_open =
            |diagonals: &TakenDiagonals, row, column| diagonals.are_free(row, column) && !puzzle.has_block(row, column);
        if !is_open(diagonals, row, column) {
            let first = rng.random_range(0..=puzzle.n() - 64);
            let from = rng.random_range(0..64);
            let unattacked =
                ones((!diagonals.attacked(first, column)).rotate_right(from)).map(|bit| first + (bit + from) % 64);
            let mut movers = unattacked.map(|other| (other, columns[other as usize])).filter(|&(other, old)| {
                old != VACANT && !puzzle.has_block(other, column) && !puzzle.board.is_given(other, old)
            });
            let fitting = movers.clone().find(|&(_, old)| is_open(diagonals, row, old));
            let Some((mover, old)) = fitting.or_else(|| movers.next()) else { continue };
            diagonals.toggle(mover, old);
            diagonals.toggle(mover, column);
            columns[mover as usize] = column;
            free[pick] = old;
        }
        if is_open(diagonals, row, free[pick]) {
            diagonals.toggle(row, free[pick]);
            columns[rows.swap_remove(at) as usize] = free.swap_remove(pick);
            misses = 0;
        } else if misses % 8 == 0 {
            // This row may have hardly any open square. Another queen leaves hers to it, and her row waits instead.
            let others = (0..32).map(|_| rng.random_range(0..puzzle.n())).map(|other| (other, columns[other as usize]));
            let mut others = others.filter(|&(other, old)| old != VACANT && !puzzle.board.is_given(other, old));
            let Some((other, old)) = others.find(|&(_, old)| is_open(diagonals, row, old)) else { continue };
            diagonals.toggle(other, old);
            diagonals.toggle(row, old);
            columns.swap(row as usize, other as usize);
            rows[at] = other;
        }
    }
    Ok(WORK_A_TRY * tries as u64)
}
