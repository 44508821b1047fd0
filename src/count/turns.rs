//! Counts the solutions that a half turn of the board leaves unchanged, and those that a quarter turn does.
//!
//! Such a solution is fixed by its top half, so this is a small search beside the count itself. It rides on the count's
//! units: the first of them each also take one way to fill the first few rows.

use super::scheme::Sums;
use crate::board::{Board, Symmetry};
use crate::control::{Control, Stop};
use crate::simd::ones;

pub(super) struct Turns {
    n: u32,
    open: Vec<u64>,
    has_quarter_turn: bool,
    /// How many rows a unit's number fills.
    digits: u32,
}

/// The columns and diagonals of the queens so far, and of their turned copies.
#[derive(Clone, Copy)]
struct Taken {
    columns: u64,
    rising: u64,
    falling: u64,
}

struct Search<'a> {
    turns: &'a Turns,
    /// The open squares of the top half, narrowed to the unit.
    open: [u64; 16],
    columns: [u32; 32],
    sums: Sums,
    nodes: usize,
    control: &'a Control,
}

impl Turns {
    /// `None` if a half turn changes the board, of at most 32 rows, itself.
    pub(super) fn new(board: &Board, units: u64) -> Option<Self> {
        let (n, symmetries) = (board.n(), board.symmetries());
        symmetries.contains(&Symmetry::HALF_TURN).then(|| Turns {
            n,
            open: board.open_rows(),
            has_quarter_turn: symmetries.contains(&Symmetry::QUARTER_TURN),
            digits: units.checked_ilog(n.into()).unwrap_or(0).min(n / 4),
        })
    }

    pub(super) fn count(&self, mut unit: u64, control: &Control) -> Result<Sums, Stop> {
        let (n, half) = (self.n, self.n / 2);
        // On an odd board the middle row's queen stands in the centre.
        let centre = u64::from(n % 2);
        if unit >= u64::from(n).pow(self.digits) || self.open[half as usize] >> half & centre != centre {
            return Ok(Sums::default());
        }
        let mut search =
            Search { turns: self, open: [0; 16], columns: [half; 32], sums: Sums::default(), nodes: 0, control };
        search.open[..half as usize].copy_from_slice(&self.open[..half as usize]);
        for open in &mut search.open[..self.digits as usize] {
            *open &= 1 << (unit % u64::from(n));
            unit /= u64::from(n);
        }
        // A queen on a main diagonal would attack her own turned copy, or the queen in the centre.
        search.fill(0, Taken { columns: centre << half, rising: 1 << (n - 1), falling: 1 << (n - 1) })?;
        Ok(search.sums)
    }
}

impl Search<'_> {
    fn fill(&mut self, row: u32, taken: Taken) -> Result<(), Stop> {
        let last = self.turns.n - 1;
        self.nodes += 1;
        self.control.check_at(self.nodes)?;
        if row == self.turns.n / 2 {
            let is_turned_into_itself = |row: u32| self.columns[self.columns[row as usize] as usize] == last - row;
            self.sums.half_turn += 1;
            self.sums.quarter_turn += u128::from(self.turns.has_quarter_turn && (0..=last).all(is_turned_into_itself));
            return Ok(());
        }
        let attacked = taken.columns | taken.rising >> row | taken.falling >> (last - row);
        for column in ones(self.open[row as usize] & !attacked) {
            (self.columns[row as usize], self.columns[(last - row) as usize]) = (column, last - column);
            let with_turned = |index: u32, highest: u32| 1 << index | 1 << (highest - index);
            let taken = Taken {
                columns: taken.columns | with_turned(column, last),
                rising: taken.rising | with_turned(row + column, 2 * last),
                falling: taken.falling | with_turned(column + last - row, 2 * last),
            };
            self.fill(row + 1, taken)?;
        }
        Ok(())
    }
}
