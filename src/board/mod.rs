//! A board: its size, its given queens and its blocked squares.

pub(crate) mod construction;
pub(crate) mod square;
pub(crate) mod symmetry;
pub(crate) mod violation;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::board::square::Square;
use crate::board::violation::Violation;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::memory;

/// The most bytes that it takes to sort a square and keep it in a `BTreeSet`, which cannot report a lack of memory.
const BYTES_A_SQUARE: u64 = 24;

/// A diagonal of an N x N board. Each direction has 2N - 1 of them, numbered from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Diagonal {
    /// The squares with this value of row + column: `/`.
    Rising(u64),
    /// The squares with this value of row + N - 1 - column: `\`.
    Falling(u64),
}

/// A row, a column or a diagonal. A solution has one queen on each row and column, and at most one on a diagonal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Line {
    /// A row, from 0.
    Row(u32),
    /// A column, from 0.
    Column(u32),
    /// A diagonal.
    Diagonal(Diagonal),
}

/// An N x N board, with the queens that a solution must contain and the squares that it must avoid.
///
/// A blocked square holds no queen and does not stop an attack. Every square of a `Board` is in range, and its
/// memory follows the number of constraints, not N².
///
/// ```
/// let board = n_queens::Board::new(8)?.with_queen(4, 1)?.with_blocked(0, 3)?;
/// assert!(board.is_blocked(0, 3));
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    n: u32,
    queens: BTreeSet<Square>,
    /// Shared among copies until one changes, since a search copies the board to add queens.
    blocked: Arc<BTreeSet<Square>>,
    diagonals: BTreeSet<Diagonal>,
}

impl Board {
    /// An empty board of `n` rows and columns.
    ///
    /// # Errors
    /// `Argument` if `n` is 0.
    pub fn new(n: u32) -> Result<Self> {
        if n == 0 {
            return Err(Error::argument("a board needs at least 1 row"));
        }
        Ok(Board { n, queens: BTreeSet::new(), blocked: Arc::default(), diagonals: BTreeSet::new() })
    }

    /// A board with all its given queens and blocked squares at once, which is much quicker than one by one.
    ///
    /// # Errors
    /// As [`new`](Self::new) and [`add_queens`](Self::add_queens).
    pub fn with_squares(n: u32, queens: Vec<Square>, blocked: Vec<Square>) -> Result<Self> {
        let board = Board::new(n)?;
        Ok(Board { queens: board.set_of(queens)?, blocked: board.set_of(blocked)?.into(), ..board })
    }

    /// The board after [`add_queen`](Self::add_queen).
    ///
    /// # Errors
    /// `OffBoard` if the square is beyond the edge.
    pub fn with_queen(mut self, row: u32, column: u32) -> Result<Self> {
        self.add_queen(row, column).map(|()| self)
    }

    /// The board after [`block`](Self::block).
    ///
    /// # Errors
    /// `OffBoard` if the square is beyond the edge.
    pub fn with_blocked(mut self, row: u32, column: u32) -> Result<Self> {
        self.block(row, column).map(|()| self)
    }

    /// The board after [`block_diagonal`](Self::block_diagonal).
    ///
    /// # Errors
    /// `Argument` if the board has no such diagonal.
    pub fn with_blocked_diagonal(mut self, diagonal: Diagonal) -> Result<Self> {
        self.block_diagonal(diagonal).map(|()| self)
    }

    /// Adds a given queen. It may attack another: such a board has no solution, and [`clash`](Self::clash) says why.
    ///
    /// # Errors
    /// `OffBoard` if the square is beyond the edge.
    pub fn add_queen(&mut self, row: u32, column: u32) -> Result<()> {
        self.queens.insert(self.square(row, column)?);
        Ok(())
    }

    /// Blocks a square.
    ///
    /// # Errors
    /// `OffBoard` if the square is beyond the edge.
    pub fn block(&mut self, row: u32, column: u32) -> Result<()> {
        let square = self.square(row, column)?;
        Arc::make_mut(&mut self.blocked).insert(square);
        Ok(())
    }

    /// Blocks every square of a diagonal.
    ///
    /// # Errors
    /// `Argument` if the board has no such diagonal.
    pub fn block_diagonal(&mut self, diagonal: Diagonal) -> Result<()> {
        let (Diagonal::Rising(index) | Diagonal::Falling(index)) = diagonal;
        let n = self.n;
        let last = 2 * u64::from(self.n - 1);
        if index > last {
            return Err(Error::argument(format!("diagonal {index} is off the {n} x {n} board: the last is {last}")));
        }
        self.diagonals.insert(diagonal);
        Ok(())
    }

    /// Adds given queens, as squares or as `(row, column)` pairs. After an error, the board is as it was.
    ///
    /// ```
    /// let mut board = n_queens::Board::new(8)?;
    /// board.add_queens([(4, 1), (3, 3)])?;
    /// assert!(board.block_squares([(0, 0), (8, 0)]).is_err() && !board.is_blocked(0, 0));
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// `OffBoard` if a square is beyond the edge; `Memory`.
    pub fn add_queens(&mut self, queens: impl IntoIterator<Item = impl Into<Square>>) -> Result<()> {
        let queens = self.set_of(memory::collect(queens.into_iter().map(Into::into))?)?;
        unite(&mut self.queens, queens)
    }

    /// Blocks squares. After an error, the board is as it was.
    ///
    /// # Errors
    /// As [`add_queens`](Self::add_queens).
    pub fn block_squares(&mut self, squares: impl IntoIterator<Item = impl Into<Square>>) -> Result<()> {
        let squares = self.set_of(memory::collect(squares.into_iter().map(Into::into))?)?;
        unite(Arc::make_mut(&mut self.blocked), squares)
    }

    /// Takes a given queen away, and tells whether there was one.
    pub fn remove_queen(&mut self, row: u32, column: u32) -> bool {
        self.queens.remove(&Square::new(row, column))
    }

    /// Undoes [`block`](Self::block), and tells whether there was anything to undo. A blocked diagonal stays blocked.
    pub fn unblock(&mut self, row: u32, column: u32) -> bool {
        Arc::make_mut(&mut self.blocked).remove(&Square::new(row, column))
    }

    /// The number of rows, and of columns.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The given queens, in row order.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.queens.iter().copied()
    }

    /// The squares that were blocked one by one, in row order.
    pub fn blocked(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.blocked.iter().copied()
    }

    /// The diagonals that were blocked whole.
    pub fn blocked_diagonals(&self) -> impl ExactSizeIterator<Item = Diagonal> + '_ {
        self.diagonals.iter().copied()
    }

    /// Whether the board has no given queen and nothing blocked.
    pub fn is_empty(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty() && self.diagonals.is_empty()
    }

    /// Whether a queen is given on this square.
    pub fn is_given(&self, row: u32, column: u32) -> bool {
        self.queens.contains(&Square::new(row, column))
    }

    /// Whether this square is blocked, alone or with its diagonal. A square beyond the edge is not.
    pub fn is_blocked(&self, row: u32, column: u32) -> bool {
        let square = Square::new(row, column);
        row.max(column) < self.n
            && (self.blocked.contains(&square)
                || self.diagonals_through(square).iter().any(|diagonal| self.diagonals.contains(diagonal)))
    }

    /// A reason why the given queens alone rule out every solution: two attack each other, or one is blocked.
    pub fn clash(&self) -> Option<Violation> {
        if self.queens.is_empty() || self.n <= 64 && self.are_few_queens_fine() {
            return None;
        }
        let last = u64::from(self.n - 1);
        let directions: [&dyn Fn(u64, u64) -> u64; 4] =
            [&|row, _| row, &|_, column| column, &|row, column| row + column, &|row, column| row + last - column];
        let attacks = directions
            .into_iter()
            .filter_map(|line| self.first_on_one_line(|queen| line(queen.row.into(), queen.column.into())));
        let attack = attacks.min_by_key(|&(_, later)| later);
        let blocked = self
            .queens()
            .take_while(|&queen| attack.is_none_or(|(_, later)| queen <= later))
            .find(|queen| self.is_blocked(queen.row, queen.column));
        blocked.map(Violation::Blocked).or(attack.map(|(earlier, later)| Violation::Attack(earlier, later)))
    }

    /// Whether there is no clash on a board of up to 64 rows, where the lines of each direction fit two words.
    fn are_few_queens_fine(&self) -> bool {
        let mut taken = [0u128; 4];
        for Square { row, column } in self.queens() {
            let lines = [row, column, row + column, 63 + row - column];
            taken.iter_mut().zip(lines).for_each(|(taken, line)| *taken |= 1 << line);
        }
        taken.iter().all(|taken| taken.count_ones() as usize == self.queens.len())
            && !self.queens().any(|queen| self.is_blocked(queen.row, queen.column))
    }

    /// The first two given queens, in row order, for which `line` gives the same number.
    fn first_on_one_line(&self, line: impl Fn(Square) -> u64) -> Option<(Square, Square)> {
        // Sorting finds the crowded lines in a fraction of the time and memory that a table of all lines takes.
        let mut lines: Vec<u64> = self.queens().map(&line).collect();
        lines.sort_unstable();
        let mut crowded = lines.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).peekable();
        crowded.peek()?;
        let mut first: HashMap<u64, Option<Square>> = crowded.map(|same| (same[0], None)).collect();
        self.queens().find_map(|queen| Some((first.get_mut(&line(queen))?.replace(queen)?, queen)))
    }

    pub(crate) fn diagonals_through(&self, square: Square) -> [Diagonal; 2] {
        let (row, column) = (u64::from(square.row), u64::from(square.column));
        [Diagonal::Rising(row + column), Diagonal::Falling(row + u64::from(self.n - 1) - column)]
    }

    pub(crate) fn lines_through(&self, square: Square) -> [Line; 4] {
        let [rising, falling] = self.diagonals_through(square).map(Line::Diagonal);
        [Line::Row(square.row), Line::Column(square.column), rising, falling]
    }

    /// For each row of a board of at most 64 rows, a mask of its open squares: those that are neither blocked nor
    /// attacked by a given queen. A given queen's own square stays open, unless it is blocked or attacked.
    pub(crate) fn open_rows(&self) -> Vec<u64> {
        let mut rows = vec![u64::MAX >> (64 - self.n); self.n as usize];
        self.blocked().for_each(|square| rows[square.row as usize] &= !(1 << square.column));
        for (row, open) in (0..self.n).zip(&mut rows) {
            for diagonal in self.blocked_diagonals() {
                let column = match diagonal {
                    Diagonal::Rising(index) => index.wrapping_sub(row.into()),
                    Diagonal::Falling(index) => u64::from(row + self.n - 1).wrapping_sub(index),
                };
                *open &= !1u64.unbounded_shl(column as u32);
            }
        }
        self.queens().for_each(|queen| close_attacked(&mut rows, queen));
        rows
    }

    /// The diagonals that are blocked or hold a given queen. The same diagonal may appear more than once.
    pub(crate) fn closed_diagonals(&self) -> impl Iterator<Item = Diagonal> + '_ {
        self.queens().flat_map(|queen| self.diagonals_through(queen)).chain(self.blocked_diagonals())
    }

    /// The most bytes that a copy takes. Copies share their blocked squares.
    pub(crate) fn bytes(&self) -> u64 {
        BYTES_A_SQUARE * (self.queens.len() + 2 * self.diagonals.len()) as u64
    }

    /// Checks that the squares are on the board and that there is memory for them, and makes them a set.
    fn set_of(&self, squares: Vec<Square>) -> Result<BTreeSet<Square>> {
        squares.iter().try_for_each(|at| self.square(at.row, at.column).map(drop))?;
        memory::probe(BYTES_A_SQUARE * squares.len() as u64)?;
        Ok(BTreeSet::from_iter(squares))
    }

    fn square(&self, row: u32, column: u32) -> Result<Square> {
        let square = Square::new(row, column);
        let n = self.n;
        let off_board = || Error::new(ErrorKind::OffBoard, format!("the square {square} is off the {n} x {n} board"));
        if row.max(column) < n { Ok(square) } else { Err(off_board()) }
    }
}

/// Puts the smaller set into the larger, so that many small additions to a large board stay cheap.
fn unite(set: &mut BTreeSet<Square>, mut more: BTreeSet<Square>) -> Result<()> {
    memory::probe(BYTES_A_SQUARE * set.len().min(more.len()) as u64)?;
    if more.len() > set.len() {
        std::mem::swap(set, &mut more);
    }
    set.extend(more);
    Ok(())
}

/// Takes the squares that `queen` attacks out of the rows' masks.
pub(crate) fn close_attacked(rows: &mut [u64], queen: Square) {
    let bit = 1u64 << queen.column;
    for (row, open) in (0u32..).zip(rows) {
        let distance = row.abs_diff(queen.row);
        *open &= if distance == 0 { bit } else { !(bit | bit << distance | bit >> distance) };
    }
}
