//! The opening of a proof that decides the diagonals first: a new variable for each, and the equations on those.

use super::model::Model;
use super::pol::Pol;
use crate::board::Line;
use crate::search::diagonal_sums::equations::Equations;
use crate::search::tree::Subject;

pub(super) fn steps(model: &Model, equations: &Equations) -> String {
    let mut text = String::new();
    // Two `red` steps define each variable: it is at least the sum of its squares, and then at most that.
    for (diagonal, _) in equations.terms(&equations.all[0]) {
        let variable = model.variable_of(Subject::Diagonal(diagonal));
        for (sign, value) in [(1, 1), (-1, 0)] {
            text += &format!("red {sign} x{variable}");
            text.extend(model.on(Line::Diagonal(diagonal)).map(|square| format!(" {} x{square}", -sign)));
            text += &format!(" >= 0 : x{variable} -> {value};\n");
        }
    }
    // Each equation is two inequalities. The squares cancel between its lines and those definitions.
    for (equation, sign) in equations.all.iter().flat_map(|equation| [(equation, 1), (equation, -1)]) {
        let mut sum = Pol::of_lines(model, equation.lines.iter().map(|&(line, weight)| (line, sign * weight)));
        for (at_least, (_, factor)) in (model.constraints + 1..).step_by(2).zip(equations.terms(equation)) {
            sum.add("", at_least + u32::from(sign * factor > 0), factor);
        }
        text += &sum.text();
    }
    text
}
