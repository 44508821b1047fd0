"""Arrays in, and arrays out."""

import array
import itertools
import pickle
import subprocess
import sys

import numpy
import pandas
import pytest

import n_queens

GIVEN = [-1, 5, -1, -1, 0, -1, -1, -1]
BOARD = n_queens.Board(8, queens=[(1, 5), (4, 0)])
SOLUTION = [0, 4, 7, 5, 2, 6, 1, 3]


def forms(columns):
    signed = numpy.array(columns)
    yield from (signed.astype(kind) for kind in ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8", ">i4"])
    yield numpy.repeat(signed, 3)[::3]
    yield signed[::-1].copy()[::-1]
    yield numpy.ma.array(numpy.abs(signed).astype("u1"), mask=signed < 0)
    yield array.array("h", columns)
    yield memoryview(array.array("q", columns))
    series = pandas.Series(columns)
    yield from (series, series.sample(frac=1, random_state=1), series.where(series >= 0))
    yield series.where(series >= 0).astype("Int64")


def is_solution(columns):
    pairs = itertools.combinations(enumerate(columns), 2)
    return sorted(columns) == list(range(len(columns))) and all(abs(a - b) != j - i for (i, a), (j, b) in pairs)


def test_every_kind_of_array_is_read_alike():
    for form in forms(GIVEN):
        assert n_queens.Board(form) == BOARD == n_queens.Board(8, queens=form), form
        assert not n_queens.verify(form)
    for form in forms(SOLUTION):
        assert n_queens.verify(form)
        assert n_queens.Solution(form) == SOLUTION, form
    assert n_queens.Board(8, queens=numpy.array([[4, 0], [1, 5]], "u1")) == BOARD
    assert n_queens.Board(numpy.arange(256, dtype="u1")).queens[-1] == (255, 255)


def test_the_largest_uint32_is_a_gap():
    solution = n_queens.solve(BOARD)
    puzzle = numpy.where(numpy.array(GIVEN) >= 0, numpy.asarray(solution), numpy.uint32(2**32 - 1))
    for form in puzzle, puzzle.astype("i8"), puzzle.tolist():
        assert n_queens.Board(form) == BOARD == n_queens.Board(8, queens=form)


@pytest.mark.parametrize("stray", [8, -2, 2**40, 0.5])
def test_a_message_about_values_speaks_of_no_line(stray):
    with pytest.raises(ValueError, match="row 2 has neither a column from 0 to 7, nor -1"):
        n_queens.solve(numpy.array([0, -1, stray, *[-1] * 5]))
    with pytest.raises(ValueError, match="board 1: row 2 has neither"):
        n_queens.solve_many([[-1] * 8, [0, -1, stray, *[-1] * 5]])
    with pytest.raises(ValueError, match=r"^(?!.*line)"):
        n_queens.solve([0, -1, stray, *[-1] * 5])
    assert not n_queens.verify(numpy.array([*SOLUTION[:7], stray]))


def test_many_boards_get_the_answers_of_brute_force():
    rng = numpy.random.default_rng(1)
    solutions = numpy.array([columns for columns in itertools.permutations(range(7)) if is_solution(columns)])
    boards = numpy.where(rng.random((9000, 7)) < 0.3, rng.integers(0, 7, (9000, 7)), -1)
    counts = ((boards[:, None] == solutions) | (boards[:, None] < 0)).all(axis=2).sum(axis=1)
    assert (n_queens.count_many(boards, threads=3) == counts).all()
    assert (n_queens.count_many(numpy.asfortranarray(boards), 2) == numpy.minimum(counts, 2)).all()

    solved = n_queens.solve_many(boards, seed=1, threads=3)
    assert (solved.dtype, n_queens.count_many(boards[:1]).dtype) == (numpy.int32, numpy.uint64)
    assert (solved[counts == 0] == -1).all()
    assert ((solved == boards) | (boards < 0))[counts > 0].all()
    assert n_queens.verify_many(solved).tolist() == list(map(is_solution, solved.tolist())) == (counts > 0).tolist()
    assert (n_queens.solve_many(pandas.DataFrame(boards), seed=1, threads=1) == solved).all()
    each = [list(report.solution or [-1] * 7) for report in n_queens.solve_each(boards[:200], seed=1)]
    assert each == solved[:200].tolist()


def test_many_boards_may_be_none_or_large_or_hard():
    assert n_queens.solve_many(numpy.empty((0, 5), int)).shape == (0, 5)
    large = n_queens.solve_many(numpy.full((20, 300), -1))
    assert n_queens.verify_many(large).all()
    assert len(numpy.unique(large, axis=0)) == 20
    with pytest.raises(TimeoutError):
        n_queens.count_many(numpy.full((3, 25), -1), timeout=0.05)
    for wrong in numpy.zeros(4, int), numpy.zeros((2, 2), bool), numpy.zeros((2, 0), int), "1 3 0 2":
        with pytest.raises(TypeError, match="K rows of N columns"):
            n_queens.verify_many(wrong)


def test_solutions_become_an_array():
    for board in 3, 11, 13, n_queens.Board(12, blocked=[(row, row) for row in range(12)]):
        assert n_queens.solutions(board).to_numpy().tolist() == [list(one) for one in n_queens.solutions(board)]
    whole = n_queens.solutions(13).to_numpy()
    solutions = n_queens.solutions(13)
    parts = [solutions.to_numpy(5), [next(solutions)], solutions.to_numpy(), solutions.to_numpy()]
    assert whole.dtype == numpy.int32
    assert (numpy.concatenate(parts) == whole).all()
    assert n_queens.solutions(200, order="any").to_numpy(3).shape == (3, 200)
    with pytest.raises(TimeoutError):
        n_queens.solutions(20, timeout=0.05).to_numpy()


@pytest.mark.parametrize("n", [8, 30])
def test_a_sampler_goes_on_where_it_has_ended(n):
    whole = n_queens.sample(n, 300, seed=4)
    sampler = n_queens.Sampler(n, seed=4)
    with pytest.raises(TimeoutError):
        sampler.draw(10**6, timeout=0)
    assert [one for count in (1, 0, 7, 292) for one in sampler.draw(count)] == whole
    assert (sampler.draw().exact, sampler.draw().seed) == (n == 8, 4)
    for samples in whole, pickle.loads(pickle.dumps(whole)):
        assert numpy.asarray(samples).tolist() == [list(one) for one in whole]
    assert numpy.asarray(n_queens.Sampler(3).draw(2)).shape == (0, 3)


def test_numpy_is_optional():
    program = """
import array, sys
sys.modules["numpy"] = None
import n_queens
boards = memoryview(array.array("b", [1, -1, -1, -1, 0, -1, -1, -1])).cast("b").cast("b", (2, 4))
solved = n_queens.solve_many(boards)
print(solved.tolist(), n_queens.verify_many(solved).tolist(), n_queens.solutions(3).to_numpy().tolist())
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert ran.stdout == "[[1, 3, 0, 2], [-1, -1, -1, -1]] [True, False] []\n"
