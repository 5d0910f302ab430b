"""Sets up positions on a `Sandbox` by cell name, through the game's own moves."""

import random

from sim import Sandbox


def at(game, name):
    return game.game.grid.at(int(name[1:]) - 1, ord(name[0]) - ord("a"))


def play(game, names):
    return game.play(*(at(game, name) for name in names.split()))


def put(game, seat, names):
    """One seat makes all these moves, a turn each."""
    for name in names.split():
        game.table.give_turn(seat)
        game.play(at(game, name))
    return game


def legal_names(game):
    return {game.game.grid.name(move) for move in game.legal() if move >= 0}


def random_steps(design, seed, **settings):
    """Each position of a random game, with the move that is about to be made in it."""
    game, dice = Sandbox(design, **settings), random.Random(seed)
    while legal := game.legal():
        move = dice.choice(legal)
        yield game, move
        game.play(move)


def random_game(design, seed, **settings):
    return list(random_steps(design, seed, **settings))[-1][0]


def random_moves_of(game, draws=400):
    return {game.game.random_move(game.table) for _ in range(draws)}
