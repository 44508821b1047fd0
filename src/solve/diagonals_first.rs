//! A complete search for boards with very many blocked diagonals. It first lists the sets of diagonals that have the
//! sums of a solution, and then searches the squares of each such set, on which every diagonal must get a queen.
//!
//! A proof cannot follow that listing. So where one is needed, [`DiagonalsTraced`] races too.

use std::sync::Arc;

use super::racer::{Queens, Racer, Retrace, Spent, Turn};
use super::reason::Reason;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::domain::Reduction;
use crate::search::domain::packed::{Choosing, DiagonalSets, Equations, Packed, Packing};
use crate::search::puzzle::Puzzle;
use crate::search::tree::{Step, Walk};
use crate::simd::Backend;

/// The steps that listing the sets gets at first, and at most: about 50 ms. Each try has four times as many.
const FEWEST_STEPS: u64 = 1 << 14;
const MOST_STEPS: u64 = 1 << 24;
/// Below this tightness of the diagonals, their sets are far too many.
const TIGHT: i64 = 85;
/// The work of a step, and that of packing the squares of a set.
const STEP: u64 = 4;
const PACKING: u64 = 200_000;

pub(super) struct DiagonalsFirst {
    n: u32,
    free_lines: [Vec<u32>; 2],
    whole: Arc<Packing>,
    steps: u64,
    /// The sets that are still to be searched, once they are known.
    sets: Option<Vec<DiagonalSets>>,
    search: Option<(Packed, Walk)>,
    has_found: bool,
}

impl DiagonalsFirst {
    /// `None` unless the diagonals are tight.
    pub(super) fn new(puzzle: &Puzzle, reduction: &Reduction, control: &Control) -> Result<Option<Self>, Halt> {
        let Reduction::Packed(whole, _) = reduction else { return Ok(None) };
        let (n, free_lines) = (puzzle.n(), [puzzle.free_lines(0, control)?, puzzle.free_lines(1, control)?]);
        let (whole, steps) = (whole.clone(), FEWEST_STEPS);
        Ok((whole.tightness() >= Some(TIGHT)).then_some(DiagonalsFirst {
            n,
            free_lines,
            whole,
            steps,
            sets: None,
            search: None,
            has_found: false,
        }))
    }

    pub(super) fn traced(self) -> Option<DiagonalsTraced> {
        let equations = Arc::new(Equations::new(&self.whole, self.free_lines)?);
        Some(DiagonalsTraced { tree: Choosing::new(equations.clone()), equations, walk: Walk::default() })
    }
}

impl Racer<Queens> for DiagonalsFirst {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, _: &Control) -> Result<Turn<Queens>, Halt> {
        let Some(sets) = &mut self.sets else {
            self.sets = self.whole.diagonal_sets(self.steps);
            (spent.work, self.steps) = (spent.work + STEP * self.steps, 4 * self.steps);
            return Ok(if self.sets.is_none() && self.steps > MOST_STEPS { Turn::Retired } else { Turn::Undecided });
        };
        let Some((tree, walk)) = &mut self.search else {
            let Some(set) = sets.pop() else {
                return Ok(if self.has_found { Turn::Retired } else { Turn::Refuted(Reason::Exhausted) });
            };
            let packing = Packing::new(self.whole.squares_within(set), &self.free_lines, Some(self.n));
            let Some(packing) = packing else { return Ok(Turn::Retired) };
            spent.work += PACKING;
            self.search = Some((Packed::new(Arc::new(packing), Backend::best()), Walk::default()));
            return Ok(Turn::Undecided);
        };
        match spent.walk(tree, walk).0 {
            Step::Found => {
                self.has_found = true;
                return Ok(Turn::Solved(tree.open().map(|(queen, _)| queen).collect()));
            }
            Step::Exhausted => self.search = None,
            Step::Paused => {}
        }
        Ok(Turn::Undecided)
    }
}

pub(super) struct DiagonalsTraced {
    equations: Arc<Equations>,
    tree: Choosing,
    walk: Walk,
}

impl Racer for DiagonalsTraced {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, _: &Control) -> Result<Turn, Halt> {
        Ok(match spent.walk(&mut self.tree, &mut self.walk).0 {
            // Solutions are left to the others.
            Step::Found => Turn::Retired,
            Step::Exhausted => Turn::Refuted(Reason::Exhausted),
            Step::Paused => Turn::Undecided,
        })
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(Some(Retrace::Diagonals(self.equations.clone())))
    }
}
