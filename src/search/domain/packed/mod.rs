//! Domain reduction on a few vectors that hold only the open squares.
//!
//! Each free row and each free column is a field of bits: one for each of its open squares, then a guard that is set
//! while the line waits for its queen. Fields lie side by side in 64-bit words:
//!
//! ```text
//!   ... | G . 1 1 | G 1 . . . 1 | . . 1 . |      G guard   1 open   . attacked
//!         row 2        row 1       row 0, which has its queen
//! ```
//!
//! Subtracting 1 from every field at once borrows from a guard exactly where the line is empty; doing it twice finds
//! the lines with one square left. A queen is placed by clearing a precomputed mask. A hard board of 56 rows has about
//! 400 open squares, so its whole state is two or three AVX-512 vectors.

mod bound;
mod choosing;
mod equations;
mod kernels;
mod layout;
mod packing;
mod ranking;
mod sets;
mod tree;

pub(crate) use choosing::Choosing;
pub(crate) use equations::Equations;
pub(crate) use packing::Packing;
pub(crate) use sets::DiagonalSets;
pub(crate) use tree::Packed;
