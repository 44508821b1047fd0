//! Finds the placements of one size and one shape in any text, as grep finds a pattern. It judges nothing, and never
//! picks a format: the user says what to look for, and `verify` checks what was found.

use std::io::Read;

use num_integer::gcd;

use super::source::{Decoded, SourceText, Text, lossy};
use super::words::chess;
use crate::error::{Error, Result};
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};
use crate::runtime::memory::{collect, probe, push};

/// How a printout writes a placement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Shape {
    /// Exactly N whole numbers in a row on one line.
    List,
    /// A line with N pairs such as `(0, 1)`, `q(1,2)`, `0: 1,` or `1/2,`, or with several times as many.
    Pairs,
    /// The same with squares such as `b4`.
    Chess,
    /// N evenly spaced lines with a queen's mark outside any word.
    Grid,
}

name_methods!(Shape, "shape");

/// Finds placements in another program's printout, and writes each as a line for a [`Reader`](super::Reader).
///
/// ```
/// use n_queens::format::{Extractor, Shape};
///
/// let mut matches = Extractor::new(4, Shape::List).matches("run 7: best [1, 3, 0, 2] in 0.2 s".as_bytes());
/// assert_eq!(matches.next().unwrap()?, ["1 3 0 2"]);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Extractor {
    n: usize,
    shape: Shape,
    queen_mark: Option<char>,
}

/// A search through one text.
struct Search<R> {
    extractor: Extractor,
    source: Decoded<R>,
    /// The latest evenly spaced lines with a mark: the number of each, and the places of its marks.
    marked: Vec<(u64, Vec<i64>)>,
    found: Vec<String>,
}

/// A row and a column, as they are to be written.
type Queen = [i64; 2];

/// A whole number in a line, with the text since the number before it, and all the text after it.
struct Number<'a> {
    value: i64,
    before: &'a str,
    after: &'a str,
}

impl Extractor {
    /// An extractor of placements of `n` queens.
    pub fn new(n: u32, shape: Shape) -> Self {
        Extractor { n: n.max(1) as usize, shape, queen_mark: None }
    }

    /// Takes `mark` for a queen in a grid, in place of `Q`, `q`, `♛`, `♕` and `👑`.
    pub fn queen_mark(self, mark: char) -> Self {
        Extractor { queen_mark: Some(mark), ..self }
    }

    /// Searches `input`, which need not be UTF-8. Each item has the matches in as much text as has come, so that none
    /// waits for more. A match with one queen in each of N rows is written as its columns, and any other as pairs.
    pub fn matches(self, input: impl Read) -> impl Iterator<Item = Result<Vec<String>>> {
        let mut search =
            Search { extractor: self, source: SourceText::decode(input, None), marked: Vec::new(), found: Vec::new() };
        std::iter::from_fn(move || search.next_batch().transpose())
    }

    /// The places of the marks in a line. A digit beside words is a count or a label, as in `Solution 1:`.
    fn marks(&self, text: &str) -> Result<Vec<i64>> {
        let is_mark = |c: char| self.queen_mark.map_or("Qq♛♕👑".contains(c), |mark| mark == c);
        let chars = collect(text.chars())?;
        let mut places = Vec::new();
        let mut start = 0;
        for word in chars.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic()) {
            if word.iter().all(|&c| is_mark(c)) {
                (start..).take(word.len()).try_for_each(|place| push(&mut places, place))?;
            } else if word.len() > 1 && self.queen_mark.is_some_and(char::is_numeric) {
                return Ok(Vec::new());
            }
            start += word.len() as i64;
        }
        Ok(places)
    }
}

impl<R: Read> Search<R> {
    fn next_batch(&mut self) -> Result<Option<Vec<String>>> {
        while self.search_line()? {
            let source: &Text = &self.source;
            if !self.found.is_empty() && !source.buffered().contains(&b'\n') {
                return Ok(Some(std::mem::take(&mut self.found)));
            }
        }
        Ok(None)
    }

    /// Searches the next line, whether or not that finds anything. Tells whether there was one.
    fn search_line(&mut self) -> Result<bool> {
        let source: &mut Text = &mut self.source;
        let line = source.line;
        let mut bytes = Vec::new();
        while bytes.last() != Some(&b'\n') {
            let fresh = source.available()?;
            if fresh.is_empty() {
                return Ok(false);
            }
            let count = memchr::memchr(b'\n', fresh).map_or(fresh.len(), |end| end + 1);
            source.move_to(&mut bytes, count)?;
        }
        probe(8 * bytes.len() as u64)?;
        let text = lossy(&bytes);
        let Extractor { n, shape, .. } = self.extractor;
        let mut queens = match shape {
            Shape::List => lists(&numbers(&text)?, n)?,
            Shape::Pairs => pairs(&numbers(&text)?)?,
            Shape::Chess => chess_squares(&text, n)?,
            Shape::Grid => return self.add_marks(line, self.extractor.marks(&text)?).map(|()| true),
        };
        // Several times N pairs with numbers beyond N are one larger placement.
        let is_larger = shape == Shape::Pairs && queens.len() > n && queens.iter().any(|queen| queen[0] > n as i64);
        if queens.len() % n == 0 && !is_larger {
            self.found.extend(queens.chunks_mut(n).map(|queens| written(queens, n)));
        }
        Ok(true)
    }

    fn add_marks(&mut self, line: u64, places: Vec<i64>) -> Result<()> {
        if places.is_empty() {
            return Ok(());
        }
        if let [.., (first, _), (second, _)] = self.marked[..]
            && line - second != second - first
        {
            self.marked.drain(..self.marked.len() - 1);
        }
        push(&mut self.marked, (line, places))?;
        let n = self.extractor.n;
        if self.marked.len() == n {
            let rows = (0..).zip(self.marked.drain(..));
            let mut queens =
                collect(rows.flat_map(|(row, (_, places))| places.into_iter().map(move |place| [row, place])))?;
            let left = queens.iter().map(|queen| queen[1]).min().unwrap_or(0);
            let width = queens.iter().fold(0, |width, queen| gcd(width, queen[1] - left)).max(1);
            queens.iter_mut().for_each(|queen| queen[1] = (queen[1] - left) / width);
            // Marks that span more than N columns are rows of a larger board.
            let fits = queens.iter().all(|queen| queen[1] < n as i64);
            self.found.extend(fits.then(|| written(&mut queens, n)));
        }
        Ok(())
    }
}

/// The whole numbers of a line. Digits within a word or a fraction, as in `x1` or `0.25`, are none.
fn numbers(text: &str) -> Result<Vec<Number<'_>>> {
    let mut numbers: Vec<Number> = Vec::new();
    let mut after_last = 0;
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.') {
        let digits = word.trim_matches('.');
        let Ok(value) = digits.parse::<i64>() else { continue };
        let start = digits.as_ptr().addr() - text.as_ptr().addr();
        let before = &text[after_last..start];
        after_last = start + digits.len();
        // The minus of a gap is kept, or `-1 3 0 2` would become a solution. That of `1-3` is punctuation.
        let signed = before
            .strip_suffix('-')
            .filter(|_| !text[..start - 1].ends_with(|c: char| c.is_alphanumeric() || c == '-'));
        let number = Number {
            value: if signed.is_some() { -value } else { value },
            before: signed.unwrap_or(before),
            after: &text[after_last..],
        };
        push(&mut numbers, number)?;
    }
    Ok(numbers)
}

/// Each run of exactly N numbers. Where a run is longer, as in `3: [1, 3, 0, 2]`, a part with one separator will do.
fn lists(numbers: &[Number], n: usize) -> Result<Vec<Queen>> {
    let mut queens = Vec::new();
    for run in numbers.chunk_by(|_, next| !next.before.contains(char::is_alphanumeric)) {
        let separator = |at: usize| run[at].before.bytes().filter(|byte| !byte.is_ascii_whitespace());
        let is_labelled = run.len() > 2 && run[1].before.contains(':') && !run[2].before.contains(':');
        let is_whole = run.len() == n && !is_labelled;
        let mut start = 0;
        for end in 1..=run.len() {
            if end < run.len() && (is_whole || end <= start + 1 || separator(end).eq(separator(end - 1))) {
                continue;
            } else if end - start == n {
                (0..).zip(&run[start..end]).try_for_each(|(row, it)| push(&mut queens, [row, it.value]))?;
            }
            // The last number of a part that is no match may be the first of the next.
            start = end - usize::from(end - start != n);
        }
    }
    Ok(queens)
}

fn pairs(numbers: &[Number]) -> Result<Vec<Queen>> {
    let is_pair = |[first, second]: &[Number; 2]| {
        let after = second.after.trim_start();
        match second.before.trim() {
            "," | "" => {
                first.before.trim_end().ends_with(['(', '[', '{', '<']) && after.starts_with([')', ']', '}', '>'])
            }
            ":" | "/" | "-" => after.starts_with([',', ']', '}']) || after.is_empty() && first.before.trim() == ",",
            _ => false,
        }
    };
    collect(numbers.array_windows().filter(|pair| is_pair(pair)).map(|[first, second]| [first.value, second.value]))
}

/// The squares of the board in a line, from 0. They may run together, as in `a2b4c6`, or follow a `Q`.
fn chess_squares(text: &str, n: usize) -> Result<Vec<Queen>> {
    let mut queens = Vec::new();
    for mut word in text.split(|c: char| !c.is_ascii_alphanumeric()) {
        while let Some(([rank, file], rest)) =
            chess(word).filter(|(numbers, _)| numbers.iter().all(|&it| it as usize <= n))
        {
            push(&mut queens, [n as i64 - i64::from(rank), i64::from(file) - 1])?;
            word = rest;
        }
    }
    Ok(queens)
}

fn written(queens: &mut [Queen], n: usize) -> String {
    queens.sort_unstable();
    let first = queens[0][0];
    let is_list =
        queens.len() == n && (0..=1).contains(&first) && (first..).zip(&*queens).all(|(row, queen)| queen[0] == row);
    let word = |[row, column]: &Queen| if is_list { format!("{column}") } else { format!("({row},{column})") };
    queens
        .iter()
        .fold(String::new(), |text, queen| if text.is_empty() { word(queen) } else { text + " " + &word(queen) })
}
