"""Times the calls that take or give arrays, each beside its target. Needs the wheel, NumPy, pandas, and `nqueens`."""

import importlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import n_queens

numpy, pandas = map(importlib.import_module, ["numpy", "pandas"])


def means(rounds: int, *calls: Callable[[], object]) -> list[float]:
    """The mean seconds of each call. They take turns, after a round that is not counted."""

    def seconds(call: Callable[[], object]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    times = [[seconds(call) for call in calls] for _ in range(rounds + 1)]
    return [statistics.mean(own) for own in zip(*times[1:], strict=True)]


def compare(work: str, ours: Callable[[], object], baseline: Callable[[], object], target: float) -> None:
    own, other = means(15, ours, baseline)
    print(f"{work}: {own * 1e3:.2f} ms, against {other * 1e3:.2f} ms: {own / other:.2f} times (target {target})")


def main() -> None:
    rng = numpy.random.default_rng(1)
    solution = n_queens.solve(10**6)
    columns = numpy.asarray(solution).astype(int)
    half = numpy.where(rng.random(10**6) < 0.5, columns, -1)
    board, series = n_queens.Board(half), pandas.Series(columns)
    compare("solve of an array, and a Board", lambda: n_queens.solve(half), lambda: n_queens.solve(board), 1.5)
    assert solution is not None
    checked = solution
    compare("verify of an array, and a Solution", lambda: n_queens.verify(columns), lambda: n_queens.verify(checked), 2)
    compare("verify of a Series, and a Solution", lambda: n_queens.verify(series), lambda: n_queens.verify(checked), 2)
    command = [sys.argv[1] if len(sys.argv) > 1 else "nqueens", "list", "14"]
    compare(
        "all solutions of N = 14, and the command",
        lambda: n_queens.solutions(14).to_numpy(),
        lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        1.5,
    )

    solved = numpy.asarray(n_queens.sample(12, 10**6))
    puzzles = numpy.where(rng.permuted(numpy.tile(numpy.arange(12) < 6, (10**6, 1)), axis=1), solved, -1)
    one, two = means(
        5, lambda: n_queens.solve_many(puzzles, threads=1), lambda: n_queens.solve_many(puzzles, threads=2)
    )
    print(f"10**6 puzzles of N = 12: {one:.2f} µs each (target 2), {one / two:.2f} times as fast on two (target 1.8)")
    sampler = n_queens.Sampler(14)
    [more] = means(100_000, sampler.draw)
    print(f"one more sample of N = 14: {more * 1e6:.2f} µs (target 5)")


if __name__ == "__main__":
    main()
