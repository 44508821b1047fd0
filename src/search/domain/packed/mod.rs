//! Domain reduction on a few vectors that hold only the open squares.
//!
//! Each free row and each free column is a field of bits: one for each of its open squares, and then a guard bit, which
//! is set while the line waits for its queen. Fields lie side by side in 64-bit words, so that one operation on a word
//! works on many lines (the technique known as SWAR, or broadword computing):
//!
//! ```text
//!   ... | G . 1 1 | G 1 . . . 1 | . . 1 . |      G guard   1 open   . attacked
//!         row 2        row 1       row 0, which has its queen
//! ```
//!
//! Subtracting 1 from every field at once borrows from a guard exactly where the line is empty; doing it twice finds
//! the lines with one square left. A queen is placed by clearing a precomputed mask. A hard board of 56 rows has about
//! 400 open squares, so its whole state is two or three AVX-512 vectors.

mod kernels;
pub(crate) mod layout;
pub(crate) mod packing;
pub(crate) mod tree;
