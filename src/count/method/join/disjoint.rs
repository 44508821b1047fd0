//! Counts the pairs of a key and a query that share no bit.
//!
//! Keys that have a bit need only meet the queries that lack it. So keys are peeled off a [`leaf`](super::leaf) at
//! a time, by the bit that the most keys and queries have, and among those by the next such bit, while enough are left.

use super::leaf::{KEYS, Leaf, Pairs, Queries};
use crate::runtime::control::{Control, Stop};
use crate::simd::{Backend, SLACK, Simd, first_lanes, with_simd};

/// Words of each list that vote on the bit to split on.
const SAMPLE: usize = 64;
/// With fewer queries, choosing a bit costs more than it spares.
const FEWEST_QUERIES: usize = 400;
/// Queries that a leaf meets between two looks at the flag.
const STRETCH: usize = 1 << 20;

pub(super) struct Disjoint {
    splitter: Splitter,
    /// The filtered queries of each level of splitting, one after another.
    filtered: Vec<u64>,
}

struct Splitter {
    backend: Backend,
    leaf: Leaf,
    moved_keys: Vec<u64>,
    pairs: Pairs,
    /// Words handled since the last look at the flag.
    met: usize,
}

impl Disjoint {
    pub(super) fn new(backend: Backend) -> Self {
        let splitter = Splitter { backend, leaf: Leaf::new(), moved_keys: Vec::new(), pairs: Pairs::default(), met: 0 };
        Disjoint { splitter, filtered: Vec::new() }
    }

    /// Keys and queries each come as the untied and the tied. It reorders the keys.
    pub(super) fn pairs(
        &mut self,
        [keys, tied_keys]: [&mut [u64]; 2],
        queries: [&[u64]; 2],
        control: &Control,
    ) -> Result<Pairs, Stop> {
        let Disjoint { splitter, filtered } = self;
        let queries = with_simd!(splitter.backend, |_simd| Queries::new(queries));
        // A filter keeps about 0.55 of the queries, so all levels together take less than twice their number.
        for (room, len) in
            [(&mut splitter.moved_keys, keys.len().max(tied_keys.len())), (&mut *filtered, 3 * queries.len())]
        {
            room.resize(room.len().max(len + SLACK), 0);
        }
        // One leaf meets all the queries, so it is filled up. The tied keys, which are few, go there.
        let beyond = tied_keys.len().saturating_sub(KEYS).next_multiple_of(KEYS).min(tied_keys.len());
        splitter.pairs = Pairs::default();
        splitter.peel(tied_keys, beyond, queries, filtered, control)?;
        splitter.pairs.untied = 0;
        let tied_keys = &tied_keys[..tied_keys.len() - beyond];
        let last = keys.len().min(Leaf::room_beside(tied_keys.len()));
        splitter.peel(keys, keys.len() - last, queries, filtered, control)?;
        splitter.meet([&keys[..last], tied_keys], queries, control)?;
        Ok(splitter.pairs)
    }
}

impl Splitter {
    /// Picks `wanted` keys of the pool, which end up at its end, and lets them meet the queries.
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
        let is_worth_splitting = queries.len() >= FEWEST_QUERIES && room.len() >= queries.len() + SLACK;
        let longer = queries.lists[usize::from(queries.lists[0].is_empty())];
        let in_queries = is_worth_splitting.then(|| with_simd!(self.backend, |_simd| bit_counts(longer)));
        while wanted > 0 {
            // Only the first leaf is not full: the fewer its keys, the more bits they can share.
            let first_leaf = (wanted - 1) % KEYS + 1;
            let bit = in_queries.as_ref().filter(|_| pool.len() > first_leaf);
            let bit =
                bit.and_then(|in_queries| with_simd!(self.backend, |_simd| best_bit(pool, first_leaf, in_queries)));
            let with_bit = bit
                .map_or(0, |bit| with_simd!(self.backend, |simd| move_to_end(simd, pool, bit, &mut self.moved_keys)));
            let len = pool.len();
            let taken = if let (Some(bit), Some(more)) = (bit, with_bit.checked_sub(first_leaf)) {
                self.poll(len + queries.len(), control)?;
                let (first, end) = with_simd!(self.backend, |simd| {
                    let first = lacking(simd, queries.lists[0], bit, room);
                    (first, first + lacking(simd, queries.lists[1], bit, &mut room[first..]))
                });
                let (filtered, deeper) = room.split_at_mut(end);
                let lacking = Queries { lists: filtered.split_at(first).into(), union: queries.union & !bit };
                let taken = wanted.min(first_leaf + more / KEYS * KEYS);
                self.peel(&mut pool[len - with_bit..], taken, lacking, deeper, control)?;
                taken
            } else {
                self.meet([&pool[len - first_leaf..], &[]], queries, control)?;
                first_leaf
            };
            (pool, wanted) = (&mut pool[..len - taken], wanted - taken);
        }
        Ok(())
    }

    fn meet(&mut self, keys: [&[u64]; 2], queries: Queries<'_>, control: &Control) -> Result<(), Stop> {
        with_simd!(self.backend, |simd| self.leaf.meet(simd, keys, queries, &mut self.pairs));
        self.poll(KEYS + queries.len(), control)
    }

    fn poll(&mut self, words: usize, control: &Control) -> Result<(), Stop> {
        self.met += words;
        if self.met >= STRETCH {
            self.met = 0;
            control.check()?;
        }
        Ok(())
    }
}

/// How many words of an even sample have each bit. The count of bit `8 * i + j` is at `8 * j + i`.
#[inline(always)]
fn bit_counts(words: &[u64]) -> [u8; 64] {
    let mut counts = [0u64; 8];
    for at in 0..SAMPLE {
        let word = words[(2 * at + 1) * words.len() / (2 * SAMPLE)];
        for (shift, bytes) in counts.iter_mut().enumerate() {
            *bytes += word >> shift & (u64::MAX / 255);
        }
    }
    bytemuck::cast(counts.map(u64::to_le_bytes))
}

/// The bit that spares the most tests, among those that at least `fewest` keys seem to have.
#[inline(always)]
fn best_bit(keys: &[u64], fewest: usize, in_queries: &[u8; 64]) -> Option<u64> {
    let (in_keys, fewest) = (bit_counts(keys), (fewest * SAMPLE).div_ceil(keys.len()) as u32);
    let mut best = 0;
    for at in 0..64 {
        let (keys, queries) = (u32::from(in_keys[at]), u32::from(in_queries[at]));
        best = best.max(if keys >= fewest { (keys * queries) << 8 | at as u32 } else { 0 });
    }
    (best >> 8 > 0).then(|| 1 << (best % 8 * 8 + best % 64 / 8))
}

/// Moves the keys that have `bit` to the end, and returns how many they are.
#[inline(always)]
fn move_to_end<S: Simd>(simd: S, keys: &mut [u64], bit: u64, moved: &mut [u64]) -> usize {
    let (whole, mut without, mut with) = (keys.len() / S::WORDS * S::WORDS, 0, 0);
    for at in (0..whole).step_by(S::WORDS) {
        let words = simd.load64(&keys[at..]);
        let has = simd.meet64(words, simd.splat64(bit));
        simd.pack64(&mut moved[with..], words, has);
        simd.pack64(&mut keys[without..], words, first_lanes(S::WORDS, S::WORDS) & !has);
        with += has.count_ones() as usize;
        without = at + S::WORDS - with;
    }
    for at in whole..keys.len() {
        (moved[with], keys[without]) = (keys[at], keys[at]);
        with += usize::from(moved[with] & bit != 0);
        without = at + 1 - with;
    }
    keys[without..].copy_from_slice(&moved[..with]);
    with
}

/// Copies the words that lack `bit` to `room`, and returns how many they are.
#[inline(always)]
fn lacking<S: Simd>(simd: S, words: &[u64], bit: u64, room: &mut [u64]) -> usize {
    let (vectors, mut len) = (words.chunks_exact(S::WORDS), 0);
    let rest = vectors.remainder();
    for words in vectors {
        let words = simd.load64(words);
        let lacks = first_lanes(S::WORDS, S::WORDS) & !simd.meet64(words, simd.splat64(bit));
        simd.pack64(&mut room[len..], words, lacks);
        len += lacks.count_ones() as usize;
    }
    for &word in rest {
        room[len] = word;
        len += usize::from(word & bit == 0);
    }
    len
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
            let [keys, tied_keys, queries, tied_queries] =
                lens.map(|len| (0..len).map(|_| (rng.next_u64() & rng.next_u64()) >> (64 - width)).collect::<Vec<_>>());
            let plain =
                |a: &[u64], b: &[u64]| a.iter().map(|a| b.iter().filter(|&b| a & b == 0).count() as u64).sum::<u64>();
            let untied = plain(&keys, &queries);
            let all = untied + plain(&keys, &tied_queries) + plain(&tied_keys, &[&queries[..], &tied_queries].concat());
            for backend in Backend::all() {
                let [mut keys, mut tied_keys] = [keys.clone(), tied_keys.clone()];
                let pairs = Disjoint::new(backend)
                    .pairs([&mut keys, &mut tied_keys], [&queries, &tied_queries], &Control::default())
                    .unwrap();
                assert_eq!((pairs.all, pairs.untied), (all, untied), "{lens:?} of {width} bits on {backend:?}");
            }
        }
    }
}
