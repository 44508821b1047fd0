from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Literal, Self, SupportsIndex, TypeAlias, final, overload

__all__ = ["Solution", "__version__", "count", "export", "solutions", "solve", "verify"]
__version__: str

_Squares: TypeAlias = Iterable[Iterable[SupportsIndex]]
_Strategy: TypeAlias = Literal["race", "restarts", "belief", "local", "domain", "dfs", "genetic", "naive", "construct"]

@final
class Solution(Sequence[int]):
    def __new__(
        cls, columns: Iterable[SupportsIndex], queens: _Squares = (), blocked: _Squares = (), fallback: bool = False
    ) -> Self: ...
    @property
    def fallback(self) -> bool: ...
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> int: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[int]: ...
    def __buffer__(self, flags: int, /) -> memoryview: ...
    def tolist(self) -> list[int]: ...
    def _repr_svg_(self) -> str | None: ...

def solve(
    n: SupportsIndex,
    *,
    queens: _Squares = (),
    blocked: _Squares = (),
    strategy: _Strategy = "race",
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    proof: str | PathLike[str] | None = None,
) -> Solution | None: ...
def count(
    n: SupportsIndex,
    *,
    queens: _Squares = (),
    blocked: _Squares = (),
    fundamental: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> int: ...
def solutions(
    n: SupportsIndex,
    *,
    queens: _Squares = (),
    blocked: _Squares = (),
    fundamental: bool = False,
    order: Literal["lexicographic", "any"] = "lexicographic",
    threads: int | None = None,
    timeout: float | None = None,
) -> Iterator[Solution]: ...
def verify(columns: Iterable[SupportsIndex], *, queens: _Squares = (), blocked: _Squares = ()) -> bool: ...
def export(
    n: SupportsIndex,
    path: str | PathLike[str],
    *,
    queens: _Squares = (),
    blocked: _Squares = (),
    format: Literal["json", "dimacs", "opb", "board", "svg"] = "json",
    base: Literal[0, 1] = 0,
) -> None: ...
