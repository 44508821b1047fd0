//! The first search for symmetric solutions. It backtracks over the top half with bit masks, and places each queen with
//! her image under the half turn. Then it checks whether a quarter turn leaves the solution unchanged too.

use crate::board::Board;
use crate::count::method::engine::Sums;
use crate::runtime::control::{Control, Stop};
use crate::simd::ones;

pub(super) struct ByMasks {
    n: u32,
    open: Vec<u64>,
    has_quarter_turn: bool,
}

/// The columns and diagonals of the queens so far, and of their turned copies.
#[derive(Clone, Copy)]
struct Taken {
    columns: u64,
    rising: u64,
    falling: u64,
}

struct Search<'a> {
    turns: &'a ByMasks,
    /// The open squares of the top half, narrowed to the unit.
    open: [u64; 16],
    columns: [u32; 32],
    sums: Sums,
    nodes: usize,
    control: &'a Control,
}

impl ByMasks {
    /// `board` has at most 32 rows.
    pub(super) fn new(board: &Board, has_quarter_turn: bool) -> Self {
        ByMasks { n: board.n(), open: board.open_rows(), has_quarter_turn }
    }

    pub(super) fn count(&self, first_columns: &[u32], control: &Control) -> Result<Sums, Stop> {
        let n = self.n;
        let half = self.n / 2;
        // On an odd board the middle row's queen stands in the centre.
        let centre = u64::from(n % 2);
        if self.open[half as usize] >> half & centre != centre {
            return Ok(Sums::default());
        }
        let mut search =
            Search { turns: self, open: [0; 16], columns: [half; 32], sums: Sums::default(), nodes: 0, control };
        search.open[..half as usize].copy_from_slice(&self.open[..half as usize]);
        search.open.iter_mut().zip(first_columns).for_each(|(open, column)| *open &= 1 << column);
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
            self.columns[row as usize] = column;
            self.columns[(last - row) as usize] = last - column;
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
