"""The watcher's list of cards: steady under hands, and blind to what a hand holds."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from table_assistant.core.cards import COMPANY_BACK, FORECAST_BACK, Card
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Piece, Placement
from table_assistant.vision.cards import search
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from table_assistant.vision.watching import cards as card_watch
from table_assistant.vision.watching.occlusion import STILL_HAND_SECONDS
from tests.vision.streams import SETTLED, Stream
from tests.vision.tables import CARDS, MARKERS, SIZE, frame, reader, rings

EPIC, PLUS_FOUR = map(Card, CARDS)
PAIR = layout.pair_cards(0, "epic", "+4")
X, Y = layout.slot(4, 4)
LOW_PAIR = (LaidCard(EPIC, (X, Y)), LaidCard(PLUS_FOUR, (X + 66, Y)))
HOLDING = Hand((X, Y + 135))  # its fingertips on the first card's edge


@cache
def everywhere():
    """A reader with no card area. It knows the backs, so only taught cards give it a reading."""
    return Reader(
        teach(make_lesson(Look(), SIZE, cards=(*CARDS, COMPANY_BACK, FORECAST_BACK), card_area=False))
    )


def watching(**scene):
    return Stream(frame(**scene), cards=True, reading_with=everywhere())


def places(cards):
    return {(card.name, card.corners) for card in cards}


def lists(readings):
    return [places(reading.cards) for reading in readings if reading.cards is not None]


@pytest.fixture
def judged(monkeypatch):
    calls, judge = [], search.judge_card
    monkeypatch.setattr(
        search, "judge_card", lambda *args, **more: calls.append(args) or judge(*args, **more)
    )
    return calls


def test_a_card_laid_on_a_fan_is_the_only_one_read_and_its_removal_bares_the_one_beneath(judged):
    fan = tuple(LaidCard(name, (X + 24 * n, Y)) for n, name in enumerate([EPIC, PLUS_FOUR, EPIC]))
    stream = watching(cards=(*PAIR, *fan[:2]))
    judged.clear()
    (grown,) = lists(stream.rest(frame(cards=(*PAIR, *fan))))
    assert [name for name, _ in grown - places(stream.first.cards)] == [EPIC]
    assert len(grown) == 5
    assert len(judged) == 1
    assert lists(stream.rest(frame(cards=(*PAIR, *fan[:2])))) == [places(stream.first.cards)]


def test_a_card_swapped_for_another_in_the_same_place_is_read():
    stream = watching(cards=(LaidCard(EPIC, (X, Y)),))
    (swapped,) = stream.rest(frame(cards=(LaidCard(PLUS_FOUR, (X, Y)),)))
    assert [card.name for card in swapped.cards] == [PLUS_FOUR]


@pytest.mark.parametrize(
    "cover", [{"hands": (Hand((X + 30, Y)),)}, {"mugs": (Mug((X - 15, Y)),)}], ids=["hand", "mug"]
)
def test_covered_cards_stay_until_their_place_is_seen_without_them(cover):
    stream = watching(cards=LOW_PAIR)
    assert lists(stream.rest(frame(cards=LOW_PAIR, **cover))) == []
    assert lists(stream.rest(frame(cards=LOW_PAIR))) == []
    assert lists(stream.rest(frame(cards=LOW_PAIR, **cover))) == []
    assert lists(stream.rest(frame())) == [set()]


@pytest.mark.parametrize("angle", [-15, 15])
def test_a_pair_held_still_is_not_reported_however_long_and_is_when_it_is_let_go(angle):
    stream = watching()
    hand = replace(HOLDING, angle=angle)
    held = frame(cards=LOW_PAIR, hands=(hand,))
    assert len(everywhere().read(held).cards) == 2
    readings = stream.rest(held)
    stream.now += 2 * STILL_HAND_SECONDS
    assert not any(reading.cards for reading in [*readings, *stream.rest(held)])
    assert stream.rest(frame(cards=LOW_PAIR))[-1].pairs == {"epic": "+4"}


def test_a_pair_held_by_fingertips_at_the_edge_of_the_view_is_not_even_guessed_at():
    pair = (LaidCard(EPIC, (X - 25, 595), -5), LaidCard(PLUS_FOUR, (X + 25, 595), 5))
    held = frame(cards=pair, hands=(Hand((X, 710)),))
    assert everywhere().read(held).cards
    assert not any(reading.cards for reading in watching().rest(held))


def test_a_pair_that_is_held_when_cards_come_to_be_wanted_is_not_reported():
    stream = watching()
    stream.cards = False
    held = frame(cards=LOW_PAIR, hands=(HOLDING,))
    stream.rest(held)
    stream.cards = True
    assert lists(stream.rest(held)) == [set()]


def test_a_pair_that_is_held_when_cards_are_first_wanted_is_not_reported():
    stream = Stream(frame(cards=PAIR), reading_with=everywhere())
    held = frame(cards=(*PAIR, *LOW_PAIR), hands=(HOLDING,))
    stream.rest(held)
    stream.cards = True
    assert [len(cards) for cards in lists(stream.rest(held))] == [2]


def test_cards_are_read_while_an_arm_rests_elsewhere_and_under_one_that_was_there_at_the_start():
    resting = (Hand((X + 30, Y)),)
    stream = watching(cards=LOW_PAIR, hands=resting)
    assert stream.rest(frame(cards=(*PAIR, *LOW_PAIR), hands=resting))[-1].pairs == {"epic": "+4"}
    assert [card.name for card in stream.rest(frame(cards=(*PAIR, *LOW_PAIR)))[-1].cards].count(EPIC) == 2


@pytest.mark.parametrize("mishap", [{"lamp": True}, {"pose": Placement(8, -6, 1.5)}], ids=["lamp", "bump"])
@pytest.mark.parametrize("reading_with", [reader, everywhere])
def test_cards_are_remembered_through(mishap, reading_with):
    stream = Stream(frame(cards=PAIR), cards=True, reading_with=reading_with())
    readings = stream.rest(frame(cards=PAIR, pieces=rings(epic=5), **mishap))
    assert readings[-1].markers == MARKERS | {"epic": 5}
    assert all(cards == places(stream.first.cards) for cards in lists(readings))


def test_a_card_laid_in_a_new_shadow_is_read():
    stream, shade = watching(), np.ones((720, 1280, 1), np.float32)
    shade[400:, 850:] = 0.7
    assert stream.rest(np.uint8(frame(cards=LOW_PAIR) * shade))[-1].pairs == {"epic": "+4"}


def test_a_marker_does_not_wait_for_a_long_search(monkeypatch):
    stream, many = watching(), layout.spread([EPIC, PLUS_FOUR] * 4)
    monkeypatch.setattr(card_watch, "STEPS_A_FEED", 1)
    assert stream.show([frame(cards=many)] * SETTLED) == []
    moved = frame(cards=many, pieces=rings(epic=5))
    (early,) = stream.show([moved] * SETTLED)
    assert (early.markers["epic"], early.cards) == (5, None)
    assert len(stream.rest(moved)[-1].cards) == len(many)


def test_what_a_passing_hand_hides_is_unsure_and_a_marker_off_its_track_is_not():
    meeple = Piece("bid/5/0", "red")
    x, y = layout.spaces("standard")[meeple.space].center
    stream, pieces = watching(pieces=(*rings(), meeple)), (*rings(cosmic=None), meeple)
    waving = [frame(pieces=pieces, hands=(Hand((x + 20 * n, y + 20)),)) for n in range(2)]
    (reading,) = stream.show(waving * 3)
    assert meeple.space in reading.unsure
    assert reading.markers["cosmic"] is None
    assert not any(space.startswith("price/cosmic") for space in reading.unsure)
    clear = stream.rest(frame(pieces=pieces))[-1]
    assert (clear.pieces[meeple.space], clear.unsure) == ("red", frozenset())


def test_an_arm_that_rests_on_a_bumped_board_does_not_hide_the_cards_beside_it():
    piles = tuple(
        replace(card, center=(card.center[0] - 12, card.center[1]))
        for card in layout.pile_cards(3, [EPIC, PLUS_FOUR])
    )
    scene = {"hands": (Hand(layout.spaces("standard")["price/cosmic/5"].center),)}
    stream = watching(cards=piles)
    stream.rest(frame(cards=piles, **scene))
    stream.rest(frame(cards=piles, pose=Placement(-6, 4, 1.2), **scene))
    assert lists(stream.rest(frame(pose=Placement(-6, 4, 1.2), **scene)))[-1] == set()
