//! The search engines. None decides when it runs or for how long: `solve`, `count` and `list` do that.
//!
//! Start with [`puzzle`], the board as a search sees it, and [`tree`], the shape of every complete search.

pub(crate) mod axes;
pub(crate) mod beliefs;
pub(crate) mod bounded;
pub(crate) mod diagonal_sums;
pub(crate) mod domain;
pub(crate) mod effort;
pub(crate) mod open;
pub(crate) mod puzzle;
pub(crate) mod reach;
pub(crate) mod recorder;
pub(crate) mod remainder;
pub(crate) mod shared;
pub(crate) mod sweep;
pub(crate) mod taken;
pub(crate) mod tiny;
pub(crate) mod tree;
pub(crate) mod weights;
