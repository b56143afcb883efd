import cv2
import numpy as np
import pytest

from table_assistant.core.errors import InputError
from table_assistant.vision.cards.deck import teach_cards
from table_assistant.vision.cards.outlines import card_outlines
from table_assistant.vision.lesson import CardLesson, Photo
from tests.cards.drawn import PACK, Laid, cloth, cropped_lesson, face, grid, photograph

CARD = face("7-hearts")


@pytest.mark.parametrize(
    ("image", "advice"),
    [
        (CARD // 9, "too dark. Add light"),
        (cv2.GaussianBlur(CARD, (0, 0), 11), "blurred. Focus"),
        (np.full_like(CARD, 230), "blank. Lay it printed side up"),
        (cv2.resize(CARD, (20, 28)), "bring the camera nearer"),
        (cv2.resize(CARD, (50, 400)), "not the shape of a card"),
    ],
    ids=["dark", "blurred", "blank", "small", "thin"],
)
def test_a_bad_photo_is_refused_by_name(image, advice):
    with pytest.raises(InputError, match=rf"^seven\.jpg: .*7-hearts.*{advice}"):
        teach_cards([CardLesson("7-hearts", Photo("seven.jpg", image))])


def test_corners_that_miss_the_card_are_refused():
    photo = Photo("table.jpg", photograph(grid(["7-hearts"])))
    with pytest.raises(InputError, match="blank"):
        teach_cards([CardLesson("7-hearts", photo, Laid("", 700, 400).corners)])


@pytest.mark.parametrize("angle", [4, 183])
def test_one_card_under_two_names_is_refused(angle):
    first, second = Laid("8-clubs", 300, 300), Laid("8-clubs", 700, 350, angle)
    sloppy = tuple((x + 3, y - 2) for x, y in Laid("", 700, 350, 4).corners)
    lessons = [
        CardLesson("8-clubs", Photo("one.jpg", photograph([first])), first.corners),
        *cropped_lesson(["8-spades", "7-clubs"]),
        CardLesson("9-clubs", Photo("two.jpg", photograph([second], light=(0.6, 0.7, 0.8), seed=1)), sloppy),
    ]
    with pytest.raises(InputError, match=r"^two\.jpg: card 9-clubs cannot be told apart from 8-clubs in one"):
        teach_cards(lessons)


def test_one_card_may_be_taught_twice_and_progress_is_told():
    told = []
    deck = teach_cards(cropped_lesson(["2-clubs", "2-clubs", "2-spades"]), lambda *step: told.append(step))
    assert deck.names == {"2-clubs", "2-spades"}
    assert told == [(0, 3, "2-clubs"), (1, 3, "2-clubs"), (2, 3, "2-spades")]


@pytest.mark.parametrize("mat", [False, True])
def test_outlines_come_in_reading_order(mat):
    table = cloth()
    if mat:
        cv2.rectangle(table, (30, 20), (1240, 520), (120, 60, 150), -1)
    cards = grid([*PACK[:8], "back/pack"], angles=(6, -8, 0))
    outlines = card_outlines(photograph(cards, table))
    assert np.abs(np.subtract(outlines, [card.corners for card in cards])).max() < 4


def test_outlines_can_be_filtered():
    frame = photograph(grid(PACK[:3]))
    assert len(card_outlines(frame, lambda quad: quad[:, 0].mean() > 200)) == 2


def test_an_empty_table_has_no_outlines():
    assert card_outlines(photograph([])) == []
