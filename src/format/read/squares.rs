//! The format `squares`: `b4 d3`, `(0, 1) (1, 3)`, `0,1 1,3`, `row 0, column 1`, or one `row,column` a line.

use super::entry::{GAP, RawSquare};
use super::names::{Axis, axis};
use super::words::{bare, chess, number, pattern};
use crate::error::Result;
use crate::runtime::memory::push;

/// What may stand between two squares, and between the numbers of one.
const BETWEEN: &str = " \t,;|\"'()[]♛♕";
const JOINTS: [&str; 6] = ["", ",", ";", "|", "/", ":"];

/// Whether a line starts with a square. A pair without brackets is one only if it is alone, or set off from the next.
pub fn starts_with_squares(text: &str) -> bool {
    let start = pattern!(
        r#"(?ix) ^ [\ "']* ( [♛♕]? [a-z]{1,2} [1-9]\d* (\W|$|[a-z]\d) | [(\[] \s* \d+ [\ ,;]+ \d+ \s* [)\]]
           | \d[\d.]* "? \s* [\s,;|/:] [\ "]* \d[\d.]* "? \s* [,;]? \s* ($|[\#%]|//)
           | \d+ ,\ ? \d+ [\ ;]+ \d+ , | \d+/\d+ [,\ ] | (row|col|column|x|y) [\ =:]+ \d )"#
    );
    start.is_match(text)
}

/// The squares of a line, or `None` if it holds anything else.
pub fn parse(line: u64, text: &str) -> Result<Option<Vec<RawSquare>>> {
    let mut rest = bare(text);
    let mut squares = Vec::new();
    // The axis that a word has just named, and the first number of a pair with its own.
    let mut named: Option<Axis> = None;
    let mut first: Option<(u32, Option<Axis>)> = None;
    // The text between the numbers of the last pair without names.
    let mut joint: Option<&str> = None;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let before = rest[..start].trim_matches([' ', '\t', '"', '\'']);
        let is_between = before.chars().all(|c| BETWEEN.contains(c));
        let word = rest[start..].split(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or_default();
        rest = &rest[start + word.len()..];
        // In `1,3,0,2` and `1 3, 0 2`, nothing shows where a pair ends.
        let is_set_off = joint.is_none_or(|joint| before.contains(['(', '[']) || ![before, ""].contains(&joint));
        let is_named = named.is_some() && ["", "=", ":"].contains(&before);
        match (number(word).filter(|&number| number != GAP), first) {
            (Some(number), None) if is_named || is_between && is_set_off => first = Some((number, named.take())),
            (Some(number), Some((other, own)))
                if named.map_or(JOINTS.contains(&before), |_| is_named && named != own) =>
            {
                let is_swapped = own == Some(Axis::Column) || named == Some(Axis::Row);
                push(&mut squares, RawSquare::pair(line, if is_swapped { [number, other] } else { [other, number] }))?;
                joint = own.is_none().then_some(before);
                first = None;
                named = None;
            }
            (None, _) if is_between && named.is_none() && axis(word).is_some() => named = axis(word),
            (None, None) if is_between && named.is_none() => {
                let mut joined = word.trim_end_matches('.');
                while !joined.is_empty() {
                    let Some((numbers, after)) = chess(joined) else { return Ok(None) };
                    push(&mut squares, RawSquare::chess(line, numbers))?;
                    joined = after;
                }
            }
            _ => return Ok(None),
        }
    }
    let is_ended = first.is_none() && named.is_none() && rest.chars().all(|c| BETWEEN.contains(c) || c == '.');
    Ok((is_ended && !squares.is_empty()).then_some(squares))
}
