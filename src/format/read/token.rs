//! A line as tokens: numbers, squares, words and symbols, without typography or comments.

use super::arguments::{chess_square, whole_number};
use super::item::{Entry, GAP, Item, RawSquare};
use super::options::Options;
use crate::error::Result;
use crate::runtime::memory::collect;

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Number(u32),
    Square(&'a str),
    /// Two letters or more that are not marks.
    Word(&'a str),
    /// Any other run of letters and digits: `n`, `Q__`, `0.002s`.
    Other(&'a str),
    Symbol(char),
}

impl<'a> Token<'a> {
    pub fn text(self) -> Option<&'a str> {
        if let Token::Square(text) | Token::Word(text) | Token::Other(text) = self { Some(text) } else { None }
    }
}

/// A line or a part of one, as the shapes see it.
pub struct Line<'a> {
    pub at: u64,
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub options: &'a Options,
}

/// All that a line holds, or `None` where a shape declines it.
pub type Claim = Result<Option<Vec<Entry>>>;

impl<'a> Line<'a> {
    pub fn new(options: &'a Options, at: u64, text: &'a str) -> Result<Self> {
        Ok(Line { at, text, tokens: collect(tokens(options, text))?, options })
    }

    pub fn part(&self, text: &'a str) -> Result<Self> {
        Line::new(self.options, self.at, text)
    }

    pub fn has_word(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Word(_)))
    }

    pub fn holds(&self, item: Item) -> Claim {
        Ok(Some(vec![Entry::new(self.at, item)]))
    }
}

pub fn tokens<'a>(options: &Options, mut rest: &'a str) -> impl Iterator<Item = Token<'a>> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let is_digit = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let is_point = |at: usize, c| c == '.' && at > 0 && is_digit(at - 1) && is_digit(at + 1);
        let end = rest.char_indices().find(|&(at, c)| !c.is_alphanumeric() && c != '_' && !is_point(at, c));
        let first = rest.chars().next()?;
        let run = &rest[..end.map_or(rest.len(), |(at, _)| at).max(first.len_utf8())];
        let (run, after) = rest.split_at(first_of_joined(run).unwrap_or(run.len()));
        rest = after;
        let letters = || run.chars().filter(|c| c.is_alphabetic());
        Some(match number(run) {
            _ if !first.is_alphanumeric() && first != '_' => Token::Symbol(first),
            Some(number) if !is_bit_row(run) => Token::Number(number),
            _ if square(run).is_some() => Token::Square(run),
            _ if letters().count() > 1 && !letters().all(|c| "qgxoQGXO".contains(c) || options.is_own_mark(c)) => {
                Token::Word(run)
            }
            _ => Token::Other(run),
        })
    })
}

/// The length of the first square, if `run` is squares without spaces between them, as in `a2b4c6`.
fn first_of_joined(run: &str) -> Option<usize> {
    let is_square = |part: &[u8]| matches!(part, [b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', more @ ..] if more.len() < 2);
    let mut parts = run.as_bytes().chunk_by(|_, next| next.is_ascii_digit());
    let first = parts.next().filter(|first| is_square(first))?;
    parts.take(26).all(is_square).then_some(first.len())
}

/// The number that `text` stands for in a list or a matrix, or [`GAP`] for the usual ways to write "none".
pub fn number(text: &str) -> Option<u32> {
    let is = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match whole_number(text) {
        Some(number) => Some(number).filter(|&number| number != GAP),
        None if is(&["-1", "-1.0", "null", "none", "nan", "nil", "<>"]) => Some(GAP),
        None if is(&["true"]) => Some(1),
        None => is(&["false"]).then_some(0),
    }
}

/// A chess square. Three letters or more before a number make a word, such as `row1`.
pub fn square(text: &str) -> Option<RawSquare> {
    // `Qb4` is a queen on b4: as a file, `qb` would be written in one case.
    let piece = text.strip_prefix('Q').filter(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    let (file, rank) = chess_square(piece.unwrap_or(text).trim_start_matches(['♛', '♕']))?;
    // A row of a grid with 0 for its open squares may start like a square.
    (file < 26 * 27 && !text.trim_start_matches(char::is_alphabetic).starts_with('0'))
        .then_some(RawSquare::Chess { file, rank })
}

/// The array and the index in the name of an element: `Q_3`, `queen3`, `q[3]`.
pub fn element(text: &str) -> Option<(&str, u32)> {
    let (array, index) = text.split_at(text.find(|c: char| !c.is_alphabetic()).filter(|&at| at > 0)?);
    Some((array, index.trim_matches(['_', '[', ']', ' ']).parse().ok()?))
}

/// Whether `text` is a row of a matrix without separators, and cannot be a number.
pub fn is_bit_row(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0' | b'1')) && (text.len() > 2 && text.starts_with('0') || text.len() > 10)
}

/// `text` with typography removed: quotes and invisible characters go, and borders become `|` or `=`.
pub fn plain(options: &Options, text: &str) -> String {
    let plain = |c: char| match c {
        _ if options.is_own_mark(c) => Some(c),
        '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' | '\u{200b}' | '\x1a' => {
            None
        }
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('='),
        '−' | '–' | '—' => Some('-'),
        '：' => Some(':'),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// Where the line's comment starts, if it has one. A `#` among marks is a blocked square.
pub fn comment_start(options: &Options, text: &str) -> Option<usize> {
    let follows_space = |&at: &usize| at == 0 || text[..at].ends_with([' ', '\t', ';']);
    let openers = ["//", "%", "$"].into_iter().filter(|opener| !opener.starts_with(|c| options.is_own_mark(c)));
    let start = openers.filter_map(|opener| {
        let is_remark = |&at: &usize| text[at..].contains(char::is_alphanumeric) || text.trim() == opener;
        text.find(opener).filter(follows_space).filter(is_remark)
    });
    let start = start.min();
    hash_comment(options, &text[..start.unwrap_or(text.len())]).or(start)
}

fn hash_comment(options: &Options, text: &str) -> Option<usize> {
    let first = text.find('#').filter(|_| !text.starts_with("#const "))?;
    let (before, after) = (&text[..first], &text[first + 1..]);
    let word = |text| tokens(options, text).find(|token| matches!(token, Token::Word(_))).and_then(Token::text);
    let Some(word_after) = word(after) else {
        let is_numbers = after.starts_with([' ', '\t'])
            && (after.contains(['2', '3']) || tokens(options, after).any(|token| matches!(token, Token::Square(_))));
        let is_remark = after.contains('=') || after.trim().is_empty() || is_numbers;
        return (before.trim().is_empty() && is_remark && !after.contains(['#', '.'])).then_some(0);
    };
    let hash = text[..word_after.as_ptr().addr() - text.as_ptr().addr()].rfind('#')?;
    // `Solution #1 of 2` has no comment.
    let is_ordinal = word(before).is_some() && text[hash + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
    (!is_ordinal).then_some(if text[..hash].trim_matches(['#', ' ']).is_empty() { 0 } else { hash })
}
