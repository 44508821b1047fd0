//! How many solutions a board has, roughly, and what a typical one looks like.
//!
//! An [`Approximator`] estimates the count, with a range, where a [`Counter`](crate::Counter) would take for ever. A
//! [`Sampler`] draws solutions at random, each as likely as any other, which those of a [`Solver`](crate::Solver) are
//! not. A [`HeatMapper`] finds the share of the solutions that use each square.
//!
//! ```
//! use n_queens::sample::Approximate;
//! use n_queens::{Approximator, Board, Sampler};
//!
//! let board = Board::new(50)?;
//! let report = Approximator::new().precision(0.05).approximate(&board)?;
//! let Approximate::Estimated(estimate) = report.outcome else { unreachable!("no limit was set") };
//! assert!((44.0..45.0).contains(&estimate.log10));
//!
//! for solution in Sampler::new().sample(&board, 3)? {
//!     println!("{}", solution?);
//! }
//! # Ok::<(), n_queens::Error>(())
//! ```

mod approximator;
mod halves;
mod heat_mapper;
mod heatmap;
mod method;
mod moments;
mod pilot;
mod report;
mod sampler;
mod streams;
#[cfg(test)]
mod tests;
mod tours;

pub use approximator::Approximator;
pub use heat_mapper::HeatMapper;
pub use heatmap::{Heatmap, HeatmapReport, Mapped, Sampling};
pub use method::Uniformity;
pub use report::{Approximate, ApproximateReport, Approximation};
pub use sampler::{Sampler, Samples};
