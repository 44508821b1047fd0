//! Sums over the diagonals that are the same in every solution. They decide boards with very many blocked diagonals.
//!
//! A queen's two diagonals have the numbers `row + column` and `row - column`. Every row and every column has one
//! queen, so each of these numbers, added up over all queens, is the same in every solution. So is the sum of the
//! squared distances of their diagonals from the centre. If mostly the short diagonals near the corners are open, that
//! sum comes out too large, and the board has no solution. Such facts follow from the rules, and are known as implied
//! constraints. A search that places one queen after another does not see them.
//!
//! | file | job |
//! | --- | --- |
//! | [`ranking`] | turns the sums into a weight for each diagonal, by a formula, and sorts the diagonals by it |
//! | [`bound`] | prunes the nodes of domain reduction by those weights |
//! | [`sets`] | lists the sets of diagonals that have exactly the right sums |
//! | [`equations`], [`choosing`] | finds those sets again in steps that a proof can follow |
//!
//! `solve/diagonals_first.rs` enters `sets` and `choosing` in the race. `proof/definitions.rs` writes the equations.

pub(crate) mod bound;
pub(crate) mod choosing;
pub(crate) mod equations;
pub(crate) mod ranking;
pub(crate) mod sets;
