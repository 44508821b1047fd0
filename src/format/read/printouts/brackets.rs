//! Reads a line that no exact parser has taken. If it starts a value in brackets, that is read to its end, over any
//! number of lines. Any other line has one of the `shapes`, or is refused.

use std::io::Read;

use super::{fields, shapes, traces};
use crate::error::Result;
use crate::format::read::columns::{lists_pairs, read_list};
use crate::format::read::fault::{fault, quoted};
use crate::format::read::item::{Entry, Item};
use crate::format::read::names::{Name, Role};
use crate::format::read::options::Options;
use crate::format::read::source::Source;
use crate::format::read::token::{Line, comment_start, plain};
use crate::format::read::value::{self, Elements, Value};
use crate::runtime::memory::push;

/// `ordinal` is the number of the last heading such as `Answer: 7`.
pub fn read_line<R: Read>(
    options: &Options,
    source: &mut Source<R>,
    ordinal: &mut Option<u64>,
    out: &mut Vec<Entry>,
) -> Result<()> {
    let at = source.line;
    let (head, is_whole) = source.head()?;
    let text = String::from_utf8_lossy(head).into_owned();
    let label = |start: usize| String::from_utf8_lossy(&head[..start]).into_owned();
    let is_remark = |start: &usize| comment_start(options, &label(start + 1)).is_some();
    if let Some(start) = long_list_start(head).filter(|start| !is_whole && !is_remark(start)) {
        let label = label(start);
        source.skip(start);
        check_label(options, at, &label)?;
        return fields::unfold(options, at, &label, Value::Numbers(read_list(source)?), out);
    }
    let is_plain =
        |list: &str| list.ends_with(']') && list[1..list.len() - 1].bytes().all(|it| b"0123456789, ".contains(&it));
    let is_value = text.trim_start().starts_with('{') || text.starts_with('[') && is_plain(&text);
    let shape = match is_whole && !is_value {
        true => shapes::claim(options, at, next_in_series(ordinal, &text).as_ref().unwrap_or(&text))?,
        false => None,
    };
    let start = value_start(head).filter(|start| is_whole || !is_fact(&text, head, *start) && !is_remark(start));
    *out = match (shape, start) {
        (Some(entries), _) => source.rest_of_line().map(|_| entries)?,
        (None, None) => shapes::require(options, at, &source.rest_of_line()?)?,
        (None, Some(start)) => {
            let prefix = label(start);
            source.skip(start);
            return read_assignments(options, source, prefix, out);
        }
    };
    Ok(())
}

/// Checks that the words in front of some data hold none themselves.
fn check_label(options: &Options, at: u64, label: &str) -> Result<()> {
    let words = plain(options, &label.replace(['[', ']', '(', ')'], " "));
    if !label.is_empty() && traces::holds_data(&Line::new(options, at, &words)?) {
        shapes::refuse(at, label)
    } else {
        Ok(())
    }
}

/// Reads `prefix` and the value after it, and so on to the end of the line on which the last value closes.
pub fn read_assignments<R: Read>(
    options: &Options,
    source: &mut Source<R>,
    mut prefix: String,
    out: &mut Vec<Entry>,
) -> Result<()> {
    loop {
        let at = source.line;
        let after_comma =
            || prefix.rsplit_once(',').filter(|(before, _)| before.contains('=') && !before.contains('('));
        let (before, label) = prefix.rsplit_once(';').or_else(after_comma).unwrap_or(("", &prefix));
        for statement in before.split(';').filter(|statement| !statement.trim().is_empty()) {
            shapes::require(options, at, statement)?.into_iter().try_for_each(|entry| push(out, entry))?;
        }
        read_values(options, source, label, out)?;
        prefix = source.until(|byte| b"[{\n".contains(&byte))?;
        let is_assignment = prefix.trim_end().ends_with(['=', ':']) && comment_start(options, &prefix).is_none();
        if source.peek()?.is_none_or(|byte| byte == b'\n') || !is_assignment {
            break;
        }
    }
    let at = source.line;
    let rest = prefix + &source.rest_of_line()?;
    let rest = rest.trim_matches([' ', '\t', '.', ',', ';', '?', '"', '\'']);
    for entry in if rest.is_empty() { Vec::new() } else { shapes::require(options, at, rest)? } {
        match &entry.item {
            Item::Blank | Item::Comment(_) => {}
            // On a board, a word after the squares may be what they are.
            Item::Words(words)
                if !options.is_board || words.name == Name::Neutral || words.name.role() == Some(Role::Queen) => {}
            Item::Size(_) | Item::Base(_) | Item::DiagonalCount(_) => push(out, entry)?,
            _ => {
                return fault(at, format!("{} follows the closing bracket: put it on a line of its own", quoted(rest)));
            }
        }
    }
    Ok(())
}

/// Reads one bracketed value, or several side by side as a list.
fn read_values<R: Read>(options: &Options, source: &mut Source<R>, label: &str, out: &mut Vec<Entry>) -> Result<()> {
    let at = source.line;
    check_label(options, at, label)?;
    let is_round = source.peek()? == Some(b'(');
    let is_call = is_round && label.ends_with(char::is_alphanumeric);
    let mut value = if is_call { value::arguments(source, 0)? } else { value::read(source, 0)? };
    let mut elements = None;
    loop {
        source.until(|byte| !b" \t,;\"".contains(&byte))?;
        if !source.peek()?.is_some_and(|byte| b"[{".contains(&byte) || is_round && byte == b'(') {
            break;
        }
        let before = std::mem::replace(&mut value, value::read(source, 0)?);
        elements.get_or_insert_with(Elements::default).add(at, before)?;
    }
    if let Some(mut elements) = elements {
        elements.add(at, value)?;
        value = elements.finish();
    }
    // In `q = array1d(...)`, the name is what stands before the sign.
    let name = label.rsplit_once(['=', ':']).map_or(label, |(name, _)| name).trim();
    let mut next = source.window()?.iter().filter(|byte| !b" \t\n;".contains(byte));
    if let (&[own], Value::Numbers(_)) = (name.as_bytes(), &value)
        && let [Some(&other), Some(b'=' | b':'), Some(b'[')] = [(); 3].map(|()| next.next())
        && other.is_ascii_alphabetic()
        && own != other
    {
        let why = format!("`{name}` and `{}` could be two answers, or the rows and columns of one", char::from(other));
        return fault(at, format!("{why}: call them `row` and `col`, or both `solution`"));
    }
    fields::unfold(options, at, name, value, out)
}

/// `Answer: 1023` may have a digit for each row, but not after `Answer: 1022`. Returns it with a plain number then.
fn next_in_series(ordinal: &mut Option<u64>, text: &str) -> Option<String> {
    let (name, rest) = text.split_once(':').filter(|(name, _)| !name.contains(char::is_numeric))?;
    let (number, rest) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
    let number: u64 = number.trim().parse().ok().filter(|_| Name::of(name) == Name::Answer)?;
    let is_next = ordinal.replace(number).is_some_and(|last| number.checked_sub(1) == Some(last));
    is_next.then(|| format!("{name}: 1 {rest}"))
}

/// Where the numbers start in a line that holds a list after at most a short label.
fn long_list_start(head: &[u8]) -> Option<usize> {
    let start = head.iter().take(200).rposition(|byte| b":=".contains(byte)).map_or(0, |at| at + 1);
    let list = &head[start..];
    let is_list = list.iter().all(|byte| byte.is_ascii_digit() || b" \t,;|\"-_".contains(byte));
    let has_column = || list.iter().any(|byte| (b'2'..=b'9').contains(byte)) || list.starts_with(b"-1");
    let has_separator = || list.iter().any(|byte| b" ,;\t".contains(byte)) && list.iter().any(u8::is_ascii_digit);
    let has_empty_cell = || list.windows(2).any(|pair| pair == b",,");
    (is_list && !list.is_empty() && !has_empty_cell() && (has_column() || has_separator()) && !lists_pairs(head))
        .then_some(start)
}

/// Whether the bracket at `start` is that of a fact such as `queen(1,2)`.
fn is_fact(text: &str, head: &[u8], start: usize) -> bool {
    let arguments = text.split_once(')').map_or(text, |(first, _)| first);
    head[start] == b'('
        && head[..start].last().is_some_and(u8::is_ascii_alphabetic)
        && arguments.matches(',').count() < 2
        && arguments.matches(['(', '[']).count() == 1
}

/// The first bracket that is not part of a label, as those of `Out[1]= [...]` and `int[4] {...}` are.
fn value_start(head: &[u8]) -> Option<usize> {
    let is_opener = |byte: &u8| b"[({".contains(byte);
    let is_label = |at: usize| {
        let Some(length) = head[at + 1..].iter().position(|byte| b"[](){},".contains(byte)) else { return false };
        let (inside, after) = head[at + 1..].split_at(length);
        let has_value_after =
            matches!(after, [b']' | b')', rest @ ..] if rest.iter().any(is_opener) && !rest.starts_with(b","));
        has_value_after && !inside.windows(3).any(|three| matches!(three, [b'0'..=b'9', b' ', b'0'..=b'9' | b' ']))
    };
    (0..head.len()).find(|&at| is_opener(&head[at]) && !is_label(at))
}
