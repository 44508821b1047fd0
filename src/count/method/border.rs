//! Counting by backtracking below the border queens.
//!
//! A unit fixes the queens of the first and last row and the first and last column. Every symmetry maps such a set to
//! another, so only the first of each orbit is searched, and weighted by the orbit's size. On a large board a unit
//! also fixes the queens of some rows from the top, so that it stays short.

use super::engine::{Engine, Sums, UnitCounter};
use crate::board::square::Square;
use crate::board::symmetry::Symmetry;
use crate::board::{Board, close_attacked};
use crate::runtime::control::{Control, Halt};
use crate::search::sweep::Sweep;
use crate::simd::Backend;

/// Every second free row past this many is one more digit of a unit's number. More digits make shorter units, and
/// more numbers that stand for none. Frozen: scheme `border-1` rests on it.
const WHOLE_ROWS: u32 = 15;

pub(crate) struct Border {
    n: u32,
    backend: Backend,
    open: Vec<u64>,
    symmetries: Vec<Symmetry>,
    digits: u32,
}

impl Border {
    pub(crate) fn new(board: &Board, backend: Backend) -> Self {
        let digits = (board.n() - board.queens().len() as u32).saturating_sub(WHOLE_ROWS) / 2;
        Border { n: board.n(), backend, open: board.open_rows(), symmetries: board.symmetries(), digits }
    }

    /// Narrows `open` to unit number `unit`, and returns its weight; `None` if it is impossible or not first in its
    /// orbit. Frozen, as is the order of the digits.
    fn unit(&self, mut unit: u64, open: &mut [u64]) -> Option<u64> {
        let (n, last) = (self.n, self.n - 1);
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
        let (own, mut fixed_by) = (sorted(&Symmetry::IDENTITY), 0);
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
        u64::from(self.n).pow(4 + self.digits)
    }

    fn batch(&self) -> u64 {
        16
    }

    fn bytes(&self, threads: usize) -> u64 {
        threads as u64 * (1 << 20)
    }

    fn counter(&self, _: &Control) -> Result<UnitCounter<'_>, Halt> {
        let (mut sweep, mut open) = (Sweep::new(self.backend), self.open.clone());
        Ok(Box::new(move |unit, control| {
            open.copy_from_slice(&self.open);
            let Some(weight) = self.unit(unit, &mut open) else { return Ok(Sums::default()) };
            let inner: Vec<u32> = open.iter().take(open.len() - 1).skip(1).map(|&row| row as u32).collect();
            Ok(Sums { total: u128::from(sweep.count(&inner, control)?) * u128::from(weight), ..Sums::default() })
        }))
    }
}
