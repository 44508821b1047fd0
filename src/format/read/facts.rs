//! The format `facts`, of answer-set programs: `queen(1,2) queen(2,4)`, `block(3,1).`, `size(8).` and `num(1..8).`

use super::entry::{Entry, GAP, Item, RawSquare};
use super::fault::{fault, quoted, unknown_name};
use super::names::Name;
use super::words::{bare, number};
use crate::error::Result;
use crate::runtime::memory::push;

const BETWEEN: [char; 6] = [' ', '\t', ',', '.', '{', '}'];

/// The entries of a line, or `None` if it holds anything else. `highest` keeps the highest number that a fact such as
/// `num(3)` gives to a row.
pub fn parse(line: u64, text: &str, highest: &mut Option<u32>) -> Result<Option<Vec<Entry>>> {
    let Some(facts) = bare(text).trim_end_matches(BETWEEN).strip_suffix(')') else { return Ok(None) };
    let mut entries: Vec<Entry> = Vec::new();
    for fact in facts.split(')') {
        let Some((word, arguments)) = fact.trim_start_matches(BETWEEN).split_once('(') else { return Ok(None) };
        let name = Name::of(word);
        let is_index = ["num", "row", "col"].iter().any(|known| known.eq_ignore_ascii_case(word));
        let (first, second) = arguments.split_once(',').unwrap_or((arguments.trim_start_matches("1.."), ""));
        match (name, [first, second].map(|text| number(text.trim()).filter(|&number| number != GAP))) {
            (None, [Some(index @ 1..), None]) if is_index && second.is_empty() => {
                *highest = (*highest).max(Some(index))
            }
            (None, _) if !is_index => return unknown_name(line, word),
            (Some(Name::Size), [Some(n @ 1..), None]) if second.is_empty() => {
                entries.insert(0, Entry { line, name, item: Item::Size(n) })
            }
            (Some(own), [Some(row), Some(column)]) if own == Name::Queen || own.is_constraint() => {
                let square = RawSquare::pair(line, [row, column]);
                match entries.iter_mut().find(|entry| entry.name == name) {
                    Some(Entry { item: Item::Squares(squares), .. }) => push(squares, square)?,
                    _ => entries.push(Entry { line, name, item: Item::Squares(vec![square]) }),
                }
            }
            _ => {
                return fault(
                    line,
                    format!("the fact {} cannot have the arguments {}", quoted(word), quoted(arguments)),
                );
            }
        }
    }
    // The board comes before the solution that is checked against it.
    entries.sort_by_key(|entry| entry.name == Some(Name::Queen));
    Ok(Some(entries))
}
