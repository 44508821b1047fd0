//! A line of cells: a list of numbers, or a row of a grid. It holds no word.

use crate::error::Result;
use crate::format::read::fault::{WIDEST_ROW, fault, quoted};
use crate::format::read::item::{Cell, GAP, Item};
use crate::format::read::numbers::{counts_along, digits};
use crate::format::read::options::Options;
use crate::format::read::token::Token::{Number, Symbol};
use crate::format::read::token::{Claim, Line, is_bit_row, number};
use crate::runtime::memory::{collect, push};

pub fn claim(line: &Line) -> Claim {
    let options = line.options;
    let text = line.text.trim_matches(' ');
    let has = |set: &str| text.contains(|c| set.contains(c) && !options.is_own_mark(c));
    // Only a row such as `[Q][ ][ ]` has brackets.
    let is_boxed =
        text.starts_with('[') && text.split(']').all(|cell| cell.trim().chars().count() < 5 && !cell.contains(','));
    if line.has_word()
        || has("(){}")
        || has("[]") && !(is_boxed && text.matches(']').count() > 1 && !text.contains("[["))
    {
        return Ok(None);
    }
    let is_rule = text.chars().all(|c| " \t-|".contains(c) || "=+:~".contains(c) && !options.is_own_mark(c));
    let is_stars = !options.is_board && has("*") && text.len() > 3 && text.chars().all(|c| c == '*');
    if is_stars || is_rule && (has("=+:~") || text.contains("--") && text.contains('|')) {
        return line.holds(Item::Blank);
    }
    let is_border = |part: &str| part.len() > 1 && part.chars().all(|c| "-=*".contains(c) && !options.is_own_mark(c));
    // `--- 1 ---` stands over a solution.
    if matches!(text.split(' ').take(4).collect::<Vec<_>>()[..], [left, middle, right] if is_border(left) && left == right && middle.parse::<u64>().is_ok())
    {
        return line.holds(Item::Comment(None));
    }
    let dashed = || text.split('-').map(number);
    if dashed().all(|number| number.is_some()) && dashed().count() > 3 && dashed().any(|number| number > Some(1)) {
        return line.holds(Item::Numbers(collect(dashed().flatten())?));
    }
    let lone = text.trim_matches(['\t', ' ', ',', ';']);
    match (number(lone), digits(lone)) {
        (_, Some(columns)) if lone.starts_with('0') || columns.len() == 10 => {
            return line.holds(Item::Numbers(columns));
        }
        (Some(GAP), _) if lone == text => return line.holds(Item::Gap(quoted(text))),
        _ => {}
    }
    // `False` alone is a program's word for no solution, and no board of one square.
    if matches!(line.tokens[..], [Number(_)] | [Number(_), Symbol(_)]) && text.starts_with(char::is_alphabetic) {
        return Ok(None);
    }
    let text = text.replace("][", "|").replace("] [", "|").replace(['[', ']'], "|").replace("->", " ");
    let mut cells = Vec::new();
    for part in split(options, &text)? {
        let is_digits = part.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        match number(part) {
            _ if part.is_empty() => push(&mut cells, Cell::Empty)?,
            Some(number) if !is_bit_row(part) => push(&mut cells, Cell::Number(number))?,
            _ if is_digits && !part.ends_with('-') && !is_bit_row(part) && !part.starts_with("--") => {
                return fault(
                    line.at,
                    format!("{} is out of range: numbers run from 0 to 4,294,967,294", quoted(part)),
                );
            }
            _ if part.contains(|c| matches!(c, '2'..='9') && !options.is_own_mark(c)) => return Ok(None),
            _ if part.chars().nth(WIDEST_ROW).is_some() => return too_wide(line.at),
            _ => part.chars().try_for_each(|mark| push(&mut cells, Cell::of(mark)))?,
        }
    }
    // In a list that spells out its gaps, separators at the end only close the line, or pad it.
    let spelled = cells.iter().take_while(|&&cell| cell != Cell::Empty).count();
    if cells[..spelled].contains(&Cell::Number(GAP))
        && cells[spelled..].iter().all(|&cell| cell == Cell::Empty)
        && options.size.is_none_or(|n| n as usize != cells.len())
    {
        cells.truncate(spelled);
    }
    line.holds(item(cells)?)
}

pub fn too_wide<T>(line: u64) -> Result<T> {
    fault(line, "a row of a grid has at most 65,536 squares: write a larger board as a list of columns or squares")
}

/// What a sequence of cells is: a list of numbers, the letters over a grid, or a row.
pub fn item(cells: Vec<Cell>) -> Result<Item> {
    let first = cells.iter().find(|&&cell| cell != Cell::Empty);
    if cells.is_empty() || matches!(first, Some(Cell::Mark('a' | 'A'))) && counts_along(cells.iter().copied()) {
        return Ok(Item::Blank);
    }
    if cells.iter().all(|cell| cell.number().is_some()) {
        return collect(cells.iter().filter_map(|cell| cell.number())).map(Item::Numbers);
    }
    Ok(Item::Row(cells))
}

/// The cells of a line. Only a delimiter that is used throughout can make an empty one.
fn split<'a>(options: &Options, text: &'a str) -> Result<Vec<&'a str>> {
    let is_delimiter = |c: char| ",;|\t:".contains(c) && !options.is_own_mark(c);
    if let Some(delimiter) = ",;|\t".chars().find(|&c| text.contains(c) && is_delimiter(c)) {
        let mut inner = text;
        if delimiter == '|' {
            inner = inner.trim();
            inner = inner.strip_prefix('|').unwrap_or(inner);
            inner = inner.strip_suffix('|').unwrap_or(inner);
        }
        let cells = inner.split(delimiter).map(str::trim);
        if cells.clone().all(|cell| cell.chars().nth(1).is_none() || number(cell).is_some() && !is_bit_row(cell)) {
            return collect(cells);
        }
    }
    collect(text.split(|c| c == ' ' || is_delimiter(c)).filter(|cell| !cell.is_empty()))
}
