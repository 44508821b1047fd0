//! The format `grid`: N rows of N marks, with or without borders and labels. The first row sets the layout of all.
//!
//! A rule such as `,,,` or `----` is a row of a board if it is as wide as the rows, and is made of blocked squares or
//! of the open squares that the first row has. A solution has no such rows, so there it only divides them.

use super::entry::Grid;
use super::fault::{WIDEST_ROW, fault};
use super::options::{Mark, Options};
use super::row::OTHER;
use crate::board::square::Square;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::memory::push;

#[derive(Default)]
pub struct Rows {
    pub grid: Grid,
    /// The first row, with its line, and whether it has a label on its left and on its right.
    first: Option<(u64, Vec<char>)>,
    labels: [bool; 2],
    count: u32,
    /// The rules above the first row, and the width of the labels of the columns.
    rules: Vec<(u64, Vec<char>)>,
    pub ruler: Option<usize>,
    /// A spreadsheet may add an empty column to a solution. This says that there is none, or that a row may be empty.
    pub lacks_margin: bool,
    /// Whether it has a `#` in its usual meaning, and whether it has a mark that only this program writes.
    has_hash: bool,
    has_our_mark: bool,
}

impl Rows {
    pub fn is_full(&self, options: &Options) -> bool {
        let has_margin = !options.is_board && !self.lacks_margin;
        self.first.is_some() && self.count + u32::from(has_margin) >= self.grid.n
    }

    pub fn add_rule(&mut self, options: &Options, line: u64, cells: Vec<char>) -> Result<()> {
        let Some((_, first)) = &self.first else { return push(&mut self.rules, (line, cells)) };
        let open = first.iter().rfind(|&&cell| options.mark(cell) == Some(Mark::Open));
        let is_square =
            |cell| options.mark(cell).is_some_and(|mark| mark == Mark::Blocked || open.is_none_or(|&it| it == cell));
        let may_be_row = cells.len() == first.len() && cells.iter().copied().all(is_square);
        self.lacks_margin |= may_be_row;
        if may_be_row && options.is_board { self.add(options, line, &cells) } else { Ok(()) }
    }

    pub fn add(&mut self, options: &Options, line: u64, cells: &[char]) -> Result<()> {
        let width = self.first.as_ref().map_or(cells.len(), |(_, first)| first.len());
        if cells.len() != width {
            return fault(line, format!("this row has {} squares, but the first has {width}", cells.len()));
        } else if self.first.is_none() {
            self.start(options, line, cells)?;
        }
        if self.count == self.grid.n {
            let advice = "a board is square, its empty rows count, and a blank line stands between two grids";
            return fault(line, format!("the grid above already has its {} rows: {advice}", self.count));
        }
        let [left, right] = self.labels.map(usize::from);
        if !cells[..left].iter().chain(&cells[width - right..]).all(char::is_ascii_alphanumeric) {
            return fault(line, "this row has no label, as the first has");
        }
        for (column, &cell) in (0..).zip(&cells[left..width - right]) {
            let list = match options.mark(cell) {
                Some(Mark::Open) => continue,
                Some(Mark::Queen) => &mut self.grid.queens,
                Some(Mark::Blocked) => &mut self.grid.blocked,
                None if cell == OTHER => {
                    return fault(line, format!("cell {} is not one mark, such as Q or a dot", column + 1));
                }
                None => {
                    let message =
                        format!("`{}` could be a queen, a blocked square or an open one", cell.escape_debug());
                    return Err(Error::new(ErrorKind::UnknownMark, message).at_line(line));
                }
            };
            push(list, Square::new(self.count, column))?;
            let is_usual = options.own_mark(cell).is_none();
            self.grid.is_matrix |= cell == '1' && is_usual;
            self.has_hash |= cell == '#' && is_usual;
            self.has_our_mark |= cell == 'G' || cell == '×';
        }
        self.lacks_margin |= cells.last() != Some(&' ');
        self.count += 1;
        Ok(())
    }

    /// A digit or a letter at an end is a label if the ruler leaves room for it, or if it stands beside other marks.
    fn start(&mut self, options: &Options, line: u64, cells: &[char]) -> Result<()> {
        let own = || options.marks.iter().flatten();
        if own().any(|mark| own().filter(|&other| other == mark).count() > 1) {
            let message = "the marks for a queen, a blocked square and an open square must differ";
            return Err(Error::new(ErrorKind::SameMarks, message));
        } else if cells.len() > WIDEST_ROW {
            return fault(line, "a row of a grid has at most 65,536 squares");
        }
        if let [left, inner @ .., right] = cells {
            let is_marked =
                inner.len() > 1 && !inner.iter().any(char::is_ascii_digit) && inner.iter().any(|&c| c != ' ');
            let is_label =
                |end: &char| end.is_ascii_digit() && options.own_mark(*end).is_none() || *end == 'a' || *end == 'A';
            let spare = self.ruler.map_or(2 * usize::from(is_marked), |width| cells.len().saturating_sub(width));
            self.labels = [spare > 0 && is_label(left), spare > usize::from(is_label(left)) && is_label(right)];
        }
        self.grid.n = (cells.len() - self.labels.iter().filter(|&&it| it).count()) as u32;
        self.first = Some((line, cells.into()));
        std::mem::take(&mut self.rules).into_iter().try_for_each(|(line, rule)| self.add_rule(options, line, rule))
    }

    /// The grid and its line. Rules alone are an empty board if they are square, and otherwise nothing.
    pub fn finish(mut self, options: &Options) -> Result<Option<(u64, Grid)>> {
        let is_square = |(_, cells): &(u64, Vec<char>)| cells.len() == self.rules.len() && options.is_board;
        if let Some((line, cells)) = self.rules.first().filter(|rule| is_square(rule)).cloned() {
            self.start(options, line, &cells)?;
        }
        let Some((line, _)) = self.first else { return Ok(None) };
        let n = self.count as usize;
        if !self.is_full(options) || self.ruler.is_some_and(|width| width != n) {
            let width = self.ruler.unwrap_or(self.grid.n as usize);
            return fault(line, format!("this grid is not square: it has {width} columns and {n} rows"));
        }
        // Some programs write `#` for an open square.
        let is_closed = options.is_board && n > 3 && self.grid.queens.len() + self.grid.blocked.len() == n * n;
        if is_closed && self.has_hash && !self.has_our_mark {
            let message = "this grid has no open square, so `#` could be an open one or a blocked one";
            return Err(Error::new(ErrorKind::NoOpenSquare, message).at_line(line));
        }
        Ok(Some((line, Grid { n: self.count, ..self.grid })))
    }
}
