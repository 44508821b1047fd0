//! Where a solution came from: the strategy, the seed and the work of the search that found it.

use n_queens::{Effort, SolveReport};
use pyo3::prelude::*;
use pyo3::types::PyDict;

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
    pub(crate) fn stats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = |counts: [u64; 3]| {
            let fields = PyDict::new(py);
            let names = ["nodes", "backtracks", "restarts"];
            names.into_iter().zip(counts).try_for_each(|(name, count)| fields.set_item(name, count)).map(|()| fields)
        };
        let racers = PyDict::new(py);
        self.2.iter().try_for_each(|(name, counts)| racers.set_item(name, fields(*counts)?))?;
        let stats = fields(std::array::from_fn(|at| self.2.iter().map(|racer| racer.1[at]).sum()))?;
        stats.set_item("racers", racers).map(|()| stats)
    }
}
