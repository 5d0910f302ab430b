"""What a page says of the bot that a trial picked, and of whether training would help."""

from sim.rules import shell
from sim.study.metrics import SHARE
from sim.study.phrases import amount, listing
from sim.study.study import Study
from sim.variants.facts import NO_EDGE, SLOW_SEARCH, WEAK_SEARCH, Pick

MOST_BY_DEFAULT = 10_000
ADVICE = {
    SLOW_SEARCH: "Search is too slow for this game, so training should help",
    NO_EDGE: "No bot clearly beats random play. If choices should matter, training may help",
    WEAK_SEARCH: "Search plays this game no better, so training may help",
}


def trial_in_words(study: Study) -> str:
    facts, pick = study.facts, study.facts.picked
    assert pick
    words = f"The design has no default bot, and a quick trial picked {pick.bot}."
    if not pick.train:
        return f"{words} It clearly beats random play, so training can wait."
    game = shell.quote(facts.source or f"{facts.design}.py")
    return f"{words} {ADVICE[pick.train]}: playtest train {game}"


def trial_in_full(pick: Pick) -> str:
    if not pick.tried:
        return "No choice came up in a few games, so random plays."
    said = [f"Tried: {listing(pick.tried)}."]
    said += [f"Too slow to try: {listing(pick.too_slow)}."] * bool(pick.too_slow)
    if pick.against_random:
        score = amount(pick.against_random, SHARE)
        said.append(f"Against random play {pick.bot} scores {score}, where 50% is par.")
    if pick.affords < MOST_BY_DEFAULT:
        said.append(f"Unless -n is given, it plays at most {pick.affords:,} games.")
    return " ".join([*said, f"An edit may change the pick, and --bots {pick.bot} keeps it."])
