//! The formats `json` and `csplib`: what a value in brackets means, alone or under a name.

use std::collections::VecDeque;

use super::arguments::parse_size;
use super::entry::{Entry, GAP, Item};
use super::fault::{fault, quoted, unknown_name};
use super::grid::Rows;
use super::names::Name;
use super::options::Options;
use super::value::Value;
use super::words::{number, side};
use super::{fen, row, squares};
use crate::board::square::Base;
use crate::error::Result;
use crate::runtime::memory::collect;

/// The size, the base or the number of diagonals.
pub fn setting(line: u64, name: Name, text: &str) -> Result<Item> {
    match (name, number(text)) {
        (Name::Size, _) => parse_size(side(text)).map(Item::Size).or_else(|error| fault(line, error.to_string())),
        (Name::Base, Some(0)) => Ok(Item::Base(Base::Zero)),
        (Name::Base, Some(1)) => Ok(Item::Base(Base::One)),
        (Name::DiagonalCount, Some(count)) => Ok(Item::DiagonalCount(count)),
        _ => fault(line, format!("`base` is 0 or 1, and `numdiags` a whole number, not {}", quoted(text))),
    }
}

/// Whether an element of a list is a whole board or solution, and not a square or a row of one.
pub fn is_whole(element: &Value) -> bool {
    match element {
        Value::Number(_) => false,
        Value::Word(text) => text.contains('\n') || fen::position(text).is_some(),
        Value::Numbers(numbers) => numbers.is_empty() || numbers.len() > 2 && numbers.iter().any(|&number| number > 1),
        Value::List(cells) => cells.iter().any(|(_, it)| cell(it) == row::OTHER || cell(it) == '9'),
        Value::Squares(_) | Value::Object(_) => element.square(0).is_none(),
    }
}

fn cell(value: &Value) -> char {
    match value {
        Value::Number(number) => row::cell_of_number(*number),
        Value::Word(text) => row::cell(text.trim()),
        _ => row::OTHER,
    }
}

/// Adds the entries of a value that starts on this line.
pub fn add(options: &Options, line: u64, name: Option<Name>, value: Value, out: &mut VecDeque<Entry>) -> Result<()> {
    let takes_squares = name.is_some_and(|name| name.is_blocked() || name == Name::Init);
    let square = value.square(line).filter(|_| takes_squares || !matches!(value, Value::Numbers(_)));
    let item = match (name, value) {
        (Some(Name::Remark), _) => return Ok(()),
        (Some(name), Value::Number(number)) if name.is_setting() && number != GAP => {
            setting(line, name, itoa::Buffer::new().format(number))?
        }
        (Some(name), Value::Word(text)) if name.is_setting() => setting(line, name, &text)?,
        (Some(name), _) if name.is_setting() => return fault(line, "a size or a base must be one whole number"),
        _ if square.is_some() => Item::Squares(square.into_iter().collect()),
        (Some(Name::Columns | Name::Answer), Value::Number(GAP)) => Item::NoSolution,
        (Some(_), Value::Number(GAP)) if takes_squares || options.is_board => Item::Squares(Vec::new()),
        (_, Value::Number(_)) => {
            return fault(line, "one number stands here, where a list of squares or of columns should");
        }
        (_, Value::Numbers(none)) if none.is_empty() => Item::Squares(Vec::new()),
        (_, Value::Numbers(columns)) => Item::Columns(columns),
        (_, Value::Squares(squares)) => Item::Squares(squares),
        (_, Value::Word(text)) => match (fen::parse(line, &text)?, squares::parse(line, &text)?) {
            (Some(grid), _) => Item::Grid(grid),
            (_, Some(squares)) => Item::Squares(squares),
            _ => grid(options, text.trim_end().split('\n').map(|row| (line, Value::Word(row.into()))))?,
        },
        (_, Value::List(list)) if list.first().is_some_and(|(_, first)| is_whole(first)) && !takes_squares => {
            return list.into_iter().try_for_each(|(line, element)| add(options, line, name, element, out));
        }
        (_, Value::List(rows)) => grid(options, rows.into_iter())?,
        (None | Some(Name::Answer), Value::Object(fields)) => {
            object(options, fields, out)?;
            if name.is_some() {
                return Ok(());
            }
            Item::End
        }
        (_, Value::Object(_)) => return fault(line, "a square is an object with `row` and `col`, and no other field"),
    };
    out.push_back(Entry { line, name, item });
    Ok(())
}

fn object(options: &Options, mut fields: Vec<(u64, String, Value)>, out: &mut VecDeque<Entry>) -> Result<()> {
    // The board comes before the solution that is checked against it. Beside a solution, `queens` are given ones.
    let is_answer = |key: &str| matches!(Name::of(key), Some(Name::Columns | Name::Answer));
    let has_answer = !options.is_board && fields.iter().any(|field| is_answer(&field.1));
    fields.sort_by_key(|(_, key, _)| {
        Name::of(key).map(|name| (is_answer(key), !name.is_setting(), !name.is_constraint()))
    });
    for (line, key, value) in fields {
        let name = Name::of(&key).map_or_else(|| unknown_name(line, &key), Ok)?;
        add(options, line, Some(if has_answer && name == Name::Queens { Name::Given } else { name }), value, out)?;
    }
    Ok(())
}

fn grid(options: &Options, values: impl Iterator<Item = (u64, Value)>) -> Result<Item> {
    let mut rows = Rows::default();
    rows.lacks_margin = true;
    for (line, value) in values {
        let cells = match value {
            Value::Numbers(numbers) => collect(numbers.into_iter().map(row::cell_of_number))?,
            Value::List(cells) => collect(cells.iter().map(|(_, value)| cell(value)))?,
            Value::Word(text) if row::likeness(options, &text) != row::Likeness::None => row::parse(options, &text)?,
            Value::Word(text) => {
                return fault(line, format!("{} is no column, no square and no row of a grid", quoted(&text)));
            }
            Value::Number(bits) if bits > 9 && bits != GAP => row::parse(options, &bits.to_string())?,
            _ => return fault(line, "this list mixes values of several kinds, or has one that is not a column"),
        };
        rows.add(options, line, &cells)?;
    }
    Ok(rows.finish(options)?.map_or(Item::Squares(Vec::new()), |(_, grid)| Item::Grid(grid)))
}
