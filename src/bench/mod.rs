//! Measurements for reports: how a machine scales with threads, how far each strategy gets, how it varies with the
//! seed, and how saved reports compare.
//!
//! ```no_run
//! use n_queens::bench::{ReportFormat, Scaling, Workload};
//!
//! let report = Scaling::new(Workload::Count).threads([1, 2, 4]).run()?;
//! print!("{}", report.render(ReportFormat::Markdown));
//! # Ok::<(), n_queens::Error>(())
//! ```

mod axis;
mod compare;
mod concern;
mod limit;
mod machine;
mod plot;
mod saved;
mod scaling;
mod seeds;
mod statistics;
mod table;
mod workload;

pub use compare::Comparison;
pub use concern::Concern;
pub use limit::{Attempt, Limit, LimitReport, LimitRow, Verdict};
pub use machine::Machine;
pub use scaling::{Scaling, ScalingReport, ScalingRow};
pub use seeds::{Run, Seeds, SeedsReport, SeedsRow};
pub use table::ReportFormat;
pub use workload::Workload;

use crate::{Board, Counter, Error, Method, Result};

/// The seconds that each work unit of a count takes on one thread, in the order in which workers draw them. A
/// schedule on any number of threads can be simulated from these. Each is the lesser of two runs, so it has neither the
/// machine's hiccups nor the building of tables that all units share.
///
/// # Errors
/// As [`Counter::count`].
pub fn unit_seconds(board: &Board, method: Method) -> Result<Vec<f64>> {
    let seconds = Counter::new().method(method).unit_seconds(board)?;
    seconds.map_err(|why| Error::Internal(format!("a count without limits gave up: {why}")))
}
