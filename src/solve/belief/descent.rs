//! The search on one list of open squares, which is known as belief-guided decimation.
//!
//! Each step updates the beliefs, and places the likeliest queens: many while the board is large, and one at a time
//! later. When few squares are left, the packed search takes them. At a dead end, the descent makes a detour: it goes
//! back by a random number of steps, forbids the square that it chose there, and goes down again.

use std::cmp::Reverse;
use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use crate::runtime::control::{Control, Halt};
use crate::search::beliefs::Beliefs;
use crate::search::domain::packed::packing::Packing;
use crate::search::domain::packed::tree::Packed;
use crate::search::domain::sparse::{Incidence, Mark, Sparse};
use crate::search::open::OpenSquares;
use crate::search::recorder::Action;
use crate::search::tree::{SLICE, Step, Tree, View, Walk};
use crate::simd::Backend;
use crate::solve::racer::{Queens, Spent};

/// Rounds of belief propagation before the first step, before any other, and after going back. More gain nothing.
const FIRST_ROUNDS: usize = 30;
const ROUNDS: usize = 3;
const ROUNDS_AFTER_DETOUR: usize = 6;
/// A square's odds are raised by a random share of up to this much, so that no two descents are alike.
const NOISE: f32 = 0.5;
/// A step places one queen for every so many waiting lines. Larger steps are quicker, and fail on tighter boards.
const LINES_A_QUEEN: usize = 128;
/// Dead ends after which the search starts afresh. An early mistake is more likely than many late ones.
const DETOURS: u32 = 4;
/// The work of the packed search. If that runs out, it is tried again later.
const LAST_WORK: u64 = 12 * SLICE;
/// A sample is used up when this many tenths of its lines are still waiting. They then have about half their squares.
const TENTHS_LEFT: usize = 7;

pub(super) enum Progress {
    Going,
    /// Every required line has its queen.
    Covered(Queens),
    /// These queens stand, and have left the sample too thin to go on.
    SampleUsedUp(Queens),
    /// It is proven that the list, which is no sample, cannot cover the required lines.
    Exhausted,
    Stuck,
}

/// The state before a step, and the likeliest square that it chose.
struct Decision {
    mark: Mark,
    open: usize,
    square: Option<u32>,
}

/// The exact search of the last rows.
struct LastRows {
    tree: Packed,
    walk: Walk,
    budget: u64,
}

pub(super) struct Descent {
    state: Sparse,
    beliefs: Beliefs,
    rng: Xoshiro256PlusPlus,
    is_sample: bool,
    is_alive: bool,
    /// Whether every queen so far was forced, and no solution has been passed.
    is_certain: bool,
    required_lines: usize,
    decisions: Vec<Decision>,
    last_rows: Option<LastRows>,
    rounds: usize,
    /// The open squares at which the packed search is tried next.
    last_squares: usize,
    detours_left: u32,
}

impl Descent {
    pub(super) fn new(
        open: OpenSquares,
        is_sample: bool,
        last_squares: usize,
        backend: Backend,
        rng: Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Self, Halt> {
        let incidence = Arc::new(Incidence::new(open, control)?);
        let beliefs = Beliefs::new(&incidence.open, &incidence.squares, backend, control)?;
        let mut state = Sparse::new(incidence, None)?;
        Ok(Descent {
            required_lines: state.waiting_lines().count(),
            is_alive: state.settle(),
            is_certain: !is_sample,
            state,
            beliefs,
            rng,
            is_sample,
            decisions: Vec::new(),
            last_rows: None,
            last_squares,
            rounds: FIRST_ROUNDS,
            detours_left: if is_sample { 0 } else { DETOURS },
        })
    }

    pub(super) fn advance(&mut self, spent: &mut Spent, control: &Control) -> Result<Progress, Halt> {
        spent.is_shortcut = self.is_certain && self.last_rows.is_some();
        if !self.is_alive {
            return Ok(if self.is_certain { Progress::Exhausted } else { self.detour(spent) });
        }
        if let Some(last_rows) = self.last_rows.take() {
            return Ok(self.search(last_rows, spent));
        }
        let waiting = self.state.waiting_lines().count();
        spent.work += self.required_lines as u64;
        if waiting == 0 {
            self.is_alive = false;
            self.is_certain = false;
            return Ok(Progress::Covered(self.state.queens().collect()));
        }
        if self.is_sample && 10 * waiting < TENTHS_LEFT * self.required_lines {
            return Ok(Progress::SampleUsedUp(self.state.queens().collect()));
        }
        if !self.is_sample && self.state.open_squares() <= self.last_squares {
            spent.work += 300 * self.state.open_squares() as u64;
            self.last_rows = self.pack();
        }
        if self.last_rows.is_none() {
            self.step(waiting, spent, control)?;
        }
        Ok(Progress::Going)
    }

    fn step(&mut self, waiting: usize, spent: &mut Spent, control: &Control) -> Result<(), Halt> {
        self.is_certain = false;
        self.beliefs.keep(&self.state.is_open);
        let open = self.beliefs.len;
        let rounds = std::mem::replace(&mut self.rounds, ROUNDS);
        spent.work += (open * (5 * rounds + 6) + rounds * self.required_lines) as u64;
        for _ in 0..rounds {
            self.beliefs.round(control)?;
        }
        let score = |(square, odds): (u32, f32)| {
            let noisy = odds * (1.0 + NOISE * self.rng.random::<f32>());
            // The bits of positive numbers are in the order of their values.
            u64::from(noisy.to_bits()) << 32 | u64::from(square)
        };
        let mut best: Vec<u64> = control.collect(open, self.beliefs.odds().map(score))?;
        let batch = (waiting / LINES_A_QUEEN).clamp(1, open);
        best.select_nth_unstable_by_key(batch - 1, |&score| Reverse(score));
        best[..batch].sort_unstable_by_key(|&score| Reverse(score));
        self.decisions.push(Decision { mark: self.state.mark(), open, square: Some(best[0] as u32) });
        for (step, square) in best[..batch].iter().map(|&scored| scored as u32).enumerate() {
            control.check_at(step)?;
            if !self.is_alive || !self.state.is_open[square as usize] {
                continue;
            }
            let mark = self.state.mark();
            let queen = self.state.incidence.square(square);
            if self.state.put(square) {
                spent.count(Action::Place(queen), || self.view());
            } else {
                self.state.undo(mark);
                spent.count(Action::Fail(queen), || self.view());
                self.is_alive = self.state.forbid(square);
            }
        }
        Ok(())
    }

    fn detour(&mut self, spent: &mut Spent) -> Progress {
        if self.detours_left == 0 || self.decisions.is_empty() {
            return Progress::Stuck;
        }
        self.detours_left -= 1;
        let at = self.rng.random_range(0..self.decisions.len());
        self.decisions.truncate(at + 1);
        let decision = &mut self.decisions[at];
        self.state.undo(decision.mark);
        self.beliefs.len = decision.open;
        self.rounds = ROUNDS_AFTER_DETOUR;
        let chosen = decision.square.take();
        if let Some(square) = chosen {
            spent.count(Action::TakeBack(self.state.incidence.square(square)), || self.view());
        }
        self.is_alive = chosen.is_none_or(|square| self.state.forbid(square));
        Progress::Going
    }

    fn view(&self) -> View {
        self.state.view(&[]).unwrap_or_default()
    }

    fn pack(&mut self) -> Option<LastRows> {
        let incidence = &self.state.incidence;
        let required = incidence.open.rows_and_columns(self.state.waiting_lines().map(|line| line as usize));
        let listed =
            self.beliefs.squares[..self.beliefs.len].iter().filter(|&&square| self.state.is_open[square as usize]);
        let mut squares: Vec<_> = listed.map(|&square| incidence.square(square)).collect();
        squares.sort_unstable();
        let tree = Packed::new(Packing::of_part(squares, &required, self.beliefs.backend)?);
        Some(LastRows { tree, walk: Walk::default(), budget: LAST_WORK })
    }

    fn search(&mut self, mut last_rows: LastRows, spent: &mut Spent) -> Progress {
        spent.recorder().into_iter().for_each(|recorder| recorder.standing.extend(self.state.queens()));
        let (step, used) = spent.walk(SLICE, &mut last_rows.tree, &mut last_rows.walk);
        last_rows.budget = last_rows.budget.saturating_sub(used);
        let found = (step == Step::Found)
            .then(|| self.state.queens().chain(last_rows.tree.open().map(|open| open.0)).collect());
        self.is_certain &= found.is_none();
        self.is_alive = step != Step::Exhausted;
        // A search that can still prove something is not cut short.
        let goes_on = last_rows.budget > 0 || self.is_certain;
        if !goes_on {
            self.last_squares = self.state.open_squares() * 3 / 4;
        }
        self.last_rows = (self.is_alive && goes_on).then_some(last_rows);
        found.map_or(Progress::Going, Progress::Covered)
    }
}
