//! Turns raw squares into squares of a board, once its size is known. This is where it is decided whether they count
//! from 0 or from 1.

use super::fault::{fault, probe_items};
use super::item::{Entry, GAP, Grid, RawSquare, RawSquares};
use super::names::Role;
use super::options::Options;
use crate::board::square::{Base, Square};
use crate::board::{Board, Diagonal};
use crate::error::{ErrorKind, Fault, Result};
use crate::runtime::memory::push;

/// The most that a diagonal takes in a board.
const BYTES_A_DIAGONAL: u64 = 48;

/// A set of squares with its role, and the base of its name.
pub struct Squares {
    pub role: Role,
    pub base: Option<Base>,
    is_base_fixed: bool,
    pub squares: RawSquares,
}

impl Squares {
    pub fn new(entry: &Entry, squares: RawSquares) -> Self {
        Squares {
            role: entry.role.unwrap_or(Role::Queen),
            base: entry.base,
            is_base_fixed: entry.is_base_fixed,
            squares,
        }
    }
}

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
    /// The base of some squares, if the text or their name has overruled the reader's own for them.
    pub overruling: Option<Base>,
}

/// The board of `grid` and `sets`. A `stated` base holds for all.
pub fn board(mut grid: Grid, sets: Vec<Squares>, stated: Option<Base>, options: &Options) -> Result<Reading> {
    let n = grid.n;
    let unsettled = || sets.iter().filter(|set| set.base.is_none()).flat_map(|set| &set.squares);
    let base = stated.or(options.base).or_else(|| infer_base(unsettled(), n));
    if let Some(&(line, _)) = unsettled().find(|(_, raw)| base.is_none() && !matches!(raw, RawSquare::Chess { .. })) {
        return Err(Fault::new(ErrorKind::UnclearBase, "these squares").at_line(line));
    }
    // Outside CSPLib's own format, a 0 overrules the base of a name. PyCSP3's `blocks` count from 0, for example.
    let may_yield = |set: &Squares| set.base == Some(Base::One) && !set.is_base_fixed;
    let has_zero =
        infer_base(sets.iter().filter(|set| may_yield(set)).flat_map(|set| &set.squares), n) == Some(Base::Zero);
    let mut overruling = None;
    let mut diagonals = Vec::new();
    let mut used = None;
    for set in sets {
        let own = if has_zero && may_yield(&set) { Some(Base::Zero) } else { set.base };
        let base = stated.or(own).or(base).unwrap_or_default();
        for (line, raw) in set.squares {
            let list = match set.role {
                Role::Diagonal => {
                    push(&mut diagonals, (line, diagonal(line, raw)?))?;
                    continue;
                }
                Role::Blocked => &mut grid.blocked,
                Role::Queen | Role::Given => &mut grid.queens,
            };
            let at = square(raw, n, base).filter(|at| at.row.max(at.column) < n);
            push(list, at.map_or_else(|| off_board(line, raw, n, base), Ok)?)?;
            if !matches!(raw, RawSquare::Chess { .. }) {
                used = used.or(Some(base));
                overruling = overruling.or(options.base.filter(|&callers| callers != base).and(Some(base)));
            }
        }
    }
    let mut board = Board::with_squares(n, grid.queens, grid.blocked)?;
    probe_items(diagonals.len(), BYTES_A_DIAGONAL)?;
    for (line, diagonal) in diagonals.into_iter().take(options.first_diagonals.unwrap_or(usize::MAX)) {
        board.block_diagonal(diagonal).or_else(|error| fault(line, error.to_string()))?;
    }
    Ok(Reading { board, base: used, overruling, passed_over: 0 })
}

fn diagonal(line: u64, raw: RawSquare) -> Result<Diagonal> {
    match raw {
        RawSquare::Pair(index, 1) if index != GAP => Ok(Diagonal::Rising(index.into())),
        RawSquare::Pair(index, 0) if index != GAP => Ok(Diagonal::Falling(index.into())),
        _ => fault(line, "a diagonal is written [number, 0] or [number, 1]"),
    }
}

/// The base that the pairs among `squares` show: a 0 counts from 0, and an N from 1.
pub fn infer_base<'a>(squares: impl Iterator<Item = &'a (u64, RawSquare)> + Clone, n: u32) -> Option<Base> {
    let has = |number| {
        squares.clone().any(
            |&(_, raw)| matches!(raw, RawSquare::Pair(a, b) | RawSquare::Indexed(a, b) if a == number || b == number),
        )
    };
    if has(0) { Some(Base::Zero) } else { has(n).then_some(Base::One) }
}

/// The square that `raw` names, unless it lies above or left of the board.
pub fn square(raw: RawSquare, n: u32, base: Base) -> Option<Square> {
    match (raw, raw.numbers()) {
        (RawSquare::Chess { .. }, (rank, file)) => Some(Square::new(n.checked_sub(rank)?, file)),
        (_, (GAP, _) | (_, GAP)) => None,
        (_, (row, column)) => Some(Square::new(row.checked_sub(base as u32)?, column.checked_sub(base as u32)?)),
    }
}

pub fn off_board<T>(line: u64, raw: RawSquare, n: u32, base: Base) -> Result<T> {
    let counted =
        if matches!(raw, RawSquare::Chess { .. }) { String::new() } else { format!(", counted from {},", base as u32) };
    fault(line, format!("the square {raw}{counted} is off the {n} x {n} board"))
}
