//! Checks the journals of a count against each other, where they overlap.
//!
//! Take the positions at which records start or end as the nodes of a graph, and each record as an edge that carries
//! its sums:
//!
//! ```text
//!   journal A   0 ---- 40 ----> 10 ---- 52 ----> 20
//!   journal B   0 ------------- 92 ------------> 20      a cycle, and 40 + 52 = 92
//! ```
//!
//! The total is known once a path joins the first position to the last. A cycle means that some units were counted
//! twice. If its sums agree, that confirms those units, and otherwise the journals conflict. A record that lies within
//! another, but on no cycle, can only be checked to be no larger than that other.

use std::collections::VecDeque;
use std::ops::Range;

use twox_hash::XxHash3_128;

use super::ledger::{Record, covered, union};
use super::running_sums::RunningSums;
use super::snapshot::{Entry, Journals};
use crate::error::{Error, ErrorKind, Result};

pub(super) struct Comparison {
    pub(super) running: RunningSums,
    /// The positions that any journal has.
    pub(super) finished: Vec<Range<u64>>,
    /// The units that were counted twice with the same result, and those counted twice that cannot be compared.
    pub(super) confirmed: u64,
    pub(super) uncompared: u64,
}

struct Edge<'a> {
    record: Record,
    entry: &'a Entry,
    nodes: [usize; 2],
    closes_cycle: bool,
}

impl Edge<'_> {
    fn positions(&self) -> Range<u64> {
        self.record.positions.clone()
    }

    fn other_end(&self, node: usize) -> usize {
        self.nodes[0] ^ self.nodes[1] ^ node
    }

    /// The error for a record whose sums contradict those of the `others`.
    fn conflict<'a>(&self, others: impl IntoIterator<Item = &'a Edge<'a>>) -> Error {
        let mut paths: Vec<_> = others.into_iter().map(|other| &other.entry.path).collect();
        paths.retain(|&path| *path != self.entry.path);
        paths.sort_unstable();
        paths.dedup();
        let others = paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(" and ");
        let Range { start, end } = self.positions();
        let message = format!("this journal conflicts with {others} on the count of units {start} to {end}");
        Error::new(ErrorKind::JournalsConflict, message).in_journal(&self.entry.path)
    }
}

impl Comparison {
    pub(super) fn new(journals: &Journals) -> Result<Self> {
        let mut edges = edges(journals);
        let ends = edges.iter().flat_map(|edge| [edge.record.positions.start, edge.record.positions.end]);
        let mut running = RunningSums::new(ends.collect());
        for at in 0..edges.len() {
            let edge = &mut edges[at];
            edge.nodes = running.nodes(&edge.record.positions).unwrap_or_default();
            let known = running.relate(edge.nodes, edge.record.sums);
            edge.closes_cycle = known.is_some();
            if known.is_some_and(|known| known != edge.record.sums) {
                return Err(edges[at].conflict(shortest_path(&edges[..at], edges[at].nodes, running.len())));
            }
        }
        check_parts(&edges)?;
        // A copy agrees with its original, and confirms nothing.
        let originals = &edges[..edges.partition_point(|edge| !edge.entry.is_copy)];
        let confirmed = covered(on_cycles(originals, running.len()));
        let uncompared = covered(overlaps(originals.iter().map(Edge::positions).collect())) - confirmed;
        Ok(Comparison { running, finished: union(edges.iter().map(Edge::positions)), confirmed, uncompared })
    }
}

/// An edge for each record, with those of copied journals last. If a journal overlaps no other, there is nothing to
/// compare, so its neighbouring records become one edge.
fn edges(journals: &Journals) -> Vec<Edge<'_>> {
    let share = |entry: &Entry| entry.shard.positions(journals.job.units);
    let begun = || journals.entries.iter().filter(|entry| !entry.ledger.records().is_empty());
    let shared = union(overlaps(begun().map(share).collect()));
    let mut edges = Vec::new();
    for entry in begun().filter(|entry| !entry.is_copy).chain(begun().filter(|entry| entry.is_copy)) {
        let Range { start, end } = share(entry);
        let next_shared = shared.get(shared.partition_point(|range| range.end <= start));
        let joined = next_shared.is_none_or(|range| range.start >= end).then(|| entry.ledger.joined(|_| 0));
        let records = joined.as_ref().unwrap_or(&entry.ledger).records().iter().cloned();
        edges.extend(records.map(|record| Edge { record, entry, nodes: [0; 2], closes_cycle: false }));
    }
    edges
}

/// Ranges that together hold the positions that two or more of `ranges` hold.
fn overlaps(mut ranges: Vec<Range<u64>>) -> impl Iterator<Item = Range<u64>> {
    ranges.sort_by_key(|range| range.start);
    ranges.into_iter().scan(0, |reached: &mut u64, range| {
        let before = std::mem::replace(reached, range.end.max(*reached));
        Some(range.start..range.end.min(before))
    })
}

/// The fewest edges that join two nodes, so that a conflict names no journal that has no part in it.
fn shortest_path<'a>(edges: &'a [Edge<'a>], [start, end]: [usize; 2], nodes: usize) -> Vec<&'a Edge<'a>> {
    let mut at_node = vec![Vec::new(); nodes];
    let mut reached_by = vec![None::<&Edge<'_>>; nodes];
    edges.iter().for_each(|edge| edge.nodes.iter().for_each(|&node| at_node[node].push(edge)));
    let mut frontier = VecDeque::from([start]);
    while let Some(node) = frontier.pop_front() {
        for &edge in &at_node[node] {
            let next = edge.other_end(node);
            if next != start && reached_by[next].is_none() {
                reached_by[next] = Some(edge);
                frontier.push_back(next);
            }
        }
    }
    let mut node = end;
    std::iter::from_fn(|| reached_by[node].inspect(|edge| node = edge.other_end(node))).collect()
}

/// Refuses a record whose sums are less than those of other records that lie side by side within it.
fn check_parts(edges: &[Edge<'_>]) -> Result<()> {
    let mut sorted: Vec<&Edge<'_>> = edges.iter().collect();
    sorted.sort_by_key(|edge| (edge.nodes[0], std::cmp::Reverse(edge.nodes[1])));
    sorted.dedup_by_key(|edge| edge.nodes);
    for (at, whole) in sorted.iter().enumerate() {
        let mut rest = &sorted[at + 1..];
        let mut parts = Vec::new();
        let mut left = whole.record.sums.each().map(Some);
        while let Some(&part) = rest.split_off_first().filter(|part| part.nodes[0] < whole.nodes[1]) {
            if part.nodes[1] <= whole.nodes[1] {
                parts.push(part);
                left = [0, 1, 2].map(|sum| left[sum]?.checked_sub(part.record.sums.each()[sum]));
                if left.contains(&None) {
                    return Err(whole.conflict(parts));
                }
                rest = &rest[rest.partition_point(|next| next.nodes[0] < part.nodes[1])..];
            }
        }
    }
    Ok(())
}

/// The positions of the edges that lie on a cycle.
///
/// These are all edges but the bridges, which are found by XOR hashing. The edges that closed no cycle form a spanning
/// forest, and each other edge marks both its ends with a hash. Then leaves are removed one by one, and each hands its
/// marks to its neighbour. Two equal marks cancel when they meet, so an edge is on a cycle if any mark crosses it.
fn on_cycles(edges: &[Edge<'_>], nodes: usize) -> Vec<Range<u64>> {
    #[derive(Clone, Copy, Default)]
    struct ForestNode {
        degree: usize,
        /// The numbers of its edges in the forest, and its marks, each combined by exclusive or.
        edges: usize,
        marks: u128,
    }
    let mut forest = vec![ForestNode::default(); nodes];
    let mut found = Vec::new();
    for (at, edge) in edges.iter().enumerate() {
        for end in edge.nodes {
            let node = &mut forest[end];
            if edge.closes_cycle {
                node.marks ^= XxHash3_128::oneshot(&at.to_le_bytes());
            } else {
                node.degree += 1;
                node.edges ^= at;
            }
        }
        found.extend(edge.closes_cycle.then(|| edge.positions()));
    }
    for first in 0..nodes {
        let mut leaf = first;
        while forest[leaf].degree == 1 {
            let ForestNode { edges: at, marks, .. } = std::mem::take(&mut forest[leaf]);
            found.extend((marks != 0).then(|| edges[at].positions()));
            leaf = edges[at].other_end(leaf);
            let node = &mut forest[leaf];
            node.degree -= 1;
            node.edges ^= at;
            node.marks ^= marks;
        }
    }
    found
}
