//! Works out the sums between two positions from the records that connect them: a weighted union-find.
//!
//! The *running sum* at a position is the sum of all units before it. A record gives the difference between the running
//! sums at its two ends. Positions whose difference is known belong to one set.

use std::ops::Range;

use crate::count::method::engine::Sums;

/// The nodes are the positions at which records start or end, numbered in order.
pub(super) struct RunningSums {
    positions: Vec<u64>,
    /// For each node, its parent, and its own running sum minus the parent's. A root is its own parent.
    links: Vec<(usize, Sums)>,
}

impl RunningSums {
    pub(super) fn new(mut positions: Vec<u64>) -> Self {
        positions.sort();
        positions.dedup();
        RunningSums { links: (0..positions.len()).map(|node| (node, Sums::default())).collect(), positions }
    }

    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// The numbers of a range's two ends, if both are among the positions.
    pub(super) fn nodes(&self, range: &Range<u64>) -> Option<[usize; 2]> {
        Some([self.positions.binary_search(&range.start).ok()?, self.positions.binary_search(&range.end).ok()?])
    }

    /// The root of `node`, and the running sum at `node` minus that at the root. It halves the path on the way.
    fn root(&mut self, mut node: usize) -> (usize, Sums) {
        let mut above_root = Sums::default();
        while self.links[node].0 != node {
            let (grandparent, above_grandparent) = self.links[self.links[node].0];
            self.links[node].0 = grandparent;
            self.links[node].1 += above_grandparent;
            above_root += self.links[node].1;
            node = grandparent;
        }
        (node, above_root)
    }

    /// The roots of both nodes, and the sums from start to end, supposing that the roots have equal running sums.
    fn compare(&mut self, [start, end]: [usize; 2]) -> (usize, usize, Sums) {
        let (start_root, at_start) = self.root(start);
        let (end_root, mut difference) = self.root(end);
        difference += at_start.negated();
        (start_root, end_root, difference)
    }

    /// The sums of the units in `range`, if records connect its ends.
    pub(super) fn between(&mut self, range: &Range<u64>) -> Option<Sums> {
        if range.is_empty() {
            return Some(Sums::default());
        }
        let (start_root, end_root, difference) = self.compare(self.nodes(range)?);
        (start_root == end_root).then_some(difference)
    }

    /// Records the sums between two nodes. If those were known already, it returns them instead.
    pub(super) fn relate(&mut self, nodes: [usize; 2], mut sums: Sums) -> Option<Sums> {
        let (start_root, end_root, difference) = self.compare(nodes);
        if start_root == end_root {
            return Some(difference);
        }
        sums += difference.negated();
        self.links[end_root] = (start_root, sums);
        None
    }
}
