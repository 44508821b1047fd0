//! Joins the lines of one grid, one list or one solver's answer into an entry.
//!
//! A name, a label or other data always ends the entry. A blank line ends it only if it is full, so that blank lines
//! may stand within a solution as well as between two.

use std::collections::VecDeque;

use super::entry::{Entry, GAP, Item, RawSquare};
use super::fault::fault;
use super::grid::Rows;
use super::names::Name;
use super::options::Options;
use crate::error::Result;
use crate::runtime::memory::reserve;

/// What each line adds to an entry.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Part {
    #[default]
    Number,
    Squares,
    Row,
    Values,
}

/// The entry so far. Its `part` says which of the lists is in use; a solver's values go into the grid of `rows`.
#[derive(Default)]
pub struct Open {
    line: u64,
    name: Option<Name>,
    part: Part,
    pub numbers: Vec<u32>,
    squares: Vec<RawSquare>,
    pub rows: Rows,
    /// How many numbers or squares have been looked at, the highest number among them, and whether one is 0.
    seen: usize,
    highest: u32,
    has_zero: bool,
}

#[derive(Default)]
pub struct Joiner {
    pub ready: VecDeque<Entry>,
    /// The latest size that the text or the caller has given.
    pub size: Option<u32>,
    open: Option<Box<Open>>,
}

impl Joiner {
    /// The entry that a line with this name and this part goes on with, or else starts.
    pub fn open(&mut self, options: &Options, line: u64, name: Option<Name>, part: Part) -> Result<&mut Open> {
        if self.open.as_ref().is_some_and(|open| (open.name, open.part) != (name, part)) {
            self.close(options)?;
        }
        Ok(self.open.get_or_insert_with(|| Open { line, name, part, ..Open::default() }.into()))
    }

    /// Adds the entry of one line. A line with several squares may be a whole solution.
    pub fn add(&mut self, options: &Options, entry: Entry) -> Result<()> {
        if let Item::Squares(more) = entry.item {
            let squares = &mut self.open(options, entry.line, entry.name, Part::Squares)?.squares;
            reserve(squares, more.len())?;
            squares.extend(&more);
            return if more.len() > 1 { self.pause(options) } else { Ok(()) };
        }
        self.close(options)?;
        if let Item::Size(n) | Item::Lone(n @ 2..) = entry.item {
            self.size = Some(n);
        }
        self.ready.push_back(entry);
        Ok(())
    }

    /// Ends the entry if it has a queen for each row: for N, or else for its highest number, and at least for 4.
    pub fn pause(&mut self, options: &Options) -> Result<()> {
        let Some(open) = self.open.as_deref_mut() else { return Ok(()) };
        let pairs = open.squares.iter().skip(open.seen).flat_map(|raw| &raw.numbers);
        for &number in pairs.chain(open.numbers.iter().skip(open.seen)).filter(|&&number| number != GAP) {
            open.highest = open.highest.max(number);
            open.has_zero |= number == 0;
        }
        open.seen = open.squares.len() + open.numbers.len();
        let rows = self.size.unwrap_or((open.highest + u32::from(open.has_zero)).max(4));
        let is_full = open.seen >= rows as usize && !(options.is_board && open.part == Part::Squares);
        if is_full || open.rows.is_full(options) { self.close(options) } else { Ok(()) }
    }

    pub fn close(&mut self, options: &Options) -> Result<()> {
        let Some(open) = self.open.take() else { return Ok(()) };
        let Open { line, name, part, numbers, squares, mut rows, .. } = *open;
        let (line, item) = match part {
            Part::Number => return self.add(options, Entry { line, name, item: self.column(options, line, numbers)? }),
            // `8 8` above chess squares is a size.
            Part::Squares if name.is_none() && squares.iter().any(|raw| raw.is_chess != squares[0].is_chess) => {
                return fault(line, "these squares mix pairs with chess squares: call them `queens`, if they all are");
            }
            Part::Squares => (line, Item::Squares(squares)),
            Part::Row => match rows.finish(options)? {
                Some((line, grid)) => (line, Item::Grid(grid)),
                None => return Ok(()),
            },
            Part::Values => {
                rows.grid.queens.sort_unstable();
                rows.grid.queens.dedup();
                (line, Item::Grid(rows.grid))
            }
        };
        self.ready.push_back(Entry { line, name, item });
        Ok(())
    }

    /// The first of N + 1 numbers may be N. It is if N is known, or if the others count from 1 and reach it.
    fn column(&self, options: &Options, line: u64, mut numbers: Vec<u32>) -> Result<Item> {
        match numbers[..] {
            [GAP] => return fault(line, "a gap stands alone here: it is no size, no square and no list"),
            [number] => return Ok(Item::Lone(number)),
            [0 | 1, ..]
                if self.size.is_none() && numbers.iter().all(|&number| number == numbers[0]) && numbers != [1, 1] =>
            {
                return fault(line, "these lines could be one list, or several boards of one square");
            }
            [first, ref rest @ ..] if first as usize == rest.len() && self.size != Some(first + 1) => {
                if self.size == Some(first) || rest.contains(&first) && !rest.contains(&0) && !rest.contains(&GAP) {
                    numbers.remove(0);
                } else if options.is_board {
                    return fault(line, "this could be the size or the first column: write `n = ` and the size above");
                }
            }
            _ => {}
        }
        Ok(Item::Columns(numbers))
    }
}
