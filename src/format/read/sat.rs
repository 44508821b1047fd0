//! The format `sat`: what a SAT or pseudo-Boolean solver prints for an exported model. That is remarks after `c`, a
//! verdict after `s`, and the values of the variables after `v`. MiniSat's file of `SAT` and bare values is read too.

use std::io::Read;

use super::fault::{fault, quoted};
use super::item::{Entry, Grid, Item};
use super::options::{InputFormat, Options};
use super::source::{Source, WINDOW};
use crate::board::square::Square;
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::push;

const UNSOLVED: [&str; 6] = ["unsatisfiable", "unsat", "unknown", "indet", "indeterminate", "unsupported"];

/// The state between the lines of such a text.
pub struct Answers {
    /// The rows of the model's board.
    n: Option<u32>,
    /// The line of a verdict that values must follow.
    promise: Option<u64>,
    /// The first line of the values that are being read, and their queens.
    values: Option<(u64, Vec<Square>)>,
    has_values: bool,
}

/// The first word of a line in lower case, and the others.
fn words(line: &str) -> (String, impl Iterator<Item = &str> + Clone) {
    let words = line.split(|c| u8::try_from(c).is_ok_and(is_separator)).map(uncoloured);
    let mut words = words.filter(|word| !word.is_empty());
    (words.next().unwrap_or_default().to_lowercase(), words)
}

/// A word without the codes that colour it on a terminal.
fn uncoloured(word: &str) -> &str {
    let mut parts = word.split('\x1b');
    let first = parts.next().into_iter();
    first
        .chain(parts.filter_map(|part| Some(part.split_once('m')?.1)))
        .find(|part| !part.is_empty())
        .unwrap_or_default()
}

fn is_separator(byte: u8) -> bool {
    b" \t\n,;\"".contains(&byte)
}

/// A variable, and whether it is true.
fn literal(word: &str) -> Option<(u64, bool)> {
    let (is_true, rest) = word.strip_prefix(['-', '~']).map_or((true, word), |rest| (false, rest));
    Some((rest.strip_prefix(['x', 'X']).unwrap_or(rest).parse().ok()?, is_true))
}

impl Answers {
    /// `None` unless the text that starts with `window` is a solver's.
    pub fn recognise(options: &Options, window: &[u8]) -> Result<Option<Self>> {
        let is_named = options.format == InputFormat::Sat;
        // A board has no values, so only a model has to be looked for, which starts with a remark or its header.
        if !is_named
            && (options.format != InputFormat::Auto || options.is_board && !matches!(window, [b'c' | b'p' | b'*', ..]))
        {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(window);
        let n = options.model_size.or(options.size);
        for (at, line) in (1..).zip(text.lines()) {
            let why = match line {
                _ if line.starts_with("p cnf ") => {
                    "this is a DIMACS model: give the board that it was made from, or the solver's answer"
                }
                _ if line.starts_with("* #variable=") => {
                    "this is an OPB model: give the board that it was made from, or the solver's answer"
                }
                _ if line.starts_with('=') && line.contains("[ Problem Statistics ]") => {
                    "this is MiniSat's log, which has no values: give its result file, as `minisat MODEL RESULT` writes it"
                }
                _ => continue,
            };
            return fault(at, why);
        }
        let mut remarks = 0;
        let mut is_promised = false;
        let mut has_other_text = false;
        // The last word may be cut short.
        let text = if window.len() == WINDOW { text.trim_end_matches(['-', '~', 'x']) } else { &text };
        let shows_it = |line: &str| {
            let (first, rest) = words(line);
            let second = rest.clone().next().map(str::to_lowercase).unwrap_or_default();
            let are_values = !second.is_empty() && rest.clone().all(|word| literal(word).is_some());
            let has_false = || rest.clone().filter_map(literal).any(|(_, is_true)| !is_true);
            match first.as_str() {
                "c" => remarks += line.len(),
                "v" => return are_values && (is_promised || has_false()),
                "s" if UNSOLVED.contains(&&*second) => return true,
                "unsat" | "indet" => return second.is_empty(),
                "s" if second == "satisfiable" || second == "optimum" => is_promised = true,
                "sat" if second.is_empty() => is_promised = true,
                "" => {}
                // Bare values have false ones among them, where a list of columns has none, unless N is 1.
                _ if is_promised
                    && literal(&first).is_some()
                    && are_values
                    && (has_false() || line.trim() == "1 0") =>
                {
                    return true;
                }
                _ => has_other_text = true,
            }
            false
        };
        let is_shown = text.lines().any(shows_it);
        // A long log can fill the window before its verdict comes.
        let is_log = remarks > WINDOW * 3 / 4 || is_promised && !has_other_text;
        let is_answer = is_named || !options.is_board && (is_shown || is_log);
        Ok(is_answer.then_some(Answers { n, promise: None, values: None, has_values: false }))
    }

    /// Reads the next line if it is a solver's, and tells whether it was.
    pub fn read_line<R: Read>(&mut self, source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<bool> {
        let at = source.line;
        let (head, _) = source.head()?;
        let head = String::from_utf8_lossy(&head[..head.len().min(200)]).into_owned();
        let (first, mut rest) = words(&head);
        match (first.as_str(), rest.next().map(str::to_lowercase)) {
            ("c" | "o" | "d" | "", _) => {
                source.rest_of_line()?;
                push(out, Entry::new(at, if first.is_empty() { Item::Blank } else { Item::Comment(None) }))?;
            }
            ("s", Some(verdict)) => self.verdict(at, &verdict, source, out)?,
            ("sat" | "unsat" | "indet", None) => self.verdict(at, &first, source, out)?,
            ("v", _) => {
                source.until(|byte| byte.eq_ignore_ascii_case(&b'v'))?;
                source.skip(1);
                self.read_values(source, out)?;
            }
            _ if literal(&first).is_some() && (self.promise.is_some() || self.values.is_some()) => {
                self.read_values(source, out)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn verdict<R: Read>(&mut self, at: u64, word: &str, source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<()> {
        let line = source.rest_of_line()?;
        if UNSOLVED.contains(&word) {
            return fault(at, format!("the solver says {}, so there is no solution to check", quoted(&line)));
        }
        self.end(out)?;
        self.promise = Some(at);
        Ok(())
    }

    fn read_values<R: Read>(&mut self, source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<()> {
        let at = source.line;
        let Some(n) = self.n.map(u64::from) else {
            return Err(Fault::plain(ErrorKind::VariablesWithoutBoard).at_line(at));
        };
        loop {
            source.until(|byte| byte == b'\n' || !is_separator(byte))?;
            let word = source.until(is_separator)?;
            if word.is_empty() {
                return source.rest_of_line().map(drop);
            }
            let word = uncoloured(&word);
            if word.is_empty() {
                continue;
            }
            let queens = &mut self.values.get_or_insert((at, Vec::new())).1;
            match literal(word) {
                None => return fault(at, format!("{} is not a variable or its negation", quoted(word))),
                Some((0, _)) => self.end(out)?,
                Some((variable, true)) if variable <= n * n => {
                    push(queens, Square::new(((variable - 1) / n) as u32, ((variable - 1) % n) as u32))?
                }
                Some(_) => {}
            }
        }
    }

    /// Ends a set of values: at its 0, at the next verdict, or with the text.
    pub fn end(&mut self, out: &mut Vec<Entry>) -> Result<()> {
        match (self.values.take().zip(self.n), self.promise.take()) {
            (Some(((line, mut queens), n)), _) => {
                self.has_values = true;
                queens.sort_unstable();
                queens.dedup();
                push(out, Entry::new(line, Item::Grid(Grid { n, queens, ..Grid::default() })))
            }
            // Some solvers give their verdict after the values.
            (_, Some(line)) if !self.has_values => {
                fault(line, "the solver has found a solution, but does not print it: no `v` line follows")
            }
            _ => Ok(()),
        }
    }
}
