#!/usr/bin/env python3
"""Runs the examples in the manual of the last release against today's command and libraries.

CHANGELOG.md names that release. An example is left out if the changelog quotes it in backticks: a command, a line of
Python, or the first line of a program. The names in the manual's part on Rust must still exist too, unless it quotes
them. The Python module has to be installed.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
MANUAL = TARGET / "released-docs"
CHANGELOG = (ROOT / "CHANGELOG.md").read_text()


def run(*command: str | Path, folder: Path = ROOT) -> None:
    environment = os.environ | {"MANUAL": str(MANUAL), "CARGO_TARGET_DIR": str(TARGET), "RUSTDOCFLAGS": "-D warnings"}
    subprocess.run(command, cwd=folder, env=environment, check=True)


def is_broken(text: str) -> bool:
    is_quoted = f"`{text}`" in CHANGELOG
    if is_quoted:
        print(f"left out, since the changelog quotes it: {text}", flush=True)
    return is_quoted


def without_broken_examples(page: str) -> str:
    def kept(example: re.Match[str]) -> str:
        return "" if is_broken(example[1]) else example[0]

    page = re.sub(r"^(?:\$|>>>) (.*)\n(?:(?!\$ |>>> |```).*\n)*", kept, page, flags=re.MULTILINE)
    return re.sub(r"^```(?:rust|c)\n(.*)\n(?:.*\n)*?```$", kept, page, flags=re.MULTILINE)


def extract_manual() -> None:
    [release] = re.findall(r"upgrade from `(\w+)`", CHANGELOG)
    shutil.rmtree(MANUAL, ignore_errors=True)
    MANUAL.mkdir(parents=True)
    run("git", "archive", "--output", MANUAL / "manual.tar", release, "README.md", "docs")
    run("tar", "-xf", "manual.tar", folder=MANUAL)
    for page in MANUAL.rglob("*.md"):
        page.write_text(without_broken_examples(page.read_text()))


def check_rust() -> None:
    """Builds a crate as a user would. Its docs link to each name, and rustdoc refuses a link that leads nowhere."""
    page = (MANUAL / "docs/embedding.md").read_text().split("\n## Rust\n")[1].split("\n## ")[0]
    features = [name for name in re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE) if not is_broken(name)]
    names = [name for name in re.findall(r"`(\w+::\w+|[A-Z]\w+)`", page) if not is_broken(name)]
    links = "".join(f"//! [`{name}`]\n" for name in names if name not in ("Serialize", "Deserialize"))
    imports = "#![allow(unused_imports)]\nuse n_queens::{format::*, *};\nuse std::io::Write;\n"
    crate = MANUAL / "program"
    (crate / "src/bin").mkdir(parents=True)
    (crate / "src/lib.rs").write_text(links + imports)
    dependency = f"n-queens = {{ path = '{ROOT}', default-features = false, features = {features} }}"
    manifest = f"[package]\nname = 'program'\nedition = '2024'\n[workspace]\n[dependencies]\n{dependency}\n"
    (crate / "Cargo.toml").write_text(manifest)
    shutil.copy(ROOT / "Cargo.lock", crate)
    run("cargo", "doc", "--lib", "--no-deps", folder=crate)
    for number, program in enumerate(re.findall(r"^```rust\n(.*?)^```", page, re.MULTILINE | re.DOTALL)):
        (crate / f"src/bin/released-{number}.rs").write_text(program)
        run("cargo", "run", "--bin", f"released-{number}", folder=crate)


if __name__ == "__main__":
    extract_manual()
    check_rust()
    run("cargo", "test", "--test", "command", "--", "--exact", "docs::every_example_prints_what_its_page_shows")
    run(sys.executable, "-m", "pytest", "-q", "bindings/python/tests/test_module.py::test_the_examples_in_the_docs_run")
    run("make", "-C", "bindings/c", "check")
