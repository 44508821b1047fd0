//! Step 2 of a huge board, on all threads: each takes some of the rows that are left, and as many of the columns.
//!
//! These queens fall anywhere, so a thread claims her diagonals with locked instructions.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::{Workers, lock};
use crate::search::axes::{RowsAndColumns, Slope};
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;

/// Rows in a task: about a millisecond. Its last few find no column.
const SHARE: usize = 1024;
const DRAWS: usize = 64;

/// Gives most of the `open` rows a queen, and leaves the others in `open`.
pub(super) fn place_most(
    puzzle: &Puzzle,
    (columns, diagonals): (&mut Buffer<u32>, &mut TakenDiagonals),
    open: &mut RowsAndColumns,
    rng: &mut Xoshiro256PlusPlus,
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    let [rows, free] = &*open;
    let tasks = rows.len() / SHARE;
    if tasks < 2 || workers.threads() == 1 {
        return Ok(());
    }
    let bits = [diagonals.rising.as_atomic(), diagonals.falling.as_atomic()];
    let n = puzzle.n() as usize;
    let columns = columns.as_atomic();
    let still_open = Mutex::new([Vec::new(), Vec::new()]);
    let seeds = (0..tasks).map(|task| (task, Xoshiro256PlusPlus::from_rng(rng)));
    workers.share(seeds, control, |(task, mut rng), _| {
        // Neighbours in the lists come from one stroke, and would compete for its diagonals.
        let mut free: Vec<u32> = free.iter().copied().skip(task).step_by(tasks).collect();
        let mut left = Vec::new();
        for &row in rows.iter().skip(task).step_by(tasks) {
            let takes = |&pick: &usize| {
                !puzzle.has_block(row, free[pick])
                    && claim(bits, TakenDiagonals::bits(n, row as usize, free[pick] as usize))
            };
            match (0..DRAWS).map(|_| rng.random_range(0..free.len())).find(takes) {
                Some(pick) => columns[row as usize].store(free.swap_remove(pick), Relaxed),
                None => left.push(row),
            }
        }
        lock(&still_open).iter_mut().zip([left, free]).for_each(|(all, own)| all.extend(own));
        Ok(())
    })?;
    *open = std::mem::take(&mut lock(&still_open));
    Ok(())
}

/// Sets both bits, unless one is set already.
fn claim(bits: [&[AtomicU64]; 2], at: [usize; 2]) -> bool {
    let [(rising, up), (falling, down)] =
        Slope::BOTH.map(|slope| (&bits[slope][at[slope] / 64], 1 << (at[slope] % 64)));
    if rising.load(Relaxed) & up | falling.load(Relaxed) & down != 0 || rising.fetch_or(up, Relaxed) & up != 0 {
        return false;
    }
    let is_claimed = falling.fetch_or(down, Relaxed) & down == 0;
    if !is_claimed {
        rising.fetch_and(!up, Relaxed);
    }
    is_claimed
}
