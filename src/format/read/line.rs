//! What any line may be, whatever the format: blank, a rule, a comment, or text with a name or a number in front.

use super::names::Name;
use super::options::{InputFormat, Options};
use super::source::WINDOW;
use super::title::holds_data;
use super::words::{DECORATION, PADDING, bare, pattern, starts_with_number};

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Blank,
    /// Only empty cells, borders, or one mark repeated. In a grid it may be a row; anywhere else it is blank.
    Rule,
    Comment,
    Text(Lead),
}

/// The start of a line, before its data: `n =`, `letting init be`, `Blocked:`, `Solution 3:`, `3.` or nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lead {
    pub name: Option<Name>,
    /// Whether it numbers a solution or a board. It then has no name, since it does not say what the data is.
    pub is_label: bool,
    /// Whether it is all of the line, and so speaks of the lines below.
    pub is_heading: bool,
    pub length: usize,
}

impl Line {
    pub fn of(options: &Options, text: &str) -> Line {
        if starts_with_number(text.as_bytes()) || text.starts_with('.') {
            return Line::Text(numbered(text).unwrap_or_default());
        }
        // A line whose end is out of sight may yet have data.
        if text.len() < WINDOW && is_rule(text) {
            return if text.bytes().all(|byte| byte == b' ') { Line::Blank } else { Line::Rule };
        } else if is_comment(options, text.trim_start_matches([' ', '\t', '"'])) {
            return Line::Comment;
        }
        match named(text).or_else(|| numbered(text)).unwrap_or_default() {
            Lead { name: Some(Name::Remark), length, .. } if !holds_data(&text[length..]) => Line::Comment,
            Lead { name: Some(Name::Remark), .. } => Line::Text(Lead::default()),
            lead => Line::Text(lead),
        }
    }
}

fn is_rule(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !PADDING.contains(c) && !matches!(c, '|' | '+' | ':' | '─'..='╿'));
    marks.next().is_none_or(|first| "-_=*~#".contains(first) && marks.all(|c| c == first) && text.len() > 2)
}

fn is_comment(options: &Options, text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        let is_among = |start: &str| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
        return ["//", "%", "$", "```", "?- ", "sep=", "language essence"].into_iter().any(is_among)
            && !text.starts_with(|c| options.own_mark(c).is_some());
    };
    // A `#` may also be a blocked square, number a solution, or start a spreadsheet's failed cell, such as `#N/A`.
    let is_row = options.picked.is_none_or(|format| format == InputFormat::Grid)
        && rest.chars().all(|c| options.mark(c).is_some() || PADDING.contains(&c) || c == '|');
    let is_data = || pattern!(r"^(N/A|[A-Z/0]+[!?]|[,;]|\d+[.):] .)").is_match(rest);
    if is_row { rest.is_empty() || rest.starts_with(" --") } else { !is_data() }
}

fn named(text: &str) -> Option<Lead> {
    let start = text.trim_start_matches(DECORATION);
    let after = start.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ' || c == '_');
    let words = &start[..start.len() - after.len()];
    // A lone letter needs a sign, or it is a mark or a file. Only `n 8` is a size.
    let is_size = start.starts_with(['n', 'N']) && start[1..].starts_with(PADDING);
    if words.trim_matches([' ', '_']).len() < 2 && !is_size && !after.starts_with([':', '=']) {
        return None;
    }
    // In `letting n be` and `Queen at`, the last word stands for the sign.
    let words = words.to_ascii_lowercase();
    let verb =
        [" be ", " at ", " on "].iter().find_map(|verb| words.find(verb)).or(words.strip_suffix(" be").map(str::len));
    let name = Name::of(words[..verb.unwrap_or(words.len())].trim_start_matches("letting ").trim_end())?;
    // Only an answer or a queen may have a number, as in `Solution #3 of 92`.
    let ordinal = after.trim_start_matches(['#', ' ']);
    let is_numbered = matches!(name, Name::Answer | Name::Queen) && ordinal.starts_with(char::is_numeric);
    let total = ordinal.trim_start_matches(char::is_numeric).trim_start_matches(" of ");
    let rest = if is_numbered { total.trim_start_matches(char::is_numeric).trim_start() } else { after };
    let signed = verb.map(|at| &start[at + 3..]).or(rest.strip_prefix([':', '=']));
    let data = signed.map_or(rest.trim_start_matches(PADDING), str::trim_start);
    let is_heading = bare(data).trim_matches(DECORATION).is_empty();
    let lead = Lead { name: Some(name), is_label: false, is_heading, length: text.len() - data.len() };
    match name {
        Name::Variable if !data.starts_with('[') => None,
        _ if signed.is_none() && name.is_setting() => data.starts_with(char::is_numeric).then_some(lead),
        _ if signed.is_none() && (!is_heading || name == Name::Remark) => None,
        Name::Answer if is_numbered => Some(Lead { name: None, is_label: true, ..lead }),
        Name::LooseBlocks if verb.is_some() || rest.starts_with('=') => Some(Lead { name: Some(Name::Blocks), ..lead }),
        _ => Some(lead),
    }
}

/// `3.`, `3)` or `#3:` before a solution, or the `[1]` that R prints. `3: 1` is a square, and `3. 1. 0.` a list.
fn numbered(text: &str) -> Option<Lead> {
    let start = text.trim_start().trim_start_matches(['#', '[']);
    // This spares nearly all lines the pattern.
    start.strip_prefix(char::is_numeric)?.trim_start_matches(char::is_numeric).strip_prefix(['.', ')', ':', ']'])?;
    let number = pattern!(r"^\s*(#?\d+[.):]|\[1\])\s+(?<data>(\d+[ ,\t]+){2}\d|[\[(]\d+[, ]|[a-z]\d)");
    Some(Lead { length: number.captures(text)?.name("data")?.start(), ..Lead::default() })
}
