//! Placements of queens, one after another, each as a list of columns.
//!
//! Nothing here looks for attacks. A placement is turned down only where no list of columns can express it, or
//! where it contradicts what the same text says of the board.

use std::fmt;
use std::io::Read;

use super::draft::{infer_base, locate, off_board, with_squares};
use super::figures::{Figure, Figures, Squares};
use super::items::{Role, Spot};
use super::{GAP, Reader, fault, push};
use crate::board::Board;
use crate::error::Result;
use crate::square::{Base, Square};
use crate::violation::Violation;

/// One placement of queens, as the text has it. It may or may not be a solution.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// The base that the text used, for messages about it.
    pub base: Base,
    /// The column of each row's queen, from 0, or the reason why the placement is no such list.
    pub columns: Result<Vec<u32>, Violation>,
}

/// The placements in a text, from [`Reader::placements`].
pub struct Placements<R> {
    figures: Figures<R>,
    /// The size and the base that the text has stated.
    size: Option<u32>,
    base: Option<Base>,
    any: bool,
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
        self.any = true;
        next
    }
}

impl<R: Read> Placements<R> {
    pub(super) fn new(reader: &Reader, input: R) -> Self {
        Placements { figures: Figures::new(reader, input), size: None, base: None, any: false, finished: false }
    }

    fn read(&mut self) -> Result<Option<Placement>> {
        let (mut constraints, mut lone) = (Vec::new(), None);
        while let Some((line, figure)) = self.figures.next()? {
            let base = self.base.or(self.figures.reader().base);
            let mut placement = match figure {
                Figure::Lone(column @ (0 | 1)) => {
                    let base = if column == 0 { Base::Zero } else { Base::One };
                    Placement { line, base, columns: Ok(vec![0]) }
                }
                Figure::Columns(columns) => from_columns(line, columns, base)?,
                Figure::Grid(grid) => {
                    Placement { line, base: base.unwrap_or_default(), columns: by_row(grid.queens, grid.n) }
                }
                Figure::Squares(set) if set.role == Role::Queen => {
                    let size = self.size.or(lone.map(|(_, n)| n)).or(self.figures.reader().size);
                    from_squares(line, &set, size, base)?
                }
                figure => {
                    match figure {
                        Figure::Size(n) => self.size = Some(n),
                        Figure::Lone(n) if lone.is_none() => lone = Some((line, n)),
                        Figure::Lone(n) => return not_a_size(line, n),
                        Figure::Base(base) => self.base = Some(base),
                        Figure::EndOfRecord if self.any => (self.size, self.base) = (None, None),
                        Figure::Squares(set) => push(&mut constraints, set)?,
                        _ => {}
                    }
                    continue;
                }
            };
            if let Ok(columns) = &placement.columns {
                if let Some((line, n)) = lone.filter(|&(_, n)| n as usize != columns.len()) {
                    return not_a_size(line, n);
                }
                if let Some(violation) = self.contradiction(columns, &constraints, base)? {
                    placement.columns = Err(violation);
                }
            }
            return Ok(Some(placement));
        }
        match (lone, constraints.iter().find_map(|set| set.spots.first())) {
            (_, Some(&(line, _))) => {
                fault(line, "this describes a board, and no solution follows: use it with --input")
            }
            (Some((line, n)), _) => not_a_size(line, n),
            _ if self.any => Ok(None),
            _ => fault(1, "the input holds no placement of queens"),
        }
    }

    /// How `columns` break with the size and the squares that the text stated before them.
    fn contradiction(&self, columns: &[u32], constraints: &[Squares], base: Option<Base>) -> Result<Option<Violation>> {
        if let Some(n) = self.size.filter(|&n| n as usize != columns.len()) {
            return Ok(Some(Violation::WrongSize { rows: columns.len() as u64, n }));
        }
        if constraints.is_empty() {
            return Ok(None);
        }
        let first = self.figures.reader().first_diagonals;
        let board = with_squares(Board::new(columns.len() as u32)?, constraints, base, first)?;
        let blocked = (0..).zip(columns).find(|&(row, &column)| board.is_blocked(row, column));
        let missing = board.queens().find(|queen| columns[queen.row as usize] != queen.column);
        let blocked = blocked.map(|(row, &column)| Violation::Blocked(Square::new(row, column)));
        Ok(blocked.or(missing.map(Violation::MissingGiven)))
    }
}

fn not_a_size<T>(line: u64, n: u32) -> Result<T> {
    fault(line, format!("{n} stands alone, but no placement of that size follows: separate columns with spaces"))
}

fn from_columns(line: u64, mut columns: Vec<u32>, base: Option<Base>) -> Result<Placement> {
    let Ok(n) = u32::try_from(columns.len()) else { return fault(line, "a board has at most 4,294,967,295 rows") };
    let (least, most) = columns.iter().fold((GAP, 0), |(least, most), &column| (least.min(column), most.max(column)));
    let base = base.unwrap_or(if least > 0 && most >= n { Base::One } else { Base::Zero });
    if let Some(row) = (most == GAP).then(|| columns.iter().position(|&column| column == GAP)).flatten() {
        return Ok(Placement { line, base, columns: Err(Violation::EmptyRow(row as u32)) });
    }
    if base == Base::One {
        if least == 0 {
            return fault(line, "there is no column 0 where columns count from 1: try --base 0");
        }
        columns.iter_mut().for_each(|column| *column -= 1);
    }
    Ok(Placement { line, base, columns: Ok(columns) })
}

fn from_squares(line: u64, set: &Squares, size: Option<u32>, base: Option<Base>) -> Result<Placement> {
    let spots = || set.spots.iter();
    let ranks = spots().filter_map(|&(_, spot)| if let Spot::Chess { rank, .. } = spot { Some(rank) } else { None });
    let n = size.unwrap_or_else(|| ranks.fold(set.spots.len() as u32, u32::max)).max(1);
    let base = base.or_else(|| infer_base(spots(), n)).unwrap_or_default();
    let queens = spots().map(|&(line, spot)| locate(spot, n, base).map_or_else(|| off_board(line, spot, n, base), Ok));
    Ok(Placement { line, base, columns: by_row(queens.collect::<Result<_>>()?, n) })
}

/// The columns of `queens`, if each of the `n` rows has exactly one.
fn by_row(mut queens: Vec<Square>, n: u32) -> Result<Vec<u32>, Violation> {
    queens.sort_unstable();
    if let Some(pair) = queens.windows(2).find(|pair| pair[0].row == pair[1].row) {
        return Err(Violation::Attack(pair[0], pair[1]));
    }
    if let Some(row) = (0..n).find(|&row| queens.get(row as usize).is_none_or(|queen| queen.row != row)) {
        return Err(Violation::EmptyRow(row));
    }
    match queens.get(n as usize) {
        Some(&queen) => Err(Violation::OffBoard(queen)),
        None => Ok(queens.iter().map(|queen| queen.column).collect()),
    }
}
