//! Who races on a board, from when, and with what share of the work.

use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::belief::Belief;
use super::complete::Complete;
use super::completion::Completion;
use super::diagonals_first::DiagonalsFirst;
use super::domain::Domain;
use super::knots::Knots;
use super::racer::{Needy, Racer};
use super::shares::{self, BALANCED, FOR_WEIGHTS, Shares};
use super::strategy::Strategy;
use super::team::{Entrant, Team};
use super::weights::Weights;
use super::{dfs, genetic::Genetic, local::Local, naive::Naive, restarts::Restarts};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::lock;
use crate::search::puzzle::Puzzle;
use crate::search::remainder::{Remainder, may_have_tight_lines};
use crate::search::shared::{SharedTree, Walker};
use crate::search::tiny::Tiny;
use crate::search::tree::SLICE;

/// With more free rows than this, nothing that looks at every square could win, and copies would only take memory.
const MOST_FOR_COPIES: usize = 1 << 14;
/// Each holds its own list of open squares, and all soon learn the same.
const MOST_KNOT_SEARCHES: usize = 4;
/// The work that restarts have to themselves: about what starting threads costs, and enough for an easy small board.
pub(super) const OPENING: u64 = 4 * SLICE;

/// The searches that work on a list of open squares.
#[derive(Clone, Copy, PartialEq)]
enum Listed {
    Knots,
    Belief,
    Weights,
    DiagonalsFirst,
    DiagonalsTraced,
}

impl Listed {
    fn strides(self, shares: &Shares) -> [u64; 3] {
        match self {
            Listed::Knots => shares.knots,
            Listed::Belief => shares.belief,
            Listed::Weights => shares.weights,
            Listed::DiagonalsFirst | Listed::DiagonalsTraced => shares.diagonals_first,
        }
    }

    /// Those that a worker runs. The search for weights makes no random choice, so one worker is enough.
    fn on(worker: usize) -> impl Iterator<Item = Listed> {
        let copies = [(Listed::Knots, MOST_KNOT_SEARCHES), (Listed::Belief, usize::MAX), (Listed::Weights, 1)];
        copies.into_iter().filter(move |&(_, copies)| worker < copies).map(|(search, _)| search)
    }
}

/// What the teams of all workers share.
pub(super) struct Lineup {
    pub(super) puzzle: Arc<Puzzle>,
    seed: u64,
    pub(super) tree: Arc<SharedTree>,
    domain: Domain,
    /// The tight lines, once they have been looked for.
    tight: Mutex<Option<Needy>>,
}

impl Lineup {
    pub(super) fn new(puzzle: Puzzle, seed: u64, needs_proof: bool) -> Arc<Self> {
        let (puzzle, tree) = (Arc::new(puzzle), Arc::new(SharedTree::new()));
        Arc::new(Lineup { puzzle, seed, tree, domain: Domain::new(needs_proof), tight: Mutex::default() })
    }

    /// Whether each worker gets a team. Else one team runs, and shares the board among the threads.
    pub(super) fn is_small(&self) -> bool {
        self.puzzle.free() <= MOST_FOR_COPIES
    }

    /// The work that an easy board takes.
    pub(super) fn opening(&self) -> u64 {
        OPENING + 100 * self.puzzle.free() as u64
    }

    /// The complete search that races with `strategy`, or is it.
    pub(super) fn complete(&self, strategy: Strategy) -> Option<Strategy> {
        match strategy {
            Strategy::Race if self.puzzle.board.is_empty() => (self.puzzle.n() <= 32).then_some(Strategy::Dfs),
            Strategy::Race => self.is_small().then_some(Strategy::Domain),
            Strategy::Dfs | Strategy::Domain | Strategy::Naive => Some(strategy),
            _ => None,
        }
    }

    pub(super) fn team(self: &Arc<Self>, strategy: Strategy, worker: usize) -> Team {
        let complete = || self.complete(strategy).map(|complete| self.walker(complete));
        let entrants = match strategy {
            // Restarts decide such a board in their first turn, but leave no proof.
            Strategy::Race if Tiny::suits(&self.puzzle.board) && !self.domain.is_traceable => {
                vec![self.random(Strategy::Restarts, worker)]
            }
            Strategy::Race => self.race(complete(), worker),
            Strategy::Restarts => {
                [self.random(strategy, worker)].into_iter().chain(self.for_tight_lines(worker)).collect()
            }
            Strategy::Belief => vec![self.listed(Listed::Belief, false, worker)],
            _ => vec![complete().unwrap_or_else(|| self.random(strategy, worker))],
        };
        Team { needs_proof: self.domain.is_traceable, ..Team::new(entrants) }
    }

    /// The race with a complete search on every board, which goes under the name of [`Strategy::Domain`].
    pub(super) fn team_for_every(self: &Arc<Self>, worker: usize) -> Team {
        Team::new(self.race(Some(self.walker(Strategy::Domain)), worker))
    }

    /// The race without a shared tree. Its searches by weights and by diagonals go under the name of
    /// [`Strategy::Race`].
    pub(super) fn team_for_refuting(self: &Arc<Self>) -> Team {
        Team::new(self.entrants(None, &FOR_WEIGHTS, 0))
    }

    fn race(self: &Arc<Self>, complete: Option<Entrant>, worker: usize) -> Vec<Entrant> {
        let shares = if complete.is_some() { shares::beside_complete(&self.puzzle) } else { &BALANCED };
        self.entrants(complete, shares, worker)
    }

    fn entrants(self: &Arc<Self>, complete: Option<Entrant>, shares: &Shares, worker: usize) -> Vec<Entrant> {
        let free = self.puzzle.free() as u64;
        let opened = shares.restarts[0] * self.opening();
        // What lists all open squares starts with a look at each. A sample takes some thousands of steps a row.
        let (listed, sampled) = (opened.saturating_add(free.saturating_mul(free)), opened + free * free.min(4000));
        let mut entrants = vec![self.random(Strategy::Restarts, worker).strides(shares.restarts)];
        entrants.extend(complete.map(|entrant| entrant.delayed(listed)));
        if !self.puzzle.board.is_empty() {
            let whole = |search: Listed| self.listed(search, false, worker).optional().strides(search.strides(shares));
            entrants.extend(
                self.for_tight_lines(worker)
                    .map(|entrant| entrant.strides(shares.tight).delayed(opened - self.opening())),
            );
            entrants.push(whole(Listed::Belief).delayed(sampled));
            let exact = Listed::on(worker).filter(|&search| search != Listed::Belief && self.is_small());
            let by_diagonals = if worker == 0 && free <= 64 { 1 + usize::from(self.domain.is_traceable) } else { 0 };
            let exact = exact.chain([Listed::DiagonalsFirst, Listed::DiagonalsTraced].into_iter().take(by_diagonals));
            entrants.extend(exact.map(|search| whole(search).delayed(listed)));
        }
        entrants
    }

    fn for_tight_lines(self: &Arc<Self>, worker: usize) -> impl Iterator<Item = Entrant> {
        // On a large easy board, the first turn of restarts is the only one.
        let (free, blocked) = (self.puzzle.free(), self.puzzle.board.blocked().len());
        let (searches, start) =
            (Listed::on(worker).filter(move |_| may_have_tight_lines(free, blocked)), OPENING + 25 * free as u64);
        searches.map(move |search| self.listed(search, true, worker).optional().delayed(start))
    }

    /// `seed_from_u64` scrambles its argument. The odd step keeps the streams apart from those of nearby seeds.
    fn rng(&self, worker: usize, stream: u64) -> Xoshiro256PlusPlus {
        let offset = (stream << 32 | worker as u64).wrapping_mul(0xd134_2543_de82_ef95);
        Xoshiro256PlusPlus::seed_from_u64(self.seed.wrapping_add(offset))
    }

    fn random(&self, strategy: Strategy, worker: usize) -> Entrant {
        let (puzzle, rng) = (self.puzzle.clone(), self.rng(worker, 0));
        let make = move |control: &Control| {
            Ok(Some(match strategy {
                Strategy::Local => boxed(Local::new(puzzle, rng, control)?),
                Strategy::Genetic => boxed(Genetic::new(puzzle, rng, control)?),
                _ => boxed(Restarts::new(puzzle, rng)),
            }))
        };
        Entrant::new(strategy, Box::new(make))
    }

    fn walker(self: &Arc<Self>, strategy: Strategy) -> Entrant {
        let lineup = self.clone();
        let make = move |control: &Control| {
            let puzzle = lineup.puzzle.clone();
            let tree = match strategy {
                Strategy::Domain => lineup.domain.tree(&puzzle, control)?,
                Strategy::Naive => Box::new(Naive::new(puzzle.clone(), control)?),
                _ => dfs::tree(&puzzle)?,
            };
            Ok(Some(boxed(Complete { puzzle, walker: Walker::new(lineup.tree.clone(), tree) })))
        };
        Entrant::new(strategy, Box::new(make))
    }

    /// A search of the tight lines, if there are any, or of all the free ones.
    fn listed(self: &Arc<Self>, search: Listed, is_for_tight: bool, worker: usize) -> Entrant {
        let (lineup, mut rng) = (self.clone(), self.rng(worker, 1 + 2 * search as u64 + u64::from(is_for_tight)));
        let make = move |control: &Control| {
            let needy = if is_for_tight { lineup.tight_lines(control)? } else { None };
            let (puzzle, own) = (&lineup.puzzle, Xoshiro256PlusPlus::from_rng(&mut rng));
            let by_diagonals = || DiagonalsFirst::new(puzzle, &*lineup.domain.reduction(puzzle, control)?, control);
            Ok(match search {
                _ if is_for_tight && needy.is_none() => None,
                Listed::DiagonalsFirst => by_diagonals()?.map(|first| boxed(Completion::new(puzzle, first, rng))),
                Listed::DiagonalsTraced => by_diagonals()?.and_then(DiagonalsFirst::traced).map(boxed),
                Listed::Weights => Weights::new(puzzle, &needy, control)?.map(boxed),
                Listed::Knots => {
                    Knots::new(puzzle, &needy, own, control)?.map(|knots| boxed(Completion::new(puzzle, knots, rng)))
                }
                Listed::Belief => Some(boxed(Completion::new(puzzle, Belief::new(puzzle, &needy, own, control)?, rng))),
            })
        };
        let (credit, name) = match search {
            Listed::Weights => (Strategy::Race, "weights"),
            Listed::DiagonalsFirst | Listed::DiagonalsTraced => (Strategy::Race, "diagonals"),
            Listed::Knots => (Strategy::Restarts, "knots"),
            Listed::Belief => (Strategy::Belief, Strategy::Belief.name()),
        };
        Entrant::new(credit, Box::new(make)).named(name)
    }

    fn tight_lines(&self, control: &Control) -> Result<Needy, Halt> {
        let mut tight = lock(&self.tight);
        if tight.is_none() {
            *tight = Some(Remainder::new(&self.puzzle, None, control)?.tight_lines(control)?);
        }
        Ok(tight.clone().flatten())
    }
}

fn boxed(racer: impl Racer + 'static) -> Box<dyn Racer> {
    Box::new(racer)
}
