//! Turns the text into entries, line by line. The exact parsers get each line first. What none of them takes goes to
//! the fallback or, where the caller has named a format, is refused.

use std::io::Read;

use super::fault::{fault, quoted};
use super::item::{Entry, Item, RawSquare};
use super::options::InputFormat::{self, Auto, Columns, Csplib, Fen, Grid, Json, Sat, Squares};
use super::options::Options;
use super::printouts::{brackets, lattice};
use super::sat::Answers;
use super::scan::Layout;
use super::source::Source;
use super::token::{Line, comment_start, plain};
use super::{columns, csplib, csv, fen, grid, json, setting, squares};
use crate::error::Result;

pub struct Lines<R> {
    options: Options,
    pub source: Source<R>,
    /// What is left of the last line, with the next entry at the end.
    rest: Vec<Entry>,
    /// Where the text is a SAT solver's. That is looked for once, before the first line.
    answers: Option<Answers>,
    has_started: bool,
    /// That of the table of squares that is being read.
    header: Option<csv::Header>,
    /// The number of the last heading such as `Answer: 7`.
    ordinal: Option<u64>,
    /// The first line on which a decorated grid may start.
    next_drawing: u64,
}

impl<R: Read> Lines<R> {
    pub fn new(options: Options, input: R) -> Self {
        Lines {
            options,
            source: Source::new(input, options.length),
            rest: Vec::new(),
            answers: None,
            has_started: false,
            header: None,
            ordinal: None,
            next_drawing: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.answers = Answers::recognise(&self.options, self.source.window()?)?;
        }
        while self.rest.is_empty() {
            if self.source.peek()?.is_none() {
                self.answers.iter_mut().try_for_each(|answers| answers.end(&mut self.rest))?;
                break;
            }
            self.read_line()?;
            self.rest.reverse();
        }
        let entry = self.rest.pop();
        if let Some(Entry { item: Item::Words(heading), .. }) = &entry {
            self.header =
                heading.first_axis.map(csv::Header::of_pairs).filter(|_| !heading.is_header).or(self.header.take());
        }
        Ok(entry)
    }

    /// Appends the numbers that follow, each alone on its line.
    pub fn column(&mut self, numbers: &mut Vec<u32>) -> Result<()> {
        if self.rest.is_empty() { self.source.read_numbers(Layout::Column, numbers) } else { Ok(()) }
    }

    fn read_line(&mut self) -> Result<()> {
        let Lines { options, source, rest: out, answers, header, .. } = self;
        let tries = |format: InputFormat| options.format == format || options.format == Auto;
        if answers.as_mut().map_or(Ok(false), |answers| answers.read_line(source, out))?
            || header.as_ref().map_or(Ok(false), |header| header.read_row(source, out))?
        {
            return Ok(());
        }
        // An object is read to its end before anything is known of it, so the fallback passes its fields to `json`.
        if options.format == Auto && header.is_none() && source.window()?.starts_with(b"{\"") {
            return brackets::read_assignments(options, source, String::new(), out);
        }
        let is_read = tries(Columns) && columns::read_line(options, source, out)?
            || tries(Grid) && grid::read_line(options, source, out)?
            || options.format == Json && json::read(source, out)?
            || tries(Csplib) && csplib::read_line(source, out)?
            || tries(Squares) && csv::read_header(source, header, out)?;
        if !is_read && !self.read_short_line()? {
            let Lines { options, source, rest: out, ordinal, next_drawing, .. } = self;
            if !lattice::read(options, source, next_drawing, out)? {
                brackets::read_line(options, source, ordinal, out)?;
            }
        }
        if self.header.as_ref().is_some_and(csv::Header::is_column_first) {
            self.rest.iter_mut().filter(|entry| entry.role.is_none()).for_each(transpose);
        }
        Ok(())
    }

    /// Tries the parsers that take a line as text. Where a format is named, it refuses what they decline.
    fn read_short_line(&mut self) -> Result<bool> {
        let Lines { options, source, .. } = self;
        let at = source.line;
        let format = options.format;
        let text = match source.head()? {
            _ if format != Auto => source.rest_of_line()?,
            (head, true) if !head.iter().any(|byte| b"[{:=".contains(byte)) => String::from_utf8_lossy(head).into(),
            _ => return Ok(false),
        };
        let bare = plain(options, &text);
        let comment = comment_start(options, &bare).filter(|_| format != Auto);
        let line = Line::new(options, at, &bare[..comment.unwrap_or(bare.len())])?;
        let entries = match format {
            Auto => fen::claim(&line)?.or(squares::claim(&line)?),
            _ if line.tokens.is_empty() => line.holds(comment.map_or(Item::Blank, |_| Item::Comment(None)))?,
            Fen => fen::claim(&line)?,
            Squares => setting::claim(&line)?.or(squares::named(&line)?),
            Columns | Grid => setting::claim(&line)?,
            Json | Csplib | Sat => None,
        };
        match entries {
            None if format == Auto => return Ok(false),
            None => return fault(at, format!("{} is not in the format `{format}`", quoted(&text))),
            Some(entries) => self.rest = entries,
        }
        if format == Auto { source.rest_of_line().map(|_| true) } else { Ok(true) }
    }
}

/// Below `column,row`, a pair has its column first.
fn transpose(entry: &mut Entry) {
    let Item::Squares(squares) = &mut entry.item else { return };
    for (_, raw) in squares {
        if let RawSquare::Pair(column, row) = *raw {
            *raw = RawSquare::Pair(row, column);
        }
    }
}
