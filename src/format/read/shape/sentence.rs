//! Squares among known words: `Queen at row 0, column 4`, `Queen 2: (1, 3)`, `blocked b1 and c2`.

use crate::format::read::item::{Entry, GAP, Item, RawSquare};
use crate::format::read::names::{Axis, Name, axis, words};
use crate::format::read::token::Token::{Number, Other, Square, Symbol, Word};
use crate::format::read::token::{Claim, Line, square};
use crate::runtime::memory::collect;

pub fn claim(line: &Line) -> Claim {
    let mut said = String::new();
    let mut numbers = Vec::new();
    let mut squares = Vec::new();
    let mut next_axis = None;
    if line.tokens.len() > 64 || !line.has_word() {
        return Ok(None);
    }
    for &token in &line.tokens {
        match token {
            Word(word) | Other(word) if word.chars().all(char::is_alphabetic) => {
                let lower = word.to_lowercase();
                next_axis = axis(&lower).filter(|_| !lower.ends_with('s'));
                said += &format!("{word} ");
            }
            Number(number) if number != GAP => numbers.push((next_axis.take(), number)),
            Square(text) => squares.extend(square(text)),
            Symbol('(' | ')' | ',' | ':' | ';' | '=' | '>' | '→' | '.' | '#' | '|') => {}
            Symbol('-') if !line.text.contains("-1") => {}
            _ => return Ok(None),
        }
    }
    let name = Name::of(&said);
    let words = words(&said);
    let is_one_queen = words.iter().any(|word| word == "queen" || word == "q");
    let has_axes = numbers.iter().filter(|(axis, _)| axis.is_some()).count() == 2;
    let role = match name {
        Name::Squares(role, _) => Some(role),
        _ if is_one_queen && name.admits(true, true) && !words.contains(&"solution".into()) => name.role(),
        Name::Neutral if has_axes => None,
        _ => return Ok(None),
    };
    // `Queen 3` counts the queens, where a whole square follows.
    let is_counted =
        is_one_queen && (numbers.len() == 3 && (has_axes || line.text.contains('(')) || squares.len() == 1);
    let is_plural = words.iter().any(|word| word.ends_with('s') && word != "is");
    match numbers[usize::from(is_counted && numbers.first().is_some_and(|(axis, _)| axis.is_none()))..] {
        [] if !squares.is_empty() && !is_plural => {}
        [] if !squares.is_empty() && !line.text.contains([':', '=']) => {}
        [(Some(Axis::Column), column), (Some(Axis::Row), row)] if squares.is_empty() => {
            squares.push(RawSquare::Pair(row, column))
        }
        [(None, column), (Some(Axis::Row), row)] if squares.is_empty() => squares.push(RawSquare::Indexed(row, column)),
        [(None | Some(Axis::Row), row), (_, column)] if squares.is_empty() && (has_axes || !is_plural) => {
            let is_indexed = is_one_queen && !has_axes && !line.text.contains(',') && line.text.contains([':', '=']);
            squares.push(if is_indexed { RawSquare::Indexed(row, column) } else { RawSquare::Pair(row, column) });
        }
        _ => return Ok(None),
    }
    let squares = Item::Squares(collect(squares.into_iter().map(|raw| (line.at, raw)))?);
    Ok(Some(vec![Entry { role, ..Entry::new(line.at, squares) }]))
}
