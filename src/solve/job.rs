//! One call of a solver: what it is to solve, and its answer.

use std::sync::Mutex;

use super::reason::Reason;
use super::stats::Stats;
use super::strategy::Strategy;
use crate::board::Board;
use crate::board::construction::{Construction, construct};
use crate::error::Error;
use crate::proof::Retrace;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::recorder::Recorder;
use crate::verify::Solution;

/// A solution or the reason why there is none, and who gave it.
pub(super) struct Answer {
    pub(super) solution: Result<Solution, Reason>,
    pub(super) strategy: Strategy,
    pub(super) retrace: Option<Retrace>,
}

/// What one call is to solve, and with what.
pub(super) struct Job<'a> {
    pub(super) board: &'a Board,
    pub(super) seed: u64,
    /// Whether the caller chose the seed, and so expects the same answer from it again.
    pub(super) must_repeat: bool,
    pub(super) workers: &'a Workers,
    pub(super) needs_proof: bool,
    pub(super) stats: Mutex<Stats>,
    /// During an animation, whose one team borrows it.
    pub(super) recorder: Mutex<Option<Box<Recorder>>>,
}

impl<'a> Job<'a> {
    pub(super) fn new(board: &'a Board, seed: u64, workers: &'a Workers) -> Self {
        let (stats, recorder) = Default::default();
        Job { board, seed, must_repeat: false, workers, needs_proof: false, stats, recorder }
    }

    pub(super) fn construct(&self, control: &Control) -> Result<Answer, Halt> {
        if !self.board.is_empty() {
            let message = "construct cannot honour given queens or blocked squares: use another strategy";
            return Err(Error::argument(message).into());
        }
        control.progress.start(0, 3 * u64::from(self.board.n()));
        let check = |columns: Construction| Solution::constructed(self.board, columns.formula, self.workers, control);
        Ok(Answer {
            solution: construct(self.board.n()).map(check).transpose()?.ok_or(Reason::Exhausted),
            strategy: Strategy::Construct,
            retrace: None,
        })
    }
}
