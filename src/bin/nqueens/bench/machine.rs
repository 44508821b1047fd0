//! What a measurement was made on.

use std::fmt;

use n_queens::Kernel;
use n_queens::support::{plural, processor_name};
use serde::{Deserialize, Serialize};

use super::hardware::Hardware;

/// The machine and the release behind a report.
#[derive(Serialize, Deserialize)]
pub struct Machine {
    pub processor: String,
    /// The cores that the process may use.
    pub cores: usize,
    pub kernel: String,
    pub version: String,
    #[serde(rename = "machine", skip_deserializing)]
    pub hardware: Hardware,
}

impl Machine {
    pub fn detect(kernel: Kernel) -> Self {
        Machine {
            processor: processor_name(),
            cores: crate::options::cores(),
            kernel: kernel.to_string(),
            version: env!("CARGO_PKG_VERSION").into(),
            hardware: Hardware::detect(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Machine { processor, cores, kernel, version, .. } = self;
        write!(f, "{processor}, {}, kernel {kernel}, n-queens {version}", plural(*cores, "core"))
    }
}
