//! How one call runs: what stops it, its threads, and its memory.

mod cgroup;
pub(crate) mod control;
pub(crate) mod entropy;
pub(crate) mod memory;
pub(crate) mod monitor;
pub(crate) mod ordered;
pub(crate) mod pool;
pub(crate) mod processor;
pub(crate) mod shelf;
pub(crate) mod workers;
