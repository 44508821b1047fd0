//! Placements of queens, one after another, each as a list of columns.
//!
//! Nothing here looks for attacks. A placement is turned down only where no list of columns can express it, or
//! where it contradicts what the same text says of the board.

use std::fmt;
use std::io::Read;
use std::sync::Mutex;

use super::bulk::{self, Bulk};
use super::fault::fault;
use super::item::{GAP, Grid, Item, RawSquare, RawSquares};
use super::locate::{self, Squares, infer_base, off_board};
use super::names::Role;
use super::numbers::is_digit_list;
use super::options::Options;
use super::printouts::stream::Stream;
use super::printouts::{readings, sections};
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
    /// Where it is no such list: its queens, from 0.
    pub squares: Vec<Square>,
}

impl Placement {
    fn new(line: u64, base: Base, columns: Vec<u32>) -> Self {
        let n = columns.len() as u32;
        Placement { line, base, n, queens: n.into(), blocked: 0, columns: Ok(columns), squares: Vec::new() }
    }

    fn of_grid(line: u64, base: Base, mut grid: Grid) -> Result<Self> {
        let n = grid.n;
        let queens = grid.queens.len() as u64;
        let blocked = grid.blocked.len() as u64;
        let columns = by_row(&mut grid.queens, n)?;
        let squares = if columns.is_ok() { Vec::new() } else { grid.queens };
        Ok(Placement { line, base, n, queens, blocked, columns, squares })
    }
}

/// The placements in a text, from [`Reader::placements`](crate::format::Reader::placements).
pub struct Placements<R> {
    stream: Stream<R>,
    /// The size and the base that the text has stated.
    size: Option<u32>,
    base: Option<Base>,
    /// The placements so far, and the rows of the last.
    count: u64,
    rows: usize,
    /// A number above the first placement that is not its size, and so counts or numbers them.
    promised: Option<(u64, u32)>,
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
            stream: Stream::new(options, input),
            size: None,
            base: None,
            count: 0,
            rows: 0,
            promised: None,
            finished: false,
        }
    }

    pub(super) fn with(mut self, bulk: Option<Bulk>) -> Self {
        self.stream.lines.source.bulk = bulk;
        self
    }

    /// The lines of words and comments that have been passed over so far.
    pub fn passed_over(&self) -> u64 {
        self.stream.headings.passed_over
    }

    fn read(&mut self) -> Result<Option<Placement>> {
        let mut constraints = Vec::new();
        let mut lone = None;
        while let Some(mut entry) = sections::next(&mut self.stream)? {
            let line = entry.line;
            let options = self.stream.options;
            let base = self.base.or(options.base);
            let mut placement = match entry.take() {
                Item::Lone(column @ (0 | 1)) if self.is_one_square()? => {
                    Placement::new(line, if column == 0 { Base::Zero } else { Base::One }, vec![0])
                }
                Item::Columns(columns) => from_columns(line, columns, base, self.stream.lines.source.bulk.as_ref())?,
                Item::Grid(grid) => Placement::of_grid(line, base.unwrap_or_default(), grid)?,
                Item::Squares(squares) if entry.role.is_none_or(|role| role == Role::Queen) => {
                    let is_whole = || readings::squares_are_solution(squares.iter().map(|it| it.1.numbers()));
                    let size = self.size.or(lone.map(|(_, n)| n).filter(|_| !is_whole())).or(options.size);
                    from_squares(line, squares, size, base)?
                }
                section => {
                    match section {
                        Item::Size(n) => self.size = Some(n),
                        Item::Lone(n) if lone.is_none() => lone = Some((line, n)),
                        Item::Lone(n) => return not_a_size(line, n),
                        Item::Base(base) => self.base = Some(base),
                        Item::End if self.count > 0 => {
                            self.size = None;
                            self.base = None;
                        }
                        Item::Squares(squares) => push(&mut constraints, Squares::new(&entry, squares))?,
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
            if entry.role == Some(Role::Given)
                && !placement.columns.as_deref().is_ok_and(readings::is_solution)
                && self.stream.peek()?.is_some()
            {
                return fault(
                    line,
                    "this is no solution, but its heading calls it the start, and more follows: keep only the answer",
                );
            }
            if let Ok(columns) = &placement.columns {
                match lone.filter(|&(_, n)| n as usize != columns.len()) {
                    Some((_, ordinal)) if self.count > 0 && u64::from(ordinal) == self.count + 1 => {
                        self.promised = None
                    }
                    Some(count) if self.count == 0 && readings::is_solution(columns) => {
                        self.promised = Some(count);
                        self.stream.size = options.size;
                    }
                    Some((line, n)) => return not_a_size(line, n),
                    None => {}
                }
                self.rows = columns.len();
                if let Some(violation) = self.contradiction(columns, constraints)? {
                    placement.columns = Err(violation);
                }
            }
            return Ok(Some(placement));
        }
        if let Some((line, count)) = self.promised.filter(|&(_, count)| u64::from(count) != self.count) {
            return fault(
                line,
                format!("{count} stands alone, but is neither the size nor the number of the {} solutions", self.count),
            );
        }
        match (lone, constraints.iter().find_map(|set| set.squares.first())) {
            (_, Some(&(line, _))) => Err(Fault::plain(ErrorKind::BoardForSolution).at_line(line)),
            (Some((_, count)), _) if self.is_closing_count(count) => {
                self.stream.headings.passed_over += 1;
                Ok(None)
            }
            (Some((line, n)), _) => not_a_size(line, n),
            _ if self.count > 0 => Ok(None),
            _ => self.stream.headings.nothing("placement of queens"),
        }
    }

    /// Whether a lone 0 or 1 is the solution of one square. Beside other solutions, or after `none`, it is a count.
    fn is_one_square(&mut self) -> Result<bool> {
        let stream = &mut self.stream;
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
        let board = locate::board(empty, constraints, self.base, &self.stream.options)?.board;
        let blocked = (0..).zip(columns).find(|&(row, &column)| board.is_blocked(row, column));
        let missing = board.queens().find(|queen| columns[queen.row as usize] != queen.column);
        let blocked = blocked.map(|(row, &column)| Violation::Blocked(Square::new(row, column)));
        Ok(blocked.or(missing.map(Violation::MissingGiven)))
    }
}

fn not_a_size<T>(line: u64, n: u32) -> Result<T> {
    fault(line, format!("{n} stands alone, but no placement of that size follows: separate columns with spaces"))
}

/// The error for a number so far beyond the edge that it is probably something else.
fn not_a_column<T>(line: u64, number: u32) -> Result<T> {
    fault(
        line,
        format!(
            "{number} is far off the board, so it may be no column: put a solution in digits on a line of its own, and start a remark with `#`"
        ),
    )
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
    if most == GAP {
        let queens = (0..).zip(columns).filter(|&(_, column)| column != GAP);
        let queens = collect(queens.map(|(row, column)| Square::new(row, column.saturating_sub(base as u32))))?;
        if let Some(far) = queens.iter().find(|queen| queen.column / 100 > n) {
            return not_a_column(line, far.column);
        }
        return Placement::of_grid(line, base, Grid { n, queens, ..Grid::default() });
    }
    if most > n && n < 1000 && is_digit_list(most) {
        return not_a_column(line, most);
    }
    if base == Base::One {
        if least == 0 {
            return Err(Fault::plain(ErrorKind::ZeroFromBaseOne).at_line(line));
        }
        bulk::in_parts(bulk, &mut columns, |part| part.iter_mut().for_each(|column| *column -= 1))?;
    }
    Ok(Placement::new(line, base, columns))
}

fn from_squares(line: u64, mut squares: RawSquares, size: Option<u32>, base: Option<Base>) -> Result<Placement> {
    let ranks =
        squares.iter().filter_map(|&(_, raw)| if let RawSquare::Chess { rank, .. } = raw { Some(rank) } else { None });
    let n = size.unwrap_or_else(|| ranks.fold(squares.len() as u32, u32::max)).max(1);
    let mut base = base;
    if squares.iter().all(|(_, raw)| matches!(raw, RawSquare::Indexed(..))) {
        // An array's indices need not count as its values do.
        let numbers = || squares.iter().map(|(_, raw)| raw.numbers());
        let first = u32::from(numbers().all(|(index, _)| index > 0));
        let is_from_one =
            numbers().all(|(_, value)| value > 0) && (first == 1 || numbers().any(|(_, value)| value >= n));
        let values = *base.get_or_insert(if is_from_one { Base::One } else { Base::Zero });
        for (_, raw) in &mut squares {
            let (index, value) = raw.numbers();
            *raw = RawSquare::Pair((index - first).saturating_add(values as u32), value);
        }
    }
    let base = base.or_else(|| infer_base(squares.iter(), n)).unwrap_or_default();
    let mut queens = Vec::new();
    for (line, raw) in squares {
        if raw.numbers().1 / 100 > n && raw.numbers().1 != GAP {
            return not_a_column(line, raw.numbers().1);
        }
        push(&mut queens, locate::square(raw, n, base).map_or_else(|| off_board(line, raw, n, base), Ok)?)?;
    }
    Placement::of_grid(line, base, Grid { n, queens, ..Grid::default() })
}

/// The columns of `queens`, if each of the `n` rows has exactly one.
fn by_row(queens: &mut [Square], n: u32) -> Result<Result<Vec<u32>, Violation>> {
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
