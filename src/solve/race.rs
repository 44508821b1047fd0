//! The race: every search for one solution runs here, alone or against others.
//!
//! The calling thread opens by itself, so an easy board starts no thread. Then each worker runs a team, with random
//! streams of its own and a place in one shared complete search. The first answer raises the workers' flag.

use std::sync::Mutex;

use super::job::Job;
use super::lineup::{Lineup, OPENING};
use super::racer::{Retrace, Turn};
use super::reason::Reason;
use super::strategy::Strategy;
use super::team::Team;
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::{Workers, lock};
use crate::search::puzzle::Puzzle;

/// The work after which a team without a complete search gives up, where no deadline is set: some tens of seconds.
const MOST_BUDGET: u64 = 20_000_000_000;

pub(super) struct Finish {
    /// The columns, or the reason why there are none.
    pub(super) columns: Result<Buffer<u32>, Reason>,
    /// The strategy that found out.
    pub(super) strategy: Strategy,
    /// For the proof of an exhausted search.
    pub(super) retrace: Option<Retrace>,
}

pub(super) fn run(job: &Job<'_>, strategy: Strategy, control: &Control) -> Result<Finish, Halt> {
    let bytes = strategy.bytes(job.board);
    memory::require(bytes + Puzzle::bytes(job.board))?;
    let lineup = Lineup::new(Puzzle::new(job.board), job.seed, job.needs_proof);
    let (mut opener, complete) = (lineup.team(strategy, 0), lineup.complete(strategy));
    if complete != Some(strategy)
        && let Some(finish) = run_until(job, &lineup, &mut opener, lineup.opening(), control)?
    {
        return Ok(finish);
    }
    let most = if lineup.is_small() { job.workers.threads() } else { 1 };
    let most = if memory::require(bytes * most as u64).is_ok() { most } else { 1 };
    let budget = if complete.is_some() || control.deadline.is_some() { u64::MAX } else { budget(lineup.puzzle.free()) };
    let opener = Mutex::new(Some(opener));
    let finish = job.workers.race(most, control, |worker, control| {
        let opener = (worker == 0).then(|| lock(&opener).take()).flatten();
        run_until(job, &lineup, &mut opener.unwrap_or_else(|| lineup.team(strategy, worker)), budget, control)
    })?;
    Ok(finish.ok_or(Stop::OutOfBudget)?)
}

/// Small boards give up soon: their few placements have all been tried many times by then.
fn budget(free: usize) -> u64 {
    let free = free as u64;
    ((100_000 * free.min(1 << 10).pow(3)).min(MOST_BUDGET) + 1000 * free).max(OPENING)
}

/// Gives the team turns until it has had `work` in all. However that ends, the job learns what the racers did.
fn run_until(
    job: &Job<'_>,
    lineup: &Lineup,
    team: &mut Team,
    work: u64,
    control: &Control,
) -> Result<Option<Finish>, Halt> {
    let finish = take_turns(lineup, team, work, job.workers, control);
    let mut stats = lock(&job.stats);
    team.efforts.drain(..).for_each(|(racer, effort)| stats.add(racer, effort));
    finish
}

fn take_turns(
    lineup: &Lineup,
    team: &mut Team,
    work: u64,
    workers: &Workers,
    control: &Control,
) -> Result<Option<Finish>, Halt> {
    while team.spent < work {
        control.check()?;
        match team.turn(workers, control)? {
            (Turn::Solved(columns), strategy) => {
                return Ok(Some(Finish { columns: Ok(columns), strategy, retrace: None }));
            }
            (Turn::Refuted(reason), strategy) => {
                return Ok(Some(Finish { columns: Err(reason), strategy, retrace: team.retrace.take() }));
            }
            (Turn::Undecided, _) => {}
            (Turn::Waiting, _) => lineup.tree.wait(),
            (Turn::Retired, _) => break,
        }
    }
    Ok(None)
}
