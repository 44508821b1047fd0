//! Estimates the size of a search tree from a small sample of each of its levels.
//!
//! This is Knuth's estimator with a population. A level's sample stands for all its nodes, so the next level is as many
//! times larger as a sampled node has children on average. The next sample is drawn evenly from those children.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::board::close_attacked;
use crate::board::square::Square;
use crate::simd::ones;

/// A partial solution, on a board of up to 32 rows.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The open squares of each row.
    pub(super) open: [u64; 32],
    /// The rows that are still to be decided, and the columns without a queen.
    pub(super) rows: u64,
    pub(super) columns: u64,
}

/// The children of a node.
#[derive(Clone, Copy)]
pub(super) enum Branch {
    /// A queen on one of these columns of the row, or else, if the row may stay empty, none.
    Row {
        row: u32,
        columns: u64,
        may_stay_empty: bool,
    },
    /// A queen on one of these rows of the column.
    Column {
        column: u32,
        rows: u64,
    },
    /// One child, which is the node itself.
    Wait,
    DeadEnd,
}

impl Node {
    /// Any open square of this row.
    pub(super) fn in_row(&self, row: u32) -> Branch {
        Branch::Row { row, columns: self.open[row as usize], may_stay_empty: false }
    }

    /// Any open square of this column, unless it has its queen.
    pub(super) fn in_column(&self, column: u32) -> Branch {
        if self.columns >> column & 1 == 0 {
            return Branch::Wait;
        }
        let rows = (0..).zip(&self.open).fold(0, |rows, (row, open)| rows | (open >> column & 1) << row);
        Branch::Column { column, rows: rows & self.rows }
    }

    fn child(mut self, branch: Branch, nth: u32) -> Node {
        let queen = match branch {
            Branch::Row { row, columns, .. } => {
                self.rows &= !(1 << row);
                ones(columns).nth(nth as usize).map(|column| Square::new(row, column))
            }
            Branch::Column { column, rows } => ones(rows).nth(nth as usize).map(|row| Square::new(row, column)),
            Branch::Wait | Branch::DeadEnd => None,
        };
        if let Some(queen) = queen {
            close_attacked(&mut self.open, queen);
            self.rows &= !(1 << queen.row);
            self.columns &= !(1 << queen.column);
        }
        self
    }
}

impl Branch {
    pub(super) fn children(self) -> u32 {
        match self {
            Branch::Row { columns, may_stay_empty, .. } => columns.count_ones() + u32::from(may_stay_empty),
            Branch::Column { rows, .. } => rows.count_ones(),
            Branch::Wait => 1,
            Branch::DeadEnd => 0,
        }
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
/// node and its level. The sample has a fixed seed.
pub(super) fn probe(root: Node, depth: u32, population: u32, branch: impl Fn(&Node, u32) -> Branch) -> Size {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut sample = vec![root];
    let mut size = Size { nodes: 0.0, leaves: 1.0 };
    for level in 0..depth {
        let branches: Vec<Branch> = sample.iter().map(|node| branch(node, level)).collect();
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
