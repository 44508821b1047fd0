//! The race: every search runs here, alone or against another.
//!
//! Each worker holds a random racer on a stream of its own, a place in one shared complete search, or both. It gives
//! them turns by counted work, never by the clock, so the race is fair on one thread and repeats from its seed. The
//! first answer raises the workers' flag.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::job::Job;
use super::racer::{Racer, TreeMaker, Turn};
use super::strategy::Strategy;
use super::{dfs, domain, genetic::Genetic, local::Local, naive, restarts::Restarts};
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::{self, Idle};
use crate::search::puzzle::Puzzle;
use crate::search::shared::{SharedTree, Walker};
use crate::search::tree::{SLICE, Step};

/// With more free rows than this, one racer runs: a complete search could not win, and copies would only take memory.
const MOST_FOR_COPIES: usize = 1 << 14;
/// Work on the calling thread before others start: about what starting them costs, and enough for an easy board.
const OPENING: u64 = 4 * SLICE;
/// The work after which a random racer on its own gives up, where no deadline is set: some tens of seconds at most.
const MOST_BUDGET: u64 = 20_000_000_000;

/// The columns, or `None` for a proof that there are none, and the strategy that found out.
pub(super) struct Finish {
    pub(super) columns: Option<Buffer<u32>>,
    pub(super) strategy: Strategy,
}

struct Race<'a> {
    job: &'a Job<'a>,
    puzzle: Arc<Puzzle>,
    random: Option<Strategy>,
    complete: Option<Strategy>,
}

pub(super) fn run(job: &Job<'_>, strategy: Strategy, control: &Control) -> Result<Finish, Halt> {
    let bytes = strategy.bytes(job.board);
    memory::require(bytes + Puzzle::bytes(job.board))?;
    let puzzle = Arc::new(Puzzle::new(job.board));
    let is_small = puzzle.free() <= MOST_FOR_COPIES;
    let (random, complete) = match strategy {
        Strategy::Race if job.board.is_empty() => {
            (Some(Strategy::Restarts), (puzzle.n() <= 32).then_some(Strategy::Dfs))
        }
        Strategy::Race => (Some(Strategy::Restarts), is_small.then_some(Strategy::Domain)),
        Strategy::Dfs | Strategy::Domain | Strategy::Naive => (None, Some(strategy)),
        _ => (Some(strategy), None),
    };
    let race = Race { job, puzzle, random, complete };

    let mut opener = race.racer(0, control)?;
    if let Some(opener) = &mut opener {
        // An easy board takes work in proportion to its rows.
        let free = race.puzzle.free() as u64;
        let opening =
            OPENING + 100 * free + if complete == Some(Strategy::Domain) { domain::setup_work(free) } else { 0 };
        if let Some(finish) = race.run_until(opener, opening, control)? {
            return Ok(finish);
        }
    }
    let most = if is_small { job.workers.threads() } else { 1 };
    let most = if memory::require(bytes * most as u64).is_ok() { most } else { 1 };
    let make_tree = race.tree_maker();
    let (shared, opener) = (SharedTree::new(), std::sync::Mutex::new(opener));
    let finish = job.workers.race(most, control, |worker, control| {
        let runner = if worker == 0 { workers::lock(&opener).take() } else { race.racer(worker, control)? };
        let walker = make_tree.as_ref().map(|make| make(control)).transpose()?.map(|tree| Walker::new(&shared, tree));
        match (walker, runner) {
            (Some(walker), runner) => race.alternate(walker, runner, control).map(Some),
            (None, Some(mut runner)) => race.run_until(&mut runner, race.budget(control), control),
            (None, None) => Ok(None),
        }
    })?;
    Ok(finish.ok_or(Stop::OutOfBudget)?)
}

/// A racer, and the work that it has had.
struct Runner {
    racer: Box<dyn Racer>,
    strategy: Strategy,
    spent: u64,
}

impl Race<'_> {
    fn racer(&self, worker: usize, control: &Control) -> Result<Option<Runner>, Halt> {
        let Some(strategy) = self.random else { return Ok(None) };
        // `seed_from_u64` scrambles its argument. The odd step keeps the workers' streams apart from nearby seeds'.
        let stream = self.job.seed.wrapping_add((worker as u64).wrapping_mul(0xd134_2543_de82_ef95));
        let (puzzle, rng) = (self.puzzle.clone(), Xoshiro256PlusPlus::seed_from_u64(stream));
        let racer: Box<dyn Racer> = match strategy {
            Strategy::Local => Box::new(Local::new(puzzle, rng, control)?),
            Strategy::Genetic => Box::new(Genetic::new(puzzle, rng, control)?),
            _ => Box::new(Restarts::new(puzzle, rng)?),
        };
        Ok(Some(Runner { racer, strategy, spent: 0 }))
    }

    fn tree_maker(&self) -> Option<TreeMaker> {
        self.complete.map(|strategy| match strategy {
            Strategy::Domain => domain::tree_maker(&self.puzzle),
            Strategy::Naive => naive::tree_maker(self.puzzle.clone()),
            _ => dfs::tree_maker(self.puzzle.clone()),
        })
    }

    /// Small boards give up soon: their few placements have all been tried many times by then.
    fn budget(&self, control: &Control) -> u64 {
        let free = self.puzzle.free() as u64;
        let budget = (100_000 * free.min(1 << 10).pow(3)).min(MOST_BUDGET) + 1000 * free;
        if control.deadline.is_some() { u64::MAX } else { budget.max(OPENING) }
    }

    /// Gives the racer turns until it has had `work` in all.
    fn run_until(&self, runner: &mut Runner, work: u64, control: &Control) -> Result<Option<Finish>, Halt> {
        while runner.spent < work {
            control.check()?;
            match runner.racer.turn(&mut runner.spent, self.job.workers, control)? {
                Turn::Solved(columns) => return Ok(Some(Finish { columns: Some(columns), strategy: runner.strategy })),
                Turn::Exhausted => return Ok(Some(Finish { columns: None, strategy: runner.strategy })),
                Turn::Undecided => {}
            }
        }
        Ok(None)
    }

    fn alternate(&self, mut walker: Walker<'_>, mut runner: Option<Runner>, control: &Control) -> Result<Finish, Halt> {
        // Restarts win early or on large boards. On a small one that has lasted, only the complete search can.
        let turns_per_restart = if self.puzzle.free() <= 100 { 64 } else { 1 };
        let (strategy, mut idle) = (self.complete.unwrap_or_default(), Idle::default());
        // Restarts have had the opening, so the complete search catches up first.
        let mut walked = 0;
        loop {
            control.check()?;
            let mut work = SLICE;
            match walker.advance(&mut work, control)? {
                Step::Found => {
                    let mut columns = self.puzzle.given_columns()?;
                    walker.write(&mut columns);
                    return Ok(Finish { columns: Some(columns), strategy });
                }
                Step::Exhausted => return Ok(Finish { columns: None, strategy }),
                Step::Paused if work == SLICE => idle.wait(),
                Step::Paused => idle = Idle::default(),
            }
            walked += SLICE - work;
            let owed = (walked / turns_per_restart).saturating_sub(OPENING);
            if let Some(runner) = &mut runner
                && let Some(finish) = self.run_until(runner, owed, control)?
            {
                return Ok(finish);
            }
        }
    }
}
