//! Vectors made of plain integers, with any number of lanes. They are the `scalar` kernel, and the reference against
//! which the other kernels are tested.

use std::array::from_fn;

use super::sixteen::{Lanes, Sixteen};
use super::vector::Simd;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Portable<const WORDS: usize>;

#[inline(always)]
fn half<const W: usize>(a: &[u64; W], lane: usize) -> u32 {
    (a[lane / 2] >> (lane % 2 * 32)) as u32
}

#[inline(always)]
fn from_halves<const W: usize>(half: impl Fn(usize) -> u32) -> [u64; W] {
    from_fn(|word| u64::from(half(2 * word)) | u64::from(half(2 * word + 1)) << 32)
}

#[inline(always)]
fn pack<T>(to: &mut [T], lanes: u32, value: impl Fn(usize) -> T) {
    let mut kept = 0;
    for lane in 0..to.len() {
        to[kept] = value(lane);
        kept += lanes as usize >> lane & 1;
    }
}

macro_rules! inlined {
    ($($name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) $(-> $result)? $body
    )*};
}

impl<const W: usize> Simd for Portable<W> {
    type Vector = [u64; W];
    const WORDS: usize = W;
    const TALLIES: usize = 255 / 8;

    inlined! {
        splat32(value: u32) -> [u64; W] { from_halves(|_| value) }
        splat64(value: u64) -> [u64; W] { [value; W] }
        load32(from: &[u32]) -> [u64; W] { from_halves(|lane| from[..2 * W][lane]) }
        load64(from: &[u64]) -> [u64; W] { from_fn(|lane| from[..W][lane]) }
        store64(to: &mut [u64], a: [u64; W]) { to[..W].copy_from_slice(&a) }
        pack32(to: &mut [u32], a: [u64; W], lanes: u32) { pack(&mut to[..2 * W], lanes, |lane| half(&a, lane)) }
        pack64(to: &mut [u64], a: [u64; W], lanes: u32) { pack(&mut to[..W], lanes, |lane| a[lane]) }
        and(a: [u64; W], b: [u64; W]) -> [u64; W] { from_fn(|i| a[i] & b[i]) }
        or(a: [u64; W], b: [u64; W]) -> [u64; W] { from_fn(|i| a[i] | b[i]) }
        xor(a: [u64; W], b: [u64; W]) -> [u64; W] { from_fn(|i| a[i] ^ b[i]) }
        without(a: [u64; W], b: [u64; W]) -> [u64; W] { from_fn(|i| a[i] & !b[i]) }
        sub32(a: [u64; W], b: [u64; W]) -> [u64; W] { from_halves(|i| half(&a, i).wrapping_sub(half(&b, i))) }
        sub64(a: [u64; W], b: [u64; W]) -> [u64; W] { from_fn(|i| a[i].wrapping_sub(b[i])) }
        mul32(a: [u64; W], b: [u64; W]) -> [u64; W] { from_halves(|i| half(&a, i).wrapping_mul(half(&b, i))) }
        shl32(a: [u64; W], by: u32) -> [u64; W] { from_halves(|i| half(&a, i) << by) }
        shr32(a: [u64; W], by: u32) -> [u64; W] { from_halves(|i| half(&a, i) >> by) }
        shl64(a: [u64; W], by: u32) -> [u64; W] { from_fn(|i| a[i] << by) }
        shr64(a: [u64; W], by: u32) -> [u64; W] { from_fn(|i| a[i] >> by) }
        meet32(a: [u64; W], b: [u64; W]) -> u32 {
            (0..2 * W).fold(0, |lanes, i| lanes | u32::from(half(&a, i) & half(&b, i) != 0) << i)
        }
        meet64(a: [u64; W], b: [u64; W]) -> u32 { (0..W).fold(0, |lanes, i| lanes | u32::from(a[i] & b[i] != 0) << i) }
        // Each counter is one byte. These are the first steps of a SWAR population count.
        tally(counters: [u64; W], a: [u64; W]) -> [u64; W] {
            from_fn(|i| {
                let pairs = a[i] - (a[i] >> 1 & (u64::MAX / 3));
                let nibbles = (pairs & (u64::MAX / 5)) + (pairs >> 2 & (u64::MAX / 5));
                counters[i] + ((nibbles + (nibbles >> 4)) & (u64::MAX / 17))
            })
        }
        total(counters: [u64; W]) -> u64 { counters.iter().flat_map(|word| word.to_le_bytes()).map(u64::from).sum() }
    }
}

type Plain = [u16; 16];

impl<const W: usize> Sixteen for Portable<W> {
    type Lanes = Plain;
    type Order = Plain;
    const COUNTED_BITS: u32 = 8;

    inlined! {
        splat16(value: u16) -> Plain { [value; 16] }
        load16(from: &[u16]) -> Plain { from_fn(|i| from[..16][i]) }
        store16(to: &mut [u16], a: Plain) { to[..16].copy_from_slice(&a) }
        and16(a: Plain, b: Plain) -> Plain { from_fn(|i| a[i] & b[i]) }
        or16(a: Plain, b: Plain) -> Plain { from_fn(|i| a[i] | b[i]) }
        xor16(a: Plain, b: Plain) -> Plain { from_fn(|i| a[i] ^ b[i]) }
        without16(a: Plain, b: Plain) -> Plain { from_fn(|i| a[i] & !b[i]) }
        shl16(a: Plain, by: u32) -> Plain { from_fn(|i| a[i] << by) }
        shr16(a: Plain, by: u32) -> Plain { from_fn(|i| a[i] >> by) }
        saturating_add16(a: Plain, b: Plain) -> Plain { from_fn(|i| a[i].saturating_add(b[i])) }
        swap_eights(a: Plain, b: Plain) -> [Plain; 2] { swap_runs::<8>(a, b) }
        swap_fours(a: Plain, b: Plain) -> [Plain; 2] { swap_runs::<4>(a, b) }
        order16(sources: &Lanes) -> Plain { sources.0 }
        pick16(a: Plain, order: Plain) -> Plain { from_fn(|i| a[usize::from(order[i] % 16)]) }
        count8(a: Plain) -> Plain {
            from_fn(|i| {
                let pairs = a[i] - (a[i] >> 1 & 0x5555);
                let nibbles = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
                (nibbles + (nibbles >> 4)) & 0x0f0f
            })
        }
        add8(a: Plain, b: Plain) -> Plain { from_fn(|i| a[i] + b[i]) }
        dot8(a: Plain, b: Plain) -> Plain { from_fn(|i| (a[i] & 255) * (b[i] & 255) + (a[i] >> 8) * (b[i] >> 8)) }
    }
}

#[inline(always)]
fn swap_runs<const RUN: usize>(a: Plain, b: Plain) -> [Plain; 2] {
    [
        from_fn(|i| if i & RUN == 0 { a[i] } else { b[i - RUN] }),
        from_fn(|i| if i & RUN == 0 { a[i + RUN] } else { b[i] }),
    ]
}
