//! A complete search as a racer: one worker's place in a tree that all workers share.
//!
//! The strategies `domain`, `dfs` and `naive` differ only in their [`Tree`]. They make no random choice, so on one
//! thread each always walks the same nodes.

use std::sync::Arc;

use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use super::setup::Setup;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::shared::{SharedTree, Walker};
use crate::search::tree::{SLICE, Step, Tree};

pub(super) struct SharedSearch {
    puzzle: Arc<Puzzle>,
    walker: Walker,
}

impl SharedSearch {
    pub(super) fn new(setup: &Setup, tree: Box<dyn Tree>) -> Self {
        Self::in_tree(setup, &setup.tree, tree)
    }

    pub(super) fn in_tree(setup: &Setup, shared: &Arc<SharedTree>, tree: Box<dyn Tree>) -> Self {
        SharedSearch { puzzle: setup.puzzle.clone(), walker: Walker::new(shared.clone(), tree) }
    }
}

impl Racer for SharedSearch {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn, Halt> {
        let mut work = SLICE;
        let step = self.walker.advance(&mut work, spent.recorder(), control)?;
        spent.work += SLICE - work;
        spent.effort += std::mem::take(&mut self.walker.walk.effort);
        Ok(match step {
            Step::Found => {
                let mut columns = self.puzzle.given_columns()?;
                self.walker.write(&mut columns);
                Turn::Solved(columns)
            }
            Step::Exhausted => Turn::Refuted(Reason::Exhausted),
            Step::Paused if work == SLICE => Turn::Waiting,
            Step::Paused => Turn::Undecided,
        })
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(Some(Retrace::Whole))
    }
}
