//! Symmetry breaking. Splits that the board's symmetries map to each other form an *orbit*, and have equally many
//! solutions. Only the split that ranks highest is counted, and its *weight* is the size of the orbit.
//!
//! Splits are compared by their even columns first. On an even board, the symmetries can move each of a split's four
//! sets into the place of the even columns (a mirror also swaps the colours). So one set alone rules a split out, if
//! it would then outrank the even columns. Only if it *ties* with them must the whole split be compared.
//!
//! On an odd board every line keeps its parity. There, only the even columns and even rows are compared, and every
//! choice of odd lines is counted.
//!
//! Frozen: both schemes depend on this file.

use std::cmp::Ordering;

use super::ranks::Ranking;
use super::split::{Axis, EvenColumns, EvenRows, LineClass, Set, Split};
use crate::board::symmetry::Symmetry;

/// The set of a split that a symmetry turns into one set of the split's image.
#[derive(Clone, Copy)]
pub(super) struct Preimage {
    pub(super) kind: LineClass,
    /// What happens to the set: [`REVERSED`], [`SWAPPED`], both or neither.
    pub(super) change: usize,
}

const REVERSED: usize = 1;
/// The colours swap, so that the light queens take the other lines.
const SWAPPED: usize = 2;

pub(super) struct Orbits {
    pub(super) axis: Axis,
    /// For each symmetry but the identity, the preimage of each set of the image.
    pub(super) images: Vec<[Preimage; 4]>,
    /// For each set, its rank after each change.
    pub(super) ranks: Vec<[u32; 4]>,
    is_odd: bool,
}

impl Orbits {
    /// `symmetries` is a group, with the identity first.
    pub(super) fn new(ranking: &Ranking, symmetries: &[Symmetry]) -> Self {
        let axis = ranking.axis;
        let is_odd = axis.n % 2 == 1;
        let preimage = |symmetry: &Symmetry, kind: LineClass| {
            let is_reversed = if kind.is_rows() { symmetry.reverses_rows } else { symmetry.reverses_columns };
            let swaps_colours = !is_odd && symmetry.reverses_rows != symmetry.reverses_columns;
            // Transposing swaps rows with columns, and reversing an even board swaps even lines with odd ones.
            let from_rows = kind.is_rows() != symmetry.transposes;
            let from_odd_lines = kind.is_odd() != (is_reversed && !is_odd);
            Preimage {
                kind: LineClass::ALL[usize::from(from_rows) + 2 * usize::from(from_odd_lines)],
                change: REVERSED * usize::from(is_reversed) + SWAPPED * usize::from(swaps_colours),
            }
        };
        let images = symmetries[1..].iter().map(|symmetry| LineClass::ALL.map(|kind| preimage(symmetry, kind)));
        let all = axis.all(EvenColumns);
        let ranks = (0..=all).map(|set| {
            let reversed = axis.reversed(EvenColumns, set);
            [set, reversed, set ^ all, reversed ^ all].map(|image| ranking.ranks[usize::from(image)])
        });
        Orbits { axis, images: images.collect(), ranks: ranks.collect(), is_odd }
    }

    pub(super) fn rank(&self, set: Set) -> u32 {
        self.ranks[usize::from(set)][0]
    }

    /// The size of the split's orbit if the split ranks highest in it, and otherwise 0.
    pub(super) fn weight(&self, split: Split) -> u32 {
        let compared = if self.is_odd { [split[EvenColumns], split[EvenRows], 0, 0] } else { split };
        let ranks = compared.map(|set| &self.ranks[usize::from(set)]);
        let mut fixed_by = 1;
        for preimages in &self.images {
            let ranked = preimages.iter().zip(ranks).take(if self.is_odd { 2 } else { 4 });
            match ranked.map(|(from, own)| ranks[from.kind][from.change % 4].cmp(&own[0])).find(|order| order.is_ne()) {
                Some(Ordering::Greater) => return 0,
                Some(_) => {}
                None => fixed_by += 1,
            }
        }
        (self.images.len() as u32 + 1) / fixed_by
    }

    /// The highest rank that a symmetry gives this set by making it the even columns, if one does.
    pub(super) fn rival(&self, kind: LineClass, set: Set) -> Option<u32> {
        let preimages = self.images.iter().map(|preimages| preimages[EvenColumns]);
        preimages.filter(|from| from.kind == kind).map(|from| self.ranks[usize::from(set)][from.change]).max()
    }

    /// Whether a split with this set and these even columns can have a weight.
    pub(super) fn allows(&self, even_columns: Set, kind: LineClass, set: Set) -> bool {
        if self.is_odd && kind == EvenRows {
            self.weight([even_columns, set, 0, 0]) > 0
        } else {
            self.rival(kind, set) <= Some(self.rank(even_columns))
        }
    }

    /// Whether this set ties with the even columns, or even outranks them. Splits that share their even lines, and have
    /// no such set, all have one weight.
    pub(super) fn ties(&self, even_columns: Set, kind: LineClass, set: Set) -> bool {
        !self.is_odd && self.rival(kind, set) >= Some(self.rank(even_columns))
    }

    /// The weight of an allowed split that has these even lines, and no tie.
    pub(super) fn untied_weight(&self, even_columns: Set, even_rows: Set) -> u32 {
        if self.is_odd { self.weight([even_columns, even_rows, 0, 0]) } else { self.images.len() as u32 + 1 }
    }

    /// How many symmetries leave every set of even columns as it is, and so thin out the even rows instead.
    pub(super) fn keeping_columns(&self) -> usize {
        let keeps = |preimage: Preimage| preimage.kind == EvenColumns && preimage.change == 0;
        1 + self.images.iter().filter(|preimages| keeps(preimages[EvenColumns])).count()
    }
}
