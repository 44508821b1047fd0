//! Squares among known words: `Queen at row 0, column 4`, `Queen 2: (1, 3)`, `y=3, x=0`, `blocked b1 and c2`.

use crate::format::read::item::{Entry, GAP, Item, RawSquare};
use crate::format::read::names::{Axis, Name, coordinate, words};
use crate::format::read::token::Token::{Number, Other, Square, Symbol, Word};
use crate::format::read::token::{Claim, Line, square};
use crate::runtime::memory::collect;

pub fn claim(line: &Line) -> Claim {
    let mut said = String::new();
    let mut numbers = Vec::new();
    let mut squares = Vec::new();
    let mut next_axis = None;
    if line.tokens.len() > 64 || !line.has_word() && !line.text.contains(['=', ':']) {
        return Ok(None);
    }
    for &token in &line.tokens {
        match token {
            Word(word) | Other(word) if word.chars().all(char::is_alphabetic) => {
                next_axis = coordinate(word);
                said += &format!("{} ", if next_axis.is_some() && word.len() == 1 { "" } else { word });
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
    match name {
        Name::Neutral if has_axes => {}
        _ if !line.has_word() => return Ok(None),
        Name::Squares(..) => {}
        _ if is_one_queen && name.admits(true, true) && !words.contains(&"solution".into()) => {}
        _ => return Ok(None),
    }
    // `Queen 3` counts the queens, where a whole square follows.
    let is_counted = is_one_queen
        && (numbers.len() == 3
            && (has_axes || line.text.split_once('(').is_some_and(|it| it.0.contains(char::is_numeric)))
            || squares.len() == 1);
    let is_plural = words.iter().any(|word| word.ends_with('s') && word != "is");
    match numbers[usize::from(is_counted && numbers.first().is_some_and(|(axis, _)| axis.is_none()))..] {
        [] if !squares.is_empty() && !is_plural => {}
        [] if !squares.is_empty() && !line.text.contains([':', '=']) => {}
        [(Some(Axis::Column), column), (Some(Axis::Row), row)] if squares.is_empty() => {
            squares.push(RawSquare::Pair(row, column))
        }
        [(None, column), (Some(Axis::Row), row)] if squares.is_empty() => squares.push(RawSquare::Indexed(row, column)),
        [(None | Some(Axis::Row), row), (None | Some(Axis::Column), column)]
            if squares.is_empty() && (has_axes || !is_plural) =>
        {
            let is_indexed = is_one_queen && !has_axes && !line.text.contains(',') && line.text.contains([':', '=']);
            squares.push(if is_indexed { RawSquare::Indexed(row, column) } else { RawSquare::Pair(row, column) });
        }
        _ => return Ok(None),
    }
    let squares = Item::Squares(collect(squares.into_iter().map(|raw| (line.at, raw)))?);
    Ok(Some(vec![Entry::named(line.at, name, squares)]))
}
