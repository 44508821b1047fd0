//! The variables that a proof adds to the model: one for whether a diagonal has a queen, and one for whether a count of
//! queens on diagonals reaches a number.
//!
//! Two `red` steps define each, and may be used like any constraint. Their labels are [`IF_TRUE`] or [`IF_FALSE`] and
//! the number of the variable.

use std::collections::HashSet;

use super::model::{Model, Variable};
use crate::board::{Diagonal, Line};
use crate::search::tree::{Count, Subject};

/// The constraint that says what follows if the variable is true, and the one that says what follows if it is false.
pub(super) const IF_TRUE: &str = "@t";
pub(super) const IF_FALSE: &str = "@f";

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

/// Defines the variables of counts as they come up. A search asks about few of all that there are.
pub(super) struct Counts<'a> {
    model: &'a Model,
    /// By slope, the diagonals that counts are of, from left to right. Their own variables are already defined.
    diagonals: &'a [Vec<Diagonal>; 2],
    defined: HashSet<Variable>,
}

impl<'a> Counts<'a> {
    pub(super) fn new(model: &'a Model, diagonals: &'a [Vec<Diagonal>; 2]) -> Self {
        Counts { model, diagonals, defined: HashSet::new() }
    }

    /// Nothing, unless the variable is that of a count, and comes up for the first time.
    pub(super) fn define(&mut self, variable: Variable) -> String {
        let Some(Count { slope, diagonals, least }) = self.model.count_of(variable) else { return String::new() };
        if !self.defined.insert(variable) {
            return String::new();
        }
        let terms = |negation: &str| -> String {
            let term = |&diagonal| format!(" 1 {negation}x{}", self.model.variable_of(Subject::Diagonal(diagonal)));
            self.diagonals[slope][..diagonals as usize].iter().map(term).collect()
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
}
