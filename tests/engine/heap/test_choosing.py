"""When a design runs on a heap, and what its designer is told when it does not."""

import inspect
import re

import pytest

import sim
from tests.support import needs_compiler

pytestmark = [pytest.mark.slow, needs_compiler]
PRICES = {"fig": 1, "pear": 2, "lime": 4}


class Stall(sim.Game):
    def start(self, table):
        self.deck, self.hands = table.pile(dict.fromkeys(PRICES, 4)), table.hands()
        self.deck.shuffle()
        self.deck.deal(self.hands, 3)

    def take_turn(self, table):
        fruit = table.choose(self.hands[table.seat], "a card to sell")
        self.hands[table.seat].remove(fruit)
        table.scores[table.seat] += self.price(fruit, table)
        if not any(self.hands):
            table.best_score_wins()

    def price(self, fruit, table):
        return PRICES[fruit] * table.turn


class Awkward(Stall):
    def price(self, fruit, table):
        with open(__file__):  # here
            pass
        self.last = re.match("p", fruit)  # here
        return PRICES[fruit].to_bytes()[0]  # here


class Forgiving(Stall):
    def price(self, fruit, table):
        try:
            return {"fig": 1, "pear": 2}[fruit] if table.turn == 1 else 1  # here
        except KeyError:
            return 9


def lines_marked(design):
    lines, first = inspect.getsourcelines(design)
    return [first + at for at, text in enumerate(lines) if "# here" in text]


def lines_named(design):
    causes = sim.show(design, engine="native").to_json()["kept_in_python"]
    return [int(re.search(r"test_choosing.py line (\d+), in price", each)[1]) for each in causes]


def test_a_card_game_compiles():
    assert "It runs as machine code." in repr(sim.show(Stall, engine="native"))


@pytest.mark.parametrize("design", [Awkward, Forgiving])
def test_all_that_keeps_a_design_in_python_is_listed_with_its_line(design):
    assert lines_named(design) == lines_marked(design)


def test_native_refuses_with_the_first_cause_and_says_where_the_rest_are():
    with pytest.raises(sim.InputError, match="`with`; and 2 more, which `show --engine native`"):
        sim.run(Awkward, n=2, bots="random", engine="native", workers=1)


@pytest.mark.parametrize("bots", ["random", "mcts:8"])
def test_games_that_stop_are_played_by_python_in_their_places(bots):
    options = {"n": 30, "bots": bots, "workers": 1}
    native, python = (sim.run(Forgiving, engine=e, **options) for e in ("native", "python"))
    assert native.rows.equals(python.rows) and native.rows["scores.1"].max() >= 9


def test_a_design_on_a_heap_is_solved_in_python():
    class Takers(sim.Game):
        """Whoever takes the last of five loses: with two or fewer a turn, the first seat wins."""

        def start(self, table):
            self.left = set("abcde")

        def take_turn(self, table):
            for _ in range(table.choose([1, 2][: len(self.left)])):
                self.left.remove(min(self.left))
            if not self.left:
                table.lose(table.seat)

    assert sim.run(Takers, n=2, bots="random", engine="native", workers=1).facts.engine == "native"
    assert sim.solve(Takers, workers=1).to_json()["wins"] == [1, 0]
