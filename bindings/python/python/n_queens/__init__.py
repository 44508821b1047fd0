"""A parallel N-Queens search engine: solve, count, list and complete boards.

Every call releases the GIL. Rows and columns count from 0.
"""

from ._report import Report
from .n_queens import (
    Board,
    Solution,
    __version__,
    count,
    count_each,
    estimate,
    export,
    solutions,
    solve,
    solve_each,
    verify,
)

__all__ = [
    "Board",
    "Report",
    "Solution",
    "__version__",
    "count",
    "count_each",
    "estimate",
    "export",
    "solutions",
    "solve",
    "solve_each",
    "verify",
]
