"""Cards from a spreadsheet, and the names of cards."""

import pickle
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import pytest

from sim.errors import InputError
from sim.rules.files import DataFile
from sim.rules.piles import card_name, read_deck
from tests.rules.piles.support import new_piles

DECK = DataFile(
    "deck.csv",
    b"Name;Copies;Cost;Rank;Attack Bonus;Title;Rare\n"
    b"Knight;2;3;J;1,5;Sir;TRUE\n7;1;;7;-2;;false\nGhost;0;1;2;0;;\n",
)


def test_a_row_is_a_card_with_its_columns():
    knight, _, seven = deck = new_piles().pile(DECK)
    assert deck == ["Knight", "Knight", "7"] and deck.count("Knight") == 2
    assert (knight.cost, knight.rank, knight.attack_bonus, knight.title) == (3, "J", 1.5, "Sir")
    assert (seven.name, seven.cost, seven.rank, seven.attack_bonus, seven.title) == (
        "7",
        0,
        7,
        -2,
        "",
    )
    assert type(knight.cost) is int and knight.rare is True and seven.rare is False
    deck.append("Knight")
    assert deck[-1] is knight is read_deck(DECK)[0]
    with pytest.raises(AttributeError, match="no column 'power'.*cost"):
        _ = knight.power
    with pytest.raises(AttributeError, match="cannot be changed"):
        knight.cost = 1


def test_a_card_travels_whole_and_differs_from_its_revision():
    knight = read_deck(DECK)[0]
    assert pickle.loads(pickle.dumps(knight)) == knight
    revised = read_deck(DECK.edited("Knight", "cost", "4"))[0]
    assert revised.cost == 4 and revised != knight and len({revised, knight}) == 2


@pytest.mark.parametrize(
    "text, advice",
    [
        ("A,1\nB,2", "no header row"),
        ("name,copies\nA,many", "row 2.*must be a number"),
        ("name,copies\nA,0", "has no cards"),
        ("name,copies\nA,99999999999", "limit"),
    ],
)
def test_a_bad_file_names_the_row_and_the_fix(text, advice):
    with pytest.raises(InputError, match=advice):
        read_deck(DataFile("deck.csv", text.encode()))


def test_a_doubtful_number_is_refused_when_the_rules_read_it():
    (card,) = read_deck(DataFile("deck.csv", b'name,copies,cost,rank\nA,1,"1,000",4'))
    assert card.rank == 4
    with pytest.raises(InputError, match="row 2.*thousands or decimals"):
        _ = card.cost


def test_a_pile_keeps_the_order_of_the_rows_and_tells_namesakes_apart():
    file = DataFile("deck.csv", b"Title,Qty,Pull\nMule,1,2\nOx,1,X\nMule,1,3\nMule,2,2\n")
    deck = read_deck(file)
    assert deck == ("Mule", "Ox", "Mule", "Mule", "Mule")
    assert [card.pull for card in deck] == [2, "X", 3, 2, 2]
    assert [card_name(card) for card in deck[:3]] == ["Mule (pull 2)", "Ox", "Mule (pull 3)"]


Suit = Enum("Suit", "HEARTS")


@dataclass(frozen=True)
class Numbered:
    suit: Suit
    rank: int


class Named(NamedTuple):
    name: str
    cost: int


def test_a_card_has_a_short_name():
    cards = [7, "ace", None, ("red", 5), Suit.HEARTS, Numbered(Suit.HEARTS, 9), Named("Moat", 2)]
    names = ["7", "ace", "None", "red 5", "HEARTS", "HEARTS 9", "Moat"]
    assert [card_name(card) for card in cards] == names
