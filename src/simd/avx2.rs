//! AVX2 with BMI2: Intel from Haswell, AMD from Zen.

use std::arch::x86_64::*;

use super::{Gather, Simd, intrinsics, packing};

type V = __m256i;

static PACK32: [[u8; 8]; 256] = packing();
static PACK64: [[u8; 8]; 16] = packing();

#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2 {
    /// Before Zen 3, AMD runs `pext` from microcode, slower than plain shifts. Zen 3 also brought VAES, which
    /// clears a processor without the slow `cpuid` instruction.
    fast_pext: bool,
}

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // Of the processors with AVX2, only AMD's have SSE4a.
        present.then(|| Avx2 { fast_pext: !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vaes") })
    }
}

impl Simd for Avx2 {
    type Vector = V;
    const WORDS: usize = 4;
    const TALLIES: usize = 255 / 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` found each of these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn gather(self, word: u64, bits: &Gather) -> u64 {
        // SAFETY: `detect` found BMI2.
        if self.fast_pext { unsafe { _pext_u64(word, bits.mask) } } else { bits.by_shifts(word) }
    }

    intrinsics! {
        splat32(value: u32) -> V { _mm256_set1_epi32(value as i32) }
        splat64(value: u64) -> V { _mm256_set1_epi64x(value as i64) }
        load32(from: &[u32]) -> V { _mm256_loadu_si256(from[..8].as_ptr().cast()) }
        load64(from: &[u64]) -> V { _mm256_loadu_si256(from[..4].as_ptr().cast()) }
        store64(to: &mut [u64], a: V) { _mm256_storeu_si256(to[..4].as_mut_ptr().cast(), a) }
        pack32(to: &mut [u32], a: V, lanes: u32) {
            let order = _mm256_cvtepu8_epi32(_mm_loadl_epi64(PACK32[lanes as usize % 256].as_ptr().cast()));
            _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(a, order))
        }
        pack64(to: &mut [u64], a: V, lanes: u32) {
            let order = _mm256_cvtepu8_epi32(_mm_loadl_epi64(PACK64[lanes as usize % 16].as_ptr().cast()));
            _mm256_storeu_si256(to[..4].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(a, order))
        }
        and(a: V, b: V) -> V { _mm256_and_si256(a, b) }
        or(a: V, b: V) -> V { _mm256_or_si256(a, b) }
        xor(a: V, b: V) -> V { _mm256_xor_si256(a, b) }
        without(a: V, b: V) -> V { _mm256_andnot_si256(b, a) }
        sub32(a: V, b: V) -> V { _mm256_sub_epi32(a, b) }
        sub64(a: V, b: V) -> V { _mm256_sub_epi64(a, b) }
        mul32(a: V, b: V) -> V { _mm256_mullo_epi32(a, b) }
        shl32(a: V, by: u32) -> V { _mm256_sllv_epi32(a, _mm256_set1_epi32(by as i32)) }
        shr32(a: V, by: u32) -> V { _mm256_srlv_epi32(a, _mm256_set1_epi32(by as i32)) }
        shl64(a: V, by: u32) -> V { _mm256_sllv_epi64(a, _mm256_set1_epi64x(by.into())) }
        shr64(a: V, by: u32) -> V { _mm256_srlv_epi64(a, _mm256_set1_epi64x(by.into())) }
        meet32(a: V, b: V) -> u32 {
            let apart = _mm256_cmpeq_epi32(_mm256_and_si256(a, b), _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(apart)) as u32 ^ 0xff
        }
        meet64(a: V, b: V) -> u32 {
            let apart = _mm256_cmpeq_epi64(_mm256_and_si256(a, b), _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(apart)) as u32 ^ 0xf
        }
        // A counter is a byte, fed by a look-up of each half of the byte.
        tally(counters: V, a: V) -> V {
            let ones_in = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let low = _mm256_shuffle_epi8(ones_in, _mm256_and_si256(a, _mm256_set1_epi8(15)));
            let high = _mm256_shuffle_epi8(ones_in, _mm256_and_si256(_mm256_srli_epi16(a, 4), _mm256_set1_epi8(15)));
            _mm256_add_epi8(counters, _mm256_add_epi8(low, high))
        }
        total(counters: V) -> u64 {
            bytemuck::cast::<V, [u64; 4]>(_mm256_sad_epu8(counters, _mm256_setzero_si256())).iter().sum()
        }
    }
}
