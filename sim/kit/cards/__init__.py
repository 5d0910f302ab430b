"""Decks, hands and piles that keep their own secrets and statistics."""

from sim.kit.cards.declarations import DECK, DISCARDS, Pile, effect
from sim.kit.cards.game import CardGame
from sim.kit.cards.pack import UNKNOWN, Cards

__all__ = ["DECK", "DISCARDS", "UNKNOWN", "CardGame", "Cards", "Pile", "effect"]
