//! Turns the text into entries, line by line. A line is plain numbers, fits one of the shapes, or starts a value in
//! brackets. Any other line is refused.

use std::io::Read;

use super::answer::Answers;
use super::fault::{fault, quoted};
use super::item::{Cell, Entry, GAP, Item};
use super::names::{Name, Role};
use super::options::Options;
use super::scan::{Layout, scan};
use super::source::{Source, WINDOW};
use super::token::{Line, comment_start, number, plain};
use super::value::{self, Elements};
use super::{fields, shape};
use crate::error::Result;
use crate::runtime::memory::{collect, push};

pub struct Lines<R> {
    options: Options,
    pub source: Source<R>,
    /// What is left of the last line, with the next entry at the end.
    rest: Vec<Entry>,
    /// The number of the last heading such as `Answer: 7`.
    ordinal: Option<u64>,
    /// Where the text is a SAT solver's. That is looked for once, before the first line.
    answers: Option<Answers>,
    has_started: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(options: Options, input: R) -> Self {
        Lines {
            options,
            source: Source::new(input, options.length),
            rest: Vec::new(),
            ordinal: None,
            answers: None,
            has_started: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        if !std::mem::replace(&mut self.has_started, true) && !self.options.is_board {
            self.answers = Answers::recognise(self.source.window()?, self.options.model_size.or(self.options.size));
        }
        while self.rest.is_empty() {
            match (self.source.peek()?, &mut self.answers) {
                (None, answers) => {
                    answers.iter_mut().try_for_each(|answers| answers.end(&mut self.rest))?;
                    break;
                }
                (_, Some(answers)) => {
                    if !answers.read_line(&mut self.source, &mut self.rest)? {
                        self.read_line()?;
                    }
                }
                _ => self.read_line()?,
            }
            self.rest.reverse();
        }
        Ok(self.rest.pop())
    }

    /// Appends the numbers that follow, each alone on its line.
    pub fn column(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        if self.rest.is_empty() { self.source.read_numbers(Layout::Column, numbers) } else { Ok(()) }
    }

    fn read_line(&mut self) -> Result<()> {
        let at = self.source.line;
        let window = self.source.window()?;
        let mut numbers = Vec::new();
        let count = scan(window, Layout::Line, &mut numbers)?;
        let end = window[count..].iter().position(|&byte| byte == b'\n').map(|end| count + end);
        let head = &window[..end.unwrap_or(window.len())];
        let has_pairs = || head.contains(&b',') && lists_pairs(head);
        if end == Some(count) && !has_pairs() {
            self.source.skip(count + 1);
            return push(
                &mut self.rest,
                Entry::new(at, if numbers.is_empty() { Item::Blank } else { Item::Numbers(numbers) }),
            );
        }
        // The rows of a large grid, as `solve` prints them, can have no other shape.
        if let Some(end) = end.filter(|_| head.contains(&b'.') && head.iter().all(|byte| b" .QG#".contains(byte))) {
            let row =
                Item::Row(collect(head.iter().filter(|&&byte| byte != b' ').map(|&byte| Cell::Mark(byte.into())))?);
            self.source.skip(end + 1);
            return push(&mut self.rest, Entry::new(at, row));
        }
        if end.is_none()
            && !has_pairs()
            && let Some(start) = long_list_start(head, count)
        {
            return self.read_long_list(at, start);
        }
        let text = String::from_utf8_lossy(head).into_owned();
        if let Some(end) = end
            && let Some(heading) = next_in_series(&mut self.ordinal, &text)
            && let Some(entries) = shape::claim(&self.options, at, &heading)?
        {
            self.source.skip(end + 1);
            self.rest = entries;
            return Ok(());
        }
        let start = value_start(head);
        let is_value = match (start, end) {
            (None, _) => false,
            (Some(0), _) if text.starts_with('{') || is_plain_list(&text) => true,
            (Some(_), Some(end)) => match shape::claim(&self.options, at, &text)? {
                None => true,
                Some(entries) => {
                    self.source.skip(end + 1);
                    self.rest = entries;
                    return Ok(());
                }
            },
            (Some(start), None) => {
                !is_fact(&text, head, start)
                    && comment_start(&self.options, &String::from_utf8_lossy(&head[..=start])).is_none()
            }
        };
        if let Some(start) = start.filter(|_| is_value) {
            let prefix = String::from_utf8_lossy(&head[..start]).into_owned();
            self.source.skip(start);
            return self.read_assignments(prefix);
        }
        let text = self.source.rest_of_line()?;
        self.rest = self.claim(at, &text)?;
        // CSPLib's lists may start on the next line.
        if text.trim_end().ends_with(['=', 'e'])
            && matches!(Name::of(&text), Name::Squares(_, Some(_)))
            && value::skip_space(&mut self.source)? == Some(b'[')
        {
            self.rest.clear();
            return self.read_assignments(text);
        }
        Ok(())
    }

    fn claim(&self, at: u64, text: &str) -> Result<Vec<Entry>> {
        shape::claim(&self.options, at, text)?.map_or_else(|| shape::refuse(at, text), Ok)
    }

    /// Checks that the words in front of some data hold none themselves.
    fn check_label(&self, at: u64, label: &str) -> Result<()> {
        let words = plain(&self.options, &label.replace(['[', ']', '(', ')'], " "));
        if shape::traces::holds_data(&Line::new(&self.options, at, &words)?) {
            shape::refuse(at, label)
        } else {
            Ok(())
        }
    }

    /// Reads a line of numbers that is too long to hold as text.
    fn read_long_list(&mut self, at: u64, start: usize) -> Result<()> {
        let label = String::from_utf8_lossy(&self.source.window()?[..start]).into_owned();
        self.source.skip(start);
        if comment_start(&self.options, &label).is_some() {
            self.source.rest_of_line()?;
            return push(&mut self.rest, Entry::new(at, Item::Comment(None)));
        }
        self.check_label(at, &label)?;
        let mut numbers = Vec::new();
        loop {
            self.source.read_numbers(Layout::Line, &mut numbers)?;
            self.source.until(|byte| !b" \t|\"".contains(&byte))?;
            let token = self.source.until(|byte| b"\n \t,;|".contains(&byte))?;
            let is_last = self.source.peek()?.is_none_or(|byte| byte == b'\n');
            match (number(token.trim_end_matches('"')), token.as_str()) {
                (Some(number), _) => push(&mut numbers, number)?,
                (_, "") if is_last => {}
                (_, "_" | "." | "-" | "?") => push(&mut numbers, GAP)?,
                _ => return fault(at, format!("entry {} is not a number: {}", numbers.len() + 1, quoted(&token))),
            }
            if is_last {
                self.source.rest_of_line()?;
                return fields::unfold(&self.options, at, &label, value::Value::Numbers(numbers), &mut self.rest);
            }
            self.source.skip(1);
        }
    }

    /// Reads `prefix` and the value after it, and so on to the end of the line on which the last value closes.
    fn read_assignments(&mut self, mut prefix: String) -> Result<()> {
        loop {
            let at = self.source.line;
            let after_comma =
                || prefix.rsplit_once(',').filter(|(before, _)| before.contains('=') && !before.contains('('));
            let (before, label) = prefix.rsplit_once(';').or_else(after_comma).unwrap_or(("", &prefix));
            for statement in before.split(';').filter(|statement| !statement.trim().is_empty()) {
                self.claim(at, statement)?.into_iter().try_for_each(|entry| push(&mut self.rest, entry))?;
            }
            self.read_values(at, label)?;
            prefix = self.source.until(|byte| b"[{\n".contains(&byte))?;
            let is_assignment =
                prefix.trim_end().ends_with(['=', ':']) && comment_start(&self.options, &prefix).is_none();
            if self.source.peek()?.is_none_or(|byte| byte == b'\n') || !is_assignment {
                break;
            }
        }
        let at = self.source.line;
        let rest = prefix + &self.source.rest_of_line()?;
        let rest = rest.trim_matches([' ', '\t', '.', ',', ';', '?', '"', '\'']);
        for entry in if rest.is_empty() { Vec::new() } else { self.claim(at, rest)? } {
            match &entry.item {
                Item::Blank | Item::Comment(_) => {}
                // On a board, a word after the squares may be what they are.
                Item::Words(words)
                    if !self.options.is_board
                        || words.name == Name::Neutral
                        || words.name.role() == Some(Role::Queen) => {}
                Item::Size(_) | Item::Base(_) | Item::DiagonalCount(_) => push(&mut self.rest, entry)?,
                _ => {
                    return fault(
                        at,
                        format!("{} follows the closing bracket: put it on a line of its own", quoted(rest)),
                    );
                }
            }
        }
        Ok(())
    }

    /// Reads one bracketed value, or several side by side as a list.
    fn read_values(&mut self, at: u64, label: &str) -> Result<()> {
        if !label.is_empty() {
            self.check_label(at, label)?;
        }
        let is_round = self.source.peek()? == Some(b'(');
        let is_call = is_round && label.ends_with(char::is_alphanumeric);
        let mut value =
            if is_call { value::arguments(&mut self.source, 0)? } else { value::read(&mut self.source, 0)? };
        let mut elements = None;
        loop {
            self.source.until(|byte| !b" \t,;\"".contains(&byte))?;
            if !self.source.peek()?.is_some_and(|byte| b"[{".contains(&byte) || is_round && byte == b'(') {
                break;
            }
            let before = std::mem::replace(&mut value, value::read(&mut self.source, 0)?);
            elements.get_or_insert_with(Elements::default).add(at, before)?;
        }
        if let Some(mut elements) = elements {
            elements.add(at, value)?;
            value = elements.finish();
        }
        // In `q = array1d(...)`, the name is what stands before the sign.
        let name = label.rsplit_once(['=', ':']).map_or(label, |(name, _)| name);
        if let Some(other) = next_variable(self.source.window()?)
            && let &[own] = name.trim().as_bytes()
            && own != other
            && matches!(value, value::Value::Numbers(_))
        {
            let own = char::from(own);
            let other = char::from(other);
            let hint = "call them `row` and `col`, or both `solution`";
            return fault(
                at,
                format!("`{own}` and `{other}` could be two answers, or the rows and columns of one: {hint}"),
            );
        }
        fields::unfold(&self.options, at, name.trim(), value, &mut self.rest)
    }
}

/// `Answer: 1023` may have a digit for each row, but not after `Answer: 1022`. Returns it with a plain number then.
fn next_in_series(ordinal: &mut Option<u64>, text: &str) -> Option<String> {
    let (name, rest) = text.split_once(':').filter(|(name, _)| !name.contains(char::is_numeric))?;
    let (number, rest) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
    let number: u64 = number.trim().parse().ok().filter(|_| Name::of(name) == Name::Answer)?;
    let is_next = ordinal.replace(number).is_some_and(|last| number.checked_sub(1) == Some(last));
    is_next.then(|| format!("{name}: 1 {rest}"))
}

/// The letter of an assignment such as `y = [2, 4, 1, 3]`, if one comes next.
fn next_variable(text: &[u8]) -> Option<u8> {
    let mut text = text.iter().filter(|byte| !b" \t\n;".contains(byte));
    match [(); 3].map(|()| text.next()) {
        [Some(&letter), Some(b'=' | b':'), Some(b'[')] if letter.is_ascii_alphabetic() => Some(letter),
        _ => None,
    }
}

/// Whether the line is written like `0,4 1,2`: pairs, and not one list. Its end may be cut off.
fn lists_pairs(head: &[u8]) -> bool {
    let mut parts = head.split(|byte| b" ;".contains(byte)).filter(|part| !part.is_empty());
    let is_pair = |part: &[u8]| part.iter().filter(|&&byte| byte == b',').count() == 1 && !part.ends_with(b",");
    parts.clone().nth(1).is_some() && parts.by_ref().take(WINDOW / 32).all(is_pair)
}

/// Where the numbers start in a line longer than the window, if it holds a list after at most a short label.
fn long_list_start(head: &[u8], scanned: usize) -> Option<usize> {
    let start = head.iter().take(200).rposition(|byte| b":=".contains(byte)).map_or(0, |at| at + 1);
    let list = &head[start..];
    let is_list = list.iter().all(|byte| byte.is_ascii_digit() || b" \t,;|\"-_".contains(byte));
    let has_column = list.iter().any(|byte| (b'2'..=b'9').contains(byte)) || list.starts_with(b"-1");
    let has_empty_cell = list.windows(2).any(|pair| pair == b",,");
    (is_list && !has_empty_cell && (has_column || scanned > WINDOW / 2)).then_some(start)
}

fn is_plain_list(text: &str) -> bool {
    text.strip_prefix('[')
        .and_then(|text| text.strip_suffix(']'))
        .is_some_and(|list| list.bytes().all(|byte| byte.is_ascii_digit() || b", ".contains(&byte)))
}

/// Whether the bracket at `start` is that of a fact such as `queen(1,2)`.
fn is_fact(text: &str, head: &[u8], start: usize) -> bool {
    let arguments = text.split_once(')').map_or(text, |(first, _)| first);
    head[start] == b'('
        && head[..start].last().is_some_and(u8::is_ascii_alphabetic)
        && arguments.matches(',').count() < 2
        && arguments.matches(['(', '[']).count() == 1
}

/// The first bracket that is not part of a label, as those of `Out[1]= [...]` and `int[4] {...}` are.
fn value_start(head: &[u8]) -> Option<usize> {
    let is_opener = |byte: &u8| b"[({".contains(byte);
    let is_label = |at: usize| {
        let Some(length) = head[at + 1..].iter().position(|byte| b"[](){},".contains(byte)) else { return false };
        let (inside, after) = head[at + 1..].split_at(length);
        let has_value_after =
            matches!(after, [b']' | b')', rest @ ..] if rest.iter().any(is_opener) && !rest.starts_with(b","));
        has_value_after && !inside.windows(3).any(|three| matches!(three, [b'0'..=b'9', b' ', b'0'..=b'9' | b' ']))
    };
    (0..head.len()).find(|&at| is_opener(&head[at]) && !is_label(at))
}
