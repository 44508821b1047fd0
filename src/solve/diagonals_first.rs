//! The racers that use the [sums of the diagonals](crate::search::diagonal_sums), on boards with very many blocked
//! ones.
//!
//! [`DiagonalsFirst`] lists the sets of diagonals that have the sums of a solution, and then searches the squares of
//! each such set. A proof cannot follow that listing. So where a proof is needed, [`DiagonalsTraced`] races too.

use std::sync::Arc;

use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::diagonal_sums::choosing::Choosing;
use crate::search::diagonal_sums::equations::Equations;
use crate::search::diagonal_sums::ranking::{DiagonalSets, Ranking};
use crate::search::diagonal_sums::sets;
use crate::search::domain::Reduction;
use crate::search::domain::packed::packing::Packing;
use crate::search::domain::packed::tree::Packed;
use crate::search::puzzle::Puzzle;
use crate::search::tree::{SLICE, Step, Walk};

/// The steps that listing the sets gets at first, and at most: about 50 ms. Each try has four times as many.
const FEWEST_STEPS: u64 = 1 << 14;
const MOST_STEPS: u64 = 1 << 24;
/// Below this tightness of the diagonals, their sets are far too many.
const TIGHT: i64 = 85;
/// The work of a step, and that of packing the squares of a set.
const STEP: u64 = 4;
const PACKING: u64 = 200_000;

pub(super) struct DiagonalsFirst {
    puzzle: Arc<Puzzle>,
    whole: Arc<Packing>,
    ranking: Arc<Ranking>,
    steps: u64,
    /// The sets that are still to be searched, once they are known.
    sets: Option<Vec<DiagonalSets>>,
    search: Option<(Packed, Walk)>,
    has_found: bool,
}

/// The packed board and the ranking of its diagonals, if those are tight.
fn if_tight(reduction: &Reduction) -> Option<(Arc<Packing>, Arc<Ranking>)> {
    let Reduction::Packed(whole) = reduction else { return None };
    Some((whole.clone(), whole.ranking.clone().filter(|ranking| ranking.tightness >= TIGHT)?))
}

impl DiagonalsFirst {
    pub(super) fn new(puzzle: &Arc<Puzzle>, reduction: &Reduction) -> Option<Self> {
        let (whole, ranking) = if_tight(reduction)?;
        let puzzle = puzzle.clone();
        Some(DiagonalsFirst { puzzle, whole, ranking, steps: FEWEST_STEPS, sets: None, search: None, has_found: false })
    }
}

impl Racer for DiagonalsFirst {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, _: &Control) -> Result<Turn, Halt> {
        let Some(sets) = &mut self.sets else {
            self.sets = sets::pairs(&self.ranking, self.steps);
            spent.work += STEP * self.steps;
            self.steps *= 4;
            return Ok(if self.sets.is_none() && self.steps > MOST_STEPS { Turn::Retired } else { Turn::Undecided });
        };
        let Some((tree, walk)) = &mut self.search else {
            let Some(set) = sets.pop() else {
                return Ok(if self.has_found { Turn::Retired } else { Turn::Refuted(Reason::Exhausted) });
            };
            let Some(packing) = self.whole.within(set) else { return Ok(Turn::Retired) };
            spent.work += PACKING;
            self.search = Some((Packed::new(packing), Walk::default()));
            return Ok(Turn::Undecided);
        };
        match spent.walk(SLICE, tree, walk).0 {
            Step::Found => {
                self.has_found = true;
                return Ok(Turn::Solved(self.puzzle.columns_with(tree.open().map(|(queen, _)| queen))?));
            }
            Step::Exhausted => self.search = None,
            Step::Paused => {}
        }
        Ok(Turn::Undecided)
    }
}

pub(super) struct DiagonalsTraced {
    tree: Choosing,
    walk: Walk,
}

impl DiagonalsTraced {
    pub(super) fn new(reduction: &Reduction) -> Option<Self> {
        let (whole, ranking) = if_tight(reduction)?;
        Some(DiagonalsTraced { tree: Choosing::new(Equations::new(whole, ranking).into()), walk: Walk::default() })
    }
}

impl Racer for DiagonalsTraced {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, _: &Control) -> Result<Turn, Halt> {
        Ok(match spent.walk(SLICE, &mut self.tree, &mut self.walk).0 {
            // Solutions are left to the others.
            Step::Found => Turn::Retired,
            Step::Exhausted => Turn::Refuted(Reason::Exhausted),
            Step::Paused => Turn::Undecided,
        })
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(Some(Retrace::Diagonals(self.tree.equations.clone())))
    }
}
