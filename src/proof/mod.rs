//! Proofs of "no solution" in VeriPB's format 3, against the [`Model`] of the board.
//!
//! A proof is written only after the verdict. So a board with a solution costs nothing, and the searches that lost the
//! race leave no step for the checker. An exhausted search is walked a second time for its proof: `walk` cuts the tree
//! into the pieces that `part` writes, and `sharing` spreads those over the workers.

mod definitions;
mod diagonals;
pub(crate) mod model;
mod part;
mod pol;
mod sharing;
mod walk;

use std::io::Write;

use crate::board::{Board, Diagonal};
use crate::runtime::control::{Control, Halt};
use crate::runtime::workers::Workers;
use crate::search::diagonal_sums::equations::Equations;
use crate::search::tree::Term;
use crate::verify::Weighting;

use model::Model;
use pol::Pol;
use sharing::Trees;

/// What a proof rests on.
pub(crate) enum Ground<'a> {
    Clash,
    Weights(&'a Weighting),
    Search(Trees<'a>),
    /// A search that decides the diagonals first, under these equations.
    Diagonals(&'a Equations, Trees<'a>),
    /// A search that asks about counts of the queens on these diagonals.
    Counts(&'a [Vec<Diagonal>; 2], Trees<'a>),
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
            out.write_all(Pol::of(&model, weights).text().as_bytes())?
        }
        Ground::Search(trees) => sharing::walk(out, &model, trees, &Default::default(), workers, control)?,
        Ground::Counts(diagonals, trees) => {
            for &diagonal in diagonals.iter().flatten() {
                out.write_all(definitions::of_diagonal(&model, diagonal).as_bytes())?;
            }
            sharing::walk(out, &model, trees, diagonals, workers, control)?
        }
        Ground::Diagonals(equations, trees) => {
            out.write_all(diagonals::steps(&model, equations).as_bytes())?;
            sharing::walk(out, &model, trees, &Default::default(), workers, control)?
        }
    }
    out.write_all(b"output NONE;\nconclusion UNSAT : -1;\nend pseudo-Boolean proof;\n")?;
    Ok(out.flush()?)
}
