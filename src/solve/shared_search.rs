//! A complete search as a racer: one worker's place in a tree that all workers share.
//!
//! The strategies `domain`, `dfs` and `naive` differ only in their tree. They make no random choice, so on one
//! thread each always walks the same nodes.

use super::racer::{Racer, Spent, Turn};
use super::reason::Reason;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::shared::Walker;
use crate::search::tree::{SLICE, Step};

impl Racer for Walker {
    fn turn(&mut self, spent: &mut Spent, _: &Workers, control: &Control) -> Result<Turn, Halt> {
        let mut work = SLICE;
        let step = self.advance(&mut work, spent.recorder(), control)?;
        spent.work += SLICE - work;
        spent.effort += std::mem::take(&mut self.walk.effort);
        Ok(match step {
            Step::Found => Turn::Solved(self.solution()?),
            Step::Exhausted => Turn::Refuted(Reason::Exhausted),
            Step::Paused if work == SLICE => Turn::Waiting,
            Step::Paused => Turn::Undecided,
        })
    }

    fn retrace(&self) -> Result<Option<Retrace>, Halt> {
        Ok(Some(Retrace::Whole))
    }
}
