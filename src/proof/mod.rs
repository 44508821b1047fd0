//! Proofs of "no solution" in VeriPB's format 3, against the [`Model`] of the board.
//!
//! A proof is written only after the verdict. So a board with a solution costs nothing, and the searches that lost the
//! race leave no step for the checker. An exhausted search is walked a second time for its proof: `walk` cuts the tree
//! into the pieces that `part` writes, and `sharing` spreads those over the workers.

mod definitions;
pub(crate) mod model;
mod part;
mod pol;
mod sharing;
mod walk;

use std::io::Write;
use std::sync::Arc;

use crate::board::Board;
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::bounded::root::Root;
use crate::search::bounded::tree::Bounded;
use crate::search::diagonal_sums::choosing::Choosing;
use crate::search::diagonal_sums::equations::Equations;
use crate::search::domain::Reduction;
use crate::search::domain::sparse::Sparse;
use crate::search::puzzle::Puzzle;
use crate::search::tree::Term;
use crate::simd::Backend;
use crate::verify::Weighting;

use model::Model;

/// What a proof rests on.
pub(crate) enum Ground<'a> {
    Clash,
    Weights(&'a Weighting),
    Search(&'a Retrace),
}

/// The tree that a proof walks.
pub(crate) enum Retrace {
    /// Domain reduction on the whole board.
    Whole,
    /// Domain reduction on some lines, which knows where those fail.
    Learned(Box<Sparse>),
    /// The search that decides the diagonals first.
    Diagonals(Arc<Equations>),
    Bounded(Arc<Root>),
}

pub(crate) fn write(
    out: &mut dyn Write,
    board: &Board,
    ground: Ground<'_>,
    workers: &Workers,
    control: &Control,
) -> Result<(), Halt> {
    let model = Model::new(board)?;
    out.write_all(format!("pseudo-Boolean proof version 3.0\nf {};\n", model.constraints).as_bytes())?;
    match ground {
        Ground::Clash => out.write_all(part::CONTRADICTION.as_bytes())?,
        Ground::Weights(weighting) => {
            let weights = weighting.weights().map(|(line, weight)| (Term::Line(line), weight.into()));
            out.write_all(pol::step(&model, weights).as_bytes())?
        }
        Ground::Search(retrace) => {
            let mut counted = Default::default();
            let trees: sharing::Trees<'_> = match retrace {
                Retrace::Whole => {
                    let reduction = Reduction::new(&Puzzle::new(board, Backend::best()), true, control)?;
                    &move |control| Ok(reduction.tree(control)?)
                }
                Retrace::Learned(tree) => &|_| Ok(Box::new(tree.restarted()?)),
                Retrace::Diagonals(equations) => {
                    out.write_all(definitions::of_equations(&model, equations).as_bytes())?;
                    &|_| Ok(Box::new(Choosing::new(equations.clone())))
                }
                Retrace::Bounded(root) => {
                    counted = root.diagonals();
                    for &diagonal in counted.iter().flatten() {
                        out.write_all(definitions::of_diagonal(&model, diagonal).as_bytes())?;
                    }
                    &|_| Ok(Box::new(Bounded::new(root.clone())))
                }
            };
            sharing::walk(out, &model, trees, &counted, workers, control)?
        }
    }
    out.write_all(b"output NONE;\nconclusion UNSAT : -1;\nend pseudo-Boolean proof;\n")?;
    Ok(out.flush()?)
}
