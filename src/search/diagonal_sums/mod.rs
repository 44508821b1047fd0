//! Sums over the diagonals that are the same in every solution. They decide boards with very many blocked diagonals.
//!
//! Every row and every column has one queen, so `row + column`, added up over all queens, is the same in every
//! solution. So are the sums of `row - column` and of `(row + column)² + (row - column)²`. These numbers name a queen's
//! diagonals. If the short diagonals near the corners are nearly all that is left open, their squares add up to too
//! much, and the board has no solution. Such constraints follow from the rules, and are known as redundant or implied
//! constraints. A search that places one queen after another does not see them.
//!
//! | file | job |
//! | --- | --- |
//! | [`ranking`] | turns the sums into one weight for each diagonal, and sorts the diagonals by it |
//! | [`bound`] | prunes the nodes of domain reduction by those weights |
//! | [`sets`] | lists the sets of diagonals that have exactly the right sums |
//! | [`equations`], [`choosing`] | finds those sets again in steps that a proof can follow |
//!
//! `solve/diagonals_first.rs` enters the last two searches in the race, and `proof/diagonals.rs` writes the equations.

pub(crate) mod bound;
pub(crate) mod choosing;
pub(crate) mod equations;
pub(crate) mod ranking;
pub(crate) mod sets;
