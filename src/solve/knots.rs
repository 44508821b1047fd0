//! The racer that finds a knot: a small group of rows and columns that cannot all get a queen, among many easy ones.
//! (In constraint solving, that is an unsatisfiable core.)
//!
//! One long search would place the easy queens first, and refute the knot again below every choice for them. This
//! search restarts, and remembers which lines ran empty (the heuristic dom/wdeg). So it soon starts with the knot.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;

use super::racer::{Queens, Racer, Required, Spent, Turn};
use super::reason::Reason;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::domain::MOST_LISTED;
use crate::search::domain::sparse::{Incidence, Sparse};
use crate::search::puzzle::Puzzle;
use crate::search::recorder::Action;
use crate::search::remainder::Remainder;
use crate::search::tree::{SLICE, Step, Tree, View, Walk};

pub(super) struct Knots {
    tree: Sparse,
    walk: Walk,
    /// The work of the shortest run: enough to place every queen, and to fail some tens of times.
    shortest: u64,
    runs: u64,
    /// The work that this run has left.
    budget: u64,
}

impl Knots {
    /// `None` if the required lines have too many open squares.
    pub(super) fn new(
        puzzle: &Arc<Puzzle>,
        required: &Required,
        rng: Xoshiro256PlusPlus,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let remainder = Remainder::new(puzzle, required.as_ref(), control)?;
        let Some(open) = remainder.all(MOST_LISTED, control)? else { return Ok(None) };
        let tree = Sparse::new(Arc::new(Incidence::new(open, control)?), Some(rng))?;
        let shortest = tree.node_cost() * (remainder.required_lines() as u64 + 100);
        Ok(Some(Knots { tree, walk: Walk::default(), shortest, runs: 0, budget: 0 }))
    }
}

impl Racer<Queens> for Knots {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn<Queens>, Halt> {
        if self.budget == 0 {
            self.walk.restart(&mut self.tree, &[], control)?;
            if self.runs > 0 {
                spent.count(Action::Restart, View::default);
            }
            self.runs += 1;
            self.budget = self.shortest.saturating_mul(1 << self.runs.trailing_zeros());
        }
        let (step, walked) = spent.walk(SLICE, &mut self.tree, &mut self.walk);
        let used = walked.max(self.tree.node_cost());
        spent.work += used - walked;
        // A walk that has found a solution is not taken to its end, so exhausting one means that there is none.
        self.budget = if step == Step::Found { 0 } else { self.budget.saturating_sub(used) };
        Ok(match step {
            Step::Found => Turn::Solved(self.tree.queens().collect()),
            Step::Exhausted => Turn::Refuted(Reason::Exhausted),
            Step::Paused => Turn::Undecided,
        })
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(Some(Retrace::Learned(Box::new(self.tree.restarted()?))))
    }
}
