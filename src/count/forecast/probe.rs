//! Estimates the size of a search tree from a small sample of each of its levels.
//!
//! This is Knuth's estimator with a population. A level's sample stands for all its nodes, so the next level is as many
//! times larger as a sampled node has children on average. The next sample is drawn evenly from those children.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::board::close_attacked;
use crate::search::axes::Axis;
use crate::simd::ones;

/// A node of a search tree: a board of up to 32 rows, with some of its queens.
#[derive(Clone, Copy)]
pub(super) struct SampledBoard {
    /// The open squares of each row.
    pub(super) open: [u64; 32],
    /// The rows and the columns without a queen.
    pub(super) rows: u64,
    pub(super) columns: u64,
}

/// The children of a board: one with a queen on each of some squares of a line, and perhaps the board as it is.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) axis: Axis,
    pub(super) line: u32,
    pub(super) squares: u64,
    pub(super) may_add_no_queen: bool,
}

impl SampledBoard {
    /// Any open square of this row.
    pub(super) fn in_row(&self, row: u32) -> Branch {
        Branch { axis: Axis::Rows, line: row, squares: self.open[row as usize], may_add_no_queen: false }
    }

    /// Any open square of this column. If the column has its queen, the only child is the board itself.
    pub(super) fn in_column(&self, column: u32) -> Branch {
        let rows = (0..).zip(&self.open).fold(0, |rows, (row, open)| rows | (open >> column & 1) << row);
        let has_queen = self.columns >> column & 1 == 0;
        Branch { axis: Axis::Columns, line: column, squares: rows & self.rows, may_add_no_queen: has_queen }
    }

    fn child(mut self, branch: Branch, nth: u32) -> Self {
        if let Some(across) = ones(branch.squares).nth(nth as usize) {
            let queen = branch.axis.square(branch.line, across);
            close_attacked(&mut self.open, queen);
            self.rows &= !(1 << queen.row);
            self.columns &= !(1 << queen.column);
        }
        self
    }
}

impl Branch {
    pub(super) const DEAD_END: Self = Branch { axis: Axis::Rows, line: 0, squares: 0, may_add_no_queen: false };

    pub(super) fn children(self) -> u32 {
        self.squares.count_ones() + u32::from(self.may_add_no_queen)
    }
}

/// The estimated size of a tree.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) nodes: f64,
    /// Those of the last level.
    pub(super) leaves: f64,
}

/// Probes a tree of `depth` levels below `root`, with a sample of at most `population` nodes of each. `branch` gets a
/// board and its level. The sample has a fixed seed.
pub(super) fn probe(
    root: SampledBoard,
    depth: u32,
    population: u32,
    branch: impl Fn(&SampledBoard, u32) -> Branch,
) -> Size {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sample = vec![root];
    let mut size = Size { nodes: 0.0, leaves: 1.0 };
    for level in 0..depth {
        let branches: Vec<Branch> = sample.iter().map(|board| branch(board, level)).collect();
        let children: Vec<(usize, u32)> = branches
            .iter()
            .enumerate()
            .flat_map(|(at, branch)| (0..branch.children()).map(move |nth| (at, nth)))
            .collect();
        let len = children.len() as u32;
        size.leaves *= f64::from(len) / sample.len().max(1) as f64;
        size.nodes += size.leaves;
        let drawn = len.min(population);
        let stratum = |index: u32| index * len / drawn..(index + 1) * len / drawn;
        let picks = (0..drawn).map(|index| children[rng.random_range(stratum(index)) as usize]);
        sample = picks.map(|(at, nth)| sample[at].child(branches[at], nth)).collect();
    }
    size
}
