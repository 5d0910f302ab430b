from hypothesis import given
from hypothesis import strategies as st

from sim import Sandbox
from sim.kit.words.minds import MindGame, Shortlist


@given(st.lists(st.floats(-9, 9)), st.integers(0, 5))
def test_a_shortlist_keeps_the_lowest_keys_in_order(keys, room):
    shortlist = Shortlist()
    shortlist.begin(room)
    for thing, key in enumerate(keys):
        shortlist.offer(thing, key)
    lowest = sorted(range(len(keys)), key=keys.__getitem__)[:room]
    assert [shortlist.thing(at) for at in range(shortlist.count)] == lowest
    assert [thing for thing in range(len(keys)) if shortlist.holds(thing)] == sorted(lowest)


def test_players_who_know_everything_still_differ_from_game_to_game():
    games = [Sandbox(MindGame, game=n, vocabulary="all", recall=1).game for n in range(3)]
    assert len({game.people.salience(0, 7, 100) for game in games}) == 3
    assert all(game.people.finds(0, 7, 0) for game in games)
