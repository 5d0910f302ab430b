"""Tiny lexicons and set positions for the tests of games that are played letter by letter."""

from sim import DataFile, Sandbox
from tests.support import played


def lexicon_of(words):
    return DataFile("words.txt", "\n".join(words.split()).encode())


def perfect(words):
    """Settings for players who know and see all of these words."""
    return {"lexicon": lexicon_of(words), "vocabulary": "all", "recall": 1}


def sandbox(design, words, **settings):
    return Sandbox(design, **perfect(words) | settings)


def number(letter):
    return ord(letter.lower()) - ord("a")


def cell(name, size):
    return (int(name[1:]) - 1) * size + number(name[0])


def write(text, size):
    """The move for "T c2"."""
    letter, name = text.split()
    return cell(name, size) * 26 + number(letter)


def lay_out(game, *rows):
    """Replace a sandbox's grid by these rows, from the top left."""
    grid = game.game.grid
    grid.wipe()
    for row, text in enumerate(rows):
        for column, letter in enumerate(text):
            if letter != ".":
                grid.mark(grid.at(row, column), number(letter))
    return game


def larger_vocabulary_share(design, n):
    """The share of decided games that 25,000 words win against 2,000, with seats swapped."""
    first = played(design, n=n // 2, vocabulary=[25_000, 2000])
    second = played(design, n=n // 2, seed=1, vocabulary=[2000, 25_000])
    won = first["wins.1"].sum() + second["wins.2"].sum()
    return won / (won + first["wins.2"].sum() + second["wins.1"].sum())
