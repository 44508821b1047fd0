//! A short race before a count or a list, which looks for a reason why the board has no solution.
//!
//! The searches that count and list could take for ever to find that out, where weights show it in milliseconds.

use std::sync::Arc;

use super::racer::Turn;
use super::reason::Reason;
use super::setup::{Goal, Setup};
use super::strategy::Strategy;
use super::table::Kind;
use super::team::Team;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;

/// With no more free rows than this, any search ends within a millisecond or so.
const FEWEST_ROWS: usize = 12;
/// The most work on a small board: about two seconds. A large one also gets this much for each of its squares.
const MOST_WORK: u64 = 2_000_000_000;
const WORK_A_SQUARE: u64 = 1000;

/// Why the board has no solution, if that shows before a solution does, and before the refuting racers have retired.
pub(crate) fn refute(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Option<Reason>, Halt> {
    let board = &puzzle.board;
    if let Some(clash) = board.clash() {
        return Ok(Some(Reason::Clash(clash)));
    }
    let free = puzzle.free();
    if board.is_empty() || free <= FEWEST_ROWS {
        return Ok(None);
    }
    let mut team = Team::new(&Setup::new(puzzle.clone(), Goal::Refutation, 0), Strategy::Race, 0);
    let workers = Workers::new(Some(1))?;
    let control = control.without_progress();
    while team.has(Kind::Refuting) && team.spent < MOST_WORK + WORK_A_SQUARE * (free as u64).pow(2) {
        control.check()?;
        match team.turn(&workers, &control)? {
            Some((Turn::Refuted(reason), _)) => return Ok(Some(reason)),
            Some((Turn::Solved(_), _)) => break,
            _ => {}
        }
    }
    Ok(None)
}
