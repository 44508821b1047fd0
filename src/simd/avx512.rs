//! AVX-512 with the vector population counts: Intel from Ice Lake, AMD from Zen 4.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2::shared_sixteen;
use super::bits::Gather;
use super::intrinsics::intrinsics;
use super::sixteen::{Lanes, Sixteen, transposed_bit};
use super::vector::Simd;

type V = __m512i;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        present.then_some(Avx512(()))
    }
}

impl Simd for Avx512 {
    type Vector = V;
    const WORDS: usize = 8;
    const TALLIES: usize = usize::MAX;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,avx512bitalg,avx512vpopcntdq")]
        #[target_feature(enable = "gfni,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(work) }
    }

    intrinsics! {
        splat32(value: u32) -> V { _mm512_set1_epi32(value as i32) }
        splat64(value: u64) -> V { _mm512_set1_epi64(value as i64) }
        load32(from: &[u32]) -> V { _mm512_loadu_si512(from[..16].as_ptr().cast()) }
        load64(from: &[u64]) -> V { _mm512_loadu_si512(from[..8].as_ptr().cast()) }
        store64(to: &mut [u64], a: V) { _mm512_storeu_si512(to[..8].as_mut_ptr().cast(), a) }
        // Packing in a register, then storing: Zen 4 runs the compressing store from microcode.
        pack32(to: &mut [u32], a: V, lanes: u32) {
            _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), _mm512_mask_compress_epi32(a, lanes as u16, a))
        }
        pack64(to: &mut [u64], a: V, lanes: u32) {
            _mm512_storeu_si512(to[..8].as_mut_ptr().cast(), _mm512_mask_compress_epi64(a, lanes as u8, a))
        }
        and(a: V, b: V) -> V { _mm512_and_si512(a, b) }
        or(a: V, b: V) -> V { _mm512_or_si512(a, b) }
        xor(a: V, b: V) -> V { _mm512_xor_si512(a, b) }
        without(a: V, b: V) -> V { _mm512_andnot_si512(b, a) }
        sub32(a: V, b: V) -> V { _mm512_sub_epi32(a, b) }
        sub64(a: V, b: V) -> V { _mm512_sub_epi64(a, b) }
        mul32(a: V, b: V) -> V { _mm512_mullo_epi32(a, b) }
        shl32(a: V, by: u32) -> V { _mm512_sllv_epi32(a, _mm512_set1_epi32(by as i32)) }
        shr32(a: V, by: u32) -> V { _mm512_srlv_epi32(a, _mm512_set1_epi32(by as i32)) }
        shl64(a: V, by: u32) -> V { _mm512_sllv_epi64(a, _mm512_set1_epi64(by.into())) }
        shr64(a: V, by: u32) -> V { _mm512_srlv_epi64(a, _mm512_set1_epi64(by.into())) }
        meet32(a: V, b: V) -> u32 { _mm512_test_epi32_mask(a, b).into() }
        meet64(a: V, b: V) -> u32 { _mm512_test_epi64_mask(a, b).into() }
        tally(counters: V, a: V) -> V { _mm512_add_epi64(counters, _mm512_popcnt_epi64(a)) }
        total(counters: V) -> u64 { _mm512_reduce_add_epi64(counters) as u64 }
        gather(word: u64, bits: &Gather) -> u64 { _pext_u64(word, bits.mask) }
    }
}

impl Sixteen for Avx512 {
    type Lanes = __m256i;
    type Order = __m256i;
    const COUNTED_BITS: u32 = 8;

    shared_sixteen!();

    #[inline(always)]
    fn order16(self, sources: &Lanes) -> __m256i {
        self.load16(&sources.0)
    }

    intrinsics! {
        pick16(a: __m256i, order: __m256i) -> __m256i { _mm256_permutexvar_epi16(order, a) }
        count8(a: __m256i) -> __m256i { _mm256_popcnt_epi8(a) }
        // Eight words are eight matrices of 8 x 8 bits, and an affine transform transposes them all.
        transpose(words: &[u64; 16]) -> [u16; 64] {
            let unit = cast([0x8040_2010_0804_0201u64; 8]);
            let ([low, high], [first, second]): ([V; 2], [V; 2]) = (cast(*words), cast(INTERLEAVED));
            let low = _mm512_gf2p8affine_epi64_epi8::<0>(unit, _mm512_permutexvar_epi8(cast(MATRICES), low));
            let high = _mm512_gf2p8affine_epi64_epi8::<0>(unit, _mm512_permutexvar_epi8(cast(MATRICES), high));
            cast([_mm512_permutex2var_epi8(low, first, high), _mm512_permutex2var_epi8(low, second, high)])
        }
        // Both picks side by side, in either order, so that one vector makes both products.
        store_picks(to: &mut [u16], a: __m256i, orders: [__m256i; 2], _parts: usize) {
            let a = _mm512_zextsi256_si512(a);
            let [first, second] = orders;
            _mm512_storeu_si512(to[..32].as_mut_ptr().cast(), _mm512_permutexvar_epi16(cast([first, second]), a));
            _mm512_storeu_si512(to[32..64].as_mut_ptr().cast(), _mm512_permutexvar_epi16(cast([second, first]), a))
        }
        count_crosswise(counts: [__m256i; 2], a: &[u16], b: &[u16], _part: usize) -> [__m256i; 2] {
            let [a, b] = [_mm512_loadu_si512(a[..32].as_ptr().cast()), _mm512_loadu_si512(b[32..64].as_ptr().cast())];
            cast(_mm512_add_epi8(cast(counts), _mm512_popcnt_epi8(_mm512_and_si512(a, b))))
        }
    }
}

/// The byte shuffle that gathers the first bytes of eight words, then their second bytes, and so on.
const MATRICES: [u8; 64] = {
    let mut sources = [0; 64];
    let mut at = 0;
    while at < 64 {
        sources[at] = (8 * (at % 8) + at / 8) as u8;
        at += 1;
    }
    sources
};

/// The byte shuffle that builds the lanes of [`Sixteen::transpose`]. Each of two vectors has a byte for each bit
/// position of a word, and a lane takes the byte of its position from both.
const INTERLEAVED: [u16; 64] = {
    let mut sources = [0; 64];
    let mut lane = 0;
    while lane < 64 {
        sources[lane] = 0x4000 + 0x0101 * transposed_bit(lane as u32).ilog2() as u16;
        lane += 1;
    }
    sources
};
