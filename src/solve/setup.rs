//! What all the racers of one race share: the puzzle, the goal, and what is worked out for the first that needs it.

use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::racer::Required;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::lock;
use crate::search::bounded::root::Root;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;
use crate::search::remainder::Remainder;
use crate::search::shared::{self, SharedTree};
use crate::search::tree::SLICE;

/// With more free rows than this, nothing that looks at every square could win, and copies would only take memory.
const MOST_FOR_COPIES: usize = 1 << 14;
/// The work that restarts have to themselves: about what starting threads costs, and enough for an easy small board.
pub(super) const OPENING: u64 = 4 * SLICE;

/// What a race is run for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// One solution, or the verdict that there is none.
    Solution,
    /// The same, but that verdict counts only if a proof can follow the search that gave it.
    SolutionOrProof,
    EverySolution,
    /// The same, below a prefix of a list in lexicographic order. Such a board is often tight, or has no solution.
    EveryOfPrefix,
    /// Only the verdict "no solution", before a count or a list.
    Refutation,
}

pub(super) struct Setup {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) goal: Goal,
    seed: u64,
    /// The branches of the complete search, which its copies on all workers share.
    pub(super) tree: Arc<SharedTree>,
    /// Those of the bounded search, where that runs beside the complete one.
    pub(super) second_tree: Arc<SharedTree>,
    bounded_root: Mutex<Option<Option<Arc<Root>>>>,
    prepared: Arc<Prepared>,
}

/// What no search changes, once it is made.
#[derive(Default)]
struct Prepared {
    reduction: Mutex<Option<Arc<Reduction>>>,
    tight_lines: Mutex<Option<Required>>,
}

impl Setup {
    pub(super) fn new(puzzle: Arc<Puzzle>, goal: Goal, seed: u64) -> Arc<Self> {
        let [tree, second_tree] = [(); 2].map(|()| Arc::new(SharedTree::new()));
        let (bounded_root, prepared) = Default::default();
        Arc::new(Setup { puzzle, goal, seed, tree, second_tree, bounded_root, prepared })
    }

    /// The setup of a further team, which learns nothing from the others except in a [`meeting`](Self::meeting).
    pub(super) fn apart(&self) -> Arc<Self> {
        let [tree, second_tree] = [(); 2].map(|()| Arc::new(SharedTree::empty_part()));
        let (puzzle, prepared) = (self.puzzle.clone(), self.prepared.clone());
        Arc::new(Setup { puzzle, tree, second_tree, bounded_root: Mutex::default(), prepared, ..*self })
    }

    /// Teams that run apart deal out their branches, and tell each other whether the board is tight.
    pub(super) fn meeting(setups: &[Arc<Setup>]) {
        shared::deal(&Vec::from_iter(setups.iter().map(|setup| &*setup.tree)));
        shared::deal(&Vec::from_iter(setups.iter().map(|setup| &*setup.second_tree)));
        let roots = || setups.iter().filter_map(|setup| lock(&setup.bounded_root).clone().flatten());
        if roots().any(|root| root.is_tight()) {
            roots().for_each(|root| root.mark_as_tight());
        }
    }

    /// Whether each worker gets a team of racers. Else one team runs, and shares the board among the threads.
    pub(super) fn has_team_per_worker(&self) -> bool {
        self.puzzle.free() <= MOST_FOR_COPIES
    }

    pub(super) fn has_constraints(&self) -> bool {
        !self.puzzle.board.is_empty()
    }

    pub(super) fn needs_proof(&self) -> bool {
        self.goal == Goal::SolutionOrProof
    }

    /// The work that an easy board takes.
    pub(super) fn opening(&self) -> u64 {
        OPENING + 100 * self.puzzle.free() as u64
    }

    /// `seed_from_u64` scrambles its argument. The odd step keeps the streams apart from those of nearby seeds.
    pub(super) fn rng(&self, worker: usize, stream: u64) -> Xoshiro256PlusPlus {
        let offset = (stream << 32 | worker as u64).wrapping_mul(0xd134_2543_de82_ef95);
        Xoshiro256PlusPlus::seed_from_u64(self.seed.wrapping_add(offset))
    }

    /// The board, prepared for domain reduction.
    pub(super) fn reduction(&self, control: &Control) -> Result<Arc<Reduction>, Halt> {
        once(&self.prepared.reduction, || Reduction::new(&self.puzzle, self.needs_proof(), control).map(Arc::new))
    }

    /// The board, prepared for the bounded search, unless it is too large for that.
    pub(super) fn bounded_root(&self, control: &Control) -> Result<Option<Arc<Root>>, Halt> {
        once(&self.bounded_root, || Ok(Root::new(&self.puzzle, control)?.map(Arc::new)))
    }

    /// The rows and columns that have far fewer open squares than the others, if there are any.
    pub(super) fn tight_lines(&self, control: &Control) -> Result<Required, Halt> {
        once(&self.prepared.tight_lines, || Remainder::new(&self.puzzle, None, control)?.tight_lines(control))
    }
}

/// The value in `slot`, which the first caller makes while any others wait.
fn once<T: Clone>(slot: &Mutex<Option<T>>, make: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    match &mut *lock(slot) {
        Some(value) => Ok(value.clone()),
        empty => Ok(empty.insert(make()?).clone()),
    }
}
