"""Arrays on their way to the compiled part, which reads any buffer of numbers, and on their way back."""

import importlib
from typing import Any


def plain(value: Any, dimensions: int) -> Any:
    """What to read in place of `value`: the same numbers, with -1 or NaN for the missing ones. None if it is no array."""
    if isinstance(value, bytes | bytearray) or getattr(value, "ndim", dimensions) != dimensions:
        return None
    if hasattr(value, "to_numpy"):
        value = _of_series(value) if dimensions == 1 and hasattr(value, "index") else None
    if hasattr(value, "filled") and value.dtype.kind in "iuf":
        return value.astype("float64").filled(-1)
    if hasattr(value, "dtype") and not getattr(value.dtype, "isnative", True):
        return value.astype(value.dtype.newbyteorder("="))
    return value


def _of_series(series: Any) -> Any:
    """Its index has the rows. One that has anything else, or lacks some, is left to the slower forms."""
    index = series.index
    if series.dtype.kind not in "iuf" or index.dtype.kind not in "iu" or len(index) == 0:
        return None
    if not (index.is_unique and index.min() == 0 and index.max() == len(index) - 1):
        return None
    series = series if index.is_monotonic_increasing else series.sort_index()
    is_nullable = hasattr(series.dtype, "na_value")
    return series.to_numpy("float64", na_value=-1) if is_nullable else series.to_numpy()


def converted(value: Any) -> Any:
    """A DataFrame or a list of lists as an array."""
    if hasattr(value, "columns") and hasattr(value, "to_numpy"):
        return value.to_numpy("float64", na_value=-1)
    if hasattr(value, "to_numpy"):
        return value.to_numpy()
    numpy = _numpy()
    return (
        numpy.asanyarray(value) if numpy and (isinstance(value, list | tuple) or hasattr(value, "__array__")) else value
    )


def shaped(memory: Any, code: Any, shape: list[int]) -> Any:
    """A result as a NumPy array, or else as a memoryview, which cannot keep the shape of an empty one."""
    if numpy := _numpy():
        return numpy.frombuffer(memory, code).reshape(shape)
    return memoryview(memory).cast(code, shape) if shape[0] > 0 else memoryview(b"").cast(code)


def _numpy() -> Any:
    try:
        return importlib.import_module("numpy")
    except ImportError:
        return None
