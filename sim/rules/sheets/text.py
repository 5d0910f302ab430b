"""Text in the encodings that spreadsheets save, and its cells."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator

from sim.errors import InputError
from sim.rules.sheets.sheet import Line, Sheet, tidy

DELIMITERS = ",;\t"
MAC = "mac_roman"
# What accents turn into when Windows and Mac text are taken for each other: "CafŽ", "CafÈ".
_GARBLED = re.compile(
    r"[a-z](?<!Mc)[À-ÖØ-ÞŠŒŽŸ]|(?<![^\W\d])[À-ÖØ-ÞŠŒŽŸ][A-Z][a-z]|[a-z][“”•™„‚…·§][a-z]"
    r"|[A-Z][À-ÖØ-ÞŠŒŽŸ][a-z]"
    r"|[‰ˆ˜‡ƒ¸˝˛ˇ˘˙˚¯ı∞∂∑∏∫√≈∆◊ﬁﬂ⁄\uf8ff]|[†‹›][a-z]|[^\x00-\x7f]{3}"
)


def encoding_of(content: bytes) -> str:
    """Empty if it is none of UTF-8, UTF-16, Windows-1252 and Mac Roman."""
    head = content[:400]
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in head:
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    found = next((name for name in encodings if _is_text(content, name)), "")
    if "cp1252" in encodings and found != "utf-8-sig" and _is_from_a_mac(content, bool(found)):
        return MAC
    return found


def _is_text(content: bytes, encoding: str) -> bool:
    try:
        return "\0" not in content.decode(encoding)
    except UnicodeError:
        return False


def _is_from_a_mac(content: bytes, could_be_windows: bool) -> bool:
    """Both take nearly any bytes, so this goes by which of them spells words."""
    mac, windows = (len(_GARBLED.findall(content.decode(e, "replace"))) for e in (MAC, "cp1252"))
    if b"\0" in content or 5 * mac > len(re.findall(b"[\x80-\xff]", content)):
        return False
    return mac < windows or not could_be_windows


def decoded(content: bytes, name: str) -> str:
    if not (encoding := encoding_of(content)):
        raise InputError(
            f"{name} is neither text that playtest can read nor a workbook. "
            "Save it as CSV in UTF-8, or as xlsx."
        )
    text = unicodedata.normalize("NFC", content.decode(encoding))
    return re.sub("\r+\n|\r", "\n", text).replace("\ufeff", "").rstrip("\x1a")


def cuts_of(text: str, name: str) -> Iterator[Sheet]:
    """The ways to cut text into cells, likeliest first."""
    typed = text.split("\n")
    delimiters = [*sorted(DELIMITERS, key=lambda mark: -text[:20_000].count(mark)), "|"]
    for delimiter in delimiters:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        lines, unclosed, first = list[Line](), set(), 1
        try:
            for cells in reader:
                if _runs_on(typed[first - 1 : reader.line_num], cells, delimiter):
                    unclosed.add(first)
                if any(cells := [tidy(cell) for cell in cells]):
                    lines.append((first, cells))
                first = reader.line_num + 1
        except csv.Error as error:
            if delimiter != delimiters[0]:
                continue
            raise InputError(
                f"{name}, row {first}: {error}. Look for a quotation mark that is never closed."
            ) from None
        yield Sheet(lines, delimiter=delimiter, unclosed=frozenset(unclosed))


def _runs_on(typed: list[str], cells: list[str], delimiter: str) -> bool:
    """Whether a cell has swallowed the rows below, as opposed to holding a line break."""
    if len(typed) < 2 or not any(typed[1:]):
        return False
    whole = re.sub(f'" +(?=[{delimiter}]|$)', '"', "\n".join(typed))
    try:
        list(csv.reader([whole], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        swallowed = [cell.partition("\n")[2] for cell in cells]
        return "end of data" in str(error) or any(delimiter in rest for rest in swallowed)
    # A second stray mark closes the first. Prose has a space after its commas, and rows have none.
    marks = [len(re.findall(f"[{delimiter}](?! )", line)) for line in typed]
    return set(marks) == {len(cells) - 1} and sum(c.count(delimiter) for c in cells) > len(cells)
