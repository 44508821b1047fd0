//! The three methods of sampling, and the choice among them. It depends on the board and the seed alone.
//!
//! | method | samples | for |
//! | --- | --- | --- |
//! | [`table`] | exact | up to a million solutions, if they are listed within a second or so |
//! | [`swaps`] | nearly uniform | a large board with few constraints |
//! | [`rejection`] from tours | nearly uniform | any other board on which tours are not too noisy |

pub(super) mod rejection;
pub(super) mod swaps;
pub(super) mod table;

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;

use super::pilot::Survey;
use super::streams::{Purpose, stream};
use super::tours::{self, tour::TourRunner};
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::memory::Buffer;
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::reach::is_loose;
use crate::solve::{Reason, refute};

use rejection::{Lengths, TourRejection};
use swaps::Swaps;
use table::{Filling, Table};

/// A loose board with no more free rows has at most 365,596 solutions, which are listed in a twentieth of a second.
const MOST_ROWS_IN_ORDER: usize = 14;
/// The work that the race gets to list all solutions, or to find the first: about a second.
const LISTING: u64 = 1_000_000_000;

/// How near samples are to uniform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Uniformity {
    /// Each solution has exactly the same chance.
    Exact,
    /// The chances differ by little. The manual's page on sampling says by how much.
    Near,
}

pub(super) enum SamplingMethod {
    Table(Table),
    Swaps(Swaps),
    Tours(Box<TourRejection>),
}

impl SamplingMethod {
    /// The inner error says why the board has no solution. [`Stop::OutOfBudget`] means that no method suits it.
    pub(super) fn choose(
        puzzle: &Arc<Puzzle>,
        seed: u64,
        workers: &Workers,
        control: &Control,
    ) -> Result<Result<Self, Reason>, Halt> {
        // The list runs `refute` itself. A clash is ruled out first, since `free` has no meaning then.
        if puzzle.board.clash().is_none() && puzzle.free() <= MOST_ROWS_IN_ORDER && is_loose(&puzzle.board) {
            let (table, end) = Table::in_order(puzzle, control)?;
            return Ok(from_table(table, end));
        }
        if let Some(reason) = refute(puzzle, control)? {
            return Ok(Err(reason));
        }
        let mut filling = Filling::new(puzzle, control)?;
        if let Some(swaps) = Self::by_swaps(puzzle, &mut filling, seed, control)? {
            return Ok(Ok(Self::Swaps(swaps)));
        }
        if puzzle.free() <= MOST_ROWS_IN_ORDER || puzzle.n() > tours::MOST_ROWS {
            let end = filling.advance(10 * LISTING, table::MOST_SOLUTIONS, control)?;
            return Ok(from_table(filling.table, end.ok_or(Stop::OutOfBudget)?));
        }
        Self::by_survey(puzzle, filling, seed, workers, control)
    }

    /// `None` if the board does not suit them.
    fn by_swaps(
        puzzle: &Arc<Puzzle>,
        filling: &mut Filling,
        seed: u64,
        control: &Control,
    ) -> Result<Option<Swaps>, Halt> {
        if !Swaps::suits(puzzle) {
            return Ok(None);
        }
        filling.advance(LISTING + 1000 * u64::from(puzzle.n()), 1, control)?;
        if filling.table.len == 0 {
            return Ok(None);
        }
        let rng = &mut stream(seed, Purpose::BurnIn, 0);
        let mut swaps = Swaps::new(puzzle, filling.table.draw(rng)?, control)?;
        Ok(swaps.burn_in(rng, control)?.then_some(swaps))
    }

    /// Chooses between the table and tours, by what pilot tours make of the count.
    fn by_survey(
        puzzle: &Arc<Puzzle>,
        mut filling: Filling,
        seed: u64,
        workers: &Workers,
        control: &Control,
    ) -> Result<Result<Self, Reason>, Halt> {
        let mut survey = Survey::new(puzzle, seed, workers, control)?;
        loop {
            survey.advance(workers, control)?;
            let best = survey.best(TourRejection::can_start);
            let count = survey.logarithm().exp();
            let all = survey.all();
            // The race lists for as long as the survey has taken, and for its whole time before tours are preferred.
            if count <= table::MOST_SOLUTIONS as f64
                && let work = if best.is_some() { all.work.max(LISTING) } else { all.work }
                && let Some(end) = filling.advance(work, table::MOST_SOLUTIONS, control)?
            {
                return Ok(from_table(filling.table, end));
            }
            if let Some(best) = best {
                return Ok(Ok(Self::Tours(Box::new(TourRejection::new(survey.take(best))))));
            }
            if survey.is_hopeless(control) {
                return Err(Stop::OutOfBudget.into());
            }
        }
    }

    pub(super) fn uniformity(&self) -> Uniformity {
        match self {
            Self::Table(_) => Uniformity::Exact,
            Self::Swaps(_) | Self::Tours(_) => Uniformity::Near,
        }
    }

    /// In steps of very roughly a nanosecond, without the check.
    pub(super) fn work_a_sample(&self) -> f64 {
        match self {
            Self::Table(_) => 100.0,
            Self::Swaps(swaps) => swaps.work_a_sample(),
            Self::Tours(rejection) => rejection.work_a_sample(),
        }
    }

    /// One sample, unchecked. Only tours use `runner` and add to `lengths`.
    pub(super) fn draw(
        &self,
        runner: &mut Option<TourRunner>,
        lengths: &mut Lengths,
        rng: &mut Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Buffer<u32>, Halt> {
        match self {
            Self::Table(table) => Ok(table.draw(rng)?),
            Self::Swaps(swaps) => swaps.draw(rng, control),
            Self::Tours(rejection) => Ok(Buffer::Heap(rejection.draw(runner, lengths, rng, control)?)),
        }
    }

    /// Whether the samples still have their uniformity, after tours of these `lengths`.
    pub(super) fn holds(&self, lengths: Lengths) -> bool {
        !matches!(self, Self::Tours(rejection) if !rejection.holds(lengths))
    }
}

/// The table is whole, and `end` says why it has no more solutions.
fn from_table(table: Table, end: Reason) -> Result<SamplingMethod, Reason> {
    if table.len > 0 { Ok(SamplingMethod::Table(table)) } else { Err(end) }
}
