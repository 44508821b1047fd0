//! The variables that a proof adds to the model: one for whether a diagonal has a queen, and one for whether a count of
//! queens on diagonals reaches a number.
//!
//! Two `red` steps define each, and may be used like any constraint. Their labels are [`IF_TRUE`] or [`IF_FALSE`] and
//! the number of the variable.

use super::model::Model;
use super::pol::{self, IF_FALSE, IF_TRUE};
use crate::board::{Diagonal, Line};
use crate::search::diagonal_sums::equations::Equations;
use crate::search::tree::{Count, Subject, Term};

/// A diagonal's variable is at least the sum of its squares, and at most that.
pub(super) fn of_diagonal(model: &Model, diagonal: Diagonal) -> String {
    let variable = model.variable_of(Subject::Diagonal(diagonal));
    let step = |label: &str, sign: i32, value: u8| {
        let squares: String =
            model.on(Line::Diagonal(diagonal)).map(|square| format!(" {} x{square}", -sign)).collect();
        format!("{label}{variable} red {sign} x{variable}{squares} >= 0 : x{variable} -> {value};\n")
    };
    step(IF_FALSE, 1, 1) + &step(IF_TRUE, -1, 0)
}

/// `counted` has the diagonals that counts are of, by slope, from left to right. Their variables are already defined.
pub(super) fn of_count(model: &Model, counted: &[Vec<Diagonal>; 2], count: Count) -> String {
    let variable = model.variable_of(Subject::Count(count));
    let Count { slope, diagonals, least } = count;
    let terms = |negation: &str| -> String {
        let term = |&diagonal| format!(" 1 {negation}x{}", model.variable_of(Subject::Diagonal(diagonal)));
        counted[slope][..diagonals as usize].iter().map(term).collect()
    };
    // If fewer than `least` have a queen, at least so many are empty.
    let empty = diagonals + 1 - least;
    format!(
        "{IF_TRUE}{variable} red {least} ~x{variable}{} >= {least} : x{variable} -> 0;\n\
         {IF_FALSE}{variable} red {empty} x{variable}{} >= {empty} : x{variable} -> 1;\n",
        terms(""),
        terms("~"),
    )
}

/// The opening of a proof that decides the diagonals first: a variable for each, and the equations on those.
pub(super) fn of_equations(model: &Model, equations: &Equations) -> String {
    let diagonals = equations.terms(&equations.all[0]);
    let mut text: String = diagonals.map(|(diagonal, _)| of_diagonal(model, diagonal)).collect();
    // Each equation is two inequalities. The squares cancel between its lines and those definitions.
    for (equation, sign) in equations.all.iter().flat_map(|equation| [(equation, 1), (equation, -1)]) {
        let defined = |(diagonal, factor)| (Term::Definition(Subject::Diagonal(diagonal)), factor);
        let terms = equation.lines.iter().copied().chain(equations.terms(equation).map(defined));
        text += &pol::step(model, terms.map(|(term, times)| (term, sign * times)));
    }
    text
}
