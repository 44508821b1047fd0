//! The operations that every instruction set provides.

use super::bits::Gather;
use super::sixteen::Sixteen;

/// The most 32-bit lanes of any vector. Arrays have this much slack, so that whole vectors can be read and written.
pub(crate) const SLACK: usize = 16;

/// 512 bits on one cache line.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct CacheLine(pub(crate) [u64; 8]);

/// Operations on a vector of `WORDS` 64-bit lanes, or twice as many 32-bit lanes. A lane mask has bit `i` for lane `i`.
pub(crate) trait Simd: Sixteen {
    type Vector: Copy;
    const WORDS: usize;
    /// How many vectors [`tally`](Self::tally) can add before a counter overflows.
    const TALLIES: usize;

    /// Calls `work` with this instruction set switched on. The default suits one that the target always has.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// A vector with `value` in every lane.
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

    /// The mask of the lanes in which `a` and `b` share a set bit.
    fn meet32(self, a: Self::Vector, b: Self::Vector) -> u32;
    fn meet64(self, a: Self::Vector, b: Self::Vector) -> u32;

    /// Adds the number of set bits in `a` to `counters`, which start as zeros (a population count). Each 64-bit lane
    /// counts its own bits, in a form that only [`total`](Self::total) can read.
    fn tally(self, counters: Self::Vector, a: Self::Vector) -> Self::Vector;
    fn total(self, counters: Self::Vector) -> u64;

    /// The bits of `word` under the mask of `bits`, packed at the low end.
    #[inline(always)]
    fn gather(self, word: u64, bits: &Gather) -> u64 {
        bits.by_shifts(word)
    }
}
