//! A `pol` step of VeriPB: a sum of multiples of constraints, written in reverse Polish notation.

use super::model::Model;
use crate::search::tree::Term;

/// The labels of the two constraints that define a variable: what follows if it is true, and what if it is false.
pub(super) const IF_TRUE: &str = "@t";
pub(super) const IF_FALSE: &str = "@f";

/// The step that adds up these terms, or nothing if there is none.
pub(super) fn step(model: &Model, terms: impl Iterator<Item = (Term, i64)>) -> String {
    let mut text = String::from("pol");
    let mut added = 0u32;
    let mut digits = itoa::Buffer::new();
    for (term, times) in terms.filter(|&(_, times)| times != 0) {
        let Some((prefix, number)) = constraint(model, term, times > 0) else { continue };
        text.extend([" ", prefix, digits.format(number)]);
        if times.abs() > 1 {
            text.extend([" ", digits.format(times.abs()), " *"]);
        }
        // An addition costs the checker the length of both sides. So terms are added in pairs, then fours, and so on.
        added += 1;
        text.extend((0..added.trailing_zeros()).map(|_| " +"));
    }
    let Some(unadded) = added.count_ones().checked_sub(1) else { return String::new() };
    text + &" +".repeat(unadded as usize) + ";\n"
}

/// How a proof names the constraint of a term: by its number, by its label, or as a literal that is not negative.
fn constraint(model: &Model, term: Term, is_positive: bool) -> Option<(&'static str, u32)> {
    match term {
        Term::Line(line) => match model.at_most_one(line) {
            Some(number) => Some(("", number - u32::from(!is_positive))),
            None => model.on(line).next().map(|only| ("~x", only)),
        },
        Term::Definition(subject) => Some((if is_positive { IF_TRUE } else { IF_FALSE }, model.variable_of(subject))),
    }
}
