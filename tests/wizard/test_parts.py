"""The wizard's sums: corners, aim, tracks and the finding of cards."""

import cv2
import numpy as np
import pytest

from table_assistant.screens.screen import Tone
from table_assistant.wizard.aim import advice, card_pixels, measure_aim
from table_assistant.wizard.corners import propose_corners
from table_assistant.wizard.geometry import flatten, rectangle
from table_assistant.wizard.loose_cards import LooseCards
from table_assistant.wizard.steps.base import CornerEditor
from table_assistant.wizard.track import copy_near, taught_track, track_between
from tests.simulator.variety import varied_look
from tests.wizard.tables import true_lesson

GINGHAM_WITH_CURVED_TRACKS, DARK_ON_DARK = varied_look(6), varied_look(4)
EPIC = [f"price/epic/{space}" for space in range(1, 11)]
BLANK = np.full((600, 1200, 3), 128, np.uint8)


def test_corners_are_proposed_on_a_patterned_cloth_and_not_on_a_bare_table():
    board = true_lesson(GINGHAM_WITH_CURVED_TRACKS, batches=("shares",)).board
    assert np.abs(np.subtract(propose_corners(board.photo.image), board.corners)).max() < 10
    assert propose_corners(np.ascontiguousarray(true_lesson().board.photo.image[:, 700:])) is None


def test_corners_cannot_be_dragged_across_each_other_or_out_of_the_photo():
    editor = CornerEditor(BLANK, rectangle(100, 100, 500, 400))
    editor.touch((110, 110), finger=20)
    editor.drag((700, 500))
    assert editor.corners[0] == (100, 100)
    editor.drag((-80, 60))
    assert editor.corners[0] == editor.magnified == (0, 50)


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
    flat = flatten(board.photo.image, board.corners)
    true = taught_track(EPIC, board.spaces, flat)
    miss = 0.25 * true.pitch
    track = track_between(EPIC, true.centers[0] + miss, true.centers[-1] + (-miss, miss), flat.image)
    assert np.linalg.norm(track.centers - true.centers, axis=1).max() < 0.1 * true.pitch


def test_without_print_a_track_stays_as_tapped_and_one_drag_bends_it():
    track = track_between(EPIC, (100, 400), (1000, 400), BLANK)
    assert track.centers.tolist() == [[x, 400] for x in range(100, 1001, 100)]
    bent = track.with_space_at(4, (500, 200)).with_space_at(7, (800, 300))
    assert bent.centers[[0, 4, 7, 9], 1] == pytest.approx([400, 200, 300, 400])
    assert (np.diff(bent.centers[:4, 1]) < 0).all()
    assert track_between(EPIC, (100, 400), (110, 400), BLANK) is None


def test_a_bid_track_is_copied_on_to_one_printed_upside_down():
    board = BLANK.copy()
    board[100:200, 100:500] = cv2.resize(
        np.random.default_rng(1).integers(0, 255, (5, 20, 3), np.uint8), (400, 100)
    )
    board[400:500, 700:1100] = board[100:200, 100:500][::-1, ::-1]
    row = track_between("abcd", (150, 150), (450, 150), BLANK)
    (copy,) = copy_near([row], (1070, 430), board)
    assert np.abs(copy - [(1050, 450), (950, 450), (850, 450), (750, 450)]).max() < 4


@pytest.mark.parametrize("look", [GINGHAM_WITH_CURVED_TRACKS, DARK_ON_DARK])
def test_cards_are_found_in_order_beside_the_board_on_a_difficult_cloth(look):
    lesson = true_lesson(look, batches=("shares",))
    found = LooseCards(lesson.board).find(lesson.cards[0].photo.image)
    assert np.abs(np.subtract(found, [card.corners for card in lesson.cards])).max() < 7
