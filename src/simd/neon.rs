//! NEON, on 64-bit Arm.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{Simd, intrinsics, packing};

type V = uint32x4_t;

static PACK32: [[u8; 16]; 16] = packing();
static PACK64: [[u8; 16]; 4] = packing();

#[derive(Debug, Clone, Copy)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

impl Simd for Neon {
    type Vector = V;
    const WORDS: usize = 2;
    const TALLIES: usize = 255 / 8;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    intrinsics! {
        splat32(value: u32) -> V { vdupq_n_u32(value) }
        splat64(value: u64) -> V { cast(vdupq_n_u64(value)) }
        load32(from: &[u32]) -> V { vld1q_u32(from[..4].as_ptr()) }
        load64(from: &[u64]) -> V { cast(vld1q_u64(from[..2].as_ptr())) }
        store64(to: &mut [u64], a: V) { vst1q_u64(to[..2].as_mut_ptr(), cast(a)) }
        pack32(to: &mut [u32], a: V, lanes: u32) {
            vst1q_u32(to[..4].as_mut_ptr(), cast(vqtbl1q_u8(cast(a), cast(PACK32[lanes as usize % 16]))))
        }
        pack64(to: &mut [u64], a: V, lanes: u32) {
            vst1q_u64(to[..2].as_mut_ptr(), cast(vqtbl1q_u8(cast(a), cast(PACK64[lanes as usize % 4]))))
        }
        and(a: V, b: V) -> V { vandq_u32(a, b) }
        or(a: V, b: V) -> V { vorrq_u32(a, b) }
        xor(a: V, b: V) -> V { veorq_u32(a, b) }
        without(a: V, b: V) -> V { vbicq_u32(a, b) }
        sub32(a: V, b: V) -> V { vsubq_u32(a, b) }
        sub64(a: V, b: V) -> V { cast(vsubq_u64(cast(a), cast(b))) }
        mul32(a: V, b: V) -> V { vmulq_u32(a, b) }
        // A negative count shifts to the right.
        shl32(a: V, by: u32) -> V { vshlq_u32(a, vdupq_n_s32(by as i32)) }
        shr32(a: V, by: u32) -> V { vshlq_u32(a, vdupq_n_s32(-(by as i32))) }
        shl64(a: V, by: u32) -> V { cast(vshlq_u64(cast(a), vdupq_n_s64(by.into()))) }
        shr64(a: V, by: u32) -> V { cast(vshlq_u64(cast(a), vdupq_n_s64(-i64::from(by)))) }
        meet32(a: V, b: V) -> u32 { vaddvq_u32(vandq_u32(vtstq_u32(a, b), cast([1u32, 2, 4, 8]))) }
        meet64(a: V, b: V) -> u32 { vaddvq_u64(vandq_u64(vtstq_u64(cast(a), cast(b)), cast([1u64, 2]))) as u32 }
        tally(counters: V, a: V) -> V { cast(vaddq_u8(cast(counters), vcntq_u8(cast(a)))) }
        total(counters: V) -> u64 { vaddlvq_u8(cast(counters)).into() }
    }
}
