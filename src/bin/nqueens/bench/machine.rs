//! What a measurement was made on.

use std::fmt;

use n_queens::Kernel;
use n_queens::support::{plural, processor_name};
use serde::{Deserialize, Serialize};

/// The machine and the release behind a report.
#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub processor: String,
    /// The cores that the process may use.
    pub cores: usize,
    pub kernel: String,
    pub version: String,
}

impl Machine {
    pub fn detect() -> Self {
        Machine {
            processor: processor_name(),
            cores: crate::options::cores(),
            kernel: Kernel::fastest().to_string(),
            version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Machine { processor, cores, kernel, version } = self;
        write!(f, "{processor}, {}, kernel {kernel}, n-queens {version}", plural(*cores, "core"))
    }
}
