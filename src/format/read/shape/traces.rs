//! Looks for signs of data in a line of words, so that such a line is not skipped. A sign, or *trace*, is a square, a
//! pair, a list, a row of marks, a chess position in FEN, or an opening bracket.
//!
//! Dates, times, amounts and versions look much the same, and are told apart here.

use crate::format::read::names::{Name, is_among, mentioned, words};
use crate::format::read::numbers::{are_labels, digits, is_permutation};
use crate::format::read::options::Mark;
use crate::format::read::shape::fen;
use crate::format::read::token::Token::{self, Number, Other, Square, Symbol, Word};
use crate::format::read::token::{Line, is_bit_row, square};

const UNITS: &str = "s ms ns sec secs seconds queens solutions nodes rows columns threads";
const AMOUNTS: &str =
    "time elapsed nodes steps iteration iterations generation generations calls backtracks seed count total";

pub fn holds_data(line: &Line) -> bool {
    let has_number_after = |names| {
        let mut said = line.tokens.iter().filter(|token| !matches!(token, Symbol(_)));
        said.any(|&token| is_word(token, names)) && matches!(said.next(), Some(Number(_) | Other(_)))
    };
    let mut runs = line.text.split(|c: char| !c.is_alphanumeric() && c != '/');
    line.tokens.iter().any(|&token| is_square(token))
        || has_pair(line)
        || has_number_after("row rank") && has_number_after("col column file")
        || has_marks(line)
        || opens_value(line.text)
        || runs.any(|run| fen::is_position(run) || is_answer_in_digits(line, run))
}

/// Whether `run`, a part of the line's text, has a digit for each row, and is not an ordinal or an amount.
fn is_answer_in_digits(line: &Line, run: &str) -> bool {
    let Some(list) = digits(run).filter(|list| is_permutation(list)) else { return false };
    let (before, after) = line.text.split_at(run.as_ptr().addr() - line.text.as_ptr().addr());
    let (before, after) = (before.trim_end(), after[run.len()..].trim_start());
    let last = words(before).pop().unwrap_or_default();
    let next = words(after).into_iter().next().unwrap_or_default();
    let follows_name = !before.ends_with([':', '=']) && Name::of(&last) == Name::Answer || is_among(&last, "no nr of");
    let is_ordinal = after.starts_with([':', ')']) || before.ends_with('#') || follows_name && list.len() < 8;
    // Four digits are more often a year, and rising ones a ruler, unless the line speaks of a solution.
    let is_likely =
        list.len() > 4 && !are_labels(&list) || line.tokens.iter().any(|&token| is_word(token, "solution answer"));
    is_likely && !is_ordinal && !is_among(&last, AMOUNTS) && !is_among(&next, AMOUNTS) && !is_among(&next, UNITS)
}

/// The tokens after the date or the time that `tokens` start with.
pub fn after_stamp<'a, 'b>(tokens: &'a [Token<'b>]) -> Option<&'a [Token<'b>]> {
    let is_year = |number| (1900..2200).contains(&number);
    match *tokens {
        [Number(a), Symbol('-' | '/'), Number(..32), Symbol('-' | '/'), Number(..32) | Other(_), ref rest @ ..]
            if is_year(a) =>
        {
            Some(rest)
        }
        [Number(..32), Symbol('-' | '/'), Number(..32), Symbol('-' | '/'), Number(c), ref rest @ ..] if is_year(c) => {
            Some(rest)
        }
        [Number(..32), Symbol(','), Number(c), ref rest @ ..] if is_year(c) => Some(rest),
        [Number(..24), Symbol(':'), Number(..60), Symbol(':'), _, Symbol(':'), ..] => None,
        [
            Number(..24),
            Symbol(':'),
            Number(..60),
            Symbol(':'),
            Number(..60) | Other(_),
            Symbol(','),
            Number(_) | Other(_),
            ref rest @ ..,
        ]
        | [Number(..24), Symbol(':'), Number(..60), Symbol(':'), Number(..60) | Other(_), ref rest @ ..] => Some(rest),
        [Number(..24), Symbol(':'), Number(..60), ref rest @ ..]
            if !matches!(rest, [Symbol(',' | ':'), Number(_), ..] | [Number(_), ..]) =>
        {
            Some(rest)
        }
        _ => None,
    }
}

/// Whether the line is only a date, a time of day, or both.
pub fn is_stamp(line: &Line) -> bool {
    let rest = after_stamp(&line.tokens).filter(|_| line.tokens.len() > 3);
    rest.is_some_and(|rest| after_stamp(rest).unwrap_or(rest).is_empty())
}

fn is_word(token: Token, names: &str) -> bool {
    token.text().is_some_and(|text| is_among(&text.to_lowercase(), names))
}

fn is_square(token: Token) -> bool {
    match token {
        // Versions and machines are no squares, nor are files that only a board of over 100 has.
        Square(text) => !is_word(token, "v1 v2 v3 z3 x86 x64") && square(text).is_some_and(|raw| raw.numbers().1 < 104),
        // Squares run together.
        Word(text) | Other(text) => {
            let mut squares = text.split_inclusive(|c: char| c.is_ascii_digit()).filter(|part| part.len() > 1);
            squares.clone().count() > 1 && squares.all(|part| square(part).is_some_and(|raw| raw.numbers().1 < 26))
        }
        _ => false,
    }
}

/// Whether two numbers stand side by side, other than in a date, a time or an amount.
fn has_pair(line: &Line) -> bool {
    let is_about_squares = mentioned(line.text).is_some();
    let mut rest = &line.tokens[..];
    let is_unit = |rest: &[Token]| rest.first().is_some_and(|&token| is_word(token, UNITS));
    while !rest.is_empty() {
        rest = match (after_stamp(rest), rest) {
            (Some(after), _) => after,
            (_, [Symbol('(' | '['), Number(_), Symbol(','), Number(_), Symbol(')' | ']'), ..]) => return true,
            (_, [Number(..32), after @ ..])
                if after.len() > 4 && after[3] == Symbol(':') && after_stamp(after).is_some() =>
            {
                after
            }
            // Thousands, and a year after a day.
            (_, [Number(..1000), Symbol(','), Number(100..1000), after @ ..])
                if !is_about_squares || is_unit(after) =>
            {
                &rest[2..]
            }
            (_, [Number(..32), Number(1900..2200), after @ ..] | [Number(1900..2200), after @ ..])
                if after_stamp(after).is_some() || !matches!(after, [Number(_), ..] | [Symbol(','), Number(_), ..]) =>
            {
                after
            }
            (_, [Number(_), Symbol(_), Number(_), Symbol(_), Number(_), Symbol(_), Number(_), ..]) => return true,
            (
                _,
                [Number(_), Symbol('-'), Symbol('>'), Number(_), after @ ..]
                | [Number(_), Symbol(',' | ';' | '|' | '→'), Number(_), after @ ..]
                | [Number(_), Number(_), after @ ..],
            ) if !is_unit(after) => return true,
            (_, [Number(_), Symbol(':'), Number(_), Symbol(','), Number(_), ..]) => return true,
            (_, [Number(_), Symbol('/' | '-'), Number(_)]) if is_about_squares && line.options.is_board => return true,
            _ => &rest[1..],
        };
    }
    false
}

/// Whether there is a run of marks with open squares and others: an ellipsis or a rule has one kind only.
fn has_marks(line: &Line) -> bool {
    let mut length = 0;
    let mut open = false;
    let mut taken = false;
    let mut extends = |c: char| {
        (length, open, taken) = match line.options.mark(c).filter(|_| !c.is_ascii_digit()) {
            Some(mark) => (length + 1, open || mark == Mark::Open, taken || mark != Mark::Open),
            None => (0, false, false),
        };
        length > 3 && open && taken
    };
    line.tokens.iter().any(|&token| match token {
        Symbol(',' | ';' | '|') => false,
        Symbol(c) => extends(c),
        Other(text) => is_bit_row(text) && text.len() > 3 && text.contains('1') || text.chars().any(&mut extends),
        _ => extends(' '),
    })
}

/// Whether a bracket starts a value, and not an aside.
fn opens_value(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    let is_open = |opener, closer| text.matches(opener).count() > text.matches(closer).count();
    let starts_data = |rest: &str| rest.chars().next().is_none_or(|c| c.is_ascii_digit() || "([".contains(c));
    let is_enclosed = text.starts_with('[') && text.ends_with(']');
    is_open('[', ']')
        || is_open('(', ')') && (text.starts_with('(') || text.rsplit('(').next().is_some_and(starts_data))
        || ["{", "=[", ":[", "be[", "[[", "[]", "(define"].iter().any(|opener| text.contains(opener))
        || is_enclosed && text.contains(|c: char| c.is_ascii_digit()) && !text.contains(':')
        || is_enclosed && text.len() < 8
        || text.starts_with('(') && text.ends_with(')') && !text.contains(char::is_alphabetic)
}
