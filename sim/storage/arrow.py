"""Arrays to and from Arrow, by their buffers.

Arrow's own conversions import pandas, which takes longer than storing a usual study.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np


def numbers(values: np.ndarray, present: np.ndarray | None = None) -> Any:
    """Null wherever a value is not `present`."""
    import pyarrow

    content = _bits(values) if values.dtype == bool else np.ascontiguousarray(values)
    valid = None if present is None else pyarrow.py_buffer(_bits(present))
    kind = pyarrow.from_numpy_dtype(values.dtype)
    return pyarrow.Array.from_buffers(kind, len(values), [valid, pyarrow.py_buffer(content)])


def words(texts: Sequence[str]) -> Any:
    import pyarrow

    encoded = [text.encode() for text in texts]
    starts = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [None, pyarrow.py_buffer(starts), pyarrow.py_buffer(b"".join(encoded))]
    return pyarrow.Array.from_buffers(pyarrow.string(), len(texts), buffers)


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
