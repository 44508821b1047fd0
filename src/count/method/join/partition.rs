//! Partitions words by one bit: the choice of that bit, and the vector loops that split keys and filter queries.

use crate::simd::{Simd, first_lanes};

/// How many words of each list are sampled to choose the bit.
const SAMPLE: usize = 64;

/// How many words of an evenly spaced sample have each bit. The count of bit `8 * i + j` is at `8 * j + i`.
#[inline(always)]
pub(super) fn bit_counts(words: &[u64]) -> [u8; 64] {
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
pub(super) fn best_bit(keys: &[u64], fewest: usize, in_queries: &[u8; 64]) -> Option<u64> {
    let in_keys = bit_counts(keys);
    let fewest = (fewest * SAMPLE).div_ceil(keys.len()) as u32;
    let mut best = 0;
    for at in 0..64 {
        let (keys, queries) = (u32::from(in_keys[at]), u32::from(in_queries[at]));
        best = best.max(if keys >= fewest { (keys * queries) << 8 | at as u32 } else { 0 });
    }
    (best >> 8 > 0).then(|| 1 << (best % 8 * 8 + best % 64 / 8))
}

/// Moves the keys that have `bit` to the end, and returns how many they are.
#[inline(always)]
pub(super) fn move_to_end<S: Simd>(simd: S, keys: &mut [u64], bit: u64, moved: &mut [u64]) -> usize {
    let whole = keys.len() / S::WORDS * S::WORDS;
    let mut without = 0;
    let mut with = 0;
    for at in (0..whole).step_by(S::WORDS) {
        let words = simd.load64(&keys[at..]);
        let has = simd.meet64(words, simd.splat64(bit));
        simd.pack64(&mut moved[with..], words, has);
        simd.pack64(&mut keys[without..], words, first_lanes(S::WORDS, S::WORDS) & !has);
        with += has.count_ones() as usize;
        without = at + S::WORDS - with;
    }
    for at in whole..keys.len() {
        moved[with] = keys[at];
        keys[without] = keys[at];
        with += usize::from(moved[with] & bit != 0);
        without = at + 1 - with;
    }
    keys[without..].copy_from_slice(&moved[..with]);
    with
}

/// Copies the words that lack `bit` to `room`, and returns how many they are.
#[inline(always)]
pub(super) fn lacking<S: Simd>(simd: S, words: &[u64], bit: u64, room: &mut [u64]) -> usize {
    let vectors = words.chunks_exact(S::WORDS);
    let mut len = 0;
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
