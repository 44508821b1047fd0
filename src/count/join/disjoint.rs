//! Counts the pairs of a key and a query that share no bit.
//!
//! Keys that have a bit need only meet the queries that lack it. So the keys are split, again and again, on the bit
//! that the most keys and queries have, until they fit a [`leaf`](super::leaf). Only whole leaves are split off.

use super::leaf::{KEYS, Leaf};
use crate::control::{Control, Stop};
use crate::simd::{Backend, SLACK, Simd, first_lanes, with_simd};

/// Words of each list that vote on the bit to split on.
const SAMPLE: usize = 64;
/// Queries that a leaf meets between two looks at the flag.
const STRETCH: usize = 1 << 20;

/// Two lists of queries, whose pairs are counted apart.
pub(super) type Queries<'a> = [&'a [u64]; 2];

pub(super) struct Disjoint {
    splitter: Splitter,
    /// The filtered queries of each level of splitting, one after another.
    filtered: Vec<u64>,
}

struct Splitter {
    backend: Backend,
    leaf: Leaf,
    moved_keys: Vec<u64>,
    /// Queries met since the last look at the flag.
    met: usize,
}

impl Disjoint {
    pub(super) fn new(backend: Backend) -> Self {
        Disjoint { splitter: Splitter { backend, leaf: Leaf::new(), moved_keys: Vec::new(), met: 0 }, filtered: Vec::new() }
    }

    /// The pairs with each list of queries. It reorders the keys.
    pub(super) fn pairs(&mut self, keys: &mut [u64], queries: Queries<'_>, control: &Control) -> Result<[u64; 2], Stop> {
        // A filter keeps about 0.55 of the queries, so all levels together take about twice the first.
        for (room, len) in [(&mut self.splitter.moved_keys, keys.len()), (&mut self.filtered, 3 * (queries[0].len() + queries[1].len()))] {
            room.resize(room.len().max(len + 4 * SLACK), 0);
        }
        let mut pairs = [0; 2];
        self.splitter.split(keys, queries, &mut self.filtered, &mut pairs, control)?;
        Ok(pairs)
    }
}

pub static STATS: [std::sync::atomic::AtomicU64; 3] = [const { std::sync::atomic::AtomicU64::new(0) }; 3];

impl Splitter {
    fn split(&mut self, mut keys: &mut [u64], queries: Queries<'_>, room: &mut [u64], pairs: &mut [u64; 2], control: &Control) -> Result<(), Stop> {
        let len = queries[0].len() + queries[1].len();
        if len == 0 {
            return Ok(());
        }
        let in_queries = if keys.len() > KEYS { with_simd!(self.backend, |_simd| bit_counts(queries[usize::from(queries[0].is_empty())])) } else { [0; 64] };
        while keys.len() > KEYS && room.len() >= len + SLACK {
            self.poll(keys.len() + len, control)?;
            let Some(bit) = with_simd!(self.backend, |_simd| best_bit(keys, &in_queries)) else { break };
            let with_bit = with_simd!(self.backend, |simd| move_to_end(simd, keys, bit, &mut self.moved_keys));
            // The sample can promise a leaf that is not there. That leaf then meets all the queries.
            let (rest, last) = keys.split_at_mut(keys.len() - (with_bit / KEYS).max(1) * KEYS);
            if with_bit < KEYS {
                self.meet(last, queries, pairs, control)?;
            } else {
                let (first, end) = with_simd!(self.backend, |simd| {
                    let first = lacking(simd, queries[0], bit, room);
                    (first, first + lacking(simd, queries[1], bit, &mut room[first..]))
                });
                let (filtered, deeper) = room.split_at_mut(end);
                self.split(last, filtered.split_at(first).into(), deeper, pairs, control)?;
            }
            keys = rest;
        }
        keys.chunks(KEYS).try_for_each(|keys| self.meet(keys, queries, pairs, control))
    }

    fn meet(&mut self, keys: &[u64], queries: Queries<'_>, pairs: &mut [u64; 2], control: &Control) -> Result<(), Stop> {
        if crate::tune(7) == 1 { STATS[0].fetch_add(1, std::sync::atomic::Ordering::Relaxed); STATS[1].fetch_add((queries[0].len() + queries[1].len()) as u64, std::sync::atomic::Ordering::Relaxed); }
        let found = with_simd!(self.backend, |simd| self.leaf.pairs(simd, keys, queries));
        *pairs = [pairs[0] + found[0], pairs[1] + found[1]];
        self.poll(KEYS + queries[0].len() + queries[1].len(), control)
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

/// The bit that spares the most tests, among those that a whole leaf of keys has.
#[inline(always)]
fn best_bit(keys: &[u64], in_queries: &[u8; 64]) -> Option<u64> {
    let (in_keys, fewest) = (bit_counts(keys), (KEYS * SAMPLE).div_ceil(keys.len()) as u32 + crate::tune(3));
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
