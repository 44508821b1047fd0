//! A line of words without data, such as `8 queens`, `Solution 3:` or `Time: 0.002s`.
//!
//! This is the only shape whose lines are skipped, so it declines anything that could be data. What a line on a board
//! says of queens or blocked squares becomes an [`Aside`], which the board has to bear out.

use std::rc::Rc;

use super::traces::{holds_data, holds_more_than_squares, is_plural, is_stamp, without_stamps};
use crate::board::square::Base;
use crate::format::read::fault::{fault, quoted};
use crate::format::read::item::{Aside, Entry, GAP, Heading, Item};
use crate::format::read::names::{self, Name, Role, axis, coordinate, is_among, mentioned, words};
use crate::format::read::token::Token::{self, Number, Other, Square, Symbol};
use crate::format::read::token::{Claim, Line, square, tokens};

pub fn claim(line: &Line) -> Claim {
    let text = line.text.trim_matches([' ', '\t', ',', ';', '*', '|']);
    let has_prose = text.ends_with([':', '=']) || text.contains(char::is_alphabetic);
    let words = words(text);
    // A solution has at least four squares, so its title may name one or two.
    let has_data = holds_data(line);
    let may_be_title = || {
        let data = line.tokens.iter().filter(|token| matches!(token, Number(_) | Square(_))).count();
        !line.options.is_board && words.len() > 3 && data < 4 && !holds_more_than_squares(line)
    };
    if !(has_prose || is_only_stamps(line) || matches!(line.tokens[..], [Other(text)] if text.contains('.')))
        || has_data && !may_be_title()
    {
        return Ok(None);
    }
    let bases = [("0-based", Base::Zero), ("0-indexed", Base::Zero), ("1-based", Base::One), ("1-indexed", Base::One)];
    if let Some((phrase, base)) = bases.into_iter().find(|(phrase, _)| text.contains(phrase)) {
        let rest = text.replace(phrase, " ");
        let heading = claim(&line.part(&rest)?)?.into_iter().flatten();
        return Ok(Some([Entry::new(line.at, Item::Base(base))].into_iter().chain(heading).collect()));
    }
    let Some(asides) = (if line.options.is_board { asides(line) } else { Some(Vec::new()) }) else {
        let hint = "write squares as `b4` or `3,1`, or start a remark with `#`";
        return fault(
            line.at,
            format!("{} may speak of a square, but names none that can be read: {hint}", quoted(text)),
        );
    };
    let name = if words == ["walls"] { Name::Squares(Role::Blocked, None) } else { Name::of(text) };
    let has_number = text.contains(|c: char| c.is_ascii_digit());
    let speaks_of_squares = words.iter().any(|word| is_among(word, "squares cells fields positions these following"));
    // A spreadsheet's `sep=;` has just lost its last character.
    let is_firm = text.ends_with([':', '=']) && text != "sep=";
    let axes: Vec<_> = words.iter().filter_map(|word| axis(word).or(coordinate(word))).collect();
    let has_axes = matches!(axes[..], [first, second] if first != second) && (words.len() < 5 || name != Name::Unknown);
    line.holds(Item::Words(Rc::new(Heading {
        name,
        quoted: quoted(line.text),
        is_firm,
        is_title: (!is_firm || text.ends_with("=="))
            && !speaks_of_squares
            && mentioned(text) != Some(Role::Blocked)
            && (words.len() > 2 || text == "sep=" || has_number || name == Name::Phrase),
        is_numbered: matches!(line.tokens.iter().rfind(|token| !matches!(token, Symbol(_))), Some(Number(_))),
        has_data,
        first_axis: (has_axes && !has_number).then(|| axes[0]),
        is_header: false,
        asides,
    })))
}

/// Whether the line is only a date, a time of day, or both.
pub fn is_only_stamps(line: &Line) -> bool {
    line.tokens.len() > 3
        && !line.has_word()
        && line.text.split_whitespace().all(|run| is_stamp(run) && run.contains(['-', '/', ':']))
}

/// What a line on a board says in passing. `None` if it may be a square that cannot be read.
fn asides(line: &Line) -> Option<Vec<Aside>> {
    let squares = line.tokens.iter().filter_map(|token| if let Square(text) = token { square(text) } else { None });
    let mut asides: Vec<Aside> = squares.map(Aside::Square).collect();
    // A known name commits: after it comes a count, a word for none, or a heading such as `(row, column)`.
    if let Some((label, value)) = line.text.split_once([':', '='])
        && let Name::Squares(role, _) = Name::of(label)
        && !label.contains(|c: char| c.is_ascii_digit() || c == '-')
    {
        let is_none =
            |word: &String| coordinate(word).is_some() && value.contains(',') || is_among(word, "none no null empty");
        match tokens(line.options, value).next() {
            Some(Number(count)) if count != GAP && is_plural(label.trim()) => asides.push(Aside::Total(count, role)),
            _ if !value.contains(char::is_numeric) && words(value).iter().all(is_none) => {}
            _ => return None,
        }
    }
    let text = without_stamps(line.text);
    // Digits without a word are a damaged square, unless they are an amount such as `0.002s`.
    let is_odd = |run: &str| {
        run.contains(char::is_numeric)
            && (run.contains([',', '(']) || !(run.contains(".0") || run.contains('.') && run.ends_with('s')))
    };
    let has_word = words(&text).iter().any(|word| word.chars().nth(1).is_some());
    let is_unclosed = text.matches('(').count() != text.matches(')').count();
    if (!has_word || is_unclosed) && text.split(' ').any(is_odd) {
        return None;
    }
    let Some(role) = names::subject(&text) else { return Some(asides) };
    let said: Vec<Token> =
        tokens(line.options, &text).filter(|token| !matches!(token, Symbol(c) if *c != '#')).collect();
    let word = |at: usize| said.get(at).and_then(|token| token.text()).unwrap_or_default().to_lowercase();
    for (at, &token) in said.iter().enumerate() {
        let (before, after) = (word(at.wrapping_sub(1)), word(at + 1));
        let is_subject = |word: &str| names::subject(word).is_some();
        let is_ordinal = at > 0 && said[at - 1] == Symbol('#') || Name::of(&before) == Name::Answer || before == "no";
        let counts_other =
            is_plural(&after) && Name::of(&after) != Name::Neutral && !is_subject(&after) && axis(&after).is_none();
        let is_place = coordinate(&before).is_some() || before.len() == 1 || is_subject(&before) && !is_plural(&before);
        let is_place = is_place && !is_among(&before, "n x a") && !is_subject(&after);
        let (digits, letters): (String, String) = word(at).chars().partition(char::is_ascii_digit);
        match token {
            Number(GAP) => {}
            Number(_) if is_place => return None,
            Number(_) if is_ordinal || counts_other => {}
            Number(count) => asides.push(Aside::Count(count, role)),
            _ if digits.is_empty() => {}
            // Digits among letters are in order in `8queens`, `8x8`, `v2` and `0.5s`, but not in `4b`.
            _ if letters.trim_matches('_').ends_with("queens") => asides.push(Aside::Count(digits.parse().ok()?, role)),
            Square(_) | Other(_) if !is_place && (letters.contains(['x', '.']) || matches!(token, Square(_))) => {}
            _ => return None,
        }
    }
    Some(asides)
}
