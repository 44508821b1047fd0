//! The eight rotations and reflections of a square (the dihedral group), and which of them leave a board unchanged.

use super::{Board, Diagonal};
use crate::board::square::Square;
use crate::error::Result;

/// A symmetry of the square: a transposition or none, then a reversal of the rows, the columns, both or neither.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub(crate) transposes: bool,
    pub(crate) reverses_rows: bool,
    pub(crate) reverses_columns: bool,
}

impl Symmetry {
    pub(crate) const IDENTITY: Symmetry = Symmetry::numbered(0);
    pub(crate) const FLIP: Symmetry = Symmetry::numbered(2);
    pub(crate) const HALF_TURN: Symmetry = Symmetry::numbered(3);
    pub(crate) const QUARTER_TURN: Symmetry = Symmetry::numbered(5);

    const fn numbered(bits: u8) -> Self {
        Symmetry { transposes: bits & 4 != 0, reverses_rows: bits & 2 != 0, reverses_columns: bits & 1 != 0 }
    }

    /// The identity comes first.
    pub(crate) fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(Symmetry::numbered)
    }

    pub(crate) fn inverse(self) -> Self {
        if self.transposes {
            Symmetry { reverses_rows: self.reverses_columns, reverses_columns: self.reverses_rows, ..self }
        } else {
            self
        }
    }

    pub(crate) fn apply(self, n: u32, square: Square) -> Square {
        let Square { row, column } = if self.transposes { Square::new(square.column, square.row) } else { square };
        let reverse = |index: u32, wanted: bool| if wanted { n - 1 - index } else { index };
        Square::new(reverse(row, self.reverses_rows), reverse(column, self.reverses_columns))
    }
}

/// Whether none of these symmetries maps the solution to a lexicographically earlier one. That picks one solution of
/// each class, its canonical form. `image` is scratch space.
pub(crate) fn is_first_of_class(symmetries: &[Symmetry], columns: &[u32], image: &mut Vec<u32>) -> bool {
    symmetries.iter().all(|symmetry| {
        image.resize(columns.len(), 0);
        for (row, &column) in (0..).zip(columns) {
            let queen = symmetry.apply(columns.len() as u32, Square::new(row, column));
            image[queen.row as usize] = queen.column;
        }
        columns <= &image[..]
    })
}

impl Board {
    /// The symmetries that map given queens to given queens and blocked squares to blocked squares, with the
    /// identity first. They form a group.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all().filter(|&symmetry| self.has(symmetry)).collect()
    }

    /// The board with its rows and columns swapped.
    pub(crate) fn transposed(&self) -> Result<Board> {
        let swapped = |square: Square| Square::new(square.column, square.row);
        let mut board = Board::new(self.n)?;
        board.add_queens(self.queens().map(swapped))?;
        board.block_squares(self.blocked().map(swapped))?;
        self.blocked_diagonals().try_fold(board, |board, diagonal| match diagonal {
            Diagonal::Rising(_) => board.with_blocked_diagonal(diagonal),
            Diagonal::Falling(index) => {
                board.with_blocked_diagonal(Diagonal::Falling(2 * u64::from(self.n - 1) - index))
            }
        })
    }

    fn has(&self, symmetry: Symmetry) -> bool {
        let lands_blocked = |square| {
            let image = symmetry.apply(self.n, square);
            self.is_blocked(image.row, image.column)
        };
        self.queens().all(|queen| self.queens.contains(&symmetry.apply(self.n, queen)))
            && self.blocked().all(lands_blocked)
            && self.blocked_diagonals().all(|diagonal| {
                let (Diagonal::Rising(index) | Diagonal::Falling(index)) = diagonal;
                let last = u64::from(self.n - 1);
                let square_in = |row: u64| match diagonal {
                    Diagonal::Rising(_) => Square::new(row as u32, (index - row) as u32),
                    Diagonal::Falling(_) => Square::new(row as u32, (row + last - index) as u32),
                };
                let rows = index.saturating_sub(last)..=index.min(last);
                // The image is the diagonal through the images of both ends. It may be blocked whole, or square by
                // square.
                let [a, b] = [*rows.start(), *rows.end()]
                    .map(|row| self.diagonals_through(symmetry.apply(self.n, square_in(row))));
                a.iter().any(|image| b.contains(image) && self.diagonals.contains(image))
                    || rows.map(square_in).all(lands_blocked)
            })
    }
}
