import cv2
import numpy as np
import pytest

from table_assistant.simulator.view import layout
from table_assistant.simulator.view.optics import LIGHTS
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug
from table_assistant.vision.reader import Reader
from table_assistant.vision.watcher import PATIENCE_SECONDS, SETTLE_SECONDS, Watcher
from tests.vision.tables import MARKERS, frame, reader, rings

TICK = 0.25
SETTLED = round(SETTLE_SECONDS / TICK) + 1  # frames
PATIENT = SETTLED + round(PATIENCE_SECONDS / TICK) + 1
PAIR = layout.pair_cards(0, "epic", "+4")


class CountingReader(Reader):
    searches = 0

    def cards(self, frame, sight):
        self.searches += 1
        return super().cards(frame, sight)


class Stream:
    def __init__(self, first, cards=False):
        self.watcher, self.now = Watcher(CountingReader(reader().profile)), 0.0
        (self.first,) = self.show([first] * SETTLED, cards)

    def show(self, frames, cards=False):
        readings = []
        for picture in frames:
            self.now += TICK
            readings.append(self.watcher.feed(picture, self.now, cards=cards))
        return [reading for reading in readings if reading]


@pytest.mark.parametrize("light", ["day", "dim"])
def test_one_ring_moved_one_space_is_read_once_when_it_has_settled(light):
    look = Look(light=LIGHTS[light])
    stream = Stream(frame(look=look))
    frames = [frame(look=look, pieces=rings(epic=5), shot=shot) for shot in range(SETTLED + 4)]
    assert stream.show(frames[: SETTLED - 1]) == []
    assert [reading.markers for reading in stream.show(frames[SETTLED - 1 :])] == [MARKERS | {"epic": 5}]
    assert stream.watcher.frame is frames[SETTLED - 1]


def test_noise_flicker_and_a_trembling_stand_are_no_change():
    stream = Stream(frame(), cards=True)
    rows = np.arange(720).reshape(-1, 1, 1)
    frames = [np.uint8(frame(shot=n) * np.float32(0.92 + 0.08 * np.sin(rows / 40 + 2 * n))) for n in range(6)]
    trembling = cv2.warpAffine(frame(), np.float32([[1, 0, 0.3], [0, 1, 0.2]]), (1280, 720), borderMode=1)
    assert stream.show([*frames, *[trembling] * PATIENT], cards=True) == []


def test_a_slowly_blinking_light_in_the_card_area_is_no_change():
    stream = Stream(frame(), cards=True)
    lit = cv2.circle(frame(), (1000, 400), 5, (80, 80, 255), -1)
    assert stream.show([*[lit] * 4, *[frame()] * 4] * 2, cards=True) == []


@pytest.mark.parametrize(("place", "frames"), [((1270, 5), SETTLED), ((560, 640), PATIENT)])
def test_endless_fidgeting_delays_a_reading_only_on_the_board_and_not_for_ever(place, frames):
    stream, moved = Stream(frame()), frame(pieces=rings(epic=5))
    fidgets = [cv2.circle(moved.copy(), place, 25, (n % 2 * 255,) * 3, -1) for n in range(frames)]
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


def test_cards_are_read_when_they_are_wanted_and_searched_for_only_after_a_change():
    laid = frame(cards=PAIR)
    stream = Stream(laid)
    assert stream.first.cards is None
    assert [reading.pairs for reading in stream.show([laid] * 3, cards=True)] == [{"epic": "+4"}]
    (moved,) = stream.show([frame(cards=PAIR, pieces=rings(epic=5))] * SETTLED, cards=True)
    assert (moved.pairs, stream.watcher.reader.searches) == ({"epic": "+4"}, 1)
    (cleared,) = stream.show([frame(pieces=rings(epic=5))] * SETTLED, cards=True)
    assert cleared.cards == ()


def test_a_card_that_never_lies_still_is_not_taken_in_until_it_does():
    stream = Stream(frame())
    x, y = layout.slot(3, 3)
    waved = [frame(cards=(LaidCard("forecast/+4", (x + n % 2 * 15, y)),)) for n in range(PATIENT)]
    assert {reading.cards for reading in stream.show(waved, cards=True)} == {()}
    (reading,) = stream.show([waved[-1]] * SETTLED, cards=True)
    assert [card.name for card in reading.cards] == ["forecast/+4"]


def test_a_cut_to_another_scene_and_light_is_read_once_as_soon_as_it_has_settled():
    stream, cut = Stream(frame()), frame(cards=PAIR, pieces=rings(epic=5), lamp=True)
    assert [reading.markers["epic"] for reading in stream.show([cut] * SETTLED)] == [5]
    assert stream.show([cut] * PATIENT) == []
