"""Decks from files, their effects and their statistics."""

import pickle
import re
from pathlib import Path

import cloudpickle
import openpyxl
import pytest

from sim import DesignError, InputError, Sandbox, data_file
from sim.kit.cards import DECK, CardGame, Cards, effect
from sim.rules.log import DEALT, OFFERED, PLAYED, VARIANCE
from tests.support import played

pytestmark = pytest.mark.xdist_group("cards")

HEADER = "name,copies,power,effect\n"
ROWS = "Imp,1,2,gain\nOgre,3,5,Lose All\nRock,4,0,\n"
IMP, OGRE, ROCK = range(3)


def brawl():
    """A class that no module holds, like one from a notebook."""

    class Brawl(CardGame):
        deck = data_file(None)

        def setup(self):
            self.cards = Cards(self, self.deck)
            self.power = self.cards.integers("power")

        def can_play(self, card, table):
            return self.power[card] > 0

        def play(self, card, table):
            self.play_card(card, table)

        @effect
        def gain(self, card, table):
            table.scores[table.seat] += self.power[card]

        @effect
        def lose_all(self, card, table):
            table.scores[table.seat] = -1

    return Brawl


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "deck.csv").write_text(HEADER + ROWS)
    return tmp_path / "deck.csv"


def holding(design, deck, *hand, **settings):
    game = Sandbox(design, deck=deck, **settings)
    for card in hand:
        game.game.cards.move(card, DECK, 0, game.table)
    return game


def test_the_effect_column_names_the_method(deck):
    game = holding(brawl(), deck, IMP, OGRE)
    assert game.describe(IMP) == "plays Imp"
    assert game.play(IMP).table.scores[0] == 2
    assert game.play(OGRE).table.scores[0] == -1
    assert game.game.cards.having("lose_all").tolist() == [False, True, False]


@pytest.mark.parametrize(
    "cell, value, score", [("power", 7, 7), ("effect", "lose_all", -1), ("effect", None, 0)]
)
def test_one_cell_can_be_set(deck, cell, value, score):
    game = holding(brawl(), deck, IMP, **{f"deck.Imp.{cell}": value})
    assert game.play(IMP).table.scores[0] == score


def test_a_revision_overrides_and_adds_effects_and_survives_pickling(deck):
    class Revised(brawl()):
        def gain(self, card, table):
            table.scores[table.seat] += 10

        @effect
        def double(self, card, table):
            table.scores[table.seat] *= 2

        @effect
        def clear(self, card, table):
            table.scores[table.seat] = 0

    stored = cloudpickle.dumps(Revised)
    cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()  # as in a fresh worker
    travelled = pickle.loads(stored)
    assert travelled is not Revised
    game = holding(travelled, deck, IMP, OGRE, **{"deck.Ogre.effect": "double"})
    assert game.play(IMP, OGRE).table.scores[0] == 20


def test_a_spreadsheet_is_a_deck(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Name", "Copies", "Power", "Effect"], ["Imp", 2.0, 4, "gain"]):
        book.active.append(row)
    book.save(tmp_path / "deck.xlsx")
    assert holding(brawl(), tmp_path / "deck.xlsx", IMP, IMP).play(IMP, IMP).table.scores[0] == 8


@pytest.mark.parametrize(
    "text, message",
    [
        (
            HEADER + ROWS + "Elf,1,1,gian",
            "deck.csv, row 5: Unknown effect 'gian'. Did you mean gain",
        ),
        (HEADER + "Elf,1,1,setup", "row 2: Unknown effect 'setup'"),
        (HEADER + "Elf,-1,1,", "row 2: copies must be at least 0"),
        (HEADER + "Elf,0,1,", "has no cards"),
        (HEADER + "Elf,99999,1,", "over the limit"),
        (HEADER + "Elf,1,much,", "row 2: power must be a number"),
        (HEADER + "Elf,1,X,", 'or say what such cells count as: integers("power", 0)'),
        ("name,copies,powers,effect\nElf,1,1,", "Did you mean powers"),
        ("name,copies,power\nElf,1,1", "no header row with effect"),
    ],
)
def test_a_bad_deck_is_refused_with_its_place(deck, text, message):
    deck.write_text(text)
    with pytest.raises(InputError, match=re.escape(message)):
        brawl()(deck=deck)


def test_a_card_game_needs_its_cards():
    with pytest.raises(DesignError, match="self.cards"):
        type("Empty", (CardGame,), {})()


def test_each_playable_kind_is_offered_once(deck):
    game = holding(brawl(), deck, IMP, OGRE, OGRE, ROCK)
    assert game.legal() == [IMP, OGRE]
    counts = game.play(OGRE)._log.cards[0]
    assert counts[:, OFFERED].tolist() == [1, 1, 0] and counts[:, PLAYED].tolist() == [0, 1, 0]


def test_a_random_draw_records_its_luck(deck):
    game = holding(brawl(), deck).rig(2)
    assert game.game.cards.draw(1, game.table) == OGRE
    counts = game._log.cards[0]
    assert counts[:, DEALT + 1].tolist() == [-1 / 8, 5 / 8, -4 / 8]
    assert counts[:, VARIANCE].tolist() == [7 / 64, 15 / 64, 16 / 64]
    assert not counts[:, DEALT].any()


def test_a_card_that_could_be_steered_records_no_luck(deck):
    game = holding(brawl(), deck)
    game.game.cards.peek(0, game.table)
    game.game.cards.draw(1, game.table)
    assert not game._log.cards[0].any()


class TwoPacks(CardGame):
    other = "Rain"

    def setup(self):
        self.cards = Cards(self, {"Coin": 2})
        self.weather = Cards(self, {"Sun": 1, self.other: 1})

    def begin_turn(self, table):
        table.win(self.weather.draw(0, table))


def test_a_second_pack_has_columns_of_its_own():
    rows = played(TwoPacks, "random", 20, native=False)
    assert (rows["cards.Sun.dealt.1"] == rows["wins.1"] - 0.5).all()
    assert not rows["cards.Coin.variance"].any()
    with pytest.raises(InputError, match="repeats 'Coin'"):
        type("Clash", (TwoPacks,), {"other": "Coin"})()


def test_the_manual_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs/cards.md").read_text()
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {"__name__": "manual"})
