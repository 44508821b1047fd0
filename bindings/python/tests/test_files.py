"""Exports and proofs. These need `veripb`, from `cargo install veripb`."""

import json
import subprocess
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
