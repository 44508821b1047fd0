"""Exports and proofs. These need `veripb`, from `cargo install veripb`, and `clasp`."""

import errno
import json
import os
import re
import subprocess
import sys
import threading
import warnings
from pathlib import Path
from xml.etree import ElementTree

import pytest

import n_queens


def test_a_proof_is_accepted_against_its_own_model_only(tmp_path):
    model, proof, corner = tmp_path / "model.opb", tmp_path / "proof.pbp", [(0, 0)]
    assert n_queens.solve(6, queens=corner, proof=proof) is None
    for queens, is_accepted in (corner, True), ([(0, 1)], False):
        n_queens.export(6, str(model), queens=queens, format="opb")
        checked = subprocess.run(["veripb", model, proof], capture_output=True, text=True, check=False)
        assert ("s VERIFIED UNSATISFIABLE" in checked.stdout) == is_accepted


def test_no_other_outcome_leaves_a_file(tmp_path):
    path = tmp_path / "file"
    assert len(n_queens.solve(8, proof=path)) == 8
    with pytest.raises(TimeoutError):
        n_queens.solve(40, blocked=[(0, 0)], strategy="dfs", timeout=0.05, proof=path)
    with pytest.raises(ValueError, match="not a complete search"):
        n_queens.solve(3, strategy="local", proof=path)
    with pytest.raises(ValueError, match="5000 rows"):
        n_queens.export(10**6, path, format="dimacs")
    with pytest.raises(FileNotFoundError):
        n_queens.solve(3, proof=path / "below")
    assert not list(tmp_path.iterdir())


def test_an_export_is_written_through_a_link(tmp_path):
    path, link = tmp_path / "board", tmp_path / "link"
    n_queens.export(8, path, format="svg")
    assert ElementTree.parse(path).getroot().tag.endswith("svg")
    link.symlink_to(path)
    n_queens.export(4, link, queens=[(0, 1)], base=1)
    assert json.loads(path.read_text()) == {"n": 4, "base": 1, "queens": [[1, 2]], "blocked": []}


@pytest.mark.parametrize(("n", "answer"), [(8, "s SATISFIABLE"), (3, "s UNSATISFIABLE")])
def test_clasp_takes_a_model_with_the_remedy_in_the_docs(tmp_path, n, answer):
    [remedy] = re.findall(r"\| (sed .*\| clasp)", (Path(__file__).parents[3] / "docs/proofs.md").read_text())
    n_queens.export(n, tmp_path / "model.opb", format="opb")
    model = (tmp_path / "model.opb").read_text()
    assert answer in subprocess.run(remedy, shell=True, input=model, capture_output=True, text=True, check=False).stdout


def test_a_solution_is_drawn_on_its_own_board(tmp_path):
    solution = n_queens.solve(8, queens=[(0, 0)], blocked=[(3, 3)])
    n_queens.export(solution, tmp_path / "s.svg", format="svg")
    assert (tmp_path / "s.svg").read_text().strip() == solution._repr_svg_()
    assert solution._repr_svg_() != n_queens.Board(8, list(enumerate(solution)), [(3, 3)])._repr_svg_()
    n_queens.export(solution, tmp_path / "s.json")
    assert n_queens.Board(tmp_path / "s.json").queens == list(enumerate(solution))


def test_a_name_picks_its_format_or_gets_a_warning(tmp_path):
    with pytest.warns(UserWarning, match='b.svg gets the json format, not SVG: give format="svg"'):
        n_queens.export(8, tmp_path / "b.svg", format="json")
    with warnings.catch_warnings(action="error"):
        n_queens.export(8, tmp_path / "b.svg")
        assert (tmp_path / "b.svg").read_text().strip() == n_queens.Board(8)._repr_svg_()
        n_queens.export(8, tmp_path / "b.cnf", format="cnf")
        n_queens.export(board=8, path=tmp_path / "b.txt")


def test_an_os_error_has_its_number_and_its_file(tmp_path):
    path = str(tmp_path / "missing" / "file")
    for call in (
        lambda: n_queens.export(8, path),
        lambda: n_queens.solve(3, proof=path),
        lambda: n_queens.count(8, checkpoint=path),
        lambda: n_queens.solve(Path(path)),
    ):
        with pytest.raises(FileNotFoundError) as raised:
            call()
        assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, path)
    with pytest.raises(OSError, match="No space left on device: '/dev/full'") as raised:
        n_queens.export(8, "/dev/full")
    assert raised.value.errno == errno.ENOSPC


def test_a_redirected_standard_output_is_written_through(tmp_path):
    program = "import n_queens; print('before'); n_queens.export(4, '/dev/stdout'); print('after')"
    with (tmp_path / "log").open("w") as log:
        subprocess.run([sys.executable, "-u", "-c", program], stdout=log, check=True)
    assert (tmp_path / "log").read_text().splitlines() == ["before", n_queens.Board(4).to_json(), "after"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a FIFO")
def test_a_wait_for_the_reader_of_a_fifo_can_be_cancelled(tmp_path):
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)

    def cancelled_export():
        token = n_queens.CancelToken()
        threading.Timer(0.1, token.cancel).start()
        with pytest.raises(n_queens.CancelledError):
            n_queens.export(60, fifo, format="dimacs", cancel=token)

    cancelled_export()
    reader_that_never_reads = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    cancelled_export()
    os.close(reader_that_never_reads)

    writer = threading.Thread(target=n_queens.export, args=(60, fifo), kwargs={"format": "dimacs"})
    writer.start()
    n_queens.export(60, tmp_path / "model.cnf")
    assert fifo.read_bytes() == (tmp_path / "model.cnf").read_bytes()
    writer.join()
