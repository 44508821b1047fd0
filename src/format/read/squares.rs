//! The format `squares`: `b4 d3`, `(0, 1) (1, 3)`, `0,1 1,3` or `1/2, 2/4`, after a name such as `blocked:` or without.

use std::rc::Rc;

use super::fault::quoted;
use super::item::{Entry, Heading, Item, RawSquare};
use super::names::Name;
use super::token::Token::{Number, Square, Symbol};
use super::token::{Claim, Line, element, number, square};
use crate::runtime::memory::{collect, push};

/// Where this format is named: the size, a known name, squares, or a name with its squares.
pub fn named(line: &Line) -> Claim {
    let (label, rest) = line.text.split_once([':', '=']).unwrap_or(("", line.text));
    let name = Name::of(label);
    let rest = line.part(rest)?;
    let item = match rest.tokens[..] {
        _ if !label.is_empty() && !matches!(name, Name::Squares(..) | Name::Answer) => return Ok(None),
        [] => Item::Words(Rc::new(Heading { name, quoted: quoted(label), is_firm: true, ..Heading::default() })),
        [Number(n @ 1..)] if label.is_empty() => Item::Size(n),
        [Number(row), Number(column)] | [Number(row), Symbol(','), Number(column)] => {
            Item::Squares(vec![(line.at, RawSquare::Pair(row, column))])
        }
        _ => match claim(&rest)?.and_then(|mut entries| entries.pop()) {
            Some(entry) => entry.item,
            None => return Ok(None),
        },
    };
    Ok(Some(vec![Entry::named(line.at, name, item)]))
}

/// A line of squares without a name.
pub fn claim(line: &Line) -> Claim {
    // `q1,q2,q3,q4` is the header of a table.
    let mut labels = line.tokens.iter().filter_map(|token| element(token.text()?));
    if labels.next().is_some_and(|(array, _)| {
        labels.take(3).filter(|it| it.0 == array).count() == 3 && !"abABdefghDEFGH".contains(array)
    }) {
        return Ok(None);
    }
    let parts = || line.text.split([' ', '\t', ';']).filter(|part| !part.is_empty());
    let pair =
        |part: &str| part.split_once(',').and_then(|(a, b)| Some((line.at, RawSquare::Pair(number(a)?, number(b)?))));
    if parts().nth(1).is_some() && parts().all(|part| pair(part).is_some()) {
        return line.holds(Item::Squares(collect(parts().filter_map(pair))?));
    }
    let mut rest = &line.tokens[..];
    let mut squares = Vec::new();
    while !rest.is_empty() {
        let (raw, length) = match *rest {
            [Square(text), ..] => (square(text), 1),
            [Symbol('('), Number(a), Symbol(','), Number(b), Symbol(')'), ..] => (Some(RawSquare::Pair(a, b)), 5),
            [Number(a), Symbol(joint @ ('/' | ':')), Number(b), ..] if line.text.matches(joint).nth(2).is_some() => {
                (Some(RawSquare::Pair(a, b)), 3)
            }
            [Symbol(',' | ';' | '|' | '♛' | '♕' | '→'), ..] | [Symbol('.')] => (None, 1),
            [Symbol('-' | '>' | '*' | '•'), Square(_) | Symbol('(' | '>'), ..] => (None, 1),
            _ => return Ok(None),
        };
        raw.map_or(Ok(()), |raw| push(&mut squares, (line.at, raw)))?;
        rest = &rest[length..];
    }
    if squares.is_empty() { Ok(None) } else { line.holds(Item::Squares(squares)) }
}
