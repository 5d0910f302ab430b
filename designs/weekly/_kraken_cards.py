"""The Kraken's two decks, read from a table of `deck`, `card` and `copies`.

A card's wording is its effect. To give a card any name, put the wording in a column `effect`.
"""

import re

from sim import DataFile, Shared, fixed, read_table

ROCKS, WRECKS = 0, 1
DECKS = ("rocks", "wrecks")
NOTHING, DICE_NOW, DICE_NEXT, MISS_TURN, DRIFT = range(5)
WORDINGS = {
    "nothing happens": NOTHING,
    "add N d6 to this turn's roll": DICE_NOW,
    "roll N more d6 next turn": DICE_NEXT,
    "miss your next turn": MISS_TURN,
    "drift N squares back": DRIFT,
}
NUMBERS = {word: n for n, word in enumerate("one two three four five six".split(), 1)}


class Cards(Shared):
    """One list of kinds for both decks. `copies[deck]` is zero for the other deck's cards."""

    def __init__(self, file: DataFile) -> None:
        rows = read_table(file, "deck", "card", "copies")
        self.names = [row.text("card") for row in rows]
        self.copies = [[0] * len(rows) for _ in DECKS]
        effects = []
        for kind, row in enumerate(rows):
            if (deck := row.text("deck").lower()) not in DECKS:
                raise row.problem(f"deck must be rocks or wrecks, not {row.text('deck')!r}.")
            self.copies[DECKS.index(deck)][kind] = copies = row.integer("copies", low=0)
            if copies > 10_000:
                raise row.problem("copies is over the limit of 10,000. Use fewer.")
            wording = row.text("effect", row.text("card"))
            if (effect := parse_effect(wording)) is None:
                raise row.problem(
                    f"{wording!r} is no effect that the game knows. Word the card, or its "
                    f"effect column, as one of these, with N from 1 to 6: {'; '.join(WORDINGS)}."
                )
            effects.append(effect)
        for deck, counts in zip(DECKS, self.copies):
            if not any(counts):
                raise rows[-1].problem(f"the {deck} deck has no cards. Add at least one.")
        self.effect, self.amount = (fixed(column) for column in zip(*effects))
        self.words = fixed([len(name.split()) for name in self.names])


def parse_effect(wording: str) -> tuple[int, int] | None:
    plain = " ".join(wording.lower().replace("\u2019", "'").rstrip(".").split())
    number = f"({'|'.join(NUMBERS)}|[1-6])"
    for pattern, effect in WORDINGS.items():
        if found := re.fullmatch(pattern.replace("N", number).replace("ares", "ares?"), plain):
            return effect, (NUMBERS.get(found[1]) or int(found[1])) if found.groups() else 1
    return None
