//! `heatmap`, and its result.

use n_queens::HeatMapper;
use n_queens::format::{HeatmapFormat, Illustrator};
use n_queens::sample::Mapped;
use n_queens::support::Maybe;
use pyo3::prelude::*;

use crate::arguments::{self, Timeout, Whole, whole};
use crate::board::{Given, Marks, either};
use crate::bulk::{self, Written, written};
use crate::calls::{gave_up, interruptibly, raise, unknown};
use crate::cancel::{Cancel, Token};

/// Each square's share of the solutions of a board of up to 5,000 rows, as a `Heatmap`, or None where there are none.
///
/// It is exact where that is quick. Elsewhere, or if `samples` is given, it rests on uniform samples. At its `timeout`
/// it maps the samples that it has, and raises TimeoutError if it has none.
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, samples=None, seed=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn heatmap<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    samples: Option<Whole<u64>>,
    seed: Option<Whole<u64>>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Option<Heatmap>> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let mapper = HeatMapper::new()
        .maybe(whole(samples), HeatMapper::samples)
        .maybe(whole(seed), HeatMapper::seed)
        .limits(token.limits(threads, timeout));
    match interruptibly(py, &token, || mapper.map(&board))?.map_err(raise)?.outcome {
        Mapped::Heatmap(map) => Ok(Some(Heatmap(map))),
        Mapped::NoSolution(_) => Ok(None),
        Mapped::GaveUp(why) => Err(gave_up(why)),
        other => Err(unknown(other)),
    }
}

/// What `heatmap` found. It prints as a table, and a notebook draws it.
#[pyclass(frozen, module = "n_queens")]
pub(crate) struct Heatmap(n_queens::sample::Heatmap);

#[pymethods]
impl Heatmap {
    /// The number of rows, and of columns.
    #[getter]
    fn n(&self) -> u32 {
        self.0.board().n()
    }

    /// Whether it rests on all solutions, and not on samples.
    #[getter]
    fn exact(&self) -> bool {
        self.0.sampling().is_none()
    }

    /// A list for each row, of shares from 0 to 1.
    #[getter]
    fn shares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        bulk::rows(py, self.n(), "d", |row, column| self.0.share(row, column).to_ne_bytes())
    }

    /// A list for each row, of the solutions that use each square. None unless it is exact.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        // An exact map is made only where that takes seconds, so its counts are far below 2^64.
        let count = |row, column| (self.0.count(row, column).unwrap_or(0) as u64).to_ne_bytes();
        self.exact().then(|| bulk::rows(py, self.n(), "Q", count)).transpose()
    }

    /// How many solutions were drawn. It is 0 for an exact map.
    #[getter]
    fn samples(&self) -> u64 {
        self.0.sampling().map_or(0, |sampling| sampling.samples)
    }

    /// The seed of the samples, if there are any.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.sampling().map(|sampling| sampling.seed)
    }

    /// The largest standard error of a share.
    #[getter]
    fn standard_error(&self) -> f64 {
        self.0.standard_error()
    }

    /// The map as the command writes it: as "table", "csv", "json" or "svg".
    #[pyo3(signature = (format="table", *, base=Whole(0)), text_signature = "($self, format='table', *, base=0)")]
    fn render(&self, format: &str, base: Whole<usize>) -> PyResult<Written> {
        let format: HeatmapFormat = format.parse().map_err(raise)?;
        let illustrator = Illustrator::new().base(arguments::base(base)?);
        written(|text| illustrator.heatmap(text, &self.0, format))
    }

    fn __repr__(&self) -> PyResult<Written> {
        self.render("table", Whole(0))
    }

    fn _repr_svg_(&self) -> PyResult<Written> {
        self.render("svg", Whole(0))
    }
}
