"""What became of one board among many."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from . import Solution, _Stats


@dataclass(frozen=True, slots=True)
class Report:
    """What `solve_each` or `count_each` made of one board. A field that does not apply is None."""

    status: Literal["solved", "none", "counted", "gave-up", "error"]
    n: int | None = None
    seconds: float | None = None
    count: int | None = None
    solution: "Solution | None" = None
    reason: Literal["clash", "weights", "exhausted"] | None = None
    strategy: str | None = None
    seed: int | None = None
    stats: "_Stats | None" = None
    error: str | None = None
