//! Which calls can write a proof, and on what it rests.

use std::io::Write;

use super::job::{Answer, Job};
use super::racer::Retrace;
use super::reason::Reason;
use super::strategy::Strategy;
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::proof::{self, Ground, model};
use crate::runtime::control::{Control, Halt};
use crate::search::bounded::tree::Bounded;
use crate::search::diagonal_sums::choosing::Choosing;
use crate::search::domain::Reduction;
use crate::search::puzzle::Puzzle;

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
        let mut write = |ground: Ground<'_>| proof::write(out, self.board, ground, self.workers, control);
        match (&answer.solution, &answer.retrace) {
            (Ok(_), _) => Ok(()),
            (Err(Reason::Clash(_)), _) => write(Ground::Clash),
            (Err(Reason::Weights(weighting)), _) => write(Ground::Weights(weighting)),
            (_, Some(Retrace::Learned(tree))) => write(Ground::Search(&|_| Ok(Box::new(tree.restarted()?)))),
            (_, Some(Retrace::Diagonals(equations))) => {
                write(Ground::Diagonals(equations, &|_| Ok(Box::new(Choosing::new(equations.clone(), self.backend)))))
            }
            (_, Some(Retrace::Bounded(root))) => {
                write(Ground::Counts(&root.diagonals(), &|_| Ok(Box::new(Bounded::new(root.clone())))))
            }
            _ => {
                let reduction = Reduction::new(&Puzzle::new(self.board, self.backend), true, control)?;
                write(Ground::Search(&|control| Ok(reduction.tree(control)?)))
            }
        }
    }
}
