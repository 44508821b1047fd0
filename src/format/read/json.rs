//! The format `json`: an object with `n`, `base`, `columns`, and lists of pairs such as `queens` and `blocked`.
//!
//! Any other field may hold only a number or a word, or an object of those, as in the report of `solve`.

use std::io::Read;

use super::fault::{fault, quoted};
use super::item::{Entry, Item};
use super::names::{Axis, Name, Role};
use super::setting;
use super::source::Source;
use super::value::{self, Value};
use crate::error::Result;
use crate::runtime::memory::push;

/// Reads an object, a list of columns, or an array of either, if one comes next.
pub fn read<R: Read>(source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<bool> {
    let is_next = matches!(source.head()?.0.trim_ascii_start(), [b'{' | b'[', ..]);
    if is_next {
        value::skip_space(source)?;
        record(source.line, value::read(source, 0)?, out)?;
    }
    Ok(is_next)
}

fn record(at: u64, value: Value, out: &mut Vec<Entry>) -> Result<()> {
    let mut fields = match value {
        Value::List(list) => return list.into_iter().try_for_each(|(at, value)| record(at, value, out)),
        Value::Object(fields) => fields,
        other => vec![(at, "columns".into(), other)],
    };
    fields.sort_by_key(|(_, key, _)| Name::of(key).rank());
    for (at, key, value) in fields {
        match Name::of(&key) {
            Name::Unknown | Name::Neutral | Name::Letter | Name::Phrase if is_scalar(&value) => {}
            name => push(out, field(at, &key, name, value)?)?,
        }
    }
    push(out, Entry::new(at, Item::End))
}

fn is_scalar(value: &Value) -> bool {
    matches!(value, Value::Text(_))
        || matches!(value, Value::Object(fields) if fields.iter().all(|it| is_scalar(&it.2)))
}

/// The entry for a `value` under a `label` with this `name`. A value of the wrong kind is an error.
pub fn field(at: u64, label: &str, name: Name, value: Value) -> Result<Entry> {
    let item = match (name, value) {
        (Name::Size | Name::Base | Name::DiagonalCount, Value::Text(text)) => setting::item(at, name, &text)?,
        (
            Name::Squares(..) | Name::Answer | Name::Neutral | Name::Phrase | Name::Letter | Name::Axis(..),
            Value::Squares(mut squares),
        ) => {
            // A message names the line of the list, where its name is.
            squares.iter_mut().for_each(|(line, _)| *line = at);
            Item::Squares(squares)
        }
        (Name::Squares(..), Value::Numbers(none)) if none.is_empty() => Item::Squares(Vec::new()),
        (Name::Squares(Role::Queen | Role::Given, None) | Name::Axis(Axis::Column, None), Value::Numbers(columns))
            if !columns.is_empty() =>
        {
            Item::Columns(columns)
        }
        (Name::Squares(Role::Blocked | Role::Diagonal, _) | Name::Squares(_, Some(_)), Value::Numbers(pair))
            if pair.len() == 2 =>
        {
            Item::Squares(Value::Numbers(pair).raw_square().map(|raw| (at, raw)).into_iter().collect())
        }
        (Name::Squares(..), _) => {
            return fault(at, format!("{} must be a list of pairs, such as [[1, 2], [3, 4]]", quoted(label)));
        }
        _ => {
            return fault(
                at,
                format!("{} is not a field of this format, or has a value of another kind", quoted(label)),
            );
        }
    };
    Ok(Entry { opens: true, ..Entry::named(at, name, item) })
}
