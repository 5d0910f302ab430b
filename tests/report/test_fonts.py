"""Names in scripts that matplotlib's own font lacks."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from sim.report import charts, publishing
from sim.report.formats import fonts
from sim.report.formats.markdown import image_file
from sim.report.page import Chart


def font_with(letter, outlined, file):
    """A colour font's letters have no outline."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    if outlined:
        pen.moveTo((0, 0)), pen.lineTo((0, 700)), pen.lineTo((700, 0)), pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "it": pen.glyph()}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(letter): "it"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (800, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": file.stem, "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(file)
    return str(file)


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    files = [
        font_with("龍", True, tmp_path / "Han.ttf"),
        font_with("🐙", False, tmp_path / "Colour.ttf"),
    ]
    monkeypatch.setattr(fonts, "_files", lambda: files)
    monkeypatch.setattr(fonts, "_family_with", fonts._family_with.__wrapped__)
    monkeypatch.setattr(fonts, "_told", set())
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])


def drawn(name):
    chart = charts.bars("cards", f"{name} wins", [name], {"": [(2, 1, 3)]}, "points", "number")
    (figure := publishing.figure(chart))._repr_png_()
    return figure


@pytest.mark.filterwarnings("error:Glyph")
def test_a_font_that_has_the_character_is_used(capsys):
    [label] = drawn("龍").axes[0].get_yticklabels()
    assert "Han" in label.get_fontfamily() and not capsys.readouterr().err


def test_a_character_that_no_font_can_draw_is_told_once(capsys):
    drawn("龍🐙"), drawn("🐙")
    [notice] = capsys.readouterr().err.splitlines()
    assert "🐙" in notice and "龍" not in notice and "Install a font" in notice


def test_figures_that_are_named_in_chinese_get_a_file_each():
    named = [Chart(f"measures.{name}", "", print, 1) for name in ("金", "木")]
    assert len({image_file(chart, "figures") for chart in named}) == 2
