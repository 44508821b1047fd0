"""Stopping calls from code."""

import itertools
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import n_queens
from n_queens import CancelledError, CancelToken

CORNER = [(0, 0)]
# None of these ends by itself in less than minutes.
LONG_CALLS = {
    "solve": lambda **cancel: n_queens.solve(200, strategy="dfs", **cancel),
    "count": lambda **cancel: n_queens.count(26, method="backtrack", **cancel),
    "estimate": lambda **cancel: n_queens.estimate(26, method="backtrack", **cancel),
    "approximate": lambda **cancel: n_queens.approximate(500, precision=1e-6, **cancel),
    "sample": lambda **cancel: n_queens.sample(300, 500_000, **cancel),
    "heatmap": lambda **cancel: n_queens.heatmap(300, samples=10**9, **cancel),
    "explain": lambda **cancel: n_queens.explain(5000, queens=CORNER, **cancel),
    "animate": lambda **cancel: n_queens.animate(64, strategy="naive", **cancel),
    "solutions": lambda **cancel: list(n_queens.solutions(200, **cancel)),
    "solve_each": lambda **cancel: list(n_queens.solve_each([200] * 3, strategy="dfs", **cancel)),
    "count_each": lambda **cancel: list(n_queens.count_each([26] * 3, method="backtrack", **cancel)),
    "verify": lambda **cancel: n_queens.verify(Endless(), **cancel),
    "export": lambda **cancel: n_queens.export(5000, "/dev/null", format="dimacs", **cancel),
}


class Endless:
    def read(self, size):
        return b"1 3 0 2\n" * 1000


@pytest.mark.parametrize("name", LONG_CALLS)
def test_a_token_stops_a_call_now_and_later(name):
    token = CancelToken()
    threading.Timer(0.1, token.cancel).start()
    for _ in range(2):
        with pytest.raises(CancelledError):
            LONG_CALLS[name](cancel=token)
    assert token.cancelled


def test_one_token_stops_all_of_its_calls_and_no_other():
    token = CancelToken()
    with ThreadPoolExecutor(3) as pool:
        held = [pool.submit(LONG_CALLS[name], cancel=token) for name in ("solve", "count")]
        other = pool.submit(n_queens.count, 16, cancel=CancelToken())
        threading.Timer(0.05, token.cancel).start()
    assert [type(call.exception()) for call in held] == [CancelledError] * 2
    assert other.result() == 14_772_512


def test_a_cancelled_iterator_never_seems_to_have_ended():
    token = CancelToken()
    iterators = [n_queens.solutions(8, cancel=token), n_queens.solve_each(itertools.repeat(8), cancel=token)]
    assert all(next(iterator) for iterator in iterators)
    token.cancel()
    for iterator in iterators * 2:
        with pytest.raises(CancelledError):
            next(iterator)


def test_ctrl_c_leaves_the_token_as_it_was():
    token = CancelToken()
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS["solve"](cancel=token)
    assert n_queens.count(8, cancel=token) == 92


def test_a_cancelled_export_leaves_the_old_file(tmp_path):
    path, token = tmp_path / "model.cnf", CancelToken()
    path.write_text("old")
    threading.Timer(0.05, token.cancel).start()
    with pytest.raises(CancelledError):
        n_queens.export(5000, path, format="dimacs", cancel=token)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
