//! What a bracketed value means, going by its shape and by the name in front of it.

use std::collections::VecDeque;

use super::grid::Cell;
use super::items::{Item, Role, Spot};
use super::value::{Value, number};
use super::{GAP, Reader, fault, line, parse_size, quoted};
use crate::error::Result;
use crate::square::Base;

/// The meaning of a name, in the order in which an object's fields take effect.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Size,
    Base,
    DiagonalCount,
    /// Squares, with the base that CSPLib fixes for this name.
    Squares(Role, Option<Base>),
    /// A solution in any form.
    Solution,
    Unknown,
}

pub(super) fn key_of(name: &str) -> Key {
    // The name is looked up again for each element under it, so a long one must be cheap.
    if name.len() > 32 {
        return Key::Unknown;
    }
    match name.to_lowercase().replace(['_', '-'], "").trim_end_matches("squares") {
        "n" | "size" | "boardsize" => Key::Size,
        "base" => Key::Base,
        "numdiags" => Key::DiagonalCount,
        "init" => Key::Squares(Role::Given, Some(Base::Zero)),
        "blocks" => Key::Squares(Role::Blocked, Some(Base::One)),
        "diags" => Key::Squares(Role::Diagonal, Some(Base::Zero)),
        "given" | "givens" | "givenqueens" | "fixed" | "preplaced" => Key::Squares(Role::Given, None),
        "block" | "blocked" | "holes" | "forbidden" | "excluded" | "obstacles" => Key::Squares(Role::Blocked, None),
        "queen" | "queens" => Key::Squares(Role::Queen, None),
        "" | "q" | "columns" | "cols" | "solution" | "solutions" | "positions" | "placement" | "board" | "grid"
        | "rows" | "data" | "result" => Key::Solution,
        _ => Key::Unknown,
    }
}

/// Appends the items that `value` holds under `name`, which is empty where it has none.
pub(super) fn unfold(
    reader: &Reader,
    at: u64,
    name: &str,
    value: Value,
    out: &mut VecDeque<(u64, Item)>,
) -> Result<()> {
    let key = key_of(name);
    let (role, base) = if let Key::Squares(role, base) = key { (Some(role), base) } else { (None, None) };
    let is_constraint = role.is_some_and(|role| role != Role::Queen);
    let spots = squares(&value, is_constraint);
    let item = match (key, value) {
        (Key::Size, Value::Text(text)) => Item::Size(parse_size(&text).or_else(|error| fault(at, error.to_string()))?),
        (Key::Base, value) => match value.number() {
            Some(0) => Item::Base(Base::Zero),
            Some(1) => Item::Base(Base::One),
            _ => return fault(at, "`base` is 0 or 1"),
        },
        (Key::DiagonalCount, value) => value.number().map_or(Item::Blank, Item::DiagonalCount),
        (_, Value::Text(text)) if number(&text) == Some(GAP) && name == "columns" => {
            return fault(at, "`columns` is null: this is the report of a run that found no solution");
        }
        (Key::Unknown, Value::Text(text)) => {
            let is_data = |row: &str| match line::classify(reader, at, row) {
                Ok(Item::Row(cells)) => cells.len() > 3 && !row.contains(|c: char| c.is_ascii_digit()),
                Ok(Item::Numbers(numbers)) => numbers.len() > 3,
                item => matches!(item, Ok(Item::Squares { .. })),
            };
            if text.lines().any(is_data) {
                return fault(
                    at,
                    format!("{} is not a known field: call it `board`, `queens` or `blocked`", quoted(name)),
                );
            }
            return Ok(());
        }
        (_, Value::Text(text)) if !name.is_empty() && number(&text).is_some() => return Ok(()),
        (_, Value::Text(text)) => {
            for row in text.lines() {
                let row = if is_constraint { &format!("{name}: {row}") } else { row };
                out.push_back((at, line::classify(reader, at, row)?));
            }
            return Ok(());
        }
        (_, Value::Numbers(numbers)) if numbers.is_empty() => {
            let Some(role) = role else { return Ok(()) };
            Item::Squares { role: Some(role), base, spots: Vec::new() }
        }
        (_, _) if spots.is_some() => {
            if key == Key::Unknown {
                let hint = "call them `queens` or `blocked`";
                return fault(at, format!("the squares under {} could be queens or blocked: {hint}", quoted(name)));
            }
            Item::Squares { role, base, spots: spots.unwrap_or_default() }
        }
        (Key::Squares(Role::Blocked | Role::Diagonal, _) | Key::Squares(_, Some(_)), _) => {
            return fault(at, format!("{} must be a list of pairs, such as [[1, 2], [3, 4]]", quoted(name)));
        }
        (_, Value::Numbers(numbers)) => {
            // MiniZinc prints a matrix as one flat list.
            let side = numbers.len().isqrt();
            if !name.is_empty() && side > 2 && side * side == numbers.len() && numbers.iter().all(|&bit| bit <= 1) {
                out.extend(numbers.chunks(side).map(|row| (at, Item::Numbers(row.to_vec()))));
                return Ok(());
            }
            Item::Numbers(numbers)
        }
        (_, Value::List(list)) => match list.iter().map(|(_, value)| cell(value)).collect() {
            Some(cells) => line::from_cells(cells),
            None => {
                let is_number = |value: &Value| value.number().is_some_and(|number| number > 1);
                let odd = list.iter().find_map(|(at, value)| match value {
                    Value::Text(text) if number(text).is_none() => Some((*at, text)),
                    _ => None,
                });
                if let Some((at, text)) = odd.filter(|_| list.iter().any(|(_, value)| is_number(value))) {
                    return fault(at, format!("{} is not a column number", quoted(text)));
                }
                let name = if key == Key::Unknown { name } else { "" };
                return list.into_iter().try_for_each(|(at, value)| unfold(reader, at, name, value, out));
            }
        },
        (_, Value::Object(mut fields)) => {
            fields.sort_by_cached_key(|(_, name, _)| match key_of(name) {
                Key::Size | Key::Base | Key::DiagonalCount => 0,
                Key::Squares(role, _) if role != Role::Queen => 1,
                _ => 2,
            });
            let is_record = fields.iter().any(|(_, name, _)| matches!(key_of(name), Key::Size | Key::Base));
            fields.into_iter().try_for_each(|(at, name, value)| unfold(reader, at, &name, value, out))?;
            if is_record { Item::EndOfRecord } else { Item::Blank }
        }
    };
    out.push_back((at, item));
    Ok(())
}

fn cell(value: &Value) -> Option<Cell> {
    let Value::Text(text) = value else { return None };
    let mut chars = text.trim().chars();
    match (number(text), chars.next(), chars.next()) {
        (Some(number), ..) if !line::is_bit_row(text) => Some(Cell::Number(number)),
        (_, None, _) => Some(Cell::Empty),
        (_, Some(mark), None) => Some(Cell::of(mark)),
        _ => None,
    }
}

/// The squares in a list of them, or in a map from rows to columns. A lone pair is one only if `expected`.
fn squares(value: &Value, expected: bool) -> Option<Vec<Spot>> {
    match value {
        Value::List(list) => list.iter().map(|(_, value)| spot(value)).collect(),
        Value::Object(fields) => spot(value).map(|spot| vec![spot]).or_else(|| {
            fields.iter().map(|(_, row, column)| Some(Spot::Pair(number(row)?, column.number()?))).collect()
        }),
        _ => spot(value).filter(|_| expected).map(|spot| vec![spot]),
    }
}

fn spot(value: &Value) -> Option<Spot> {
    match value {
        Value::Numbers(pair) if pair.len() == 2 => Some(Spot::Pair(pair[0], pair[1])),
        Value::Text(text) => line::square(text),
        Value::Object(fields) if fields.len() == 2 => {
            let field = |names: &[&str]| {
                fields.iter().find(|(_, name, _)| names.iter().any(|n| n.eq_ignore_ascii_case(name)))?.2.number()
            };
            Some(Spot::Pair(field(&["row", "r"])?, field(&["column", "col", "c"])?))
        }
        _ => None,
    }
}
