//! The ways to count. Each maps a numbered unit to its sums, and knows nothing of threads or journals.

pub(super) mod border;
pub(super) mod colours;
pub(super) mod engine;
pub(super) mod join;
pub(super) mod plain;
pub(super) mod prefix;
pub(super) mod turns;
