"""One chunk of games as a Parquet file that shows whether it has been damaged.

Parquet's checksums cover the values in each page, but neither the pages' headers nor the footer.
So the footer's metadata also holds a seal: the study's identity, and a checksum of all the file.
"""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sim.engine.rows import Columns
from sim.errors import InputError
from sim.storage import arrow
from sim.storage.writing import write_whole

Span = tuple[int, int]
Labels = dict[str, list[str]]
COLUMNS_AT_ONCE = 64
_NAME = re.compile(r"([0-9]+)-([0-9]+)\.parquet")
_BEFORE_CHECKSUM, _BLANK = b"playtest crc32=", b"--------"
_SEAL = re.compile(_BEFORE_CHECKSUM + rb"([0-9a-f]{8}) identity=([0-9a-f]*);")


class DamagedChunk(InputError):
    def __init__(self, file: Path) -> None:
        super().__init__(f"{file} is damaged. Delete it, and run the same command again.")


def span_of(file: Path) -> Span | None:
    """The games that a file of this name holds, if it is a chunk's name."""
    found = _NAME.fullmatch(file.name)
    return (int(found[1]), int(found[2])) if found else None


def write_chunk(folder: Path, span: Span, columns: Columns, labels: Labels, identity: str) -> Path:
    import pyarrow.parquet

    def array(name: str, values: np.ndarray) -> Any:
        if name not in labels:
            return arrow.numbers(values)
        return arrow.words(labels[name], values)

    file, stream = folder / f"{span[0]:09}-{span[1]:09}.parquet", io.BytesIO()
    seal = _BEFORE_CHECKSUM + _BLANK + f" identity={identity};".encode()
    arrays = [array(name, values) for name, values in columns.items()]
    pyarrow.parquet.write_table(
        pyarrow.Table.from_arrays(arrays, list(columns), metadata={"seal": seal}),
        stream,
        compression="zstd",
        write_page_checksum=True,
        write_statistics=False,
        use_dictionary=list(labels),
    )
    content = stream.getvalue()
    at = content.rindex(seal) + len(_BEFORE_CHECKSUM)
    write_whole(file, content[:at] + _checksum(file, content, at) + content[at + len(_BLANK) :])
    return file


def examine(file: Path) -> str | None:
    """None for a damaged chunk; else its study's identity, which is "" if it has no seal."""
    try:
        content = file.read_bytes()
    except OSError:
        return None
    if seal := _SEAL.match(content, max(content.rfind(_BEFORE_CHECKSUM), 0)):
        return seal[2].decode() if seal[1] == _checksum(file, content, seal.start(1)) else None
    # An early release wrote it, or the damage is in the seal. Either way it must read through.
    try:
        for name, values in read_columns(file, column_names(file), {}):
            if name == "game" and not np.array_equal(values, np.arange(*span_of(file) or (0,))):
                return None
    except DamagedChunk:
        return None
    return ""


def column_names(file: Path) -> list[str]:
    import pyarrow.parquet

    try:
        return pyarrow.parquet.read_schema(file).names
    except (OSError, ValueError, pyarrow.ArrowException):
        raise DamagedChunk(file) from None


def read_columns(
    file: Path, names: Sequence[str], labels: Labels
) -> Iterator[tuple[str, np.ndarray]]:
    """Opens the file once, and holds only a few of its columns at a time."""
    import pyarrow.compute
    import pyarrow.parquet

    first, end = span_of(file) or (0, 0)
    try:
        with pyarrow.parquet.ParquetFile(file, page_checksum_verification=True) as stored:
            for at in range(0, len(names), COLUMNS_AT_ONCE):
                some = names[at : at + COLUMNS_AT_ONCE]
                table = stored.read(some, use_threads=False)
                for name in some:
                    if len(values := table[name]) != end - first:
                        raise DamagedChunk(file)
                    if name in labels:
                        words = arrow.words(labels[name], np.arange(len(labels[name])))
                        codes = pyarrow.compute.index_in(values, words)
                        yield name, arrow.to_numpy(codes, missing=-1).astype(np.int16)
                    else:
                        yield name, arrow.to_numpy(values)
    except (OSError, KeyError, ValueError, pyarrow.ArrowException):
        raise DamagedChunk(file) from None


def _checksum(file: Path, content: bytes, at: int) -> bytes:
    """Of every byte but its own. The key and the name count, so a misplaced chunk fails too."""
    view, total = memoryview(content), zlib.crc32(f"{file.parent.name}/{file.name}".encode())
    return b"%08x" % zlib.crc32(view[at + len(_BLANK) :], zlib.crc32(view[:at], total))
