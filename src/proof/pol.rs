//! A `pol` step of VeriPB: a sum of multiples of constraints, written in reverse Polish notation.

use super::definitions::{IF_FALSE, IF_TRUE};
use super::model::Model;
use crate::search::tree::Term;

pub(super) struct Pol {
    text: String,
    terms: u32,
}

impl Pol {
    pub(super) fn of(model: &Model, terms: impl Iterator<Item = (Term, i64)>) -> Self {
        let mut sum = Pol { text: "pol".into(), terms: 0 };
        for (term, times) in terms {
            match term {
                Term::Line(line) => match model.at_most_one(line) {
                    Some(number) => sum.add("", number - u32::from(times < 0), times),
                    None => model.on(line).take(1).for_each(|only| sum.add("~x", only, times)),
                },
                Term::Definition(subject) => {
                    sum.add(if times > 0 { IF_TRUE } else { IF_FALSE }, model.variable_of(subject), times)
                }
            }
        }
        sum
    }

    /// Adds a constraint `|times|` times. With a `prefix`, it has a label, or says that a literal is not negative.
    fn add(&mut self, prefix: &str, number: u32, times: i64) {
        if times == 0 {
            return;
        }
        let mut digits = itoa::Buffer::new();
        self.text.extend([" ", prefix, digits.format(number)]);
        if times.abs() > 1 {
            self.text.extend([" ", digits.format(times.abs()), " *"]);
        }
        // An addition costs the checker the length of both sides. So terms are added in pairs, then fours, and so on.
        self.terms += 1;
        self.text.extend((0..self.terms.trailing_zeros()).map(|_| " +"));
    }

    /// Nothing, if there is no term.
    pub(super) fn text(self) -> String {
        let unadded = self.terms.count_ones().checked_sub(1);
        unadded.map_or_else(String::new, |count| self.text + &" +".repeat(count as usize) + ";\n")
    }
}
