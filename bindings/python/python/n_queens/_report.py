"""The results that are plain Python objects."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

# The stubs describe the package, and not its compiled part.
if TYPE_CHECKING:
    from . import Solution, _table_of
else:
    from .n_queens import Solution, _table_of


class _Effort(TypedDict):
    nodes: int
    backtracks: int
    restarts: int


class _Stats(_Effort):
    racers: dict[str, _Effort]
    shortcut: NotRequired[Literal["clash", "size", "domain"]]


@dataclass(frozen=True, slots=True)
class Report:
    """What `solve_each` or `count_each` made of one board. A field that does not apply is None.

    `count` is the number that `count` would return. Beside that and `solution`, it has the fields of the command's JSON.
    """

    status: Literal["solved", "none", "counted", "gave-up", "error"]
    n: int | None = None
    seconds: float | None = None
    count: int | None = None
    solution: Solution | None = None
    reason: Literal["clash", "weights", "exhausted"] | None = None
    strategy: str | None = None
    seed: int | None = None
    stats: _Stats | None = None
    error: str | None = None
    fallback: bool | None = None
    threads: int | None = None
    total: int | None = None
    at_least: int | None = None
    fundamental: int | None = None
    half_turn: int | None = None
    quarter_turn: int | None = None
    method: str | None = None
    kernel: str | None = None


@dataclass(frozen=True, slots=True)
class Approximation:
    """What `approximate` found. The count may be too large for a float, so it is given by its logarithm to the base 10.

    The range from `log10_low` to `log10_high` holds it with 95% confidence. `total` is None unless it is `exact`.
    """

    n: int
    text: str
    exact: bool
    log10: float
    log10_low: float
    log10_high: float
    relative_error: float
    samples: int
    seed: int
    threads: int
    seconds: float
    total: int | None = None

    def __str__(self) -> str:
        return self.text


class Samples(list[Solution]):
    """The solutions that `sample` drew. They are `exact`ly uniform, or else nearly, and `seed` draws them again."""

    exact: bool
    seed: int
    _n = 0

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """K x N int32, copied in one pass."""
        if copy is False:
            raise ValueError("samples cannot become an array without a copy")
        table = _table_of(self, len(self[0]) if self else self._n)
        return table if dtype is None else table.astype(dtype, copy=False)
