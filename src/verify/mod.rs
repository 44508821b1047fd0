//! The checker, and the only code that can make a [`Solution`].

mod check;
mod columns;
mod solution;
mod verifier;

pub use check::attacking_pairs;
pub(crate) use check::bytes;
pub(crate) use columns::Columns;
pub use solution::Solution;
pub use verifier::{Verifier, verify};
