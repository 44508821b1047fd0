//! A `pol` step of VeriPB: a sum of multiples of constraints, written in reverse Polish notation.

use super::model::Model;
use crate::board::Line;

pub(super) struct Pol {
    text: String,
    terms: u32,
}

impl Pol {
    /// A line with a negative weight enters with "at least one queen", and any other with "at most one".
    pub(super) fn of_lines(model: &Model, weights: impl Iterator<Item = (Line, i64)>) -> Self {
        let mut sum = Pol { text: "pol".into(), terms: 0 };
        for (line, weight) in weights {
            if let Some(number) = model.at_most_one(line) {
                sum.add("", number - u32::from(weight < 0), weight);
            } else if let Some(only) = model.on(line).next() {
                sum.add("~x", only, weight);
            }
        }
        sum
    }

    /// Adds a constraint, or with the `prefix` of a literal the fact that it is not negative, `|times|` times.
    pub(super) fn add(&mut self, prefix: &str, number: u32, times: i64) {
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
