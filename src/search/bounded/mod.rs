//! The bounded search: a complete search that drops every node in which not even fractions of queens fit. In the terms
//! of integer programming, it is branch and bound with the linear relaxation.
//!
//! Each node asks one question with two answers. Most ask whether a square has a queen. The others ask about a
//! *count*: the number of queens on one diagonal and on all those to its left. Counts matter because queens are whole:
//!
//! ```text
//!   fractions of queens fit only if     18.35 <= count <= 18.58
//!   count <= 18     no fractions fit
//!   count >= 19     no fractions fit, so the board has no solution
//! ```
//!
//! | file | job |
//! | --- | --- |
//! | [`root`] | the board, which all workers share |
//! | [`subproblem`] | what is known at a node, and what follows from it directly |
//! | [`fit`] | looks for fractions that fit, in floating point: it minimises the [`relaxation`] by [`lbfgs`] |
//! | [`certificate`] | checks in whole numbers the weights with which a fit claims that there are none |
//! | [`probing`] | near the root, finds the counts for which one answer fails at once |
//! | [`branching`] | picks the question at any other node |
//! | [`last_rows`] | leaves a small node to the packed search |
//! | [`tree`] | joins these into a tree |

mod branching;
mod certificate;
mod fit;
mod last_rows;
mod lbfgs;
mod probing;
mod relaxation;
pub(crate) mod root;
mod subproblem;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
