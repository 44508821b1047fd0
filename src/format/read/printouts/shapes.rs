//! The *shapes* of a line: one small parser for each form that a line can have. A shape either takes the whole line or
//! declines it. A line that every shape declines is refused, never skipped.

use super::{assignments, cells, facts, printed, ruler, sentence, traces, words};
use crate::error::Result;
use crate::format::read::fault::{fault, quoted};
use crate::format::read::item::{Entry, Item, RawSquare};
use crate::format::read::names::{self, Name, mentioned};
use crate::format::read::numbers::{digits, is_permutation};
use crate::format::read::options::Options;
use crate::format::read::token::{Claim, Line, Token, comment_start, plain};
use crate::format::read::{fen, setting, squares};

type Shape = fn(&Line) -> Claim;

/// The shapes that say by themselves what they are.
const NAMED: [Shape; 6] = [setting::claim, ruler::claim, facts::claim, assignments::claim, sentence::claim, statements];
/// The shapes that may follow a name.
const BARE: [Shape; 4] = [fen::claim, printed::claim, squares::claim, cells::claim];

/// What a line of text holds.
pub fn claim(options: &Options, at: u64, text: &str) -> Claim {
    let text = plain(options, text);
    let is_error_cell = |cell: &&str| names::is_among(cell.trim(), "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE!");
    if let Some(cell) = text.split([',', ';', '\t']).find(is_error_cell) {
        return fault(at, format!("{} is a spreadsheet's error, where a number or a mark should be", quoted(cell)));
    }
    let Some(start) = comment_start(options, &text) else { return uncommented(&Line::new(options, at, &text)?) };
    let line = Line::new(options, at, &text[..start])?;
    if line.text.trim_matches([' ', '\t', ',', ';']).is_empty() {
        let ruler = ruler::claim(&line.part(&text)?)?.filter(|_| text.trim_start().starts_with('#'));
        return ruler.map_or_else(|| line.holds(Item::Comment(mentioned(&text))), |ruler| Ok(Some(ruler)));
    }
    uncommented(&line)
}

/// The same, where a line without a shape is an error.
pub fn require(options: &Options, at: u64, text: &str) -> Result<Vec<Entry>> {
    claim(options, at, text)?.map_or_else(|| refuse(at, text), Ok)
}

/// The error for a line that no shape claims.
pub fn refuse<T>(at: u64, text: &str) -> Result<T> {
    let hint = "put the data on a line of its own, without other columns, or start a remark with `#`";
    fault(at, format!("{} is neither data in a known shape nor plain words, but looks like data: {hint}", quoted(text)))
}

fn uncommented(line: &Line) -> Claim {
    if words::is_only_stamps(line) {
        return words::claim(line);
    }
    if let Some(rest) = after_ordinal(line.text) {
        let rest = line.part(rest)?;
        let claim = match digits(rest.text.trim()) {
            Some(columns) if !line.options.is_board && (columns.len() > 5 || is_permutation(&columns)) => {
                line.holds(Item::Numbers(columns))?
            }
            _ if rest.tokens.len() > 2 || matches!(rest.tokens[..], [Token::Square(_)]) => {
                first(&rest, NAMED.into_iter().chain(BARE))?
            }
            _ => None,
        };
        if claim.is_some() {
            return Ok(claim);
        }
    }
    first(line, NAMED.into_iter().chain([labelled as Shape]).chain(BARE).chain([words::claim as Shape]))
}

fn first(line: &Line, shapes: impl IntoIterator<Item = Shape>) -> Claim {
    shapes.into_iter().find_map(|shape| shape(line).transpose()).transpose()
}

/// What follows the `1.`, `1)`, `(1)`, `1:` or `#1` that numbers a line.
fn after_ordinal(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let (ordinal, rest) =
        text.split_at(text.find([' ', '\t']).into_iter().chain(text.find(':').map(|at| at + 1)).min()?);
    let number = ordinal.trim_start_matches(['#', '(']).trim_end_matches(['.', ')', ':']);
    // In `1. 3. 0. 2.` and `0:1 1:3` every number is written so.
    let is_alike = rest.split_whitespace().next()?.ends_with('.')
        && rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
        || rest.contains(':');
    let is_closed = !ordinal.starts_with('(') || ordinal.ends_with(')');
    (number.len() < ordinal.len() && number.parse::<u64>().is_ok() && is_closed && !is_alike).then_some(rest)
}

/// Several statements on one line: `n = 8; queens: b4`, or `size: 5, tries: 3, best: 0,3,1,4,2`.
fn statements(line: &Line) -> Claim {
    let starts_statement = |rest: &str| {
        rest.split_once(['=', ':']).is_some_and(|(name, _)| {
            name.contains(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || " _\t".contains(c))
        })
    };
    let is_cut = |&(at, sign): &(usize, &str)| sign == ";" || starts_statement(&line.text[at + 1..]);
    let cuts: Vec<usize> =
        line.text.match_indices([';', ',']).take(1000).filter(is_cut).map(|(at, _)| at + 1).collect();
    let ends = cuts.iter().map(|cut| cut - 1).chain([line.text.len()]);
    let parts = [0].iter().chain(&cuts).zip(ends).map(|(&start, end)| &line.text[start..end]);
    let parts: Vec<&str> = parts.filter(|part| !part.trim().is_empty()).collect();
    if !(2..16).contains(&parts.len()) || line.text.contains('{') || !parts.iter().all(|part| part.contains(['=', ':']))
    {
        return Ok(None);
    }
    let claims: Option<Vec<_>> = parts.iter().map(|part| uncommented(&line.part(part)?)).collect::<Result<_>>()?;
    let entries: Vec<Entry> = claims.into_iter().flatten().flatten().collect();
    // Words and numbers alone are one line of words, whose parts may belong together, as `row: 1, col: 2` do.
    let is_data = |entry: &Entry| !matches!(entry.item, Item::Words(_) | Item::Size(_));
    Ok((entries.iter().any(is_data) || !entries.is_empty() && line.text.contains(';')).then_some(entries))
}

/// A name, and bare data after it: `Solution 1: 1 3 0 2`, `blocked = a1 b2`.
fn labelled(line: &Line) -> Claim {
    let Some((label, rest)) = line.text.rsplit_once([':', '=']) else { return Ok(None) };
    // A base in the label would be lost with it.
    if !label.contains(char::is_alphabetic)
        || label.contains("base")
        || traces::holds_data(&line.part(&line.text[..=label.len()])?)
    {
        return Ok(None);
    }
    let name = Name::of(label);
    let rest = line.part(rest.trim_start_matches('>').trim_start())?;
    let has_number = label.contains(|c: char| c.is_ascii_digit());
    let is_plural = label.trim_end().ends_with(['s', 'S']);
    let is_about_squares = matches!(name, Name::Squares(..) | Name::Axis(..));
    let columns = digits(rest.text.trim())
        .filter(|list| name.role().is_some() && (is_permutation(list) || !is_plural && has_number));
    let item = match (columns, first(&rest, BARE)) {
        (Some(columns), _) => Item::Numbers(columns),
        (_, Ok(Some(mut entries))) if !words::is_only_stamps(&rest) => entries.remove(0).item,
        (_, Err(error)) if traces::holds_data(&rest) => return Err(error),
        _ => return Ok(None),
    };
    let item = match (item, name) {
        (Item::Numbers(list), Name::Axis(axis, _)) if list.len() > 1 && !has_number => Item::Axis(axis, list),
        (Item::Numbers(pair), _) if pair.len() == 2 && is_about_squares => {
            Item::Squares(vec![(line.at, RawSquare::Pair(pair[0], pair[1]))])
        }
        (Item::Numbers(list), _)
            if list.len() > 2
                && (traces::holds_data(&rest) || name.role().is_some() && (!is_plural || is_permutation(&list))) =>
        {
            Item::Numbers(list)
        }
        (Item::Row(cells), _) if cells.len() > 3 && (is_about_squares || traces::holds_data(&rest)) => Item::Row(cells),
        (item @ (Item::Squares(_) | Item::Grid(_)), _) if traces::holds_data(&rest) || name.role().is_some() => item,
        _ => return Ok(None),
    };
    let are_squares = matches!(item, Item::Squares(_));
    if !name.admits(line.options.is_board, are_squares) {
        return fault(line.at, names::unknown(&quoted(label)));
    }
    Ok(Some(vec![Entry {
        opens: is_plural || !are_squares || name == Name::Answer,
        ..Entry::named(line.at, name, item)
    }]))
}
