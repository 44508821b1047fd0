//! Turns a value in brackets into entries, by its structure and by the name in front of it.
//!
//! Data under a name that is not known is refused. The one exception is a list of numbers beside a solution in JSON,
//! such as its timings: that is never taken for the answer, and is passed over.

use super::{cells, shapes};
use crate::error::Result;
use crate::format::read::fault::{SCRATCH_BYTES, fault, quoted};
use crate::format::read::item::{Aside, Cell, Entry, GAP, Heading, Item, RawSquare};
use crate::format::read::json;
use crate::format::read::names::{self, Axis, Name, Role};
use crate::format::read::numbers::{digits, is_permutation};
use crate::format::read::options::Options;
use crate::format::read::token::{element, number};
use crate::format::read::value::Value;
use crate::runtime::memory::{collect, probe, push};

/// Appends the entries that `value` holds under `label`, which is empty where it has no name.
pub fn unfold(options: &Options, at: u64, label: &str, value: Value, out: &mut Vec<Entry>) -> Result<()> {
    Fields { options, out }.named(at, label, Name::of(label), value, true)
}

struct Fields<'a> {
    options: &'a Options,
    out: &'a mut Vec<Entry>,
}

impl Fields<'_> {
    /// An object that `is_record` stands for one board or solution, and is not a part of one.
    fn named(&mut self, at: u64, label: &str, name: Name, value: Value, is_record: bool) -> Result<()> {
        let is_constraint = matches!(name, Name::Squares(role, _) if role != Role::Queen);
        let is_list = matches!(value, Value::Squares(_));
        let value = Self::as_squares(at, value, is_constraint)?;
        let item = match (name, value) {
            (Name::Size | Name::Base | Name::DiagonalCount, value @ Value::Text(_)) => {
                return self.add(json::field(at, label, name, value)?);
            }
            (Name::Size, Value::Numbers(sides)) if matches!(sides[..], [a, b] if a == b && a != 0 && a != GAP) => {
                Item::Size(sides[0])
            }
            (_, value)
                if !name.admits(
                    self.options.is_board,
                    matches!(value, Value::Squares(_) | Value::Text(_) | Value::Object(_)),
                ) =>
            {
                return self.pass_over(at, label, &value, true);
            }
            (_, Value::Text(text)) => return self.text(at, label, name, &text),
            (_, Value::Numbers(numbers)) if numbers.is_empty() && !matches!(name, Name::Squares(..)) => return Ok(()),
            (_, value @ Value::Squares(_)) => {
                return self.add(Entry { opens: is_list, ..json::field(at, label, name, value)? });
            }
            (Name::Squares(Role::Blocked | Role::Diagonal, _) | Name::Squares(_, Some(_)), value) => {
                return self.add(json::field(at, label, name, value)?);
            }
            (_, Value::Numbers(numbers)) if numbers.is_empty() => Item::Squares(Vec::new()),
            (Name::Axis(axis, _), Value::Numbers(numbers)) => Item::Axis(axis, numbers),
            (_, Value::Numbers(numbers)) => Item::Numbers(numbers),
            (_, Value::List(list)) if list.len() > 1 && list.iter().all(|(_, value)| cell(value).is_some()) => {
                cells::item(collect(list.iter().filter_map(|(_, value)| cell(value)))?)?
            }
            (_, Value::List(list)) => return self.list(label, name, list),
            (_, Value::Object(fields)) => {
                self.object(fields, name.role())?;
                return if is_record { self.add(Entry::new(at, Item::End)) } else { Ok(()) };
            }
        };
        self.add(Entry { opens: true, ..Entry::named(at, name, item) })
    }

    fn add(&mut self, entry: Entry) -> Result<()> {
        if self.out.len() % 4096 == 4095 {
            probe(SCRATCH_BYTES)?;
        }
        push(self.out, entry)
    }

    /// Turns a lone square and a map from rows to columns into squares. A lone pair is one only if `expected`.
    fn as_squares(at: u64, value: Value, expected: bool) -> Result<Value> {
        let assigned = |(line, key, column): &(u64, String, Value)| {
            let indexed = || element(key).filter(|(array, _)| names::is_array_of_queens(array));
            let raw = number(key).map(|row| (RawSquare::Pair as fn(_, _) -> _, row));
            let (raw, row) = raw.or_else(|| Some((RawSquare::Indexed, indexed()?.1)))?;
            Some((*line, raw(row, column.number()?)))
        };
        Ok(match (&value, value.raw_square()) {
            (Value::Object(_) | Value::List(_), Some(raw)) => Value::Squares(vec![(at, raw)]),
            (_, Some(raw)) if expected => Value::Squares(vec![(at, raw)]),
            (Value::Object(fields), _) if fields.iter().all(|field| assigned(field).is_some()) => {
                Value::Squares(collect(fields.iter().filter_map(assigned))?)
            }
            _ => value,
        })
    }

    fn text(&mut self, at: u64, label: &str, name: Name, text: &str) -> Result<()> {
        if number(text) == Some(GAP) && label == "columns" {
            return fault(
                at,
                format!("`columns` is {}: this is the report of a run that found no solution", quoted(text)),
            );
        }
        // A count, such as `"solutions": 2`.
        if name != Name::Neutral
            && number(text).is_some()
            && !names::is_among(label, "queen block wall hole obstacle")
            && (label.ends_with('s') || !digits(text).is_some_and(|list| is_permutation(&list)))
        {
            let (Name::Squares(role, _), Some(count)) = (name, number(text).filter(|&count| count != GAP)) else {
                return Ok(());
            };
            let heading =
                Heading { quoted: quoted(label), asides: vec![Aside::Count(count, role)], ..Heading::default() };
            return self.add(Entry::new(at, Item::Asides(heading.into())));
        }
        for row in text.lines() {
            let row = row
                .strip_prefix('[')
                .and_then(|row| row.strip_suffix(']'))
                .filter(|row| !row.contains('['))
                .unwrap_or(row);
            for entry in shapes::require(self.options, at, row)? {
                match entry.item {
                    Item::Words(_)
                        if name.role() == Some(Role::Blocked)
                            || self.options.is_board && matches!(name, Name::Squares(..)) =>
                    {
                        return shapes::refuse(at, row);
                    }
                    Item::Words(_) if name != Name::Neutral => {}
                    _ if entry.role.is_some() => self.add(entry)?,
                    _ => self.add(Entry { opens: entry.opens, ..Entry::named(at, name, entry.item) })?,
                }
            }
        }
        Ok(())
    }

    fn list(&mut self, label: &str, name: Name, list: Vec<(u64, Value)>) -> Result<()> {
        let has_data = list.iter().any(|(_, value)| value.number() > Some(1) || value.raw_square().is_some());
        let odd = list.iter().find_map(|(at, value)| match value {
            Value::Text(text) if number(text).is_none() && value.raw_square().is_none() => Some((*at, text)),
            _ => None,
        });
        if let Some((at, text)) = odd.filter(|_| has_data) {
            return fault(at, format!("{} is not a column number or a square", quoted(text)));
        }
        let name = if let Name::Axis(_, role) = name {
            role.map_or(Name::Neutral, |role| Name::Squares(role, None))
        } else {
            name
        };
        for (at, value) in list {
            // In a list, `1000` is a row of a matrix and not a count.
            let start = self.out.len();
            self.named(at, label, if matches!(value, Value::Text(_)) { Name::Neutral } else { name }, value, true)?;
            for entry in &mut self.out[start..] {
                if let (Item::Words(words), Name::Squares(..)) = (&entry.item, name) {
                    return fault(at, format!("{} is not a column number or a square", words.quoted));
                }
                entry.role = entry.role.or(name.role());
            }
        }
        Ok(())
    }

    fn object(&mut self, fields: Vec<(u64, String, Value)>, role: Option<Role>) -> Result<()> {
        // A field's name must be known in full, and say something.
        let name_of = |key: &str| match Name::of(key) {
            Name::Letter | Name::Phrase => Name::Unknown,
            Name::Neutral if key.contains(char::is_alphabetic) => Name::Unknown,
            name => name,
        };
        let mut fields = collect(
            fields.into_iter().enumerate().map(|(place, (at, key, value))| (name_of(&key), place, at, key, value)),
        )?;
        fields.sort_unstable_by_key(|&(name, place, ..)| (name.rank(), place));
        let is_number = |axis| {
            fields.iter().find(|(.., key, value)| value.number().is_some() && names::coordinate(key) == Some(axis))
        };
        if let Some((_, _, at, ..)) = is_number(Axis::Row).and_then(|_| is_number(Axis::Column)) {
            return fault(
                *at,
                "a square has a row and a column, and no other field: list it under `queens` or `blocked`",
            );
        }
        let is_answer = |name| matches!(name, Name::Answer | Name::Axis(..) | Name::Squares(Role::Queen, _));
        let has_answer = fields.iter().any(|(name, .., value)| {
            is_answer(*name) && !matches!(value, Value::Text(text) if !text.contains([' ', '/', '\n']))
        });
        let start = self.out.len();
        for (name, _, at, key, value) in fields {
            match name {
                Name::Unknown => self.pass_over(at, &key, &value, self.options.is_board || !has_answer)?,
                _ => self.named(at, &key, name, value, false)?,
            }
        }
        self.out[start..].iter_mut().for_each(|entry| entry.role = entry.role.or(role));
        Ok(())
    }

    fn pass_over(&self, at: u64, label: &str, value: &Value, numbers_count: bool) -> Result<()> {
        let is_element = element(label).is_some() && value.number().is_some() && numbers_count;
        if is_element || self.holds_data(value, numbers_count) {
            fault(at, names::unknown(&quoted(label)))
        } else {
            Ok(())
        }
    }

    fn holds_data(&self, value: &Value, numbers_count: bool) -> bool {
        match value {
            Value::Numbers(numbers) => numbers_count && !numbers.is_empty(),
            Value::Squares(_) => true,
            Value::Text(text) => {
                text.lines().filter(|row| number(row).is_none()).any(|row| match shapes::claim(self.options, 0, row) {
                    Ok(Some(entries)) => entries.iter().any(|entry| match &entry.item {
                        Item::Row(cells) => cells.len() > 3 && !row.contains(|c: char| c.is_ascii_digit()),
                        Item::Numbers(numbers) => {
                            numbers.len() > 3 || numbers.len() == 2 && row.contains(',') && self.options.is_board
                        }
                        item => matches!(item, Item::Squares(_) | Item::Grid(_)),
                    }),
                    _ => false,
                })
            }
            Value::List(list) => {
                let is_row = 2 * list.iter().filter(|(_, value)| cell(value).is_some()).count() > list.len().max(4);
                is_row && numbers_count || list.iter().any(|(_, value)| self.holds_data(value, numbers_count))
            }
            Value::Object(fields) => {
                let is_map =
                    numbers_count && fields.iter().all(|(_, key, value)| number(key).and(value.number()).is_some());
                let holds = |(_, key, value): &(u64, String, Value)| {
                    self.holds_data(value, numbers_count || !matches!(Name::of(key), Name::Unknown | Name::Letter))
                };
                is_map || value.raw_square().is_some() || fields.iter().any(holds)
            }
        }
    }
}

fn cell(value: &Value) -> Option<Cell> {
    let Value::Text(text) = value else { return None };
    let mut chars = text.trim().chars();
    match (value.number(), chars.next(), chars.next()) {
        (Some(number), ..) => Some(Cell::Number(number)),
        (_, None, _) => Some(Cell::Empty),
        (_, Some(mark), None) => Some(Cell::of(mark)),
        _ => None,
    }
}
