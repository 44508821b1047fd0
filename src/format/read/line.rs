//! What any line may be, whatever the format: blank, a rule, a comment, a title, or text with a name in front.

use super::names::Name;
use super::options::{InputFormat, Options};
use super::source::WINDOW;
use super::words::{PADDING, bare, pattern};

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
        let is_border = |c: &char| PADDING.contains(c) || matches!(c, '|' | '+' | ':' | '─'..='╿');
        let mut marks = text.chars().filter(|c| !is_border(c));
        // The end of a long line is out of sight.
        match marks.next().or((text.len() >= WINDOW).then_some('?')) {
            None if text.trim_start_matches(' ').is_empty() => Line::Blank,
            None => Line::Rule,
            Some(first)
                if "-_=*~#".contains(first) && marks.all(|c| c == first) && (3..WINDOW).contains(&text.len()) =>
            {
                Line::Rule
            }
            Some(_) if is_comment(options, text.trim_start_matches([' ', '\t', '"'])) => Line::Comment,
            Some(_) => match named(text).or_else(|| numbered(text)).unwrap_or_default() {
                Lead { name: Some(Name::Remark), length, .. } if !holds_data(&text[length..]) => Line::Comment,
                Lead { name: Some(Name::Remark), .. } => Line::Text(Lead::default()),
                lead => Line::Text(lead),
            },
        }
    }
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
    if is_row {
        rest.is_empty() || rest.starts_with(" --")
    } else {
        !pattern!(r"^(N/A|[A-Z/0]+[!?]|[,;]|\d+[.):] .)").is_match(rest)
    }
}

fn named(text: &str) -> Option<Lead> {
    // Most lines are data, and need not meet the pattern. Of single letters, only `n` is a name without a sign.
    let is_word = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic);
    if !text.contains([':', '=', 'n', 'N']) && !text.as_bytes().windows(2).take(100).any(is_word) {
        return None;
    }
    let lead = pattern!(
        r#"(?ix) ^ [\s"*=~,;-]* (letting\s+)? (?<name> [a-z] [a-z_\ ]{0,30}? )
           (?<number> [\ \#]* \d+ (\ of\ \d+)? )? [\ "]*
           ( (?<sign> [:=] | \b(be|at|on)\b ) \s* | [\s"*=~,;-]* $ | (?<cell> [,;\t] ) )"#
    );
    let parts = lead.captures(text)?;
    let sign = parts.name("sign").map(|sign| sign.as_str());
    let is_letter = parts["name"].len() == 1;
    let length = parts[0].len();
    let lead = |name| Lead { name: Some(name), is_heading: bare(&text[length..]).is_empty(), length, is_label: false };
    match (Name::of(&parts["name"])?, parts.name("number")) {
        (name, Some(number)) if name.is_setting() && number.as_str().starts_with(' ') => {
            Some(Lead { length: number.start(), is_heading: false, ..lead(name) })
        }
        (name, None) if name.is_setting() => Some(lead(name)),
        (Name::Variable, None) => text[length..].starts_with('[').then(|| lead(Name::Variable)),
        (name, _) if sign.is_none() && (is_letter || name == Name::Remark || parts.name("cell").is_some()) => None,
        (Name::Answer, Some(_)) => Some(Lead { name: None, is_label: true, ..lead(Name::Answer) }),
        (Name::Queen, Some(_)) if !is_letter => Some(lead(Name::Queen)),
        (Name::LooseBlocks, None) if sign != Some(":") => Some(lead(Name::Blocks)),
        (name, number) => number.is_none().then(|| lead(name)),
    }
}

/// `3.`, `3)` or `3:` before a solution, or the `[1]` that R prints. `3: 1` is a square, and `3. 1. 0.` a list.
fn numbered(text: &str) -> Option<Lead> {
    let digits = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit() || c == '[' || c == '#');
    digits.strip_prefix(['.', ')', ':', ']'])?.strip_prefix([' ', '\t'])?;
    let parts = pattern!(r"^\s*(#?\d+[.):]|\[1\])\s+(?<data>(\d+[ ,\t]+){2}\d|[\[(]\d+[, ]|[a-z]\d)").captures(text)?;
    Some(Lead { length: parts.name("data")?.start(), ..Lead::default() })
}

/// Whether words hold anything that a format could have: two numbers in a row, a square, a list or a fact.
fn holds_data(text: &str) -> bool {
    let undated =
        pattern!(r"\d+[-/.]\d+[-/.]\d+T?|\d+:\d\d(:\d\d)?|[A-Z][a-z]+ \d+, \d{4}").replace_all(text, " date ");
    pattern!(r#"(?i)\d[\s,;|/:"']+\d|\b[a-z]{1,2}[1-9]\d*\b|([a-z]\d+){2}|[\[{]|\w\(\d"#).is_match(&undated)
}

/// The name in a line such as `rocks = 3`, which gives a word or two a number, a square or a list.
pub fn name_of_value(text: &str) -> Option<&str> {
    let statement =
        pattern!(r"(?i)^\s*(letting )?(?<name>[a-z]\w*( \w+)?)\s*([:=]| be )\s*([\[({]|[a-z]?\d+\b($|[^-/:]))");
    Some(statement.captures(text)?.name("name")?.as_str())
}

/// Whether a line is plain words. No line of any format is, even with one character damaged: it then holds data, or
/// has no word, or is laid out like the header of a table.
pub fn is_title(text: &str) -> bool {
    let text = text.trim_matches(|c: char| PADDING.contains(&c) || "*=~-".contains(c));
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    text.split(|c: char| !c.is_alphanumeric()).any(is_word)
        && !(holds_data(text) || name_of_value(text).is_some() || pattern!(r"  |\t|[,;]\S").is_match(text))
}
