"""The forms in which users hold squares and boards, as pairs and text for the compiled part.

NumPy and pandas are never imported: their objects are known by their attributes.
"""

import io
import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sized
from numbers import Real
from typing import IO, Any

_ROWS = {"row", "rows", "r", "y"}
_COLUMNS = {"column", "columns", "col", "cols", "c", "x"}
# A suffix, or only words. A grid on one line has neither.
_FILE_NAME = re.compile(r".*\.(?![qgx]+$)[a-z]\w+|(?=.*[a-fh-pr-wyz])[a-z_/\\~ -]+", re.IGNORECASE)


def squares(value: Any, n: int, are_queens: bool) -> Any:
    """Pairs, or chess squares. Whatever is not recognised is passed on, to be taken as pairs or refused."""
    if isinstance(value, str):
        return re.findall(r"[-+]?\d+\s*,\s*[-+]?\d+|[^\s,;()\[\]]+", value)
    if _is_frame(value):
        return _of_frame(value, n)
    if isinstance(value, Mapping) and (pairs := _of_table(value)) is not None:
        return pairs
    if isinstance(value, Mapping) and not any(map(_is_many, value)):
        return _by_row(value.items())
    if _is_series(value) and not any(map(_is_many, value)):
        return _by_row(value.items()) if value.dtype.kind != "O" or _has_no_text(value) else value.dropna()
    if getattr(value, "ndim", None) == 2 and hasattr(value, "nonzero"):
        return _of_array(value, n)
    if not isinstance(value, Sized) or not isinstance(value, Iterable) or isinstance(value, Mapping):
        return value
    items = list(value) if len(value) in (n, 2) else []
    is_in_order = hasattr(value, "__getitem__") and len(items) == n and _has_no_text(items)
    if is_in_order and are_queens and not any(map(_is_many, items)):
        return _by_row(enumerate(items))
    if is_in_order and n != 2 and all(isinstance(row, Sized) and len(row) == n for row in items):
        return _of_mask(items)
    if len(items) == 2 and all(getattr(item, "ndim", None) == 1 and len(item) != 2 for item in items):
        raise ValueError("two arrays could be two squares, or rows and columns: give the mask, or numpy.argwhere(mask)")
    return value


def columns(value: Any) -> Any:
    """The column of each row. A row without exactly one queen has -1."""
    is_matrix = isinstance(value, list | tuple) and len(value) > 0 and _is_many(value[0])
    if is_matrix or getattr(value, "ndim", None) == 2:
        n = len(value)
        pairs = squares(value, n, True)
    elif isinstance(value, Mapping):
        table = _of_table(value)
        pairs = list(_by_row(value.items()) if table is None else table)
        n = len(value if table is None else pairs)
    elif _is_series(value) and sorted(value.index, key=str) == sorted(range(len(value)), key=str):
        return list(value.sort_index())
    else:
        return value
    by_row: dict[int, int] = {}
    for row, column in pairs:
        by_row[row] = -1 if row in by_row else column
    return [by_row.get(row, -1) for row in range(n)]


def is_text(value: Any) -> bool:
    return isinstance(value, str | os.PathLike) or hasattr(value, "read")


def chunks(source: Any) -> tuple[Iterator[bytes], str | None, bool, bool]:
    """The text of a board, its file's name, whether it is made of Python's values, and whether those give a base."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_file_name(source)):
        return _read(open(os.path.expanduser(source), "rb"), closes=True), os.fsdecode(source), False, False
    if hasattr(source, "read"):
        return _read(source, closes=False), None, False, False
    if isinstance(source, str | bytes | bytearray):
        return (
            _read(io.BytesIO(source.encode() if isinstance(source, str) else source), closes=True),
            None,
            False,
            False,
        )
    if not _is_many(source):
        raise TypeError(f"a board is a size, a Board, text, a path, a matrix or a dict, not {type(source).__name__}")
    value = _plain(source)
    # Under a name, a list of 0 and 1 is never a row of a matrix, and a list of two is never a square.
    if isinstance(value, list) and value and not isinstance(value[0], list | dict | str):
        value = {"columns": value}
    has_own_base = isinstance(value, dict) and any(key.lower() in ("base", "blocks") for key in value)
    return iter([json.dumps(value).encode()]), None, True, has_own_base


def _is_file_name(text: str) -> bool:
    return len(text) < 4096 and "\n" not in text and (os.path.isfile(text) or bool(_FILE_NAME.fullmatch(text)))


def _read(file: IO[Any], closes: bool) -> Iterator[bytes]:
    try:
        while chunk := getattr(file, "read1", file.read)(1 << 16):
            yield chunk.encode() if isinstance(chunk, str) else chunk
    finally:
        if closes:
            file.close()


def _plain(value: Any) -> Any:
    """The same in the types of JSON."""
    if isinstance(value, Mapping):
        if not all(isinstance(key, str) for key in value):
            raise TypeError("a dict of row to column does not tell the size: give it as `queens`")
        fields = dict(value)
        for key in {"queens", "blocked"} & fields.keys() if "n" in fields else ():
            if _is_many(fields[key]) and not isinstance(fields[key], list):
                fields[key] = squares(fields[key], _whole(fields["n"]), key == "queens")
        return {key: item if type(item) is int else _plain(item) for key, item in fields.items()}
    if _is_frame(value):
        if value.shape[0] != value.shape[1] or _of_table(value) is not None:
            raise TypeError("a table of squares does not tell the size: give it as `queens` or `blocked`")
        return _plain(value.to_numpy())
    if _is_many(value):
        return [_plain(item) for item in (value.tolist() if hasattr(value, "tolist") else value)]
    if _is_missing(value):
        return None
    return value if isinstance(value, str) else _whole(value)


def _is_frame(value: Any) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def _is_series(value: Any) -> bool:
    return hasattr(value, "items") and getattr(value, "ndim", None) == 1


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and getattr(value, "ndim", 1) > 0


def _has_no_text(items: Iterable[Any]) -> bool:
    return not any(isinstance(item, str) for item in items)


def _is_missing(value: Any) -> bool:
    """None, NaN, the missing values of pandas and of masked arrays, and what -1 has become in an array of uint32."""
    return (
        value is None
        or type(value).__name__ in ("NAType", "MaskedConstant")
        or (isinstance(value, Real) and (value == 2**32 - 1 or math.isnan(value)))
    )


def _whole(number: Any) -> int:
    """Numbers become floats in a table with gaps, and text as the keys of JSON."""
    if hasattr(number, "__index__") or isinstance(number, str) or number == int(number):
        return int(number)
    raise ValueError(f"a row or a column is a whole number, not {number!r}")


def _by_row(rows: Iterable[tuple[Any, Any]]) -> Iterator[tuple[int, int]]:
    for row, own in rows:
        for column in own if _is_many(own) else [own]:
            if not _is_missing(column) and column != -1:
                yield _whole(row), _whole(column)


def _of_table(table: Any) -> Iterable[Any] | None:
    """None unless it has one field of rows and one of columns."""
    names = [name for name in getattr(table, "columns", table) if isinstance(name, str)]
    match [[name for name in names if name.strip().lower() in known] for known in (_ROWS, _COLUMNS)]:
        case [[rows], [columns]]:
            return _by_row(zip(table[rows], table[columns], strict=True))
    return None


def _of_frame(frame: Any, n: int) -> Iterable[Any]:
    if (pairs := _of_table(frame)) is not None:
        return pairs
    if list(frame.columns) == [0, 1] or frame.shape == (n, n):
        return _of_array(frame.to_numpy(), n)
    raise ValueError(f"a table of squares has the columns 'row' and 'column', not {list(frame.columns)}")


def _of_array(array: Any, n: int) -> Iterable[Any]:
    height, width = array.shape
    if width == 2 and array.dtype.kind != "b":
        return [(_whole(row), _whole(column)) for row, column in array.tolist()] if array.dtype.kind == "f" else array
    if (height, width) != (n, n):
        raise ValueError(f"an array has a square in each row, or is a mask of {n} x {n}: not {height} x {width}")
    if array.dtype.kind not in "biuf" or not ((array == 0) | (array == 1)).all():
        return _of_mask(array.tolist())
    return zip(*(indices.tolist() for indices in array.nonzero()), strict=True)


def _of_mask(rows: Iterable[Iterable[Any]]) -> Iterator[tuple[int, int]]:
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if _is_missing(cell) or cell not in (0, 1):
                raise ValueError(f"a mask holds only 0 and 1, but has {cell!r} at {row},{column}")
            if cell:
                yield row, column
