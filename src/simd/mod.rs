//! SIMD vectors: two small traits, a thin file for each instruction set, and the choice among them at run time.
//!
//! A value of a type that implements [`Simd`] can only be made on a processor that has its instructions (a token type).
//! So the algorithms that are written over the trait need no `unsafe`.
//!
//! [`with_simd`] compiles an algorithm once for each instruction set. Every function between that macro and the vector
//! operations must be `#[inline(always)]`, or it is compiled without those instructions.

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
