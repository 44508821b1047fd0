//! A line of squares: `b4 d3`, `(0, 1) (1, 3)`, `0,1 1,3` or `1/2, 2/4`.

use crate::format::read::item::{Item, RawSquare};
use crate::format::read::token::Token::{Number, Square, Symbol};
use crate::format::read::token::{Claim, Line, number, square};
use crate::runtime::memory::{collect, push};

pub fn claim(line: &Line) -> Claim {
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
