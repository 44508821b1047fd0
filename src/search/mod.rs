//! Engines with no policy of their own. `solve`, `count` and `list` decide which runs, and for how long.

pub(crate) mod beliefs;
pub(crate) mod diagonals;
pub(crate) mod domain;
pub(crate) mod effort;
pub(crate) mod open;
pub(crate) mod puzzle;
pub(crate) mod reach;
pub(crate) mod remainder;
pub(crate) mod shared;
pub(crate) mod sweep;
pub(crate) mod tiny;
pub(crate) mod tree;
pub(crate) mod weights;
