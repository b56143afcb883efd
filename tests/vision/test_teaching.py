from dataclasses import replace

import cv2
import pytest

from table_assistant.core.errors import InputError
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.render import Look, in_frame
from table_assistant.simulator.view.scene import Piece
from table_assistant.vision.lesson import Lesson, Photo, PiecesLesson
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from tests.vision.tables import CARDS, SIZE, GridGame, frame, lesson, rings


def blurred(image):
    return cv2.GaussianBlur(image, (0, 0), 4)


def dark(image):
    return image // 10


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [(blurred, "is blurred. Focus"), (dark, "too dark. Add light"), (lambda i: i * 0 + 150, "no board")],
)
def test_a_bad_board_photo_is_refused_by_name(spoil, complaint):
    board = replace(lesson().board, photo=Photo("bad.jpg", spoil(lesson().board.photo.image)))
    with pytest.raises(InputError, match=f"^bad.jpg: .*{complaint}"):
        teach(Lesson(board))


def test_a_bare_table_is_no_board():
    corners = in_frame(layout.CARD_AREA.corners, Look(), SIZE)
    with pytest.raises(InputError, match="no board between the corners"):
        teach(Lesson(replace(lesson().board, corners=corners, spaces={})))


@pytest.mark.parametrize(
    ("picture", "complaint"),
    [
        (lambda: blurred(lesson().pieces[0].photo.image), "blurred|sharp"),
        (lambda: dark(lesson().pieces[0].photo.image), "too dark"),
        (lambda: GridGame(chequered=True).photo({}), "board of empty board is not in this photo"),
        (lambda: lesson("advanced").pieces[0].photo.image, "same side"),
        (lambda: frame(pieces=()), "nothing shows on space 5 of Cosmic Computers.* and 8 more"),
    ],
)
def test_a_bad_pieces_photo_is_refused_by_name(picture, complaint):
    pieces = PiecesLesson(Photo("bad.jpg", picture()), lesson().pieces[0].on)
    with pytest.raises(InputError, match=f"^(In )?bad.jpg.*({complaint})"):
        teach(Lesson(lesson().board, (pieces,)))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda board: replace(board, corners=board.corners[::-1]), "clockwise"),
        (lambda board: replace(board, spaces={"dot": ((90, 90), (92, 90), (92, 92))}), "space dot is under"),
        (lambda board: replace(board, spaces={"far": ((1200, 9), (1250, 9), (1250, 60))}), "far outside"),
    ],
)
def test_bad_outlines_are_refused(change, complaint):
    with pytest.raises(InputError, match=complaint):
        teach(Lesson(change(lesson().board)))


def test_a_lesson_with_nothing_to_learn_from_is_refused():
    with pytest.raises(InputError, match="the lesson is empty"):
        teach(Lesson())
    with pytest.raises(InputError, match="Add a photo of the empty board"):
        teach(Lesson(pieces=lesson().pieces))
    with pytest.raises(InputError, match="nowhere is not one of the board's spaces"):
        teach(Lesson(lesson().board, (replace(lesson().pieces[0], on={"nowhere": "red"}),)))


def test_a_correction_teaches_another_piece():
    purple = frame(pieces=(*rings(), Piece("bid/2/6", "purple")))
    on = {piece.space: piece.name for piece in rings()} | {"bid/2/6": "purple"}
    profile = teach(Lesson(lesson().board, (*lesson().pieces, PiecesLesson(Photo("kept", purple), on))))
    later = frame(pieces=(Piece("bid/4/20", "purple", lying=True), Piece("bid/1/1", "blue")))
    assert Reader(profile).read(later).pieces == {"bid/4/20": "purple", "bid/1/1": "blue"}


def test_progress_runs_forward_and_the_profile_says_what_it_knows():
    steps = []
    taught = teach(lesson(), lambda done, total, what: steps.append((done, total))).taught
    assert steps == sorted(steps)
    assert (steps[0], {total for _, total in steps}) == ((0, 5), {5})
    assert taught.pieces == {"marker", "red", "yellow", "green", "blue", "orange"}
    assert (taught.cards, len(taught.spaces)) == (set(CARDS), 107)
