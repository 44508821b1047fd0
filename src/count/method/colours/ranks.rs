//! The two schemes' ways to rank the sets of even columns. [Symmetry breaking](super::orbits) puts the highest of a
//! split's four sets in that place, so the ranking decides which of the equal splits is counted.
//!
//! Scheme `colours-2` uses that freedom to count the light queens of two splits at once. If they leave the first column
//! of an empty even board to the dark queens, they can be mirrored within the other columns. That keeps every column's
//! parity, and so their colour. The two sets of even columns are *twins*:
//!
//! ```text
//!   column   0 1 2 3 4 5 6 7        0 1 2 3 4 5 6 7
//!            D L L D L L D D   ->   D D D L L D L L        the light queens have as many placements as before
//! ```
//!
//! The dark queens' columns are not mirrored, so those are counted twice. But the light queens are the more, and take
//! most of the time. Sets that have a twin rank highest, so a split has one unless the light queens take all four
//! edges.
//!
//! Frozen: both schemes depend on this file.

use std::cmp::Reverse;

use super::groups::{groups_up_to_mirror, sets};
use super::split::{Axis, EvenColumns, Set, members};

/// A rank for each set of even columns. Larger sets rank higher, so where a mirror swaps the colours, the light one has
/// more queens.
pub(super) struct Ranking {
    pub(super) axis: Axis,
    pub(super) ranks: Vec<u32>,
    has_twins: bool,
}

impl Ranking {
    /// That of `colours-1`. Among sets of one size, those nearer the middle rank higher.
    pub(super) fn first(axis: Axis) -> Self {
        let inwards = inwards(axis);
        let rank =
            |set: Set| inwards.iter().rfold(set.count_ones(), |rank, member| rank << 1 | u32::from(set >> member & 1));
        Ranking { axis, ranks: (0..=axis.all(EvenColumns)).map(rank).collect(), has_twins: false }
    }

    /// That of `colours-2` on an even board. Among sets of one size, those that lack the outer lines rank higher, and
    /// twins are neighbours.
    pub(super) fn for_twins(axis: Axis, is_empty: bool) -> Self {
        let mut ranking = Ranking { axis, ranks: Vec::new(), has_twins: is_empty };
        let inwards = inwards(axis);
        let lacking = |set: Set| inwards.iter().fold(0, |lines, member| lines << 1 | !set >> member & 1);
        ranking.ranks = ranks(axis, |set| (lacking(set).max(lacking(ranking.twin(set).unwrap_or(set))), lacking(set)));
        ranking
    }

    /// That of `colours-2` on an odd board. There, a split is counted if its even rows rank above their mirror image,
    /// and not above its even columns. So the sets are ranked in the order in which the dark queens' rows form groups.
    /// The sets up to any rank then make full groups, where another order would leave gaps in many.
    pub(super) fn for_full_groups(axis: Axis) -> Self {
        let all = axis.all(EvenColumns);
        let mirror = |set: Set| axis.reversed(EvenColumns, set);
        let mut places = vec![(0, false); usize::from(all) + 1];
        for size in 2..=all.count_ones() {
            let dark_rows: Vec<Set> = (0..=all).filter(|set| set.count_ones() == size).collect();
            for (place, set) in sets(&groups_up_to_mirror(&dark_rows, all, mirror)).enumerate() {
                places[usize::from(mirror(set) ^ all)] = (place, false);
                places[usize::from(set ^ all)] = (place, true);
            }
        }
        Ranking { axis, ranks: ranks(axis, |set| places[usize::from(set)]), has_twins: false }
    }

    /// The twin of a set of even columns, if it has one.
    pub(super) fn twin(&self, set: Set) -> Option<Set> {
        let mirrored = (self.has_twins && set & 1 == 0).then(|| self.axis.reversed(EvenColumns, set) << 1);
        mirrored.filter(|&twin| twin != set)
    }
}

/// The even columns, from the edges to the middle.
fn inwards(axis: Axis) -> Vec<u32> {
    let mut inwards: Vec<u32> = members(axis.all(EvenColumns)).collect();
    inwards.sort_by_key(|&member| (Reverse(axis.moment(EvenColumns, 1 << member)), member));
    inwards
}

/// The place of each set, when they are sorted by size and then by `key`.
fn ranks<K: Ord>(axis: Axis, key: impl Fn(Set) -> K) -> Vec<u32> {
    let mut sets: Vec<Set> = (0..=axis.all(EvenColumns)).collect();
    sets.sort_by_cached_key(|&set| (set.count_ones(), key(set), set));
    let mut ranks = vec![0; sets.len()];
    (0..).zip(sets).for_each(|(rank, set)| ranks[usize::from(set)] = rank);
    ranks
}
