//! What the command, the bindings and the tests share with the library. It is no part of the public API.

pub use crate::board::construction::{Construction, construct};
pub use crate::count::{GpuDevice, LateCheckpoint, count_plainly, find_gpu, student_t};
pub use crate::each::tasks::share_tasks;
pub use crate::file::extension::{extension_warning, format_by_extension};
#[cfg(feature = "read")]
pub use crate::format::read::arguments::{parse_size, parse_square, parse_squares, parse_whole};
pub use crate::json::write_json;
pub use crate::names::plural;
pub use crate::runtime::entropy::draw as fresh_seed;
pub use crate::runtime::processor::name as processor_name;
pub use crate::runtime::workers::MAX_THREADS;
pub use crate::search::reach::WIDEST;
pub use crate::solve::seed_at;
pub use crate::verify::attacking_pairs;

/// Passes an argument that a user may have left out to a builder, as in `Solver::new().maybe(seed, Solver::seed)`.
pub trait Maybe: Sized {
    /// Calls `setter` if there is a value.
    fn maybe<T>(self, value: Option<T>, setter: impl FnOnce(Self, T) -> Self) -> Self {
        if let Some(value) = value { setter(self, value) } else { self }
    }
}

impl<Builder> Maybe for Builder {}
