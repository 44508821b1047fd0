//! `explain`, and its result.

use n_queens::Explainer;
use n_queens::explain::{Core, Finding, SquareSet, Squares};
use n_queens::format::{ExplanationFormat, Illustrator};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::arguments::{self, Timeout, Whole};
use crate::board::{Given, LARGEST_SHOWN, Marks, either};
use crate::bulk::{self, Written, written};
use crate::calls::{gave_up, interruptibly, raise};
use crate::cancel::{Cancel, Token};

/// The forced and the impossible squares of a board of up to 5,000 rows, or the cause of its having no solution.
///
/// At its `timeout` it returns the `Explanation` that it has, which is still true. It raises TimeoutError if it does
/// not even know whether there is a solution.
#[pyfunction]
#[pyo3(signature = (n=None, *, board=None, queens=None, blocked=None, diagonals=None, threads=None, timeout=None, cancel=None))]
pub(crate) fn explain<'py>(
    py: Python<'py>,
    n: Given<'py>,
    board: Given<'py>,
    queens: Given<'py>,
    blocked: Given<'py>,
    diagonals: Given<'py>,
    threads: Option<Whole<usize>>,
    timeout: Option<Timeout>,
    cancel: Cancel<'_>,
) -> PyResult<Explanation> {
    let board = Marks(queens, blocked, diagonals).on(&either(n, board)?)?;
    let token = Token::new(cancel)?;
    let explainer = Explainer::new().limits(token.limits(threads, timeout));
    let explanation = interruptibly(py, &token, || explainer.explain(&board))?.map_err(raise)?;
    if let Finding::GaveUp(why) = explanation.finding { Err(gave_up(why)) } else { Ok(Explanation(explanation)) }
}

/// What `explain` found. It prints in words, and a notebook draws it. A field that does not apply is None.
#[pyclass(frozen, module = "n_queens")]
pub(crate) struct Explanation(n_queens::explain::Explanation);

fn pairs<'py>(py: Python<'py>, squares: Option<&SquareSet>) -> PyResult<Option<Bound<'py, PyAny>>> {
    squares.map(|squares| bulk::pairs(py, squares.len(), squares.iter())).transpose()
}

impl Explanation {
    fn squares(&self) -> Option<&Squares> {
        if let Finding::Solved(squares) = &self.0.finding { Some(squares) } else { None }
    }

    fn found_core(&self) -> Option<&Core> {
        if let Finding::NoSolution(core) = &self.0.finding { Some(core) } else { None }
    }
}

#[pymethods]
impl Explanation {
    /// "solved", or "none" where there is no solution.
    #[getter]
    fn status(&self) -> &'static str {
        self.0.status()
    }

    /// The open squares that have a queen in every solution.
    #[getter]
    fn forced<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        pairs(py, self.squares().map(|squares| &squares.forced))
    }

    /// The open squares that have a queen in none.
    #[getter]
    fn impossible<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        pairs(py, self.squares().map(|squares| &squares.impossible))
    }

    /// The open squares for which the time ran out.
    #[getter]
    fn undecided<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        pairs(py, self.squares().map(|squares| &squares.undecided))
    }

    /// A dict: with only its given "queens", its "rows" and "columns" cannot all get a queen.
    #[getter]
    fn core<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.found_core())?)
    }

    /// Whether no part of the core can be spared.
    #[getter]
    fn minimal(&self) -> Option<bool> {
        self.found_core().map(|core| core.minimal)
    }

    /// The explanation as the command writes it: as "text", "json" or "svg". With `chess`, it names squares as in "b4".
    #[pyo3(signature = (format="text", *, base=Whole(0), chess=false))]
    #[pyo3(text_signature = "($self, format='text', *, base=0, chess=False)")]
    fn render(&self, format: &str, base: Whole<usize>, chess: bool) -> PyResult<Written> {
        let format: ExplanationFormat = format.parse().map_err(raise)?;
        let illustrator = Illustrator::new().base(arguments::base(base)?).chess(chess);
        written(|text| illustrator.explanation(text, &self.0, format))
    }

    fn __repr__(&self) -> PyResult<Written> {
        self.render("text", Whole(0), false)
    }

    /// The marked board as SVG, for notebooks; None past 200 rows.
    fn _repr_svg_(&self) -> PyResult<Option<Written>> {
        (self.0.board.n() <= LARGEST_SHOWN).then(|| self.render("svg", Whole(0), false)).transpose()
    }
}
