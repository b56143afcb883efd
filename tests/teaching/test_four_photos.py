"""A board from four photos, on editions of many designs and with an owner's mistakes."""

import json
import math
import re
from dataclasses import replace
from itertools import permutations

import cv2
import pytest

from table_assistant.cli import main
from table_assistant.core.errors import LessonError
from table_assistant.core.geometry import middle
from table_assistant.core.names import COMPANIES
from table_assistant.rules.tables import Rules
from table_assistant.simulator.art.edition import REDESIGNED, edition
from table_assistant.simulator.view import layout
from table_assistant.simulator.view.lesson import four_photo_scenes
from table_assistant.simulator.view.render import Look, in_frame
from table_assistant.simulator.view.scene import Hand, Piece, Placement
from table_assistant.store.profiles import has_profile, lesson_file
from table_assistant.vision.four_photos.board import find_board
from tests.simulator.variety import varied_look
from tests.soak import SOAK
from tests.teaching.tables import SIZE, four_photos, moved, photographed

RULES = Rules().board
UNCOLOURED = Look(2000)


def assert_right(board, look, side):
    boxes = layout.spaces(side, edition(look.edition).design)
    true = dict(zip(boxes, in_frame([box.center for box in boxes.values()], look, SIZE), strict=True))

    def lies_on(spaces, prefix):
        names = [name for name in true if name.startswith(prefix)]
        gaps = (math.dist(middle(space), true[name]) for space, name in zip(spaces, names, strict=False))
        return len(spaces) == len(names) and max(gaps) < 8

    assert board.side == side and lies_on(board.calendar, "round/")
    for companies, track in zip(board.companies, board.tracks, strict=True):
        assert any(lies_on(track, f"price/{company}/") for company in companies)


@pytest.mark.parametrize("seed", range(REDESIGNED + 1, REDESIGNED + (36 if SOAK else 4)))
def test_every_space_is_found_whatever_the_design(seed):
    look, side = varied_look(seed), ("standard", "advanced")[seed % 2]
    board = find_board(four_photos(look, side, seed), RULES)
    assert_right(board, look, side)
    assert board.unnamed is None or edition(seed).design.colouring == "none"


@pytest.mark.parametrize("order", list(permutations(range(4))) if SOAK else [(3, 0, 1, 2)])
def test_photos_in_another_order_are_put_right(order):
    board = find_board([four_photos()[index] for index in order], RULES)
    assert tuple(order[index] for index in board.order) == (0, 1, 2, 3)
    corners = [middle(track[0]) for track in board.tracks]
    assert board.companies[corners.index(min(corners))] == ("cosmic",)


def test_the_board_may_be_turned_round_between_photos():
    scenes = four_photo_scenes()
    scenes[2] = replace(scenes[2], pose=Placement(angle=180))
    assert_right(find_board(photographed(scenes), RULES), Look(), "standard")


def everybody(scene, space):
    for company in COMPANIES:
        scene = moved(scene, company, space)
    return scene


EMPTY, LOWEST, HIGHEST, START = four_photo_scenes()
MISTAKES = {
    "highest.jpg: the marker of Epic Electric stands short": {2: moved(HIGHEST, "epic", 9)},
    "highest.jpg: .* Cosmic .* dollar sign": {2: moved(HIGHEST, "cosmic", 10, layout.DOLLAR_SIGN)},
    "highest.jpg: .* Leading .* not on its highest": {2: moved(HIGHEST, "leading", 1)},
    "lowest.jpg: .* American .* not on its lowest": {1: moved(LOWEST, "american", None)},
    "lowest.jpg: .* Stanford .* not on the bin": {1: moved(LOWEST, "stanford", 1, layout.BIN)},
    "start.jpg: .* Bottomline .* not on its start": {3: moved(START, "bottomline", 6)},
    "start.jpg: the markers are not on their starts|start.jpg: .* not on its start": {3: everybody(START, 6)},
    "highest.jpg: the round marker is not at the calendar's end": {2: moved(HIGHEST, "round", 6)},
    "empty.jpg: something stands on the empty": {
        0: replace(EMPTY, pieces=(Piece("price/epic/3", "marker"),))
    },
    "start.jpg: the markers stand as in highest.jpg": {3: HIGHEST},
    "lowest.jpg: more than the markers differs": {1: replace(LOWEST, hands=(Hand((250, 250)),))},
}


@pytest.mark.parametrize("message", MISTAKES if SOAK else list(MISTAKES)[:2] + list(MISTAKES)[4::4])
def test_a_mistake_is_refused_by_its_marker_and_its_photo(message):
    scenes = dict(enumerate(four_photo_scenes())) | MISTAKES[message]
    with pytest.raises(LessonError, match=message):
        find_board(photographed(scenes.values()), RULES)


def test_a_round_marker_left_on_the_last_space_does_not_turn_the_calendar_round():
    assert_right(
        find_board(photographed([EMPTY, LOWEST, HIGHEST, moved(START, "round", 7)]), RULES),
        Look(),
        "standard",
    )


def calibrate(folder, photos, *flags):
    for photo in photos:
        cv2.imwrite(str(folder / photo.name), photo.image)
    paths = (str(folder / photo.name) for photo in photos)
    return main(["calibrate", "--shown", *paths, "--profile", str(folder / "profile"), *flags])


def test_uncoloured_tracks_are_named_by_a_flag_and_the_lesson_is_an_ordinary_one(tmp_path, capsys):
    photos, order = four_photos(UNCOLOURED), edition(UNCOLOURED.edition).design.order
    assert calibrate(tmp_path, photos) == calibrate(tmp_path, photos, "--tracks", "epic,cosmic") == 2
    assert re.search("do not tell.*--tracks.*\n.*each of the 6", capsys.readouterr().err)
    assert not has_profile(tmp_path / "profile")
    assert calibrate(tmp_path, photos, "--tracks", ", ".join(order)) == 0
    lesson = lesson_file(tmp_path / "profile")
    spaces = json.loads(lesson.read_text())["board"]["spaces"]
    assert tuple(sorted(COMPANIES, key=lambda company: middle(spaces[f"price/{company}/1"]))) == order
    assert main(["calibrate", "--from", str(lesson), "--profile", str(tmp_path / "again")]) == 0


def test_the_ray_traced_edition_is_taught_and_read_even_in_glare(photo_sets, tmp_path, capsys):
    table = photo_sets / "rendered-a"
    shown = ("lesson/empty.jpg", "shown/lowest.jpg", "shown/highest.jpg", "shown/start.jpg")
    assert (
        main(["calibrate", "--shown", *(str(table / one) for one in shown), "--profile", str(tmp_path)]) == 0
    )
    truths = json.loads((table / "truth.json").read_text())["photos"]
    truths = {photo: truth for photo, truth in truths.items() if "glare" in truth["tags"]}
    capsys.readouterr()
    assert main(["read", "--profile", str(tmp_path), "--json", *(str(table / one) for one in truths)]) == 0
    read = [json.loads(line)["prices"] for line in capsys.readouterr().out.splitlines()]
    assert read == [truth["prices"] for truth in truths.values()]
