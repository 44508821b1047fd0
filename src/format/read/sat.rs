//! The format `sat`: what a SAT or pseudo-Boolean solver prints for an exported model. That is remarks after `c`, a
//! verdict after `s`, and the values of the variables after `v`. MiniSat's file of `SAT` and bare values is read too.

use super::entry::Grid;
use super::fault::{fault, quoted};
use super::source::{Text, WINDOW};
use super::words::{PADDING, pattern};
use crate::board::square::Square;
use crate::error::Result;
use crate::runtime::memory::push;

/// What a solver has printed so far.
#[derive(Default)]
pub struct Answer {
    pub has_values: bool,
    is_result_file: bool,
}

pub enum Said {
    Remark,
    Solved,
    Values,
}

/// Whether a solver's output, or a file that people give in its place, starts with this line.
pub fn is_first_line(text: &str) -> bool {
    pattern!(
        r"^c( |$)|^p cnf |^\* #variable=|\[ Problem Statistics \]|(?i)^(s (un)?sat|s opt|v -?x?\d|o -?\d+$|(un)?sat$)"
    )
    .is_match(text.trim_matches(PADDING))
}

impl Answer {
    /// What a line says, or `None` if it is no solver's. A verdict without a solution is an error, and so is a model.
    pub fn said(&mut self, line: u64, text: &str) -> Result<Option<Said>> {
        let opening = text.trim_matches(PADDING).chars().take(80).collect::<String>().to_lowercase();
        self.is_result_file |= opening == "sat";
        let mut words = opening.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        Ok(Some(match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
            ("c" | "o" | "d", _) => Said::Remark,
            ("s", "satisfiable" | "optimum") | ("sat", "") => Said::Solved,
            ("s" | "unsat" | "indet", _) => {
                return fault(line, format!("the solver says {}, so there is no solution to check", quoted(text)));
            }
            ("p", "cnf") | ("*", "#variable=") => {
                return fault(
                    line,
                    "this is a DIMACS or OPB model: give the board that it was made from, or the solver's answer",
                );
            }
            _ if opening.contains("[ problem statistics ]") => {
                return fault(
                    line,
                    "this is MiniSat's log, which has no values: give the result file of `minisat MODEL RESULT`",
                );
            }
            (first, _)
                if first == "v"
                    || self.is_result_file
                        && first.parse::<i64>().is_ok()
                        && (text.len() >= WINDOW || text.trim_end().ends_with(" 0")) =>
            {
                self.has_values = true;
                Said::Values
            }
            _ => return Ok(None),
        }))
    }
}

/// Reads a line of values, which may have any length. Tells whether it ends with the 0 that closes them.
pub fn read_values(source: &mut Text, grid: &mut Grid) -> Result<bool> {
    let n = u64::from(grid.n);
    let mut is_closed = false;
    source.skip_any(b" \t\"vV")?;
    while source.skip_any(b" \t,;\"")?.is_some_and(|byte| byte != b'\n') {
        let word = source.until(|text| text.iter().position(|byte| b" \t,;\"\n".contains(byte)))?;
        let variable = word.strip_prefix(['-', '~']).unwrap_or(&word);
        match variable.strip_prefix(['x', 'X']).unwrap_or(variable).parse::<u64>().ok().filter(|_| !is_closed) {
            None => {
                return fault(source.line, format!("{} is not a variable, or follows the closing 0", quoted(&word)));
            }
            Some(0) => is_closed = true,
            Some(number) if variable == word && number <= n * n => {
                push(&mut grid.queens, Square::new(((number - 1) / n) as u32, ((number - 1) % n) as u32))?
            }
            Some(_) => {}
        }
    }
    source.rest_of_line().map(|_| is_closed)
}
