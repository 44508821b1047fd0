"""Boards and solutions in the forms that Python's users hold."""

import io
import json
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import n_queens
from n_queens import Board

PAIRS = [(1, 4), (3, 0), (4, 2)]
MASK = numpy.zeros((6, 6), bool)
MASK[tuple(zip(*PAIRS, strict=True))] = True
FRAME = pandas.DataFrame(PAIRS, columns=["row", "column"])
GAPS = [None, 4, None, 0, 2, None]
GRID = "......\n....Q.\n......\nQ.....\n..Q...\n......\n"


@pytest.mark.parametrize(
    "squares",
    [
        PAIRS,
        set(PAIRS),
        dict.fromkeys(PAIRS),
        dict(PAIRS),
        {"1": 4, "3": 0, "4": [2], "5": None},
        {"Row": [1, 3, 4], "Col": [4, 0, 2]},
        numpy.array(PAIRS),
        numpy.array(PAIRS, float),
        MASK,
        MASK.astype(int),
        MASK.astype(float),
        MASK.tolist(),
        FRAME,
        FRAME[["column", "row"]].assign(note="x"),
        pandas.DataFrame({"row": [1, 3, 4, 5], "col": [4, 0, 2, None]}),
        pandas.DataFrame(PAIRS),
        pandas.DataFrame(MASK),
        pandas.Series(dict(PAIRS)),
        pandas.Series(GAPS, dtype="Int64"),
        pandas.Series(PAIRS),
        ["e5", "a3", "C2"],
        "e5 a3, c2",
        "(1, 4) (3,0) 4,2",
    ],
)
def test_squares_in_any_form(squares):
    assert Board(6, queens=squares).queens == PAIRS == Board(6, blocked=squares).blocked


@pytest.mark.parametrize("columns", [GAPS, [-1, 4, -1, 0, 2, -1], numpy.array(GAPS, float)])
def test_columns_with_gaps(columns):
    assert Board(6, queens=columns) == Board(columns) == Board(6, PAIRS)


@pytest.mark.parametrize(
    ("squares", "says"),
    [
        (MASK[:5, :5], "mask of 6 x 6"),
        (2 * MASK, "only 0 and 1"),
        (numpy.nonzero(MASK), "argwhere"),
        (FRAME.set_axis(["a", "b"], axis=1), "'row' and 'column'"),
        ({0: 1.5}, "whole number"),
        ({0: 6}, "off the"),
        (["z9"], "off the"),
    ],
)
def test_unclear_squares_are_refused(squares, says):
    with pytest.raises(ValueError, match=says):
        Board(6, blocked=squares)


def test_a_board_in_any_form(tmp_path):
    path, board = tmp_path / "board.txt", Board(6, PAIRS)
    path.write_text(GRID, encoding="utf-16")
    sources = [GRID, GRID.encode(), io.StringIO(GRID), path, str(path), "6/4Q1/6/Q5/2Q3/6", board.to_json(), board]
    sources += [GRID.split(), MASK, MASK.tolist(), pandas.DataFrame(MASK), json.loads(board.to_json())]
    sources += [{"n": numpy.int64(6), "queens": squares} for squares in (PAIRS, MASK, FRAME, dict(PAIRS))]
    assert [Board(source) for source in sources] == [board] * len(sources)
    assert n_queens.count(numpy.int8(6)) == n_queens.count(numpy.array(6)) == 4
    assert Board(path, blocked=["a6"]) == Board(6, PAIRS, [(0, 0)]) != board


def test_values_that_look_like_other_text_keep_their_meaning():
    assert Board([0, 1, 0, 0]).queens == [(0, 0), (1, 1), (2, 0), (3, 0)]
    assert Board([1, None]).queens == [(0, 1)]
    assert Board([None]) == Board([[0]]) == Board(1)
    assert Board({"n": 6, "base": 1, "queens": [(2, 5)]}) == Board(6, [(1, 4)])
    assert Board({"n": 6, "blocks": [(2, 5)]}) == Board(6, blocked=[(1, 4)])
    assert Board.read(PAIRS, n=6) == Board(6, PAIRS)
    with pytest.raises(ValueError, match="blokced"):
        Board({"n": 6, "blokced": PAIRS})


def test_a_text_that_may_be_no_placement_gets_no_verdict():
    for text in "1 2 2 4 3 1 4 3", "0 1 2 3\nthen 9 moves\n1 3 0 2":
        with pytest.raises(ValueError, match="line"):
            n_queens.verify(text)


def test_what_cannot_be_read_says_why(tmp_path):
    for missing in "b4.txt", "boards/first", tmp_path / "none":
        with pytest.raises(FileNotFoundError):
            Board.read(missing, n=8)
    with pytest.raises(ValueError, match="base=0"):
        n_queens.solve('{"n": 8, "queens": [[1, 2]]}')
    assert Board.read('{"n": 8, "queens": [[1, 2]]}', base=1).queens == [(0, 1)]
    with pytest.raises(ValueError, match="blocked_mark"):
        Board("x.\n..")
    assert Board.read("x.\n..", blocked_mark="x").blocked == [(0, 0)]
    for squares in dict(PAIRS), FRAME:
        with pytest.raises(TypeError, match="does not tell the size"):
            Board(squares)


def test_blocked_diagonals_are_their_squares():
    squares = [(row, column) for row in range(8) for column in range(8) if row + column == 5 or row - column == 1]
    board = Board(8, diagonals=[("rising", 5), ("falling", 8)])
    assert list(n_queens.solutions(board)) == list(n_queens.solutions(8, blocked=squares)) != []
    assert board == Board(8, diagonals=numpy.array([[5, 1], [8, 0]])) == Board(board.to_json())
    assert board == pickle.loads(pickle.dumps(board)) == eval(repr(board))
    with pytest.raises(ValueError, match="rising"):
        Board(8, diagonals=[("up", 5)])


def test_a_notebook_draws_a_board_unsolved():
    picture = ElementTree.fromstring(Board(6, PAIRS)._repr_svg_())
    assert [shape.get("href") for shape in picture[-1]].count("#given") == 3
    assert Board(10**6)._repr_svg_() is None


def test_a_solution_converts_and_each_form_verifies():
    solution = n_queens.solve(9, diagonals=[("rising", 8)])
    matrix, by_row = solution.to_matrix(), dict(reversed(list(enumerate(solution))))
    assert [row.index(1) for row in matrix] == solution.to_list() == json.loads(solution.to_json())["columns"]
    table = pandas.DataFrame(by_row.items(), columns=["row", "col"])
    for form in matrix, numpy.array(matrix), by_row, pandas.Series(by_row), table, solution.to_json():
        assert n_queens.verify(form, board=solution.board)
        assert not n_queens.verify(form, blocked=[(0, solution[0])])
    matrix[0] = [1] * 9
    assert not any(map(n_queens.verify, [matrix, {0: 1, 1: 3, 2: 0, 4: 2}, "1 3 0 2\n0 1 2 3"]))


def test_a_solution_knows_where_it_came_from():
    solution = n_queens.solve(300, queens={0: 0}, threads=1)
    again = n_queens.solve(solution.board, seed=solution.seed, threads=1)
    for copy in again, pickle.loads(pickle.dumps(solution)):
        assert (copy, copy.seed, copy.stats, copy.board) == (solution, solution.seed, solution.stats, solution.board)
    work = {"nodes": 113, "backtracks": 105, "restarts": 0}
    first = n_queens.solve(8, strategy="dfs", threads=1)
    assert (first.strategy, first.stats) == ("dfs", {**work, "racers": {"dfs": work}})
    assert next(n_queens.solutions(8)).seed is None


def test_a_pickle_of_the_first_release_opens():
    stored = b"cn_queens\nSolution\n((I1\nI3\nI0\nI2\nl((I0\nI1\ntl(lI00\ntR."
    assert pickle.loads(stored).board == Board(4, [(0, 1)])


def test_numpy_and_pandas_are_not_imported():
    program = "import sys, n_queens; n_queens.solve('Q', queens={0: 0}); print({'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
