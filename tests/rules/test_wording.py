"""What a design gets without writing `describe`, `announce` or `view`."""

import pytest

import sim
from sim import EVERYONE, Game, Sandbox, param
from sim.rules import log as acts
from sim.rules.changes import changes
from sim.testing.transcript import Transcript
from tests.support import played


class Asks(Game):
    question = param("a card to lead")

    def start(self, table):
        self.hands, self.heap = table.hands(), table.pile(face_up=True)
        self.hands[0].extend(["Ace", "Two", 0, 1])
        self.hands[1].append(table.pile(["Ten"]).draw())

    def play_game(self, table):
        table.choose(["Ace", "Two", 0, 1], self.question)
        table.draw()


def asking(question):
    box = Sandbox(Asks, question=question)
    box.legal()
    return box


@pytest.mark.parametrize(
    ("question", "option", "words"),
    [
        ("a card to lead", "Ace", "leads Ace"),
        ("a card to follow with", "Ace", "follows with Ace"),
        ("a card to trash for the Mine", None, "trashes nothing for the Mine"),
        ("a card to bury", "Ace", "buries Ace"),
        ("a card to play", 1, "plays 1"),
        ("a player to steal from", 1, "steals from seat 2"),
        ("two cards to return", ("Ace", "Two"), "returns Ace and Two"),
        ("a space to move to", (3, 4), "moves to (3, 4)"),
        ("a card to play or discard", "Ace", "chooses Ace (a card to play or discard)"),
        ("a card to be lost", "Ace", "chooses Ace (a card to be lost)"),
    ],
)
def test_a_choice_takes_its_verb_from_the_question(question, option, words):
    box = asking(question)
    assert box.game.describe(option, box.table) == words


@pytest.mark.parametrize(
    ("question", "heard"),
    [("a card to lead", "chooses a card to lead"), ("keep your Ace?", "makes a move")],
)
def test_others_hear_only_a_plain_question_of_a_hidden_choice(question, heard):
    box = asking(question)
    assert box.game.announce("Ace", box.table) == heard


def test_a_recording_keeps_the_bare_wording():
    told = Transcript(Sandbox(Asks), lambda _, legal: legal[0], 1)
    assert "seat 1 chooses Ace (a card to lead)" in told.lines[0]


@pytest.mark.parametrize(
    ("question", "offers"),
    [
        *[(question, 1) for question in ("", "a card to play", "a card to discard or play")],
        *[(f"a card to {verb}", 0) for verb in ("buy", "discard", "trash for the Mine")],
        ("a player to freeze", 0),
    ],
)
def test_a_card_is_not_offered_for_play_when_the_question_says_otherwise(question, offers):
    rows = played(Asks, "random", 1, native=False, question=question)
    assert rows["cards.Ace.offered"].tolist() == [offers]


class Seated(Game):
    players = 3

    def start(self, table):
        self.dealer, self.target_seat, self.coins_per_seat, self.dice = 0, 2, 2, [1, 2, 3]
        self.bags = table.per_seat([])
        self.stacks = {3: table.pile("abc".split(), face_up=True), 4: table.pile(face_up=True)}

    def take_turn(self, table):
        self.bags[table.seat].append(table.choose([5, 6]))
        for seat in table.each_at_once():
            table.place(seat + 1)
        table.say(1)
        if table.turn == 3:
            table.draw()


def test_the_view_counts_seats_from_one_and_leaves_other_numbers_alone():
    assert Sandbox(Seated).play(5).view(EVERYONE).splitlines()[-7:] == [
        "dealer: seat 1",
        "target seat: seat 3",
        "coins per seat: 2",
        "dice: [1, 2, 3]",
        "bags: seat 1: [5] | seat 2: [] | seat 3: []",
        "stacks (3): abc",
        "stacks (4): empty",
    ]


def test_a_change_names_its_seat_or_its_pile():
    box = Sandbox(Seated).play(5)
    before = box.view(EVERYONE)
    box.play(6).game.stacks[4].append("d")
    assert changes(before, box.view(EVERYONE)) == ["seat 2's bags: [] → [6]", "stacks (4): +d"]


def test_a_pile_is_not_copied_for_each_seat():
    table = Sandbox(Seated).table
    with pytest.raises(TypeError, match=r"table\.hands"):
        table.per_seat({"deck": table.pile([1])})


def test_each_seat_that_is_in_acts_at_once_and_the_mover_carries_on():
    box = Sandbox(Seated).play(5)
    box.table.eliminate(0)
    events = box.play(5)._events
    mine = events[(events[:, acts.TURN] == 2) & (events[:, acts.KIND] >= acts.PLACE)]
    assert mine[:, [acts.KIND, acts.SEAT, acts.AMOUNT]].tolist() == [
        [acts.PLACE, 1, 2000],
        [acts.PLACE, 2, 3000],
        [acts.SAY, 1, 1000],
    ]
    assert mine[0, acts.PHASE] == mine[1, acts.PHASE] != acts.IN_TURN == mine[2, acts.PHASE]


class Counts(Game):
    def start(self, table):
        self.chips = table.per_seat(1)

    def take_turn(self, table):
        self.chips[table.seat] += table.choose([1, 2])
        if self.chips[table.seat] > 4:
            table.win(table.seat)


class Tidies(Game):
    def take_turn(self, table):
        table.scores[table.seat] += table.choose([1, 2])
        for _ in table.each_at_once():
            table.place()
        if table.scores[table.seat] > 4:
            table.win(table.seat)


@pytest.mark.slow
@pytest.mark.parametrize("design", [Counts, Tidies])
def test_machine_code_plays_them_as_python_does(design):
    ours, theirs = (
        sim.run(design, n=8, engine=e, bots="random", workers=1) for e in ("native", "python")
    )
    assert ours.to_json()["engine"] == "native" and ours.rows.equals(theirs.rows)


class ChoosesAtOnce(Game):
    def take_turn(self, table):
        for _ in table.each_at_once():
            table.choose([1, 2])


def test_a_choice_within_each_at_once_gets_a_message():
    with pytest.raises(sim.DesignError, match="generator"):
        sim.run(ChoosesAtOnce, n=1, bots="mcts:2", engine="python", workers=1)
