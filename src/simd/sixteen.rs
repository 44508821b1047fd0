//! Sixteen lanes of 16 bits: a lane for each row of one parity, on a board of up to 32.
//!
//! Their number is the same for every instruction set, since it comes from the board and not from the registers.

/// Sixteen lanes in memory.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub(crate) [u16; 16]);

pub(crate) trait Sixteen: Copy {
    type Lanes: Copy;
    type Order: Copy;
    /// How many low bits of a byte [`count8`](Self::count8) can count: 8, or 4 where it has to look them up.
    const COUNTED_BITS: u32;
    /// Those bits, in both bytes of a lane.
    const COUNTED: u16 = 0x0101 * ((1 << Self::COUNTED_BITS) - 1);

    fn splat16(self, value: u16) -> Self::Lanes;
    fn load16(self, from: &[u16]) -> Self::Lanes;
    fn store16(self, to: &mut [u16], a: Self::Lanes);

    fn and16(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn or16(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn xor16(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// `a & !b`.
    fn without16(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// Shifts are by less than 16.
    fn shl16(self, a: Self::Lanes, by: u32) -> Self::Lanes;
    fn shr16(self, a: Self::Lanes, by: u32) -> Self::Lanes;
    fn saturating_add16(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;

    /// Swaps the second eight lanes of `a` with the first eight of `b`.
    fn swap_eights(self, a: Self::Lanes, b: Self::Lanes) -> [Self::Lanes; 2];
    /// In each eight lanes, swaps the second four of `a` with the first four of `b`.
    fn swap_fours(self, a: Self::Lanes, b: Self::Lanes) -> [Self::Lanes; 2];
    /// Prepares for [`pick16`](Self::pick16) to fill each lane from the lane, below 16, that `sources` names.
    fn order16(self, sources: &Lanes) -> Self::Order;
    fn pick16(self, a: Self::Lanes, order: Self::Order) -> Self::Lanes;

    /// The number of set bits in each byte. `a` has none outside [`COUNTED`](Self::COUNTED).
    fn count8(self, a: Self::Lanes) -> Self::Lanes;
    /// Adds bytes whose sums stay below 256.
    fn add8(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// In each lane, the sum of its two bytes in `a` times those in `b`, which are 0 or 1.
    fn dot8(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
}
