//! NEON, on 64-bit Arm.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::intrinsics::{intrinsics, packing};
use super::sixteen::{Lanes, Sixteen};
use super::vector::Simd;

type V = uint32x4_t;
/// Sixteen lanes take two registers.
type Two = [uint16x8_t; 2];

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

/// Applies an intrinsic to both registers of its arguments, whatever lanes it sees in them.
macro_rules! both {
    ($intrinsic:ident($($argument:expr),*)) => {
        [cast($intrinsic($(cast($argument[0])),*)), cast($intrinsic($(cast($argument[1])),*))]
    };
}

impl Sixteen for Neon {
    type Lanes = Two;
    type Order = [uint8x16_t; 2];
    const COUNTED_BITS: u32 = 8;

    #[inline(always)]
    fn order16(self, sources: &Lanes) -> [uint8x16_t; 2] {
        cast(sources.0.map(|source| 0x0100 + 0x0202 * source))
    }

    #[inline(always)]
    fn swap_eights(self, a: Two, b: Two) -> [Two; 2] {
        [[a[0], b[0]], [a[1], b[1]]]
    }

    intrinsics! {
        splat16(value: u16) -> Two { [vdupq_n_u16(value); 2] }
        load16(from: &[u16]) -> Two { [vld1q_u16(from[..8].as_ptr()), vld1q_u16(from[8..16].as_ptr())] }
        store16(to: &mut [u16], a: Two) { vst1q_u16_x2(to[..16].as_mut_ptr(), uint16x8x2_t(a[0], a[1])) }
        and16(a: Two, b: Two) -> Two { both!(vandq_u16(a, b)) }
        or16(a: Two, b: Two) -> Two { both!(vorrq_u16(a, b)) }
        xor16(a: Two, b: Two) -> Two { both!(veorq_u16(a, b)) }
        without16(a: Two, b: Two) -> Two { both!(vbicq_u16(a, b)) }
        shl16(a: Two, by: u32) -> Two { both!(vshlq_u16(a, [vdupq_n_s16(by as i16); 2])) }
        shr16(a: Two, by: u32) -> Two { both!(vshlq_u16(a, [vdupq_n_s16(-(by as i16)); 2])) }
        saturating_add16(a: Two, b: Two) -> Two { both!(vqaddq_u16(a, b)) }
        swap_fours(a: Two, b: Two) -> [Two; 2] { [both!(vzip1q_u64(a, b)), both!(vzip2q_u64(a, b))] }
        pick16(a: Two, order: [uint8x16_t; 2]) -> Two {
            let table = uint8x16x2_t(cast(a[0]), cast(a[1]));
            [cast(vqtbl2q_u8(table, order[0])), cast(vqtbl2q_u8(table, order[1]))]
        }
        count8(a: Two) -> Two { both!(vcntq_u8(a)) }
        add8(a: Two, b: Two) -> Two { both!(vaddq_u8(a, b)) }
        dot8(a: Two, b: Two) -> Two {
            let products: Two = both!(vmulq_u8(a, b));
            both!(vpaddlq_u8(products))
        }
    }
}
