//! Builds one board from the sections of a text. They are all gathered first, because a square means nothing until N
//! and the base are known. Anything that looks like a second board is refused, never merged with the first.

use std::io::Read;

use super::fault::fault;
use super::item::{Aside, Entry, GAP, Grid, Item};
use super::locate::{self, Reading, Squares};
use super::names::Role;
use super::options::Options;
use super::printouts::sections;
use super::printouts::stream::Stream;
use crate::board::Board;
use crate::board::square::{Base, Square};
use crate::board::violation::Violation;
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::push;

#[derive(Default)]
struct Draft {
    advice_for_second_board: &'static str,
    size: Option<u32>,
    /// The base that the text states.
    base: Option<Base>,
    diagonal_count: Option<(u64, u32)>,
    /// A grid or a list of columns.
    whole: Option<(u64, Item)>,
    sets: Vec<Squares>,
    /// Whether the text has stated the size, and whether what comes now would be another board.
    has_size: bool,
    has_ended: bool,
}

/// Reads one board. If a second one follows, the error ends with `advice_for_second_board`.
pub fn read(options: Options, input: impl Read, advice_for_second_board: &'static str) -> Result<Reading> {
    let mut stream = Stream::new(Options { is_board: true, ..options }, input);
    let mut draft = Draft { advice_for_second_board, size: options.size, ..Draft::default() };
    let mut first = None;
    while let Some(entry) = sections::next(&mut stream)? {
        first.get_or_insert(entry.line);
        draft.add(entry)?;
    }
    let asides = &stream.headings.asides;
    let rows = asides.iter().filter_map(|it| if let Aside::Index(row) = it.2 { Some(row) } else { None }).max();
    let Some(first) = first.or(rows.map(|_| 1)) else { return stream.headings.nothing("board") };
    draft.size = draft.size.or(rows);
    let squares = draft.sets.iter().flat_map(|set| &set.squares);
    let base = options.base.or(rows.and_then(|rows| locate::infer_base(squares, rows).or(Some(Base::One))));
    let has_grid = draft.whole.is_some();
    let reading = draft.finish(&Options { base, ..options }, first)?;
    if let Some((line, words, _)) = asides.iter().find(|it| !bears_out(&reading.board, has_grid, it.2)) {
        let hint = "list the squares, as `b4` or `3,1`, or start a remark with `#`";
        return fault(
            *line,
            format!("{} may speak of a square, or of a count that this board does not have: {hint}", words.quoted),
        );
    }
    let overruling = options.base.and(reading.overruling);
    Ok(Reading { passed_over: stream.headings.passed_over, overruling, ..reading })
}

fn bears_out(board: &Board, has_grid: bool, aside: Aside) -> bool {
    match aside {
        Aside::Count(count, Role::Blocked) | Aside::Total(count, Role::Blocked) => {
            count as usize == board.blocked().len()
        }
        Aside::Total(count, _) if !has_grid && board.queens().len() == 0 => count == 0,
        Aside::Count(count, _) | Aside::Total(count, _) => {
            [board.n() as usize, board.queens().len(), board.blocked().len()].contains(&(count as usize))
        }
        Aside::Square(raw) => raw.numbers().0 > board.n() || raw.numbers().1 >= board.n(),
        Aside::Index(_) => true,
    }
}

impl Draft {
    fn add(&mut self, mut entry: Entry) -> Result<()> {
        let line = entry.line;
        if self.is_second_board(&entry) {
            return fault(line, format!("a second board starts here: {}", self.advice_for_second_board));
        }
        let section = entry.take();
        let n = match &section {
            Item::Lone(0) if self.size == Some(1) => None,
            Item::Lone(0 | GAP) => return fault(line, "N is a whole number from 1 to 4,294,967,295"),
            Item::Size(n) | Item::Lone(n) | Item::Grid(Grid { n, .. }) => Some(*n),
            Item::Columns(columns) => u32::try_from(columns.len()).ok(),
            _ => None,
        };
        if let Some((n, known)) = n.zip(self.size).filter(|(n, known)| n != known) {
            return fault(line, format!("this board has {n} rows, but N is given as {known}"));
        }
        self.size = self.size.or(n);
        match section {
            Item::Base(base) if self.base.replace(base).is_some_and(|stated| stated != base) => {
                return fault(line, "the input states both bases: keep one");
            }
            Item::DiagonalCount(count) => self.diagonal_count = Some((line, count)),
            Item::Squares(squares) => push(&mut self.sets, Squares::new(&entry, squares))?,
            Item::Grid(_) | Item::Columns(_) => self.whole = Some((line, section)),
            Item::Lone(0) => self.whole = Some((line, Item::Columns(vec![0]))),
            Item::Size(_) | Item::Lone(_) => self.has_size = true,
            Item::End => self.has_ended = self.has_size || self.has_data(),
            _ => {}
        }
        Ok(())
    }

    fn has_data(&self) -> bool {
        self.whole.is_some() || !self.sets.is_empty()
    }

    fn is_second_board(&self, entry: &Entry) -> bool {
        let role = entry.role.unwrap_or(Role::Queen);
        match entry.item {
            Item::End => false,
            _ if self.has_ended => true,
            Item::Size(_) | Item::Lone(_) => self.has_size && self.has_data(),
            Item::Grid(_) | Item::Columns(_) => self.whole.is_some(),
            Item::Squares(_) if entry.opens && role != Role::Blocked => {
                self.sets.iter().any(|earlier| earlier.role == role)
            }
            _ => false,
        }
    }

    fn finish(self, options: &Options, first: u64) -> Result<Reading> {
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
            Some((_, Item::Grid(whole))) => grid = whole,
            Some((line, Item::Columns(columns))) => {
                base = Some(add_columns(&mut grid, line, &columns, self.base.or(options.base))?)
            }
            _ => {}
        }
        let reading = locate::board(grid, self.sets, self.base, &Options { base: options.base.or(base), ..*options })?;
        // Two paragraphs of queens that attack each other may as well be two boards, and each may have a solution.
        match second {
            Some(line) if matches!(reading.board.clash(), Some(Violation::Attack(..))) => fault(
                line,
                "a second board may start here, since the queens clash: write those of one board as one list",
            ),
            _ => Ok(Reading { base: reading.base.or(base), ..reading }),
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
            let detail = if zeros > 0 { "a 0 may be a row without a queen, so these columns" } else { "these columns" };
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
