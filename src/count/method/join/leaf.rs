//! Tests each query against 512 keys at once, by bit slicing and the method of Four Russians.
//!
//! The keys are transposed into *slices*: for each bit of a word, 512 bits that tell which keys have it. The bits that
//! occur in both keys and queries are taken six at a time. For each value of those six, a table holds the set of keys
//! that share no bit with it. A query then costs one look-up in each table, an AND of the entries, and a bit count.

use crate::simd::{CacheLine, Gather, Simd, ones};

pub(super) const KEYS: usize = 512;
/// Bits that a table covers. Five tables of six bits take 20 KiB, which leaves room in the first-level cache.
const BITS: usize = 6;
const MOST_TABLES: usize = 64usize.div_ceil(BITS);

type Table = [CacheLine; 1 << BITS];

/// The queries that count twice, those that count once, and a word with at least every bit that they have.
#[derive(Clone, Copy)]
pub(super) struct Queries<'a> {
    pub(super) lists: [&'a [u64]; 2],
    pub(super) union: u64,
}

impl<'a> Queries<'a> {
    #[inline(always)]
    pub(super) fn new(lists: [&'a [u64]; 2]) -> Self {
        Queries { lists, union: union(lists[0]) | union(lists[1]) }
    }

    pub(super) fn len(self) -> usize {
        self.lists[0].len() + self.lists[1].len()
    }
}

/// Pairs of a key and a query that share no bit: all, and those in which both count twice.
#[derive(Clone, Copy, Default)]
pub(super) struct Pairs {
    pub(super) all: u64,
    pub(super) twice: u64,
}

pub(super) struct Leaf {
    slices: Box<[CacheLine; 64]>,
    tables: Box<[Table; MOST_TABLES]>,
}

impl Leaf {
    pub(super) fn new() -> Self {
        Leaf { slices: bytemuck::zeroed_box(), tables: bytemuck::zeroed_box() }
    }

    /// How many keys that count twice fit beside `once` keys that count once. Those take their places 64 at a time.
    pub(super) fn room_beside(once: usize) -> usize {
        KEYS - once.next_multiple_of(64)
    }

    /// Adds the pairs of the keys, those that count twice and those that count once, with the queries.
    #[inline(always)]
    pub(super) fn meet<S: Simd>(&mut self, simd: S, keys: [&[u64]; 2], queries: Queries<'_>, pairs: &mut Pairs) {
        let live = (union(keys[0]) | union(keys[1])) & queries.union;
        let (present, twice) = self.lay_out(keys);
        self.transpose(simd);
        let tables = (live.count_ones() as usize).div_ceil(BITS).max(4);
        self.fill(simd, &present, live, tables);
        let live = Gather::new(live);
        for (counts_once, queries) in [false, true].into_iter().zip(queries.lists) {
            let [all, with_twice] = match tables {
                4 => self.look_up::<S, 4>(simd, queries, &live, &twice),
                5 => self.look_up::<S, 5>(simd, queries, &live, &twice),
                6 => self.look_up::<S, 6>(simd, queries, &live, &twice),
                7 => self.look_up::<S, 7>(simd, queries, &live, &twice),
                8 => self.look_up::<S, 8>(simd, queries, &live, &twice),
                9 => self.look_up::<S, 9>(simd, queries, &live, &twice),
                10 => self.look_up::<S, 10>(simd, queries, &live, &twice),
                _ => self.look_up::<S, MOST_TABLES>(simd, queries, &live, &twice),
            };
            pairs.all += all;
            pairs.twice += if counts_once { 0 } else { with_twice };
        }
    }

    /// Puts the keys in the slices: the one in word `j` of line `i` will be bit `i` of word `j`. Returns the bits that
    /// stand for a key, and the words that are for keys that count twice.
    #[inline(always)]
    fn lay_out(&mut self, [twice, once]: [&[u64]; 2]) -> (CacheLine, CacheLine) {
        let first_bits = |count: usize| u64::MAX.unbounded_shr(64 - count as u32);
        if once.is_empty() {
            bytemuck::cast_slice_mut(&mut self.slices[..])[..twice.len()].copy_from_slice(twice);
            return (
                CacheLine(std::array::from_fn(|word| first_bits((twice.len() + 7 - word) / 8))),
                CacheLine([u64::MAX; 8]),
            );
        }
        let mut present = CacheLine::default();
        let twice_words = Self::room_beside(once.len()) / 64;
        for (word, keys) in (0..).zip(twice.chunks(64)).chain((twice_words..).zip(once.chunks(64))) {
            self.slices.iter_mut().zip(keys).for_each(|(line, &key)| line.0[word % 8] = key);
            present.0[word] = first_bits(keys.len());
        }
        (present, CacheLine(std::array::from_fn(|word| if word < twice_words { u64::MAX } else { 0 })))
    }

    /// Transposes eight 64 x 64 bit matrices, one in each word of the lines.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S) {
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
        swap_round::<S, 4, APART>(simd, &mut lines);
        swap_round::<S, 2, APART>(simd, &mut lines);
        swap_round::<S, 1, APART>(simd, &mut lines);
        for (at, &line) in lines.iter().enumerate() {
            simd.store64(&mut self.slices[first + at * APART].0[part..], line);
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, present: &CacheLine, live: u64, tables: usize) {
        let mut bits = ones(live);
        for table in &mut self.tables[..tables] {
            // The last table may have fewer bits. No query reaches the entries for the others.
            let mut slices = [present; BITS];
            for slice in &mut slices {
                *slice = &self.slices[bits.next().unwrap_or(0) as usize % 64];
            }
            for part in (0..8).step_by(S::WORDS) {
                let mut clear = [simd.load64(&present.0[part..]); 8];
                let mut any = [simd.splat64(0); 8];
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

    /// The pairs with any key, and with the keys in the `twice` words.
    #[inline(always)]
    fn look_up<S: Simd, const TABLES: usize>(
        &self,
        simd: S,
        queries: &[u64],
        live: &Gather,
        twice: &CacheLine,
    ) -> [u64; 2] {
        let mut pairs = [0; 2];
        let parts = 8 / S::WORDS;
        for group in queries.chunks(S::TALLIES) {
            let mut counters = [simd.splat64(0); 4];
            for &query in group {
                let query = simd.gather(query, live) as usize;
                for (part, counters) in counters[..parts].iter_mut().enumerate() {
                    let mut clear = simd.splat64(u64::MAX);
                    for table in 0..TABLES {
                        let entry = &self.tables[table][query >> (BITS * table) & ((1 << BITS) - 1)];
                        clear = simd.and(clear, simd.load64(&entry.0[part * S::WORDS..]));
                    }
                    *counters = simd.tally(*counters, clear);
                }
            }
            for (part, &counters) in counters[..parts].iter().enumerate() {
                pairs[0] += simd.total(counters);
                pairs[1] += simd.total(simd.and(counters, simd.load64(&twice.0[part * S::WORDS..])));
            }
        }
        pairs
    }
}

/// Swaps blocks of bits between the lines that are `STEP` apart.
#[inline(always)]
fn swap_round<S: Simd, const STEP: usize, const APART: usize>(simd: S, lines: &mut [S::Vector; 8]) {
    let shift = (STEP * APART) as u32;
    let low = simd.splat64(const { u64::MAX / ((1 << (STEP * APART)) + 1) });
    for pair in 0..4 {
        let at = pair / STEP * 2 * STEP + pair % STEP;
        let (a, b) = (lines[at], lines[at + STEP]);
        lines[at] = simd.or(simd.and(a, low), simd.without(simd.shl64(b, shift), low));
        lines[at + STEP] = simd.or(simd.and(simd.shr64(a, shift), low), simd.without(b, low));
    }
}

#[inline(always)]
fn union(words: &[u64]) -> u64 {
    words.iter().fold(0, |all, word| all | word)
}
