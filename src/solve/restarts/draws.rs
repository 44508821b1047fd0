//! Step 2 of a huge board, on all threads: each task takes some of the rows that are left, and as many of the columns.
//!
//! The tasks only read the diagonals, and propose queens. One thread then places those that still fit, in order, which
//! is far less work than finding them. So the result does not depend on the threads.

use std::mem::take;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;

/// Rows in a task: about a millisecond. Its last few find no column.
const SHARE: usize = 1024;
const DRAWS: usize = 64;

struct Task {
    rng: Xoshiro256PlusPlus,
    proposed: Vec<Square>,
    /// Its rows and columns that are in no proposal.
    open: RowsAndColumns,
}

/// Gives most of the `open` rows a queen, and leaves the others in `open`.
pub(super) fn place_most(
    puzzle: &Puzzle,
    (columns, diagonals): (&mut [u32], &mut TakenDiagonals),
    open: &mut RowsAndColumns,
    rng: &mut Xoshiro256PlusPlus,
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    while let count @ 2.. = open[Axis::Rows].len() / SHARE {
        let before = take(open);
        let task = |_| Task { rng: Xoshiro256PlusPlus::from_rng(rng), proposed: Vec::new(), open: Default::default() };
        let mut tasks: Vec<Task> = (0..count).map(task).collect();
        workers.share(tasks.iter_mut().enumerate(), control, |(at, task), _| {
            // Neighbours in the lists come from one stroke, and would compete for its diagonals.
            task.propose(
                before.each_ref().map(|all| all[at..].iter().copied().step_by(count).collect()),
                puzzle,
                diagonals,
            );
            Ok(())
        })?;
        for mut task in tasks {
            control.check()?;
            for Square { row, column } in task.proposed {
                if diagonals.are_free(row, column) {
                    diagonals.toggle(row, column);
                    columns[row as usize] = column;
                } else {
                    open[Axis::Rows].push(row);
                    open[Axis::Columns].push(column);
                }
            }
            open.iter_mut().zip(&mut task.open).for_each(|(all, own)| all.append(own));
        }
        if 4 * open[Axis::Rows].len() > 3 * before[Axis::Rows].len() {
            break;
        }
    }
    Ok(())
}

impl Task {
    fn propose(&mut self, [mut rows, mut free]: RowsAndColumns, puzzle: &Puzzle, diagonals: &TakenDiagonals) {
        let mut rng = self.rng.clone();
        let mut proposed = Vec::with_capacity(rows.len());
        rows.retain(|&row| {
            let fits = |&pick: &usize| diagonals.are_free(row, free[pick]) && !puzzle.has_block(row, free[pick]);
            let pick = (0..DRAWS).map(|_| rng.random_range(0..free.len())).find(fits);
            proposed.extend(pick.map(|pick| Square::new(row, free.swap_remove(pick))));
            pick.is_none()
        });
        (self.proposed, self.open) = (proposed, [rows, free]);
    }
}
