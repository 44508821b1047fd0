//! Counts the pairs of words, one from each of two lists, that share no bit: the orthogonal vectors problem. The words
//! of one list are called *keys*, and those of the other *queries*.
//!
//! A [`leaf`](super::leaf) holds 512 keys, and tests one query against them all at once. So the work is the number of
//! queries that each leaf has to see. If all keys of a leaf have some bit, it can skip the queries that have that bit.
//! To make such leaves, the keys with the bit that is commonest in both lists are split off, or *peeled*, from the pool
//! of keys. They are split again by another bit, and so on, for as long as they still fill a leaf:
//!
//! ```text
//!   pool    [ the rest                | with bit a                 ]
//!                                     [ the rest  | with a and b   ]
//!   meets     all queries               without a   without a or b
//! ```
//!
//! At every level, the queries that were left out clash with every key of the pool. Keys leave the pool from its end,
//! in whole leaves, and each is in one leaf only. So every pair that fits is counted once, whichever bits are picked.

use super::leaf::{KEYS, Leaf, Pairs, Queries};
use super::partition::{best_bit, bit_counts, lacking, move_to_end};
use crate::runtime::control::{Control, Halt, Stop};
use crate::runtime::memory;
use crate::simd::{Backend, SLACK, with_simd};

/// With fewer queries, choosing a bit costs more than it spares.
const FEWEST_QUERIES: usize = 400;
/// How many words are handled between two checks for a stop.
const STRETCH: usize = 1 << 20;

/// One worker's memory.
pub(super) struct Disjoint {
    peeler: Peeler,
    /// The queries of each level of peeling, one level after another.
    filtered: Vec<u64>,
}

struct Peeler {
    backend: Backend,
    leaf: Leaf,
    moved_keys: Vec<u64>,
    pairs: Pairs,
    /// Words handled since the last check for a stop.
    handled: usize,
}

impl Disjoint {
    pub(super) fn new(backend: Backend) -> Self {
        let peeler = Peeler { backend, leaf: Leaf::new(), moved_keys: Vec::new(), pairs: Pairs::default(), handled: 0 };
        Disjoint { peeler, filtered: Vec::new() }
    }

    /// Keys and queries each come in two lists: the words that count twice under the [`Rule`](super::rule::Rule), and
    /// the few that count once. It reorders the keys.
    pub(super) fn pairs(
        &mut self,
        [twice, once]: [&mut [u64]; 2],
        queries: [&[u64]; 2],
        control: &Control,
    ) -> Result<Pairs, Halt> {
        let Disjoint { peeler, filtered } = self;
        let queries = with_simd!(peeler.backend, |_simd| Queries::new(queries));
        memory::lengthen(&mut peeler.moved_keys, twice.len().max(once.len()) + SLACK)?;
        // A level keeps about 0.55 of the queries, so all levels together take less than twice their number.
        memory::lengthen(filtered, 3 * queries.len() + SLACK)?;
        peeler.pairs = Pairs::default();

        // The last leaf meets all the queries whatever it holds. So it is filled up, first with keys that count once.
        let peeled = once.len().saturating_sub(KEYS).next_multiple_of(KEYS).min(once.len());
        peeler.peel(once, peeled, queries, filtered, control)?;
        // Peeling takes every key for one that counts twice.
        peeler.pairs.twice = 0;
        let once = &once[..once.len() - peeled];
        let last = twice.len().min(Leaf::room_beside(once.len()));
        peeler.peel(twice, twice.len() - last, queries, filtered, control)?;
        peeler.meet([&twice[..last], once], queries, control)?;
        Ok(peeler.pairs)
    }
}

impl Peeler {
    /// Moves `wanted` keys of its choice to the end of the pool, and counts their pairs with the queries.
    fn peel(
        &mut self,
        mut pool: &mut [u64],
        mut wanted: usize,
        queries: Queries<'_>,
        room: &mut [u64],
        control: &Control,
    ) -> Result<(), Stop> {
        if wanted == 0 || queries.len() == 0 {
            return Ok(());
        }
        let is_worth_filtering = queries.len() >= FEWEST_QUERIES && room.len() >= queries.len() + SLACK;
        let sampled = queries.lists[usize::from(queries.lists[0].is_empty())];
        let in_queries = is_worth_filtering.then(|| with_simd!(self.backend, |_simd| bit_counts(sampled)));
        while wanted > 0 {
            // Only the first leaf is not full: the fewer its keys, the more bits they can share.
            let len = pool.len();
            let first_leaf = (wanted - 1) % KEYS + 1;
            let taken = match in_queries.as_ref().and_then(|in_queries| self.gather(pool, first_leaf, in_queries)) {
                Some((bit, with_bit)) => {
                    self.poll(len + queries.len(), control)?;
                    let (lacking, deeper) = self.filter(queries, bit, room);
                    let taken = wanted.min(first_leaf + (with_bit - first_leaf) / KEYS * KEYS);
                    self.peel(&mut pool[len - with_bit..], taken, lacking, deeper, control)?;
                    taken
                }
                None => {
                    self.meet([&pool[len - first_leaf..], &[]], queries, control)?;
                    first_leaf
                }
            };
            pool = &mut pool[..len - taken];
            wanted -= taken;
        }
        Ok(())
    }

    /// Moves the keys with the best bit to the end of the pool. Returns the bit and their number, if that is `fewest`
    /// or more.
    fn gather(&mut self, pool: &mut [u64], fewest: usize, in_queries: &[u8; 64]) -> Option<(u64, usize)> {
        if pool.len() <= fewest {
            return None;
        }
        let bit = with_simd!(self.backend, |_simd| best_bit(pool, fewest, in_queries))?;
        let with_bit = with_simd!(self.backend, |simd| move_to_end(simd, pool, bit, &mut self.moved_keys));
        (with_bit >= fewest).then_some((bit, with_bit))
    }

    /// The queries that lack `bit`, at the start of `room`, and the room that is left.
    fn filter<'a>(&self, queries: Queries<'_>, bit: u64, room: &'a mut [u64]) -> (Queries<'a>, &'a mut [u64]) {
        let (twice, all) = with_simd!(self.backend, |simd| {
            let twice = lacking(simd, queries.lists[0], bit, room);
            (twice, twice + lacking(simd, queries.lists[1], bit, &mut room[twice..]))
        });
        let (filtered, left) = room.split_at_mut(all);
        (Queries { lists: filtered.split_at(twice).into(), union: queries.union & !bit }, left)
    }

    fn meet(&mut self, keys: [&[u64]; 2], queries: Queries<'_>, control: &Control) -> Result<(), Stop> {
        with_simd!(self.backend, |simd| self.leaf.meet(simd, keys, queries, &mut self.pairs));
        self.poll(KEYS + queries.len(), control)
    }

    fn poll(&mut self, words: usize, control: &Control) -> Result<(), Stop> {
        self.handled += words;
        if self.handled >= STRETCH {
            self.handled = 0;
            control.check()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn pairs_agree_with_testing_every_pair() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        let shapes = [
            [0, 0, 5, 5],
            [1, 0, 1, 0],
            [512, 0, 900, 1],
            [513, 64, 0, 700],
            [3000, 449, 2500, 90],
            [1500, 1100, 1200, 600],
        ];
        for (lens, width) in
            shapes.into_iter().flat_map(|lens| [9, 30, 36, 41, 47, 53, 59, 64].map(|width| (lens, width)))
        {
            let [keys, keys_once, queries, queries_once] =
                lens.map(|len| (0..len).map(|_| (rng.next_u64() & rng.next_u64()) >> (64 - width)).collect::<Vec<_>>());
            let plain =
                |a: &[u64], b: &[u64]| a.iter().map(|a| b.iter().filter(|&b| a & b == 0).count() as u64).sum::<u64>();
            let twice = plain(&keys, &queries);
            let all = twice + plain(&keys, &queries_once) + plain(&keys_once, &[&queries[..], &queries_once].concat());
            for backend in Backend::all() {
                let [mut keys, mut keys_once] = [keys.clone(), keys_once.clone()];
                let pairs = Disjoint::new(backend)
                    .pairs([&mut keys, &mut keys_once], [&queries, &queries_once], &Control::default())
                    .unwrap();
                assert_eq!((pairs.all, pairs.twice), (all, twice), "{lens:?} of {width} bits on {backend:?}");
            }
        }
    }
}
