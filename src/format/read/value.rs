//! The grammar of values in brackets, as JSON, Python, NumPy, Prolog, MiniZinc and Essence write them.
//!
//! Commas and quotes are optional. A list of numbers or of squares goes straight into a flat vector, so a long one
//! takes little memory.

use super::entry::RawSquare;
use super::fault::fault;
use super::names::{Axis, axis};
use super::scan::{Layout, plain_number};
use super::source::Text;
use super::words::{chess, is_remark, number, pattern};
use crate::error::Result;
use crate::runtime::memory::{collect, push};

/// Deeper than any board needs, and shallow enough for any stack.
const DEEPEST: usize = 32;

pub enum Value {
    Number(u32),
    /// A string without its quotes, or any other word.
    Word(String),
    Numbers(Vec<u32>),
    Squares(Vec<RawSquare>),
    /// Each element with its line.
    List(Vec<(u64, Value)>),
    Object(Vec<(u64, String, Value)>),
}

impl Value {
    fn number(&self) -> Option<u32> {
        match self {
            Value::Number(number) => Some(*number),
            // `"0100"` is a row of a matrix.
            Value::Word(text) if text.len() == 1 || !text.starts_with('0') => number(text),
            _ => None,
        }
    }

    /// The one square that this is: `[0, 1]`, `b4`, `1/2`, `1-2` or `{"row": 0, "col": 1}`.
    pub fn square(&self, line: u64) -> Option<RawSquare> {
        let numbers = match self {
            Value::Numbers(pair) => pair[..].try_into().ok()?,
            Value::Word(text) => match (chess(text), text.split_once(['/', '-', ','])) {
                (Some((numbers, "")), _) => return Some(RawSquare::chess(line, numbers)),
                (_, pair) => [pair?.0.parse().ok()?, pair?.1.trim().parse().ok()?],
            },
            Value::Object(fields) if fields.len() == 2 => {
                let field = |own| fields.iter().find(|field| axis(&field.1) == Some(own))?.2.number();
                [field(Axis::Row)?, field(Axis::Column)?]
            }
            _ => return None,
        };
        Some(RawSquare::pair(line, numbers))
    }
}

/// Whether `text` starts with a bracket, or with a type and its bracket, as in `List(1, 3, 0, 2)`.
pub fn starts_with_bracket(text: &str) -> bool {
    text.starts_with(['[', '{', '('])
        || pattern!(r"(?i)^(list|vector|array|array1d|tensor|np\.int\d+)\(").is_match(text)
}

/// Reads the value that comes next.
pub fn read(source: &mut Text, depth: usize) -> Result<Value> {
    match skip_space(source)? {
        _ if depth > DEEPEST => fault(source.line, format!("brackets are nested more than {DEEPEST} deep")),
        Some(b'{') => bracketed(source, b'}', depth, Value::Object(Vec::new())),
        Some(b'[') if source.buffered().starts_with(b"[|") => rows_between_bars(source, depth),
        Some(b'[') => bracketed(source, b']', depth, Value::Numbers(Vec::new())),
        Some(b'(') => bracketed(source, b')', depth, Value::Numbers(Vec::new())),
        Some(quote @ (b'"' | b'\'')) => string(source, quote).map(Value::Word),
        _ => word(source, depth),
    }
}

/// Passes white space and comments, and returns the byte after them.
fn skip_space(source: &mut Text) -> Result<Option<u8>> {
    loop {
        match source.skip_any(b" \t\n")? {
            Some(b'%' | b'$' | b'/' | b'#') if is_remark(source.window()?) => source.rest_of_line().map(drop)?,
            next => return Ok(next),
        }
    }
}

fn string(source: &mut Text, quote: u8) -> Result<String> {
    source.skip(1);
    let mut is_escaped = false;
    let mut ends = |&byte: &u8| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'\n' || byte == quote && !was_escaped
    };
    let text = source.until(|text| text.iter().position(&mut ends))?;
    if source.peek()? != Some(quote) {
        return fault(source.line, "this string has no closing quote");
    }
    source.skip(1);
    let unescaped = text.contains('\\').then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    Ok(unescaped.flatten().unwrap_or(text))
}

fn word(source: &mut Text, depth: usize) -> Result<Value> {
    let word = source.until(|text| text.iter().position(|byte| b",} \t\n;:[](){|".contains(byte)))?;
    match source.peek()? {
        _ if word.is_empty() => fault(source.line, "a value is missing here, or the brackets do not match"),
        // Essence ends a list with the range of its indices, which is passed over like NumPy's `dtype=`.
        Some(b'(') if word == "int" => read(source, depth + 1).map(|_| Value::Word("dtype=".into())),
        Some(b'(') if starts_with_bracket(&format!("{word}(")) => Ok(match read(source, depth + 1)? {
            Value::Numbers(numbers) if numbers.len() == 1 && word.contains("int") => Value::Number(numbers[0]),
            // MiniZinc puts the range first.
            Value::List(mut arguments) if arguments.len() <= 1 + usize::from(word == "array1d") => {
                arguments.pop().map_or(Value::List(arguments), |(_, last)| last)
            }
            other => other,
        }),
        _ => Ok(number(&word).map_or(Value::Word(word), Value::Number)),
    }
}

/// Reads the bracket that comes next, and adds what it holds to `all`, which is an empty object or list.
fn bracketed(source: &mut Text, closer: u8, depth: usize, mut all: Value) -> Result<Value> {
    let opened = source.line;
    let mut has_element = false;
    source.skip(1);
    loop {
        if let Value::Numbers(numbers) = &mut all {
            has_element = source.read_numbers(Layout::List, numbers)?.map_or(has_element, |last| last != b',');
        }
        let next = skip_space(source)?;
        let line = source.line;
        match (next, &mut all) {
            (None, _) => return fault(opened, format!("the bracket opened here has no closing `{}`", closer as char)),
            (Some(byte), _) if byte == closer => break,
            (Some(b',' | b';'), _) if has_element => source.skip(1),
            (_, Value::Object(fields)) => {
                let (Value::Word(key), Some(b':')) = (read(source, depth + 1)?, skip_space(source)?) else {
                    return fault(line, "a name and a colon should come here, or the brackets do not match");
                };
                source.skip(1);
                push(fields, (line, key, read(source, depth + 1)?))?;
            }
            // A large board is little but plain pairs, so they skip the grammar.
            (_, Value::Squares(squares)) if plain_pair(source.window()?).is_some() => {
                while let Some((numbers, length)) = plain_pair(source.window()?) {
                    push(squares, RawSquare::pair(source.line, numbers))?;
                    source.skip(length);
                    if source.buffered().starts_with(b",[") {
                        source.skip(1);
                    }
                }
            }
            (_, list) => add(list, line, read(source, depth + 1)?)?,
        }
        has_element = !matches!(next, Some(b',' | b';'));
    }
    source.skip(usize::from(closer != b'|'));
    Ok(all)
}

/// MiniZinc's table, `[| 0, 1 | 1, 3 |]`. The bar that closes one row opens the next.
fn rows_between_bars(source: &mut Text, depth: usize) -> Result<Value> {
    let mut rows = Value::Numbers(Vec::new());
    source.skip(1);
    while !source.window()?.starts_with(b"|]") {
        add(&mut rows, source.line, bracketed(source, b'|', depth + 1, Value::Numbers(Vec::new()))?)?;
    }
    source.skip(2);
    Ok(rows)
}

/// A pair such as `[0, 1]`, and its length.
fn plain_pair(text: &[u8]) -> Option<([u32; 2], usize)> {
    let (row, comma) = plain_number(Some(text).filter(|text| text.starts_with(b"["))?, 1, Layout::Line)?;
    let (column, end) = plain_number(text, comma + 1, Layout::Line).filter(|_| text.get(comma) == Some(&b','))?;
    (text.get(end) == Some(&b']')).then_some(([row, column], end + 1))
}

/// Adds an element to a list, which stays flat for as long as it has only numbers, or only squares.
fn add(list: &mut Value, line: u64, element: Value) -> Result<()> {
    match (&mut *list, element.number(), element.square(line)) {
        // The type of the elements, as NumPy adds it, is none of them.
        _ if matches!(&element, Value::Word(word) if word.starts_with("dtype=")) => {}
        (Value::Numbers(numbers), Some(number), _) => push(numbers, number)?,
        (Value::Squares(squares), _, Some(square)) => push(squares, square)?,
        (Value::Numbers(none), _, Some(square)) if none.is_empty() => *list = Value::Squares(vec![square]),
        (Value::Numbers(numbers), ..) => {
            let earlier = numbers.iter().map(|&number| (line, Value::Number(number)));
            *list = Value::List(collect(earlier.chain([(line, element)]))?);
        }
        (Value::List(elements), ..) => push(elements, (line, element))?,
        _ => {
            return fault(
                line,
                "this list starts with squares, such as [1, 2] or \"b4\", but then holds something else",
            );
        }
    }
    Ok(())
}
