//! Which calls can write a proof, and on what it rests.

use std::io::Write;

use super::job::{Answer, Job};
use super::reason::Reason;
use super::strategy::Strategy;
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::proof::{self, Ground, Retrace, model};
use crate::runtime::control::{Control, Halt};

pub(super) fn check(strategy: Strategy, board: &Board) -> Result<()> {
    let why = match strategy {
        _ if board.n() > model::LARGEST => {
            let message = format!("a proof takes a board of up to {} rows, not {}", model::LARGEST, board.n());
            return Err(Error::new(ErrorKind::TooLargeToProve, message));
        }
        Strategy::Race | Strategy::Bounded | Strategy::Domain | Strategy::Dfs => return Ok(()),
        Strategy::Restarts | Strategy::Belief | Strategy::Local | Strategy::Genetic => "is not a complete search",
        Strategy::Naive => "cuts no branch, and tests only full placements",
        Strategy::Construct => "does not search",
    };
    Err(Error::new(ErrorKind::StrategyWithoutProof, format!("this strategy cannot write a proof: {strategy} {why}")))
}

impl Job<'_> {
    /// Writes the proof, if the answer is that there is no solution.
    pub(super) fn prove(&self, answer: &Answer, out: &mut dyn Write, control: &Control) -> Result<(), Halt> {
        let ground = match &answer.solution {
            Ok(_) => return Ok(()),
            Err(Reason::Clash(_)) => Ground::Clash,
            Err(Reason::Weights(weighting)) => Ground::Weights(weighting),
            Err(Reason::Exhausted) => Ground::Search(answer.retrace.as_ref().unwrap_or(&Retrace::Whole)),
        };
        proof::write(out, self.board, ground, self.workers, control)
    }
}
