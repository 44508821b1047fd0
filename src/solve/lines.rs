//! Questions about only some rows and columns of a board, which an explanation asks.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::belief::{self, Belief};
use super::knots::Knots;
use super::racer::{Queens, Racer, Required, Spent, Turn};
use super::reason::Reason;
use super::weights::Weights;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::axes::RowsAndColumns;
use crate::search::puzzle::Puzzle;
use crate::search::remainder::Remainder;
use crate::verify::Weighting;

/// The look for a pigeonhole gets so many rounds. With more free rows than this, it takes only the tight lines. So it
/// costs some milliseconds.
const ROUNDS: usize = 64;
const MOST_ROWS: usize = 128;

/// Queens for each of these lines, or the reason why they cannot all get one. `None` if the `work` ran out first.
///
/// The three racers that can take a part of a board get equal shares of the work.
pub(crate) fn cover(
    puzzle: &Arc<Puzzle>,
    lines: RowsAndColumns,
    work: u64,
    control: &Control,
) -> Result<Option<Result<Queens, Reason>>, Halt> {
    let lines = Some(lines);
    let mut racers: Vec<Box<dyn Racer<Queens>>> = Vec::new();
    if let Some(weights) = Weights::new(puzzle, &lines, control)? {
        racers.push(Box::new(weights));
    }
    racers.push(Box::new(Belief::new(puzzle, &lines, belief::DEFAULT_SIZES, Rng::seed_from_u64(work), control)?));
    if let Some(knots) = Knots::new(puzzle, &lines, Rng::seed_from_u64(!work), control)? {
        racers.push(Box::new(knots));
    }
    let mut racers: Vec<_> = racers.into_iter().map(|racer| (racer, Spent::default())).collect();
    let one = Workers::new(Some(1))?;
    while let Some((racer, spent)) = racers.iter_mut().min_by_key(|(_, spent)| spent.work)
        && spent.work < work / 3
    {
        control.check()?;
        match racer.turn(spent, &one, control)? {
            Turn::Solved(queens) => return Ok(Some(Ok(queens))),
            Turn::Refuted(reason) => return Ok(Some(Err(reason))),
            Turn::Retired => spent.work = u64::MAX,
            Turn::Undecided | Turn::Waiting => spent.work += 1,
        }
    }
    Ok(None)
}

/// Some rows or columns whose open squares lie in fewer other lines, if a short look finds such. The given queens do
/// not clash.
pub(crate) fn pigeonhole(puzzle: &Arc<Puzzle>, control: &Control) -> Result<Option<Weighting>, Halt> {
    let is_small = puzzle.free() <= MOST_ROWS;
    let lines: Required = if is_small { None } else { Remainder::new(puzzle, None, control)?.tight_lines(control)? };
    if !is_small && lines.is_none() {
        return Ok(None);
    }
    let Some(mut weights) = Weights::new(puzzle, &lines, control)? else { return Ok(None) };
    let one = Workers::new(Some(1))?;
    for _ in 0..ROUNDS {
        match Racer::<Queens>::turn(&mut weights, &mut Spent::default(), &one, control)? {
            Turn::Refuted(Reason::Weights(weighting)) if weighting.is_pigeonhole() => return Ok(Some(weighting)),
            Turn::Retired => break,
            _ => {}
        }
    }
    Ok(None)
}
