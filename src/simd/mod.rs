//! Vectors: one small trait, a thin file for each instruction set, and the choice among them at run time.
//!
//! A value of a type that implements [`Simd`] is proof that the processor has its instructions, so the algorithms
//! written over the trait need no `unsafe`. They must be `#[inline(always)]` down from [`with_simd`], which compiles
//! them once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod kernel;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod sixteen;
#[cfg(test)]
mod tests;

pub use kernel::Kernel;
pub(crate) use kernel::{Backend, with_simd};
pub(crate) use portable::Gather;
pub(crate) use sixteen::{Lanes, Sixteen, transposed_bit};

/// The most 32-bit lanes of any vector. Arrays have this much slack, so that whole vectors can be read and written.
pub(crate) const SLACK: usize = 16;

/// 512 bits on one cache line.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line(pub(crate) [u64; 8]);

/// Operations on a vector of `WORDS` 64-bit lanes, or twice as many 32-bit lanes. A lane mask has bit `i` for lane `i`.
pub(crate) trait Simd: Sixteen {
    type Vector: Copy;
    const WORDS: usize;
    /// How many vectors [`tally`](Self::tally) can add before a counter overflows.
    const TALLIES: usize;

    /// Calls `work` with this instruction set switched on.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat32(self, value: u32) -> Self::Vector;
    fn splat64(self, value: u64) -> Self::Vector;
    fn load32(self, from: &[u32]) -> Self::Vector;
    fn load64(self, from: &[u64]) -> Self::Vector;
    fn store64(self, to: &mut [u64], a: Self::Vector);
    /// Writes the chosen lanes to the front of `to`, in order, and garbage after them. `to` holds a whole vector.
    fn pack32(self, to: &mut [u32], a: Self::Vector, lanes: u32);
    fn pack64(self, to: &mut [u64], a: Self::Vector, lanes: u32);

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub64(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts are by less than the width of a lane.
    fn shl32(self, a: Self::Vector, by: u32) -> Self::Vector;
    fn shr32(self, a: Self::Vector, by: u32) -> Self::Vector;
    fn shl64(self, a: Self::Vector, by: u32) -> Self::Vector;
    fn shr64(self, a: Self::Vector, by: u32) -> Self::Vector;

    /// The lanes in which `a` and `b` share a bit.
    fn meet32(self, a: Self::Vector, b: Self::Vector) -> u32;
    fn meet64(self, a: Self::Vector, b: Self::Vector) -> u32;

    /// Adds the set bits of `a` to counters that start as zeros. Each 64-bit lane counts its own bits, in a form that
    /// only [`total`](Self::total) can read.
    fn tally(self, counters: Self::Vector, a: Self::Vector) -> Self::Vector;
    fn total(self, counters: Self::Vector) -> u64;

    /// The bits of `word` under the mask of `bits`, packed at the low end.
    #[inline(always)]
    fn gather(self, word: u64, bits: &Gather) -> u64 {
        bits.by_shifts(word)
    }
}

/// The lane mask of the first `count` lanes, or of all `lanes` if there are fewer.
#[inline(always)]
pub(crate) fn first_lanes(count: usize, lanes: usize) -> u32 {
    (1 << count.min(lanes)) - 1
}

/// The positions of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Defines methods of [`Simd`] or [`Sixteen`] whose bodies are intrinsics.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
macro_rules! intrinsics {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) $(-> $result)? {
            // SAFETY: `self` exists only where the processor has these instructions, and every pointer comes from a
            // slice that is cut to the length of the access.
            unsafe { $body }
        }
    )*};
}

#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
use intrinsics;

/// For each lane mask, the indices that move the chosen lanes to the front. A lane is `PARTS / lanes` parts wide.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
const fn packing<const MASKS: usize, const PARTS: usize>() -> [[u8; PARTS]; MASKS] {
    let width = PARTS / MASKS.ilog2() as usize;
    let mut table = [[0; PARTS]; MASKS];
    let mut mask = 0;
    while mask < MASKS {
        let (mut part, mut kept) = (0, 0);
        while part < PARTS {
            table[mask][kept] = part as u8;
            kept += mask >> (part / width) & 1;
            part += 1;
        }
        mask += 1;
    }
    table
}
