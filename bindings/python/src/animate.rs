//! `animate`, and its result.

use n_queens::format::Illustrator;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::arguments::{self, Timeout, Whole};
use crate::board::{Given, Marks, either};
use crate::bulk::{Written, written};
use crate::calls::{interruptibly, raise};
use crate::cancel::{Cancel, Token};
use crate::origin::Origin;
use crate::outcomes::answer;
use crate::solution::Solution;
use crate::solve::solver;

/// Solves a board of up to 64 rows on one thread, and returns the first `steps` of the search as an `Animation`.
///
/// The search goes on to its end, so a slow strategy on a large board needs a `timeout`. That raises no error.
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, strategy="race", steps=Whole(500), seed=None, timeout=None, cancel=None))]
#[pyo3(
    text_signature = "(n=None, *, board=None, queens=None, blocked=None, diagonals=None, strategy='race', steps=500, seed=None, timeout=None, cancel=None)"
)]
pub(crate) fn animate<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    strategy: &str,
    steps: Whole<usize>,
    seed: Option<Whole<u64>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Animation> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let solver = solver(strategy.parse().map_err(raise)?, seed).limits(token.limits(Some(Whole(1)), timeout));
    interruptibly(py, &token, || solver.animate(&board, steps.0))?.map(Animation).map_err(raise)
}

/// What `animate` recorded. A notebook plays it.
#[pyclass(frozen, module = "n_queens")]
pub(crate) struct Animation(n_queens::animation::Animation);

#[pymethods]
impl Animation {
    /// How the whole search ended: "solved", "none" or "gave-up".
    #[getter]
    fn status(&self) -> &'static str {
        self.0.report.status()
    }

    /// The solution, if it found one.
    #[getter]
    fn solution(&self, py: Python<'_>) -> PyResult<Option<Solution>> {
        let is_solved = self.0.report.solution().is_some();
        if is_solved { answer(py, self.0.report.clone(), self.0.board.clone().into()) } else { Ok(None) }
    }

    /// How many steps it shows.
    #[getter]
    fn steps(&self) -> usize {
        self.0.frames.len()
    }

    /// The work of the whole search, as a `Solution` has it.
    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Origin::of(&self.0.report).stats(py)
    }

    /// "clash", "size" or "domain", if such a shortcut decided the board before the strategy's own method started.
    #[getter]
    fn shortcut<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.report.stats.shortcut)?)
    }

    /// An SVG that plays without scripts. With `chess`, it names squares as in "b4".
    #[pyo3(signature = (*, base=Whole(0), chess=false), text_signature = "($self, *, base=0, chess=False)")]
    fn render(&self, base: Whole<usize>, chess: bool) -> PyResult<Written> {
        let illustrator = Illustrator::new().base(arguments::base(base)?).chess(chess);
        written(|text| illustrator.animation(text, &self.0))
    }

    fn __repr__(&self) -> String {
        let Animation(animation) = self;
        format!("<Animation of {} on {} rows; steps: {}>", animation.strategy, animation.board.n(), self.steps())
    }

    fn _repr_svg_(&self) -> PyResult<Written> {
        self.render(Whole(0), false)
    }
}
