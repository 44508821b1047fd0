//! A *ruler* is the header line of a table: `SOLN 1 2 3 4`, `# 1 2 3 4`, `q1,q2,q3,q4`, or pandas' `,0,1,2,3`.
//!
//! Such a line could also be a list or squares, so it is a ruler only if a table of the same width follows.

use crate::format::read::item::Item;
use crate::format::read::token::Token::{Number, Symbol, Word};
use crate::format::read::token::{Claim, Line, element};

pub fn claim(line: &Line) -> Claim {
    let is_comment = line.tokens.first() == Some(&Symbol('#'));
    let mut cells = line.tokens.iter().filter(|token| !matches!(token, Symbol(',' | ';' | '|' | '#' | '.'))).peekable();
    let has_corner = cells.next_if(|token| matches!(token, Word(word) if element(word).is_none())).is_some();
    let mut labels =
        cells.map(|&token| if let Number(index) = token { Some(("", index)) } else { element(token.text()?) });
    let Some(Some((array, first @ (0 | 1)))) = labels.next() else { return Ok(None) };
    let width = 1 + labels.clone().count();
    let is_ruler = (first + 1..).zip(labels).all(|(index, label)| label == Some((array, index)))
        && width > 3
        // `a1 a2 a3 a4` are squares.
        && if array.is_empty() { has_corner || is_comment } else { array.len() > 1 || "qQxXvVrRcC".contains(array) };
    if is_ruler { line.holds(Item::Ruler { width, is_comment }) } else { Ok(None) }
}
