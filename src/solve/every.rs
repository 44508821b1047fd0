//! Every solution once, in whatever order the race finds them.
//!
//! The race simply goes on after an answer. Its complete search meets every solution exactly once, which makes the list
//! complete. The random racers find the first ones far sooner, but repeat themselves and each other. So while they run,
//! each solution leaves a fingerprint of 128 bits, and one that has been given is not given again.
//!
//! Two solutions with one fingerprint could hide each other. That would not go unnoticed: by its end, the complete
//! search must have passed over exactly as many solutions as the random racers gave. The bounded search counts as one
//! of those, but it is complete too. If it ends first, it must have met as many solutions as were given in all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use twox_hash::XxHash3_128;

use super::racer::Turn;
use super::reason::Reason;
use super::setup::{Goal, OPENING, Setup};
use super::strategy::Strategy;
use super::table::RacerRole;
use super::team::Team;
use crate::error::{Error, Result};
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory::{self, Buffer};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;

/// The most work of a team between two deliveries: some milliseconds. It starts small, so the first come at once.
const LONGEST_STRETCH: u64 = 5_000_000;
/// All teams together add at most half to the work so far in one stretch. So a caller that needs only some solutions
/// pays little for the stretch in which it gets them, on any number of threads. A team joins once each can get a share
/// that is worth its start: so much work for each pair of a free row and a free column, within these bounds.
const SHARE_A_SQUARE: u64 = 300;
const SHARE_BOUNDS: [u64; 2] = [1_000_000, 10_000_000];
/// A team also ends its stretch when it holds this many columns.
const MOST_COLUMNS: usize = 1 << 18;
/// The random racers are dropped once the complete search has given this many more solutions than they have, or when
/// this many fingerprints are kept, in about 140 MB.
const LEAD: u64 = 1 << 16;
const MOST_FINGERPRINTS: usize = 3 << 20;

pub(crate) struct Every {
    setup: Arc<Setup>,
    workers: Vec<Worker>,
    stretch: u64,
    given: Given,
    /// [`LEAD`], unless a test lowers it.
    pub(super) lead: u64,
    /// The work that each team must be able to get in a stretch before another joins.
    pub(super) shortest_share: u64,
    /// Once the list is at its end: why there is nothing more.
    pub(crate) end: Option<Reason>,
}

struct Worker {
    team: Team,
    /// Its finds of this stretch, each with the role of the racer that made it.
    found: Vec<(Buffer<u32>, RacerRole)>,
    end: Option<Reason>,
}

#[derive(Default)]
struct Given {
    /// For each fingerprint, whether a random racer gave the solution.
    fingerprints: HashMap<u128, bool>,
    at_random: u64,
    in_order: u64,
    passed_over: u64,
    met_by_second: u64,
    /// Whether only the complete search still runs.
    is_closed: bool,
}

impl Every {
    pub(crate) fn new(puzzle: Arc<Puzzle>) -> Result<Self> {
        Self::with_goal(puzzle, Goal::EverySolution)
    }

    pub(crate) fn of_prefix(puzzle: Arc<Puzzle>) -> Result<Self> {
        Self::with_goal(puzzle, Goal::EveryOfPrefix)
    }

    fn with_goal(puzzle: Arc<Puzzle>, goal: Goal) -> Result<Self> {
        memory::require(Strategy::Race.bytes(&puzzle.board))?;
        let [least, most] = SHARE_BOUNDS;
        let shortest_share = match goal {
            // Most prefixes are searched to the end, so no team's work is in vain.
            Goal::EveryOfPrefix => OPENING / 4,
            _ => (puzzle.free() as u64).pow(2).saturating_mul(SHARE_A_SQUARE).clamp(least, most),
        };
        // One seed for all calls, so that on one thread the order repeats.
        let setup = Setup::new(puzzle, goal, 0);
        Ok(Every {
            setup,
            workers: Vec::new(),
            stretch: OPENING / 16,
            given: Given::default(),
            lead: LEAD,
            shortest_share,
            end: None,
        })
    }

    /// The work of all racers so far.
    pub(crate) fn work(&self) -> u64 {
        self.workers.iter().map(|worker| worker.team.spent).sum()
    }

    /// Searches for a stretch, and returns the new solutions, unchecked. There may be none, however many are left.
    pub(crate) fn advance(&mut self, workers: &Workers, control: &Control) -> Result<Vec<Buffer<u32>>, Halt> {
        let for_all = self.work() / 2;
        let earned = (for_all / self.shortest_share) as usize;
        let wanted = if earned > 1 && self.setup.has_team_per_worker() { earned.min(workers.threads()) } else { 1 };
        for worker in self.workers.len()..wanted {
            let team = Team::new(&self.setup, Strategy::Race, worker);
            self.workers.push(Worker { team, found: Vec::new(), end: None });
        }
        if self.given.is_closed {
            self.workers.iter_mut().for_each(|worker| worker.team.keep_only(|role| role == RacerRole::Complete));
        }
        let stretch = if wanted > 1 { self.stretch.min(for_all / wanted as u64) } else { self.stretch };
        workers.share(self.workers.iter_mut(), control, |worker, control| worker.search(stretch, workers, control))?;
        self.stretch = (2 * stretch).min(LONGEST_STRETCH);

        let mut fresh = Vec::new();
        for worker in &mut self.workers {
            for (columns, role) in worker.found.drain(..) {
                self.given.met_by_second += u64::from(role == RacerRole::SecondComplete);
                if self.given.admits(&columns, role == RacerRole::Complete)? {
                    fresh.push(columns);
                }
            }
            self.end = self.end.take().or(worker.end.take());
        }
        let given = &mut self.given;
        given.is_closed |=
            given.in_order > given.at_random + self.lead || given.fingerprints.len() >= MOST_FINGERPRINTS;
        let agree = given.passed_over == given.at_random || given.met_by_second == given.at_random + given.in_order;
        if self.end.is_some() && !agree {
            return Err(Error::internal("the complete search and the random ones disagree").into());
        }
        Ok(fresh)
    }
}

impl Worker {
    fn search(&mut self, stretch: u64, workers: &Workers, control: &Control) -> Result<(), Halt> {
        let until = self.team.spent + stretch;
        let mut held = 0;
        while self.team.spent < until && held < MOST_COLUMNS && self.end.is_none() {
            let Some((turn, entry)) = self.team.turn(workers, control)? else { break };
            match turn {
                Turn::Solved(columns) => {
                    held += columns.len();
                    self.found.push((columns, entry.role));
                }
                Turn::Refuted(reason) => self.end = Some(reason),
                Turn::Undecided | Turn::Retired => control.check()?,
                // The worker that has the branches may not be running now.
                Turn::Waiting => self.team.spent += stretch / 64 + 1,
            }
        }
        Ok(())
    }
}

impl Given {
    /// Whether this solution is new.
    fn admits(&mut self, columns: &[u32], is_in_order: bool) -> Result<bool> {
        let fingerprint = || XxHash3_128::oneshot(bytemuck::cast_slice(columns));
        let was_given_at_random = if self.is_closed {
            self.at_random > 0 && self.fingerprints.get(&fingerprint()) == Some(&true)
        } else {
            self.fingerprints.try_reserve(1).map_err(|_| Error::out_of_memory())?;
            match self.fingerprints.entry(fingerprint()) {
                Entry::Occupied(_) if !is_in_order => return Ok(false),
                Entry::Occupied(earlier) => *earlier.get(),
                Entry::Vacant(slot) => {
                    slot.insert(!is_in_order);
                    false
                }
            }
        };
        match (is_in_order, was_given_at_random) {
            (true, true) => self.passed_over += 1,
            (true, false) => self.in_order += 1,
            (false, _) => self.at_random += 1,
        }
        Ok(!was_given_at_random)
    }
}
