//! What a measurement was made on.

use std::fmt;

use crate::names::plural;
use crate::simd::{Backend, Kernel};

/// The machine and the release behind a report.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's own name for itself.
    pub processor: String,
    /// The cores that the process may use.
    pub cores: usize,
    /// The vector kernel in use.
    pub kernel: Kernel,
    /// The version of this library.
    pub version: &'static str,
}

impl Machine {
    /// This machine.
    pub fn detect() -> Self {
        Machine {
            processor: crate::runtime::processor::name(),
            cores: crate::runtime::workers::cores(),
            kernel: Backend::best().kernel(),
            version: env!("CARGO_PKG_VERSION"),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Machine { processor, cores, kernel, version } = self;
        write!(f, "{processor}, {}, kernel {kernel}, n-queens {version}", plural(*cores, "core"))
    }
}
