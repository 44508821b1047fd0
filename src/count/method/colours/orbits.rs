//! One split of each orbit under the board's symmetries, and its weight. Frozen: scheme `colours-1` rests on it.
//!
//! The split that ranks highest stands for its orbit, and the even columns rank first. On an even board the symmetries
//! move each of the four sets into that place, and a mirror swaps the colours too. So a set is ruled out by itself if
//! one of its images outranks the even columns, and only a tie needs a look at the whole split.
//!
//! On an odd board every line keeps its parity. There the even columns and even rows alone are ranked, and the odd
//! lines are all counted.

use std::cmp::{Ordering, Reverse};

use super::split::{EVEN_COLUMNS, EVEN_ROWS, Set, Split, all, line, lines, members};
use crate::board::symmetry::Symmetry;

/// Where one set of a split's image comes from.
#[derive(Clone, Copy)]
struct Source {
    kind: usize,
    /// What happens to the set: [`REVERSED`], [`SWAPPED`], both or neither.
    change: usize,
}

const REVERSED: usize = 1;
/// The colours swap, so that the light queens take the other lines.
const SWAPPED: usize = 2;

pub(super) struct Orbits {
    /// For each symmetry but the identity, the source of each set.
    images: Vec<[Source; 4]>,
    /// For each set, its rank after each change.
    ranks: Vec<[u32; 4]>,
    is_odd: bool,
}

impl Orbits {
    /// `symmetries` is a group, with the identity first.
    pub(super) fn new(n: u32, symmetries: &[Symmetry]) -> Self {
        let is_odd = n % 2 == 1;
        let source = |symmetry: &Symmetry, kind: usize| {
            let is_reversed = if kind % 2 == 1 { symmetry.reverses_rows } else { symmetry.reverses_columns };
            let swaps_colours = !is_odd && symmetry.reverses_rows != symmetry.reverses_columns;
            Source {
                kind: kind ^ usize::from(symmetry.transposes) ^ (2 * usize::from(is_reversed && !is_odd)),
                change: REVERSED * usize::from(is_reversed) + SWAPPED * usize::from(swaps_colours),
            }
        };
        let images = symmetries[1..].iter().map(|symmetry| std::array::from_fn(|kind| source(symmetry, kind)));
        Orbits { images: images.collect(), ranks: ranks(n), is_odd }
    }

    pub(super) fn rank(&self, set: Set) -> u32 {
        self.ranks[usize::from(set)][0]
    }

    /// The size of the split's orbit if the split stands for it, else 0.
    pub(super) fn weight(&self, split: Split) -> u32 {
        let (ranks, mut fixed_by) = (split.map(|set| &self.ranks[usize::from(set)]), 1);
        for sources in &self.images {
            let ranked = sources.iter().zip(ranks).take(if self.is_odd { 2 } else { 4 });
            match ranked
                .map(|(from, own)| ranks[from.kind % 4][from.change % 4].cmp(&own[0]))
                .find(|order| order.is_ne())
            {
                Some(Ordering::Greater) => return 0,
                Some(_) => {}
                None => fixed_by += 1,
            }
        }
        (self.images.len() as u32 + 1) / fixed_by
    }

    /// The highest rank that a symmetry gives this set by making it the even columns, if one does.
    pub(super) fn rival(&self, kind: usize, set: Set) -> Option<u32> {
        let sources = self.images.iter().map(|sources| sources[EVEN_COLUMNS]).filter(|source| source.kind == kind);
        sources.map(|source| self.ranks[usize::from(set)][source.change]).max()
    }

    /// Whether a split with this set and these even columns can have a weight.
    pub(super) fn allows(&self, even_columns: Set, kind: usize, set: Set) -> bool {
        if self.is_odd && kind == EVEN_ROWS {
            self.weight([even_columns, set, 0, 0]) > 0
        } else {
            self.rival(kind, set) <= Some(self.rank(even_columns))
        }
    }

    /// Whether this set ties with the even columns. Splits that share their even lines, and have only allowed sets
    /// without a tie, all have one weight.
    pub(super) fn ties(&self, even_columns: Set, kind: usize, set: Set) -> bool {
        !self.is_odd && self.rival(kind, set) == Some(self.rank(even_columns))
    }

    /// That weight.
    pub(super) fn untied_weight(&self, even_columns: Set, even_rows: Set) -> u32 {
        if self.is_odd { self.weight([even_columns, even_rows, 0, 0]) } else { self.images.len() as u32 + 1 }
    }

    /// How many symmetries leave every set of even columns as it is, and so thin out the even rows instead.
    pub(super) fn keeping_columns(&self) -> usize {
        let keeps = |source: Source| source.kind == EVEN_COLUMNS && source.change == 0;
        1 + self.images.iter().filter(|sources| keeps(sources[EVEN_COLUMNS])).count()
    }
}

/// Larger sets rank higher, so of two colours that a mirror swaps, the light one has more queens. Next, sets with lines
/// nearer the middle do: those have fewer placements to start from.
fn ranks(n: u32) -> Vec<[u32; 4]> {
    let all = all(n, EVEN_COLUMNS);
    let mut inwards: Vec<u32> = members(all).collect();
    inwards.sort_by_key(|&member| (Reverse((2 * line(EVEN_COLUMNS, member) + 1).abs_diff(n)), member));
    let rank =
        |set: Set| inwards.iter().rfold(set.count_ones(), |rank, member| rank << 1 | u32::from(set >> member & 1));
    let unchanged: Vec<u32> = (0..=all).map(rank).collect();
    let changes = |set: Set| {
        let reversed = set.reverse_bits() >> (16 - lines(n, EVEN_COLUMNS));
        [set, reversed, set ^ all, reversed ^ all].map(|image| unchanged[usize::from(image)])
    };
    (0..=all).map(changes).collect()
}
