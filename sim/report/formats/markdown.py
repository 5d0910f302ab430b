"""A page as Markdown, with its figures as image files."""

import html
import re

from sim.report.formats.escaping import escaped, fenced
from sim.report.formats.film import film_markdown
from sim.report.formats.sketches import alt_text, svg_of
from sim.report.glance import Glance, Ticks, Tile
from sim.report.page import FIGURES, METHOD, Block, Chart, Exhibit, Film, Gallery, Page, Table
from sim.report.verdicts import MARKS


def image_file(chart: Chart, folder: str) -> str:
    """In ASCII, where names in another script must still differ."""
    name = chart.name if chart.name.isascii() else chart.name.encode("punycode").decode()
    return f"{folder}/{re.sub(r'[^A-Za-z0-9]+', '-', name)}.png"


def _table(table: Table) -> list[str]:
    rows = [[escaped(cell) for cell in row] for row in [table.header, *table.rows]]
    for row, link in zip(rows[1:], table.links):
        row[0] = f"[{row[0]}]({link}.md)" if link else row[0]
    rows.insert(1, ["---"] * len(table.header))
    return ["\n".join(f"| {' | '.join(row)} |" for row in rows), escaped(table.note)]


def _block(block: Block, folder: str) -> list[str]:
    if isinstance(block, Chart):
        return [f"![{escaped(block.title)}]({image_file(block, folder)})"]
    heading = f"## {escaped(block.title)}" if block.title else ""
    if isinstance(block, Table):
        return [heading, *_table(block)]
    if isinstance(block, Gallery):
        return [heading, *_gallery(block, folder)]
    if isinstance(block, Film):
        return [heading, *film_markdown(block)]
    return [heading, *map(escaped, block.paragraphs)]


def small_images(page: Page, folder: str) -> dict[str, str | bytes]:
    """The tiles' sketches and the exhibits' pictures, by file."""
    tiles = enumerate(page.glance.tiles if page.glance else [], 1)
    images: dict[str, str | bytes] = {
        f"{folder}/tile-{at}.svg": svg_of(t.sketch) for at, t in tiles
    }
    for block in page.blocks:
        for card in block.cards if isinstance(block, Gallery) else ():
            images[_picture_file(card, folder)] = card.image
    return {file: image for file, image in images.items() if image}


def _picture_file(card: Exhibit, folder: str) -> str:
    return f"{folder}/{re.sub(r'[^A-Za-z0-9]+', '-', card.title)}.png"


def _gallery(gallery: Gallery, folder: str) -> list[str]:
    rows = [["", "Game", "Prompt", "How it plays"], ["---"] * 4]
    for card in gallery.cards:
        picture = f'<img alt="The game in play" src="{_picture_file(card, folder)}" width="160">'
        name = f"{escaped(card.heading)}<br>[{escaped(card.title)}]({card.link}.md)"
        rows.append([picture, name, escaped(card.about), "<br>".join(map(escaped, card.facts))])
    return ["\n".join(f"| {' | '.join(row)} |" for row in rows)]


def _tiles(tiles: list[Tile], folder: str) -> str:
    def sketch(at: int, tile: Tile) -> str:
        if isinstance(tile.sketch, Ticks):
            marks = ("".join(MARKS.get(v, "–") for v in t.verdicts) for t in tile.sketch.ticks)
            return "<br>".join(f"{m} {escaped(t.text)}" for m, t in zip(marks, tile.sketch.ticks))
        return f"![{escaped(alt_text(tile.sketch))}]({folder}/tile-{at}.svg)" if tile.sketch else ""

    rows = [
        [escaped(tile.title) for tile in tiles],
        ["---"] * len(tiles),
        [f"{MARKS.get(tile.verdict, '')} **{escaped(tile.headline)}**".strip() for tile in tiles],
        *[["<br>".join(f"⚠ {escaped(doubt)}" for doubt in tile.doubts) for tile in tiles]]
        * any(tile.doubts for tile in tiles),
        [escaped(tile.caption) for tile in tiles],
        [sketch(at, tile) for at, tile in enumerate(tiles, 1)],
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) if tiles else ""


def _first_screen(glance: Glance, folder: str) -> list[str]:
    colours = [
        f"{label} is {paint}"
        for label, paint in zip(glance.series, ("plain blue", "striped orange"))
    ]
    parts = [escaped(" · ".join([glance.scope, *colours]))]
    parts += [f"**{glance.changed_label}:** {escaped(' · '.join(glance.changed))}"] * bool(
        glance.changed
    )
    parts += [f"### {escaped(glance.answer)}", _tiles(glance.tiles, folder)]
    for remark in glance.remarks:
        parts += [f"**{escaped(remark.label)}.** {escaped(remark.text)}"]
        parts += [fenced(remark.command)] * bool(remark.command)
    return parts


def _folded(heading: str, parts: list[str]) -> list[str]:
    return (
        [f"<details><summary>{html.escape(heading, False)}</summary>", *parts, "</details>"]
        if heading
        else parts
    )


def markdown_of(page: Page, folder: str) -> str:
    findings = "\n".join(f"- {escaped(finding)}" for finding in page.findings)
    parts = [f"# {escaped(page.title)}", *(f"> **Caution.** {escaped(c)}" for c in page.cautions)]
    parts += (
        [*_first_screen(page.glance, folder), escaped(page.basis)]
        if page.glance
        else [findings, escaped(page.footnote)]
    )
    for heading, blocks in page.folds.items():
        inside = [part for block in blocks for part in _block(block, folder)]
        parts += _folded(heading, [findings] * (heading == FIGURES) + inside)
    if page.method or page.command:
        method = "\n".join(f"- **{heading}.** {escaped(text)}" for heading, text in page.method)
        parts += _folded(METHOD, [method, fenced(page.command) if page.command else ""])
    return "\n\n".join(filter(None, parts)) + "\n"
