//! Why a board has no solution.

use std::fmt;

use crate::board::violation::Violation;
use crate::verify::Weighting;

/// The ground for a verdict of "no solution".
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The given queens break the rules by themselves.
    Clash(Violation),
    /// Checked weights on the lines.
    Weights(Weighting),
    /// A complete search found none: of the whole board, or of some rows and columns that every solution has to fill.
    Exhausted,
}

impl Reason {
    /// The name in reports: `clash`, `weights` or `exhausted`.
    pub fn name(&self) -> &'static str {
        match self {
            Reason::Clash(_) => "clash",
            Reason::Weights(_) => "weights",
            Reason::Exhausted => "exhausted",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Clash(violation) => violation.fmt(f),
            Reason::Weights(weighting) => weighting.fmt(f),
            Reason::Exhausted => f.write_str("the board cannot be completed"),
        }
    }
}
