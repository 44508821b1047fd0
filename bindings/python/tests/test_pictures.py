"""Heat maps, explanations and animations."""

import json
from xml.etree import ElementTree

import numpy
import pytest

import n_queens


def test_an_exact_heat_map_is_the_sum_of_all_solutions():
    board = n_queens.Board(7, blocked=[(0, 1)])
    heat = n_queens.heatmap(board)
    matrices = numpy.array([solution.to_matrix() for solution in n_queens.solutions(board)])
    assert (heat.exact, heat.samples, heat.standard_error) == (True, 0, 0)
    assert heat.counts == matrices.sum(axis=0).tolist()
    assert numpy.allclose(heat.shares, matrices.mean(axis=0))
    assert json.loads(heat.render("json"))["shares"] == heat.shares
    assert n_queens.heatmap(3) is None


def test_a_sampled_heat_map_repeats_from_its_seed():
    heat = n_queens.heatmap(30, samples=100)
    assert (heat.exact, heat.samples, heat.counts) == (False, 100, None)
    assert 0.01 < heat.standard_error < 0.05
    assert n_queens.heatmap(30, samples=100, seed=heat.seed, threads=1).shares == heat.shares


def test_an_explanation_has_squares_or_a_core():
    solved = n_queens.explain(4, queens=[(0, 1)])
    assert (solved.status, solved.forced, solved.undecided, solved.core) == (
        "solved",
        [(1, 3), (2, 0), (3, 2)],
        [],
        None,
    )
    refuted = n_queens.explain(8, queens=["a1"], blocked=[(3, column) for column in range(8)])
    assert (refuted.status, refuted.minimal, refuted.forced) == ("none", True, None)
    assert refuted.core == {"queens": [], "rows": [3], "columns": []}
    assert refuted.render(chess=True).startswith("No solution: row 5 has no open square.")
    with pytest.raises(TimeoutError):
        n_queens.explain(8, timeout=0)


def test_an_animation_has_the_result_of_its_search():
    animation = n_queens.animate(8, strategy="dfs", steps=30)
    solution = n_queens.solve(8, strategy="dfs", threads=1)
    assert (animation.steps, animation.solution, animation.stats) == (30, solution, solution.stats)
    assert n_queens.animate(8, strategy="belief").shortcut is None
    assert n_queens.animate(8, queens=[(0, 0), (1, 1)]).shortcut == "clash"
    unfinished = n_queens.animate(30, strategy="naive", timeout=0.1)
    assert (unfinished.status, unfinished.solution) == ("gave-up", None)


def test_a_notebook_gets_well_formed_pictures():
    boards = [n_queens.Board(8, queens=["b4"], blocked=["a1"]), n_queens.Board(4, queens=["a1"])]
    results = [n_queens.heatmap(boards[0]), *map(n_queens.explain, boards), *map(n_queens.animate, boards)]
    for result in results:
        assert ElementTree.fromstring(result._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"
