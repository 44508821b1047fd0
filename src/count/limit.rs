//! Counting solutions one at a time: those of the race up to a limit, or those of a tiny board.

use std::ops::ControlFlow::{Break, Continue};

use super::method::engine::Count;
use super::report::CountOutcome;
use super::scheme::Method;
use super::settings::Settings;
use crate::board::Board;
use crate::board::symmetry::is_first_of_class;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::reach::is_loose;
use crate::search::tiny::Tiny;
use crate::simd::Backend;
use crate::solve::{Every, Reason};
use crate::verify::Solution;

/// On a loose board, the methods reach a higher limit sooner, though their first unit may take a second.
const MOST_ONE_BY_ONE: u128 = 1 << 16;

/// The limit up to which the solutions are taken one at a time, if that is the quicker way. It is on a tiny board, and
/// on a tight one, whose few solutions only the race's bounded search can find.
pub(super) fn one_by_one(settings: &Settings, board: &Board, is_tight: impl FnOnce() -> bool) -> Option<u128> {
    if settings.method != Method::Auto || settings.scheme.is_some() {
        return None;
    }
    if let Some(limit) = settings.limit {
        return (limit <= MOST_ONE_BY_ONE || Tiny::suits(board) || !is_loose(board)).then_some(limit);
    }
    let is_plain = settings.checkpoint.is_none() && settings.shard.is_none() && !settings.double_check;
    let suits = || Tiny::suits(board) || !is_loose(board) && board.clash().is_none() && is_tight();
    (is_plain && !board.is_empty() && suits()).then_some(u128::MAX)
}

/// The outcome of a count that is whole, but may have reached its limit.
pub(super) fn capped(count: Count, limit: Option<u128>) -> CountOutcome {
    let reached = limit.filter(|&limit| count.fundamental.unwrap_or(count.total) >= limit);
    reached.map_or(CountOutcome::Counted(count), CountOutcome::AtLeast)
}

/// Sets `reason` if there is no solution.
pub(super) fn count(
    board: &Board,
    backend: Backend,
    limit: u128,
    fundamental: bool,
    reason: &mut Option<Reason>,
    workers: &Workers,
    control: &Control,
) -> Result<CountOutcome, Halt> {
    let symmetries = if fundamental { board.symmetries().split_off(1) } else { Vec::new() };
    let mut total = 0;
    let mut classes = 0;
    let mut image = Vec::new();
    let searching = control.without_progress();
    let mut end = board.clash().map(Reason::Clash);
    // Returns whether more are wanted.
    let mut add = |columns| {
        let solution = Solution::found(board, columns, workers, &searching)?;
        total += 1;
        classes += u128::from(is_first_of_class(&symmetries, solution.columns(), &mut image));
        Ok::<_, Halt>(classes < limit)
    };
    let mut wants_more = end.is_none() && limit > 0;
    if wants_more && Tiny::suits(board) {
        control.check()?;
        let found = |columns: &[u32]| match add(Buffer::Heap(columns.to_vec())) {
            Ok(true) => Continue(()),
            last => Break(last),
        };
        end = Tiny::new(board).search(|_| 0, found).transpose()?.is_none().then_some(Reason::Exhausted);
    } else if wants_more {
        let mut every = Every::new(Puzzle::new(board, backend))?;
        while wants_more && every.end.is_none() {
            for columns in every.advance(workers, &searching)? {
                wants_more = add(columns)?;
            }
        }
        end = every.end;
    }
    *reason = end.filter(|_| total == 0);
    Ok(capped(Count { total, fundamental: fundamental.then_some(classes) }, Some(limit)))
}
