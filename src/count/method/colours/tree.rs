//! Plans in which order a colour's rows fill up: a prefix tree, with the shared rows of each group at a leaf.
//!
//! Two branches that start from one node share the work of making its lists. But a node that suits both may have more
//! outer rows than each would choose alone, and so longer lists, which each of them has to read. The tree is built from
//! the leaves to the root, and weighs the one against the other. No count depends on its shape.

use super::groups::{Branch, Group, build_tree};
use super::split::{Set, members, one_of};

/// The tree for these groups, of which there is at least one.
pub(super) fn tree(groups: &[Group], all: Set) -> Branch {
    let rows = all.count_ones() as f32;
    // Both figures are fitted to the lengths of lists at N = 30. They grow fast with the colour's share of the queens.
    let share = (groups[0].shared.count_ones() + 2) as f32 / rows;
    let edge = (12.0 * share.powi(4)).min(5.0);
    let mut making = 100.0 * share.powi(8);
    let factors: [f32; 16] = std::array::from_fn(|row| 1.0 + edge * ((2 * row + 1) as f32 / rows - 1.0).powi(2));
    build_tree(groups, |children| {
        let parents = Costs { factors, making }.parents(children);
        making *= 0.75;
        parents
    })
}

/// The costs of one level of the tree. Their unit is the reading of a node that has only middle rows.
struct Costs {
    /// How much longer each row makes the lists than a middle one.
    factors: [f32; 16],
    /// The making of a node, with all above it, as a multiple of reading it once.
    making: f32,
}

impl Costs {
    fn reading(&self, rows: Set) -> f32 {
        members(rows).map(|row| self.factors[row as usize]).product()
    }

    /// Again and again, takes the parent that saves the most beside giving each of its children one of its own.
    fn parents(&self, children: &[Set]) -> Vec<Group> {
        let mut offers: Vec<Offer> = Vec::new();
        for &child in children {
            let parents = || one_of(child).map(|row| (child ^ row, self.reading(child ^ row)));
            let alone = parents().map(|(_, reading)| reading).fold(f32::MAX, f32::min) * (1.0 + self.making);
            offers.extend(parents().map(|(parent, reading)| Offer { parent, child, reading, alone }));
        }
        offers.sort_by_key(|offer| offer.parent);
        let saving = |offers: &&[Offer]| {
            offers.iter().map(|offer| offer.alone - offer.reading).sum::<f32>() - offers[0].reading * self.making
        };
        let mut parents = Vec::new();
        while let Some(best) =
            offers.chunk_by(|a, b| a.parent == b.parent).max_by(|a, b| saving(a).total_cmp(&saving(b)))
        {
            let parent = Group { shared: best[0].parent, sets: best.iter().map(|offer| offer.child).collect() };
            offers.retain(|offer| !parent.sets.contains(&offer.child));
            parents.push(parent);
        }
        parents
    }
}

/// A parent that a child could have.
struct Offer {
    parent: Set,
    child: Set,
    /// The cost of reading the parent, and that of the child's best parent if no other shares it.
    reading: f32,
    alone: f32,
}
