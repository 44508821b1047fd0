//! Builds one board from the sections of a text. They are all gathered first, because a square means nothing until N
//! and the base are known. Anything that looks like a second board is refused, never merged with the first.

use std::io::Read;

use super::fault::fault;
use super::item::{GAP, Grid};
use super::locate;
use super::names::Role;
use super::options::Options;
use super::section::{Section, Sections, Squares};
use crate::board::Board;
use crate::board::square::{Base, Square};
use crate::board::violation::Violation;
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::push;

/// A board, and how its text was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// The base from which its rows and columns were counted, if it has any as numbers.
    pub base: Option<Base>,
    /// The lines of words and comments.
    pub passed_over: u64,
}

#[derive(Default)]
struct Draft {
    advice_for_second_board: &'static str,
    size: Option<u32>,
    /// The base that the text states.
    base: Option<Base>,
    diagonal_count: Option<(u64, u32)>,
    /// A grid or a list of columns.
    whole: Option<(u64, Section)>,
    sets: Vec<Squares>,
    /// Whether the text has stated the size, and whether what comes now would be another board.
    has_size: bool,
    has_ended: bool,
}

/// Reads one board. If a second one follows, the error ends with `advice_for_second_board`.
pub fn read(options: Options, input: impl Read, advice_for_second_board: &'static str) -> Result<Reading> {
    let mut sections = Sections::new(Options { is_board: true, ..options }, input);
    let mut draft = Draft { advice_for_second_board, size: options.size, ..Draft::default() };
    let mut first = None;
    while let Some((line, section)) = sections.next()? {
        first.get_or_insert(line);
        draft.add(line, section)?;
    }
    let Some(first) = first else { return sections.stream.headings.nothing("board") };
    let (board, base) = draft.finish(&options, first)?;
    Ok(Reading { board, base, passed_over: sections.stream.headings.passed_over })
}

impl Draft {
    fn add(&mut self, line: u64, section: Section) -> Result<()> {
        if self.is_second_board(&section) {
            return fault(line, format!("a second board starts here: {}", self.advice_for_second_board));
        }
        let n = match &section {
            Section::Lone(0) if self.size == Some(1) => None,
            Section::Lone(0 | GAP) => return fault(line, "N is a whole number from 1 to 4,294,967,295"),
            Section::Size(n) | Section::Lone(n) | Section::Grid(Grid { n, .. }) => Some(*n),
            Section::Columns(columns) => u32::try_from(columns.len()).ok(),
            _ => None,
        };
        if let Some((n, known)) = n.zip(self.size).filter(|(n, known)| n != known) {
            return fault(line, format!("this board has {n} rows, but N is given as {known}"));
        }
        self.size = self.size.or(n);
        match section {
            Section::Base(base) if self.base.replace(base).is_some_and(|stated| stated != base) => {
                return fault(line, "the input states both bases: keep one");
            }
            Section::DiagonalCount(count) => self.diagonal_count = Some((line, count)),
            Section::Squares(set) => push(&mut self.sets, set)?,
            Section::Grid(_) | Section::Columns(_) => self.whole = Some((line, section)),
            Section::Lone(0) => self.whole = Some((line, Section::Columns(vec![0]))),
            Section::Size(_) | Section::Lone(_) => self.has_size = true,
            Section::End => self.has_ended = self.has_size || self.has_data(),
            Section::Base(_) => {}
        }
        Ok(())
    }

    fn has_data(&self) -> bool {
        self.whole.is_some() || !self.sets.is_empty()
    }

    fn is_second_board(&self, section: &Section) -> bool {
        match section {
            Section::End => false,
            _ if self.has_ended => true,
            Section::Size(_) | Section::Lone(_) => self.has_size && self.has_data(),
            Section::Grid(_) | Section::Columns(_) => self.whole.is_some(),
            Section::Squares(set) if set.opens && set.role != Role::Blocked => {
                self.sets.iter().any(|earlier| earlier.role == set.role)
            }
            _ => false,
        }
    }

    fn finish(self, options: &Options, first: u64) -> Result<(Board, Option<Base>)> {
        let Some(n) = self.size else {
            return fault(
                first,
                "the input does not say how large the board is: give N, or start it with a line `n = 8`",
            );
        };
        let diagonals: usize =
            self.sets.iter().filter(|set| set.role == Role::Diagonal).map(|set| set.squares.len()).sum();
        if let Some((line, count)) = self.diagonal_count.filter(|&(_, count)| count as usize != diagonals) {
            return fault(line, format!("`numdiags` is {count}, but `diags` lists {diagonals}"));
        }
        if let Some(count) = options.first_diagonals.filter(|&count| count > diagonals) {
            return Err(Fault::new(ErrorKind::TooFewDiagonals, format!("{diagonals}, not {count}")).at_line(first));
        }
        let mut starts = self.sets.iter().filter(|set| set.role == Role::Queen).filter_map(|set| set.squares.first());
        let second = starts.nth(usize::from(self.whole.is_none())).map(|&(line, _)| line);
        let mut grid = Grid { n, ..Grid::default() };
        let mut base = None;
        match self.whole {
            Some((_, Section::Grid(whole))) => grid = whole,
            Some((line, Section::Columns(columns))) => {
                base = Some(add_columns(&mut grid, line, &columns, self.base.or(options.base))?)
            }
            _ => {}
        }
        let (board, base) =
            locate::board(grid, self.sets, self.base, &Options { base: options.base.or(base), ..*options })
                .map(|(board, used)| (board, used.or(base)))?;
        // Two paragraphs of queens that attack each other may as well be two boards, and each may have a solution.
        match second {
            Some(line) if matches!(board.clash(), Some(Violation::Attack(..))) => fault(
                line,
                "a second board may start here, since the queens clash: write those of one board as one list",
            ),
            _ => Ok((board, base)),
        }
    }
}

/// Gives the queens of a full or partial list, and returns its base. Where columns count from 1, 0 is a row without
/// one.
fn add_columns(grid: &mut Grid, line: u64, columns: &[u32], base: Option<Base>) -> Result<Base> {
    let n = grid.n;
    let zeros = columns.iter().filter(|&&column| column == 0).count();
    let base = match (base, zeros, columns.contains(&n)) {
        (Some(base), ..) => base,
        (None, 1, false) => Base::Zero,
        (None, 0, true) => Base::One,
        _ if columns.iter().all(|&column| column == GAP) => Base::Zero,
        _ => {
            let detail = "a 0 may be a row without a queen, so these columns";
            return Err(Fault::new(ErrorKind::UnclearBase, detail).at_line(line));
        }
    };
    for (row, &written) in (0..).zip(columns).filter(|&(_, &column)| column != GAP) {
        match written.checked_sub(base as u32) {
            Some(column) if column < n => push(&mut grid.queens, Square::new(row, column))?,
            Some(_) => return fault(line, format!("column {written} is off the {n} x {n} board")),
            None => {}
        }
    }
    Ok(base)
}
