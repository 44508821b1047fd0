//! A short race before a count or a list, which looks for a reason why the board has no solution.
//!
//! The searches that count and list could take for ever to find that out, where weights show it in milliseconds.

use std::sync::Arc;

use super::racer::Turn;
use super::reason::Reason;
use super::setup::{Goal, Setup};
use super::strategy::Strategy;
use super::table::RacerRole;
use super::team::Team;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::bounded::root::Root;
use crate::search::bounded::tree::Bounded;
use crate::search::puzzle::Puzzle;
use crate::search::tree::{SLICE, Step, Tree, Walk};

/// With no more free rows than this, any search ends within a millisecond or so.
const FEWEST_ROWS: usize = 12;
/// The most work on a small board: about two seconds. A large one also gets this much for each of its squares.
const MOST_WORK: u64 = 2_000_000_000;
const WORK_A_SQUARE: u64 = 1000;
/// The bounded search never retires, so it runs only for this much of the race. That covers its first probes.
const WORK_FOR_BOUNDED: u64 = 10_000_000;
/// The look for tightness gets this much work. With fewer open squares, domain reduction is quick whatever it finds.
const WORK_FOR_TIGHTNESS: u64 = 100_000_000;
const FEWEST_SQUARES: usize = 400;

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
    let most_work = MOST_WORK + WORK_A_SQUARE * (free as u64).pow(2);
    while (team.has(RacerRole::Refuting) || team.has(RacerRole::SecondComplete)) && team.spent < most_work {
        control.check()?;
        if team.spent > WORK_FOR_BOUNDED {
            team.keep_only(|role| role != RacerRole::SecondComplete);
        }
        match team.turn(&workers, &control)? {
            Some((Turn::Refuted(reason), _)) => return Ok(Some(reason)),
            Some((Turn::Solved(_), _)) => break,
            _ => {}
        }
    }
    Ok(None)
}

/// Whether the bounded search finds, within its first probes, that fractions of queens only just fit on this board.
pub(crate) fn is_tight(puzzle: &Arc<Puzzle>, control: &Control) -> Result<bool, Halt> {
    let is_large = |root: &Root| root.is_dense() && root.squares() > FEWEST_SQUARES;
    let Some(root) = Root::new(puzzle, control)?.filter(is_large).map(Arc::new) else { return Ok(false) };
    let mut tree = Bounded::new(root.clone());
    let mut walk = Walk::default();
    for _ in 0..WORK_FOR_TIGHTNESS / SLICE {
        control.check()?;
        let step = tree.advance(&mut walk, &mut { SLICE });
        if step != Step::Paused || root.is_tight() {
            return Ok(step == Step::Exhausted || root.is_tight());
        }
    }
    Ok(false)
}
