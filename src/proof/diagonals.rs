//! The opening of a proof that decides the diagonals first: a new variable for each, and the equations on those.

use super::definitions;
use super::model::Model;
use super::pol::Pol;
use crate::search::diagonal_sums::equations::Equations;
use crate::search::tree::{Subject, Term};

pub(super) fn steps(model: &Model, equations: &Equations) -> String {
    let diagonals = equations.terms(&equations.all[0]);
    let mut text: String = diagonals.map(|(diagonal, _)| definitions::of_diagonal(model, diagonal)).collect();
    // Each equation is two inequalities. The squares cancel between its lines and those definitions.
    for (equation, sign) in equations.all.iter().flat_map(|equation| [(equation, 1), (equation, -1)]) {
        let defined = |(diagonal, factor)| (Term::Definition(Subject::Diagonal(diagonal)), factor);
        let terms = equation.lines.iter().copied().chain(equations.terms(equation).map(defined));
        text += &Pol::of(model, terms.map(|(term, times)| (term, sign * times))).text();
    }
    text
}
