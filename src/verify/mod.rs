//! The checker, and the only code that can make a [`Solution`].

mod check;
mod columns;
mod solution;

pub(crate) use check::bytes;
pub use check::{attacking_pairs, verify};
pub(crate) use columns::Columns;
pub use solution::Solution;
