//! A parallel N-Queens search engine: it finds a solution on boards of billions of rows, counts and lists all
//! solutions, and completes boards with given queens or blocked squares.
//!
//! ```
//! let solution = n_queens::solve(1_000_000)?.expect("only 2 and 3 have none");
//! assert_eq!(solution.columns().len(), 1_000_000);
//! assert_eq!(n_queens::count(12)?, 14_200);
//! # Ok::<(), n_queens::Error>(())
//! ```
//!
//! | job | on an empty board | on any [`Board`], with options |
//! | --- | --- | --- |
//! | find one solution | [`solve`] | [`Solver`] |
//! | prove that there is none | | [`Solver::solve_with_proof`], [`format::Exporter`] |
//! | count them | [`count`] | [`Counter`] |
//! | watch, check and add up a long count | | [`Journals`], [`Auditor`] |
//! | list them | [`solutions`] | [`Lister`] |
//! | estimate their number, on a large board | | [`Approximator`] |
//! | draw them uniformly at random | | [`Sampler`] |
//! | map each square's share of them | | [`HeatMapper`] |
//! | find the forced squares, or why there is no solution | | [`Explainer`] |
//! | watch a search, step by step | | [`Solver::animate`] |
//! | take many boards at once | | [`Solver::solve_each`], [`Counter::count_each`] |
//! | check one | | [`verify`], [`Verifier`] |
//!
//! Every [`Solution`] and every [`Weighting`] has passed a checker that shares no code with any search.
//! "No solution" and "gave up" are different outcomes, and neither is an [`Error`].
//!
//! The library never prints, exits, installs a signal handler or touches rayon's global pool, and it keeps no state
//! between calls. A call inside a rayon pool uses that pool, unless it sets its own threads.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `read` | `format::Reader`: boards and solutions from text |
//! | `cli` (default) | the `nqueens` command, and `read` |
//! | `serde` | `Serialize` and `Deserialize` for boards and solutions |
//!
//! A report that the command prints as JSON has `Serialize`, with the same fields.

/// The steps of a search, as [`Solver::animate`] records them.
pub mod animation {
    pub use crate::search::recorder::{Action, Frame};
    pub use crate::solve::{Animation, Shortcut};
}
mod board;
mod count;
mod each;
mod error;
pub mod explain;
pub mod file;
pub mod format;
mod json;
mod list;
mod names;
mod proof;
mod runtime;
pub mod sample;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod simd;
mod solve;
#[doc(hidden)]
pub mod support;
mod verify;

pub use board::square::{Base, Square};
pub use board::violation::Violation;
pub use board::{Board, Diagonal, Line};
pub use count::count;
pub use count::{AuditReport, Auditor, Journals, ShardState, ShardStatus, Status, Work, WrongRecord};
pub use count::{
    Count, CountOutcome, CountReport, Counter, Estimate, GpuUse, MergeReport, Method, Prediction, Scheme,
    SecondOpinion, Shard, Way,
};
pub use each::{Each, IntoBoard};
pub use error::{Error, ErrorKind, Result};
pub use explain::Explainer;
pub use list::{Lister, Order, Position, Solutions, solutions};
pub use runtime::control::{CancelToken, Limits, Progress, Stop};
pub use sample::{Approximator, HeatMapper, Sampler};
pub use search::effort::Effort;
pub use simd::Kernel;
pub use solve::{Outcome, Reason, SolveReport, Solver, Stats, Strategy, solve};
pub use verify::{Solution, Verdict, Verifier, Weighting, verify};

/// Makes the Rust examples of the manual run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
