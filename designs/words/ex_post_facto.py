"""Ex Post Facto, credited to Jim Gladstone, from Kevan Davis's Freeze-Dried Games Pack.

Players choose from a catalogue of rules. "An even number of Es" means two or more. With
`allow_contains=false`, every rule that only says that something occurs is barred. Results depend on
the model of the players.
"""

from collections import Counter

from sim import (
    EVERYONE,
    Ending,
    InputError,
    Measure,
    Moves,
    Rule,
    Shared,
    Table,
    assumed,
    bot,
    data_file,
    param,
)
from sim.kit.words import load_sentences
from sim.kit.words.minds import FOR_EVER, MindGame

from ._ex_post_facto_claims import FAMILIES, KINDS, Claim, Logic

STUMPED = -1
# Assumed: the names of the parts of speech are as familiar as words of this rank.
GRAMMAR_RANK = 3000


class Puzzle(Shared):
    """One game's sentences, and the claims that are true of any of them, numbered."""

    def __init__(self, logic: Logic, sentences: list[list[str]], kinds: set[str]) -> None:
        self.logic = logic
        self.facts = [{c for c in logic.true_of(words) if c.kind in kinds} for words in sentences]
        self.fits = Counter(claim for facts in self.facts for claim in facts)
        self.claims = sorted(self.fits)
        self.true = [n for n, claim in enumerate(self.claims) if self.misses(n) == 0]
        self.widenings: dict[int, set[Claim]] = {}
        self.searches: dict[int, tuple[int, dict[int, int]]] = {}

    def misses(self, rule: int) -> int:
        return len(self.facts) - self.fits[self.claims[rule]]

    def is_narrower(self, rule: int, than: int) -> bool:
        if rule not in self.widenings:
            self.widenings[rule] = self.logic.consequences(self.claims[rule])
        return self.claims[than] in self.widenings[rule]


class ExPostFacto(MindGame):
    """Race to list rules that everybody's sentences happen to obey."""

    native = False
    rule_sheet = """
        Everyone writes a sentence, and shows it. For three minutes, secretly list rules that are
        true of every sentence, such as "ends in a vowel" or "has exactly three Gs". A rule may not
        use "or", "at least" or "at most", nor say that something is absent. Then compare lists. A
        rule scores nothing if it is false, or if any listed rule is a narrower case of it.
        Otherwise it scores 2 if nobody else has it, and 1 if somebody does. The highest total wins.
    """

    players: int = assumed(3, "players", between=(2, 6), low=2)
    seconds: float = param(180.0, "time for listing rules", low=1, high=86_400, examples=(90.0,))
    subsumption: str = param(
        "all_players", "whose narrower rules cancel a rule", choices=("all_players", "own_list")
    )
    allow_contains: bool = param(True, "a rule may say only that something occurs")
    sentence_corpus = data_file(None, "your own sentences, one on each line")
    rule_catalogue: list[str] = param(
        FAMILIES, "the families of rules that players think of", examples=(FAMILIES[:2],)
    )
    seconds_per_test: float = assumed(
        2.0, "time to test one idea on the sentences", between=(1.0, 4.0), low=0
    )
    error_rate: float = assumed(
        0.02,
        "chance of overlooking the one sentence that breaks a rule, unless recall is 1",
        between=(0.0, 0.1),
        low=0,
        high=1,
    )

    listed = Rule("a rule was listed")
    untrue = Rule("a listed rule was false", out_of="listed")
    subsumed = Rule("a true rule lost to a narrower one", out_of="listed")
    shared = Rule("a scoring rule was shared", out_of="listed")
    rules_available = Measure("the catalogue's rules that were true of every sentence")
    time_up = Ending("time ran out")

    def setup(self) -> None:
        super().setup()
        if not self.rule_catalogue or any(name not in FAMILIES for name in self.rule_catalogue):
            raise InputError(f"rule_catalogue must list some of {', '.join(FAMILIES)}.")
        self.corpus = load_sentences(self.dictionary, self.sentence_corpus)
        if self.corpus.size < self.players:
            raise InputError(f"{self.players} players need as many sentences. Give more.")
        self.sentences: tuple[int, ...] = ()
        self.puzzle = Puzzle(Logic(self.dictionary), [], set())
        self.lists: list[tuple[int, ...]] = [()] * self.players
        self.tested = [0] * self.players

    def start(self, table: Table) -> None:
        super().start(table)
        table.together()
        while len(self.sentences) < self.players:
            if (sentence := table.below(self.corpus.size)) not in self.sentences:
                table.hand_to(len(self.sentences))
                table.write(self.corpus.length(sentence))
                self.sentences += (sentence,)
        table.in_turn()
        table.hand_to(0)
        kinds = {
            name
            for name, kind in KINDS.items()
            if kind.family in self.rule_catalogue and (self.allow_contains or not kind.at_least_one)
        }
        spelled = [self.corpus.spelled(sentence) for sentence in self.sentences]
        self.puzzle = Puzzle(self.puzzle.logic, spelled, kinds)
        table.race(self.seconds)

    def search(self, seat: int) -> dict[int, int]:
        """The rules that a seat would spot, in order, each with the tests made by then.

        It tries the features of its own sentence on the others, the most striking first.
        """
        puzzle, people, person = self.puzzle, self.people, int(self.people.key[seat])
        if puzzle.searches.get(seat, (0,))[0] != person:
            grammar = people.knows_fact(seat, 0, GRAMMAR_RANK)
            order = sorted(
                (people.salience(seat, rule, 0) * self.obscurity(claim), rule)
                for rule, claim in enumerate(puzzle.claims)
                if claim in puzzle.facts[seat]
                and (grammar or KINDS[claim.kind].family != "parts_of_speech")
            )
            spotted = {r: at + 1 for at, (_, r) in enumerate(order) if self.believes(seat, r)}
            puzzle.searches[seat] = person, spotted
        return puzzle.searches[seat][1]

    def obscurity(self, claim: Claim) -> float:
        letters = max(len(claim.value), 1) if claim.kind == "contains" else 1
        return KINDS[claim.kind].obscurity * letters**2

    def believes(self, seat: int, rule: int) -> bool:
        if self.puzzle.misses(rule) == 0:
            return self.people.notices(seat, rule, 0)
        careless = self.puzzle.misses(rule) == 1 and self.people.recall[seat] < 1
        return careless and self.people.quirk(seat, 0, rule) < self.error_rate

    def next_feature(self, seat: int) -> int:
        """The next rule that a seat spots, passing over any that its list already covers."""
        for rule in self.search(seat):
            if not any(r == rule or self.puzzle.is_narrower(r, rule) for r in self.lists[seat]):
                return rule
        return STUMPED

    def moves(self, legal: Moves, table: Table) -> None:
        """The feature that the seat spots next, and its narrower and wider forms."""
        legal.append(feature := self.next_feature(table.seat))
        if feature != STUMPED:
            for rule in self.search(table.seat):
                akin = self.puzzle.is_narrower(rule, feature) or self.puzzle.is_narrower(
                    feature, rule
                )
                if akin and rule not in self.lists[table.seat]:
                    legal.append(rule)

    def tests_for_next(self, seat: int) -> int:
        return max(self.search(seat).get(self.next_feature(seat), 0) - self.tested[seat], 0)

    def duration(self, rule: int, table: Table) -> float:
        if rule == STUMPED:
            return FOR_EVER
        tests = self.tests_for_next(table.seat) + (rule != self.next_feature(table.seat))
        wording = self.people.search_seconds(table.seat, 1.0, 0.0, table)
        return tests * self.seconds_per_test + wording

    def play(self, rule: int, table: Table) -> None:
        if rule == STUMPED:
            table.rest()
            return
        self.tested[table.seat] += self.tests_for_next(table.seat)
        self.lists[table.seat] += (rule,)
        table.count(self.listed)

    def is_subsumed(self, seat: int, rule: int) -> bool:
        lists = self.lists if self.subsumption == "all_players" else [self.lists[seat]]
        true = (other for rules in lists for other in rules if self.puzzle.misses(other) == 0)
        return any(self.puzzle.is_narrower(other, rule) for other in true)

    def points(self, seat: int, rule: int) -> int:
        if self.puzzle.misses(rule) or self.is_subsumed(seat, rule):
            return 0
        return 1 if sum(rule in rules for rules in self.lists) > 1 else 2

    def standing(self, seat: int, table: Table) -> float:
        return sum(self.points(seat, rule) for rule in self.lists[seat])

    def after_race(self, table: Table) -> None:
        for seat in range(self.players):
            table.scores[seat] = self.standing(seat, table)
        table.highest_score_wins(self.time_up)

    def finish(self, table: Table) -> None:
        table.measure(self.rules_available, len(self.puzzle.true))
        for seat, rules in enumerate(self.lists):
            for rule in rules:
                false, points = self.puzzle.misses(rule) > 0, self.points(seat, rule)
                table.count(self.untrue, int(false))
                table.count(self.subsumed, int(points == 0 and not false))
                table.count(self.shared, int(points == 1))
                table.say(len(str(self.puzzle.claims[rule]).split()))
                table.spend(self.seconds_per_test)
            table.tally(len(rules))

    def imagine(self, seat: int, table: Table) -> None:
        for rival in range(self.players):
            if rival != seat:
                count = len(self.lists[rival])
                enough = count <= len(self.puzzle.true)
                pool = list(self.puzzle.true if enough else range(len(self.puzzle.claims)))
                self.lists[rival] = tuple(pool.pop(table.below(len(pool))) for _ in range(count))
                self.tested[rival] = 0

    @bot(default=True)
    def pedant(self, legal: Moves, table: Table) -> int:
        """Spots a shared feature, and states the narrowest form of it that it sees."""
        for rule in legal if len(legal) > 1 else ():
            legal.rate(rule, -sum(self.puzzle.is_narrower(other, rule) for other in legal))
        return legal.best(table)

    def describe(self, rule: int, table: Table) -> str:
        return "finds nothing more" if rule == STUMPED else f'writes "{self.puzzle.claims[rule]}"'

    def announce(self, rule: int, table: Table) -> str:
        return "finds nothing more" if rule == STUMPED else "writes a rule"

    def view(self, seat: int, table: Table) -> str:
        lines = [self.corpus.text[sentence] for sentence in self.sentences]
        for owner, rules in enumerate(self.lists):
            if seat in (owner, EVERYONE) or table.over:
                lines.append(f"Seat {owner + 1}: every sentence")
                for rule in rules:
                    points = f": {self.points(owner, rule)}" if table.over else ""
                    lines.append(f"  {self.puzzle.claims[rule]}{points}")
            else:
                lines.append(f"Seat {owner + 1}: {len(rules)} written")
        return "\n".join([*lines, self.people.view(seat, table)])
