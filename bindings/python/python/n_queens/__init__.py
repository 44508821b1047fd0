"""A parallel N-Queens search engine: solve, count, list and complete boards.

Every call releases the GIL. Rows and columns count from 0.
"""

from ._report import Approximation, Report, Samples
from .n_queens import (
    Animation,
    Board,
    CancelledError,
    CancelToken,
    Explanation,
    Heatmap,
    Solution,
    __version__,
    animate,
    approximate,
    count,
    count_each,
    estimate,
    explain,
    export,
    heatmap,
    sample,
    solutions,
    solve,
    solve_each,
    verify,
)

__all__ = [
    "Animation",
    "Approximation",
    "Board",
    "CancelToken",
    "CancelledError",
    "Explanation",
    "Heatmap",
    "Report",
    "Samples",
    "Solution",
    "__version__",
    "animate",
    "approximate",
    "count",
    "count_each",
    "estimate",
    "explain",
    "export",
    "heatmap",
    "sample",
    "solutions",
    "solve",
    "solve_each",
    "verify",
]
