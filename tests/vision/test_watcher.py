import cv2
import numpy as np
import pytest

from table_assistant.simulator.view import layout
from table_assistant.simulator.view.optics import LIGHTS
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug
from tests.vision.streams import SETTLED, Stream
from tests.vision.tables import MARKERS, frame, rings

PATIENT = 14  # frames
PAIR = layout.pair_cards(0, "epic", "+4")


@pytest.mark.parametrize("light", ["day", "dim"])
def test_one_ring_moved_one_space_is_read_once_when_it_has_settled(light):
    look = Look(light=LIGHTS[light])
    stream = Stream(frame(look=look))
    frames = [frame(look=look, pieces=rings(epic=5), shot=shot) for shot in range(SETTLED + 4)]
    assert stream.show(frames[: SETTLED - 1]) == []
    assert [reading.markers for reading in stream.show([frames[SETTLED - 1]])] == [MARKERS | {"epic": 5}]
    assert stream.show(frames[SETTLED:]) == []


def test_noise_flicker_and_a_trembling_stand_are_no_change():
    stream = Stream(frame(), cards=True)
    rows = np.arange(720).reshape(-1, 1, 1)
    frames = [np.uint8(frame(shot=n) * np.float32(0.92 + 0.08 * np.sin(rows / 40 + 2 * n))) for n in range(6)]
    trembling = cv2.warpAffine(frame(), np.float32([[1, 0, 0.3], [0, 1, 0.2]]), (1280, 720), borderMode=1)
    assert stream.show([*frames, *[trembling] * PATIENT]) == []


def test_a_slowly_blinking_light_in_the_card_area_is_no_change():
    stream = Stream(frame(), cards=True)
    lit = cv2.circle(frame(), (1000, 400), 5, (80, 80, 255), -1)
    assert stream.show([*[lit] * 4, *[frame()] * 4] * 2) == []


@pytest.mark.parametrize("place", [(1270, 5), (560, 640)])
def test_endless_fidgeting_elsewhere_does_not_hold_a_marker_up(place):
    stream, moved = Stream(frame()), frame(pieces=rings(epic=5))
    fidgets = [cv2.circle(moved.copy(), place, 25, (n % 2 * 255,) * 3, -1) for n in range(SETTLED + 2)]
    assert [reading.markers for reading in stream.show(fidgets)] == [MARKERS | {"epic": 5}]


def test_nothing_is_read_while_a_hand_passes_and_a_mug_that_stays_is_read_around():
    stream = Stream(frame())
    assert stream.show([frame(hands=(Hand((100 + 40 * n, 400)),)) for n in range(6)]) == []
    mug = Mug(layout.spaces("standard")["price/leading/7"].center)
    (reading,) = stream.show([frame(mugs=(mug,))] * SETTLED)
    assert reading.markers == MARKERS | {"leading": None}


@pytest.mark.parametrize(
    "knock",
    [lambda p: np.roll(p, (15, 20), (0, 1)), lambda p: p[::-1, ::-1].copy(), lambda p: p // 2, cv2.pyrDown],
    ids=["shifted", "turned", "darker", "another size"],
)
def test_a_change_of_the_whole_picture_is_read(knock):
    (reading,) = Stream(frame()).show([knock(frame())] * SETTLED)
    assert reading.markers == MARKERS


def test_a_lost_board_is_found_again():
    stream = Stream(np.zeros_like(frame()))
    assert not stream.first.board
    assert [reading.markers for reading in stream.show([frame()] * SETTLED)] == [MARKERS]


def test_cards_are_read_when_they_come_to_be_wanted_and_remembered_when_a_marker_moves():
    laid = frame(cards=PAIR)
    stream = Stream(laid)
    assert stream.first.cards is None
    stream.cards = True
    (first,) = stream.rest(laid)
    assert first.pairs == {"epic": "+4"}
    (moved,) = stream.rest(frame(cards=PAIR, pieces=rings(epic=5)))
    assert moved.cards is first.cards
    (cleared,) = stream.rest(frame(pieces=rings(epic=5)))
    assert cleared.cards == ()


def test_when_both_change_the_board_is_given_first():
    stream = Stream(frame(), cards=True)
    board, both = stream.rest(frame(cards=PAIR, pieces=rings(epic=5)))
    assert (board.markers["epic"], board.cards) == (5, None)
    assert (both.markers["epic"], both.pairs) == (5, {"epic": "+4"})


def test_a_card_that_never_lies_still_is_not_taken_in_until_it_does():
    stream = Stream(frame(), cards=True)
    x, y = layout.slot(3, 3)
    waved = [frame(cards=(LaidCard("forecast/+4", (x + n * 15, y)),)) for n in range(2)]
    assert not any(reading.cards for reading in stream.show(waved * 7))
    assert [card.name for card in stream.rest(waved[-1])[-1].cards] == ["forecast/+4"]


def test_a_cut_to_another_scene_and_light_is_read_once_as_soon_as_it_has_settled():
    stream, cut = Stream(frame()), frame(cards=PAIR, pieces=rings(epic=5), lamp=True)
    assert [reading.markers["epic"] for reading in stream.show([cut] * SETTLED)] == [5]
    assert stream.show([cut] * PATIENT) == []


def test_a_camera_that_mirrors_is_read_the_right_way_round():
    stream = Stream(frame()[:, ::-1].copy())
    assert stream.first.markers == MARKERS
    assert stream.rest(frame(pieces=rings(epic=6))[:, ::-1].copy())[-1].markers["epic"] == 6


@pytest.mark.parametrize("sleeve", ["blue", "black"])
def test_an_arm_that_rests_on_the_board_is_neither_a_piece_nor_an_empty_space(sleeve):
    stream, boxes = Stream(frame()), layout.spaces("standard")
    x, y = boxes["price/leading/7"].center
    stream.show([frame(hands=(Hand((x, y + 60 * n), sleeve=sleeve),)) for n in (4, 3, 2, 1)])
    arm = Hand((x, y), sleeve=sleeve)
    reading = stream.rest(frame(hands=(arm,)))[-1]
    under = {space for space, box in boxes.items() if arm.covers(box.center) and "price/leading" in space}
    assert under and under <= reading.unsure
    assert all(space in (None, MARKERS[company]) for company, space in reading.markers.items())
    assert stream.rest(frame())[-1].markers == MARKERS
