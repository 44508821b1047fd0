//! Where a solution came from: the strategy, the seed and the work of the search that found it.

use n_queens::{Effort, SolveReport, Stats};
use pyo3::prelude::*;
use pythonize::pythonize;

/// The strategy, the seed, and each racer's nodes, backtracks and restarts. Stored pickles hold it as this tuple.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub(crate) struct Origin(String, u64, Vec<(String, [u64; 3])>);

impl Origin {
    pub(crate) fn strategy(&self) -> &str {
        &self.0
    }

    pub(crate) fn seed(&self) -> u64 {
        self.1
    }

    pub(crate) fn of(report: &SolveReport) -> Self {
        let racer =
            |(name, effort): (&String, &Effort)| (name.clone(), [effort.nodes, effort.backtracks, effort.restarts]);
        Origin(report.strategy.name().into(), report.seed, report.stats.racers.iter().map(racer).collect())
    }

    /// A dict with the same counts as `stats` in the command's JSON.
    pub(crate) fn stats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut stats = Stats::default();
        for (name, counts) in &self.2 {
            let effort = stats.racers.entry(name.clone()).or_default();
            [effort.nodes, effort.backtracks, effort.restarts] = *counts;
            stats.total += *effort;
        }
        Ok(pythonize(py, &stats)?)
    }
}
