"""The rows of a deck's file that are no cards: totals, section headings and notes."""

import re
from collections import defaultdict
from collections.abc import Sequence

from sim.rules.decks.counts import stated_copies
from sim.rules.decks.headings import is_number, words_of
from sim.rules.files import Row

_TOTAL = re.compile(
    r"((grand|sub|deck|cards?) ?)?(totals?|totale|totaal|gesamt|summe|итого|всего|合計|合计)"
    r"( (#|of|in|the|all|deck|cards?|count|copies|qty|quantity|number|size))*( \d+( cards)?)?"
)
# A card may be called any of these, so the arithmetic has to agree.
_SUM = re.compile(r"\b(totals?|subtotal|sum|suma|somme|cards|deck|all|count)\b")
_SUM_ALONE = re.compile(
    r"sum\w*( of \w+)?|somme|all( cards)?|(number of |# of )?cards( in (the )?deck)?"
    r"|(deck|card) (size|count)|\w+ total"
)
_FIGURE = re.compile(r"(average|avg|mean|median|min|max|minimum|maximum|sum|count)( \w+)?")
_REMARK = re.compile(r"#(?!\d)|//|--|==|\*|—|(notes?|todo|nb|source)\b.*:|.*:$", re.IGNORECASE)
_UNFILLED = ("", "0", "false", "-", "#n/a")


def without_asides(rows: Sequence[Row], name: str, count: str) -> tuple[list[Row], list[str]]:
    """The cards, and what to say of the rest. Either column may be "", for none."""
    notes = _notes(rows, name, count)
    totals = _totals(rows, notes, name, count)
    cards = [row for row in rows if row.line not in notes and row.line not in totals]
    said = [f"skipped {what}" for what in dict.fromkeys(totals.values())]
    if len(totals) > 2:
        said = [f"skipped the totals in {in_rows(sorted(totals))}"]
    if skipped := sorted(notes - totals.keys()):
        said.append(f"skipped {in_rows(skipped)} as no card{'s' * (len(skipped) > 1)}")
    bare = [row.line for row in cards if len(_filled(row)) == 1 and len(row.cells) > 2]
    if bare and 2 * len(bare) < len(cards):
        said.append(f"took {in_rows(bare)}, with one cell filled, for a card")
    return cards, said


def in_rows(lines: Sequence[int]) -> str:
    more = f" and {len(lines) - 4} more" * (len(lines) > 4)
    return f"row{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:4]))}{more}"


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells.values() if cell]


def _texts(row: Row) -> list[str]:
    return [cell for cell in _filled(row) if not is_number(cell) and cell[0] not in "=#"]


def _notes(rows: Sequence[Row], name: str, count: str) -> set[int]:
    """A row that states its copies is never one."""
    uncounted = [row for row in rows if stated_copies(row, count) is None]
    notes = {row.line for row in rows if not _filled(row)}
    if name:
        notes |= {
            row.line
            for row in uncounted
            if not row.cells[name] and all(c.casefold() in _UNFILLED for c in row.cells.values())
        }
    notes |= {row.line for row in uncounted if re.match("# |//", next(iter(row.cells.values())))}
    lone = {row.line: _filled(row)[0] for row in uncounted if len(_filled(row)) == 1}
    full = [row for row in rows if row.line not in lone and row.line not in notes]
    if len(full) < len(lone) and not (name and count) or not full:
        return notes
    lines = {row.line for row in rows}
    shouts = all(text.isupper() for row in full for text in _texts(row)[:1])
    # Headings stand over the first card, and then over others, with cards between.
    in_sections = rows[0].line in lone and len(lone) > 1 and len(rows[0].cells) > 2
    in_sections &= all(line + 1 not in lone for line in lone) and rows[-1].line not in lone
    spaced = 2 * sum(row.line - 1 not in lines for row in full[1:]) > len(full)
    for row in [row for row in rows if row.line in lone]:
        text, is_last = lone[row.line], row.line > full[-1].line
        if (
            _REMARK.match(text)
            or re.fullmatch(r"[`~_=.-]+", text)
            or (in_sections and not is_number(text))
            or (name and not row.cells[name] and next(iter(row.cells.values())) == text)
            or (count and row.cells[count] and len(text) > 3)
            or (name and len(text.split()) > 6)
            or (name and text.isupper() and len(text) > 3 and not shouts and not is_last)
            or (is_last and not lines >= set(range(full[-1].line, row.line)) and not spaced)
        ):
            notes.add(row.line)
    return notes


def _totals(rows: Sequence[Row], notes: set[int], name: str, count: str) -> dict[int, str]:
    """By line, what to call each."""
    labels = {row.line: " ".join(words_of("".join(_texts(row)[:1]))) for row in rows}
    suspects = {row.line for row in rows if _is_suspect(row, labels[row.line], name, count)}
    plain = [row for row in rows if row.line not in suspects and row.line not in notes]
    if not plain:
        return {}
    most = max(stated_copies(row, count) or 1 for row in plain)
    fewest = min(len(_filled(row)) for row in plain)
    in_all = sum(stated_copies(row, count) or 0 for row in plain)
    several = sum("total" in labels[line] for line in suspects) > 1
    found: dict[int, str] = {}
    above, section = _Sums(), _Sums()
    for row in rows:
        label, stated = labels[row.line], stated_copies(row, count)
        is_last = row.line > plain[-1].line
        adds_up = above.gives(stated) or section.gives(stated)
        is_bare = len(_filled(row)) < fewest
        if row.line not in suspects:
            is_total = False
        elif _TOTAL.fullmatch(label):
            is_big = stated is None or stated > most
            is_total = adds_up or stated == in_all or (is_big and (is_last or is_bare or several))
            is_total |= several and (is_bare or stated == section.stated)
        elif not label:
            is_total = (adds_up or stated is None) and _sums_up(row, above, count, is_last)
        elif _FIGURE.fullmatch(label) and is_last and (found or stated is None and is_bare):
            is_total = True
        else:
            is_total = adds_up and len(_texts(row)) == 1 and (is_last or several)
            is_sure = is_bare or several or (above.rows > 2 and _SUM_ALONE.fullmatch(label))
            is_total &= bool(_SUM.search(label) and is_sure)
        if is_total:
            called = f"the {_texts(row)[0].rstrip(':')} row" if label else "a row of totals"
            is_stale = stated and not adds_up and stated != in_all and _TOTAL.fullmatch(label)
            found[row.line] = called + f", which says {stated}" * bool(is_stale)
        if is_total or row.line in notes:
            section = _Sums()
        else:
            above.add(row, stated)
            section.add(row, stated)
    return found


def _is_suspect(row: Row, label: str, name: str, count: str) -> bool:
    if not label:
        return not row.cells[name or next((c for c in row.cells if c != count), count)]
    is_its_name = not row.cells.get(name) or row.cells[name] == _texts(row)[0]
    is_its_name |= row.cells.get(count) == _texts(row)[0]
    says_so = _TOTAL.fullmatch(label) or _SUM.search(label) or _FIGURE.fullmatch(label)
    return bool(says_so) and is_its_name


def _sums_up(row: Row, above: "_Sums", count: str, is_last: bool) -> bool:
    """Whether a row with no label is one of totals, and not a card that has no name yet."""
    others = {c: _value(cell) for c, cell in row.cells.items() if c != count and cell}
    if row.cells.get(count):
        return not others or any(value >= above.columns[c] for c, value in others.items())
    return is_last and above.rows > 1 and any(v >= above.columns[c] > 0 for c, v in others.items())


def _value(cell: str) -> float:
    return float(cell.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", cell) else 0.0


class _Sums:
    """A spreadsheet's SUM takes an empty count for 0, and a person takes it for 1."""

    def __init__(self) -> None:
        self.rows = self.stated = self.empty = 0
        self.columns: dict[str, float] = defaultdict(float)

    def add(self, row: Row, copies: int | None) -> None:
        for column, cell in row.cells.items():
            self.columns[column] += _value(cell)
        self.rows += 1
        self.stated += copies or 0
        self.empty += copies is None

    def gives(self, total: int | None) -> bool:
        return self.rows > 1 and total in (self.stated, self.stated + self.empty)
