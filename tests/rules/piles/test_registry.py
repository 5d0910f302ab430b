"""A game's piles together: cards in the air, copies, secrets, imagining and luck."""

import gc
from collections import Counter
from math import comb

import pytest

from sim.rules import log as acts
from sim.rules.log import Log
from sim.rules.piles import registry
from tests.rules.piles.support import imagined, new_piles, odds, twin, views


def shuffled(cards, players=3, dice=0):
    piles = new_piles(players, dice)
    deck = piles.pile(cards)
    deck.shuffle()
    return piles, deck, piles.hands()


def test_a_drawn_card_is_secret_in_a_hand_and_public_outside():
    piles, deck, hands = shuffled(range(6))
    hands[0].append(deck.draw())
    burnt = deck.draw()
    assert burnt in deck.could_be(1)
    piles.settle()
    assert hands[0].could_be(1) == [card for card in range(6) if card != burnt]
    hands[2].append(burnt)
    assert hands[2].could_be(1) == [burnt]


def test_a_card_in_the_air_keeps_who_has_seen_it():
    piles, deck, hands = shuffled(range(6))
    [top] = deck.peek(2)
    hands[0].append(deck.draw())
    assert hands[0].could_be(2) == [top] and len(hands[0].could_be(1)) == 6


def test_two_cards_in_the_air_do_not_show_whether_they_are_equal():
    seen = {}
    for dice in range(30):
        piles, deck, hands = shuffled({"a": 3, "b": 3}, dice=dice)
        deck.peek(2)
        first, second = deck.draw(), deck.draw()
        hands[0].append(second)
        hands[1].append(first)
        piles.settle()
        assert hands[:2] == [[second], [first]]
        known = views(piles, 2, deck, hands), imagined(piles, 2, 0, deck, hands)[0].__essence__()
        seen.setdefault(first, {})[second] = known
    assert seen["a"]["a"] == seen["a"]["b"] != seen["b"]["a"] == seen["b"]["b"]


def test_public_cards_left_in_the_air_do_not_skew_a_draw():
    piles, deck, hands = shuffled({"a": 2, "b": 2}, dice=3)
    trick = piles.pile(["a", "a", "c"], face_up=True)
    trick.clear()
    hands[0].append(deck.draw())
    piles.settle()
    shares = odds(piles, 1, [hands], lambda hands: hands[0][0])
    assert shares == pytest.approx({"a": 0.5, "b": 0.5}, abs=0.04)


def test_a_seat_follows_its_own_cards_through_the_air():
    piles, deck, hands = shuffled(range(6))
    deck.deal(hands[0], 2)
    cards = hands[0].pop(), hands[0].pop()
    for card in cards:
        deck.put_underneath(card)
    assert (*deck.could_be(0, at=-2), *deck.could_be(0, at=-1)) == cards
    assert len(deck.could_be(1, at=-1)) == 6


def test_a_card_picked_from_a_face_down_pile_is_secret_until_it_is_shown():
    piles = new_piles()
    roles, hands = piles.pile(["king", "spy", "thief"]), piles.hands()
    roles.remove("spy")
    piles.settle()
    assert roles.could_be(1, at=0) == ["king"] and not piles.secret
    roles.move("thief", hands[0])
    assert hands[0].could_be(1) == ["king", "thief"] and piles.secret


def test_a_shuffled_deck_alone_is_no_secret():
    piles, deck, hands = shuffled(range(3, 36))
    for _ in range(3):
        card = deck.draw()
        assert not piles.secret
        piles.settle()
        hands[0].append(card)
    hands[0].move(card, deck)
    assert piles.secret
    hands[0].show()
    deck.shuffle()
    deck.draw_random()
    assert not piles.secret
    assert imagined(piles, 1, 0, deck)[1].__essence__() == deck.__essence__()


@pytest.mark.parametrize(
    "rule", ["deck[0]", "deck.peek(1)", "deck.deal(hands[0])", "deck.deal(piles.pile())"]
)
def test_a_card_that_some_seat_cannot_place_is_a_secret(rule):
    piles, deck, hands = shuffled(range(9))
    exec(rule, {"piles": piles, "deck": deck, "hands": hands})
    assert piles.secret


def test_positions_are_equal_just_when_they_play_alike():
    def after(rule, dice=0):
        piles, deck, hands = shuffled(range(4), dice=dice)
        exec(rule, {"piles": piles, "deck": deck, "hands": hands})
        piles.settle()
        return piles.__essence__()

    dealt = "deck.move(1, hands[0]); "
    assert after("deck.remove(0); deck.remove(1)") == after("deck.remove(1); deck.remove(0)", 1)
    assert after("") == after("list(deck); deck.shuffle(); piles.pile([7])", 1)
    assert after(dealt + "hands[0].tell([2, 3])") == after(
        dealt + "[hands[0].tell(n) for n in (3, 2)]"
    )
    rules = [
        "",
        "hands[0].tell(2)",
        "hands[0].tell(3)",
        "hands[0].tell(2, to=1)",
        "hands[0].show()",
    ]
    rules += ["hands[0].show(to=1)", "hands[0].show(to=2)", "hands.pass_left()", "deck[0]"]
    assert len({repr(after(dealt + rule)) for rule in rules}) == len(rules)


def test_a_copy_plays_on_alone():
    piles, deck, hands = shuffled(range(9))
    deck.deal(hands)
    before = piles.__essence__()
    seen = {id(piles.table): new_piles().table}
    their_hands, their_deck = hands.__twin__(seen), deck.__twin__(seen)
    copy = piles.__twin__(seen)
    assert copy.__essence__() == before and hands[1].__twin__(seen) is their_hands[1]
    their_deck.deal(their_hands, 2)
    their_hands[0].append("new")
    their_hands[1].show()
    assert piles.__essence__() == before and not piles.holds("new") and copy.holds("new")


def test_a_copy_of_an_imagined_game_has_the_same_deal():
    piles, deck, hands = shuffled(range(30))
    deck.deal(hands, 5)
    piles, deck, hands = imagined(piles, 0, 1, deck, hands)
    assert [list(hand) for hand in twin(piles, deck, hands)[2]] == hands


def test_imagined_rivals_know_what_they_are_known_to_have_seen():
    piles, deck, hands = shuffled(range(20))
    deck.deal(hands)
    deck.peek(1)
    hands[2].show(to=1)
    hands[1].tell(lambda card: card % 2)
    piles, deck, hands = imagined(piles, 0, 5, deck, hands)
    assert deck.could_be(1, at=0) == deck[:1] and hands[2].could_be(1) == hands[2]
    assert {card % 2 for card in hands[1].could_be(2)} == {hands[1][0] % 2}
    assert len(hands[0].could_be(1)) == 17


def test_a_hand_hidden_from_its_owner_keeps_its_hints_by_position():
    piles = new_piles(2)
    cards = [(colour, rank) for colour in "rgb" for rank in (1, 1, 2)]
    deck, hands = piles.pile(cards), piles.hands(hidden_from_owner=True)
    deck.shuffle()
    for card, seat in [(("g", 2), 0), (("r", 1), 0), (("b", 1), 0), (("r", 1), 1)]:
        deck.move(card, hands[seat])
    hands[0].tell(lambda card: card[0] == "r")
    hands[0].pop(0)
    piles.settle()
    assert views(piles, 0, hands) == ["seat 1: 1 unknown (r), 1 unknown (not r) | seat 2: r 1"]
    assert odds(piles, 0, [hands], lambda hands: hands[0][1]) == pytest.approx(
        {("g", 1): 2 / 5, ("b", 1): 2 / 5, ("b", 2): 1 / 5}, abs=0.04
    )


def test_voids_in_several_hands_give_the_odds_of_counting():
    piles, deck, hands = shuffled([(suit, rank) for suit in range(3) for rank in range(6)], 4)
    for seat in range(3):
        for card in [
            (suit % 3, rank + 3 * (suit - seat - 1))
            for suit in (seat + 1, seat + 2)
            for rank in range(3)
        ]:
            deck.move(card, hands[seat])
        hands[seat].tell(lambda card, seat=seat: card[0] == seat)
    # If one hand has k of a suit, every suit is split k to 6 - k.
    ways = {k: comb(6, k) ** 3 for k in range(7)}
    found = odds(piles, 3, [hands], lambda hands: sum(suit == 1 for suit, _ in hands[0]))
    for count, share in found.items():
        assert share == pytest.approx(ways[count] / sum(ways.values()), abs=0.035)


def test_twelve_seats_each_see_their_own_hand():
    piles, deck, hands = shuffled(range(40), 12)
    deck.deal(hands, 2)
    other = imagined(piles, 11, 0, deck, hands)[2]
    assert [seat for seat in range(12) if other[seat] == list(hands[seat])] == [11]


def test_dropped_piles_are_forgotten_and_their_cards_stay_unseen():
    piles = new_piles()
    piles.table.real = True
    for _ in range(50):
        deck, hands = piles.pile(range(10)), piles.hands()
        deck.shuffle()
        deck.deal(piles.pile(), 4)
        deck.deal(hands)
        piles.settle()
    last = piles.pile()
    piles.settle()
    mind = piles.mind(1)
    assert (len(piles.live()), len(mind.piles), mind.alive.bit_count()) == (5, 7, 9)
    assert len(mind.kinds) <= 30 and len(deck.could_be(0)) == 9
    del deck, hands
    assert not piles.secret and not last


def test_the_deal_does_not_depend_on_when_garbage_is_collected():
    def imagine(kept):
        piles, old, _ = shuffled(range(9))
        old = old if kept else gc.collect(0)
        deck, hands = piles.pile(range(20)), piles.hands()
        deck.shuffle()
        deck.deal(hands, 3)
        return [list(hand) for hand in imagined(piles, 0, 3, deck, hands, *[old] * kept)[2]]

    assert imagine(True) == imagine(False)


def test_a_long_history_is_summed_up_with_no_loss(monkeypatch):
    def play():
        piles, deck, hands = shuffled(range(12))
        for turn in range(30):
            deck.deal(hands[turn % 3])
            hands[turn % 3].tell([turn % 12])
            hands[turn % 2].move_all(deck)
            piles.settle()
        return piles.__essence__(), piles._events

    whole, events = play()
    monkeypatch.setattr(registry, "MOST_EVENTS", 10)
    assert play()[0] == whole and play()[1] <= 10 < events


def luck(rule):
    """By card: its variance, and each seat's luck."""
    log = Log(0, 0, 0, 2)
    log.card_columns = {"ace": 0, "two": 1}
    piles = new_piles(2, log=log)
    piles.table.real = True
    deck = piles.pile({"ace": 1, "two": 2, "joker": 1})
    deck.shuffle()
    hands = piles.hands()
    exec(rule, {"piles": piles, "deck": deck, "hands": hands})
    return Counter(hands[1]), log.cards[0, :, acts.VARIANCE : acts.DEALT + 2].tolist()


@pytest.mark.parametrize("rule", ["deck.deal(hands[1])", "hands[1].append(deck.draw())"])
def test_a_lucky_draw_goes_into_the_statistics(rule):
    held, columns = luck(rule)
    assert columns == [[3 / 16, 0, held["ace"] - 1 / 4], [1 / 4, 0, held["two"] - 1 / 2]]


@pytest.mark.parametrize(
    "rule",
    [
        "deck.peek(0); deck.deal(hands[1])",
        "deck.move('ace', hands[1])",
        "deck.deal(piles.pile(face_up=True))",
        "card = deck.draw(); piles.settle(); hands[1].append(card)",
    ],
)
def test_a_card_that_may_have_been_steered_does_not(rule):
    assert luck(rule)[1] == [[0, 0, 0]] * 2
