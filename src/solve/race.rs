//! The race: every search for one solution runs here, alone or against others.
//!
//! The calling thread starts by itself, so an easy board starts no thread. Then each worker runs a team of racers, with
//! random numbers of its own and a place in one shared complete search. The first answer stops all the other workers.
//! Such a mix of searches is known as an algorithm portfolio.

use std::sync::{Arc, Mutex};

use super::job::Job;
use super::racer::Turn;
use super::reason::Reason;
use super::setup::{Goal, OPENING, Setup};
use super::stats::Shortcut;
use super::strategy::Strategy;
use super::table::RacerRole;
use super::team::Team;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::{Workers, lock};
use crate::search::puzzle::Puzzle;
use crate::simd::Backend;

/// The work after which a team without a complete search gives up, where no deadline is set: some tens of seconds.
const MOST_BUDGET: u64 = 20_000_000_000;

pub(super) struct Finish {
    /// The columns, or the reason why there are none.
    pub(super) columns: Result<Buffer<u32>, Reason>,
    /// The strategy that found out.
    pub(super) strategy: Strategy,
    /// For the proof of an exhausted search.
    pub(super) retrace: Option<Retrace>,
    pub(super) shortcut: Option<Shortcut>,
}

pub(super) fn run(job: &Job<'_>, strategy: Strategy, control: &Control) -> Result<Finish, Halt> {
    let bytes = strategy.bytes(job.board);
    memory::require(bytes + Puzzle::bytes(job.board))?;
    let goal = if job.needs_proof { Goal::SolutionOrProof } else { Goal::Solution };
    let setup = Setup::new(Puzzle::new(job.board, Backend::best()), goal, job.seed);
    let mut opener = Team::new(&setup, strategy, 0);
    let is_complete = opener.has(RacerRole::Complete);
    if opener.has(RacerRole::Random)
        && let Some(finish) = run_until(job, &setup, &mut opener, setup.opening(), control)?
    {
        return Ok(finish);
    }
    let most = if setup.has_team_per_worker() { job.workers.threads() } else { 1 };
    let most = if memory::require(bytes * most as u64).is_ok() { most } else { 1 };
    let budget = if is_complete || control.deadline.is_some() { u64::MAX } else { budget(setup.puzzle.free()) };
    let opener = Mutex::new(Some(opener));
    let finish = job.workers.race(most, control, |worker, control| {
        let opener = (worker == 0).then(|| lock(&opener).take()).flatten();
        run_until(job, &setup, &mut opener.unwrap_or_else(|| Team::new(&setup, strategy, worker)), budget, control)
    })?;
    Ok(finish.ok_or(Stop::OutOfBudget)?)
}

/// A race on the calling thread, which ends after so much `work`. It gives unchecked columns, or the reason why there
/// are none, or `None` if the work ran out first. The given queens do not clash.
pub(crate) fn attempt(
    puzzle: Arc<Puzzle>,
    seed: u64,
    work: u64,
    control: &Control,
) -> Result<Option<Result<Buffer<u32>, Reason>>, Halt> {
    let setup = Setup::new(puzzle, Goal::Solution, seed);
    let mut team = Team::new(&setup, Strategy::Race, 0);
    let finish = take_turns(&setup, &mut team, work, &Workers::new(Some(1))?, &control.without_progress())?;
    Ok(finish.map(|finish| finish.columns))
}

/// Small boards give up soon: their few placements have all been tried many times by then.
fn budget(free: usize) -> u64 {
    let free = free as u64;
    ((100_000 * free.min(1 << 10).pow(3)).min(MOST_BUDGET) + 1000 * free).max(OPENING)
}

/// Gives the team turns until it has had `work` in all. However that ends, the job learns what the racers did.
fn run_until(
    job: &Job<'_>,
    setup: &Setup,
    team: &mut Team,
    work: u64,
    control: &Control,
) -> Result<Option<Finish>, Halt> {
    team.latest.recorder = lock(&job.recorder).take();
    let finish = take_turns(setup, team, work, job.workers, control);
    *lock(&job.recorder) = team.latest.recorder.take();
    let mut stats = lock(&job.stats);
    team.efforts.drain(..).for_each(|(racer, effort)| stats.add(racer, effort));
    finish
}

fn take_turns(
    setup: &Setup,
    team: &mut Team,
    work: u64,
    workers: &Workers,
    control: &Control,
) -> Result<Option<Finish>, Halt> {
    while team.spent < work {
        control.check()?;
        let Some((turn, entry)) = team.turn(workers, control)? else { break };
        let columns = match turn {
            Turn::Solved(columns) => Ok(columns),
            Turn::Refuted(reason) => Err(reason),
            Turn::Undecided | Turn::Retired => continue,
            Turn::Waiting => {
                setup.tree.wait();
                continue;
            }
        };
        let shortcut = team.latest.is_shortcut.then_some(Shortcut::Domain);
        return Ok(Some(Finish { columns, strategy: entry.credit, retrace: team.retrace.take(), shortcut }));
    }
    Ok(None)
}
