//! The `belief` strategy: domain reduction in which belief propagation picks the queens.
//!
//! A [`Descent`] works on a list of open squares. Where the board has too many to list, it first gets a random sample
//! of them, places a part of the queens, and starts again on a fresh sample of what is left. So the work follows the
//! rows and not the squares, until the rest is small enough to be listed whole.

mod descent;

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::racer::{Queens, Racer, Required, Spent, Turn};
use super::reason::Reason;
use crate::runtime::control::{Control, Halt};
use crate::runtime::memory;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::recorder::Action;
use crate::search::remainder::Remainder;
use crate::search::tree::View;

use descent::{Descent, Progress};

/// The sizes at which the search changes its ways. Tests lower them, so that beliefs have a say on boards that brute
/// force can check.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// The squares that each line adds to a sample. Every second restart doubles them, every fourth doubles them again,
    /// and so on, since the tightest boards need the few right squares.
    pub(super) fewest_drawn: usize,
    /// The open squares at which the packed search is first tried.
    pub(super) last_squares: usize,
}

pub(super) const DEFAULT_SIZES: Sizes = Sizes { fewest_drawn: 16, last_squares: 350 };
const MOST_DOUBLINGS: u32 = 3;
/// The memory of a listed square.
const BYTES_A_SQUARE: u64 = 120;

pub(super) struct Belief {
    puzzle: Arc<Puzzle>,
    required: Required,
    sizes: Sizes,
    rng: Xoshiro256PlusPlus,
    /// The queens that earlier samples have placed, and what they leave.
    placed: Queens,
    remainder: Remainder,
    descent: Option<Descent>,
    restarts: u32,
}

impl Belief {
    pub(super) fn new(
        puzzle: &Arc<Puzzle>,
        required: &Required,
        sizes: Sizes,
        rng: Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Self, Halt> {
        let remainder = Remainder::new(puzzle, required.as_ref(), control)?;
        let puzzle = puzzle.clone();
        let required = required.clone();
        Ok(Belief { puzzle, required, sizes, rng, placed: Vec::new(), remainder, descent: None, restarts: 0 })
    }

    /// The memory of the first sample on a board with so many free rows.
    pub(super) fn bytes(free: u64) -> u64 {
        BYTES_A_SQUARE * free * (2 * DEFAULT_SIZES.fewest_drawn as u64).min(free)
    }

    fn start(&mut self, spent: &mut Spent, control: &Control) -> Result<Descent, Halt> {
        let per_line = self.sizes.fewest_drawn << (self.restarts + 1).trailing_zeros().min(MOST_DOUBLINGS);
        let lines = self.remainder.required_lines();
        let rng = Xoshiro256PlusPlus::from_rng(&mut self.rng);
        memory::require(BYTES_A_SQUARE * (lines * per_line.min(self.remainder.free_rows())) as u64)?;
        let whole = self.remainder.all(2 * per_line * lines, control)?;
        let is_sample = whole.is_none();
        let (open, looked_at) = match whole {
            Some(open) => (open, (lines * self.remainder.free_rows() / 2) as u64),
            None => self.remainder.sample(per_line, &mut self.rng, control)?,
        };
        spent.work += 2 * looked_at + 60 * open.len as u64 + 6 * u64::from(self.puzzle.n());
        // On a board that an animation can show, the packed search would leave beliefs little or nothing to do.
        let last_squares = if spent.recorder.is_some() { 0 } else { self.sizes.last_squares };
        Descent::new(open, is_sample, last_squares, self.puzzle.backend, rng, control)
    }
}

impl Racer<Queens> for Belief {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn<Queens>, Halt> {
        let mut descent = match self.descent.take() {
            Some(descent) => descent,
            None => self.start(spent, control)?,
        };
        let turn = match descent.advance(spent, control)? {
            Progress::Going => Turn::Undecided,
            Progress::Covered(queens) => Turn::Solved([&self.placed[..], &queens].concat()),
            Progress::SampleUsedUp(queens) => {
                self.remainder.place(&queens);
                self.placed.extend(queens);
                return Ok(Turn::Undecided);
            }
            Progress::Exhausted if self.placed.is_empty() => Turn::Refuted(Reason::Exhausted),
            Progress::Exhausted | Progress::Stuck => {
                self.restarts += 1;
                spent.count(Action::Restart, View::default);
                self.placed.clear();
                self.remainder = Remainder::new(&self.puzzle, self.required.as_ref(), control)?;
                return Ok(Turn::Undecided);
            }
        };
        self.descent = Some(descent);
        Ok(turn)
    }
}
