//! A short race before a count or a list, whose own searches could take for ever to find that there is nothing.

use super::lineup::Lineup;
use super::racer::Turn;
use super::reason::Reason;
use super::strategy::Strategy;
use crate::board::Board;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;

/// With no more free rows than this, any search ends within a millisecond or so.
const FEWEST_ROWS: usize = 12;
/// The most work on a small board: about two seconds. A large one also gets this much for each of its squares.
const MOST_WORK: u64 = 2_000_000_000;
const WORK_A_SQUARE: u64 = 1000;

/// Why `board` has no solution, if that shows before a solution does, and before the searches by weights and by
/// diagonals have given up.
pub(crate) fn refute(board: &Board, control: &Control) -> Result<Option<Reason>, Halt> {
    if let Some(clash) = board.clash() {
        return Ok(Some(Reason::Clash(clash)));
    }
    let free = board.n() as usize - board.queens().len();
    if board.is_empty() || free <= FEWEST_ROWS {
        return Ok(None);
    }
    let lineup = Lineup::new(Puzzle::new(board), 0, false);
    let (mut team, workers) = (lineup.team_for_refuting(), Workers::new(Some(1))?);
    let control = control.without_progress();
    while team.has(Strategy::Race) && team.spent < MOST_WORK + WORK_A_SQUARE * (free as u64).pow(2) {
        control.check()?;
        match team.turn(&workers, &control)?.0 {
            Turn::Refuted(reason) => return Ok(Some(reason)),
            Turn::Solved(_) => break,
            _ => {}
        }
    }
    Ok(None)
}
