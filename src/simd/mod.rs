//! Vectors: one small trait, a thin file for each instruction set, and the choice among them at run time.
//!
//! A value of a type that implements [`Simd`] is proof that the processor has its instructions, so the algorithms
//! written over the trait need no `unsafe`. They must be `#[inline(always)]` down from [`with_simd`], which compiles
//! them once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod bits;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod intrinsics;
pub(crate) mod kernel;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod sixteen;
#[cfg(test)]
mod tests;
pub(crate) mod vector;

pub(crate) use bits::{Gather, first_lanes, ones};
pub use kernel::Kernel;
pub(crate) use kernel::{Backend, with_simd};
pub(crate) use sixteen::{Lanes, Sixteen, transposed_bit};
pub(crate) use vector::{CacheLine, SLACK, Simd};
