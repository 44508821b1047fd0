//! The strategies by name, and what each needs.

use crate::board::Board;
use crate::error::Error;
use crate::names::{Display, EnumString, VariantArray, VariantNames, name_methods};

/// A way to find one solution.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = Self::unknown)]
#[non_exhaustive]
pub enum Strategy {
    /// Restarts against a complete search, belief propagation and a search for weights that refute the board, with
    /// the construction as cross-check and fallback.
    #[default]
    Race,
    /// Domain reduction with random value order and restarts: the fastest search on large boards.
    Restarts,
    /// Local search that repairs conflicts by swaps. It cannot prove that there is no solution.
    Local,
    /// Complete, deterministic domain reduction: the line with the fewest open squares goes first.
    Domain,
    /// Complete bitmask backtracking in row order. On one thread it finds the lexicographically first solution.
    Dfs,
    /// A population of permutations under selection, crossover and mutation. It cannot prove that there is no solution.
    Genetic,
    /// Complete depth-first search that tests only full placements: a baseline.
    Naive,
    /// The formula of Hoffman, Loessi and Moore. It takes empty boards only.
    Construct,
    /// Domain reduction in which belief propagation picks the queens: the best search for a tight board that has a
    /// solution.
    Belief,
    /// A complete search that drops every branch in which not even fractions of queens fit: the best for a tight board
    /// with many given queens. On a board with more than 32,768 open squares, or 2,048 lines through them, it is
    /// `Domain`.
    Bounded,
}

name_methods!(Strategy, "strategy");

impl Strategy {
    /// The bytes that one racer of this strategy needs, with the check of its answer.
    pub(crate) fn bytes(self, board: &Board) -> u64 {
        let n = u64::from(board.n());
        let free = n.saturating_sub(board.queens().len() as u64);
        let columns = 4 * n;
        let check = crate::verify::bytes(board.n());
        match self {
            Strategy::Construct => check,
            // The diagonals are dropped before the check starts. The last term is for lines placed one by one.
            Strategy::Race | Strategy::Restarts => columns + check + 12 * super::restarts::scattered(board),
            Strategy::Belief => columns + check + 24 * n + super::belief::Belief::bytes(free),
            Strategy::Local => columns + 16 * n + 16 * free,
            Strategy::Genetic => columns + 16 * n + 4 * (super::genetic::POPULATION as u64 + 6) * free,
            // A walk's vectors double as they grow.
            Strategy::Domain | Strategy::Bounded => columns + check + 84 * free,
            Strategy::Dfs | Strategy::Naive => columns + check + 72 * free,
        }
    }
}
