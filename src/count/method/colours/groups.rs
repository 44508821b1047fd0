//! Sorts sets of rows into *groups*, whose sets share all but two rows. For example, {0 1 2 3}, {0 1 2 5} and {0 1 4 6}
//! can form a group that shares {0 1}.
//!
//! The placements on the shared rows are listed once for the whole group, so fewer groups mean less work. The groups'
//! shared rows are gathered in the same way, one row at a time, into a prefix tree.
//!
//! Frozen: both schemes cut their units from these groups.

use std::collections::BinaryHeap;
use std::convert::identity;

use super::split::{Set, members, one_of, two_of};

/// A group has at most one set for each lane.
pub(super) const LANES: usize = 16;

#[derive(Clone)]
pub(super) struct Group {
    pub(super) shared: Set,
    pub(super) sets: Vec<Set>,
}

/// A node of the tree: the rows that are filled so far, and the ways to go on.
pub(super) struct Branch {
    pub(super) rows: Set,
    /// Each has one row more. A leaf has none, and its rows are those that a group shares.
    pub(super) branches: Vec<Branch>,
}

pub(super) fn sets(groups: &[Group]) -> impl Iterator<Item = Set> {
    groups.iter().flat_map(|group| &group.sets).copied()
}

/// Sorts `sets`, which all have one size, into groups of at most `most`. Groups that are close in the tree come next to
/// each other. A set of fewer than two rows is a group by itself.
pub(super) fn groups(sets: &[Set], all: Set, most: usize) -> Vec<Group> {
    if sets.first().is_none_or(|set| set.count_ones() < 2) {
        return sets.iter().map(|&set| Group { shared: set, sets: vec![set] }).collect();
    }
    let mut groups = cover(sets, all, most, two_of, identity);
    let mut order = vec![0u16; usize::from(all) + 1];
    let mut waiting = vec![build_tree(&groups, |sets| cover(sets, all, usize::MAX, one_of, identity))];
    let mut place = 0;
    while let Some(branch) = waiting.pop() {
        order[usize::from(branch.rows)] = place;
        place += 1;
        waiting.extend(branch.branches);
    }
    groups.sort_by_key(|group| order[usize::from(group.shared)]);
    groups
}

/// Groups that hold each of `sets` or its mirror image, the best first. The sets have one size, of two rows or more.
pub(super) fn groups_up_to_mirror(sets: &[Set], all: Set, mirror: impl Fn(Set) -> Set) -> Vec<Group> {
    cover(sets, all, LANES, two_of, mirror)
}

/// A tree with no rows at its root, and the shared rows of each group at a leaf. There must be at least one group.
/// `parents` sorts the rows of one level's nodes into groups that share all but one.
pub(super) fn build_tree(groups: &[Group], mut parents: impl FnMut(&[Set]) -> Vec<Group>) -> Branch {
    let mut leaves: Vec<Set> = groups.iter().map(|group| group.shared).collect();
    leaves.sort_unstable();
    leaves.dedup();
    let mut level: Vec<Branch> = leaves.into_iter().map(|rows| Branch { rows, branches: Vec::new() }).collect();
    while level[0].rows != 0 {
        let sets: Vec<Set> = level.iter().map(|branch| branch.rows).collect();
        let gather = |parent: Group| Branch {
            rows: parent.shared,
            branches: level.extract_if(.., |branch| parent.sets.contains(&branch.rows)).collect(),
        };
        level = parents(&sets).into_iter().map(gather).collect();
    }
    level.remove(0)
}

/// Greedy set cover. Again and again, it finds the subset that the most ungrouped sets share, and makes a group of up
/// to `most` of them. `parts` gives the rows that a set may have beyond the shared ones: any one, or any two. A set
/// stands for its `mirror` image too, which then needs no group.
fn cover<P: Iterator<Item = Set>>(
    sets: &[Set],
    all: Set,
    most: usize,
    parts: impl Fn(Set) -> P,
    mirror: impl Fn(Set) -> Set,
) -> Vec<Group> {
    // For a set, 1 while it has no group. For a subset, how many such sets contain it.
    let mut waiting = vec![0u8; usize::from(all) + 1];
    let mut subsets = Vec::new();
    for &set in sets {
        waiting[usize::from(set)] = 1;
        for shared in parts(set).map(|part| set ^ part) {
            subsets.extend((waiting[usize::from(shared)] == 0).then_some(shared));
            waiting[usize::from(shared)] += 1;
        }
    }
    let entry = |count: u8, shared: Set| (usize::from(count).min(most), std::cmp::Reverse(spread(shared, all)), shared);
    let mut heap: BinaryHeap<_> =
        subsets.into_iter().map(|shared| entry(waiting[usize::from(shared)], shared)).collect();
    let mut groups = Vec::new();
    let mut left = sets.len();
    while let Some(best @ (.., shared)) = heap.pop().filter(|_| left > 0) {
        if best == entry(waiting[usize::from(shared)], shared) {
            let supersets = parts(all ^ shared).map(|part| shared | part);
            let mut sets = Vec::new();
            for set in supersets {
                if waiting[usize::from(set)] == 1 && sets.len() < most {
                    sets.push(set);
                    for set in [set, mirror(set)] {
                        if std::mem::take(&mut waiting[usize::from(set)]) == 1 {
                            parts(set).for_each(|part| waiting[usize::from(set ^ part)] -= 1);
                            left -= 1;
                        }
                    }
                }
            }
            groups.push(Group { shared, sets });
        }
        heap.extend((waiting[usize::from(shared)] > 0).then(|| entry(waiting[usize::from(shared)], shared)));
    }
    groups
}

/// How far the rows lie from the middle. Rows near it have the fewest open squares, and so make the shortest lists.
fn spread(rows: Set, all: Set) -> u32 {
    members(rows).map(|row| (2 * row + 1).abs_diff(all.count_ones()).pow(2)).sum()
}
