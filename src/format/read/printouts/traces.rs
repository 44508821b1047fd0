//! Looks for signs of data in a line of words, so that such a line is not skipped. A sign, or *trace*, is a square, a
//! pair, a list, a row of marks, a chess position in FEN, or an opening bracket.

use crate::format::read::fen;
use crate::format::read::names::{Name, coordinate, is_among, mentioned, words};
use crate::format::read::numbers::{are_labels, digits, is_permutation};
use crate::format::read::options::Mark;
use crate::format::read::token::Token::{self, Number, Other, Square, Symbol, Word};
use crate::format::read::token::{Line, is_bit_row, square, tokens};

/// Two numbers before one of these are no pair, as in `0,5 s`.
const UNITS: &str = "s ms ns sec secs seconds queens solutions nodes rows columns threads";

pub fn holds_data(line: &Line) -> bool {
    // One or two words such as `z3`, beyond the columns of a chess board, are more often names than squares.
    let squares = line.tokens.iter().filter_map(|token| if let Square(text) = token { square(text) } else { None });
    squares.enumerate().any(|(at, raw)| at > 1 || raw.numbers().1 < 8)
        || has_pair(line)
        || holds_more_than_squares(line)
}

/// Whether there is a trace that could be a whole solution.
pub fn holds_more_than_squares(line: &Line) -> bool {
    let mut runs = line.text.split(|c: char| !c.is_alphanumeric() && c != '/');
    has_marks(line) || opens_value(line.text) || runs.any(|run| fen::is_position(run) || is_answer_in_digits(line, run))
}

/// Whether a word is a plural, so that a number beside it is an amount.
pub fn is_plural(word: &str) -> bool {
    word.ends_with(['s', 'S']) && !is_among(word, "is was has as")
}

/// Whether `run`, a part of the line's text, has a digit for each row, and is not an ordinal or an amount.
fn is_answer_in_digits(line: &Line, run: &str) -> bool {
    let Some(list) = digits(run).filter(|list| is_permutation(list)) else { return false };
    let (before, after) = line.text.split_at(run.as_ptr().addr() - line.text.as_ptr().addr());
    let (before, after) = (before.trim_end(), after[run.len()..].trim_start());
    let last = words(before).pop().unwrap_or_default();
    let next = words(after).into_iter().next().unwrap_or_default();
    let follows_name = !before.ends_with([':', '=']) && Name::of(&last) == Name::Answer || is_among(&last, "no nr of");
    let is_ordinal = after.starts_with([':', ')']) || before.ends_with('#') || follows_name && list.len() < 8;
    let is_amount =
        |word: &str| is_plural(word) || is_among(word, "time elapsed iteration generation seed count total");
    // Four digits are more often a year, and rising ones a ruler, unless the line speaks of a solution.
    let is_likely =
        list.len() > 4 && !are_labels(&list) || words(line.text).iter().any(|it| is_among(it, "solution answer"));
    is_likely && !is_ordinal && !is_amount(&last) && !is_amount(&next)
}

/// Whether a run of text without spaces is a date, a year or a time of day.
pub fn is_stamp(run: &str) -> bool {
    let run = run.trim_matches(|c: char| !c.is_ascii_digit());
    let numbers: Vec<&str> = run.split(|c: char| !c.is_ascii_digit()).collect();
    let is_year = |number: &&str| number.parse().is_ok_and(|year: u32| (1900..2200).contains(&year));
    let is_date =
        numbers.iter().take(3).any(is_year) && (numbers.len() == 1 || run.contains(['-', '/']) && numbers.len() > 2);
    is_date
        || (1..3).contains(&run.matches(':').count())
            && numbers.len() < 5
            && numbers[0].len() < 3
            && numbers[1].len() == 2
}

/// The text without its dates and times, and with no commas between thousands, unless it speaks of squares.
pub fn without_stamps(text: &str) -> String {
    let is_about_squares = mentioned(text).is_some();
    let mut runs = text.split([' ', '\t']).peekable();
    let mut plain = String::new();
    while let Some(run) = runs.next() {
        let is_group = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
        let is_amount =
            !is_about_squares || runs.peek().is_some_and(|next| is_plural(next.trim_end_matches([',', '.'])));
        let has_thousands =
            is_amount && !run.contains(['(', '[']) && run.trim_end_matches(',').split(',').skip(1).all(is_group);
        plain += &if is_stamp(run) {
            "@ ".into()
        } else if has_thousands {
            run.replace(',', "") + " "
        } else {
            format!("{run} ")
        };
    }
    plain
}

/// Whether two numbers stand side by side, other than in a date, a time or an amount; or follow `row` and `column`.
fn has_pair(line: &Line) -> bool {
    let text = without_stamps(line.text);
    let tokens: Vec<Token> = tokens(line.options, &text).collect();
    let is_pair_at = |rest: &[Token]| match rest {
        [Number(_), Symbol(_), Number(_), Symbol(_), Number(_), Symbol(_), Number(_), ..] => true,
        [Number(_), Symbol('-'), Symbol('>'), Number(_), after @ ..]
        | [Number(_), Symbol(',' | ';' | '|' | '→'), Number(_), after @ ..]
        | [Number(_), Number(_), after @ ..] => {
            !matches!(after, [Word(word) | Other(word), ..] if is_among(&word.to_lowercase(), UNITS))
        }
        [Number(_), Symbol('/' | '-'), Number(_)] => line.options.is_board && mentioned(line.text).is_some(),
        _ => false,
    };
    let said: Vec<Token> = tokens.iter().copied().filter(|token| !matches!(token, Symbol(_))).collect();
    let numbered =
        said.windows(2).filter(|pair| matches!(pair[1], Number(_))).filter_map(|pair| coordinate(pair[0].text()?));
    let axes: Vec<_> = numbered.collect();
    (0..tokens.len()).any(|at| is_pair_at(&tokens[at..])) || axes.iter().any(|&axis| axis != axes[0])
}

/// Whether there is a run of marks with open squares and others: an ellipsis or a rule has one kind only.
fn has_marks(line: &Line) -> bool {
    let mut length = 0;
    let mut open = false;
    let mut taken = false;
    let mut extends = |c: char| {
        (length, open, taken) = match line.options.mark(c).filter(|_| !c.is_ascii_digit()) {
            Some(mark) => (length + 1, open || mark == Mark::Open, taken || mark != Mark::Open),
            None => (0, false, false),
        };
        length > 3 && open && taken
    };
    line.tokens.iter().any(|&token| match token {
        Symbol(',' | ';' | '|') => false,
        Symbol(c) => extends(c),
        Other(text) => is_bit_row(text) && text.len() > 3 && text.contains('1') || text.chars().any(&mut extends),
        _ => extends(' '),
    })
}

/// Whether a bracket starts a value, and not an aside.
fn opens_value(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    let is_open = |opener, closer| text.matches(opener).count() > text.matches(closer).count();
    let starts_data = |rest: &str| rest.chars().next().is_none_or(|c| c.is_ascii_digit() || "([".contains(c));
    let is_enclosed = text.starts_with('[') && text.ends_with(']');
    is_open('[', ']')
        || is_open('(', ')') && (text.starts_with('(') || text.rsplit('(').next().is_some_and(starts_data))
        || ["{", "=[", ":[", "be[", "[[", "[]", "(define"].iter().any(|opener| text.contains(opener))
        || is_enclosed && text.contains(|c: char| c.is_ascii_digit()) && !text.contains(':')
        || is_enclosed && text.len() < 8
        || text.starts_with('(') && text.ends_with(')') && !text.contains(char::is_alphabetic)
}
