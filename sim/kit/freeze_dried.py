"""The brief that pocket games answer, and the kit that most of them need."""

from sim.rules.prompt import Components, Prompt

FREEZE_DRIED = Prompt(max_rule_words=100, only={"card": None, "die": 6, "pen": None, "paper": None})
PEN_AND_PAPER = Components(pieces={"pen": 1, "paper": 1})
