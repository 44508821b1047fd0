//! A size or a base: `n = 8`, `letting n be 8`, `8 x 8`, `base: 1`.

use super::arguments::parse_size;
use super::fault::{fault, quoted};
use super::item::Item;
use super::names::Name;
use super::token::{Claim, Line, number};
use crate::board::square::Base;
use crate::error::Result;

pub fn claim(line: &Line) -> Claim {
    let text = line.text.trim_matches([' ', '\t', ',', ';', '.', ':']);
    if side(text).and_then(number).is_some_and(|n| n > 1) {
        return item(line.at, Name::Size, text).and_then(|size| line.holds(size));
    }
    let Some(start) = text.rfind(['=', ':']).map(|at| at + 1).or(text.find(|c: char| c.is_ascii_digit())) else {
        return Ok(None);
    };
    let (label, value) = (&text[..start], text[start..].trim());
    let name = Name::of(label);
    let is_one_value = side(value).is_some() || !value.contains([' ', '\t', ',', ';', '[', '(', ')']);
    // `n0 0 0` would be a row of a grid, and `N5` a square.
    let is_named = !label.ends_with(char::is_alphabetic) && !label.contains(|c: char| c.is_ascii_digit() || c == '-');
    if !matches!(name, Name::Size | Name::Base | Name::DiagonalCount) || !is_one_value || !is_named {
        return Ok(None);
    }
    line.holds(item(line.at, name, value)?)
}

/// The 8 of `8 x 8`.
fn side(text: &str) -> Option<&str> {
    text.split_once(['x', 'X', '×']).filter(|(a, b)| a.trim() == b.trim()).map(|(side, _)| side.trim())
}

/// The setting `name`, with this value.
pub fn item(line: u64, name: Name, value: &str) -> Result<Item> {
    match (name, number(value)) {
        (Name::Base, Some(0)) => Ok(Item::Base(Base::Zero)),
        (Name::Base, Some(1)) => Ok(Item::Base(Base::One)),
        (Name::Base, _) => fault(line, format!("`base` is 0 or 1, not {}", quoted(value))),
        (Name::DiagonalCount, _) => Ok(value.parse().map_or(Item::Blank, Item::DiagonalCount)),
        _ => parse_size(side(value).unwrap_or(value)).map(Item::Size).or_else(|error| fault(line, error.to_string())),
    }
}
