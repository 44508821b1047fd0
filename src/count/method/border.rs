//! Counting by backtracking, with the queens on the border placed first.
//!
//! A unit fixes the queens of the first and last row and the first and last column. A symmetry of the board maps such a
//! border to another that has just as many solutions. So of the borders that map to each other (an *orbit*), only the
//! first is searched, and its count is multiplied by their number. On a large board a unit also fixes the queens of
//! some rows from the top, so that it stays short.

use super::engine::{Engine, Sums, UnitCounter};
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::board::{Board, close_attacked};
use crate::runtime::control::{Control, Halt};
use crate::search::sweep::Sweep;
use crate::simd::Backend;

/// For every two free rows beyond this many, a unit fixes one more row. That makes units shorter, but more of them are
/// impossible. Frozen: scheme `border-1` depends on it.
const WHOLE_ROWS: u32 = 15;

pub(crate) struct Border {
    n: u32,
    backend: Backend,
    open: Vec<u64>,
    symmetries: Vec<Symmetry>,
    /// How many rows a unit fixes beside the border. A unit's number has a digit in base `n` for each queen.
    digits: u32,
    units: u64,
}

/// How many queens a unit fixes: those of the border, and on a large board some more.
pub(crate) fn queens_in_a_unit(board: &Board) -> u32 {
    4 + (board.n() - board.queens().len() as u32).saturating_sub(WHOLE_ROWS) / 2
}

/// The number of a board's units.
pub(crate) fn units(board: &Board) -> u64 {
    u64::from(board.n()).pow(queens_in_a_unit(board))
}

impl Border {
    pub(crate) fn new(board: &Board, backend: Backend) -> Self {
        Border {
            n: board.n(),
            backend,
            open: board.open_rows(),
            symmetries: board.symmetries(),
            digits: queens_in_a_unit(board) - 4,
            units: units(board),
        }
    }

    /// Narrows `open` to unit number `unit`, and returns its weight; `None` if it is impossible or not first in its
    /// orbit. Frozen, as is the order of the digits.
    fn unit(&self, mut unit: u64, open: &mut [u64]) -> Option<u64> {
        let n = self.n;
        let last = self.n - 1;
        let mut digit = || {
            let digit = unit % u64::from(n);
            unit /= u64::from(n);
            digit as u32
        };
        // A queen in a corner stands for two sides.
        let queens =
            [Square::new(0, digit()), Square::new(last, digit()), Square::new(digit(), 0), Square::new(digit(), last)];
        let sorted = |symmetry: &Symmetry| {
            let mut image = queens.map(|queen| symmetry.apply(n, queen));
            image.sort_unstable();
            image
        };
        let own = sorted(&Symmetry::IDENTITY);
        let mut fixed_by = 0;
        for image in self.symmetries.iter().map(sorted) {
            (image >= own).then_some(())?;
            fixed_by += u64::from(image == own);
        }
        let inner = (1..last).filter(|&row| queens.iter().all(|queen| queen.row != row)).take(self.digits as usize);
        for queen in queens.into_iter().chain(inner.map(|row| Square::new(row, digit()))) {
            (open[queen.row as usize] >> queen.column & 1 == 1).then(|| close_attacked(open, queen))?;
        }
        Some(self.symmetries.len() as u64 / fixed_by)
    }
}

impl Engine for Border {
    fn units(&self) -> u64 {
        self.units
    }

    fn batch(&self) -> u64 {
        16
    }

    fn bytes(&self, threads: usize) -> u64 {
        threads as u64 * (1 << 20)
    }

    fn counter(&self, _: &Control) -> Result<UnitCounter<'_>, Halt> {
        let mut sweep = Sweep::new(self.backend);
        let mut open = self.open.clone();
        Ok(Box::new(move |unit, control| {
            open.copy_from_slice(&self.open);
            let Some(weight) = self.unit(unit, &mut open) else { return Ok(Sums::default()) };
            let inner: Vec<u32> = open.iter().take(open.len() - 1).skip(1).map(|&row| row as u32).collect();
            Ok(Sums { total: u128::from(sweep.count(&inner, control)?) * u128::from(weight), ..Sums::default() })
        }))
    }
}
