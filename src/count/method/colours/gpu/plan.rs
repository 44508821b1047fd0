//! The plan of a unit: the words that the shader reads, and the dispatches that count it.

use super::shader::{FIXED_COUNTERS, NODE, Stage, Step};
use crate::count::method::colours::split::Shade;

/// The most workgroups along one side of a dispatch, on every device. No set of 16 lines has as many subsets of a size,
/// so only the nodes can exceed it.
const MOST_NODES: u32 = 65_535;
/// A device that has no memory for heaps of so many placements is of no use.
pub(super) const LEAST_PLACEMENTS: u32 = 1 << 22;

/// What a device's buffers hold.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The placements, and the lists, of each heap.
    pub(super) placements: u32,
    pub(super) lists: u32,
    /// The tallies of a unit. Its plan may have as many words.
    pub(super) tallies: u32,
}

impl Room {
    /// All buffers together then take 2.6 times as much as one heap.
    pub(super) fn with_heaps_of(placements: u32) -> Self {
        let scale = placements.max(LEAST_PLACEMENTS);
        Room { placements, lists: scale / 16, tallies: scale }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub(super) words: Vec<u32>,
    pub(super) dispatches: Vec<Dispatch>,
    pub(super) tallies: u64,
    /// One for each counter past the fixed ones.
    pub(super) levels: Vec<Level>,
    /// How many products of two tallies the total adds up.
    pub(super) splits: u128,
}

#[derive(Clone, Copy)]
pub(super) struct Dispatch {
    pub(super) stage: Stage,
    /// Which of the two heaps it writes.
    pub(super) heap: usize,
    pub(super) step: Step,
    /// For lists: the sets of columns, the nodes, and 1.
    pub(super) workgroups: [u32; 3],
    /// The placements that a node may have to read. 0 for a dispatch that has no nodes, and is always short.
    pub(super) node_cost: f64,
}

/// The lists of one dispatch, which share a heap.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub(super) shade: Shade,
    /// How many sets of first rows they stem from. That is a fraction where those are cut into parts.
    pub(super) firsts: f64,
    /// Whether no plan could give them more room.
    pub(super) is_finest: bool,
}

impl Plan {
    /// Adds words, and tells where they start.
    pub(super) fn put(&mut self, words: impl IntoIterator<Item = u32>) -> u32 {
        let start = self.words.len() as u32;
        self.words.extend(words);
        start
    }

    pub(super) fn counters(&self) -> usize {
        FIXED_COUNTERS + self.levels.len()
    }

    /// Cuts the dispatches into submissions of about this `cost` each. A long dispatch is cut between its nodes.
    pub(super) fn submissions(&self, cost: f64) -> Vec<Vec<Dispatch>> {
        let mut all = Vec::new();
        let mut current = Vec::new();
        let mut left = cost;
        for mut rest in self.dispatches.iter().copied() {
            while rest.workgroups[1] > 0 {
                if left < rest.node_cost && !current.is_empty() {
                    all.push(std::mem::take(&mut current));
                    left = cost;
                }
                let mut part = rest;
                if rest.node_cost > 0.0 {
                    part.workgroups[1] = ((left / rest.node_cost) as u32).clamp(1, MOST_NODES).min(rest.workgroups[1]);
                }
                left = (left - f64::from(part.workgroups[1]) * rest.node_cost).max(0.0);
                rest.workgroups[1] -= part.workgroups[1];
                rest.step.nodes += NODE * part.workgroups[1];
                current.push(part);
            }
        }
        all.push(current);
        all
    }
}
