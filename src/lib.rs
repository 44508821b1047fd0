//! A parallel N-Queens search engine.

mod board;
mod control;
mod count;
mod list;
mod sweep;
mod error;
pub mod format;
mod formula;
mod memory;
mod names;
mod simd;
mod solve;
mod square;
mod tree;
mod verify;
mod violation;
mod workers;

pub use board::{Board, Diagonal};
pub use control::{CancelToken, Progress, Stop};
pub use error::{Error, Result};
pub use formula::{Construction, construct};
pub use simd::Kernel;
pub use solve::{Outcome, SolveReport, Solver, Strategy, solve};
pub use square::{Base, Square};
pub use verify::{Solution, attacking_pairs, verify};
pub use violation::Violation;
pub use workers::MAX_THREADS;
pub use count::{Count, CountOutcome, CountReport, Counter, Estimate, MergeReport, Method, Shard, count, count_plainly, merge};
pub use list::{Lister, Solutions, solutions};
pub use count::join::disjoint::STATS;
pub static mut TUNE: [u32; 8] = [0; 8];
#[inline(always)] fn tune(i: usize) -> u32 { unsafe { TUNE[i] } }
