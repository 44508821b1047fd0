//! Facts of Prolog and of answer-set programs: `queen(1,2) queen(2,4)`, `block(3,1).`, `size(8).`

use crate::format::read::fault::{fault, quoted};
use crate::format::read::item::{Aside, Entry, Heading, Item, RawSquare};
use crate::format::read::names::{self, Name, Role};
use crate::format::read::token::Token::{Number, Other, Symbol, Word};
use crate::format::read::token::{Claim, Line};
use crate::runtime::memory::push;

pub fn claim(line: &Line) -> Claim {
    let mut rest = &line.tokens[..];
    let mut entries = Vec::<Entry>::new();
    let mut unknown = None;
    let mut largest = 0;
    while !rest.is_empty() {
        rest = match *rest {
            [Word(text) | Other(text), Symbol('('), Number(a), Symbol(','), Number(b), Symbol(')'), ref rest @ ..] => {
                let name = Name::of(text);
                unknown = unknown.or((!name.admits(line.options.is_board, true)).then_some(text));
                let raw = (line.at, RawSquare::Pair(a, b));
                match entries.iter_mut().find(|entry| entry.role == name.role()) {
                    Some(Entry { item: Item::Squares(squares), .. }) => push(squares, raw)?,
                    _ => push(&mut entries, Entry::named(line.at, name, Item::Squares(vec![raw])))?,
                }
                rest
            }
            [Word(text) | Other(text), Symbol('('), Number(n), Symbol(')'), ref rest @ ..]
            | [
                Word(text) | Other(text),
                Symbol('('),
                Number(1),
                Symbol('.'),
                Symbol('.'),
                Number(n),
                Symbol(')'),
                ref rest @ ..,
            ] if n > 0 => {
                match Name::of(text) {
                    Name::Size if entries.len() < 8 => entries.push(Entry::new(line.at, Item::Size(n))),
                    // A program's domain, such as `row(1)`.
                    name if matches!(name, Name::Axis(_, None)) || names::is_among(text, "num number d index") => {
                        largest = largest.max(n)
                    }
                    _ => return Ok(None),
                }
                rest
            }
            [Symbol('.' | ',' | ';'), ref rest @ ..] => rest,
            _ => return Ok(None),
        };
    }
    if let Some(name) = unknown {
        return fault(line.at, names::unknown(&quoted(name)));
    }
    if largest > 0 {
        let asides = vec![Aside::Index(largest)];
        entries.push(Entry::new(line.at, Item::Asides(Heading { asides, ..Heading::default() }.into())));
    }
    // The board comes before the solution that is checked against it.
    entries.sort_by_key(|entry| entry.role == Some(Role::Queen));
    Ok(Some(entries).filter(|entries| !entries.is_empty()))
}
