//! The small parts of a line that several parsers share: numbers, chess squares, cells and remarks.

use super::entry::GAP;

/// What may stand round a cell or a line without changing it: spaces, quotes, and a spreadsheet's empty cells.
pub const PADDING: [char; 6] = [' ', '\t', '"', '\'', ',', ';'];

/// What people put round a title or a label, as in `--- Solution 1 ---`.
pub const DECORATION: [char; 9] = [' ', '\t', '"', ',', ';', '-', '=', '*', '~'];

/// A regular expression that is compiled on its first use.
macro_rules! pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        PATTERN.get_or_init(|| regex_lite::Regex::new($text).expect("the pattern is valid"))
    }};
}
pub(super) use pattern;

/// The value of a decimal number such as `1_000` or `2.5e6`, if it is whole. No float is involved, so none is rounded.
pub fn decimal(text: &str) -> Option<u128> {
    let text = text.strip_prefix('+').unwrap_or(text);
    if !text.starts_with(|c: char| c.is_ascii_digit()) || text.ends_with('_') || text.contains([' ', ',']) {
        return None;
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.replace('_', "") + fraction;
    let significant = digits.trim_end_matches('0');
    let zeros = (digits.len() - significant.len()) as i64 - fraction.len() as i64;
    let scale = (zeros + i64::from(exponent.parse::<i32>().ok()?)).try_into().ok();
    if significant.is_empty() {
        Some(0)
    } else {
        significant.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(scale?)?)
    }
}

/// The number that `text` stands for in a list, or [`GAP`] for the usual ways to write "none".
pub fn number(text: &str) -> Option<u32> {
    let is_word = || ["_", "null", "none", "nan", "<>"].iter().any(|gap| gap.eq_ignore_ascii_case(text));
    let is_gap = || is_word() || text.strip_prefix('-').and_then(decimal) == Some(1);
    let whole = text.parse().ok().or_else(|| decimal(text)?.try_into().ok());
    whole.map_or_else(|| is_gap().then_some(GAP), |number| (number != GAP).then_some(number))
}

/// Whether a line starts with a digit or with -1, as nearly all lines of a long input do.
pub fn starts_with_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'-', b'1', ..])
}

/// The 8 of `8 x 8`, or else all of `text`.
pub fn side(text: &str) -> &str {
    text.split_once(['x', 'X', '×']).filter(|(a, b)| a.trim() == b.trim()).map_or(text, |(side, _)| side.trim())
}

/// The rank and the file, from 1, of the chess square at the start of `text`, and the text after it.
pub fn chess(text: &str) -> Option<([u32; 2], &str)> {
    // `Qb4` is a queen on b4: as a file, `qb` would be written in one case.
    let text = text.strip_prefix('Q').filter(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase())).unwrap_or(text);
    let (letters, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let (rank, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let add =
        |file: u32, letter: u8| file.checked_mul(26)?.checked_add((letter.to_ascii_lowercase() - b'a' + 1).into());
    let file = letters.bytes().try_fold(0, add).filter(|&file| file > 0 && !rank.starts_with('0'))?;
    Some(([rank.parse().ok()?, file], rest))
}

/// Whether a comment starts here, after data. A `#` has to come before a word, since it is also a blocked square.
pub fn is_remark(text: &[u8]) -> bool {
    let is_word =
        |text: &[u8]| text.trim_ascii_start().iter().take_while(|byte| byte.is_ascii_alphabetic()).count() > 1;
    matches!(text, [b'%' | b'$', ..] | [b'/', b'/', ..]) || text.strip_prefix(b"#").is_some_and(is_word)
}

/// A line without the comment at its end, and without padding.
pub fn bare(text: &str) -> &str {
    let bytes = text.as_bytes();
    let remark = (1..bytes.len()).find(|&at| bytes[at - 1].is_ascii_whitespace() && is_remark(&bytes[at..]));
    text[..remark.unwrap_or(text.len())].trim_matches(PADDING)
}

/// The character that divides a line into cells, some of which may be empty. Without one, spaces or bars divide it.
pub fn delimiter(text: &str) -> Option<char> {
    let tab = (text.contains('\t') && !text.trim().contains(' ')).then_some('\t');
    [';', ','].into_iter().find(|&delimiter| text.contains(delimiter)).or(tab)
}

/// The cells of a line, without spaces and quotes. A delimiter in quotes divides nothing.
pub fn cells(text: &str, delimiter: Option<char>) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let divides = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && delimiter.map_or(matches!(c, ' ' | '\t' | '|'), |delimiter| c == delimiter)
    };
    let cells = text.split(divides).filter(move |cell| delimiter.is_some() || !cell.is_empty());
    cells.map(|cell| cell.trim_matches([' ', '\t', '"', '\'']))
}
