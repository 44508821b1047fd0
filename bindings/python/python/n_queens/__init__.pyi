from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import IO, Any, Literal, Protocol, Self, SupportsFloat, SupportsIndex, TypeAlias, TypedDict, final, overload

from ._report import Approximation, Report, Samples, _Stats

__all__ = [
    "Animation",
    "Approximation",
    "Board",
    "CancelToken",
    "CancelledError",
    "Explanation",
    "Heatmap",
    "Report",
    "Sampler",
    "Samples",
    "Solution",
    "Solutions",
    "__version__",
    "animate",
    "approximate",
    "count",
    "count_each",
    "count_many",
    "estimate",
    "explain",
    "export",
    "heatmap",
    "sample",
    "solutions",
    "solve",
    "solve_each",
    "solve_many",
    "verify",
    "verify_many",
]
__version__: str

_Path: TypeAlias = str | PathLike[str]
# Pairs, chess squares or a mask; columns with gaps, or a dict of row to column; an array or a table.
_Squares: TypeAlias = Iterable[Iterable[Any]] | Iterable[SupportsIndex | SupportsFloat | None] | _Array | None
_Diagonal: TypeAlias = tuple[Literal["rising", "falling"], int]
_Diagonals: TypeAlias = Iterable[Iterable[Any]] | None
# Text, a file, a matrix, columns with gaps, or a dict as in JSON.
_Source: TypeAlias = _Path | bytes | IO[Any] | Iterable[Any]
_Board: TypeAlias = SupportsIndex | Board | _Source
_Strategy: TypeAlias = Literal[
    "race", "restarts", "belief", "local", "domain", "bounded", "dfs", "genetic", "naive", "construct"
]
_Method: TypeAlias = Literal["auto", "backtrack", "join", "colours", "colors"]

class _Array(Protocol):
    def __array__(self) -> Any: ...

class _Core(TypedDict):
    queens: list[tuple[int, int]]
    rows: list[int]
    columns: list[int]

class _Estimate(TypedDict):
    n: int
    threads: int
    seconds: float
    seconds_low: float
    seconds_high: float
    processor_seconds: float
    bytes: int
    method: str
    scheme: str
    kernel: str
    lower_bound: bool
    total_estimate: float
    total_low: float
    total_high: float

class CancelledError(Exception): ...

@final
class CancelToken:
    def __new__(cls) -> Self: ...
    def cancel(self) -> None: ...
    @property
    def cancelled(self) -> bool: ...

@final
class Board:
    def __new__(
        cls, n: _Board, queens: _Squares = None, blocked: _Squares = None, diagonals: _Diagonals = None
    ) -> Self: ...
    @staticmethod
    def read(
        source: _Source,
        *,
        format: Literal["auto", "json", "csplib", "grid", "columns", "squares", "fen"] = "auto",
        n: int | None = None,
        base: Literal[0, 1] | None = None,
        first_diagonals: int | None = None,
        queen_mark: str | None = None,
        blocked_mark: str | None = None,
        open_mark: str | None = None,
    ) -> Board: ...
    @property
    def n(self) -> int: ...
    @property
    def queens(self) -> list[tuple[int, int]]: ...
    @property
    def blocked(self) -> list[tuple[int, int]]: ...
    @property
    def diagonals(self) -> list[_Diagonal]: ...
    def to_json(self) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Solution(Sequence[int]):
    def __new__(
        cls,
        columns: Iterable[Any],
        queens: _Squares = None,
        blocked: _Squares = None,
        fallback: bool = False,
        diagonals: _Diagonals = None,
    ) -> Self: ...
    @property
    def board(self) -> Board: ...
    @property
    def fallback(self) -> bool: ...
    @property
    def seed(self) -> int | None: ...
    @property
    def strategy(self) -> _Strategy | None: ...
    @property
    def stats(self) -> _Stats | None: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> int: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[int]: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...
    def index(self, value: Any, start: int = 0, stop: int = ...) -> int: ...
    def count(self, value: Any) -> int: ...
    def tolist(self) -> list[int]: ...
    def to_list(self) -> list[int]: ...
    def to_matrix(self) -> list[list[int]]: ...
    def to_json(self) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Heatmap:
    @property
    def n(self) -> int: ...
    @property
    def exact(self) -> bool: ...
    @property
    def shares(self) -> list[list[float]]: ...
    @property
    def counts(self) -> list[list[int]] | None: ...
    @property
    def samples(self) -> int: ...
    @property
    def seed(self) -> int | None: ...
    @property
    def standard_error(self) -> float: ...
    def render(self, format: Literal["table", "csv", "json", "svg"] = "table", *, base: Literal[0, 1] = 0) -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Explanation:
    @property
    def status(self) -> Literal["solved", "none"]: ...
    @property
    def forced(self) -> list[tuple[int, int]] | None: ...
    @property
    def impossible(self) -> list[tuple[int, int]] | None: ...
    @property
    def undecided(self) -> list[tuple[int, int]] | None: ...
    @property
    def core(self) -> _Core | None: ...
    @property
    def minimal(self) -> bool | None: ...
    def render(
        self, format: Literal["text", "json", "svg"] = "text", *, base: Literal[0, 1] = 0, chess: bool = False
    ) -> str: ...
    def _repr_svg_(self) -> str | None: ...

@final
class Animation:
    @property
    def status(self) -> Literal["solved", "none", "gave-up"]: ...
    @property
    def solution(self) -> Solution | None: ...
    @property
    def steps(self) -> int: ...
    @property
    def stats(self) -> _Stats: ...
    @property
    def shortcut(self) -> Literal["clash", "size", "domain"] | None: ...
    def render(self, *, base: Literal[0, 1] = 0, chess: bool = False) -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Solutions(Iterator[Solution]):
    def __iter__(self) -> Self: ...
    def __next__(self) -> Solution: ...
    def to_numpy(self, limit: int | None = None) -> Any: ...

@final
class Sampler:
    def __new__(
        cls,
        board: _Board,
        seed: int | None = None,
        *,
        queens: _Squares = None,
        blocked: _Squares = None,
        diagonals: _Diagonals = None,
        threads: int | None = None,
    ) -> Self: ...
    def draw(self, count: int = 1, *, timeout: float | None = None, cancel: CancelToken | None = None) -> Samples: ...

def solve(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    strategy: _Strategy = "race",
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    proof: _Path | None = None,
    cancel: CancelToken | None = None,
) -> Solution | None: ...
def solve_each(
    boards: _Source,
    *,
    n: int | None = None,
    base: Literal[0, 1] | None = None,
    strategy: _Strategy = "race",
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Iterator[Report]: ...
def count(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    fundamental: bool = False,
    method: _Method = "auto",
    limit: int | None = None,
    checkpoint: _Path | None = None,
    progress: Callable[[float], object] | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> int: ...
def count_each(
    boards: _Source,
    *,
    n: int | None = None,
    base: Literal[0, 1] | None = None,
    fundamental: bool = False,
    method: _Method = "auto",
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Iterator[Report]: ...
def estimate(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    method: _Method = "auto",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> _Estimate: ...
def approximate(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    precision: float = 0.01,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Approximation: ...
def sample(
    n: _Board | None = None,
    count: int = 1,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Samples: ...
def heatmap(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Heatmap | None: ...
def explain(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Explanation: ...
def animate(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    strategy: _Strategy = "race",
    steps: int = 500,
    seed: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Animation: ...
def solutions(
    n: _Board | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    fundamental: bool = False,
    order: Literal["lexicographic", "any"] = "lexicographic",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Solutions: ...
def verify(
    columns: _Source,
    *,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    board: _Board | None = None,
    cancel: CancelToken | None = None,
) -> bool: ...
def export(
    n: _Board | None = None,
    path: _Path | None = None,
    *,
    board: _Board | None = None,
    queens: _Squares = None,
    blocked: _Squares = None,
    diagonals: _Diagonals = None,
    format: Literal["json", "dimacs", "opb", "board", "svg"] | None = None,
    base: Literal[0, 1] = 0,
    cancel: CancelToken | None = None,
) -> None: ...

# These return a NumPy array, or a memoryview where NumPy is not installed.
def solve_many(
    boards: Any,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Any: ...
def count_many(
    boards: Any,
    limit: int | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: CancelToken | None = None,
) -> Any: ...
def verify_many(
    placements: Any, *, threads: int | None = None, timeout: float | None = None, cancel: CancelToken | None = None
) -> Any: ...
def _table_of(solutions: list[Solution], n: int) -> Any: ...
