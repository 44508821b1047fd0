//! Tests each query against 512 keys at once.
//!
//! The keys are transposed into slices: for each bit of a word, 512 bits that tell which keys have it. The bits that
//! both sides use are taken six at a time, and a table holds, for each value of those six, the keys that have none of
//! them. A query then costs one look-up a table, and a population count of what all its entries share.

use super::disjoint::Queries;
use crate::simd::{Gather, Line, Simd, ones};

pub(super) const KEYS: usize = 512;
/// Bits that a table covers. Five tables of six bits take 20 KiB, which leaves room in the first-level cache.
const BITS: usize = 6;
const MOST_TABLES: usize = 64usize.div_ceil(BITS);

type Table = [Line; 1 << BITS];

pub(super) struct Leaf {
    slices: Box<[Line; 64]>,
    tables: Box<[Table; MOST_TABLES]>,
}

impl Leaf {
    pub(super) fn new() -> Self {
        Leaf { slices: bytemuck::zeroed_box(), tables: bytemuck::zeroed_box() }
    }

    /// The pairs of one of at most [`KEYS`] keys and a query that share no bit, for each list of queries.
    #[inline(always)]
    pub(super) fn pairs<S: Simd>(&mut self, simd: S, keys: &[u64], queries: Queries<'_>) -> [u64; 2] {
        let live = union(keys) & (union(queries[0]) | union(queries[1]));
        self.transpose(simd, keys);
        let tables = (live.count_ones() as usize).div_ceil(BITS).max(4);
        self.fill(simd, keys.len(), live, tables);
        let live = Gather::new(live);
        match tables {
            4 => self.look_up::<S, 4>(simd, queries, &live),
            5 => self.look_up::<S, 5>(simd, queries, &live),
            6 => self.look_up::<S, 6>(simd, queries, &live),
            7 => self.look_up::<S, 7>(simd, queries, &live),
            8 => self.look_up::<S, 8>(simd, queries, &live),
            9 => self.look_up::<S, 9>(simd, queries, &live),
            10 => self.look_up::<S, 10>(simd, queries, &live),
            _ => self.look_up::<S, MOST_TABLES>(simd, queries, &live),
        }
    }

    /// Transposes eight 64 x 64 bit matrices, one in each word of the lines. Key `8 * i + j` becomes bit `i` of word `j`.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, keys: &[u64]) {
        bytemuck::cast_slice_mut(&mut self.slices[..])[..keys.len()].copy_from_slice(keys);
        for part in (0..8).step_by(S::WORDS) {
            // Three rounds of swaps among lines 8 apart, then three among neighbours, each in registers.
            for first in 0..8 {
                self.swap_blocks::<S, 8>(simd, first, part);
            }
            for first in 0..8 {
                self.swap_blocks::<S, 1>(simd, 8 * first, part);
            }
        }
    }

    #[inline(always)]
    fn swap_blocks<S: Simd, const APART: usize>(&mut self, simd: S, first: usize, part: usize) {
        let mut lines = [simd.splat64(0); 8];
        for (at, line) in lines.iter_mut().enumerate() {
            *line = simd.load64(&self.slices[first + at * APART].0[part..]);
        }
        for step in [4, 2, 1] {
            let shift = (step * APART) as u32;
            let low = simd.splat64(u64::MAX / ((1 << shift) + 1));
            for pair in 0..4 {
                let at = pair / step * 2 * step + pair % step;
                let (a, b) = (lines[at], lines[at + step]);
                lines[at] = simd.or(simd.and(a, low), simd.without(simd.shl64(b, shift), low));
                lines[at + step] = simd.or(simd.and(simd.shr64(a, shift), low), simd.without(b, low));
            }
        }
        for (at, &line) in lines.iter().enumerate() {
            simd.store64(&mut self.slices[first + at * APART].0[part..], line);
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, keys: usize, live: u64, tables: usize) {
        let present = Line(std::array::from_fn(|word| u64::MAX.unbounded_shr(64 - ((keys + 7 - word) / 8) as u32)));
        let mut bits = ones(live);
        for table in &mut self.tables[..tables] {
            // The last table may have fewer bits. No query reaches the entries for the others.
            let mut slices = [&present; BITS];
            for slice in &mut slices {
                *slice = &self.slices[bits.next().unwrap_or(0) as usize % 64];
            }
            for part in (0..8).step_by(S::WORDS) {
                let (mut clear, mut any) = ([simd.load64(&present.0[part..]); 8], [simd.splat64(0); 8]);
                for bit in 0..3 {
                    let (low, high) = (simd.load64(&slices[bit].0[part..]), simd.load64(&slices[bit + 3].0[part..]));
                    for below in 0..1 << bit {
                        clear[1 << bit | below] = simd.without(clear[below], low);
                        any[1 << bit | below] = simd.or(any[below], high);
                    }
                }
                for (entries, &any) in table.chunks_exact_mut(8).zip(&any) {
                    for (entry, &clear) in entries.iter_mut().zip(&clear) {
                        simd.store64(&mut entry.0[part..], simd.without(clear, any));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn look_up<S: Simd, const TABLES: usize>(&self, simd: S, queries: Queries<'_>, live: &Gather) -> [u64; 2] {
        let mut pairs = [0; 2];
        for (pairs, queries) in pairs.iter_mut().zip(queries) {
            for group in queries.chunks(S::TALLIES / (8 / S::WORDS)) {
                let mut counters = simd.splat64(0);
                for &query in group {
                    let query = simd.gather(query, live) as usize;
                    for part in (0..8).step_by(S::WORDS) {
                        let mut clear = simd.splat64(u64::MAX);
                        for table in 0..TABLES {
                            let entry = &self.tables[table][query >> (BITS * table) & ((1 << BITS) - 1)];
                            clear = simd.and(clear, simd.load64(&entry.0[part..]));
                        }
                        counters = simd.tally(counters, clear);
                    }
                }
                *pairs += simd.total(counters);
            }
        }
        pairs
    }
}

#[inline(always)]
fn union(words: &[u64]) -> u64 {
    words.iter().fold(0, |all, word| all | word)
}
