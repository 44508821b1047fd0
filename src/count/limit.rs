//! Counting up to a limit, by taking solutions from the race one at a time.

use super::method::engine::Count;
use super::report::CountOutcome;
use super::scheme::Method;
use super::settings::Settings;
use crate::board::Board;
use crate::board::symmetry::is_first_of_class;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::reach::is_loose;
use crate::solve::{Every, Reason};
use crate::verify::Solution;

/// On a loose board, the methods reach a higher limit sooner, though their first unit may take a second.
const MOST_ONE_BY_ONE: u128 = 1 << 16;

pub(super) fn suits_the_race(settings: &Settings, board: &Board, limit: u128) -> bool {
    let is_left_open = settings.method == Method::Auto && settings.scheme.is_none();
    is_left_open && (limit <= MOST_ONE_BY_ONE || !is_loose(board))
}

/// The outcome of a count that is whole, but may have reached its limit.
pub(super) fn capped(count: Count, limit: Option<u128>) -> CountOutcome {
    let reached = limit.filter(|&limit| count.fundamental.unwrap_or(count.total) >= limit);
    reached.map_or(CountOutcome::Counted(count), CountOutcome::AtLeast)
}

/// Sets `reason` if there is no solution.
pub(super) fn count(
    board: &Board,
    limit: u128,
    fundamental: bool,
    reason: &mut Option<Reason>,
    workers: &Workers,
    control: &Control,
) -> Result<CountOutcome, Halt> {
    let symmetries = if fundamental { board.symmetries().split_off(1) } else { Vec::new() };
    let (mut total, mut classes, mut image) = (0, 0, Vec::new());
    let searching = control.without_progress();
    let mut end = board.clash().map(Reason::Clash);
    if end.is_none() {
        let mut every = Every::new(board)?;
        while classes < limit && every.end.is_none() {
            for columns in every.advance(workers, &searching)? {
                let solution = Solution::found(board, columns, workers, &searching)?;
                total += 1;
                classes += u128::from(is_first_of_class(&symmetries, solution.columns(), &mut image));
            }
        }
        end = every.end;
    }
    *reason = end.filter(|_| total == 0);
    Ok(capped(Count { total, fundamental: fundamental.then_some(classes) }, Some(limit)))
}
