"""Arrays to and from Arrow, by their buffers.

Arrow's own conversions import pandas, which takes longer than storing a usual study.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np


def numbers(values: np.ndarray) -> Any:
    import pyarrow

    content = _bits(values) if values.dtype == bool else np.ascontiguousarray(values)
    kind = pyarrow.from_numpy_dtype(values.dtype)
    return pyarrow.Array.from_buffers(kind, len(values), [None, pyarrow.py_buffer(content)])


def words(labels: Sequence[str], codes: np.ndarray) -> Any:
    """Each code's label, and null for a negative code."""
    import pyarrow

    encoded = np.array([*(label.encode() for label in labels), b""], object)
    codes = np.maximum(codes, -1)
    starts = np.zeros(len(codes) + 1, np.int32)
    starts[1:] = np.cumsum(np.array([len(label) for label in encoded])[codes])
    buffers = map(pyarrow.py_buffer, (_bits(codes >= 0), starts, b"".join(encoded[codes])))
    return pyarrow.Array.from_buffers(pyarrow.string(), len(codes), list(buffers))


def to_numpy(column: Any, missing: int | None = None) -> np.ndarray:
    """A table's column, with any nulls as `missing` if that is given."""
    import pyarrow

    if missing is not None:
        column = column.fill_null(numbers(np.array([missing], np.int32))[0])
    values = column.combine_chunks()
    if values.null_count or not pyarrow.types.is_primitive(values.type):
        return column.to_numpy()
    if pyarrow.types.is_boolean(values.type):
        return to_numpy(column.cast(pyarrow.uint8())).view(bool)
    whole = np.frombuffer(
        values.buffers()[1], values.type.to_pandas_dtype(), values.offset + len(values)
    )
    return whole[values.offset :]


def _bits(values: np.ndarray) -> np.ndarray:
    return np.packbits(values, bitorder="little")
