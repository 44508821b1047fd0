//! Why the figures of a scaling run may mislead.

use std::fmt;

/// A reason to doubt a [`ScalingReport`](crate::bench::ScalingReport).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Concern {
    /// A row has more threads than the process has cores.
    FewerCores {
        /// The threads of the first such row.
        threads: usize,
        /// The cores.
        cores: usize,
    },
    /// The runs of a row differ widely.
    Noise {
        /// Its spread.
        spread: f64,
    },
    /// The runs of a row are too short to time well.
    ShortRuns {
        /// Its median.
        seconds: f64,
    },
    /// One thread was not measured.
    NoSingleThread {
        /// The threads of the first row, which stands in.
        threads: usize,
    },
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Concern::FewerCores { threads, cores } => {
                write!(f, "{threads} threads are more than the {cores} cores, so they take turns")
            }
            Concern::Noise { spread } => write!(f, "the runs are noisy, with a spread of {:.0}%", 100.0 * spread),
            Concern::ShortRuns { seconds } => write!(f, "runs of {:.1} ms are too short to mean much", 1e3 * seconds),
            Concern::NoSingleThread { threads } => {
                write!(f, "speed-ups take the {threads} threads of the first row as ideal")
            }
        }
    }
}
