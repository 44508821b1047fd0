//! Step 2: rows draw random columns, a window of 64 neighbouring rows at a time.
//!
//! Two reads from the diagonals tell in which rows of a window a column is open. So nearly every draw places a queen,
//! until the window has only a few rows left.

use std::borrow::Borrow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::search::axes::RowsAndColumns;
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;
use crate::simd::{ones, with_simd};

/// After so many draws in vain, one after another, the rest of a window is left over.
const MOST_MISSES: usize = 128;

/// Finds squares for most of the `rows`, which are in order, and leaves only the other rows and columns. `place` is
/// given each square, and may mark its diagonals. Returns the work.
pub(super) fn scatter<D: Borrow<TakenDiagonals>>(
    puzzle: &Puzzle,
    [rows, free]: &mut RowsAndColumns,
    diagonals: &mut D,
    mut place: impl FnMut(&mut D, Square),
    rng: &mut Xoshiro256PlusPlus,
    control: &Control,
) -> Result<u64, Halt> {
    let mut left = Vec::new();
    let mut work = 0;
    let mut rest = &rows[..];
    let mut own_rng = Xoshiro256PlusPlus::from_rng(rng);
    for windows in 1.. {
        let Some(&first) = rest.first() else { break };
        if windows % 64 == 0 {
            control.check()?;
        }
        let mut waiting = match rest.get(63) {
            Some(last) if last - first == 63 => u64::MAX,
            _ => rest.iter().take_while(|&row| row - first < 64).fold(0, |bits, row| bits | 1 << (row - first)),
        };
        rest = &rest[waiting.count_ones() as usize..];
        let mut misses = 0;
        with_simd!(puzzle.backend, |_simd| while waiting != 0 && misses < MOST_MISSES.min(2 * free.len()) {
            let pick = ((u64::from(own_rng.next_u32()) * free.len() as u64) >> 32) as usize;
            let column = free[pick];
            let mut open = waiting & !(*diagonals).borrow().attacked(first, column);
            while open != 0 && puzzle.has_block(first + open.trailing_zeros(), column) {
                open &= open - 1;
                work += 2;
            }
            work += 7;
            misses += 1;
            if open != 0 {
                place(diagonals, Square::new(first + open.trailing_zeros(), free.swap_remove(pick)));
                waiting ^= open & open.wrapping_neg();
                misses = 0;
            }
        });
        left.extend(ones(waiting).map(|bit| first + bit));
    }
    *rows = left;
    Ok(work)
}
