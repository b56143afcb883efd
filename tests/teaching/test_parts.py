"""The wizard's sums: corners, aim, tracks and the finding of cards."""

from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from table_assistant.core.geometry import rectangle
from table_assistant.core.inputs import Finger, Touch
from table_assistant.screens.screen import Tone
from table_assistant.screens.teaching.aim import advice, card_pixels
from table_assistant.screens.teaching.page import OutlinePage
from table_assistant.simulator.view.render import render
from table_assistant.simulator.view.scene import Scene
from table_assistant.vision.teaching.aim import measure_aim
from table_assistant.vision.teaching.cards import CardFinder
from table_assistant.vision.teaching.corners import propose_corners
from table_assistant.vision.teaching.flat import Flat, flatten
from table_assistant.vision.teaching.tracks import FlatBoard, pitch_of
from tests.simulator.variety import varied_look
from tests.teaching.tables import SIZE, true_lesson

GINGHAM_WITH_CURVED_TRACKS, DARK_ON_DARK = varied_look(6), varied_look(4)
EPIC = [f"price/epic/{space}" for space in range(1, 11)]
BLANK = np.full((600, 1200, 3), 128, np.uint8)
PLAIN = FlatBoard(Flat(BLANK, np.eye(3)))


def test_corners_are_proposed_on_a_patterned_cloth_and_not_on_a_bare_table():
    board = true_lesson(GINGHAM_WITH_CURVED_TRACKS, batches=("shares",)).board
    assert np.abs(np.subtract(propose_corners(board.photo.image), board.corners)).max() < 10
    assert propose_corners(np.ascontiguousarray(true_lesson().board.photo.image[:, 700:])) is None


def test_corners_cannot_be_dragged_across_each_other_or_out_of_the_photo():
    page = OutlinePage(Mock(teacher=Mock(size=lambda _kind: (1200, 600))))
    page.corners = rectangle(100, 100, 500, 400)
    page.press(Touch(Finger.DOWN, (110, 110), 20))
    page.press(Touch(Finger.MOVED, (700, 500), 20))
    assert page.corners[0] == (100, 100)
    page.press(Touch(Finger.MOVED, (-80, 60), 20))
    assert page.corners[0] == page.view().magnified == (0, 50)


def with_glare(frame):
    return cv2.circle(frame.copy(), (300, 300), 90, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda frame: frame // 6, "Too dark"),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 3), "Blurred"),
        (with_glare, "Glare"),
        (lambda frame: cv2.resize(frame, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA), "small"),
        (lambda frame: np.ascontiguousarray(frame[:, 200:]), "board"),
    ],
)
def test_each_fault_of_the_picture_gets_its_advice(spoil, words):
    notice = advice(measure_aim(spoil(true_lesson().cards[0].photo.image)))
    assert words in notice.text and notice.tone is not Tone.GOOD


def test_a_good_picture_is_called_good_and_its_cards_are_measured():
    aim = measure_aim(true_lesson().cards[0].photo.image)
    assert advice(aim).tone is Tone.GOOD
    assert card_pixels(aim.cards) == pytest.approx(70, abs=4)


def test_rough_taps_find_the_printed_spaces_of_a_curved_track():
    board = true_lesson(GINGHAM_WITH_CURVED_TRACKS, batches=("shares",)).board
    finder = FlatBoard(flatten(board.photo.image, board.corners))
    true = finder.taught_track(EPIC, board.spaces)
    centers, miss = np.array(true.centers), 0.25 * pitch_of(true)
    track = finder.track_between(EPIC, centers[0] + miss, centers[-1] + (-miss, miss))
    assert np.linalg.norm(track.centers - centers, axis=1).max() < 0.1 * pitch_of(true)


def test_without_print_a_track_stays_as_tapped_and_one_drag_bends_it():
    track = PLAIN.track_between(EPIC, (100, 400), (1000, 400))
    assert track.centers == tuple((x, 400) for x in range(100, 1001, 100))
    bent = np.array(PLAIN.bent(PLAIN.bent(track, 4, (500, 200)), 7, (800, 300)).centers)
    assert bent[[0, 4, 7, 9], 1] == pytest.approx([400, 200, 300, 400])
    assert (np.diff(bent[:4, 1]) < 0).all()
    assert PLAIN.track_between(EPIC, (100, 400), (110, 400)) is None


def test_a_bid_track_is_copied_on_to_one_printed_upside_down():
    board = BLANK.copy()
    board[100:200, 100:500] = cv2.resize(
        np.random.default_rng(1).integers(0, 255, (5, 20, 3), np.uint8), (400, 100)
    )
    board[400:500, 700:1100] = board[100:200, 100:500][::-1, ::-1]
    row = PLAIN.track_between("abcd", (150, 150), (450, 150))
    (copy,) = FlatBoard(Flat(board, np.eye(3))).copies([row], (1070, 430))
    assert np.abs(np.subtract(copy, [(1050, 450), (950, 450), (850, 450), (750, 450)])).max() < 4


@pytest.mark.parametrize("look", [GINGHAM_WITH_CURVED_TRACKS, DARK_ON_DARK])
def test_cards_are_found_in_order_beside_the_board_on_a_difficult_cloth(look):
    lesson = true_lesson(look, batches=("shares",))
    found = CardFinder(lesson.board).find(lesson.cards[0].photo.image)
    assert np.abs(np.subtract(found, [card.corners for card in lesson.cards])).max() < 7


@pytest.mark.parametrize("seed", [6, 7, 14, 15])
def test_a_tablecloths_checks_are_no_cards(seed):
    look = varied_look(seed)
    assert look.tabletop == "gingham" and measure_aim(render(Scene(), look, SIZE)).cards == []
