"""A hand or pile in words, as one seat knows it."""

from typing import TYPE_CHECKING

import numpy as np

from sim.rules.game import EVERYONE

if TYPE_CHECKING:
    from sim.kit.cards.pack import Cards


def place_in_words(cards: "Cards", place: int, seat: int) -> str:
    sure = cards.loose[place] if seat == EVERYONE else cards.known[seat, place]
    unknown = cards.loose_size[place] - sure.sum()
    words = ", ".join(_counted(cards, sure) + [f"{unknown} unknown"] * bool(unknown))
    public = _counted(cards, cards.known[cards.players, place])
    if public and cards.viewers[place] != cards.everyone:
        same = public == _counted(cards, sure) and not unknown
        words += f" (everyone knows {'this' if same else ', '.join(public)})"
    if tops := [_top_card(cards, place, depth, seat) for depth in range(cards.stacked[place])]:
        return f"from the top, {', '.join(tops)}" + f"; then {words}" * bool(words)
    return words or "empty"


def _counted(cards: "Cards", counts: np.ndarray) -> list[str]:
    return [name + f" x{n}" * int(n > 1) for name, n in zip(cards.card_names, counts) if n]


def _top_card(cards: "Cards", pile: int, depth: int, seat: int) -> str:
    visible = seat == EVERYONE or cards.knowers[pile, depth] >> seat & 1
    name = cards.card_names[cards.top[pile, depth]] if visible else "a card"
    if cards.viewers[pile] == cards.everyone:
        return name
    if cards.knowers[pile, depth] == cards.everyone:
        return f"{name} (everyone knows this)"
    seats = [f"seat {s + 1}" for s in range(cards.players) if cards.looked[pile, depth] >> s & 1]
    return f"{name} (seen by {' and '.join(seats) or 'nobody'})"
