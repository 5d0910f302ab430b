"""Text for output that lacks some characters, as a pipe or a file does on Windows."""

import codecs
import sys

SPELT_OUT = "playtest-spelt-out"
# The usual "?" would turn a broken verdict's mark into an unclear one's, and lose a minus sign.
_STAND_INS = {"→": "->", "−": "-", "–": "-", "±": "+-", "×": "x", "≈": "~", "…": "...", "²": "2"}
_STAND_INS |= {"✓": "+", "✗": "x", "▲": "^", "⚠": "!", "·": "|", "“": '"', "”": '"', "’": "'"}


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(each) or ascii(each)[1:-1] for each in lacking), error.end


codecs.register_error(SPELT_OUT, _spelt_out)


def legible(text: str) -> str:
    """As standard output can print it, for a program whose streams are not ours to change."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, SPELT_OUT).decode(encoding)


def spell_out_what_cannot_be_shown() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors=SPELT_OUT)
