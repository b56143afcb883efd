from collections import Counter
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import make_lesson
from table_assistant.simulator.view.optics import LIGHTS
from table_assistant.simulator.view.render import Look
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Piece, Placement
from table_assistant.vision import overlay
from table_assistant.vision.lesson import Lesson
from table_assistant.vision.profile import teach
from table_assistant.vision.reader import Reader
from tests.simulator.variety import samples, varied_look
from tests.soak import SOAK
from tests.vision.tables import MARKERS, SIZE, GridGame, frame, lesson, reader, rings

SPACES = layout.spaces("standard")
SEEDS = range(1000, 1020) if SOAK else (3,)


def read(**scene):
    return reader().read(frame(**scene), cards=False)


@pytest.mark.parametrize("light", LIGHTS)
def test_markers_are_read_in_every_light(light):
    assert read(look=Look(light=LIGHTS[light])).markers == MARKERS


@pytest.mark.parametrize(
    "pose", [Placement(12, -9, 2), Placement(0, 0, 180), Placement(200, 200, 90), Placement(230, 130, 30)]
)
def test_a_moved_board_is_found(pose):
    found = {company: space for company, space in read(pose=pose).markers.items() if space}
    assert found.items() <= MARKERS.items()
    assert len(found) >= 5  # one may have left the view


def test_meeples_are_named_standing_or_lying_and_an_untaught_one_is_unsure():
    meeples = (
        Piece("bid/1/3", "red", (4, -3), 40),
        Piece("bid/2/25", "orange", (-3, 3), 200, lying=True),
        Piece("bid/3/0", "purple", lying=True),
    )
    reading = read(pieces=meeples)
    assert reading.pieces == {"bid/1/3": "red", "bid/2/25": "orange"}
    assert reading.unsure == {"bid/3/0"}


def test_a_track_with_no_marker_or_two_is_unsure():
    reading = read(pieces=(*rings(cosmic=None), Piece("price/epic/8", "marker")))
    assert reading.markers == MARKERS | {"cosmic": None, "epic": None}


def test_a_ring_between_two_spaces_is_unsure():
    half = np.subtract(SPACES["price/epic/5"].center, SPACES["price/epic/4"].center) / 2
    reading = read(pieces=(*rings(epic=None), Piece("price/epic/4", "marker", tuple(half))))
    assert reading.markers == MARKERS | {"epic": None}
    assert reading.unsure | reading.pieces.keys() >= {"price/epic/4", "price/epic/5"}


def test_a_mug_hides_only_what_it_covers_and_its_coffee_is_no_marker():
    reading = read(mugs=(Mug(SPACES["price/leading/7"].center),))
    assert reading.markers == MARKERS | {"leading": None}
    assert "price/leading/7" in reading.unsure
    assert len(reading.unsure) <= 9


def test_a_black_sleeve_is_no_marker():
    reading = read(pieces=(), hands=(Hand(SPACES["price/leading/9"].center, sleeve="black"),))
    assert reading.board
    assert reading.pieces == {}
    assert "price/leading/4" in reading.unsure


@pytest.mark.parametrize(
    "picture",
    [
        lambda: np.zeros((720, 1280, 3), np.uint8),
        lambda: np.full((1, 1, 3), 200, np.uint8),
        lambda: np.full((40, 3000, 3), 200, np.uint8),
        lambda: np.random.default_rng(0).integers(0, 256, (360, 640, 3), np.uint8),
        lambda: GridGame(chequered=True).photo({}),
        lambda: cv2.flip(frame(), 1),
        lambda: frame(side="advanced", pieces=rings(bottomline=3, american=5)),
    ],
    ids=["black", "one pixel", "strip", "noise", "another game", "mirrored", "other side"],
)
def test_without_the_taught_board_everything_is_unsure_and_no_card_is_taken_in(picture):
    reading = reader().read(picture())
    assert not reading.board
    assert reading.unsure == reader().profile.taught.spaces
    assert reading.markers == dict.fromkeys(MARKERS)
    assert (reading.pieces, reading.cards) == ({}, ())


def test_the_card_area_moves_with_the_board():
    turned = Placement(0, 0, 180)
    inside, outside = layout.slot(2, 2), SPACES["bid/3/1"].center
    cards = (LaidCard("company/epic", turned.place(inside)), LaidCard("forecast/+4", turned.place(outside)))
    assert [card.name for card in reader().read(frame(cards=cards, pose=turned)).cards] == ["company/epic"]


def test_a_reading_does_not_depend_on_earlier_photos():
    first = read()
    read(pose=Placement(0, 0, 180), pieces=rings(epic=9))
    assert read() == first


def test_a_stale_pose_is_not_believed():
    stale = reader().read_board(frame()).pose
    pitch = np.subtract(SPACES["price/epic/5"].center, SPACES["price/epic/4"].center)
    assert reader().read_board(frame(pose=Placement(*pitch)), stale).reading.markers == MARKERS


def test_the_board_is_shown_only_while_nothing_covers_it():
    view = reader().board_view(frame())
    assert view.shape[1] / view.shape[0] == pytest.approx(540 / 576, abs=0.03)
    edge = (layout.BOARD.corners[1][0] + 10, 300)
    assert reader().board_view(frame(cards=(LaidCard("forecast/+4", edge),))) is None
    assert reader().board_view(frame(hands=(Hand((300, 400)),))) is None


def test_a_board_with_no_pieces_taught_calls_them_unsure():
    reading = Reader(teach(Lesson(lesson().board))).read(frame())
    assert reading.unsure == {piece.space for piece in rings()}
    assert reading.markers == dict.fromkeys(MARKERS)


def test_a_board_with_no_spaces_still_limits_the_cards():
    bare = Reader(teach(Lesson(replace(lesson().board, spaces={}), cards=lesson().cards)))
    reading = bare.read(frame(cards=layout.pair_cards(0, "epic", "+4")))
    assert (reading.board, reading.markers, reading.pairs) == (True, {}, {"epic": "+4"})


def test_cards_alone_need_no_board():
    reading = Reader(teach(Lesson(cards=lesson().cards))).read(
        frame(cards=layout.pair_cards(0, "epic", "+4"))
    )
    assert (reading.board, reading.pairs) == (False, {"epic": "+4"})


def test_the_overlay_marks_pieces_and_unsure_spaces_and_leaves_the_frame_alone():
    picture = frame(mugs=(Mug(SPACES["price/leading/7"].center),))
    before, reading = picture.copy(), reader().read(picture)
    drawn = overlay.draw(picture, reader(), reading)

    def has(space, colour):
        x, y = map(round, reading.centers[space])
        return (np.abs(drawn[y - 25 : y + 25, x - 30 : x + 30].astype(int) - colour).max(axis=2) < 40).any()

    assert has("price/cosmic/2", overlay.SURE)
    assert has("price/leading/7", overlay.UNSURE)
    assert not has("price/cosmic/9", overlay.SURE)
    assert np.array_equal(picture, before)


@cache
def grid_game(chequered):
    game = GridGame(chequered)
    return game, Reader(teach(game.lesson()))


@pytest.mark.parametrize("chequered", [True, False])
@pytest.mark.parametrize(
    "corners",
    [
        np.add(GridGame.HOME, (111, 0)),
        ((330, 50), (790, 180), (660, 640), (200, 510)),
        ((320, 140), (660, 130), (800, 560), (170, 580)),
    ],
    ids=["two columns off", "turned", "tilted"],
)
def test_a_crowded_symmetric_grid_keeps_its_place_and_its_orientation(chequered, corners):
    game, grid_reader = grid_game(chequered)
    on = game.position(2, 56)
    reading = grid_reader.read(game.photo(on, corners, light=(0.6, 0.8, 0.9)))
    assert (reading.pieces, reading.unsure) == (on, set())


def test_a_title_on_an_otherwise_symmetric_board_tells_which_way_it_lies():
    game = GridGame(chequered=True)
    cv2.putText(game.board, "A GAME OF SOME KIND", (60, 24), cv2.FONT_HERSHEY_SIMPLEX, 0.9, (240,) * 3, 2)
    on = game.position(2, 16)
    assert Reader(teach(game.lesson())).read(game.photo(on, np.roll(game.HOME, 2, axis=0))).pieces == on


@pytest.mark.parametrize("seed", SEEDS)
def test_other_editions_are_read_with_no_silent_mistake(seed):
    look, side = varied_look(seed), "advanced" if seed % 2 else "standard"
    edition, tally = Reader(teach(make_lesson(look, SIZE, side=side, cards=()))), Counter()
    for sample in samples(look, 14 if len(SEEDS) > 1 else 7, SIZE, side=side):
        reading = edition.read(sample.frame, cards=False)
        on = {piece.space: piece.name for piece in sample.scene.pieces}
        sure = edition.profile.taught.spaces - reading.unsure
        assert reading.pieces == {space: piece for space, piece in on.items() if space in sure}
        assert all(f"price/{company}/{at}" in on for company, at in reading.markers.items() if at)
        tally.update(space in reading.unsure for space in edition.profile.taught.spaces - sample.truth.unsure)
    assert tally[True] < 0.02 * tally.total()


def test_a_marker_lost_on_print_of_its_own_colour_leaves_that_space_unsure():
    def blackened(photo):
        outline = np.int32(lesson().board.spaces["price/epic/5"])
        return replace(photo, image=cv2.fillPoly(photo.image.copy(), [outline], (32, 30, 30)))

    board = replace(lesson().board, photo=blackened(lesson().board.photo))
    pieces = tuple(replace(each, photo=blackened(each.photo)) for each in lesson().pieces)
    reading = Reader(teach(Lesson(board, pieces))).read(pieces[0].photo.image)
    assert reading.markers == dict.fromkeys(MARKERS, 5) | {"epic": None}
    assert reading.unsure == {"price/epic/5"}


@pytest.mark.parametrize(("seed", "index"), [(14, 9), (20, 2)])
def test_fingers_and_cuffs_are_no_pieces(seed, index):
    look = varied_look(seed)
    side = "advanced" if seed == 14 else "standard"
    *_, sample = samples(look, index + 1, SIZE, side=side)
    reading = Reader(teach(make_lesson(look, SIZE, side=side, cards=()))).read(sample.frame, cards=False)
    assert "hand" in sample.tags
    assert reading.pieces.items() <= {(piece.space, piece.name) for piece in sample.scene.pieces}


def test_fingers_elsewhere_on_a_track_leave_its_marker_sure():
    x, y = layout.spaces("standard")["price/epic/9"].center
    reading = reader().read(frame(hands=(Hand((x + 90, y), angle=-90),)), cards=False)
    assert reading.markers["epic"] == MARKERS["epic"]
    assert any(space.startswith("price/epic/") for space in reading.unsure)


@pytest.mark.parametrize("colour", [(105, 70, 55), (60, 45, 40), (90, 90, 90)])
def test_no_outline_is_found_in_a_plain_sleeve_that_lies_along_a_track(colour):
    spaces = lesson().board.spaces
    track = np.int32([point for space in spaces if "price/leading" in space for point in spaces[space]])
    (left, top), (right, _bottom) = track.min(axis=0), track.max(axis=0)
    picture = frame()
    picture[top - 15 :, left - 25 : right + 25] = colour
    assert reader().read(picture, cards=False).markers["leading"] is None
