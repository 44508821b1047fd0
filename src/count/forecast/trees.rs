//! The trees that the methods walk, each simplified to a rule that picks the next line.

use super::probe::{Branch, SampledBoard, Size, probe};
use crate::board::Board;
use crate::simd::ones;

/// The columns of the light squares in row 0.
const EVEN: u64 = u64::MAX / 3;

pub(super) struct Trees {
    n: u32,
    /// The board, with every line still to be filled. A given queen's square is the only open one in its lines.
    root: SampledBoard,
    /// The same without the lines of the given queens.
    free: SampledBoard,
    population: u32,
}

impl Trees {
    pub(super) fn new(board: &Board, population: u32) -> Self {
        let n = board.n();
        let all = u64::MAX >> (64 - n);
        let mut root = SampledBoard { open: [0; 32], rows: all, columns: all };
        root.open[..n as usize].copy_from_slice(&board.open_rows());
        let mut free = root;
        for queen in board.queens() {
            free.rows &= !(1 << queen.row);
            free.columns &= !(1 << queen.column);
        }
        Trees { n, root, free, population }
    }

    /// Domain reduction: the next line is the one with the fewest open squares. The leaves are the solutions.
    pub(super) fn fewest_first(&self) -> Size {
        probe(self.free, self.free.rows.count_ones(), self.population, |board, _| {
            let rows = ones(board.rows).map(|row| board.in_row(row));
            let columns = ones(board.columns).map(|column| board.in_column(column));
            rows.chain(columns).min_by_key(|branch| branch.children()).unwrap_or(Branch::DEAD_END)
        })
    }

    /// Backtracking on vectors: the border, and then the rows in order, for as long as the next three have a square.
    /// Without a `depth`, it goes on to the last row.
    pub(super) fn border_first(&self, depth: Option<u32>) -> Size {
        let last = self.n - 1;
        probe(self.root, depth.unwrap_or(self.n + 2), self.population, |board, level| match level {
            0 => board.in_row(0),
            1 => board.in_row(last),
            2 => board.in_column(0),
            3 => board.in_column(last),
            _ if board.open[level as usize - 3..last as usize].iter().take(3).any(|&open| open == 0) => {
                Branch::DEAD_END
            }
            _ => board.in_row(level - 3),
        })
    }

    /// The placements on the top half of the board, and those on the bottom half, each with the middle row if there is
    /// one.
    pub(super) fn halves(&self) -> [f64; 2] {
        let depth = self.n.div_ceil(2);
        [0, self.n - depth]
            .map(|first| probe(self.root, depth, self.population, |board, level| board.in_row(first + level)).leaves)
    }

    /// The placements of each colour's queens, on any rows and columns that leave the other colour a square in each
    /// row.
    pub(super) fn colours(&self) -> [f64; 2] {
        [0, 1].map(|shade| {
            let branch = |board: &SampledBoard, row: u32| {
                let squares = EVEN << ((row + shade) % 2);
                let may_add_no_queen = self.root.open[row as usize] & !squares != 0;
                Branch { squares: board.open[row as usize] & squares, may_add_no_queen, ..board.in_row(row) }
            };
            probe(self.root, self.n, self.population, branch).leaves
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probe_is_exact_with_room_for_every_node_and_near_with_less() {
        let board = Board::new(9).unwrap().with_queen(2, 4).unwrap().with_blocked(0, 0).unwrap();
        let whole = Trees::new(&board, 10_000);
        let solutions = crate::support::count_plainly(&board) as f64;
        assert!(solutions > 10.0);
        for leaves in [whole.fewest_first().leaves, whole.border_first(None).leaves] {
            assert!((leaves - solutions).abs() < 1e-6, "{leaves}, {solutions}");
        }
        // Q(20), from OEIS A000170.
        let ratio = Trees::new(&Board::new(20).unwrap(), 128).fewest_first().leaves / 39_029_188_884.0;
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
