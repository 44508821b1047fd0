"""A parallel N-Queens search engine: solve, count, list and complete boards.

Every call releases the GIL. Rows and columns count from 0.
"""

from .n_queens import Solution, __version__, count, export, solutions, solve, verify

__all__ = ["Solution", "__version__", "count", "export", "solutions", "solve", "verify"]
