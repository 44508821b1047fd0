//! A line of words without data, such as `8 queens`, `Solution 3:` or `Time: 0.002s`.
//!
//! This is the only shape whose lines are skipped, so it declines anything that could be data.

use std::rc::Rc;

use crate::board::square::Base;
use crate::format::read::fault::quoted;
use crate::format::read::item::{Entry, Heading, Item, Table};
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
    let bases = [("0-based", Base::Zero), ("0-indexed", Base::Zero), ("1-based", Base::One), ("1-indexed", Base::One)];
    if let Some((phrase, base)) = bases.into_iter().find(|(phrase, _)| text.contains(phrase)) {
        let rest = text.replace(phrase, " ");
        let heading = claim(&line.part(&rest)?)?.into_iter().flatten();
        return Ok(Some([Entry::new(line.at, Item::Base(base))].into_iter().chain(heading).collect()));
    }
    let words = words(text);
    let name = if words == ["walls"] { Name::Squares(Role::Blocked, None) } else { Name::of(text) };
    let has_number = text.contains(|c: char| c.is_ascii_digit());
    let speaks_of_squares = words.iter().any(|word| is_among(word, "squares cells fields positions these following"));
    // A spreadsheet's `sep=;` has just lost its last character.
    let is_firm = text.ends_with([':', '=']) && text != "sep=";
    line.holds(Item::Words(Rc::new(Heading {
        name,
        quoted: quoted(line.text),
        is_firm,
        is_title: !is_firm
            && !speaks_of_squares
            && mentioned(text) != Some(Role::Blocked)
            && (words.len() > 2 || text == "sep=" || has_number || name == Name::Phrase),
        is_numbered: matches!(line.tokens.iter().rfind(|token| !matches!(token, Symbol(_))), Some(Number(_))),
        table: table(text, line.text).filter(|_| !has_number || text.starts_with("Unnamed")),
    })))
}

/// The header `row,column`, in either order and with or without an index.
fn table(text: &str, whole: &str) -> Option<Table> {
    let words = words(text);
    let axes: Vec<_> = words.iter().filter_map(|word| axis(word)).collect();
    let is_column_first = match axes[..] {
        [first, second] if first != second && (words.len() < 5 || Name::of(text) != Name::Unknown) => {
            first == Axis::Column
        }
        _ if words.ends_with(&["x".into(), "y".into()]) => false,
        _ => return None,
    };
    let delimiter = [',', ';', '\t'].into_iter().find(|&delimiter| whole.contains(delimiter));
    let cells: Vec<&str> = delimiter.map_or_else(
        || whole.split_whitespace().take(4).collect(),
        |delimiter| whole.split(delimiter).take(4).collect(),
    );
    let has_third = cells.len() == 3 && !whole.contains([':', '(']) || text.starts_with("Unnamed");
    let is_index = |cell: &&str| {
        !is_among(cell.trim(), "x y") && matches!(Name::of(cell), Name::Neutral | Name::Squares(Role::Queen, _))
    };
    let index = if has_third { cells.iter().position(is_index).filter(|&at| at < 3) } else { Some(0) };
    Some(Table { is_column_first, has_third: has_third && delimiter.is_some(), index })
}
