//! Step 2 of a huge board, on all threads: each task takes some of the rows that are left, and as many of the columns.
//!
//! The tasks only read the diagonals, and propose queens. One thread then places those that still fit, in order, which
//! is far less work than finding them. So the result does not depend on the threads.

use std::mem::take;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::scatter::scatter;
use crate::board::square::Square;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::axes::{Axis, RowsAndColumns};
use crate::search::puzzle::Puzzle;
use crate::search::taken::TakenDiagonals;

/// Rows in a task. Its last few find no column.
const SHARE: usize = 1024;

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
        open[Axis::Rows].sort_unstable();
        let before = take(open);
        let task = |_| Task { rng: Xoshiro256PlusPlus::from_rng(rng), proposed: Vec::new(), open: Default::default() };
        let mut tasks: Vec<Task> = (0..count).map(task).collect();
        workers.share(tasks.iter_mut().enumerate(), control, |(at, task), control| {
            // Neighbouring rows stay together, and share their windows. The columns come from all over the board.
            let [rows, free] = &before;
            let start = |at: usize| at * (rows.len() / count) + at.min(rows.len() % count);
            let mut own =
                [rows[start(at)..start(at + 1)].to_vec(), free[at..].iter().copied().step_by(count).collect()];
            let mut proposed = Vec::with_capacity(own[Axis::Rows].len());
            let propose = |_: &mut _, queen| proposed.push(queen);
            scatter(puzzle, &mut own, &mut &*diagonals, propose, &mut task.rng.clone(), control)?;
            (task.proposed, task.open) = (proposed, own);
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
