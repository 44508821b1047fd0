"""Long counts, and many boards in one call."""

import itertools
import pickle

import pytest

import n_queens


@pytest.mark.parametrize("method", ["auto", "backtrack", "join", "colours", "colors"])
def test_every_method_counts_and_estimates(method):
    assert n_queens.count(11, method=method) == 2680
    estimate = n_queens.estimate(11, method=method)
    assert estimate["total_low"] <= 2680 <= estimate["total_high"]
    assert estimate["seconds"] > 0
    assert (estimate["n"], estimate["lower_bound"]) == (11, False)
    assert {type(estimate[name]) for name in ["n", "threads", "bytes"]} == {int}
    assert {type(estimate[name]) for name in ["method", "scheme", "kernel"]} == {str}


def test_a_callback_sees_the_progress_and_can_end_a_count_that_then_resumes(tmp_path):
    def stop_under_way(share):
        if share > 0:
            raise InterruptedError

    journal, shares = tmp_path / "journal", []
    with pytest.raises(InterruptedError):
        n_queens.count(19, checkpoint=journal, progress=stop_under_way, threads=1)
    with pytest.raises(ValueError, match="journal"):
        n_queens.count(18, checkpoint=journal)
    assert n_queens.count(19, checkpoint=journal, progress=shares.append) == 4968057848
    assert shares == sorted(shares)
    assert 0 < shares[0] <= shares[-1] == 1
    assert n_queens.count(19, checkpoint=journal, timeout=0) == 4968057848


@pytest.mark.parametrize("threads", [1, 3])
def test_each_board_has_its_report(threads):
    boards = [4, n_queens.Board(3), 0, 8.5, 300, {"n": 4, "queens": [(0, 2)]}]
    reports = list(n_queens.solve_each(boards, strategy="dfs", timeout=0.5, threads=threads))
    assert [report.status for report in reports] == ["solved", "none", "error", "error", "gave-up", "solved"]
    assert (reports[0].solution, reports[1].reason, reports[5].solution) == ([1, 3, 0, 2], "exhausted", [2, 0, 3, 1])
    assert "float" in reports[3].error
    assert reports[4].stats["nodes"] > 0
    assert pickle.loads(pickle.dumps(reports)) == reports


def test_many_boards_come_from_text_a_file_or_an_endless_iterator(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text("a1 b5\nb4\na1 b2\n")
    for boards in path, str(path), path.read_text(), path.read_text().splitlines():
        assert [report.count for report in n_queens.count_each(boards, n=8, limit=2)] == [1, 2, 0]
    counts = (report.count for report in n_queens.count_each(itertools.cycle([4, 5, 6])))
    assert list(itertools.islice(counts, 9000)) == [2, 10, 4] * 3000


def test_an_exception_of_the_source_comes_after_the_boards_before_it():
    reports = n_queens.count_each(8 // n for n in (1, 2, 0, 1))
    assert [next(reports).count, next(reports).count] == [92, 2]
    with pytest.raises(ZeroDivisionError):
        next(reports)
