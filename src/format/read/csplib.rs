//! The format `csplib`: statements such as `letting n = 8`, and lists of pairs under `init`, `blocks` or `diags`.

use std::io::Read;

use super::item::{Entry, Item};
use super::json;
use super::names::Name;
use super::source::Source;
use super::value;
use crate::error::Result;
use crate::runtime::memory::push;

/// Reads the next statement if there is one, and tells whether there was.
pub fn read_line<R: Read>(source: &mut Source<R>, out: &mut Vec<Entry>) -> Result<bool> {
    let at = source.line;
    let window = source.window()?;
    if window.starts_with(b"language ESSENCE") {
        return source.rest_of_line().and_then(|_| push(out, Entry::new(at, Item::Comment(None)))).map(|()| true);
    }
    let words = window.iter().take_while(|byte| byte.is_ascii_alphabetic() || b" \t".contains(byte)).count();
    let label = String::from_utf8_lossy(&window[..words]).into_owned();
    let has_sign = window.get(words) == Some(&b'=');
    if !has_sign && !label.trim_end().ends_with(" be") {
        return Ok(false);
    }
    let name = Name::of(&label);
    let start = words + usize::from(has_sign);
    let rest = &window[start..];
    let is_statement = match (name, rest.trim_ascii_start()) {
        (Name::Squares(_, Some(_)), [b'[' | b'$', ..]) => true,
        (Name::Size | Name::Base | Name::DiagonalCount, _) => {
            let value = rest.split(|byte| b"\n$".contains(byte)).next().unwrap_or_default().trim_ascii();
            !value.is_empty() && value.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    };
    if is_statement {
        source.skip(start);
        value::skip_space(source)?;
        let entry = json::field(at, &label, name, value::read(source, 0)?)?;
        // This format has its own bases, whatever the numbers suggest.
        push(out, Entry { is_base_fixed: true, ..entry })?;
        source.until(|byte| !b" \t;,.".contains(&byte))?;
        if source.peek()? == Some(b'\n') {
            source.skip(1);
        }
    }
    Ok(is_statement)
}
