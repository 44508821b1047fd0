//! Words that hold no square, pair, list, row of marks or FEN: `8 queens`, `Solution 3:`, `Time: 0.002s`.
//!
//! This is the only shape whose lines are passed over, so it declines whatever could be data.

use std::rc::Rc;

use crate::format::read::fault::quoted;
use crate::format::read::item::{Heading, Item};
use crate::format::read::names::{Axis, Name, Role, axis, is_among, mentioned, words};
use crate::format::read::shape::traces::{holds_data, is_stamp};
use crate::format::read::token::Token::{Number, Other, Symbol};
use crate::format::read::token::{Claim, Line};

pub fn claim(line: &Line) -> Claim {
    let text = line.text.trim_matches([' ', '\t', ',', ';', '*', '|']);
    let has_prose = text.ends_with([':', '=']) || text.contains(char::is_alphabetic);
    if !(has_prose || is_stamp(line) || matches!(line.tokens[..], [Other(text)] if text.contains('.')))
        || holds_data(line)
    {
        return Ok(None);
    }
    let words = words(text);
    let name = if words == ["walls"] { Name::Squares(Role::Blocked, None) } else { Name::of(text) };
    let has_number = text.contains(|c: char| c.is_ascii_digit());
    let axes: Vec<_> = words.iter().filter_map(|word| axis(word)).collect();
    let table = match axes[..] {
        [first, second] if first != second && !has_number && (words.len() < 5 || name != Name::Unknown) => {
            Some((first, words.last().is_some_and(|last| axis(last).is_none())))
        }
        _ => words.ends_with(&["x".into(), "y".into()]).then_some((Axis::Row, false)),
    };
    let speaks_of_squares = words.iter().any(|word| is_among(word, "squares cells fields positions these following"));
    let is_firm = text.ends_with([':', '=']);
    line.holds(Item::Words(Rc::new(Heading {
        name,
        quoted: quoted(line.text),
        is_firm,
        is_title: !is_firm
            && !speaks_of_squares
            && mentioned(text) != Some(Role::Blocked)
            && (words.len() > 2 || has_number || name == Name::Phrase),
        is_numbered: matches!(line.tokens.iter().rfind(|token| !matches!(token, Symbol(_))), Some(Number(_))),
        table,
    })))
}
