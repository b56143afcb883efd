from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest

from table_assistant.core.names import SIDES
from table_assistant.formats.lessons import load_lesson, save_lesson
from table_assistant.simulator.art.cards import draw_card
from table_assistant.simulator.art.edition import HELD_OUT, edition
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.design import SKYLINE, WAVY_SKYLINE
from table_assistant.simulator.view.lesson import ALL_CARDS, GUIDE_CARDS, make_lesson, setup_scene
from table_assistant.simulator.view.optics import Lens
from table_assistant.simulator.view.render import Look, render
from table_assistant.simulator.view.scene import Hand, LaidCard, Mug, Piece, Placement, Scene
from tests.simulator.truth import true_reading, truth
from tests.simulator.variety import samples, varied_look

SIZE = (960, 540)


def middle_of_change(before, after):
    rows, columns = np.nonzero(cv2.absdiff(before, after).max(axis=2) > 45)
    return (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2


@pytest.mark.parametrize("size", [SIZE, (800, 600)])
def test_the_truth_says_where_a_bent_and_tilted_lens_shows_things(size):
    look = Look(3, "dark", lens=Lens(barrel=0.06, tilt=(0.03, -0.05)))
    bare = Scene(pose=Placement(8, -5, 2))
    empty = render(bare, look, size)
    ring = replace(bare, pieces=(Piece("price/cosmic/10", "marker"),))
    card = replace(bare, cards=(LaidCard("share/epic", layout.slot(6, 5)),))
    center = truth(ring, look, size).centers["price/cosmic/10"]
    assert middle_of_change(empty, render(ring, look, size)) == pytest.approx(center, abs=1.5)
    center = truth(card, look, size).cards[0].center
    assert middle_of_change(empty, render(card, look, size)) == pytest.approx(center, abs=1.5)


def test_a_frame_depends_on_its_arguments_alone():
    first = render(setup_scene(), size=SIZE)
    render(replace(setup_scene(), hands=(Hand((300, 300)),), lamp=True), size=SIZE)
    assert np.array_equal(first, render(setup_scene(), size=SIZE))
    assert not np.array_equal(first, render(setup_scene(), size=SIZE, shot=1))


def test_no_two_cards_look_alike():
    faces = {
        name: cv2.resize(draw_card(edition(0), name), (63, 88), interpolation=cv2.INTER_AREA)
        for name in ALL_CARDS
    }
    for one, other in combinations(faces, 2):
        assert (cv2.absdiff(faces[one], faces[other]).max(axis=2) > 40).sum() > 100, (one, other)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("design", [SKYLINE, WAVY_SKYLINE])
def test_spaces_lie_apart_and_on_the_board(side, design):
    outlines = [np.float32(box.corners) for box in layout.spaces(side, design).values()]
    board = np.float32(layout.BOARD.corners)
    assert all(
        cv2.pointPolygonTest(board, tuple(map(float, point)), False) > 0 for box in outlines for point in box
    )
    assert max(cv2.intersectConvexConvex(one, other)[0] for one, other in combinations(outlines, 2)) < 1


def test_what_is_covered_is_not_in_the_truth():
    start = layout.spaces("standard")["price/epic/5"].center
    cards = (LaidCard("tax", (800, 300)), LaidCard("fee/1", (805, 300)), *layout.pair_cards(0, "epic", "+4"))
    reading = true_reading(replace(setup_scene(), mugs=(Mug(start),), cards=cards))
    assert (reading.markers["epic"], reading.markers["cosmic"]) == (None, 5)
    assert "price/epic/5" in reading.unsure
    assert [card.name for card in reading.cards] == ["fee/1", "company/epic", "forecast/+4"]
    assert reading.pairs == {"epic": "+4"}


def test_its_lesson_is_one_that_calibrate_accepts(tmp_path):
    lesson = load_lesson(
        save_lesson(make_lesson(varied_look(3), SIZE, side="advanced", cards=GUIDE_CARDS), tmp_path)
    )
    assert lesson.board.side == "advanced"
    assert {"price/cosmic/5", "bid/5/25", "round/7"} <= set(lesson.board.spaces)
    assert "price/cosmic/6" not in lesson.board.spaces
    assert tuple(card.name for card in lesson.cards) == GUIDE_CARDS


def test_held_out_tables_have_art_and_light_that_no_other_has():
    usual = [varied_look(seed) for seed in range(40)]
    held_out = varied_look(HELD_OUT)
    assert held_out.tabletop not in {look.tabletop for look in usual}
    assert edition(held_out.edition).motif not in {edition(look.edition).motif for look in usual}
    tags = set().union(*(sample.tags for sample in samples(held_out, 8, (480, 270))))
    assert {"cold", "late", "fanned", "turned", "hand"} <= tags
