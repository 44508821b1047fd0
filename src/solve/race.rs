//! The race: every search for one solution runs here, alone or against others.
//!
//! The calling thread starts by itself, so an easy board starts no thread. Then each worker runs a team of racers, with
//! random numbers of its own and a place in one shared complete search. The first answer stops all the other workers.
//! Such a mix of searches is known as an algorithm portfolio.
//!
//! Timing decides who is first. So a race that has to repeat runs in rounds of counted work instead, and the answer
//! that took the least work wins.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::first_try::first_try;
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
use crate::search::tiny::Tiny;
use crate::search::tree::SLICE;
use crate::simd::Backend;

/// The work after which a team without a complete search gives up, where no deadline is set: some tens of seconds.
const MOST_BUDGET: u64 = 20_000_000_000;
/// A round adds this fraction to the work so far, within these bounds. In a shorter one, waking the threads would count.
/// In a longer one, a team that has run out of branches would wait too long.
const ROUND_FRACTION: u64 = 16;
const SHORTEST_ROUND: u64 = 4 * SLICE;
const LONGEST_ROUND: u64 = 400 * SLICE;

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
    if let Some(finish) = try_small_board(job, strategy) {
        return Ok(finish);
    }
    let bytes = strategy.bytes(job.board);
    memory::require(bytes + Puzzle::bytes(job.board))?;
    let goal = if job.needs_proof { Goal::SolutionOrProof } else { Goal::Solution };
    let setup = Setup::new(Puzzle::new(job.board, Backend::best()), goal, job.seed);
    let mut opener = Team::new(&setup, strategy, 0);
    let is_complete = opener.has(RacerRole::Complete);
    if opener.has(RacerRole::Random)
        && let Some(finish) = run_until(job, &mut opener, setup.opening(), control)?
    {
        return Ok(finish);
    }
    // Restarts fill an empty board before a second team could help. So its solution does not depend on the threads.
    let is_easy = !setup.has_constraints() && matches!(strategy, Strategy::Race | Strategy::Restarts);
    let most = if setup.has_team_per_worker() && !is_easy { job.workers.threads() } else { 1 };
    let most = if memory::require(bytes * most as u64).is_ok() { most } else { 1 };
    let budget = if is_complete || control.deadline.is_some() { u64::MAX } else { budget(setup.puzzle.free()) };
    if job.must_repeat && most > 1 {
        let others = (1..most).map(|worker| Team::new(&setup.apart(), strategy, worker));
        return run_in_rounds(job, [opener].into_iter().chain(others).collect(), budget, control);
    }
    let opener = Mutex::new(Some(opener));
    let finish = job.workers.race(most, control, |worker, control| {
        let opener = (worker == 0).then(|| lock(&opener).take()).flatten();
        run_until(job, &mut opener.unwrap_or_else(|| Team::new(&setup, strategy, worker)), budget, control)
    })?;
    Ok(finish.ok_or(Stop::OutOfBudget)?)
}

fn try_small_board(job: &Job<'_>, strategy: Strategy) -> Option<Finish> {
    if !matches!(strategy, Strategy::Race | Strategy::Restarts) || !Tiny::takes(job.board) {
        return None;
    }
    let racer = Strategy::Restarts.name();
    let mut recorder = lock(&job.recorder);
    recorder.iter_mut().for_each(|recorder| recorder.begin_turn(racer));
    let (columns, effort) = first_try(job.board, job.seed, recorder.as_deref_mut());
    lock(&job.stats).add(racer, effort);
    // No proof can follow that search.
    let columns = columns.filter(|columns| columns.is_ok() || !job.needs_proof)?;
    Some(Finish { columns, strategy: Strategy::Restarts, retrace: None, shortcut: None })
}

/// What a team does in a round depends on nothing that the others do meanwhile.
fn run_in_rounds(job: &Job<'_>, mut teams: Vec<Team>, budget: u64, control: &Control) -> Result<Finish, Halt> {
    let setups: Vec<Arc<Setup>> = teams.iter().map(|team| team.setup.clone()).collect();
    let finishes = Mutex::new(BTreeMap::new());
    let mut work = 0;
    while work < budget && !teams.iter().all(Team::has_retired) {
        work += (work / ROUND_FRACTION).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        Setup::meeting(&setups);
        job.workers.share(teams.iter_mut().enumerate(), control, |(worker, team), control| {
            let finish = run_until(job, team, work, control)?;
            lock(&finishes).extend(finish.map(|finish| ((team.spent, worker), finish)));
            Ok(())
        })?;
        if let Some((_, earliest)) = lock(&finishes).pop_first() {
            return Ok(earliest);
        }
    }
    Err(Stop::OutOfBudget.into())
}

/// A race on the calling thread, which ends after so much `work`. It gives unchecked columns, or the reason why there
/// are none, or `None` if the work ran out first. The given queens do not clash.
pub(crate) fn attempt(
    puzzle: Arc<Puzzle>,
    seed: u64,
    work: u64,
    control: &Control,
) -> Result<Option<Result<Buffer<u32>, Reason>>, Halt> {
    if Tiny::takes(&puzzle.board)
        && let (Some(columns), _) = first_try(&puzzle.board, seed, None)
    {
        return Ok(Some(columns));
    }
    let setup = Setup::new(puzzle, Goal::Solution, seed);
    let mut team = Team::new(&setup, Strategy::Race, 0);
    let finish = take_turns(&mut team, work, &Workers::new(Some(1))?, &control.without_progress())?;
    Ok(finish.map(|finish| finish.columns))
}

/// Small boards give up soon: their few placements have all been tried many times by then.
fn budget(free: usize) -> u64 {
    let free = free as u64;
    ((100_000 * free.min(1 << 10).pow(3)).min(MOST_BUDGET) + 1000 * free).max(OPENING)
}

/// Gives the team turns until it has had `work` in all. However that ends, the job learns what the racers did.
fn run_until(job: &Job<'_>, team: &mut Team, work: u64, control: &Control) -> Result<Option<Finish>, Halt> {
    team.latest.recorder = lock(&job.recorder).take();
    let finish = take_turns(team, work, job.workers, control);
    *lock(&job.recorder) = team.latest.recorder.take();
    let mut stats = lock(&job.stats);
    team.efforts.drain(..).for_each(|(racer, effort)| stats.add(racer, effort));
    finish
}

fn take_turns(team: &mut Team, work: u64, workers: &Workers, control: &Control) -> Result<Option<Finish>, Halt> {
    while team.spent < work {
        control.check()?;
        let Some((turn, entry)) = team.turn(workers, control)? else { break };
        let columns = match turn {
            Turn::Solved(columns) => Ok(columns),
            Turn::Refuted(reason) => Err(reason),
            Turn::Undecided | Turn::Retired => continue,
            Turn::Waiting => {
                team.setup.tree.wait();
                team.spent += SLICE;
                continue;
            }
        };
        let shortcut = team.latest.is_shortcut.then_some(Shortcut::Domain);
        return Ok(Some(Finish { columns, strategy: entry.credit, retrace: team.retrace.take(), shortcut }));
    }
    Ok(None)
}
