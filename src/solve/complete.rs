//! A complete search as a racer: one worker's place in a tree that all share.

use std::sync::Arc;

use super::racer::{Racer, Retrace, Spent, Turn};
use super::reason::Reason;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::puzzle::Puzzle;
use crate::search::shared::Walker;
use crate::search::tree::{SLICE, Step};

pub(super) struct Complete {
    pub(super) puzzle: Arc<Puzzle>,
    pub(super) walker: Walker,
}

impl Racer for Complete {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn, Halt> {
        let mut work = SLICE;
        let step = self.walker.advance(&mut work, control)?;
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
