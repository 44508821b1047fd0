//! Bracketed values: the common ground of JSON, Python, NumPy, MiniZinc and Essence.
//!
//! One forgiving grammar covers them all. Commas and quotes are optional, and a list of plain numbers goes straight
//! into a `Vec<u32>`, however long it is.

use std::io::Read;

use super::arguments::whole_number;
use super::source::{Run, Source};
use super::{GAP, fault, push};
use crate::error::Result;

/// Deeper than any board needs, and shallow enough for any stack.
const MAX_DEPTH: usize = 32;

pub(super) enum Value {
    /// A number, a word or a string, without its quotes.
    Text(String),
    Numbers(Vec<u32>),
    /// Each element with its line.
    List(Vec<(u64, Value)>),
    Object(Vec<(u64, String, Value)>),
}

impl Value {
    pub fn number(&self) -> Option<u32> {
        if let Value::Text(text) = self { number(text) } else { None }
    }
}

/// The number that `text` stands for in a list or a matrix, or [`GAP`] for the usual ways to write "none".
pub(super) fn number(text: &str) -> Option<u32> {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match whole_number(text) {
        Some(number) => Some(number).filter(|&number| number != GAP),
        None if is(&["-1", "-1.0", "null", "none", "nan", "<>"]) => Some(GAP),
        None if is(&["true"]) => Some(1),
        None => is(&["false"]).then_some(0),
    }
}

/// Reads the value that starts at the next byte.
pub(super) fn read<R: Read>(source: &mut Source<R>, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return fault(source.line, format!("brackets are nested more than {MAX_DEPTH} deep"));
    }
    match source.peek()? {
        Some(b'[') => bracketed(source, b']', depth),
        Some(b'(') => bracketed(source, b')', depth),
        Some(b'{') => bracketed(source, b'}', depth),
        Some(quote @ (b'"' | b'\'')) => string(source, quote),
        _ => {
            let word = source.until(|byte| b" \t\n,;:|[](){}".contains(&byte))?;
            if word.is_empty() {
                return fault(source.line, "a value is missing here, or the brackets do not match");
            }
            if source.peek()? != Some(b'(') || !word.starts_with(char::is_alphabetic) {
                return Ok(Value::Text(word));
            }
            // A wrapper such as `np.int64(4)` or `array1d(1..8, [...])` stands for the data in it.
            Ok(match read(source, depth + 1)? {
                Value::Numbers(numbers) if numbers.len() == 1 => Value::Text(numbers[0].to_string()),
                Value::List(mut arguments) => {
                    arguments.retain(|(_, argument)| !matches!(argument, Value::Text(_)));
                    if arguments.len() == 1 { arguments.remove(0).1 } else { Value::List(arguments) }
                }
                other => other,
            })
        }
    }
}

fn string<R: Read>(source: &mut Source<R>, quote: u8) -> Result<Value> {
    source.skip(1);
    let mut escaped = false;
    let text = source.until(|byte| {
        let ends = byte == b'\n' || byte == quote && !escaped;
        escaped = byte == b'\\' && !escaped;
        ends
    })?;
    if source.peek()? != Some(quote) {
        return fault(source.line, "this string has no closing quote");
    }
    source.skip(1);
    let unescaped = text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    Ok(Value::Text(unescaped.flatten().unwrap_or(text)))
}

/// Passes white space and comments, and returns the byte after them.
pub(super) fn skip_space<R: Read>(source: &mut Source<R>) -> Result<Option<u8>> {
    loop {
        match source.window()? {
            [b' ' | b'\t' | b'\n', ..] => source.skip(1),
            [0xC2, 0xA0, ..] => source.skip(2),
            [b'$' | b'%', ..] | [b'/', b'/', ..] | [b'#', b' ', b'a'..=b'z' | b'A'..=b'Z', b'a'..=b'z', ..] => {
                source.rest_of_line()?;
            }
            window => return Ok(window.first().copied()),
        }
    }
}

fn bracketed<R: Read>(source: &mut Source<R>, closer: u8, depth: usize) -> Result<Value> {
    let opened = source.line;
    source.skip(1);
    // Elements gather in `numbers` until one is not a number, and in `list` from then on.
    let (mut numbers, mut list, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        if list.is_empty() && closer != b'}' {
            source.run(Run::List, &mut numbers)?;
        }
        let (next, line) = (skip_space(source)?, source.line);
        match next {
            None => return fault(opened, format!("the bracket opened here has no closing `{}`", closer as char)),
            Some(byte) if byte == closer => break,
            Some(b',' | b';') => source.skip(1),
            // MiniZinc ends each row of a matrix with a bar.
            Some(b'|') => {
                source.skip(1);
                let mut row = std::mem::take(&mut numbers);
                if !row.is_empty() {
                    push(&mut list, (line, Value::Numbers(row)))?;
                    row = Vec::new();
                }
                while skip_space(source)?.is_some_and(|byte| byte != b'|' && byte != closer) {
                    let Some(number) = read(source, depth + 1)?.number() else {
                        return fault(source.line, "a matrix between bars holds only numbers, `true` and `false`");
                    };
                    push(&mut row, number)?;
                    if skip_space(source)? == Some(b',') {
                        source.skip(1);
                    }
                }
                if !row.is_empty() {
                    push(&mut list, (line, Value::Numbers(row)))?;
                }
            }
            Some(_) => match (read(source, depth + 1)?, skip_space(source)?) {
                (Value::Text(key), Some(b':')) => {
                    source.skip(1);
                    skip_space(source)?;
                    push(&mut fields, (line, key, read(source, depth + 1)?))?;
                }
                (value, _) => match value.number() {
                    Some(number) if list.is_empty() && !is_bit_row(&value) => push(&mut numbers, number)?,
                    _ => {
                        let text = |number| if number == GAP { "-1".into() } else { u32::to_string(&number) };
                        numbers.drain(..).try_for_each(|number| push(&mut list, (line, Value::Text(text(number)))))?;
                        push(&mut list, (line, value))?;
                    }
                },
            },
        }
    }
    source.skip(1);
    match (fields.is_empty(), list.is_empty()) {
        (true, true) => Ok(Value::Numbers(numbers)),
        (true, false) => Ok(Value::List(list)),
        (false, true) if numbers.is_empty() => Ok(Value::Object(fields)),
        (false, _) => fault(opened, "these brackets mix values that have names with values that have none"),
    }
}

fn is_bit_row(value: &Value) -> bool {
    matches!(value, Value::Text(text) if super::line::is_bit_row(text))
}
