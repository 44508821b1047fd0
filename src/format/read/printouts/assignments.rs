//! The elements of an array, each with its value, in any order: `Q_3 = 1`, `q[0] = 2; q[1] = 0`, `Row 1: 2`.
//! An element with two indices is a square, which holds a queen if it is 1: `x[1,2] = 1`, `x_1_2 = 1`.

use crate::format::read::fault::{fault, quoted};
use crate::format::read::item::{Item, RawSquare};
use crate::format::read::names;
use crate::format::read::token::Token::{self, Number, Symbol};
use crate::format::read::token::{Claim, Line, element};
use crate::runtime::memory::push;

pub fn claim(line: &Line) -> Claim {
    let mut rest = &line.tokens[..];
    let mut squares = Vec::new();
    let mut array = None;
    while let [first, after @ ..] = rest {
        let Some((name, row, column, after)) = first.text().and_then(|text| indices(text, after)) else {
            return Ok(None);
        };
        let signs = after.iter().take_while(|token| matches!(token, Symbol('=' | ':' | '>' | '→' | '-'))).count();
        let ([.., Symbol('=' | ':' | '>' | '→')], [Number(value), after @ ..]) = after.split_at(signs) else {
            return Ok(None);
        };
        match (column, *value) {
            _ if *array.get_or_insert(name) != name => return Ok(None),
            (None, column) => push(&mut squares, (line.at, RawSquare::Indexed(row, column)))?,
            (Some(column), 1) => push(&mut squares, (line.at, RawSquare::Pair(row, column)))?,
            (Some(_), 0) => {}
            _ => return Ok(None),
        }
        rest = if let [Symbol(',' | ';' | '.'), after @ ..] = after { after } else { after };
    }
    match array {
        Some(array) if names::is_array_of_queens(array) => {
            line.holds(if squares.is_empty() { Item::Blank } else { Item::Squares(squares) })
        }
        Some(array) if line.text.contains('=') => fault(line.at, names::unknown(&quoted(array))),
        _ => Ok(None),
    }
}

/// The array, the one or two indices of its element, and the tokens after them.
fn indices<'a>(text: &'a str, after: &'a [Token<'a>]) -> Option<(&'a str, u32, Option<u32>, &'a [Token<'a>])> {
    match (after, element(text)) {
        (
            [Symbol('[' | '('), Number(row), Symbol(','), Number(column), Symbol(']' | ')'), after @ ..]
            | [Symbol('['), Number(row), Symbol(']'), Symbol('['), Number(column), Symbol(']'), after @ ..],
            None,
        ) => Some((text, *row, Some(*column), after)),
        ([Symbol('[' | '('), Number(row), Symbol(']' | ')'), after @ ..], None) => Some((text, *row, None, after)),
        (_, Some((array, row))) => Some((array, row, None, after)),
        ([Number(row), after @ ..], _) if text.eq_ignore_ascii_case("row") => Some((text, *row, None, after)),
        _ => {
            let (first, column) = text.rsplit_once('_')?;
            element(first).and_then(|(array, row)| Some((array, row, Some(column.parse().ok()?), after)))
        }
    }
}
