"""The planted faults and the sound games. `advise` is tuned on the first twelve faults alone."""

from pathlib import Path
from typing import Any, NamedTuple

BAZAAR, DUEL, LADDERS = (
    str(Path(__file__).with_name(f"{name}.py")) for name in ("bazaar", "duel", "ladders")
)
CARD, ROLE, SEAT = "overpowered_card", "role_advantage", "seat_advantage"
DEAD, OVERRUN, STALL = "dead_rule", "overrun", "stalling"
NO_LIMIT = 1000.0


class Fault(NamedTuple):
    """`planted` settings give a fault of this `kind`, whose causes should include the `cause`.

    The condition `gone` holds in the sound game, and not with the fault. A card that is too strong
    has none: it is judged by what favouring or forbidding it does.
    """

    game: str
    planted: dict[str, Any]
    kind: str
    cause: str
    gone: str = ""
    limit: float = NO_LIMIT


FAIR_SEATS, FAIR_ROLES = "seat_gap<0.08", "role_gap<0.08"
ENDS, IN_TIME = "unfinished<0.01", "over_limit.share<0.05"
TUNING = [
    Fault("dominion", {"cards.Duchy.points": 5, "cards.Duchy.cost": 2}, CARD, "Duchy"),
    Fault("masquerade", {"deck.Owl.power": 12}, CARD, "Owl"),
    Fault("prospectors", {"premium": 50}, ROLE, "premium", FAIR_ROLES),
    Fault(DUEL, {"armour": 3}, ROLE, "armour", FAIR_ROLES),
    Fault("prospectors", {"head_start": 25}, SEAT, "head_start", FAIR_SEATS),
    Fault(LADDERS, {"length": 8}, SEAT, "length", FAIR_SEATS),
    Fault("kraken-1", {"wake_above": 30}, DEAD, "wake_above", "rules.woke.share>0.01"),
    Fault("masquerade", {"deck.Cat.power": -5}, DEAD, "Cat", "cards.Cat.play_rate>0.05"),
    Fault("golden-rule", {"length": 70}, OVERRUN, "length", IN_TIME, 12),
    Fault("flip-7", {"goal": 600}, OVERRUN, "goal", IN_TIME, 40),
    Fault(LADDERS, {"gust": 6}, STALL, "gust", ENDS),
    Fault(DUEL, {"rest": 4}, STALL, "rest", ENDS),
]
HELD_OUT = [
    Fault(BAZAAR, {"cards.Lamp.cost": 1, "cards.Lamp.points": 7}, CARD, "Lamp"),
    Fault("sushi-go", {"tempura_points": 20}, CARD, "tempura_points"),
    Fault("prospectors", {"salvage": 90}, ROLE, "salvage", FAIR_ROLES),
    Fault(DUEL, {"poison": 4}, ROLE, "poison", FAIR_ROLES),
    Fault("prospectors", {"goal": 20}, SEAT, "goal", FAIR_SEATS),
    Fault(LADDERS, {"head_start": 9}, SEAT, "head_start", FAIR_SEATS),
    Fault("qwixx", {"crosses_to_lock": 10}, DEAD, "crosses_to_lock", "rules.row_locked.share>0.01"),
    Fault(DUEL, {"critical_from": 9}, DEAD, "critical_from", "rules.critical.share>0.01"),
    Fault("sos", {"width": 14}, OVERRUN, "width", IN_TIME, 30),
    Fault("love-letter", {"tokens": 10}, OVERRUN, "tokens", IN_TIME, 70),
    Fault(LADDERS, {"slips_under": 9}, STALL, "slips_under", ENDS),
    Fault("coattails", {"own_forward": 1, "other_back": 6}, STALL, "other_back", ENDS),
]
# No threshold was set with these in view.
SOUND = [
    *("azul", "cant-stop", "coup", "hanabi", "hive", "jaipur", "niya", "qwixx", "wizard"),
    *("taiji", "tic-tac-ten", "symple"),
]
SOUND_FOR_TUNING = [
    *(BAZAAR, DUEL, "masquerade", "prospectors", "lighthouse", "block", "sos"),
    *("dominion", "flip-7", "love-letter", "no-thanks", "sushi-go"),
]
