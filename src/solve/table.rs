//! The table of racers: which boards each enters, when it starts, what share of the work it gets, and whether it is
//! complete. To add a racer, write its file, and give it an [`Entry`] here.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::belief::{self, Belief};
use super::bounded::{self, BoundedSearch};
use super::diagonals_first::{DiagonalsFirst, DiagonalsTraced};
use super::genetic::Genetic;
use super::knots::Knots;
use super::local::Local;
use super::naive::Naive;
use super::racer::{Racer, Required};
use super::restarts::Restarts;
use super::setup::{Goal, Setup};
use super::staircase::Staircase;
use super::strategy::Strategy;
use super::tight_first::TightFirst;
use super::{dfs, weights::Weights};
use crate::runtime::control::{Control, Halt};
use crate::search::puzzle::Puzzle;
use crate::search::remainder::may_have_tight_lines;
use crate::search::shared::Walker;
use crate::search::tree::Tree;

/// The racers of the strategy `race`. Of two that are due at the same time, the earlier one here goes first.
pub(super) const RACE: &[&Entry] = &[
    &RESTARTS,
    &STAIRCASE,
    &DFS,
    &DOMAIN,
    &TIGHT_KNOTS,
    &TIGHT_BELIEF,
    &TIGHT_WEIGHTS,
    &BELIEF,
    &KNOTS,
    &WEIGHTS,
    &DIAGONALS,
    &TRACED,
    &BOUNDED,
];

/// The racers of a strategy. The first always runs, and any others join it on the boards that they enter.
pub(super) fn of(strategy: Strategy) -> &'static [&'static Entry] {
    match strategy {
        Strategy::Race => RACE,
        Strategy::Restarts => &[&RESTARTS, &TIGHT_KNOTS, &TIGHT_BELIEF, &TIGHT_WEIGHTS],
        Strategy::Belief => &[&BELIEF],
        Strategy::Domain => &[&DOMAIN],
        Strategy::Bounded => &[&BOUNDED_ALONE],
        Strategy::Dfs => &[&DFS],
        Strategy::Naive => &[&NAIVE],
        Strategy::Local => &[&LOCAL],
        Strategy::Genetic => &[&GENETIC],
        Strategy::Construct => &[],
    }
}

pub(super) struct Entry {
    /// Its name in the statistics.
    pub(super) name: &'static str,
    /// The strategy that a report names if this racer answers.
    pub(super) credit: Strategy,
    pub(super) role: RacerRole,
    /// Whether it joins a race on this board.
    pub(super) enters: fn(&Setup) -> bool,
    /// The most workers that run it.
    pub(super) copies: usize,
    pub(super) start: Start,
    pub(super) rarity: Rarity,
    /// Its rarity on a board with few open squares a row, if that is another one.
    pub(super) rarity_if_sparse: Option<Rarity>,
    /// The number of its stream of random numbers.
    pub(super) stream: u64,
    /// Makes it when its first turn comes. `None` if it turns out not to suit the board.
    pub(super) make: fn(&Setup, Rng, &Control) -> Made,
}

type Made = Result<Option<Box<dyn Racer>>, Halt>;

/// What the race can expect of a racer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RacerRole {
    /// Its copies share one tree, in which they meet every solution once. A race has at most one such racer.
    Complete,
    /// The same, in a tree of its own. The race can do without it.
    SecondComplete,
    /// It makes random choices, and may never end. It can show that there is no solution only on some boards.
    Random,
    /// It tries to show that there is no solution, and retires when it finds that it cannot. It may meet solutions.
    Refuting,
}

/// When a racer has its first turn. One that is costly to set up waits until restarts have had about as much work.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// Even before restarts, whose first turn can be long.
    First,
    AtOnce,
    /// After the work of finding the tight lines.
    AfterTightLines,
    /// After the work of drawing a sample of the open squares.
    AfterSample,
    /// After the work of looking at every square.
    AfterListing,
    /// When its share would have paid for fitting fractions of queens once, which its first turn does in one piece.
    AfterFit,
}

/// How rarely a racer runs, early, midway and late in the race. A racer with the value 8 does an eighth as much work as
/// one with the value 1, which the complete search has.
#[derive(Clone, Copy)]
pub(super) struct Rarity {
    /// On a board of up to 64 free rows that the packed search takes. The complete search gets nearly all the work at
    /// the start, when it may finish quickly, and again late, when only it can. In between, the others get a real
    /// share.
    pub(super) small: [u64; 3],
    /// The same, up to 100 free rows. A complete search takes seconds at least there, so a solution is the better hope.
    pub(super) medium: [u64; 3],
    /// On any other board.
    pub(super) large: [u64; 3],
    /// Where a refutation is the likely answer, or the only one that helps: below a prefix of a list, and before a
    /// count.
    pub(super) refuting: [u64; 3],
}

const ALWAYS: Rarity = Rarity { small: [1; 3], medium: [1; 3], large: [1; 3], refuting: [1; 3] };

const RESTARTS: Entry = Entry {
    name: "restarts",
    credit: Strategy::Restarts,
    role: RacerRole::Random,
    enters: |_| true,
    copies: usize::MAX,
    start: Start::AtOnce,
    rarity: Rarity { small: [512, 256, 512], medium: [512, 256, 512], large: [1, 2, 4], refuting: [8; 3] },
    rarity_if_sparse: None,
    stream: 0,
    make: |setup, rng, _| made(Restarts::new(setup.puzzle.clone(), rng)),
};

const STAIRCASE: Entry = Entry {
    name: "construct",
    credit: Strategy::Construct,
    // Searches are quick with fewer free rows. And fewer given queens may lie on the construction by chance.
    enters: |setup| setup.puzzle.free() > 256 && setup.puzzle.board.queens().len() > setup.puzzle.free() / 16,
    copies: 1,
    start: Start::First,
    rarity: ALWAYS,
    make: |setup, _, _| made(Staircase::new(setup.puzzle.clone())),
    ..RESTARTS
};

const DOMAIN: Entry = Entry {
    name: "domain",
    credit: Strategy::Domain,
    role: RacerRole::Complete,
    enters: |setup| match setup.goal {
        Goal::Solution | Goal::SolutionOrProof => setup.has_constraints() && setup.has_team_per_worker(),
        Goal::EverySolution | Goal::EveryOfPrefix => true,
        Goal::Refutation => false,
    },
    start: Start::AfterListing,
    rarity: ALWAYS,
    make: |setup, _, control| complete(setup, setup.reduction(control)?.tree(control)?),
    ..RESTARTS
};

const DFS: Entry = Entry {
    name: "dfs",
    credit: Strategy::Dfs,
    enters: |setup| {
        matches!(setup.goal, Goal::Solution | Goal::SolutionOrProof)
            && !setup.has_constraints()
            && setup.puzzle.n() <= 32
    },
    make: |setup, _, _| complete(setup, dfs::tree(&setup.puzzle)?),
    ..DOMAIN
};

const BELIEF: Entry = Entry {
    name: "belief",
    credit: Strategy::Belief,
    role: RacerRole::Random,
    enters: Setup::has_constraints,
    start: Start::AfterSample,
    rarity: Rarity { small: [192, 4, 32], medium: [8, 2, 16], large: [1; 3], refuting: [8; 3] },
    stream: 3,
    make: |setup, rng, control| belief(&setup.puzzle, &None, rng, control),
    ..RESTARTS
};

const KNOTS: Entry = Entry {
    name: "knots",
    // It is no strategy of its own. It also serves `restarts`, and finds solutions as well as knots.
    credit: Strategy::Restarts,
    role: RacerRole::Random,
    enters: |setup| setup.has_constraints() && setup.has_team_per_worker(),
    // Each holds its own list of open squares, and all soon learn the same.
    copies: 4,
    start: Start::AfterListing,
    rarity: Rarity { small: [1024, 64, 256], medium: [1024, 64, 256], large: [2; 3], refuting: [8; 3] },
    stream: 1,
    make: |setup, rng, control| knots(&setup.puzzle, &None, rng, control),
    ..RESTARTS
};

const WEIGHTS: Entry = Entry {
    name: "weights",
    credit: Strategy::Race,
    role: RacerRole::Refuting,
    enters: |setup| setup.has_constraints() && setup.has_team_per_worker(),
    // It makes no random choice, so a second copy would only repeat the first.
    copies: 1,
    start: Start::AfterListing,
    rarity: Rarity { small: [256, 32, 64], medium: [256, 32, 64], ..ALWAYS },
    make: |setup, _, control| weights(&setup.puzzle, &None, control),
    ..RESTARTS
};

const DIAGONALS: Entry = Entry {
    name: "diagonals",
    enters: |setup| setup.has_constraints() && setup.puzzle.free() <= 64,
    rarity: Rarity { small: [4, 1, 2], medium: [4, 1, 2], large: [1; 3], refuting: [4; 3] },
    make: |setup, _, control| DiagonalsFirst::new(&setup.puzzle, &*setup.reduction(control)?).map_or(Ok(None), made),
    ..WEIGHTS
};

const TRACED: Entry = Entry {
    enters: |setup| setup.needs_proof() && (DIAGONALS.enters)(setup),
    make: |setup, _, control| DiagonalsTraced::new(&*setup.reduction(control)?).map_or(Ok(None), made),
    ..DIAGONALS
};

const BOUNDED: Entry = Entry {
    name: "bounded",
    credit: Strategy::Bounded,
    role: RacerRole::SecondComplete,
    enters: |setup| setup.has_constraints() && setup.puzzle.free() <= 256,
    start: Start::AfterFit,
    rarity: Rarity { small: [12, 1, 1], medium: [8, 1, 1], large: [8, 1, 1], refuting: [1; 3] },
    // On a sparse board, fractions of queens seldom show more than domain reduction does.
    rarity_if_sparse: Some(Rarity { small: [64, 8, 16], medium: [64, 8, 16], large: [16, 4, 4], refuting: [16; 3] }),
    make: |setup, _, control| match bounded::root_for_race(setup, control)? {
        Some(root) => made(BoundedSearch::new(setup, root, false)?),
        None => Ok(None),
    },
    ..RESTARTS
};

// The next three search only the tight lines of a board, however large it is.

const TIGHT_KNOTS: Entry = Entry {
    stream: 2,
    make: |setup, rng, control| on_tight_lines(setup, control, |lines| knots(&setup.puzzle, lines, rng, control)),
    ..for_tight_lines(KNOTS)
};

const TIGHT_BELIEF: Entry = Entry {
    stream: 4,
    make: |setup, rng, control| on_tight_lines(setup, control, |lines| belief(&setup.puzzle, lines, rng, control)),
    ..for_tight_lines(BELIEF)
};

const TIGHT_WEIGHTS: Entry = Entry {
    make: |setup, _, control| on_tight_lines(setup, control, |lines| weights(&setup.puzzle, lines, control)),
    ..for_tight_lines(WEIGHTS)
};

const fn for_tight_lines(entry: Entry) -> Entry {
    Entry {
        enters: |setup| may_have_tight_lines(setup.puzzle.free(), setup.puzzle.board.blocked().len()),
        start: Start::AfterTightLines,
        rarity: Rarity { small: [8, 4, 32], medium: [8, 4, 32], ..ALWAYS },
        ..entry
    }
}

// The last four are strategies of their own, and never join a race.

const BOUNDED_ALONE: Entry = Entry {
    role: RacerRole::Complete,
    rarity_if_sparse: None,
    make: |setup, rng, control| match setup.bounded_root(control)? {
        Some(root) => made(BoundedSearch::new(setup, root, true)?),
        None => (DOMAIN.make)(setup, rng, control),
    },
    ..BOUNDED
};

const LOCAL: Entry = Entry {
    name: "local",
    credit: Strategy::Local,
    make: |setup, rng, control| made(Local::new(setup.puzzle.clone(), rng, control)?),
    ..RESTARTS
};

const GENETIC: Entry = Entry {
    name: "genetic",
    credit: Strategy::Genetic,
    make: |setup, rng, control| made(Genetic::new(setup.puzzle.clone(), rng, control)?),
    ..RESTARTS
};

const NAIVE: Entry = Entry {
    name: "naive",
    credit: Strategy::Naive,
    make: |setup, _, control| complete(setup, Box::new(Naive::new(setup.puzzle.clone(), control)?)),
    ..DOMAIN
};

fn made(racer: impl Racer + 'static) -> Made {
    Ok(Some(Box::new(racer)))
}

fn complete(setup: &Setup, tree: Box<dyn Tree>) -> Made {
    made(Walker::new(&setup.puzzle, &setup.tree, tree))
}

fn on_tight_lines(setup: &Setup, control: &Control, make: impl FnOnce(&Required) -> Made) -> Made {
    let lines = setup.tight_lines(control)?;
    if lines.is_some() { make(&lines) } else { Ok(None) }
}

fn belief(puzzle: &Arc<Puzzle>, lines: &Required, mut rng: Rng, control: &Control) -> Made {
    let belief = Belief::new(puzzle, lines, belief::DEFAULT_SIZES, Rng::from_rng(&mut rng), control)?;
    made(TightFirst::new(puzzle, belief, rng))
}

fn knots(puzzle: &Arc<Puzzle>, lines: &Required, mut rng: Rng, control: &Control) -> Made {
    let knots = Knots::new(puzzle, lines, Rng::from_rng(&mut rng), control)?;
    knots.map_or(Ok(None), |knots| made(TightFirst::new(puzzle, knots, rng)))
}

fn weights(puzzle: &Arc<Puzzle>, lines: &Required, control: &Control) -> Made {
    Weights::new(puzzle, lines, control)?.map_or(Ok(None), made)
}
