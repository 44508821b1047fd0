import ctypes
import doctest
import importlib.metadata
import itertools
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import typing
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest

import n_queens


def is_solution(columns):
    n = len(columns)
    lines = [{slope * row + column for row, column in enumerate(columns)} for slope in (-1, 0, 1)]
    return lines[1] == set(range(n)) and all(len(line) == n for line in lines)


@pytest.mark.parametrize(
    "strategy", ["race", "restarts", "belief", "local", "domain", "bounded", "dfs", "genetic", "naive", "construct"]
)
def test_every_strategy_solves_or_says_none(strategy):
    assert is_solution(n_queens.solve(7, strategy=strategy))
    assert n_queens.solve(3, strategy=strategy) is None


def test_a_board_is_honoured_in_any_form():
    for queens in [(4, 1), (3, 3)], [[4, 1], [3, 3]], numpy.array([[4, 1], [3, 3]]), {4: 1, 3: 3}.items():
        solution = n_queens.solve(8, queens=queens)
        assert (solution[4], solution[3], n_queens.count(8, queens=queens)) == (1, 3, 2)
    assert n_queens.count(8, blocked=[(0, 3), (5, 4), (3, 7)]) == 50
    assert n_queens.solve(4, queens=[(0, 0)]) is None


def test_count_solutions_and_verify_agree_with_brute_force():
    placements = list(itertools.permutations(range(7)))
    expected = list(filter(is_solution, placements))
    assert list(n_queens.solutions(7)) == expected == list(filter(n_queens.verify, placements))
    assert (n_queens.count(7), n_queens.count(7, fundamental=True)) == (40, 6)
    assert not any(map(n_queens.verify, [[1, 3, 0, -2], [1, 3, 0, 2**70], [1, 3, 0, 4]]))
    assert not n_queens.verify([1, 3, 0, 2], blocked=[(0, 1)])


def test_a_limit_and_any_order_reach_large_boards():
    assert [n_queens.count(6, limit=9), n_queens.count(6, limit=3), n_queens.count(500, limit=2)] == [4, 3, 2]
    first = list(itertools.islice(n_queens.solutions(500, order="any"), 20))
    assert len(set(first)) == 20
    assert all(map(is_solution, first))
    with pytest.raises(ValueError, match="lexicographic"):
        n_queens.solutions(8, order="random")


def test_a_solution_is_a_sequence():
    solution = n_queens.Solution([1, 3, 0, 2])
    assert isinstance(solution, Sequence)
    assert (len(solution), solution[-1], solution[::-2], list(reversed(solution))) == (4, 2, [2, 3], [2, 0, 3, 1])
    assert (solution.index(0), solution.count(3), 4 in solution) == (2, 1, False)
    assert solution == [1, 3, 0, 2] == solution.tolist() != n_queens.Solution([2, 0, 3, 1])
    assert len({solution, (1, 3, 0, 2), pickle.loads(pickle.dumps(solution))}) == 1
    assert repr(solution) == "Solution([1, 3, 0, 2])"
    with pytest.raises(IndexError):
        solution[4]
    with pytest.raises(ValueError, match="0,0 and 1,1 attack"):
        n_queens.Solution([0, 1, 2, 3])


def test_slices_and_searches_match_those_of_a_list():
    solution = n_queens.solve(7, strategy="construct")
    columns, bounds = list(solution), range(-9, 10)
    for start, stop, step in itertools.product([None, *bounds], [None, *bounds], [None, 2, -1, -3, 2**62]):
        assert solution[start:stop:step] == columns[start:stop:step]
    for value, start, stop in itertools.product([3, 3.0, 7, -1, "3"], bounds, bounds):
        assert (value in solution) == (value in columns)
        if value in columns[start:stop]:
            assert solution.index(value, start, stop) == columns.index(value, start, stop)
        else:
            with pytest.raises(ValueError, match="not in"):
                solution.index(value, start, stop)


def test_a_solution_that_memory_cannot_hold_is_iterated_or_refused():
    program = """
import itertools, resource, n_queens
resource.setrlimit(resource.RLIMIT_AS, (300_000_000, 300_000_000))
solution = n_queens.solve(10**8, threads=1)
print(solution.fallback, list(itertools.islice(solution, 2)), solution[-2:], 5 in solution, solution.index(3))
for whole in memoryview, n_queens.verify, n_queens.Solution.tolist, hash:
    try:
        whole(solution)
    except MemoryError:
        print("refused")
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert ran.stdout == "True [1, 3] [99999996, 99999998] True 1\n" + "refused\n" * 4


def test_a_large_list_or_text_raises_memory_error():
    program = """
import resource, n_queens
heatmap = n_queens.heatmap(4000, samples=2, threads=1)
explanation = n_queens.explain(5000, blocked=[(0, 1)], timeout=0.7, threads=1)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
shares, undecided, text = lambda: heatmap.shares, lambda: explanation.undecided, lambda: explanation.render("json")
for room, wholes in (20_000_000, [shares, undecided, text]), (200_000_000, [shares, undecided]):
    resource.setrlimit(resource.RLIMIT_AS, (used + room, resource.RLIM_INFINITY))
    for whole in wholes:
        try:
            whole()
        except MemoryError:
            print("refused")
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert ran.stdout == "refused\n" * 5


def test_the_package_has_its_stubs_and_licences():
    names = {file.name for file in importlib.metadata.files("n-queens")}
    assert {"py.typed", "__init__.pyi", "LICENSE-APACHE", "LICENSE-MIT"} <= names


@pytest.mark.parametrize("strategy", ["race", "construct"])
def test_numpy_shares_the_columns(strategy):
    solution = n_queens.solve(10**6, strategy=strategy)
    array = numpy.asarray(solution)
    assert (array.dtype, array.shape, array.flags.writeable) == (numpy.uint32, (10**6,), False)
    assert numpy.shares_memory(array, numpy.asarray(solution))
    del solution
    assert is_solution(array.tolist())


def test_a_notebook_gets_a_picture_of_a_small_board():
    picture = ElementTree.fromstring(n_queens.solve(8, queens=[(0, 0)])._repr_svg_())
    assert sorted(filter(None, (shape.get("href") for shape in picture[-1]))) == ["#found"] * 7 + ["#given"]
    assert n_queens.solve(5000)._repr_svg_() is None


def test_a_seed_repeats():
    assert n_queens.solve(500, seed=1, threads=1) == n_queens.solve(500, seed=1, threads=1)
    assert n_queens.solve(500, seed=1, threads=1) != n_queens.solve(500, seed=2, threads=1)


def test_giving_up_raises_timeout_error():
    with pytest.raises(TimeoutError):
        n_queens.solve(200, strategy="dfs", timeout=0.05)
    with pytest.raises(TimeoutError):
        n_queens.count(30, timeout=0.05)
    with pytest.raises(TimeoutError):
        list(n_queens.solutions(30, timeout=0.05))


@pytest.mark.parametrize(
    ("error", "n", "options"),
    [
        (ValueError, 0, {}),
        (ValueError, -1, {}),
        (ValueError, 2**32, {}),
        (TypeError, 8.5, {}),
        (TypeError, "8", {}),
        (ValueError, 8, {"queens": [(8, 0)]}),
        (ValueError, 8, {"queens": [(-1, 0)]}),
        (ValueError, 8, {"blocked": [(1, 2, 3)]}),
        (TypeError, 8, {"queens": (1, 2)}),
        (ValueError, 8, {"threads": 0}),
        (ValueError, 8, {"timeout": -1}),
        (ValueError, 8, {"timeout": float("nan")}),
    ],
)
def test_bad_arguments_raise(error, n, options):
    for call in n_queens.solve, n_queens.count, n_queens.solutions:
        with pytest.raises(error):
            call(n, **options)


def test_other_threads_run_during_a_call():
    ticks = []
    ticker = threading.Thread(target=lambda: ticks.extend(time.sleep(0.01) or time.monotonic() for _ in range(5)))
    ticker.start()
    start = time.monotonic()
    with pytest.raises(TimeoutError):
        n_queens.count(30, timeout=2)
    ticker.join()
    assert start < ticks[-1] < start + 2


@pytest.mark.parametrize(
    "call",
    [
        "solve(200, strategy='dfs')",
        "solve(60, strategy='dfs')",
        "count(30)",
        "estimate(30)",
        "count_each([30])",
        "solve_each(iter(lambda: 8, 0))",
        "solutions(200)",
        "solutions(22)",
    ],
)
def test_ctrl_c_raises_keyboard_interrupt(call):
    program = (
        "import collections, signal, n_queens; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"print(flush=True); collections.deque(n_queens.{call}, 0)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


def work(n):
    return n_queens.count(n, threads=2), n_queens.solve(600_000, threads=2)


def test_a_forked_child_does_not_hang():
    work(13)
    inherited = n_queens.solutions(16, threads=2)
    list(itertools.islice(inherited, 5000))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        results = pool.map_async(work, [12, 13]).get(timeout=120)
    assert [(count, len(solution)) for count, solution in results] == [(14200, 600_000), (73712, 600_000)]


@pytest.mark.parametrize("name", ["embedding.md", "recipes.md"])
def test_the_examples_in_the_docs_run(name):
    page = Path(os.environ.get("MANUAL", Path(__file__).parents[3]), "docs", name).read_text().replace("```", "\n")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, name, None, 0))
    assert results.attempted > 0
    assert results.failed == 0


def test_the_stubs_match_the_module(tmp_path):
    allowed = tmp_path / "allowed"
    allowed.write_text("n_queens.n_queens\nn_queens.Solution.__(release_)?buffer__\n")
    command = [sys.executable, "-m", "mypy.stubtest", "n_queens", "--allowlist", allowed, "--ignore-unused-allowlist"]
    ran = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path)
    assert ran.returncode == 0, ran.stdout


def test_the_stubs_take_every_form_of_squares_and_refuse_a_mixture(tmp_path):
    good = ["[(0, 1)]", "[[0, 1]]", "['a1']", "'a1 b3'", "{0: 1}", "[1, None, -1, float('nan')]", "numpy.zeros((4, 4))"]
    bad = ["[1.5, 'x']", "[object()]", "7"]
    program = "import n_queens, numpy\n" + "".join(f"n_queens.solve(4, queens={form})\n" for form in good + bad)
    command = [sys.executable, "-m", "mypy", "-c", program]
    report = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path).stdout
    lines = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert [(good + bad)[line - 2] for line in sorted(lines)] == bad


def test_the_type_hints_resolve_at_run_time():
    assert typing.get_type_hints(n_queens.Report)["solution"] == n_queens.Solution | None
    assert typing.get_type_hints(n_queens.Approximation)["log10"] is float
    assert typing.get_type_hints(n_queens.Samples) == {"exact": bool, "seed": int}


@pytest.mark.parametrize(
    "name", ["solve", "count", "estimate", "approximate", "sample", "heatmap", "explain", "animate", "solutions"]
)
def test_the_board_has_two_names(name):
    function = getattr(n_queens, name)
    assert type(function(board=8)) is type(function(n=8)) is type(function(8))
    for arguments in {}, {"n": 8, "board": 8}:
        with pytest.raises(TypeError, match="give one board"):
            function(**arguments)


def test_a_refused_buffer_has_no_owner():
    view = (ctypes.c_void_p * 12)(*[1] * 12)  # The second field of a Py_buffer is its owner.
    with pytest.raises(BufferError):
        ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(n_queens.solve(8)), view, 1)  # 1 asks to write.
    assert view[1] is None
