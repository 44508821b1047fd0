"""Times solve from Python and C beside Rust, and beside OR-Tools CP-SAT. Needs the wheel, ortools, cargo and cc."""

import functools
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from ortools.sat.python import cp_model

import n_queens

ROOT = Path(__file__).resolve().parents[3]
# Sizes, and the calls of each in a round.
SIZES = {4: 100_000, 8: 100_000, 12: 100_000, 16: 100_000, 32: 50_000, 64: 50_000, 10**6: 20}
# On few cores CP-SAT can take very long. Stopped here, it gives a lower bound.
CP_SAT_LIMIT = 30.0


def seconds(call: Callable[[], object], calls: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        call()
    return (time.perf_counter() - start) / calls


def own_time(*command: str | Path) -> float:
    """The seconds that a program prints for one call of its own."""
    return float(subprocess.check_output(command, cwd=ROOT))


def cp_sat(n: int) -> float:
    model = cp_model.CpModel()
    columns = [model.new_int_var(0, n - 1, f"row {row}") for row in range(n)]
    for slope in -1, 0, 1:
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = CP_SAT_LIMIT
    start = time.perf_counter()
    is_finished = solver.solve(model) != cp_model.UNKNOWN
    taken = time.perf_counter() - start
    if is_finished:
        assert n_queens.verify(solver.value(column) for column in columns)
    else:
        print("CP-SAT was stopped without a solution")
    return taken


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["make", "-s", "-C", ROOT / "bindings/c", "install", f"PREFIX={folder}"], check=True)
        flags = [f"-I{folder}/include", f"-L{folder}/lib", f"-Wl,-rpath,{folder}/lib", "-lnqueens"]
        subprocess.run(["cc", "-O2", ROOT / "bindings/c/benches/speed.c", "-o", f"{folder}/speed", *flags], check=True)
        rust = ["cargo", "bench", "-q", "--bench", "targets", "--", "call"]
        for n, calls in SIZES.items():
            size = str(n), str(calls)
            call = functools.partial(n_queens.solve, n)
            rounds = [
                (own_time(*rust, *size), own_time(f"{folder}/speed", *size), seconds(call, calls)) for _ in range(5)
            ]
            in_rust, in_c, in_python = (1e6 * statistics.mean(times) for times in zip(*rounds, strict=True))
            print(f"solve({n}): {in_rust:.2f} µs from Rust, {in_c:.2f} from C, {in_python:.2f} from Python")
    print("targets: up to N = 64, C adds 0.5 µs and Python 2 µs; at 10**6, each takes 1.2 times as long as Rust")
    small = [
        (seconds(lambda: n_queens.solve(8), 10_000), seconds(lambda: n_queens.solve(8, queens=[(0, 0)]), 10_000))
        for _ in range(15)
    ]
    empty, given = map(statistics.median, zip(*small, strict=True))
    print(f"solve(8, queens=[(0, 0)]): {given * 1e6:.1f} µs, {given / empty:.2f} times solve(8)'s (target 2)")
    ours, theirs = seconds(lambda: n_queens.solve(300), 1000), cp_sat(300)
    print(f"solve(300): {ours * 1e6:.0f} µs, against CP-SAT's {theirs:.1f} s: {theirs / ours:,.0f}× (target 1,000×)")


if __name__ == "__main__":
    main()
