//! Tours: Knuth's estimator of a tree's size, with sequential importance sampling and splitting, as in the
//! pruned-enriched Rosenbluth method (PERM). Each tour is an independent sample, whose mean is the number of solutions.
//!
//! 1. Fit a scale to each line of the board as it stands. The scales give the board's *importance*: an estimate of the
//!    number of its completions.
//! 2. Compare the board's weight times its importance with a target. Above it, split the board into copies
//!    (enrichment). Far below it, drop the board at random (pruning, or Russian roulette).
//! 3. Give a fifth of the free rows a random queen each, with the scales as the proposal distribution. That ends a
//!    *stage*. Go back to step 1.
//! 4. Count the completions of the last dozen rows exactly.
//!
//! | file | job |
//! | --- | --- |
//! | [`plan`] | what all tours of a board share |
//! | [`tour`] | joins the steps into a tour, takes step 2, and keeps the weights that make a tour unbiased |
//! | [`scales`], [`mask`] | a partly filled board |
//! | [`fit`], [`draw`], [`last_rows`] | steps 1, 3 and 4 |

mod draw;
mod fit;
mod last_rows;
mod mask;
pub(super) mod plan;
mod scales;
pub(super) mod tour;
mod vector;

/// The most rows of a board. The cost of a tour grows with their square.
pub(super) const MOST_ROWS: u32 = 20_000;
