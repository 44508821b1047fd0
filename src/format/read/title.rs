//! The one line of plain words that may stand above the data.
//!
//! No line of any format is plain words, even with one character damaged: it then still holds data, or has no word,
//! or is laid out like the header of a table.

use super::names::Name;
use super::words::{DECORATION, pattern};

/// A title is passed over, unless it could change what the data means.
#[derive(Debug, Clone, Copy)]
pub struct Title {
    pub line: u64,
    pub speaks_of_blocked: bool,
    pub speaks_of_axes: bool,
}

impl Title {
    pub fn new(line: u64, text: &str) -> Title {
        let speaks_of_axes = pattern!("(?i)row|col").is_match(text);
        Title { line, speaks_of_blocked: speaks_of_blocked(text), speaks_of_axes }
    }
}

fn speaks_of_blocked(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).filter_map(Name::of).any(Name::is_blocked)
}

/// Whether a comment could say what the squares below it are: it has a name for blocked ones, or is a `title:`.
pub fn may_speak_of_squares(comment: &str) -> bool {
    speaks_of_blocked(comment) || pattern!(r"(?i)^\s*(title|name|description)").is_match(comment)
}

pub fn is_title(text: &str) -> bool {
    let text = text.trim_matches(DECORATION);
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    text.split(|c: char| !c.is_alphanumeric()).any(is_word)
        && !(holds_data(text) || name_of_value(text).is_some() || pattern!(r"  |\t|[,;]\S").is_match(text))
}

/// Whether words hold two numbers in a row, a square, a list or a fact. A date or a time is none of those.
pub fn holds_data(text: &str) -> bool {
    let date = pattern!(r"\d+[-/.]\d+[-/.]\d+T?|\d+:\d\d(:\d\d)?|[A-Z][a-z]+ \d+, \d{4}");
    let data = pattern!(r#"(?i)\d[\s,;|/:"']+\d|\b[a-z]{1,2}[1-9]\d*\b|([a-z]\d+){2}|[\[{]|\w\(\d"#);
    data.is_match(&date.replace_all(text, " date "))
}

/// The name in a line such as `rocks = 3`, which gives a word or two a number, a square or a list.
pub fn name_of_value(text: &str) -> Option<&str> {
    let value = pattern!(r"(?i)^\s*(letting )?(?<name>[a-z]\w*( \w+)?)\s*([:=]| be )\s*([\[({]|[a-z]?\d+\b($|[^-/:]))");
    Some(value.captures(text)?.name("name")?.as_str())
}
