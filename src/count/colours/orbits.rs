//! One split of each orbit under the board's symmetries, and its weight. Frozen: scheme `colours-1` rests on it.
//!
//! The split that ranks highest stands for its orbit, and the even columns rank first. On an even board the symmetries
//! move each of the four sets into that place, and a mirror swaps the colours too. So a set is ruled out by itself if
//! one of its images outranks the even columns, and only a tie needs a look at the whole split.
//!
//! On an odd board every line keeps its parity. There the even columns and even rows alone are ranked, and the odd
//! lines are all counted.

use std::cmp::Ordering;

use super::split::{EVEN_COLUMNS, EVEN_ROWS, Set, Split, all, lines};
use crate::board::Symmetry;

/// Where one set of a split's image comes from.
#[derive(Clone, Copy)]
struct Source {
    kind: usize,
    is_reversed: bool,
    /// Every line if the colours swap, else none.
    swapped: Set,
}

pub(super) struct Orbits {
    /// For each symmetry but the identity, the sources of the sets that are ranked.
    images: Vec<Vec<Source>>,
    /// Each set of even lines, back to front.
    reversed: Vec<Set>,
    is_odd: bool,
}

/// Larger sets rank higher, so of two colours that a mirror swaps, the light one has more queens.
pub(super) fn rank(set: Set) -> u32 {
    set.count_ones() << 16 | u32::from(set)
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
                is_reversed,
                swapped: if swaps_colours { all(n, kind) } else { 0 },
            }
        };
        let ranked = if is_odd { 0..2 } else { 0..4 };
        Orbits {
            images: symmetries[1..]
                .iter()
                .map(|each| ranked.clone().map(|kind| source(each, kind)).collect())
                .collect(),
            reversed: (0..=all(n, EVEN_ROWS)).map(|set| set.reverse_bits() >> (16 - lines(n, EVEN_ROWS))).collect(),
            is_odd,
        }
    }

    fn image(&self, source: Source, set: Set) -> Set {
        source.swapped ^ if source.is_reversed { self.reversed[usize::from(set)] } else { set }
    }

    /// The size of the split's orbit if the split stands for it, else 0.
    pub(super) fn weight(&self, split: Split) -> u32 {
        let mut fixed_by = 1;
        for sources in &self.images {
            let images = sources.iter().map(|&source| rank(self.image(source, split[source.kind])));
            match images.cmp(split[..sources.len()].iter().map(|&set| rank(set))) {
                Ordering::Greater => return 0,
                Ordering::Equal => fixed_by += 1,
                Ordering::Less => {}
            }
        }
        (self.images.len() as u32 + 1) / fixed_by
    }

    /// The highest rank that a symmetry gives this set by making it the even columns, if one does.
    pub(super) fn rival(&self, kind: usize, set: Set) -> Option<u32> {
        let sources = self.images.iter().map(|sources| sources[EVEN_COLUMNS]).filter(|source| source.kind == kind);
        sources.map(|source| rank(self.image(source, set))).max()
    }

    /// Whether a split with this set and these even columns can have a weight.
    pub(super) fn allows(&self, even_columns: Set, kind: usize, set: Set) -> bool {
        if self.is_odd && kind == EVEN_ROWS {
            self.weight([even_columns, set, 0, 0]) > 0
        } else {
            self.rival(kind, set) <= Some(rank(even_columns))
        }
    }

    /// Whether this set ties with the even columns. Splits that share their even lines, and have only allowed sets
    /// without a tie, all have one weight.
    pub(super) fn ties(&self, even_columns: Set, kind: usize, set: Set) -> bool {
        !self.is_odd && self.rival(kind, set) == Some(rank(even_columns))
    }

    /// How many symmetries leave every set of even columns as it is, and so thin out the even rows instead.
    pub(super) fn keeping_columns(&self) -> usize {
        let keeps = |source: Source| source.kind == EVEN_COLUMNS && !source.is_reversed && source.swapped == 0;
        1 + self.images.iter().filter(|sources| keeps(sources[EVEN_COLUMNS])).count()
    }
}
