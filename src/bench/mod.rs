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

/// The two setters that every measurement has, for its fields `token` and `progress`.
macro_rules! cancel_and_progress_setters {
    () => {
        /// Stops when `token` is cancelled, and reports what was measured so far.
        pub fn cancel(self, token: CancelToken) -> Self {
            Self { token, ..self }
        }

        /// Shows how far the measurement has come on `progress`.
        pub fn progress(self, progress: Progress) -> Self {
            Self { progress, ..self }
        }
    };
}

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

/// The seconds that each unit of a count takes on one thread, in the order in which workers take them. From these, a
/// schedule on any number of threads can be simulated. Each is the shorter of two runs, which leaves out the machine's
/// noise and the time to build the tables that all units share.
///
/// # Errors
/// As [`Counter::count`].
pub fn unit_seconds(board: &Board, method: Method) -> Result<Vec<f64>> {
    let seconds = Counter::new().method(method).unit_seconds(board)?;
    seconds.map_err(|why| Error::internal(format!("a count without limits gave up: {why}")))
}
