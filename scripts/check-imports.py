#!/usr/bin/env python3
"""Checks the two rules of docs/architecture.md: no files import each other, and a module uses only those above it."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Modules of one layer do not use each other.
LAYERS = (
    "error, names json, file runtime, board, each simd, verify, search, proof, solve, count list, explain sample, "
    "format, serialize support, lib"
)
# An error can name a square or a violation. Neither file needs anything else.
VOCABULARY = {ROOT / "src/board/square.rs", ROOT / "src/board/violation.rs"}

Name = tuple[str, ...]


def code(file: Path) -> str:
    """The text without comments and unit tests."""
    return re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]\nmod tests {")[0])


def paths(text: str) -> Iterator[Name]:
    """Every path, with `a::{b, c}` spelled out."""
    while (flat := re.sub(r"([\w:]+::)\{([^{}]*)\}", spell_out, text)) != text:
        text = flat
    return (tuple(path.split("::")) for path in re.findall(r"(?<![\w:])\w+(?:::\w+)+", text))


def spell_out(group: re.Match[str]) -> str:
    return ", ".join(group[1] + item.strip() for item in group[2].split(",") if item.strip())


def imports(top: Path) -> dict[Path, set[Path]]:
    """For each file of the crate that starts at `top`, the files that it names."""
    files: dict[Name, Path] = {(): top}
    for file in top.parent.rglob("*.rs"):
        name = tuple(part for part in file.relative_to(top.parent).with_suffix("").parts if part != "mod")
        if file != top and name[0] != "bin" and name[-1] != "tests":
            files[name] = file
    exported = {path[-1]: path for line in re.findall(r"pub use [^;]*", code(top)) for path in paths(line)}

    def named(module: Name, path: Name) -> Path:
        if path[0] == "crate":
            module, path = (), path[1:] if path[1:2] in files else exported.get(path[1], ())
        for part in path:
            step = module[:-1] if part == "super" else (*module, part)
            if step not in files:
                break
            module = step
        return files[module]

    return {file: {named(name, path) for path in paths(code(file))} - {file} for name, file in files.items()}


def module_of(file: Path) -> str:
    return file.relative_to(ROOT / "src").parts[0].removesuffix(".rs")


def faults() -> Iterator[str]:
    library = imports(ROOT / "src/lib.rs")
    for graph in [library, imports(ROOT / "src/bin/nqueens/main.rs")]:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield "these import each other: " + ", ".join(str(file.relative_to(ROOT)) for file in error.args[1][1:])
    layer = {module: at for at, modules in enumerate(LAYERS.split(",")) for module in modules.split()}
    for file, used in library.items():
        for other in sorted(used - VOCABULARY):
            if module_of(other) != module_of(file) and layer[module_of(other)] >= layer[module_of(file)]:
                yield f"{file.relative_to(ROOT)} uses {other.relative_to(ROOT)}, which is not above it"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
