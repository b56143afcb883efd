import cv2
import numpy as np
import pytest

from table_assistant.vision.cards.deck import teach_cards
from table_assistant.vision.cards.find import find_cards
from table_assistant.vision.cards.search_area import Backdrop
from table_assistant.vision.lesson import CardLesson, Photo
from tests.cards.drawn import Laid, cloth, cropped_lesson, face, fan, grid, names_at, photograph, table_lesson

HAND = ("6-spades", "6-clubs", "9-hearts", "9-diamonds", "A-clubs", "back/pack")
ANGLES = (0, 37, 90, 151, 180, 283)


def assert_read(deck, cards, frame):
    assert names_at(find_cards(deck, frame), cards) == [card.name for card in cards]


@pytest.mark.parametrize("table", ["felt", "dark", "checked"])
@pytest.mark.parametrize("light", [(1, 1, 1), (0.25, 0.38, 0.48)], ids=["day", "dim and warm"])
def test_cards_are_named_at_any_angle(pack, table, light):
    cards = grid(HAND, angles=ANGLES)
    assert_read(pack, cards, photograph(cards, cloth(table), light=light))


@pytest.mark.parametrize("width", [65, 150, 260])
def test_cropped_lessons_serve_at_any_size(cropped_pack, width):
    cards = [Laid("7-hearts", 300, 350, 20, width), Laid("back/pack", 800, 330, 200, width)]
    assert_read(cropped_pack, cards, photograph(cards, cloth("dark")))


def test_a_lowered_camera_is_noticed_without_any_outline(pack):
    cards = [Laid("back/pack", 400, 330, 10, 190), Laid("back/pack", 520, 380, 25, 190)]
    assert_read(pack, cards, photograph(cards, cloth("checked")))


def test_cards_are_named_through_a_tilted_camera(cropped_pack):
    corners = np.float32([[0, 0], [1280, 0], [1280, 720], [0, 720]])
    tilt = cv2.getPerspectiveTransform(corners, np.float32([[230, 90], [1050, 90], [1280, 700], [0, 700]]))
    frame = cv2.warpPerspective(photograph(grid(HAND * 2, angles=(0, 90, 20))), tilt, (1280, 720))
    assert sorted(card.name for card in find_cards(cropped_pack, frame)) == sorted(HAND * 2)


@pytest.mark.parametrize(
    ("step", "twist"),
    [((1, 0), 0), ((0.36, 0), 0), ((0, 0.34), 2), ((0.4, 0), 12)],
    ids=["touching", "sideways", "lengthwise", "arc"],
)
def test_fans_are_read_to_the_bottom(pack, step, twist):
    cards = fan(("5-spades", "10-hearts", "6-spades", "8-diamonds"), step, angle=-20, twist=twist)
    assert_read(pack, cards, photograph(cards))


@pytest.mark.parametrize("name", ["back/pack", "8-clubs"])
def test_a_run_of_one_card_is_counted(pack, name):
    cards = fan([name] * 6, (0, 0.35), start=(850, 330), angle=85)
    assert_read(pack, cards, photograph(cards))


def test_the_edge_of_a_shadow_is_not_print(pack):
    cards = grid(["A-hearts", "2-spades", "3-diamonds"])
    y, x = np.indices((720, 1280))
    shade = cv2.blur(np.where((x + y // 3) // 200 % 2, 0.55, 1.0), (5, 5))
    assert_read(pack, cards, photograph(cards, light=shade[..., None]))


def test_a_card_half_under_a_hand_is_read(pack):
    cards = [Laid("back/pack", 400, 300)]
    frame = photograph(cards)
    cv2.rectangle(frame, (300, 300), (520, 719), (130, 160, 210), -1)
    assert_read(pack, cards, frame)


def test_corners_start_at_the_cards_own_top_left(pack):
    card = Laid("7-spades", 500, 300, 205)
    (seen,) = find_cards(pack, photograph([card]))
    assert np.abs(np.subtract(seen.corners, card.corners)).max() < 3
    assert seen.candidates[0][0] == "7-spades"


def test_a_card_taught_on_its_side_keeps_its_own_corners():
    wide = cv2.rotate(face("7-spades"), cv2.ROTATE_90_CLOCKWISE)
    card = Laid("7-spades", 500, 300, 30)
    (seen,) = find_cards(teach_cards([CardLesson("wide", Photo("wide.png", wide))]), photograph([card]))
    assert np.abs(seen.corners - np.roll(card.corners, 1, axis=0)).max() < 3


def test_one_name_may_have_two_faces():
    faces = [CardLesson("wild", Photo("wild.png", face(name))) for name in ("3-hearts", "back/pack")]
    seen = find_cards(teach_cards(faces), photograph(grid(["3-hearts", "back/pack"])))
    assert [card.name for card in seen] == ["wild", "wild"]


def test_untaught_cards_are_seen_but_not_named():
    deck = teach_cards(table_lesson(("4-hearts", "6-spades", "8-clubs", "back/pack")))
    cards = grid(["5-hearts", "7-spades", "8-diamonds", "back/other", "4-hearts"])
    seen = find_cards(deck, photograph(cards))
    assert names_at(seen, cards) == [None, None, None, None, "4-hearts"]
    assert all(score <= 0.4 for card in seen if card.name is None for _, score in card.candidates)


def test_a_card_whose_telling_part_is_hidden_lists_both_names():
    plain, marked = face("back/pack"), face("back/pack")
    cv2.circle(marked, (125, 175), 30, (255, 255, 255), -1)
    lessons = [CardLesson(name, Photo(name, art)) for name, art in (("plain", plain), ("marked", marked))]
    cards = fan(["back/pack", "9-hearts"], (0, 0.34))
    seen = find_cards(teach_cards(lessons + cropped_lesson(["9-hearts"])), photograph(cards))
    assert names_at(seen, cards) == [None, "9-hearts"]
    scores = dict(next(card for card in seen if card.name is None).candidates)
    assert scores["plain"] == pytest.approx(scores["marked"], abs=0.05)


def test_only_cards_in_the_area_are_read(pack):
    seen = find_cards(pack, photograph(grid(HAND)), area=((240, 0), (630, 0), (630, 400), (240, 400)))
    assert sorted(card.name for card in seen) == sorted(HAND[1:3])


def test_a_card_printed_on_the_board_is_not_read(pack):
    bare = np.zeros((90, 160), np.uint8)
    bare[:, :29] = 255
    seen = find_cards(pack, photograph(grid(HAND[:2])), backdrop=Backdrop(bare))
    assert [card.name for card in seen] == [HAND[1]]


@pytest.mark.parametrize("table", ["felt", "checked"])
def test_an_empty_table_has_no_cards(pack, table):
    assert find_cards(pack, photograph([], cloth(table))) == ()


@pytest.mark.parametrize("shape", [(1, 1), (3, 700), (40, 40), (300, 17), (240, 320)])
@pytest.mark.parametrize("brightest", [1, 256], ids=["black", "noise"])
def test_odd_frames_have_no_cards(pack, cropped_pack, shape, brightest):
    frame = np.random.default_rng(0).integers(0, brightest, (*shape, 3), np.uint8)
    assert find_cards(pack, frame) == find_cards(cropped_pack, frame) == ()


def test_no_cards_taught_means_none_found():
    assert find_cards(teach_cards([]), photograph(grid(HAND))) == ()


def test_a_reading_depends_on_nothing_but_lesson_and_frame(pack):
    frame = photograph(fan(HAND[:3], (0, 0.4)))
    first = find_cards(pack, frame)
    assert len(first) == 3
    assert find_cards(teach_cards(table_lesson()), frame) == first
