//! Joins neighbouring entries into *sections*. A section is a whole list of columns, a whole grid, a set of squares, or
//! a setting such as the size.
//!
//! What a line of numbers means depends on how many it has. One number is the size, or starts a list with one number on
//! each line. Two are a square. More are a row of a matrix if they are all 0 or 1, and otherwise a list of columns.

mod column;
mod grid;
mod kinds;
mod marks;
mod set;
mod table;

use std::io::Read;

pub use kinds::{Section, Squares};

use super::fault::fault;
use super::item::{Cell, Entry, GAP, Item, Pause, RawSquares};
use super::names::{self, Role};
use super::numbers::{are_labels, counts_along, is_matrix_row, is_permutation};
use super::options::Options;
use super::stream::Stream;
use crate::error::Result;
use crate::runtime::memory::{collect, push};

pub struct Sections<R> {
    pub stream: Stream<R>,
    /// Whether the text has held a list, a grid or a square.
    started: bool,
    /// Whether words stand between the last section and more of its kind.
    was_cut: bool,
}

impl<R: Read> Sections<R> {
    pub fn new(options: Options, input: R) -> Self {
        Sections { stream: Stream::new(options, input), started: false, was_cut: false }
    }

    /// The next section, and the line on which it starts.
    pub fn next(&mut self) -> Result<Option<(u64, Section)>> {
        while let Some(entry) = self.stream.next()? {
            let Some(mut entry) = table::plain(&mut self.stream, entry)? else { continue };
            let Some(section) = self.section(&mut entry)? else { continue };
            self.check_heading(&entry, &section)?;
            match section {
                Section::Size(n) => self.stream.size = Some(n),
                Section::Lone(n) if !self.started => self.stream.size = Some(n),
                Section::End if !self.stream.options.is_board => self.stream.size = self.stream.options.size,
                Section::Columns(_) | Section::Grid(_) | Section::Squares(_) => self.started = true,
                _ => {}
            }
            return Ok(Some((entry.line, section)));
        }
        Ok(None)
    }

    /// Refuses a section that its heading does not call queens, unless its own marks do.
    fn check_heading(&self, entry: &Entry, section: &Section) -> Result<()> {
        let is_board = self.stream.options.is_board;
        let (are_squares, is_unmarked) = match section {
            Section::Squares(_) => (true, true),
            Section::Columns(_) => (false, true),
            Section::Grid(grid) if !grid.queens.is_empty() => (false, grid.is_matrix),
            _ => return Ok(()),
        };
        // Words without a colon are a title, except on a board: above squares, or anywhere below its size.
        let is_heading = is_board && (are_squares || self.stream.size != self.stream.options.size);
        match &entry.doubt {
            Some(words)
                if is_unmarked
                    && (words.is_firm || is_heading)
                    && (is_board && are_squares || !words.name.admits(is_board, false)) =>
            {
                fault(entry.line, names::unknown(&words.quoted))
            }
            _ if entry.role == Some(Role::Blocked) && !are_squares && (entry.opens || is_board && is_unmarked) => {
                fault(entry.line, "blocked squares are written as pairs, as chess squares, or as `#` in a grid")
            }
            _ => Ok(()),
        }
    }

    fn section(&mut self, entry: &mut Entry) -> Result<Option<Section>> {
        Ok(Some(match entry.take() {
            Item::End => Section::End,
            Item::Size(n) => Section::Size(n),
            Item::Base(base) => Section::Base(base),
            Item::DiagonalCount(count) => Section::DiagonalCount(count),
            Item::Grid(grid) => Section::Grid(grid),
            Item::Squares(squares) => self.squares(entry, squares)?,
            Item::Gap(typed) => match column::read(&mut self.stream, entry.line, GAP, &mut self.was_cut)? {
                Some(Section::Lone(_)) => {
                    return fault(
                        entry.line,
                        format!("{typed} stands alone: it is no board and no placement of queens"),
                    );
                }
                section => return Ok(section),
            },
            Item::Row(cells) if counts_along(cells.iter().copied()) && self.is_over_grid()? => return Ok(None),
            Item::Row(cells) => return self.grid(entry.line, cells),
            Item::Numbers(numbers) => return self.numbers(entry, numbers),
            // The stream has passed over the first three, and `table` has made the others plain.
            Item::Blank
            | Item::Comment(_)
            | Item::Words(_)
            | Item::Ruler { .. }
            | Item::Printed(..)
            | Item::Axis(..) => return Ok(None),
        }))
    }

    fn numbers(&mut self, entry: &Entry, numbers: Vec<u32>) -> Result<Option<Section>> {
        let line = entry.line;
        let size = self.stream.size;
        let cells = || collect(numbers.iter().map(|&number| Cell::Number(number)));
        match numbers[..] {
            [first] => {
                // A matrix without separators may start with a row such as 1000.
                let digits = first.to_string();
                let is_row = |next: &Item| matches!(next, Item::Numbers(next) if is_matrix_row(next) && next.len() == digits.len());
                if digits.bytes().all(|digit| digit <= b'1') && self.stream.below()?.is_some_and(is_row) {
                    return self.grid(line, digits.chars().map(Cell::of).collect());
                }
                column::read(&mut self.stream, line, first, &mut self.was_cut)
            }
            [0 | 1, 0 | 1] if size == Some(2) && matches!(self.stream.below()?, Some(Item::Numbers(_))) => {
                self.grid(line, cells()?)
            }
            [a, b] => self.after_two(entry, a, b).map(Some),
            _ if is_matrix_row(&numbers) => self.grid(line, cells()?),
            _ if are_labels(&numbers) && self.is_over_grid()? => self.under_labels(line, numbers).map(Some),
            _ => self.list(line, numbers).map(Some),
        }
    }

    /// A list of columns, unless it is only the first line of one.
    fn list(&mut self, line: u64, columns: Vec<u32>) -> Result<Section> {
        let is_short = |columns: &[u32]| columns.iter().any(|&column| column as usize > columns.len() && column != GAP);
        if columns.len() < 200 && is_short(&columns) {
            let mut joined = columns.clone();
            let mut taken = Vec::new();
            while is_short(&joined)
                && taken.len() < 200
                && matches!(self.stream.below()?, Some(Item::Numbers(more)) if more.len() < 200)
            {
                let Some(entry) = self.stream.next()? else { break };
                if let Item::Numbers(more) = &entry.item {
                    joined.extend(more);
                }
                push(&mut taken, entry)?;
            }
            let distinct: std::collections::HashSet<_> = joined.iter().collect();
            if !taken.is_empty() && (is_permutation(&joined) || distinct.len() == joined.len()) {
                return fault(
                    line,
                    "this list of columns may go on in the next line: put it on one line, or between [ and ]",
                );
            }
            taken.into_iter().rev().try_for_each(|entry| self.stream.put_back(entry))?;
        }
        Ok(Section::Columns(columns))
    }

    fn is_over_grid(&mut self) -> Result<bool> {
        Ok(match self.stream.below()? {
            Some(Item::Numbers(numbers)) => is_matrix_row(numbers),
            item => matches!(item, Some(Item::Row(_))),
        })
    }

    /// The grid below `labels`. If there is only a rule, as MiniZinc draws, the numbers were a list after all.
    fn under_labels(&mut self, line: u64, labels: Vec<u32>) -> Result<Section> {
        match grid::read(&mut self.stream, !self.started)? {
            None => Ok(Section::Columns(labels)),
            Some(Section::Grid(grid)) if grid.n as usize == labels.len() => Ok(Section::Grid(grid)),
            Some(_) => fault(line, format!("these {} numbers stand over a grid of another width", labels.len())),
        }
    }

    fn grid(&mut self, line: u64, first: Vec<Cell>) -> Result<Option<Section>> {
        self.stream.put_back(Entry::new(line, Item::Row(first)))?;
        grid::read(&mut self.stream, !self.started)
    }

    fn after_two(&mut self, entry: &Entry, a: u32, b: u32) -> Result<Section> {
        let is_alone = self.stream.size.is_none_or(|n| n == 2)
            && entry.role.is_none_or(|role| role == Role::Queen)
            && !self.was_cut;
        let squares = set::pair(&self.stream, entry.line, a, b);
        let next = match self.stream.peek()?.map(|next| (&next.item, next.pause)) {
            Some((Item::Numbers(next), _)) => next.len(),
            Some((Item::Row(next), Pause::None | Pause::Blank)) => next.len(),
            Some((Item::Squares(_), _)) => 2,
            _ => 0,
        };
        if a == b && a > 2 && a != GAP && next >= a as usize && !self.started {
            Ok(Section::Size(a))
        } else if next != 2 && is_alone && (a.max(b) <= 2 || a.max(b) == GAP) {
            Ok(Section::Columns(vec![a, b]))
        } else {
            self.squares(entry, squares)
        }
    }

    fn squares(&mut self, entry: &Entry, squares: RawSquares) -> Result<Section> {
        set::read(&mut self.stream, entry, squares, &mut self.was_cut).map(Section::Squares)
    }
}
