//! One line of plain text: numbers, squares, a row of a grid, or prose.
//!
//! A line with a word in it is prose, and is passed over unless the rest of it looks like data. Then it is either
//! read, as in `Solution 1: 1 3 0 2`, or refused.

use super::arguments::chess_square;
use super::fields::{Key, key_of};
use super::grid::{Cell, counts_along};
use super::items::{Item, Role, Spot};
use super::value::number;
use super::{GAP, Reader, fault, parse_size, quoted};
use crate::error::Result;

/// The words that may stand round a square, as in `Queen at row 0, column 4`.
const FILLERS: [&str; 15] =
    ["queen", "q", "row", "col", "column", "at", "in", "on", "is", "and", "to", "square", "placed", "place", "given"];

pub(super) fn classify(reader: &Reader, line: u64, text: &str) -> Result<Item> {
    let text: String = text.chars().filter_map(|c| plain(reader, c)).collect();
    let Some(text) = uncommented(reader, &text) else { return Ok(Item::Blank) };
    if first_word(reader, text).is_some() || text.trim_end().ends_with(':') {
        return prose(reader, line, text);
    }
    match text.split_once(['=', ':']) {
        Some((name, _)) if name.trim().len() == 1 && name.contains(char::is_alphabetic) => prose(reader, line, text),
        _ => data(reader, line, text),
    }
}

/// `c` with typography removed: quotes and invisible characters go, and borders become `|` or `=`.
fn plain(reader: &Reader, c: char) -> Option<char> {
    match c {
        _ if reader.is_own_mark(c) => Some(c),
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\x1a' => {
            None
        }
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('='),
        '−' | '–' | '—' => Some('-'),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    }
}

/// The line without its comment, or `None` if it is all comment. A `#` among marks is a blocked square.
fn uncommented<'a>(reader: &Reader, text: &'a str) -> Option<&'a str> {
    let mut text = text;
    for opener in ["//", "%", "$"] {
        if !opener.starts_with(|c| reader.is_own_mark(c)) {
            let cut = text.find(opener).filter(|&at| at == 0 || text[..at].ends_with([' ', '\t', ';']));
            let is_remark = |&at: &usize| text[at..].contains(char::is_alphanumeric) || text.trim() == opener;
            text = &text[..cut.filter(is_remark).unwrap_or(text.len())];
        }
    }
    let word = first_word(reader, text);
    let is_remark = word.is_some() || text.contains('=') || text.trim() == "#";
    let is_numbers =
        || text.split_whitespace().skip(1).all(|token| number(token).is_some()) && text.contains(['2', '3']);
    if text.trim_start().starts_with('#') && (is_remark || is_numbers()) && !text.trim_start()[1..].contains(['#', '.'])
    {
        return None;
    }
    match word.and_then(|word| text[..word].rfind('#')) {
        Some(hash) if text[..hash].trim_matches(['#', ' ']).is_empty() => None,
        Some(hash) => Some(&text[..hash]),
        None => Some(text),
    }
}

/// Where the first word starts: two letters or more that are not a run of marks, a number or a chess square.
fn first_word(reader: &Reader, text: &str) -> Option<usize> {
    let is_word = |token: &&str| {
        let letters = || token.chars().filter(|c| c.is_alphabetic());
        letters().count() > 1
            && !letters().all(|c| "qgxoQGXO".contains(c) || reader.is_own_mark(c))
            && number(token).is_none()
            && square(token).is_none()
    };
    text.split(|c: char| !c.is_alphanumeric()).find(is_word).map(|word| word.as_ptr().addr() - text.as_ptr().addr())
}

/// A chess square. Three letters or more before a number make a word, such as `row1`.
pub(super) fn square(token: &str) -> Option<Spot> {
    // `Qb4` is a queen on b4: as a file, `qb` would be written in one case.
    let piece = token.strip_prefix('Q').filter(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    let (file, rank) = chess_square(piece.unwrap_or(token).trim_start_matches(['♛', '♕']))?;
    // A row of a grid with 0 for its open squares may start like a square.
    (file < 26 * 27 && !token.trim_start_matches(char::is_alphabetic).starts_with('0'))
        .then_some(Spot::Chess { file, rank })
}

/// Whether `token` is a row of a matrix without separators, and cannot be a number.
pub(super) fn is_bit_row(token: &str) -> bool {
    token.bytes().all(|byte| matches!(byte, b'0' | b'1'))
        && (token.len() > 2 && token.starts_with('0') || token.len() > 10)
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| " \t,;|:()[]{}=>→".contains(c)).filter(|token| !token.is_empty())
}

fn prose(reader: &Reader, line: u64, text: &str) -> Result<Item> {
    let lower = text.to_lowercase();
    let all: Vec<&str> = tokens(&lower).filter(|&token| token != "-").collect();
    let numbers: Vec<u32> = all.iter().filter_map(|token| number(token)).collect();
    let words = || all.iter().filter(|token| number(token).is_none() && square(token).is_none());
    let place = |prefix| words().position(|word| word.starts_with(prefix));
    let column_first = place("col").zip(place("row")).map(|(column, row)| column < row);

    if let ["letting", name, "be", value] | ["letting" | "int" | "board", name, value] | [name, value] = all[..] {
        match key_of(name) {
            Key::Size if text.contains(['=', ':']) || value.contains(|c: char| c.is_ascii_digit()) => {
                let side = value.split_once('x').filter(|(a, b)| a == b).map_or(value, |(side, _)| side);
                return parse_size(side).map(Item::Size).or_else(|error| fault(line, error.to_string()));
            }
            Key::DiagonalCount if numbers.len() == 1 => return Ok(Item::DiagonalCount(numbers[0])),
            _ => {}
        }
    }
    let role = words().find_map(|word| if let Key::Squares(role, _) = key_of(word) { Some(role) } else { None });
    let is_filler = |word: &&str| FILLERS.contains(word) || matches!(key_of(word), Key::Squares(..));
    if words().all(is_filler) {
        let mut spots: Vec<Spot> = tokens(text).filter_map(square).collect();
        if let (true, &[a, b]) = (spots.is_empty(), &numbers[..]) {
            spots.push(if column_first == Some(true) { Spot::Pair(b, a) } else { Spot::Pair(a, b) });
        }
        if !spots.is_empty() && (numbers.is_empty() || spots.len() == 1) {
            return Ok(Item::Squares { role, base: None, spots });
        }
    }
    if let Some((_, tail)) = text.rsplit_once([':', '='])
        && first_word(reader, tail).is_none()
    {
        match (data(reader, line, tail), role) {
            (Ok(Item::Numbers(list)), None | Some(Role::Queen)) if list.len() > 2 => return Ok(Item::Numbers(list)),
            (Ok(Item::Squares { spots, .. }), _) => {
                if role.is_none() && !words().any(|word| key_of(word) == Key::Solution) {
                    return fault(line, format!("{} does not say if these are `queens` or `blocked`", quoted(text)));
                }
                return Ok(Item::Squares { role, base: None, spots });
            }
            (Ok(Item::Row(cells)), _) if is_drawn(&cells) => return Ok(Item::Row(cells)),
            _ => {}
        }
    }
    // Times and dates are single tokens here, so that they do not count as numbers.
    let loose = || text.split([' ', '\t', ',', ';', '(', ')', '[', ']']);
    let (count, squares) = (loose().filter_map(number).count(), loose().filter_map(square).count());
    let starts_with_square = loose().next().and_then(square).is_some();
    let names_pair = column_first.is_some() || role.is_some_and(|role| role != Role::Queen) && words().count() < 3;
    let names_squares = squares + usize::from(role.is_some()) > 1 || names_pair && count > 1;
    if count + squares > words().count().max(2) || starts_with_square || names_squares || tuples(text).is_some() {
        let hint = "put the data on a line of its own, or start a remark with `#`";
        return fault(line, format!("{} mixes words with what looks like data: {hint}", quoted(text)));
    }
    let is_heading = numbers.is_empty() && words().count() <= 2;
    // "Blocked queens" names the puzzle, and says nothing of the squares below it.
    let role = role.filter(|_| words().count() == 1 || words().any(|&word| word == "squares") || text.contains(':'));
    Ok(Item::Title { role: role.filter(|_| is_heading), column_first: column_first.filter(|_| is_heading) })
}

/// Whether `cells` are a row of marks, and not a date or a time.
fn is_drawn(cells: &[Cell]) -> bool {
    cells.iter().filter(|cell| matches!(cell, Cell::Mark(_))).count() > 3
        && !cells.iter().any(|cell| matches!(cell, Cell::Number(2..)))
}

/// The pairs in text such as `(0, 4), (1, 2)`, if every bracket holds one.
fn tuples(text: &str) -> Option<Vec<Spot>> {
    let pair = |part: &str| {
        let (a, b) = part.split_once(')')?.0.split_once(',')?;
        Some(Spot::Pair(number(a.trim())?, number(b.trim())?))
    };
    text.split('(').skip(1).map(pair).collect::<Option<Vec<_>>>().filter(|spots| !spots.is_empty())
}

/// The cells of a line. Only a delimiter that is used throughout can make an empty one.
fn split<'a>(reader: &Reader, text: &'a str) -> Vec<&'a str> {
    let is_delimiter = |c: char| ",;|\t:".contains(c) && !reader.is_own_mark(c);
    if let Some(delimiter) = ",;|\t".chars().find(|&c| text.contains(c) && is_delimiter(c)) {
        let mut inner = text;
        if delimiter == '|' {
            inner = inner.trim();
            inner = inner.strip_prefix('|').unwrap_or(inner);
            inner = inner.strip_suffix('|').unwrap_or(inner);
        }
        let cells: Vec<&str> = inner.split(delimiter).map(str::trim).collect();
        if cells.iter().all(|cell| cell.chars().nth(1).is_none() || number(cell).is_some() && !is_bit_row(cell)) {
            return cells;
        }
    }
    text.split(|c| c == ' ' || is_delimiter(c)).filter(|cell| !cell.is_empty()).collect()
}

fn data(reader: &Reader, line: u64, text: &str) -> Result<Item> {
    let is_rule = text.chars().all(|c| " \t-|".contains(c) || "=+:~".contains(c) && !reader.is_own_mark(c));
    if is_rule && (text.contains(['=', '+', ':', '~']) || text.contains("--") && text.contains('|')) {
        return Ok(Item::Blank);
    }
    let pairs = || text.split([' ', ';']).filter(|part| !part.is_empty()).map(|part| part.split_once(','));
    let spots = tuples(text).filter(|spots| tokens(text).count() == 2 * spots.len()).or_else(|| {
        let spots = pairs().map(|pair| pair.and_then(|(a, b)| Some(Spot::Pair(number(a)?, number(b)?))));
        spots.collect::<Option<Vec<_>>>().filter(|spots| spots.len() > 1).or_else(|| tokens(text).map(square).collect())
    });
    if let Some(spots) = spots.filter(|spots| !spots.is_empty()) {
        return Ok(Item::Squares { role: None, base: None, spots });
    }
    let dashed: Option<Vec<u32>> = text.trim().split('-').map(number).collect();
    match dashed {
        // A date.
        Some(numbers) if numbers.len() == 3 && numbers[0] > 1900 => return Ok(Item::Blank),
        Some(numbers) if numbers.len() > 3 && numbers.iter().any(|&number| number > 1) => {
            return Ok(Item::Numbers(numbers));
        }
        _ => {}
    }
    // `1:` before a list or a row numbers it.
    let is_numbered = |(label, rest): &(&str, &str)| {
        number(label.trim()).is_some() && !rest.contains(':') && tokens(rest).count() > 2
    };
    let text = text.split_once(':').filter(is_numbered).map_or(text, |(_, rest)| rest);
    let text = text.replace("][", "|").replace("] [", "|").replace(['[', ']'], "|").replace("->", " ");
    let mut parts = split(reader, &text);
    if let [side, "x" | "X" | "×", other] = parts[..]
        && side == other
        && let Some(n) = number(side).filter(|n| (2..GAP).contains(n))
    {
        return Ok(Item::Size(n));
    }
    // `1.` or `1)` before a list numbers it.
    if parts.len() > 2 && parts[0].ends_with(['.', ')']) && !parts[1].ends_with('.') {
        let label = &parts[0][..parts[0].len() - 1];
        parts.drain(..usize::from(number(label).is_some() && !label.contains('.')));
    }
    let mut cells = Vec::new();
    for part in parts {
        let is_digits = part.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        match number(part) {
            _ if part.is_empty() => cells.push(Cell::Empty),
            Some(number) if !is_bit_row(part) => cells.push(Cell::Number(number)),
            _ if is_digits && !part.ends_with('-') && !is_bit_row(part) && !part.starts_with("--") => {
                return fault(line, format!("{} is out of range: numbers run from 0 to 4,294,967,294", quoted(part)));
            }
            _ if part.contains(|c| matches!(c, '2'..='9') && !reader.is_own_mark(c)) => {
                return fault(line, format!("{} is not a whole number, a square or a row of marks", quoted(part)));
            }
            _ => cells.extend(part.chars().map(Cell::of)),
        }
    }
    Ok(from_cells(cells))
}

/// What a sequence of cells is: a list of numbers, the letters over a grid, or a row.
pub(super) fn from_cells(cells: Vec<Cell>) -> Item {
    let filled = || cells.iter().copied().filter(|&cell| cell != Cell::Empty);
    if cells.is_empty() || matches!(filled().next(), Some(Cell::Mark('a' | 'A'))) && counts_along(filled()) {
        return Item::Blank;
    }
    cells.iter().map(|cell| cell.number()).collect::<Option<_>>().map_or(Item::Row(cells), Item::Numbers)
}
