//! A board in the making. Figures are gathered first, because a square means nothing until N and the base are known.

use std::io::Read;

use super::figures::{Figure, Figures, Squares};
use super::grid::Grid;
use super::items::{Role, Spot};
use super::{GAP, Reader, fault, push};
use crate::board::{Board, Diagonal};
use crate::error::Result;
use crate::square::{Base, Square};

const SAY_BASE: &str = "say which with --base 0 or --base 1";

pub(super) fn read_board(reader: &Reader, input: impl Read) -> Result<Board> {
    let mut figures = Figures::new(reader, input);
    let (mut size, mut base, mut declared) = (reader.size, reader.base, None);
    let (mut sets, mut whole, mut first) = (Vec::new(), None, None);
    while let Some((line, figure)) = figures.next()? {
        first.get_or_insert(line);
        let n = match &figure {
            Figure::Lone(0) if size == Some(1) => None,
            Figure::Lone(0 | GAP) => return fault(line, "N is a whole number from 1 to 4,294,967,295"),
            Figure::Size(n) | Figure::Lone(n) | Figure::Grid(Grid { n, .. }) => Some(*n),
            Figure::Columns(columns) => u32::try_from(columns.len()).ok(),
            _ => None,
        };
        if let Some((n, known)) = n.zip(size).filter(|(n, known)| n != known) {
            return fault(line, format!("this board has {n} rows, but N is given as {known}"));
        }
        size = size.or(n);
        match figure {
            Figure::Base(stated) => base = Some(stated),
            Figure::DiagonalCount(count) => declared = Some((line, count)),
            Figure::Squares(set) => push(&mut sets, set)?,
            Figure::Grid(_) | Figure::Columns(_) if whole.is_some() => {
                return fault(line, "a second board starts here: the input must hold only one");
            }
            Figure::Grid(_) | Figure::Columns(_) => whole = Some((line, figure)),
            Figure::Lone(0) => whole = Some((line, Figure::Columns(vec![0]))),
            Figure::Size(_) | Figure::Lone(_) | Figure::EndOfRecord => {}
        }
    }
    let Some(first) = first else { return fault(1, "the input holds no board") };
    let Some(n) = size else {
        return fault(first, "the input does not say how large the board is: give N, or start it with a line `n = 8`");
    };
    let diagonals: usize = sets.iter().filter(|set| set.role == Role::Diagonal).map(|set| set.spots.len()).sum();
    if let Some((line, count)) = declared.filter(|&(_, count)| count as usize != diagonals) {
        return fault(line, format!("`numdiags` is {count}, but `diags` lists {diagonals}"));
    }
    if let Some(count) = reader.first_diagonals.filter(|&count| count > diagonals) {
        return fault(first, format!("--first-diagonals is {count}, but the input lists {diagonals} diagonals"));
    }
    let mut board = Board::new(n)?;
    match whole {
        Some((_, Figure::Grid(grid))) => {
            board = grid.queens.iter().try_fold(board, |board, at| board.with_queen(at.row, at.column))?;
            board = grid.blocked.iter().try_fold(board, |board, at| board.with_blocked(at.row, at.column))?;
        }
        Some((line, Figure::Columns(columns))) => board = with_columns(board, line, &columns, base)?,
        _ => {}
    }
    with_squares(board, &sets, base, reader.first_diagonals)
}

/// Gives the queens of a full or partial list. Where columns count from 1, 0 is a row without a queen.
fn with_columns(mut board: Board, line: u64, columns: &[u32], base: Option<Base>) -> Result<Board> {
    let n = board.n();
    let zeros = columns.iter().filter(|&&column| column == 0).count();
    let base = match (base, zeros, columns.contains(&n)) {
        (Some(base), ..) => base,
        (None, 1, false) => Base::Zero,
        (None, 0, true) => Base::One,
        _ if columns.iter().all(|&column| column == GAP) => Base::Zero,
        _ => return fault(line, format!("these columns could count from 0, or from 1 with 0 for none: {SAY_BASE}")),
    };
    for (row, &written) in (0..).zip(columns).filter(|&(_, &column)| column != GAP) {
        match written.checked_sub(base as u32) {
            Some(column) if column < n => board = board.with_queen(row, column)?,
            Some(_) => return fault(line, format!("column {written} is off the {n} x {n} board")),
            None => {}
        }
    }
    Ok(board)
}

/// Adds sets of given queens, blocked squares and blocked diagonals.
pub(super) fn with_squares(
    mut board: Board,
    sets: &[Squares],
    base: Option<Base>,
    first: Option<usize>,
) -> Result<Board> {
    let n = board.n();
    let unsettled = || sets.iter().filter(|set| set.base.is_none()).flat_map(|set| &set.spots);
    let base = match base.or_else(|| infer_base(unsettled(), n)) {
        Some(base) => base,
        None => match unsettled().find(|(_, spot)| matches!(spot, Spot::Pair(..))) {
            Some(&(line, _)) => return fault(line, format!("these squares could count from 0 or from 1: {SAY_BASE}")),
            None => Base::Zero,
        },
    };
    let mut diagonals_left = first.unwrap_or(usize::MAX);
    for set in sets {
        for &(line, spot) in &set.spots {
            if set.role == Role::Diagonal {
                let diagonal = match spot {
                    Spot::Pair(index, 1) if index != GAP => Diagonal::Rising(index.into()),
                    Spot::Pair(index, 0) if index != GAP => Diagonal::Falling(index.into()),
                    _ => return fault(line, "a diagonal is written [number, 0] or [number, 1]"),
                };
                if diagonals_left > 0 {
                    diagonals_left -= 1;
                    board = board.with_blocked_diagonal(diagonal).or_else(|error| fault(line, error.to_string()))?;
                }
                continue;
            }
            let base = set.base.unwrap_or(base);
            let Some(at) = locate(spot, n, base).filter(|at| at.row.max(at.column) < n) else {
                return off_board(line, spot, n, base);
            };
            let add = if set.role == Role::Blocked { Board::with_blocked } else { Board::with_queen };
            board = add(board, at.row, at.column)?;
        }
    }
    Ok(board)
}

/// The base that the pairs among `spots` show: a 0 counts from 0, and an N from 1.
pub(super) fn infer_base<'a>(spots: impl Iterator<Item = &'a (u64, Spot)> + Clone, n: u32) -> Option<Base> {
    let has = |number| spots.clone().any(|&(_, spot)| matches!(spot, Spot::Pair(a, b) if a == number || b == number));
    if has(0) { Some(Base::Zero) } else { has(n).then_some(Base::One) }
}

/// The square that `spot` names, unless it lies above or left of the board.
pub(super) fn locate(spot: Spot, n: u32, base: Base) -> Option<Square> {
    match spot {
        Spot::Pair(GAP, _) | Spot::Pair(_, GAP) => None,
        Spot::Pair(row, column) => Some(Square::new(row.checked_sub(base as u32)?, column.checked_sub(base as u32)?)),
        Spot::Chess { file, rank } => Some(Square::new(n.checked_sub(rank)?, file)),
    }
}

pub(super) fn off_board<T>(line: u64, spot: Spot, n: u32, base: Base) -> Result<T> {
    let square = match spot {
        Spot::Pair(GAP, _) | Spot::Pair(_, GAP) => "a square without a row or a column".into(),
        Spot::Pair(row, column) => format!("the square {row},{column}, counted from {},", base as u32),
        Spot::Chess { file, rank } => {
            let letter = |index: u32| char::from(b'a' + (index % 26) as u8);
            let lead: String = (file / 26).checked_sub(1).map(letter).into_iter().collect();
            format!("the square {lead}{}{rank}", letter(file))
        }
    };
    fault(line, format!("{square} is off the {n} x {n} board"))
}
