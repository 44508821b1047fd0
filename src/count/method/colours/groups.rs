//! Sorts sets of rows into groups that share all but two rows. Frozen: scheme `colours-1` cuts its units from them.
//!
//! The shared rows are the group's stem. Queens are listed on the stem once for the whole group, so the work follows
//! the number of groups. Stems are gathered in the same way, a row at a time, into one tree.

use std::collections::BinaryHeap;

use super::split::{Set, members, pairs};

/// A group has at most one set for each lane.
pub(super) const LANES: usize = 16;

#[derive(Clone)]
pub(super) struct Group {
    pub(super) stem: Set,
    pub(super) sets: Vec<Set>,
}

/// The rows that a list has filled so far, and what follows from there.
pub(super) struct Branch {
    pub(super) rows: Set,
    /// Each has one row more. There are none on a stem.
    pub(super) branches: Vec<Branch>,
}

pub(super) fn sets(groups: &[Group]) -> impl Iterator<Item = Set> {
    groups.iter().flat_map(|group| &group.sets).copied()
}

/// Groups of at most `most` of `sets`, which have one size, with groups that share rows next to each other. Sets of
/// under two rows are their own stems.
pub(super) fn groups(sets: &[Set], all: Set, most: usize) -> Vec<Group> {
    if sets.first().is_none_or(|set| set.count_ones() < 2) {
        return sets.iter().map(|&set| Group { stem: set, sets: vec![set] }).collect();
    }
    let two_of = |set: Set| pairs(set).map(|[high, low]| 1 << high | 1 << low);
    let mut groups = cover(sets, all, most, two_of);
    let mut order = vec![0u16; usize::from(all) + 1];
    let (mut waiting, mut place) = (vec![tree(&groups, all)], 0);
    while let Some(branch) = waiting.pop() {
        (order[usize::from(branch.rows)], place) = (place, place + 1);
        waiting.extend(branch.branches);
    }
    groups.sort_by_key(|group| order[usize::from(group.stem)]);
    groups
}

/// A tree from no rows to the stem of each group, of which there is at least one.
pub(super) fn tree(groups: &[Group], all: Set) -> Branch {
    let mut stems: Vec<Set> = groups.iter().map(|group| group.stem).collect();
    stems.sort_unstable();
    stems.dedup();
    let mut level: Vec<Branch> = stems.into_iter().map(|rows| Branch { rows, branches: Vec::new() }).collect();
    while level[0].rows != 0 {
        let sets: Vec<Set> = level.iter().map(|branch| branch.rows).collect();
        let parents = cover(&sets, all, usize::MAX, |set| members(set).map(|row| 1 << row));
        let gather = |parent: Group| Branch {
            rows: parent.stem,
            branches: level.extract_if(.., |branch| parent.sets.contains(&branch.rows)).collect(),
        };
        level = parents.into_iter().map(gather).collect();
    }
    level.remove(0)
}

/// Greedy set cover: again and again, the stem that the most sets still wait on takes up to `most` of them. `parts`
/// gives what a set can lose to become a stem, or a stem can gain.
fn cover<P: Iterator<Item = Set>>(sets: &[Set], all: Set, most: usize, parts: impl Fn(Set) -> P) -> Vec<Group> {
    // For a set, 1 while it has no group. For a stem, how many such sets hold it.
    let mut waiting = vec![0u8; usize::from(all) + 1];
    let mut stems = Vec::new();
    for &set in sets {
        waiting[usize::from(set)] = 1;
        for stem in parts(set).map(|part| set ^ part) {
            stems.extend((waiting[usize::from(stem)] == 0).then_some(stem));
            waiting[usize::from(stem)] += 1;
        }
    }
    let entry = |count: u8, stem: Set| (usize::from(count).min(most), std::cmp::Reverse(spread(stem, all)), stem);
    let mut heap: BinaryHeap<_> = stems.into_iter().map(|stem| entry(waiting[usize::from(stem)], stem)).collect();
    let (mut groups, mut left) = (Vec::new(), sets.len());
    while let Some(best @ (.., stem)) = heap.pop().filter(|_| left > 0) {
        if best == entry(waiting[usize::from(stem)], stem) {
            let supersets = parts(all ^ stem).map(|part| stem | part);
            let sets: Vec<Set> = supersets.filter(|&set| waiting[usize::from(set)] == 1).take(most).collect();
            for &set in &sets {
                waiting[usize::from(set)] = 0;
                parts(set).for_each(|part| waiting[usize::from(set ^ part)] -= 1);
            }
            left -= sets.len();
            groups.push(Group { stem, sets });
        }
        heap.extend((waiting[usize::from(stem)] > 0).then(|| entry(waiting[usize::from(stem)], stem)));
    }
    groups
}

/// How far the rows lie from the middle. Rows near it have the fewest open squares, and so make the shortest lists.
fn spread(rows: Set, all: Set) -> u32 {
    members(rows).map(|row| (2 * row + 1).abs_diff(all.count_ones()).pow(2)).sum()
}
