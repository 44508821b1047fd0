//! Parses values in brackets, as JSON, Python, Prolog, SMT-LIB, MiniZinc and Essence write them.
//!
//! One forgiving grammar covers them all, in which commas and quotes are optional. A list of numbers or of squares goes
//! straight into a flat vector, so a long one takes little memory.

use std::io::Read;

use super::fault::{fault, probe_items};
use super::item::{GAP, RawSquare, RawSquares};
use super::names::{self, Axis, Name, Role, coordinate};
use super::scan::{Layout, scan};
use super::source::Source;
use super::token::{element, is_bit_row, number, square};
use crate::error::Result;
use crate::runtime::memory::push;

/// Deeper than any board needs, and shallow enough for any stack.
const MAX_DEPTH: usize = 32;

pub enum Value {
    /// A number, a word or a string, without its quotes.
    Text(String),
    Numbers(Vec<u32>),
    Squares(RawSquares),
    /// Each element with its line.
    List(Vec<(u64, Value)>),
    Object(Vec<(u64, String, Value)>),
}

impl Value {
    pub fn number(&self) -> Option<u32> {
        if let Value::Text(text) = self { number(text).filter(|_| !is_bit_row(text)) } else { None }
    }

    /// The one square that this is: `[0, 1]`, `b4`, `1/2`, `{"row": 0, "col": 1}` or `(define-fun q1 () Int 2)`.
    pub fn raw_square(&self) -> Option<RawSquare> {
        let assigned = |name: &str, value: &Value| {
            let (array, index) = element(name)?;
            names::is_array_of_queens(array).then_some(RawSquare::Indexed(index, value.number()?))
        };
        match self {
            Value::Numbers(pair) if pair.len() == 2 => Some(RawSquare::Pair(pair[0], pair[1])),
            Value::Text(text) => square(text).or_else(|| {
                let (row, column) = text.split_once(['/', '-', ','])?;
                Some(RawSquare::Pair(row.trim().parse().ok()?, column.trim().parse().ok()?))
            }),
            Value::Object(fields) if fields.len() == 2 => {
                let field = |axis| fields.iter().find(|(_, name, _)| coordinate(name) == Some(axis))?.2.number();
                Some(RawSquare::Pair(field(Axis::Row)?, field(Axis::Column)?))
            }
            Value::List(list) => match &list[..] {
                [(_, Value::Text(name)), (_, value)] => assigned(name, value),
                [(_, Value::Text(head)), (_, Value::Text(name)), _, _, (_, value)] if head == "define-fun" => {
                    assigned(name, value)
                }
                _ => None,
            },
            _ => None,
        }
    }
}

/// Reads the value that starts at the next byte.
pub fn read<R: Read>(source: &mut Source<R>, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return fault(source.line, format!("brackets are nested more than {MAX_DEPTH} deep"));
    }
    match source.peek()? {
        Some(b'[') => bracketed(source, b']', depth, false),
        Some(b'(') => bracketed(source, b')', depth, false),
        Some(b'{') => bracketed(source, b'}', depth, false),
        Some(quote @ (b'"' | b'\'')) => string(source, quote),
        _ => {
            let line = source.line;
            let word = source.until(|byte| b" \t\n,;:=|[](){}".contains(&byte))?;
            if word.is_empty() {
                return fault(line, "a value is missing here, or the brackets do not match");
            }
            if source.peek()? != Some(b'(') || !word.starts_with(char::is_alphabetic) {
                return Ok(Value::Text(word));
            }
            // A type's name, as in `np.int64(4)`, stands for the data in it. Any other name says what that data is.
            Ok(match (Name::of(&word), arguments(source, depth + 1)?) {
                (Name::Neutral | Name::Answer | Name::Squares(Role::Queen, _), value) | (_, value @ Value::Text(_)) => {
                    value
                }
                (_, value) => Value::Object(vec![(line, word, value)]),
            })
        }
    }
}

/// Reads the brackets of a call such as `array1d(1..8, [...])`, and returns the data among its arguments.
pub fn arguments<R: Read>(source: &mut Source<R>, depth: usize) -> Result<Value> {
    Ok(match bracketed(source, b')', depth, true)? {
        Value::Numbers(numbers) if numbers.len() == 1 => Value::Text(numbers[0].to_string()),
        Value::List(mut list) => {
            if list.iter().any(|(_, argument)| !matches!(argument, Value::Text(_))) {
                list.retain(|(_, argument)| !matches!(argument, Value::Text(_)));
            }
            if list.len() == 1 { list.remove(0).1 } else { Value::List(list) }
        }
        other => other,
    })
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
pub fn skip_space<R: Read>(source: &mut Source<R>) -> Result<Option<u8>> {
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

/// The elements of a list so far. They stay packed until one is neither a number like the others nor a square.
#[derive(Default)]
pub struct Elements {
    numbers: Vec<u32>,
    squares: RawSquares,
    list: Vec<(u64, Value)>,
}

impl Elements {
    pub fn add(&mut self, line: u64, value: Value) -> Result<()> {
        match (value.number(), value.raw_square()) {
            (Some(number), _) if self.list.is_empty() && self.squares.is_empty() => push(&mut self.numbers, number),
            (_, Some(raw)) if self.list.is_empty() && self.numbers.is_empty() => push(&mut self.squares, (line, raw)),
            _ => self.unpacked(line, value),
        }
    }

    /// Adds the pairs such as `[0, 1], [1, 3]` that come next, and returns whether there were any. A large board is
    /// little else, so they skip the grammar.
    fn add_plain_pairs<R: Read>(&mut self, source: &mut Source<R>) -> Result<bool> {
        let line = source.line;
        let mut pair = Vec::new();
        let mut done = 0;
        let window = if self.list.is_empty() && self.numbers.is_empty() { source.window()? } else { &[] };
        while let Some(text) = window[done..].strip_prefix(b"[") {
            pair.clear();
            let length = scan(text, Layout::List, &mut pair)?;
            let (&[row, column], [b']', after @ ..]) = (&pair[..], &text[length..]) else { break };
            push(&mut self.squares, (line, RawSquare::Pair(row, column)))?;
            done += length + 2 + after.iter().take_while(|byte| b", \n".contains(byte)).count();
        }
        source.skip(done);
        Ok(done > 0)
    }

    fn unpacked(&mut self, line: u64, value: Value) -> Result<()> {
        probe_items(self.numbers.len() + self.squares.len(), 128)?;
        let text = |number| if number == GAP { "-1".into() } else { u32::to_string(&number) };
        self.numbers.drain(..).try_for_each(|number| push(&mut self.list, (line, Value::Text(text(number)))))?;
        for (line, raw) in self.squares.drain(..) {
            let value = match raw {
                RawSquare::Pair(a, b) => Value::Numbers(vec![a, b]),
                RawSquare::Chess { .. } => Value::Text(raw.to_string()),
                RawSquare::Indexed(..) => Value::Squares(vec![(line, raw)]),
            };
            push(&mut self.list, (line, value))?;
        }
        push(&mut self.list, (line, value))
    }

    pub fn finish(self) -> Value {
        match (self.list.is_empty(), self.squares.is_empty()) {
            (true, true) => Value::Numbers(self.numbers),
            (true, false) => Value::Squares(self.squares),
            (false, _) => Value::List(self.list),
        }
    }
}

fn bracketed<R: Read>(source: &mut Source<R>, closer: u8, depth: usize, is_call: bool) -> Result<Value> {
    let opened = source.line;
    source.skip(1);
    let mut elements = Elements::default();
    let mut fields = Vec::new();
    let mut rows = Vec::new();
    let mut count = 0;
    loop {
        if elements.list.is_empty() && elements.squares.is_empty() && fields.is_empty() && closer != b'}' {
            source.read_numbers(Layout::List, &mut elements.numbers)?;
        }
        let next = skip_space(source)?;
        let line = source.line;
        match next {
            None => return fault(opened, format!("the bracket opened here has no closing `{}`", closer as char)),
            Some(byte) if byte == closer => break,
            Some(b',' | b';') => source.skip(1),
            Some(b'[') if elements.add_plain_pairs(source)? => {}
            // MiniZinc ends each row of a matrix with a bar.
            Some(b'|') => {
                source.skip(1);
                match std::mem::take(&mut elements).finish() {
                    Value::Numbers(row) if row.is_empty() => {}
                    row => push(&mut rows, (line, row))?,
                }
            }
            Some(_) => {
                // The fast loop has taken the first key of `(1 -> 2, ...)` for an element.
                let key =
                    if elements.numbers.len() == 1 && sign(source)?.is_some() { elements.numbers.pop() } else { None };
                let value = key.map_or_else(|| read(source, depth + 1), |key| Ok(Value::Text(key.to_string())))?;
                skip_space(source)?;
                count += 1;
                match (value, sign(source)?) {
                    (Value::Text(key), Some(length)) => {
                        source.skip(length);
                        skip_space(source)?;
                        push(&mut fields, (line, key, read(source, depth + 1)?))?;
                    }
                    // Essence ends a list with the range of its indices, and SMT-LIB may start one with a word.
                    (Value::Text(word), _) if is_range(&word) && !is_call || word == "model" => {}
                    // `[None]` and `[False]` keep their spelling, since they are no lists of columns.
                    (value @ Value::Text(_), _)
                        if count == 1
                            && elements.numbers.is_empty()
                            && source.peek()? == Some(closer)
                            && value.raw_square().is_none() =>
                    {
                        elements.unpacked(line, value)?;
                    }
                    (value, _) => elements.add(line, value)?,
                }
            }
        }
    }
    source.skip(1);
    if !rows.is_empty() {
        let last = std::mem::take(&mut elements).finish();
        let last = (!matches!(&last, Value::Numbers(row) if row.is_empty())).then_some((source.line, last));
        rows.into_iter().chain(last).try_for_each(|(line, row)| elements.add(line, row))?;
    }
    match elements.finish() {
        value if fields.is_empty() => Ok(value),
        Value::Numbers(numbers) if numbers.is_empty() => Ok(Value::Object(fields)),
        // Options such as `dtype=int32`.
        value if is_call && fields.iter().all(|(_, _, option)| matches!(option, Value::Text(_))) => Ok(value),
        _ => fault(opened, "these brackets mix values that have names with values that have none"),
    }
}

/// The length of the sign between a key and its value, if one comes next.
fn sign<R: Read>(source: &mut Source<R>) -> Result<Option<usize>> {
    let text = source.window()?;
    Ok(["=>", "->", "-->", ":", "="].into_iter().find(|sign| text.starts_with(sign.as_bytes())).map(str::len))
}

fn is_range(text: &str) -> bool {
    text.split_once("..").is_some_and(|(first, last)| first.parse::<u32>().is_ok() && !last.is_empty())
}
