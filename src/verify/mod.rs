//! The checkers, and the only code that can make a [`Solution`] or a [`Weighting`].

mod check;
mod columns;
mod direction;
mod solution;
mod tally;
mod verifier;
mod weighting;

pub use check::attacking_pairs;
pub(crate) use check::bytes;
pub(crate) use columns::Columns;
pub use solution::Solution;
pub use verifier::{Verdict, Verifier, verify};
pub use weighting::Weighting;
