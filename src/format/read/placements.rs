//! Placements of queens, one after another, each as a list of columns.
//!
//! Nothing here looks for attacks. A placement is turned down only where no list of columns can express it, or
//! where it contradicts what the same text says of the board.

use std::fmt;
use std::io::Read;
use std::sync::Mutex;

use super::bulk::{self, Bulk};
use super::fault::fault;
use super::item::{GAP, Grid, RawSquare};
use super::locate::{self, infer_base, off_board};
use super::names::Role;
use super::numbers::is_digit_list;
use super::options::Options;
use super::section::{Section, Sections, Squares};
use crate::board::square::{Base, Square};
use crate::board::violation::Violation;
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::{collect, push};
use crate::runtime::workers::lock;

/// One placement of queens, as the text has it. It may or may not be a solution.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The base that the text used, for messages about it.
    pub base: Base,
    /// The rows of its board.
    pub n: u32,
    /// The number of its queens.
    pub queens: u64,
    /// The number of squares that the text blocks for it.
    pub blocked: u64,
    /// The column of each row's queen, from 0, or the reason why the placement is no such list.
    pub columns: Result<Vec<u32>, Violation>,
}

impl Placement {
    fn new(line: u64, base: Base, columns: Vec<u32>) -> Self {
        let n = columns.len() as u32;
        Placement { line, base, n, queens: n.into(), blocked: 0, columns: Ok(columns) }
    }

    fn of_grid(line: u64, base: Base, grid: Grid) -> Result<Self> {
        let n = grid.n;
        let queens = grid.queens.len() as u64;
        let blocked = grid.blocked.len() as u64;
        Ok(Placement { line, base, n, queens, blocked, columns: by_row(grid.queens, n)? })
    }
}

/// The placements in a text, from [`Reader::placements`](crate::format::Reader::placements).
pub struct Placements<R> {
    sections: Sections<R>,
    /// The size and the base that the text has stated.
    size: Option<u32>,
    base: Option<Base>,
    /// The placements so far, and the rows of the last.
    count: u64,
    rows: usize,
    finished: bool,
}

impl<R> fmt::Debug for Placements<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").field("finished", &self.finished).finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Placements<R> {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.finished { None } else { self.read().transpose() };
        self.finished = !matches!(next, Some(Ok(_)));
        self.count += 1;
        next
    }
}

impl<R: Read> Placements<R> {
    pub(super) fn new(options: Options, input: R) -> Self {
        Placements {
            sections: Sections::new(options, input),
            size: None,
            base: None,
            count: 0,
            rows: 0,
            finished: false,
        }
    }

    pub(super) fn with(mut self, bulk: Option<Bulk>) -> Self {
        self.sections.stream.lines.source.bulk = bulk;
        self
    }

    /// The lines of words and comments that have been passed over so far.
    pub fn passed_over(&self) -> u64 {
        self.sections.stream.headings.passed_over
    }

    fn read(&mut self) -> Result<Option<Placement>> {
        let mut constraints = Vec::new();
        let mut lone = None;
        while let Some((line, section)) = self.sections.next()? {
            let options = self.sections.stream.options;
            let base = self.base.or(options.base);
            let mut placement = match section {
                Section::Lone(column @ (0 | 1)) if self.is_one_square()? => {
                    Placement::new(line, if column == 0 { Base::Zero } else { Base::One }, vec![0])
                }
                Section::Columns(columns) => {
                    from_columns(line, columns, base, self.sections.stream.lines.source.bulk.as_ref())?
                }
                Section::Grid(grid) => Placement::of_grid(line, base.unwrap_or_default(), grid)?,
                Section::Squares(set) if set.role == Role::Queen => {
                    from_squares(line, set, self.size.or(lone.map(|(_, n)| n)).or(options.size), base)?
                }
                section => {
                    match section {
                        Section::Size(n) => self.size = Some(n),
                        Section::Lone(n) if lone.is_none() => lone = Some((line, n)),
                        Section::Lone(n) => return not_a_size(line, n),
                        Section::Base(base) => self.base = Some(base),
                        Section::End if self.count > 0 => {
                            self.size = None;
                            self.base = None;
                        }
                        Section::Squares(set) => push(&mut constraints, set)?,
                        _ => {}
                    }
                    continue;
                }
            };
            placement.blocked += constraints
                .iter()
                .filter(|set| set.role == Role::Blocked)
                .map(|set| set.squares.len() as u64)
                .sum::<u64>();
            if let Ok(columns) = &placement.columns {
                if let Some((line, n)) = lone.filter(|&(_, n)| n as usize != columns.len()) {
                    return not_a_size(line, n);
                }
                self.rows = columns.len();
                if let Some(violation) = self.contradiction(columns, constraints)? {
                    placement.columns = Err(violation);
                }
            }
            return Ok(Some(placement));
        }
        match (lone, constraints.iter().find_map(|set| set.squares.first())) {
            (_, Some(&(line, _))) => Err(Fault::plain(ErrorKind::BoardForSolution).at_line(line)),
            (Some((_, count)), _) if self.is_closing_count(count) => {
                self.sections.stream.headings.passed_over += 1;
                Ok(None)
            }
            (Some((line, n)), _) => not_a_size(line, n),
            _ if self.count > 0 => Ok(None),
            _ => self.sections.stream.headings.nothing("placement of queens"),
        }
    }

    /// Whether a lone 0 or 1 is the solution of one square. Beside other solutions, or after `none`, it is a count.
    fn is_one_square(&mut self) -> Result<bool> {
        let stream = &mut self.sections.stream;
        let is_last = stream.peek()?.is_none();
        let is_report = stream
            .headings
            .first_words
            .as_ref()
            .is_some_and(|(_, words)| !words.name.admits(true, false) || words.quoted.contains("olutions"));
        Ok(self.size == Some(1) || self.rows == 1 || self.count == 0 && is_last && !is_report)
    }

    /// Whether a number at the end can be how many solutions there are: N rows have no count of more than N/2 digits.
    fn is_closing_count(&self, count: u32) -> bool {
        self.count > 0 && u64::from(count) >= self.count && count.to_string().len() <= self.rows.div_ceil(2)
    }

    /// How `columns` break with the size and the squares that the text stated before them.
    fn contradiction(&self, columns: &[u32], constraints: Vec<Squares>) -> Result<Option<Violation>> {
        if let Some(n) = self.size.filter(|&n| n as usize != columns.len()) {
            return Ok(Some(Violation::WrongSize { rows: columns.len() as u64, n }));
        }
        if constraints.is_empty() {
            return Ok(None);
        }
        let empty = Grid { n: columns.len() as u32, ..Grid::default() };
        let (board, _) = locate::board(empty, constraints, self.base, &self.sections.stream.options)?;
        let blocked = (0..).zip(columns).find(|&(row, &column)| board.is_blocked(row, column));
        let missing = board.queens().find(|queen| columns[queen.row as usize] != queen.column);
        let blocked = blocked.map(|(row, &column)| Violation::Blocked(Square::new(row, column)));
        Ok(blocked.or(missing.map(Violation::MissingGiven)))
    }
}

fn not_a_size<T>(line: u64, n: u32) -> Result<T> {
    fault(line, format!("{n} stands alone, but no placement of that size follows: separate columns with spaces"))
}

/// Refuses a column beyond the edge that may be a whole solution.
fn check_not_digits(line: u64, column: u32) -> Result<()> {
    if is_digit_list(column) {
        fault(line, format!("{column} may have a digit for each row: put it on a line of its own"))
    } else {
        Ok(())
    }
}

fn from_columns(line: u64, mut columns: Vec<u32>, base: Option<Base>, bulk: Option<&Bulk>) -> Result<Placement> {
    let Ok(n) = u32::try_from(columns.len()) else { return fault(line, "a board has at most 4,294,967,295 rows") };
    let wider = |(least, most): (u32, u32), (low, high): (u32, u32)| (least.min(low), most.max(high));
    let span = Mutex::new((GAP, 0));
    bulk::in_parts(bulk, &mut columns, |part| {
        let own = part.iter().map(|&column| (column, column)).fold((GAP, 0), wider);
        let mut span = lock(&span);
        *span = wider(*span, own);
    })?;
    let (least, most) = *lock(&span);
    let base = base.unwrap_or(if least > 0 && most >= n { Base::One } else { Base::Zero });
    if let Some(row) = (most == GAP).then(|| columns.iter().position(|&column| column == GAP)).flatten() {
        let queens = columns.iter().filter(|&&column| column != GAP).count() as u64;
        return Ok(Placement { line, base, n, queens, blocked: 0, columns: Err(Violation::EmptyRow(row as u32)) });
    }
    if most > n && n < 1000 {
        check_not_digits(line, most)?;
    }
    if base == Base::One {
        if least == 0 {
            return Err(Fault::plain(ErrorKind::ZeroFromBaseOne).at_line(line));
        }
        bulk::in_parts(bulk, &mut columns, |part| part.iter_mut().for_each(|column| *column -= 1))?;
    }
    Ok(Placement::new(line, base, columns))
}

fn from_squares(line: u64, mut set: Squares, size: Option<u32>, base: Option<Base>) -> Result<Placement> {
    let ranks = set
        .squares
        .iter()
        .filter_map(|&(_, raw)| if let RawSquare::Chess { rank, .. } = raw { Some(rank) } else { None });
    let n = size.unwrap_or_else(|| ranks.fold(set.squares.len() as u32, u32::max)).max(1);
    let mut base = base;
    if set.squares.iter().all(|(_, raw)| matches!(raw, RawSquare::Indexed(..))) {
        // An array's indices need not count as its values do.
        let numbers = || set.squares.iter().map(|(_, raw)| raw.numbers());
        let first = u32::from(numbers().all(|(index, _)| index > 0));
        let is_from_one =
            numbers().all(|(_, value)| value > 0) && (first == 1 || numbers().any(|(_, value)| value >= n));
        let values = *base.get_or_insert(if is_from_one { Base::One } else { Base::Zero });
        for (_, raw) in &mut set.squares {
            let (index, value) = raw.numbers();
            *raw = RawSquare::Pair((index - first).saturating_add(values as u32), value);
        }
    }
    let base = base.or_else(|| infer_base(set.squares.iter(), n)).unwrap_or_default();
    let mut queens = Vec::new();
    for (line, raw) in set.squares {
        if raw.numbers().1 > n && n < 1000 {
            check_not_digits(line, raw.numbers().1)?;
        }
        push(&mut queens, locate::square(raw, n, base).map_or_else(|| off_board(line, raw, n, base), Ok)?)?;
    }
    Placement::of_grid(line, base, Grid { n, queens, ..Grid::default() })
}

/// The columns of `queens`, if each of the `n` rows has exactly one.
fn by_row(mut queens: Vec<Square>, n: u32) -> Result<Result<Vec<u32>, Violation>> {
    queens.sort_unstable();
    let shared =
        queens.windows(2).find(|pair| pair[0].row == pair[1].row).map(|pair| Violation::Attack(pair[0], pair[1]));
    let empty =
        || (0..n).find(|&row| queens.get(row as usize).is_none_or(|queen| queen.row != row)).map(Violation::EmptyRow);
    match shared.or_else(empty).or(queens.get(n as usize).copied().map(Violation::OffBoard)) {
        Some(violation) => Ok(Err(violation)),
        None => collect(queens.iter().map(|queen| queen.column)).map(Ok),
    }
}
