"""The files that designers print cards from."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim import DataFile, InputError, data_file, notices
from sim.kit.cards import CardGame, Cards
from sim.rules.decks.deck import read
from sim.rules.piles import read_deck
from sim.variants.knobs import knobs_of
from sim.variants.variant import Variant
from tests.support import SHARED, needs_shared

FIXTURES, CASES = Path(__file__).with_name("fixtures"), SHARED / "cases/decks"
QUICK = settings(max_examples=50, derandomize=True, deadline=None, database=None)


class Plain(CardGame):
    deck = data_file(None)

    def setup(self):
        self.cards = Cards(self, self.deck)


@pytest.fixture(autouse=True)
def nothing_told():
    notices.notify_once.cache_clear()


def file(text):
    return DataFile("deck.csv", text.replace("/", "\n").encode())


def copies(text):
    return {kind.label: kind.copies for kind in read(file(text)).kinds}


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, text in sheets.items():
        sheet = book.create_sheet(name.strip("_"))
        sheet.sheet_state = "hidden" if name.startswith("_") else "visible"
        for line in text.split("/"):
            sheet.append(line.split(","))
    book.save(content)
    return DataFile("deck.xlsx", content.getvalue())


@needs_shared
def test_the_shared_cases():
    for name, expected in json.loads((CASES / "expected.json").read_text("utf-8")).items():
        if "message_names" in expected:
            with pytest.raises(InputError, match=expected["message_names"]):
                Plain(deck=CASES / name)
            continue
        cards, pile = Plain(deck=CASES / name).cards, read_deck(DataFile.open(CASES / name))
        assert (cards.total, cards.kinds) == (expected["cards"], expected["kinds"]), name
        assert len(pile) == expected["cards"], name
        for column, total in expected["sum"].items():
            assert cards.numbers(column, 0) @ cards.copies == total, name
            cells = [getattr(card, column) for card in pile]
            assert sum(cell for cell in cells if not isinstance(cell, str)) == total, name
        for column, texts in expected.get("texts", {}).items():
            assert cards.texts(column) == texts, name


@pytest.mark.parametrize(
    "text",
    [
        "CARD NAME,QTY./Imp,2/Ogre,3/Elf,2",
        "Card Count;Card;Text/2;Imp;a, b, c/3;Ogre;d, e/2;Elf;f, g",
        "Spell Name,# of Cards/Imp,2/Ogre,3/Elf,2",
        "name,NumCopies,Player count/Imp,2,4/Ogre,3,4/Elf,2,5",
        "Nom|Quantité/Imp|2/Ogre|3/Elf|2",
        "id,Title,Number/1,Imp,2/2,Ogre,3/3,Elf,2",
        "#,Title,Amount/1,Imp,2/2,Ogre,3/3,Elf,2",
        "Card,Title,Qty/1,Imp,x2/2,Ogre,3x/3,Elf,2.0",
        ",Qty/Imp,2/Ogre,3/Elf,2",
        "Monster,Qty,Art/Imp,2,a.png/Ogre,3,b.png/Elf,2,c.png",
        "Title:,Dungeon/Version,3//Name,Qty,Icon,Icon/Imp,2,a,b/Ogre,3/Name,Qty,Icon,Icon,/Elf,2",
        "Name,Qty,Rule/Imp,2,Draw one card now/Ogre,3,Draw, then discard one/Elf,2,Go on and on",
        'Name,Qty,Rule/Imp,2,"One:/a, b, c, d, e, f" /Ogre,3,/Elf,2,',
        "Name,Qty,Hp/Imp,2,1/Ogre,3,4/Elf,2,1/TOTAL:,7,6",
        "Name,Qty,Hp/Total,7,/Imp,2,1/Ogre,3,4/Elf,2,1",
        "Name,Qty,Hp/Imp,2,1/Ogre,3,4/Elf,2,1/,7,/Average,2.3,2",
        "Name,Qty,Hp/Imp,2,1/Ogre,3,4/Elf,2,1/,,6",
        "Name,Qty,Hp/Imp,2,1/Ogre,3,4/Elf,2,1/Total,9,",
        "Qty,Name,Hp/2,Imp,1/3,Ogre,4/2,Elf,1/7,Cards in deck,",
        "Qty,Name,Hp/2,Imp,1/3,Ogre,4/2,Elf,1/Total,7,",
        "Kind,Name,Qty/a,Imp,2/a,Ogre,3/Subtotal,,5/b,Elf,2/Subtotal,,2/Grand total,,7",
        "Name,Qty,Hp/Foes,,/Imp,2,1/Ogre,3,4/Friends,,/Elf,2,1",
        "Name,Qty,Hp/Imp,2,1/# later: more,,/Ogre,3,4/Elf,2,1/,,0//Ask Jo,,",
    ],
)
def test_one_deck_as_people_write_it(text):
    assert copies(text) == {"Imp": 2, "Ogre": 3, "Elf": 2}


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Number,Name/1,A/2,B/3,C", {"A": 1, "B": 1, "C": 1}),
        ("No.,Name/3,A/1,B/4,C/2,D", {"A": 1, "B": 1, "C": 1, "D": 1}),
        ("Card #,Name/2,A/2,B/5,C", {"A": 1, "B": 1, "C": 1}),
        ("Name,Amount/Fee,50/Prize,200", {"Fee": 1, "Prize": 1}),
        ("colour,number/red,2/red,5/blue,2", {"red 2": 1, "red 5": 1, "blue 2": 1}),
        ("value,count/1,2/2,2/3,4/Wild,1", {"1": 2, "2": 2, "3": 4, "Wild": 1}),
        ("name,copies/Rook,2/Bishop,2/Pawn,4", {"Rook": 2, "Bishop": 2, "Pawn": 4}),
        ("name,copies/A,1/B,2/Total War,3/C,1", {"A": 1, "B": 2, "Total War": 3, "C": 1}),
        ("name,copies/Plus,4/Minus,4/Sum,3", {"Plus": 4, "Minus": 4, "Sum": 3}),
        ("name,copies/Plus,4/Total,2/Minus,4", {"Plus": 4, "Total": 2, "Minus": 4}),
        ("name,copies,hp/A,2,4/B,1,4/,3,1", {"A": 2, "B": 1, "unnamed": 3}),
        ("name,copies,hp/A,2,4/Joker,,/B,1,4", {"A": 2, "Joker": 1, "B": 1}),
        ("name,hp/A,4/B,3/Total,7", {"A": 1, "B": 1}),
        ("Face,Worth/name,coins/A,1/```", {"A": 1}),
        ("Name,,Type,Count/A,,foe,3/B,,,/C,,,", {"A": 1, "B": 1, "C": 1}),
        ("foe,fly,hp/Bat,fly,1/Rat,,2", {"Bat": 1, "Rat": 1}),
        ("My deck/Name/A/B/A", {"A": 2, "B": 1}),
        (
            "question/Why, then?/How?".replace("Why, then?", '"Why, then?"'),
            {"Why, then?": 1, "How?": 1},
        ),
    ],
)
def test_what_only_looks_like_a_count_or_a_total(text, expected):
    assert copies(text) == expected


@pytest.mark.parametrize(
    "text, message",
    [
        ("Name,Qty,Count/A,1,2/B,3,4", 'copies="Qty" or copies="Count"'),
        ("Name,Qty 2p,Qty 4p/A,1,2/B,3,4", 'copies="Qty 2p" or copies="Qty 4p"'),
        ("Name,Number/A,4/B,1/C,2", 'copies="Number" or copies="none"'),
        ("Count,Name/1,A/2,B/3,C/4,D/5,E", "Count numbers the rows"),
        ("Name,Qty/A,?/B,2", "row 2: qty must be a number, not '?'"),
        ("Name,Qty/A,2-3/B,2", "row 2: qty must be a number"),
        ("Name,Qty/A,1.5/B,2", "row 2: qty must be a plain whole number"),
        ("Imp,2,4/Ogre,3,1", "no header row"),
        ("Imp/Ogre", "no header row"),
        ("Name,Qty,Hp/A,1,2//Name,Cost,Qty/B,3,1", "row 4: a second table"),
        ("Name,Qty,Name,Qty/A,1,B,2", "two columns named Name"),
        ('Name,Qty,Rule/A,1,"Draw/B,2,Pass', "row 2: a quotation mark is never closed"),
        ('Name,Qty,Rule/A,1,"Draw/B,2,"Pass"/C,1,', "row 2: a quotation mark is never closed"),
        ("Name,Qty,Rule/A,1,Draw a card now/B, the Bold,2,Pass it on", "row 3: there are more"),
    ],
)
def test_a_real_doubt_names_its_cause_and_fix(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(file(text))


@pytest.mark.parametrize("ending", ["xlsx", "ods", "xls"])
def test_a_workbook_that_libreoffice_saved(ending, capsys):
    cards = Plain(deck=FIXTURES / f"fleet.{ending}").cards
    assert dict(zip(cards.card_names, cards.copies)) == {"Punt": 2, "Skiff": 6, "Café barge": 1}
    assert cards.integers("tier").tolist() == [1, 1, 2]
    assert cards.numbers("cargo", -1).tolist() == [2, 3, -1]
    assert cards.integers("bonus", 0).tolist() == [0, 1, 0]
    assert cards.texts("text") == ["Row  twice.\nThen rest.", "", ""]
    assert cards.texts("ratio")[:2] == ["1.5", "#DIV/0!"]
    (line,) = capsys.readouterr().err.splitlines()
    for said in ("9 cards of 3 kinds", "not Draft (hidden)", "counts from Qty", "the Total row"):
        assert said in line


def test_an_ods_file_cannot_repeat_a_cell_without_end():
    with zipfile.ZipFile(FIXTURES / "fleet.ods") as real, io.BytesIO() as content:
        with zipfile.ZipFile(content, "w") as huge:
            xml = real.read("content.xml").replace(
                b"<table:table-row ", b'<table:table-row table:number-rows-repeated="9999999" ', 1
            )
            huge.writestr("content.xml", xml)
        with pytest.raises(InputError, match="cells in deck.ods is over the limit"):
            read(DataFile("deck.ods", content.getvalue()))


def test_a_formula_with_no_result_is_no_empty_cell():
    cards = Plain(deck=workbook(Deck="name,copies,cost/A,1,=B2*2")).cards
    with pytest.raises(InputError, match="row 2: cost is the formula"):
        cards.numbers("cost", 0)
    with pytest.raises(InputError, match="row 2: copies must be a number"):
        Plain(deck=workbook(Deck="name,copies/A,=1+1"))


def test_numbers_with_units_are_never_all_taken_for_the_default():
    cards = Plain(deck=file("name,copies,cost,gain/A,1,$3,2 gold/B,1,4 €,5 gold")).cards
    assert cards.integers("cost").tolist() == [3, 4]
    with pytest.raises(InputError, match="gain mostly holds cells such as '2 gold'"):
        cards.numbers("gain", 0)


def test_the_sheet_and_the_columns_can_be_named(capsys):
    book = workbook(About="Print on card", Goods="Ware,Print,Qty/Wool,4,9", Rain="Name,Qty/Fog,2")
    with pytest.raises(InputError, match='sheet="Goods" or sheet="Rain"'):
        Plain(deck=book)

    class Named(Plain):
        deck = data_file(None, sheet="goods", name="Ware", copies="Print")

    cards = Named(deck=book).cards
    assert (cards.card_names, cards.total) == (["Wool"], 4) and not capsys.readouterr().err
    assert Named(deck=book, **{"deck.copies": None}).cards.total == 1
    assert Plain(deck=book, **{"deck.sheet": "Rain"}).cards.card_names == ["Fog"]
    with pytest.raises(InputError, match="Did you mean Rain"):
        Plain(deck=book, **{"deck.sheet": "Rainn"})


def test_a_hidden_draft_is_never_preferred():
    book = workbook(_Old="name,copies/Scrap,40", New="suit,rank/cups,1/pots,1")
    assert Plain(deck=book).cards.card_names == ["cups", "pots"]


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "name",
    ["Café", "Crème brûlée", "Größe Bär", "Lion’s Café", "Épée dorée", "Açaí – doce", "Smörgås"],
)
def test_accents_from_windows_and_from_a_mac(name, encoding):
    assert read_deck(DataFile("deck.csv", f"name,copies\n{name},1".encode(encoding))) == (name,)


def test_the_line_comes_once_and_only_after_a_guess(capsys):
    Plain(deck=file("Name,Copies/A,2"))
    assert not capsys.readouterr().err
    for count in (5, 6):
        deck = file("Name,Qty,Hp/A,2,2+/B,1,X/Total,3,")
        cards = Plain(deck=deck, **{"deck.A.copies": count}).cards
        assert (cards.total, cards.numbers("hp", 0).tolist()) == (count + 1, [0, 0])
    assert capsys.readouterr().err.splitlines() == [
        "deck.csv: 3 cards of 2 kinds; counts from Qty; skipped the Total row.",
        "deck.csv: in hp, cells such as '2+' count as 0.",
    ]


def test_each_cell_that_advice_offers_changes_that_card_alone():
    deck = file("id,Title,Qty,Hp/,Go -1,2,5/,Go 1,1,X/,Ox,1,4/,Ox,3,6/,Go -1,1,5/Total,,8,")
    variant = Variant.of(Plain, {"deck": deck}, None)
    knobs = {knob.name: knob.value for knob in knobs_of(variant)}
    assert knobs == {
        **{"deck.Go -1.qty": 3, "deck.Go 1.qty": 1, "deck.Ox (hp 4).qty": 1},
        **{"deck.Ox (hp 6).qty": 3, "deck.Go -1.hp": 5, "deck.Ox (hp 4).hp": 4},
        "deck.Ox (hp 6).hp": 6,
    }
    for name in knobs:
        changed = variant.changed({name: 9})
        assert {knob.name: knob.value for knob in knobs_of(changed)} == knobs | {name: 9}
        assert changed.digest != variant.digest
    assert variant.changed({"deck.ox.hp": 1}).game.cards.texts("hp") == ["5", "X", "1", "1"]


@pytest.mark.parametrize(
    "text", ["Qty,Title,Hit points/3,Imp,1/2,Ogre,4/1,Mimic,X", "word/a/bc/de"]
)
def test_a_new_game_runs_on_the_deck_and_its_revision_keeps_it(text, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    deck = Path("print.xlsx")
    deck.write_bytes(workbook(Mine=text, Other="Name,Qty/Fog,2", More="Name/Sun").content)
    with pytest.raises(InputError, match='--sheet "Other"'):
        sim.new("my-game", deck=deck)
    _, test = sim.new("my-game", deck=deck, sheet="Mine")
    tests = {"__file__": str(test.resolve())}
    exec(test.read_text("utf-8"), tests)
    tests["test_a_trick_is_worth_a_point"]()
    sim.save("my-game", n=2, workers=1, engine="python")
    deck.unlink()
    rows = sim.run("my-game@1", n=10, workers=1, engine="python").rows
    assert set(rows["scores.1"] + rows["scores.2"]) == {3 if "Qty" in text else 1}
    assert capsys.readouterr().err.count("print.xlsx: ") == 1


class Pick(sim.Game):
    deck = data_file(None)
    paired = sim.param(False)

    def take_turn(self, table):
        pile = table.pile(self.deck, face_up=True)
        chosen = table.choose([(card, 1) for card in pile] if self.paired else pile)
        card = chosen[0] if self.paired else chosen
        pile.remove(card)
        table.scores[0], table.scores[1] = card.pull, pile.count("Mule") + ("Mule" in pile)
        table.best_score_wins()


@pytest.mark.parametrize("paired", [False, True])
def test_cards_that_share_a_name_are_different_moves_and_both_answer_to_it(paired):
    deck = file("name,copies,pull/Mule,1,3/Mule,1,5")
    for at, pull in enumerate((3, 5)):
        game = sim.Sandbox(Pick, deck=deck, paired=paired)
        move = game.legal()[at]
        assert f"Mule (pull {pull})" in game.describe(move)
        assert list(game.play(move).table.scores) == [pull, 2]


class SecondAge(sim.Game):
    later = data_file(None)

    def take_turn(self, table):
        table.choose([1, 2])
        table.scores[0] = len(table.pile(self.later))
        table.best_score_wins()


def test_a_deck_that_comes_in_mid_game_is_told_of_before_any_is_played(capsys):
    Variant.of(SecondAge, {"later": file("Name,Qty/A,2")}, "random")
    assert capsys.readouterr().err == "deck.csv: 2 cards of 1 kind; counts from Qty.\n"


NAMES = st.text("abcé -1,\"'\n", min_size=1, max_size=6).map(lambda text: f"K{text}z")


@QUICK
@given(
    st.lists(st.tuples(NAMES, st.integers(1, 9), st.integers(-3, 9)), min_size=2, max_size=8),
    st.permutations(range(3)),
    st.sampled_from(["copies", "Qty", "COUNT", "Card quantity"]),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_a_deck_is_its_rows_however_it_is_laid_out(cards, order, count, delimiter, has_total):
    total = [("Total", sum(card[1] for card in cards), "")] * has_total
    text = io.StringIO()
    rows = [("Title", count, "Hp"), *cards, *total]
    csv.writer(text, delimiter=delimiter).writerows([row[at] for at in order] for row in rows)
    deck = DataFile("deck.csv", text.getvalue().encode())
    expected = [(" ".join(name.split()), hp) for name, times, hp in cards for _ in range(times)]
    assert [(card.name, card.hp) for card in read_deck(deck)] == expected
    pack = Plain(deck=deck).cards
    assert len(set(pack.card_names)) == pack.kinds == len({(name, hp) for name, _, hp in cards})


CELLS = st.sampled_from(["", "", "name", "Qty", "#", "Total", "2", "0", "x", '"', "A", "1,5", "id"])


@settings(QUICK, max_examples=150)
@given(st.lists(st.lists(CELLS, max_size=4), max_size=6))
def test_any_table_gives_cards_or_a_message(rows):
    try:
        assert read_deck(file("/".join(map(",".join, rows))))
    except InputError as error:
        assert "deck.csv" in str(error)
